"""The Data tab's side panel."""

from PySide6.QtCore import QSize

from core.language import Message
from core.workspace.changes import Change
from gui.data.column_form import ColumnForm
from gui.frame.pane import Pane, Place
from gui.widgets.controls import column, scrolling


class ColumnPane(Pane):
    """The selected column: its name, use, kind and values. It is empty until first shown."""

    id, place, title = "columnPane", Place.COLUMN, Message("Column")
    # With NOTICES a refused choice springs back, and with FIT what is hidden stays so.
    watches = Change.OPENED | Change.DOCUMENT | Change.COLUMNS | Change.NOTICES | Change.FIT
    _form: ColumnForm | None = None

    def refresh(self, change: Change) -> None:
        if self._form is None:
            self._form = ColumnForm(self.workspace)
            self.setLayout(column(scrolling(self._form)))
        self._form.refresh(change)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        """The height at which nothing scrolls. The tree in the corner may have what is left."""
        return QSize(0, 0 if self._form is None else self._form.whole_height(self.width()))

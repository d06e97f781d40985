"""The Data tab's side panel."""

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

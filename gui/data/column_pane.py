"""The Data tab's side panel."""

from core.language import Message
from core.workspace.changes import Change
from gui.frame.pane import Pane, Place


class ColumnPane(Pane):
    """The selected column: its name, use, kind and values."""

    id, place, title = "columnPane", Place.COLUMN, Message("Column")

    def refresh(self, change: Change) -> None:
        pass

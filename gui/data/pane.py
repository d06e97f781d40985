"""The Data tab's table."""

from core.language import Message
from core.workspace.changes import Change
from gui.frame.pane import Pane, Place


class DataPane(Pane):
    """The whole table, in its own order, under headers that say what each column is."""

    id, place, title = "dataPane", Place.DATA, Message("Data")

    def refresh(self, change: Change) -> None:
        pass

"""What the forest's trees say about one row."""

from core.language import Message
from core.workspace.changes import Change
from gui.frame.pane import Pane, Place


class RowPanel(Pane):
    """At the right of the Forest tab, under a lesson's card."""

    id, place, title = "forestRowPanel", Place.VOTES, Message("Row")
    watches = Change.FOREST | Change.ROWS

    def refresh(self, change: Change) -> None:
        self.update()

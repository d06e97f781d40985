"""Every tree of the forest, small."""

from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View


class Gallery(View):
    """While `workspace.forest` is None the tab covers it, so it may keep what it last drew."""

    watches = Change.FOREST | Change.ROWS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "gallery")

    def refresh(self, change: Change) -> None:
        self.update()

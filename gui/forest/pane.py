"""The Forest tab: its controls, over three models side by side, the gallery and the curve."""

from PySide6.QtGui import QHideEvent, QShowEvent

from core.language import Message
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.forest.gallery import Gallery
from gui.frame.actions import Actions
from gui.frame.pane import Pane, Place
from gui.widgets.controls import boxed, column, row


class ForestPane(Pane):
    """The forest is grown only while this is on show."""

    id, place, title = "forestPanel", Place.FOREST, Message("Forest")
    watches = Change.FOREST

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self.gallery = Gallery(workspace, actions)
        below, whole = row(gap=12), column(gap=12, margins=(16, 50, 16, 8))
        below.addWidget(self.gallery, 2)
        below.addWidget(boxed(role="card"), 1)
        whole.addWidget(boxed(role="card"), 1)
        whole.addLayout(below, 1)
        self.setLayout(whole)

    def refresh(self, change: Change) -> None:
        self.gallery.setVisible(not self.workspace.hides_forest)

    def showEvent(self, event: QShowEvent) -> None:
        self.workspace.want_forest(self)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.want_forest(self, is_wanted=False)

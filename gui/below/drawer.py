"""The pages under the canvas, which close down to their tabs."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.page_group import PageGroup
from gui.frame.pane import Manner, Page, Place
from gui.widgets.controls import Button
from gui.widgets.enlarging import EnlargeButton

_UNLIMITED = 2**24 - 1


class Drawer(PageGroup):
    """The stage decides whether it is open."""

    id, place, title = "drawer", Place.BELOW, Message("Pages under the tree")
    watches = Change.FIT

    toggled = Signal()

    def __init__(self, workspace: Workspace, actions: Actions, kinds: Sequence[type[Page]]) -> None:
        super().__init__(workspace, actions, kinds)
        self._toggle = Button("", self.toggled.emit, "quiet", "drawerToggle")
        self.last_controls.addWidget(self._toggle)
        self.last_controls.addWidget(EnlargeButton(self))
        self.tabs.tabBarClicked.connect(self._open_if_closed)

    def set_open(self, is_open: bool) -> None:
        """Closed, it is only as tall as its tabs."""
        self.body.setVisible(is_open)
        self._toggle.setText(tr("Hide") if is_open else tr("Show"))
        self._toggle.setVisible(self.manner is Manner.USUAL)
        self._draw_curtain()
        self._limit_height()

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        self._limit_height()  # the text size may have changed

    def _open_if_closed(self) -> None:
        if self.body.isHidden():
            self.toggled.emit()

    def _limit_height(self) -> None:
        self.setMaximumHeight(self.tabs.sizeHint().height() if self.body.isHidden() else _UNLIMITED)

"""The pages under the canvas, which close down to their tabs."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from core.language import Message, tr, tr_as
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.page_group import PageGroup
from gui.frame.pane import Manner, Page, Place
from gui.frame.sections import Section
from gui.theme import px
from gui.widgets.controls import Button
from gui.widgets.enlarging import EnlargeButton

_CURTAIN_HEIGHT = 88
_UNLIMITED = 2**24 - 1


class Drawer(PageGroup):
    """The stage decides whether it is open."""

    id, place, title = "drawer", Place.BELOW, Message("Pages under the tree")
    watches = Change.FIT

    toggled = Signal()
    height_limited = Signal()  # anew, or no longer

    def __init__(self, workspace: Workspace, actions: Actions, kinds: Sequence[type[Page]]) -> None:
        super().__init__(workspace, actions, kinds)
        self._toggle = Button("", self.toggled.emit, "quiet", "drawerToggle")
        self._ask = Button(tr("Ask my own question"), actions.runner("askQuestion"), name="askOwn")
        self.controls.addWidget(self._ask)
        self.last_controls.addWidget(self._toggle)
        self.last_controls.addWidget(EnlargeButton(self))
        self.tabs.tabBarClicked.connect(self._open_if_closed)
        actions.add(
            Command(
                "showScores",
                tr("Show the scores"),
                lambda: workspace.show_scores(not workspace.shows_best),
                Section.GROWTH,
                enabled=lambda: workspace.document.settings.by_hand,
                checked=lambda: workspace.shows_best,
                full_only=True,
            )
        )

    def set_open(self, is_open: bool) -> None:
        """Closed, it is only as tall as its tabs."""
        self.body.setVisible(is_open)
        self._toggle.setText(
            tr_as("fold a panel away", "Hide") if is_open else tr_as("unfold a panel", "Show")
        )
        self._toggle.setVisible(self.manner is Manner.USUAL)
        self._draw_curtain()

    def _draw_curtain(self) -> None:
        super()._draw_curtain()
        self._offer_to_ask()
        self._limit_height()

    def _wrap_controls(self, *, afresh: bool) -> None:
        self._offer_to_ask()
        super()._wrap_controls(afresh=afresh)
        self._limit_height()

    def _offer_to_ask(self) -> None:
        """Over the first page, unless that page's own controls need the room."""
        corners = (page.corner for page in self._made.values())
        shown = [self._ask, *(one for one in corners if one and not one.isHidden())]
        has_room = sum(one.sizeHint().width() + 8 for one in shown) <= self.width()
        workspace = self.workspace
        # By hand the tree has its own buttons for this.
        can_ask = not (workspace.previewed or workspace.document.settings.by_hand)
        can_ask &= workspace.fit is not None and workspace.opened_tree is None
        self._ask.setVisible(can_ask and has_room and self.current is self.kinds[0])

    def _open_if_closed(self) -> None:
        if self.body.isHidden():
            self.toggled.emit()

    def _limit_height(self) -> None:
        """The tree has the room that a closed or curtained page does not need."""
        most = self.tabs.sizeHint().height()
        if not self.body.isHidden():
            is_low = self._keeps_the_best and self.manner is Manner.USUAL
            most = self._header.sizeHint().height() + px(_CURTAIN_HEIGHT) if is_low else _UNLIMITED
        if most != self.maximumHeight():
            self.setMaximumHeight(most)
            self.height_limited.emit()

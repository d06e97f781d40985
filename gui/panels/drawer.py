"""The drawer: tabs, each with a page and some controls that stand beside the tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.actions import Actions, Command
from gui.panels.accuracy.panel import AccuracyPanel
from gui.panels.drawer_header import DrawerHeader
from gui.panels.journal import JournalPanel
from gui.panels.panel import Panel
from gui.panels.regions import RegionsPanel
from gui.panels.splits.panel import SplitsPanel
from gui.view import View
from gui.widgets.controls import boxed, button, column, named, row, rule
from gui.widgets.pages import Pages
from gui.widgets.text import Paragraph

_PANELS: dict[str, Callable[[Workspace, Actions], Panel]] = {
    "Splits": SplitsPanel,
    "Regions": RegionsPanel,
    "Accuracy": AccuracyPanel,
    "Journal": JournalPanel,
}
_UNLIMITED = 2**24 - 1


class Drawer(View):
    watches = Change.FIT
    opened = Signal()

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "drawer", "paper")
        self._actions = actions
        self.is_open = True
        self._tabs = named(
            QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), "drawerTabs"
        )
        self._tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._corner_layout = row()
        self._corner = boxed(self._corner_layout)
        self._corners: dict[str, QWidget] = {}
        self.pages = Pages({name: partial(self._make, name) for name in _PANELS})
        self._toggle = button("Hide", self.toggle, "quiet", "drawerToggle")
        self._curtain = Paragraph(role="muted")
        self._curtain.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body = boxed(column(rule(), self.pages, self._curtain, gap=0))
        self._header = DrawerHeader(self._tabs, self._corner, self._toggle)
        self.setLayout(column(self._header, self._body, gap=0, grow=self._body))
        for number, name in enumerate(_PANELS, 1):
            self._tabs.addTab(name)
            actions.add(
                Command(f"show{name}", f"{name} tab", partial(self.turn_to, name), f"Alt+{number}")
            )
        self._tabs.tabBarClicked.connect(lambda _: self.set_open(True))
        self._tabs.currentChanged.connect(lambda place: self.turn_to(self._tabs.tabText(place)))

    def turn_to(self, name: str, page: str = "") -> None:
        panel = self.pages.turn_to(name)
        self._tabs.setCurrentIndex(list(_PANELS).index(name))
        for own, corner in self._corners.items():
            corner.setVisible(own == name)
        self._header.arrange(afresh=True)
        if page and isinstance(panel, Panel):
            panel.turn_to(page)
        self.set_open(True)

    def toggle(self) -> None:
        self.set_open(not self.is_open)

    def set_open(self, is_open: bool) -> None:
        was_open, self.is_open = self.is_open, is_open
        self._body.setVisible(is_open)
        self._toggle.setText("Hide" if is_open else "Show")
        self.setMaximumHeight(_UNLIMITED if is_open else self._tabs.sizeHint().height())
        self.refresh(Change.FIT)
        if is_open and not was_open:
            self.opened.emit()

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        reason = "Hidden, since it would give the answers away." if workspace.hidden_because else ""
        if workspace.problem and self.pages.current != "Journal":
            reason = "There is no tree to explain yet."
        self._curtain.say(reason)
        self.pages.setVisible(not reason)
        # With no tree, hold-out must still be there to switch off.
        self._corner.setVisible(self.is_open and not workspace.hidden_because)

    def _make(self, name: str) -> Panel:
        panel = _PANELS[name](self.workspace, self._actions)
        self._corners[name] = panel.corner
        self._corner_layout.addWidget(panel.corner)
        return panel

"""The inspector's tabs, when they turn by themselves, and what a screen reader hears."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from core.explain import node as about
from core.explain import pooling
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.page_group import PageGroup
from gui.frame.pane import Page, Place
from gui.frame.sections import Section
from gui.inspector.node_page import NodePage
from gui.inspector.row_page import RowPage
from gui.widgets.enlarging import EnlargeButton


class Inspector(PageGroup):
    """Its accessible description is the selected node's report, whichever page is on show.

    A click on a row turns from Node to Row, but only for a glance: editing the table turns back,
    since the click was then a step towards typing. Row stays once the user has chosen or used it.
    """

    id, place, title = "inspector", Place.INSPECTOR, Message("Inspector")
    watches = Change.FIT | Change.SELECTION

    def __init__(self, workspace: Workspace, actions: Actions, kinds: Sequence[type[Page]]) -> None:
        super().__init__(workspace, actions, kinds)
        self.last_controls.addWidget(EnlargeButton(self))
        self.lesson_target: QWidget | None = None  # what a lesson points at, in any pane
        self._is_glancing = False
        self.tabs.tabBarClicked.connect(self._stop_glancing)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        workspace.subscribe(self._follow)
        actions.add(
            Command(
                "sameLabel",
                tr("All leaves with this label"),
                self._select_same_label,
                Section.READING,
                enabled=lambda: workspace.fit and workspace.fit.tree.classes,
            )
        )

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        workspace, nodes = self.workspace, sorted(self.workspace.nodes)
        if (fit := workspace.fit_at_selection) is None:
            self.setAccessibleDescription(workspace.problem or workspace.hidden_because)
        elif len(nodes) == 1:
            self.setAccessibleDescription(about.report(fit.tree, nodes[0], workspace.level))
        else:
            say = pooling.together if workspace.is_simple else pooling.comparison
            self.setAccessibleDescription(say(fit.tree, nodes))

    def turn_to(self, kind: type[Page]) -> Page:
        self._stop_glancing()
        return super().turn_to(kind)

    def _stop_glancing(self) -> None:
        self._is_glancing = False

    def _follow(self, change: Change) -> None:
        is_one_row = len(self.workspace.row_ids) == 1
        is_glance_over = change & Change.DOCUMENT or (change & Change.ROWS and not is_one_row)
        if change & Change.SELECTION or (self._is_glancing and is_glance_over):
            self._turn_from(RowPage, to=NodePage)
        elif change & Change.ROWS and is_one_row and self.workspace.fit:
            is_click = QApplication.mouseButtons() == Qt.MouseButton.LeftButton
            if is_click and self.isVisible() and self._turn_from(NodePage, to=RowPage):
                self._is_glancing = True

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        if not self._is_glancing or now is None:
            return
        if self.isAncestorOf(now):
            self._stop_glancing()
        elif _is_cell_editor(now):
            self._turn_from(RowPage, to=NodePage)

    def _turn_from(self, kind: type[Page], *, to: type[Page]) -> bool:
        """Only if that page is on show, and no lesson points into it."""
        is_held = self.lesson_target is not None and self.isAncestorOf(self.lesson_target)
        if turns := self.current is kind and not is_held:
            self.turn_to(to)
        return turns

    def _select_same_label(self) -> None:
        if fit := self.workspace.fit:
            self.workspace.select(*pooling.leaves_like(fit.tree, self.workspace.node))


def _is_cell_editor(widget: QWidget) -> bool:
    above = widget.parentWidget()
    is_editing = isinstance(above, QTableView) and above.state() == QTableView.State.EditingState
    return is_editing or (above is not None and _is_cell_editor(above))

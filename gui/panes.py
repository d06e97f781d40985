"""Where the panes stand, and showing, hiding and finding things in them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.actions import Actions, Command
from gui.canvas.pane import CanvasPane
from gui.grid.counts_editor import CountsEditor
from gui.grid.pane import GridPane
from gui.inspector.inspector import Inspector
from gui.panels.drawer import Drawer
from gui.teaching.coach import Coach
from gui.teaching.pointer import CONTROLS, Pointer
from gui.theme import look, px
from gui.widgets.controls import boxed, column

_GRID, _INSPECTOR, _DRAWER = 378, 322, 252
_LEAST_CANVAS = 620


class Panes(QSplitter):
    def __init__(self, window: QWidget, workspace: Workspace, actions: Actions) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.grid = GridPane(workspace, actions)
        self.counts = CountsEditor(workspace)
        self.coach = Coach(workspace, actions)
        self.canvas, self.drawer = CanvasPane(workspace, actions), Drawer(workspace, actions)
        self.inspector = Inspector(workspace, actions)
        self.pointer = Pointer(window)
        self._left = boxed(column(self.grid, self.counts, self.coach, gap=0, grow=self.grid))
        self._middle = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        for pane in (self.canvas, self.drawer):
            self._middle.addWidget(pane)
        # Together they fit an 800-pixel projector, or Qt would leave full screen to make room.
        for part, least in ((self._left, 220), (self._middle, 348), (self.inspector, 230)):
            part.setMinimumWidth(least)
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self._middle.setStretchFactor(0, 1)
        actions.add(
            Command(
                "toggleGrid", "Table", self._toggle_grid, "Ctrl+1", checked=self.grid.isVisible
            ),
            Command(
                "toggleInspector",
                "Inspector",
                lambda: self.inspector.setVisible(self.inspector.isHidden()),
                "Ctrl+2",
                checked=self.inspector.isVisible,
            ),
            Command(
                "toggleDrawer",
                "Drawer",
                self.drawer.toggle,
                "Ctrl+3",
                checked=lambda: self.drawer.is_open,
            ),
        )
        self.drawer.opened.connect(self.share_out)
        self.coach.points_at.connect(self.point_at)
        self.coach.began.connect(self._left.show)
        look.changed.connect(self.share_out)

    @property
    def stops(self) -> tuple[QWidget, ...]:
        """What F6 goes through."""
        return self.grid, self.counts, self.coach, self.canvas.canvas, self.drawer, self.inspector

    def share_out(self) -> None:
        """The side panes grow with the text, but never so far as to squeeze out the tree."""
        width, height = self.width(), self.height()
        spare = (width - _LEAST_CANVAS) / (_GRID + _INSPECTOR)
        squeeze = min(max(spare, 0.8 * look.scale), look.scale)
        left, right = round(_GRID * squeeze), round(_INSPECTOR * squeeze)
        self.setSizes([left, width - left - right, right])
        drawer = min(px(_DRAWER), round(height * 0.42))
        self._middle.setSizes([height - drawer, drawer])

    def start_typing(self) -> None:
        self._left.show()
        self.grid.show()
        grid = self.grid.grid
        grid.setCurrentIndex(grid.model().index(0, 0))
        grid.setFocus()

    def edit_counts(self) -> None:
        self._left.show()
        self.counts.miss(Change.DOCUMENT)
        self.counts.show()
        self.counts.table.setFocus()

    def point_at(self, control: str) -> None:
        if not control:
            self.pointer.surround(None)
            return
        where = CONTROLS[control]
        if where.tab:
            self.drawer.turn_to(where.tab, where.page)
        if where.fold:
            self.inspector.unfold(where.fold)
        target = self.window().findChild(QWidget, where.widget)
        for pane in (self.grid, self.inspector):
            if target is pane or (target is not None and pane.isAncestorOf(target)):
                pane.show()
        self.pointer.surround(target)

    def _toggle_grid(self) -> None:
        self.grid.setVisible(not self.grid.isVisible())
        self._left.setVisible(
            not all(part.isHidden() for part in (self.grid, self.counts, self.coach))
        )

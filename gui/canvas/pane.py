"""The canvas with its legend, zoom controls and story strip."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.actions import Actions, Command
from gui.canvas.canvas import TreeCanvas
from gui.canvas.legend import Legend
from gui.canvas.story import StoryStrip
from gui.view import View
from gui.widgets.controls import button, column, menu_button, offer, pop_up, row
from gui.widgets.text import Paragraph

_ZOOM_STEP = 1.25
_DIRECTIONS = {"Whichever fits": None, "Top down": False, "Left to right": True}


class CanvasPane(View):
    watches = Change.OPENED | Change.FIT | Change.SELECTION | Change.ROWS | Change.MARKS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "canvasPane", "canvas")
        self._actions = actions
        canvas = self.canvas = TreeCanvas(workspace)
        actions.add(
            Command("zoomIn", "Zoom in", partial(canvas.zoom_by, _ZOOM_STEP), ("Ctrl++", "Ctrl+=")),
            Command("zoomOut", "Zoom out", partial(canvas.zoom_by, 1 / _ZOOM_STEP), "Ctrl+-"),
            Command(
                "pasteHere",
                "Paste as a new table",
                actions.runner("pasteTable"),
                QKeySequence.StandardKey.Paste,
                within=canvas,
            ),
            Command("zoomFit", "Fit the whole tree", canvas.fit, "Ctrl+0"),
            Command(
                "proportions",
                "Proportions on cards",
                canvas.toggle_proportions,
                checked=lambda: canvas.proportions,
            ),
            Command("fold", "Fold or unfold\tSpace", lambda: canvas.toggle_fold(workspace.node)),
        )
        self._legend = Legend()
        self._zoom = button(
            "100%", lambda: canvas.zoom_by(1 / canvas.zoom), "quiet", hint="Actual size"
        )
        self._problem = Paragraph(role="muted")
        self._problem.setObjectName("problem")
        self._problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        canvas.viewport().setLayout(column(self._problem, margins=(60, 0, 60, 0)))
        controls = row(
            self._legend,
            menu_button("View", self._fill_view_menu, "quiet", "viewMenu"),
            button("−", actions.runner("zoomOut"), "quiet", hint="Zoom out"),
            self._zoom,
            button("+", actions.runner("zoomIn"), "quiet", hint="Zoom in"),
            button("Fit", canvas.fit, "quiet", hint="Show the whole tree"),
            gap=0,
            margins=(16, 5, 8, 0),
            grow=self._legend,
        )
        self.story = StoryStrip(workspace, actions)
        self.setLayout(column(controls, canvas, self.story, gap=0, grow=canvas))
        canvas.zoomed.connect(self._show_zoom)
        canvas.menu_wanted.connect(self._show_node_menu)

    def refresh(self, change: Change) -> None:
        self.canvas.refresh(change)
        if change & Change.FIT:
            tree = self.workspace.visible_tree
            self._problem.say(self.workspace.problem)
            otherwise = f"Predicting the mean {tree.target}" if tree else ""
            self._legend.show_classes(tree.colours if tree else {}, otherwise)

    def _show_zoom(self) -> None:
        self._zoom.setText(f"{self.canvas.zoom:.0%}")

    def _fill_view_menu(self, menu: QMenu) -> None:
        for text, sideways in _DIRECTIONS.items():
            offer(
                menu,
                text,
                partial(self.canvas.set_sideways, sideways),
                self.canvas.sideways is sideways,
            )
        self._actions.fill(menu, "- proportions - hideLabels hideVectors hideLevels")

    def _show_node_menu(self, at: QPoint) -> None:
        names = "fold sameLabel - splitHere makeLeaf unpin - export copyImage"
        pop_up(self, at, lambda menu: self._actions.fill(menu, names))

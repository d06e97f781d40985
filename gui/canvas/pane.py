"""The canvas with its legend, zoom controls and story strip."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.canvas.canvas import TreeCanvas
from gui.canvas.legend import Legend
from gui.canvas.story import StoryStrip
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.widgets.controls import Button, column, menu_button, pop_up, row
from gui.widgets.enlarging import EnlargeButton
from gui.widgets.text import Paragraph

_ZOOM_STEP = 1.25
_DIRECTIONS = {"Whichever fits": None, "Top down": False, "Left to right": True}


class CanvasPane(Pane):
    id, place, title, role = "canvasPane", Place.CANVAS, Message("Tree"), "canvas"
    watches = Change.OPENED | Change.FIT | Change.SELECTION | Change.ROWS | Change.MARKS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        canvas = self.canvas = TreeCanvas(workspace)
        actions.add(
            Command(
                "zoomIn",
                tr("Zoom in"),
                partial(canvas.zoom_by, _ZOOM_STEP),
                Section.ZOOM,
                keys=("Ctrl++", "Ctrl+="),
            ),
            Command(
                "zoomOut",
                tr("Zoom out"),
                partial(canvas.zoom_by, 1 / _ZOOM_STEP),
                Section.ZOOM,
                keys="Ctrl+-",
            ),
            Command("zoomFit", tr("Fit the whole tree"), canvas.fit, Section.ZOOM, keys="Ctrl+0"),
            Command(
                "pasteHere",
                tr("Paste as a new table"),
                actions.runner("pasteTable"),
                None,
                keys=QKeySequence.StandardKey.Paste,
                within=canvas,
            ),
            Command(
                "fold",
                tr("Fold or unfold"),
                lambda: canvas.toggle_fold(workspace.node),
                Section.NODE,
            ),
            Command(
                "proportions",
                tr("Proportions on cards"),
                canvas.toggle_proportions,
                Section.CARDS,
                checked=lambda: canvas.proportions,
            ),
        )
        for text, sideways in _DIRECTIONS.items():
            is_chosen = partial(lambda own: canvas.sideways is own, sideways)
            actions.add(
                Command(
                    f"sideways:{sideways}",
                    text,
                    partial(canvas.set_sideways, sideways),
                    Section.CARDS,
                    checked=is_chosen,
                )
            )
        self._legend = Legend()
        self._zoom = Button(
            "100%", lambda: canvas.zoom_by(1 / canvas.zoom), "quiet", hint="Actual size"
        )
        self._problem = Paragraph(role="muted")
        self._problem.setObjectName("problem")
        self._problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        canvas.viewport().setLayout(column(self._problem, margins=(60, 0, 60, 0)))
        controls = row(
            self._legend,
            menu_button(
                "Cards",
                lambda menu: actions.fill(menu, Section.CARDS, Section.HIDE),
                "quiet",
                "viewMenu",
            ),
            Button("−", actions.runner("zoomOut"), "quiet", hint="Zoom out"),
            self._zoom,
            Button("+", actions.runner("zoomIn"), "quiet", hint="Zoom in"),
            Button("Fit", canvas.fit, "quiet", hint="Show the whole tree"),
            EnlargeButton(self),
            gap=0,
            margins=(16, 5, 8, 0),
            grow=self._legend,
        )
        self.story = StoryStrip(workspace, actions)
        self.setLayout(column(controls, canvas, self.story, gap=0, grow=canvas))
        self.setFocusProxy(canvas)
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

    def _show_node_menu(self, at: QPoint) -> None:
        pop_up(
            self,
            at,
            lambda menu: self.commands.fill(menu, Section.NODE, Section.READING, Section.PICTURE),
        )

    @pointed_at("tree")
    def _show_tree(self) -> QWidget:
        return self.canvas

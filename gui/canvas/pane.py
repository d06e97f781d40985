"""The canvas with its legend, zoom controls and story strip."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QEnterEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.explain.cards import ColourKey, Part, parts_for
from core.language import Message, tr, tr_as
from core.words import percent
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.canvas.attempt import AttemptStrip
from gui.canvas.canvas import TreeCanvas
from gui.canvas.legend import Heading, Legend
from gui.canvas.story import StoryStrip
from gui.frame.actions import Actions, Command
from gui.frame.pane import Manner, Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.theme import look, px
from gui.widgets.controls import STRETCH, Button, boxed, column, menu_button, named, pop_up, row
from gui.widgets.enlarging import EnlargeButton
from gui.widgets.text import Label, Paragraph

_ZOOM_STEP = 1.25
_WIDE_ENOUGH_TO_ZOOM = 440  # narrower, the legend needs the room of the zoom buttons
_HEADING_SHARE = 0.36  # of the width, at most
_DIRECTIONS = {
    None: Message("Whichever fits"),
    False: Message("Top down"),
    True: Message("Left to right"),
}


class CanvasPane(Pane):
    """The tree, in every tab but the Journal."""

    id, place, title, role = "canvasPane", Place.CANVAS, Message("Tree"), "canvas"
    watches = Change.OPENED | Change.WHOSE_TREE | Change.FIT | Change.SELECTION
    watches |= Change.ROWS | Change.MARKS

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        canvas = self.canvas = TreeCanvas(workspace)
        self._declare(actions)
        self._legend, self._heading = Legend(), Heading(canvas)
        self._zoom = Button(
            "", actions.runner("zoomActual"), "quiet", "zoomLevel", tr("Actual size")
        )
        self._problem = Paragraph(role="muted")
        self._problem.setObjectName("problem")
        self._problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        canvas.viewport().setLayout(column(self._problem, margins=(30, 0, 30, 0)))
        self._zooming = boxed(
            row(
                Button("−", actions.runner("zoomOut"), "quiet", hint=tr("Zoom out")),
                self._zoom,
                Button("+", actions.runner("zoomIn"), "quiet", hint=tr("Zoom in")),
                gap=0,
            )
        )
        fit = Button(
            tr_as("zoom to fit", "Fit"), canvas.fit, "quiet", hint=tr("Fit the whole tree")
        )
        self._view_tools = named(boxed(row(self._zooming, fit, gap=0)), "zoomTools")
        cards = menu_button(tr("Cards"), self._fill_cards_menu, "quiet", "viewMenu")
        self._tools = boxed(row(self._view_tools, cards, gap=0))
        policy = self._view_tools.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that the legend stays as it is
        self._view_tools.setSizePolicy(policy)
        self._view_tools.hide()
        self._title = Label(tr("The tree, live"), "heading")
        self._title.hide()
        self._top = boxed(
            row(
                self._title,
                self._legend,
                STRETCH,
                self._tools,
                EnlargeButton(self),
                gap=0,
                margins=(14, 5, 8, 0),
                grow=self._legend,
            )
        )
        self.story = StoryStrip(workspace, actions)
        self._attempt = AttemptStrip(workspace, actions)
        self.setLayout(column(self._top, canvas, self.story, self._attempt, gap=0, grow=canvas))
        self.setFocusProxy(canvas)
        canvas.zoomed.connect(self._show_zoom)
        canvas.menu_wanted.connect(self._show_node_menu)
        self.story.height_changed.connect(self._share_room)

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        self._top.setVisible(manner is not Manner.PRESENTED)
        self._heading.setVisible(manner is Manner.PRESENTED)
        self._title.setVisible(manner is Manner.CORNER)
        self._legend.setVisible(manner is not Manner.CORNER)
        self._tools.setVisible(manner not in (Manner.BESIDE, Manner.CORNER))
        self.story.take_manner(manner)
        self._attempt.take_manner(manner)
        self._share_room()
        self.canvas.take_manner(manner)

    def refresh(self, change: Change) -> None:
        if change & Change.FIT:
            tree = self.workspace.visible_tree
            self._problem.say(self.workspace.problem)
            self._legend.show_key(tree.key if tree else ColourKey())
            self._share_room()
        self.canvas.refresh(change)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._zooming.setVisible(self.width() >= px(_WIDE_ENOUGH_TO_ZOOM))
        if self.manner is Manner.PRESENTED:
            self._share_room()
            self.canvas.fit()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_zoom()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_zoom()

    def _share_room(self) -> None:
        """Tell the canvas what to keep clear: the story's room, and the heading's."""
        self.canvas.foot_wanted, self.canvas.corner_taken = self.story.height_to_come, QSize(0, 0)
        if self.manner is Manner.PRESENTED:
            self._heading.show_heading(
                self.workspace.shown.title, self._legend.key, self.width() * _HEADING_SHARE
            )
            self.canvas.corner_taken = self._heading.size()

    def _declare(self, actions: Actions) -> None:
        canvas, workspace = self.canvas, self.workspace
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
            Command("zoomActual", tr("Actual size"), canvas.show_actual_size, Section.ZOOM),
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
        )
        for part in Part:
            if part is not Part.CAPTION:
                actions.add(self._carrying(part))
        for sideways, text in _DIRECTIONS.items():
            is_chosen = partial(lambda own: canvas.sideways is own, sideways)
            actions.add(
                Command(
                    f"sideways:{sideways}",
                    text(),
                    partial(canvas.set_sideways, sideways),
                    Section.DIRECTION,
                    checked=is_chosen,
                )
            )

    def _fill_cards_menu(self, menu: QMenu) -> None:
        self.commands.fill(menu, Section.CARDS, Section.DIRECTION)
        menu.addSeparator()
        self.commands.fill(menu.addMenu(tr("Hide")), Section.HIDE)  # where a tick means the reverse

    def _carrying(self, part: Part) -> Command:
        def applies() -> bool:
            fit = self.workspace.fit_for_pictures
            return fit is None or part in parts_for(fit, self.workspace.level)

        return Command(
            "proportions" if part is Part.PROPORTIONS else f"cards:{part.value}",
            part.caption,
            partial(self.canvas.toggle_part, part),
            Section.CARDS,
            enabled=applies,
            checked=lambda: part in self.canvas.parts,
            full_only=part in (Part.COUNTS, Part.PROPORTIONS, Part.IMPURITY),
        )

    def _show_zoom(self) -> None:
        canvas = self.canvas
        is_outline = canvas.drawing is not None and not canvas.shows_cards
        self._zoom.setText(tr("Outline") if is_outline else percent(canvas.zoom / look.scale))
        self._view_tools.setVisible(self.underMouse() or is_outline)

    def _show_node_menu(self, at: QPoint) -> None:
        sections = Section.ASK, Section.NODE, Section.READING, Section.PICTURE
        pop_up(self, at, lambda menu: self.commands.fill(menu, *sections))

    @pointed_at("compare")
    def _show_compare_button(self) -> QWidget:
        self.wants_to_be_seen.emit()
        return self._attempt.compare if self.workspace.document.settings.by_hand else self.canvas

    @pointed_at("tree")
    def _show_tree(self) -> QWidget:
        return self.canvas

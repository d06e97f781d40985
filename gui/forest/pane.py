"""The Forest tab: its controls over the board, or over the reason that there is none."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.document.records import Measure
from core.evaluate.measures import overlooks_costs, set_measure
from core.language import Message, tr
from core.words import percent
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.forest.board import USUAL_TEST_SHARE, Board
from gui.forest.controls import ForestControls
from gui.forest.gallery import Gallery
from gui.frame.actions import Actions, Command
from gui.frame.pane import Manner, Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row
from gui.widgets.text import Paragraph


class ForestPane(Pane):
    """The forest is grown only while this is on show, and the plots are made when it first is."""

    id, place, title = "forestPanel", Place.FOREST, Message("Forest")
    full_only = True
    least_room = QSize(1000, 440)
    watches = Change.FIT

    summed_up = Signal(str)  # for the status line; empty while the tab has nothing to say

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self.controls = ForestControls(workspace, actions)
        self.controls.used.connect(self.wants_to_be_seen)
        self._declare(actions)
        self.gallery = Gallery(workspace, actions)
        self.gallery.setParent(self)
        self._board: Board | None = None
        self._reason = named(Paragraph(role="muted"), "forestCurtain")
        self._reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._show_scores = Button(tr("Show the scores"), self._lift, "", "forestShowScores")
        offer = row(STRETCH, self._show_scores, STRETCH)
        self._curtain = boxed(column(STRETCH, self._reason, offer, STRETCH))
        self._layout = column(
            self.controls, self._curtain, gap=8, margins=(16, 8, 16, 8), grow=self._curtain
        )
        self.setLayout(self._layout)

    @property
    def board(self) -> Board:
        """Made when it is first wanted."""
        if self._board is None:
            self._board = Board(self.workspace, self.commands, self.gallery)
            self._board.summed_up.connect(self.summed_up)
            self._board.present(is_presented=self.manner is Manner.PRESENTED)
            self._layout.addWidget(self._board, 1)
        return self._board

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        if self._board is not None:
            self._board.present(is_presented=manner is Manner.PRESENTED)

    def refresh(self, change: Change) -> None:
        workspace, reason = self.workspace, ""
        if workspace.hidden_because:
            reason = tr("Hidden, since it would give the answers away.")
        elif workspace.problem:
            reason = workspace.problem
        elif workspace.hides_forest:
            reason = tr("The forest is hidden, so that you can find good questions yourself.")
        self._reason.say(reason)
        self._show_scores.setVisible(
            workspace.hides_forest and not (workspace.hidden_because or workspace.problem)
        )
        self._curtain.setVisible(bool(reason))
        self.board.setVisible(not reason)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.workspace.want_forest(self)

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.want_forest(self, is_wanted=False)

    def _lift(self) -> None:
        self.workspace.show_test()  # so that one click is enough
        self.workspace.show_scores()

    def _declare(self, actions: Actions) -> None:
        command = partial(Command, section=Section.FOREST, full_only=True)
        actions.add(
            command(
                "holdOutForForest",
                tr("Hold out {share}", share=percent(USUAL_TEST_SHARE)),
                partial(self.controls.test_rows.hold_out, USUAL_TEST_SHARE),
                enabled=lambda: not self.workspace.document.is_test.any(),
            ),
            command(
                "judgeByCost",
                tr("Judge by cost"),
                partial(self.workspace.attempt, set_measure, Measure.COST),
                enabled=lambda: overlooks_costs(self.workspace.document),
            ),
            command(
                "restartForest",
                tr("Restart the forest"),
                lambda: self.board.restart(),
                enabled=lambda: self._board and self._board.comparison.has_failed,
            ),
            command(
                "usePlottedColumns",
                tr("Use only the plotted columns"),
                lambda: self.board.use_plotted_columns(),
                enabled=lambda: self._board and self._board.plotted_columns,
            ),
        )

    @pointed_at("forest_trees")
    def _trees(self) -> QWidget:
        return self.controls.trees

    @pointed_at("forest_columns")
    def _columns(self) -> QWidget:
        return self.controls.columns

    @pointed_at("forest_depth")
    def _depth(self) -> QWidget:
        return self.controls.depth_choice

    @pointed_at("forest_plots")
    def _plots(self) -> QWidget:
        return self.board.models

    @pointed_at("gallery")
    def _gallery(self) -> QWidget:
        return self.gallery

    @pointed_at("forest_curve")
    def _curve(self) -> QWidget:
        return self.board.curve

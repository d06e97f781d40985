"""What the costs come to: on the rows, and for one leaf."""

from functools import partial
from itertools import chain, repeat
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy, QWidget

from core.document import cost_edits
from core.evaluate.outcomes import LeafTally
from core.explain import accuracy, outcomes
from core.explain.labels import MOST_SHOWN, worked_label
from core.language import tr
from core.tree.tree import Tree
from core.words import node_name
from core.workspace.workspace import Workspace
from gui.scoring.costs.roc_plot import RocPlot
from gui.scoring.matrix import ConfusionMatrix
from gui.scoring.score_table import OutcomeTable
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, named
from gui.widgets.text import Label, Paragraph
from gui.widgets.tile import GAP, Tile

_ALL_ABREAST, _TWO_ABREAST = 960, 680  # pixels at normal text size


class OutcomeTile(Tile):
    """The confusion matrix, over its scores and those of two simpler ways to label."""

    def __init__(self, workspace: Workspace) -> None:
        self.matrix = ConfusionMatrix(workspace)
        self.table = OutcomeTable()
        self.table.picked.connect(self._show_working)
        self.positive = Choice(
            "positiveClass",
            tr("Positive class"),
            partial(workspace.attempt, cost_edits.set_positive),
            letters=7,
        )
        self._working = named(Paragraph(role="small"), "scoreWorking")
        self._figures: list[list[outcomes.Figure]] = []
        self._worked: tuple[int, int] | None = None
        tools = [Label(tr("Positive class"), "muted"), self.positive]
        parts = self.matrix, self.table, self._working
        super().__init__("outcomeTile", "", *parts, grow=self.matrix, tools=tools)

    def show_outcome(self, tally: LeafTally) -> None:
        """On the tally's rows."""
        classes, compared = tally.fit.tree.classes, outcomes.compared(tally)
        self.heading.say(accuracy.rows_counted(tally))
        self.positive.offer([(name, name) for name in classes], classes[tally.positive])
        self.matrix.show_confusion(tally.fit, tally.among, with_rates=False)
        self._figures = list(compared.values())
        self.table.show_outcomes(compared)
        self._say_working()

    def _show_working(self, line: int, place: int) -> None:
        self._worked = (line, place - 1) if place else None
        self._say_working()

    def _say_working(self) -> None:
        if self._worked is None or self._worked[0] >= len(self._figures):
            self._working.say(tr("Click a count for its rows, or a score for its fraction."))
        else:
            line, place = self._worked
            self._working.say(self._figures[line][place].working)


class RocTile(Tile):
    """The curve, over any reason why the tree may not stand on one of its points."""

    def __init__(self) -> None:
        self.plot, self._note = RocPlot(), Paragraph(role="small")
        super().__init__("rocTile", "", self.plot, self._note, STRETCH, grow=self.plot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # No taller than it is wide, so that beside a lesson all of it is in view.
        self.plot.setMaximumHeight(self.width())

    def show_curve(self, tally: LeafTally) -> None:
        """Of the tally's rows."""
        self.heading.say(outcomes.roc_heading(tally))
        self.plot.show_curve(tally)
        self._note.say(outcomes.why_off_the_point(tally))


class WorkedTile(Tile):
    """One leaf's expected costs, with its own label's in bold."""

    def __init__(self) -> None:
        self._note = Paragraph(tr("Its vector does not change. Only its label does."), "muted")
        self._shares, self._verdict = Paragraph(), Paragraph()
        self._before, self._after = ([Paragraph() for _ in range(MOST_SHOWN - 1)] for _ in range(2))
        self._own = Paragraph(role="heading")
        parts = self._note, self._shares, *self._before, self._own, *self._after, self._verdict
        super().__init__("workedLeaf", "", *parts, STRETCH)

    def show_leaf(self, tree: Tree, leaf: int) -> None:
        """Its vector, what each label would cost, and which it takes."""
        worked = worked_label(tree, leaf)
        self.heading.say(tr("Leaf {leaf}, worked", leaf=node_name(leaf)))
        self._note.setVisible(not tree.settings.grow_for_costs)
        self._shares.say(worked.shares)
        lines = [f"{one.caption}\n{one.working} = {one.amount}" for one in worked.costs]
        own = [one.label for one in worked.costs].index(tree.labels.item(leaf))
        self._own.say(lines[own])
        for paragraphs, texts in ((self._before, lines[:own]), (self._after, lines[own + 1 :])):
            for paragraph, text in zip(paragraphs, chain(texts, repeat("")), strict=False):
                paragraph.say(text)
        self._verdict.say(worked.verdict)


class Results(QWidget):
    """The three tiles abreast. With less room, as beside a lesson, two take turns in one place."""

    def __init__(self, outcome: OutcomeTile, roc: RocTile, worked: WorkedTile) -> None:
        super().__init__()
        # Each has a box that keeps its place while it is enlarged.
        self._tiles = [boxed(column(tile)) for tile in (outcome, roc, worked)]
        self._grid, self.has_curve, self._shows_curve = QGridLayout(self), True, True
        self._turns = (
            Button(tr("Show the worked leaf"), self.show_worked, name="showWorkedLeaf"),
            Button(tr("Show the ROC curve"), self.show_curve, name="showRocCurve"),
        )
        for tile, turn in zip((roc, worked), self._turns, strict=True):
            cast(QBoxLayout, tile.layout()).addWidget(turn, alignment=Qt.AlignmentFlag.AlignRight)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._plan: object = None
        self._arrange()

    def set_has_curve(self, has_curve: bool) -> None:
        """Without one, the others take its room."""
        self.has_curve = has_curve
        self._arrange()

    def show_curve(self) -> None:
        """Give it the place, if it has to share one."""
        self._shows_curve = True
        self._arrange()

    def show_worked(self) -> None:
        """Likewise."""
        self._shows_curve = False
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """A tile's place is its line, its column and the columns that it spans."""
        if self.width() >= px(_ALL_ABREAST):
            places = (0, 0), (0, 1), (0, 2)
            shares = (23, 12, 10) if self.has_curve else (1, 0, 1)
        elif self.width() >= px(_TWO_ABREAST):
            places, shares = ((0, 0), (0, 1), (0, 1)), (2, 1, 0)
        else:
            places, shares = ((0, 0), (2, 0), (1, 0)), (1, 0, 0)
        if self._plan != (places, shares):
            self._plan = places, shares
            for tile, (line, place) in zip(self._tiles, places, strict=True):
                self._grid.addWidget(tile, line, place)
            for place, share in enumerate(shares):
                self._grid.setColumnStretch(place, share)
        take_turns = self.has_curve and px(_TWO_ABREAST) <= self.width() < px(_ALL_ABREAST)
        self._tiles[1].setVisible(self.has_curve and (self._shows_curve or not take_turns))
        self._tiles[2].setVisible(not (take_turns and self._shows_curve))
        for turn in self._turns:
            turn.setVisible(take_turns)

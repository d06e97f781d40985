"""What the costs come to: on the rows, and for one leaf."""

from functools import partial

from core.document import cost_edits
from core.evaluate.outcomes import LeafTally
from core.explain import accuracy, outcomes
from core.explain.labels import worked_label
from core.language import tr
from core.tree.tree import Tree
from core.words import node_name
from core.workspace.workspace import Workspace
from gui.scoring.matrix import ConfusionMatrix
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading, cell_width
from gui.widgets.controls import STRETCH, Choice, named
from gui.widgets.text import Label, Paragraph
from gui.widgets.tile import Tile


class OutcomeTile(Tile):
    """The confusion matrix, over its scores and those of two simpler ways to label."""

    def __init__(self, workspace: Workspace) -> None:
        self.matrix = ConfusionMatrix(workspace)
        self.table = CellTable("costScores", tr("Scores for the positive class"))
        self.table.is_ruled, self.table.row_height = True, 26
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
        lines = [
            [
                Cell(name, strong=not line),
                *(
                    Cell(one.text, right=True, strong=not (line or place), hint=one.working)
                    for place, one in enumerate(figures)
                ),
            ]
            for line, (name, figures) in enumerate(compared.items())
        ]
        headings = [Heading("")]
        for place, text in enumerate(outcomes.headings(), 1):
            widths = [cell_width(line[place], 13) for line in lines]
            width = max(
                cell_width(Cell(text), 12), cell_width(Cell(accuracy.share(1)), 13), *widths
            )
            headings.append(Heading(text, round(width), right=True, is_optional=place > 2))
        self.table.show_rows(headings, lines)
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


class WorkedTile(Tile):
    """One leaf's expected costs, with its own label's in bold."""

    def __init__(self) -> None:
        self._note = Paragraph(tr("Its vector does not change. Only its label does."), "muted")
        self._shares, self._verdict = Paragraph(), Paragraph()
        self._before, self._own, self._after = Paragraph(), Paragraph(role="heading"), Paragraph()
        parts = self._note, self._shares, self._before, self._own, self._after, self._verdict
        super().__init__("workedLeaf", "", *parts, STRETCH)

    def show_leaf(self, tree: Tree, leaf: int) -> None:
        """Its vector, what each label would cost, and which it takes."""
        worked = worked_label(tree, leaf)
        self.heading.say(tr("Leaf {leaf}, worked", leaf=node_name(leaf)))
        self._note.setVisible(not tree.settings.grow_for_costs)
        self._shares.say(worked.shares)
        lines = [f"{one.caption}\n{one.working} = {one.amount}" for one in worked.costs]
        own = [one.label for one in worked.costs].index(tree.labels.item(leaf))
        self._before.say("\n".join(lines[:own]))
        self._own.say(lines[own])
        self._after.say("\n".join(lines[own + 1 :]))
        self._verdict.say(worked.verdict)

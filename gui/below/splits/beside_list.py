"""The pages beside the candidate list: moving the question about, and its arithmetic."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.explain.arithmetic import WorkedSplit
from core.explain.cards import coloured_shares
from core.explain.splits import regrouped, scored
from core.explain.thresholds import ThresholdLine
from core.table.columns import CategoryColumn
from core.table.columns.categories import GroupQuestion, category_text
from core.tree.candidates import Candidate, Candidates
from gui.below.splits.exploration import Exploration
from gui.below.splits.threshold_plot import ThresholdPlot
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, boxed, column, scrolling
from gui.widgets.text import Line, Paragraph


class ExplorationPage(QWidget):
    def __init__(self, exploration: Exploration) -> None:
        super().__init__()
        self.exploration = exploration
        exploration.loaded.connect(self.follow)
        exploration.moved.connect(self.follow)

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def follow(self) -> None:
        candidates, chosen = self.exploration.candidates, self.exploration.chosen
        if not self.isVisible():
            return
        if candidates is None or chosen is None:
            self.show_nothing()
        else:
            self.show_candidate(candidates, chosen)

    def show_nothing(self) -> None:
        raise NotImplementedError

    def show_candidate(self, candidates: Candidates, chosen: Candidate) -> None:
        raise NotImplementedError


class MovePage(ExplorationPage):
    """A threshold to drag, or categories to click across."""

    def __init__(self, exploration: Exploration) -> None:
        super().__init__(exploration)
        self.plot = ThresholdPlot(exploration)
        self._branches = CellTable("categoryBranches", "Categories on each branch")
        self._branches.picked.connect(self._move_across)
        self._hint = Line(role="small")
        self._groups: list[list[str | None]] = []
        self.setLayout(column(self.plot, self._branches, self._hint, gap=0))

    def show_nothing(self) -> None:
        self.plot.hide()
        self._branches.hide()
        self._hint.say("")

    def show_candidate(self, candidates: Candidates, chosen: Candidate) -> None:
        question, line = chosen.question, self.plot.line
        scan = candidates.scan_of(question.column)
        if isinstance(question, GroupQuestion):
            self.plot.hide()
            self._show_groups(candidates, question)
            return
        if scan is not None and (line is None or line.scan is not scan):
            line = ThresholdLine(candidates, scan)
        if scan is None or not line:
            self.show_nothing()
            self._hint.say("This column has no threshold to move here.")
            return
        self._branches.hide()
        self.plot.show()
        self.plot.show_line(line)
        self._hint.say(self.plot.accessibleName())

    def _show_groups(self, candidates: Candidates, question: GroupQuestion) -> None:
        fit, column = self.exploration.fit, candidates.tree.data.feature(question.column)
        assert fit is not None and isinstance(column, CategoryColumn)
        present = column.present(candidates.rows)
        each = GroupQuestion(column.id, column.name, tuple((name,) for name in present), True)
        mixes = dict(zip(present, WorkedSplit(fit.tree, candidates.node, each).mixes, strict=True))
        self._groups = (
            [list(present)]
            if question.multiway
            else [[n for n in group if n in mixes] for group in question.groups]
        )

        def cell(row: int, place: int) -> Cell:
            if row >= len(self._groups[place]):
                return Cell()
            name = self._groups[place][row]
            return Cell(
                category_text(name),
                mix=coloured_shares(fit, mixes[name].counts),
                bar=0.25,
                hint=f"{category_text(name)}: {mixes[name].summary}",
            )

        headings = [Heading("Branches")] if question.multiway else [Heading("Yes"), Heading("No")]
        self._branches.fill(headings, max(map(len, self._groups)), cell)
        self._branches.show()
        self._hint.say(
            "Multiway: a branch for each category"
            if question.multiway
            else "Click a category to move it across"
        )

    def _move_across(self, row: int, place: int) -> None:
        candidates, chosen = self.exploration.candidates, self.exploration.chosen
        if (
            candidates is None
            or chosen is None
            or not isinstance(chosen.question, GroupQuestion)
            or len(self._groups) != 2
            or row >= len(self._groups[place])
        ):
            return
        question = regrouped(candidates, chosen.question, self._groups[place][row])
        if question is None:
            self._hint.say("Each branch must keep a category")
        else:
            self.exploration.try_out(scored(candidates, question))
            self.exploration.use_if_tried()


class ArithmeticPage(ExplorationPage):
    def __init__(self, exploration: Exploration) -> None:
        super().__init__(exploration)
        self._steps = Paragraph(role="figures")
        self._steps.setObjectName("arithmetic")
        self.setLayout(column(scrolling(boxed(column(self._steps, STRETCH, margins=(4, 2, 2, 2))))))

    def show_nothing(self) -> None:
        self._steps.say("")

    def show_candidate(self, candidates: Candidates, chosen: Candidate) -> None:
        steps = WorkedSplit(candidates.tree, candidates.node, chosen.question).steps()
        self._steps.say("\n".join(f"{what}\n    {how}" for what, how in steps))

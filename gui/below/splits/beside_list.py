"""The pages beside the candidate list: moving the question about, and its arithmetic."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from core.explain.arithmetic import WorkedSplit
from core.explain.splits import regrouped, scored, shortlist_note, verdict
from core.explain.thresholds import ThresholdLine
from core.language import tr
from core.table.columns import CategoryColumn
from core.table.columns.categories import GroupQuestion, category_text
from core.tree.candidates import Candidate, Candidates
from gui.below.splits.exploration import Exploration
from gui.below.splits.threshold_plot import ThresholdPlot
from gui.canvas.mix_bar import mix_bar
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, boxed, column, named, scrolling
from gui.widgets.text import Paragraph


class ExplorationPage(QWidget):
    """Shows something of the chosen candidate, and does no work while it is hidden."""

    def __init__(self, exploration: Exploration) -> None:
        super().__init__()
        self.exploration = exploration
        exploration.loaded.connect(self.follow)
        exploration.moved.connect(self.follow)

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def follow(self) -> None:
        """Catch up with the exploration."""
        candidates, chosen = self.exploration.candidates, self.exploration.chosen
        if not self.isVisible():
            return
        if candidates is None or chosen is None:
            self.show_nothing()
        else:
            self.show_candidate(candidates, chosen)

    def show_nothing(self) -> None:
        """For a node that has no candidates."""
        raise NotImplementedError

    def show_candidate(self, candidates: Candidates, chosen: Candidate) -> None:
        """For the one that is chosen."""
        raise NotImplementedError


class MovePage(ExplorationPage):
    """A threshold to drag, or categories to click across."""

    def __init__(self, exploration: Exploration) -> None:
        super().__init__(exploration)
        self.plot = ThresholdPlot(exploration)
        self._branches = CellTable("categoryBranches", tr("Categories on each branch"))
        self._branches.row_height = 26
        self._branches.picked.connect(self._move_across)
        self._hint = Paragraph(role="small")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._groups: list[list[str | None]] = []
        for one in (self.plot, self._branches):
            one.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        either = column(self.plot, self._branches)
        self.setLayout(column(either, self._hint, gap=0, grow=either))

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
        if scan is not None and not scan.is_cut:  # a pinned cut, while multiway is on
            scan = None
        if scan is not None and (line is None or line.scan is not scan):
            line = ThresholdLine(candidates, scan)
        if scan is None or not line:
            self.show_nothing()
            self._hint.say(tr("This column has no threshold to move here."))
            return
        self._branches.hide()
        self.plot.show()
        self.plot.show_line(line)
        self._hint.say(tr("Drag the line, or type a value"))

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
            text = category_text(name)
            hint = tr("{name}: {value}", name=text, value=mixes[name].summary)
            return mix_bar(fit, mixes[name])._replace(text=text, name=text, bar=0.2, hint=hint)

        titles = [tr("Branches")] if question.multiway else [tr("Yes"), tr("No")]
        headings = [Heading(title) for title in titles]
        self._branches.fill(headings, max(map(len, self._groups)), cell)
        self._branches.show()
        self._hint.say(
            tr("Multiway: a branch for each category")
            if question.multiway
            else tr("Click a category to move it across")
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
            self._hint.say(tr("Each branch must keep a category"))
        else:
            self.exploration.try_out(scored(candidates, question))
            self.exploration.use_if_tried()


class _Step(QWidget):
    """What one step of the arithmetic finds, and how."""

    def __init__(self) -> None:
        super().__init__()
        self.what, self.how = Paragraph(role="muted"), Paragraph()
        self.box = column(self.what, self.how, gap=0)
        self.setLayout(self.box)


class ArithmeticPage(ExplorationPage):
    """The chosen candidate's score, worked out step by step."""

    def __init__(self, exploration: Exploration) -> None:
        super().__init__(exploration)
        self._is_wide = self._has_verdict = False
        self._steps: list[_Step] = []
        self._lines, self._verdict = column(gap=5), Paragraph(role="muted")
        content = boxed(column(self._lines, self._verdict, STRETCH, margins=(6, 4, 4, 2)))
        self.setLayout(column(scrolling(named(content, "arithmetic"))))

    def arrange(self, *, is_wide: bool, has_verdict: bool) -> None:
        """When it is wide, each step takes one line."""
        if (is_wide, has_verdict) != (self._is_wide, self._has_verdict):
            self._is_wide, self._has_verdict = is_wide, has_verdict
            self.follow()

    def show_nothing(self) -> None:
        self._verdict.say("")
        for step in self._steps:
            step.hide()

    def show_candidate(self, candidates: Candidates, chosen: Candidate) -> None:
        workings = WorkedSplit(candidates.tree, candidates.node, chosen.question).steps(chosen.cuts)
        while len(self._steps) < len(workings):
            self._steps.append(_Step())
            self._lines.addWidget(self._steps[-1])
        ways = QBoxLayout.Direction
        for step, working in zip(self._steps, workings, strict=False):
            step.what.say(working.what)
            step.how.say(working.how)
            step.box.setDirection(ways.LeftToRight if self._is_wide else ways.TopToBottom)
            step.box.setSpacing(12 if self._is_wide else 0)
            step.box.setStretch(0, 3 if self._is_wide else 0)
            step.box.setStretch(1, 5 if self._is_wide else 0)
        for place, step in enumerate(self._steps):
            step.setVisible(place < len(workings))
        self._verdict.say(
            verdict(candidates, chosen) if self._has_verdict else shortlist_note(candidates)
        )

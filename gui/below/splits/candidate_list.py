"""The list of candidates. Only the rows on screen are ever worded."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex

from core.explain import node as about
from core.explain.arithmetic import WorkedSplit, four_places
from core.explain.cards import coloured_shares
from core.fit import Fit
from core.table.columns.base import Question
from core.tree.candidates import Candidate, Candidates
from core.tree.criteria import Criterion
from gui.below.splits.exploration import Exploration
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading

_MOST_LOOKED_THROUGH = 100
_WEIGHTED = {Criterion.GINI: "Gini", Criterion.SQUARED_ERROR: "MSE"}


class CandidateList(CellTable):
    text_size = 12

    def __init__(self, exploration: Exploration) -> None:
        super().__init__("candidateTable", "Candidate questions, best first", selects=True)
        self._exploration = exploration
        self._is_following = False
        exploration.dropped.connect(self._drop_lines)
        exploration.loaded.connect(self._load)
        exploration.moved.connect(self._follow)
        self.picked.connect(lambda row, _: exploration.try_out(self._candidate(row)))
        self.doubleClicked.connect(lambda _: exploration.use_if_tried())

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        self.viewport().update()
        if current.isValid() and not self._is_following and current.row() != previous.row():
            self._exploration.try_out(self._candidate(current.row()))

    def focusInEvent(self, event: object) -> None:
        self.viewport().update()  # Qt would make the first row current, and so preview it

    def _candidate(self, row: int) -> Candidate:
        candidates = self._exploration.candidates
        assert candidates is not None
        return candidates[row] if self._exploration.lists_all else candidates.leaders[row]

    def _drop_lines(self) -> None:
        self.cells.cell = lambda row, place: Cell()

    def _load(self) -> None:
        fit, candidates = self._exploration.fit, self._exploration.candidates
        self._is_following = True
        if fit is None or candidates is None:
            self.fill(self.cells.headings, 0, self.cells.cell)
            return
        has_tie = bool(candidates.rivals(1)) and candidates.impurity > 0
        line = lru_cache(200)(lambda row: _cells(fit, candidates, self._candidate(row), has_tie))
        criterion = fit.tree.settings.criterion
        width = 66 if fit.tree.is_regression else 53
        score = Heading(
            "Ratio" if candidates.by_ratio else _WEIGHTED.get(criterion, "Entropy"), width, True
        )
        side = 63 if about.row_names(fit, candidates.rows) else 46
        sides = [Heading(text, side, is_optional=True) for text in ("Yes", "No")]
        if fit.tree.settings.multiway:
            sides = [Heading("Branches", 64), Heading("", 64)]
        headings = [
            Heading("Question"),
            *sides,
            score,
            Heading("Gain", width, True, is_optional=True),
            Heading("", 30 if has_tie else 8),
        ]
        count = candidates.count if self._exploration.lists_all else len(candidates.leaders)
        self.fill(headings, count, lambda row, place: line(row)[place])
        self._follow()

    def _follow(self) -> None:
        """Mark the chosen candidate's line, or in the short list its column's."""
        chosen, row = self._exploration.chosen, self.currentIndex().row()
        self._is_following = True
        if chosen is not None and (row < 0 or self._candidate(row).question != chosen.question):
            self.setCurrentIndex(self.cells.index(self._line_of(chosen.question), 0))
        self._is_following = False

    def _line_of(self, question: Question) -> int:
        for line in range(min(self.cells.count, _MOST_LOOKED_THROUGH)):
            own = self._candidate(line).question
            if own == question or (
                own.column == question.column and not self._exploration.lists_all
            ):
                return line
        return -1


def _cells(fit: Fit, candidates: Candidates, one: Candidate, has_tie: bool) -> list[Cell]:
    worked = WorkedSplit(fit.tree, candidates.node, one.question)
    branches = []
    for side, (label, mix) in enumerate(zip(worked.labels, worked.mixes, strict=True)):
        is_few = mix.size <= about.MOST_ROWS_NAMED
        names = about.row_names(fit, worked.rows_on(side)) if is_few else ""
        hint = f"{label}: {mix.summary}" + f"; {names}" * bool(names)
        branches.append(
            Cell(
                names.replace(", ", "") if len(names) < 3 * mix.size else names,
                tone="muted",
                mix=coloured_shares(fit, mix.counts),
                bar=mix.size / worked.size,
                hint=hint,
            )
        )
    if len(branches) > 2:
        hint = "\n".join(branch.hint for branch in branches[:20])
        branches = [Cell(parts=tuple(branches[:20]), hint=hint), Cell(hint=hint)]
    score = four_places(one.ratio if candidates.by_ratio else one.weighted_impurity)
    what = "Gain ratio" if candidates.by_ratio else fit.tree.settings.criterion.impurity.weighted()
    is_out = candidates.by_ratio and not candidates.is_in_the_running(one)
    is_tied = has_tie and candidates.is_level(one)
    return [
        Cell(one.question.text, strong=one.question == fit.tree.question(candidates.node)),
        *branches,
        Cell(
            score,
            True,
            "muted" if is_out else "ink",
            hint=f"{what}: {score}",
        ),
        Cell(four_places(one.gain), True, "muted"),
        Cell("tie" * is_tied, pill=is_tied),
    ]

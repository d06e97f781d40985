"""The list of candidates. Only the rows on screen are ever worded."""

import re
from enum import IntEnum
from functools import lru_cache

from PySide6.QtCore import QModelIndex

from core.explain import node as about
from core.explain.arithmetic import WorkedSplit, gain_name, in_column, score_text
from core.fit import Fit
from core.language import tr, tr_n
from core.table.columns.base import Question
from core.tree.candidates import Candidate, Candidates
from core.words import sentences
from gui.below.question_cells import question_cell
from gui.below.splits.exploration import Exploration
from gui.canvas.mix_bar import mix_bar
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import PAD, Cell, Heading, cell_width, fitted_lines

_MOST_LOOKED_THROUGH = 100
_MOST_MEASURED = 12  # lines, to share out the width
_MOST_BRANCHES_DRAWN = 20
_WIDEST_DIGIT = "4"
_LEAST_FOR_QUESTIONS = 14  # times the text size; the bars give way to leave this much


class _Column(IntEnum):
    QUESTION, YES, NO, SCORE, GAIN, TIE = range(6)


class CandidateList(CellTable):
    """Short of width, the gain gives way, then the bars, and then a column's name."""

    text_size = 12
    is_ruled = True

    def __init__(self, exploration: Exploration) -> None:
        super().__init__("candidateTable", tr("Candidate questions, best first"), selects=True)
        self._exploration = exploration
        self._is_following = False
        self._questions: list[Cell] = []  # the first few
        self._widest: dict[_Column, Cell] = {}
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
        sides = (tr("Branches"), "") if fit.tree.settings.multiway else (tr("Yes"), tr("No"))
        headings = [
            Heading(tr("Question")),
            *map(Heading, sides),
            Heading(_score_name(candidates), right=True),
            Heading(gain_name(criterion), right=True),
            Heading(""),
        ]
        count = candidates.count if self._exploration.lists_all else len(candidates.leaders)
        self._questions = [
            _question(candidates, self._candidate(row)) for row in range(min(count, _MOST_MEASURED))
        ]
        most = _figure(candidates, candidates.impurity)
        largest = Cell(re.sub(r"\d", _WIDEST_DIGIT, most))
        names = Cell("W" * 5 if about.row_names(fit, candidates.rows) else "W" * 3)
        self._widest = {
            _Column.YES: names,
            _Column.NO: names,
            _Column.SCORE: largest,
            _Column.GAIN: largest,
        } | ({_Column.TIE: Cell(tr("tie"), pill=True)} if has_tie else {})
        self.fill(headings, count, lambda row, place: line(row)[place])
        self._follow()

    def lay_out_columns(self) -> None:
        if not (headings := self.cells.headings):
            return
        size = px(self.text_size)
        widths = {
            place: int(max(cell_width(cell, size), cell_width(Cell(headings[place].text), px(12))))
            for place, cell in self._widest.items()
        }
        if _Column.NO in widths:  # the bars of a multiway question run across both
            widths[_Column.NO] = widths[_Column.YES]
        whole = max((cell_width(cell, size) for cell in self._questions), default=0)
        for optional, wanted in (
            ({_Column.GAIN}, whole),
            ({_Column.YES, _Column.NO}, min(whole, _LEAST_FOR_QUESTIONS * size)),
        ):
            if self.viewport().width() - sum(widths.values()) < wanted:
                widths = {place: own for place, own in widths.items() if place not in optional}
        lacking = max(sum(widths.values()) + 8 * size - self.viewport().width(), 0)
        if _Column.SCORE in widths:  # its heading may be shortened, but not its numbers
            least = int(cell_width(self._widest[_Column.SCORE], size))
            widths[_Column.SCORE] = max(widths[_Column.SCORE] - lacking, least)
        room = widths[_Column.QUESTION] = max(
            self.viewport().width() - sum(widths.values()), 8 * size
        )
        self.set_widths({int(place): width for place, width in widths.items()})
        wraps = any(len(fitted_lines(cell, size, room - 2 * PAD)) > 1 for cell in self._questions)
        self.row_height = round(self.text_size * (2.8 if wraps else 2.15))
        self.lay_out_rows()
        if self.cells.count:  # it holds still while the next node is being scored
            self.setMaximumHeight(min(self.content_height(), self.window().maximumHeight()))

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


def _score_name(candidates: Candidates) -> str:
    criterion = candidates.tree.settings.criterion
    return tr("Gain ratio") if candidates.by_ratio else criterion.impurity.weighted()


def _figure(candidates: Candidates, value: float) -> str:
    return score_text(candidates.tree, candidates.node, value, in_a_column=True)


def _question(candidates: Candidates, one: Candidate) -> Cell:
    return question_cell(
        one.question, strong=one.question == candidates.tree.question(candidates.node)
    )


def _cells(fit: Fit, candidates: Candidates, one: Candidate, has_tie: bool) -> list[Cell]:
    """One candidate's line."""
    score = (
        in_column(one.ratio, 1)
        if candidates.by_ratio
        else _figure(candidates, one.weighted_impurity)
    )
    gain = _figure(candidates, one.gain)
    hint = "\n".join(
        tr("{name}: {value}", name=name, value=value)
        for name, value in (
            (_score_name(candidates), score),
            (gain_name(fit.tree.settings.criterion), gain),
        )
    )
    worked = WorkedSplit(fit.tree, candidates.node, one.question, candidates.class_counts(one))
    is_out = candidates.by_ratio and not candidates.is_in_the_running(one)
    return [
        _question(candidates, one),
        *_branch_cells(fit, worked),
        Cell(score, right=True, tone="muted" if is_out else "ink", hint=hint),
        Cell(gain, right=True, tone="muted"),
        Cell(tr("tie"), pill=True) if has_tie and candidates.is_level(one) else Cell(),
    ]


def _branch_cells(fit: Fit, worked: WorkedSplit) -> list[Cell]:
    """The two cells under Yes and No. More than two branches share them."""
    cells = []
    for side, mix in enumerate(worked.mixes[:_MOST_BRANCHES_DRAWN]):
        is_few = mix.size <= about.MOST_ROWS_NAMED
        names = about.row_names(fit, worked.rows_on(side)) if is_few else ""
        if not mix.size:
            cells.append(Cell(hint=tr("{branch}: no rows.", branch=worked.labels[side])))
            continue
        hint = tr_n(
            "{branch}: {count} row, {summary}.",
            "{branch}: {count} rows, {summary}.",
            mix.size,
            branch=worked.labels[side],
            summary=mix.summary,
        )
        letters = "".join(fit.row_names(worked.rows_on(side))) if names else ""
        cells.append(
            mix_bar(fit, mix)._replace(
                text=letters if len(letters) == mix.size else "",
                tone="muted",
                hint=sentences(hint, names),
            )
        )
    if len(cells) == 2:
        return cells
    hint = "\n".join(cell.hint for cell in cells)
    shares = (mix.size / worked.size for mix in worked.mixes)
    parts = tuple(cell._replace(bar=share) for cell, share in zip(cells, shares, strict=False))
    return [Cell(parts=parts, hint=hint), Cell(hint=hint)]

"""What the kinds that lie along a line share: numbers, ordered categories and dates."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import inf, nextafter
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.language import Message, tr
from core.table.columns.base import (
    UNSEEN,
    Allowed,
    BaseColumn,
    Gap,
    Question,
    Step,
    Wording,
    or_blank,
    with_question_mark,
    yes_or_no,
)
from core.table.ordering import BLANK_RANK


class Comparison(StrEnum):
    """How a question sets a row against the value that it names. The search uses AT_MOST."""

    AT_MOST = "at_most"
    LESS_THAN = "less_than"
    MORE_THAN = "more_than"
    AT_LEAST = "at_least"

    @property
    def caption(self) -> str:
        """Between a column and a value. `Scale.caption` suits it to the kind of column."""
        return {
            Comparison.AT_MOST: tr("is at most"),
            Comparison.LESS_THAN: tr("is less than"),
            Comparison.MORE_THAN: tr("is more than"),
            Comparison.AT_LEAST: tr("is at least"),
        }[self]

    @property
    def low_branch(self) -> int:
        """The branch that the low values take."""
        return int(self in (Comparison.MORE_THAN, Comparison.AT_LEAST))

    @property
    def cuts_before(self) -> bool:
        """Whether the named value itself goes with the high values."""
        return self in (Comparison.LESS_THAN, Comparison.AT_LEAST)

    def operator(self, branch: int) -> str:
        """What holds on this branch, as Python writes it."""
        low, high = ("<", ">=") if self.cuts_before else ("<=", ">")
        return low if branch == self.low_branch else high

    def sign(self, branch: int) -> str:
        """What holds on this branch, as a reader writes it."""
        return self.operator(branch).replace("<=", "≤").replace(">=", "≥")


class Cut(NamedTuple):
    """An end of a range, just before or just after a value. Cuts sort along their column."""

    last_low: float  # the highest place on its low side
    place: float  # of the value that names it
    is_before: bool = False


BOTTOM, TOP = Cut(-inf, -inf), Cut(inf, inf)  # the ends of a range that has none
RangeWordings = dict[str, Message]  # by the brackets that a mathematician would give the range

_NUMBERS_BETWEEN: RangeWordings = {
    ",]": Message("{high} or less"),
    ",)": Message("below {high}"),
    "(,": Message("above {low}"),
    "[,": Message("{low} or more"),
    "(,]": Message("above {low} (up to {high})"),
    "(,)": Message("above {low} (below {high})"),
    "[,]": Message("{low} or more (up to {high})"),
    "[,)": Message("{low} or more (below {high})"),
}


class Scale(ABC):
    """How the places along a column are written and read."""

    @property
    def grain(self) -> float:
        """The distance from one possible value to the next; 0 if there is no next."""
        return 0

    @property
    def spread(self) -> float:
        """How widely a plot may scatter the rows of one value, so that they can be told apart."""
        return 0

    def widened(self, low: float, high: float) -> tuple[float, float]:
        """The span of an axis on which these two values have as much room as any other."""
        return low - self.grain / 2, high + self.grain / 2

    def after(self, place: float) -> float:
        """The first place beyond a cut. With a `grain`, places are whole numbers."""
        return float(np.floor(place)) + 1 if self.grain else nextafter(place, inf)

    @abstractmethod
    def text(self, place: float) -> str:
        """The value at this place, or the last before it, for a reader."""

    def rough_text(self, place: float) -> str:
        """`text`, where not every digit is wanted."""
        return self.text(place)

    def cut_text(self, place: float) -> str:
        """The label of a line that cuts here."""
        return tr("up to {value}", value=self.text(place))

    def caption(self, comparison: Comparison) -> str:
        """The comparison as it is offered for a column of this kind."""
        return comparison.caption

    def range_text(self, name: str, low: Cut, high: Cut) -> str:
        """That the named column lies between two cuts, of which one may be BOTTOM or TOP."""
        if high == TOP:
            return f"{name} {'≥' if low.is_before else '>'} {self.text(low.place)}"
        if low.place == high.place:
            return f"{name} = {self.text(high.place)}"
        text = f"{name} {'<' if high.is_before else '≤'} {self.text(high.place)}"
        if low == BOTTOM:
            return text
        return f"{self.text(low.place)} {'≤' if low.is_before else '<'} {text}"

    def values_text(self, low: Cut, high: Cut) -> str:
        """The values between two cuts, which may be BOTTOM and TOP."""
        if (low, high) == (BOTTOM, TOP):
            return tr("any number")
        return self._between(_NUMBERS_BETWEEN, low, high)

    def _between(self, wordings: RangeWordings, low: Cut, high: Cut, **slots: str) -> str:
        """The one of these wordings that suits the two ends, filled in."""
        opening = "" if low == BOTTOM else "[" if low.is_before else "("
        closing = "" if high == TOP else ")" if high.is_before else "]"
        return wordings[f"{opening},{closing}"](
            low=opening and self.text(low.place), high=closing and self.text(high.place), **slots
        )

    def beyond_name(self, name: str, value: str) -> str:
        """The name of a computed column that tells whether this one is beyond a typed value."""
        return tr("{column} above {value}", column=name, value=value)

    def entry(self, place: float) -> str:
        """`text`, for a cell."""
        return self.text(place)

    @abstractmethod
    def read(self, typed: str) -> float:
        """Where this value lies. Raises InputError if it is none."""

    def place_of(self, typed: str) -> float | None:
        """Where this value lies, if it is one."""
        try:
            return self.read(typed)
        except InputError:
            return None

    def ticks(self, low: float, high: float, most: int) -> dict[float, str] | None:
        """Labels for an axis over this span, by place. None leaves it to mark plain numbers."""
        return None


class CutColumn(BaseColumn):
    """A column that the search cuts in two, between neighbouring values."""

    is_cut = True

    if TYPE_CHECKING:

        @property
        def values(self) -> Floats:
            """Each row's place along the column; NaN for a blank."""

    @property
    @abstractmethod
    def scale(self) -> Scale:
        """How its `values` are written."""

    @property
    def span(self) -> tuple[float, float]:
        """Its lowest and highest place; from 0 to 1 while it is empty."""
        ordering = self.ordering
        return (ordering.level(0), ordering.level(ordering.count - 1)) if ordering.count else (0, 1)

    @property
    def least_step(self) -> float:
        """The shortest move that gives a cell another value; 0 if any move does."""
        return self.scale.grain

    @property
    def plain_numbers(self) -> tuple[Floats, str]:
        """Its cells for a program that takes only numbers, and a sentence on what they count."""
        return self.values, ""

    @abstractmethod
    def entry_near(self, place: float, pixel: float) -> str:
        """A dragged value as a cell, no finer than a pixel or the column's own values."""

    @abstractmethod
    def question_worded(
        self, comparison: Comparison, place: float, blanks_to: int | None = None
    ) -> CutQuestion:
        """The question whose "yes" is this comparison with the value at this place.

        A place between two possible values is named by the one that parts the rows alike.
        """

    def question_up_to(self, place: float, blanks_to: int | None = None) -> CutQuestion:
        """The question that says "yes" as far as this place, as the search words it."""
        return self.question_worded(Comparison.AT_MOST, place, blanks_to)

    @abstractmethod
    def _cut_between(self, low: float, high: float) -> float:
        """Where the search cuts between these neighbours."""

    def cuts_between(self, lows: Floats, highs: Floats) -> Floats:
        """`_cut_between` for many gaps."""
        return np.array(list(map(self._cut_between, lows.tolist(), highs.tolist())))

    def last_ranks_below(self, lows: Ints, highs: Ints) -> Ints:
        """For each cut of the search between two ranks, the highest rank on its low side."""
        levels = self.ordering.levels
        return levels.searchsorted(self.cuts_between(levels[lows], levels[highs]), "right") - 1

    def question_at(self, gap: Gap) -> Question:
        if gap.high == BLANK_RANK:
            return BlankQuestion(self.id, self.name)
        low, high = self.ordering.level(gap.low), self.ordering.level(gap.high)
        return self.question_up_to(self._cut_between(low, high), gap.blanks_to)


@dataclass(frozen=True)
class CutQuestion(Question):
    """Is it at most a value, or less, or more, or at least that? Branch 0 is "yes" as worded."""

    comparison: Comparison = field(default=Comparison.AT_MOST, kw_only=True)

    if TYPE_CHECKING:

        @property
        def blanks_to(self) -> int | None:
            """The last field of each subclass: a branch, or None where the node had no blanks."""

    @property
    @abstractmethod
    def place(self) -> float:
        """Where the value that it names lies."""

    @property
    def cut_at(self) -> float:
        """Where the cut is drawn: the column's values above it are the high ones."""
        if not (grain := self.scale.grain):
            return self.last_low
        return self.place + (-grain if self.comparison.cuts_before else grain) / 2

    @property
    def last_low(self) -> float:
        """The highest place on the low side."""
        return nextafter(self.place, -inf) if self.comparison.cuts_before else self.place

    @property
    def cut(self) -> Cut:
        """As an end of a range."""
        return Cut(self.last_low, self.place, self.comparison.cuts_before)

    @property
    def low_branch(self) -> int:
        return self.comparison.low_branch

    @property
    @abstractmethod
    def scale(self) -> Scale:
        """Its column's, when it was asked."""

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        assert isinstance(column, CutColumn)
        values = column.values.take(rows)
        branches = (values > self.last_low).astype(np.int64) ^ self.low_branch
        branches[np.isnan(values)] = UNSEEN if self.blanks_to is None else self.blanks_to
        return branches

    def allowed(self, branch: int) -> AllowedRange:
        return AllowedRange(*self._ends(branch), self.blanks_to == branch, self.scale)

    def _ends(self, branch: int) -> tuple[Cut, Cut]:
        return (BOTTOM, self.cut) if branch == self.low_branch else (self.cut, TOP)

    @property
    def else_branch(self) -> int | None:
        return self.blanks_to

    @property
    def gist(self) -> Hashable:
        return self.column, self.comparison, self.scale.text(self.place), self.blanks_to == 0

    def why_before(self, rival: Question) -> str:
        if rival.cut_at is None:
            return super().why_before(rival)
        if rival.cut_at == self.cut_at:
            return tr("sending blanks to “no” is tried first")
        return tr("the lower threshold wins")

    def condition(self, branch: int) -> str:
        text = self._plain_condition(branch)
        return tr("{condition} or blank", condition=text) if branch == self.blanks_to else text

    def _plain_condition(self, branch: int) -> str:
        return self.scale.range_text(self.name, *self._ends(branch))

    def has_alternatives(self, branch: int) -> bool:
        return branch == self.blanks_to

    def branch_label(self, column: BaseColumn, branch: int) -> str:
        if branch == self.blanks_to == 1:  # "yes" has it in the question itself
            value = self._only_value(column, branch)
            return tr("no ({value} or blank)", value=value) if value else tr("no (or blank)")
        return self._plain_answer(column, branch)

    def _plain_answer(self, column: BaseColumn, branch: int) -> str:
        answer, value = yes_or_no(branch), self._only_value(column, branch)
        return f"{answer} ({value})" if value else answer

    def on_card(self, column: BaseColumn) -> Wording:
        answers = [self._plain_answer(column, branch) for branch in range(2)]
        if self.blanks_to is not None:
            answers[self.blanks_to] = or_blank(answers[self.blanks_to])
        return Wording(with_question_mark(self._plain_condition(0)), tuple(answers))

    def _only_value(self, column: BaseColumn, branch: int) -> str:
        """The value that takes this branch, if the column has just one on each side."""
        assert isinstance(column, CutColumn)
        if column.ordering.count == 2 and column.span[0] <= self.cut_at < column.span[1]:
            return self.scale.text(column.span[branch ^ self.low_branch])
        return ""

    def step(self, branch: int) -> Step:
        return Step(self.column, ("low", "high")[branch ^ self.low_branch])

    def _joined_by(self, column: BaseColumn, unseen: Ints, branch: int) -> Question:
        return replace(self, blanks_to=branch)  # type: ignore[call-arg]

    @property
    def is_sound(self) -> bool:
        return self.blanks_to in (None, 0, 1)

    def python_test(self, column: BaseColumn, branch: int) -> str:
        if self.named_categories:
            return super().python_test(column, branch)
        return f"{column.python_cell} {self.comparison.operator(branch)} {self.place!r}"

    def _json_fields(self) -> dict[str, Any]:
        is_reworded = self.comparison is not Comparison.AT_MOST
        worded = {"comparison": self.comparison.value} if is_reworded else {}
        return worded if self.blanks_to is None else {**worded, "blanks_to": self.blanks_to}


@dataclass(frozen=True)
class BlankQuestion(Question):
    """Is it blank?"""

    form = "blank"

    def about(self, column: BaseColumn) -> Self | None:
        return replace(self, name=column.name) if column.is_cut else None

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        return (~column.blanks[rows]).astype(np.int64)

    def allowed(self, branch: int) -> AllowedRange:
        return AllowedRange(BOTTOM, TOP if branch else BOTTOM, with_blanks=not branch)

    @property
    def gist(self) -> Hashable:
        return self.column

    @property
    def text(self) -> str:
        return tr("is {column} blank?", column=self.name)

    def condition(self, branch: int) -> str:
        return self.allowed(branch).text(self.name)

    def step(self, branch: int) -> Step:
        return Step(self.column, ("blank", "filled")[branch])

    def python_test(self, column: BaseColumn, branch: int) -> str:
        return column.python_blank_test(is_blank=not branch)

    def _json_fields(self) -> dict[str, Any]:
        return {"is_blank": True}


@dataclass(frozen=True)
class AllowedRange(Allowed):
    """The places between two cuts, which may be none at all."""

    low: Cut
    high: Cut
    with_blanks: bool
    scale: Scale | None = None  # needed only to word an end

    def narrowed(self, later: Allowed) -> Allowed:
        if not isinstance(later, AllowedRange):
            return later.narrowed(self)
        return AllowedRange(
            max(self.low, later.low),
            min(self.high, later.high),
            self.with_blanks and later.with_blanks,
            self.scale or later.scale,
        )

    def has(self, category: str | None) -> bool:
        if category is None:
            return self.with_blanks
        place = self.scale.place_of(category) if self.scale else 0
        return place is not None and self.low.last_low < place <= self.high.last_low

    def text(self, name: str) -> str:
        if self.high.last_low <= self.low.last_low:
            return tr("{column} is blank", column=name)
        if self.scale is None:
            return tr("{column} is not blank", column=name)
        text = self.scale.range_text(name, self.low, self.high)
        return tr("({condition} or blank)", condition=text) if self.with_blanks else text

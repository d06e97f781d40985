"""What the kinds that lie along a line share: numbers, ordered categories and dates."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, replace
from math import inf, nextafter
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.language import tr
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
        """The first place beyond a cut."""
        return nextafter(place, inf)

    @abstractmethod
    def text(self, place: float) -> str:
        """The value at this place, or the last before it, for a reader."""

    def rough_text(self, place: float) -> str:
        """`text`, where not every digit is wanted."""
        return self.text(place)

    def cut_text(self, place: float) -> str:
        """The label of a line that cuts here."""
        return tr("up to {value}", value=self.text(place))

    @abstractmethod
    def range_text(self, name: str, above: float, at_most: float) -> str:
        """That the named column lies between two cuts, one of which may be infinite."""

    def values_text(self, above: float, at_most: float) -> str:
        """The values between two cuts, either of which may be infinite."""
        if above == -inf:
            is_all = at_most == inf
            return tr("any number") if is_all else tr("{high} or less", high=self.text(at_most))
        if at_most == inf:
            return tr("above {low}", low=self.text(above))
        return tr("above {low} (up to {high})", low=self.text(above), high=self.text(at_most))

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

    @abstractmethod
    def entry_near(self, place: float, pixel: float) -> str:
        """A dragged value as a cell, no finer than a pixel or the column's own values."""

    @abstractmethod
    def question_up_to(self, place: float, blanks_to: int | None = None) -> CutQuestion:
        """The question that says "yes" as far as this place."""

    @abstractmethod
    def _cut_between(self, low: float, high: float) -> float:
        """Where the search cuts between these neighbours."""

    def question_at(self, gap: Gap) -> Question:
        if gap.high == BLANK_RANK:
            return BlankQuestion(self.id, self.name)
        low, high = self.ordering.level(gap.low), self.ordering.level(gap.high)
        return self.question_up_to(self._cut_between(low, high), gap.blanks_to)


class CutQuestion(Question):
    """Does it lie on the low side of a cut?"""

    blanks_to: int | None  # a field of each subclass; None where the node had no blanks

    @property
    @abstractmethod
    def cut_at(self) -> float:
        """Where the cut is drawn."""

    @property
    def last_yes(self) -> float:
        """The highest place that takes "yes"."""
        return self.cut_at

    @property
    @abstractmethod
    def scale(self) -> Scale:
        """Its column's, when it was asked."""

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        assert isinstance(column, CutColumn)
        values = column.values.take(rows)
        branches = (values > self.last_yes).astype(np.int64)
        branches[np.isnan(values)] = UNSEEN if self.blanks_to is None else self.blanks_to
        return branches

    def allowed(self, branch: int) -> AllowedRange:
        return AllowedRange(*self._ends(branch), self.blanks_to == branch, self.scale)

    def _ends(self, branch: int) -> tuple[float, float]:
        return (self.cut_at, inf) if branch else (-inf, self.cut_at)

    @property
    def blank_branch(self) -> int | None:
        return self.blanks_to

    @property
    def gist(self) -> Hashable:
        return self.column, self.scale.text(self.cut_at), self.blanks_to == 0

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
            return self.scale.text(column.span[branch])
        return ""

    def step(self, branch: int) -> Step:
        return Step(self.column, ("low", "high")[branch])

    def _joined_by(self, column: BaseColumn, unseen: Ints, branch: int) -> Question:
        return replace(self, blanks_to=branch)  # type: ignore[call-arg]

    @property
    def is_sound(self) -> bool:
        return self.blanks_to in (None, 0, 1)

    def _json_fields(self) -> dict[str, Any]:
        return {} if self.blanks_to is None else {"blanks_to": self.blanks_to}


@dataclass(frozen=True)
class BlankQuestion(Question):
    """Is it blank?"""

    form = "blank"

    def about(self, column: BaseColumn) -> Self | None:
        return replace(self, name=column.name) if column.is_cut else None

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        return (~column.blanks[rows]).astype(np.int64)

    def allowed(self, branch: int) -> AllowedRange:
        return AllowedRange(-inf, inf if branch else -inf, with_blanks=not branch)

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

    def _json_fields(self) -> dict[str, Any]:
        return {"is_blank": True}


@dataclass(frozen=True)
class AllowedRange(Allowed):
    """The places above one end and up to the other, which may be none at all."""

    above: float
    at_most: float
    with_blanks: bool
    scale: Scale | None = None  # needed only to word an end

    def narrowed(self, later: Allowed) -> Allowed:
        if not isinstance(later, AllowedRange):
            return later.narrowed(self)
        return AllowedRange(
            max(self.above, later.above),
            min(self.at_most, later.at_most),
            self.with_blanks and later.with_blanks,
            self.scale or later.scale,
        )

    def has(self, category: str | None) -> bool:
        if category is None:
            return self.with_blanks
        place = self.scale.place_of(category) if self.scale else 0
        return place is not None and self.above < place <= self.at_most

    def text(self, name: str) -> str:
        if self.at_most <= self.above:
            return tr("{column} is blank", column=name)
        if self.scale is None:
            return tr("{column} is not blank", column=name)
        text = self.scale.range_text(name, self.above, self.at_most)
        return tr("({condition} or blank)", condition=text) if self.with_blanks else text

"""Categories that lie in an order, and the question on which side of a category one lies."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, floor
from typing import Any, ClassVar, Self

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.language import Message, tr
from core.table.cells import tidy
from core.table.columns.base import UNSEEN, BaseColumn, Group, Question
from core.table.columns.categories import CategoryColumn
from core.table.columns.cuts import BOTTOM, TOP, Comparison, Cut, CutColumn, CutQuestion, Scale
from core.words import listed, quoted

_RANGE = re.compile(r"^[<>≤≥]|\d [^\W\d]+ \d")


@dataclass(frozen=True, eq=False, kw_only=True)
class OrderedColumn(CategoryColumn, CutColumn):
    """Categories from lowest to highest, as `declared`. One that is typed later goes on top."""

    kind: ClassVar[str] = "ordered"
    kind_caption = Message("ordered")
    kind_title = Message("Ordered categories")
    is_cut = True

    def __post_init__(self) -> None:
        # Or renaming a category would move it.
        object.__setattr__(self, "declared", self.declared or self.categories)

    def is_grouped(self, *, multiway: bool) -> bool:
        return multiway

    @cached_property
    def values(self) -> Floats:
        """Each row's place in the order; NaN for a blank."""
        return np.where(self.blanks, np.nan, self.codes)

    @property
    def scale(self) -> OrderScale:
        return OrderScale(self.categories)

    @property
    def span(self) -> tuple[float, float]:
        return 0, max(len(self.categories) - 1, 1)

    def entry_near(self, place: float, pixel: float) -> str:
        return self.scale.text(place + 0.5)

    def question_worded(
        self, comparison: Comparison, place: float, blanks_to: int | None = None
    ) -> OrderQuestion:
        category = self.scale.text(ceil(place) if comparison.cuts_before else place)
        return OrderQuestion(
            self.id, self.name, category, self.categories, blanks_to, comparison=comparison
        )

    def _cut_between(self, low: float, high: float) -> float:
        return low


@dataclass(frozen=True)
class OrderScale(Scale):
    """Categories at the places 0, 1, 2 and so on."""

    order: tuple[str, ...]

    @property
    def grain(self) -> float:
        return 1

    @property
    def spread(self) -> float:
        return 0.6

    def text(self, place: float) -> str:
        return self.order[min(max(floor(place), 0), len(self.order) - 1)] if self.order else ""

    def caption(self, comparison: Comparison) -> str:
        return {
            Comparison.AT_MOST: tr("is up to"),
            Comparison.LESS_THAN: tr("is below"),
            Comparison.MORE_THAN: tr("is above"),
        }.get(comparison, comparison.caption)

    def range_text(self, name: str, low: Cut, high: Cut) -> str:
        if low == BOTTOM:
            if high.is_before:
                return tr("{column} below {value}", column=name, value=self._named(high.place))
            return tr("{column} up to {value}", column=name, value=self._named(high.place))
        if high == TOP:
            if low.is_before:
                return tr("{column} at least {value}", column=name, value=self._named(low.place))
            return tr("{column} above {value}", column=name, value=self._named(low.place))
        first, last = self._named(low.last_low + 1), self._named(high.last_low)
        if first == last:
            return tr("{column} is {values}", column=name, values=last)
        return tr("{column} from {first} to {last}", column=name, first=first, last=last)

    def _named(self, place: float) -> str:
        """Quoted if it is itself a range, or "up to 500 to 999" would be misread."""
        name = self.text(place)
        return quoted(name, None) if _RANGE.search(name) else name

    def read(self, typed: str) -> float:
        if typed in self.order:
            return self.order.index(typed)
        for place, name in enumerate(self.order):
            if name.casefold() == tidy(typed).casefold():
                return place
        known = listed([quoted(name) for name in self.order], most=7)
        raise InputError(tr("{text} is not among {values}.", text=quoted(typed), values=known))

    def ticks(self, low: float, high: float, most: int) -> dict[float, str]:
        places = range(len(self.order))[max(ceil(low), 0) : max(floor(high) + 1, 0)]
        step = ceil(len(places) / max(most, 1)) or 1
        if (len(places) - 1) % step and not (len(places) - 1) % (step + 1):
            step += 1  # which names both ends
        return {at: self.order[at] for at in places[::step]}


@dataclass(frozen=True)
class OrderQuestion(CutQuestion):
    """Is it up to this category, or below it, or above it, or at least that?"""

    form = "order"

    category: str
    order: tuple[str, ...] = field(compare=False)  # the column's, when it was asked
    blanks_to: int | None = None

    def about(self, column: BaseColumn) -> Self | None:
        if isinstance(column, OrderedColumn) and self.category in column.code_of:
            return replace(self, name=column.name, order=column.categories)
        return None

    @property
    def place(self) -> float:
        return self.order.index(self.category)

    @property
    def last_low(self) -> float:
        return self.cut_at

    @property
    def scale(self) -> OrderScale:
        return OrderScale(self.order)

    @property
    def else_branch(self) -> None:
        return None  # `blanks_to` is for blanks alone, not for a category that has no place

    @property
    def named_categories(self) -> tuple[Group, ...]:
        first_above = ceil(self.cut_at)
        low, high = self.order[:first_above], self.order[first_above:]
        sides = (high, low) if self.low_branch else (low, high)
        return tuple(
            (*names, None) if branch == self.blanks_to else names
            for branch, names in enumerate(sides)
        )

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        # By name, since a case may bring a category that has no place in the order.
        assert isinstance(column, CategoryColumn)
        groups = self.named_categories
        branch_of = {name: branch for branch, group in enumerate(groups) for name in group}
        by_code = [branch_of.get(name, UNSEEN) for name in (*column.categories, None)]
        return np.array(by_code)[column.codes[rows]]

    def with_categories(self, changed: Callable[[Group], Group]) -> Question:
        # If its own category is merged away, the next on its side leaves the others on theirs.
        is_before = self.comparison.cuts_before
        side = tuple(filter(None, changed(self.named_categories[self.low_branch ^ is_before])))
        if not side:
            return self
        order = tuple(filter(None, changed(self.order)))
        return replace(self, category=side[0 if is_before else -1], order=order)

    @property
    def is_sound(self) -> bool:
        return super().is_sound and self.category in self.order

    def _json_fields(self) -> dict[str, Any]:
        return {"up_to": self.category, **super()._json_fields()}

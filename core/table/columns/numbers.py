"""Number columns, and their two questions: is it at most this much, and is it blank?"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, ClassVar, Literal, Self

import msgspec
import numpy as np

from core.arrays import TEXT, Floats, Ints, Mask, Texts, taken
from core.language import Message, tr
from core.table.cells import is_number, number_entry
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
from core.table.columns.categories import BLANK_CODE, CategoryColumn
from core.table.ordering import BLANK_RANK, Ordering, order_numbers
from core.table.spellings import Spellings
from core.table.thresholds import threshold_between
from core.words import exact, in_full

# How a file wrote a column's numbers: with a unit, or with a thousands mark that is not a comma.
UnusualNotation = dict[Literal["unit", "thousands"], str]


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberColumn(BaseColumn):
    """Amounts, each kept both as it was typed and as a float."""

    kind: ClassVar[str] = "number"
    kind_caption = Message("number")
    kind_title = Message("Number")
    holds_amounts = is_cut = True

    cells: Spellings
    values: Floats  # NaN for a blank
    notation: UnusualNotation = field(default_factory=dict)

    entry = staticmethod(number_entry)

    @classmethod
    def of(cls, id: int, name: str, cells: Sequence[str] | Texts) -> Self:
        texts = np.asarray(cells, TEXT)
        return cls(id=id, name=name, cells=Spellings.of(texts), values=_parsed(texts))

    @classmethod
    def loaded(cls, id: int, name: str, cells: list[str], extras: dict[str, Any]) -> Self:
        with np.errstate(over="ignore"):
            column = cls.of(id, name, cells)
        if np.isfinite(column.values).sum() != len(cells) - cells.count(""):
            raise ValueError("cells")
        return replace(column, notation=msgspec.convert(extras, UnusualNotation))

    @property
    def extras(self) -> dict[str, Any]:
        return dict(self.notation.items())

    def ordered_like(self, other: BaseColumn) -> Self:
        order = (exact(float(name)) for name in other.declared if is_number(name))
        return replace(self, declared=tuple(dict.fromkeys(order)))

    def __len__(self) -> int:
        return len(self.values)

    def text(self, row: int) -> str:
        return self.cells.text(row)

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        return self.cells.texts(rows)

    def value(self, row: int) -> float | None:
        """A row's number, or None for a blank."""
        return None if np.isnan(self.values[row]) else float(self.values[row])

    @cached_property
    def blanks(self) -> Mask:
        return np.isnan(self.values)

    def _sort(self) -> Ordering:
        return order_numbers(self.values)

    @cached_property
    def as_categories(self) -> CategoryColumn:
        """One category for each distinct value, so 1 and 1.0 are one class."""
        return CategoryColumn(
            id=self.id,
            name=self.name,
            role=self.role,
            declared=self.declared,
            origin=self.origin,
            words=tuple(map(exact, self.ordering.levels.tolist())),
            word_of_row=np.where(self.blanks, BLANK_CODE, self.ordering.ranks).astype(np.int32),
        )

    def question_at(self, gap: Gap) -> Question:
        if gap.high == BLANK_RANK:
            return BlankQuestion(self.id, self.name)
        threshold = threshold_between(self.ordering.level(gap.low), self.ordering.level(gap.high))
        return ThresholdQuestion(self.id, self.name, threshold, gap.blanks_to)

    @property
    def nbytes(self) -> int:
        return len(self) * 13  # without its ordering, or the texts that it shares

    def with_cells(self, rows: Ints, entries: Sequence[str]) -> Self:
        values = self.values.copy()
        values[rows] = _parsed(np.asarray(entries, TEXT))
        return replace(self, cells=self.cells.with_texts(rows, entries), values=values)

    def taking(self, rows: Ints) -> Self:
        return replace(self, cells=self.cells.taking(rows), values=taken(self.values, rows, np.nan))


@dataclass(frozen=True)
class ThresholdQuestion(Question):
    """Is it at most the threshold?"""

    form = "threshold"
    kind = NumberColumn.kind

    threshold: float
    blanks_to: int | None = None  # None where the node had no blanks

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        assert isinstance(column, NumberColumn)
        values = column.values.take(rows)
        branches = (values > self.threshold).astype(np.int64)
        branches[np.isnan(values)] = UNSEEN if self.blanks_to is None else self.blanks_to
        return branches

    def allowed(self, branch: int) -> AllowedNumbers:
        ends = (self.threshold, inf) if branch else (-inf, self.threshold)
        return AllowedNumbers(*ends, with_blanks=self.blanks_to == branch)

    @property
    def blank_branch(self) -> int | None:
        return self.blanks_to

    @property
    def cut_at(self) -> float:
        return self.threshold

    @property
    def gist(self) -> Hashable:
        return self.column, self.threshold, self.blanks_to == 0

    def why_before(self, rival: Question) -> str:
        if rival.cut_at is None:
            return super().why_before(rival)
        if rival.cut_at == self.threshold:
            return tr("sending blanks to “no” is tried first")
        return tr("the lower threshold wins")

    def condition(self, branch: int) -> str:
        text = f"{self.name} {'≤>'[branch]} {in_full(self.threshold)}"
        return tr("{condition} or blank", condition=text) if branch == self.blanks_to else text

    def has_alternatives(self, branch: int) -> bool:
        return branch == self.blanks_to

    def branch_label(self, column: BaseColumn, branch: int) -> str:
        answer, value = yes_or_no(branch), self._only_value(column, branch)
        if branch == self.blanks_to == 1:  # "yes" has it in the question itself
            return tr("no ({value} or blank)", value=value) if value else tr("no (or blank)")
        return f"{answer} ({value})" if value else answer

    def on_card(self, column: BaseColumn) -> Wording:
        plain = replace(self, blanks_to=None)
        answers = [plain.branch_label(column, branch) for branch in range(2)]
        if self.blanks_to is not None:
            answers[self.blanks_to] = or_blank(answers[self.blanks_to])
        return Wording(with_question_mark(plain.text), tuple(answers))

    def _only_value(self, column: BaseColumn, branch: int) -> str:
        """The number that takes this branch, if the column has just one on each side."""
        ordering = column.ordering
        if ordering.count == 2 and ordering.level(0) <= self.threshold < ordering.level(1):
            return in_full(ordering.level(branch))
        return ""

    def step(self, branch: int) -> Step:
        return Step(self.column, ("low", "high")[branch])

    def _joined_by(self, column: BaseColumn, unseen: Ints, branch: int) -> Question:
        return replace(self, blanks_to=branch)

    @property
    def is_sound(self) -> bool:
        return self.blanks_to in (None, 0, 1)

    def _json_fields(self) -> dict[str, Any]:
        blanks = {} if self.blanks_to is None else {"blanks_to": self.blanks_to}
        return {"threshold": self.threshold, **blanks}


@dataclass(frozen=True)
class BlankQuestion(Question):
    """Is it blank?"""

    form = "blank"
    kind = NumberColumn.kind

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        return (~column.blanks[rows]).astype(np.int64)

    def allowed(self, branch: int) -> AllowedNumbers:
        return AllowedNumbers(-inf, inf if branch else -inf, with_blanks=not branch)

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
class AllowedNumbers(Allowed):
    """The numbers above one end and up to the other, which may be none at all."""

    above: float
    at_most: float
    with_blanks: bool

    def narrowed(self, later: AllowedNumbers) -> Self:
        return replace(
            self,
            above=max(self.above, later.above),
            at_most=min(self.at_most, later.at_most),
            with_blanks=self.with_blanks and later.with_blanks,
        )

    def text(self, name: str) -> str:
        if self.at_most <= self.above:
            return tr("{column} is blank", column=name)
        if (self.above, self.at_most) == (-inf, inf):
            return tr("{column} is not blank", column=name)
        if self.at_most == inf:
            text = f"{name} > {in_full(self.above)}"
        else:
            text = f"{name} ≤ {in_full(self.at_most)}"
            text = text if self.above == -inf else f"{in_full(self.above)} < {text}"
        return tr("({condition} or blank)", condition=text) if self.with_blanks else text


def _parsed(cells: Texts) -> Floats:
    filled = cells != ""
    if filled.all():
        return cells.astype(np.float64)
    values = np.full(len(cells), np.nan)
    values[filled] = cells[filled].astype(np.float64)
    return values

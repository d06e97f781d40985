"""Computed columns that need no syntax. A recipe only writes formulas, and proposes their names."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import count
from typing import ClassVar, NamedTuple

import numpy as np

from core.arrays import Floats
from core.document.column_edits import set_role
from core.document.computed import add_computed
from core.document.document import Document, Edit
from core.document.tree_edits import change_setting
from core.errors import InputError
from core.language import Message, tr, tr_n
from core.table.cells import as_meant, number_entry
from core.table.columns import (
    CategoryColumn,
    Column,
    CutColumn,
    DateColumn,
    NumberColumn,
    Role,
)
from core.table.formula_sort import Sort
from core.table.formulas.answers import ticks_in
from core.table.formulas.syntax import written_name, written_text
from core.table.table import Table
from core.tree.criteria import Criterion
from core.words import exact, in_a_row, in_full, localised

MOST_ANSWERS = 30
_MANY_VALUES = 10


class Draft(NamedTuple):
    """A computed column that is yet to be added."""

    name: str
    formula: str


class Recipe(ABC):
    """It works from one column and at most one detail, which is typed or else chosen."""

    id: ClassVar[str]
    title: ClassVar[Message]
    detail_caption: ClassVar[Message | None] = None  # None if it has no detail
    makes_several: ClassVar[bool] = False  # columns, which then stand in for their source

    @abstractmethod
    def suits(self, table: Table, column: Column) -> bool:
        """Whether it can make something worth having from this column."""

    def choices(self, table: Table, column: Column) -> dict[str, str]:
        """Each detail that can be chosen, with its caption. Empty if the detail is typed."""
        return {}

    def default(self, table: Table, column: Column) -> str:
        """The detail to start from."""
        return next(iter(self.choices(table, column)), "")

    def drafts(self, table: Table, column: Column, detail: str | None = None) -> list[Draft]:
        """The columns that it would add, under free names. Raises InputError for a bad detail."""
        detail = self.default(table, column) if detail is None else detail
        drafts: list[Draft] = []
        for wanted, formula in self._drafts(table, column, detail):
            drafts.append(Draft(free_name(table, wanted, [one.name for one in drafts]), formula))
        return drafts

    @abstractmethod
    def _drafts(self, table: Table, column: Column, detail: str) -> list[Draft]: ...


class _Ticks(Recipe):
    id = "ticks"
    title = Message("One column for each answer")
    makes_several = True

    def suits(self, table: Table, column: Column) -> bool:
        return isinstance(column, CategoryColumn) and ticks_in(column) is not None

    def _drafts(self, table: Table, column: Column, detail: str) -> list[Draft]:
        ticks = ticks_in(column.as_categories)
        assert ticks is not None
        source, separator = written_name(column.name), written_text(ticks.separator)
        return [
            Draft(answer, f"contains({source}, {written_text(answer)}, {separator})")
            for answer in ticks.answers[:MOST_ANSWERS]
        ]


class _DatePart(Recipe):
    id = "date_part"
    title = Message("Part of a date")
    detail_caption = Message("Part")

    def suits(self, table: Table, column: Column) -> bool:
        return isinstance(column, DateColumn)

    def choices(self, table: Table, column: Column) -> dict[str, str]:
        assert isinstance(column, DateColumn)
        parts = {"month": tr("Month"), "weekday": tr("Weekday"), "year": tr("Year")}
        hour = {"hour": tr("Hour")} if column.has_time_of_day else {}
        return (parts if column.has_date else {}) | hour

    def default(self, table: Table, column: Column) -> str:
        """The coarsest of month, weekday and hour that the column spans more than one of."""
        assert isinstance(column, DateColumn)
        moments, parts = column.moments[~column.blanks], self.choices(table, column)
        for part, unit in (("month", "M"), ("weekday", "D"), ("hour", "h")):
            if part in parts and len(np.unique(moments.astype(f"datetime64[{unit}]"))) > 1:
                return part
        return super().default(table, column)

    def _drafts(self, table: Table, column: Column, detail: str) -> list[Draft]:
        name = {
            "year": Message("year of {column}"),
            "month": Message("month of {column}"),
            "weekday": Message("weekday of {column}"),
            "hour": Message("hour of {column}"),
        }[detail]
        return [Draft(name(column=column.name), f"{detail}({written_name(column.name)})")]


class _Cut(Recipe):
    id = "cut"
    title = Message("Cut into groups")
    detail_caption = Message("Cut at")

    def suits(self, table: Table, column: Column) -> bool:
        return _has_amounts(column)

    def default(self, table: Table, column: Column) -> str:
        return in_a_row(map(in_full, _round_cuts(_amounts(column), groups=3)))

    def _drafts(self, table: Table, column: Column, detail: str) -> list[Draft]:
        commas = "," if localised(".") == "." else r",(?!\d)"
        typed = filter(None, re.split(rf"[;\s]|{commas}", detail))
        edges = ", ".join(map(exact, sorted(set(map(_number, typed)))))
        if not edges:
            raise InputError(tr("Type the numbers at which to cut."))
        name = tr("{column} group", column=column.name)
        return [Draft(name, f"cut({written_name(column.name)}, {edges})")]


class _Above(Recipe):
    id = "above"
    title = Message("Yes or no: above a value")
    detail_caption = Message("Above")

    def suits(self, table: Table, column: Column) -> bool:
        if order := self.choices(table, column):  # which may have more than its rows do
            return column.category_count > 1 and len(order) > 1
        return column.is_cut and column.ordering.count > 2

    def choices(self, table: Table, column: Column) -> dict[str, str]:
        return {name: name for name in column.choices(len(column))[:-1]} if column.is_cut else {}

    def default(self, table: Table, column: Column) -> str:
        assert isinstance(column, CutColumn)
        values = column.values[~column.blanks]
        if column.holds_amounts:
            return in_full(_round_cuts(values, groups=2)[0])
        return column.scale.entry(_last_below(values, 0.5))

    def _drafts(self, table: Table, column: Column, detail: str) -> list[Draft]:
        assert isinstance(column, CutColumn)
        value = written_text(detail)
        if column.formula_sort is Sort.NUMBER:
            value = exact(_number(detail) if column.holds_amounts else column.scale.read(detail))
        name = column.scale.beyond_name(column.name, detail.strip())
        return [Draft(name, f"{written_name(column.name)} > {value}")]


class _Logarithm(Recipe):
    id = "log"
    title = Message("Logarithm")
    detail_caption = Message("Base")

    def suits(self, table: Table, column: Column) -> bool:
        return _has_amounts(column) and bool(np.mean(_amounts(column) > 0) > 0.5)

    def choices(self, table: Table, column: Column) -> dict[str, str]:
        return {"log": tr("e (natural)"), "log10": "10", "log2": "2"}

    def _drafts(self, table: Table, column: Column, detail: str) -> list[Draft]:
        return [Draft(f"{detail} {column.name}", f"{detail}({written_name(column.name)})")]


class _Ratio(Recipe):
    id = "ratio"
    title = Message("Ratio of two columns")
    detail_caption = Message("Divided by")

    def suits(self, table: Table, column: Column) -> bool:
        others = (one for one in table.columns if one.id != column.id)
        return column.holds_amounts and any(one.holds_amounts for one in others)

    def choices(self, table: Table, column: Column) -> dict[str, str]:
        others = (one for one in table.columns if one.holds_amounts and one.id != column.id)
        return {one.name: one.name for one in _features_first(list(others))}

    def _drafts(self, table: Table, column: Column, detail: str) -> list[Draft]:
        name = tr("{column} per {other}", column=column.name, other=detail)
        return [Draft(name, f"{written_name(column.name)} / {written_name(detail)}")]


CUT, ABOVE = _Cut(), _Above()
# Of those that suit a column, the first is the likeliest to be wanted.
RECIPES: tuple[Recipe, ...] = (_Ticks(), _DatePart(), CUT, ABOVE, _Logarithm(), _Ratio())


def free_name(table: Table, wanted: str, promised: Sequence[str] = ()) -> str:
    """The wanted name, with a number after it if a column has it or is about to."""
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if table.named(name) is None and name not in promised)


def recipes_for(table: Table, source: Column | None = None) -> list[Recipe]:
    """Those that suit some column, led by those that suit `source`."""
    usable = [one for one in RECIPES if any(one.suits(table, column) for column in table.columns)]
    return sorted(usable, key=lambda one: source is not None and not one.suits(table, source))


def columns_for(recipe: Recipe, table: Table) -> list[Column]:
    """Those that the recipe suits, with the features first."""
    return _features_first([column for column in table.columns if recipe.suits(table, column)])


def place_for_new(table: Table, source: Column | None = None) -> int:
    """Just after its source, or else last, though before a target that is last."""
    if source is not None and source.role is not Role.TARGET:
        return table.place_of(source.id) + 1
    return len(table.columns) - (table.target in table.columns[-1:])


def add_drafts(document: Document, recipe: Recipe, source_id: int, drafts: Sequence[Draft]) -> Edit:
    """Add what a recipe wrote, as one undo step."""
    after, source = document, document.table.column(source_id)
    for before, draft in enumerate(drafts, place_for_new(document.table, source)):
        added = add_computed(after, draft.name, draft.formula, before)
        after = added.document
    if recipe.makes_several and source.role is not Role.TARGET:
        after = set_role(after, source_id, Role.IGNORED).document
    several = tr_n("Add {count} column", "Add {count} columns", len(drafts))
    return Edit(added.name if len(drafts) == 1 else several, after)


def needs_groups(document: Document, criterion: Criterion) -> bool:
    """Whether changing to this score would make a class of each of the target's many numbers."""
    target = document.table.target
    is_to_classes = document.settings.is_regression and criterion is not Criterion.SQUARED_ERROR
    return is_to_classes and target is not None and target.ordering.count > _MANY_VALUES


def predict_groups(document: Document, draft: Draft, criterion: Criterion) -> Edit:
    """Add a column of classes and predict it by this score, as one undo step."""
    after = add_computed(document, draft.name, draft.formula).document
    predicting = set_role(after, document.table.next_column_id, Role.TARGET)
    after = change_setting(predicting.document, "criterion", criterion).document
    return Edit(predicting.name, after)


def _features_first(columns: list[Column]) -> list[Column]:
    return sorted(columns, key=lambda column: column.role is not Role.FEATURE)


def _has_amounts(column: Column) -> bool:
    """Whether it holds more than two different numbers."""
    return column.holds_amounts and column.ordering.count > 2


def _amounts(column: Column) -> Floats:
    assert isinstance(column, NumberColumn)
    return column.values[~column.blanks]


def _number(typed: str) -> float:
    if entry := number_entry(as_meant(typed)):
        return float(entry)
    raise InputError(tr("Type a number."))


def _last_below(values: Floats, share: float) -> float:
    """The value that has about this share at or below it, and something above."""
    lower = np.quantile(values, share, method="lower")
    return float(min(lower, values[values < values.max()].max()))


def _round_cuts(values: Floats, groups: int) -> list[float]:
    """Numbers of few digits that part the values into groups of much the same size."""
    cuts = set()
    for share in np.arange(1, groups) / groups:
        cut = _last_below(values, share)
        below = np.mean(values <= cut)
        shorter = (float(f"{cut:.{digits}g}") for digits in range(1, 18))
        cuts.add(
            next(
                near
                for near in shorter
                if values.min() <= near < values.max()
                and abs(np.mean(values <= near) - below) <= 0.06
            )
        )
    return sorted(cuts)

"""An immutable table. Changing one makes another that shares the untouched columns.

A `row` is a position in the table; a row id or column id is permanent.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.arrays import Ints, Mask
from core.language import tr
from core.table.columns import Column, Role
from core.table.formulas.upkeep import Workings, brought_up_to_date, for_cases, reached_from
from core.table.limits import check_size


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of one length, each row's id, and the ids that the next row and column will get."""

    columns: tuple[Column, ...]
    row_ids: Ints
    next_row_id: int
    next_column_id: int
    workings: Workings = field(default_factory=dict, repr=False)  # of its computed columns

    def __post_init__(self) -> None:
        if self.workings or any(c.origin.formula or c.origin.as_source for c in self.columns):
            columns, workings = brought_up_to_date(self.columns, self.workings)
            object.__setattr__(self, "columns", columns)
            object.__setattr__(self, "workings", workings)

    @classmethod
    def of(cls, columns: Sequence[Column]) -> Table:
        """A new table, with rows numbered from 0. Raises InputError if it is too large."""
        rows = len(columns[0]) if columns else 0
        check_size(rows, len(columns))
        next_column_id = max((column.id for column in columns), default=-1) + 1
        return cls(tuple(columns), np.arange(rows), rows, next_column_id)

    def __len__(self) -> int:
        return len(self.row_ids)

    @cached_property
    def _places(self) -> dict[int, int]:
        return {column.id: place for place, column in enumerate(self.columns)}

    def place_of(self, column_id: int) -> int:
        """The column's position, from 0."""
        return self._places[column_id]

    def has_column(self, column_id: int) -> bool:
        """Whether a column with this id is in the table."""
        return column_id in self._places

    def column(self, column_id: int) -> Column:
        """The column with this id, which must be there."""
        return self.columns[self._places[column_id]]

    def named(self, name: str) -> Column | None:
        """The column with exactly this name, if there is one."""
        return next((column for column in self.columns if column.name == name), None)

    def with_role(self, role: Role) -> tuple[Column, ...]:
        """The columns that have this role, in order."""
        return tuple(column for column in self.columns if column.role is role)

    @cached_property
    def features(self) -> tuple[Column, ...]:
        """The columns that a tree may ask about."""
        return self.with_role(Role.FEATURE)

    @cached_property
    def target(self) -> Column | None:
        """The column to predict, if one is chosen."""
        return next(iter(self.with_role(Role.TARGET)), None)

    @cached_property
    def names(self) -> Column | None:
        """The column that names the rows, if there is one."""
        return next(iter(self.with_role(Role.NAME)), None)

    def needed_for(self, ids: Iterable[int], given: Collection[int] = ()) -> list[Column]:
        """These columns and all that they are computed from, short of what lies behind `given`."""
        sources = {
            id: [source.id for source in working.sources]
            for id, working in self.workings.items()
            if id not in given
        }
        needed = reached_from(ids, sources)
        return [column for column in self.columns if column.id in needed]

    def inputs_of(self, ids: Iterable[int]) -> list[Column]:
        """What a new case must give to fill these columns: for a computed one, its sources."""
        return [column for column in self.needed_for(ids) if not column.origin.formula]

    def of_cases(self, columns: Sequence[Column], given: Collection[int] = ()) -> Table:
        """New rows, in columns like these. Computed ones are worked out, unless `given`."""
        return Table.of(for_cases(columns, self.workings, given))

    def row_name(self, row: int) -> str:
        """Its own name, or else its number in words."""
        return self.own_name(row) or tr("row {number}", number=str(row + 1))

    def own_name(self, row: int) -> str:
        """Empty if no column names it."""
        return "" if self.names is None else self.names.text(row)

    def mask_of(self, row_ids: Ints) -> Mask:
        """Which rows have one of these ids. Ids of deleted rows match nothing."""
        if len(row_ids) == 0:
            return np.zeros(len(self), np.bool_)
        return np.isin(self.row_ids, row_ids)

    def rows_of(self, row_ids: Ints) -> Ints:
        """The positions of the rows that have these ids, ascending."""
        return np.flatnonzero(self.mask_of(row_ids))

    def rows_shared_with(self, other: Table) -> tuple[Ints, Ints]:
        """The rows that are in both tables: here, and there."""
        _, here, there = np.intersect1d(
            self.row_ids, other.row_ids, assume_unique=True, return_indices=True
        )
        return here, there

    def with_columns(self, columns: Sequence[Column]) -> Table:
        """The same rows with these columns. Raises InputError if that is too large."""
        check_size(len(self), len(columns))
        next_id = max([self.next_column_id, *(column.id + 1 for column in columns)])
        return replace(self, columns=tuple(columns), next_column_id=next_id)

    def replacing(self, *changed: Column) -> Table:
        """With these columns in place of those that have their ids."""
        by_id = {column.id: column for column in changed}
        return replace(self, columns=tuple(by_id.get(old.id, old) for old in self.columns))

    def keeping(self, rows: Ints) -> Table:
        """With only these rows, which keep their ids."""
        columns = tuple(column.taking(rows) for column in self.columns)
        return replace(self, columns=columns, row_ids=self.row_ids[rows])

    def inserting(self, before: int, copies_of: Ints) -> Table:
        """With new rows that copy the given ones; -1 makes a blank row."""
        check_size(len(self) + len(copies_of), len(self.columns))
        rows = np.insert(np.arange(len(self)), before, copies_of)
        next_row_id = self.next_row_id + len(copies_of)
        return replace(
            self,
            columns=tuple(column.taking(rows) for column in self.columns),
            row_ids=np.insert(self.row_ids, before, np.arange(self.next_row_id, next_row_id)),
            next_row_id=next_row_id,
        )

"""Putting typed text into columns, and changing a column's kind."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from core.table.cells import category_entry, is_number, number_entry
from core.table.columns import CategoryColumn, Column, Kind, NumberColumn
from core.table.table import Table
from core.words import exact, quoted


class CellError(InputError):
    """An entry that does not fit its column."""

    def __init__(self, table: Table, column: Column, row: int, reason: str) -> None:
        super().__init__(f"{table.row_name(row)}, number column {quoted(column.name)}: {reason}.")
        self.column_name = column.name
        self.reason = reason


def entering(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> Column:
    """The column with this text in these rows. An empty column takes its kind from the text."""
    if column.blanks.all() and not column.declared and any(map(category_entry, typed)):
        column = with_kind(table, column, kind_of(typed))
    return filled(table, column, rows, typed)


def filled(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> Column:
    """The column, of the same kind, with this text in these rows."""
    if isinstance(column, CategoryColumn):
        return column.with_cells(rows, [category_entry(text) for text in typed])
    return column.with_cells(rows, _numbers(table, column, rows, typed))


def kind_of(typed: Sequence[str]) -> Kind:
    try:
        has_numbers = any([number_entry(text) for text in set(typed)])  # noqa: C419 - checks all
    except InputError:
        return Kind.CATEGORY
    return Kind.NUMBER if has_numbers else Kind.CATEGORY


def with_kind(table: Table, column: Column, kind: Kind) -> Column:
    if column.kind is kind:
        return column
    changed: Column
    if kind is Kind.CATEGORY:
        changed = _as_categories(column)
    else:
        cells = _numbers(table, column, np.arange(len(column)), column.texts())
        order = (exact(float(name)) for name in column.declared if is_number(name))
        numbers = NumberColumn.of(column.id, column.name, cells)
        changed = replace(numbers, declared=tuple(dict.fromkeys(order)))
    return changed.headed(role=column.role)


def _as_categories(column: Column) -> CategoryColumn:
    typed = CategoryColumn.of(column.id, column.name, column.texts())
    # A set class order names numbers in their shortest spelling; the cells keep their own.
    order = [word for name in column.declared for word in typed.words if exact(float(word)) == name]
    return replace(typed, declared=tuple(order))


def _numbers(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> list[str]:
    entries: dict[str, str] = {}
    for place, text in enumerate(typed):
        if text not in entries:
            try:
                entries[text] = number_entry(text)
            except InputError as error:
                raise CellError(table, column, int(rows[place]), str(error)) from None
    return [entries[text] for text in typed]

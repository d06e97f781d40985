"""Putting typed text into columns, and changing a column's kind."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from core.language import tr
from core.progress import heed_cancel
from core.table.cells import category_entry, doubtful_point
from core.table.columns import Column, Kind, Role
from core.table.table import Table
from core.words import quoted


class CellError(InputError):
    """An entry that does not fit its column."""

    def __init__(self, table: Table, column: Column, row: int, reason: str) -> None:
        super().__init__(
            tr(
                "{row}, {kind} column {column}: {reason}",
                row=table.row_name(row),
                kind=column.kind_caption(),
                column=quoted(column.name),
                reason=reason,
            )
        )
        self.column_name = column.name
        self.reason = reason  # a whole sentence


def entering(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> Column:
    """The column with this text in these rows. An empty column takes its kind from the text."""
    if column.blanks.all() and not column.declared and any(map(category_entry, typed)):
        kind = kind_of(typed)
        if column.role is Role.TARGET and not kind.column_class.can_be_target:
            kind = Kind.CATEGORY
        empty = kind.column_class.of(column.id, column.name, []).taking(np.full(len(column), -1))
        column = empty.headed(role=column.role, origin=column.origin)
    return filled(table, column, rows, typed)


def filled(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> Column:
    """The column, of the same kind, with this text in these rows."""
    heed_cancel()
    return column.with_cells(rows, _entries(table, column, rows, typed))


def check_points(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> None:
    """Raises CellError if these are numbers, and one has a `doubtful_point`."""
    if column.holds_amounts and (doubt := doubtful_point(typed)):
        raise CellError(table, column, int(rows[doubt[0]]), doubt[1])


def kind_of(typed: Sequence[str]) -> Kind:
    """The first kind that can hold all these texts, and does not take them all for blanks."""
    for kind in Kind:
        with suppress(InputError):
            if set(map(kind.column_class.of(0, "", []).entry_reader(), set(typed))) - {""}:
                return kind
    return Kind.CATEGORY


def with_kind(table: Table, column: Column, kind: Kind) -> Column:
    """The same cells read as another kind. Raises CellError for the first that cannot be."""
    if column.kind == kind:
        return column
    empty = kind.column_class.of(column.id, column.name, [])
    cells = _entries(table, empty, np.arange(len(column)), column.texts())
    changed = kind.column_class.of(column.id, column.name, cells)
    return changed.ordered_like(column).headed(role=column.role, origin=column.origin)


def _entries(table: Table, column: Column, rows: Ints, typed: Sequence[str]) -> list[str]:
    entry, entries = column.entry_reader(), {}
    for place, text in enumerate(typed):
        if text not in entries:
            try:
                entries[text] = entry(text)
            except InputError as error:
                raise CellError(table, column, int(rows[place]), str(error)) from None
    return [entries[text] for text in typed]

"""A formula's results as the cells of a column."""

from dataclasses import replace

import numpy as np

from core.arrays import TEXT, Floats
from core.table.columns import CategoryColumn, Column, NumberColumn, OrderedColumn
from core.table.columns.categories import BLANK_CODE
from core.table.formula_sort import Sort
from core.table.formulas.evaluation import Words
from core.table.formulas.terms import NO_AND_YES, Term
from core.table.spellings import Spellings
from core.words import exact

_FEW_CELLS = 64


def blank_column(term: Term, like: Column, rows: int) -> Column:
    """Blank cells of the kind that the term gives, with the id, name, role and origin of `like`."""
    column: Column = NumberColumn.of(like.id, like.name, [])
    if term.order:
        column = OrderedColumn.of(like.id, like.name, [], term.order)
    elif term.sort is Sort.TEXT:
        declared = NO_AND_YES if term.operation == "no_or_yes" else ()
        column = CategoryColumn.of(like.id, like.name, [], declared)
    return column.taking(np.full(rows, -1)).headed(role=like.role, origin=like.origin)


def holding(column: Column, values: Floats | Words) -> Column:
    """The column with these values; the very same one, still sorted, if it has them already.

    Categories stay categories, in their order, even if the values are numbers.
    """
    if isinstance(column, NumberColumn) and not isinstance(values, Words):
        return _holding_numbers(column, values)
    if not isinstance(column, CategoryColumn):
        categories = CategoryColumn.of(column.id, column.name, [])
        column = categories.headed(role=column.role, origin=column.origin)
    texts = values if isinstance(values, Words) else _spelled(values)
    words = tuple(texts.words)
    if words == column.words and np.array_equal(texts.word_of_row, column.word_of_row):
        return column
    return replace(column, words=words, word_of_row=texts.word_of_row.astype(np.int32))


def _holding_numbers(column: NumberColumn, values: Floats) -> NumberColumn:
    if len(column) == len(values):
        rows = np.flatnonzero((values != column.values) & ~(np.isnan(values) & column.blanks))
        if len(rows) == 0:
            return column
        if len(rows) <= _FEW_CELLS:  # spelling every number again would slow each keystroke
            entries = ["" if np.isnan(value) else exact(value) for value in values[rows]]
            return column.with_cells(rows, entries)
    texts = _spelled(values)
    cells = Spellings(np.array(texts.words, TEXT), texts.word_of_row.astype(np.int32))
    return replace(column, cells=cells, values=values)


def _spelled(values: Floats) -> Words:
    levels = np.unique(values[~np.isnan(values)])
    places = np.where(np.isnan(values), BLANK_CODE, levels.searchsorted(values))
    return Words(list(map(exact, levels.tolist())), places)

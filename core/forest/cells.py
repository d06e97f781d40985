"""A table's features as one block of numbers, which is what a forest and the line read."""

import numpy as np

from core.arrays import Floats
from core.table.columns import Column, CutColumn
from core.table.table import Table
from core.tree.dataset import Dataset
from core.tree.kernels.slim import BLANK_CODE


def cells_of(data: Dataset, table: Table | None = None, *, multiway: bool = False) -> Floats:
    """[row, feature], for the data's own rows or for a table of cases with its column ids.

    A cut column has its places, or NaN. A grouped one has its codes in `data`, or BLANK_CODE, or
    NaN for a category that is new.
    """
    cells = np.empty((len(data.target if table is None else table), len(data.features)))
    for place, own in enumerate(data.features):
        column = own if table is None else table.column(own.id)
        if own.is_grouped(multiway=multiway):
            cells[:, place] = _codes(own, column)
        else:
            assert isinstance(column, CutColumn)
            cells[:, place] = column.values
    return cells


def _codes(own: Column, column: Column) -> Floats:
    known, theirs = own.as_categories.code_of, column.as_categories
    by_code = [*(known.get(name, np.nan) for name in theirs.categories), BLANK_CODE]
    return np.array(by_code, np.float64)[theirs.codes]

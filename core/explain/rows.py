"""Which rows the grid shows, and in what order. Sorting the view never touches the table."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.arrays import Ints, Mask
from core.explain.node import prediction
from core.fit import Fit
from core.table.ordering import BLANK_RANK, rows_of, sorted_keys
from core.table.table import Table
from core.words import decimals, measure


class Derived(Enum):
    """The grid's columns that come from the tree."""

    PREDICTED = "predicted"
    PROBABILITY = "probability"


@dataclass(frozen=True)
class Sort:
    by: int | Derived  # a column's id
    descending: bool = False


def derived_text(fit: Fit, column: Derived, row: int) -> str:
    leaf = fit.leaf_of_row.item(row)
    if fit.tree.is_regression:
        return measure(fit.tree.means[leaf], 2)
    if column is Derived.PROBABILITY:
        return decimals(fit.tree.decisions.shares[leaf])
    return prediction(fit.tree, leaf)


def rows_in_view(table: Table, fit: Fit | None, sort: Sort | None, only: Mask | None) -> Ints:
    """Equal values keep the table's order, and blanks come last. `fit` must have these rows."""
    rows: Ints = np.arange(len(table))
    if sort is not None and (ranks := _ranks(table, fit, sort.by)) is not None:
        if sort.descending:
            ranks = np.where(ranks == BLANK_RANK, ranks, BLANK_RANK - 1 - ranks)
        rows = rows_of(sorted_keys(ranks))
    return rows if only is None else rows[only[rows]]


def _ranks(table: Table, fit: Fit | None, by: int | Derived) -> Ints | None:
    if isinstance(by, int):
        return table.column(by).ordering.ranks if table.has_column(by) else None
    if fit is None:
        return None
    by_node = (
        fit.tree.predictions
        if by is Derived.PREDICTED or fit.tree.is_regression
        else fit.tree.decisions.shares
    )
    return np.asarray(np.unique(by_node, return_inverse=True)[1][fit.leaf_of_row])

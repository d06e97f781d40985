"""Which rows and columns the grid shows, in what order. Neither order touches the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.arrays import Ints, Mask
from core.explain.node import prediction
from core.fit import Fit
from core.table.columns import Column, Role
from core.table.ordering import BLANK_RANK, rows_of, sorted_keys
from core.table.table import Table
from core.tree.tree import Tree
from core.words import decimals, measure


class Derived(Enum):
    """What the tree says about each row."""

    PREDICTED = "predicted"
    PROBABILITY = "probability"


@dataclass(frozen=True)
class Sort:
    """What the rows on show are sorted by."""

    by: int | Derived  # a column's id
    descending: bool = False


def derived_text(fit: Fit, column: Derived, row: int) -> str:
    """The tree's answer for one row, or that answer's probability."""
    leaf = fit.leaf_of_row.item(row)
    if fit.tree.is_regression:
        # The whole table's mean picks the format, so that all the answers line up.
        mean, usual = fit.tree.means[leaf], abs(fit.baseline)
        return decimals(mean, 0 if usual >= 1000 else 2) if 1 <= usual < 1e15 else measure(mean)
    if column is Derived.PROBABILITY:
        return decimals(fit.tree.decisions.shares[leaf])
    return prediction(fit.tree, leaf)


def leading_columns(table: Table, tree: Tree | None) -> list[int]:
    """The ids of the names, the features that the tree asks about from the top, and the others.

    By hand the features keep their order, so that none moves while the user is searching them.
    """
    asked = []
    if tree is not None and not tree.settings.by_hand:
        features = dict.fromkeys(tree.nodes["feature"][~tree.is_leaf].tolist())
        asked = [tree.data.features[feature] for feature in features]
    in_order = (*table.with_role(Role.NAME), *asked, *table.features)
    return list(dict.fromkeys(column.id for column in in_order))


def columns_in_view(table: Table, leading: Sequence[int]) -> list[Column]:
    """Those with these ids, then the rest in the table's order. The target is always last."""
    places = {id: place for place, id in enumerate(leading)}
    return sorted(
        table.columns, key=lambda own: (own.role is Role.TARGET, places.get(own.id, len(places)))
    )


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

"""A column's rows in sorted order, in the form that the search reads.

A key packs `rank << RANK_SHIFT | row << ROW_SHIFT`, leaving the low byte for the row's class.
The search then streams through one array and never looks a value up.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints

RANK_SHIFT = 32
ROW_SHIFT = 8
ROW_MASK = (1 << 24) - 1
CLASS_MASK = (1 << ROW_SHIFT) - 1
BLANK_RANK = 1 << 30


@dataclass(frozen=True, eq=False)
class Ordering:
    keys: Ints  # ascending by rank; blanks last
    levels: Floats  # the value of each rank

    @cached_property
    def ranks(self) -> Ints:
        """Each row's rank."""
        ranks = np.empty(len(self.keys), np.int32)
        ranks[rows_of(self.keys)] = self.keys >> RANK_SHIFT
        return ranks


def rows_of(keys: Ints) -> Ints:
    return (keys >> ROW_SHIFT) & ROW_MASK


def sorted_keys(ranks: Ints) -> Ints:
    """Keys for rows numbered from 0 along the last axis."""
    keys = ranks.astype(np.int64) << RANK_SHIFT
    keys |= np.arange(ranks.shape[-1]) << ROW_SHIFT
    keys.sort()
    return keys


def order_codes(codes: Ints, count: int) -> Ordering:
    return Ordering(sorted_keys(np.where(codes < 0, BLANK_RANK, codes)), np.arange(float(count)))


def order_numbers(values: Floats) -> Ordering:
    blank = np.isnan(values)
    blank_count = np.count_nonzero(blank)
    # NaNs would take argsort off its fast path; cells are finite, so infinity can stand in.
    order = np.argsort(np.where(blank, np.inf, values) if blank_count else values)
    filled = len(values) - blank_count
    ascending = values[order[:filled]]
    is_new = np.ones(filled, np.bool_)
    np.not_equal(ascending[1:], ascending[:-1], out=is_new[1:])
    keys = np.full(len(values), BLANK_RANK, np.int64)
    if is_new.all():
        keys[:filled] = np.arange(filled)
    else:
        keys[:filled] = np.cumsum(is_new) - 1
        ascending = ascending[is_new]
    keys <<= RANK_SHIFT
    order <<= ROW_SHIFT
    keys |= order
    return Ordering(keys, ascending)

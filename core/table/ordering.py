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
_LARGEST = np.finfo(np.float64).max  # infinity with a row in its last bits would be a NaN


@dataclass(frozen=True, eq=False)
class Ordering:
    """A column's sorted keys, and the values that they were sorted by."""

    keys: Ints  # ascending by rank; blanks last
    values: Floats | Ints  # by row
    count: int  # of ranks, the blank one apart

    def level(self, rank: int) -> float:
        """One of `levels`, without the memory that all of them take."""
        key = self.keys.item(self.keys.searchsorted(int(rank) << RANK_SHIFT))
        return float(self.values.item((key >> ROW_SHIFT) & ROW_MASK))

    @cached_property
    def levels(self) -> Floats:
        """`distinct`, worked out once."""
        return self.distinct()

    def distinct(self) -> Floats:
        """The distinct values, ascending."""
        levels = np.zeros(self.count + 1)
        levels[np.minimum(self.keys >> RANK_SHIFT, self.count)] = self.values.take(
            rows_of(self.keys)
        )
        return levels[:-1]

    @cached_property
    def ranks(self) -> Ints:
        """Each row's rank."""
        ranks = np.empty(len(self.keys), np.int32)
        ranks[rows_of(self.keys)] = self.keys >> RANK_SHIFT
        return ranks


def rows_of(keys: Ints) -> Ints:
    """The row that each key holds."""
    return (keys >> ROW_SHIFT) & ROW_MASK


def sorted_keys(ranks: Ints, rows: Ints | None = None) -> Ints:
    """Keys for these rows, or for all, along the last axis."""
    keys = ranks.astype(np.int64) << RANK_SHIFT
    keys |= (np.arange(ranks.shape[-1]) if rows is None else rows) << ROW_SHIFT
    keys.sort()
    return keys


def order_codes(codes: Ints, count: int) -> Ordering:
    """The ordering of `count` categories' codes, where a negative code is a blank."""
    return Ordering(sorted_keys(np.where(codes < 0, BLANK_RANK, codes)), codes, count)


def order_numbers(values: Floats) -> Ordering:
    """The ordering of numbers, where NaN is a blank."""
    blank = np.isnan(values)
    filled = len(values) - np.count_nonzero(blank)
    # Cells are finite, so infinity can stand in for the blanks and put them last.
    rows, ascending = _sorted(values if filled == len(values) else np.where(blank, np.inf, values))
    ascending = ascending[:filled]
    is_new = np.ones(filled, np.bool_)
    np.not_equal(ascending[1:], ascending[:-1], out=is_new[1:])
    keys = np.zeros(len(values), np.int64)
    keys[1:filled] = is_new[1:]
    np.cumsum(keys, out=keys)
    keys[filled:] = BLANK_RANK
    keys <<= RANK_SHIFT
    rows <<= ROW_SHIFT
    keys |= rows
    return Ordering(keys, values, int(np.count_nonzero(is_new)))


def _sorted(values: Floats) -> tuple[Ints, Floats]:
    """The order and the sorted values.

    `sort` is several times quicker than `argsort`, so each row's number takes the place of its
    value's last bits. That misplaces only values that agree to ten digits, which is then put right.
    """
    low_bits = (1 << len(values).bit_length()) - 1
    tagged = np.minimum(values, _LARGEST).view(np.int64)
    tagged &= ~low_bits
    tagged |= np.arange(len(values))
    tagged.view(np.float64).sort()
    tagged &= low_bits
    ascending = values.take(tagged)
    if np.any(ascending[1:] < ascending[:-1]):
        nearly_sorted = np.argsort(ascending, kind="stable")
        return tagged[nearly_sorted], ascending[nearly_sorted]
    return tagged, ascending

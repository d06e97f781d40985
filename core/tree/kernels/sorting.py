"""Sorting a node's rows by one column, for forests that try few of many columns at each split.

That is less work than keeping every column in order from node to node.
"""

from core.arrays import Ints
from core.table.ordering import BLANK_RANK, RANK_SHIFT, ROW_MASK, ROW_SHIFT
from core.tree.kernels.state import MOST_DIGIT_BITS, Search

PARTINGS_A_SORT = 8  # sorting rows by a column takes about as long as parting so many columns
_BELOW_RANK = (1 << RANK_SHIFT) - 1
_MOST_COMPARED = 24


def sort_column(search: Search, feature: int, source: Ints, keys: Ints) -> None:
    """Fill `keys` with the feature's, for the rows of these keys of the target."""
    ranks, spare = search.ranks, search.spare[: len(keys)]
    for place in range(len(keys)):
        rank = int(ranks[feature, (source[place] >> ROW_SHIFT) & ROW_MASK])
        spare[place] = rank << RANK_SHIFT | source[place] & _BELOW_RANK
    if len(keys) <= _MOST_COMPARED:
        sort_by_comparing(spare, keys)
        return
    rank_bits = bit_length(ranks.shape[1])
    passes = -(-rank_bits // min(bit_length(len(keys)), MOST_DIGIT_BITS))
    bits = -(-rank_bits // passes)
    unsorted, out = spare, keys
    for turn in range(passes):
        sort_by_digit(unsorted, out, search.digits[: 1 << bits], turn * bits)
        unsorted, out = out, unsorted
    if passes % 2 == 0:
        for place in range(len(keys)):
            keys[place] = spare[place]


def bit_length(number: int) -> int:
    """`int.bit_length`, which Numba lacks."""
    bits = 0
    while number >> bits:
        bits += 1
    return bits


def sort_by_comparing(keys: Ints, out: Ints) -> None:
    """Each key goes after as many as are lower. For a few, that beats guessing at jumps."""
    for place in range(len(keys)):
        out[place] = 0
    for place in range(len(keys)):
        key, below = keys[place], 0
        for other in range(len(keys)):
            below += keys[other] < key
        out[below & ROW_MASK] = key
    latest = 0
    for place in range(len(keys)):  # the copies of a row all went to their first place
        out[place] = latest = max(latest, out[place])


def sort_by_digit(keys: Ints, out: Ints, cursors: Ints, shift: int) -> None:
    """One stable pass of a radix sort, with a cursor for each digit."""
    mask = (len(cursors) - 1) & ROW_MASK
    for digit in range(len(cursors)):
        cursors[digit] = 0
    for place in range(len(keys)):
        cursors[digits_of(keys[place]) >> shift & mask] += 1
    edge = 0
    for digit in range(len(cursors)):
        cursors[digit], edge = edge, edge + cursors[digit]
    for place in range(len(keys)):
        digit = digits_of(keys[place]) >> shift & mask
        cursor = cursors[digit] & ROW_MASK
        out[cursor], cursors[digit] = keys[place], cursor + 1


def digits_of(key: int) -> int:
    """Its rank; or for a blank all ones, which go last however few of the digits are read."""
    return min(key >> RANK_SHIFT, BLANK_RANK - 1)

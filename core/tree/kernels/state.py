"""The constants, records and working memory that the kernels share."""

from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, Mask

GINI, ENTROPY, SQUARED_ERROR, MISTAKES = range(4)

# Why a node is a leaf, in the order that the reasons are tried.
ASKS, EMPTY, BY_HAND, PURE, MAX_DEPTH, MIN_SPLIT, NO_QUESTION, MIN_LEAF = range(8)
NO_GAIN, MIN_GAIN, MIN_RELATIVE_GAIN, MAX_LEAVES, NO_FEWER_MISTAKES, PRUNED, RAISED = range(8, 15)

NO_BLANKS = -1
IS_CUT = -1
TIE_TOLERANCE = 1e-10  # of the node's impurity
MOST_FOR_ALL_SUBSETS = 10
BLOCK = 16  # gaps that are ruled out together
MOST_CLASSES_SCREENED = 12  # their counts in a block fit in one word
MOST_DIGIT_BITS = 9  # of a rank, that one pass sorts by

NODE = np.dtype(
    [
        ("start", np.int32),  # the node's rows are keys[:, start:end]
        ("end", np.int32),
        ("parent", np.int32),
        ("depth", np.int32),
        ("first_child", np.int32),
        ("branches", np.int32),
        ("stop", np.int32),
        ("tied", np.int32),
        ("feature", np.int32),
        ("low", np.int32),  # the ranks on either side of a threshold
        ("high", np.int32),
        ("blanks_to", np.int32),
        ("impurity", np.float64),
        ("mean", np.float64),
        ("weight", np.float64),  # of its rows: their number, unless classes are weighted
        ("saving", np.float64),  # weight × gain of its best question, if it was searched
        ("luck", np.uint32),  # in a forest, the seed of the order in which it tries the columns
        ("tried", np.int32),  # and how many of them it tried
    ]
)
Nodes = NDArray[np.void]
Record = Any  # one element of Nodes


class GrowthRules(NamedTuple):
    """The settings, in the plain types that the kernels read."""

    criterion: int = GINI
    by_ratio: bool = False
    c45: bool = False
    multiway: bool = False
    empty_branches: bool = False  # of multiway questions
    by_hand: bool = False
    best_first: bool = False  # a node finds its question, and waits for its turn to split
    max_depth: int = 0
    min_split: int = 0
    min_leaf: int = 0
    columns_per_split: int = 0  # in a forest; 0 is every column, with no draw
    min_gain: float = 0.0
    min_relative_gain: float = 0.0
    bit: float = 0.0  # what one unit of `Search.n_log_n` is worth
    weights: Floats = np.zeros(0)  # [class]; empty where running sums of counts will do


class Race(NamedTuple):
    """How a node's search stands, in costs. With infinite slack, every cut is scored."""

    whole: float  # of the node as a leaf
    best: float  # of the columns so far
    slack: float  # within which questions tie


class Search(NamedTuple):
    """The data and the working memory of one search, so that the kernels allocate nothing."""

    # One line of sorted keys for each feature, then one for the target. Summing targets in
    # sorted order makes every mean the same to the last bit, whatever the order of the rows.
    keys: Ints
    ranks: Ints  # [feature, row], if each node sorts the columns that it draws; else empty
    categories: Ints  # [feature]: how many it has, or IS_CUT
    targets: Floats  # by row; regression only
    levels: Floats  # [feature, rank]: the value; C4.5 only
    is_averaged: Mask  # [feature]: whether its gain counts in the average that a winner must reach
    n_log_n: Ints  # fixed point, so that running sums do not drift
    subsets: Ints  # [categories, slot]: the "yes" group as bits, in tie order

    # The node in hand.
    total: Ints  # [class]
    moments: Floats  # its mean, the sum of deviations from that, and the range of its targets
    columns: Ints  # the features, in the order in which they are drawn
    best_costs: Floats  # [feature]
    ratios: Floats  # [feature]
    cuts: Ints  # [feature]: how many C4.5 allows; 1 where it charges nothing for the choice

    # The column in hand. A slot is one candidate question; a cost is rows × weighted impurity.
    costs: Floats  # [slot]; infinite where there is no allowed question
    left: Ints  # [class]
    blanks: Floats  # [class]: their counts, or the sum of their deviations
    marks: Floats  # [block, class]: the running tallies where it starts
    floors: Floats  # [block]: no cut in it costs less
    digits: Ints  # [digit]: where the next key with it goes, while sorting
    tally: Floats  # [category, class]: counts, or sums of deviations
    sides: Floats  # [yes or no, class]
    sizes: Ints  # [category]
    shares: Floats  # [category]
    order: Ints  # [sorting, place]: a category
    group: Ints  # [chosen or on trial, category]: its branch

    # The split in hand.
    branch: Ints  # [row]
    says_no: Ints  # the same in a byte, which stays in the cache, if there are two branches
    branch_sizes: Ints
    spare: Ints


def new_search(
    size: int, categories: Ints, targets: Floats, rows: int, classes: int, widest: int
) -> Search:
    """Memory for `size` training rows numbered below `rows`, and `widest` categories a column."""
    features, width = len(categories), max(classes, 1)
    groups, blocks = widest + 2, size // BLOCK + 1
    return Search(
        keys=np.empty((features + 1, size), np.int64),
        ranks=np.empty((0, 0), np.int32),
        categories=categories,
        targets=targets,
        levels=np.empty((0, 0)),
        is_averaged=np.ones(features, np.bool_),
        n_log_n=np.empty(0, np.int64),
        subsets=_subsets(),
        total=np.zeros(width, np.int64),
        moments=np.zeros(3),
        columns=np.empty(features, np.int64),
        best_costs=np.empty(features),
        ratios=np.empty(features),
        cuts=np.ones(features, np.int64),
        costs=np.empty(max(2 * size, _subsets().shape[1], width * groups)),
        left=np.empty(width, np.int64),
        blanks=np.zeros(width),
        marks=np.zeros((blocks if width <= MOST_CLASSES_SCREENED else 1, max(width, 2))),
        floors=np.empty(blocks),
        digits=np.empty(1 << MOST_DIGIT_BITS, np.int64),
        tally=np.empty((groups, width)),
        sides=np.empty((2, width)),
        sizes=np.empty(groups, np.int64),
        shares=np.empty(groups),
        order=np.empty((width, groups), np.int64),
        group=np.empty((2, groups), np.int64),
        branch=np.zeros(rows, np.int16),
        says_no=np.empty(rows, np.uint8),
        branch_sizes=np.empty(groups, np.int64),
        spare=np.empty(size + 1, np.int64),
    )


def entropy_table(size: int) -> tuple[Ints, float]:
    """n·log₂n for every n up to `size`, as finely as int64 allows, and the worth of one unit."""
    return _entropy_table(max(size.bit_length(), 10))


@cache
def _entropy_table(bits: int) -> tuple[Ints, float]:
    n = np.arange(2.0**bits + 1)
    bit = 2.0 ** (bits + bits.bit_length() - 62)
    return np.rint(n * np.log2(np.maximum(n, 1)) / bit).astype(np.int64), bit


@cache
def _subsets() -> Ints:
    table = np.zeros((MOST_FOR_ALL_SUBSETS + 1, 2 ** (MOST_FOR_ALL_SUBSETS - 1)), np.int64)
    for count in range(2, MOST_FOR_ALL_SUBSETS + 1):
        masks = [
            sum(1 << member for member in group)
            for size in range(1, count // 2 + 1)
            for group in combinations(range(count), size)
            if 2 * size < count or group[0] == 0
        ]
        table[count, : len(masks)] = masks
    return table

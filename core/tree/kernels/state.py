"""The constants, records and working memory that the kernels share."""

from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, Mask

GINI, ENTROPY, SQUARED_ERROR = range(3)

# Why a node is a leaf, in the order that the reasons are tried.
ASKS, BY_HAND, PURE, MAX_DEPTH, MIN_SPLIT, NO_QUESTION, MIN_LEAF, MIN_GAIN, PRUNED = range(9)

NO_BLANKS = -1
TIE_TOLERANCE = 1e-10  # of the node's impurity
MOST_FOR_ALL_SUBSETS = 10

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
    ]
)
Nodes = NDArray[np.void]
Record = Any  # one element of Nodes


class GrowthRules(NamedTuple):
    """The settings, in the plain types that the kernels read."""

    criterion: int
    by_ratio: bool
    multiway: bool
    by_hand: bool
    max_depth: int
    min_split: int
    min_leaf: int
    min_gain: float
    bit: float  # what one unit of `Search.n_log_n` is worth


class Search(NamedTuple):
    """The data and the working memory of one search, so that the kernels allocate nothing."""

    # One line of sorted keys for each feature, then one for the target. Summing targets in
    # sorted order makes every mean the same to the last bit, whatever the order of the rows.
    keys: Ints
    is_category: Mask
    targets: Floats  # by row; regression only
    n_log_n: Ints  # fixed point, so that running sums do not drift
    subsets: Ints  # [categories, slot]: the "yes" group as bits, in tie order

    # The node in hand.
    total: Ints  # [class]
    moments: Floats  # its mean, the sum of deviations from that, and the range of its targets
    best_costs: Floats  # [feature]
    ratios: Floats  # [feature]

    # The column in hand. A slot is one candidate question; a cost is rows × weighted impurity.
    costs: Floats  # [slot]; infinite where there is no allowed question
    left: Ints  # [class]
    tally: Floats  # [category, class]: counts, or sums of deviations
    sides: Floats  # [yes or no, class]
    sizes: Ints  # [category]
    shares: Floats  # [category]
    order: Ints  # [sorting, place]: a category
    group: Ints  # [chosen or on trial, category]: its branch

    # The split in hand.
    branch: Ints  # [row]
    says_no: Ints  # the same, 32 rows to a word, if there are two branches
    branch_sizes: Ints
    spare: Ints


def new_search(
    size: int, is_category: Mask, targets: Floats, rows: int, classes: int, categories: int
) -> Search:
    """Memory for `size` training rows that are numbered below `rows`."""
    features, width = len(is_category), max(classes, 1)
    groups = categories + 2
    return Search(
        keys=np.empty((features + 1, size), np.int64),
        is_category=is_category,
        targets=targets,
        n_log_n=np.empty(0, np.int64),
        subsets=_subsets(),
        total=np.zeros(width, np.int64),
        moments=np.zeros(3),
        best_costs=np.empty(features),
        ratios=np.empty(features),
        costs=np.empty(max(2 * size, _subsets().shape[1], width * groups)),
        left=np.empty(width, np.int64),
        tally=np.empty((groups, width)),
        sides=np.empty((2, width)),
        sizes=np.empty(groups, np.int64),
        shares=np.empty(groups),
        order=np.empty((width, groups), np.int64),
        group=np.empty((2, groups), np.int64),
        branch=np.zeros(rows, np.int16),
        says_no=np.zeros(rows // 32 + 1, np.int64),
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

"""A tree with no more than it takes to send rows down it, for forests, which hold hundreds."""

import numpy as np

from core.arrays import Floats, Ints
from core.table.ordering import ROW_MASK, ROW_SHIFT
from core.tree.kernels.confidence import largest_branch
from core.tree.kernels.state import ASKS, IS_CUT, Nodes

LEAF = -1
BLANK_CODE = -1  # of a category, in the cells that `route` reads
_BRANCH_BITS = 12

SLIM = np.dtype(
    [
        ("cut", np.float64),  # the highest value that says "yes"
        ("next", np.int32),  # its first child; or for a leaf, its line among the tree's vectors
        ("groups", np.int32),  # where its categories start in `groups`, which has their number
        ("feature", np.int16),  # or LEAF
        ("branches", np.int16),
        ("otherwise", np.int16),  # the branch of a blank, or of a category that it never saw
        ("label", np.int16),
    ]
)


def slim_down(
    nodes: Nodes,
    target_keys: Ints,
    cells: Floats,
    categories: Ints,
    slim: Nodes,
    groups: Ints,
    seen: Ints,
) -> int:
    """Fill in how each node sends rows on, but for its `cut`. Returns how much of `groups` is used.

    `seen` is working memory, all zeros, with room for every category and a blank.
    """
    used = 0
    for index in range(len(nodes)):
        node, own = nodes[index], slim[index]
        own["feature"], own["groups"] = LEAF, IS_CUT
        if node["stop"] != ASKS:
            continue
        feature = node["feature"]
        own["feature"], own["next"], own["branches"] = (
            feature,
            node["first_child"],
            node["branches"],
        )
        own["otherwise"] = largest_branch(nodes, node, False)
        if categories[feature] == IS_CUT:
            if node["blanks_to"] >= 0:
                own["otherwise"] = node["blanks_to"]
            continue
        for branch in range(node["branches"]):
            child = nodes[node["first_child"] + branch]
            for place in range(child["start"], child["end"]):
                row = (target_keys[place] >> ROW_SHIFT) & ROW_MASK
                seen[int(cells[row, feature]) - BLANK_CODE] = branch + 1
        own["groups"] = start = used
        for code in range(categories[feature] + 1):
            if seen[code]:
                used += 1
                groups[used], seen[code] = code << _BRANCH_BITS | (seen[code] - 1), 0
        groups[start] = used - start
        used += 1
    return used


def route(slim: Nodes, groups: Ints, cells: Floats, rows: Ints, leaves: Ints) -> None:
    """Write the leaf that each of these rows of `cells` reaches."""
    for place in range(len(rows)):
        row, index = rows[place], 0
        while slim[index]["feature"] != LEAF:
            node = slim[index]
            value = cells[row, node["feature"]]
            if value != value:
                branch = int(node["otherwise"])
            elif node["groups"] == IS_CUT:
                branch = int(value > node["cut"])
            else:
                branch = branch_of_code(groups, node["groups"], int(value), node["otherwise"])
            index = node["next"] + branch
        leaves[place] = index


def branch_of_code(groups: Ints, start: int, code: int, otherwise: int) -> int:
    """A binary search among the node's categories."""
    low, high, wanted = start + 1, start + groups[start], code - BLANK_CODE
    while low < high:
        middle = (low + high) // 2
        if groups[middle] >> _BRANCH_BITS < wanted:
            low = middle + 1
        else:
            high = middle
    if groups[low] >> _BRANCH_BITS != wanted:
        return int(otherwise)
    return int(groups[low] & ((1 << _BRANCH_BITS) - 1))

"""C4.5's pruning: from the bottom, a node stays, becomes a leaf, or gives way to a branch."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.table.ordering import BLANK_RANK, CLASS_MASK, ROW_MASK, ROW_SHIFT
from core.tree.kernels.growth import count_branches, describe, split
from core.tree.kernels.state import (
    ASKS,
    IS_CUT,
    PRUNED,
    GrowthRules,
    Nodes,
    Record,
    Search,
)

ALLOWANCE = 0.1  # estimated mistakes that a smaller tree may have over a larger one
AS_LEAF, AS_SUBTREE, AS_BRANCH = range(3)

CHOICE = np.dtype(
    [
        ("is_kept", np.bool_),  # whatever the estimates say: a pin, or a node above one
        ("has_moved", np.bool_),  # it has been given rows that it did not grow on
        ("last_low", np.int32),  # of a cut: the highest rank that says "yes"
        ("groups", np.int64),  # of a category question: where its branches start in `groups`
        ("replaced", np.int32),  # the feature that it asked about before a branch was raised
        ("rows", np.int32),  # when it was last weighed up
        ("mistakes", np.int32),
        ("weighed", np.float64, 3),  # the estimates AS_LEAF, AS_SUBTREE and AS_BRANCH, then
        ("raised", np.float64, 3),  # the same when its branch was raised; all 0 if none was
        ("estimate", np.float64),  # of whatever it is now
    ]
)


class Pruner(NamedTuple):
    """What the pruning needs besides the tree."""

    confidence: float
    z: float
    ranks: Ints  # [feature, row]
    groups: Ints  # for each category question: a blank's branch, then each category's; or -1
    choices: Nodes  # of CHOICE, by node
    arrivals: Ints  # [node, class]: rows that would join a leaf; zero between trials
    stack: Ints
    reached: Ints  # the leaves that have arrivals


# The compiler takes its types from this.
SAMPLE = Pruner(
    0.0,
    0.0,
    ranks=np.zeros((1, 1), np.int32),
    groups=np.zeros(1, np.int16),
    choices=np.zeros(1, CHOICE),
    arrivals=np.zeros((1, 1), np.int32),
    stack=np.zeros(1, np.int64),
    reached=np.zeros(1, np.int64),
)


def estimated_mistakes(rows: int, mistakes: int, confidence: float, z: float) -> float:
    """The upper bound on a leaf's mistakes, if it met as many new rows as it has."""
    if rows == 0:
        return 0.0
    if mistakes == 0:
        return float(rows * (1 - confidence ** (1 / rows)))
    share = (mistakes + 0.5) / rows
    spread = z * sqrt(share * (1 - share) / rows + z * z / (4 * rows * rows))
    return rows * (share + z * z / (2 * rows) + spread) / (1 + z * z / rows)


def prune(search: Search, rules: GrowthRules, pruner: Pruner, nodes: Nodes, counts: Ints) -> None:
    """Prune in place. What is cut off stays in `nodes`, below leaves that stopped as PRUNED."""
    note_groups(search, pruner, nodes)
    stack, waiting = pruner.stack, 1
    stack[0] = 0  # a node to go down into; or its complement, once all below it is pruned
    while waiting:
        waiting -= 1
        index = stack[waiting]
        if index < 0:
            if weigh_up(search, pruner, nodes, counts, ~index):
                stack[waiting] = ~index
                waiting += 1
            continue
        node, choice = nodes[index], pruner.choices[index]
        if choice["has_moved"]:
            take_in_rows(search, rules, pruner, nodes, counts, index)
        choice["estimate"] = leaf_estimate(pruner, counts, index)
        if node["stop"] == ASKS:
            stack[waiting] = ~index
            for branch in range(node["branches"]):
                stack[waiting + 1 + branch] = node["first_child"] + branch
            waiting += 1 + node["branches"]


def note_groups(search: Search, pruner: Pruner, nodes: Nodes) -> None:
    """Fill `pruner.groups` from the rows that took each branch."""
    for index in range(1, len(nodes)):
        child = nodes[index]
        parent, start = nodes[child["parent"]], pruner.choices[child["parent"]]["groups"]
        if start != IS_CUT:
            if child["start"] == child["end"]:  # an empty branch has its category's place
                branch = index - parent["first_child"]
                pruner.groups[group_place(start, branch)] = branch
            for place in range(child["start"], child["end"]):
                row = (search.keys[-1, place] >> ROW_SHIFT) & ROW_MASK
                rank = pruner.ranks[parent["feature"], row]
                pruner.groups[group_place(start, rank)] = index - parent["first_child"]


def group_place(start: int, rank: int) -> int:
    """Where a category's branch is in `Pruner.groups`."""
    return start if rank == BLANK_RANK else start + 1 + rank


def leaf_estimate(pruner: Pruner, counts: Ints, index: int) -> float:
    """For the node as a leaf, with any arrivals."""
    rows = most = 0
    for label in range(counts.shape[1]):
        own = int(counts[index, label] + pruner.arrivals[index, label])
        rows, most = rows + own, max(most, own)
    return estimated_mistakes(rows, rows - most, pruner.confidence, pruner.z)


def largest_branch(nodes: Nodes, node: Record, last_of_equals: bool) -> int:
    """The branch with the most rows."""
    largest = most = 0
    for branch in range(node["branches"]):
        child = nodes[node["first_child"] + branch]
        size = child["end"] - child["start"]
        if size > most or (size == most and last_of_equals):
            largest, most = branch, size
    return largest


def branch_of(pruner: Pruner, nodes: Nodes, index: int, row: int) -> int:
    """The branch that a row takes. What the question has never seen takes the largest."""
    node, choice = nodes[index], pruner.choices[index]
    rank = pruner.ranks[node["feature"], row]
    if choice["groups"] != IS_CUT:
        branch = int(pruner.groups[group_place(choice["groups"], rank)])
    elif rank == BLANK_RANK:
        branch = int(node["blanks_to"])
    else:
        branch = 1 if rank > choice["last_low"] else 0
    return largest_branch(nodes, node, False) if branch < 0 else branch


def take_in_rows(
    search: Search, rules: GrowthRules, pruner: Pruner, nodes: Nodes, counts: Ints, index: int
) -> None:
    """Count a moved node's rows again, and send them on by its question."""
    node, choice = nodes[index], pruner.choices[index]
    describe(search, rules, nodes, counts, index)
    if node["stop"] != ASKS:
        return
    for place in range(node["start"], node["end"]):
        row = (search.keys[-1, place] >> ROW_SHIFT) & ROW_MASK
        search.branch[row] = branch = branch_of(pruner, nodes, index, row)
        rank = pruner.ranks[node["feature"], row]
        if choice["groups"] != IS_CUT:
            pruner.groups[group_place(choice["groups"], rank)] = branch
        elif rank == BLANK_RANK:
            node["blanks_to"] = branch
    count_branches(search, node)
    split(search, rules, nodes, index, node["first_child"])
    for branch in range(node["branches"]):
        pruner.choices[node["first_child"] + branch]["has_moved"] = True


def estimate_if_raised(
    search: Search, pruner: Pruner, nodes: Nodes, counts: Ints, index: int, raised: int
) -> float:
    """For one child's subtree, if it also had the rows of the node's other branches."""
    node, child, reached = nodes[index], nodes[raised], 0
    others = node["end"] - node["start"] - (child["end"] - child["start"])
    for other in range(others):
        place = node["start"] + other
        if place >= child["start"]:
            place += child["end"] - child["start"]
        key, leaf = search.keys[-1, place], raised
        while nodes[leaf]["stop"] == ASKS:
            row = (key >> ROW_SHIFT) & ROW_MASK
            leaf = nodes[leaf]["first_child"] + branch_of(pruner, nodes, leaf, row)
        pruner.arrivals[leaf, key & CLASS_MASK] += 1
        pruner.reached[reached] = leaf
        reached += 1
    estimate: float = pruner.choices[raised]["estimate"]
    for place in range(reached):  # a leaf that comes again has no arrivals left, and adds nothing
        leaf = pruner.reached[place]
        estimate += leaf_estimate(pruner, counts, leaf) - pruner.choices[leaf]["estimate"]
        for label in range(counts.shape[1]):
            pruner.arrivals[leaf, label] = 0
    return estimate


def weigh_up(search: Search, pruner: Pruner, nodes: Nodes, counts: Ints, index: int) -> bool:
    """Decide a node whose branches are pruned. True if one was raised, to be pruned again."""
    node, choice = nodes[index], pruner.choices[index]
    as_leaf, as_subtree = choice["estimate"], 0.0
    for branch in range(node["branches"]):
        as_subtree += pruner.choices[node["first_child"] + branch]["estimate"]
    choice["estimate"] = as_subtree
    if choice["is_kept"]:
        return False
    raised = node["first_child"] + largest_branch(nodes, node, True)
    as_branch = estimate_if_raised(search, pruner, nodes, counts, index, raised)
    weighed = choice["weighed"]
    weighed[AS_LEAF], weighed[AS_SUBTREE], weighed[AS_BRANCH] = as_leaf, as_subtree, as_branch
    most = 0
    for label in range(counts.shape[1]):
        most = max(most, counts[index, label])
    choice["rows"] = node["end"] - node["start"]
    choice["mistakes"] = choice["rows"] - most
    if as_leaf <= min(as_subtree, as_branch) + ALLOWANCE:
        node["stop"], choice["estimate"] = PRUNED, as_leaf
        return False
    if as_branch > as_subtree + ALLOWANCE or nodes[raised]["stop"] != ASKS:
        return False
    for way in range(len(weighed)):
        choice["raised"][way] = weighed[way]
    child, below = nodes[raised], pruner.choices[raised]
    choice["replaced"], choice["has_moved"] = node["feature"], True
    choice["last_low"], choice["groups"] = below["last_low"], below["groups"]
    node["feature"], node["blanks_to"] = child["feature"], child["blanks_to"]
    node["low"], node["high"] = child["low"], child["high"]
    node["first_child"], node["branches"] = child["first_child"], child["branches"]
    return True

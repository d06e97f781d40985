"""Deciding and splitting nodes, in the order in which they were made."""

from core.arrays import Ints
from core.table.ordering import CLASS_MASK, ROW_MASK, ROW_SHIFT
from core.tree.kernels.chance import child_luck
from core.tree.kernels.search import find_question, is_constant, summarise
from core.tree.kernels.sorting import PARTINGS_A_SORT
from core.tree.kernels.state import (
    ASKS,
    BY_HAND,
    EMPTY,
    MAX_DEPTH,
    MAX_LEAVES,
    MIN_GAIN,
    MIN_RELATIVE_GAIN,
    MIN_SPLIT,
    PURE,
    TIE_TOLERANCE,
    GrowthRules,
    Nodes,
    Record,
    Search,
)

# Growth returns after this many cells, about 20 ms, to report progress and heed a cancel.
CELLS_A_TURN = 5_000_000
_PLACE_MASK = (1 << 62) - 1  # it only tells the compiler that an index is not negative


def gather(keys: Ints, tags: Ints, out: Ints) -> None:
    """Copy the keys of training rows. A row's tag is `copies << ROW_SHIFT | class`."""
    filled = 0
    for place in range(len(keys)):
        tag = int(tags[(keys[place] >> ROW_SHIFT) & ROW_MASK])
        key = keys[place] | (tag & CLASS_MASK)
        copies = tag >> ROW_SHIFT
        # Three stores whatever the copies, since a store is cheaper than a wrong guess.
        if copies <= 3 and filled + 2 < len(out):
            out[filled] = out[filled + 1] = out[filled + 2] = key
        else:
            for copy in range(copies):
                out[filled + copy] = key
        filled = (filled + copies) & _PLACE_MASK


def grow(
    search: Search,
    rules: GrowthRules,
    nodes: Nodes,
    counts: Ints,
    index: int,
    until: int,
    made: int,
    pinned_branches: int,
) -> tuple[int, int]:
    """Decide nodes from `index`, at most up to `until`. Returns (next index, nodes made).

    With `pinned_branches` of 1 the node stays a leaf; with more, it splits as `search.branch`
    already says. It also returns early if empty branches might not fit in `nodes`.
    """
    cells = 0
    while index < min(until, made) and cells < CELLS_A_TURN:
        if rules.empty_branches and made + len(search.branch_sizes) > len(nodes):
            break
        node = nodes[index]
        size = node["end"] - node["start"]
        whole = describe(search, rules, nodes, counts, index)
        if size == 0:
            node["stop"] = EMPTY
        elif pinned_branches > 1:
            node["stop"], node["branches"] = ASKS, pinned_branches
        elif pinned_branches == 1 or rules.by_hand:
            node["stop"] = BY_HAND
        elif node["impurity"] <= 0:
            node["stop"] = PURE
        elif node["depth"] >= rules.max_depth:
            node["stop"] = MAX_DEPTH
        elif size < rules.min_split:
            node["stop"] = MIN_SPLIT
        else:
            node["stop"] = find_question(search, rules, node, whole)
            lines = node["tried"] * PARTINGS_A_SORT if len(search.ranks) else len(search.keys)
            cells += int(size) * int(lines)
            if node["stop"] == ASKS:
                node["stop"] = held_back(rules, node, nodes[0])
        if node["stop"] == ASKS:
            if pinned_branches or rules.empty_branches:
                count_branches(search, node)
            split(search, rules, nodes, index, made)
            made += int(node["branches"])
        elif node["stop"] != MAX_LEAVES:
            node["branches"] = node["tied"] = 0
        index += 1
    return index, made


def describe(search: Search, rules: GrowthRules, nodes: Nodes, counts: Ints, index: int) -> float:
    """Take a node in hand, and record what its rows are like. Returns its cost as a leaf."""
    node = nodes[index]
    if node["start"] == node["end"]:
        node["mean"] = nodes[node["parent"]]["mean"]
        return 0.0
    node["impurity"], whole, node["weight"] = summarise(search, rules, node["start"], node["end"])
    node["mean"] = search.moments[0]
    for label in range(counts.shape[1]):
        counts[index, label] = search.total[label]
    return whole


def held_back(rules: GrowthRules, node: Record, root: Record) -> int:
    """The limit that keeps a node from asking its best question now, or else ASKS."""
    slack = TIE_TOLERANCE * node["impurity"] * node["weight"]
    gain_for_the_tree = (node["saving"] + slack) / root["weight"]
    if gain_for_the_tree < rules.min_gain:
        return MIN_GAIN
    if gain_for_the_tree < rules.min_relative_gain * root["impurity"]:
        return MIN_RELATIVE_GAIN
    return MAX_LEAVES if rules.best_first else ASKS


def count_branches(search: Search, node: Record) -> None:
    """Fill `search.branch_sizes` from the branches of the node's rows."""
    keys = search.keys[-1, node["start"] : node["end"]]
    for branch in range(node["branches"]):
        search.branch_sizes[branch] = 0
    for place in range(len(keys)):
        search.branch_sizes[search.branch[(keys[place] >> ROW_SHIFT) & ROW_MASK]] += 1


def split(search: Search, rules: GrowthRules, nodes: Nodes, index: int, first_child: int) -> None:
    """Make the node's children, and arrange the keys so that each child's rows are together."""
    node = nodes[index]
    node["first_child"] = first_child
    sizes = search.branch_sizes[: node["branches"]]
    edge = node["start"]
    for branch in range(len(sizes)):
        child = nodes[first_child + branch]
        child["start"], child["end"] = edge, edge + sizes[branch]
        child["parent"], child["depth"] = index, node["depth"] + 1
        child["luck"] = child_luck(int(node["luck"]), branch)
        edge += sizes[branch]

    start, end, target_line = node["start"], node["end"], len(search.keys) - 1
    if len(sizes) == 2:
        note_sides(search.keys[target_line, start:end], search.branch, search.says_no)
    for line in range(target_line, -1, -1):
        keys = search.keys[line, start:end]
        if line < target_line and is_constant(keys):
            continue  # it stays constant in every child, so nobody will read its rows
        if len(sizes) == 2:
            part_in_two(keys, search.says_no, search.spare)
        else:
            part_in_many(keys, search.branch, search.spare, sizes, search.group[1])
        if line == target_line and not reads_columns_below(search, rules, nodes, node):
            break


def reads_columns_below(search: Search, rules: GrowthRules, nodes: Nodes, node: Record) -> bool:
    """Whether any child will want the features' keys. The target's must be parted already."""
    if rules.by_hand or node["depth"] + 1 >= rules.max_depth or len(search.ranks):
        return False
    for index in range(node["first_child"], node["first_child"] + node["branches"]):
        keys = search.keys[-1, nodes[index]["start"] : nodes[index]["end"]]
        if len(keys) >= max(rules.min_split, 2) and not is_constant(keys):
            return True
    return False


def note_sides(keys: Ints, branch: Ints, says_no: Ints) -> None:
    """Copy the branches of these keys' rows into `says_no`."""
    for place in range(len(keys)):
        row = (keys[place] >> ROW_SHIFT) & ROW_MASK
        says_no[row] = branch[row]


def part_in_two(keys: Ints, says_no: Ints, spare: Ints) -> None:
    """A stable partition with no jumps, which a processor could not predict."""
    no = 0
    for place in range(len(keys)):
        key = keys[place]
        keys[(place - no) & ROW_MASK] = spare[no & ROW_MASK] = key
        no += int(says_no[(key >> ROW_SHIFT) & ROW_MASK])
    rest = keys[len(keys) - no :]
    for place in range(no):
        rest[place] = spare[place]


def part_in_many(keys: Ints, branch: Ints, spare: Ints, sizes: Ints, cursors: Ints) -> None:
    """A stable partition of the keys by their rows' branches."""
    edge = 0
    for side in range(len(sizes)):
        cursors[side] = edge
        edge += sizes[side]
    for place in range(len(keys)):
        side = branch[(keys[place] >> ROW_SHIFT) & ROW_MASK]
        spare[cursors[side]] = keys[place]
        cursors[side] += 1
    for place in range(len(keys)):
        keys[place] = spare[place]

"""Scoring every threshold of a number column in one pass.

Without blanks, slot i is the gap after the i-th sorted row. With blanks, slots 2i and 2i + 1
are that gap with blanks going to "no" and to "yes", and the last slot is "is it blank?".
"""

from math import inf

from core.arrays import Floats, Ints
from core.table.ordering import BLANK_RANK, CLASS_MASK, RANK_SHIFT, ROW_MASK, ROW_SHIFT
from core.tree.kernels.costs import term, two_class_costs, two_deviation_costs, weighted_cost
from core.tree.kernels.state import NO_BLANKS, SQUARED_ERROR, GrowthRules, Search


def count_filled(keys: Ints) -> int:
    """How many of these sorted keys come before the blanks."""
    filled = len(keys)
    while filled > 0 and keys[filled - 1] >> RANK_SHIFT == BLANK_RANK:
        filled -= 1
    return filled


def scan_numbers(search: Search, rules: GrowthRules, keys: Ints) -> tuple[float, int]:
    """Fill `search.costs`; return the lowest cost and the number of slots."""
    filled = count_filled(keys)
    ways = 1 if filled == len(keys) else 2
    best = inf
    for way in range(ways):
        gaps = filled - 1 if way == ways - 1 else filled
        blanks = keys[filled : len(keys) if way else filled]
        costs = search.costs[way::ways]
        if rules.criterion == SQUARED_ERROR:
            lowest = sweep_targets(rules, keys, gaps, blanks, costs, search.targets, search.moments)
        elif len(rules.weights):
            lowest = sweep_weighted(rules, keys, gaps, blanks, costs, search.total, search.sides)
        else:
            lowest = sweep_classes(
                rules, keys, gaps, blanks, costs, search.n_log_n, search.total, search.left
            )
        best = min(best, lowest)
    return best, filled * ways - 1


def sweep_classes(
    rules: GrowthRules,
    keys: Ints,
    gaps: int,
    blanks: Ints,
    costs: Floats,
    n_log_n: Ints,
    total: Ints,
    left: Ints,
) -> float:
    """Write each gap's cost for classification, with `blanks` on "yes"; return the lowest."""
    criterion = rules.criterion
    for label in range(len(left)):
        left[label] = 0
    for place in range(len(blanks)):
        left[blanks[place] & CLASS_MASK] += 1
    left_terms = right_terms = 0
    for label in range(len(left)):
        left_terms += term(criterion, n_log_n, left[label])
        right_terms += term(criterion, n_log_n, total[label] - left[label])
    best = inf
    for gap in range(gaps):
        label = keys[gap] & CLASS_MASK
        # The masks change nothing, but tell the compiler that these are no negative indices.
        before, after = left[label] & ROW_MASK, (total[label] - left[label] - 1) & ROW_MASK
        left[label] = before + 1
        left_terms += term(criterion, n_log_n, before + 1) - term(criterion, n_log_n, before)
        right_terms += term(criterion, n_log_n, after) - term(criterion, n_log_n, after + 1)
        yes = (len(blanks) + gap + 1) & ROW_MASK
        no = (len(keys) - yes) & ROW_MASK
        cost = two_class_costs(rules, n_log_n, yes, left_terms, no, right_terms)
        costs[gap] = cost = cost + barrier(rules, keys, gap, yes, no)
        best = min(best, cost)
    return best


def sweep_weighted(
    rules: GrowthRules,
    keys: Ints,
    gaps: int,
    blanks: Ints,
    costs: Floats,
    total: Ints,
    sides: Floats,
) -> float:
    """`sweep_classes` for the scores that have no running sum: mistakes, and weighted classes."""
    for label in range(len(total)):
        sides[0, label], sides[1, label] = 0, total[label]
    for place in range(len(blanks)):
        sides[0, blanks[place] & CLASS_MASK] += 1
        sides[1, blanks[place] & CLASS_MASK] -= 1
    best = inf
    for gap in range(gaps):
        sides[0, keys[gap] & CLASS_MASK] += 1
        sides[1, keys[gap] & CLASS_MASK] -= 1
        yes = len(blanks) + gap + 1
        cost = inf
        if is_allowed(rules, keys, gap, yes, len(keys) - yes):
            cost = weighted_cost(rules, sides, 0) + weighted_cost(rules, sides, 1)
        costs[gap] = cost
        best = min(best, cost)
    return best


def sweep_targets(
    rules: GrowthRules,
    keys: Ints,
    gaps: int,
    blanks: Ints,
    costs: Floats,
    targets: Floats,
    moments: Floats,
) -> float:
    """Write each gap's cost for regression, with `blanks` on "yes"; return the lowest."""
    mean, total = moments[0], moments[1]
    left = 0.0
    for place in range(len(blanks)):
        left += targets[(blanks[place] >> ROW_SHIFT) & ROW_MASK] - mean
    best = inf
    for gap in range(gaps):
        left += targets[(keys[gap] >> ROW_SHIFT) & ROW_MASK] - mean
        yes = len(blanks) + gap + 1
        no = len(keys) - yes
        cost = two_deviation_costs(yes, left, no, total - left)
        costs[gap] = cost = cost + barrier(rules, keys, gap, yes, no)
        best = min(best, cost)
    return best


def is_allowed(rules: GrowthRules, keys: Ints, gap: int, yes: int, no: int) -> bool:
    """Whether the gap lies between different values, and leaves both branches enough rows."""
    differs: bool = (keys[gap] ^ keys[gap + 1]) >> RANK_SHIFT != 0
    return differs & (min(yes, no) >= rules.min_leaf)


def barrier(rules: GrowthRules, keys: Ints, gap: int, yes: int, no: int) -> float:
    """What to add to a gap's cost. Adding beats skipping, as repeated values come at random."""
    return 0.0 if is_allowed(rules, keys, gap, yes, no) else inf


def read_slot(keys: Ints, filled: int, slot: int) -> tuple[int, int, int, int]:
    """The ranks on either side of the gap, where blanks go, and how many rows say "yes"."""
    has_blanks = filled < len(keys)
    gap = slot // 2 if has_blanks else slot
    low, high = keys[gap] >> RANK_SHIFT, keys[gap + 1] >> RANK_SHIFT
    if not has_blanks:
        return low, high, NO_BLANKS, gap + 1
    if high == BLANK_RANK:
        return low, high, 0, len(keys) - filled
    if slot % 2:
        return low, high, 0, gap + 1 + len(keys) - filled
    return low, high, 1, gap + 1


def choose_number(search: Search, keys: Ints, slots: int, limit: float) -> tuple[int, bool]:
    """The first slot within the limit, and whether it has a rival. Fills `branch_sizes`."""
    costs = search.costs
    chosen = within = 0
    for slot in range(slots):
        if costs[slot] <= limit:
            within += 1
            if within > 1:
                break
            chosen = slot
    yes = read_slot(keys, count_filled(keys), chosen)[3]
    search.branch_sizes[0], search.branch_sizes[1] = yes, len(keys) - yes
    return chosen, within > 1


def assign_by_number(branch: Ints, keys: Ints, low: int, high: int, blanks_to: int) -> None:
    """Write each row's branch, for the cut between these two ranks, into `branch`."""
    for place in range(len(keys)):
        rank = keys[place] >> RANK_SHIFT
        side = 1 if rank > low or high == BLANK_RANK else 0
        branch[(keys[place] >> ROW_SHIFT) & ROW_MASK] = blanks_to if rank == BLANK_RANK else side

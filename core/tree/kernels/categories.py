"""Scoring the ways to part a category column. Categories are numbered as they occur in the node.

Up to MOST_FOR_ALL_SUBSETS of them, a slot is an entry of `Search.subsets`. Above that, slot
`sorting * (count - 1) + cut` parts them after place `cut` of one sorting. Multiway has one slot.
"""

from math import floor, inf

from core.arrays import Floats, Ints
from core.table.ordering import CLASS_MASK, RANK_SHIFT, ROW_MASK, ROW_SHIFT
from core.tree.kernels.costs import tally_cost
from core.tree.kernels.state import MOST_FOR_ALL_SUBSETS, SQUARED_ERROR, GrowthRules, Search


def scan_categories(search: Search, rules: GrowthRules, keys: Ints) -> tuple[float, int, int]:
    """Fill `search.costs`; return the lowest cost and the numbers of slots and of categories."""
    count = tally_categories(search, rules, keys)
    if rules.multiway:
        slots = score_multiway(search, rules, count)
    elif count <= MOST_FOR_ALL_SUBSETS:
        slots = score_subsets(search, rules, count, len(keys))
    else:
        slots = score_sorted_cuts(search, rules, count, len(keys))
    best = inf
    for slot in range(slots):
        best = min(best, search.costs[slot])
    return best, slots, count


def tally_categories(search: Search, rules: GrowthRules, keys: Ints) -> int:
    """Fill `search.tally` and `search.sizes`; return how many categories the node has."""
    tally, left, targets, mean = search.tally, search.left, search.targets, search.moments[0]
    count = place = 0
    while place < len(keys):
        start, rank = place, keys[place] >> RANK_SHIFT
        if rules.criterion == SQUARED_ERROR:
            deviations = 0.0
            while place < len(keys) and keys[place] >> RANK_SHIFT == rank:
                deviations += targets[(keys[place] >> ROW_SHIFT) & ROW_MASK] - mean
                place += 1
            tally[count, 0] = deviations
        else:
            for label in range(len(left)):
                left[label] = 0
            while place < len(keys) and keys[place] >> RANK_SHIFT == rank:
                left[keys[place] & CLASS_MASK] += 1
                place += 1
            for label in range(len(left)):
                tally[count, label] = left[label]
        search.sizes[count] = place - start
        count += 1
    return count


def score_multiway(search: Search, rules: GrowthRules, count: int) -> int:
    """Score a branch for each category; return the number of slots, which is 1."""
    cost, large_enough = 0.0, 0
    for category in range(count):
        size = search.sizes[category]
        cost += tally_cost(rules, search.n_log_n, size, search.tally, category)
        large_enough += size >= rules.min_leaf
    search.costs[0] = cost if large_enough >= (2 if rules.c45 else count) else inf
    return 1


def score_subsets(search: Search, rules: GrowthRules, count: int, size: int) -> int:
    """Score every way to part the categories in two; return the number of slots."""
    slots = (1 << (count - 1)) - 1
    start_on_no(search.sides, search.tally, count)
    yes = held = 0
    for slot in range(slots):
        wanted = search.subsets[count, slot]
        for category in range(count):
            if (wanted ^ held) >> category & 1:
                sign = 1 if wanted >> category & 1 else -1
                move_to_yes(search.sides, search.tally, category, sign)
                yes += sign * search.sizes[category]
        held = wanted
        search.costs[slot] = sides_cost(rules, search.n_log_n, search.sides, yes, size - yes)
    return slots


def score_sorted_cuts(search: Search, rules: GrowthRules, count: int, size: int) -> int:
    """Score each cut of each sorting by share or mean; return the number of slots."""
    sortings = 0
    for label in range(len(search.total)):
        if rules.criterion != SQUARED_ERROR and search.total[label] == 0:
            continue
        order = search.order[sortings]
        fill_shares(search, rules, count, label)
        sort_by_share(order, search.shares, count)
        start_on_no(search.sides, search.tally, count)
        yes = 0
        for cut in range(count - 1):
            move_to_yes(search.sides, search.tally, order[cut], 1)
            yes += search.sizes[order[cut]]
            cost = sides_cost(rules, search.n_log_n, search.sides, yes, size - yes)
            search.costs[sortings * (count - 1) + cut] = cost
        sortings += 1
    return sortings * (count - 1)


def fill_shares(search: Search, rules: GrowthRules, count: int, label: int) -> None:
    """Put each category's share of this class, or a stand-in for its mean, in `search.shares`."""
    shares = search.shares
    for category in range(count):
        shares[category] = search.tally[category, label] / search.sizes[category]
    if rules.criterion == SQUARED_ERROR:
        # Equal means must sort in category order, not by their rounding noise.
        grain = search.moments[2] * 1e-10
        for category in range(count):
            shares[category] = floor(shares[category] / grain + 0.5) if grain else 0.0


def sort_by_share(order: Ints, shares: Floats, count: int) -> None:
    """An insertion sort: stable, in place, and quick for the few dozen categories of real data."""
    for category in range(count):
        place = category
        while place > 0 and shares[order[place - 1]] > shares[category]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = category


def start_on_no(sides: Floats, tally: Floats, count: int) -> None:
    """Tally every category on the "no" side, and none on "yes"."""
    for label in range(sides.shape[1]):
        sides[0, label] = sides[1, label] = 0.0
        for category in range(count):
            sides[1, label] += tally[category, label]


def move_to_yes(sides: Floats, tally: Floats, category: int, sign: int) -> None:
    """Move a category's tally to the "yes" side, or back if `sign` is -1."""
    for label in range(sides.shape[1]):
        sides[0, label] += sign * tally[category, label]
        sides[1, label] -= sign * tally[category, label]


def sides_cost(rules: GrowthRules, n_log_n: Ints, sides: Floats, yes: int, no: int) -> float:
    """The cost of both sides, or infinity if either has too few rows."""
    if min(yes, no) < rules.min_leaf:
        return inf
    return tally_cost(rules, n_log_n, yes, sides, 0) + tally_cost(rules, n_log_n, no, sides, 1)


def read_groups(
    multiway: bool, subsets: Ints, order: Ints, count: int, slot: int, group: Ints
) -> None:
    """Write each category's branch for this slot into `group`."""
    if multiway:
        for category in range(count):
            group[category] = category
    elif count <= MOST_FOR_ALL_SUBSETS:
        for category in range(count):
            group[category] = 1 - (subsets[count, slot] >> category & 1)
    else:
        sorting, before = slot // (count - 1), slot % (count - 1) + 1
        for place in range(count):
            group[order[sorting, place]] = 0 if place < before else 1
        if 2 * before > count or (2 * before == count and group[0] == 1):
            for category in range(count):
                group[category] = 1 - group[category]


def compare_groups(first: Ints, second: Ints, count: int) -> int:
    """Negative if `first` is earlier in tie order: fewer on "yes", then category order."""
    size_difference = first_difference = 0
    for category in range(count):
        size_difference += second[category] - first[category]
        if first_difference == 0:
            first_difference = first[category] - second[category]
    return size_difference if size_difference else first_difference


def choose_groups(search: Search, rules: GrowthRules, count: int, slots: int, limit: float) -> bool:
    """Put the first parting within the limit in `group[0]`, and say whether it has a rival."""
    chosen, on_trial = search.group[0], search.group[1]
    found = tied = False
    for slot in range(slots):
        if search.costs[slot] <= limit:
            read_groups(rules.multiway, search.subsets, search.order, count, slot, on_trial)
            difference = compare_groups(on_trial, chosen, count) if found else -1
            tied = tied or (found and difference != 0)
            found = True
            if difference < 0:
                for category in range(count):
                    chosen[category] = on_trial[category]
    for category in range(count):
        search.branch_sizes[category] = 0
    for category in range(count):
        search.branch_sizes[chosen[category]] += search.sizes[category]
    return tied


def assign_by_category(branch: Ints, keys: Ints, group: Ints) -> None:
    """Write each row's branch, which is its category's in `group`, into `branch`."""
    category = 0
    for place in range(len(keys)):
        if place > 0 and (keys[place] ^ keys[place - 1]) >> RANK_SHIFT:
            category += 1
        branch[(keys[place] >> ROW_SHIFT) & ROW_MASK] = group[category]


def assign_to_own_branch(branch: Ints, keys: Ints, categories: int) -> int:
    """Give each of the column's categories a branch, and blanks the last. Returns how many."""
    for place in range(len(keys)):
        branch[(keys[place] >> ROW_SHIFT) & ROW_MASK] = min(keys[place] >> RANK_SHIFT, categories)
    return categories + 1 if keys[-1] >> RANK_SHIFT >= categories else categories

"""Scoring every threshold of a number column in one pass.

Without blanks, slot i is the gap after the i-th sorted row. With blanks, slots 2i and 2i + 1
are that gap with blanks going to "no" and to "yes", and the last slot is "is it blank?".
"""

from math import inf
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.table.ordering import BLANK_RANK, CLASS_MASK, RANK_SHIFT, ROW_MASK, ROW_SHIFT
from core.tree.kernels.costs import lower, term, two_class_costs, two_deviation_costs, weighted_cost
from core.tree.kernels.screening import floor_of_sides, is_worth_screening, screen
from core.tree.kernels.state import (
    BLOCK,
    NO_BLANKS,
    SQUARED_ERROR,
    GrowthRules,
    Race,
    Record,
    Search,
)

_SLOT_MASK = 2 * ROW_MASK + 1
_BARRIERS = np.array([inf, 0.0])  # a table, since most processors would choose with a jump


class Stretch(NamedTuple):
    """The gaps of one block, with the blanks sent one way."""

    block: int
    start: int
    end: int
    way: int  # 1 if the blanks say "yes"
    ways: int
    blanks: int  # how many say "yes"
    fewest_pairs: float


def count_filled(keys: Ints) -> int:
    """How many of these sorted keys come before the blanks."""
    filled = len(keys)
    while filled > 0 and keys[filled - 1] >> RANK_SHIFT == BLANK_RANK:
        filled -= 1
    return filled


def scan_numbers(search: Search, rules: GrowthRules, keys: Ints, race: Race) -> tuple[float, int]:
    """Fill `search.costs`; return the lowest cost and the number of slots.

    Blocks that cannot win or tie in the race are left out. So the lowest cost is the true one only
    if the column is still in it.
    """
    filled = count_filled(keys)
    ways = 1 if filled == len(keys) else 2
    if ways == 2:
        tally_blanks(search, rules, keys[filled:])
    floors, width, blocks, likeliest = search.floors, filled, 1, 0
    floors[0] = -inf
    if race.slack < inf and is_worth_screening(search, rules, filled):
        width, blocks = BLOCK, (filled - 1) // BLOCK + 1
        likeliest = screen(search, rules, keys, filled, race.whole)
    best = inf
    for turn in range(blocks):
        block = likeliest if turn == 0 else turn - (turn <= likeliest)
        so_far = Race(race.whole, lower(best, race.best), race.slack)
        if floors[block] < so_far.best + race.slack:
            for way in range(ways):
                gaps = filled - 1 if way == ways - 1 else filled
                stretch = Stretch(
                    block,
                    (block * width) & ROW_MASK,
                    min((block + 1) * width, gaps),
                    way,
                    ways,
                    way * (len(keys) - filled),
                    fewest_pairs(rules, len(keys)),
                )
                if rules.criterion == SQUARED_ERROR:
                    lowest = sweep_targets(search, rules, keys, stretch)
                elif len(rules.weights):
                    lowest = sweep_weighted(search, rules, keys, stretch, so_far)
                else:
                    lowest = sweep_classes(search, rules, keys, stretch)
                best = lower(best, lowest)
    return best, filled * ways - 1


def tally_blanks(search: Search, rules: GrowthRules, keys: Ints) -> None:
    """Fill `search.blanks` from their keys."""
    blanks, left = search.blanks, search.left
    if rules.criterion == SQUARED_ERROR:
        deviations, mean = 0.0, search.moments[0]
        for place in range(len(keys)):
            deviations += search.targets[(keys[place] >> ROW_SHIFT) & ROW_MASK] - mean
        blanks[0] = search.marks[0, 1] = deviations
        return
    for label in range(len(left)):
        left[label] = 0
    for place in range(len(keys)):
        left[keys[place] & CLASS_MASK] += 1
    for label in range(len(left)):
        blanks[label] = left[label]


def on_yes_before(search: Search, stretch: Stretch, label: int) -> float:
    """How many rows of this class say "yes" before the first gap."""
    count: float = search.marks[stretch.block, label] + stretch.way * search.blanks[label]
    return count


def sweep_classes(search: Search, rules: GrowthRules, keys: Ints, stretch: Stretch) -> float:
    """Write each gap's cost for classification; return the lowest."""
    criterion, n_log_n, total, left = rules.criterion, search.n_log_n, search.total, search.left
    left_terms = right_terms = 0
    for label in range(len(left)):
        left[label] = count = int(on_yes_before(search, stretch, label))
        left_terms += term(criterion, n_log_n, count)
        right_terms += term(criterion, n_log_n, total[label] - count)
    best, next_key = inf, keys[stretch.start]
    for gap in range(stretch.start, stretch.end):
        key, next_key = next_key, keys[gap + 1]
        label = key & CLASS_MASK
        # The masks change nothing, but tell the compiler that these are no negative indices.
        before, after = left[label] & ROW_MASK, (total[label] - left[label] - 1) & ROW_MASK
        left[label] = before + 1
        left_terms += term(criterion, n_log_n, before + 1) - term(criterion, n_log_n, before)
        right_terms += term(criterion, n_log_n, after) - term(criterion, n_log_n, after + 1)
        yes = (stretch.blanks + gap + 1) & ROW_MASK
        no = (len(keys) - yes) & ROW_MASK
        cost = two_class_costs(rules, n_log_n, yes, left_terms, no, right_terms)
        cost += barrier(key, next_key, float(yes * no), stretch.fewest_pairs)
        search.costs[slot_of(stretch, gap)] = cost
        best = lower(best, cost)
    return best


def sweep_weighted(
    search: Search, rules: GrowthRules, keys: Ints, stretch: Stretch, race: Race
) -> float:
    """`sweep_classes` for the scores that have no running sum: mistakes, and weighted classes."""
    sides = search.sides
    for label in range(len(search.total)):
        sides[0, label] = on_yes_before(search, stretch, label)
        sides[1, label] = search.total[label] - sides[0, label]
    best = inf
    for gap in range(stretch.start, stretch.end):
        sides[0, keys[gap] & CLASS_MASK] += 1
        sides[1, keys[gap] & CLASS_MASK] -= 1
        yes = stretch.blanks + gap + 1
        cost = inf
        if is_allowed(
            keys[gap], keys[gap + 1], float(yes * (len(keys) - yes)), stretch.fewest_pairs
        ) and (floor_of_sides(rules, sides, race.whole) < lower(best, race.best) + race.slack):
            cost = weighted_cost(rules, sides, 0) + weighted_cost(rules, sides, 1)
        search.costs[slot_of(stretch, gap)] = cost
        best = lower(best, cost)
    return best


def sweep_targets(search: Search, rules: GrowthRules, keys: Ints, stretch: Stretch) -> float:
    """Write each gap's cost for regression; return the lowest."""
    mean, total = search.moments[0], search.moments[1]
    left = search.marks[stretch.block, stretch.way]
    yes = float(stretch.blanks + stretch.start)
    no, best, next_key = len(keys) - yes, inf, keys[stretch.start]
    for gap in range(stretch.start, stretch.end):
        key, next_key = next_key, keys[gap + 1]
        left += search.targets[(key >> ROW_SHIFT) & ROW_MASK] - mean
        yes, no = yes + 1, no - 1
        cost = two_deviation_costs(yes, left, no, total - left)
        cost += barrier(key, next_key, yes * no, stretch.fewest_pairs)
        search.costs[slot_of(stretch, gap)] = cost
        best = lower(best, cost)
    return best


def slot_of(stretch: Stretch, gap: int) -> int:
    """Where the gap's cost goes."""
    return (gap * stretch.ways + stretch.way) & _SLOT_MASK


def fewest_pairs(rules: GrowthRules, size: int) -> float:
    """Both branches have enough rows if the product of their sizes is at least this."""
    return float(rules.min_leaf * (size - rules.min_leaf)) if 2 * rules.min_leaf <= size else inf


def is_allowed(key: int, next_key: int, pairs: float, fewest: float) -> bool:
    """Whether the gap lies between different values, and leaves both branches enough rows."""
    differs = (key ^ next_key) >> RANK_SHIFT != 0
    return differs & (pairs >= fewest)


def barrier(key: int, next_key: int, pairs: float, fewest: float) -> float:
    """What to add to a gap's cost. Adding beats skipping, as repeated values come at random."""
    addend: float = _BARRIERS[int(is_allowed(key, next_key, pairs, fewest))]
    return addend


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


def choose_number(
    search: Search, rules: GrowthRules, node: Record, keys: Ints, slots: int, limit: float
) -> bool:
    """Put the first cut within the limit in `node`, and fill `branch_sizes`. Has it a rival?"""
    filled, width, blocks = count_filled(keys), slots, 1
    if is_worth_screening(search, rules, filled):
        width, blocks = BLOCK if filled == len(keys) else 2 * BLOCK, (filled - 1) // BLOCK + 1
    chosen, within = slots, 0
    for block in range(blocks):
        if search.floors[block] < limit:  # the others' costs may never have been written
            for slot in range((block * width) & _SLOT_MASK, min((block + 1) * width, slots)):
                is_within = bool(search.costs[slot] <= limit)
                chosen = min(chosen, slot if is_within else slots)
                within += is_within
    node["low"], node["high"], node["blanks_to"], yes = read_slot(keys, filled, chosen)
    search.branch_sizes[0], search.branch_sizes[1] = yes, len(keys) - yes
    return within > 1


def assign_by_number(branch: Ints, keys: Ints, low: int, high: int, blanks_to: int) -> None:
    """Write each row's branch, for the cut between these two ranks, into `branch`."""
    for place in range(len(keys)):
        rank = keys[place] >> RANK_SHIFT
        side = 1 if rank > low or high == BLANK_RANK else 0
        branch[(keys[place] >> ROW_SHIFT) & ROW_MASK] = blanks_to if rank == BLANK_RANK else side

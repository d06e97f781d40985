"""What C4.5 adds to the gain ratio: which cuts it allows, and what it charges for the choice."""

from math import inf

from core.arrays import Ints
from core.table.ordering import BLANK_RANK
from core.tree.kernels.costs import log2
from core.tree.kernels.numbers import count_filled, read_slot
from core.tree.kernels.state import GrowthRules, Search

LEAST_GAP = 1e-5
AVERAGE_MARGIN = 1e-3  # a gain may fall this far short of the average
MANY_CATEGORIES = 0.3  # for each training row; a column with so many stays out of the average
_MOST_ROWS_ASKED_OF_A_SIDE = 25


def fewest_on_a_side(rows: int, classes: int, min_leaf: int) -> int:
    """A tenth of the node's rows for each class, held between `min_leaf` and 25."""
    return max(min_leaf, min(-(-rows // (10 * classes)), _MOST_ROWS_ASKED_OF_A_SIDE))


def keep_allowed_cuts(
    search: Search, rules: GrowthRules, feature: int, keys: Ints, slots: int
) -> float:
    """Strike the other cuts from `search.costs`, count what is left, and return its lowest."""
    costs, levels, filled = search.costs, search.levels[feature], count_filled(keys)
    fewest = fewest_on_a_side(len(keys), len(search.total), rules.min_leaf)
    best, cuts, last_low = inf, 0, -1
    for slot in range(slots):
        if costs[slot] < inf:
            low, high, _, yes = read_slot(keys, filled, slot)
            is_wide = high == BLANK_RANK or levels[low] + LEAST_GAP < levels[high]
            if is_wide and min(yes, len(keys) - yes) >= fewest:
                best = min(best, costs[slot])
                cuts += low != last_low  # with blanks, a cut has two slots
                last_low = low
            else:
                costs[slot] = inf
    search.cuts[feature] = max(cuts, 1)
    return best


def penalty(cuts: int, rows: int) -> float:
    """The gain that a column loses for having had this many cuts to choose from."""
    return log2(cuts) / rows

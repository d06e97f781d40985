"""Finding the best question for one node."""

from math import inf, log2

from core.arrays import Ints
from core.table.ordering import CLASS_MASK, RANK_SHIFT, ROW_MASK, ROW_SHIFT
from core.tree.kernels.categories import assign_by_category, choose_groups, scan_categories
from core.tree.kernels.costs import class_cost, deviation_cost, term
from core.tree.kernels.numbers import (
    assign_by_number,
    choose_number,
    count_filled,
    read_slot,
    scan_numbers,
)
from core.tree.kernels.state import (
    ASKS,
    GINI,
    MIN_GAIN,
    MIN_LEAF,
    NO_QUESTION,
    SQUARED_ERROR,
    TIE_TOLERANCE,
    GrowthRules,
    Record,
    Search,
)


def summarise(search: Search, rules: GrowthRules, start: int, end: int) -> tuple[float, float]:
    """Take a node in hand. Returns its impurity, and its cost if it stays whole."""
    keys, total, size = search.keys[-1, start:end], search.total, end - start
    if rules.criterion == SQUARED_ERROR:
        return summarise_targets(search, keys)
    for label in range(len(total)):
        total[label] = 0
    for place in range(size):
        total[keys[place] & CLASS_MASK] += 1
    terms = 0
    for label in range(len(total)):
        terms += term(rules.criterion, search.n_log_n, total[label])
    cost = class_cost(rules, search.n_log_n, size, terms)
    # Gini is one division of whole numbers, so it is the float nearest to the true fraction.
    return (size * size - terms) / (size * size) if rules.criterion == GINI else cost / size, cost


def summarise_targets(search: Search, keys: Ints) -> tuple[float, float]:
    """Fill `search.moments` for regression; return the node's impurity and its cost."""
    targets, size = search.targets, len(keys)
    lowest = targets[(keys[0] >> ROW_SHIFT) & ROW_MASK]
    above = 0.0
    for place in range(size):
        above += targets[(keys[place] >> ROW_SHIFT) & ROW_MASK] - lowest
    mean = lowest + above / size
    deviations = squares = 0.0
    for place in range(size):
        deviation = targets[(keys[place] >> ROW_SHIFT) & ROW_MASK] - mean
        deviations += deviation
        squares += deviation * deviation
    search.moments[0], search.moments[1] = mean, deviations
    search.moments[2] = targets[(keys[size - 1] >> ROW_SHIFT) & ROW_MASK] - lowest
    cost = deviation_cost(size, deviations)
    return (squares + cost) / size, cost


def is_constant(keys: Ints) -> bool:
    """Whether these sorted keys all have one value."""
    constant: bool = (keys[0] ^ keys[-1]) >> RANK_SHIFT == 0
    return constant


def scan(
    search: Search, rules: GrowthRules, feature: int, start: int, end: int
) -> tuple[float, int, int]:
    """Score a column's candidates; return the lowest cost, the slots, and the categories."""
    keys = search.keys[feature, start:end]
    if is_constant(keys):
        return inf, 0, 0
    if search.is_category[feature]:
        return scan_categories(search, rules, keys)
    best, slots = scan_numbers(search, rules, keys)
    return best, slots, 0


def choose(
    search: Search, rules: GrowthRules, node: Record, feature: int, limit: float
) -> tuple[int, bool]:
    """Take in hand a column's first question within the limit. Returns (branches, has a rival)."""
    keys = search.keys[feature, node["start"] : node["end"]]
    _, slots, count = scan(search, rules, feature, node["start"], node["end"])
    if search.is_category[feature]:
        return count if rules.multiway else 2, choose_groups(search, rules, count, slots, limit)
    slot, tied = choose_number(search, keys, slots, limit)
    node["low"], node["high"], node["blanks_to"], _ = read_slot(keys, count_filled(keys), slot)
    return 2, tied


def split_information(sizes: Ints, size: int) -> float:
    """The entropy, in bits, of parting `size` rows into branches of these sizes."""
    information = 0.0
    for branch in range(len(sizes)):
        information -= sizes[branch] / size * log2(sizes[branch] / size)
    return information


def rate_columns(
    search: Search, rules: GrowthRules, node: Record, whole: float, slack: float
) -> float:
    """Fill `ratios` for the columns of at least average gain, and return the highest."""
    costs, size = search.best_costs, node["end"] - node["start"]
    total, entered = 0.0, 0
    for feature in range(len(costs)):
        if costs[feature] < inf:
            total += costs[feature]
            entered += 1
    highest = -inf
    for feature in range(len(costs)):
        search.ratios[feature] = -inf
        if costs[feature] <= total / entered + slack:
            branches, _ = choose(search, rules, node, feature, costs[feature] + slack)
            saving = whole - costs[feature]
            gain = saving / size if saving > slack else 0.0
            search.ratios[feature] = gain / split_information(search.branch_sizes[:branches], size)
            highest = max(highest, search.ratios[feature])
    return highest


def find_question(search: Search, rules: GrowthRules, node: Record, whole: float) -> int:
    """Record the node's best question and each row's branch. Returns ASKS, or why it stops."""
    start, end, costs = node["start"], node["end"], search.best_costs
    tolerance = TIE_TOLERANCE * node["impurity"]
    slack = tolerance * (end - start)
    best, any_varies = inf, False
    for feature in range(len(costs)):
        costs[feature], slots, _ = scan(search, rules, feature, start, end)
        any_varies = any_varies or slots > 0
        best = min(best, costs[feature])
    if best == inf:
        return MIN_LEAF if any_varies else NO_QUESTION

    highest = rate_columns(search, rules, node, whole, slack) if rules.by_ratio else 0.0
    winner = level = 0
    for feature in range(len(costs) - 1, -1, -1):
        if (
            search.ratios[feature] >= highest - tolerance
            if rules.by_ratio
            else costs[feature] <= best + slack
        ):
            winner = feature
            level += 1
    if (whole - costs[winner] + slack) / search.keys.shape[1] < rules.min_gain:
        return MIN_GAIN

    limit = (costs[winner] if rules.by_ratio else best) + slack
    node["branches"], tied = choose(search, rules, node, winner, limit)
    node["feature"], node["tied"] = winner, tied or level > 1
    keys = search.keys[winner, start:end]
    if search.is_category[winner]:
        assign_by_category(search.branch, keys, search.group[0])
    else:
        assign_by_number(search.branch, keys, node["low"], node["high"], node["blanks_to"])
    return ASKS

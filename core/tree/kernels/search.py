"""Finding the best question for one node."""

from math import inf, log2

from core.arrays import Floats, Ints
from core.table.ordering import CLASS_MASK, RANK_SHIFT, ROW_MASK, ROW_SHIFT
from core.tree.kernels.c45 import AVERAGE_MARGIN, keep_allowed_cuts, penalty
from core.tree.kernels.categories import (
    assign_by_category,
    assign_to_own_branch,
    choose_groups,
    scan_categories,
)
from core.tree.kernels.chance import draw_column
from core.tree.kernels.costs import class_cost, deviation_cost, term, weighted_cost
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
    IS_CUT,
    MIN_LEAF,
    MISTAKES,
    NO_GAIN,
    NO_QUESTION,
    SQUARED_ERROR,
    TIE_TOLERANCE,
    GrowthRules,
    Record,
    Search,
)


def summarise(
    search: Search, rules: GrowthRules, start: int, end: int
) -> tuple[float, float, float]:
    """Take a node in hand. Returns its impurity, its cost if it stays whole, and its weight."""
    keys, total, size = search.keys[-1, start:end], search.total, int(end - start)
    if rules.criterion == SQUARED_ERROR:
        impurity, cost = summarise_targets(search, keys)
        return impurity, cost, float(size)
    for label in range(len(total)):
        total[label] = 0
    for place in range(size):
        total[keys[place] & CLASS_MASK] += 1
    if len(rules.weights):
        weight = 0.0
        for label in range(len(total)):
            search.sides[0, label] = total[label]
            weight += rules.weights[label] * total[label]
        cost = weighted_cost(rules, search.sides, 0)
        return cost / weight, cost, weight
    terms = 0
    for label in range(len(total)):
        terms += term(rules.criterion, search.n_log_n, total[label])
    cost = class_cost(rules, search.n_log_n, size, terms)
    # Gini is one division of whole numbers, so it is the float nearest to the true fraction.
    impurity = (size * size - terms) / (size * size) if rules.criterion == GINI else cost / size
    return impurity, cost, float(size)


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
    if search.categories[feature] != IS_CUT:
        return scan_categories(search, rules, keys)
    best, slots = scan_numbers(search, rules, keys)
    if rules.c45:
        best = keep_allowed_cuts(search, rules, feature, keys, slots)
    return best, slots, 0


def choose(
    search: Search,
    rules: GrowthRules,
    node: Record,
    keys: Ints,
    slots: int,
    count: int,
    limit: float,
) -> bool:
    """Put the scanned column's first question within the limit in `node`. Has it a rival?"""
    if count:
        node["branches"] = count if rules.multiway else 2
        return choose_groups(search, rules, count, slots, limit)
    slot, tied = choose_number(search, keys, slots, limit)
    node["low"], node["high"], node["blanks_to"], _ = read_slot(keys, count_filled(keys), slot)
    node["branches"] = 2
    return tied


def assign(search: Search, node: Record, keys: Ints, count: int) -> None:
    """Write each row's branch under the question that was just chosen into `search.branch`."""
    if count:
        assign_by_category(search.branch, keys, search.group[0])
    else:
        assign_by_number(search.branch, keys, node["low"], node["high"], node["blanks_to"])


def split_information(weights: Floats, whole: float) -> float:
    """The entropy, in bits, of parting this whole into branches of these weights."""
    information = 0.0
    for branch in range(len(weights)):
        if weights[branch] > 0:
            information -= weights[branch] / whole * log2(weights[branch] / whole)
    return information


def weigh_branches(
    search: Search, rules: GrowthRules, node: Record, keys: Ints, count: int
) -> None:
    """Put the weight of each branch of the question that was just chosen in `search.shares`."""
    weights = search.shares[: node["branches"]]
    for branch in range(len(weights)):
        weights[branch] = 0 if len(rules.weights) else search.branch_sizes[branch]
    if len(rules.weights):
        assign(search, node, keys, count)
        for place in range(len(keys)):
            branch = search.branch[(keys[place] >> ROW_SHIFT) & ROW_MASK]
            weights[branch] += rules.weights[keys[place] & CLASS_MASK]


def net_gain(search: Search, node: Record, feature: int, whole: float) -> float:
    """The gain of a column's best question, less any penalty; 0 if that is only rounding noise."""
    gain: float = (whole - search.best_costs[feature]) / node["weight"]
    gain -= penalty(search.cuts[feature], node["end"] - node["start"])
    return 0.0 if abs(gain) <= TIE_TOLERANCE * node["impurity"] else gain


def is_entered(c45: bool, is_cut: bool, gain: float) -> bool:
    """Whether a column with this net gain is compared by ratio at all."""
    return gain > 0 or not (c45 and is_cut)


def rate_columns(search: Search, rules: GrowthRules, node: Record, whole: float) -> float:
    """Turn the split informations in `ratios` into ratios, and return the highest.

    A column that is under the average gain is out of the running, and gets minus infinity.
    """
    costs, ratios = search.best_costs, search.ratios
    total, averaged = 0.0, 0
    for feature in range(len(costs)):
        if costs[feature] < inf:
            gain = net_gain(search, node, feature, whole)
            if not is_entered(rules.c45, search.categories[feature] == IS_CUT, gain):
                costs[feature] = inf
            elif search.is_averaged[feature]:
                total += gain
                averaged += 1
    margin = TIE_TOLERANCE * node["impurity"] + (AVERAGE_MARGIN if rules.c45 else 0.0)
    least, highest = total / averaged - margin if averaged else inf, -inf
    for feature in range(len(costs)):
        gain = net_gain(search, node, feature, whole)
        ratios[feature] = gain / ratios[feature] if gain >= least else -inf
        highest = max(highest, ratios[feature])
    return highest


def can_split(rules: GrowthRules, best: float, as_leaf: float) -> bool:
    """Whether a question of this cost will do. Only under Mistakes must it gain something."""
    return best < (as_leaf if rules.criterion == MISTAKES else inf)


def find_question(search: Search, rules: GrowthRules, node: Record, whole: float) -> int:
    """Record the node's best question and each row's branch. Returns ASKS, or why it stops."""
    start, end, costs = node["start"], node["end"], search.best_costs
    tolerance = TIE_TOLERANCE * node["impurity"]
    slack = tolerance * node["weight"]
    best, any_varies = inf, False
    in_hand, its_count, tied = -1, 0, False  # the column whose question `node` holds
    for other in range(len(costs)):
        costs[other] = inf
    for turn in range(len(costs)):
        feature = turn
        if rules.columns_per_split:
            if turn >= rules.columns_per_split and can_split(rules, best, whole - slack):
                break
            feature = draw_column(search.columns, int(node["luck"]), turn)
            node["tried"] = turn + 1
        costs[feature], slots, count = scan(search, rules, feature, start, end)
        any_varies = any_varies or slots > 0
        if costs[feature] < (inf if rules.by_ratio else best):
            keys, in_hand, its_count = search.keys[feature, start:end], feature, count
            tied = choose(search, rules, node, keys, slots, count, costs[feature] + slack)
            if rules.by_ratio:
                weigh_branches(search, rules, node, keys, count)
                weights = search.shares[: node["branches"]]
                search.ratios[feature] = split_information(weights, node["weight"])
        best = min(best, costs[feature])
    if best == inf:
        return MIN_LEAF if any_varies else NO_QUESTION

    highest = rate_columns(search, rules, node, whole) if rules.by_ratio else 0.0
    if highest <= 0 if rules.c45 else not can_split(rules, best, whole - slack):
        return NO_GAIN
    winner = level = 0
    for feature in range(len(costs) - 1, -1, -1):
        if (
            search.ratios[feature] >= highest - tolerance
            if rules.by_ratio
            else costs[feature] <= best + slack
        ):
            winner = feature
            level += 1

    keys, count = search.keys[winner, start:end], its_count
    if winner != in_hand:
        limit = (costs[winner] if rules.by_ratio else best) + slack
        _, slots, count = scan(search, rules, winner, start, end)
        tied = choose(search, rules, node, keys, slots, count, limit)
    node["feature"], node["saving"], node["tied"] = winner, whole - costs[winner], tied or level > 1
    if count and rules.empty_branches:
        node["branches"] = assign_to_own_branch(search.branch, keys, search.categories[winner])
    else:
        assign(search, node, keys, count)
    return ASKS

"""Finding the best question for one node."""

from math import inf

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
from core.tree.kernels.costs import (
    class_cost,
    deviation_cost,
    log2,
    lower,
    term,
    two_deviation_costs,
    weighted_cost,
)
from core.tree.kernels.numbers import (
    assign_by_number,
    choose_number,
    scan_numbers,
)
from core.tree.kernels.sorting import sort_column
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
    Race,
    Record,
    Search,
)

NO_COLUMN = -1
_MOST_OFTEN_IDEAL = 6  # in a larger node, a column seldom parts the targets in the best way
_ROUNDING = 1e-14  # of a cost, between two orders of summing a few rows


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
    label = since = 0
    for place in range(size):  # a class's rows are together, so they are counted by the run
        if keys[place] & CLASS_MASK != label:
            total[label] += place - since
            label, since = keys[place] & CLASS_MASK, place
    total[label] += size - since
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
    return scan_in_race(
        search, rules, feature, search.keys[feature, start:end], Race(0.0, inf, inf)
    )


def scan_in_race(
    search: Search, rules: GrowthRules, feature: int, keys: Ints, race: Race
) -> tuple[float, int, int]:
    """`scan`, which may leave out the thresholds that cannot win or tie."""
    if is_constant(keys):
        return inf, 0, 0
    if search.categories[feature] != IS_CUT:
        return scan_categories(search, rules, keys)
    best, slots = scan_numbers(search, rules, keys, race)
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
    node["branches"] = 2
    return choose_number(search, rules, node, keys, slots, limit)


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


def ideal_cost(search: Search, rules: GrowthRules, keys: Ints) -> float:
    """What no question can beat, given the target's keys; minus infinity if that is no help."""
    if rules.by_ratio or rules.columns_per_split:
        return -inf
    if rules.criterion != SQUARED_ERROR:
        return 0.0
    if len(keys) > (2 if rules.multiway else _MOST_OFTEN_IDEAL):
        return -inf
    left, best = 0.0, inf
    for place in range(len(keys) - 1):  # the best parting in two is a cut of the target itself
        left += search.targets[(keys[place] >> ROW_SHIFT) & ROW_MASK] - search.moments[0]
        yes, no = float(place + 1), float(len(keys) - place - 1)
        best = lower(best, two_deviation_costs(yes, left, no, search.moments[1] - left))
    return best - _ROUNDING * best


def next_column(search: Search, rules: GrowthRules, node: Record, turn: int, race: Race) -> int:
    """The feature to try at this turn, or NO_COLUMN if enough have been tried."""
    if turn == len(search.columns):
        return NO_COLUMN
    if not rules.columns_per_split:
        return turn
    if turn >= rules.columns_per_split and can_split(rules, race.best, race.whole - race.slack):
        return NO_COLUMN
    feature = draw_column(search.columns, int(node["luck"]), turn)
    node["tried"] = turn + 1
    return feature


def pick_winner(search: Search, rules: GrowthRules, node: Record, race: Race) -> tuple[int, int]:
    """The first of the best columns and how many there are, which is 0 if none will do."""
    highest = rate_columns(search, rules, node, race.whole) if rules.by_ratio else 0.0
    if highest <= 0 if rules.c45 else not can_split(rules, race.best, race.whole - race.slack):
        return NO_COLUMN, 0
    winner, level = len(search.columns), 0
    for feature in range(len(search.columns)):
        is_level = bool(
            search.ratios[feature] >= highest - TIE_TOLERANCE * node["impurity"]
            if rules.by_ratio
            else search.best_costs[feature] <= race.best + race.slack
        )
        winner = min(winner, feature if is_level else winner)
        level += is_level
    return winner, level


def find_question(search: Search, rules: GrowthRules, node: Record, whole: float) -> int:
    """Record the node's best question and each row's branch. Returns ASKS, or why it stops.

    Each column has a turn. The winner has one more, unless `node` still holds its question. One
    loop does both, since the compiler would copy the whole scan for a second call.
    """
    start, end, costs = node["start"], node["end"], search.best_costs
    slack = TIE_TOLERANCE * node["impurity"] * node["weight"]
    best, any_varies = inf, False
    in_hand, its_count, tied = NO_COLUMN, 0, False  # the column whose question `node` holds
    winner = level = ideals = turn = 0
    keys = search.keys[-1, start:end]
    ideal = ideal_cost(search, rules, keys)
    for other in range(len(costs)):
        costs[other] = inf
    while not level:
        race = Race(whole, best, slack)
        # After two ideal columns the winner is known, and so is that it has a rival.
        feature = next_column(search, rules, node, turn, race) if ideals < 2 else NO_COLUMN
        if feature == NO_COLUMN:
            if best == inf:
                return MIN_LEAF if any_varies else NO_QUESTION
            feature, level = pick_winner(search, rules, node, race)
            if not level:
                return NO_GAIN
            winner = feature
        keys = search.keys[feature, start:end]
        if len(search.ranks):
            keys = search.keys[0, : end - start]  # always the same memory, which stays in the cache
            sort_column(search, feature, search.keys[-1, start:end], keys)
        if level and winner == in_hand and (rules.by_ratio or not tied or costs[winner] == best):
            break
        to_beat = inf if rules.by_ratio else best
        cost, slots, count = scan_in_race(search, rules, feature, keys, Race(whole, to_beat, slack))
        costs[feature], any_varies = cost, any_varies or slots > 0
        if level or cost < to_beat - slack:
            in_hand, its_count = feature, count
            tied = choose(search, rules, node, keys, slots, count, lower(cost, to_beat) + slack)
            if rules.by_ratio and not level:
                weigh_branches(search, rules, node, keys, count)
                weights = search.shares[: node["branches"]]
                search.ratios[feature] = split_information(weights, node["weight"])
        best = lower(best, cost)
        ideals += cost <= ideal
        turn += 1

    node["feature"], node["saving"], node["tied"] = winner, whole - costs[winner], tied or level > 1
    if its_count and rules.empty_branches:
        node["branches"] = assign_to_own_branch(search.branch, keys, search.categories[winner])
    else:
        assign(search, node, keys, its_count)
    return ASKS

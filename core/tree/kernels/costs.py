"""The criteria. A branch's cost is its rows × its impurity, so costs simply add up.

For squared error the sum of squared deviations is left out: it is the same for every candidate.
Where classes are weighted, a branch's weight takes the place of its rows.
"""

from math import log, log1p

from core.arrays import Floats, Ints
from core.tree.kernels.state import GINI, MISTAKES, SQUARED_ERROR, GrowthRules


def lower(first: float, second: float) -> float:
    """`min` in one instruction, since there is no NaN to look out for."""
    return first if first < second else second


def higher(first: float, second: float) -> float:
    """`max` in one instruction."""
    return first if first > second else second


def log2(number: float) -> float:
    """On Windows, `math.log2` ends in another digit once it is compiled, and `log` does not."""
    return log(number) / log(2)


def term(criterion: int, n_log_n: Ints, count: int) -> int:
    """What one class's count adds to a branch's running sum."""
    return count * count if criterion == GINI else n_log_n[count]


def class_cost(rules: GrowthRules, n_log_n: Ints, size: int, terms: int) -> float:
    """A branch's cost, from its size and the sum of its classes' terms."""
    # The subtraction is in whole numbers, so a nearly pure node loses no digits.
    excess = term(rules.criterion, n_log_n, size) - terms
    return excess / size if rules.criterion == GINI else excess * rules.bit


def two_class_costs(
    rules: GrowthRules, n_log_n: Ints, yes: int, yes_terms: int, no: int, no_terms: int
) -> float:
    """Both branches' `class_cost` for one division, the slowest step of the innermost loop."""
    yes_excess = float(term(rules.criterion, n_log_n, yes) - yes_terms)
    no_excess = float(term(rules.criterion, n_log_n, no) - no_terms)
    if rules.criterion == GINI:
        return (yes_excess * no + no_excess * yes) / (yes * no)
    return (yes_excess + no_excess) * rules.bit


def deviation_cost(size: int, deviations: float) -> float:
    """A branch's cost for squared error, from the sum of its deviations from the node's mean."""
    return -deviations * deviations / size


def two_deviation_costs(yes: float, on_yes: float, no: float, on_no: float) -> float:
    """Both branches' `deviation_cost`, for one division."""
    return -(on_yes * on_yes * no + on_no * on_no * yes) / (yes * no)


def weighted_cost(rules: GrowthRules, tallies: Floats, line: int) -> float:
    """The cost of these class counts under `rules.weights`.

    It is worked afresh from the counts and subtracts nothing, so equal scores stay equal however
    far apart the weights are.
    """
    heaviest = rest = pairs = 0.0
    for label in range(tallies.shape[1]):
        own = rules.weights[label] * tallies[line, label]
        pairs += own * (heaviest + rest)
        rest += lower(own, heaviest)
        heaviest = higher(own, heaviest)
    if rules.criterion == MISTAKES or rest == 0:
        return rest
    if rules.criterion == GINI:
        return 2 * pairs / (heaviest + rest)
    cost = 0.0
    for label in range(tallies.shape[1]):
        own = rules.weights[label] * tallies[line, label]
        if own == heaviest:
            cost += own * log1p(rest / own) / log(2)
        elif own > 0:
            cost += own * log2((heaviest + rest) / own)
    return cost


def tally_cost(rules: GrowthRules, n_log_n: Ints, size: int, tallies: Floats, line: int) -> float:
    """The cost of a branch whose tally is this line of `tallies`."""
    if rules.criterion == SQUARED_ERROR:
        return deviation_cost(size, tallies[line, 0])
    if len(rules.weights):
        return weighted_cost(rules, tallies, line)
    terms = 0
    for label in range(tallies.shape[1]):
        terms += term(rules.criterion, n_log_n, int(tallies[line, label]))
    return class_cost(rules, n_log_n, size, terms)

"""Ruling out thresholds a block at a time, so that few of them have to be scored.

One light pass notes the running tallies where each block of sorted rows starts. They give the block
a floor that no cut within it can cost less than. Floors only save work: they never pick a question.

A cut's gain grows with its *surplus*: how far the tally on "yes" is from that side's fair share.
"""

from math import inf, log

from core.arrays import Floats, Ints
from core.table.ordering import CLASS_MASK, RANK_SHIFT, ROW_MASK, ROW_SHIFT
from core.tree.kernels.costs import higher, lower
from core.tree.kernels.state import (
    BLOCK,
    ENTROPY,
    GINI,
    MOST_CLASSES_SCREENED,
    SQUARED_ERROR,
    GrowthRules,
    Search,
)

_FEWEST_SCREENED = 3 * BLOCK  # the blocks at the ends are always scored
_COUNT_BITS = BLOCK.bit_length()
_MARGIN = 1e-7  # far more than the rounding in a floor or a cost
_NOISE = 1e-12  # of the node's weight: more than the rounding in a difference of weights


def is_worth_screening(search: Search, rules: GrowthRules, filled: int) -> bool:
    """C4.5 counts every cut, so it can skip none."""
    return (
        filled >= _FEWEST_SCREENED and len(search.total) <= MOST_CLASSES_SCREENED and not rules.c45
    )


def screen(search: Search, rules: GrowthRules, keys: Ints, filled: int, whole: float) -> int:
    """Fill `search.marks` and `search.floors`. Returns the inner block with the lowest floor."""
    floors, last = search.floors, (filled - 1) // BLOCK
    if rules.criterion == SQUARED_ERROR:
        mark_targets(search, keys, filled, last)
    else:
        mark_classes(search, rules, keys, filled, last)
    floors[0] = floors[last] = -inf
    likeliest, lowest = 1, inf
    for block in range(1, last):
        floor = floor_of(whole, floors[block])
        has_cut = (keys[block * BLOCK] ^ keys[(block + 1) * BLOCK]) >> RANK_SHIFT != 0
        floors[block] = floor = floor if has_cut else inf
        likeliest = block if floor < lowest else likeliest
        lowest = lower(floor, lowest)
    return likeliest


def floor_of(whole: float, gain: float) -> float:
    """Safely under the cost of a cut that gains no more than this."""
    return whole - gain - _MARGIN * (abs(whole) + gain)


def mark_targets(search: Search, keys: Ints, filled: int, last: int) -> None:
    """Mark the sums of deviations, without the blanks and with them; put gains in `floors`."""
    targets, marks, size = search.targets, search.marks, len(keys)
    mean, total, blanks = search.moments[0], abs(search.moments[1]), search.blanks[0]
    left, with_blanks = 0.0, blanks
    for block in range(last):
        start = (block * BLOCK) & ROW_MASK
        low = high = left
        for step in range(BLOCK):
            deviation = targets[(keys[start + step] >> ROW_SHIFT) & ROW_MASK] - mean
            left += deviation
            with_blanks += deviation  # summed apart, to round just as one sweep of all would
            low, high = lower(low, left), higher(high, left)
        marks[block + 1, 0], marks[block + 1, 1] = left, with_blanks
        gain = squared_gain(higher(high, -low) + total, start + 1, start + BLOCK, size)
        if filled < size:
            yes = size - filled + start
            surplus = higher(high + blanks, -low - blanks) + total
            gain = higher(gain, squared_gain(surplus, yes + 1, yes + BLOCK, size))
        search.floors[block] = gain


def squared_gain(surplus: float, least: float, most: float, size: float) -> float:
    """The most that this surplus takes off a sum of squares, with `least` to `most` on "yes"."""
    return surplus * surplus * size / lower(least * (size - least), most * (size - most))


def mark_classes(search: Search, rules: GrowthRules, keys: Ints, filled: int, last: int) -> None:
    """Mark the class counts, without the blanks; put the most that blocks can gain in `floors`."""
    marks, blanks, classes = search.marks, search.blanks, len(search.total)
    weights, shares = search.sides[0], search.sides[1]
    weight = blank_weight = before = 0.0
    for label in range(classes):
        weights[label] = rules.weights[label] if len(rules.weights) else 1.0
        weight += weights[label] * search.total[label]
        blank_weight += weights[label] * blanks[label]
    for label in range(classes):
        shares[label] = weights[label] * search.total[label] / weight
    for block in range(last):
        start = (block * BLOCK) & ROW_MASK
        counts = 0  # all in one word, as adding in memory would have each row wait for the last
        for step in range(BLOCK):
            counts += 1 << _COUNT_BITS * (keys[start + step] & CLASS_MASK)
        after = 0.0
        for label in range(classes):
            count = marks[block, label] + (counts & (2 * BLOCK - 1))
            marks[block + 1, label] = count
            after += weights[label] * count
            counts >>= _COUNT_BITS
        if block:
            gain = class_gain(rules, search, block, 0.0, before, after, weight)
            if filled < len(keys):
                least, most = before + blank_weight, after + blank_weight
                gain = higher(gain, class_gain(rules, search, block, 1.0, least, most, weight))
            search.floors[block] = gain
        before = after


def class_gain(
    rules: GrowthRules,
    search: Search,
    block: int,
    with_blanks: float,
    least: float,
    most: float,
    weight: float,
) -> float:
    """The most that a cut in the block gains, with `least` to `most` of the weight on "yes"."""
    marks, sides, noise = search.marks, search.sides, _NOISE * weight
    least_on_no = higher(weight - most, noise)
    gain = on_yes = on_no = heaviest = 0.0
    for label in range(len(search.total)):
        share, blanks = sides[1, label], with_blanks * search.blanks[label]
        first = sides[0, label] * (marks[block, label] + blanks)
        final = sides[0, label] * (marks[block + 1, label] + blanks)
        # It is furthest out if the class's rows all come first in the block, or all last.
        surplus = (final - first) * (1 - share) + noise
        surplus += higher(first - share * least, share * most - final)
        if rules.criterion == GINI:
            gain += surplus * surplus
        elif rules.criterion != ENTROPY:
            on_yes, on_no = higher(on_yes, final), higher(on_no, share * weight - first)
            heaviest = higher(heaviest, share * weight)
        elif share > 0:
            gain += entropy_gain(surplus, share * least, share * least_on_no)
    if rules.criterion == GINI:
        return gain * weight / lower(least * higher(weight - least, noise), most * least_on_no)
    return gain if rules.criterion == ENTROPY else on_yes + on_no - heaviest + noise


def entropy_gain(surplus: float, fair_on_yes: float, fair_on_no: float) -> float:
    """The most that one class adds to the gain, in bits, with no logarithm to take.

    On each side it adds a·ln(a/b) - a + b, for a tally a and a fair share b. That is at most
    (a - b)² / (b + min(a, b)).
    """
    yes = fair_on_yes + higher(fair_on_yes - surplus, 0.0)
    no = fair_on_no + higher(fair_on_no - surplus, 0.0)
    return surplus * surplus * (yes + no) / (yes * no * log(2))


def floor_of_sides(rules: GrowthRules, sides: Floats, whole: float) -> float:
    """A floor for one cut under weighted entropy, the only cost that is slower than its floor."""
    if rules.criterion != ENTROPY or rules.c45:
        return -inf
    yes = no = gain = 0.0
    for label in range(sides.shape[1]):
        yes += rules.weights[label] * sides[0, label]
        no += rules.weights[label] * sides[1, label]
    scale = 1 / (yes + no)
    for label in range(sides.shape[1]):
        on_yes, on_no = (
            rules.weights[label] * sides[0, label],
            rules.weights[label] * sides[1, label],
        )
        if on_yes + on_no > 0:
            share = (on_yes + on_no) * scale
            gain += side_gain(on_yes, share * yes) + side_gain(on_no, share * no)
    return floor_of(whole, gain / log(2))


def side_gain(tally: float, fair: float) -> float:
    """A closer bound than `entropy_gain` has for one side, from ln x ≤ (x - 1)(x + 5)/(4x + 2)."""
    return (tally - fair) ** 2 * (tally + 2 * fair) / (fair * (4 * tally + 2 * fair))

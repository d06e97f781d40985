"""With two classes, the two costs come to one cut-off on the positive class's probability."""

from fractions import Fraction
from math import floor

from core.arrays import Floats
from core.errors import InputError
from core.language import tr
from core.table.limits import MAX_ROWS
from core.tree.costs import LEAST, Cost, Costs
from core.words import exactly


def cutoff_of(costs: Costs, positive: str, negative: str) -> Fraction:
    """A leaf whose probability is above it says the positive class."""
    (_, missed), (false_alarm, _) = costs.matrix((positive, negative))
    return false_alarm / (false_alarm + missed)


def costs_for(cutoff: Fraction, positive: str, negative: str) -> tuple[Cost, Cost]:
    """The reverse of `cutoff_of`. The cheaper mistake costs 1, unless it is free."""
    if not 0 <= cutoff <= 1:
        raise InputError(tr("The cut-off must be from 0 to 1, not {value}.", value=exactly(cutoff)))
    if 0 < (unit := min(cutoff, 1 - cutoff)) < LEAST:
        raise InputError(tr("That cut-off is too close to 0 or 1 to tell from it."))
    unit = unit or Fraction(1)
    return Cost(positive, negative, (1 - cutoff) / unit), Cost(negative, positive, cutoff / unit)


def cutoff_near(place: float, within: float) -> Fraction:
    """The simplest fraction this near to a place from 0 to 1, as 1/6 is for 0.168."""
    return _simplest(Fraction(max(place - within, 0)), Fraction(min(place + within, 1)))


def cutoff_beside(probability: float, all_leaves: Floats, *, above: bool) -> Fraction:
    """The simplest fraction between one leaf's probability and the next one above, or below.

    There is none beyond a pure leaf, so that gives 0 or 1, where the leaf is a tie.
    """
    if above:
        ends = probability, all_leaves[all_leaves > probability].min(initial=1)
    else:
        ends = all_leaves[all_leaves < probability].max(initial=0), probability
    # A probability is count / n, which this recovers exactly.
    low, high = (Fraction(float(end)).limit_denominator(MAX_ROWS) for end in ends)
    return low if low == high else _simplest(low, high)


def cutoff_past_next(cutoff: Fraction, all_leaves: Floats, *, upwards: bool) -> Fraction:
    """Moved just far enough for one more leaf to change sides, if any is left."""
    ahead = all_leaves[all_leaves >= float(cutoff) if upwards else all_leaves <= float(cutoff)]
    if not len(ahead):
        return cutoff
    return cutoff_beside(ahead.min() if upwards else ahead.max(), all_leaves, above=upwards)


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction of least denominator strictly between these, by continued fractions."""
    whole = floor(low)
    if whole + 1 < high:
        return Fraction(whole + 1)
    if low == whole:
        return whole + Fraction(1, floor(1 / (high - whole)) + 1)
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))

"""The threshold between two neighbouring values. What is printed is what is compared."""

from decimal import ROUND_HALF_EVEN, Context, Decimal

import numpy as np

from core.arrays import Floats

_DIGITS = 8
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # those that are exact
_EXACT = Context(prec=700)  # enough for the sum of any two floats' decimals
_HALF = Decimal("0.5")
_ROUNDINGS = [Context(prec=digits, rounding=ROUND_HALF_EVEN) for digits in range(_DIGITS, 20)]


def threshold_between(low: float, high: float) -> float:
    """The decimal midpoint, to 8 digits or as few more as keep it strictly inside the gap."""
    middle = _EXACT.multiply(_EXACT.add(Decimal(repr(low)), Decimal(repr(high))), _HALF)
    for rounding in _ROUNDINGS:
        threshold = float(rounding.plus(middle))
        if low < threshold < high:
            return threshold
    return low


def thresholds_between(lows: Floats, highs: Floats) -> Floats:
    """`threshold_between` for a forest's thousands of gaps, in floats wherever those are sure."""
    with np.errstate(all="ignore"):
        middles = lows / 2 + highs / 2
        places = _DIGITS - 1 - np.floor(np.log10(np.abs(middles)))
        unit = _POWERS_OF_TEN.take(places.astype(np.int64), mode="clip")
        digits = np.rint(middles * unit)
        thresholds = digits / unit  # both are exact, so this is the float nearest to the decimal
        noise = 1e-15 * (np.abs(lows) + np.abs(highs)) * unit
        is_sure = np.abs(middles * unit - digits) + noise < 0.5
    is_sure &= (places >= 0) & (places < len(_POWERS_OF_TEN))
    doubtful = ~(is_sure & (lows < thresholds) & (thresholds < highs))
    pairs = lows[doubtful].tolist(), highs[doubtful].tolist()
    thresholds[doubtful] = list(map(threshold_between, *pairs))
    return np.asarray(thresholds)

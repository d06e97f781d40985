"""The threshold between two neighbouring values. What is printed is what is compared."""

from decimal import ROUND_HALF_EVEN, Context, Decimal

_EXACT = Context(prec=700)  # enough for the sum of any two floats' decimals
_HALF = Decimal("0.5")
_ROUNDINGS = [Context(prec=digits, rounding=ROUND_HALF_EVEN) for digits in range(8, 20)]


def threshold_between(low: float, high: float) -> float:
    """The decimal midpoint, to 8 digits or as few more as keep it strictly inside the gap."""
    middle = _EXACT.multiply(_EXACT.add(Decimal(repr(low)), Decimal(repr(high))), _HALF)
    for rounding in _ROUNDINGS:
        threshold = float(rounding.plus(middle))
        if low < threshold < high:
            return threshold
    return low

"""Keeping the noise of floats out of results, so that 0.1 + 0.2 is 0.3."""

import numpy as np

from core.arrays import Floats

DIGITS = 12  # of a result, and of each side of a comparison
DIGITS_OF_A_SUM = 14  # counted from the larger of the two numbers
MOST_PLACES = 300  # a float cannot hold much larger powers of ten
_SCALES = np.array([float(10**places) for places in range(MOST_PLACES + 1)])


def tidied(values: Floats) -> Floats:
    """Rounded to DIGITS significant digits. No digit before the point is lost."""
    return _to_digits(values, np.abs(values), DIGITS)


def added(first: Floats, second: Floats) -> Floats:
    """The sum. Where the two nearly cancel, as in 100.1 − 100, their noise is dropped."""
    total, larger = first + second, np.maximum(np.abs(first), np.abs(second))
    cancels = np.abs(total) < larger / 8
    total[cancels] = _to_digits(total[cancels], larger[cancels], DIGITS_OF_A_SUM)
    return total


def rounded(values: Floats, places: int) -> Floats:
    """With halves rounded away from zero, as a pencil does: 2.675 to two places is 2.68."""
    up, down = 10.0 ** max(places, 0), 10.0 ** max(-places, 0)
    return np.asarray(np.sign(values) * np.floor(tidied(abs(values) * up / down) + 0.5) * down / up)


def _to_digits(values: Floats, sizes: Floats, digits: int) -> Floats:
    exponents = np.floor(np.log10(np.where(sizes > 0, sizes, 1)))
    scales = _SCALES[np.clip(digits - 1 - exponents, 0, MOST_PLACES).astype(np.int64)]
    return np.asarray(np.rint(values * scales) / scales + 0.0)

"""Standing circles along a line, each at its own place across, so that few overlap."""

from itertools import product

import numpy as np

from core.arrays import Floats

SMALLEST = 3.0
_MOST_PLACED = 120  # the rest, which are the smallest, are only spread out
_HEIGHTS_TRIED = 41
_SHRINKINGS = (1.0, 0.8, 0.64, 0.5)
_GOLDEN = 0.6180339887


def swarm(across: Floats, radii: Floats, height: float, least: float) -> tuple[Floats, Floats]:
    """Each circle's offset from the middle line, and its radius. The largest must come first.

    They shrink until none overlap, but below a radius of `least` only as a last resort.
    """
    for floor, scale in product(dict.fromkeys((least, SMALLEST)), _SHRINKINGS):
        shrunk = np.maximum(radii * scale, floor)
        offsets, overlap = _placed(across, shrunk, height)
        if not overlap:
            break
    return offsets, shrunk


def _placed(across: Floats, radii: Floats, height: float) -> tuple[Floats, bool]:
    """Each goes as near to the middle as it can, or else where it covers least."""
    reach = np.maximum(height / 2 - radii, 0)
    offsets = ((np.arange(len(across)) * _GOLDEN) % 1 * 2 - 1) * reach
    shares = np.array(sorted(np.linspace(-1, 1, _HEIGHTS_TRIED), key=abs))
    overlap = False
    for new in range(min(len(across), _MOST_PLACED)):
        tried = shares * reach[new]
        apart = np.hypot(across[:new] - across[new], offsets[:new] - tried[:, None])
        covered = np.maximum(radii[:new] + radii[new] + 1 - apart, 0).sum(axis=1)
        offsets[new] = tried[covered.argmin()]
        overlap |= bool(covered.min())
    return offsets, overlap

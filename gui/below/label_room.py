"""Keeping a plot's labels clear of its dots, and of each other."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from core.arrays import Floats
from gui.plot import Ticks
from gui.theme import px

_GRAIN = 2  # pixels


class LabelRoom:
    """Which parts of an area are taken, on a fine grid."""

    def __init__(self, area: QRectF, xs: Floats, ys: Floats, radius: float) -> None:
        """At first, by dots of this radius at these pixels."""
        self._area, self._radius = area, radius
        shape = int(area.bottom()) // _GRAIN + 1, int(area.right()) // _GRAIN + 1
        self._centres, self._taken = np.zeros(shape, bool), np.zeros(shape, bool)
        down, across = (
            np.clip(pixels / _GRAIN, 0, size - 1).astype(np.int64)
            for pixels, size in zip((ys, xs), shape, strict=True)
        )
        self._centres[down, across] = True

    def take(self, box: QRectF) -> None:
        """Keep labels off it."""
        self._taken[_cells(box)] = True

    def first_clear(self, *boxes: QRectF) -> QRectF | None:
        """The first of these that covers nothing, which is then taken."""
        reach = self._radius
        for box in boxes:
            if self._area.contains(box) and not (
                self._taken[_cells(box)].any()
                or self._centres[_cells(box.adjusted(-reach, -reach, reach, reach))].any()
            ):
                self.take(box)
                return box
        return None


def thinned(ticks: Ticks, height: float) -> Ticks:
    """Every second or third tick, or fewer, where their labels would crowd this height."""
    return ticks[:: math.ceil(len(ticks) / max(height // px(16), 1)) or 1]


def _cells(box: QRectF) -> tuple[slice, slice]:
    down, across = (
        slice(max(int(start) // _GRAIN, 0), max(int(end) // _GRAIN + 1, 0))
        for start, end in ((box.top(), box.bottom()), (box.left(), box.right()))
    )
    return down, across

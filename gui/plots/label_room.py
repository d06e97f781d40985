"""Keeping a plot's labels clear of its dots, and of each other."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.arrays import Floats, Mask
from core.table.columns.cuts import Scale
from core.words import one_line
from gui.plot import Plot, Ticks
from gui.theme import px
from gui.widgets.text import elided, width_of

_GRAIN = 2  # pixels
_NEAR = 110  # how far a label looks for room, since the search is made at each frame of a drag
_LONGEST_LABEL = 130  # which any date with its time fits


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

    def take_edges(self, box: QRectF) -> None:
        """Keep labels off its outline."""
        for corner in (box.topLeft(), box.bottomRight()):
            self.take(QRectF(corner.x(), box.top(), 0, box.height()))
            self.take(QRectF(box.left(), corner.y(), box.width(), 0))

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

    def nearest_clear(self, size: QSizeF, within: QRectF, to: QPointF) -> QRectF | None:
        """The box of this size that covers nothing and is nearest to a point. It is then taken."""
        box = QRectF(QPointF(), size)
        box.moveCenter(to)
        if within.contains(box) and self.first_clear(box):
            return box
        if within.width() < size.width() or within.height() < size.height():
            return None
        near = box.adjusted(-px(_NEAR), -px(_NEAR), px(_NEAR), px(_NEAR))
        down, across = _cells((within & near & self._area).adjusted(_GRAIN, _GRAIN, -1, -1))
        high, wide = (math.ceil(side / _GRAIN) for side in (size.height(), size.width()))
        taken = self._taken[down, across]
        if taken.shape[0] < high or taken.shape[1] < wide:
            return None
        sums = np.pad((taken | self._dots[down, across]).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        covered = sums[high:] - sums[:-high]
        ys, xs = np.nonzero(covered[:, wide:] == covered[:, :-wide])
        if not len(xs):
            return None
        xs, ys = (xs + across.start + wide / 2) * _GRAIN, (ys + down.start + high / 2) * _GRAIN
        best = ((xs - to.x()) ** 2 + (ys - to.y()) ** 2).argmin()
        box.moveCenter(QPointF(xs[best], ys[best]))
        self.take(box)
        return box

    @cached_property
    def _dots(self) -> Mask:
        """Every cell that a dot touches."""
        dots = self._centres.copy()
        for _ in range(math.ceil(self._radius / _GRAIN)):
            for own in (dots, dots.T):
                own[1:] |= own[:-1].copy()
                own[:-1] |= own[1:].copy()
        return dots


def spread_out(
    wanted: Sequence[tuple[float, float]], ends: tuple[float, float], reach: float
) -> dict[int, float]:
    """Middles for labels along a line, given as (place, length), so that none overlap.

    None moves further than `reach`. Where they cannot all stand, the earlier ones are kept.
    """
    placed: dict[int, float] = {}
    for new in range(len(wanted)):
        order = sorted([*placed, new], key=lambda one: wanted[one][0])
        places, lengths = np.array([wanted[one] for one in order]).T
        packed = lengths.cumsum() - lengths / 2
        shifts = places - packed  # which may only grow along the line
        shifts = (np.maximum.accumulate(shifts) + np.minimum.accumulate(shifts[::-1])[::-1]) / 2
        most = ends[1] - lengths.sum()
        middles = packed + shifts.clip(ends[0], most)
        if most >= ends[0] and np.abs(middles - places).max() <= reach:
            placed = dict(zip(order, middles.tolist(), strict=True))
    return placed


def uncrowded_ticks(
    plot: Plot, x: tuple[float, float], y: tuple[float, float], x_scale: Scale, y_ticks: Ticks
) -> tuple[Ticks, Ticks]:
    """For `Plot.frame`: no more than the plot's size has room to label."""
    area = plot.area
    x_ticks = _named_across(x_scale, x, area.width())
    if x_ticks is None:
        x_ticks = plot.round_ticks(*x, max(area.width() / (1.5 if plot.is_figure else 3), 100))
        widest = max((width_of(text, px(11)) for _, text in x_ticks), default=0)
        x_ticks = _thinned(x_ticks, (widest + px(8)) / max(area.width(), 1) * (x[1] - x[0]))
    # A label at either end may reach into the margin.
    plot.label_reach = px(8)
    return x_ticks, _thinned(y_ticks, px(14) / max(area.height(), 1) * (y[1] - y[0]))


def ticks_up(plot: Plot, scale: Scale, span: tuple[float, float]) -> Ticks:
    """For the upright axis: the scale's own labels, or else round numbers."""
    named = scale.ticks(*span, max(int(plot.area.height() / px(16)), 2))
    return plot.round_ticks(*span) if named is None else _shortened(named, px(_LONGEST_LABEL))


def _named_across(scale: Scale, span: tuple[float, float], pixels: float) -> Ticks | None:
    """As many of the scale's own labels as stand side by side, if it has such."""
    ticks: Ticks = ()
    for most in range(max(int(pixels / px(30)), 2), 0, -1):
        if (named := scale.ticks(*span, most)) is None:
            return None
        apart = min(np.diff([*named]), default=span[1] - span[0]) / (span[1] - span[0]) * pixels
        ticks = _shortened(named, max(apart - px(8), px(_LONGEST_LABEL)))
        widths = [width_of(text, px(11)) for _, text in ticks]
        if all((left + right) / 2 + px(8) <= apart for left, right in pairwise(widths)):
            break
    return ticks


def _shortened(named: dict[float, str], width: float) -> Ticks:
    return [(place, elided(one_line(text), px(11), False, width)) for place, text in named.items()]


def _thinned(ticks: Ticks, least_apart: float) -> Ticks:
    if len(ticks) < 2:
        return ticks
    return ticks[:: math.ceil(least_apart / (ticks[1][0] - ticks[0][0])) or 1]


def _cells(box: QRectF) -> tuple[slice, slice]:
    down, across = (
        slice(max(int(start) // _GRAIN, 0), max(int(end) // _GRAIN + 1, 0))
        for start, end in ((box.top(), box.bottom()), (box.left(), box.right()))
    )
    return down, across

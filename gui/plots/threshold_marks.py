"""The thresholds of a plane's regions, written along its axes."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPen

from core.explain.regions import Boundary, Plane
from gui.plot import Plot, Ticks
from gui.plots.label_room import spread_out
from gui.theme import colour, faded, px
from gui.widgets import paint
from gui.widgets.text import width_of

_TEXT, _LINE, _GAP = 11, 12, 7
_REACH_ACROSS, _REACH_UP = 24, 9  # how far a label may stand from its line
_MOST = 14  # on one axis

Span = tuple[float, float]


class _Mark(NamedTuple):
    """Lengths are pixels from the low end of its axis."""

    boundary: Boundary
    at: float
    label_at: float
    length: float


class ThresholdMarks:
    """Crowded labels move a little apart. Past that, those furthest from the root are left out."""

    def __init__(self, plot: Plot, plane: Plane, across: Span, up: Span) -> None:
        self._plot, self._spans = plot, (across, up)
        self._lengths = plot.area.width(), plot.area.height()
        self._across, self._up = (self._placed(plane, axis) for axis in (0, 1))
        self.width = max((_width(one.boundary) + 2 for one in self._up), default=0)

    def clear_of(self, x_ticks: Ticks, y_ticks: Ticks) -> tuple[Ticks, Ticks]:
        """Those of the axes' own ticks that no threshold covers."""

        def clear(axis: int, value: float, length: float) -> bool:
            at, marks = self._along(axis, value), self._up if axis else self._across
            return all(abs(at - one.label_at) >= (length + one.length) / 2 for one in marks)

        return (
            [
                tick
                for tick in x_ticks
                if clear(0, tick[0], width_of(tick[1], px(_TEXT)) + px(_GAP))
            ],
            [tick for tick in y_ticks if clear(1, tick[0], px(_LINE))],
        )

    def draw(self, painter: QPainter) -> None:
        """Dots lead to the axis from a boundary that stops short of it."""
        plot, size, ink = self._plot, px(_TEXT), colour("ink")
        left, foot = plot.area.left(), plot.area.bottom()
        ticks, leads = [], []
        for boundary, at, label_at, _ in self._across:
            x, text = left + label_at, boundary.text
            paint.draw_text(painter, x, foot + 4 + size * 0.7, text, size, ink, True, paint.CENTRE)
            ticks.append(QLineF(left + at, foot, x + (at - label_at) * 0.6, foot + 4))
            if boundary.begins > plot.y_range[0]:
                leads.append(QLineF(left + at, foot, left + at, plot.y_pixel(boundary.begins)))
        for boundary, at, label_at, _ in self._up:
            y = foot - label_at
            if _width(boundary) <= plot.ticks_width:  # which a drag holds still
                paint.draw_text(painter, left - 6, y, boundary.text, size, ink, True, paint.RIGHT)
            ticks.append(QLineF(left, foot - at, left - 4, y))
            if boundary.begins > plot.x_range[0]:
                leads.append(QLineF(left, foot - at, plot.x_pixel(boundary.begins), foot - at))
        painter.setPen(QPen(ink, 1))
        painter.drawLines(ticks)
        dots = QPen(faded("muted", 0.8 if plot.is_figure else 0.5), 0.9, c=Qt.PenCapStyle.FlatCap)
        dots.setDashPattern([1.2, 4.5])  # far enough apart not to pass for a boundary
        painter.setPen(dots)
        painter.drawLines(leads)

    def _along(self, axis: int, value: float) -> float:
        low, high = self._spans[axis]
        return (value - low) / (high - low) * self._lengths[axis]

    def _placed(self, plane: Plane, axis: int) -> list[_Mark]:
        low, high = self._spans[axis]
        found = [one for one in plane.boundaries(is_across=not axis) if low < one.place < high]
        wanted = [
            (self._along(axis, one.place), px(_LINE) if axis else _width(one) + px(_GAP))
            for one in found[:_MOST]
        ]
        ends = -px(_GAP), self._lengths[axis] + px(_GAP)
        middles = spread_out(wanted, ends, px(_REACH_UP if axis else _REACH_ACROSS))
        return [
            _Mark(found[one], wanted[one][0], at, wanted[one][1]) for one, at in middles.items()
        ]


def _width(boundary: Boundary) -> float:
    return width_of(boundary.text, px(_TEXT), True)

"""Training, test and cross-validated scores against the number of leaves."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from core.evaluate.curves import Curve, Series
from core.explain import accuracy
from core.language import tr, whole
from gui.plot import KEY_STEPS, Ticks, padded
from gui.plots.key import block_swatch, line_swatch
from gui.plots.tile_plot import TilePlot
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.text import width_of

# Colour is for classes, so the lines differ by weight and dash.
_STROKES = {
    Series.TRAINING: ("muted", 1.5, Qt.PenStyle.DotLine),
    Series.TEST: ("ink", 1.5, Qt.PenStyle.DashLine),
    Series.VALIDATED: ("accent", 2.5, Qt.PenStyle.SolidLine),
}
_MOST_POINTS, _MOST_DOTS = 500, 40


class CurvePlot(TilePlot):
    """Its axis of leaves is logarithmic, since small trees differ most. Points go by place."""

    tried = Signal(int)  # under the pointer, during a drag
    picked = Signal(int)
    above_axes = 28  # for the points' settings

    def __init__(self, name: str) -> None:
        super().__init__(name, "")
        self.explain(tr("Click or drag to a point, or press the arrow keys, to grow that tree."))
        self.curve: Curve | None = None
        self.current: int | None = None
        self.dragged: int | None = None
        self._caption = ""

    def show_instead(self, notice: str) -> None:
        self.curve = self.current = self.dragged = None
        super().show_instead(notice)

    def show_curve(self, curve: Curve, current: int | None, caption: str) -> None:
        """An upright line stands at `current`, with the caption as its handle."""
        self.current, self._caption = current, caption
        if curve is not self.curve:
            self.curve, self._sizes = curve, np.log(curve.leaves)
            # Every small tree is drawn, and ever fewer of the large ones.
            ranks = np.geomspace(1, len(curve.leaves), _MOST_POINTS).round().astype(int)
            self._drawn = curve.by_size[np.unique(ranks) - 1]
            key = {
                accuracy.SERIES_NAMES[series](): line_swatch(*_STROKES[series])
                for series in curve.series
            }
            if curve.band:
                key[tr("Best")] = _draw_ring
                key[tr("One standard error")] = _draw_diamond
                key[tr("within one standard error of the best")] = block_swatch("accent_wash")
            if self.is_figure and current is not None:
                key[tr("this tree")] = _draw_upright
            self.show_axes(tr("Leaves (on a logarithmic scale)"), curve.yardstick.name, key)
            across = padded(self._sizes.min(), max(self._sizes.max(), math.log(2)), 0.04)
            up = padded(*curve.span, 0.08)
            ticks = self.percent_ticks if curve.yardstick.is_share else self.round_ticks
            self.frame(across, up, _leaf_ticks(*across), ticks(*up, 440 if self.is_figure else 220))
        self.viewport().update()

    def x_of(self, place: int) -> float:
        """A point's pixel along the axis."""
        return float(self.x_pixel(self._sizes[place]))

    def draw_figures(self, painter: QPainter) -> None:
        if (curve := self.curve) is None:
            return
        area, drawn = self.area, self._drawn
        if curve.band:
            top, bottom = sorted(map(self.y_pixel, curve.band))
            band = QRectF(area.left(), top, area.width(), max(bottom - top, 1))
            painter.fillRect(band, colour("accent_wash"))
        self._draw_settings(painter, curve)
        for series, scores in curve.series.items():
            tone, weight, dash = _STROKES[series]
            painter.setPen(QPen(colour(tone), weight, dash))
            painter.drawPolyline(self.points(self._sizes[drawn], scores[drawn]))
            if len(drawn) <= _MOST_DOTS:
                self.draw_dots(painter, self._sizes[drawn], scores[drawn], colour(tone), px(5))
        for place, mark in ((curve.best, _draw_ring), (curve.within_one_error, _draw_diamond)):
            if place is not None and (validated := curve.validated) is not None:
                mark(painter, QPointF(self.x_of(place), self.y_pixel(validated[place])))

    def _draw_settings(self, painter: QPainter, curve: Curve) -> None:
        """Over the axes: the current point's handle, and the others' settings where they fit."""
        area, size, accent = self.area, px(11), colour("accent")
        y, taken = area.top() - px(12), []

        def box(place: int, width: float) -> QRectF:
            left = min(max(self.x_of(place) - width / 2, 1), self.width() - width - 1)
            return QRectF(left, 0, width, 1)

        if self.current is not None and self.is_figure:
            text, x = self._caption, self.x_of(self.current)
            taken.append(box(self.current, width_of(text, size, True) + px(12)))
            painter.setPen(QPen(colour("ink"), 0.8))
            painter.drawLine(QLineF(x, area.top() - px(3), x, area.bottom()))
            middle = taken[0].center().x()
            paint.draw_text(painter, middle, y, text, size, colour("ink"), True, paint.CENTRE)
        elif self.current is not None:
            text, x = f"‹ {self._caption} ›", self.x_of(self.current)
            taken.append(box(self.current, paint.pill_width(text, px(12))))
            painter.setPen(QPen(accent, 1.5))
            painter.drawLine(QLineF(x, y, x, area.bottom()))
            middle = taken[0].center().x()
            paint.draw_pill(painter, middle, y, text, px(12), accent, accent, colour("on_accent"))
        for place in self._drawn[:_MOST_DOTS].tolist():
            text = accuracy.point_name(curve, place)
            own = box(place, width_of(text, size) + px(12))
            if not any(map(own.intersects, taken)):
                taken.append(own)
                painter.fillRect(
                    QRectF(self.x_of(place), area.top() - px(3), 1, px(5)), colour("edge")
                )
                x = own.center().x()
                paint.draw_text(painter, x, y, text, size, colour("muted"), align=paint.CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and event.position().y() > self._key_foot:
            self._drag_to(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.dragged is not None:
            self._drag_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.dragged is not None:
            place, self.dragged = self.dragged, None
            self.picked.emit(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.curve is not None and (step := KEY_STEPS.get(event.key())):
            self.picked.emit(self.curve.beside(self.current, step))
        else:
            event.ignore()

    @property
    def _key_foot(self) -> float:
        return self.area.top() - px(self.above_axes)

    def _drag_to(self, point: QPointF) -> None:
        if self.curve is not None:
            place = self.curve.nearest(math.exp(self.data_at(point)[0]))
            if place != self.dragged:
                self.dragged = place
                self.tried.emit(place)


def _leaf_ticks(low: float, high: float) -> Ticks:
    """Round numbers of leaves, for an axis between these logarithms."""
    steps = range(1, 9) if high < math.log(10) else (1, 2, 5) if high < math.log(500) else (1, 3)
    counts = (step * 10**power for power in range(7) for step in steps)
    return [(math.log(count), whole(count)) for count in counts if low <= math.log(count) <= high]


def _draw_upright(painter: QPainter, middle: QPointF) -> None:
    painter.setPen(QPen(colour("ink"), 0.8))
    painter.drawLine(QLineF(middle - QPointF(0, px(7)), middle + QPointF(0, px(7))))


def _draw_ring(painter: QPainter, middle: QPointF) -> None:
    painter.setPen(QPen(colour("accent"), 2))
    painter.setBrush(paint.NO_BRUSH)
    painter.drawEllipse(middle, px(8), px(8))


def _draw_diamond(painter: QPainter, middle: QPointF) -> None:
    painter.setPen(QPen(colour("ink"), 1.5))
    painter.setBrush(colour("paper"))
    across, up = QPointF(px(6), 0), QPointF(0, px(6))
    painter.drawPolygon([middle - across, middle - up, middle + across, middle + up])

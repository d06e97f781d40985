"""A plot in the theme, painted in pixels.

pyqtgraph chooses its ticks. It places and paints its own axes, since pyqtgraph's take milliseconds
over each change, and are laid out only after the next paint.
"""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QPainter,
    QPen,
    QPolygonF,
    QRegion,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu

from core.arrays import Floats, Ints
from core.explain.thresholds import Histogram
from core.language import tr
from core.words import decimals, localised, sentences
from gui.export.requests import Exportable, offer_to_export
from gui.theme import PRINT, colour, look, px
from gui.widgets import paint
from gui.widgets.controls import offer, pop_up
from gui.widgets.enlarging import EnlargeButton, toggle_enlarged
from gui.widgets.inks import class_ink, fill_class
from gui.widgets.text import elided, tip, width_of, wrapped

Ticks = Sequence[tuple[float, str]]
KEY_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_MOST_STROKED = 60
_TITLE_ROOM = 17
_LARGEST = 1e300  # so that the ends of a range can be subtracted
_SLACK = 1e-6  # of a pixel, for a tick at the very end of its axis


class Plot(pg.GraphicsView, Exportable):  # type: ignore[misc]
    """Subclasses paint in `draw`. With `in_tile`, its tile has the Enlarge button."""

    area_resized = Signal()
    area = QRectF()  # within the axes
    own_ticks_width = 0.0  # of labels that `draw` adds to the upright axis
    ticks_width = 0.0  # the room for all of that axis's labels
    label_reach = 0  # how far a label may pass either end of the level axis
    has_level_axis = True
    _is_made = False

    def __init__(
        self, name: str, caption: str, *, is_ruled: bool = True, in_tile: bool = False
    ) -> None:
        self._titles = "", ""
        self._enlarge: EnlargeButton | None = None
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(caption)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # by the scene
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._tick_chooser = pg.AxisItem("left")
        self._tick_chooser.setStyle(maxTickLevel=0)
        self._tick_chooser.setTickDensity(0.9)
        self.x_range = self.y_range = (0.0, 1.0)
        self._is_ruled = is_ruled
        self.ticks: tuple[Ticks | None, Ticks] = (None, ())
        if not in_tile:
            self._enlarge = EnlargeButton(self)
            self._enlarge.setParent(self)
            self._enlarge.setProperty("role", "outline")
            self._enlarge.hide()
        self._is_made = True
        self.restyle()
        look.changed.connect(self.restyle)

    def name_axes(self, across: str, up: str) -> None:
        """An axis with an empty title takes no room for one."""
        if (across, up) != self._titles:
            self._titles = across, up
            self.restyle()

    def drop_upright_title(self) -> None:
        """For a plot whose neighbour has the same one."""
        self.name_axes(self._titles[0], "")

    def restyle(self) -> None:
        """Follow the theme and the text size."""
        self._make_room_for_ticks()

    def margins(self) -> QMarginsF:
        """Round the area."""
        across, up = (px(_TITLE_ROOM) if title else 0 for title in self._titles)
        if self.is_figure:
            across, up = (px(_TITLE_ROOM) * len(lines) for lines in self._title_lines())
            up += 4 * bool(up)
        across += self.level_axis_height() * self.has_level_axis
        return QMarginsF(up + self.ticks_width, px(self.headroom()), px(8), across)

    def level_axis_height(self) -> int:
        """The room for its labels."""
        return px(20)

    def lay_out(self) -> None:
        """Place the area within the margins, and repaint."""
        before, area = self.area, QRectF(self.rect()).marginsRemoved(self.margins())
        self.area = QRectF(area.x(), area.y(), max(area.width(), 1), max(area.height(), 1))
        self.viewport().update()
        if self.area.size() != before.size():
            self.area_resized.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self._is_made:
            self.lay_out()

    @property
    def needs_key(self) -> bool:
        """Whether, as a `twin`, it has colours for classes that it does not name."""
        return False

    def headroom(self) -> int:
        """Pixels above the axes, at normal text size."""
        return 8

    def frame(
        self,
        x: tuple[float, float],
        y: tuple[float, float],
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
    ) -> None:
        """Set what the axes span. Without ticks, an axis chooses its own."""
        self.x_range, self.y_range = _drawable(x), _drawable(y)
        self.ticks = x_ticks, self.round_ticks(*self.y_range) if y_ticks is None else y_ticks
        self._make_room_for_ticks()

    def mark_axes(self, x_ticks: Ticks | None, y_ticks: Ticks) -> None:
        """Change the ticks alone, so that nothing moves."""
        self.ticks = x_ticks, y_ticks
        self.viewport().update()

    def _make_room_for_ticks(self) -> None:
        widths = (width_of(text, px(11)) for _, text in self.ticks[1])
        self.ticks_width = max([self.own_ticks_width, *widths]) + 8
        self.lay_out()

    def round_ticks(self, low: float, high: float, pixels: float = 150) -> Ticks:
        """Round numbers between these, for an axis about this long."""
        ((spacing, _),) = self._tick_chooser.tickSpacing(low, high, pixels)
        first = math.ceil(low / spacing) * spacing
        values = [first + step * spacing for step in range(int((high - first) / spacing) + 1)]
        texts = self._tick_chooser.tickStrings(values, 1, spacing)
        return list(zip(values, map(localised, texts), strict=True))

    # Between data and pixels

    def x_pixel(self, x: Any) -> Any:
        (low, high), area = self.x_range, self.area
        return area.left() + (x - low) / (high - low) * area.width()

    def y_pixel(self, y: Any) -> Any:
        (low, high), area = self.y_range, self.area
        return area.bottom() - (y - low) / (high - low) * area.height()

    def to_pixels(self) -> QTransform:
        """For painting in the data's own coordinates."""
        (left, right), (foot, top), area = self.x_range, self.y_range, self.area
        across, up = area.width() / (right - left), area.height() / (foot - top)
        return QTransform(across, 0, 0, up, self.x_pixel(0), self.y_pixel(0))

    def data_at(self, point: QPointF) -> tuple[float, float]:
        """Kept within the axes."""
        area = self.area
        shares = (
            (point.x() - area.left()) / area.width(),
            (area.bottom() - point.y()) / area.height(),
        )
        x, y = (
            low + min(max(share, 0.0), 1.0) * (high - low)
            for share, (low, high) in zip(shares, (self.x_range, self.y_range), strict=True)
        )
        return x, y

    def points(self, x: Floats | Ints, y: Floats | Ints) -> QPolygonF:
        polygon: QPolygonF = pg.functions.create_qpolygonf(len(x))
        if len(x):
            coordinates = pg.functions.ndarray_from_qpolygonf(polygon)
            coordinates[:, 0] = self.x_pixel(np.clip(x, -_LARGEST, _LARGEST))
            coordinates[:, 1] = self.y_pixel(np.clip(y, -_LARGEST, _LARGEST))
        return polygon

    # Painting

    def draw(self, painter: QPainter) -> None:
        """Over the axes."""

    def draw_line(self, painter: QPainter, x: Floats | Ints, y: Floats | Ints, pen: QPen) -> None:
        painter.setPen(pen)
        points = self.points(x, y)
        if len(x) > _MOST_STROKED and not self.is_figure:
            # A wide stroke through hundreds of corners takes milliseconds; two hairlines do not.
            painter.setPen(QPen(pen.color(), 0))
            painter.drawPolyline(points.translated(0.7, 0.7))
        painter.drawPolyline(points)

    def draw_dots(
        self, painter: QPainter, x: Floats | Ints, y: Floats | Ints, ink: QColor, size: float
    ) -> None:
        cap = Qt.PenCapStyle.RoundCap if size > 3 else Qt.PenCapStyle.SquareCap
        painter.setRenderHint(paint.ANTIALIASING, size > 3 or self.is_figure)
        painter.setPen(QPen(ink, size, c=cap))
        painter.drawPoints(self.points(x, y))
        painter.setRenderHint(paint.ANTIALIASING)

    def draw_histogram(
        self, painter: QPainter, histogram: Histogram, colours: Sequence[int], height: float
    ) -> None:
        """Stacked from the foot of the plot, with the tallest bin `height` pixels high."""
        edges = self.x_pixel(np.clip(histogram.edges, -_LARGEST, _LARGEST)).tolist()
        heights = histogram.counts * (height / histogram.counts.sum(axis=0).max())
        tops = self.area.bottom() - heights.cumsum(axis=0)
        painter.setPen(paint.NO_PEN)
        for line, (own_tops, own_heights) in enumerate(
            zip(tops.tolist(), heights.tolist(), strict=True)
        ):
            bars = [
                QRectF(left, top, max(right - left - 1, 1), tall)
                for left, right, top, tall in zip(
                    edges, edges[1:], own_tops, own_heights, strict=False
                )
                if tall
            ]
            if colours and look.theme is PRINT:
                for bar in bars:
                    fill_class(painter, bar, colours[line], PRINT)
                continue
            painter.setBrush(class_ink(colours[line], look.theme) if colours else colour("neutral"))
            painter.drawRects(bars)

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        painter.fillRect(exposed.boundingRect(), colour("paper"))
        self.draw_whole(painter)

    def draw_whole(self, painter: QPainter) -> None:
        """All but the paper."""
        if self.area.width() <= 1 or self.area.height() <= 1:
            return
        painter.setRenderHint(paint.ANTIALIASING)
        if self._is_ruled:
            self._draw_rules(painter)
        self._draw_upright_labels(painter)
        if self.has_level_axis:
            self.draw_level_axis(painter)
        self._draw_titles(painter)
        if self.is_figure:
            self._draw_tick_marks(painter)
        self.draw(painter)

    def _draw_rules(self, painter: QPainter) -> None:
        area = self.area
        for value, _ in self.ticks[1]:
            y = self.y_pixel(value)
            if self.is_figure:  # which has no pixels to keep to
                painter.setPen(QPen(colour("line"), 0.5 if look.theme is PRINT else 1))
                painter.drawLine(QLineF(area.left(), y, area.right(), y))
            else:
                painter.fillRect(QRectF(area.left(), round(y), area.width(), 1), colour("line"))

    def _draw_upright_labels(self, painter: QPainter) -> None:
        area, size, ink = self.area, px(11), colour("muted")
        for value, text in self.ticks[1]:
            y, fits = self.y_pixel(value), width_of(text, size) + 4 <= self.ticks_width
            if fits and area.top() - _SLACK <= y <= area.bottom() + _SLACK:
                paint.draw_text(painter, area.left() - 4, y, text, size, ink, align=paint.RIGHT)

    def draw_level_axis(self, painter: QPainter) -> None:
        """Its line, and the labels that have room."""
        area, size, ink, ticks = self.area, px(11), colour("muted"), self.ticks[0]
        painter.setRenderHint(paint.ANTIALIASING, self.is_figure)
        painter.setPen(QPen(colour("edge"), 1))
        painter.drawLine(QLineF(area.left(), area.bottom() + 1, area.right(), area.bottom() + 1))
        painter.setRenderHint(paint.ANTIALIASING)
        y = area.bottom() + 4 + size * 0.61
        if ticks is None:
            ticks = self.round_ticks(*self.x_range, area.width())
        free = -math.inf  # where the last label ends
        for value, text in sorted(ticks):
            x, half = self.x_pixel(value), width_of(text, size) / 2
            overhang = max(half - self.label_reach, 0) - _SLACK
            if max(area.left() + overhang, free + half) <= x <= area.right() - overhang:
                paint.draw_text(painter, x, y, text, size, ink, align=paint.CENTRE)
                free = x + half + 2

    def _draw_tick_marks(self, painter: QPainter) -> None:
        """On paper, a value is read off with a ruler."""
        area, (across, up) = self.area, self.ticks
        painter.setPen(QPen(colour("neutral"), 0.8))
        for value, _ in across or ():
            x = self.x_pixel(value)
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 3))
        for value, _ in () if self._is_ruled else up:
            y = self.y_pixel(value)
            painter.drawLine(QLineF(area.left() - 3, y, area.left(), y))

    def _title_lines(self) -> list[list[str]]:
        """Across and up. On screen a long title is shortened, and in a figure it is wrapped."""
        area, x = self.area, self.area.center().x()
        rooms = 2 * min(x, self.width() - x), area.height() + 2 * area.top()
        if not self.is_figure:
            pairs = zip(self._titles, rooms, strict=True)
            return [[elided(title, px(11), False, room)] * bool(title) for title, room in pairs]
        rooms = self.width() - 70, self.height() - 50  # not by the area, which the lines decide
        return [
            wrapped(title, px(12), False, max(room, 60), 2) if title else []
            for title, room in zip(self._titles, rooms, strict=True)
        ]

    def _draw_titles(self, painter: QPainter) -> None:
        size, ink = (px(12), colour("ink")) if self.is_figure else (px(11), colour("muted"))
        centre, line, (across, up) = self.area.center(), px(_TITLE_ROOM), self._title_lines()
        for above, text in enumerate(reversed(across)):
            y = self.height() - (above + 0.5) * line - 1
            paint.draw_text(painter, centre.x(), y, text, size, ink, align=paint.CENTRE)
        painter.save()
        painter.rotate(-90)
        for place, text in enumerate(up):
            y = (place + 0.5) * line
            paint.draw_text(painter, -centre.y(), y, text, size, ink, align=paint.CENTRE)
        painter.restore()

    # Input. The plots neither pan nor zoom, so pyqtgraph's own handlers are bypassed.

    def mousePressEvent(self, event: Any) -> None:
        event.accept()

    def mouseMoveEvent(self, event: Any) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: Any) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: Any) -> None:
        event.ignore()

    def enterEvent(self, event: QEnterEvent) -> None:
        """The button shows only under the pointer, so that at rest it covers nothing."""
        if self._enlarge is not None:
            self._enlarge.resize(self._enlarge.sizeHint())
            self._enlarge.move(self.width() - self._enlarge.width(), 0)
            self._enlarge.show()

    def leaveEvent(self, event: QEvent) -> None:
        if self._enlarge is not None:
            self._enlarge.hide()

    def explain(self, hint: str) -> None:
        """For a plot that can be handled."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setToolTip(tip(sentences(hint, tr("Right-click to export it."))))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        def fill(menu: QMenu) -> None:
            offer(menu, tr("Enlarge or put back"), self.toggle_enlarged)
            if self.choice or self.twin:
                offer_to_export(menu, self)

        pop_up(self, event.globalPos(), fill)

    def toggle_enlarged(self) -> None:
        toggle_enlarged(self)

    def as_figure(self) -> Self:
        """Call it before the plot is given anything to show."""
        self.is_figure = True
        self.restyle()
        return self


def share_ticks() -> Ticks:
    """For an axis from 0 to 1."""
    return (0, "0"), (0.5, decimals(0.5, 1)), (1, "1")


def padded(low: float, high: float, share: float = 0.06) -> tuple[float, float]:
    """The range, with a margin at each end."""
    low, high = _drawable((low, high))
    low, high = low - (high - low) * share, high + (high - low) * share
    # On a coarse grid, so that a small edit leaves the axes as they were.
    grain = 2.0 ** math.floor(math.log2(high - low)) / 32
    return math.floor(low / grain) * grain, math.ceil(high / grain) * grain


def _drawable(span: tuple[float, float]) -> tuple[float, float]:
    low, high = (min(max(float(end), -_LARGEST), _LARGEST) for end in span)
    least = max(abs(low) * 1e-12, 1e-290)
    if high - low >= least:
        return low, high
    margin = least if high > low else abs(low) / 20 + least if low else 0.5
    return low - margin, high + margin

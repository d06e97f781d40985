"""A pyqtgraph plot in the theme, with a layer to paint on in pixels, that can be saved."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QPainter,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QMenu

from core.arrays import Floats, Ints
from core.explain.thresholds import Histogram
from core.language import tr
from core.words import decimals, localised, sentences
from gui.export import saving
from gui.export.images import Picture
from gui.theme import class_colour, colour, font, look, px
from gui.widgets import paint
from gui.widgets.controls import offer, pop_up
from gui.widgets.enlarging import EnlargeButton, toggle_enlarged
from gui.widgets.text import elided, tip, width_of

Ticks = Sequence[tuple[float, str]]
KEY_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_MOST_STROKED = 60
_TITLE_ROOM = 17
_LARGEST = 1e300  # pyqtgraph subtracts the ends of a range


class _LocalAxis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [localised(text) for text in super().tickStrings(values, scale, spacing)]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Subclasses paint in `draw`. With `in_tile`, its tile has the Enlarge button."""

    def __init__(
        self, name: str, caption: str, *, is_ruled: bool = True, in_tile: bool = False
    ) -> None:
        self._titles = "", ""
        self._enlarge: EnlargeButton | None = None
        super().__init__(enableMenu=False, axisItems={"bottom": _LocalAxis("bottom")})
        self.setObjectName(name)
        self.setAccessibleName(caption)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setRenderHint(paint.ANTIALIASING)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        # pyqtgraph makes this menu even when menus are off, and gives it no owner.
        self.plotItem.ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.disableAutoRange()
        self.x_range = self.y_range = (0.0, 1.0)
        self._is_ruled = is_ruled
        self._ticks: tuple[Ticks | None, Ticks | None] = (None, None)
        if not in_tile:
            self._enlarge = EnlargeButton(self)
            self._enlarge.setParent(self)
            self._enlarge.setProperty("role", "outline")
            self._enlarge.hide()
        self._cache_axes(True)
        self.restyle()
        look.changed.connect(self.restyle)

    def name_axes(self, across: str, up: str) -> None:
        """An axis with an empty title takes no room for one."""
        if (across, up) != self._titles:
            self._titles = across, up
            self.restyle()

    def restyle(self) -> None:
        """Follow the theme and the text size."""
        across, up = (px(_TITLE_ROOM) if title else 0 for title in self._titles)
        self.setBackground(colour("paper"))
        self.plotItem.layout.setContentsMargins(up, px(self.headroom()), px(8), across)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setStyle(tickFont=font(px(11)), tickLength=0, tickTextOffset=4, maxTickLevel=0)
            axis.setTickDensity(0.9)
            axis.setTextPen(colour("muted"))
            axis.setPen(colour("edge") if side == "bottom" else pg.mkPen(None))
        self.getAxis("bottom").setHeight(px(20))
        self._make_room_for_ticks()

    def _cache_axes(self, on_screen: bool) -> None:
        """As pixels they repaint at once, but an export needs them as lines and text."""
        modes = QGraphicsItem.CacheMode
        for side in ("left", "bottom"):
            self.getAxis(side).setCacheMode(
                modes.DeviceCoordinateCache if on_screen else modes.NoCache
            )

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
        x, y = _drawable(x), _drawable(y)
        if (x, y) != (self.x_range, self.y_range):
            self.x_range, self.y_range = x, y
            self.plotItem.setRange(xRange=x, yRange=y, padding=0)
        if y_ticks is None:
            y_ticks = self.round_ticks(*y)
        if (x_ticks, y_ticks) != self._ticks:
            self._ticks = x_ticks, y_ticks
            for side, ticks in zip(("bottom", "left"), self._ticks, strict=True):
                self.getAxis(side).setTicks(None if ticks is None else [list(ticks)])
        self._make_room_for_ticks()
        self.viewport().update()

    def _make_room_for_ticks(self) -> None:
        """pyqtgraph leaves out a label that is wider than its axis."""
        width = max((width_of(text, px(11)) for _, text in self._ticks[1] or ()), default=0) + 8
        if width != self.getAxis("left").fixedWidth:
            self.getAxis("left").setWidth(width)

    def round_ticks(self, low: float, high: float, pixels: float = 150) -> Ticks:
        axis = self.getAxis("left")
        spacing, values = axis.tickValues(low, high, pixels)[0]
        return list(zip(values, map(localised, axis.tickStrings(values, 1, spacing)), strict=True))

    # Between data and pixels

    @property
    def area(self) -> QRectF:
        return QRectF(self.plotItem.vb.geometry())

    def x_pixel(self, x: Any) -> Any:
        (low, high), area = self.x_range, self.area
        return area.left() + (x - low) / (high - low) * area.width()

    def y_pixel(self, y: Any) -> Any:
        (low, high), area = self.y_range, self.area
        return area.bottom() - (y - low) / (high - low) * area.height()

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
        """Over the plot's own items."""

    def draw_line(self, painter: QPainter, x: Floats | Ints, y: Floats | Ints, pen: QPen) -> None:
        painter.setPen(pen)
        points = self.points(x, y)
        if len(x) > _MOST_STROKED:
            # A wide stroke through hundreds of corners takes milliseconds; two hairlines do not.
            painter.setPen(QPen(pen.color(), 0))
            painter.drawPolyline(points.translated(0.7, 0.7))
        painter.drawPolyline(points)

    def draw_dots(
        self, painter: QPainter, x: Floats | Ints, y: Floats | Ints, ink: QColor, size: float
    ) -> None:
        cap = Qt.PenCapStyle.RoundCap if size > 3 else Qt.PenCapStyle.SquareCap
        painter.setRenderHint(paint.ANTIALIASING, size > 3)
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
            painter.setBrush(class_colour(colours[line]) if colours else colour("neutral"))
            painter.drawRects(
                [
                    QRectF(left, top, max(right - left - 1, 1), tall)
                    for left, right, top, tall in zip(
                        edges, edges[1:], own_tops, own_heights, strict=False
                    )
                    if tall
                ]
            )

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawBackground(painter, rect)
        if self._is_ruled:
            area = self.area
            for value, _ in self._ticks[1] or ():
                painter.fillRect(
                    QRectF(area.left(), round(self.y_pixel(value)), area.width(), 1), colour("line")
                )

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.area.width() > 1 and self.area.height() > 1:
            self._draw_titles(painter)
            self.draw(painter)

    def _draw_titles(self, painter: QPainter) -> None:
        area, size, ink, middle = self.area, px(11), colour("muted"), px(_TITLE_ROOM) / 2
        across, up = self._titles
        if across:
            x = area.center().x()
            text = elided(across, size, False, 2 * min(x, self.width() - x))
            paint.draw_text(
                painter, x, self.height() - middle - 1, text, size, ink, align=paint.CENTRE
            )
        if up:
            painter.save()
            painter.rotate(-90)
            text = elided(up, size, False, area.height() + 2 * area.top())
            paint.draw_text(
                painter, -area.center().y(), middle, text, size, ink, align=paint.CENTRE
            )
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
        self.setToolTip(tip(sentences(hint, tr("Right-click to save the picture."))))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        def fill(menu: QMenu) -> None:
            offer(menu, tr("Enlarge or put back"), self.toggle_enlarged)
            offer(menu, tr("Save picture…"), lambda: saving.save_picture(self, self.picture()))
            offer(menu, tr("Copy picture"), lambda: saving.copy_picture(self.picture()))

        pop_up(self, event.globalPos(), fill)

    def toggle_enlarged(self) -> None:
        toggle_enlarged(self)

    def picture(self) -> Picture:
        size, title = QSizeF(self.viewport().size()), px(26)

        def draw(painter: QPainter) -> None:
            self._cache_axes(False)
            with look.for_export():
                self.restyle()
                paint.draw_text(
                    painter, 8, title / 2, self.accessibleName(), px(12), colour("ink"), True
                )
                self.render(painter, QRectF(QPointF(0, title), size), self.viewport().rect())
            self.restyle()
            self._cache_axes(True)

        width = max(size.width(), width_of(self.accessibleName(), px(12), True) + 16)
        return Picture(self.accessibleName(), width, size.height() + title, draw)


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

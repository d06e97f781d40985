"""The keys to classes, for each kind of mark that stands for one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from core.explain.regions import Plane
from core.fit import Fit
from core.language import tr
from gui.plots.key import Swatch
from gui.plots.region_drawing import draw_unknown, fill_in_print
from gui.theme import PRINT, colour, look
from gui.widgets import paint
from gui.widgets.inks import class_ink, fill_class
from gui.widgets.markers import draw_marker


def of_markers(fit: Fit, *, with_shapes: bool = True) -> dict[str, Swatch]:
    """For rows or leaves."""

    def draw(place: int, painter: QPainter, middle: QPointF) -> None:
        draw_marker(painter, middle, 4.5, place * with_shapes, class_ink(place, look.theme))

    return _each_class(fit, draw)


def of_bars(fit: Fit) -> dict[str, Swatch]:
    """For bars."""

    def draw(place: int, painter: QPainter, middle: QPointF) -> None:
        fill_class(painter, QRectF(middle.x() - 8, middle.y() - 5, 16, 10), place, look.theme)

    return _each_class(fit, draw)


def of_regions(plane: Plane, *, with_answers: bool = True) -> dict[str, Swatch]:
    """In print, each marker stands on the pattern of its class's regions."""

    def draw(place: int, painter: QPainter, middle: QPointF) -> None:
        if look.theme is PRINT and with_answers:
            box = QRectF(middle.x() - 11, middle.y() - 7.5, 22, 15)
            fill_in_print(painter, box, plane, place)
            painter.setPen(QPen(colour("neutral"), 0.5))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawRect(box)
        draw_marker(painter, middle, 4, place)

    key = _each_class(plane.fit, draw)
    if plane.fit.data.target.blanks[plane.rows].any():
        key[tr("a row to predict")] = lambda painter, middle: draw_unknown(painter, middle, 4)
    return key


def _each_class(fit: Fit, draw: Callable[[int, QPainter, QPointF], None]) -> dict[str, Swatch]:
    classes = zip(fit.tree.classes, fit.colours, strict=True)
    return {name: partial(draw, place) for name, place in classes}

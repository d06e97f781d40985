"""The mark of a row or a leaf in a plot. In print, each class has a shape of its own."""

import math
from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gui.theme import PRINT, colour, look
from gui.widgets import paint
from gui.widgets.inks import class_ink

# After the circle: its corners, the first one's bearing in degrees, and how far they reach.
_SHAPES = (
    (3, 0, (1.35,)),
    (4, 45, (1.25,)),
    (4, 0, (1.35,)),
    (3, 180, (1.35,)),
    (10, 0, (1.45, 0.65)),
    (8, 45, (1.45, 0.5)),
)


def draw_marker(
    painter: QPainter, middle: QPointF, radius: float, place: int, fill: QColor | None = None
) -> None:
    """For a class's place in the palette. A value has the first shape, and a `fill` of its own."""
    painter.setPen(QPen(colour("ink"), 0.7) if look.theme is PRINT else paint.NO_PEN)
    painter.setBrush(fill or class_ink(place, look.theme))
    draw_shape(painter, middle, radius, place)


def draw_shape(painter: QPainter, middle: QPointF, radius: float, place: int) -> None:
    """`draw_marker`, with the painter's own pen and brush."""
    if look.theme is PRINT and (shape := place % (len(_SHAPES) + 1)):
        painter.drawPolygon(_outline(shape - 1, radius).translated(middle))
    else:
        painter.drawEllipse(middle, radius, radius)


@cache
def _outline(shape: int, radius: float) -> QPolygonF:
    count, bearing, reaches = _SHAPES[shape]
    outline = QPolygonF()
    for corner in range(count):
        angle = math.radians(bearing + 360 * corner / count)
        outline.append(
            QPointF(math.sin(angle), -math.cos(angle)) * radius * reaches[corner % len(reaches)]
        )
    return outline

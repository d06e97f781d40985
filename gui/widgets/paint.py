"""Marks that cards, tables and plots all draw."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from gui.theme import class_colour, font
from gui.widgets.text import width_of

W = TypeVar("W", bound=QWidget)
NO_PEN = QPen(Qt.PenStyle.NoPen)
NO_BRUSH = Qt.BrushStyle.NoBrush
ANTIALIASING = QPainter.RenderHint.Antialiasing
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
ColouredShares = Sequence[tuple[int, float]]  # (class colour, share)


def painting(draw: Callable[[W, QPainter, QRegion], None]) -> Callable[[W, QPaintEvent], None]:
    """Makes a paintEvent whose painter ends even after an error; one left open crashes Qt."""

    def paint_event(widget: W, event: QPaintEvent) -> None:
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        with QPainter(surface) as painter:
            painter.setRenderHint(ANTIALIASING)
            draw(widget, painter, event.region())

    return paint_event


def draw_text(
    painter: QPainter,
    x: float,
    middle: float,
    text: str,
    size: int,
    ink: QColor,
    strong: bool = False,
    align: float = LEFT,
) -> None:
    """One line, centred on `middle`. `align` is the part of it that stands left of x."""
    painter.setFont(font(size, strong))
    painter.setPen(ink)
    if align:
        x -= align * width_of(text, size, strong)
    painter.drawText(QPointF(x, middle + size * 0.36), text)


def pill_width(text: str, size: int) -> float:
    """How wide `draw_pill` draws this text."""
    return width_of(text, size, True) + size


def draw_pill(
    painter: QPainter,
    x: float,
    middle: float,
    text: str,
    size: int,
    fill: QColor,
    edge: QColor,
    ink: QColor,
) -> QRectF:
    """Text in a rounded outline, centred on x. Returns the room that it took."""
    width, height = pill_width(text, size), size + 6
    rect = QRectF(x - width / 2, middle - height / 2, width, height)
    painter.setPen(edge)
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, height / 2, height / 2)
    draw_text(painter, x, middle, text, size, ink, True, CENTRE)
    return rect


def draw_dot(painter: QPainter, x: float, y: float, radius: float, fill: QColor) -> None:
    """A filled circle with no outline."""
    painter.setPen(NO_PEN)
    painter.setBrush(fill)
    painter.drawEllipse(QPointF(x, y), radius, radius)


def draw_mix(painter: QPainter, bar: QRectF, mix: ColouredShares) -> None:
    """A bar of class shares. Gaps between the parts keep them apart when printed in grey."""
    painter.setPen(NO_PEN)
    gap = min(1.5, bar.width() / (4 * len(mix) or 1))
    x, room = bar.x(), bar.width() - gap * (len(mix) - 1)
    for place, share in mix:
        painter.setBrush(class_colour(place))
        painter.drawRoundedRect(QRectF(x, bar.y(), max(room * share, 1.0), bar.height()), 2, 2)
        x += room * share + gap

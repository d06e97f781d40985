"""The strips that a page is filled with, and the plainest of them: text and gaps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from core.teach.paper import (
    Text,
)
from gui.theme import PRINT, colour
from gui.widgets import paint
from gui.widgets.text import wrapped

_ABOVE = 8


@dataclass(frozen=True, kw_only=True)
class _Style:
    size: int
    strong: bool = False
    tone: str = "ink"
    space_above: int = 3


STYLES = {
    "title": _Style(size=22, strong=True, space_above=0),
    "heading": _Style(size=15, strong=True, space_above=14),
    "body": _Style(size=13),
    "strong": _Style(size=13, strong=True, space_above=4),
    "small": _Style(size=12, tone="muted"),
}


@dataclass(frozen=True)
class Strip:
    """A piece that no page break may cut, drawn from its own top left corner."""

    height: float
    draw: Callable[[QPainter], None]
    is_room: bool = False  # a ruled line, which a page with space to spare may repeat


def draw_strips(painter: QPainter, strips: Sequence[Strip], x: float, y: float) -> None:
    """One under another, from this corner."""
    for strip in strips:
        painter.save()
        painter.translate(x, y)
        strip.draw(painter)
        painter.restore()
        y += strip.height


def height_of(strips: Sequence[Strip]) -> float:
    """Of all of them."""
    return sum(strip.height for strip in strips)


def space() -> Strip:
    """The gap above a table or a picture."""
    return Strip(_ABOVE, lambda _: None)


def paragraph(part: Text, width: float) -> list[Strip]:
    """A strip for each line."""
    style = STYLES[part.style]
    indent = 5 * (len(part.text) - len(part.text.lstrip(" ")))
    lines = wrapped(part.text.strip(), style.size, style.strong, width - indent)
    return [
        text_line(text, style, indent, above=0 if place else style.space_above)
        for place, text in enumerate(lines)
    ]


def text_line(text: str, style: _Style, indent: float, above: float) -> Strip:
    """It does not wrap."""
    middle, ink = above + style.size * 0.7, colour(style.tone, PRINT)
    return Strip(
        above + style.size * 1.4,
        lambda painter: paint.draw_text(
            painter, indent, middle, text, style.size, ink, style.strong
        ),
    )


def draw_rule(painter: QPainter, y: float, width: float) -> None:
    """A thin line from the left edge."""
    painter.setPen(QPen(colour("neutral", PRINT), 0.6))
    painter.drawLine(QLineF(0, y, width, y))


def draw_box(painter: QPainter, box: QRectF, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    """Its outline."""
    painter.setPen(QPen(colour("edge", PRINT), 0.8, style))
    # Each runs down or to the right, so that two boxes' dashes meet on the edge that they share.
    for corner in (box.topRight(), box.bottomLeft()):
        painter.drawLines([QLineF(box.topLeft(), corner), QLineF(corner, box.bottomRight())])

"""How a class or a value is filled in: with its colour, or in print with a grey and a pattern.

Patterns are drawn as lines, since Qt's own brushes become coarse bitmaps in SVG and PDF.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gui.theme import PRINT, Theme, blend, class_colour, colour, value_colour


class Pattern(NamedTuple):
    """A grey, from 0 for black to 1 for white, ruled with lines in these directions."""

    grey: float
    rulings: tuple[tuple[int, int], ...] = ()


_UP, _DOWN, _UPRIGHT, _LEVEL = (1, -1), (1, 1), (0, 1), (1, 0)
_PATTERNS = (
    Pattern(0.2),
    Pattern(1.0),
    Pattern(1.0, (_UP,)),
    Pattern(0.68),
    Pattern(1.0, (_UP, _DOWN)),
    Pattern(1.0, (_UPRIGHT,)),
    Pattern(0.75, (_DOWN,)),
    Pattern(1.0, (_LEVEL,)),
    Pattern(1.0, (_LEVEL, _UPRIGHT)),
    Pattern(0.45),
    Pattern(1.0, (_DOWN,)),
    Pattern(0.75, (_UPRIGHT,)),
)
PATTERN_COUNT = len(_PATTERNS)  # after so many classes, they come round again


def pattern(place: int) -> Pattern:
    """For a class's place in the palette."""
    return _PATTERNS[place % PATTERN_COUNT]


def class_ink(place: int, theme: Theme) -> QColor:
    """In print it may be white, so what it fills needs an outline."""
    return _grey(pattern(place).grey) if theme is PRINT else class_colour(place)


def value_ink(position: float, theme: Theme) -> QColor:
    """From 0, the lowest target, to 1, the highest."""
    return _grey(0.92 - 0.77 * position) if theme is PRINT else value_colour(position)


def fill_class(
    painter: QPainter, rect: QRectF, place: int, theme: Theme, strength: float = 1.0
) -> None:
    """A bar or a swatch; or, with less `strength`, a pale area that other marks stand on."""
    paper = colour("paper", theme)
    painter.fillRect(rect, blend(paper, class_ink(place, theme), strength))
    if theme is not PRINT:
        return
    ink = blend(paper, colour("ink", theme), min(strength * 1.5, 1.0))
    painter.setPen(QPen(ink, 0.7, c=Qt.PenCapStyle.FlatCap))
    for direction in pattern(place).rulings:
        for line in _ruled(rect, direction, 3.0 if strength == 1 else 7.0):
            painter.drawLine(line)
    if strength == 1:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect)


def hatch(painter: QPainter, rect: QRectF, ink: QColor) -> None:
    """Slanting lines, and nothing behind them."""
    painter.setPen(QPen(ink, 0.7, c=Qt.PenCapStyle.FlatCap))
    painter.drawLines([*_ruled(rect, _UP, 6.0)])


def _ruled(rect: QRectF, direction: tuple[int, int], apart: float) -> Iterator[QLineF]:
    """Parallel lines that end at its edges, and line up with those of its neighbours."""
    left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
    run, rise = direction
    if not run:
        yield from (QLineF(x, top, x, bottom) for x in _multiples(apart, left, right))
    elif not rise:
        yield from (QLineF(left, y, right, y) for y in _multiples(apart, top, bottom))
    else:  # y = rise × x + height
        heights = [y - rise * x for x in (left, right) for y in (top, bottom)]
        for height in _multiples(apart * math.sqrt(2), min(heights), max(heights)):
            first, last = sorted((rise * (top - height), rise * (bottom - height)))
            first, last = max(first, left), min(last, right)
            yield QLineF(first, rise * first + height, last, rise * last + height)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [count * step for count in range(math.floor(low / step) + 1, math.ceil(high / step))]


def _grey(lightness: float) -> QColor:
    return QColor.fromRgbF(lightness, lightness, lightness)

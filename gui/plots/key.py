"""A plot's key: a sample of each mark, and what it stands for."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.text import elided, width_of

Swatch = Callable[[QPainter, QPointF], None]  # draws a sample of a mark about this point
KEY_LINE, _SWATCH = 19, 22


class Key:
    """Wrapped to a width."""

    def __init__(self, swatches: Mapping[str, Swatch], width: float) -> None:
        self._entries: list[tuple[str, Swatch, float, int]] = []
        x, line = 0.0, 0
        for name, swatch in swatches.items():
            text = elided(name, px(12), False, max(width - px(_SWATCH + 6), px(120)), True)
            needs = px(_SWATCH + 5) + width_of(text, px(12))
            if x and x + needs > width:
                x, line = 0, line + 1
            self._entries.append((text, swatch, x, line))
            x += needs + px(14)
        self.lines = line + 1 if swatches else 0

    def draw(self, painter: QPainter, left: float = 0, top: float = 0) -> None:
        """From this corner."""
        for text, swatch, x, line in self._entries:
            y = top + (line + 0.5) * px(KEY_LINE)
            swatch(painter, QPointF(left + x + px(_SWATCH) / 2, y))
            paint.draw_text(painter, left + x + px(_SWATCH + 5), y, text, px(12), colour("ink"))


def dot_swatch(tone: str, radius: float) -> Swatch:
    """For a point."""
    return lambda painter, at: paint.draw_dot(painter, at.x(), at.y(), px(radius), colour(tone))


def line_swatch(tone: str, weight: float, dash: Qt.PenStyle) -> Swatch:
    """For a line."""

    def draw(painter: QPainter, middle: QPointF) -> None:
        half = QPointF(px(_SWATCH) / 2 - 1, 0)
        painter.setPen(QPen(colour(tone), weight, dash))
        painter.drawLine(QLineF(middle - half, middle + half))

    return draw


def block_swatch(tone: str) -> Swatch:
    """For a bar or a band."""

    def draw(painter: QPainter, middle: QPointF) -> None:
        painter.fillRect(
            QRectF(middle.x() - px(8), middle.y() - px(5), px(16), px(10)), colour(tone)
        )

    return draw

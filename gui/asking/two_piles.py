"""The rows of a yes-or-no column, as one pile of dots under each answer."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.explain.piles import CategoryPiles, Pile
from core.language import tr
from gui.asking.dot_line import PITCHES
from gui.canvas.painter import tint_colour
from gui.theme import colour, faded, look, px
from gui.widgets import paint
from gui.widgets.controls import named

_HEAD, _MARGIN, _GAP = 24, 8, 8
_LARGEST_PITCH = 24


class TwoPiles(QWidget):
    """There is only one way to part such rows, so it has nothing to click."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "askPiles", tr("The rows that give each answer"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._piles: CategoryPiles | None = None
        self._sides: Sequence[tuple[str, Pile]] = ()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, px(76))

    def show_piles(self, piles: CategoryPiles, sides: Sequence[tuple[str, Pile]]) -> None:
        """Each answer with its pile, from left to right."""
        self._piles, self._sides = piles, sides
        self.update()

    def stacking(self) -> tuple[int, int, int]:
        """From one dot to the next, how many stand side by side, and the rows in each."""
        assert self._piles is not None
        for pitch in map(px, (_LARGEST_PITCH, *PITCHES)):
            across = max(int((self._side_width - 2 * px(_MARGIN)) // pitch), 1)
            levels = max((self.height() - px(_HEAD + _MARGIN)) // pitch, 1)
            if (rows_per_dot := ceil(self._piles.largest / (across * levels))) == 1:
                break
        return pitch, across, rows_per_dot

    @property
    def _side_width(self) -> float:
        return (self.width() - px(_GAP)) / 2

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        if self._piles is None:
            return
        (pitch, across, rows_per_dot), width = self.stacking(), self._side_width
        for side, (answer, pile) in enumerate(self._sides):
            box = QRectF(side * (width + px(_GAP)), 0, width, self.height())
            painter.setPen(paint.NO_PEN)
            painter.setBrush(colour("wash") if side else faded("accent_wash", 0.6))
            painter.drawRoundedRect(box, 6, 6)
            middle, ink = box.center().x(), colour("muted" if side else "accent")
            paint.draw_text(painter, middle, px(13), answer, px(12), ink, True, paint.CENTRE)
            dots = self._piles.dots(pile, rows_per_dot)
            left = middle - (min(across, len(dots)) - 1) / 2 * pitch
            for place, tint in enumerate(dots):
                level, along = divmod(place, across)
                at = left + along * pitch, box.bottom() - px(_MARGIN) - (level + 0.5) * pitch
                paint.draw_dot(painter, *at, pitch * 0.44, tint_colour(tint, look.theme))

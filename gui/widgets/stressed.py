"""A label whose names stand out. It is painted, since markup would misread a user's text."""

import re

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QRegion

from core.language import Message
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.text import Label, width_of

_SIZE = 13
_SLOT = re.compile("\0(.*?)\0")


class Stressed(Label):
    """One line, as wide as it needs, with the values of its message's slots in bold."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: list[tuple[str, bool]] = []

    def say(self, message: Message, **values: str) -> None:
        pieces = _SLOT.split(message(**{slot: f"\0{slot}\0" for slot in values}))
        self._runs = [
            (values[piece], True) if place % 2 else (piece, False)
            for place, piece in enumerate(pieces)
        ]
        self.setText(message(**values))

    def sizeHint(self) -> QSize:
        width = sum(width_of(text, px(_SIZE), is_strong) for text, is_strong in self._runs)
        return QSize(round(width) + 1, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        x, middle, size = 0.0, self.height() / 2, px(_SIZE)
        for text, is_strong in self._runs:
            left = x + width_of(text.removesuffix(text.lstrip()), size, is_strong)
            paint.draw_text(painter, left, middle, text.strip(), size, colour("ink"), is_strong)
            x += width_of(text, size, is_strong)

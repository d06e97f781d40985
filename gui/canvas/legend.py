"""The key to a tree's colours: its classes in class order, or its scale of values."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.explain.cards import ColourKey
from core.language import tr
from core.words import in_a_row, one_line
from gui.theme import PRINT, Theme, class_colour, colour, look, px
from gui.widgets import paint
from gui.widgets.inks import fill_class, value_ink
from gui.widgets.text import elided, tip, width_of

LINE = 1.6  # of the text's size
_SCALE_LENGTH = 6  # likewise
_SCALE_STOPS = 8


class Entry(NamedTuple):
    """One class, placed."""

    x: float
    line: int
    name: str
    colour: int


class KeyLayout:
    """A key, wrapped to a width. Names are shortened to `longest`, if that is given."""

    def __init__(
        self, key: ColourKey, size: int, width: float, longest: float | None = None
    ) -> None:
        self._key, self._size = key, size
        self.entries: list[Entry] = []
        self.width = x = 0.0
        line = 0
        for name, place in key.classes:
            text = (
                one_line(name)
                if longest is None
                else elided(name, size, False, longest, keeps_end=True)
            )
            needs = width_of(text, size) + size * 1.2
            if x and x + needs > width:
                x, line = 0.0, line + 1
            self.entries.append(Entry(x, line, text, place))
            self.width = max(self.width, x + needs)
            x += needs + size
        self.height = (line + 1) * size * LINE
        if key.target:
            scale = width_of(key.lowest + key.highest, size) + size * (_SCALE_LENGTH + 2)
            self._target = (
                one_line(key.target)
                if longest is None
                else elided(key.target, size, False, width - scale)
            )
            self.width = scale + width_of(self._target, size)

    def draw(self, painter: QPainter, left: float, top: float, theme: Theme) -> None:
        """From this corner."""
        size, ink = self._size, colour("ink", theme)
        for x, line, name, place in self.entries:
            middle = top + (line + 0.5) * size * LINE
            if theme is PRINT:
                swatch = QRectF(left + x, middle - size * 0.45, size * 0.9, size * 0.9)
                fill_class(painter, swatch, place, theme)
            else:
                centre = left + x + size * 0.4
                paint.draw_dot(painter, centre, middle, size * 0.36, class_colour(place))
            paint.draw_text(painter, left + x + size * 1.2, middle, name, size, ink)
        if self._key.target:
            self._draw_scale(painter, left, top + size * LINE / 2, theme)

    def _draw_scale(self, painter: QPainter, x: float, middle: float, theme: Theme) -> None:
        key, size, muted = self._key, self._size, colour("muted", theme)
        paint.draw_text(painter, x, middle, self._target, size, colour("ink", theme))
        x += width_of(self._target, size) + size
        paint.draw_text(painter, x, middle, key.lowest, size, muted)
        x += width_of(key.lowest, size) + size / 2
        bar = QRectF(x, middle - size * 0.32, size * _SCALE_LENGTH, size * 0.64)
        scale = QLinearGradient(bar.topLeft(), bar.topRight())
        for stop in range(_SCALE_STOPS + 1):
            scale.setColorAt(stop / _SCALE_STOPS, value_ink(stop / _SCALE_STOPS, theme))
        painter.setPen(paint.NO_PEN)
        painter.setBrush(scale)
        painter.drawRoundedRect(bar, 2, 2)
        paint.draw_text(painter, bar.right() + size / 2, middle, key.highest, size, muted)


class Legend(QWidget):
    """As much of the key as fits on one line; the tooltip and the inspector have it all."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("legend")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.key = ColourKey()

    def show_key(self, key: ColourKey) -> None:
        """Repaints only if it differs."""
        if key != self.key:
            self.key = key
            self.setAccessibleName(_in_words(key))
            self.setToolTip(tip(self.accessibleName()))
            self.update()

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        size, middle, width = px(13), self.height() / 2, self.width()
        layout = KeyLayout(self.key, size, width, min(px(140), width - px(16)))
        if any(entry.line for entry in layout.entries):
            room = width - width_of(tr("+{count} more", count=len(layout.entries)), size) - size
            layout = KeyLayout(self.key, size, room, min(px(140), room - px(16)))
            layout.entries = [entry for entry in layout.entries if not entry.line]
            more = tr("+{count} more", count=len(self.key.classes) - len(layout.entries))
            paint.draw_text(painter, room + size / 2, middle, more, size, colour("muted"))
        layout.draw(painter, 0, middle - size * LINE / 2, look.theme)


class Heading(QWidget):
    """The table's title over a large key, for the corner of a presented tree."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("presentedHeading")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._title, self._layout = "", KeyLayout(ColourKey(), 1, 0)
        self.hide()

    def show_heading(self, title: str, key: ColourKey, widest: float) -> None:
        """It takes the size that these need."""
        size = px(15)
        self._title = elided(title, size, True, widest)
        self._layout = KeyLayout(key, size, widest, px(160))
        width = max(self._layout.width, width_of(self._title, size, True))
        self.resize(QSize(round(width) + px(24), round(self._layout.height + size * LINE) + px(14)))
        self.setAccessibleName(title)
        self.setAccessibleDescription(_in_words(key))
        self.update()

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        size, left, top = px(15), px(22), px(14)
        paint.draw_text(
            painter, left, top + size * LINE / 2, self._title, size, colour("ink"), True
        )
        self._layout.draw(painter, left, top + size * LINE, look.theme)


def _in_words(key: ColourKey) -> str:
    if key.target:
        return tr(
            "Colour shows the mean {target}, from {lowest} to {highest}",
            target=key.target,
            lowest=key.lowest,
            highest=key.highest,
        )
    names = in_a_row(name for name, _ in key.classes)
    return tr("Classes: {classes}", classes=names) if names else ""

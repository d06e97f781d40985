"""The classes, in class order, beside their colours."""

from collections.abc import Mapping

from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.words import one_line
from gui.theme import LIGHT, Theme, class_colour, colour, look, px
from gui.widgets import paint
from gui.widgets.text import elided, tip, width_of

Entry = tuple[float, int, str, int]  # x, line, name, colour


def legend_entries(
    colours: Mapping[str, int], size: int, width: float, longest: float = 1e9
) -> list[Entry]:
    entries, x, line = [], 0.0, 0
    for name, place in colours.items():
        text = (
            one_line(name) if longest > 1e6 else elided(name, size, False, longest, keeps_end=True)
        )
        needs = width_of(text, size) + size * 1.2
        if x and x + needs > width:
            x, line = 0.0, line + 1
        entries.append((x, line, text, place))
        x += needs + size
    return entries


def draw_legend(
    painter: QPainter,
    entries: list[Entry],
    left: float,
    top: float,
    size: int,
    theme: Theme = LIGHT,
) -> None:
    for x, line, text, place in entries:
        middle = top + (line + 0.5) * size * 1.6
        paint.draw_dot(painter, left + x + size * 0.4, middle, size * 0.4, class_colour(place))
        paint.draw_text(painter, left + x + size * 1.2, middle, text, size, colour("ink", theme))


class Legend(QWidget):
    """As many as fit on one line; the tooltip and the inspector have them all."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._colours: Mapping[str, int] = {}
        self._otherwise = ""

    def show_classes(self, colours: Mapping[str, int], otherwise: str) -> None:
        if (list(colours.items()), otherwise) != (list(self._colours.items()), self._otherwise):
            self._colours, self._otherwise = colours, otherwise
            self.setAccessibleName(f"Classes: {', '.join(colours)}" if colours else otherwise)
            self.setToolTip(tip(self.accessibleName()))
            self.update()

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        size, middle = px(13), self.height() / 2
        entries = legend_entries(self._colours, size, self.width(), px(140))
        if entries and entries[-1][1]:
            entries = [
                e
                for e in legend_entries(self._colours, size, self.width() - px(70), px(140))
                if not e[1]
            ]
            more = f"+{len(self._colours) - len(entries)} more"
            paint.draw_text(painter, self.width() - px(62), middle, more, size, colour("muted"))
        draw_legend(painter, entries, 0, middle - size * 0.8, size, look.theme)
        if not entries:
            paint.draw_text(
                painter,
                0,
                middle,
                elided(self._otherwise, size, False, self.width()),
                size,
                colour("muted"),
            )

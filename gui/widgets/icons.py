"""Buttons that show a small drawing in the theme's ink."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer

from core.places import RESOURCES
from gui.theme import class_colour, colour, faded, px
from gui.widgets import paint
from gui.widgets.controls import Button

_DOT_PIXELS = 32


class IconButton(Button):
    """`picture` names a file in resources/icons. `caption` is its tooltip and its spoken name."""

    def __init__(
        self,
        picture: str,
        caption: str,
        pressed: Callable[[], object],
        name: str = "",
        tone: str = "muted",
    ) -> None:
        super().__init__("", pressed, "icon", name, caption)
        self.picture, self._tone = picture, tone

    def sizeHint(self) -> QSize:
        return QSize(px(26), px(26))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        box = QRectF(0, 0, px(20), px(20))
        box.moveCenter(QPointF(self.width() / 2, self.height() / 2))
        with QPainter(self) as painter:
            ink = colour(self._tone if self.isEnabled() else "edge").name()
            QSvgRenderer(_drawing(self.picture).replace(b"currentColor", ink.encode())).render(
                painter, box
            )


@cache
def _drawing(picture: str) -> bytes:
    return (RESOURCES / "icons" / f"{picture}.svg").read_bytes()


def class_icon(place: int, *, is_ringed: bool = False) -> QIcon:
    """A class's dot. An icon takes the place of a menu's tick, so a ring stands in for that."""
    picture, middle = QPixmap(_DOT_PIXELS, _DOT_PIXELS), _DOT_PIXELS / 2
    picture.fill(faded("paper", 0))
    with QPainter(picture) as painter:
        painter.setRenderHint(paint.ANTIALIASING)
        if is_ringed:
            paint.draw_dot(painter, middle, middle, middle, faded("accent", 1))
            paint.draw_dot(painter, middle, middle, middle - 3, faded("paper", 1))
        paint.draw_dot(painter, middle, middle, middle * 0.6, class_colour(place))
    return QIcon(picture)

"""Framed parts of a page, each with a heading, and ways to stand them together."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from gui.theme import px
from gui.widgets.controls import Item, boxed, column, row, scrolling
from gui.widgets.enlarging import EnlargeButton
from gui.widgets.text import Line

GAP = 12


class Tile(QWidget):
    """`items` stand under the heading and `tools` beside it. `grow` takes the spare height."""

    def __init__(
        self, name: str, heading: str, *items: Item, grow: Item = None, tools: Sequence[Item] = ()
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.heading = Line(heading, "heading")
        top = row(self.heading, *tools, EnlargeButton(self), grow=self.heading)
        self.setLayout(column(top, *items, margins=(14, 8, 10, 10), grow=grow))


class Abreast(QWidget):
    """Parts side by side, each with its share of the width, or stacked when they lack the room.

    They need `least` pixels at normal text size or, without that, the widths that they ask for.
    """

    def __init__(self, shares: Mapping[QWidget, int], *, least: int = 0, gap: int = GAP) -> None:
        super().__init__()
        self._parts, self._least, self._layout = list(shares), least, row(gap=gap)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(self._layout)
        for part, share in shares.items():
            self._layout.addWidget(part, share)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            asked = sum(part.sizeHint().width() + self._layout.spacing() for part in self._parts)
            fits, ways = self.width() >= (px(self._least) or asked), QBoxLayout.Direction
            self._layout.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
        return super().event(event)


def tiled(*tiles: QWidget, grow: Item = None) -> QBoxLayout:
    """A page's layout: these with a margin round them, scrolling if they are too tall."""
    return column(scrolling(boxed(column(*tiles, gap=GAP, margins=(GAP,) * 4, grow=grow))))

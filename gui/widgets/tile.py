"""A framed part of a page, with a heading."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import Item, column, row
from gui.widgets.enlarging import EnlargeButton
from gui.widgets.text import Line


class Tile(QWidget):
    """`items` stand under the heading, and `grow` takes the spare height. It can be enlarged."""

    def __init__(self, name: str, heading: str, *items: Item, grow: Item = None) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.heading = Line(heading, "heading")
        top = row(self.heading, EnlargeButton(self), grow=self.heading)
        self.setLayout(column(top, *items, margins=(14, 6, 10, 10), grow=grow))

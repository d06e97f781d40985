"""What a table's cell or heading can show, and painting one cell."""

from typing import NamedTuple

from PySide6.QtCore import (
    QRectF,
)
from PySide6.QtGui import QPainter

from gui.theme import class_colour, colour
from gui.widgets import paint
from gui.widgets.text import elided, width_of

PAD = 6


class Cell(NamedTuple):
    text: str = ""
    right: bool = False
    tone: str = "ink"
    strong: bool = False
    dot: int | None = None  # a class colour
    mix: paint.ColouredShares = ()
    bar: float = 0.0  # its length, as a share of the room for it; without a mix it is neutral
    parts: tuple["Cell", ...] = ()  # several bars in a row, across this cell and the next
    pill: bool = False
    fill: str = ""
    mark: str = ""  # at the right edge, where a long text cannot push it out
    hint: str = ""
    aside: "Cell | None" = None  # after the text; beside a number, in the right half


class Heading(NamedTuple):
    text: str
    width: int = 0  # 0 shares out what is left
    right: bool = False
    below: str = ""  # a second line
    is_optional: bool = False  # gives way, from the right, when the table is too narrow
    least: int = 112  # the room that optional columns give way to leave it, if it has no width


def cell_width(cell: Cell, size: int) -> float:
    return (
        width_of(cell.text[:80], size, cell.strong)
        + (size + 1) * (cell.dot is not None)
        + 2 * PAD
        + 1
    )


def paint_cell(
    painter: QPainter, cell: Cell, x: float, middle: float, room: float, size: int
) -> None:
    if cell.dot is not None:
        paint.draw_dot(painter, x + size * 0.32, middle, size * 0.32, class_colour(cell.dot))
        x, room = x + size + 1, room - size - 1
    if cell.aside:
        needs = width_of(cell.text, size) + PAD * bool(cell.text)
        own = room / 2 if cell.right else min(needs, room - size)
        aside = elided(cell.aside.text, size - 1, False, room - own)
        paint_cell(painter, cell.aside._replace(text=aside), x + own, middle, room - own, size - 1)
        room = own
    for part in cell.parts:
        length = (2 * room + 2 * PAD - 4 * len(cell.parts)) * part.bar
        paint_cell(painter, part._replace(text="", bar=1.0), x, middle, length, size)
        x += length + 4
    if cell.mark:
        paint.draw_text(
            painter, x + room + 2, middle, cell.mark, size, colour(cell.tone), True, paint.RIGHT
        )
        room -= size * 0.7
    if cell.bar:
        size -= 2
        for_text = min(width_of(cell.text, size) + 4, room * 0.7) if cell.text else 0
        bar = QRectF(
            x, middle - size / 3, max(min(room * cell.bar, room - for_text), 4), size / 1.5
        )
        if cell.mix:
            paint.draw_mix(painter, bar, cell.mix)
        else:
            painter.fillRect(bar, colour("neutral"))
        x, room = bar.right() + 4, room - bar.width() - 4
    if cell.pill:
        badge = (colour("badge"), colour("badge_edge"), colour("badge_ink"))
        paint.draw_pill(painter, x + room / 2, middle, cell.text, size - 2, *badge)
    elif cell.text:
        # Long names and questions tend to differ at their ends.
        text = elided(cell.text, size, cell.strong, room, keeps_end=not (cell.right or cell.bar))
        paint.draw_text(
            painter,
            x + room * cell.right,
            middle,
            text,
            size,
            colour(cell.tone),
            cell.strong,
            cell.right,
        )

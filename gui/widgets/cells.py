"""What a table's cell or heading can show, and painting one cell."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.words import one_line
from gui.theme import class_colour, colour, value_colour
from gui.widgets import paint
from gui.widgets.text import elided, name_shortened, width_of, wrapped

PAD = 6
_SLANT = 0.18
_MOST_OF_NAME_LOST = 0.4  # before a second line is better
_SHORT_NAME = 10  # letters, of which none can be spared


class Cell(NamedTuple):
    """What one cell shows. `tone` and `fill` are the theme's tokens."""

    text: str = ""
    right: bool = False
    tone: str = "ink"
    strong: bool = False
    dot: int | None = None  # a class colour
    mix: paint.ColouredShares = ()
    bar: float = 0.0  # its length, as a share of the room for it
    value: float | None = None  # colours a bar that has no mix: a position on the value scale
    parts: tuple["Cell", ...] = ()  # several bars in a row, across this cell and the next
    pill: bool = False
    fill: str = ""
    mark: str = ""  # at the right edge, where a long text cannot push it out
    hint: str = ""
    aside: "Cell | None" = None  # after the text; beside a number, in the right half
    name: str = ""  # if given, only this part of the text is shortened, and it may take two lines
    briefer: tuple[str, ...] = ()  # with `name`: ever shorter wordings, for want of room
    is_italic: bool = False
    is_struck: bool = False  # through


class Heading(NamedTuple):
    """A column's title and width, in pixels at normal text size."""

    text: str
    width: int = 0  # 0 shares out what is left
    right: bool = False
    below: str = ""  # a second line
    is_optional: bool = False  # gives way, from the right, when the table is too narrow
    least: int = 112  # the room that optional columns give way to leave it, if it has no width


def cell_width(cell: Cell, size: int) -> float:
    """The width that shows its text whole."""
    if cell.pill:
        return paint.pill_width(cell.text, size - 2) + PAD
    return (
        width_of(cell.text[:80], size, cell.strong)
        + (size + 1) * (cell.dot is not None)
        + 2 * PAD
        + 1
    )


def fitted_lines(cell: Cell, size: int, room: float) -> list[str]:
    """The text of a cell that has a `name`: on one line, or the name over what is said of it."""
    name, strong = one_line(cell.name), cell.strong
    line = name_shortened(cell.text, name, size, strong, room)
    is_kept = cell.text == cell.name or len(name) <= _SHORT_NAME
    may_lose = 0 if is_kept else _MOST_OF_NAME_LOST * len(name)
    if width_of(line, size, strong) <= room + 0.5 and len(cell.text) - len(line) <= may_lose:
        return [line]
    for text in (cell.text, *cell.briefer):
        before, found, after = one_line(text).partition(name)
        if after.strip() and width_of(after.strip(), size, strong) <= room:
            return [name_shortened(before + found, name, size, strong, room), after.strip()]
    return wrapped(name_shortened(text, name, size, strong, 1.7 * room), size, strong, room, 2)


def _paint_bar(painter: QPainter, cell: Cell, bar: QRectF) -> None:
    if cell.mix:
        paint.draw_mix(painter, bar, cell.mix)
    else:
        painter.setPen(paint.NO_PEN)
        painter.setBrush(colour("neutral") if cell.value is None else value_colour(cell.value))
        painter.drawRoundedRect(bar, 2, 2)


def paint_cell(
    painter: QPainter, cell: Cell, x: float, middle: float, room: float, size: int
) -> None:
    """From `x`, in `room` pixels, centred on the height `middle`."""
    if cell.dot is not None:
        paint.draw_dot(painter, x + size * 0.32, middle, size * 0.32, class_colour(cell.dot))
        x, room = x + size + 1, room - size - 1
    if cell.aside:
        needs = width_of(cell.text, size) + PAD * bool(cell.text)
        own = room / 2 if cell.right else min(needs, room - size)
        aside = cell.aside.text
        if cell.text and width_of(aside, size - 1) > room - own + 0.5:
            aside = aside.partition(" ")[0]  # its mark alone
        paint_cell(painter, cell.aside._replace(text=aside), x + own, middle, room - own, size - 1)
        room = own
    for part in cell.parts:
        span = 2 * room + 2 * PAD
        gap = min(4, span / (4 * len(cell.parts)))
        length = (span - gap * (len(cell.parts) - 1)) * part.bar
        _paint_bar(painter, part, QRectF(x, middle - size * 0.28, length, size * 0.56))
        x += length + gap
    if cell.mark:
        paint.draw_text(
            painter, x + room + 2, middle, cell.mark, size, colour(cell.tone), True, paint.RIGHT
        )
        room -= size * 0.7
    if cell.bar:
        size -= 2
        for_text = min(width_of(cell.text, size) + 4, room * 0.75) if cell.text else 0
        bar = QRectF(
            x, middle - size / 3, max(min(room * cell.bar, room - for_text), 4), size / 1.5
        )
        _paint_bar(painter, cell, bar)
        x, room = bar.right() + 4, room - bar.width() - 4
    if cell.pill:
        badge = (colour("badge"), colour("badge_edge"), colour("badge_ink"))
        paint.draw_pill(painter, x + room / 2, middle, cell.text, size - 2, *badge)
    elif cell.name:
        lines = fitted_lines(cell, size, room)
        for place, line in enumerate(lines):
            y = middle + (place - (len(lines) - 1) / 2) * size * 1.12
            paint.draw_text(painter, x, y, line, size, colour(cell.tone), cell.strong)
    elif cell.text:
        # Long names and questions tend to differ at their ends.
        text = elided(cell.text, size, cell.strong, room, keeps_end=not (cell.right or cell.bar))
        _paint_line(painter, cell, text, x + room * cell.right, middle, size)


def _paint_line(
    painter: QPainter, cell: Cell, text: str, x: float, middle: float, size: int
) -> None:
    if cell.is_italic:  # slanted here, as the app brings no italic type
        painter.save()
        painter.translate(_SLANT * middle, 0)
        painter.shear(-_SLANT, 0)
    paint.draw_text(painter, x, middle, text, size, colour(cell.tone), cell.strong, cell.right)
    if cell.is_italic:
        painter.restore()
    if cell.is_struck:
        width = width_of(text, size, cell.strong)
        line = QRectF(x - width * cell.right, round(middle), width, max(size // 13, 1))
        painter.fillRect(line, colour(cell.tone))

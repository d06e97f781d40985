"""A paper's tables as strips: in rows, or as cards to cut out."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from core.teach.paper import (
    Grid,
)
from gui.export.strips import (
    STYLES,
    Strip,
    draw_box,
    draw_rule,
    draw_strips,
    height_of,
    text_line,
)
from gui.theme import PRINT, colour
from gui.widgets import paint
from gui.widgets.text import width_of, wrapped

_CELL_SIZE, _CELL_LINE, _CELL_PAD = 12, 15, 7
_ANSWER_WIDTH, _ANSWER_HEIGHT = 70, 26  # room for handwriting
_CARD_PAD, _CARD_HEIGHT, _CARD_WIDTH = 10, 104, 160
_INK = colour("ink", PRINT)


def needed_widths(grid: Grid) -> tuple[list[float], list[float]]:
    """Each column's width with nothing wrapped, and with its heading wrapped between words."""
    roomy, tight = [], []
    for place, (heading, *cells) in enumerate(zip(*grid.rows, strict=True)):
        is_answer = place >= len(grid.rows[0]) - grid.answers
        lines = [line for cell in cells for line in cell.splitlines()]
        body = max((width_of(line, _CELL_SIZE, is_answer) for line in lines), default=0)
        body = max(body, _ANSWER_WIDTH * is_answer)
        whole = width_of(heading, _CELL_SIZE, True)
        word = max((width_of(one, _CELL_SIZE, True) for one in heading.split()), default=0)
        roomy.append(max(body, whole) + 2 * _CELL_PAD + 1)
        tight.append(max(body, word, whole / 3) + 2 * _CELL_PAD + 1)
    return roomy, tight


def column_widths(grid: Grid, width: float) -> list[float]:
    """Headings wrap first, and then the widest columns."""
    roomy, tight = needed_widths(grid)
    if sum(roomy) <= width:
        return roomy
    if sum(tight) <= width:
        share = (width - sum(tight)) / (sum(roomy) - sum(tight))
        return [least + share * (most - least) for least, most in zip(tight, roomy, strict=True)]
    ascending = sorted(tight)
    widest = max(
        (width - sum(ascending[:kept])) / (len(tight) - kept) for kept in range(len(tight))
    )
    return [min(own, widest) for own in tight]


def grid_strips(grid: Grid, widths: list[float]) -> list[Strip]:
    """The header, and a strip for each row."""
    header, *rows = grid.rows
    given = len(header) - grid.answers
    return [_row(header, widths, None), *(_row(cells, widths, given) for cells in rows)]


def _row(cells: list[str], widths: list[float], given: int | None) -> Strip:
    """The cells from `given` on are boxed answers. With None it is the header."""
    strong = [given is None or place >= given for place in range(len(cells))]
    lines = [
        [
            line
            for text in cell.splitlines()
            for line in wrapped(text, _CELL_SIZE, is_strong, width - 2 * _CELL_PAD)
        ]
        for cell, width, is_strong in zip(cells, widths, strong, strict=True)
    ]
    is_to_fill = given is not None and "" in cells[given:]
    height = max(_CELL_LINE * max(*map(len, lines), 1) + 5, _ANSWER_HEIGHT * is_to_fill)

    def draw(painter: QPainter) -> None:
        draw_rule(painter, height, sum(widths))
        for place, own in enumerate(lines):
            left, spare = sum(widths[:place]), height - _CELL_LINE * len(own)
            top = spare - 2.5 if given is None else spare / 2
            for number, text in enumerate(own):
                middle = top + _CELL_LINE * (number + 0.5)
                paint.draw_text(
                    painter, left + _CELL_PAD, middle, text, _CELL_SIZE, _INK, strong[place]
                )
            if given is not None and place >= given:
                draw_box(painter, QRectF(left, 0, widths[place], height))

    return Strip(height, draw)


def card_strips(grid: Grid, width: float) -> list[Strip]:
    """They share their edges, so that one cut serves two. The target stands last, in bold."""
    (_, *names), *rows = grid.rows
    longest = max(
        width_of(name, _CELL_SIZE) + width_of(cell, 13, True) + 3 * _CARD_PAD
        for _, *cells in rows
        for name, cell in zip(names, cells, strict=True)
    )
    across = max(int(width // max(longest, _CARD_WIDTH)), 3)
    card = width / across
    faces = [_face(title, names, cells, card - 2 * _CARD_PAD) for title, *cells in rows]
    height = max(max(map(height_of, faces)) + 2 * _CARD_PAD, _CARD_HEIGHT)

    def line_of(some: list[list[Strip]]) -> Strip:
        def draw(painter: QPainter) -> None:
            for place, face in enumerate(some):
                draw_box(painter, QRectF(place * card, 0, card, height), Qt.PenStyle.DashLine)
                draw_strips(painter, face, place * card + _CARD_PAD, _CARD_PAD)

        return Strip(height, draw)

    return [line_of(faces[start : start + across]) for start in range(0, len(faces), across)]


def _face(title: str, names: list[str], cells: list[str], width: float) -> list[Strip]:
    def fact(name: str, cell: str, *, is_target: bool) -> list[Strip]:
        label = [text_line(one, STYLES["small"], 0, 0) for one in wrapped(name, 12, False, width)]
        value = wrapped(cell, 13, is_target, width)
        shares_a_line = len(value) == 1 and (
            width_of(wrapped(name, 12, False, width)[-1], 12) + width_of(cell, 13, is_target) + 6
            <= width
        )
        right = [_on_the_right(one, width, strong=is_target) for one in value]
        if shares_a_line:
            label[-1] = replace(label[-1], height=0)
        return [*label, *right]

    facts = [
        fact(name, cell, is_target=False) for name, cell in zip(names[:-1], cells, strict=False)
    ]
    return [
        *(text_line(one, STYLES["heading"], 0, 0) for one in wrapped(title, 15, True, width)),
        *(strip for own in facts for strip in own),
        Strip(7, lambda painter: draw_rule(painter, 3, width)),
        *fact(names[-1], cells[-1], is_target=True),
    ]


def _on_the_right(text: str, width: float, *, strong: bool) -> Strip:
    return Strip(
        18,
        lambda painter: paint.draw_text(painter, width, 8.4, text, 13, _INK, strong, paint.RIGHT),
    )

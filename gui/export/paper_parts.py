"""The parts of a paper, as strips that a page can be filled with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from core.errors import InputError
from core.explain.figure import Blank
from core.language import whole
from core.progress import Progress
from core.teach.answer_list import AnswerLine
from core.teach.paper import (
    Abreast,
    Beside,
    Captioned,
    Cards,
    Drawn,
    Frame,
    Grid,
    Part,
    Room,
    Text,
    TreeFigure,
)
from gui.export.images import Picture
from gui.export.subject import PIXELS_A_CM
from gui.export.tree_picture import Framing, TreeSubject
from gui.theme import PRINT, colour
from gui.widgets import paint
from gui.widgets.text import width_of, wrapped

_RULED_LINE, _TALLEST_FIGURE, _GAP, _ABOVE = 26, 620, 18, 8
_CELL_SIZE, _CELL_LINE, _CELL_PAD = 12, 15, 7
_ANSWER_WIDTH, _ANSWER_HEIGHT = 70, 26  # room for handwriting
_NARROWEST_TREE, _NARROWEST_TEXT, _NARROWEST_FRAME, _FRAME_HEIGHT = 200, 290, 270, 290
_WIDTH_STEP, _ENLARGED = 40, 1.1  # a tree's tightest form has the smallest type that may be printed
_USUAL_TREE, _TREE_TO_FILL, _WHOLE_TREE_SCALE = 250, 330, 0.8
_CARD_PAD, _CARD_HEIGHT, _CARD_WIDTH = 10, 104, 160
_NUMBER_WIDTH, _TALLEST_PAIR, _TALLEST_KEPT = 30, 480, 420
_MOST_LEGIBLE_LEAVES = 16
_INK = colour("ink", PRINT)


@dataclass(frozen=True, kw_only=True)
class _Style:
    size: int
    strong: bool = False
    tone: str = "ink"
    space_above: int = 3


_STYLES = {
    "title": _Style(size=22, strong=True, space_above=0),
    "heading": _Style(size=15, strong=True, space_above=14),
    "body": _Style(size=13),
    "strong": _Style(size=13, strong=True, space_above=4),
    "small": _Style(size=12, tone="muted"),
}


@dataclass(frozen=True)
class Strip:
    """A piece that no page break may cut, drawn from its own top left corner."""

    height: float
    draw: Callable[[QPainter], None]
    is_room: bool = False  # a ruled line, which a page with space to spare may repeat


def strips_of(part: Part, width: float) -> list[Strip]:
    """From top to bottom."""
    match part:
        case Text():
            return _paragraph(part, width)
        case Room():
            line = Strip(_RULED_LINE, lambda painter: _rule(painter, _RULED_LINE - 1, width), True)
            return [line] * part.lines
        case Grid():
            return [_space(), *_grid(part, _column_widths(part, width))]
        case Beside():
            return [_space(), *_beside(part, width)]
        case Cards():
            return [_space(), *_cards(part.grid, width)]
        case AnswerLine():
            return _answer(part, width)
        case Abreast():
            return _abreast(part, width)
    return _whole_tree(part, width)


def draw_strips(painter: QPainter, strips: Sequence[Strip], x: float, y: float) -> None:
    """One under another, from this corner."""
    for strip in strips:
        painter.save()
        painter.translate(x, y)
        strip.draw(painter)
        painter.restore()
        y += strip.height


def height_of(strips: Sequence[Strip]) -> float:
    """Of all of them."""
    return sum(strip.height for strip in strips)


def _space() -> Strip:
    return Strip(_ABOVE, lambda _: None)


def _paragraph(part: Text, width: float) -> list[Strip]:
    style = _STYLES[part.style]
    indent = 5 * (len(part.text) - len(part.text.lstrip(" ")))
    lines = wrapped(part.text.strip(), style.size, style.strong, width - indent)
    return [
        _line(text, style, indent, above=0 if place else style.space_above)
        for place, text in enumerate(lines)
    ]


def _line(text: str, style: _Style, indent: float, above: float) -> Strip:
    middle, ink = above + style.size * 0.7, colour(style.tone, PRINT)
    return Strip(
        above + style.size * 1.4,
        lambda painter: paint.draw_text(
            painter, indent, middle, text, style.size, ink, style.strong
        ),
    )


def _rule(painter: QPainter, y: float, width: float) -> None:
    painter.setPen(QPen(colour("neutral", PRINT), 0.6))
    painter.drawLine(QLineF(0, y, width, y))


def _box(painter: QPainter, box: QRectF, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.setPen(QPen(colour("edge", PRINT), 0.8, style))
    # Each runs down or to the right, so that two boxes' dashes meet on the edge that they share.
    for corner in (box.topRight(), box.bottomLeft()):
        painter.drawLines([QLineF(box.topLeft(), corner), QLineF(corner, box.bottomRight())])


# Answers


def _answer(part: AnswerLine, width: float) -> list[Strip]:
    """Its number in the left margin, and its mark in the right."""
    mark = width_of(part.mark, 13, True)
    room = width - _NUMBER_WIDTH - max(mark + _GAP, 110)
    texts = [
        *(Text(line) for line in part.question.splitlines()),
        *(Text(line, "strong") for line in part.reply.splitlines()),
        *(Text(line, "small") for line in part.history.splitlines()),
    ]
    number = _line(whole(part.number), _STYLES["strong"], 0, 3)
    verdict = _line(part.mark, _STYLES["strong"], width - mark, 3)
    return [
        _space(),
        Strip(4, lambda painter: _rule(painter, 0, width)),
        *(replace(one, height=0) for one in (number, verdict)),
        *(_moved(strip, _NUMBER_WIDTH) for text in texts for strip in _paragraph(text, room)),
    ]


def _moved(strip: Strip, x: float) -> Strip:
    return Strip(strip.height, lambda painter: draw_strips(painter, [strip], x, 0))


# Tables


def _needs(grid: Grid) -> tuple[list[float], list[float]]:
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


def _column_widths(grid: Grid, width: float) -> list[float]:
    """Headings wrap first, and then the widest columns."""
    roomy, tight = _needs(grid)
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


def _grid(grid: Grid, widths: list[float]) -> list[Strip]:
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
        _rule(painter, height, sum(widths))
        for place, own in enumerate(lines):
            left, spare = sum(widths[:place]), height - _CELL_LINE * len(own)
            top = spare - 2.5 if given is None else spare / 2
            for number, text in enumerate(own):
                middle = top + _CELL_LINE * (number + 0.5)
                paint.draw_text(
                    painter, left + _CELL_PAD, middle, text, _CELL_SIZE, _INK, strong[place]
                )
            if given is not None and place >= given:
                _box(painter, QRectF(left, 0, widths[place], height))

    return Strip(height, draw)


def _cards(grid: Grid, width: float) -> list[Strip]:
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
                _box(painter, QRectF(place * card, 0, card, height), Qt.PenStyle.DashLine)
                draw_strips(painter, face, place * card + _CARD_PAD, _CARD_PAD)

        return Strip(height, draw)

    return [line_of(faces[start : start + across]) for start in range(0, len(faces), across)]


def _face(title: str, names: list[str], cells: list[str], width: float) -> list[Strip]:
    def fact(name: str, cell: str, *, is_target: bool) -> list[Strip]:
        label = [_line(one, _STYLES["small"], 0, 0) for one in wrapped(name, 12, False, width)]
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
        *(_line(one, _STYLES["heading"], 0, 0) for one in wrapped(title, 15, True, width)),
        *(strip for own in facts for strip in own),
        Strip(7, lambda painter: _rule(painter, 3, width)),
        *fact(names[-1], cells[-1], is_target=True),
    ]


def _on_the_right(text: str, width: float, *, strong: bool) -> Strip:
    return Strip(
        18,
        lambda painter: paint.draw_text(painter, width, 8.4, text, 13, _INK, strong, paint.RIGHT),
    )


# Pictures


def _beside(part: Beside, width: float) -> list[Strip]:
    """The table as wide as it likes, or else wrapped, or else above or below the picture."""

    def rest(room: float) -> list[Strip]:
        return [strip for one in part.rest for strip in strips_of(one, room)]

    grid, is_frame = part.grid, isinstance(part.picture, Frame)
    least = max(
        [_NARROWEST_TEXT, *(sum(_needs(one)[1]) for one in part.rest if isinstance(one, Grid))]
    )
    is_given = grid is not None and not grid.answers  # and so stands before what is to be written
    for needed in map(sum, _needs(grid)) if grid else [_NARROWEST_TEXT]:
        if (room := width - needed - _GAP) < (_NARROWEST_FRAME if is_frame else _NARROWEST_TREE):
            continue
        table = _grid(grid, _column_widths(grid, needed)) if grid else []
        if isinstance(part.picture, Frame):
            picture = _frame(room, max(height_of(table), _FRAME_HEIGHT))
        elif tree := _lowest(part.picture, room):
            if part.rest or not is_given:
                goes_under = part.rest and tree.height * _ENLARGED < height_of(table)
                room = min(room, max(tree.width * _ENLARGED, least if goes_under else 0))
            picture = _centred(tree, room)
        else:
            continue
        columns = [([picture], room), (table, width - room - _GAP)]
        shorter, across = min(columns, key=lambda one: height_of(one[0]))
        has_space = across >= least - 1
        shorter += [_space(), *rest(across)] if has_space and part.rest else []
        tallest = max(height_of(one) for one, _ in columns)
        while shorter and shorter[-1].is_room and height_of(shorter) + _RULED_LINE <= tallest:
            shorter.append(shorter[-1])
        (left, x), (right, _) = columns[::-1] if is_given else columns
        return [_pair(left, right, x + _GAP), *([] if has_space else rest(width))]
    table = _grid(grid, _column_widths(grid, width)) if grid else []
    if isinstance(part.picture, Frame):
        return [*table, _space(), _frame(width, _FRAME_HEIGHT)]
    figure = _across_the_page(part.picture, width)
    if is_given or grid is None:
        return [*table, _space(), figure, *rest(width)]
    if (across := width - sum(_needs(grid)[0]) - _GAP) >= least:
        return [figure, _space(), _pair(table, rest(across), width - across)]
    return [figure, _space(), *table, _space(), *rest(width)]


def _abreast(part: Abreast, width: float) -> list[Strip]:
    half = (width - _GAP) / 2
    if len(part.pictures) == 2:
        left, right = (_captioned(one, half, must_be_read=True) for one in part.pictures)
        if left and right and max(height_of(left), height_of(right)) <= _TALLEST_PAIR:
            return [_space(), _pair(left, right, half + _GAP)]
    return [
        _space(),
        *(strip for one in part.pictures for strip in _captioned(one, width, must_be_read=False)),
    ]


def _captioned(part: Captioned, width: float, *, must_be_read: bool) -> list[Strip]:
    """With `must_be_read`, nothing if the picture would be too small at this width."""
    picture: list[Strip] = []
    match part.picture:
        case Text() as why_not:
            picture = _paragraph(why_not, width)
        case Drawn(width=needed, height=height, draw=draw):
            if must_be_read and needed > width:
                return []
            picture = [_centred(Picture("", needed, height, draw), width, 1)]
        case TreeFigure() as figure:
            is_small = len(figure.fit.tree.leaves) <= _MOST_LEGIBLE_LEAVES
            if is_small and (tree := _lowest(figure, width)) and tree.height <= _TALLEST_KEPT:
                picture = [_centred(tree, width, 1)]
            elif must_be_read:
                return []
            else:
                picture = (
                    [_across_the_page(figure, width)] if is_small else _whole_tree(figure, width)
                )
    above, below = (
        [strip for text in texts for strip in _paragraph(text, width)]
        for texts in (part.above, part.below)
    )
    whole_picture = [*above, _space(), *picture]  # so that no page ends with its heading
    together = Strip(height_of(whole_picture), lambda on: draw_strips(on, whole_picture, 0, 0))
    return [together, *below]


def _pair(left: list[Strip], right: list[Strip], x: float) -> Strip:
    def draw(painter: QPainter) -> None:
        draw_strips(painter, left, 0, 0)
        draw_strips(painter, right, x, 0)

    return Strip(max(height_of(left), height_of(right)) + 4, draw)


def _frame(width: float, height: float) -> Strip:
    return Strip(height, lambda painter: _box(painter, QRectF(0, 0, width, height)))


def _tree(part: TreeFigure, width: float, *, may_turn: bool = False) -> Picture:
    """It has a note if its text is too small at this width."""
    subject = TreeSubject(part.fit, Framing(may_turn=may_turn, level=part.level))
    return subject.picture(replace(part.options, width_cm=width / PIXELS_A_CM), Progress())


def _lowest(part: TreeFigure, width: float) -> Picture | None:
    """The upright form that takes least of the page, of those that can be read at this width."""
    least = _TREE_TO_FILL if Blank.COUNTS in part.options.blanks else _USUAL_TREE
    widths = [*range(least, int(width), _WIDTH_STEP), width]
    legible = [picture for own in widths if not (picture := _tree(part, own)).note]
    return min(legible, key=lambda one: one.height * (one.width + 2 * width), default=None)


def _across_the_page(part: TreeFigure, width: float) -> Strip:
    """Sideways, if that is the only way to keep its text large enough."""
    return _centred(_lowest(part, width) or _tree(part, width, may_turn=True), width)


def _whole_tree(part: TreeFigure, width: float) -> list[Strip]:
    """A tree of any size, upright or sideways: whichever can be drawn larger."""
    subjects = (
        TreeSubject(part.fit, Framing(sideways=way, level=part.level)) for way in (False, True)
    )
    try:
        pictures = [subject.picture(part.options, Progress()) for subject in subjects]
    except InputError as error:
        return _paragraph(Text(str(error), "small"), width)
    largest = max(pictures, key=lambda one: _scale(one, width, _WHOLE_TREE_SCALE))
    return [_centred(largest, width, _WHOLE_TREE_SCALE)]


def _scale(picture: Picture, width: float, most: float) -> float:
    return min(_TALLEST_FIGURE / picture.height, width / picture.width, most)


def _centred(picture: Picture, width: float, most: float = _ENLARGED) -> Strip:
    scale = _scale(picture, width, most)

    def draw(painter: QPainter) -> None:
        painter.translate((width - picture.width * scale) / 2, 0)
        painter.scale(scale, scale)
        picture.draw(painter)

    return Strip(picture.height * scale, draw)

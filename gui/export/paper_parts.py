"""The parts of a paper, as strips that a page can be filled with."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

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
from gui.export.paper_tables import card_strips, column_widths, grid_strips, needed_widths
from gui.export.strips import (
    STYLES,
    Strip,
    draw_box,
    draw_rule,
    draw_strips,
    height_of,
    paragraph,
    space,
    text_line,
)
from gui.export.subject import PIXELS_A_CM
from gui.export.tree_picture import Framing, TreeSubject
from gui.widgets.text import width_of

_RULED_LINE, _TALLEST_FIGURE, _GAP = 26, 620, 18
_NARROWEST_TREE, _NARROWEST_TEXT, _NARROWEST_FRAME, _FRAME_HEIGHT = 200, 290, 270, 290
_WIDTH_STEP, _ENLARGED = 40, 1.1  # a tree's tightest form has the smallest type that may be printed
_USUAL_TREE, _TREE_TO_FILL, _WHOLE_TREE_SCALE = 250, 330, 0.8
_NUMBER_WIDTH, _TALLEST_PAIR, _TALLEST_KEPT = 30, 480, 420
_MOST_LEGIBLE_LEAVES = 16


def strips_of(part: Part, width: float) -> list[Strip]:
    """From top to bottom."""
    match part:
        case Text():
            return paragraph(part, width)
        case Room():
            line = Strip(
                _RULED_LINE, lambda painter: draw_rule(painter, _RULED_LINE - 1, width), True
            )
            return [line] * part.lines
        case Grid():
            return [space(), *grid_strips(part, column_widths(part, width))]
        case Beside():
            return [space(), *_beside(part, width)]
        case Cards():
            return [space(), *card_strips(part.grid, width)]
        case AnswerLine():
            return _answer(part, width)
        case Abreast():
            return _abreast(part, width)
    return _whole_tree(part, width)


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
    number = text_line(whole(part.number), STYLES["strong"], 0, 3)
    verdict = text_line(part.mark, STYLES["strong"], width - mark, 3)
    return [
        space(),
        Strip(4, lambda painter: draw_rule(painter, 0, width)),
        *(replace(one, height=0) for one in (number, verdict)),
        *(_moved(strip, _NUMBER_WIDTH) for text in texts for strip in paragraph(text, room)),
    ]


def _moved(strip: Strip, x: float) -> Strip:
    return Strip(strip.height, lambda painter: draw_strips(painter, [strip], x, 0))


# Pictures


def _beside(part: Beside, width: float) -> list[Strip]:
    """The table as wide as it likes, or else wrapped, or else above or below the picture."""

    def rest(room: float) -> list[Strip]:
        return [strip for one in part.rest for strip in strips_of(one, room)]

    grid, is_frame = part.grid, isinstance(part.picture, Frame)
    least = max(
        [
            _NARROWEST_TEXT,
            *(sum(needed_widths(one)[1]) for one in part.rest if isinstance(one, Grid)),
        ]
    )
    is_given = grid is not None and not grid.answers  # and so stands before what is to be written
    for needed in map(sum, needed_widths(grid)) if grid else [_NARROWEST_TEXT]:
        if (room := width - needed - _GAP) < (_NARROWEST_FRAME if is_frame else _NARROWEST_TREE):
            continue
        table = grid_strips(grid, column_widths(grid, needed)) if grid else []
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
        shorter += [space(), *rest(across)] if has_space and part.rest else []
        tallest = max(height_of(one) for one, _ in columns)
        while shorter and shorter[-1].is_room and height_of(shorter) + _RULED_LINE <= tallest:
            shorter.append(shorter[-1])
        (left, x), (right, _) = columns[::-1] if is_given else columns
        return [_pair(left, right, x + _GAP), *([] if has_space else rest(width))]
    table = grid_strips(grid, column_widths(grid, width)) if grid else []
    if isinstance(part.picture, Frame):
        return [*table, space(), _frame(width, _FRAME_HEIGHT)]
    figure = _across_the_page(part.picture, width)
    if is_given or grid is None:
        return [*table, space(), figure, *rest(width)]
    if (across := width - sum(needed_widths(grid)[0]) - _GAP) >= least:
        return [figure, space(), _pair(table, rest(across), width - across)]
    return [figure, space(), *table, space(), *rest(width)]


def _abreast(part: Abreast, width: float) -> list[Strip]:
    half = (width - _GAP) / 2
    if len(part.pictures) == 2:
        left, right = (_captioned(one, half, must_be_read=True) for one in part.pictures)
        if left and right and max(height_of(left), height_of(right)) <= _TALLEST_PAIR:
            return [space(), _pair(left, right, half + _GAP)]
    return [
        space(),
        *(strip for one in part.pictures for strip in _captioned(one, width, must_be_read=False)),
    ]


def _captioned(part: Captioned, width: float, *, must_be_read: bool) -> list[Strip]:
    """With `must_be_read`, nothing if the picture would be too small at this width."""
    picture: list[Strip] = []
    match part.picture:
        case Text() as why_not:
            picture = paragraph(why_not, width)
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
        [strip for text in texts for strip in paragraph(text, width)]
        for texts in (part.above, part.below)
    )
    whole_picture = [*above, space(), *picture]  # so that no page ends with its heading
    together = Strip(height_of(whole_picture), lambda on: draw_strips(on, whole_picture, 0, 0))
    return [together, *below]


def _pair(left: list[Strip], right: list[Strip], x: float) -> Strip:
    def draw(painter: QPainter) -> None:
        draw_strips(painter, left, 0, 0)
        draw_strips(painter, right, x, 0)

    return Strip(max(height_of(left), height_of(right)) + 4, draw)


def _frame(width: float, height: float) -> Strip:
    return Strip(height, lambda painter: draw_box(painter, QRectF(0, 0, width, height)))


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
        return paragraph(Text(str(error), "small"), width)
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

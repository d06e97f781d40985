"""The compact form: leaves in a column, and each question as just its column's name."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QRectF, QSizeF

from core.explain.cards import Card, Tint
from core.explain.veil import Content
from gui.canvas.card_box import NUMBER_SIZE, CardBox, Words
from gui.canvas.drawing import FOLD_HANDLE, Drawing, Emphasis, Placed
from gui.canvas.painter import Link, Shape
from gui.widgets.text import elided, width_of, wrapped

_MARGIN = 12
_PITCHES = 27, 86  # from one leaf to the next: least and most
_STEPS = 16, 80  # from one depth to the next: least and most
_ROOMY_PITCH, _NOTED_PITCH = 52, 64  # that a taller leaf needs, and one with a line of notes
_NAME_SIZE, _NAME_HEIGHT, _NAME_PAD = 12, 22, 8
_NAME_LINE, _MOST_NAME_LINES = 14, 4
_NAME_WIDTHS = 64, 150  # the least room for one, and the most
_LEAF_WIDTH, _NOTED_WIDTH = 112, 140
_TRUNK = 10  # from a question's left edge to its branches


def fits_compactly(contents: Mapping[int, Content], room: QSizeF) -> bool:
    """Whether the compact form can be read in this room."""
    ends = sum(not own.children for own in contents.values())
    width = (_depth(contents) - 1) * _STEPS[0] + _NAME_WIDTHS[0] + _NOTED_WIDTH + _MARGIN
    return ends * _PITCHES[0] + _MARGIN <= room.height() and width <= room.width()


class Compact(Drawing):
    """Each question stands between two of its leaves, so that it has a line to itself."""

    sideways = True

    def __init__(self, contents: Mapping[int, Content], room: QSizeF) -> None:
        lines = _lines(contents)
        ends = sum(not own.children for own in contents.values())
        pitch = min((room.height() - _MARGIN) / ends, _PITCHES[1])
        has_notes = pitch >= _NOTED_PITCH and any(own.card.notes for own in contents.values())
        leaf_width = _NOTED_WIDTH if has_notes else _LEAF_WIDTH
        before_leaves = room.width() - 2 * _MARGIN - leaf_width
        spare = pitch - _NAME_HEIGHT - _NAME_PAD  # between the branches that pass above and below
        name_lines = min(max(1 + int(spare // _NAME_LINE), 1), _MOST_NAME_LINES)
        names = [
            _name_box(own.card, _NAME_WIDTHS[1], name_lines).width
            for own in contents.values()
            if own.children
        ]
        steps = max(_depth(contents) - 1, 0)
        step = (before_leaves - max(names, default=0) - _MARGIN) / (steps or 1)
        step = min(max(step, _STEPS[0]), _STEPS[1])
        leaves_at = min(steps * step + max(names) + _STEPS[1], before_leaves) if names else 0
        self.boxes: dict[int, CardBox] = {}
        self.placed = {}
        for node, own in contents.items():
            if own.children:
                x = len(own.address) * step
                box = _name_box(own.card, min(leaves_at - x - 4, _NAME_WIDTHS[1]), name_lines)
            elif own.folded:
                x, box = leaves_at, _name_box(own.card, leaf_width - FOLD_HANDLE.width())
            else:
                x, box = leaves_at, _leaf_box(own.card, leaf_width, pitch)
            rect = QRectF(
                round(x), round(lines[node] * pitch - box.height / 2), box.width, box.height
            )
            self.boxes[node], self.placed[node] = box, Placed(own, rect)
        self.bounds = QRectF(
            -_MARGIN, -pitch / 2, leaves_at + leaf_width + 2 * _MARGIN, ends * pitch
        )

    def _branch(self, node: int, parent: QRectF, rect: QRectF, emphasis: Emphasis) -> Shape:
        start, end = (parent.left() + _TRUNK, parent.center().y()), (rect.left(), rect.center().y())
        is_lit, is_fading = node in emphasis.lit, node in emphasis.fading
        return Link(
            start, end, is_bent=True, width=1.6, tint=Tint(), is_lit=is_lit, is_fading=is_fading
        )

    def _node(self, node: int, rect: QRectF, emphasis: Emphasis) -> Iterator[Shape]:
        return self._card(node, rect, self.boxes[node], emphasis)


def _depth(contents: Mapping[int, Content]) -> int:
    return max(len(own.address) for own in contents.values())


def _lines(contents: Mapping[int, Content]) -> dict[int, float]:
    """Each node's place down the page, counted in leaves."""
    spans: dict[int, int] = {}
    for node in reversed(list(contents)):
        spans[node] = sum(spans[child] for child in contents[node].children) or 1
    firsts, lines = {next(iter(contents)): 0}, {}
    for node, own in contents.items():
        first = firsts[node]
        for child in own.children:
            firsts[child], first = first, first + spans[child]
        lines[node] = firsts[own.children[len(own.children) // 2]] - 0.5 if own.children else first
    return lines


def _name_box(card: Card, widest: float, most_lines: int = 1) -> CardBox:
    lines = wrapped(card.column, _NAME_SIZE, True, widest - 2 * _NAME_PAD, most_lines)
    words = tuple(
        Words(_NAME_PAD, _NAME_HEIGHT / 2 + at * _NAME_LINE, line, _NAME_SIZE, "ink", strong=True)
        for at, line in enumerate(lines)
    )
    width = round(max(width_of(line, _NAME_SIZE, True) for line in lines) + 2 * _NAME_PAD)
    return CardBox(width, _NAME_HEIGHT + (len(lines) - 1) * _NAME_LINE, words, _NAME_PAD)


def _leaf_box(card: Card, width: int, pitch: float) -> CardBox:
    """Its label, number and bar and, if there is room, its notes."""
    pad, size, middle, bar_top, bar, height = (
        (10, 13, 15, 27, 7, 45) if pitch >= _ROOMY_PITCH else (7, 11, 9, 17, 4, 25)
    )
    number_at = width - pad - width_of(card.number, NUMBER_SIZE)
    title = elided(card.title, size, True, number_at - pad - 4)
    words = [
        Words(pad, middle, title, size, "ink", strong=True),
        Words(number_at, middle, card.number, NUMBER_SIZE),
    ]
    if card.notes and pitch >= _NOTED_PITCH:
        left, right = card.notes
        words.append(Words(pad, height, left, NUMBER_SIZE))
        words.append(Words(width - pad - width_of(right, NUMBER_SIZE), height, right, NUMBER_SIZE))
        height += 12
    return CardBox(
        width, height, tuple(words), pad, bar_top, bar * (card.has_bar and not card.is_hidden)
    )

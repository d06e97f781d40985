"""Placing the buttons by the nodes of a tree that is grown by hand. Exports have none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from core.language import tr
from gui.canvas.drawing import Drawing
from gui.canvas.painter import OFFER_SIZE, Face, Offer, Pill, Shape
from gui.widgets.text import width_of

MOST = 8  # past this many leaves, only a selected one has an offer
ROOM = 30  # that one needs beyond the last leaf, whichever way the tree runs
_HEIGHT, _SMALL, _GAP = 24, 18, 6


class Wish(NamedTuple):
    """What a button does: it asks a question at the node, or else removes the one there."""

    node: int
    removes: bool = False


def placed(
    drawing: Drawing,
    nodes: Sequence[int],
    shapes: Sequence[Shape],
    view: QRectF | None,
    hovered: Wish | None,
) -> dict[Wish, Offer]:
    """Each in the fullest wording that covers no card or label, and stays within `view`.

    Failing that, a small one on its card's edge.
    """
    if not any(isinstance(shape, Face) for shape in shapes):  # an outline has no room for any
        return {}
    taken = [own.rect for own in drawing.placed.values()]
    taken += (shape.bounds() for shape in shapes if isinstance(shape, Pill))
    offers = {}

    def is_clear(rect: QRectF) -> bool:
        return (view is None or view.contains(rect)) and not any(map(rect.intersects, taken))

    def offer(wish: Wish, text: str, rect: QRectF) -> None:
        taken.append(rect)
        size = rect.width(), rect.height()
        offers[wish] = Offer((rect.x(), rect.y()), size, text, wish == hovered)

    for node in nodes:
        card = drawing.placed[node].rect
        if drawing.placed[node].content.is_leaf:
            clear = (one for one in _places(card, sideways=drawing.sideways) if is_clear(one[1]))
            on_corner = QRectF(card.right() - _SMALL + 5, card.bottom() - 7, _SMALL, _SMALL)
            offer(Wish(node), *next(clear, ("+", on_corner)))
            continue
        change, remove = tr("Change"), tr("Remove")
        width = max(map(_width, (change, remove)))
        clear_pairs = (pair for pair in _pairs(card, width) if all(map(is_clear, pair)))
        at_foot = QRectF(card.center().x() - width - 1, card.bottom() + 2, width, _SMALL)
        first, second = next(clear_pairs, (at_foot, at_foot.translated(width + 2, 0)))
        offer(Wish(node), change, first)
        offer(Wish(node, removes=True), remove, second)
    return offers


def _width(text: str) -> int:
    return round(width_of(text, OFFER_SIZE, True)) + _HEIGHT - 4


def _pairs(card: QRectF, width: int) -> Iterator[tuple[QRectF, QRectF]]:
    """Places for two buttons: one over the other beside the card, or abreast over or under it."""
    middle, gap = card.center(), _GAP + 4  # clear of the ring round a selected card
    for x in (card.right() + gap, card.left() - gap - width):
        first = QRectF(x, middle.y() - _HEIGHT - 1, width, _HEIGHT)
        yield first, first.translated(0, _HEIGHT + 2)
    for y in (card.top() - gap - _HEIGHT, card.bottom() + gap):
        first = QRectF(middle.x() - width - 2, y, width, _HEIGHT)
        yield first, first.translated(width + 4, 0)


def _places(leaf: QRectF, *, sideways: bool) -> Iterator[tuple[str, QRectF]]:
    for text in (tr("+ Ask a question"), tr("+ Ask"), "+"):
        width = _HEIGHT if text == "+" else _width(text)
        if sideways:
            yield text, QRectF(leaf.right() + _GAP, leaf.center().y() - _HEIGHT / 2, width, _HEIGHT)
        elif width <= leaf.width() + _GAP:
            yield text, QRectF(leaf.center().x() - width / 2, leaf.bottom() + _GAP, width, _HEIGHT)

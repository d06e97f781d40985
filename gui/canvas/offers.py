"""Placing "+ Ask a question" by the leaves of a tree that is grown by hand. Exports have none."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF

from core.language import tr
from gui.canvas.drawing import Drawing
from gui.canvas.painter import OFFER_SIZE, Face, Offer, Pill, Shape
from gui.widgets.text import width_of

MOST = 8  # past this many leaves, only a selected one has an offer
ROOM = 30  # that one needs beyond the last leaf, whichever way the tree runs
_HEIGHT, _SMALL, _GAP = 24, 18, 6


def placed(
    drawing: Drawing,
    leaves: Sequence[int],
    shapes: Sequence[Shape],
    view: QRectF | None,
    hovered: int | None,
) -> dict[int, Offer]:
    """Each in the fullest wording that covers no card or label, and stays within `view`."""
    if not any(isinstance(shape, Face) for shape in shapes):  # an outline has no room for any
        return {}
    taken = [own.rect for own in drawing.placed.values()]
    taken += (shape.bounds() for shape in shapes if isinstance(shape, Pill))
    offers = {}
    for node in leaves:
        leaf = drawing.placed[node].rect
        is_clear = (
            (text, rect)
            for text, rect in _places(leaf, sideways=drawing.sideways)
            if (view is None or view.contains(rect)) and not any(map(rect.intersects, taken))
        )
        on_corner = QRectF(leaf.right() - _SMALL + 5, leaf.bottom() - 7, _SMALL, _SMALL)
        text, rect = next(is_clear, ("+", on_corner))
        taken.append(rect)
        size = rect.width(), rect.height()
        offers[node] = Offer((rect.x(), rect.y()), size, text, node == hovered)
    return offers


def _places(leaf: QRectF, *, sideways: bool) -> Iterator[tuple[str, QRectF]]:
    for text in (tr("+ Ask a question"), tr("+ Ask"), "+"):
        width = _HEIGHT if text == "+" else round(width_of(text, OFFER_SIZE, True)) + _HEIGHT - 4
        if sideways:
            yield text, QRectF(leaf.right() + _GAP, leaf.center().y() - _HEIGHT / 2, width, _HEIGHT)
        elif width <= leaf.width() + _GAP:
            yield text, QRectF(leaf.center().x() - width / 2, leaf.bottom() + _GAP, width, _HEIGHT)

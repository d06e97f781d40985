"""Choosing the form in which a whole tree reads best, in the room that it has."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QSizeF

from core.explain.veil import Content
from gui.canvas import card_box
from gui.canvas.card_box import Density
from gui.canvas.card_drawing import CardDrawing
from gui.canvas.compact import Compact, fits_compactly
from gui.canvas.drawing import Drawing
from gui.canvas.outline import outline_within
from gui.frame.pane import Manner
from gui.theme import look

LEAST_ZOOM = 0.8  # at which a card can still be read
_MOST_CARDS = 127  # more never fit a screen, and trying would slow each edit
_LEAST_CARD_HEIGHT = 36
_MOST_SCALES = {Manner.ENLARGED: 1.6, Manner.PRESENTED: 1.8}
_WORTH_CROWDING = 1.2  # how much larger a tighter form's text must be, for it to be chosen
_NO_ROOM = QSizeF(1, 1)


class Form(NamedTuple):
    """One way to lay out cards."""

    density: Density
    sideways: bool

    def drawing(self, contents: Mapping[int, Content], room: QSizeF) -> CardDrawing:
        """Measured for this room, but not yet arranged."""
        return CardDrawing(contents, self.density, room, sideways=self.sideways)


class Fitted(NamedTuple):
    """A drawing, and the scale at which it is to be shown."""

    drawing: Drawing
    scale: float


@cache
def forms(sideways: bool | None, manner: Manner = Manner.USUAL) -> list[Form]:
    """From the roomiest to the tightest. None leaves the direction open."""
    downwards = [
        Form(one, sideways=False)
        for one in (card_box.FULL, card_box.MEDIUM, card_box.LOW, card_box.COMPACT)
    ]
    across = [
        Form(one, sideways=True) for one in (card_box.FULL, card_box.MEDIUM, card_box.SIDEWAYS)
    ]
    chosen = downwards + across[1:] if sideways is None else across if sideways else downwards
    if manner is Manner.PRESENTED:
        return [one._replace(density=replace(one.density, is_presented=True)) for one in chosen]
    return chosen


def whole_tree(
    contents: Mapping[int, Content],
    room: QSizeF,
    manner: Manner,
    sideways: bool | None,
    most_scale: float = 1.0,
) -> Fitted:
    """As cards if they can be read; failing that in the compact form, or else as an outline."""
    if manner is not Manner.BESIDE and len(contents) <= _MOST_CARDS:
        choices = [one for one in forms(sideways, manner) if _might_fit(contents, one, room)]
        if fitted := _best_cards(contents, choices, room, _MOST_SCALES.get(manner, most_scale)):
            return fitted
    for scale in (1.0, min(1 / look.scale, 1.0)):  # large text gives way before words do
        if fits_compactly(contents, room / scale):
            return Fitted(Compact(contents, room / scale), scale)
    is_tall = room.height() > room.width()
    return Fitted(
        outline_within(contents, room, sideways=is_tall if sideways is None else sideways), 1.0
    )


def _might_fit(contents: Mapping[int, Content], form: Form, room: QSizeF) -> bool:
    """A quick test, which words no card."""
    levels, density = Counter(len(own.address) for own in contents.values()), form.density
    abreast, deep = max(levels.values()), len(levels)
    columns, rows = (deep, abreast) if form.sideways else (abreast, deep)
    most = room * look.scale / LEAST_ZOOM
    return (
        columns * density.least_width <= most.width() and rows * _LEAST_CARD_HEIGHT <= most.height()
    )


def _best_cards(
    contents: Mapping[int, Content], choices: list[Form], room: QSizeF, most_scale: float
) -> Fitted | None:
    """The roomiest form that needs neither shrinking nor room to grow; or else the largest text."""
    best, best_size, best_scale = None, 0.0, 0.0
    for form in choices:
        scale = min(form.drawing(contents, _NO_ROOM).scale_within(room), most_scale)
        size = scale * form.density.text_size
        ends_shrinking = best_scale < 1 and scale > best_scale
        if ends_shrinking or size > best_size * _WORTH_CROWDING:
            best, best_size, best_scale = form, size, scale
        if scale == most_scale:
            break
    if best is None or best_scale * look.scale < LEAST_ZOOM:
        return None
    return Fitted(best.drawing(contents, room / best_scale).arranged(), best_scale)

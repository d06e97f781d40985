"""Placing cards, ribbons and branch labels so that nothing overlaps."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.explain.cards import Card, Tint
from core.explain.veil import Content
from core.tree.layout import tidy_positions
from core.words import one_line
from gui.canvas.card_box import CardBox, Density, measure_card
from gui.canvas.drawing import FOLD_HANDLE, Drawing, Emphasis, Placed
from gui.canvas.painter import LABEL_HEIGHT, LABEL_SIZE, Pill, Ribbon, Shape, Stripe
from gui.widgets.paint import pill_width

_MARGIN = 7
_AIRIER = 26  # more between neighbours, where there is room


class CardDrawing(Drawing):
    """Positions are worked out across the tree and along it, then turned into x and y."""

    def __init__(
        self,
        contents: Mapping[int, Content],
        density: Density,
        room: QSizeF | None = None,
        *,
        sideways: bool,
        earlier: Mapping[int, Card] | None = None,
    ) -> None:
        """The gaps take up what `room` there is. It has only its bounds until it is `arranged`.

        `earlier` has the cards that nodes had before they were split, for `grown_to`.
        """
        self.density, self.sideways, self._contents = density, sideways, contents
        self.boxes = {node: measure_card(own.card, density) for node, own in contents.items()}
        self._earlier: dict[int, tuple[Card, CardBox]] = {}
        for node, card in (earlier or {}).items():
            both = card, contents[node].card
            width = max(measure_card(one, density).width for one in both)
            boxes = [measure_card(one, density, width) for one in both]
            height = max(box.height for box in boxes)
            before, self.boxes[node] = (replace(box, height=height) for box in boxes)
            self._earlier[node] = card, before
        self._labels = {node: one_line(own.label) for node, own in contents.items()}
        self._label_widths = {
            node: pill_width(text, LABEL_SIZE) for node, text in self._labels.items()
        }
        self._levels = self._by_level()
        breadth = self._spread(density.gap)
        gaps = sum(not own.children for own in contents.values()) - 1
        if room and not sideways and breadth + gaps * _AIRIER + 2 * _MARGIN <= room.width():
            breadth = self._spread(density.gap + _AIRIER)
        elif room and not sideways and density.is_printed:  # it need not hold still under edits
            spare = max(room.width() - breadth - 2 * _MARGIN, 0)
            breadth = self._spread(density.gap + spare / max(gaps, 1))
        self._starts, length = self._level_starts(room)
        size = (length, breadth) if sideways else (breadth, length)
        self.bounds = QRectF(0, 0, *size).adjusted(-_MARGIN, -_MARGIN - 2, _MARGIN, _MARGIN - 2)
        self._ribbon_offsets: dict[int, float] = {}  # from the middle of the parent's edge
        self._label_offsets: dict[int, QPointF] = {}  # from the card's top left corner

    def arranged(self) -> CardDrawing:
        """Finish the work, which is wasted on a drawing that turns out not to fit."""
        self.placed = {}
        for level, start in zip(self._levels, self._starts, strict=True):
            for node in level:
                box, across = self.boxes[node], self._across[node]
                x, y = (
                    (start, across - box.height / 2)
                    if self.sideways
                    else (across - box.width / 2, start)
                )
                rect = QRectF(round(x), round(y), box.width, box.height)
                self.placed[node] = Placed(self._contents[node], rect)
        for level in self._levels:
            foot = max(self.placed[node].rect.bottom() for node in level)
            for node in level:
                self._join(node, foot)
        return self

    def grown_to(self, splits: Collection[int]) -> CardDrawing:
        """With only these nodes split, and every card where the whole tree has it."""
        stage = copy(self)
        stage.boxes, stage.placed = dict(self.boxes), {}
        for node, own in self.placed.items():
            if own.content.parent is None or own.content.parent in splits:
                stage.placed[node] = own
                if node in self._earlier and node not in splits:
                    card, stage.boxes[node] = self._earlier[node]
                    content = replace(own.content, make_card=partial(replace, card))
                    stage.placed[node] = Placed(content, own.rect)
        return stage

    def _spread(self, gap: float) -> float:
        """Place the nodes across the tree, and return its breadth."""
        breadths = {
            node: box.height if self.sideways else max(box.width, self._label_widths[node])
            for node, box in self.boxes.items()
        }
        children = {node: own.children for node, own in self._contents.items()}
        self._across = tidy_positions(children, breadths, gap)
        return max(self._across[node] + breadth / 2 for node, breadth in breadths.items())

    def _by_level(self) -> list[list[int]]:
        levels, level = [], [next(iter(self._contents))]
        while level:
            levels.append(level)
            level = [child for node in level for child in self._contents[node].children]
        return levels

    def _length(self, node: int) -> float:
        """How much room a card takes along the tree."""
        box, is_folded = self.boxes[node], bool(self._contents[node].folded)
        if self.sideways:
            return box.width + FOLD_HANDLE.width() * is_folded
        return box.height + LABEL_HEIGHT * is_folded

    def _level_starts(self, room: QSizeF | None) -> tuple[list[float], float]:
        """Gaps between levels take up what room there is, within the density's limits."""
        lengths = [max(map(self._length, level)) for level in self._levels]
        if self.sideways:
            for place, level in enumerate(self._levels[1:]):
                lengths[place] += max(self._label_widths[node] for node in level)
        least, gap = self.density.level_gaps
        if room is not None and len(lengths) > 1:
            spare = (room.width() if self.sideways else room.height()) - sum(lengths) - 2 * _MARGIN
            gap = int(min(max(spare / (len(lengths) - 1), least), gap))
        starts = [0.0]
        for length in lengths:
            starts.append(starts[-1] + length + gap)
        return starts[:-1], starts[-1] - gap

    def _ribbon_width(self, node: int) -> float:
        return max(self.density.ribbon * self._contents[node].share, 1.5)

    def _join(self, node: int, level_foot: float) -> None:
        """Place the ribbons that leave this node, and their labels."""
        rect, children = self.placed[node].rect, self._contents[node].children
        widths = [self._ribbon_width(child) for child in children]
        squeeze = min(
            ((rect.height() if self.sideways else rect.width()) - 8) / (sum(widths) or 1), 1
        )
        offset = -sum(widths) / 2
        for child, width in zip(children, widths, strict=True):
            self._ribbon_offsets[child] = round((offset + width / 2) * squeeze, 1)
            offset += width
        if self.sideways:
            for child in children:
                x = -self._label_widths[child] / 2 - 3
                self._label_offsets[child] = QPointF(x, self.boxes[child].height / 2)
        elif children:
            self._label_downwards(rect, children, level_foot)

    def _label_downwards(self, parent: QRectF, children: Sequence[int], level_foot: float) -> None:
        """Half way along each ribbon if the labels clear each other; otherwise above each card."""
        rects = [self.placed[child].rect for child in children]
        gap = rects[0].top() - level_foot
        drop = rects[0].top() - parent.bottom()
        rise = min(drop / 2, gap - LABEL_HEIGHT / 2 - 1)
        across = _across_at(1 - rise / drop)
        halfway = [
            (parent.center().x() + self._ribbon_offsets[child]) * (1 - across)
            + rect.center().x() * across
            for child, rect in zip(children, rects, strict=True)
        ]
        widths = [self._label_widths[child] for child in children]
        spans = zip(pairwise(halfway), pairwise(widths), strict=True)
        is_clear = all(b - a >= (one + other) / 2 + 2 for (a, b), (one, other) in spans)
        for child, rect, x in zip(children, rects, halfway, strict=True):
            self._label_offsets[child] = (
                QPointF(x - rect.left(), -rise)
                if is_clear
                else QPointF(rect.width() / 2, -min(rise, max(gap / 3, LABEL_HEIGHT * 0.7)))
            )

    def _branch(self, node: int, parent: QRectF, rect: QRectF, emphasis: Emphasis) -> Shape:
        offset, width, card = (
            self._ribbon_offsets[node],
            self._ribbon_width(node),
            self._contents[node].card,
        )
        if self.sideways:
            ends = (parent.right(), parent.center().y() + offset), (rect.left(), rect.center().y())
        else:
            ends = (parent.center().x() + offset, parent.bottom()), (rect.center().x(), rect.top())
        # To a tenth of a pixel, so that one row in thousands repaints nothing.
        mix = (Stripe(Tint(colour), round(width * share, 1)) for colour, share in card.mix)
        plain = Stripe(Tint(position=card.tint.position), round(width, 1))
        stripes = tuple(stripe for stripe in mix if stripe.width) or (plain,)
        return Ribbon(*ends, self.sideways, stripes, node in emphasis.lit, node in emphasis.fading)

    def _node(self, node: int, rect: QRectF, emphasis: Emphasis) -> Iterator[Shape]:
        if node in self._label_offsets:
            centre, is_lit = rect.topLeft() + self._label_offsets[node], node in emphasis.lit
            tones = ("accent", "accent", "on_accent") if is_lit else ("paper", "line", "muted")
            at = round(centre.x()), round(centre.y())
            yield Pill(at, self._labels[node], tones, node in emphasis.fading)
        yield from self._card(node, rect, self.boxes[node], emphasis)


@lru_cache(256)
def _across_at(down: float) -> float:
    """How much of its way across a ribbon has come, when it has come this much of its way down."""
    time = min(range(21), key=lambda step: abs(_down_at(step / 20) - down)) / 20
    return time * time * (3 - 2 * time)


def _down_at(time: float) -> float:
    return 1.5 * time * (1 - time) + time**3

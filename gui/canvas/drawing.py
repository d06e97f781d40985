"""Placing cards, ribbons and branch labels so that nothing overlaps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.explain.veil import Content
from core.tree.layout import tidy_positions
from gui.canvas import card_box
from gui.canvas.card_box import CardBox, Density, measure_card
from gui.widgets.paint import pill_width
from gui.widgets.text import elided

LABEL_SIZE = 11
LABEL_HEIGHT = LABEL_SIZE + 6
_WIDEST_LABEL = 120
_MARGIN = 6
_AIRIER = 26  # more between neighbours, where there is room


@dataclass
class Placed:
    content: Content
    box: CardBox
    label: str
    rect: QRectF = field(default_factory=QRectF)
    parent: int | None = None
    ribbon_width: float = 0.0
    ribbon_offset: float = 0.0  # from the middle of the parent's edge
    label_offset: QPointF = field(default_factory=QPointF)  # from the card's top left corner


class Drawing:
    """Positions are worked out across the tree and along it, then turned into x and y."""

    def __init__(
        self,
        contents: Mapping[int, Content],
        density: Density,
        sideways: bool,
        room: QSizeF | None = None,
    ) -> None:
        self.density, self.sideways = density, sideways
        self.placed = {
            node: Placed(own, measure_card(own.card, density), self._label(own.label))
            for node, own in contents.items()
        }
        self._levels = self._by_level()
        breadths = {node: self._breadth(own) for node, own in self.placed.items()}
        children = {node: own.children for node, own in contents.items()}
        gap = density.gap + 8 * (sideways and density.is_full)
        breadth = self._spread(children, breadths, gap)
        gaps = sum(not below for below in children.values()) - 1
        if room and not sideways and breadth + gaps * _AIRIER + 2 * _MARGIN <= room.width():
            breadth = self._spread(children, breadths, gap + _AIRIER)
        self._starts, length = self._level_starts(room)
        size = (length, breadth) if sideways else (breadth, length)
        above = 12 if density.is_full else _MARGIN
        self.bounds = QRectF(0, 0, *size).adjusted(-_MARGIN, -above, _MARGIN, _MARGIN)

    def scale_within(self, room: QSizeF) -> float:
        return min(room.width() / self.bounds.width(), room.height() / self.bounds.height())

    def arranged(self) -> Drawing:
        """Finish the work, which is wasted on a drawing that turns out not to fit."""
        for level, start in zip(self._levels, self._starts, strict=True):
            for node in level:
                box, across = self.placed[node].box, self._across[node]
                corner = (
                    (start, across - box.height / 2)
                    if self.sideways
                    else (across - box.width / 2, start)
                )
                self.placed[node].rect = QRectF(
                    round(corner[0]), round(corner[1]), box.width, box.height
                )
        for level in self._levels:
            foot = max(self.placed[node].rect.bottom() for node in level)
            for node in level:
                self._join(node, foot)
        return self

    def node_at(self, point: QPointF) -> int | None:
        return next((node for node, own in self.placed.items() if own.rect.contains(point)), None)

    def fold_handle(self, rect: QRectF) -> QPointF:
        if self.sideways:
            return QPointF(rect.right() + 20, rect.center().y())
        return QPointF(rect.center().x(), rect.bottom() + 8)

    def _spread(
        self, children: Mapping[int, range], breadths: Mapping[int, float], gap: float
    ) -> float:
        """Place the nodes across the tree, and return its breadth."""
        self._across = tidy_positions(children, breadths, gap)
        return max(self._across[node] + breadths[node] / 2 for node in self.placed)

    def _label(self, text: str) -> str:
        return (
            text
            if self.density.most_lines is None
            else elided(text, LABEL_SIZE, True, _WIDEST_LABEL)
        )

    def _by_level(self) -> list[list[int]]:
        levels, level = [], [next(iter(self.placed))]
        while level:
            levels.append(level)
            level = [child for node in level for child in self.placed[node].content.children]
        return levels

    def _breadth(self, own: Placed) -> float:
        return (
            own.box.height
            if self.sideways
            else max(own.box.width, pill_width(own.label, LABEL_SIZE))
        )

    def _level_starts(self, room: QSizeF | None) -> tuple[list[float], float]:
        """Gaps between levels take up what room there is, within the density's limits."""
        levels = [[self.placed[node] for node in level] for level in self._levels]
        depths = [
            max(
                own.box.width + 44 * bool(own.content.folded)
                if self.sideways
                else own.box.height + 16 * bool(own.content.folded)
                for own in level
            )
            for level in levels
        ]
        if self.sideways:
            for place, level in enumerate(levels[1:]):
                depths[place] += max(pill_width(own.label, LABEL_SIZE) for own in level)
        least, gap = self.density.level_gaps
        if room is not None and len(levels) > 1:
            spare = (
                (room.width() if self.sideways else room.height()) - sum(depths) - 3 * _MARGIN - 1
            )
            gap = int(min(max(spare / (len(levels) - 1), least), gap))
        starts = [0.0]
        for depth in depths:
            starts.append(starts[-1] + depth + gap)
        return starts[:-1], starts[-1] - gap

    def _join(self, node: int, level_foot: float) -> None:
        parent = self.placed[node]
        children = [self.placed[child] for child in parent.content.children]
        edge = parent.rect.height() if self.sideways else parent.rect.width()
        whole = next(iter(self.placed.values())).content.card.share_of_root
        for child in children:
            child.parent = node
            child.ribbon_width = max(
                self.density.ribbon * child.content.card.share_of_root / whole, 1.5
            )
        total = sum(child.ribbon_width for child in children)
        squeeze = min((edge - 8) / (total or 1), 1.0)
        offset = -total / 2
        for child in children:
            child.ribbon_offset = (offset + child.ribbon_width / 2) * squeeze
            offset += child.ribbon_width
        if self.sideways:
            for child in children:
                child.label_offset = QPointF(
                    -pill_width(child.label, LABEL_SIZE) / 2 - 3, child.box.height / 2
                )
        elif children:
            self._label_downwards(parent, children, level_foot)

    def _label_downwards(
        self, parent: Placed, children: Sequence[Placed], level_foot: float
    ) -> None:
        """Half way along each ribbon if the labels clear each other; otherwise above each card."""
        gap = children[0].rect.top() - level_foot
        halfway = [
            (parent.rect.center().x() + c.ribbon_offset + c.rect.center().x()) / 2 for c in children
        ]
        widths = [pill_width(child.label, LABEL_SIZE) for child in children]
        spans = zip(pairwise(halfway), pairwise(widths), strict=True)
        is_clear = all(b - a >= (one + other) / 2 + 2 for (a, b), (one, other) in spans)
        for child, x in zip(children, halfway, strict=True):
            rise = min((child.rect.top() - parent.rect.bottom()) / 2, gap - LABEL_HEIGHT / 2 - 1)
            if is_clear:
                child.label_offset = QPointF(x - child.rect.left(), -rise)
            else:
                child.label_offset = QPointF(
                    child.box.width / 2,
                    -min(rise, LABEL_HEIGHT * (0.7 + 0.6 * self.density.is_full)),
                )


Form = tuple[Density, bool]  # and whether it runs left to right


def forms(sideways: bool | None) -> list[Form]:
    """From the roomiest to the tightest. None leaves the direction open."""
    downwards = [
        (card_box.FULL, False),
        (card_box.MEDIUM, False),
        (card_box.LOW, False),
        (card_box.COMPACT, False),
    ]
    across = [(card_box.FULL, True), (card_box.MEDIUM, True), (card_box.SIDEWAYS, True)]
    return downwards + across[1:] if sideways is None else across if sideways else downwards


def best_drawing(contents: Mapping[int, Content], choices: Sequence[Form], room: QSizeF) -> Drawing:
    """The first form that fits this room unshrunk; failing that, the one that shrinks least."""
    deepest = max(len(own.address) for own in contents.values())
    abreast = sum(len(own.address) == deepest for own in contents.values())
    for density, sideways in choices:
        if sideways or abreast * density.least_width <= room.width():  # or it cannot fit
            drawing = Drawing(contents, density, sideways, room)
            if drawing.scale_within(room) >= 1:
                return drawing.arranged()
    drawings = (Drawing(contents, *form, room) for form in choices)
    return max(drawings, key=lambda drawing: drawing.scale_within(room)).arranged()

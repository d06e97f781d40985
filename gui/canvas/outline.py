"""A tree too large for cards: a coloured mark for each node, and a line for each branch."""

from collections.abc import Iterator, Mapping
from math import sqrt

from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.explain.veil import Content
from core.tree.layout import tidy_positions
from core.words import one_line
from gui.canvas.drawing import Drawing, Emphasis, Placed
from gui.canvas.painter import LABEL_HEIGHT, LABEL_SIZE, Dot, Link, Pill, Shape
from gui.widgets.paint import pill_width
from gui.widgets.text import elided

_MARGIN = 16
_RADII = 2.0, 7.0  # least and most
_MOST_APART = 90
_REACH = 16  # how far from a mark a click may fall
_MOST_WORDED, _DEEPEST_WORDED, _LONGEST_WORDS = 400, 2, 190  # nodes, depth, pixels


class Outline(Drawing):
    """Marks of one radius, at the given centres."""

    def __init__(
        self,
        contents: Mapping[int, Content],
        centres: Mapping[int, QPointF],
        bounds: QRectF,
        radius: float,
        *,
        sideways: bool,
    ) -> None:
        self.bounds, self.sideways, self._radius = bounds, sideways, radius
        mark = QRectF(-radius, -radius, 2 * radius, 2 * radius)
        self.placed = {
            node: Placed(own, mark.translated(centres[node])) for node, own in contents.items()
        }
        self.questions: dict[int, tuple[str, QRectF]] = {}  # each about its mark's centre

    def word_the_top(self, within: QRectF) -> None:
        """Write the first questions beside their marks, wherever they cover no other."""
        taken = [own.rect for own in self.placed.values()]
        for node, own in self.placed.items():
            content, centre = own.content, own.rect.center()
            if len(content.address) > _DEEPEST_WORDED or content.is_hidden or not content.children:
                continue
            text = elided(one_line(content.card.title), LABEL_SIZE, True, _LONGEST_WORDS, True)
            width, gap = pill_width(text, LABEL_SIZE), self._radius + 5
            aside, up = QPointF(width / 2 + gap, -4), QPointF(0, -LABEL_HEIGHT / 2 - gap)
            for by in (up, aside, QPointF(-aside.x(), aside.y())):
                box = QRectF(-width / 2, -LABEL_HEIGHT / 2, width, LABEL_HEIGHT).translated(by)
                needed = box.translated(centre).adjusted(-2, -2, 2, 2)
                if text and within.contains(needed) and not any(map(needed.intersects, taken)):
                    self.questions[node] = text, box
                    taken.append(needed)
                    self.bounds = self.bounds.united(needed)
                    break

    def shapes(self, emphasis: Emphasis = Emphasis()) -> list[Shape]:
        shapes = super().shapes(emphasis)
        for node, (text, box) in self.questions.items():
            at = self.placed[node].rect.center() + emphasis.shifts.get(node, QPointF())
            at, tones = at + box.center(), ("paper", "line", "ink")
            shapes.append(Pill((at.x(), at.y()), text, tones, node in emphasis.fading))
        return shapes

    def node_at(self, point: QPointF) -> int | None:
        for node, (_, box) in self.questions.items():
            if box.contains(point - self.placed[node].rect.center()):
                return node
        node = self.nearest(point)
        is_near = (self.placed[node].rect.center() - point).manhattanLength() <= _REACH
        return node if is_near else None

    def recolour(self, changed: Mapping[int, Content], emphasis: Emphasis) -> dict[Shape, Shape]:
        """Take these contents, and give each shape that they alter with the one in its place."""
        swaps: dict[Shape, Shape] = {}
        for node, content in changed.items():
            own = self.placed[node]
            shapes: list[Link | Dot] = [*self._node(node, own.rect, emphasis)]
            if content.parent is not None:
                above = self.placed[content.parent].rect
                shapes.append(self._branch(node, above, own.rect, emphasis))
            swaps.update((one, one._replace(tint=content.tint)) for one in shapes)
            own.content = content
        return swaps

    def _branch(self, node: int, parent: QRectF, rect: QRectF, emphasis: Emphasis) -> Link:
        content, start, end = self.placed[node].content, parent.center(), rect.center()
        return Link(
            (start.x(), start.y()),
            (end.x(), end.y()),
            is_bent=False,
            width=max(round(2 * self._radius * sqrt(content.share) * 0.8), 1),
            tint=content.tint,
            is_lit=node in emphasis.lit,
            is_fading=node in emphasis.fading,
        )

    def _node(self, node: int, rect: QRectF, emphasis: Emphasis) -> Iterator[Dot]:
        content, centre = self.placed[node].content, rect.center()
        yield Dot(
            (centre.x(), centre.y()),
            self._radius,
            content.tint,
            is_leaf=content.is_leaf,
            is_hidden=content.is_hidden,
            is_folded=bool(content.folded),
            standing=emphasis.standing(node),
            is_fading=node in emphasis.fading,
        )


def outline_within(contents: Mapping[int, Content], room: QSizeF, *, sideways: bool) -> Outline:
    """The tidy layout, stretched each way to fill the room."""
    children = {node: own.children for node, own in contents.items()}
    across = tidy_positions(children, dict.fromkeys(contents, 0.0), 1.0)
    breadth, depth = max(across.values()), max(len(own.address) for own in contents.values())
    turned = room.transposed() if sideways else room
    apart = min(max(turned.width() - 2 * _MARGIN, 1) / (breadth or 1), _MOST_APART)
    down = min(max(turned.height() - 2 * _MARGIN, 1) / (depth or 1), _MOST_APART)

    def point(aside: float, along: float) -> QPointF:
        x, y = round(aside * apart, 1), round(along * down, 1)
        return QPointF(y, x) if sideways else QPointF(x, y)

    centres = {node: point(across[node], len(own.address)) for node, own in contents.items()}
    bounds = QRectF(QPointF(), point(breadth, depth)).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    radius = min(max(round(min(apart, down) * 0.36, 1), _RADII[0]), _RADII[1])
    outline = Outline(contents, centres, bounds, radius, sideways=sideways)
    if len(contents) <= _MOST_WORDED:
        within = QRectF(QPointF(), room)
        within.moveCenter(bounds.center())
        outline.word_the_top(within)
    return outline

"""What every form of a tree's picture has: a place for each node, and shapes to paint."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.explain.veil import Content
from core.language import tr
from gui.canvas.card_box import CardBox
from gui.canvas.painter import CornerMark, Face, Pill, Shape, Standing

FOLD_HANDLE = QRectF(-22, -10, 44, 20)  # about its centre


@dataclass(frozen=True)
class Emphasis:
    """The nodes that stand out, each in its own way."""

    selected: frozenset[int] = frozenset()
    lit: frozenset[int] = frozenset()  # the path of one row or case
    changed: frozenset[int] = frozenset()
    fading: frozenset[int] = frozenset()
    shifts: Mapping[int, QPointF] = field(default_factory=dict)  # while gliding into place
    by_hand: bool = False  # then every leaf offers other labels, not just one that is selected

    def standing(self, node: int) -> Standing:
        """How this node stands out."""
        is_selected = node in self.selected
        offers_labels = self.by_hand or (is_selected and len(self.selected) == 1)
        return Standing(is_selected, node in self.lit, node in self.changed, offers_labels)


@dataclass
class Placed:
    """A node, and the room that it takes."""

    content: Content
    rect: QRectF


class Drawing(ABC):
    """A tree laid out as cards, in the compact form, or as an outline."""

    placed: dict[int, Placed]  # parents first
    bounds: QRectF
    sideways: bool  # whether it runs left to right

    def scale_within(self, room: QSizeF) -> float:
        """The scale at which it just fits."""
        return min(room.width() / self.bounds.width(), room.height() / self.bounds.height())

    def node_at(self, point: QPointF) -> int | None:
        """The node that a click here means, if any."""
        return next((node for node, own in self.placed.items() if own.rect.contains(point)), None)

    def nearest(self, point: QPointF) -> int:
        """The node whose centre is closest."""
        return min(
            self.placed,
            key=lambda node: (self.placed[node].rect.center() - point).manhattanLength(),
        )

    def fold_handle(self, rect: QRectF) -> QPointF:
        """Where a folded node's count stands."""
        if self.sideways:
            return QPointF(rect.right() + 20, rect.center().y())
        return QPointF(rect.center().x(), rect.bottom() + 8)

    def shapes(self, emphasis: Emphasis = Emphasis()) -> list[Shape]:
        """From the back to the front."""
        rects = {node: own.rect for node, own in self.placed.items()}
        rects.update((node, rects[node].translated(by)) for node, by in emphasis.shifts.items())
        branches = [
            self._branch(node, rects[own.content.parent], rects[node], emphasis)
            for node, own in self.placed.items()
            if own.content.parent is not None
        ]
        return branches + [one for node in rects for one in self._node(node, rects[node], emphasis)]

    @abstractmethod
    def _branch(self, node: int, parent: QRectF, rect: QRectF, emphasis: Emphasis) -> Shape:
        """What leads to this node."""

    @abstractmethod
    def _node(self, node: int, rect: QRectF, emphasis: Emphasis) -> Iterator[Shape]:
        """The node itself."""

    def _card(self, node: int, rect: QRectF, box: CardBox, emphasis: Emphasis) -> Iterator[Shape]:
        """A card, with its marks and the count of what is folded below it."""
        content, is_fading = self.placed[node].content, node in emphasis.fading
        yield Face((rect.x(), rect.y()), content.card, box, emphasis.standing(node), is_fading)
        radius = 8 if box.pad > 8 else 6
        for place, mark in enumerate(content.card.marks):
            centre = rect.right() - 2 - place * (2 * radius + 2), rect.top()
            yield CornerMark(centre, radius, mark.sign, is_fading)
        if content.folded:
            handle, text = self.fold_handle(rect), tr("+{count}", count=content.folded)
            tones = "accent_wash", "accent", "accent"
            yield Pill(
                (handle.x(), handle.y()), text, tones, content.first_child in emphasis.fading
            )

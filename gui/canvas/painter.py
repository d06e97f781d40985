"""Painting a drawing. The screen and every export go through here.

A drawing becomes a list of shapes, which are plain values: the screen compares them from edit to
edit, and repaints only where they differ.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from core.explain.cards import Card
from gui.canvas.card_box import CardBox, Density
from gui.canvas.drawing import LABEL_HEIGHT, LABEL_SIZE, Drawing, Placed
from gui.theme import Theme, blend, class_colour, colour
from gui.widgets import paint

_FADED = 0.28
_Point = tuple[float, float]


@dataclass(frozen=True)
class Emphasis:
    selected: frozenset[int] = frozenset()
    lit: frozenset[int] = frozenset()  # the path of one row or case
    changed: frozenset[int] = frozenset()
    fading: frozenset[int] = frozenset()
    shifts: Mapping[int, QPointF] = field(default_factory=dict)  # while gliding into place


class Ribbon(NamedTuple):
    start: _Point
    end: _Point
    sideways: bool
    stripes: tuple[tuple[int | None, float], ...]  # (class colour, width)
    is_lit: bool
    is_fading: bool

    @property
    def width(self) -> float:
        return sum(width for _, width in self.stripes)

    def bounds(self) -> QRectF:
        reach = self.width / 2 + 2
        x, y = (1, reach) if self.sideways else (reach, 1)
        return QRectF(QPointF(*self.start), QPointF(*self.end)).normalized().adjusted(-x, -y, x, y)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        whole = self.width
        edge = -whole / 2
        for place, width in self.stripes:
            forth, back = self._curve(edge), self._curve(edge + width)[::-1]
            edge += width
            path = QPainterPath(forth[0])
            path.cubicTo(*forth[1:])
            path.lineTo(back[0])
            path.cubicTo(*back[1:])
            ink = colour("neutral", theme) if place is None else class_colour(place)
            tint = blend(colour("canvas", theme), ink, 0.45)
            # A narrow band thins to nothing on the slant unless it is outlined.
            painter.setPen(QPen(tint, 1) if whole < 8 and width > whole / 4 else paint.NO_PEN)
            painter.setBrush(tint)
            painter.drawPath(path)
        if self.is_lit:
            path = QPainterPath(self._curve(0)[0])
            path.cubicTo(*self._curve(0)[1:])
            painter.strokePath(path, QPen(colour("accent", theme), 2.5))

    def _curve(self, aside: float) -> list[QPointF]:
        (x0, y0), (x1, y1) = self.start, self.end
        if self.sideways:
            x = (x0 + x1) / 2
            return [QPointF(a, b + aside) for a, b in ((x0, y0), (x, y0), (x, y1), (x1, y1))]
        y = (y0 + y1) / 2
        return [QPointF(a + aside, b) for a, b in ((x0, y0), (x0, y), (x1, y), (x1, y1))]


class Face(NamedTuple):
    corner: _Point
    card: Card
    box: CardBox
    density: Density
    weight: float  # of its outline
    is_changed: bool
    is_fading: bool

    def bounds(self) -> QRectF:
        return QRectF(*self.corner, self.box.width, self.box.height).adjusted(-5, -5, 5, 5)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        card, (x, y) = self.card, self.corner
        rect = QRectF(x + 0.5, y + 0.5, self.box.width - 1, self.box.height - 1)
        fill = colour("wash" if card.is_leaf else "paper", theme)
        if card.colour is not None:
            fill = blend(colour("paper", theme), class_colour(card.colour), 0.12)
        radius = self.density.pad * 1.3 + 2 if card.is_leaf else 4
        if self.is_changed:
            painter.setPen(QPen(colour("accent", theme), 1, Qt.PenStyle.DashLine))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawRoundedRect(rect.adjusted(-4, -4, 4, 4), radius + 3, radius + 3)
        painter.setPen(QPen(colour("accent" if self.weight > 1 else "edge", theme), self.weight))
        painter.setBrush(fill)
        painter.drawRoundedRect(rect, radius, radius)
        self._draw_bar(painter, theme)
        for words in self.box.words:
            paint.draw_text(
                painter,
                x + words.x,
                y + words.middle,
                words.text,
                words.size,
                colour(words.tone, theme),
                words.strong,
            )

    def _draw_bar(self, painter: QPainter, theme: Theme) -> None:
        (x, y), pad = self.corner, self.density.pad
        bar = QRectF(x + pad, y + self.box.bar_top, self.box.width - 2 * pad, self.density.bar)
        if self.card.mix:
            paint.draw_mix(painter, bar, self.card.mix)
            return
        painter.setPen(paint.NO_PEN)
        painter.setBrush(colour("line", theme))
        painter.drawRoundedRect(bar, 2, 2)
        if self.card.position is not None:
            bar.setWidth(max(bar.width() * self.card.position, 3))
            painter.setBrush(colour("neutral", theme))
            painter.drawRoundedRect(bar, 2, 2)


class Pill(NamedTuple):
    centre: _Point
    text: str
    tones: tuple[str, str, str]  # fill, edge, ink
    is_fading: bool

    def bounds(self) -> QRectF:
        width, height = paint.pill_width(self.text, LABEL_SIZE) + 2, LABEL_HEIGHT + 2
        return QRectF(self.centre[0] - width / 2, self.centre[1] - height / 2, width, height)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        fill, edge, ink = (colour(tone, theme) for tone in self.tones)
        paint.draw_pill(
            painter, self.centre[0], self.centre[1], self.text, LABEL_SIZE, fill, edge, ink
        )


Shape = Ribbon | Face | Pill


def shapes_of(drawing: Drawing, emphasis: Emphasis = Emphasis()) -> list[Shape]:
    """From the back to the front."""
    rects = {node: own.rect for node, own in drawing.placed.items()}
    rects.update((node, rects[node].translated(shift)) for node, shift in emphasis.shifts.items())
    ribbons: list[Shape] = []
    fronts: list[Shape] = []
    for node, own in drawing.placed.items():
        is_lit, is_fading = node in emphasis.lit, node in emphasis.fading
        if own.parent is not None:
            ends = _ends(own, rects[own.parent], rects[node], drawing.sideways)
            ribbons.append(Ribbon(*ends, drawing.sideways, _stripes(own), is_lit, is_fading))
        weight = 2.5 if node in emphasis.selected else 1.5 if is_lit else 1.0
        corner = rects[node].x(), rects[node].y()
        fronts.append(
            Face(
                corner,
                own.content.card,
                own.box,
                drawing.density,
                weight,
                node in emphasis.changed,
                is_fading,
            )
        )
        fronts += (Pill(*pill, is_fading) for pill in _pills(drawing, own, rects[node], is_lit))
        if own.content.folded:
            handle, text = drawing.fold_handle(rects[node]), f"+{own.content.folded:,}"
            is_going = own.content.first_child in emphasis.fading
            fronts.append(
                Pill((handle.x(), handle.y()), text, ("accent_wash", "accent", "accent"), is_going)
            )
    return ribbons + fronts


def paint_shapes(painter: QPainter, shapes: Iterable[Shape], theme: Theme) -> None:
    for shape in shapes:
        if shape.is_fading:
            painter.setOpacity(_FADED)
        shape.draw(painter, theme)
        if shape.is_fading:
            painter.setOpacity(1.0)


def _ends(own: Placed, parent: QRectF, rect: QRectF, sideways: bool) -> tuple[_Point, _Point]:
    offset = round(own.ribbon_offset, 1)
    if sideways:
        return (parent.right(), parent.center().y() + offset), (rect.left(), rect.center().y())
    return (parent.center().x() + offset, parent.bottom()), (rect.center().x(), rect.top())


def _stripes(own: Placed) -> tuple[tuple[int | None, float], ...]:
    """To a tenth of a pixel, so that one row in thousands repaints nothing."""
    widths = [(place, round(own.ribbon_width * share, 1)) for place, share in own.content.card.mix]
    return tuple(one for one in widths if one[1]) or ((None, round(own.ribbon_width, 1)),)


def _pills(
    drawing: Drawing, own: Placed, rect: QRectF, is_lit: bool
) -> Iterator[tuple[_Point, str, tuple[str, str, str]]]:
    x, y = rect.x(), rect.y()
    if own.parent is not None:
        centre = round(x + own.label_offset.x()), round(y + own.label_offset.y())
        yield (
            centre,
            own.label,
            ("accent", "accent", "on_accent") if is_lit else ("paper", "line", "muted"),
        )
    for badge in own.box.badges:
        yield (x + badge.x, y + badge.middle), badge.text, ("badge", "badge_edge", "badge_ink")

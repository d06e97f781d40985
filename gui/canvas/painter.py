"""The shapes that a tree is painted with. The screen and every export go through here.

Shapes are plain values: the screen compares them from edit to edit, and repaints only where they
differ.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from core.explain.cards import Card, Sign, Tint
from core.progress import heed_cancel
from gui.canvas.card_box import CardBox
from gui.theme import PRINT, Theme, blend, colour
from gui.widgets import paint
from gui.widgets.inks import class_ink, fill_class, value_ink

LABEL_SIZE = 11
LABEL_HEIGHT = LABEL_SIZE + 6
OFFER_SIZE = 12
_FADED = 0.28
_PRINTED_BRANCH = 1.1  # a PDF takes a black pen of 1 for its first one, and draws a hairline
Point = tuple[float, float]


def tint_colour(tint: Tint, theme: Theme) -> QColor:
    """A class's colour, a value's, or grey."""
    if tint.colour is not None:
        return class_ink(tint.colour, theme)
    return colour("neutral", theme) if tint.position is None else value_ink(tint.position, theme)


@lru_cache(1_000)
def _paled(tint: Tint, ground: str, strength: float, theme: Theme) -> QColor:
    return blend(colour(ground, theme), tint_colour(tint, theme), strength)


class Stripe(NamedTuple):
    """One colour of a ribbon."""

    tint: Tint
    width: float


class Ribbon(NamedTuple):
    """A branch between two cards, as wide as its share of the rows."""

    start: Point
    end: Point
    sideways: bool
    stripes: tuple[Stripe, ...]
    is_lit: bool
    is_fading: bool

    @property
    def width(self) -> float:
        """Of all its stripes."""
        return sum(stripe.width for stripe in self.stripes)

    def bounds(self) -> QRectF:
        """All that it may paint."""
        reach = self.width / 2 + 2
        x, y = (1, reach) if self.sideways else (reach, 1)
        return QRectF(QPointF(*self.start), QPointF(*self.end)).normalized().adjusted(-x, -y, x, y)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        """Its stripes side by side, and a line down the middle if it is lit."""
        if theme is PRINT:  # where stripes could not be told apart
            self._stroke(painter, QPen(colour("ink", theme), 3 if self.is_lit else _PRINTED_BRANCH))
            return
        whole = self.width
        spans = [abs(end - start) for start, end in zip(self.start, self.end, strict=True)]
        spans[self.sideways] += whole + 4
        spans[not self.sideways] += 2
        is_thin = whole < 8 or max(spans) > 5 * min(spans)
        edge = -whole / 2
        for tint, width in self.stripes:
            forth, back = self._curve(edge), self._curve(edge + width, is_back=True)
            edge += width
            path = QPainterPath()
            path.moveTo(*forth[:2])
            path.cubicTo(*forth[2:])
            path.lineTo(*back[:2])
            path.cubicTo(*back[2:])
            ink = _paled(tint, "canvas", 0.52, theme)
            # A narrow band thins to nothing on the slant unless it is outlined.
            painter.setPen(ink if is_thin and width > whole / 4 else paint.NO_PEN)
            painter.setBrush(ink)
            painter.drawPath(path)
        if self.is_lit:
            self._stroke(painter, QPen(colour("accent", theme), 2.5))

    def _stroke(self, painter: QPainter, pen: QPen) -> None:
        path, curve = QPainterPath(), self._curve(0)
        path.moveTo(*curve[:2])
        path.cubicTo(*curve[2:])
        painter.strokePath(path, pen)

    def _curve(self, aside: float, *, is_back: bool = False) -> tuple[float, ...]:
        """The x and y of its start, its two handles and its end."""
        (x0, y0), (x1, y1) = (self.end, self.start) if is_back else (self.start, self.end)
        if self.sideways:
            x, y0, y1 = (x0 + x1) / 2, y0 + aside, y1 + aside
            return x0, y0, x, y0, x, y1, x1, y1
        y, x0, x1 = (y0 + y1) / 2, x0 + aside, x1 + aside
        return x0, y0, x0, y, x1, y, x1, y1


class Link(NamedTuple):
    """A branch as a plain line: straight, or else up or down and then round to the right."""

    start: Point
    end: Point
    is_bent: bool
    width: float
    tint: Tint
    is_lit: bool
    is_fading: bool

    def bounds(self) -> QRectF:
        """All that it may paint."""
        reach = self.width / 2 + 2
        span = QRectF(QPointF(*self.start), QPointF(*self.end)).normalized()
        return span.adjusted(-reach, -reach, reach, reach)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        """In a pale form of its tint, unless it is lit."""
        painter.setPen(_link_pen(self.tint, self.width, theme, is_lit=self.is_lit))
        (x0, y0), (x1, y1) = self.start, self.end
        if not self.is_bent:
            painter.drawLine(QLineF(x0, y0, x1, y1))
            return
        turn = min(abs(y1 - y0), 34) * (1 if y1 > y0 else -1)
        path = QPainterPath(QPointF(x0, y0))
        path.lineTo(x0, y1 - turn)
        path.quadTo(x0, y1, min(x0 + 34, x1), y1)
        path.lineTo(x1, y1)
        painter.strokePath(path, painter.pen())


@lru_cache(1_000)
def _link_pen(tint: Tint, width: float, theme: Theme, *, is_lit: bool) -> QPen:
    if is_lit:
        return QPen(colour("accent", theme), max(width, 2))
    return QPen(_paled(tint, "canvas", 0.55, theme), width, c=Qt.PenCapStyle.RoundCap)


class Standing(NamedTuple):
    """How one node stands out."""

    is_selected: bool
    is_lit: bool
    is_changed: bool
    offers_labels: bool


class Face(NamedTuple):
    """A card."""

    corner: Point
    card: Card
    box: CardBox
    standing: Standing
    is_fading: bool

    def bounds(self) -> QRectF:
        """All that it may paint."""
        return QRectF(*self.corner, self.box.width, self.box.height).adjusted(-5, -5, 5, 5)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        """Square if it asks, round if it is a leaf, and dashed if it is hidden."""
        card, (x, y), standing = self.card, self.corner, self.standing
        rect = QRectF(x + 0.5, y + 0.5, self.box.width - 1, self.box.height - 1)
        fill = colour("wash" if card.is_hidden else "paper", theme)
        if card.is_leaf and theme is PRINT:
            fill = colour("wash" if card.title else "paper", theme)
        elif card.is_leaf and card.title:
            strength = 0.12 if card.tint.position is None else 0.22
            fill = _paled(card.tint, "wash" if card.is_hidden else "paper", strength, theme)
        radius = self.box.pad * 1.1 + 3 if card.is_leaf or card.is_hidden else 4
        if standing.is_changed:
            painter.setPen(QPen(colour("accent", theme), 1, Qt.PenStyle.DashLine))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawRoundedRect(rect.adjusted(-4, -4, 4, 4), radius + 3, radius + 3)
        weight = 2.0 if standing.is_selected else 1.4 if standing.is_lit else 1.0
        style = Qt.PenStyle.DashLine if card.is_hidden else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour("accent" if weight > 1 else "edge", theme), weight, style))
        painter.setBrush(fill)
        painter.drawRoundedRect(rect, radius, radius)
        if self.box.bar:
            self._draw_bar(painter, theme)
        if self.box.rule:
            painter.setPen(QPen(colour("muted", theme), 0.7))
            pad, foot = self.box.pad + 1, y + self.box.rule
            painter.drawLine(QLineF(x + pad, foot, x + self.box.width - pad, foot))
        for left, middle, text, size, tone, strong in self.box.words:
            paint.draw_text(painter, x + left, y + middle, text, size, colour(tone, theme), strong)
        if self.box.arrow and standing.offers_labels:
            tip = QPointF(x, y) + QPointF(*self.box.arrow)
            painter.setPen(paint.NO_PEN)
            painter.setBrush(colour("ink", theme))
            painter.drawPolygon([tip + QPointF(*by) for by in ((-3.5, -2.5), (3.5, -2.5), (0, 3))])

    def _draw_bar(self, painter: QPainter, theme: Theme) -> None:
        (x, y), box = self.corner, self.box
        bar = QRectF(x + box.pad, y + box.bar_top, box.width - 2 * box.pad, box.bar)
        if self.card.mix and theme is PRINT:
            left = bar.x()
            for place, share in self.card.mix:
                part = QRectF(left, bar.y(), bar.width() * share, bar.height())
                fill_class(painter, part, place, theme)
                left = part.right()
            return
        if self.card.mix:
            paint.draw_mix(painter, bar, self.card.mix)
            return
        painter.setPen(QPen(colour("ink", theme), 0.7) if theme is PRINT else paint.NO_PEN)
        painter.setBrush(colour("paper" if theme is PRINT else "line", theme))
        painter.drawRoundedRect(bar, 2, 2)
        if (position := self.card.tint.position) is not None:
            bar.setWidth(max(bar.width() * position, 3))
            painter.setBrush(value_ink(position, theme))
            painter.drawRoundedRect(bar, 2, 2)


class Dot(NamedTuple):
    """A node of an outline: round for a leaf, square for a question, and hollow if hidden."""

    centre: Point
    radius: float
    tint: Tint
    is_leaf: bool
    is_hidden: bool
    is_folded: bool
    standing: Standing
    is_fading: bool

    def bounds(self) -> QRectF:
        """All that it may paint."""
        return _square(self.centre, self.radius + 5)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        """With a ring round it, if it is selected."""
        centre, accent = QPointF(*self.centre), colour("accent", theme)
        ink = tint_colour(self.tint, theme)
        if self.is_leaf:
            paint.draw_dot(painter, *self.centre, self.radius, ink)
        elif self.is_hidden:
            painter.setPen(ink)
            painter.setBrush(colour("wash", theme))
            painter.drawEllipse(centre, self.radius, self.radius)
        else:
            stands_out = self.is_folded or self.standing.is_changed
            painter.fillRect(
                _square(self.centre, self.radius * 0.62), accent if stands_out else ink
            )
        if self.standing.is_selected:
            painter.setPen(QPen(accent, 2))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawEllipse(centre, self.radius + 3, self.radius + 3)


class CornerMark(NamedTuple):
    """A small round mark on a card's corner."""

    centre: Point
    radius: float
    sign: Sign
    is_fading: bool

    def bounds(self) -> QRectF:
        """All that it may paint."""
        return _square(self.centre, self.radius + 1)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        """Its sign, in a pale circle."""
        (x, y), ink = self.centre, colour("badge_ink", theme)
        painter.setPen(colour("badge_edge", theme))
        painter.setBrush(colour("badge", theme))
        painter.drawEllipse(QPointF(x, y), self.radius, self.radius)
        if self.sign is Sign.PIN:
            paint.draw_dot(painter, x + 1, y - 1.2, 2.3, ink)
            painter.setPen(QPen(ink, 1.1))
            painter.drawLine(QLineF(x + 1, y - 1.2, x - 2.8, y + 3.2))
        else:
            paint.draw_text(painter, x, y, self.sign.value, LABEL_SIZE, ink, True, paint.CENTRE)


class Pill(NamedTuple):
    """A branch's label, or the count of what is folded away."""

    centre: Point
    text: str
    tones: tuple[str, str, str]  # fill, edge, ink
    is_fading: bool

    def bounds(self) -> QRectF:
        """All that it may paint."""
        width, height = paint.pill_width(self.text, LABEL_SIZE) + 2, LABEL_HEIGHT + 2
        return QRectF(self.centre[0] - width / 2, self.centre[1] - height / 2, width, height)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        """Its text, in a rounded outline."""
        fill, edge, ink = (colour(tone, theme) for tone in self.tones)
        if self.text.isspace():  # left to be filled in
            edge = colour("edge", theme)
        elif theme is PRINT:
            edge = fill
        paint.draw_pill(painter, *self.centre, self.text, LABEL_SIZE, fill, edge, ink)


class Offer(NamedTuple):
    """A dashed button by a node, which offers to ask it a question or to remove one."""

    corner: Point
    size: Point
    text: str
    is_hovered: bool
    is_fading: bool = False

    def bounds(self) -> QRectF:
        """All that it may paint."""
        return QRectF(*self.corner, *self.size).adjusted(-1, -1, 1, 1)

    def draw(self, painter: QPainter, theme: Theme) -> None:
        """Filled in while the pointer is on it."""
        rect, accent = QRectF(*self.corner, *self.size), colour("accent", theme)
        dashed = QPen(colour("edge", theme), 1, Qt.PenStyle.DashLine)
        painter.setPen(QPen(accent) if self.is_hovered else dashed)
        painter.setBrush(colour("accent_wash" if self.is_hovered else "paper", theme))
        painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
        x, y = rect.center().x(), rect.center().y()
        paint.draw_text(painter, x, y, self.text, OFFER_SIZE, accent, True, paint.CENTRE)


Shape = Ribbon | Link | Face | Dot | CornerMark | Pill | Offer


def paint_shapes(painter: QPainter, shapes: Iterable[Shape], theme: Theme) -> None:
    """In the order given, from the back to the front."""
    for shape in shapes:
        heed_cancel()  # of an export
        if shape.is_fading:
            painter.setOpacity(_FADED)
        shape.draw(painter, theme)
        if shape.is_fading:
            painter.setOpacity(1.0)


def _square(centre: Point, reach: float) -> QRectF:
    return QRectF(centre[0] - reach, centre[1] - reach, 2 * reach, 2 * reach)

"""Painting a drawing. The screen and every export go through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from gui.canvas.drawing import LABEL_SIZE, Drawing, Placed
from gui.theme import Theme, blend, class_colour, colour
from gui.widgets import paint

_TOO_SMALL_TO_READ = 0.3


@dataclass(frozen=True)
class Emphasis:
    selected: frozenset[int] = frozenset()
    lit: frozenset[int] = frozenset()  # the path of one row or case
    changed: frozenset[int] = frozenset()
    fading: frozenset[int] = frozenset()
    shifts: Mapping[int, QPointF] = field(default_factory=dict)  # while gliding into place


class TreePainter:
    def __init__(
        self, painter: QPainter, drawing: Drawing, theme: Theme, emphasis: Emphasis = Emphasis()
    ) -> None:
        self._painter, self._drawing, self._theme, self._emphasis = (
            painter,
            drawing,
            theme,
            emphasis,
        )

    def paint(self, exposed: QRectF | None = None, zoom: float = 1.0) -> None:
        placed, shifts = self._drawing.placed, self._emphasis.shifts
        rects = {
            node: own.rect.translated(shifts[node]) if node in shifts else own.rect
            for node, own in placed.items()
        }
        near = exposed and exposed.adjusted(-80, -40, 80, 40)
        shown = [
            node
            for node, own in placed.items()
            if near is None
            or near.intersects(
                rects[node].united(rects[node if own.parent is None else own.parent])
            )
        ]
        with_text = zoom >= _TOO_SMALL_TO_READ
        for node in shown:
            if (parent := placed[node].parent) is not None:
                self._fade(node)
                self._ribbon(placed[node], rects[parent], rects[node], node in self._emphasis.lit)
        for node in shown:
            self._fade(node)
            self._card(node, placed[node], rects[node])
            if with_text:
                self._words(node, placed[node], rects[node])
        self._painter.setOpacity(1.0)

    def _colour(self, token: str) -> QColor:
        return colour(token, self._theme)

    def _fade(self, node: int) -> None:
        if self._emphasis.fading:
            self._painter.setOpacity(0.28 if node in self._emphasis.fading else 1.0)

    def _ribbon(self, own: Placed, parent: QRectF, rect: QRectF, is_lit: bool) -> None:
        if self._drawing.sideways:
            start, end = (
                QPointF(parent.right(), parent.center().y()),
                QPointF(rect.left(), rect.center().y()),
            )
            across, along = QPointF(0, 1), QPointF((end.x() - start.x()) / 2, 0)
        else:
            start, end = (
                QPointF(parent.center().x(), parent.bottom()),
                QPointF(rect.center().x(), rect.top()),
            )
            across, along = QPointF(1, 0), QPointF(0, (end.y() - start.y()) / 2)
        start += across * own.ribbon_offset
        painter, edge = self._painter, -own.ribbon_width / 2
        stripes = [(class_colour(place), share) for place, share in own.content.card.mix]
        for ink, share in stripes or [(self._colour("neutral"), 1.0)]:
            near, far = across * edge, across * (edge + own.ribbon_width * share)
            edge += own.ribbon_width * share
            if own.ribbon_width * share < 0.2:
                continue
            path = QPainterPath(start + near)
            path.cubicTo(start + near + along, end + near - along, end + near)
            path.lineTo(end + far)
            path.cubicTo(end + far - along, start + far + along, start + far)
            tint = blend(self._colour("canvas"), ink, 0.45)
            # A slanting band thins to nothing without an outline.
            painter.setPen(
                QPen(tint, 0 if own.ribbon_width > 6 else 1.2) if share > 0.2 else paint.NO_PEN
            )
            painter.setBrush(tint)
            painter.drawPath(path)
        if is_lit:
            path = QPainterPath(start)
            path.cubicTo(start + along, end - along, end)
            painter.strokePath(path, QPen(self._colour("accent"), 2.5))

    def _card(self, node: int, own: Placed, rect: QRectF) -> None:
        painter, card, density, emphasis = (
            self._painter,
            own.content.card,
            self._drawing.density,
            self._emphasis,
        )
        fill, edge = self._colour("wash" if card.is_leaf else "paper"), self._colour("edge")
        if card.colour is not None:
            fill = blend(self._colour("paper"), class_colour(card.colour), 0.12)
        radius = density.pad * 1.3 + 2 if card.is_leaf else 4
        if node in emphasis.changed:
            painter.setPen(QPen(self._colour("accent"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawRoundedRect(rect.adjusted(-3.5, -3.5, 3.5, 3.5), radius + 3, radius + 3)
        weight = 2.5 if node in emphasis.selected else 1.5 if node in emphasis.lit else 1.0
        painter.setPen(QPen(self._colour("accent") if weight > 1 else edge, weight))
        painter.setBrush(fill)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)

        bar = QRectF(
            rect.x() + density.pad,
            rect.y() + own.box.bar_top,
            rect.width() - 2 * density.pad,
            density.bar,
        )
        if card.mix:
            paint.draw_mix(painter, bar, card.mix)
            return
        painter.setPen(paint.NO_PEN)
        painter.setBrush(self._colour("line"))
        painter.drawRoundedRect(bar, 2, 2)
        if card.position is not None:
            bar.setWidth(max(bar.width() * card.position, 3))
            painter.setBrush(self._colour("neutral"))
            painter.drawRoundedRect(bar, 2, 2)

    def _words(self, node: int, own: Placed, rect: QRectF) -> None:
        painter, x, y = self._painter, rect.x(), rect.y()
        for words in own.box.words:
            paint.draw_text(
                painter,
                x + words.x,
                y + words.middle,
                words.text,
                words.size,
                self._colour(words.tone),
                words.strong,
            )
        if own.parent is not None:
            tones = (
                ("accent", "accent", "on_accent")
                if node in self._emphasis.lit
                else ("paper", "line", "muted")
            )
            self._pill(rect.topLeft() + own.label_offset, own.label, tones)
        for badge in own.box.badges:
            self._pill(
                QPointF(x + badge.x, y + badge.middle),
                badge.text,
                ("badge", "badge_edge", "badge_ink"),
            )
        if own.content.folded:
            self._pill(
                self._drawing.fold_handle(rect),
                f"+{own.content.folded:,}",
                ("accent_wash", "accent", "accent"),
            )

    def _pill(self, centre: QPointF, text: str, tones: tuple[str, str, str]) -> None:
        fill, edge, ink = map(self._colour, tones)
        paint.draw_pill(self._painter, centre.x(), centre.y(), text, LABEL_SIZE, fill, edge, ink)

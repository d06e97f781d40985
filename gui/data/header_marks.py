"""Painting one tall header: its tick, name, kind and distribution."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from core.explain.distributions import Bar
from core.explain.headers import aside_line
from core.table.columns import Role
from gui.data.model import SheetModel
from gui.theme import class_colour, colour, px, value_colour
from gui.widgets import paint
from gui.widgets.cells import PAD
from gui.widgets.text import elided, wrapped

# Lengths at normal text size
HEIGHT, NAME_LINE, NAME_INDENT = 100, 16, 21
_TICK, _TICK_TOP = 15, 9
_KIND_ABOVE_FOOT, _CHART_HEIGHT, _CHART_ABOVE_FOOT = 65, 33, 15
_WIDEST_BAR, _BAR_GAP = 33, 2
_UNUSED_OPACITY, _LEAST_SHARE = 0.35, 0.001


def tick_rect(section: QRect) -> QRect:
    """Where the tick box of a header is."""
    return QRect(section.x() + PAD, px(_TICK_TOP), px(_TICK), px(_TICK))


def bar_rects(section: QRect, count: int) -> list[QRectF]:
    """The room of each of so many bars, at full height."""
    gap, height = px(_BAR_GAP), px(_CHART_HEIGHT)
    step = min((section.width() - 3 * PAD + gap) // max(count, 1), px(_WIDEST_BAR) + gap)
    top = section.height() - px(_CHART_ABOVE_FOOT) - height
    return [QRectF(section.x() + PAD + at * step, top, step - gap, height) for at in range(count)]


def paint_header(
    painter: QPainter, model: SheetModel, place: int, section: QRect, name_lines: int
) -> None:
    """Everything but its background."""
    column, muted = model.column_at(place), colour("muted")
    x, room, tick = section.x() + PAD, section.width() - 2 * PAD, QRectF(tick_rect(section))
    _paint_tick(painter, tick, column.role)
    indent, y = px(NAME_INDENT), tick.center().y()
    arrow = model.with_arrow("", column.id)
    lines = wrapped(column.name, px(13), True, room - indent - px(14) * bool(arrow), name_lines)
    for at, line in enumerate([*lines[:-1], lines[-1] + arrow]):
        middle = y + at * px(NAME_LINE)
        paint.draw_text(painter, x + indent, middle, line, px(13), colour("ink"), True)
    size, y = px(12), section.height() - px(_KIND_ABOVE_FOOT)
    paint.draw_text(painter, x, y, elided(model.kind_line(column), size, False, room), size, muted)
    if reason := aside_line(column):
        for at, line in enumerate(wrapped(reason, size, False, room - PAD, 3)):
            paint.draw_text(painter, x, y + px(21 + 14 * at), line, size, muted)
        return
    painter.setOpacity(_UNUSED_OPACITY if column.role is Role.IGNORED else 1)
    bars = model.bars(column)
    for bar, rect in zip(bars, bar_rects(section, len(bars)), strict=True):
        if bar.rows:
            rect.setTop(rect.bottom() - max(round(rect.height() * bar.height), 2))
            _paint_bar(painter, bar, rect)
    painter.setOpacity(1)


def _paint_tick(painter: QPainter, box: QRectF, role: Role) -> None:
    accent, side, centre = colour("accent"), box.width(), box.center()
    if role is Role.TARGET:
        painter.setPen(QPen(accent, side / 11))
        painter.setBrush(paint.NO_BRUSH)
        painter.drawEllipse(centre, side * 0.43, side * 0.43)
        paint.draw_dot(painter, centre.x(), centre.y(), side * 0.19, accent)
        return
    is_ticked = role is Role.FEATURE
    painter.setPen(accent if is_ticked else colour("neutral"))
    painter.setBrush(accent if is_ticked else colour("paper"))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), side / 4, side / 4)
    if is_ticked:
        painter.setPen(QPen(colour("on_accent"), side / 10, c=Qt.PenCapStyle.RoundCap))
        corners = ((-0.22, 0.02), (-0.06, 0.18), (0.23, -0.17))
        painter.drawPolyline([centre + QPointF(x, y) * side for x, y in corners])


def _paint_bar(painter: QPainter, bar: Bar, rect: QRectF) -> None:
    """Its classes are stacked from the foot, under any rows that have no class."""
    plain = colour("neutral") if bar.value is None else value_colour(round(bar.value, 2))
    parts = [(class_colour(place), share) for place, share in bar.mix]
    if (rest := 1 - sum(share for _, share in parts)) > _LEAST_SHARE:
        parts.append((plain, rest))
    painter.setPen(paint.NO_PEN)
    foot = rect.bottom()
    for fill, share in parts:
        foot -= rect.height() * share
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(rect.x(), foot, rect.width(), rect.height() * share), 1, 1)

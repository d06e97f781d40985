"""Painting one tree of the gallery."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from core.explain.sketch import Sketch
from core.forest.forest import Forest
from core.forest.slim_tree import SlimTree
from core.language import whole
from gui.theme import blend, class_colour, colour, px, value_colour
from gui.widgets import paint
from gui.widgets.text import elided, width_of

_FOOT, _TEXT = 20, 12


class Answer(NamedTuple):
    """Where a row ends in a tree, and what that leaf says."""

    leaf: int
    text: str


def leaf_colour(forest: Forest, tree: SlimTree, leaf: int) -> QColor:
    """Its class's, or its mean's on the value scale."""
    data, node = forest.data, tree.nodes[leaf]
    if data.classes:
        return class_colour(forest.document.colours[data.classes[node["label"]]])
    return value_colour(round(data.value_positions(tree.vectors[node["next"]]).item(), 2))


def draw_stamp(
    painter: QPainter,
    card: QRectF,
    forest: Forest,
    number: int,
    sketch: Sketch,
    answer: Answer | None,
    *,
    is_marked: bool,
) -> None:
    """On a card that is tinted by the answer, with the tree's number and that answer under it."""
    ink = answer and leaf_colour(forest, sketch.tree, answer.leaf)
    painter.setPen(QPen(colour("accent"), 2) if is_marked else QPen(colour("line"), 1))
    painter.setBrush(blend(colour("paper"), ink, 0.14) if ink else colour("paper"))
    painter.drawRoundedRect(card.adjusted(1, 1, -1, -1), 8, 8)

    size, middle, name = px(_TEXT), card.bottom() - px(_FOOT) * 0.65, whole(number + 1)
    paint.draw_text(painter, card.left() + px(8), middle, name, size, colour("muted"))
    if answer:
        text = elided(answer.text, size, False, card.width() - width_of(name, size) - px(22))
        right = card.right() - px(8)
        paint.draw_text(painter, right, middle, text, size, colour("ink"), align=paint.RIGHT)

    area = card.adjusted(px(7), px(10), -px(7), -px(_FOOT + 7))
    points = [
        QPointF(area.left() + x * area.width(), area.top() + y * area.height())
        for x, y in sketch.places
    ]
    spacing = area.width() / (len(sketch.leaves) + len(sketch.folded))
    radius = max(min(spacing * 0.55, area.height() / 18), 1.2)
    painter.setPen(QPen(colour("edge"), 1))
    painter.drawLines(
        [QLineF(points[above], own) for above, own in zip(sketch.parents, points, strict=True)]
    )
    painter.setPen(paint.NO_PEN)
    for node in sketch.folded:
        top, fill = points[node], colour("edge")
        if forest.data.classes:  # a slim tree keeps every node's label, but only a leaf's mean
            fill = blend(colour("paper"), leaf_colour(forest, sketch.tree, node), 0.6)
        painter.setBrush(fill)
        corners = (QPointF(side * radius, radius * 2.4) for side in (-1, 1))
        painter.drawPolygon(QPolygonF([top, *(top + corner for corner in corners)]))
    if answer and ink:
        _draw_path(painter, [points[node] for node in sketch.path_to(answer.leaf)])
        if answer.leaf >= len(points):  # below the levels that are drawn
            fold = points[sketch.path_to(answer.leaf)[-1]]
            end = QPointF(fold.x(), area.bottom())
            _draw_path(painter, [fold, end], Qt.PenStyle.DotLine)
            paint.draw_dot(painter, end.x(), end.y(), radius, ink)
    for leaf in sketch.leaves:
        fill = leaf_colour(forest, sketch.tree, leaf)
        paint.draw_dot(painter, points[leaf].x(), points[leaf].y(), radius, fill)


def _draw_path(
    painter: QPainter, points: list[QPointF], style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> None:
    painter.setPen(
        QPen(colour("accent"), px(2), style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
    )
    painter.drawPolyline(points)

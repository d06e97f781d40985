"""The rows over the tree's regions, with its thresholds on the axes and each leaf's prediction."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen

from core.arrays import Ints
from core.explain.regions import Plane, Region
from core.language import tr
from core.words import node_name
from gui.plot import Plot, padded
from gui.plots.label_room import LabelRoom, ticks_up, uncrowded_ticks
from gui.plots.threshold_marks import ThresholdMarks
from gui.theme import PRINT, blend, colour, faded, look, px
from gui.widgets import paint
from gui.widgets.inks import class_ink, fill_class, hatch, value_ink
from gui.widgets.markers import draw_marker
from gui.widgets.text import elided, width_of

# How far a region's colour goes from the paper's to its value's, or its class's.
VALUE_TINT, LEAST_TINT, SURE_TINT, PRINT_TINT = 0.3, 0.06, 0.24, 0.2
MOST_ROUND = 1500  # more rows than this are specks, with no shape
_FAINT = 0.28
_NARROWEST_RULED = 8  # pixels to a step, on average
_MOST_NAMED, _MOST_LABELLED, _MOST_LED = 30, 64, 16
_LONGEST_PREDICTION, _LONGEST_LEAD = 150, 90


class RegionDrawing(Plot):
    """What the plot on screen and the figure share."""

    names_regions = True  # with thresholds and predictions
    shows_answers = True  # an exercise has only the boundaries
    places: int | None = None  # the decimals of a mean
    dot = 5  # its size among many, at normal text size

    def __init__(self, name: str = "regionPlot") -> None:
        super().__init__(name, tr("Regions"), is_ruled=False, in_tile=True)
        self.plane: Plane | None = None
        self.area_resized.connect(self.frame_plane)

    def show_plane(self, plane: Plane) -> None:
        """Draw this from now on."""
        self.plane = plane
        across, up = plane.x.name, plane.y.name
        self.setAccessibleName(tr("{up} (up) against {across} (across)", up=up, across=across))
        self.name_axes(across, up)
        self.frame_plane()
        self.viewport().update()

    @property
    def holds_still(self) -> bool:
        """Whether the axes must stay where they are."""
        return False

    def frame_plane(self) -> None:
        """Round numbers give way to the thresholds."""
        if (plane := self.plane) is None:
            return
        across, up = (padded(*span) for span in plane.spans)
        if self.holds_still:
            across, up = self.x_range, self.y_range
        y_ticks = ticks_up(self, plane.y.scale, up)
        x_ticks, y_ticks = uncrowded_ticks(self, across, up, plane.x.scale, y_ticks)
        if self.names_regions:
            marks = ThresholdMarks(self, plane, across, up)
            x_ticks, y_ticks = marks.clear_of(x_ticks, y_ticks)
            self.own_ticks_width = marks.width
        if self.holds_still:
            self.mark_axes(x_ticks, y_ticks)
        else:
            self.frame(across, up, x_ticks, y_ticks)

    def draw(self, painter: QPainter) -> None:
        if (plane := self.plane) is None:
            return
        painter.setClipRect(self.area.adjusted(-1, -1, 1, 1))
        self.draw_answers(painter, plane)
        painter.setClipping(False)
        if self.names_regions:
            ThresholdMarks(self, plane, self.x_range, self.y_range).draw(painter)
        painter.setClipRect(self.area)
        self.draw_rows(painter, plane)
        if plane.is_step_function and self.shows_answers:
            self.draw_function(painter, plane)
        self._draw_case(painter, plane)
        self._draw_labels(painter, plane)
        painter.setClipping(False)

    def draw_answers(self, painter: QPainter, plane: Plane) -> None:
        """Behind the rows."""
        for region in plane.regions if self.shows_answers else ():
            self._fill_region(painter, plane, region)
        painter.setPen(QPen(colour("muted"), 1) if self.is_figure else faded("muted", 0.45))
        painter.setBrush(paint.NO_BRUSH)
        painter.drawRects(
            [self.area] if self._has_risers(plane) else [*map(self.rect_of, plane.regions)]
        )

    def _has_risers(self, plane: Plane) -> bool:
        """Whether steps are too narrow to be ruled apart, and so are joined into one line."""
        is_crowded = len(plane.regions) * _NARROWEST_RULED > self.area.width()
        return plane.is_step_function and self.shows_answers and is_crowded

    def draw_rows(self, painter: QPainter, plane: Plane) -> None:
        """And whatever marks the selection."""
        self.draw_points(painter, plane, plane.rows)

    def draw_function(self, painter: QPainter, plane: Plane) -> None:
        """Over the rows, which would hide it."""
        tree, styles = plane.fit.tree, Qt.PenStyle
        if self._has_risers(plane) and plane.is_complete:
            steps = sorted(plane.regions, key=lambda region: region.x)
            xs = np.clip([region.x for region in steps], *self.x_range).ravel()
            painter.setPen(QPen(colour("ink"), 1))
            painter.drawPolyline(self.points(xs, tree.means[[one.node for one in steps]].repeat(2)))
            return
        for region in plane.regions:
            rect, y = self.rect_of(region), self.y_pixel(tree.means[region.node])
            style = styles.SolidLine if tree.is_leaf[region.node] else styles.DotLine
            painter.setPen(QPen(colour("ink"), 2.5, style))
            painter.drawLine(QLineF(rect.left(), y, rect.right(), y))

    def _draw_case(self, painter: QPainter, plane: Plane) -> None:
        """A typed case is where its two dashed lines cross. With one value, it has one line."""
        (x, y), area = plane.case_at, self.area
        painter.setPen(QPen(colour("accent"), 1.2, Qt.PenStyle.DashLine))
        if x is not None:
            painter.drawLine(QLineF(self.x_pixel(x), area.top(), self.x_pixel(x), area.bottom()))
        if y is not None:
            painter.drawLine(QLineF(area.left(), self.y_pixel(y), area.right(), self.y_pixel(y)))
        if x is not None and y is not None:
            painter.setPen(QPen(colour("accent"), 2.2))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawEllipse(QPointF(self.x_pixel(x), self.y_pixel(y)), px(7), px(7))

    def rect_of(self, region: Region) -> QRectF:
        """The part of it that is within the axes."""
        left, right = self.x_pixel(np.clip(region.x, *self.x_range))
        bottom, top = self.y_pixel(np.clip(region.y, *self.y_range))
        return QRectF(left, top, right - left, bottom - top)

    def _fill_region(self, painter: QPainter, plane: Plane, region: Region) -> None:
        fit, node, rect = plane.fit, region.node, self.rect_of(region)
        tree, paper = fit.tree, colour("paper")
        if tree.is_regression:
            ink = value_ink(float(tree.data.value_positions(tree.means[node])), look.theme)
            painter.fillRect(rect, blend(paper, ink, VALUE_TINT))
        elif look.theme is not PRINT:
            ink = class_ink(fit.colours[tree.labels[node]], look.theme)
            painter.fillRect(rect, blend(paper, ink, LEAST_TINT + SURE_TINT * plane.sureness(node)))
        elif tree.is_leaf[node]:
            fill_in_print(painter, rect, plane, fit.colours[tree.labels[node]])
        if not tree.is_leaf[node] and self.is_figure:
            hatch(painter, rect, faded("muted", 0.4))
        elif not tree.is_leaf[node]:  # quicker, but a bitmap
            painter.fillRect(rect, QBrush(faded("muted", 0.3), Qt.BrushStyle.BDiagPattern))

    def _dot_size(self, plane: Plane) -> int:
        total, is_tall = len(plane.rows), self.height() > px(400) and not self.is_figure
        if total > MOST_ROUND:
            return 2
        return px((9 if total <= _MOST_NAMED else self.dot) + 3 * is_tall)

    def draw_points(self, painter: QPainter, plane: Plane, rows: Ints) -> None:
        """Each in the colour of its class or value, or in print, with its shape or grey."""
        data, size = plane.fit.tree.data, self._dot_size(plane)
        unknown = plane.at(rows[data.target.blanks[rows]])
        if self.is_figure:
            for point in self.points(*unknown).toList():
                draw_unknown(painter, point, size / 2)
        else:
            self.draw_dots(painter, *unknown, faded("muted", 0.65), size)
        for is_faint in (True, False):
            painter.setOpacity(_FAINT if is_faint else 1)
            alike = rows[plane.is_elsewhere[rows] == is_faint]
            is_under = plane.outnumbered(alike)  # so that a spot has its commonest class's colour
            for layer in filter(len, (alike[is_under], alike[~is_under])):
                self._draw_layer(painter, plane, layer, size)

    def _draw_layer(self, painter: QPainter, plane: Plane, rows: Ints, size: float) -> None:
        if plane.fit.tree.is_regression:
            groups = [(value_ink(at, look.theme), 0, own) for at, own in plane.by_value(rows)]
        else:
            groups = [(class_ink(at, look.theme), at, own) for at, own in plane.by_class(rows)]
        for ink, place, own in groups:
            if look.theme is PRINT:
                for point in self.points(*plane.at(own)).toList():
                    draw_marker(painter, point, size / 2 - 0.2, place, ink)
            elif len(own):
                self.draw_dots(painter, *plane.at(own), ink, size)

    def _draw_labels(self, painter: QPainter, plane: Plane) -> None:
        """Rows' names, predictions and regions' numbers. One with no clear place is left out."""
        if not self.names_regions and len(plane.rows) > _MOST_NAMED:
            return
        xs, ys = plane.at(plane.rows)
        radius = self._dot_size(plane) * (0.7 if look.theme is PRINT else 0.5)
        room = LabelRoom(self.area, self.x_pixel(xs), self.y_pixel(ys), radius)
        size, rects = px(11), {region.node: self.rect_of(region) for region in plane.regions}

        def label(text: str, tone: str, *centres: QPointF) -> None:
            box = QRectF(0, 0, width_of(text, size), size)
            if found := room.first_clear(*(box.translated(at - box.center()) for at in centres)):
                paint.draw_text(painter, found.left(), found.center().y(), text, size, colour(tone))

        for node, rect in rects.items() if plane.is_step_function else ():
            y = self.y_pixel(plane.fit.tree.means[node])
            room.take(QRectF(rect.left(), y - 1, rect.width(), 2))
        if len(plane.rows) <= _MOST_NAMED and plane.fit.table.names is not None:
            for (x, y), names in plane.names(plane.rows).items():
                dot, gap = QPointF(self.x_pixel(x), self.y_pixel(y)), px(10)
                side, up = QPointF(width_of(names, size) / 2 + gap, 0), QPointF(0, size / 2 + gap)
                label(names, "ink", dot + side, dot - side, dot - up, dot + up)
        if self.names_regions and self.shows_answers and len(rects) <= _MOST_LABELLED:
            self._draw_predictions(painter, plane, room, rects)
        for node, rect in rects.items() if self.names_regions and not self.is_figure else ():
            name = node_name(node)
            across, down = width_of(name, size) / 2 + 4, size / 2 + 3
            if (inner := rect.adjusted(across, down, -across, -down)).isValid():
                corners = inner.topLeft(), inner.topRight(), inner.bottomLeft(), inner.bottomRight()
                label(name, "muted", *corners)

    def _draw_predictions(
        self, painter: QPainter, plane: Plane, room: LabelRoom, rects: Mapping[int, QRectF]
    ) -> None:
        """Within its region; or in a figure, failing that, near it and at the end of a line."""
        size, ink, outside = px(12), colour("ink"), []
        for node, whole in plane.predictions(self.places).items():
            text, rect = elided(whole, size, True, px(_LONGEST_PREDICTION), True), rects[node]
            needs, aim = QSizeF(width_of(text, size, True) + 4, size + 1), rect.center()
            if plane.is_step_function:
                aim.setY(self.y_pixel(plane.fit.tree.means[node]))
            airy = room.nearest_clear(needs + QSizeF(10, 10), rect, aim) if self.is_figure else None
            if box := airy.adjusted(5, 5, -5, -5) if airy else room.nearest_clear(needs, rect, aim):
                self._draw_prediction(painter, box, text)
            elif self.is_figure and len(rects) <= _MOST_LED and not rect.isEmpty():
                outside.append((text, needs, aim))
        for rect in rects.values() if outside else ():  # so that none lies across a boundary
            room.take_edges(rect)
        for text, needs, aim in outside:
            near = QRectF(aim, aim).adjusted(*(way * _LONGEST_LEAD for way in (-1, -1, 1, 1)))
            if box := room.nearest_clear(needs + QSizeF(6, 6), near, aim):
                box.adjust(2, 2, -2, -2)
                x = min(max(aim.x(), box.left()), box.right())
                y = min(max(aim.y(), box.top()), box.bottom())
                painter.setPen(QPen(ink, 0.8))
                painter.drawLine(QLineF(QPointF(x, y), aim))
                painter.setBrush(colour("paper"))
                painter.drawRoundedRect(box, 2, 2)
                self._draw_prediction(painter, box.adjusted(1, 1, -1, -1), text)

    def _draw_prediction(self, painter: QPainter, box: QRectF, text: str) -> None:
        if look.theme is PRINT and self.plane and self.plane.fit.colours:  # over a pattern
            painter.fillRect(box, colour("paper"))
        x, y = box.center().x(), box.center().y()
        paint.draw_text(painter, x, y, text, px(12), colour("ink"), True, paint.CENTRE)


def draw_unknown(painter: QPainter, middle: QPointF, radius: float) -> None:
    """A figure's mark for a row with no target, since a grey dot may be some class's."""
    painter.setPen(QPen(colour("ink"), 1))
    for arm in (QPointF(radius, 0), QPointF(0, radius)):
        painter.drawLine(QLineF(middle - arm, middle + arm))


def fill_in_print(painter: QPainter, rect: QRectF, plane: Plane, place: int) -> None:
    """A class's region. It has no pattern if the plane has hatching, which means something else."""
    if plane.is_complete:
        fill_class(painter, rect, place, PRINT, PRINT_TINT)
    else:
        painter.fillRect(rect, blend(colour("paper"), class_ink(place, PRINT), PRINT_TINT))

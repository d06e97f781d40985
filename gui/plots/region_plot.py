"""A scatter plot over the tree's regions, whose points can be dragged."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap

from core.arrays import NO_ROWS, Ints
from core.document import cell_edits
from core.document.document import Edit
from core.errors import InputError
from core.explain.regions import Plane, Region
from core.language import tr
from core.words import node_name
from core.workspace.workspace import Workspace
from gui.plot import Plot, padded
from gui.plots.label_room import LabelRoom, frame_uncrowded, ticks_up
from gui.theme import blend, class_colour, colour, faded, look, px, value_colour
from gui.widgets import paint
from gui.widgets.held_key import HeldKey
from gui.widgets.text import width_of

# How far a region's colour goes from the paper's to its value's, or its class's.
VALUE_TINT, LEAST_TINT, SURE_TINT = 0.3, 0.06, 0.24
_FAINT = 0.28
_REACH = 8  # pixels within which a click takes a point
_MOST_NAMED, _MOST_ROUND, _MOST_RINGED = 30, 1500, 300
_NUDGES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class RegionPlot(Plot):
    """A drag or a held arrow key previews the edit, and letting go makes it."""

    add_at = Signal(object)  # the new row's cells, by column id
    names_regions = True
    ring = "ink", 1.5  # round a selected row; here the accent is for the selected region
    dot = 5  # its size among many, at normal text size

    def __init__(self, workspace: Workspace, name: str = "regionPlot") -> None:
        super().__init__(name, tr("Regions"), is_ruled=False, in_tile=True)
        self.explain(
            tr(
                "Drag a point to edit its row, or select it and press the arrow "
                "keys. Double-click to add a row."
            )
        )
        self._workspace = workspace
        self.plane: Plane | None = None
        self._held: tuple[int, QPointF] | None = None  # the dragged row, and where it was taken
        self._still: QPixmap | None = None  # the other points, for as long as one is being dragged
        self._key = HeldKey(self, self._keep_nudge)
        self._nudge: Edit | None = None
        self.plotItem.vb.sigResized.connect(self._frame_plane)

    def show_plane(self, plane: Plane) -> None:
        """Draw this from now on."""
        self.plane = plane
        across, up = plane.x.name, plane.y.name
        self.setAccessibleName(tr("{up} (up) against {across} (across)", up=up, across=across))
        self.name_axes(across, up)
        self._frame_plane()
        self.viewport().update()

    def _frame_plane(self) -> None:
        if self.plane is not None and self._held is None:  # the axes hold still under a drag
            across, up = (padded(*span) for span in self.plane.spans)
            y_ticks = ticks_up(self, self.plane.y.scale, up)
            frame_uncrowded(self, across, up, self.plane.x.scale, y_ticks)

    # Painting

    def draw(self, painter: QPainter) -> None:
        if (plane := self.plane) is None:
            return
        painter.setClipRect(self.area)
        self.draw_answers(painter, plane)
        if plane.selected.node != plane.top:
            painter.setPen(QPen(colour("accent"), 2))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawRect(self._rect(plane.selected))
        if self._held is None:
            self._draw_points(painter, plane, plane.rows)
        else:
            painter.drawPixmap(0, 0, self._still_points(plane, self._held[0]))
            self._draw_points(painter, plane, np.array([self._held[0]]))
        if plane.is_step_function:
            self.draw_function(painter, plane)
        painter.setPen(QPen(colour(self.ring[0]), self.ring[1]))
        painter.setBrush(paint.NO_BRUSH)
        for point in self.points(
            *plane.at(plane.among(self._workspace.row_ids)[:_MOST_RINGED])
        ).toList():
            painter.drawEllipse(point, px(7), px(7))
        self._draw_labels(painter, plane)
        painter.setClipping(False)

    def draw_answers(self, painter: QPainter, plane: Plane) -> None:
        """Behind the rows."""
        for region in plane.regions:
            self._draw_region(painter, plane, region)

    def draw_function(self, painter: QPainter, plane: Plane) -> None:
        """Over the rows, which would hide it."""
        tree, styles = plane.fit.tree, Qt.PenStyle
        for region in plane.regions:
            rect, y = self._rect(region), self.y_pixel(tree.means[region.node])
            style = styles.SolidLine if tree.is_leaf[region.node] else styles.DotLine
            painter.setPen(QPen(colour("ink"), 2.5, style))
            painter.drawLine(QLineF(rect.left(), y, rect.right(), y))

    def _rect(self, region: Region) -> QRectF:
        left, right = self.x_pixel(np.clip(region.x, *self.x_range))
        bottom, top = self.y_pixel(np.clip(region.y, *self.y_range))
        return QRectF(left, top, right - left, bottom - top)

    def _draw_region(self, painter: QPainter, plane: Plane, region: Region) -> None:
        fit, node, rect = plane.fit, region.node, self._rect(region)
        tree = fit.tree
        if tree.is_regression:
            ink, share = (
                value_colour(float(tree.data.value_positions(tree.means[node]))),
                VALUE_TINT,
            )
        else:
            ink = class_colour(fit.colours[tree.labels[node]])
            share = LEAST_TINT + SURE_TINT * plane.sureness(node)
        painter.fillRect(rect, blend(colour("paper"), ink, share))
        if not tree.is_leaf[node]:
            painter.fillRect(rect, QBrush(faded("muted", 0.3), Qt.BrushStyle.BDiagPattern))
        painter.setPen(faded("muted", 0.45))
        painter.setBrush(paint.NO_BRUSH)
        painter.drawRect(rect)

    def _dot_size(self, plane: Plane) -> int:
        total, is_tall = len(plane.rows), self.height() > px(400)
        if total > _MOST_ROUND:
            return 2
        return px((9 if total <= _MOST_NAMED else self.dot) + 3 * is_tall)

    def _draw_points(self, painter: QPainter, plane: Plane, rows: Ints) -> None:
        data, size = plane.fit.tree.data, self._dot_size(plane)
        self.draw_dots(
            painter, *plane.at(rows[data.target.blanks[rows]]), faded("muted", 0.65), size
        )
        if plane.fit.tree.is_regression:
            inks = [(value_colour(position), own) for position, own in plane.by_value(rows)]
        else:
            inks = [(class_colour(place), own) for place, own in plane.by_class(rows)]
        for is_faint in (True, False):
            painter.setOpacity(_FAINT if is_faint else 1)
            for ink, own in inks:
                if len(alike := own[plane.is_elsewhere[own] == is_faint]):
                    self.draw_dots(painter, *plane.at(alike), ink, size)

    def _draw_labels(self, painter: QPainter, plane: Plane) -> None:
        """Rows' names and regions' numbers. One that would cover something is left out."""
        if not self.names_regions and len(plane.rows) > _MOST_NAMED:
            return
        xs, ys = plane.at(plane.rows)
        room = LabelRoom(self.area, self.x_pixel(xs), self.y_pixel(ys), self._dot_size(plane) / 2)
        size, rects = px(11), [self._rect(region) for region in plane.regions]

        def label(text: str, tone: str, *centres: QPointF) -> None:
            box = QRectF(0, 0, width_of(text, size), size)
            if found := room.first_clear(*(box.translated(at - box.center()) for at in centres)):
                paint.draw_text(painter, found.left(), found.center().y(), text, size, colour(tone))

        if plane.is_step_function:
            for region, rect in zip(plane.regions, rects, strict=True):
                y = self.y_pixel(plane.fit.tree.means[region.node])
                room.take(QRectF(rect.left(), y - 1, rect.width(), 2))
        if len(plane.rows) <= _MOST_NAMED and plane.fit.table.names is not None:
            for (x, y), names in plane.names(plane.rows).items():
                dot, gap = QPointF(self.x_pixel(x), self.y_pixel(y)), px(10)
                side, up = QPointF(width_of(names, size) / 2 + gap, 0), QPointF(0, size / 2 + gap)
                label(names, "ink", dot + side, dot - side, dot - up, dot + up)
        for region, rect in zip(plane.regions, rects, strict=True):
            if self.names_regions and rect.height() > size + 6:
                name = node_name(region.node)
                across, down = width_of(name, size) / 2 + 4, size / 2 + 3
                inner = rect.adjusted(across, down, -across, -down)
                if inner.isValid():
                    corners = (
                        inner.topLeft(),
                        inner.topRight(),
                        inner.bottomLeft(),
                        inner.bottomRight(),
                    )
                    label(name, "muted", *corners)

    def _still_points(self, plane: Plane, held: int) -> QPixmap:
        if self._still is None:
            self._still = QPixmap(self.viewport().size() * self.devicePixelRatioF())
            self._still.setDevicePixelRatio(self.devicePixelRatioF())
            self._still.fill(Qt.GlobalColor.transparent)
            with QPainter(self._still) as painter:
                self._draw_points(painter, plane, plane.rows[plane.rows != held])
        return self._still

    # Input

    def _editable_plane(self) -> Plane | None:
        plane = self.plane
        return (
            plane
            if plane and plane.fit.table.row_ids is self._workspace.document.table.row_ids
            else None
        )

    def _row_near(self, plane: Plane, point: QPointF) -> int | None:
        x, y = plane.at(plane.rows)
        distances = np.hypot(self.x_pixel(x) - point.x(), self.y_pixel(y) - point.y())
        return (
            int(plane.rows[distances.argmin()])
            if distances.min(initial=np.inf) <= _REACH * look.scale
            else None
        )

    def _entries(self, plane: Plane, point: QPointF) -> dict[int, str]:
        here, beside = self.data_at(point), (self.area.width(), self.area.height())
        return {
            column.id: column.entry_near(value, (high - low) / pixels)
            for column, value, (low, high), pixels in zip(
                (plane.x, plane.y), here, (self.x_range, self.y_range), beside, strict=True
            )
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        plane = self._editable_plane()
        if plane is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if (row := self._row_near(plane, event.position())) is not None:
            self._held = row, event.position()
            self._workspace.select_rows(plane.fit.table.row_ids[row : row + 1])
        else:
            self.click_beside_the_rows(plane, event.position())

    def click_beside_the_rows(self, plane: Plane, point: QPointF) -> None:
        """Select the region."""
        if region := plane.region_at(*self.data_at(point)):
            self._workspace.select(region.node)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plane, workspace = self._editable_plane(), self._workspace
        if plane is None or self._held is None:
            return
        row, start = self._held
        if workspace.previewed or (event.position() - start).manhattanLength() > 4:
            entries = self._entries(plane, event.position())
            try:
                workspace.preview(cell_edits.move_point(workspace.document, row, entries))
            except InputError as error:  # an axis is computed
                workspace.say(str(error))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_held, self._held, self._still = self._held, None, None
        if was_held and self._workspace.previewed:
            self._workspace.apply(self._workspace.previewed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        plane = self._editable_plane()
        if plane is not None and self.area.contains(event.position()):
            self.add_at.emit(self._entries(plane, event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plane = self._editable_plane()
        rows = plane.among(self._workspace.row_ids) if plane else NO_ROWS
        if plane is None or len(rows) != 1 or event.key() not in _NUDGES:
            event.ignore()
            return
        row, workspace = int(rows[0]), self._workspace
        entries = plane.nudged(row, *_NUDGES[event.key()])
        self._key.press()
        try:
            self._nudge = cell_edits.move_point(workspace.document, row, entries)
        except InputError as error:
            workspace.say(str(error))
        else:
            workspace.preview(self._nudge)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _NUDGES:
            self._key.release(event)

    def _keep_nudge(self) -> None:
        nudge, self._nudge = self._nudge, None
        if nudge is not None and nudge is self._workspace.previewed:
            self._workspace.apply(nudge)

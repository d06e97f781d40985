"""A scatter plot over the tree's regions, whose points can be dragged."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap

from core.arrays import NO_ROWS, Ints
from core.document import cell_edits
from core.document.document import Edit
from core.errors import InputError
from core.explain.regions import Plane, Region, entry_near
from core.workspace.workspace import Workspace
from gui.plot import Plot, padded
from gui.theme import blend, class_colour, colour, faded, look, px
from gui.widgets import paint
from gui.widgets.held_key import HeldKey

_REACH = 8  # pixels within which a click takes a point
_MOST_NAMED, _MOST_ROUND, _MOST_RINGED = 30, 1500, 300
_NUDGES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class RegionPlot(Plot):
    add_at = Signal(object)  # the new row's cells, by column id

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("regionPlot", "Regions", is_ruled=False)
        self.explain(
            "Drag a point to edit its row, or select it and press the arrow "
            "keys. Double-click to add a row."
        )
        self._workspace = workspace
        self.plane: Plane | None = None
        self._held: tuple[int, QPointF] | None = None  # the dragged row, and where it was taken
        self._still: QPixmap | None = None  # the other points, for as long as one is being dragged
        self._key = HeldKey(self, self._keep_nudge)
        self._nudge: Edit | None = None

    def show_plane(self, plane: Plane) -> None:
        self.plane = plane
        self.setAccessibleName(f"{plane.y.name} (up) against {plane.x.name} (across)")
        if self._held is None:  # the axes hold still under a drag
            self.frame(padded(*plane.spans[0]), padded(*plane.spans[1]))
        self.viewport().update()

    # Painting

    def draw(self, painter: QPainter) -> None:
        if (plane := self.plane) is None:
            return
        painter.setClipRect(self.area)
        for region in plane.regions:
            self._draw_region(painter, plane, region)
        if plane.selected.node != plane.top:
            painter.setPen(QPen(colour("accent"), 2))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawRect(self._rect(plane.selected))
        if self._held is None:
            self._draw_points(painter, plane, plane.rows)
        else:
            painter.drawPixmap(0, 0, self._still_points(plane, self._held[0]))
            self._draw_points(painter, plane, np.array([self._held[0]]))
        painter.setPen(QPen(colour("ink"), 1.5))
        painter.setBrush(paint.NO_BRUSH)
        for point in self.points(
            *plane.at(plane.among(self._workspace.row_ids)[:_MOST_RINGED])
        ).toList():
            painter.drawEllipse(point, px(7), px(7))
        painter.setClipping(False)

    def _rect(self, region: Region) -> QRectF:
        left, right = self.x_pixel(np.clip(region.x, *self.x_range))
        bottom, top = self.y_pixel(np.clip(region.y, *self.y_range))
        return QRectF(left, top, right - left, bottom - top)

    def _draw_region(self, painter: QPainter, plane: Plane, region: Region) -> None:
        fit, node, rect = plane.fit, region.node, self._rect(region)
        tree = fit.tree
        if plane.is_step_function:
            y = self.y_pixel(tree.means[node])
            painter.setPen(
                QPen(
                    colour("ink"),
                    2.5,
                    Qt.PenStyle.SolidLine if tree.is_leaf[node] else Qt.PenStyle.DotLine,
                )
            )
            painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
        else:
            ink = (
                colour("neutral")
                if tree.is_regression
                else class_colour(fit.colours[tree.labels[node]])
            )
            painter.fillRect(rect, blend(colour("paper"), ink, 0.04 + 0.24 * plane.strength(node)))
        if not tree.is_leaf[node]:
            painter.fillRect(rect, QBrush(faded("muted", 0.3), Qt.BrushStyle.BDiagPattern))
        painter.setPen(colour("edge"))
        painter.setBrush(paint.NO_BRUSH)
        painter.drawRect(rect)
        if rect.width() > px(28) and rect.height() > px(16):
            paint.draw_text(
                painter,
                rect.left() + 3,
                rect.top() + px(8),
                f"#{node + 1}",
                px(11),
                colour("muted"),
            )

    def _draw_points(self, painter: QPainter, plane: Plane, rows: Ints) -> None:
        fit, total = plane.fit, len(plane.rows)
        size = px(9) if total <= _MOST_NAMED else px(5) if total <= _MOST_ROUND else 2
        for place, own in plane.by_colour(rows):
            ink = faded("muted", 0.65) if place is None else class_colour(place)
            self.draw_dots(painter, *plane.at(own), ink, size)
        if total <= _MOST_NAMED and fit.table.names is not None:
            for (x, y), names in plane.names(rows).items():
                paint.draw_text(
                    painter,
                    self.x_pixel(x) + px(8),
                    self.y_pixel(y),
                    names[:16],
                    px(11),
                    colour("ink"),
                )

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
            column.id: entry_near(column, value, (high - low) / pixels)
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
        elif region := plane.region_at(*self.data_at(event.position())):
            self._workspace.select(region.node)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plane, workspace = self._editable_plane(), self._workspace
        if plane is None or self._held is None:
            return
        row, start = self._held
        if workspace.previewed or (event.position() - start).manhattanLength() > 4:
            workspace.preview(
                cell_edits.move_point(
                    workspace.document, row, self._entries(plane, event.position())
                )
            )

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

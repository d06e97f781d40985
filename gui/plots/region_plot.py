"""The regions on screen, whose points can be dragged."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap

from core.arrays import NO_ROWS
from core.document import cell_edits
from core.document.document import Edit
from core.errors import InputError
from core.explain.regions import Plane
from core.language import tr
from core.workspace.workspace import Workspace
from gui.plots.region_drawing import RegionDrawing
from gui.theme import colour, look, px
from gui.widgets import paint
from gui.widgets.held_key import HeldKey

_REACH = 8  # pixels within which a click takes a point
_MOST_RINGED = 300
_NUDGES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class RegionPlot(RegionDrawing):
    """A drag or a held arrow key previews the edit, and letting go makes it."""

    add_at = Signal(object)  # the new row's cells, by column id
    ring = "ink", 1.5  # round a selected row; here the accent is for the selected region

    def __init__(self, workspace: Workspace, name: str = "regionPlot") -> None:
        super().__init__(name)
        self.explain(
            tr(
                "Drag a point to edit its row, or select it and press the arrow "
                "keys. Double-click to add a row."
            )
        )
        self._workspace = workspace
        self._held: tuple[int, QPointF] | None = None  # the dragged row, and where it was taken
        self._still: QPixmap | None = None  # the other points, for as long as one is being dragged
        self._key = HeldKey(self, self._keep_nudge)
        self._nudge: Edit | None = None

    @property
    def holds_still(self) -> bool:
        return self._held is not None

    def draw_rows(self, painter: QPainter, plane: Plane) -> None:
        if plane.selected.node != plane.top:
            painter.setPen(QPen(colour("accent"), 2))
            painter.setBrush(paint.NO_BRUSH)
            painter.drawRect(self.rect_of(plane.selected))
        if self._held is None:
            self.draw_points(painter, plane, plane.rows)
        else:
            painter.drawPixmap(0, 0, self._still_points(plane, self._held[0]))
            self.draw_points(painter, plane, np.array([self._held[0]]))
        if plane.case is not None:  # it is tried in place of the selected row
            return
        painter.setPen(QPen(colour(self.ring[0]), self.ring[1]))
        painter.setBrush(paint.NO_BRUSH)
        for point in self.points(
            *plane.at(plane.among(self._workspace.row_ids)[:_MOST_RINGED])
        ).toList():
            painter.drawEllipse(point, px(7), px(7))

    def _still_points(self, plane: Plane, held: int) -> QPixmap:
        if self._still is None:
            self._still = QPixmap(self.viewport().size() * self.devicePixelRatioF())
            self._still.setDevicePixelRatio(self.devicePixelRatioF())
            self._still.fill(Qt.GlobalColor.transparent)
            with QPainter(self._still) as painter:
                self.draw_points(painter, plane, plane.rows[plane.rows != held])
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

"""Painting the grid's rows, which its scrolling columns and its frozen ones do alike."""

from PySide6.QtCore import QItemSelection, QItemSelectionRange, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPen

from gui.grid.editor import offered
from gui.grid.headers import ColumnHeader
from gui.grid.model import GridModel
from gui.theme import colour, faded, px
from gui.widgets.cell_table import CellTable

_DIMMED = 0.4


class GridView(CellTable):
    """A view of the grid's model, with its marks and its selection."""

    row_height = 26
    is_ruled = is_opaque = True

    def __init__(self, name: str, caption: str, model: GridModel) -> None:
        self.rows = model
        super().__init__(name, caption, model)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        model.refilled.disconnect(self.repaint_what_changed)  # not until the marks are ready too

    def make_header(self) -> ColumnHeader:
        self.column_header = ColumnHeader(self, self.rows)
        return self.column_header

    def free_width(self) -> int:
        """How much of the viewport, from the left, nothing covers."""
        return self.viewport().width()

    def spans(self) -> list[QItemSelectionRange]:
        """The selected blocks."""
        selection = self.selectionModel().selection()
        return [QItemSelectionRange(selection.at(place)) for place in range(selection.size())]

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()

    def list_button(self) -> QRect:
        """Beside the current cell, if that has values to offer; otherwise empty."""
        current = self.currentIndex()
        cell, place = self.visualRect(current), current.column()
        is_alone = [span.width() * span.height() for span in self.spans()] == [1]
        if not (is_alone and cell.isValid() and offered(self.rows.own_column(place))):
            return QRect()
        limit = cell.right() if self.rows.is_frozen(place) else self.free_width()
        left = min(cell.right() + 1, limit - px(18))
        return QRect(left, cell.top() + px(4), px(18), cell.height() - 2 * px(4))

    @property
    def lit_place(self) -> int | None:
        """The column that the selected node asks about, if this view can show it."""
        return self.rows.lit_place

    def row_marks(self, row: int) -> object:
        return self.row_opacity(row), self.lit_place

    def row_opacity(self, row: int) -> float:
        """Rows outside the selected node are dimmed."""
        in_node = self.rows.in_node
        return 1 if in_node is None or in_node[self.rows.rows.item(row)] else _DIMMED

    def paint_behind(self, painter: QPainter, row: int, rect: QRectF) -> None:
        if (lit := self.lit_place) is not None:
            left, width = self.columnViewportPosition(lit), self.columnWidth(lit)
            painter.fillRect(QRectF(left, rect.y(), width, rect.height()), faded("accent", 0.07))

    def paint_in_front(self, painter: QPainter) -> None:
        columns, height = self.visible_columns(), px(self.row_height)
        for span in self.spans():
            top = max(self.rowViewportPosition(span.top()), -height)
            bottom = min(self.rowViewportPosition(span.bottom()), self.height()) + height
            for place, x, width in columns:
                if span.left() <= place <= span.right() and bottom > top:
                    painter.fillRect(x, top, width, bottom - top, faded("accent", 0.12))
        if self.hasFocus() or self.selectionModel().hasSelection():
            self.frame_current(painter)
        if not (box := QRectF(self.list_button())).isEmpty():
            painter.setPen(colour("edge"))
            painter.setBrush(colour("paper"))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
            painter.setPen(QPen(colour("accent"), 1.5))
            corners = ((-4, -2), (0, 2), (4, -2))
            painter.drawPolyline([box.center() + QPointF(px(x), px(y)) for x, y in corners])

"""Keeping the target in view: a second view of the same model and selection, over the first."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication

from core.language import tr
from gui.grid.model import GridModel
from gui.grid.view import GridView
from gui.grid.widths import ColumnWidths
from gui.theme import colour, px
from gui.widgets.cell_model import Index

_Hint = QAbstractItemView.ScrollHint
_SCROLL_STEP = 24


class FrozenColumns(GridView):
    """It only shows. The grid under it takes its input, so there is one cursor and one editor."""

    def __init__(self, grid: GridView) -> None:
        self._grid = grid
        super().__init__("frozenColumns", tr("The target column"), grid.rows)
        self.setParent(grid)
        self.setSelectionModel(grid.selectionModel())
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setAutoScroll(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.verticalScrollBar().valueChanged.connect(self._keep_level)
        self.verticalScrollBar().rangeChanged.connect(self._keep_level)

    def _keep_level(self) -> None:
        self.verticalScrollBar().setValue(self._grid.verticalScrollBar().value())

    @property
    def lit_place(self) -> int | None:
        lit = self.rows.lit_place
        return lit if lit is not None and self.rows.is_frozen(lit) else None

    def lay_out_columns(self) -> None:
        """The grid does it."""

    def paint_in_front(self, painter: QPainter) -> None:
        bottom = min(self.rows.count * px(self.row_height), self.height())
        painter.fillRect(0, 0, 1, bottom, colour("line"))
        super().paint_in_front(painter)

    def _hand_on(self, event: QMouseEvent) -> None:
        """As if it had happened on these columns in the grid, wherever those are scrolled to."""
        grid = self._grid
        first = grid.columnViewportPosition(self.rows.scrolling_count)
        has_left = event.position().x() < 0  # in a drag
        at = event.position() + QPointF(grid.free_width() if has_left else first, 0)
        buttons = (event.button(), event.buttons(), event.modifiers())
        grid.setAutoScroll(False)  # the point may be past its edge
        grid.viewportEvent(QMouseEvent(event.type(), at, event.globalPosition(), *buttons))
        grid.setAutoScroll(True)
        if event.buttons():
            grid.scrollTo(grid.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grid.setFocus()
        self._hand_on(event)

    mouseMoveEvent = mouseReleaseEvent = mouseDoubleClickEvent = _hand_on  # noqa: N815

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._grid.wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


class FreezingTable(GridView):
    """Its columns scroll by the pixel, under the frozen ones."""

    def __init__(self, name: str, caption: str, model: GridModel) -> None:
        self.column_widths = ColumnWidths(model)
        self._widths: list[int] = []  # as they were last set
        self._frozen_from = 0
        super().__init__(name, caption, model)
        model.setParent(self)
        self.frozen = FrozenColumns(self)
        model.modelReset.connect(lambda: self._widths.clear())
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(_SCROLL_STEP)

    def free_width(self) -> int:
        return self.viewport().width() - sum(self._widths[self._frozen_from :])

    def visible_columns(self) -> list[tuple[int, int, int]]:
        edge = self.free_width()
        return [(place, x, width) for place, x, width in super().visible_columns() if x < edge]

    def seen_rect(self, index: Index) -> QRect:
        """Where a cell is seen, frozen or not, in the viewport's coordinates."""
        if self.rows.is_frozen(index.column()):
            return self.frozen.visualRect(index).translated(self.free_width(), 0)
        return self.visualRect(index)

    def lay_out_columns(self) -> None:
        model, frozen = self.rows, self.frozen
        widths = self.column_widths.within(self.viewport().width(), self.visible_rows())
        if (widths, model.scrolling_count) != (self._widths, self._frozen_from):
            self._widths, self._frozen_from = widths, model.scrolling_count
            for place, width in enumerate(widths):
                self.setColumnWidth(place, width)
                frozen.setColumnHidden(place, not model.is_frozen(place))
                frozen.setColumnWidth(place, width)
            self.updateGeometries()
        frozen.lay_out_rows()
        room, edge = self.viewport().geometry(), self.free_width()
        frozen.setGeometry(room.x() + edge, 0, room.width() - edge, room.bottom() + 1)
        frozen.updateGeometries()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.horizontalScrollBar().setPageStep(self.free_width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A current row that was in view stays so, when a strip takes some of the height."""
        current, before = self.currentIndex(), event.oldSize().height()
        was_seen = current.isValid() and 0 <= self.rowViewportPosition(current.row()) < before
        super().resizeEvent(event)
        lost = self.visualRect(current).bottom() + 1 - event.size().height()
        if was_seen and event.size().height() < before and lost > 0:
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + lost)

    def scroll_to_column(self, place: int) -> None:
        """Scroll sideways as little as shows it whole, and leaves no half column on the left."""
        if self.rows.is_frozen(place) or not self._widths:
            return
        bar, lefts = self.horizontalScrollBar(), [0, *accumulate(self._widths[: place + 1])]
        least = lefts.pop() - self.free_width()
        if not least <= bar.value() <= lefts[-1]:
            wanted = max(least, min(bar.value(), lefts[-1]))
            bar.setValue(next((left for left in lefts if left >= wanted), lefts[-1]))

    def scrollTo(self, index: Index, hint: _Hint = _Hint.EnsureVisible) -> None:
        """Qt would take the room under the frozen columns for room in view."""
        cell = self.visualRect(index)
        if (
            hint != _Hint.EnsureVisible
            or cell.top() < 0
            or cell.bottom() >= self.viewport().height()
        ):
            sideways = self.horizontalScrollBar().value()
            super().scrollTo(index, hint)
            self.horizontalScrollBar().setValue(sideways)
        if index.isValid():
            self.scroll_to_column(index.column())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            QApplication.sendEvent(self.horizontalScrollBar(), event)
        else:
            super().wheelEvent(event)

"""The Data tab's grid: the Tree tab's, under tall headers and with "+ Column" after them."""

from collections.abc import Callable

from PySide6.QtCore import QItemSelectionModel, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from core.explain.headers import aside_line
from core.language import tr
from core.table.columns import Column, Role
from core.workspace.changes import Change
from gui.data import header_marks as marks
from gui.data.header import TallHeader
from gui.data.model import SheetModel
from gui.grid.grid import DataGrid
from gui.grid.widths import ColumnWidths
from gui.theme import colour, faded, px
from gui.widgets import paint
from gui.widgets.cells import PAD
from gui.widgets.controls import Button
from gui.widgets.text import width_of

# At normal text size, within a column's padding
_NARROWEST, _FOR_A_REASON, _WIDEST_TEXT = 70, 132, 190
_WIDEST_NAME, _WRAPPED_NAME = 160, 132
_GAP = 8


class _Widths(ColumnWidths):
    """Each column has what its header and cells need, and a long name takes a second line."""

    def __init__(self, model: SheetModel) -> None:
        super().__init__(model)
        self._sheet = model
        self.name_lines = 1

    def within(self, room: int, lines_in_view: range) -> list[int]:
        rows = self._rows_to_measure(lines_in_view)
        columns = [self._sheet.column_at(place) for place in range(len(self._sheet.columns))]
        names = [width_of(column.name[:80], self._size, True) for column in columns]
        self.name_lines = 1 + (max(names, default=0) > px(_WIDEST_NAME))
        return [
            self._width(column, name, self._cells(column, rows))
            for column, name in zip(columns, names, strict=True)
        ]

    def _width(self, column: Column, name: float, cells: float) -> int:
        cells += (self._size + 1) * (column.role is Role.TARGET)
        needs = (
            px(_FOR_A_REASON if aside_line(column) else _NARROWEST),
            (name if name <= px(_WIDEST_NAME) else px(_WRAPPED_NAME)) + px(marks.NAME_INDENT),
            width_of(self._sheet.kind_line(column), px(12)),
            cells if column.holds_amounts else min(cells, px(_WIDEST_TEXT)),
        )
        return round(max(needs)) + 2 * PAD + px(_GAP)


class _Margin(QWidget):
    """It carries on the headers' background, over the gutter or after the last column."""

    def __init__(self, header: TallHeader) -> None:
        super().__init__(header.table)
        self._header = header

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        height = self._header.height()
        painter.fillRect(self.rect(), colour("paper"))
        painter.fillRect(0, 0, self.width(), height, colour("wash"))
        painter.fillRect(0, height - 1, self.width(), 1, colour("line"))
        if self.height() > height:  # columns pass under it
            painter.fillRect(0, 0, 1, self.height(), colour("line"))


class Sheet(DataGrid):
    """Nothing is frozen, and no column moves unless the user moves it."""

    row_height = 27

    def __init__(self, model: SheetModel, add_column: Callable[[], object]) -> None:
        self._sheet = model
        self._end: _Margin | None = None
        super().__init__(model, "dataSheet", tr("The whole table"))
        self.column_widths = self._own_widths = _Widths(model)
        self.frozen.hide()
        self.gutter.is_always_numbered = True
        self.setCornerButtonEnabled(False)
        self._corner, self._end = _Margin(self.headers), _Margin(self.headers)
        self._add = Button(tr("+ Column"), add_column, "link", "addColumnButton")
        self._add.setAccessibleName(tr("Add a column…"))
        self._add.setParent(self._end)
        self.headers.reached.connect(self._come_to_column)
        self.headers.left_downwards.connect(self._take_keys_from_header)
        self.headers.ran_out.connect(self._add.setFocus)
        self.headers.refused.connect(self.refusal.show_under)
        self.horizontalScrollBar().valueChanged.connect(self._place_margins)

    def make_header(self) -> TallHeader:
        self.column_header = self.headers = TallHeader(self, self._sheet)
        return self.headers

    def refresh(self, change: Change) -> None:
        if change & Change.OPENED:
            self.headers.stop_renaming()
        if change & ~Change.COLUMNS:
            super().refresh(change)
        self.headers.follow()

    def _order_columns(self, change: Change) -> bool:
        return False

    def rename_in_place(self, place: int) -> bool:
        self.headers.rename(place)
        return True

    def current_place(self) -> int:
        return self.headers.current if self.headers.hasFocus() else super().current_place()

    def free_width(self) -> int:
        for_button = 0 if self._end is None else self._add.sizeHint().width() + px(6)
        return self.viewport().width() - for_button

    def lay_out_columns(self) -> None:
        super().lay_out_columns()
        self.headers.name_lines = self._own_widths.name_lines
        if self.headers.height() != self.headers.sizeHint().height():
            self.updateGeometries()
        self._place_margins()

    def updateGeometries(self) -> None:
        bar = self.horizontalScrollBar()
        scrolled = bar.value()
        super().updateGeometries()
        bar.setRange(0, max(self.horizontalHeader().length() - self.free_width(), 0))
        bar.setValue(scrolled)
        self._place_margins()

    def _place_margins(self) -> None:
        if self._end is None:
            return
        room, header = self.viewport().geometry(), self.headers.geometry()
        left = min(self.headers.length() - self.headers.offset(), self.free_width())
        is_pinned = self.headers.length() > self.free_width()
        height = header.height() + room.height() * is_pinned
        self._end.setGeometry(room.x() + left, header.y(), room.width() - left, height)
        self._corner.setGeometry(0, header.y(), room.x(), header.height())
        self._add.adjustSize()
        self._add.move(px(2), px(17) - self._add.height() // 2)

    def paint_behind(self, painter: QPainter, row: int, rect: QRectF) -> None:
        if self._sheet.selected_ids:
            for place, x, width in self.visible_columns():
                if self._sheet.is_selected(place):
                    lit = QRectF(x, rect.y(), width, rect.height())
                    painter.fillRect(lit, faded("accent", 0.07))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        is_up = (
            event.key() == Qt.Key.Key_Up
            and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        )
        is_back = self._add.hasFocus() and event.key() == Qt.Key.Key_Left
        if is_back and self.rows.columns:
            self.headers.select(len(self.rows.columns) - 1)
        elif is_up and current.row() <= 0 and self.rows.columns and not self.is_editing:
            self.headers.select(max(current.column(), 0))
        else:
            super().keyPressEvent(event)

    def _come_to_column(self, place: int) -> None:
        self.scroll_to_column(place)
        if self.headers.hasFocus():  # so that only one thing looks selected
            self.selectionModel().clearSelection()

    def _take_keys_from_header(self) -> None:
        index = self.rows.index(max(self.rowAt(0), 0), self.headers.current)
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )
        self.setFocus()

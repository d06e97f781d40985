"""Entering cells as in a spreadsheet: where Tab and Enter lead, lists of values, and refusals."""

from PySide6.QtCore import QModelIndex, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemDelegate, QComboBox, QWidget

from gui.grid.editor import CellEditor, offered
from gui.grid.model import GridModel
from gui.grid.refusal import Refusal
from gui.grid.sideways import SidewaysTable
from gui.theme import colour, px


class EntryTable(SidewaysTable):
    ran_out = Signal()  # of rows, while whole rows are being typed

    def __init__(self, name: str, caption: str, model: GridModel) -> None:
        self._is_closing_editor = False
        super().__init__(name, caption, model)
        self.setItemDelegate(CellEditor(model, self))
        self.refusal = Refusal(self.viewport())
        for bar in (self.verticalScrollBar(), self.sideways):
            bar.valueChanged.connect(self.refusal.hide)
        self._was_refused = self._holds_button = False
        self._tabbed_from: int | None = None  # the column where the row being typed began
        self.selectionModel().currentChanged.connect(self._moved)
        model.refused.connect(self._refuse)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._tabbed_from = None

    # A category editor also asks to commit as it closes, and a reshaped view has closed its own.

    def commitData(self, editor: QWidget) -> None:
        if not (editor.isHidden() or self._is_closing_editor):
            super().commitData(editor)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if editor.isHidden() or self._is_closing_editor:
            return
        self._is_closing_editor = True
        super().closeEditor(editor, hint.NoHint)
        self._is_closing_editor = False
        was_refused, self._was_refused = self._was_refused, False
        if was_refused:  # stay, so that it can be typed again
            return
        if hint == hint.SubmitModelCache:  # Enter
            self.step_down()
        elif hint in (hint.EditNextItem, hint.EditPreviousItem):
            self._tab(hint == hint.EditNextItem)

    def _tab(self, forwards: bool) -> None:
        current = self.currentIndex()
        if self._tabbed_from is None:
            self._tabbed_from = current.column()
        place = current.column() + (1 if forwards else -1)
        if self.rows.own_column(place) is not None:
            self.setCurrentIndex(current.siblingAtColumn(place))
        elif forwards:
            self._start_next_row(0)
        if self.rows.own_column(self.currentIndex().column()) is not None:
            self.edit(self.currentIndex())

    def step_down(self) -> None:
        """After Tabs along a row, Enter goes back under the first of them, as in a spreadsheet."""
        if self._tabbed_from is not None:
            self._start_next_row(self._tabbed_from)
        else:
            super().step_down()

    def _start_next_row(self, place: int) -> None:
        line, self._tabbed_from = self.currentIndex().row() + 1, None
        if line == self.rows.count:
            self.ran_out.emit()
        self.setCurrentIndex(self.rows.index(min(line, self.rows.count - 1), place))

    def _moved(self, current: QModelIndex, previous: QModelIndex) -> None:
        self.refusal.move_on()
        if current.row() != previous.row():
            self._tabbed_from = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.refusal.move_on()
        self._tabbed_from = None
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._holds_button = is_left and self.list_button().contains(event.position().toPoint())
        if not self._holds_button:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._holds_button:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A list opened by the press would be closed again by this."""
        if not self._holds_button:
            super().mouseReleaseEvent(event)
            return
        self._holds_button = False
        self.edit(self.currentIndex())
        if isinstance(editor := self.indexWidget(self.currentIndex()), QComboBox):
            editor.showPopup()

    def list_button(self) -> QRect:
        """Beside the current cell, if that has values to offer; otherwise empty."""
        current = self.currentIndex()
        cell = self.visualRect(current)
        is_alone = [span.width() * span.height() for span in self.spans()] == [1]
        if not (is_alone and cell.isValid() and offered(self.rows.own_column(current.column()))):
            return QRect()
        left = min(cell.right() + 1, self.viewport().width() - px(18))
        return QRect(left, cell.top() + px(4), px(18), cell.height() - 2 * px(4))

    def _refuse(self, line: int, place: int, reason: str) -> None:
        self._was_refused = self.state() == self.State.EditingState
        self.refusal.show_under(self.visualRect(self.rows.index(line, place)), reason)

    def paint_list_button(self, painter: QPainter) -> None:
        if not (box := QRectF(self.list_button())).isEmpty():
            painter.setPen(colour("edge"))
            painter.setBrush(colour("paper"))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
            painter.setPen(QPen(colour("accent"), 1.5))
            corners = ((-4, -2), (0, 2), (4, -2))
            painter.drawPolyline([box.center() + QPointF(px(x), px(y)) for x, y in corners])

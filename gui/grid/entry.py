"""Entering cells as in a spreadsheet: where Tab and Enter lead, lists of values, and refusals."""

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QComboBox, QWidget

from gui.grid.editor import CellEditor
from gui.grid.frozen import FreezingTable
from gui.grid.model import GridModel
from gui.grid.refusal import Refusal

_Modifier = Qt.KeyboardModifier
_ALT_GR = _Modifier.ControlModifier | _Modifier.AltModifier  # as Windows reports it


class EntryTable(FreezingTable):
    """The grid, as far as typing into it goes."""

    ran_out = Signal()  # of rows, while whole rows are being typed

    def __init__(self, name: str, caption: str, model: GridModel) -> None:
        self._is_closing_editor = False
        super().__init__(name, caption, model)
        self.setItemDelegate(CellEditor(model, self, self.frozen))
        self.refusal = Refusal(self.viewport())
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.valueChanged.connect(self.refusal.hide)
        self._was_refused = self._holds_button = False
        self._tabbed_from: int | None = None  # the column where the row being typed began
        self.selectionModel().currentChanged.connect(self._moved)
        model.refused.connect(self._refuse)

    def start_afresh(self) -> None:
        """Go back to the top left, as for another table."""
        self.reset()
        self.column_widths.forget()
        self.horizontalScrollBar().setValue(0)
        self.scrollToTop()
        self._tabbed_from = None

    @property
    def is_editing(self) -> bool:
        """Whether a cell is open for typing."""
        return self.state() == self.State.EditingState

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.is_editing:
            self.step_down()
        elif event.modifiers() & _ALT_GR == _ALT_GR and text and text.isprintable():
            self._start_typing(QKeyEvent(event.type(), event.key(), _Modifier.NoModifier, text))
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() or event.preeditString():
            self._start_typing(event)

    def _start_typing(self, event: QEvent) -> None:
        current = self.currentIndex()
        if self.rows.own_column(current.column()) is not None and not self.is_editing:
            self.scrollTo(current)
            self.edit(current)
            QApplication.sendEvent(self.indexWidget(current), event)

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
            self._tab(forwards=hint == hint.EditNextItem)

    def _tab(self, *, forwards: bool) -> None:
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
            self.setCurrentIndex(self.moveCursor(self.CursorAction.MoveDown, _Modifier.NoModifier))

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

    def _refuse(self, line: int, place: int, reason: str) -> None:
        self._was_refused = self.is_editing
        self.refusal.show_under(self.seen_rect(self.rows.index(line, place)), reason)

"""A column's values, each with its bar and count, to be reordered, renamed and merged."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QMenu

from core.explain.column_values import ColumnValues, Value
from core.language import tr, whole
from gui.theme import colour, px
from gui.widgets.cell_model import EDIT, CellModel, Index
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading, cell_width
from gui.widgets.controls import offer, pop_up
from gui.widgets.entering import is_escape

_NAME, _COUNT = 1, 3  # after the handle, and after the bar
_LEAST_ROWS_IN_VIEW = 5
_MOST_NAME_WIDTH = 116
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _Names(CellModel):
    """Its names can be typed over."""

    typed = Signal(int, str)
    is_editable = False

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        can_edit = self.is_editable and index.column() == _NAME
        return flags | Qt.ItemFlag.ItemIsEditable if can_edit else flags

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        self.typed.emit(index.row(), value)
        return True


class ValueList(CellTable):
    """Drag a row, or press Ctrl with an arrow, to move it. Double-click or Enter renames it."""

    reordered = Signal(list)  # every name, in the new order
    renamed = Signal(str, str)  # from, to
    row_height, is_ruled = 26, True

    def __init__(self) -> None:
        self._names = _Names()
        super().__init__("columnValues", tr("Values"), self._names, selects=True)
        self._names.setParent(self)
        self._held = ColumnValues()
        self._rows: list[Value] = []  # as they stand, which during a drag is not yet their order
        self._pressed_at: QPoint | None = None
        self._is_dragging = False
        self.horizontalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(self.EditTrigger.EditKeyPressed | self.EditTrigger.AnyKeyPressed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.doubleClicked.connect(lambda index: self._start_renaming(index.row()))
        self._names.typed.connect(self._rename)

    def show_values(self, held: ColumnValues, *, can_rename: bool) -> None:
        """The current value stays current, wherever it now stands."""
        row = self.currentIndex().row()
        current = self._rows[row].name if row >= 0 else None
        self._held, self._names.is_editable = held, can_rename
        self._pressed_at, self._is_dragging = None, False
        self._show(held.values)
        self._go_to(current)
        self.setMaximumHeight(self.content_height())
        self.updateGeometry()

    def finish_typing(self, *, keep: bool) -> None:
        """Close the editor, if one is open."""
        if editor := self.indexWidget(self.currentIndex()):
            if keep:
                self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def sizeHint(self) -> QSize:
        return QSize(0, min(self.cells.count, _LEAST_ROWS_IN_VIEW) * px(self.row_height))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _show(self, values: Sequence[Value]) -> None:
        rows = self._rows = list(values)
        cells = [
            (
                Cell(),
                Cell(one.name),
                Cell(mix=one.mix, bar=one.length, value=one.position, hint=one.detail),
                Cell(whole(one.rows), right=True, tone="muted"),
            )
            for one in rows
        ]
        names, counts = (
            ceil(max((cell_width(line[place], self.text_size) for line in cells), default=1))
            for place in (_NAME, _COUNT)
        )
        headings = (
            Heading("", 26 if self._held.can_reorder else 1),
            Heading(tr("Value"), min(max(names, 90), _MOST_NAME_WIDTH)),
            Heading(tr("By class")),
            Heading(tr("Rows"), counts + 2, right=True),
        )
        self.fill(headings, len(cells), lambda row, place: cells[row][place])

    def _go_to(self, name: str | None) -> None:
        names = [one.name for one in self._rows]
        self.setCurrentIndex(self.cells.index(names.index(name) if name in names else -1, _NAME))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.column() != _NAME:
            self.setCurrentIndex(self.cells.index(current.row(), _NAME))
        self.viewport().update()

    def paint_behind(self, painter: QPainter, row: int, rect: QRectF) -> None:
        if self.hasFocus():
            super().paint_behind(painter, row, rect)
        for line in (-1, 0, 1) if self._held.can_reorder else ():
            top = round(rect.center().y()) + line * px(3) - 1
            painter.fillRect(px(8), top, px(9), 1, colour("muted"))

    # Renaming

    def _start_renaming(self, row: int) -> None:
        if self._names.is_editable:
            self.setCurrentIndex(self.cells.index(row, _NAME))
            self.edit(self.currentIndex())

    def _rename(self, row: int, typed: str) -> None:
        if typed != self._rows[row].name:
            self.renamed.emit(self._rows[row].name, typed)
            if not self.currentIndex().isValid():
                self._go_to(typed.strip())

    def _show_menu(self, at: QPoint) -> None:
        if (row := self.currentIndex().row()) >= 0:
            pop_up(self, self.viewport().mapToGlobal(at), partial(self._fill_menu, row))

    def _fill_menu(self, row: int, menu: QMenu) -> None:
        name, can_rename = self._rows[row].name, self._names.is_editable
        offer(menu, tr("Rename"), partial(self._start_renaming, row), enabled=can_rename)
        merging = menu.addMenu(tr("Merge into"))
        merging.setEnabled(can_rename and len(self._rows) > 1)
        for other in (one.name for one in self._rows if one.name != name):
            offer(merging, other, partial(self.renamed.emit, name, other))
        if self._held.can_reorder:
            for text, to in ((tr("Move earlier"), row - 1), (tr("Move later"), row + 1)):
                offer(menu, text, partial(self._move_for_good, to), None, 0 <= to < len(self._rows))

    # Reordering

    def _move(self, to: int) -> None:
        """Show the current value in this place."""
        rows = list(self._rows)
        moved = rows.pop(self.currentIndex().row())
        rows.insert(max(to, 0), moved)
        self._show(rows)
        self._go_to(moved.name)

    def _move_for_good(self, to: int) -> None:
        self._move(to)
        self._drop()

    def _drop(self) -> None:
        self._pressed_at, self._is_dragging = None, False
        if tuple(self._rows) != self._held.values:
            self.reordered.emit([one.name for one in self._rows])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at = event.position().toPoint()
        can_drag = self._held.can_reorder and self.indexAt(at).isValid()
        self._pressed_at = at if can_drag and event.button() is Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        y = round(event.position().y())
        self._is_dragging |= abs(y - self._pressed_at.y()) >= QApplication.startDragDistance()
        if self._is_dragging:
            top = self.rowAt(0)  # counted from here, since the pointer may be beyond either end
            self._move(top + (y - self.rowViewportPosition(top)) // px(self.row_height))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._drop()

    def event(self, event: QEvent) -> bool:
        if is_escape(event) and self._is_dragging:
            self.show_values(self._held, can_rename=self._names.is_editable)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.currentIndex().row(), Qt.Key(event.key())
        is_held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if row >= 0 and is_held and key in _MOVES and self._held.can_reorder:
            self._move_for_good(row + _MOVES[key])
        elif row >= 0 and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() is not self.State.EditingState:
                self._start_renaming(row)
        else:
            super().keyPressEvent(event)

"""Editing one cell. Both editors keep exactly what is typed."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from core.table.columns import Column, Role
from gui.grid.model import GridModel
from gui.theme import px
from gui.widgets.cell_model import EDIT, Index
from gui.widgets.controls import open_choice

_MOST_OFFERED = 200


def offered(column: Column | None) -> Sequence[str]:
    """The values that a cell of this column lists, if any. No row wants another's name."""
    return () if column is None or column.role is Role.NAME else column.choices(_MOST_OFFERED)


class CellEditor(QStyledItemDelegate):
    """Opens a field, or a list of values, in whichever of the two views shows the cell."""

    def __init__(self, model: GridModel, grid: QTableView, frozen: QTableView) -> None:
        super().__init__(grid)
        self._model, self._grid, self._frozen = model, grid, frozen
        self._cell = (0, 0)  # the ids of the row and column being edited

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.own_column(index.column())
        assert column is not None
        self._cell = self._model.row_id(index.row()), column.id
        field = QLineEdit(maxLength=2**30)
        editor: QComboBox | QLineEdit = field
        if values := offered(column):
            editor = open_choice(field, values)
            editor.setCurrentIndex(editor.findText(index.data(EDIT)))
            editor.activated.connect(lambda _: self._picked(editor))
        is_frozen = self._model.is_frozen(index.column())
        editor.setParent(self._frozen.viewport() if is_frozen else parent)
        field.setText(index.data(EDIT))
        field.selectAll()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Not here: Qt calls this whenever a fit arrives, which would wipe what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        field = editor.lineEdit() if isinstance(editor, QComboBox) else editor
        assert isinstance(field, QLineEdit)
        self._model.enter(*self._cell, field.text())

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        rect, edge = option.rect, self._frozen.x() - self._grid.viewport().x()
        if self._model.is_frozen(index.column()):
            rect.moveLeft(self._frozen.columnViewportPosition(index.column()))
        else:  # columns are narrow, so it spreads over its neighbours
            rect.setWidth(
                min(max(rect.width(), px(112 if isinstance(editor, QComboBox) else 72)), edge)
            )
            rect.moveLeft(max(min(rect.x(), edge - rect.width()), 0))
        editor.setGeometry(rect)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter counts at once. Qt would queue it, behind keys that are meant for the next cell."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        ):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, self.EndEditHint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)

    def _picked(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)

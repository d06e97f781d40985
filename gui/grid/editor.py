"""Editing one cell. Both editors keep exactly what is typed."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.table.columns import Column
from gui.grid.model import GridModel
from gui.theme import px
from gui.widgets.cell_model import Index
from gui.widgets.controls import open_choice

_MOST_OFFERED = 200


def offered(column: Column | None) -> Sequence[str]:
    return () if column is None else column.choices(_MOST_OFFERED)


class CellEditor(QStyledItemDelegate):
    def __init__(self, model: GridModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self._cell = (0, 0)  # the ids of the row and column being edited

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.own_column(index.column())
        assert column is not None
        self._cell = self._model.row_id(index.row()), column.id
        field = QLineEdit(maxLength=2**30)
        editor: QComboBox | QLineEdit = field
        if values := offered(column):
            editor = open_choice(field, values)
            editor.setCurrentIndex(editor.findText(index.data()))
            editor.activated.connect(lambda _: self._picked(editor))
        editor.setParent(parent)
        field.setText(index.data())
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
        rect, room = option.rect, editor.parentWidget()
        width = max(rect.width(), px(112) if isinstance(editor, QComboBox) else 0)
        left = min(rect.x(), room.width() - width) if room else rect.x()
        editor.setGeometry(max(left, 0), rect.y(), width, rect.height())

    def _picked(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)

"""A Qt model over a function that gives each cell."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QWidget

from core.words import in_a_row, percent
from gui.widgets.cells import Cell, Heading
from gui.widgets.text import tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
EDIT = int(Qt.ItemDataRole.EditRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
SPOKEN = int(Qt.ItemDataRole.AccessibleTextRole)
HORIZONTAL = Qt.Orientation.Horizontal


class CellModel(QAbstractTableModel):
    """It keeps no cells, so a million rows cost no more than ten."""

    refilled = Signal()  # with other cells, in the same shape

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.headings: Sequence[Heading] = ()
        self.count = 0
        self.cell: Callable[[int, int], Cell] = lambda row, column: Cell()

    def fill(
        self, headings: Sequence[Heading], count: int, cell: Callable[[int, int], Cell]
    ) -> None:
        """Have `count` rows, whose cells `cell(row, column)` gives."""
        is_reshaped = (len(headings), count) != (len(self.headings), self.count)
        if is_reshaped:
            self.beginResetModel()
        is_reheaded = headings != self.headings
        self.headings, self.count, self.cell = headings, count, cell
        if is_reshaped:
            self.endResetModel()
        else:
            self.refilled.emit()
        if is_reheaded and headings:
            self.headerDataChanged.emit(HORIZONTAL, 0, len(headings) - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, EDIT, TOOLTIP, SPOKEN) or not index.isValid():
            return None
        cell = self.cell(index.row(), index.column())
        if role == SPOKEN:
            return _spoken(cell)
        return tip(cell.hint or cell.text) if role == TOOLTIP else cell.text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if (
            role not in (DISPLAY, TOOLTIP)
            or orientation != HORIZONTAL
            or section >= len(self.headings)
        ):
            return None
        text = "\n".join(filter(None, (self.headings[section].text, self.headings[section].below)))
        return text if role == DISPLAY else tip(text)


def _spoken(cell: Cell) -> str:
    """What a screen reader says: the text and the hint, or for a bare bar, its length."""
    said = [cell.hint] if cell.text in cell.hint else [cell.text, cell.hint]
    return in_a_row(filter(None, said)) or (percent(cell.bar) if cell.bar else "")

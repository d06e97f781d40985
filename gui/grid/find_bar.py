"""The bar that finds a row by any cell's text, or by its number."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.arrays import NO_ROWS, Ints, Mask
from core.language import tr, tr_n
from core.table.finding import holds, numbered_row, rows_found
from core.table.table import Table
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Latest
from gui.grid.grid import DataGrid
from gui.theme import px
from gui.widgets.controls import boxed, named, row
from gui.widgets.icons import IconButton
from gui.widgets.text import Label


class FindBar(QWidget):
    """It searches as one types, in the background if the table is large."""

    def __init__(self, grid: DataGrid, *, stays: bool = False) -> None:
        """One that `stays` is always on show, as a bare field until something is typed."""
        super().__init__()
        self._stays = stays
        self._grid, self._model = grid, grid.rows
        self._searching = Latest(grid.workspace.jobs, tr("Finding"))
        self._table: Table | None = None  # the one last searched
        self._found: Mask | None = None  # by row of that table, once it is known
        self._field = named(QLineEdit(), "findField", tr("Find a row"))
        self._field.setPlaceholderText(tr("Text or row number"))
        self._field.textChanged.connect(lambda: self._search(then_go=True))
        self._field.installEventFilter(self)
        self._count = named(Label(role="small"), "findCount")
        steps = row(
            6,
            self._count,
            IconButton("up", tr("Find previous"), partial(self.step, -1), "findPrevious"),
            IconButton("down", tr("Find next"), partial(self.step, 1), "findNext"),
            IconButton("close", tr("Close (Esc)"), self._close, "findClose"),
            gap=0,
        )
        self._steps, margins = boxed(steps), (0, 0, 0, 0) if stays else (12, 0, 8, 6)
        self.setLayout(row(self._field, self._steps, gap=0, margins=margins, grow=self._field))
        (self._steps if stays else self).hide()
        if stays:
            self._field.setPlaceholderText(tr("Find…"))
            self._field.setMaximumWidth(px(170))

    @property
    def _sought(self) -> str:
        return self._field.text().strip()

    def start(self) -> None:
        """Come on show, ready for a new text."""
        self.show()
        self._field.setFocus()
        self._field.selectAll()
        self._search(then_go=False)

    def refresh(self) -> None:
        """Follow the table, and the cursor in it."""
        if self.isHidden():
            return
        if self._table is not self._model.table_as_seen:
            self._search(then_go=False)
        self._say_count()

    def step(self, by: int) -> None:
        """Go to the next row found (1) or the one before (-1), round the ends of the table."""
        lines, current = self._lines(), self._grid.currentIndex().row()
        if len(lines):
            after = np.searchsorted(lines, current + (by > 0))
            self._go(int(lines[(after - (by < 0)) % len(lines)]))

    def _close(self) -> None:
        self._searching.drop()
        self._grid.setFocus()
        if self._stays:
            self._field.clear()
        else:
            self.hide()

    def _search(self, *, then_go: bool) -> None:
        def done(found: Mask) -> None:
            self._found = found
            # Not if the keys have since gone to a cell.
            if then_go and self._field.hasFocus() and len(lines := self._lines()):
                numbered = lines[self._model.rows[lines] == numbered_row(table, self._sought)]
                self._go(int([*numbered, lines[0]][0]))
            self._say_count()

        table = self._table = self._model.table_as_seen
        self._found = None
        self._steps.setVisible(bool(self._sought) or not self._stays)
        self._searching.drop()
        self._say_count()
        if self._sought:
            cells = len(table) * len(table.columns) * SEARCHED_FOR_ONE_READ
            self._searching.run(partial(rows_found, table, self._sought), done, cells)

    def _lines(self) -> Ints:
        """Those found among the lines on show."""
        if self._found is None or self._table is not self._model.table_as_seen:
            return NO_ROWS
        return np.flatnonzero(self._found[self._model.rows])

    def _go(self, line: int) -> None:
        model = self._model
        places = range(len(model.document.table.columns))
        place = next((one for one in places if holds(model.cell(line, one).text, self._sought)), 0)
        self._grid.go_to(model.index(line, place))
        self._say_count()

    def _say_count(self) -> None:
        lines = self._lines()
        if len(at := np.flatnonzero(lines == self._grid.currentIndex().row())):
            count = tr("{place} of {count}", place=at[0] + 1, count=len(lines))
        else:
            count = tr_n("{count} row", "{count} rows", len(lines))
        self._count.setText("" if self._found is None else count)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.key() not in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # or the window would take Esc
        elif event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        return True

"""The whole table in its own order, with nothing of the tree in it."""

from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt

from core.explain.distributions import Bar, Distributions, bars_in_words
from core.explain.headers import about_column, kind_line
from core.explain.rows import rows_in_view
from core.table.columns import Column
from core.workspace.workspace import Workspace
from gui.grid.model import GridModel
from gui.widgets.cell_model import DISPLAY, HORIZONTAL, SPOKEN, TOOLTIP
from gui.widgets.cells import Cell
from gui.widgets.text import tip


class SheetModel(GridModel):
    """It never holds a fit, so it cannot give a hidden answer away."""

    shows_answers = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._distributions = Distributions()
        self._kind_lines: WeakKeyDictionary[Column, str] = WeakKeyDictionary()
        self.selected_ids: frozenset[int] = frozenset()  # of columns

    @property
    def is_isolating(self) -> bool:
        return False

    @property
    def scrolling_count(self) -> int:
        return len(self.columns)

    def rebuild(self) -> None:
        self.document = self.workspace.shown
        table = self.document.table
        self.rows, self.columns = rows_in_view(table, None, self.sorting, None), [*table.columns]
        self._fill()

    def find_selected_node(self) -> None:
        """No node is marked here."""

    def column_at(self, place: int) -> Column:
        """Unlike `own_column`, never None: every place has one of the table's."""
        return self.document.table.columns[place]

    def is_selected(self, place: int) -> bool:
        """Whether the column there is among the workspace's selected ones."""
        return self.column_at(place).id in self.selected_ids

    def kind_line(self, column: Column) -> str:
        """What stands under its name."""
        if column not in self._kind_lines:
            self._kind_lines[column] = kind_line(column)
        return self._kind_lines[column]

    def bars(self, column: Column) -> list[Bar]:
        """Its distribution."""
        return self._distributions.bars(self.document, column)

    def answer(self, line: int) -> str:
        return ""

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        column = self.own_column(section) if orientation == HORIZONTAL else None
        if column is None or role not in (TOOLTIP, SPOKEN):
            return super().headerData(section, orientation, role)
        about = "\n".join(about_column(self.document, column))
        return tip(about) if role == TOOLTIP else about

    def spoken_header(self, place: int) -> str:
        """All that the header shows, its chart too."""
        about = self.headerData(place, HORIZONTAL, SPOKEN)
        return f"{about}\n{bars_in_words(self.bars(self.column_at(place)))}".strip()

    def _cell(self, line: int, place: int) -> Cell:
        return super()._cell(line, place)._replace(right=False, aside=None)

"""The document as rows and columns: the table's own, then the target, then what the tree says."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal

from core.arrays import NO_ROWS, Ints
from core.document import cell_edits
from core.errors import InputError
from core.explain.rows import Derived, Sort, derived_text, rows_in_view
from core.explain.veil import HIDDEN
from core.fit import Fit
from core.formats.tables.clipboard import Reader
from core.table.columns import Column, Role
from core.table.entry import CellError
from core.workspace.workspace import Workspace
from gui.widgets.cell_model import EDIT, CellModel, Index
from gui.widgets.cells import Cell, Heading

_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class GridModel(CellModel):
    refused = Signal(int, int, str)  # line, place, reason

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.sorting: Sort | None = None
        self.only_selected_nodes = self.shows_probability = False
        self.document = workspace.shown
        self.columns: list[Column | Derived] = []  # by place in the view
        self.rows: Ints = NO_ROWS  # by line in the view
        self.fit: Fit | None = None  # only while it is about these very rows

    def rebuild(self) -> None:
        workspace = self.workspace
        self.document = workspace.shown
        table, fit = self.document.table, workspace.fit
        self.fit = fit if fit and fit.table.row_ids is table.row_ids else None
        only = None
        if workspace.isolates_rows:
            only = table.mask_of(workspace.row_ids)
        elif self.only_selected_nodes and self.fit:
            only = self.fit.reaching(*workspace.nodes)
        self.rows = rows_in_view(table, self.fit, self.sorting, only)
        self.columns = [*sorted(table.columns, key=lambda column: column.role is Role.TARGET)]
        if table.target is not None:
            self.columns.append(Derived.PREDICTED)
            if self.shows_probability and not self.document.settings.is_regression:
                self.columns.append(Derived.PROBABILITY)
        self.fill([self._heading(column) for column in self.columns], len(self.rows), self._cell)

    @property
    def scrolling_count(self) -> int:
        """How many columns scroll; the rest always stay in view."""
        table = self.document.table
        return len(table.columns) - (table.target is not None)

    def own_column(self, place: int) -> Column | None:
        column = self.columns[place] if 0 <= place < len(self.columns) else None
        return None if isinstance(column, Derived) else column

    def key_of(self, place: int) -> int | Derived:
        column = self.columns[place]
        return column if isinstance(column, Derived) else column.id

    def place_of(self, key: int | Derived) -> int | None:
        return next(
            (place for place in range(len(self.columns)) if self.key_of(place) == key), None
        )

    def line_of(self, row_id: int) -> int | None:
        found = np.flatnonzero(self.document.table.row_ids[self.rows] == row_id)
        return int(found[0]) if len(found) else None

    def row_id(self, line: int) -> int:
        return int(self.document.table.row_ids[self.rows[line]])

    def reader(self, place: int) -> Reader:
        """It keeps to the table as it is now, so it can be used in the background."""
        column, fit = self.columns[place], self.fit
        if not isinstance(column, Derived):
            return column.texts
        return lambda rows: [derived_text(fit, column, row) if fit else "" for row in rows.tolist()]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _READ_ONLY if self.own_column(index.column()) is None else _EDITABLE

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        column = self.own_column(index.column())
        if role != EDIT or column is None:
            return False
        return self.enter(self.row_id(index.row()), column.id, "" if value is None else str(value))

    def enter(self, row_id: int, column_id: int, typed: str) -> bool:
        """By ids, since the view may have been sorted anew while the editor was open."""
        document = self.workspace.document
        rows = np.flatnonzero(document.table.row_ids == row_id)
        if len(rows) == 0 or not document.table.has_column(column_id):
            return False
        try:
            self.workspace.apply(cell_edits.set_cell(document, int(rows[0]), column_id, typed))
        except InputError as error:
            reason = (
                f"{error.reason} The cell keeps its value."
                if isinstance(error, CellError)
                else str(error)
            )
            self.refused.emit(self.line_of(row_id) or 0, self.place_of(column_id) or 0, reason)
            return False
        return True

    def _heading(self, column: Column | Derived) -> Heading:
        if isinstance(column, Derived):
            below = "by the tree" if column is Derived.PREDICTED else "of that label"
            return Heading(column.value, below=below)
        if column.role is Role.TARGET and column.holds_amounts and not column.blanks.all():
            return Heading(column.name, right=not self.document.classes, below="number target")
        below = column.kind_caption() if column.role is Role.FEATURE else column.role.caption
        return Heading(column.name, right=column.holds_amounts, below=below)

    def _cell(self, line: int, place: int) -> Cell:
        column, row = self.columns[place], self.rows.item(line)
        if isinstance(column, Derived):
            return self._derived(column, row)
        text = column.text(row)
        is_muted = column.role is Role.IGNORED or self.document.is_left_out[row]
        dot = None
        if column.role is Role.TARGET and text and self.document.classes:
            dot = self.document.colours.get(column.as_categories.text(row))
        return Cell(
            text,
            column.holds_amounts and dot is None,
            "muted" if is_muted else "ink",
            dot=dot,
        )

    def _derived(self, column: Derived, row: int) -> Cell:
        fit = self.fit
        if fit is None:
            return Cell(HIDDEN if self.workspace.hidden_because else "", tone="muted", fill="wash")
        leaf, text = fit.leaf_of_row.item(row), derived_text(fit, column, row)
        if fit.tree.is_regression:
            return Cell(text, True, "muted", fill="wash")
        if column is Derived.PROBABILITY:
            review = bool(fit.needs_review[leaf])
            return Cell(
                text,
                True,
                "muted",
                fill="badge" if review else "wash",
                hint="Mixed: review" * review,
            )
        dot = fit.colours[fit.tree.labels[leaf]]
        if fit.is_wrong[row]:
            return Cell(
                text,
                tone="bad",
                dot=dot,
                fill="wash",
                mark="✗",
                hint=f"Wrong: leaf #{leaf + 1} says {text}",
            )
        return Cell(text, tone="muted", dot=dot, fill="wash", hint=f"Leaf #{leaf + 1} says {text}")

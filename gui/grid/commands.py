"""Spreadsheet commands on the grid's selection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from core.arrays import Ints
from core.document import cell_edits
from core.document.document import Document, Edit, no_change
from core.formats.tables.clipboard import copied_text, parse_block
from core.language import tr, tr_n
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Latest
from gui.frame.actions import Actions, Command, Keys
from gui.frame.sections import Section
from gui.grid.grid import DataGrid
from gui.widgets.controls import offer

_Standard = QKeySequence.StandardKey
_MOST_VALUES_OFFERED = 12


class GridCommands:
    """Declares them, and carries them out on the cells as they are seen."""

    def __init__(self, grid: DataGrid, actions: Actions) -> None:
        self._grid = grid
        self._model = grid.rows
        self._workspace = grid.workspace
        self._actions = actions
        self._copying = Latest(self._workspace.jobs, tr("Copying"))

        def on_selection(
            name: str,
            text: str,
            run: Callable[[], object],
            section: Section,
            keys: Keys,
            **more: Any,
        ) -> Command:
            enabled = grid.selectionModel().hasSelection
            return Command(
                name, text, run, section, keys=keys, enabled=enabled, within=grid, **more
            )

        actions.add(
            on_selection("cut", tr("Cut"), self._cut, Section.CELLS, _Standard.Cut),
            on_selection("copy", tr("Copy"), self._copy, Section.CELLS, _Standard.Copy),
            Command(
                "paste", tr("Paste"), self._paste, Section.CELLS, keys=_Standard.Paste, within=grid
            ),
            on_selection(
                "clear",
                tr("Clear"),
                partial(self._on_cells, cell_edits.clear),
                Section.CELLS,
                ("Del", "Backspace"),  # not a message
            ),
            on_selection(
                "fillDown",
                tr("Fill down"),
                partial(self._on_cells, cell_edits.fill_down),
                Section.CELLS,
                "Ctrl+D",
            ),
            Command("addRow", tr("Add a row"), self._add_row, Section.ROWS, keys="Ctrl+Return"),
            on_selection(
                "insertRows", tr("Insert rows above"), self._insert_rows, Section.ROWS, "Ctrl+I"
            ),
            on_selection(
                "duplicateRows",
                tr("Duplicate rows"),
                partial(self._on_rows, cell_edits.duplicate_rows),
                Section.ROWS,
                "Ctrl+Shift+D",
            ),
            on_selection(
                "deleteRows",
                tr("Delete rows"),
                partial(self._on_rows, cell_edits.delete_rows),
                Section.ROWS,
                "Ctrl+Del",
                mac_keys="Ctrl+Backspace",
            ),
            on_selection(
                "leaveOut",
                tr("Leave out of training"),
                lambda: self._on_rows(partial(cell_edits.leave_out, out=not self._are_left_out())),
                Section.ROW_USE,
                "Ctrl+L",
                checked=self._are_left_out,
            ),
            on_selection(
                "markTest",
                tr("Use as test rows"),
                lambda: self._on_rows(partial(cell_edits.mark_test, test=not self._are_test())),
                Section.ROW_USE,
                "Ctrl+T",
                checked=self._are_test,
            ),
        )

    def fill_menu(self, menu: QMenu) -> None:
        """The menu of a right click on the cells."""
        places = self._grid.selected_places()
        column = self._model.own_column(places[0]) if len(places) == 1 else None
        if column and (choices := column.choices(_MOST_VALUES_OFFERED)):
            for name in choices:
                offer(menu, tr("Set to {value}", value=name), partial(self._set_to, name))
            menu.addSeparator()
        self._actions.fill(menu, Section.CELLS, Section.ROWS, Section.ROW_USE)

    def _rows(self) -> Ints:
        return self._model.rows[self._grid.selected_lines()]

    def _column_ids(self, places: Sequence[int]) -> list[int]:
        return [
            column.id for place in places if (column := self._model.own_column(place)) is not None
        ]

    def _are_left_out(self) -> bool:
        return bool(len(self._rows()) and self._model.document.is_left_out[self._rows()].all())

    def _are_test(self) -> bool:
        document = self._model.document
        return bool(
            len(self._rows()) and document.table.mask_of(document.test_ids)[self._rows()].all()
        )

    def _on_rows(self, make: Callable[..., Edit]) -> None:
        self._workspace.attempt(make, self._rows())

    def _on_cells(self, make: Callable[..., Edit]) -> None:
        self._workspace.work_out(*self._cell_work(make))

    def _cell_work(self, make: Callable[..., Edit]) -> tuple[Callable[[Document], Edit], int]:
        """The edit, made on each selected block in turn, and how many cells it reads."""
        blocks = [
            (self._model.rows[span.top() : span.bottom() + 1], ids)
            for span in self._grid.spans()
            if (ids := self._column_ids(range(span.left(), span.right() + 1)))
        ]

        def in_turn(document: Document) -> Edit:
            edit = no_change(document)
            for rows, ids in blocks:
                edit = make(edit.document, rows, ids)
            name = tr_n(
                "Change {count} block of cells", "Change {count} blocks of cells", len(blocks)
            )
            return edit if len(blocks) < 2 else Edit(name, edit.document)

        return in_turn, sum(len(rows) * len(ids) for rows, ids in blocks)

    def _copy(self, then: Callable[[], None] = lambda: None) -> None:
        def done(text: str) -> None:
            QApplication.clipboard().setText(text)
            then()

        lines = self._grid.selected_lines()
        columns = [
            (self._model.reader(place), self._grid.selection_in(place)[lines])
            for place in self._grid.selected_places()
        ]
        self._copying.run(
            partial(copied_text, columns, self._model.rows[lines]),
            done,
            len(lines) * len(columns) * SEARCHED_FOR_ONE_READ,
        )

    def _cut(self) -> None:
        document, clearing = self._workspace.document, self._cell_work(cell_edits.clear)

        def clear() -> None:
            if self._workspace.document is document:
                self._workspace.work_out(*clearing)
            else:
                self._workspace.say(
                    tr("The cells were only copied, as the table changed meanwhile.")
                )

        self._copy(clear)

    def _paste(self) -> None:
        table, text = self._workspace.document.table, QApplication.clipboard().text()
        start = parse_block(text, most_rows=2)
        if self._copying.is_running:
            self._workspace.say(tr("The cells are still being copied. Paste again in a moment."))
        elif not text:
            self._workspace.say(tr("There is no text on the clipboard to paste."))
        elif len(start) > 1 and all(column.blanks.all() for column in table.columns):
            self._actions.runner("pasteTable")()
        elif len(start) == len(start[0]) == 1 and len(self._rows()):
            self._set_to(start[0][0])
        else:
            lines, places = self._grid.selected_lines(), self._grid.selected_places()
            line, place = (int(lines[0]), places[0]) if places else (self._model.count, 0)
            rows = self._model.rows[line:]
            ids = self._column_ids(range(place, len(self._model.columns)))
            self._workspace.work_out(
                lambda document: cell_edits.paste(document, parse_block(text), rows, ids),
                text.count("\t") + max(text.count("\n"), text.count("\r")),
            )

    def _set_to(self, text: str) -> None:
        self._on_cells(lambda document, rows, ids: cell_edits.set_cells(document, rows, ids, text))

    def _insert_rows(self) -> None:
        rows = self._rows()
        self._workspace.attempt(cell_edits.insert_rows, int(rows.min()), len(rows))

    def _add_row(self) -> None:
        self._model.only_selected_nodes = False
        if self._workspace.attempt(cell_edits.insert_rows, len(self._workspace.document.table)):
            self._workspace.select_rows(self._workspace.document.table.row_ids[-1:])
            self._grid.setCurrentIndex(self._grid.currentIndex().siblingAtColumn(0))
            self._grid.setFocus()

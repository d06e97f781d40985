"""Spreadsheet commands on the grid's selection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.arrays import Ints
from core.document import cell_edits
from core.document.document import Document, Edit, no_change
from core.formats.tables.clipboard import (
    block_text,
    columns_named_by,
    copied_text,
    has_header,
    parse_block,
)
from core.language import tr, tr_as, tr_n
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Latest
from gui.frame.actions import Actions, Command, Keys
from gui.frame.notices import EditNote
from gui.frame.sections import Section
from gui.grid.column_menu import fill_column_menu
from gui.grid.find_bar import FindBar
from gui.grid.grid import DataGrid
from gui.grid.model import GridModel
from gui.widgets.controls import offer, pop_up

_Standard = QKeySequence.StandardKey
_MOST_VALUES_OFFERED = 12
_ROWS_JUDGED = 50  # to tell whether the clipboard starts with a header


class GridCommands:
    """Declares them once, and carries them out on the cells of whichever grid is on show."""

    def __init__(
        self, grid: DataGrid, find: FindBar, actions: Actions, catch_up: Callable[[], None]
    ) -> None:
        """This grid stands in while none is on show, and `catch_up` brings it up to date then."""
        self._first, self._catch_up = grid, catch_up
        self._finds: dict[DataGrid, FindBar] = {}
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
            return Command(
                name,
                text,
                run,
                section,
                keys=keys,
                enabled=self._has_selection,
                within=grid,
                **more,
            )

        actions.add(
            on_selection(
                "cut", tr_as("to the clipboard", "Cut"), self._cut, Section.CELLS, _Standard.Cut
            ),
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
        self.serve(grid, find)

    def serve(self, grid: DataGrid, find: FindBar) -> None:
        """Give a grid the commands' keys, and the menus of its cells and headers."""
        self._finds[grid] = find
        if grid is not self._first:
            grid.addActions(self._first.actions())
        grid.ran_out.connect(self._actions.runner("addRow"))
        for view in (grid, grid.frozen):
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(partial(self._show_menu, view.viewport()))
            view.column_header.menu_wanted.connect(
                lambda place, at: pop_up(grid, at, partial(fill_column_menu, grid, place))
            )

    @property
    def grid(self) -> DataGrid:
        """The one that the commands act on now."""
        for grid in self._finds:
            if grid.isVisible():
                return grid
        self._catch_up()
        return self._first

    @property
    def find(self) -> FindBar:
        """That grid's."""
        return self._finds[self.grid]

    @property
    def _model(self) -> GridModel:
        return self.grid.rows

    def _has_selection(self) -> bool:
        return self.grid.selectionModel().hasSelection()

    def _show_menu(self, viewport: QWidget, at: QPoint) -> None:
        pop_up(self.grid, viewport.mapToGlobal(at), self._fill_menu)

    def _fill_menu(self, menu: QMenu) -> None:
        """The menu of a right click on the cells."""
        places = self.grid.selected_places()
        column = self._model.own_column(places[0]) if len(places) == 1 else None
        if column and (choices := column.choices(_MOST_VALUES_OFFERED)):
            for name in choices:
                offer(menu, tr("Set to {value}", value=name), partial(self._set_to, name))
            menu.addSeparator()
        self._actions.fill(menu, Section.CELLS, Section.ROWS, Section.ROW_USE)

    def _rows(self) -> Ints:
        return self._model.rows[self.grid.selected_lines()]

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
            for span in self.grid.spans()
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
            QApplication.clipboard().setText(header + text)
            then()

        lines, places = self.grid.selected_lines(), self.grid.selected_places()
        header, table = "", self._model.document.table
        if self._is_all_selected():
            places = [self._model.place_of(column.id) or 0 for column in table.columns]
            header = block_text([[column.name for column in table.columns]])
        columns = [
            (self._model.reader(place), self.grid.selection_in(place)[lines]) for place in places
        ]
        self._copying.run(
            partial(copied_text, columns, self._model.rows[lines]),
            done,
            len(lines) * len(columns) * SEARCHED_FOR_ONE_READ,
        )

    def _is_all_selected(self) -> bool:
        places = [self._model.place_of(column.id) for column in self._model.document.table.columns]
        return all(place is not None and self.grid.selection_in(place).all() for place in places)

    def _cut(self) -> None:
        document, clearing = self._workspace.document, self._cell_work(cell_edits.clear)

        def clear() -> None:
            if self._workspace.is_still(document):
                self._workspace.work_out(*clearing)
            else:
                self._workspace.say(
                    tr("The cells were only copied, as the table changed meanwhile.")
                )

        self._copy(clear)

    def _paste(self) -> None:
        table, text = self._workspace.document.table, QApplication.clipboard().text()
        start = parse_block(text, most_rows=_ROWS_JUDGED)
        if self._copying.is_running:
            self._workspace.say(tr("The cells are still being copied. Paste again in a moment."))
        elif not text:
            self._workspace.say(tr("There is no text on the clipboard to paste."))
        elif len(start) > 1 and all(column.blanks.all() for column in table.columns):
            self._actions.runner("pasteTable")()
        elif len(start) == len(start[0]) == 1 and len(self._rows()):
            self._set_to(start[0][0])
        elif has_header(start, table):
            self._offer_new_table(text, columns_named_by(start[0], table))
        else:
            self._paste_cells(text)

    def _offer_new_table(self, text: str, named_ids: list[int]) -> None:
        def choose(run: Callable[[], object]) -> None:
            self._workspace.dismiss(note)
            run()

        table = self._workspace.document.table
        choices = {
            tr("Paste as a new table"): partial(choose, self._actions.runner("pasteTable")),
            tr("Paste into this table"): partial(
                choose, partial(self._paste_cells, text, named_ids)
            ),
        }
        said = tr("The clipboard holds a whole table, with a header. Nothing is pasted yet.")
        note = EditNote(said, stands=lambda now: now.table is table, choices=choices)
        self._workspace.add_note(note)

    def _paste_cells(self, text: str, named_ids: Sequence[int] = ()) -> None:
        """From the selected cell on; with `named_ids`, in the columns that its header names."""
        lines, places = self.grid.selected_lines(), self.grid.selected_places()
        line, place = (int(lines[0]), places[0]) if places else (self._model.count, 0)
        rows, headers = self._model.rows[line:], 1 if named_ids else 0
        ids = named_ids or self._column_ids(range(place, len(self._model.columns)))
        self._workspace.work_out(
            lambda document: cell_edits.paste(document, parse_block(text)[headers:], rows, ids),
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
            self.grid.setCurrentIndex(self.grid.currentIndex().siblingAtColumn(0))
            self.grid.setFocus()

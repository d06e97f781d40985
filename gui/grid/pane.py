"""The grid with its title, its scroll bar and what stands under it."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QWidget

from core.arrays import NO_ROWS
from core.document import column_edits
from core.explain.summary import row_counts
from core.language import Message
from core.words import counted
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.grid.column_menu import fill_column_menu
from gui.grid.commands import GridCommands
from gui.grid.grid import DataGrid
from gui.grid.model import GridModel
from gui.widgets.controls import STRETCH, Button, column, pop_up, row
from gui.widgets.enlarging import EnlargeButton
from gui.widgets.text import Label, Line


class GridPane(Pane):
    id, place, title = "gridPane", Place.TABLE, Message("Table")
    watches = ~(Change.NOTICES | Change.FILE | Change.JOBS)
    column_carried = Signal(QPoint)
    column_dropped = Signal(int, QPoint)  # a column's id, and where on the screen

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        model = GridModel(workspace)
        grid = self.grid = DataGrid(model)
        self._commands = GridCommands(grid, actions)
        actions.add(
            Command(
                "addColumn",
                "Add a column",
                lambda: workspace.attempt(column_edits.add_column, model.scrolling_count),
                Section.COLUMNS,
            ),
            Command(
                "columnMenu",
                "This column's menu",
                lambda: grid.column_header.open_menu(grid.currentIndex().column()),
                Section.COLUMNS,
                keys="Alt+Down",
                within=grid,
            ),
            Command(
                "onlyNodeRows",
                "Only the selected node's rows",
                self._toggle_filter,
                Section.TABLE_VIEW,
                checked=lambda: model.only_selected_nodes,
            ),
            Command(
                "probabilityColumn",
                "Probability column",
                self._toggle_probability,
                Section.TABLE_VIEW,
                checked=lambda: model.shows_probability,
            ),
        )
        self._title, self._counts = Line(role="title"), Label(role="small")
        self._credit = Line(role="small")
        self._filter = Button("", self._toggle_filter, name="rowFilter")
        self.setLayout(
            column(
                row(
                    self._title,
                    self._counts,
                    EnlargeButton(self),
                    margins=(14, 6, 8, 6),
                    grow=self._title,
                ),
                grid,
                grid.sideways,
                row(
                    Button("+ Add a row", actions.runner("addRow"), "quiet", "addRowButton"),
                    STRETCH,
                    self._filter,
                    margins=(8, 3, 8, 0),
                ),
                STRETCH,
                row(self._credit, margins=(14, 0, 12, 5)),
                gap=0,
                grow=grid,
            )
        )
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        grid.customContextMenuRequested.connect(
            lambda at: pop_up(grid, grid.viewport().mapToGlobal(at), self._commands.fill_menu)
        )
        grid.column_header.menu_wanted.connect(
            lambda place, at: pop_up(grid, at, partial(fill_column_menu, grid, place))
        )
        grid.column_header.carried.connect(self.column_carried)
        self.setFocusProxy(grid)
        workspace.subscribe(self._come_up_for_isolated_rows)
        grid.ran_out.connect(actions.runner("addRow"))
        grid.column_header.dropped.connect(self._drop)

    def refresh(self, change: Change) -> None:
        workspace, model = self.workspace, self.grid.rows
        self.grid.refresh(change)
        if change & Change.DOCUMENT:
            self._title.say(workspace.shown.title)
            self._counts.setText(row_counts(workspace.shown))
            self._credit.say(workspace.shown.credit)
        is_filtered = workspace.isolates_rows or model.only_selected_nodes
        self._filter.setText(
            f"{counted(model.count, 'row')} shown · Show all"
            if is_filtered
            else "Show only its rows"
        )
        self._filter.setVisible(is_filtered or (model.fit is not None and workspace.nodes != [0]))

    def _toggle_filter(self) -> None:
        if self.workspace.isolates_rows:
            self.workspace.select_rows(NO_ROWS)
        else:
            self.grid.rows.only_selected_nodes ^= True
        self.refresh(Change.FIT)

    def _toggle_probability(self) -> None:
        self.grid.rows.shows_probability ^= True
        self.refresh(Change.FIT)

    def _drop(self, place: int, at: QPoint) -> None:
        model, header = self.grid.rows, self.grid.column_header
        carried, within = model.own_column(place), header.viewport().mapFromGlobal(at)
        if carried is None:
            return
        onto = model.own_column(header.logicalIndexAt(within))
        if header.viewport().rect().contains(within) and onto is not None:
            self.workspace.attempt(
                column_edits.move_column, carried.id, model.document.table.place_of(onto.id)
            )
        self.column_dropped.emit(carried.id, at)

    def start_typing(self) -> None:
        """Put the cursor in the first cell."""
        self.grid.setCurrentIndex(self.grid.model().index(0, 0))
        self.grid.setFocus()

    def _come_up_for_isolated_rows(self, change: Change) -> None:
        if change & Change.ROWS and self.workspace.isolates_rows:
            self.wants_to_be_seen.emit()

    @pointed_at("grid")
    def _show_grid(self) -> QWidget:
        return self.grid

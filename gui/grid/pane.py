"""The grid with its title, its find bar and what stands under it."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from core.arrays import NO_ROWS
from core.document import column_edits
from core.explain.summary import row_counts
from core.language import Message, tr, tr_n
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.dialogs.new_column import NewColumn
from gui.frame.actions import Actions, Command
from gui.frame.pane import Manner, Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.grid.commands import GridCommands
from gui.grid.find_bar import FindBar
from gui.grid.grid import DataGrid
from gui.grid.model import GridModel
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, menu_button, pop_up, row, rule
from gui.widgets.enlarging import EnlargeButton
from gui.widgets.text import Label, Line

_NARROW = 260  # pixels, below which there is room for only one tool under the table
_ONLY_NODE = Message("Only the node’s rows")


class GridPane(Pane):
    """The table, for reading and editing."""

    id, place, title = "gridPane", Place.TABLE, Message("Table")
    watches = ~(Change.NOTICES | Change.FILE | Change.JOBS | Change.NOTEBOOK)
    least_room = QSize(700, 390)
    column_carried = Signal(QPoint)
    column_dropped = Signal(int, QPoint)  # a column's id, and where on the screen

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        model = GridModel(workspace)
        grid = self.grid = DataGrid(model, "dataGrid", tr("Data table"))
        self._find = FindBar(grid)
        self.grid_commands = GridCommands(grid, self._find, actions, self.catch_up_now)
        actions.add(
            Command(
                "find",
                tr("Find a row…"),
                self._start_finding,
                Section.FIND,
                keys=QKeySequence.StandardKey.Find,
            ),
            *(
                Command(
                    name,
                    text,
                    partial(self._find_next, by),
                    Section.FIND,
                    keys=key,
                    mac_keys=(on_a_mac, key),
                    enabled=lambda: self.grid_commands.find.isVisible(),
                )
                for name, text, by, key, on_a_mac in (
                    ("findNext", tr("Find next"), 1, "F3", "Ctrl+Alt+G"),
                    ("findPrevious", tr("Find previous"), -1, "Shift+F3", "Ctrl+Alt+Shift+G"),
                )
            ),
            Command(
                "addColumn",
                tr("Add a column…"),
                lambda: NewColumn(self, workspace).open(),
                Section.COLUMNS,
            ),
            Command(
                "columnMenu",
                tr("This column's menu"),
                self._open_column_menu,
                Section.COLUMNS,
                keys="Alt+Down",
                within=grid,
            ),
            Command(
                "source",
                tr("Source"),
                lambda: pop_up(self, self.mapToGlobal(grid.pos()), self._show_credit),
                Section.TABLE_VIEW,
                enabled=lambda: workspace.document.credit,
            ),
            Command(
                "onlyNodeRows",
                _ONLY_NODE(),
                self._toggle_filter,
                Section.TABLE_VIEW,
                checked=lambda: model.only_selected_nodes,
            ),
            Command(
                "probabilityColumn",
                tr("Probability column"),
                self._toggle_probability,
                Section.TABLE_VIEW,
                checked=lambda: model.shows_probability,
                full_only=True,
            ),
        )
        self._title, self._counts = Line(role="title"), Label(role="small")
        self._enlarge = EnlargeButton(self)
        self._filter = Button("", self._toggle_filter, name="rowFilter")
        self._source = menu_button(tr("Source"), self._show_credit, "quiet", "sourceButton")
        self._add = Button(tr("Add a row"), actions.runner("addRow"), "quiet", "addRowButton")
        tools = row(self._add, STRETCH, self._filter, self._source, gap=0, margins=(6, 1, 6, 1))
        self._foot = boxed(column(rule(), tools, gap=0))
        head = row(
            self._title, self._counts, self._enlarge, margins=(14, 6, 8, 6), grow=self._title
        )
        self.setLayout(column(head, self._find, grid, self._foot, gap=0, grow=grid))
        for view in (grid, grid.frozen):
            view.column_header.carried.connect(self.column_carried)
            view.column_header.dropped.connect(self._drop)
        self.setFocusProxy(grid)
        workspace.subscribe(self._come_up_for_isolated_rows)

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        self._enlarge.setVisible(manner is not Manner.PRESENTED)
        self._show_tools()

    def refresh(self, change: Change) -> None:
        self.grid.refresh(change)
        self._find.refresh()
        if change & Change.DOCUMENT:
            self._title.say(self.workspace.shown.title)
            self._counts.setText(row_counts(self.workspace.shown))
        self._show_tools()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_tools()

    def _show_tools(self) -> None:
        workspace, model = self.workspace, self.grid.rows
        is_filtered = workspace.isolates_rows or model.only_selected_nodes
        can_filter = is_filtered or model.in_node is not None
        self._filter.setText(
            tr_n("{count} row shown · Show all", "{count} rows shown · Show all", model.count)
            if is_filtered
            else _ONLY_NODE()
        )
        self._filter.setVisible(can_filter)
        is_narrow = self.width() < px(_NARROW)
        if is_narrow != self._counts.wordWrap():  # or the whole window would be laid out again
            self._counts.setWordWrap(is_narrow)
        self._add.setVisible(not (is_filtered or (can_filter and is_narrow)))
        self._source.setVisible(bool(workspace.shown.credit) and not can_filter)
        self._foot.setVisible(is_filtered or self.manner is not Manner.PRESENTED)

    def _show_credit(self, menu: QMenu) -> None:
        credit = Label(self.workspace.shown.credit)
        credit.setWordWrap(True)
        credit.setMargin(px(10))
        credit.setFixedSize(px(440), credit.heightForWidth(px(440)))
        credit.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(credit)
        menu.addAction(holder)

    def _start_finding(self) -> None:
        if self.grid_commands.grid is self.grid:
            self.wants_to_be_seen.emit()
        self.grid_commands.find.start()

    def _find_next(self, by: int) -> None:
        self.grid_commands.find.step(by)

    def _open_column_menu(self) -> None:
        grid = self.grid_commands.grid
        grid.column_header.open_menu(grid.current_place())

    def _toggle_filter(self) -> None:
        if self.workspace.isolates_rows:
            self.workspace.select_rows(NO_ROWS)
        else:
            self.grid.rows.only_selected_nodes ^= True
        self.refresh(Change.FIT)

    def _toggle_probability(self) -> None:
        self.grid.rows.shows_probability ^= True
        self.refresh(Change.FIT)
        self.wants_to_be_seen.emit()

    def _drop(self, place: int, at: QPoint) -> None:
        model, header = self.grid.rows, self.grid.column_header
        carried, within = model.own_column(place), header.viewport().mapFromGlobal(at)
        if carried is None:
            return
        onto = header.logicalIndexAt(within)
        is_on_another = header.viewport().rect().contains(within) and onto not in (-1, place)
        if is_on_another and within.x() < self.grid.free_width() and not model.is_frozen(place):
            # It goes to the side that it was carried to, unless the table has it there already.
            table, other = model.document.table, model.own_column(onto)
            assert other is not None
            places = table.place_of(carried.id), table.place_of(other.id)
            to = min(places) if onto < place else max(places)
            self.grid.rearrange(column_edits.move_column, carried.id, to)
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

"""The Data tab's table, under its title and tools."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.document.many_columns import set_use
from core.explain.headers import table_line, worth_using
from core.language import Message, tr, tr_as, tr_n
from core.table.columns import Column, Role
from core.words import listed, quoted
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.data.model import SheetModel
from gui.data.sheet import Sheet
from gui.frame.actions import Actions, Command
from gui.frame.pane import Manner, Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.grid.commands import GridCommands
from gui.grid.find_bar import FindBar
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row
from gui.widgets.enlarging import EnlargeButton
from gui.widgets.text import Label, Line, width_of

_NARROW = 640  # pixels, below which the counts take two lines
_ALL, _NONE = Message("Use all columns"), Message("Use no columns")


class DataPane(Pane):
    """The whole table, in its own order, under headers that say what each column is."""

    id, place, title = "dataPane", Place.DATA, Message("Data")
    watches = Change.OPENED | Change.DOCUMENT | Change.ROWS | Change.COLUMNS
    least_room = QSize(860, 420)
    grid_commands: GridCommands  # the window hands it those that both grids share

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._table_id = ""  # as last seen, with the ids of its columns
        self._column_ids: set[int] = set()
        self._tools: list[QWidget] = []
        actions.add(
            Command(
                "selectColumns",
                tr("Select the column"),
                self._select_columns,
                Section.COLUMNS,
                keys="Ctrl+Shift+Space",
                enabled=lambda: workspace.document.table.columns,
            ),
            Command("useAll", _ALL(), self._use_all, Section.COLUMNS),
            Command("useNone", _NONE(), self._use_none, Section.COLUMNS),
        )

    def _build(self) -> None:
        """Not until it is first shown, so that launching is no slower for it."""
        run = self.commands.runner
        sheet = self.sheet = Sheet(SheetModel(self.workspace), run("addColumn"))
        self._find = FindBar(sheet, stays=True)
        self.grid_commands.serve(sheet, self._find)
        self._title, self._counts = Line(role="title"), named(Label(role="small"), "dataCounts")
        every = Button(tr("All"), run("useAll"), "inline", "useAllButton", _ALL())
        none = Button(
            tr_as("no columns", "None"), run("useNone"), "inline", "useNoneButton", _NONE()
        )
        add = Button(tr("+ Row"), run("addRow"), "", "dataAddRowButton", tr("Add a row"))
        for button, name in ((every, _ALL()), (none, _NONE()), (add, tr("Add a row"))):
            button.setAccessibleName(name)
        uses = boxed(row(Label("·", "small"), every, Label("·", "small"), none, gap=4))
        self._tools = [uses, self._find, add, EnlargeButton(self)]
        parts = (self._title, 4, self._counts, uses, STRETCH, *self._tools[1:])
        head = row(*parts, gap=5, margins=(14, 8, 8, 8), grow=self._title)
        self.setLayout(column(head, sheet, gap=0, grow=sheet))
        self.setFocusProxy(sheet)
        for part in (self._title, self._counts, sheet):
            part.show()
        self.take_manner(self.manner)
        self._wrap_counts()

    @pointed_at("data")
    def _whole(self) -> QWidget:
        return self

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        for tool in self._tools:
            tool.setVisible(manner is not Manner.PRESENTED)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.layout() is not None:
            self._wrap_counts()

    def _wrap_counts(self) -> None:
        self._counts.setWordWrap(self.width() < px(_NARROW))

    def refresh(self, change: Change) -> None:
        if self.layout() is None:
            self._build()
        self.sheet.refresh(change)
        self._find.refresh()
        if change & (Change.DOCUMENT | Change.OPENED):
            document = self.workspace.shown
            self._title.setMaximumWidth(round(width_of(document.title[:200], px(16), True)) + 4)
            self._title.say(document.title)
            self._counts.setText(table_line(document))
            self._select_new_columns(is_another_table=bool(change & Change.OPENED))

    def _select_new_columns(self, *, is_another_table: bool) -> None:
        document = self.workspace.document
        is_another_table |= document.table_id != self._table_id
        self._table_id, ids = document.table_id, [column.id for column in document.table.columns]
        new, self._column_ids = [id for id in ids if id not in self._column_ids], set(ids)
        if new and not is_another_table:
            self.workspace.select_columns(*new)

    def _select_columns(self) -> None:
        """Those of the selected cells, in whichever grid is on show."""
        grid = self.grid_commands.grid
        chosen = map(grid.rows.own_column, grid.selected_places())
        ids = [column.id for column in chosen if column is not None]
        self.wants_to_be_seen.emit()
        self.catch_up_now()  # presenting keeps it out of sight
        places = map(self.workspace.document.table.place_of, ids)
        self.sheet.headers.select(*(sorted(places) or [max(self.sheet.headers.current, 0)]))

    def _use_all(self) -> None:
        self._set_use(worth_using(self.workspace.document.table), Role.FEATURE)
        if left := self.workspace.document.table.with_role(Role.IGNORED):
            self.workspace.announce(
                tr_n(
                    "{columns} stays set aside. Tick it to use it all the same.",
                    "{columns} stay set aside. Tick one to use it all the same.",
                    len(left),
                    columns=listed([quoted(column.name) for column in left], most=3),
                )
            )

    def _use_none(self) -> None:
        self._set_use(list(self.workspace.document.table.features), Role.IGNORED)

    def _set_use(self, columns: list[Column], role: Role) -> None:
        self.workspace.attempt(set_use, [column.id for column in columns], role)

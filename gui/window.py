"""The main window: assembly only."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from core.document.cell_edits import empty_document
from core.document.counts import Counts
from core.document.document import Document
from core.formats.opening import Opened
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.actions import Actions, Command
from gui.dialogs.small import About, Keys
from gui.files.autosave import Autosave
from gui.files.files import Files
from gui.focus import Focus
from gui.grid import commands as grid_commands
from gui.notices import NoticeStrip
from gui.panes import Panes
from gui.runner import ThreadRunner
from gui.status import StatusLine
from gui.teaching.classroom import Classroom
from gui.teaching.presenter import Presenter
from gui.toolbar import Fill, Toolbar
from gui.tree_commands import TreeCommands
from gui.widgets.controls import boxed, column
from gui.widgets.entering import enter_what_is_typed

_TABLE_MENU = f"addRow addColumn editCounts - {grid_commands.MENU} - onlyNodeRows probabilityColumn"
_TREE_MENU = (
    "tryCase showRules sameLabel beforeAfter - splitHere makeLeaf unpin nextSplit pins - copyImage"
)


class Window(QMainWindow):
    def __init__(self, document: Document, another: Callable[[], "Window"]) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self._focus: Focus | None = None
        self.runner = ThreadRunner(self)
        workspace = self.workspace = Workspace(self.runner, document)
        actions = self.commands = Actions(self, workspace)
        panes = self.panes = Panes(self, workspace, actions)
        self.notices, self.status = NoticeStrip(workspace, actions), StatusLine(workspace)
        self.files = Files(self, workspace, actions, self.notices)
        self.autosave = Autosave(self, workspace, self.runner, self.files, self.notices)
        self.classroom = Classroom(
            self, workspace, actions, panes.coach, lambda: another().classroom
        )
        self.presenter = Presenter(self, workspace, actions)
        self.tree_commands = TreeCommands(self, workspace, actions, panes.canvas.canvas)
        workspace.typing_keepers.append(partial(enter_what_is_typed, self))
        actions.add(
            Command(
                "newTable",
                "New empty table",
                lambda: self.files.show(Opened(empty_document()), then=panes.start_typing),
                QKeySequence.StandardKey.New,
            ),
            Command(
                "newCounts",
                "New table from counts",
                lambda: self.files.show(Opened(Counts().document()), then=panes.edit_counts),
            ),
            Command(
                "editCounts",
                "Edit as counts",
                panes.edit_counts,
                enabled=lambda: Counts.of(workspace.document),
            ),
            Command("keys", "Keys", lambda: Keys(self, actions).open(), "F1"),
            Command("about", "About Leafwise", lambda: About(self).open()),
            Command(
                "close", "Close the window", self.close, (QKeySequence.StandardKey.Close, "Ctrl+Q")
            ),
        )
        menus: dict[str, Fill] = {
            "Open": self._fill_open_menu,
            "Samples": self.files.fill_samples_menu,
            "Lessons": self.classroom.fill_menu,
            "Save": partial(actions.fill, names="save saveAs - saveCsv savePredictions"),
        }
        toolbar = Toolbar(workspace, actions, menus, self._fill_more)
        self.setCentralWidget(
            boxed(column(toolbar, self.notices, panes, self.status, gap=0, grow=panes))
        )
        panes.grid.grid.column_header.carried.connect(panes.canvas.canvas.aim_drop)
        panes.grid.column_dropped.connect(self.tree_commands.drop_column)
        self._focus = Focus(self, actions, (toolbar, *panes.stops), panes.canvas.canvas)
        panes.canvas.canvas.setFocus()
        workspace.subscribe(self._hear)
        self._hear(Change.FILE)
        self._is_new, self._may_close = True, False

    def _fill_open_menu(self, menu: QMenu) -> None:
        self.files.fill_open_menu(menu)
        self.autosave.fill_menu(menu)

    def _fill_more(self, menu: QMenu) -> None:
        self.commands.fill(menu.addMenu("Table"), _TABLE_MENU)
        self.commands.fill(menu.addMenu("Tree"), _TREE_MENU)
        self.presenter.fill_menu(menu.addMenu("Window"))
        self.commands.fill(menu, "- keys about")

    def _hear(self, change: Change) -> None:
        if change & Change.FILE:
            workspace = self.workspace
            name = workspace.file.path.name if workspace.file else workspace.document.title
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Leafwise")
            self.setWindowModified(workspace.is_unsaved)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return self._focus is not None and self._focus.step(forwards)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_new:
            self._is_new = False
            self.panes.share_out()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        open_it = self.classroom.open_lesson if path.suffix.lower() == ".toml" else self.files.open
        QTimer.singleShot(0, self, lambda: open_it(path))  # a question now would hang the drag

    def closeEvent(self, event: QCloseEvent) -> None:
        def allow() -> None:
            self._may_close = True
            if not is_asking:  # the save that came first has only now ended
                self.close()

        is_asking = True
        if self.workspace.jobs.is_writing:
            self._may_close = False
            self.workspace.jobs.after_writing(self.close)
            self.workspace.announce(tr("The window will close when the file is written."))
        elif not self._may_close:
            self.files.when_safe(allow)
        is_asking = False
        event.setAccepted(self._may_close)
        if self._may_close:
            self.shut_down()
            self.autosave.clean_up()

    def shut_down(self) -> None:
        self.autosave.stop()
        self.workspace.close()
        self.runner.close()

"""The main window: assembly only."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget
from shiboken6 import isValid

from core.document.cell_edits import empty_document
from core.document.counts import Counts
from core.document.document import Document
from core.formats.opening import Opened
from core.formats.samples import in_this_language
from core.language import Message, tr
from core.teach.key_names import name_keys_by
from core.teach.lesson_file import Lesson
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui import preferences
from gui.asking.asker import Asker
from gui.canvas.pane import CanvasPane
from gui.data.pane import DataPane
from gui.dialogs.dialog import Dialog
from gui.dialogs.help import About, Keys
from gui.files.afresh import afresh_command
from gui.files.autosave import Autosave
from gui.files.files import Files
from gui.forest.opened_strip import OpenedStrip
from gui.forest.pane import ForestPane
from gui.forest.row_panel import RowPanel
from gui.frame.actions import Actions, Command
from gui.frame.notices import NoticeStrip, Offer
from gui.frame.pane import Manner, lesson_targets
from gui.frame.sections import Section
from gui.grid.counts_editor import CountsEditor
from gui.grid.pane import GridPane
from gui.inspector.inspector import Inspector
from gui.journal.pane import JournalPane
from gui.marks.commands import marking_command
from gui.runner import ThreadRunner
from gui.shell.focus import Focus
from gui.shell.languages import language_commands
from gui.shell.levels import Levels
from gui.shell.looks import look_commands
from gui.shell.menu_bar import fill_menu_bar
from gui.shell.panes import GROUPS, PAGES, PANES
from gui.shell.presenter import Presenter
from gui.shell.stage import Stage, Tab
from gui.shell.status import StatusLine
from gui.shell.toolbar import Toolbar
from gui.shell.tree_commands import TreeCommands
from gui.style import dress
from gui.teaching.classroom import Classroom
from gui.teaching.coach import Coach
from gui.teaching.key_names import native_key_name
from gui.teaching.welcome import Welcome
from gui.widgets.controls import boxed, column, scroll_to
from gui.widgets.entering import enter_what_is_typed
from gui.widgets.ring import Ring
from gui.widgets.settling import LayOutFirst
from gui.writing.editor import LessonEditor
from gui.writing.spare_copy import SpareCopy
from gui.writing.writer import Writer

_PARTS = {
    **{kind: kind.title for kind in (*PANES, *GROUPS, *PAGES)},
    RowPanel: ForestPane.title,
    Toolbar: Message("Toolbar"),
    Asker: Message("Building by hand"),
}
# What a lesson may point at, each with the title of the part that has it.
_TARGETS = {name: title for kind, title in _PARTS.items() for name in lesson_targets(kind)}
CONTROLS = [*_TARGETS]


class Window(QMainWindow):
    """One document's window. `another` opens an empty one."""

    language_chosen = Signal(str)

    def __init__(self, document: Document, another: Callable[[], "Window"]) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        LayOutFirst(self)
        self._focus: Focus | None = None
        self._may_close = False
        self._another = another
        self._trial: Window | None = None  # in which the lesson being written is tried
        self._tried_tables: set[str] = set()  # if this is such a window: its lesson's, by id
        self.runner = ThreadRunner(self)
        workspace = self.workspace = Workspace(self.runner, document)
        workspace.set_level(preferences.level())
        actions = self.commands = Actions(self, workspace)
        self._levels = Levels(workspace, actions)
        workspace.typing_keepers.append(partial(enter_what_is_typed, self))

        stage = self.stage = Stage(workspace, actions)
        grid, canvas, coach = stage.pane(GridPane), stage.pane(CanvasPane).canvas, stage.pane(Coach)
        self._toolbar = Toolbar(workspace, actions, stage)
        self.notices, self.status = NoticeStrip(workspace, actions), StatusLine(workspace, actions)
        self.files = Files(
            self, workspace, actions, self.notices, lambda: stage.bring_up(JournalPane)
        )
        self.autosave = Autosave(self, workspace, self.runner, self.files, self.notices)
        self.classroom = Classroom(
            self,
            workspace,
            actions,
            coach,
            CONTROLS,
            lambda: another().classroom,
            self.files.when_safe_to_turn,
        )
        editor = stage.pane(LessonEditor)
        self.writer = Writer(self, workspace, actions, editor, coach.leave, self._try_out)
        self.spare_copy = SpareCopy(editor, self.writer, self.runner, self.notices)
        self.presenter = Presenter(self, workspace, actions, stage)
        self.asker = Asker(self, workspace, actions, stage.pane(CanvasPane))
        self.tree_commands = TreeCommands(self, workspace, actions, canvas, stage)
        self._pointer = Ring(self, "pointer")
        opened = OpenedStrip(workspace, actions)
        parts = (self._toolbar, self.notices, opened, stage, self.presenter.bar, self.status)
        self.setCentralWidget(boxed(column(*parts, gap=0, grow=stage)))
        stops = (self._toolbar, opened, *stage.holders.values(), self.presenter.bar)
        self._focus = Focus(self, actions, stops, canvas, stage.spotlight)
        self._declare(actions)
        fill_menu_bar(self.menuBar(), actions)

        stage.pane(DataPane).grid_commands = grid.grid_commands
        grid.column_carried.connect(self.asker.aim_drop)
        grid.column_dropped.connect(self.asker.drop_column)
        stage.pane(ForestPane).summed_up.connect(self.status.say_instead)
        coach.sets_level.connect(self._levels.follow_lesson)
        name_keys_by(native_key_name)
        stage.pane(JournalPane).lesson_wanted.connect(self.classroom.continue_lesson)
        coach.points_at.connect(self.point_at)
        editor.sets_level.connect(self._levels.follow_lesson)
        editor.points_at.connect(self.point_at)
        editor.targets = {name: title() for name, title in _TARGETS.items()}
        editor.target_on_show = stage.target_on_show
        editor.make_way_for(coach)
        editor.wants_to_be_seen.connect(stage.pane(Welcome).hide)
        self.files.open_lesson = self.classroom.open_lesson
        coach.wants_a_leaf.connect(self._ask_for_a_leaf)
        canvas.node_picked.connect(coach.take_node)
        self.presenter.toggled.connect(self._hide_chrome)
        dress(self)
        canvas.setFocus()
        workspace.subscribe(self._hear)
        self._hear(Change.FILE)

    def take_over(self, old: "Window") -> None:
        """Carry on with another window's work, in its place, and close it."""
        workspace = self.workspace
        workspace.take_over(old.workspace)
        # A saved project keeps its own names, and a lesson sees to its table as it resumes.
        if workspace.file is None and not workspace.document.notebook.running:
            workspace.restate(in_this_language)
        self.files.take_over(old.files)
        self.stage.turn_to(old.stage.tab)
        workspace.open_tree(old.workspace.opened_tree)
        self.setGeometry(old.normalGeometry())
        self.setWindowState(old.windowState() & Qt.WindowState.WindowMaximized)
        self.show()
        if old.stage.pane(Welcome).isVisible():
            self.stage.pane(Welcome).greet()
        self.stage.pane(LessonEditor).take_over(old.stage.pane(LessonEditor))
        self._tried_tables = old._tried_tables
        old._may_close = True
        old.close()
        self.autosave.offer_what_was_left()

    def _try_out(self, lesson: Lesson, place: int) -> None:
        """In a window of its own, whose answers are nobody's. It replaces the last such one."""
        if self._trial is not None and isValid(self._trial):
            self._trial.close()
        trial = self._trial = self._another()
        trial._tried_tables = {one.table_id for one in lesson.tables}
        trial.classroom.start(lesson, place)
        text = tr("You are trying your lesson as a pupil. These answers will not be kept.")
        choices = {tr("Back to writing"): lambda _: trial._end_trial(self)}
        if place:
            choices[tr("From the first step")] = lambda _: self._try_out(lesson, 0)
        trial.notices.offer(Offer(text, choices))

    def _end_trial(self, writing: "Window") -> None:
        if self.close() and isValid(writing):
            writing.activateWindow()

    def point_at(self, name: str) -> None:
        """Put one of CONTROLS on show, with a ring around it. An empty name takes the ring away."""
        self._levels.lend_full(is_needed=False)
        control = self._control(name)
        if name and self.workspace.is_simple and not (control and control.isVisibleTo(self)):
            self._levels.lend_full(is_needed=True)
            control = self._control(name)
        if control is not None and control is not self._pointer.target:
            QTimer.singleShot(30, control, lambda: scroll_to(control))  # once it is laid out
        self._pointer.surround(control)
        self.stage.pane(Inspector).lesson_target = self._pointer.target

    def _ask_for_a_leaf(self) -> None:
        """Other tabs show the tree without its conditions, so no row could be followed there."""
        pane = self.stage.bring_up(CanvasPane)
        if pane.manner in (Manner.BESIDE, Manner.CORNER) and self._pointer.target is None:
            self.stage.turn_to(Tab.TREE)
        pane.canvas.setFocus()

    def _control(self, name: str) -> QWidget | None:
        for owner in (self._toolbar, self.asker):
            if find := lesson_targets(type(owner)).get(name):
                return find(owner)
        return self.stage.control(name)

    def _declare(self, actions: Actions) -> None:
        def start(document: Document, then: Callable[[], None]) -> None:
            self.files.show(Opened(document), then=then)

        def type_in_table() -> None:
            self.stage.bring_up(GridPane).start_typing()

        edit_counts = self.stage.pane(CountsEditor).start_editing
        actions.add_list(Section.RECOVER, self._list_earlier_work)
        actions.add(
            Command(
                "newTable",
                tr("New empty table"),
                lambda: start(empty_document(), type_in_table),
                Section.NEW,
                keys=QKeySequence.StandardKey.New,
            ),
            Command(
                "newCounts",
                tr("New table from counts"),
                lambda: start(Counts().document(), edit_counts),
                Section.NEW,
            ),
            Command(
                "close",
                tr("Close the window"),
                self.close,
                Section.CLOSE,
                keys=("Ctrl+W", QKeySequence.StandardKey.Close),
            ),
            Command(
                "quit",
                tr("Quit Leafwise"),
                QApplication.closeAllWindows,
                Section.CLOSE,
                keys="Ctrl+Q",
                role=QAction.MenuRole.QuitRole,
            ),
            afresh_command(self.workspace, self.files),
            marking_command(self, self.workspace.jobs),
            *look_commands(self.presenter.restyle),
            *language_commands(self.language_chosen.emit),
            Command(
                "keys",
                tr("Keys"),
                lambda: Keys(self, actions).open(),
                Section.HELP,
                keys="F1",
                mac_keys=("Ctrl+/", "F1"),
            ),
            Command(
                "about",
                tr("About Leafwise"),
                lambda: About(self).open(),
                Section.HELP,
                role=QAction.MenuRole.AboutRole,
            ),
        )

    def _list_earlier_work(self, menu: QMenu) -> None:
        self.autosave.list_earlier_work(menu)
        self.spare_copy.list_earlier_drafts(menu)

    def _hide_chrome(self, is_presenting: bool) -> None:
        for part in (self.menuBar(), self._toolbar, self.status):
            part.setVisible(not is_presenting)
        self.notices.present(is_presenting=is_presenting)

    def _hear(self, change: Change) -> None:
        if change & Change.FILE:
            workspace = self.workspace
            name = workspace.file.path.name if workspace.file else workspace.document.title
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Leafwise")
            self.setWindowModified(workspace.is_unsaved)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return self._focus is not None and self._focus.step(forwards)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.presenter.fit_to_window()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        QTimer.singleShot(0, self, lambda: self.files.open(path))  # asking now hangs the drag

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
        elif not self._may_close and self.close_marking():
            self.writer.when_safe(partial(self._when_the_table_is_safe, allow))
        is_asking = False
        event.setAccepted(self._may_close)
        if self._may_close:
            if self.presenter.is_presenting:
                self.presenter.toggle()
            preferences.set_geometry(self.saveGeometry())
            self.shut_down()
            self.autosave.clean_up()
            self.spare_copy.clean_up()

    def close_marking(self) -> bool:
        """False if the teacher keeps a marking window open, for marks that could not be saved."""
        return all(one.close() for one in self.findChildren(Dialog, "marking"))

    def _when_the_table_is_safe(self, proceed: Callable[[], None]) -> None:
        """A trial's work is nobody's, and a step's set-up is safe in its lesson's file."""
        workspace, desk = self.workspace, self.stage.pane(LessonEditor).desk
        workspace.keep_typing()
        document = workspace.document
        is_only_a_set_up = workspace.file is None and not document.notebook.has_work
        if document.table_id in self._tried_tables or (
            is_only_a_set_up and desk and desk.has_saved(document)
        ):
            proceed()
        else:
            self.files.when_safe(proceed)

    def shut_down(self) -> None:
        """Stop all work but the writing of files, and wait for the threads."""
        self.autosave.stop()
        self.spare_copy.stop()
        self.workspace.close()
        self.runner.close()

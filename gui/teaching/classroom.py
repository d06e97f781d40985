"""Commands for running a class: lessons, practice, worksheets, the journal and handing in."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QWidget

from core.document.document import JournalEntry
from core.fit import cells_to_fit
from core.progress import Progress
from core.teach import journal
from core.teach.activities import LessonActivity, PracticeActivity, opening
from core.teach.lesson_file import CONTROLS, Lesson, built_in, load_lesson
from core.teach.worksheet import worksheet
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui import preferences
from gui.actions import Actions, Command
from gui.dialogs.small import WorksheetOptions
from gui.export import papers
from gui.export.saving import ask_where, may_replace
from gui.teaching.coach import Coach
from gui.widgets.controls import offer

_PDF = {".pdf": "PDF"}


class Classroom:
    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        actions: Actions,
        coach: Coach,
        elsewhere: Callable[[], "Classroom"],
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._actions = actions
        self._coach = coach
        self._elsewhere = elsewhere
        self._holds_lessons = False  # whether the open document began as a lesson's
        workspace.subscribe(self._hear)

        def has_tree() -> object:
            return workspace.fit_for_commands

        actions.add(
            Command("openLesson", "Open a lesson file…", self._choose_lesson),
            Command(
                "practise",
                "Practise on this tree",
                self._practise,
                "Ctrl+P",
                lambda: workspace.visible_tree and not workspace.is_stale,
            ),
            Command(
                "worksheet",
                "Make a worksheet…",
                lambda: WorksheetOptions(window, self._save_worksheet).open(),
                enabled=has_tree,
                waits_for_tree=True,
            ),
            Command(
                "keepTree",
                "Keep this tree in the journal",
                self._keep,
                "Ctrl+J",
                has_tree,
                waits_for_tree=True,
            ),
            Command("handIn", "Hand in…", self._hand_in, enabled=has_tree, waits_for_tree=True),
        )

    def fill_menu(self, menu: QMenu) -> None:
        for number, (title, path) in enumerate(built_in().items(), 1):
            offer(menu, f"{number}.  {title}", partial(self.open_lesson, path, cells=0))
        self._actions.fill(menu, "openLesson - practise worksheet - keepTree handIn")

    def open_lesson(self, path: Path, cells: float = float("inf")) -> None:
        self._workspace.jobs.start(
            Progress("Opening the lesson"),
            partial(load_lesson, path, controls=CONTROLS),
            self.start,
            cells,
        )

    def start(self, lesson: Lesson) -> None:
        """Open work is never discarded: it keeps its window, and the lesson gets another."""
        workspace = self._workspace
        workspace.keep_typing()
        if self._holds_lessons and not (workspace.file and workspace.is_unsaved):
            self._coach.leave()
            workspace.apply(opening(workspace.document, lesson.document))
        elif workspace.is_unsaved:
            other = self._elsewhere()
            other.start(lesson)
            other._workspace.announce("Your unsaved work is still open, in the other window.")
            return
        else:
            workspace.open(lesson.document)
        self._holds_lessons = True
        self._coach.begin(LessonActivity(workspace, lesson))

    def _hear(self, change: Change) -> None:
        if change & Change.OPENED:
            self._holds_lessons = False
            self._coach.leave()

    def _choose_lesson(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open a lesson", str(preferences.folder()), "Lessons (*.toml)"
        )
        if name:
            self.open_lesson(Path(name))

    def _practise(self) -> None:
        self._workspace.keep_typing()
        self._coach.leave()
        self._coach.begin(PracticeActivity(self._workspace, random.randrange(10**6)))

    def _save_worksheet(self, versions: int, seed: int, paper: str) -> None:
        fit = self._workspace.fit_for_commands
        path = fit and ask_where(self._window, f"{fit.document.title} worksheet", _PDF)
        if fit and path and may_replace(self._window, papers.key_path(path)):
            self._workspace.write(
                path,
                lambda progress: papers.save_worksheet(
                    worksheet(fit, versions, seed, progress), path, paper, progress
                ),
            )

    def _keep(self) -> None:
        workspace, fit = self._workspace, self._workspace.fit_for_commands
        assert fit is not None
        history = workspace.history

        def made(entry: JournalEntry) -> None:
            if workspace.history is history:
                workspace.attempt(journal.keep, entry)
                self._actions.runner("showJournal")()
                if sentence := self._window.findChild(QWidget, "journalSentence"):
                    sentence.setFocus()  # or the words that follow would go into a cell

        workspace.jobs.start(
            Progress("Keeping the tree"),
            partial(journal.entry_for, fit),
            made,
            cells_to_fit(fit.document),
        )

    def _hand_in(self) -> None:
        workspace = self._workspace
        if not workspace.document.notebook.student:
            name, _ = QInputDialog.getText(self._window, "Hand in", "Your name:")
            if not name.strip():
                return
            workspace.amend(lambda document: journal.signed(document, name))
        fit, paper = workspace.fit_for_commands, papers.local_paper()
        if fit and (
            path := ask_where(
                self._window, f"{fit.document.title} {fit.document.notebook.student}", _PDF
            )
        ):
            workspace.write(
                path,
                lambda progress: papers.save_paper(
                    journal.hand_in(fit, progress), path, paper, progress
                ),
            )

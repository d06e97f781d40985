"""Commands for running a class: lessons, practice, worksheets, the journal and handing in."""

import random
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from core.language import tr
from core.progress import Progress
from core.teach import journal
from core.teach.activities import LessonActivity, PracticeActivity, opening
from core.teach.lesson_file import SUFFIX, Lesson, built_in, load_lesson
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui import preferences
from gui.dialogs.worksheet import WorksheetDialog
from gui.export import papers
from gui.export.saving import ask_where
from gui.frame.actions import Actions, Command
from gui.frame.notices import EditNote
from gui.frame.sections import Section
from gui.teaching.coach import Coach
from gui.teaching.gallery import LessonGallery

_PDF = {".pdf": "PDF"}


class Classroom:
    """The Lessons menu's commands. `elsewhere` opens another window, and gives its own."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        actions: Actions,
        coach: Coach,
        controls: Collection[str],
        elsewhere: Callable[[], "Classroom"],
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._controls = controls  # that a lesson may point at
        self._coach = coach
        self._elsewhere = elsewhere
        self._holds_lessons = False  # whether the open document began as a lesson's
        self._latest: LessonActivity | None = None  # which may have been left half way
        workspace.subscribe(self._hear)

        def has_tree() -> object:
            return workspace.fit_for_commands

        for number, (title, path) in enumerate(built_in().items(), 1):
            opens = partial(self.open_lesson, path, cells=0)
            text = f"{number}.  {title}"
            actions.add(Command(f"lesson:{number}", text, opens, Section.EACH_LESSON))
        actions.add(
            Command(
                "lessons",
                tr("All lessons…"),
                lambda: LessonGallery(window, actions, workspace.document.notebook).open(),
                Section.LESSONS,
            ),
            Command("openLesson", tr("Open a lesson file…"), self._choose_lesson, Section.LESSONS),
            Command(
                "practise",
                tr("Practise on this tree"),
                self._practise,
                Section.PRACTICE,
                keys="Ctrl+P",
                enabled=lambda: workspace.visible_tree and not workspace.is_stale,
                full_only=True,
            ),
            Command(
                "worksheet",
                tr("Make a worksheet…"),
                self._make_a_worksheet,
                Section.PRACTICE,
                enabled=has_tree,
                waits_for_tree=True,
            ),
            Command(
                "handIn",
                tr("Hand in…"),
                self._hand_in,
                Section.JOURNAL,
                enabled=has_tree,
                waits_for_tree=True,
            ),
        )

    def open_lesson(self, path: Path, cells: float = float("inf")) -> None:
        """`cells` is how much work reading it is, as `Jobs.start` counts."""
        self._workspace.jobs.start(
            Progress(tr("Opening the lesson")),
            partial(load_lesson, path, controls=self._controls),
            self._start_or_resume,
            cells,
        )

    def _start_or_resume(self, lesson: Lesson) -> None:
        left, workspace = self._latest, self._workspace
        if left is None or left is self._coach.activity or not left.can_resume(lesson):
            self.start(lesson)
            return
        workspace.keep_typing()
        self._coach.leave()
        left.move(0)
        self._coach.begin(left)
        place = left.place
        workspace.add_note(
            EditNote(
                tr("You are back where you left this lesson."),
                stands=lambda _: self._coach.activity is left and left.place == place,
                choices={tr("Start again"): partial(self.start, lesson)},
            )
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
            other._workspace.announce(tr("Your unsaved work is still open, in the other window."))
            return
        else:
            workspace.open(lesson.document)
        self._holds_lessons, self._latest = True, LessonActivity(workspace, lesson)
        self._coach.begin(self._latest)

    def _hear(self, change: Change) -> None:
        if change & Change.OPENED:
            self._holds_lessons, self._latest = False, None
            self._coach.leave()

    def _choose_lesson(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window,
            tr("Open a lesson"),
            str(preferences.folder()),
            tr("Lessons") + f" (*{SUFFIX} *.toml)",
        )
        if name:
            self.open_lesson(Path(name))

    def _practise(self) -> None:
        self._workspace.keep_typing()
        self._coach.leave()
        self._coach.begin(PracticeActivity(self._workspace, random.randrange(10**6)))

    def _make_a_worksheet(self) -> None:
        if fit := self._workspace.fit_for_commands:
            WorksheetDialog(self._window, self._workspace, fit).open()

    def _hand_in(self) -> None:
        workspace = self._workspace
        if not workspace.document.notebook.student:
            name, _ = QInputDialog.getText(self._window, tr("Hand in"), tr("Your name:"))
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

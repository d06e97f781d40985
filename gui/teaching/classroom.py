"""Commands for running a class: lessons, practice and worksheets."""

import random
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.document.document import Document
from core.document.records import LessonProgress
from core.language import tr
from core.progress import Progress
from core.teach import own_table, resuming
from core.teach.activities import LessonActivity, PracticeActivity, opening
from core.teach.lesson_file import Lesson, built_in, load_lesson
from core.teach.notebook import with_set_aside
from core.workspace.changes import Change
from core.workspace.jobs import SEARCHED_FOR_ONE_READ
from core.workspace.workspace import Workspace
from gui.dialogs.lesson_chooser import choose_lesson
from gui.frame.actions import Actions, Command
from gui.frame.notices import EditNote
from gui.frame.sections import Section
from gui.teaching.coach import Coach
from gui.teaching.gallery import LessonGallery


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
        when_safe_to_turn: Callable[[Callable[[], None]], None],
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._controls = controls  # that a lesson may point at
        self._coach = coach
        self._elsewhere = elsewhere
        self._when_safe_to_turn = when_safe_to_turn
        self._open_a_file = actions.runner("open")
        self._on_its_example: Lesson | None = None  # which moves to a table that is opened
        workspace.subscribe(self._hear)
        QTimer.singleShot(0, window, self._resume)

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
        )

    def open_lesson(self, path: Path, cells: float = float("inf")) -> None:
        """It goes on from where it was left. `cells` is as `Jobs.start` counts them."""
        read = partial(load_lesson, path, controls=self._controls)
        self._workspace.jobs.start(Progress(tr("Opening the lesson")), read, self._take_up, cells)

    def continue_lesson(self, lesson_id: str) -> None:
        """Go on with one that the notebook has, with no need of its file."""
        workspace = self._workspace
        history, own = workspace.history, workspace.document.notebook.lesson(lesson_id)
        if own is not None:
            workspace.jobs.start(
                Progress(tr("Opening the lesson")),
                partial(resuming.lesson_of, own, controls=self._controls),
                lambda lesson: self._take_up(lesson) if workspace.history is history else None,
                len(own.text) * SEARCHED_FOR_ONE_READ,
            )

    def start(self, lesson: Lesson, place: int = 0) -> None:
        """From its first step, or a later one. Answers that it has been given stay on record."""
        self._begin(lesson, None, lesson.document)
        if place and isinstance(activity := self._coach.activity, LessonActivity):
            activity.jump_to(place)
            self._coach.begin(activity)

    def _take_up(self, lesson: Lesson) -> None:
        self._workspace.keep_typing()
        document = self._workspace.document
        given, (lesson, own) = lesson, own_table.fitted_to(lesson, document)
        self._on_its_example = lesson if lesson.own_table and lesson is given else None
        table = resuming.table_to_resume(document, lesson, own) if own else lesson.document
        self._begin(lesson, own, table)

    def _begin(self, lesson: Lesson, own: LessonProgress | None, table: Document) -> None:
        """Open work is never discarded. With no notebook to follow, it keeps its window."""
        workspace, coach = self._workspace, self._coach
        workspace.keep_typing()
        document = workspace.document

        def go_on() -> None:
            if own:
                workspace.restate(lesson.in_its_words)
            activity = LessonActivity(workspace, lesson, own)
            coach.begin(activity)
            activity.record_progress()
            if own is not None:
                note = EditNote(
                    tr("You are back where you left this lesson."),
                    stands=lambda _: coach.activity is activity and activity.place == own.place,
                    choices={tr("Start again"): partial(self.start, lesson)},
                )
                workspace.add_note(note)
            elif lesson is self._on_its_example:
                note = EditNote(
                    tr("This table is only an example."),
                    stands=lambda _: coach.activity is activity and activity.place == 0,
                    choices={tr("Use your own table…"): self._open_a_file},
                )
                workspace.add_note(note)

        def turn() -> None:
            coach.leave()
            workspace.turn_to(table)
            go_on()

        is_same = table.table_id == document.table_id
        if is_same or (document.is_a_lessons and not workspace.would_leave_work_behind):
            coach.leave()
            if not (is_same and own):
                set_aside = workspace.document.notebook_to_carry.set_aside
                workspace.amend(partial(with_set_aside, tables=set_aside))
                workspace.apply(opening(workspace.document, table))
            go_on()
        elif workspace.would_leave_work_behind and not document.notebook.has_work:
            other = self._elsewhere()
            other.start(lesson)
            other._workspace.announce(tr("Your unsaved work is still open, in the other window."))
        else:
            self._when_safe_to_turn(turn)

    def _hear(self, change: Change) -> None:
        if change & Change.OPENED:
            activity, waiting = self._coach.activity, self._on_its_example
            self._coach.leave()
            then: Callable[[], None] = self._resume
            if waiting and isinstance(activity, LessonActivity) and activity.lesson is waiting:
                then = partial(self._move_to_the_open_table, waiting)
            QTimer.singleShot(0, self._window, then)  # once the opening is over

    def _move_to_the_open_table(self, lesson: Lesson) -> None:
        document = self._workspace.document
        if (
            self._coach.activity
            or document.notebook.running
            or not own_table.is_users_table(document)
        ):
            self._resume()
        elif cause := own_table.why_unsuitable(document):
            self._workspace.say(cause)
        else:
            self._take_up(lesson)

    def _resume(self) -> None:
        if self._coach.activity is None:
            self.continue_lesson(self._workspace.document.notebook.running)

    def _choose_lesson(self) -> None:
        if path := choose_lesson(self._window):
            self.open_lesson(path)

    def _practise(self) -> None:
        self._workspace.keep_typing()
        self._coach.leave()
        self._coach.begin(PracticeActivity(self._workspace, random.randrange(10**6)))

    def _make_a_worksheet(self) -> None:
        from gui.dialogs.worksheet import WorksheetDialog  # not at launch

        if fit := self._workspace.fit_for_commands:
            WorksheetDialog(self._window, self._workspace, fit).open()

"""A student working through a lesson or practice questions, against the live workspace."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from core.document.document import Document, Edit
from core.errors import InputError
from core.explain.level import Level
from core.explain.veil import Veil
from core.fit import Fit, cells_to_fit
from core.language import tr
from core.teach.exercise import Exercise
from core.teach.forest_figures import slow_figures
from core.teach.lesson_file import Lesson, LessonStep
from core.teach.live_text import filled_in, row_named, slow_slots
from core.teach.marking import Verdict
from core.teach.notebook import Asking, with_attempt
from core.teach.practice import next_exercise
from core.words import sentences
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace


class Activity:
    """What lessons and practice share: one question at a time, hidden until it is answered."""

    lesson_title = heading = title = text = closing_words = point_at = ""
    can_go_back = is_last = is_done = is_finished = False
    place = 0  # of the step or question on show, from 0
    length: int | None = None  # in steps; practice has no end
    level: Level | None = None  # that it needs, for as long as it runs

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.figures_arrived: Callable[[], None] = lambda: None  # for its view to set
        self.exercise: Exercise | None = None
        self.verdict: Verdict | None = None
        self.is_answered = False
        self.trouble = ""  # why the question cannot be put just now
        self._asked_of: Document | None = None
        self._making = Latest(workspace.jobs, tr("Making a question"))

    def follow(self) -> None:
        """Call when the workspace changes. An open question is put again to an edited tree."""
        fit, make = self.workspace.fitter.of(self.workspace.document), self._maker()
        if fit is not None and make and fit.document is not self._asked_of and not self.is_answered:
            self._asked_of = fit.document
            self._making.run(
                lambda _: make(fit), self._put, cells_to_fit(fit.document), self._cannot_ask
            )

    def answer(self, typed: str) -> None:
        """Mark what was typed. An attempt is recorded, and shows what the question hid."""
        if (exercise := self.exercise) is None:
            return
        verdict = self.verdict = exercise.judge(typed)
        if verdict.is_attempt:
            self.is_answered = True
            self._record(exercise, typed, verdict)
            self.end()
            self.follow()

    def keep(self, typed: str) -> None:
        """Take what was typed and never sent. If it cannot be marked, it is kept unmarked."""
        self.answer(typed)
        exercise, verdict = self.exercise, self.verdict
        if exercise and verdict and not verdict.is_attempt and typed.strip():
            self._record(exercise, typed, verdict)

    def _record(self, exercise: Exercise, typed: str, verdict: Verdict) -> None:
        asking = self._asking(self._asked_of or self.workspace.document)
        self.workspace.amend(lambda one: with_attempt(one, exercise, typed, verdict, asking))

    def _asking(self, document: Document) -> Asking:
        return Asking(document)

    def move(self, by: int) -> None:
        """Go this many steps on, or back."""
        self.end()
        self.exercise = self.verdict = self._asked_of = None
        self.is_answered, self.trouble = False, ""

    def end(self) -> None:
        """Stop making the question, and show what it hid."""
        self._making.drop()
        if self.workspace.veil.locked:
            self.workspace.set_veil(Veil())

    def leave(self) -> None:
        """`end`, for good."""
        self.end()

    def _maker(self) -> Callable[[Fit], Exercise] | None:
        """What makes the question on show from a tree, if there is a question."""
        raise NotImplementedError

    def _put(self, exercise: Exercise) -> None:
        self.exercise, self.trouble = exercise, ""
        self.workspace.set_veil(exercise.veil)

    def _cannot_ask(self, error: Exception) -> None:
        failure = tr("{step} cannot ask its question.", step=self.heading)
        self.exercise, self.trouble = None, sentences(failure, str(error))
        self.workspace.set_veil(Veil())
        if not isinstance(error, InputError):
            self.workspace.jobs.report(error)


class PracticeActivity(Activity):
    """Made-up questions about whichever tree is open, for as long as the student likes."""

    def __init__(self, workspace: Workspace, seed: int) -> None:
        super().__init__(workspace)
        self._seed, self._turn, self._next_turn = seed, 0, 0
        self.lesson_title = self.title = tr("Practice")
        self.move(0)

    def move(self, by: int) -> None:
        self._turn, self.place = self._next_turn, self.place + by
        self.heading = tr("Question {number}", number=self.place + 1)
        super().move(by)
        self.follow()

    def follow(self) -> None:
        super().follow()
        self.is_done = self.is_answered

    def _maker(self) -> Callable[[Fit], Exercise]:
        return self._make

    def _make(self, fit: Fit) -> Exercise:
        exercise, self._next_turn = next_exercise(fit, self._turn, self._seed)
        return exercise


class LessonActivity(Activity):
    """Expects the lesson's own table to be open. Later tables arrive as edits, so they undo."""

    def __init__(self, workspace: Workspace, lesson: Lesson) -> None:
        super().__init__(workspace)
        self.lesson, self.lesson_title, self.length = lesson, lesson.title, len(lesson.steps)
        self.level = lesson.level
        self._achieved: dict[int, str] = {}  # by step: its closing words, as they stood then
        self._reached = -1
        self._figuring = Latest(workspace.jobs, tr("Working out the lesson's figures"))
        self._figured: tuple[Document, set[str]] | None = None  # what they are being sought for
        self._figures: dict[str, str] = {}
        self.move(0)

    @property
    def step(self) -> LessonStep:
        """The one on show."""
        return self.lesson.steps[self.place]

    def can_resume(self, lesson: Lesson) -> bool:
        """Whether it is that lesson, part of the way through, and its table is still open."""
        own, other = (
            [one.title, *(step.text for step in one.steps)] for one in (self.lesson, lesson)
        )
        is_open = self.lesson.tables[self.place].table_id == self.workspace.document.table_id
        return own == other and is_open and self.place > 0 and not self.is_finished

    def move(self, by: int) -> None:
        self._start: Document | None = None  # nothing is judged until the step is set up
        self.place += by
        self._figuring.drop()
        self._figured = None
        step, steps = self.step, len(self.lesson.steps)
        self.heading = tr("Step {number} of {steps}", number=self.place + 1, steps=steps)
        self.title, self.point_at = step.title or self.lesson.title, step.point_at
        self.can_go_back, self.is_last = self.place > 0, self.place == steps - 1
        super().move(by)
        self._set_up(is_new=self.place > self._reached)
        self._reached, self._start = max(self._reached, self.place), self.workspace.document
        self.follow()

    def follow(self) -> None:
        if self._start is None:
            return
        super().follow()
        workspace, step = self.workspace, self.step
        is_open = self.place not in self._achieved and (self.is_answered or not step.ask)
        is_met = is_open and step.done_when.are_met(workspace, self._start)
        self._figure_out(slow_slots(f"{step.text} {step.then}" if is_met else step.text))
        node = workspace.node if workspace.opened_tree is None else 0
        if is_met and not self._figuring.is_running:
            words = filled_in(step.then, workspace.fitter.shown, node, self._figures)
            self._achieved[self.place] = words
        self.is_done = self.place in self._achieved
        self.closing_words = self._achieved.get(self.place, "")
        fit = workspace.fitter.of(workspace.document)
        self.text = filled_in(step.text, fit, node, self._figures)

    def _figure_out(self, slots: set[str]) -> None:
        """Have these slow figures for the document as it is, unless they are on their way."""
        now, start = self.workspace.document, self._start
        if start is None or (
            self._figured
            and self._figured[0].differs_only_in_notebook(now)
            and slots <= self._figured[1]
        ):
            return
        self._figuring.drop()
        self._figured, self._figures = (now, slots), {}

        def arrive(figures: dict[str, str]) -> None:
            self._figures = figures
            self.follow()
            self.figures_arrived()

        def fail(error: Exception) -> None:
            arrive({})
            self.workspace.jobs.report(error)

        if slots:
            work = partial(slow_figures, slots, now, start, self.workspace.forester.last_grown)
            self._figuring.run(work, arrive, failed=fail)

    def leave(self) -> None:
        self._figuring.drop()
        super().leave()

    def _set_up(self, *, is_new: bool) -> None:
        """Going back and forth changes nothing, unless the step is about another table."""
        workspace = self.workspace
        workspace.preview(None)
        workspace.open_tree(None)
        wanted = self.lesson.tables[self.place]
        if (is_new and self.step.table) or wanted.table_id != workspace.document.table_id:
            workspace.apply(opening(workspace.document, wanted if is_new else self._as_it_was()))
        if is_new:
            workspace.attempt(_as_the_step_needs, self.step)
        # So that what the last step left selected neither does this one nor gives it away.
        workspace.select(0)
        workspace.try_case(None)
        workspace.select_rows(workspace.row_ids[:0])
        if self.step.select_row is not None:
            with suppress(InputError):  # the student has deleted it
                row = row_named(workspace.document.table, str(self.step.select_row))
                workspace.select_rows(workspace.document.table.row_ids[row : row + 1])

    def _as_it_was(self) -> Document:
        """The step's table, as the steps up to this one set it up."""
        steps, document = self.lesson.steps[: self.place + 1], self.lesson.tables[self.place]
        first = max((place for place, step in enumerate(steps) if step.table), default=0)
        for step in steps[first:]:
            with suppress(InputError):
                document = _as_the_step_needs(document, step).document
        return document

    def _maker(self) -> Callable[[Fit], Exercise] | None:
        return self.step.ask.exercise if self.step.ask else None


def _as_the_step_needs(document: Document, step: LessonStep) -> Edit:
    return Edit(tr("The lesson's settings"), step.applied_to(document))


def opening(document: Document, table: Document) -> Edit:
    """Another table under the same notebook."""
    return Edit(tr("Open {title}", title=table.title), replace(table, notebook=document.notebook))

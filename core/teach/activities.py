"""A student working through a lesson or practice questions, against the live workspace."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from core.document.document import Answer, Document, Edit, Notebook
from core.document.records import LessonProgress, LessonQuestion
from core.errors import InputError
from core.explain.level import Level
from core.fit import Fit
from core.fit import fit as fit_afresh
from core.language import tr
from core.teach.activity import Activity, Maker
from core.teach.exercise import Exercise
from core.teach.forest_figures import slow_figures
from core.teach.lesson_file import Lesson, LessonStep
from core.teach.lesson_writing import lesson_text
from core.teach.live_text import filled_in, row_named, slow_slots
from core.teach.notebook import (
    AnswerContext,
    Score,
    score_of,
    with_lateness,
    with_progress,
    with_running,
    with_set_aside,
)
from core.teach.practice import next_exercise
from core.teach.revisions import questions_of, with_revision
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace


class PracticeActivity(Activity):
    """Made-up questions about whichever tree is open, for as long as the student likes."""

    def __init__(self, workspace: Workspace, seed: int) -> None:
        super().__init__(workspace)
        self._seed, self._turn, self._next_turn = seed, 0, 0
        self.lesson_title = self.title = tr("Practice")
        self.move(0)

    def move(self, by: int) -> None:
        self._skip()
        self._turn, self.place = self._next_turn, self.place + by
        self.heading = tr("Question {number}", number=self.place + 1)
        self._forget_the_question()
        self.follow()

    def follow(self) -> None:
        super().follow()
        self.is_done = self.is_answered

    def _maker(self) -> Maker:
        return self._make

    def _next_maker(self) -> Maker:
        return lambda fit: next_exercise(fit, self._next_turn, self._seed)[0]

    def _make(self, fit: Fit) -> Exercise:
        exercise, self._next_turn = next_exercise(fit, self._turn, self._seed)
        return exercise


class LessonActivity(Activity):
    """Expects the lesson's own table to be open. Later tables arrive as edits, so they undo.

    With `progress`, it goes on from there, and expects the document as it was left.
    """

    def __init__(
        self, workspace: Workspace, lesson: Lesson, progress: LessonProgress | None = None
    ) -> None:
        super().__init__(workspace)
        self.lesson, self.lesson_title, self.length = lesson, lesson.title, len(lesson.steps)
        self.level = lesson.level
        self._achieved: dict[int, str] = {}  # by step: its closing words, as they stood then
        self._reached, self._has_ended = -1, False
        self._history = workspace.history  # any other is not ours to write in
        workspace.lesson_tables = frozenset(one.table_id for one in lesson.tables)
        if with_revision(workspace.document, lesson) is not workspace.document:
            workspace.amend(partial(with_revision, lesson=lesson))
            progress = progress and workspace.document.notebook.lesson(lesson.id)
        if progress is not None:  # which may be of a longer version of the lesson
            self._achieved, self._has_ended = dict(progress.achieved), progress.is_finished
            self.place = min(max(progress.place, 0), self.length - 1)
            self._reached = min(max(progress.reached, self.place), self.length - 1)
        self._figuring = Latest(workspace.jobs, tr("Working out the lesson's figures"))
        self._figured: tuple[Document, set[str]] | None = None  # what they are being sought for
        self._figures: dict[str, str] = {}
        self.move(0)

    @property
    def step(self) -> LessonStep:
        """The one on show."""
        return self.lesson.steps[self.place]

    @property
    def score(self) -> Score:
        """As the notebook has it."""
        return score_of(self.workspace.document.notebook, self.lesson.id)

    @property
    def progress(self) -> LessonProgress:
        """All that is needed to go on from here another day."""
        return LessonProgress(
            self.lesson.id,
            self.lesson.title,
            len(self.lesson.steps),
            self._questions,
            self.place,
            self._reached,
            tuple(sorted(self._achieved.items())),
            is_finished=self._has_ended,
            table_id=self.lesson.tables[self.place].table_id,
            is_simple=self.level is Level.SIMPLE,
            text=self._whole_text,
        )

    @cached_property
    def _questions(self) -> tuple[LessonQuestion, ...]:
        return questions_of(self.lesson)

    @cached_property
    def _whole_text(self) -> str:
        with suppress(InputError):  # too large to carry: it then resumes from its file
            return "" if self.lesson.is_built_in else lesson_text(self.lesson)
        return ""

    def move(self, by: int) -> None:
        """On from the last step is the lesson's end, and back from there is the last step."""
        if by > 0 and self.is_finished:
            return
        if by > 0:
            self._skip()
        self._go(by)

    def jump_to(self, place: int) -> None:
        """For its writer: a later step, set up by those before it, none of which is skipped."""
        while self.place < min(place, len(self.lesson.steps) - 1):
            self._go(1)

    @property
    def skip_costs_the_mark(self) -> bool:
        exercise, given = self.exercise, self._given
        is_open = not (self.is_answered or self.is_late or (given and _is_closed(given)))
        return bool(is_open and exercise and exercise.is_marked and exercise.veil.is_down)

    @property
    def is_late(self) -> bool:
        return bool(self._given and self._given.is_late)

    @property
    def _given(self) -> Answer | None:
        return self.workspace.document.notebook.answer(self.lesson.id, self.place + 1)

    def _skip(self) -> None:
        super()._skip()
        if self.exercise and self.skip_costs_the_mark:
            self._note(partial(with_lateness, exercise=self.exercise, context=self._context()))

    def _go(self, by: int) -> None:
        self._start: Document | None = None  # nothing is judged until the step is set up
        self._figuring.drop()
        self._figured = None
        self._forget_the_question()
        was_finished, self.is_finished = self.is_finished, self.is_last and by > 0
        if self.is_finished:
            self._has_ended, self.can_go_back, self.point_at = True, True, ""
            self.text = self.closing_words = ""
            self._lift_the_veil()
        else:
            self._enter(self.place if was_finished else self.place + by)
        if by:
            self.record_progress()
        if not self.is_finished:
            self._start = self.workspace.document
            self.follow()

    def record_progress(self) -> None:
        self._record_progress(running="" if self.is_finished else self.lesson.id)

    def _record_progress(self, running: str) -> None:
        progress, notebook = self.progress, self.workspace.document.notebook
        is_news = (progress, running) != (notebook.lesson(progress.id), notebook.running)
        if is_news and self.workspace.history is self._history:
            self.workspace.amend(lambda one: with_running(with_progress(one, progress), running))

    def _enter(self, place: int) -> None:
        self.place, is_new = place, place > self._reached
        step, steps = self.step, len(self.lesson.steps)
        self.heading = tr("Step {number} of {steps}", number=place + 1, steps=steps)
        self.title, self.point_at = step.title or self.lesson.title, step.point_at
        self.can_go_back, self.is_last = place > 0, place == steps - 1
        if step.ask is None:  # otherwise it stays down while the question is being made
            self._lift_the_veil()
        self._set_up(is_new=is_new)
        self._reached = max(self._reached, place)
        given = self._given
        if step.ask is not None and given is not None and (given.is_essay or not is_new):
            self._recall(given)

    def _recall(self, given: Answer) -> None:
        """Show the answer that was given. A settled question is put as it then stood."""
        self.was_shown = given.was_shown
        self.attempts = given.attempts
        self.is_answered = _is_closed(given)
        if self.is_answered:
            now = self.workspace.document
            then = self.lesson.in_its_words(given.asked_of) if given.asked_of else now
            ready = self.workspace.fitter.of(now)
            if ready is not None and (given.is_essay or then.differs_only_in_notebook(now)):
                self._ask(then, lambda _: ready)
            else:
                self._ask(then, partial(fit_afresh, then))

    def follow(self) -> None:
        if self._start is None:
            return
        super().follow()
        workspace, step = self.workspace, self.step
        if step.ask and not self.is_answered:  # or its closing words would give the answer
            self._achieved.pop(self.place, None)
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

    def _note(self, change: Callable[[Document], Document]) -> None:
        progress = self.progress
        self.workspace.amend(lambda document: with_progress(change(document), progress))

    def _context(self) -> AnswerContext:
        document = self._asked_of or self.workspace.document
        return AnswerContext(document, self.lesson.id, self.lesson.title, self.place + 1)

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
        self._start = None
        self._figuring.drop()
        self.workspace.lesson_tables = frozenset()
        super().leave()
        self._record_progress(running="")

    def _set_up(self, *, is_new: bool) -> None:
        """Going back and forth changes nothing, unless the step is about another table."""
        workspace = self.workspace
        workspace.preview(None)
        workspace.open_tree(None)
        wanted = self.lesson.tables[self.place]
        if (is_new and self.step.table) or wanted.table_id != workspace.document.table_id:
            left = self._swap_set_aside(wanted)
            table = wanted if is_new else left or self._as_it_was()
            workspace.apply(opening(workspace.document, table))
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

    def _swap_set_aside(self, wanted: Document) -> Document | None:
        """Keep what the student made of this table, and give what they had made of that one."""
        now = self.workspace.document
        kept = {one.table_id: one for one in now.notebook.set_aside}
        given = next((one for one in self.lesson.tables if one.table_id == now.table_id), None)
        if given and (now.pins != given.pins or now.table is not given.table):
            kept[now.table_id] = replace(now, notebook=Notebook())
        left = kept.pop(wanted.table_id, None)
        if (tables := tuple(kept.values())) != now.notebook.set_aside:
            self.workspace.amend(partial(with_set_aside, tables=tables))
        return left

    def _as_it_was(self) -> Document:
        """The step's table, as the steps up to this one set it up."""
        steps, document = self.lesson.steps[: self.place + 1], self.lesson.tables[self.place]
        first = max((place for place, step in enumerate(steps) if step.table), default=0)
        for step in steps[first:]:
            with suppress(InputError):
                document = _as_the_step_needs(document, step).document
        return document

    def _maker(self) -> Maker | None:
        return self.step.ask.exercise if self.step.ask else None

    def _next_maker(self) -> Maker | None:
        place, tables = self.place + 1, self.lesson.tables
        if self.is_last or tables[place].table_id != tables[self.place].table_id:
            return None
        ask, given = self.lesson.steps[place].ask, self.workspace.document.notebook.answer
        earlier = given(self.lesson.id, place + 1) if place <= self._reached else None
        return None if ask is None or (earlier and _is_closed(earlier)) else ask.exercise


def _is_closed(answer: Answer) -> bool:
    return bool(answer.is_right or answer.was_shown or (answer.is_essay and answer.attempts))


def _as_the_step_needs(document: Document, step: LessonStep) -> Edit:
    return Edit(tr("The lesson's settings"), step.applied_to(document))


def opening(document: Document, table: Document) -> Edit:
    """Another table under the same notebook."""
    return Edit(tr("Open {title}", title=table.title), replace(table, notebook=document.notebook))

"""A student working through a lesson or practice questions, against the live workspace."""

from collections.abc import Callable
from dataclasses import replace

from core.document.column_edits import set_role
from core.document.document import Document, Edit
from core.errors import InputError
from core.explain.veil import Veil
from core.fit import Fit, cells_to_fit
from core.table.columns import Role
from core.teach import goals
from core.teach.asking import exercise_for
from core.teach.exercise import Exercise
from core.teach.lesson_file import Lesson, LessonStep, table_at
from core.teach.live_text import filled_in
from core.teach.marking import Verdict
from core.teach.practice import next_exercise, with_attempt
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace


class Activity:
    """What lessons and practice share: one question at a time, hidden until it is answered."""

    heading = title = text = closing_words = point_at = ""
    can_go_back = is_last = is_done = False

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.exercise: Exercise | None = None
        self.verdict: Verdict | None = None
        self.is_answered = False
        self.trouble = ""  # why the question cannot be put just now
        self._asked_of: Document | None = None
        self._making = Latest(workspace.jobs, "Making a question")

    def follow(self) -> None:
        """Call when the workspace changes. An open question is put again to an edited tree."""
        fit, make = self.workspace.fitter.of(self.workspace.document), self._maker()
        if fit is not None and make and fit.document is not self._asked_of and not self.is_answered:
            self._asked_of = fit.document
            self._making.run(
                lambda _: make(fit), self._put, cells_to_fit(fit.document), self._cannot_ask
            )

    def answer(self, typed: str) -> None:
        if (exercise := self.exercise) is None:
            return
        verdict = self.verdict = exercise.judge(typed)
        if verdict.is_attempt:
            self.is_answered = True
            self.workspace.amend(lambda document: with_attempt(document, exercise, typed, verdict))
            self.end()
            self.follow()

    def keep(self, typed: str) -> None:
        """Take what was typed and never sent. If it cannot be marked, it is kept unmarked."""
        self.answer(typed)
        exercise, verdict = self.exercise, self.verdict
        if exercise and verdict and not verdict.is_attempt and typed.strip():
            self.workspace.amend(lambda document: with_attempt(document, exercise, typed, verdict))

    def move(self, by: int) -> None:
        self.end()
        self.exercise = self.verdict = self._asked_of = None
        self.is_answered, self.trouble = False, ""

    def end(self) -> None:
        self._making.drop()
        if self.workspace.veil.locked:
            self.workspace.set_veil(Veil())

    def _maker(self) -> Callable[[Fit], Exercise] | None:
        raise NotImplementedError

    def _put(self, exercise: Exercise) -> None:
        self.exercise, self.trouble = exercise, ""
        self.workspace.set_veil(exercise.veil)

    def _cannot_ask(self, error: Exception) -> None:
        self.exercise, self.trouble = None, f"{self.heading} cannot ask its question. {error}"
        self.workspace.set_veil(Veil())
        if not isinstance(error, InputError):
            self.workspace.jobs.report(error)


class PracticeActivity(Activity):
    def __init__(self, workspace: Workspace, seed: int) -> None:
        super().__init__(workspace)
        self._seed, self._turn, self._next_turn, self._count = seed, 0, 0, 0
        self.title = "Practice"
        self.move(1)

    def move(self, by: int) -> None:
        self._turn, self._count = self._next_turn, self._count + 1
        self.heading = f"Question {self._count}"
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
        self.lesson, self.place = lesson, 0
        self._achieved: dict[int, str] = {}  # by step: its closing words, as they stood then
        self._reached = -1
        self.move(0)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.place]

    def move(self, by: int) -> None:
        self._start: Document | None = None  # nothing is judged until the step is set up
        self.place += by
        step, steps = self.step, len(self.lesson.steps)
        self.heading = f"Step {self.place + 1} of {steps}"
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
        if is_open and goals.are_met(step.done_when, workspace, self._start):
            self._achieved[self.place] = filled_in(
                step.then, workspace.fitter.shown, workspace.node
            )
        self.is_done = self.place in self._achieved
        self.closing_words = self._achieved.get(self.place, "")
        self.text = filled_in(step.text, workspace.fitter.of(workspace.document), workspace.node)

    def _set_up(self, is_new: bool) -> None:
        """Going back and forth changes nothing, unless the step is about another table."""
        workspace = self.workspace
        workspace.preview(None)
        wanted = table_at(self.lesson.document, self.lesson.steps[: self.place + 1])
        if (is_new and self.step.table) or wanted.table_id != workspace.document.table_id:
            workspace.apply(opening(workspace.document, wanted))
        if is_new:
            workspace.apply(_as_the_step_needs(workspace.document, self.step))
        # So that what the last step left selected neither does this one nor gives it away.
        workspace.select(0)
        workspace.select_rows(workspace.row_ids[:0])

    def _maker(self) -> Callable[[Fit], Exercise] | None:
        ask = self.step.ask
        return (lambda fit: exercise_for(ask, fit)) if ask else None


def _as_the_step_needs(document: Document, step: LessonStep) -> Edit:
    if (settings := document.settings.updated(step.settings)) != document.settings:
        document = replace(document, settings=settings)
    for column in document.table.columns if step.features else ():
        if column.name in step.features or column.role is Role.FEATURE:
            role = Role.FEATURE if column.name in step.features else Role.IGNORED
            document = set_role(document, column.id, role).document
    return Edit("The lesson's settings", document)


def opening(document: Document, table: Document) -> Edit:
    """Another table under the same notebook."""
    return Edit(f"Open {table.title}", replace(table, notebook=document.notebook))

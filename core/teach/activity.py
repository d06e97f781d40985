"""Putting one question at a time: its attempts, its record, and the veil over its answer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from core.document.document import Document
from core.errors import InputError
from core.explain.level import Level
from core.explain.veil import Veil
from core.fit import Fit, cells_to_fit
from core.language import tr
from core.progress import Progress
from core.teach.exercise import Exercise
from core.teach.marking import RIGHT, Verdict
from core.teach.notebook import (
    AnswerContext,
    with_attempt,
    with_shown,
    with_skip,
)
from core.words import sentences
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace

Maker = Callable[[Fit], Exercise]


class Activity:
    """What lessons and practice share: one question at a time, hidden until it is settled.

    A wrong answer leaves the question open. A right one settles it, and so does `show_answer`.
    """

    lesson_title = heading = title = text = closing_words = point_at = ""
    can_go_back = is_last = is_done = is_finished = False
    place = 0  # of the step or question on show, from 0
    length: int | None = None  # in steps; practice has no end
    level: Level | None = None  # that it needs, for as long as it runs

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.figures_arrived: Callable[[], None] = lambda: None  # for its view to set
        self._making = Latest(workspace.jobs, tr("Making a question"))
        self._forget_the_question()

    def _forget_the_question(self) -> None:
        self._making.drop()
        self.exercise: Exercise | None = None
        self.verdict: Verdict | None = None  # on the last thing that was sent
        self.attempts: tuple[str, ...] = ()  # at the question on show
        self.is_answered = self.was_shown = False
        self.trouble = ""  # why the question cannot be put just now
        self._asked_of: Document | None = None
        self._veil_afterwards = Veil()

    @property
    def can_show_answer(self) -> bool:
        """Only once it has been tried."""
        return self.exercise is not None and bool(self.attempts) and not self.is_answered

    @property
    def is_settled(self) -> bool:
        """Whether the right answer is on show. An essay has none, and stays open to change."""
        return self.is_answered and self.exercise is not None and self.exercise.is_marked

    @property
    def skip_costs_the_mark(self) -> bool:
        """Whether the question hides its answer, which going on would bring into view."""
        return False

    @property
    def is_late(self) -> bool:
        """Whether the student has come back to such a question."""
        return False

    def follow(self) -> None:
        """Call when the workspace changes. An open question is put again to an edited tree."""
        fit, asked_of = self.workspace.fitter.of(self.workspace.document), self._asked_of
        if fit is None or self.is_answered or self._maker() is None:
            return
        if asked_of is None or not asked_of.differs_only_in_notebook(fit.document):
            self._ask(fit.document, lambda _: fit)

    def answer(self, typed: str) -> None:
        """Mark what was typed, a choice's key or a leaf's number, and record the attempt."""
        if (exercise := self.exercise) is None or self.is_settled:
            return
        verdict = self.verdict = exercise.judge(typed)
        if verdict.is_attempt and (typed.strip(),) != self.attempts[-1:]:
            self.attempts += (typed.strip(),)
            self.is_answered = verdict.is_right is not False
            self._record(exercise, typed, verdict)
            self._draw_the_veil()
            self.follow()

    def keep(self, typed: str) -> None:
        """Take what was typed and never sent. If it cannot be marked, it is kept unmarked."""
        self.answer(typed)
        exercise, verdict = self.exercise, self.verdict
        if not (exercise and verdict) or verdict.is_attempt:
            return
        if typed.strip():
            self._record(exercise, typed, verdict)
        elif not exercise.is_marked and self.attempts:  # the essay has been rubbed out
            self.attempts, self.is_answered = (), False
            self._record(exercise, "", verdict)

    def show_answer(self) -> None:
        """Give up on the question. The attempts so far are the last that count."""
        if (exercise := self.exercise) and self.can_show_answer:
            self.is_answered = self.was_shown = True
            self.verdict = exercise.judge(self.attempts[-1])
            self._note(partial(with_shown, exercise=exercise, context=self._context()))
            self._draw_the_veil()
            self.follow()

    def move(self, by: int) -> None:
        """Go this many steps on, or back. Going on from an open question skips it."""
        raise NotImplementedError

    def record_progress(self) -> None:
        """Put into the notebook how far the student has come, if that is kept."""

    def leave(self) -> None:
        """Stop making the question, and show what it hid."""
        self._making.drop()
        self._lift_the_veil()

    def _skip(self) -> None:
        if self.exercise is not None and not self.attempts:
            self._note(partial(with_skip, exercise=self.exercise, context=self._context()))

    def _record(self, exercise: Exercise, typed: str, verdict: Verdict) -> None:
        context, caption = self._context(), exercise.caption_of(typed)
        self._note(lambda one: with_attempt(one, exercise, typed, verdict, context, caption))

    def _note(self, change: Callable[[Document], Document]) -> None:
        """Write in the notebook, where no undo reaches."""
        self.workspace.amend(change)

    def _context(self) -> AnswerContext:
        return AnswerContext(self._asked_of or self.workspace.document)

    def _maker(self) -> Maker | None:
        """What makes the question on show from a tree, if there is a question."""
        raise NotImplementedError

    def _next_maker(self) -> Maker | None:
        """The same for the question that comes straight after it, if that is still open."""
        raise NotImplementedError

    def _ask(self, document: Document, grow: Callable[[Progress], Fit]) -> None:
        make, make_next = self._maker(), self._next_maker()
        assert make is not None

        def work(progress: Progress) -> tuple[Exercise, Veil]:
            fit = grow(progress)
            exercise = make(fit)
            with suppress(InputError):  # then this tree does not hold the next answer
                if make_next and exercise.veil.is_down:
                    return exercise, exercise.veil_before(make_next(fit))
            return exercise, Veil()

        self._asked_of = document
        cells = cells_to_fit(document)
        self._making.run(work, lambda made: self._put(*made), cells, self._cannot_ask)

    def _put(self, exercise: Exercise, veil_afterwards: Veil) -> None:
        if self.exercise is not None and self.exercise.text != exercise.text:
            self.verdict, self.attempts = None, ()  # they were of another tree
        elif self.is_answered and exercise.is_marked and not self.was_shown:
            self.verdict = RIGHT  # though its words may be of another language
        elif self.attempts:
            self.verdict = exercise.judge(self.attempts[-1])
            if self.verdict.is_right and not self.is_answered:  # an edit has made it so
                self.verdict, self.attempts = None, ()
        self.exercise, self._veil_afterwards, self.trouble = exercise, veil_afterwards, ""
        self._draw_the_veil()
        self.figures_arrived()

    def _draw_the_veil(self) -> None:
        assert self.exercise is not None
        veil = self._veil_afterwards if self.is_answered else self.exercise.veil
        if veil != self.workspace.veil:
            self.workspace.set_veil(veil)

    def _lift_the_veil(self) -> None:
        if self.workspace.veil.locked:
            self.workspace.set_veil(Veil())

    def _cannot_ask(self, error: Exception) -> None:
        failure = tr("{step} cannot ask its question.", step=self.heading)
        self.exercise, self.trouble = None, sentences(failure, str(error))
        self.workspace.set_veil(Veil())
        if not isinstance(error, InputError):
            self.workspace.jobs.report(error)

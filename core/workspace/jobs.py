"""Work that may take long, and the rule that the newest request wins."""

import math
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from core.errors import InputError
from core.progress import Cancelled, Progress, Runner
from core.tree import engine

T = TypeVar("T")

SEARCHED_FOR_ONE_READ = 20  # what a cell counts for when its text is handled
_ALWAYS_QUICK_CELLS = 40_000  # even interpreted
_QUICK_CELLS = 600_000  # once compiled; handing them to a thread would take a quarter as long again
_MAYBE_QUICK_CELLS = 10_000_000
_PATIENCE = 0.04


class Jobs:
    """All of one workspace's work in progress. `say` shows the user why some of it failed."""

    def __init__(
        self, runner: Runner, on_change: Callable[[], None], say: Callable[[str], None]
    ) -> None:
        self._runner, self._on_change, self._say = runner, on_change, say
        self.running: list[Progress] = []
        self._after_writing: Callable[[], object] | None = None

    def start(
        self,
        progress: Progress,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        cells: float = math.inf,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Small work, judged by the cells that it visits, is done before this returns."""

        def finish(then: Callable[[], None]) -> None:
            self.running.remove(progress)
            try:
                then()
            finally:
                if is_announced:
                    self._on_change()
            if (waiting := self._after_writing) and not self.is_writing:
                self._after_writing = None
                waiting()

        def fail(error: Exception) -> None:
            if progress.writes_file and not isinstance(error, Cancelled):
                self._after_writing = None
            finish(lambda: (failed or self.report)(error))

        is_announced = False
        self.running.append(progress)
        self._runner.start(
            progress,
            lambda own: own.run(work),
            lambda result: finish(lambda: done(result)),
            fail,
            _patience(cells),
        )
        if is_announced := progress in self.running:
            self._on_change()

    @property
    def foremost(self) -> Progress | None:
        """The oldest work that is still wanted."""
        return next((progress for progress in self.running if not progress.cancelled), None)

    @property
    def is_writing(self) -> bool:
        return any(progress.writes_file for progress in self.running)

    def after_writing(self, then: Callable[[], object]) -> None:
        """Call this when the files being written are finished, but not if one of them fails."""
        self._after_writing = then

    def report(self, error: Exception) -> None:
        """Show bad input to the user, pass over a cancelling, and raise anything else."""
        if isinstance(error, InputError):
            self._say(str(error))
        elif not isinstance(error, Cancelled):
            raise error

    def cancel_all(self) -> None:
        """But for the work that writes a file."""
        for progress in self.running:
            if not progress.writes_file:
                progress.cancel()


class Latest:
    """One line of work in which a new request makes the one before it moot."""

    def __init__(self, jobs: Jobs, title: str, *, writes_file: bool = False) -> None:
        self._jobs, self._title, self._writes_file = jobs, title, writes_file
        self._progress: Progress | None = None

    @property
    def is_running(self) -> bool:
        return self._progress is not None

    def run(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        cells: float = math.inf,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """As `Jobs.start`, but the callbacks of the request before it will never come."""
        self.drop()
        progress = self._progress = Progress(self._title, writes_file=self._writes_file)

        def if_current(then: Callable[[], None]) -> None:
            if progress is self._progress:
                self._progress = None
                then()

        self._jobs.start(
            progress,
            work,
            lambda result: if_current(lambda: done(result)),
            cells,
            lambda error: if_current(lambda: (failed or self._jobs.report)(error)),
        )

    def drop(self) -> None:
        """Cancel the request that is running, and ignore whatever it gives."""
        if self._progress is not None:
            self._progress.cancel()
            self._progress = None


def _patience(cells: float) -> float:
    if cells <= (_QUICK_CELLS if engine.is_compiled() else _ALWAYS_QUICK_CELLS):
        return math.inf
    return _PATIENCE if cells <= _MAYBE_QUICK_CELLS and engine.is_compiled() else 0.0


class Derived(Generic[T]):
    """A result that follows its subject, on a thread. `changed` hears of each that arrives."""

    def __init__(self, jobs: Jobs, title: str, changed: Callable[[], None]) -> None:
        self._jobs, self._latest, self._changed = jobs, Latest(jobs, title), changed
        self.value: T | None = None  # while `is_behind`, an earlier subject's
        self.is_behind = False
        self.has_failed = False  # or was cancelled; it tries again for the next subject
        self._subject: object = None
        self._subject_of_value: object = None
        self._next: Callable[[Progress], T] | None = None

    def follow(self, subject: object, work: Callable[[Progress], T], *, is_drag: bool) -> None:
        """Work it out, unless the subject equals the last. In a drag, running work ends first."""
        if subject == self._subject:
            return
        self._subject, self.is_behind, self.has_failed = subject, True, False
        self._next = work
        if self.value is not None and subject == self._subject_of_value:
            self._latest.drop()
            self._next, self.is_behind = None, False
        elif not (is_drag and self._latest.is_running):
            self._start()

    def wait(self) -> None:
        """Stop, for what it is made from is not ready."""
        self._latest.drop()
        self._subject, self._next, self.is_behind, self.has_failed = None, None, True, False

    def pause(self) -> None:
        """Stop, but keep a result that is up to date."""
        if self.is_behind:
            self.wait()
            self.value = None

    def _start(self) -> None:
        work, self._next = self._next, None
        if work is not None:
            self._latest.run(work, partial(self._arrive, self._subject), failed=self._fail)

    def _arrive(self, subject: object, value: T) -> None:
        self._subject_of_value = subject
        self.value, self.is_behind = value, self._next is not None
        self._start()
        self._changed()

    def _fail(self, error: Exception) -> None:
        self.value, self._next, self.has_failed = None, None, True
        self._changed()
        self._jobs.report(error)

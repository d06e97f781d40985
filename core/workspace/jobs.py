"""Work that may take long, and the rule that the newest request wins."""

import math
from collections.abc import Callable
from typing import TypeVar

from core.errors import InputError
from core.task import Cancelled, Runner, Task
from core.tree import engine

T = TypeVar("T")

SEARCHED_FOR_ONE_READ = 20  # what a cell counts for when its text is handled
_ALWAYS_QUICK_CELLS = 40_000  # even interpreted
_QUICK_CELLS = 600_000  # once compiled; handing them to a thread would take a quarter as long again
_MAYBE_QUICK_CELLS = 10_000_000
_PATIENCE = 0.04


class Jobs:
    def __init__(
        self, runner: Runner, on_change: Callable[[], None], say: Callable[[str], None]
    ) -> None:
        self._runner, self._on_change, self._say = runner, on_change, say
        self.running: list[Task] = []
        self._after_writing: Callable[[], object] | None = None

    def start(
        self,
        task: Task,
        work: Callable[[Task], T],
        done: Callable[[T], None],
        cells: float = math.inf,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Small work, judged by the cells that it visits, is done before this returns."""

        def finish(then: Callable[[], None]) -> None:
            self.running.remove(task)
            try:
                then()
            finally:
                if is_announced:
                    self._on_change()
            if (waiting := self._after_writing) and not self.is_writing:
                self._after_writing = None
                waiting()

        def fail(error: Exception) -> None:
            if task.writes_file and not isinstance(error, Cancelled):
                self._after_writing = None
            finish(lambda: (failed or self.report)(error))

        is_announced = False
        self.running.append(task)
        self._runner.start(
            task,
            work,
            lambda result: finish(lambda: done(result)),
            fail,
            _patience(cells),
        )
        if is_announced := task in self.running:
            self._on_change()

    @property
    def foremost(self) -> Task | None:
        """The oldest work that is still wanted."""
        return next((task for task in self.running if not task.cancelled), None)

    @property
    def is_writing(self) -> bool:
        return any(task.writes_file for task in self.running)

    def after_writing(self, then: Callable[[], object]) -> None:
        """Call this when the files being written are finished, but not if one of them fails."""
        self._after_writing = then

    def report(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._say(str(error))
        elif not isinstance(error, Cancelled):
            raise error

    def cancel_all(self) -> None:
        """But for the work that writes a file."""
        for task in self.running:
            if not task.writes_file:
                task.cancel()


class Latest:
    """One line of work in which a new request makes the one before it moot."""

    def __init__(self, jobs: Jobs, title: str, *, writes_file: bool = False) -> None:
        self._jobs, self._title, self._writes_file = jobs, title, writes_file
        self._task: Task | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def run(
        self,
        work: Callable[[Task], T],
        done: Callable[[T], None],
        cells: float = math.inf,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        self.drop()
        task = self._task = Task(self._title, writes_file=self._writes_file)

        def if_current(then: Callable[[], None]) -> None:
            if task is self._task:
                self._task = None
                then()

        self._jobs.start(
            task,
            work,
            lambda result: if_current(lambda: done(result)),
            cells,
            lambda error: if_current(lambda: (failed or self._jobs.report)(error)),
        )

    def drop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            self._task = None


def _patience(cells: float) -> float:
    if cells <= (_QUICK_CELLS if engine.is_compiled() else _ALWAYS_QUICK_CELLS):
        return math.inf
    return _PATIENCE if cells <= _MAYBE_QUICK_CELLS and engine.is_compiled() else 0.0

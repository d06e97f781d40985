"""Long work: its progress, its cancelling, and who runs it."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import Protocol, TypeVar

T = TypeVar("T")
Part = TypeVar("Part")

CELLS_BETWEEN_REPORTS = 5_000  # about a millisecond of handling text
_MOST_THREADS = 4  # each has a search's memory


class Cancelled(Exception):  # noqa: N818 - not an error: it only unwinds the work
    """Raised inside work that is no longer wanted."""


class Progress:
    """Shared between a piece of work and whoever waits for it."""

    def __init__(self, title: str = "", *, writes_file: bool = False) -> None:
        self.title = title
        self.writes_file = writes_file  # closing the window waits for such work
        self.fraction = 0.0
        self.cancelled = False

    def cancel(self) -> None:
        """Have the work stop at its next `check` or `report`."""
        self.cancelled = True

    def check(self) -> None:
        """Raises Cancelled if the work should stop."""
        if self.cancelled:
            raise Cancelled
        if (job := _job.get()) and job is not self:  # this is a part of it that reports to nobody
            job.check()

    def report(self, fraction: float) -> None:
        """`check`, and say how much is done."""
        self.check()
        self.fraction = fraction

    def run(self, work: "Callable[[Progress], T]") -> T:
        """Do the work as a job: `heed_cancel` stops it, however deep inside that is called."""
        token = _job.set(self)
        try:
            return work(self)
        finally:
            _job.reset(token)

    def stage(self, start: float, end: float) -> "Progress":
        """For a part of the work in Python loops, which takes the bar from `start` to `end`."""
        return _Stage(self, start, end)

    def share(self, place: int, count: int) -> "Progress":
        """For one of several equal stages."""
        return self.stage(place / count, (place + 1) / count)

    def quiet_stage(self) -> "Progress":
        """For a part of the work that is cancelled with it, but does not move the bar."""
        return _QuietStage(self, 0, 0)


_job: ContextVar[Progress | None] = ContextVar("job", default=None)


def heed_cancel() -> None:
    """`check` for the job that this thread is doing, if any. For loops with no bar to move."""
    if job := _job.get():
        job.check()


class _Stage(Progress):
    def __init__(self, whole: Progress, start: float, end: float) -> None:
        super().__init__(whole.title)
        self._whole, self._start, self._end = whole, start, end

    def check(self) -> None:
        self._whole.check()

    def report(self, fraction: float) -> None:
        self._whole.report(self._start + (self._end - self._start) * min(fraction, 1.0))
        is_outermost = not isinstance(self._whole, _Stage)
        if is_outermost and threading.current_thread() is not threading.main_thread():
            time.sleep(0)  # hands the interpreter to the window at once, if it is waiting


class _QuietStage(_Stage):
    def report(self, fraction: float) -> None:
        self.check()


def on_all_cores(
    work: Callable[[Part], T],
    parts: Sequence[Part],
    progress: Progress,
    *,
    is_worth: bool = True,
) -> Iterator[T]:
    """Each part's result, in order. If the caller stops, parts that have not begun never do."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS, len(parts)) if is_worth else 1
    pool = ThreadPoolExecutor(max(threads, 1))
    context = copy_context()  # the job and the language

    def as_the_caller(part: Part) -> T:
        return context.copy().run(work, part)

    try:
        results = pool.map(as_the_caller, parts) if threads > 1 else map(work, parts)
        for done, result in enumerate(results, 1):
            progress.report(done / len(parts))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


class Runner(Protocol):
    """Whatever has threads to run work on."""

    def start(
        self,
        progress: Progress,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
        patience: float,
    ) -> None:
        """Run `work`, then call back on the caller's thread. Cancelled work fails as Cancelled.

        Work that ends within `patience` seconds calls back before this returns.
        """

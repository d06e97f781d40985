"""Long work: its progress, its cancelling, and who runs it."""

import time
from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")

CELLS_BETWEEN_REPORTS = 5_000  # about a millisecond of handling text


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

    def report(self, fraction: float) -> None:
        """`check`, and say how much is done."""
        self.check()
        self.fraction = fraction

    def stage(self, start: float, end: float) -> "Progress":
        """For a part of the work in Python loops, which takes the bar from `start` to `end`."""
        return _Stage(self, start, end)

    def share(self, place: int, count: int) -> "Progress":
        """For one of several equal stages."""
        return self.stage(place / count, (place + 1) / count)

    def quiet_stage(self) -> "Progress":
        """For a part of the work that is cancelled with it, but does not move the bar."""
        return _QuietStage(self, 0, 0)


class _Stage(Progress):
    def __init__(self, whole: Progress, start: float, end: float) -> None:
        super().__init__(whole.title)
        self._whole, self._start, self._end = whole, start, end

    def check(self) -> None:
        self._whole.check()

    def report(self, fraction: float) -> None:
        self._whole.report(self._start + (self._end - self._start) * min(fraction, 1.0))
        if not isinstance(self._whole, _Stage):
            time.sleep(0)  # hands the interpreter to the window at once, if it is waiting


class _QuietStage(_Stage):
    def report(self, fraction: float) -> None:
        self.check()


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

"""Long work: its progress, its cancelling, and who runs it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Cancelled(Exception):  # noqa: N818 - not an error: it only unwinds the work
    pass


class Task:
    """Shared between a piece of work and whoever waits for it."""

    def __init__(self, title: str = "", *, writes_file: bool = False) -> None:
        self.title = title
        self.writes_file = writes_file  # closing the window waits for such work
        self.fraction = 0.0
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, fraction: float) -> None:
        self.check()
        self.fraction = fraction

    def step(self) -> "Task":
        """A task for one part of this work: cancelled with it, but with progress of its own."""
        return _Step(self)


class _Step(Task):
    def __init__(self, whole: Task) -> None:
        super().__init__(whole.title)
        self._whole = whole

    def check(self) -> None:
        self._whole.check()


class Runner(Protocol):
    def start(
        self,
        task: Task,
        work: Callable[[Task], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
        patience: float,
    ) -> None:
        """Run `work`, then call back on the caller's thread. Cancelled work fails as Cancelled.

        Work that ends within `patience` seconds calls back before this returns.
        """

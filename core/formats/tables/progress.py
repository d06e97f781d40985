"""Reporting progress from Python loops that share the interpreter with a window."""

import time

from core.task import Task

CELLS_BETWEEN_PAUSES = 5_000


class Progress:
    """One stage of a task, which takes its bar from `start` to `end`."""

    def __init__(self, task: Task | None = None, start: float = 0.0, end: float = 1.0) -> None:
        self._task, self._start, self._end = task or Task(), start, end

    def report(self, fraction: float) -> None:
        self._task.report(self._at(fraction))
        time.sleep(0)  # hands the interpreter to the window at once, if it is waiting

    def check(self) -> None:
        self._task.check()

    def stage(self, start: float, end: float) -> "Progress":
        return Progress(self._task, self._at(start), self._at(end))

    def share(self, place: int, count: int) -> "Progress":
        return self.stage(place / count, (place + 1) / count)

    def _at(self, fraction: float) -> float:
        return self._start + (self._end - self._start) * min(fraction, 1.0)

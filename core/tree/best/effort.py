"""How long the search may go on."""

import time

from core.progress import Progress

_BETWEEN_LOOKS = 2_000


class OutOfTime(Exception):  # noqa: N818 - not an error: it only unwinds the search
    """The time limit has passed."""


class TurnOver(Exception):  # noqa: N818
    """One way of searching has had its share of the work, for now."""


class Effort:
    """Counts work in units of about a microsecond. Turns go by it, and so repeat exactly."""

    def __init__(self, seconds: float, progress: Progress) -> None:
        self._seconds, self._progress = seconds, progress.stage(0, 1)
        self._start = time.perf_counter()  # on Windows, `monotonic` moves in steps of 16 ms
        self._spent = self._next_look = 0
        self._turn_ends = float("inf")

    def start_turn(self, units: int) -> None:
        """Allow this much more work before TurnOver."""
        self._turn_ends = self._spent + units

    def spend(self, units: int) -> None:
        """Raises Cancelled, OutOfTime or TurnOver if the work should stop."""
        self._spent += units
        if self._spent < self._next_look:
            return
        self._next_look = self._spent + _BETWEEN_LOOKS
        used = (time.perf_counter() - self._start) / self._seconds
        self._progress.report(used)
        if used >= 1:
            raise OutOfTime
        if self._spent > self._turn_ends:
            raise TurnOver

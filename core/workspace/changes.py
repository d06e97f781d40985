"""What listeners are told, and what one view may ask another to point out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Flag, auto

from core.arrays import NO_ROWS, Ints
from core.explain.trace import Trace


class Change(Flag):
    """What has changed since listeners were last told."""

    OPENED = auto()  # another document altogether
    DOCUMENT = auto()
    FIT = auto()  # another tree, or more or less of it hidden
    SELECTION = auto()
    ROWS = auto()
    COLUMNS = auto()  # which are selected
    MARKS = auto()
    NOTICES = auto()  # the message and the notes
    FILE = auto()
    JOBS = auto()
    LEVEL = auto()
    FOREST = auto()  # it has come, or gone
    WHOSE_TREE = auto()  # one of the forest's has been opened, or closed
    NOTEBOOK = auto()  # told in place of DOCUMENT and FIT, when nothing else has changed
    CASE = auto()  # the one that is typed


@dataclass(frozen=True, eq=False)
class Marks:
    """These belong to the fit on show, and go when it does."""

    nearest_rows: Ints = field(default_factory=lambda: NO_ROWS)
    fading_nodes: frozenset[int] = frozenset()
    trace: Trace | None = None


class Listeners:
    """Changes that a listener makes are told after this round, so none is re-entered."""

    def __init__(self) -> None:
        self.all: list[Callable[[Change], None]] = []
        self.untold = Change(0)  # add to it to have several changes told as one
        self._is_telling = False

    @contextmanager
    def held(self) -> Iterator[None]:
        """What changes meanwhile is told at the end, as one."""
        was_telling, self._is_telling = self._is_telling, True
        try:
            yield
        finally:
            self._is_telling = was_telling
            self.tell()

    def tell(self, change: Change = Change(0)) -> None:
        """A listener's error is raised only when the others have heard, so none is left behind."""
        self.untold |= change
        if self._is_telling:
            return
        self._is_telling, errors = True, []
        try:
            while self.untold:
                change, self.untold = self.untold, Change(0)
                for listener in tuple(self.all):
                    try:
                        listener(change)
                    except Exception as error:
                        errors.append(error)
        finally:
            self._is_telling = False
        if errors:
            raise errors[0]

"""What listeners are told, and what one view may ask another to point out."""

from dataclasses import dataclass, field
from enum import Flag, auto

from core.arrays import NO_ROWS, Ints
from core.explain.trace import Trace


class Change(Flag):
    OPENED = auto()  # another document altogether
    DOCUMENT = auto()
    FIT = auto()
    SELECTION = auto()
    ROWS = auto()
    MARKS = auto()
    VEIL = auto()
    NOTICES = auto()  # the message and the notes
    FILE = auto()
    JOBS = auto()


@dataclass(frozen=True, eq=False)
class Marks:
    """These belong to the fit on show, and go when it does."""

    nearest_rows: Ints = field(default_factory=lambda: NO_ROWS)
    fading_nodes: frozenset[int] = frozenset()
    trace: Trace | None = None

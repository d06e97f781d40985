"""Where a column came from, which it keeps through every edit and in a project file."""

from dataclasses import dataclass
from enum import StrEnum


class Guess(StrEnum):
    """Something that Leafwise decided about a column, and that the user has not overruled."""

    TARGET_BY_PLACE = "target_by_place"


@dataclass(frozen=True)
class Origin:
    """All that a column knows of itself besides its name, role and cells."""

    header: str = ""  # its first name, once it has been renamed
    formula: str = ""  # that computes its cells, if one does
    guesses: tuple[Guess, ...] = ()

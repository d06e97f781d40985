"""Where a column came from, which it keeps through every edit and in a project file."""

from dataclasses import dataclass
from enum import StrEnum


class Guess(StrEnum):
    """Something that Leafwise decided about a column, and that the user has not overruled."""

    TARGET_BY_PLACE = "target_by_place"


class AsSource(StrEnum):
    """What became of a column's role when the target came to be computed from it."""

    SET_ASIDE = "set_aside"  # and it will be a feature again
    LEFT = "left"  # to the user


@dataclass(frozen=True)
class Origin:
    """All that a column knows of itself besides its name, role and cells."""

    header: str = ""  # its first name, once it has been renamed
    formula: str = ""  # that computes its cells, if one does
    as_source: AsSource | None = None  # while the target is computed from it
    guesses: tuple[Guess, ...] = ()

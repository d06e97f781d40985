"""Where a column came from, which it keeps through every edit and in a project file."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self


class Guess(StrEnum):
    """Something that Leafwise decided about a column, and that the user has not overruled."""

    # Its kind
    DATE = "date"
    SCALE = "scale"
    TOP_CODE = "top_code"
    CODES = "codes"
    UNIT = "unit"
    TOO_MANY_STRAYS = "too_many_strays"
    MISSING_CODE = "missing_code"
    KIND_OPEN = "kind_open"  # it is being typed, and is guessed at after each entry
    # Its role
    NO_HEADER = "no_header"
    IDENTIFIER = "identifier"
    ROW_COUNTER = "row_counter"
    ALL_DIFFERENT = "all_different"
    MANY_VALUES = "many_values"
    TIME_STAMP = "time_stamp"
    TARGET_BY_NAME = "target_by_name"
    TARGET_BY_PLACE = "target_by_place"
    ROLE_OPEN = "role_open"


_ALL = tuple(Guess)
KIND_GUESSES = _ALL[: _ALL.index(Guess.KIND_OPEN) + 1]
ROLE_GUESSES = _ALL[len(KIND_GUESSES) :]
OPEN_GUESSES = (Guess.KIND_OPEN, Guess.ROLE_OPEN)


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
    unit_form: str = ""  # how its numbers stood beside their unit, such as "{} cm"

    def with_guesses(self, *guesses: Guess) -> Self:
        """With these guesses as well."""
        return replace(self, guesses=tuple(dict.fromkeys((*self.guesses, *guesses))))

    def without(self, overruled: Collection[Guess]) -> Self:
        """With none of these guesses."""
        return replace(self, guesses=tuple(one for one in self.guesses if one not in overruled))

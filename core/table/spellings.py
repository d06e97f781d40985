"""A number column's cells as they were typed, so that 3.0 stays 3.0."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.arrays import TEXT, Ints, Mask, Texts, taken

_BLANK = -1


@dataclass(frozen=True, eq=False)
class Spellings:
    """Copying texts is slow, so every edited form of a column shares them and copies `places`."""

    original: Texts
    places: Ints  # by row: an index of `original`, or if negative, ~index of `later`
    later: tuple[str, ...] = ("",)

    @classmethod
    def of(cls, texts: Sequence[str] | Texts) -> Spellings:
        """From each row's text."""
        return cls(np.asarray(texts, TEXT), _in_order(len(texts)))

    def text(self, row: int) -> str:
        """One row's text."""
        place = self.places.item(row)
        return self.later[~place] if place < 0 else str(self.original[place])

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        """The texts of these rows, or of all."""
        places = self.places[rows]
        found: list[str] = self.original[places[places >= 0]].tolist()
        if len(found) == len(places):
            return found
        originals = iter(found)
        return [self.later[~place] if place < 0 else next(originals) for place in places.tolist()]

    def are_filled(self, rows: Ints) -> Mask:
        """Which of these rows have any text."""
        places = self.places[rows]
        found: Mask = places != _BLANK
        found[places >= 0] = self.original[places[places >= 0]] != ""
        return found

    def with_texts(self, rows: Ints, texts: Sequence[str]) -> Spellings:
        """A copy that has these texts in these rows."""
        index = {text: place for place, text in enumerate(self.later)}
        places = self.places.copy()
        places[rows] = [~index.setdefault(text, len(index)) for text in texts]
        return replace(self, places=places, later=tuple(index))

    def taking(self, rows: Ints) -> Spellings:
        """-1 makes a blank row."""
        return replace(self, places=taken(self.places, rows, _BLANK))


@lru_cache(1)
def _in_order(count: int) -> Ints:
    """Shared by all the columns of a newly read table."""
    return np.arange(count, dtype=np.int32)

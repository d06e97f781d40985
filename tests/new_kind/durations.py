"""A toy kind of column, as its module in `core/table/columns/` would be: durations, as "3m20s"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, nan
from typing import Any, ClassVar, Self

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.language import Message, tr
from core.table.cells import category_entry
from core.table.columns.base import BaseColumn
from core.table.columns.cuts import Comparison, CutQuestion, Scale
from core.table.columns.spelt import SpeltColumn
from core.table.spellings import Spellings
from core.words import quoted

_DURATION = re.compile(r"(\d+)m(\d+)s")
_READ_DURATION = f'''

def duration(value):
    found = re.fullmatch(r"{_DURATION.pattern}", tidy(value))
    return 60 * int(found[1]) + int(found[2]) if found else math.nan
'''


class DurationScale(Scale):
    """Whole seconds."""

    @property
    def grain(self) -> float:
        return 1

    def text(self, place: float) -> str:
        return "{}m{}s".format(*divmod(max(floor(place), 0), 60))

    def read(self, typed: str) -> float:
        if found := _DURATION.fullmatch(typed.strip()):
            return 60 * int(found[1]) + int(found[2])
        raise InputError(tr("{text} is not a duration.", text=quoted(typed)))


@dataclass(frozen=True, eq=False, kw_only=True)
class DurationColumn(SpeltColumn):
    """Each kept both as it was typed and in seconds."""

    kind: ClassVar[str] = "duration"
    kind_caption = Message("duration")
    kind_title = Message("Duration")
    holds_amounts = can_be_target = False

    @staticmethod
    def entry(typed: str) -> str:
        if text := category_entry(typed):
            DurationScale().read(text)
        return text

    @classmethod
    def of(cls, id: int, name: str, cells: Sequence[str]) -> Self:
        return cls(id=id, name=name, cells=Spellings.of(cells), values=_seconds(cells))

    @classmethod
    def recognised(cls, words: Sequence[str], cells: Callable[[], list[str]]) -> Self | None:
        return cls.of(0, "", cells()) if words and all(map(_DURATION.fullmatch, words)) else None

    @classmethod
    def loaded(cls, id: int, name: str, cells: list[str], extras: dict[str, Any]) -> Self:
        return cls.of(id, name, cells)

    @property
    def extras(self) -> dict[str, Any]:
        return {}

    def value(self, row: int) -> str | None:
        """A row's duration, or None for a blank."""
        return self.text(row) or None

    def with_cells(self, rows: Ints, entries: Sequence[str]) -> Self:
        values = self.values.copy()
        values[rows] = _seconds(entries)
        return replace(self, cells=self.cells.with_texts(rows, entries), values=values)

    @property
    def scale(self) -> DurationScale:
        return DurationScale()

    def entry_near(self, place: float, pixel: float) -> str:
        return self.scale.text(place + 0.5)

    def question_worded(
        self, comparison: Comparison, place: float, blanks_to: int | None = None
    ) -> CutQuestion:
        seconds = ceil(place) if comparison.cuts_before else floor(place)
        return DurationQuestion(self.id, self.name, seconds, blanks_to, comparison=comparison)

    def _cut_between(self, low: float, high: float) -> float:
        return (low + high) / 2

    @property
    def python_reader(self) -> tuple[str, ...]:
        return (_READ_DURATION,)

    @property
    def python_cell(self) -> str:
        return f"duration(row[{self.name!r}])"


@dataclass(frozen=True)
class DurationQuestion(CutQuestion):
    """How does it compare with this many seconds?"""

    form = "duration"

    seconds: int
    blanks_to: int | None = None

    def about(self, column: BaseColumn) -> Self | None:
        return replace(self, name=column.name) if isinstance(column, DurationColumn) else None

    @property
    def place(self) -> float:
        return self.seconds

    @property
    def scale(self) -> DurationScale:
        return DurationScale()

    def _json_fields(self) -> dict[str, Any]:
        return {"seconds": self.seconds, **super()._json_fields()}


def _seconds(cells: Sequence[str]) -> Floats:
    return np.array([DurationScale().read(cell) if cell else nan for cell in cells], np.float64)

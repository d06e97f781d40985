"""Columns of dates, times of day or both, and the question whether one is up to a given moment."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil, floor, inf
from typing import Any, ClassVar, Literal, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.language import Message, tr
from core.table.cells import tidy
from core.table.columns.base import BaseColumn
from core.table.columns.categories import CategoryColumn
from core.table.columns.cuts import CutQuestion, Scale
from core.table.columns.spelt import SpeltColumn
from core.table.dates import DateStyle, date_entry
from core.table.moments import DAY
from core.table.spellings import Spellings
from core.words import moment_text

Unit = Literal["Y", "M", "D", "m", "s"]  # NumPy's: year, month, day, minute and second
_SECONDS: dict[Unit, int] = {"s": 1, "m": 60, "D": DAY, "M": 31 * DAY, "Y": 366 * DAY}  # at most
_TICK_STEPS: dict[Unit, tuple[int, ...]] = {
    "s": (1, 5, 15, 30),
    "m": (1, 5, 15, 30, 60, 120, 180, 360, 720),
    "D": (1, 2, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000),
}
_EPOCH = datetime(1970, 1, 1)
_EARLIEST, _LATEST = (
    (end - _EPOCH) // timedelta(seconds=1) for end in (datetime.min, datetime.max)
)


@dataclass(frozen=True, eq=False, kw_only=True)
class DateColumn(SpeltColumn):
    """Moments, each kept both as it was typed and as seconds since 1970 began."""

    kind: ClassVar[str] = "date"
    kind_caption = Message("date")
    kind_title = Message("Date or time")
    holds_amounts = can_be_target = False

    style: DateStyle

    entry = staticmethod(date_entry)

    def entry_reader(self) -> Callable[[str], str]:
        style = self.style

        def read(typed: str) -> str:
            nonlocal style
            if text := date_entry(typed):
                style = style.admitting(text)
            return text

        return read

    @classmethod
    def of(cls, id: int, name: str, cells: Sequence[str], style: DateStyle | None = None) -> Self:
        """Whatever `style` leaves open, the cells decide. Raises InputError for one of another."""
        style, values = _read(cells, style or DateStyle())
        return cls(id=id, name=name, cells=Spellings.of(cells), values=values, style=style)

    @classmethod
    def loaded(cls, id: int, name: str, cells: list[str], extras: dict[str, Any]) -> Self:
        style = msgspec.convert(extras, DateStyle)
        if not 0 <= (style.day_starts or 0) < DAY:
            raise ValueError("day_starts")
        return cls.of(id, name, cells, style)

    @property
    def extras(self) -> dict[str, Any]:
        return asdict(self.style)

    def ordered_like(self, other: BaseColumn) -> Self:
        return self

    def value(self, row: int) -> str | None:
        """A row's moment as ISO text, or None for a blank."""
        return None if self.blanks[row] else self.scale.iso(self.values[row])

    @property
    def moments(self) -> NDArray[np.datetime64]:
        """Each row's moment, or NaT. Times of day alone fall on the first two days of 1970."""
        moments = np.nan_to_num(self.values).astype(np.int64).astype("datetime64[s]")
        moments[self.blanks] = np.datetime64("NaT", "s")
        return moments

    @property
    def has_date(self) -> bool:
        """False for times of day alone."""
        return self.style.has_date is not False

    @cached_property
    def has_time_of_day(self) -> bool:
        """Whether it holds times alone, or some date has a time other than midnight."""
        return not self.has_date or bool(np.any(self.values % DAY > 0))

    @cached_property
    def scale(self) -> DateScale:
        unit: Unit = "D"
        if self.has_time_of_day:
            unit = "s" if np.any(self.values % 60 > 0) else "m"
        elif len(filled := np.flatnonzero(~self.blanks)) and _is_month(self.text(filled[0])):
            moments = self.moments[filled]
            unit = "M" if np.all(moments == moments.astype("datetime64[M]")) else "D"
        return DateScale(unit, self.style)

    @cached_property
    def as_categories(self) -> CategoryColumn:
        """One category for each way that a moment is written."""
        column = CategoryColumn.of(self.id, self.name, self.texts())
        return column.headed(role=self.role, origin=self.origin)

    def entry_near(self, place: float, pixel: float) -> str:
        if not self.has_date:  # beyond either end of the day, a time would come round again
            start = self.style.day_starts or 0
            place = min(max(place, start + self.least_step), start + DAY - self.least_step)
        return self.scale.entry(place + self.least_step / 2)

    def question_up_to(self, place: float, blanks_to: int | None = None) -> DateQuestion:
        scale = self.scale
        return DateQuestion(
            self.id, self.name, scale.floor(place), scale.unit, self.style, blanks_to
        )

    def _cut_between(self, low: float, high: float) -> float:
        return (low + high) / 2

    def with_cells(self, rows: Ints, entries: Sequence[str]) -> Self:
        values = self.values.copy()
        style, values[rows] = _read(entries, self.style)
        return replace(self, cells=self.cells.with_texts(rows, entries), values=values, style=style)

    def with_day_first(self, day_first: bool) -> Self:
        """The same cells, read that way round. Raises InputError for one that cannot be."""
        wanted = replace(self.style, day_first=day_first, is_settled=True)
        style, values = _read(self.texts(), wanted)
        return replace(self, values=values, style=style)


@dataclass(frozen=True)
class DateScale(Scale):
    """Seconds since 1970 began, written to the finest unit that the column uses."""

    unit: Unit
    style: DateStyle

    @property
    def grain(self) -> float:
        return _SECONDS[self.unit]

    def after(self, place: float) -> float:
        return place + 1

    def floor(self, place: float) -> int:
        """The start of the unit that holds this place."""
        return int(self._moment(place).astype("datetime64[s]").astype(np.int64))

    def iso(self, place: float) -> str:
        """For files and other programs: 2026-04-28, 2026-04-28T21:30 or 21:30."""
        text = str(self._moment(place))
        return text.partition("T")[2] if self.style.has_date is False else text

    def _moment(self, place: float) -> np.datetime64:
        seconds = floor(min(max(place, _EARLIEST), _LATEST))
        moment: np.datetime64 = np.datetime64(seconds, "s").astype(f"datetime64[{self.unit}]")
        return moment

    def text(self, place: float) -> str:
        day = {"Y": "y", "M": "yMMM"}.get(self.unit, "yMMMd")  # not a message
        return moment_text(
            _EPOCH + timedelta(seconds=self.floor(place)),
            day="" if self.style.has_date is False else day,
            time={"m": "Hm", "s": "Hms"}.get(self.unit, ""),  # not a message
        )

    def range_text(self, name: str, above: float, at_most: float) -> str:
        if above == -inf:
            return tr("{column} up to {value}", column=name, value=self.text(at_most))
        if at_most == inf:
            return tr("{column} after {value}", column=name, value=self.text(above))
        first, last = self.text(above), self.text(at_most)
        return tr("{column} after {first} up to {last}", column=name, first=first, last=last)

    def values_text(self, above: float, at_most: float) -> str:
        if above == -inf:
            is_all = at_most == inf
            return tr("any time") if is_all else tr("{high} or earlier", high=self.text(at_most))
        if at_most == inf:
            return tr("after {low}", low=self.text(above))
        return tr("after {low} (up to {high})", low=self.text(above), high=self.text(at_most))

    def entry(self, place: float) -> str:
        return self.iso(place).replace("T", " ")

    def read(self, typed: str) -> float:
        _, (place,) = self.style.read([tidy(typed)])
        return place

    def ticks(self, low: float, high: float, most: int) -> dict[float, str]:
        has_date = self.style.has_date is not False
        steps = [
            (unit, step)
            for unit, steps in _TICK_STEPS.items()
            for step in steps
            if _SECONDS[unit] >= _SECONDS[self.unit] and (has_date or _SECONDS[unit] < DAY)
        ]
        wide_enough = (one for one in steps if _SECONDS[one[0]] * one[1] * most >= high - low)
        unit, step = next(wide_enough, steps[-1])
        coarse = replace(self, unit=unit)
        first, last = (int(coarse._moment(end).astype(np.int64)) for end in (low, high))
        start = first + -(first + 1970 * (unit == "Y")) % step
        moments = np.arange(start, last + 1, step).astype(f"datetime64[{unit}]")
        places = moments.astype("datetime64[s]").astype(np.int64).tolist()
        return {place: coarse.text(place) for place in places if place >= ceil(low)}


@dataclass(frozen=True)
class DateQuestion(CutQuestion):
    """Is it this moment, or earlier?"""

    form = "date"

    up_to: int  # seconds since 1970 began
    unit: Unit = field(compare=False)  # these two are the column's, when it was asked
    style: DateStyle = field(compare=False)
    blanks_to: int | None = None

    def about(self, column: BaseColumn) -> DateQuestion | None:
        if not isinstance(column, DateColumn) or column.style.has_date != self.style.has_date:
            return None
        # Times of day may since have come to start their day elsewhere.
        place = column.scale.place_of(self.last_second)
        return None if place is None else column.question_up_to(place, self.blanks_to)

    @property
    def cut_at(self) -> float:
        """Half a unit on, where no value of the column can lie."""
        return self.up_to + _SECONDS[self.unit] / 2

    @property
    def scale(self) -> DateScale:
        return DateScale(self.unit, self.style)

    @property
    def last_yes(self) -> float:
        # A case may be finer than the unit: noon on 4 May is still "up to 4 May".
        return self.scale.floor(self.up_to + _SECONDS[self.unit]) - 1

    @property
    def last_second(self) -> str:
        """The last moment that takes "yes", as ISO text."""
        return replace(self.scale, unit="s").iso(self.last_yes)

    @property
    def is_sound(self) -> bool:
        has_unit = self.style.has_date is not False or _SECONDS[self.unit] < DAY
        return super().is_sound and has_unit and _EARLIEST <= self.up_to <= _LATEST

    def _json_fields(self) -> dict[str, Any]:
        return {"up_to": self.scale.iso(self.up_to), **super()._json_fields()}


def _read(cells: Sequence[str], style: DateStyle) -> tuple[DateStyle, Floats]:
    """The style once it has met these cells, and their values."""
    distinct = [text for text in dict.fromkeys(cells) if text]
    style, seconds = style.read(distinct)
    value_of = dict(zip(["", *distinct], [np.nan, *seconds], strict=True))
    return style, np.array([value_of[text] for text in cells], np.float64)


def _is_month(text: str) -> bool:
    """Whether this date is written without a day."""
    return len(re.findall(r"\d+|[^\W\d]{3,}", text)) == 2

"""Columns of dates, times of day or both, and the question on which side of a moment one lies."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil, floor
from typing import Any, ClassVar, Literal, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.errors import InputError
from core.language import Message, tr, tr_as
from core.table import moments as reading
from core.table.cells import BLANK_IN_NUMBERS, tidy
from core.table.columns.base import BaseColumn, indented
from core.table.columns.cuts import BOTTOM, TOP, Comparison, Cut, CutQuestion, RangeWordings, Scale
from core.table.columns.spelt import SpeltColumn
from core.table.dates import DateStyle, calendar_names, date_entry, is_day_first_here, style_of
from core.table.formula_sort import Sort
from core.table.moments import DAY
from core.table.origin import Guess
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
_FIRST_LOOK = 30  # different texts, before a whole column is read as dates
_EPOCH = datetime(1970, 1, 1)
_EARLIEST, _LATEST = (
    (end - _EPOCH) // timedelta(seconds=1) for end in (datetime.min, datetime.max)
)
_COLUMN_BETWEEN: RangeWordings = {
    ",]": Message("{column} up to {high}"),
    ",)": Message("{column} before {high}"),
    "(,": Message("{column} after {low}"),
    "[,": Message("{column} no earlier than {low}"),
    "(,]": Message("{column} after {low} up to {high}"),
    "(,)": Message("{column} after {low} but before {high}"),
    "[,]": Message("{column} from {low} up to {high}"),
    "[,)": Message("{column} from {low} but before {high}"),
}
_MOMENTS_BETWEEN: RangeWordings = {
    ",]": Message("{high} or earlier"),
    ",)": Message("before {high}"),
    "(,": Message("after {low}"),
    "[,": Message("{low} or later"),
    "(,]": Message("after {low} (up to {high})"),
    "(,)": Message("after {low} (before {high})"),
    "[,]": Message("{low} or later (up to {high})"),
    "[,)": Message("{low} or later (before {high})"),
}

_READ_MOMENT = '''

def moment(value, day_first=None, day_starts=None):
    """The cell as seconds since 1970 began. A blank or any other text is NaN."""
    written, seconds = split_clock(tidy(value))
    if day_starts is not None:  # a time of day alone
        return math.nan if written or seconds is None else (seconds - day_starts) % DAY
    usual = "." in written or SLASHES_DAY_FIRST
    orders = [usual, not usual] if day_first is None else [day_first]
    for day in [*(day_in_figures(written, one) for one in orders), day_in_words(written, NAMES)]:
        if day is not None:
            return day * DAY + (seconds or 0)
    return math.nan
'''  # not a message


@dataclass(frozen=True, eq=False, kw_only=True)
class DateColumn(SpeltColumn):
    """Moments, each kept both as it was typed and as seconds since 1970 began."""

    kind: ClassVar[str] = "date"
    kind_caption = Message("date")
    kind_title = Message("Date or time")
    holds_amounts = can_be_target = False
    python_imports = ("datetime",)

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
    def recognised(cls, words: Sequence[str], cells: Callable[[], list[str]]) -> Self | None:
        if style_of(words[:_FIRST_LOOK]) is None:
            return None
        entries = ["" if cell.lower() in BLANK_IN_NUMBERS else cell for cell in cells()]
        try:
            return cls.of(0, "", entries).guessed(Guess.DATE)
        except InputError:
            return None

    @classmethod
    def loaded(cls, id: int, name: str, cells: list[str], extras: dict[str, Any]) -> Self:
        style = msgspec.convert(extras, DateStyle)
        if not 0 <= (style.day_starts or 0) < DAY:
            raise ValueError("day_starts")
        return cls.of(id, name, cells, style)

    @property
    def extras(self) -> dict[str, Any]:
        return asdict(self.style)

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

    @property
    def figures(self) -> dict[str, str]:
        return dict(zip((tr("Earliest"), tr("Latest")), super().figures.values(), strict=True))

    @property
    def tells_rows_apart(self) -> Guess | None:
        return Guess.TIME_STAMP if self.has_date and self.has_time_of_day else None

    @property
    def formula_sort(self) -> Sort:
        return Sort.DATE if self.has_date else Sort.TIME

    @property
    def python_reader(self) -> tuple[str, ...]:
        return _python_calendar(), _READ_MOMENT

    @property
    def python_cell(self) -> str:
        moment = self.python_moment(f"row[{self.name!r}]")
        return f"{moment} + {start}" if (start := self.style.day_starts) else moment

    def python_moment(self, text: str) -> str:
        """The expression that reads another's text in this column's style."""
        style = {"day_first": self.style.day_first, "day_starts": self.style.day_starts}
        options = [f"{name}={value!r}" for name, value in style.items() if value is not None]
        return f"moment({', '.join([text, *options])})"

    @property
    def plain_numbers(self) -> tuple[Floats, str]:
        if not self.has_time_of_day:
            return self.values / DAY, tr("{column} counts days from 1970-01-01.", column=self.name)
        if not self.has_date:
            meaning = tr("{column} counts minutes from midnight.", column=self.name)
            return self.values / 60, meaning
        # Counted from 1970, they would have more digits than a 32-bit float holds.
        start = self.span[0] // DAY * DAY
        day = np.datetime64(int(start // DAY), "D")
        meaning = tr("{column} counts minutes from {day}, 00:00.", column=self.name, day=str(day))
        return (self.values - start) / 60, meaning

    def entry_near(self, place: float, pixel: float) -> str:
        if not self.has_date:  # beyond either end of the day, a time would come round again
            start = self.style.day_starts or 0
            place = min(max(place, start + self.least_step), start + DAY - self.least_step)
        return self.scale.entry(place + self.least_step / 2)

    def question_worded(
        self, comparison: Comparison, place: float, blanks_to: int | None = None
    ) -> DateQuestion:
        scale = self.scale
        start = scale.floor(place)
        if comparison.cuts_before and start < place:
            start = scale.floor(scale.following(place))
        return DateQuestion(
            self.id, self.name, start, scale.unit, self.style, blanks_to, comparison=comparison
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

    def floor(self, place: float) -> int:
        """The start of the unit that holds this place."""
        return int(self._moment(place).astype("datetime64[s]").astype(np.int64))

    def following(self, place: float) -> int:
        """The start of the unit after the one that holds this place."""
        return int((self._moment(place) + 1).astype("datetime64[s]").astype(np.int64))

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

    def caption(self, comparison: Comparison) -> str:
        return {
            Comparison.AT_MOST: tr_as("of a date", "is up to"),
            Comparison.LESS_THAN: tr("is before"),
            Comparison.MORE_THAN: tr("is after"),
            Comparison.AT_LEAST: tr("is no earlier than"),
        }[comparison]

    def range_text(self, name: str, low: Cut, high: Cut) -> str:
        return self._between(_COLUMN_BETWEEN, low, high, column=name)

    def values_text(self, low: Cut, high: Cut) -> str:
        is_all = (low, high) == (BOTTOM, TOP)
        return tr("any time") if is_all else self._between(_MOMENTS_BETWEEN, low, high)

    def beyond_name(self, name: str, value: str) -> str:
        return tr("{column} after {value}", column=name, value=value)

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
    """Is it up to this moment, or before it, or after it, or no earlier?"""

    form = "date"

    moment: int  # the start of a unit, in seconds since 1970 began
    unit: Unit = field(compare=False)  # these two are the column's, when it was asked
    style: DateStyle = field(compare=False)
    blanks_to: int | None = None

    def about(self, column: BaseColumn) -> DateQuestion | None:
        if not isinstance(column, DateColumn) or column.style.has_date != self.style.has_date:
            return None
        # Times of day may since have come to start their day elsewhere.
        place = column.scale.place_of(self.deciding_second)
        if place is None:
            return None
        return column.question_worded(self.comparison, place, self.blanks_to)

    @property
    def place(self) -> float:
        return self.moment

    @property
    def scale(self) -> DateScale:
        return DateScale(self.unit, self.style)

    @property
    def last_low(self) -> float:
        # A case may be finer than the unit: noon on 4 May is still "up to 4 May".
        is_before = self.comparison.cuts_before
        return (self.moment if is_before else self.scale.following(self.moment)) - 1

    @property
    def deciding_second(self) -> str:
        """The second that the comparison is with, as ISO text: its unit's first or last."""
        return replace(self.scale, unit="s").iso(self.last_low + self.comparison.cuts_before)

    @property
    def is_sound(self) -> bool:
        has_unit = self.style.has_date is not False or _SECONDS[self.unit] < DAY
        return super().is_sound and has_unit and _EARLIEST <= self.moment <= _LATEST

    def python_test(self, column: BaseColumn, branch: int) -> str:
        assert isinstance(column, DateColumn)
        cell, named = map(column.python_moment, (f"row[{self.name!r}]", repr(self.deciding_second)))
        return f"{cell} {self.comparison.operator(branch)} {named}"

    def _json_fields(self) -> dict[str, Any]:
        return {"up_to": self.scale.iso(self.moment), **super()._json_fields()}


def _read(cells: Sequence[str], style: DateStyle) -> tuple[DateStyle, Floats]:
    """The style once it has met these cells, and their values."""
    distinct = [text for text in dict.fromkeys(cells) if text]
    style, seconds = style.read(distinct)
    value_of = dict(zip(["", *distinct], [np.nan, *seconds], strict=True))
    return style, np.array([value_of[text] for text in cells], np.float64)


def _python_calendar() -> str:
    """The source that Leafwise itself reads dates with, less its imports, and what it needs."""
    source = inspect.getsource(reading).split("\n\n", 2)[2]
    names = ", ".join(f"{name!r}:{number}" for name, number in calendar_names().items())
    lines = indented(line.replace(":", ": ") for line in textwrap.wrap(names, 76))
    return f"\n\n{source}\n\nNAMES = {{\n{lines}}}\nSLASHES_DAY_FIRST = {is_day_first_here()}\n"


def _is_month(text: str) -> bool:
    """Whether this date is written without a day."""
    return len(re.findall(r"\d+|[^\W\d]{3,}", text)) == 2

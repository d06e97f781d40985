"""How a column writes its dates and times, and what each cell then stands for."""

from __future__ import annotations

import locale
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from babel import Locale, UnknownLocaleError

from core.errors import InputError
from core.language import language, tr
from core.progress import heed_cancel
from core.table.cells import BLANK_IN_NUMBERS, category_entry
from core.table.moments import DAY, NAMED, YEAR_LAST, day_in_figures, day_in_words, split_clock
from core.words import quoted

_LANGUAGES_READ = ("en", "en_GB", "de", "es")


class _Day(NamedTuple):
    """A date as days since 1970, read each way round. None where there is no such date."""

    if_day_first: int | None
    if_month_first: int | None
    mark: str = ""  # between the day and the month, where their order is a matter of custom

    def number(self, day_first: bool | None) -> int:
        """Read the way round of a style that has admitted it."""
        number = self.if_day_first if day_first else self.if_month_first
        assert number is not None
        return number


@dataclass(frozen=True)
class DateStyle:
    """What a column's cells have shown of how it is written. None stands for nothing yet."""

    has_date: bool | None = None  # False for times of day alone
    day_first: bool | None = None  # in dates such as 03/04/2026
    is_settled: bool = True  # False if only the user's locale decided `day_first`
    day_starts: int | None = None  # for times of day: the seconds after midnight of the earliest

    def admitting(self, text: str) -> DateStyle:
        """With whatever this cell settles. Raises InputError if it cannot be of this style."""
        day, _ = _parts(text)
        if self.has_date is None:
            return replace(self, has_date=day is not None).admitting(text)
        if day is None:
            if self.has_date:
                raise InputError(tr("{text} is a time without a date.", text=quoted(text)))
            return self
        if not self.has_date:
            raise InputError(tr("{text} is not a time of day alone.", text=quoted(text)))
        if day.if_month_first is None and self.day_first is False:
            message = tr("{text} is not a date here, where the month is first.", text=quoted(text))
            raise InputError(message)
        if day.if_day_first is None and self.day_first:
            message = tr("{text} is not a date here, where the day is first.", text=quoted(text))
            raise InputError(message)
        if self.day_first is None and None in day:
            return replace(self, day_first=day.if_month_first is None)
        return self

    def read(self, texts: Iterable[str]) -> tuple[DateStyle, list[int]]:
        """The style with all decided that these cells need, and each as seconds since 1970 began.

        Raises InputError at the first that does not fit.
        """
        style, cells, days = self, [], set()
        for text in texts:
            heed_cancel()
            cells.append(parts := _parts(text))
            if parts[0] not in days:
                days.add(parts[0])
                style = style.admitting(text)
        if None in days:
            times = [seconds % DAY for _, seconds in cells]
            start = _middle_of_longest_gap(times) if style.day_starts is None else style.day_starts
            return replace(style, day_starts=start), [start + (one - start) % DAY for one in times]
        marks = {day.mark for day in days if day and day.mark}
        if style.day_first is None and "." in marks:
            style = replace(style, day_first=True)
        elif style.day_first is None and marks:
            style = replace(style, day_first=is_day_first_here(), is_settled=False)
        midnights = {day: day.number(style.day_first) * DAY for day in days if day}
        return style, [midnights[day] + seconds for day, seconds in cells if day]


def style_of(texts: Iterable[str]) -> DateStyle | None:
    """How these cells are written. None unless all that are filled are dates, or all are times."""
    try:
        style, _ = DateStyle().read(filter(None, map(_unless_blank, texts)))
    except InputError:
        return None
    return None if style.has_date is None else style


def date_entry(typed: str) -> str:
    """What a date cell holds once this is typed into it; empty for a blank."""
    if text := _unless_blank(typed):
        _parts(text)
    return text


def is_day_first_here() -> bool:
    """Whether the user's system writes the day before the month."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # Alone among the ways to ask, this one knows the region on Windows as well.
        home = language().locale
        with suppress(ValueError, TypeError, UnknownLocaleError):
            home = Locale.parse(locale.getdefaultlocale(("LC_ALL", "LC_TIME", "LANG"))[0])
    pattern = home.date_formats["short"].pattern
    return bool(pattern.index("d") < pattern.index("M"))


@cache
def calendar_names() -> dict[str, int]:
    """In lower case: each month's names with its number, and each weekday's with 0."""
    names: dict[str, int] = {}
    for one in map(Locale.parse, _LANGUAGES_READ):
        for use in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                months = {name: number for number, name in one.months[use][width].items()}
                for name, number in (
                    dict.fromkeys(one.days[use][width].values(), 0) | months
                ).items():
                    key = name.lower().rstrip(".")
                    names[key] = number or names.get(key, 0)
    return names | {"mrz": 3}  # as spreadsheets shorten März


def _unless_blank(typed: str) -> str:
    text = category_entry(typed)
    return "" if text.lower() in BLANK_IN_NUMBERS else text


def _parts(text: str) -> tuple[_Day | None, int]:
    """The date, if there is one, and the time of day. Raises InputError if it is neither."""
    written, seconds = split_clock(text) if len(text) < 80 else (text, None)
    if not written and seconds is not None:
        return None, seconds
    if day := len(written) < 80 and _day(written):
        return day, seconds or 0
    raise InputError(
        tr("{text} is not a date or a time, such as 2026-04-28 or 21:30.", text=quoted(text))
    )


@lru_cache(4096)
def _day(text: str) -> _Day | None:
    if NAMED.fullmatch(text.lower()):  # the names take a moment to load
        number = day_in_words(text, calendar_names())
        day = _Day(number, number)
    elif found := YEAR_LAST.fullmatch(text):
        day = _Day(day_in_figures(text, True), day_in_figures(text, False), found[2].strip())
    else:
        number = day_in_figures(text, True)
        day = _Day(number, number)
    return None if day.if_day_first is None and day.if_month_first is None else day


def _middle_of_longest_gap(times: list[int]) -> int:
    """A new time then falls at the end of the day that it is nearer to. Night wins a tie."""
    ascending = np.unique(times)
    gaps = np.diff(ascending, prepend=ascending[-1] - DAY)
    longest = int(gaps.argmax())
    return int(ascending[longest] - gaps[longest] // 2) // 60 * 60 % DAY

"""Reading a date or a time of day. Exported Python carries this source, so it stands alone."""

import datetime
import re

DAY = 86_400  # seconds
EPOCH = datetime.date(1970, 1, 1).toordinal()
CLOCK = re.compile(
    r"(?<![^\sT,])(\d\d?)(?::([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?|(?=\s*[ap]\.?\s*m))"
    r"\s*(?:([ap])\.?\s*m\b\.?|uhr|h\b)?\s*(?-i:[A-Z]{1,5})?\s*(?:[+-]\d\d?(?::?\d\d)?)?$",
    re.IGNORECASE,
)
YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)|(\d{4})-(\d\d)")
YEAR_LAST = re.compile(r"(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|(?<!\.\d\.)\d\d)")
NAMED = re.compile(
    r"(?:(?P<weekday>[^\W\d]+)\.?,? )??"
    r"(?:(?P<before>\d\d?)(?:st|nd|rd|th|\.)?(?: de | of |[-/ ])?)?"
    r"(?P<month>[^\W\d]{3,})\.?(?: (?P<after>\d\d?)(?:st|nd|rd|th)?)?"
    r"(?:,? (?:de )?|[-/]|(?<!\d))(?P<year>\d{4}|\d\d)"
)


def split_clock(text: str) -> tuple[str, int | None]:
    """What stands before the time of day, and that time in seconds. A time zone is passed over."""
    clock = CLOCK.search(text, text.find(":") - 2)
    if not clock:
        return text, None
    hour, half = int(clock[1]), (clock[4] or "").lower()
    seconds = 60 * int(clock[2] or 0) + int(clock[3] or 0)
    if 3600 * hour + seconds > DAY or (half == "a" and hour > 12):
        return text, None
    if half:
        hour = hour % 12 + 12 * (half == "p")
    day = text[: clock.start()].rstrip(" ,").removesuffix("T").removesuffix(" at")
    return day, 3600 * hour + seconds


def day_number(year: str, month: str | int, day: str | int) -> int | None:
    """Days since 1970, if there is such a date. Years of two digits run from 1969 to 2068."""
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
    try:
        return datetime.date(century + int(year), int(month), int(day)).toordinal() - EPOCH
    except ValueError:
        return None


def day_in_figures(text: str, day_first: bool) -> int | None:
    """The day that 2026-04-03 or 03/04/2026 stands for, or None for any other text."""
    if found := YEAR_FIRST.fullmatch(text):
        return day_number(found[1] or found[5], found[3] or found[6], found[4] or 1)
    if re.fullmatch(r"[12]\d{7}", text):
        return day_number(text[:4], text[4:6], text[6:])
    if found := YEAR_LAST.fullmatch(text):
        day, month = found.group(1, 3) if day_first else found.group(3, 1)
        return day_number(found[4], month, day)
    return None


def day_in_words(text: str, names: dict[str, int]) -> int | None:
    """The day that 3 April 2026 stands for. `names` has each month's number, and 0 for weekdays."""
    found = NAMED.fullmatch(text.lower())
    if not found or (found["weekday"] and found["weekday"] not in names):
        return None
    days = [day for day in found.group("before", "after") if day]
    if len(days) > 1 or (not days and len(found["year"]) < 4):  # "May 26" has no year
        return None
    return day_number(found["year"], names.get(found["month"], 0), days[0] if days else 1)

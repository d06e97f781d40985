"""Orders that a column's values plainly have: a common scale, or numbers with a top code."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Any

from core.places import RESOURCES
from core.table.notation import Notation

MOST_STEPS = 40  # no scale has more, even with two spellings of each
_FEWEST_STEPS = 3
_MOST_CODED_NUMBERS = 20
_CODE = re.compile(r"(\D*?)(-?\d+(?:[.,]\d+)?)(\D*)", re.ASCII)
_SIGN_OR_WORD = re.compile(r"[+<>≤≥]|[^\W\d_]+")


def scale_order(values: Collection[str]) -> tuple[str, ...]:
    """These different values from low to high, if they are all on one scale; otherwise nothing."""
    if not _FEWEST_STEPS <= len(values) <= MOST_STEPS:
        return ()
    keys = {value: _key(value) for value in values}
    for scale in _scales():
        if all(key in scale for key in keys.values()):
            steps = {value: scale[key] for value, key in keys.items()}
            if len(set(steps.values())) >= _FEWEST_STEPS:
                return tuple(sorted(sorted(values), key=steps.__getitem__))
    return ()


def coded_order(values: Collection[str], notation: Notation) -> tuple[str, ...]:
    """These different values in order, if they are a few numbers and a top or bottom code."""
    if len(values) > _MOST_CODED_NUMBERS + 2:
        return ()
    numbers = {value: float(number) for value in values if (number := notation.number(value))}
    if len(numbers) < 2:
        return ()
    ends = {
        code: _end(code, min(numbers.values()), max(numbers.values()))
        for code in values
        if code not in numbers
    }
    if sorted(ends.values()) not in ([-1], [1], [-1, 1]):
        return ()
    return tuple(sorted(values, key=lambda value: (ends.get(value, 0), numbers.get(value, 0))))


def _end(code: str, lowest: float, highest: float) -> int:
    """1 if the text stands for what lies above these numbers, -1 if below, and 0 if neither."""
    found = _CODE.fullmatch(code)
    marks = set(map(_key, _SIGN_OR_WORD.findall(code))) if found else set()
    if not found or not marks:
        return 0
    number = float(found[2].replace(",", "."))
    if number > highest or (number == highest and marks & _spellings(_file()["above"])):
        return 1
    is_below = number < lowest or (number == lowest and marks & _spellings(_file()["below"]))
    return -1 if is_below else 0


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "scales.toml").read_text("utf-8"))


@cache
def _scales() -> list[dict[str, int]]:
    """For each scale, the step of each spelling."""
    return [
        {spelling: place for place, step in enumerate(steps) for spelling in _spellings(step)}
        for of_language in _file()["scales"].values()
        for steps in of_language.values()
    ]


def _spellings(step: str) -> set[str]:
    return set(map(_key, step.split("|")))


def _key(text: str) -> str:
    """Without letter case, accents, or the marks between words."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"[^\s.,/_\-]+", re.sub("[\u0300-\u036f]", "", letters)))

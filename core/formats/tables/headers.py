"""Telling a header, or a row of units, from data by the rows below it."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from core.formats.tables.numbers import Notation, shapes_of
from core.formats.tables.sheet import Row
from core.table.cells import tidy

_JUDGED_COLUMNS = 60
_YEAR = re.compile(r"(?:1[89]|20|21)\d\d")
_WIDEST_YEAR_STEP = 50
_WHOLE = re.compile(r"[0-9]{1,9}")
_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_entry = Notation().entry


class _Fit(Enum):
    """How a cell compares with those below it."""

    BLANK = auto()
    NUMBER = auto()  # over numbers, or over nothing
    TEXT_OVER_NUMBERS = auto()
    RECURS = auto()  # itself or, like a date, in its pattern of digits
    NEW = auto()  # though the cells below repeat each other
    UNKNOWN = auto()


class RowInContext:
    def __init__(self, row: Row, below: Sequence[Row]) -> None:
        places = range(len(row))
        if len(row) > _JUDGED_COLUMNS:
            places = range(len(row) - 1, -1, -(len(row) // _JUDGED_COLUMNS))[::-1]
        self._cells = [tidy(row[place]) for place in places]
        self._columns = [
            [tidy(other[place]) for other in below if place < len(other)] for place in places
        ]
        self._fits = list(map(_fit, self._cells, self._columns))

    @property
    def is_data(self) -> bool:
        count = self._fits.count
        if self._numbers_are_labels():
            return False
        if count(_Fit.NUMBER) or count(_Fit.TEXT_OVER_NUMBERS):
            return count(_Fit.NUMBER) > count(_Fit.TEXT_OVER_NUMBERS)
        return count(_Fit.RECURS) > count(_Fit.NEW)

    @property
    def heads_numbers(self) -> bool:
        return _Fit.TEXT_OVER_NUMBERS in self._fits and not self.is_data

    @property
    def is_doubtful_header(self) -> bool:
        return _Fit.RECURS in self._fits and not self.heads_numbers

    @property
    def is_units(self) -> bool:
        """Text over the number columns, and over the others nothing that could be a value."""
        units = self._fits.count(_Fit.TEXT_OVER_NUMBERS)
        if not units or _Fit.NUMBER in self._fits or _Fit.RECURS in self._fits:
            return False
        others = [
            cell
            for cell, fit in zip(self._cells, self._fits, strict=True)
            if fit in (_Fit.NEW, _Fit.UNKNOWN) and cell != "-" and not _BRACKETED.fullmatch(cell)
        ]
        return units > 1 or not others

    def _numbers_are_labels(self) -> bool:
        """Years, or an even count such as 0, 1, 2, over values of another sort."""
        places = [place for place, fit in enumerate(self._fits) if fit is _Fit.NUMBER]
        cells = [self._cells[place] for place in places]
        if not cells or not all(map(_WHOLE.fullmatch, cells)) or len(set(cells)) < len(cells):
            return False
        below = [cell for place in places for cell in self._columns[place] if _entry(cell)]
        steps = {int(right) - int(left) for left, right in pairwise(cells)}
        is_count = len(cells) > 2 and len(steps) == 1
        if _Fit.RECURS in self._fits:
            return False
        has_names = _Fit.TEXT_OVER_NUMBERS in self._fits or _Fit.NEW in self._fits
        are_near = all(abs(step) <= _WIDEST_YEAR_STEP for step in steps)
        if all(map(_YEAR.fullmatch, cells)) and are_near:
            return is_count or 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in below) <= len(below)
        return is_count and (has_names or 2 * sum(map(str.isdecimal, below)) < len(below))


def _fit(cell: str, column: list[str]) -> _Fit:
    entry = _entry(cell)
    if entry == "" and not cell.isalpha():  # NA could be a name
        return _Fit.BLANK
    shapes = shapes_of("\0".join(column))
    entry_of = {shape: _entry(shape) for shape in set(shapes)}
    numbers = sum(bool(entry_of[shape]) for shape in shapes)
    texts = sum(entry_of[shape] is None for shape in shapes)
    if entry and numbers >= texts:
        return _Fit.NUMBER
    if numbers > texts:
        # Among categories such as 2, 4 and "more", the word is no sign of a header.
        if entry == "":
            return _Fit.BLANK
        return _Fit.RECURS if column.count(cell) > 1 else _Fit.TEXT_OVER_NUMBERS
    shape = shapes_of(cell)[0]
    if cell in column or (any(map(str.isdigit, cell)) and 2 * shapes.count(shape) > len(shapes)):
        return _Fit.RECURS
    filled = list(filter(None, column))
    return _Fit.NEW if 2 * len(set(filled)) <= len(filled) != 0 else _Fit.UNKNOWN

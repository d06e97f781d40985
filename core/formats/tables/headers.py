"""Telling a header, or a row of units, from data by the rows below it."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from core.formats.tables.sheet import Row
from core.table.cells import tidy
from core.table.notation import Notation, shapes_of

_JUDGED_COLUMNS = 60
_YEAR = re.compile(r"(?:1[89]|20|21)\d\d")
_WIDEST_YEAR_STEP = 50
_WHOLE = re.compile(r"[0-9]{1,9}")
_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_entry = Notation().entry


class _Likeness(Enum):
    """How a cell compares with those below it."""

    BLANK = auto()
    NUMBER = auto()  # over numbers, or over nothing
    TEXT_OVER_NUMBERS = auto()
    RECURS = auto()  # itself or, like a date, in its pattern of digits
    NEW = auto()  # though the cells below repeat each other
    UNKNOWN = auto()


class RowInContext:
    """A row, judged cell by cell against the rows below it."""

    def __init__(self, row: Row, below: Sequence[Row]) -> None:
        places = range(len(row))
        if len(row) > _JUDGED_COLUMNS:
            places = range(len(row) - 1, -1, -(len(row) // _JUDGED_COLUMNS))[::-1]
        self._cells = [tidy(row[place]) for place in places]
        self._columns = [
            [tidy(other[place]) for other in below if place < len(other)] for place in places
        ]
        self._likenesses = list(map(_likeness, self._cells, self._columns))

    @property
    def is_data(self) -> bool:
        """Whether it is more like the rows below than like their header."""
        count = self._likenesses.count
        if self._numbers_are_labels():
            return False
        if count(_Likeness.NUMBER) or count(_Likeness.TEXT_OVER_NUMBERS):
            return count(_Likeness.NUMBER) > count(_Likeness.TEXT_OVER_NUMBERS)
        return count(_Likeness.RECURS) > count(_Likeness.NEW)

    @property
    def heads_numbers(self) -> bool:
        """Whether it is a header with a name over at least one number column."""
        return _Likeness.TEXT_OVER_NUMBERS in self._likenesses and not self.is_data

    @property
    def is_sure_header(self) -> bool:
        """Whether it names number columns, or is unlike cells that repeat each other."""
        return self.heads_numbers or (_Likeness.NEW in self._likenesses and not self.is_data)

    @property
    def is_doubtful_header(self) -> bool:
        """Whether a cell of it recurs below, and no number column shows it to be a header."""
        return _Likeness.RECURS in self._likenesses and not self.heads_numbers

    @property
    def is_units(self) -> bool:
        """Text over the number columns, and over the others nothing that could be a value."""
        units = self._likenesses.count(_Likeness.TEXT_OVER_NUMBERS)
        if set(self._cells) - {""} == {"-"}:
            return True
        if (
            not units
            or _Likeness.NUMBER in self._likenesses
            or _Likeness.RECURS in self._likenesses
        ):
            return False
        others = [
            cell
            for cell, likeness in zip(self._cells, self._likenesses, strict=True)
            if likeness in (_Likeness.NEW, _Likeness.UNKNOWN)
            and cell != "-"
            and not _BRACKETED.fullmatch(cell)
        ]
        return units > 1 or not others

    def _numbers_are_labels(self) -> bool:
        """Years, or an even count such as 0, 1, 2, over values of another sort."""
        places = [
            place for place, likeness in enumerate(self._likenesses) if likeness is _Likeness.NUMBER
        ]
        cells = [self._cells[place] for place in places]
        if not cells or not all(map(_WHOLE.fullmatch, cells)) or len(set(cells)) < len(cells):
            return False
        below = [cell for place in places for cell in self._columns[place] if _entry(cell)]
        steps = {int(right) - int(left) for left, right in pairwise(cells)}
        is_count = len(cells) > 2 and len(steps) == 1
        if _Likeness.RECURS in self._likenesses:
            return False
        has_names = (
            _Likeness.TEXT_OVER_NUMBERS in self._likenesses or _Likeness.NEW in self._likenesses
        )
        are_near = all(abs(step) <= _WIDEST_YEAR_STEP for step in steps)
        if all(map(_YEAR.fullmatch, cells)) and are_near:
            return is_count or 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in below) <= len(below)
        return is_count and (has_names or 2 * sum(map(str.isdecimal, below)) < len(below))


def _likeness(cell: str, column: list[str]) -> _Likeness:
    entry = _entry(cell)
    if entry == "" and not cell.isalpha():  # NA could be a name
        return _Likeness.BLANK
    shapes = shapes_of("\0".join(column))
    entry_of = {shape: _entry(shape) for shape in set(shapes)}
    numbers = sum(bool(entry_of[shape]) for shape in shapes)
    texts = sum(entry_of[shape] is None for shape in shapes)
    if entry and numbers >= texts:
        return _Likeness.NUMBER
    if numbers > texts:
        # Among categories such as 2, 4 and "more", the word is no sign of a header.
        if entry == "":
            return _Likeness.BLANK
        return _Likeness.RECURS if column.count(cell) > 1 else _Likeness.TEXT_OVER_NUMBERS
    shape = shapes_of(cell)[0]
    if cell in column or (any(map(str.isdigit, cell)) and 2 * shapes.count(shape) > len(shapes)):
        return _Likeness.RECURS
    filled = list(filter(None, column))
    return _Likeness.NEW if 2 * len(set(filled)) <= len(filled) != 0 else _Likeness.UNKNOWN

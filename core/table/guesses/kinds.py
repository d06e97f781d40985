"""A column's kind: one that knows its own cells, as dates do; ordered; number; or category."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.progress import Progress
from core.table.cells import CURRENCIES, tidy
from core.table.columns import CategoryColumn, Column, Kind, NumberColumn, OrderedColumn
from core.table.guesses.scales import coded_order, scale_order
from core.table.notation import Notation, Survey, read_numbers
from core.table.origin import Guess
from core.table.raw_column import JOINT, RawColumn

MOST_STRAYS = 10  # different texts in a number column; ticket codes have more
_MOST_SHAPES = 200  # searched for a unit; numbers have far fewer
_MISSING_CODES = (99, 999, 9999, -99, -999, -9999)
# These match a cell's shape, in which every digit but a leading zero is a 1.
_CODE = re.compile(r"01+|[+-]?1{16,}")
_WHOLE = re.compile(r"[+-]?[01]+")
_WITH_UNIT = re.compile(
    rf"[-−(]?(?P<before>(?P<currency>[A-Z]{{0,2}}[{CURRENCIES}])\s*)[^{CURRENCIES}]+"
    rf"|.*\d\)?(?P<after>\s*(?P<unit>[%°{CURRENCIES}]|°?[^\W\d_][^\d\s.,()]{{0,9}}\.?))\)?"
)
_ORDINALS = ("st", "nd", "rd", "th")


def survey_with_unit(raw: RawColumn, notation: Notation, progress: Progress) -> Survey:
    """What the column holds, after any unit or currency that most of its numbers share."""
    survey = Survey.of(raw, notation, progress)
    forms: Counter[tuple[str, str]] = Counter()
    for shape, count in survey.shapes.most_common(_MOST_SHAPES):
        if survey.entries[shape] is None and (found := _WITH_UNIT.fullmatch(tidy(shape))):
            unit = found["currency"] or found["unit"]
            form = (found["before"] or "") + "{}" + (found["after"] or "")
            if replace(notation, unit=unit).entry(shape):
                forms[unit, form] += count
    if not forms:
        return survey
    unit, form = forms.most_common(1)[0][0]
    shared = sum(count for (own, _), count in forms.items() if own == unit)
    # Among 5a, 5b and 6a, or 1st and 2nd, the letters are what tells the values apart.
    if unit in _ORDINALS or shared < max(survey.numbers, 3 * (forms.total() - shared)):
        return survey
    with_unit = Survey.of(raw, replace(notation, unit=unit, form=form), progress.stage(1, 1))
    return with_unit if with_unit.is_mostly_numbers and _varies(raw, unit) else survey


def _varies(raw: RawColumn, unit: str) -> bool:
    """Whether the unit follows more than one number. Otherwise it is a category, as "3D" is."""
    if not unit[0].isalpha():
        return True
    seen: set[str] = set()
    for piece in raw.pieces(Progress()):
        seen.update(cell.strip() for cell in set(piece.split(JOINT)) if unit in cell)
        if len(seen) > 1:
            return True
    return False


def holds_numbers(survey: Survey) -> bool:
    """Whether the column is empty, or mostly numbers that are amounts rather than codes."""
    if not survey.numbers:
        return survey.is_empty
    shapes = [shape.strip() for shape in survey.number_shapes]
    are_codes = any(map(_CODE.fullmatch, shapes)) and all(map(_WHOLE.fullmatch, shapes))
    return survey.is_mostly_numbers and not are_codes


def guessed_column(
    raw: RawColumn,
    survey: Survey,
    as_text: Callable[[], CategoryColumn],
    progress: Progress,
    *,
    is_target: bool = False,
) -> Column:
    """The cells as the first kind that suits them, with the guess in its origin."""
    numbers = read_numbers(raw, survey, progress) if holds_numbers(survey) else None
    if numbers is not None and not numbers.strays.any():
        return _with_number_guesses(numbers)
    text = as_text()
    for own in (kind.column_class for kind in Kind):
        column = own.recognised(text.words, text.texts)
        if column is not None and (own.can_be_target or not is_target):
            return column
    if order := scale_order(text.words):
        return OrderedColumn.of(0, "", text.texts(), order).guessed(Guess.SCALE)
    if order := coded_order(text.words, survey.notation):
        return OrderedColumn.of(0, "", text.texts(), order).guessed(Guess.TOP_CODE)
    if numbers is None:
        return text.guessed(Guess.CODES) if survey.is_mostly_numbers else text
    if len(numbers.stray_texts) > MOST_STRAYS:
        return text.guessed(Guess.TOO_MANY_STRAYS)
    return _with_number_guesses(numbers)


def as_numbers(column: Column) -> NumberColumn | None:
    """The column as numbers, less any unit and with its strays, if most cells are numbers."""
    if not len(column):
        return None
    raw, progress = RawColumn.of(column.texts()), Progress()
    survey = survey_with_unit(raw, Notation(points_are_decimal=True), progress)
    return read_numbers(raw, survey, progress) if survey.is_mostly_numbers else None


def _with_number_guesses(column: NumberColumn) -> NumberColumn:
    if "unit" in column.notation:
        column = column.guessed(Guess.UNIT)
    return column.guessed(Guess.MISSING_CODE) if missing_codes(column) else column


def missing_codes(column: NumberColumn) -> list[int]:
    """Repeated numbers such as 999 that lie further from the rest than those are spread."""
    values = column.values
    ends = (np.fmin.reduce(values, initial=0), np.fmax.reduce(values, initial=0))
    if not any(end in _MISSING_CODES for end in ends):
        return []
    rest = values[~np.isin(values, _MISSING_CODES) & ~column.blanks]
    if len(rest) < 2:
        return []
    low, high = float(rest.min()), float(rest.max())
    return [
        code
        for code in _MISSING_CODES
        if max(code - high, low - code) > high - low and np.count_nonzero(values == code) > 1
    ]


def as_typed(column: Column) -> list[str]:
    """The column's cells, with any unit that was taken off its numbers."""
    form = column.origin.unit_form
    if not form or not isinstance(column, NumberColumn):
        return column.texts()
    cells = zip(column.texts(), column.blanks.tolist(), strict=True)
    return [text if is_blank else form.replace("{}", text) for text, is_blank in cells]

"""What in a file is not data: a survey tool's extra headers, R's NA, and totals."""

import math
import re
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.progress import Progress
from core.table.cells import category_entry
from core.table.guesses.kinds import survey_with_unit
from core.table.notation import Notation, read_numbers
from core.table.raw_column import RawColumn

_FEWEST_ROWS_SUMMED = 3
_BARE_IN_R = {"NA", "NaN", "Inf", "TRUE", "FALSE", "e"}  # not a message
_SURVEYMONKEY = {"Response", "Open-Ended Response"}  # not a message


def count_extra_headers(below_header: Sequence[Sequence[str]]) -> int:
    """How many of these rows a survey tool put between the header and the answers."""
    for count, row in enumerate(below_header[:2], 1):
        is_qualtrics = any(cell.startswith('{"ImportId"') for cell in row)
        is_surveymonkey = not any(row[:1]) and _SURVEYMONKEY & set(row)
        if is_qualtrics or (is_surveymonkey and count == 1):
            return count
    return 0


def quotes_all_text(lines: str) -> bool:
    """Whether, as R writes a table, there are quotes, and no words outside them but its own."""
    bare, quotes = re.subn(r'"[^"]*"?', " ", lines)
    return quotes > 0 and set(re.findall(r"[^\W\d]+", bare)) <= _BARE_IN_R


def ends_in_totals(columns: Sequence[RawColumn], progress: Progress) -> bool:
    """Whether the last row sums the numbers, and its other cells are empty or like none above."""
    last = [category_entry(raw.last()) for raw in columns]
    if len(columns[0]) <= _FEWEST_ROWS_SUMMED:
        return False
    # Most tables fail at their first figure, so each column is read only when its turn comes.
    figures: list[Floats] = []
    for raw, cell in zip(columns, last, strict=True):
        if not cell:
            continue
        values = _values(raw, progress) if any(map(str.isdigit, cell)) else None
        if values is not None and not np.isnan(values[-1]):
            if not (_is_sum(values) or _is_mean(values)):
                return False
            figures.append(values)
        elif [*map(str.strip, raw.cells(progress))].count(cell) > 1:
            return False
    if not 0 < len(figures) < len(columns):
        return False
    # In a truth table, the last row's 1 can be the sum of a single 1 above.
    if all(map(_is_sum, figures)):
        return any(values[-1] and np.count_nonzero(_above(values)) > 1 for values in figures)
    return all(map(_is_mean, figures)) and any(map(_is_finer, figures))


def _values(raw: RawColumn, progress: Progress) -> Floats | None:
    survey = survey_with_unit(raw, Notation(), progress)
    if not survey.is_mostly_numbers:
        return None
    # Where no cell settles the decimal mark, a sum that comes out does.
    marks = [mark for mark, _ in survey.only_with.most_common(1)] or [".", ","]
    readings = (read_numbers(raw, survey.with_decimal(mark), progress).values for mark in marks)
    first = next(readings)
    return next(filter(_is_sum, readings), first) if survey.two_way_shapes else first


def _above(values: Floats) -> Floats:
    return values[:-1][~np.isnan(values[:-1])]


def _is_sum(values: Floats) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return math.isclose(_above(values).sum(), values[-1])


def _is_mean(values: Floats) -> bool:
    """Whether the last value is the mean of the others, as far as its decimals go."""
    above = _above(values)
    with np.errstate(over="ignore", invalid="ignore"):
        return len(above) > 0 and abs(above.mean() - values[-1]) <= 0.51 / 10 ** _places(values[-1])


def _is_finer(values: Floats) -> bool:
    """A row may lie at the mean by chance, but hardly with more decimals than any other."""
    return _places(values[-1]) > max(map(_places, np.unique(_above(values))))


def _places(value: float) -> int:
    return next((places for places in range(12) if round(float(value), places) == value), 12)

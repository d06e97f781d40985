"""Totals and remarks below the data."""

import math
import re

import numpy as np

from core.formats.tables.body import Body
from core.formats.tables.layout import keeping_note, row_text
from core.formats.tables.numbers import Notation, Survey, read_numbers, reads_as_number
from core.formats.tables.options import ImportOptions
from core.formats.tables.raw_column import RawColumn
from core.formats.tables.sheet import Row
from core.language import Message
from core.progress import Progress
from core.table.cells import category_entry

_TOTAL = re.compile(
    r"((grand|sub|column) ?)?(totals?|sum|average|avg|mean|median|count"
    r"|summe|gesamt|mittelwert|totale|totaal|suma|somme|moyenne)\b\W*(\(.*\))?",
    re.IGNORECASE,
)
_REMARK = re.compile(r"# |\* |```|(sources?|notes?) ?:", re.IGNORECASE)
_MOST_FOOTERS = 5
_FEWEST_ROWS_FOR_BARE_SUMS = 5  # among fewer, a row may be their sum by chance


def drop_footers(body: Body, options: ImportOptions, progress: Progress) -> None:
    """Take totals and remarks off the end of the body, and add a note for each."""
    notes = []
    for _ in range(_MOST_FOOTERS):
        numbers = body.row_numbers
        if len(numbers) < 3 or len(body.fields) < 2 or numbers[-1] in options.kept_rows:
            break
        row = [category_entry(field.raw.last()) for field in body.fields]
        if _is_totals(body, row, progress):
            message = Message("Row {row} of the file, {cells}, looks like totals and is left out.")
        elif _is_remark(row, follows_gap=numbers[-1] - numbers[-2] > numbers[-2] - numbers[-3]):
            message = Message(
                "Row {row} of the file, {cells}, looks like a remark and is left out."
            )
        else:
            break
        number = numbers.pop()
        for field in body.fields:
            field.raw.drop_last()
        text = message(row=number, cells=row_text(row))
        notes.append(keeping_note(text, [number], options))
    body.notes += reversed(notes)


def _is_totals(body: Body, row: Row, progress: Progress) -> bool:
    filled = [(field.raw, cell) for field, cell in zip(body.fields, row, strict=True) if cell]
    numbers = [raw for raw, cell in filled if reads_as_number(cell)]
    texts = [(raw, cell) for raw, cell in filled if not reads_as_number(cell)]
    sums = (_ends_in_its_sum(raw, progress) for raw in numbers)
    if not texts:
        is_long = len(body.row_numbers) > _FEWEST_ROWS_FOR_BARE_SUMS
        return is_long and 1 < len(numbers) < len(row) and all(sums)
    raw, label = texts[0]
    if not numbers or not _TOTAL.fullmatch(label):
        return False
    is_category = sum(cell.strip() == label for cell in raw.cells(progress)) > 1
    # With nothing blank beside it, "Total" may be a name like any other.
    return not is_category and ((len(texts) == 1 and raw is filled[0][0]) or any(sums))


def _ends_in_its_sum(raw: RawColumn, progress: Progress) -> bool:
    survey = Survey.of(raw, Notation(), progress)
    notation = Notation(max(".,", key=survey.only_with.__getitem__))
    values = read_numbers(raw, survey, notation, progress)[0].values
    above = values[:-1]
    with np.errstate(over="ignore", invalid="ignore"):
        total = np.nansum(above)
    return math.isclose(total, values[-1]) and int(np.count_nonzero(np.nan_to_num(above))) > 1


def _is_remark(row: Row, *, follows_gap: bool) -> bool:
    if not row[0] or any(row[1:]) or reads_as_number(row[0]):
        return False
    return _REMARK.match(row[0]) is not None or (follows_gap and len(row[0].split()) > 2)

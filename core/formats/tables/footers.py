"""Totals and remarks below the data."""

import re

from core.formats.tables.body import Body
from core.formats.tables.layout import keeping_note, row_text
from core.formats.tables.options import ImportOptions
from core.formats.tables.sheet import Row
from core.language import Message
from core.progress import Progress
from core.table.cells import category_entry
from core.table.guesses.rows import ends_in_totals
from core.table.notation import reads_as_number

_REMARK = re.compile(r"# |\* |```|(sources?|notes?) ?:", re.IGNORECASE)
_MOST_FOOTERS = 5


def drop_footers(body: Body, options: ImportOptions, progress: Progress) -> None:
    """Take totals and remarks off the end of the body, and add a note for each."""
    notes = []
    for _ in range(_MOST_FOOTERS):
        numbers = body.row_numbers
        if len(numbers) < 3 or len(body.fields) < 2 or numbers[-1] in options.kept_rows:
            break
        row = [category_entry(field.raw.last()) for field in body.fields]
        if ends_in_totals([field.raw for field in body.fields], progress):
            message = Message("Row {row} of the file, {cells}, looks like totals and is left out.")
        elif _is_remark(row, follows_gap=numbers[-1] - numbers[-2] > numbers[-2] - numbers[-3]):
            message = Message(
                "Row {row} of the file, {cells}, looks like a remark and is left out."
            )
        else:
            break
        number = body.drop_last_row(options)
        text = message(row=number, cells=row_text(row))
        notes.append(keeping_note(text, [number], options))
    body.notes += reversed(notes)


def _is_remark(row: Row, *, follows_gap: bool) -> bool:
    if not row[0] or any(row[1:]) or reads_as_number(row[0]):
        return False
    return _REMARK.match(row[0]) is not None or (follows_gap and len(row[0].split()) > 2)

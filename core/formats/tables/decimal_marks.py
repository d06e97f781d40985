"""Choosing each number column's decimal mark."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.document.opening import Note
from core.errors import InputError
from core.formats.tables.body import Body
from core.formats.tables.numbers import OTHER_MARK, Notation, Survey, first_with_shape
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.sheet import Sheet
from core.progress import Progress
from core.table.cells import plain_number
from core.words import listed, quoted


@dataclass(frozen=True)
class DecimalMarks:
    of_file: str
    notations: dict[int, Notation]  # by the column's place
    notes: list[Note]


def given_notation(sheet: Sheet, options: ImportOptions) -> Notation:
    if options.decimal is not None and options.decimal not in OTHER_MARK:
        raise InputError("A decimal mark is a point or a comma.")
    is_plain = sheet.points_are_decimal() or (sheet.is_own_csv and options.decimal is None)
    return Notation(options.decimal or ".", options.decimal is not None, is_plain)


def choose_marks(
    sheet: Sheet,
    body: Body,
    surveys: Mapping[int, Survey],
    options: ImportOptions,
    progress: Progress,
) -> DecimalMarks:
    """A column's own cells decide; failing that the other columns do, and then custom."""
    given = given_notation(sheet, options)
    if options.decimal:
        return DecimalMarks(options.decimal, dict.fromkeys(surveys, given), [])
    proven = {mark for survey in surveys.values() for mark in survey.only_with}
    two_way = "".join(shape for survey in surveys.values() for shape in survey.two_way_shapes)
    separator = sheet.options.separator
    if len(proven) == 1:
        (of_file,) = proven
    else:
        of_file = "," if separator == ";" and "," in two_way else "."

    notations, doubtful = {}, []
    for place, survey in surveys.items():
        own = survey.only_with
        notations[place] = replace(given, decimal=own.most_common(1)[0][0] if own else of_file)
        if not survey.two_way_shapes or len(own or proven) == 1:
            continue
        # Where decimal commas are unheard of, 1.234 needs no remark.
        if own or separator in (";", "\t", None) or "," in "".join(survey.two_way_shapes):
            doubtful.append(place)
    if not doubtful:
        return DecimalMarks(of_file, notations, [])

    first = doubtful[0]
    mark = notations[first].decimal
    row, cell = first_with_shape(body.fields[first].raw, surveys[first].two_way_shapes, progress)
    chosen, other = plain_number(cell, mark), plain_number(cell, OTHER_MARK[mark])
    names = listed([quoted(body.fields[place].name) for place in doubtful], most=3)
    text = (
        f"Numbers in {names} could be read two ways: {quoted(cell)} in {body.where(row)} of the "
        f"file is read as {chosen}, not {other}."
    )
    otherwise = replace(options, decimal=OTHER_MARK[mark])
    return DecimalMarks(
        of_file, notations, [RereadNote(text, f"Read it as {other}", options=otherwise)]
    )

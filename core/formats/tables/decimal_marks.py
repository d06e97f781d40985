"""Choosing each number column's decimal mark."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.document.opening import Note
from core.errors import InputError
from core.formats.tables.body import Body
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.sheet import Sheet
from core.language import tr
from core.progress import Progress
from core.table.cells import plain_number
from core.table.notation import OTHER_MARK, Notation, Survey, first_with_shape
from core.words import listed, localised, quoted

_BESIDE_COMMAS = (";", "\t", None)  # what parts the cells where decimals take a comma


@dataclass(frozen=True)
class DecimalMarks:
    """The decimal mark of the file as a whole and of each column, with notes on any doubt."""

    of_file: str
    surveys: dict[int, Survey]  # by the column's place, each with its mark
    notes: list[Note]


def given_notation(sheet: Sheet, options: ImportOptions) -> Notation:
    """What the options and the format say of numbers, before any cell is looked at."""
    if options.decimal is not None and options.decimal not in OTHER_MARK:
        raise InputError(tr("A decimal mark is a point or a comma."))
    is_plain = sheet.points_are_decimal() or (sheet.is_own_csv and options.decimal is None)
    return Notation(options.decimal or ".", options.decimal is not None, is_plain)


def choose_marks(
    sheet: Sheet,
    body: Body,
    surveys: Mapping[int, Survey],
    options: ImportOptions,
    progress: Progress,
) -> DecimalMarks:
    """Choose by a column's own cells; failing that by the other columns, and then by custom."""
    if options.decimal:
        return DecimalMarks(options.decimal, dict(surveys), [])
    proven = {mark for survey in surveys.values() for mark in survey.only_with}
    two_way = "".join(shape for survey in surveys.values() for shape in survey.two_way_shapes)
    separator = sheet.options.separator
    if len(proven) == 1:
        (of_file,) = proven
    elif separator == ";" and "," in two_way:
        of_file = ","
    else:
        of_file = sheet.usual_decimal if two_way and separator in _BESIDE_COMMAS else "."

    marked, doubtful = {}, []
    for place, survey in surveys.items():
        own = survey.only_with
        marked[place] = survey.with_decimal(own.most_common(1)[0][0] if own else of_file)
        if not survey.two_way_shapes or len(own or proven) == 1:
            continue
        # Where decimal commas are unheard of, 1.234 needs no remark.
        if own or separator in _BESIDE_COMMAS or "," in "".join(survey.two_way_shapes):
            doubtful.append(place)
    if not doubtful:
        return DecimalMarks(of_file, marked, [])

    first = doubtful[0]
    notation = marked[first].notation
    mark = notation.decimal
    row, cell = first_with_shape(body.fields[first].raw, surveys[first].two_way_shapes, progress)
    chosen, other = (
        localised(plain_number(notation.bare(cell), one) or "") for one in (mark, OTHER_MARK[mark])
    )
    names = listed([quoted(body.fields[place].name) for place in doubtful], most=3)
    text = tr(
        "Numbers in {columns} could be read two ways: {cell} in row {row} of the file is read as "
        "{chosen}, not {other}.",
        columns=names,
        cell=quoted(cell),
        row=body.row_numbers[row],
        chosen=chosen,
        other=other,
    )
    otherwise = replace(options, decimal=OTHER_MARK[mark])
    note = RereadNote(text, tr("Read it as {number}", number=other), options=otherwise)
    return DecimalMarks(of_file, marked, [note])

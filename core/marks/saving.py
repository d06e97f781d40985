"""A class's marks as CSV."""

from collections.abc import Callable
from pathlib import Path

from core.errors import InputError
from core.formats.disk import refuse_to_replace, write_whole
from core.formats.tables.writing import csv_of, text_cells
from core.language import tr
from core.marks.folder import FILE, PUPIL
from core.marks.sheet import MarkSheet, Pupil, Question, Totals
from core.words import exact, one_line, quoted, sentences

SUFFIX = ".csv"

_Column = tuple[str, Callable[[Pupil], str]]


def check_name(path: Path) -> None:
    """Raises InputError unless it names a CSV, which no hand-in is."""
    if path.suffix.lower() != SUFFIX:
        file = quoted(path.name, most=None)
        raise InputError(tr("{file} does not end in {endings}.", file=file, endings=SUFFIX))


def save_marks(sheet: MarkSheet, path: Path) -> None:
    """Raises InputError rather than write over anything that was handed in."""
    check_name(path)
    for source in sheet.sources:
        refuse_to_replace(source, path)
    write_whole(path, [marks_csv(sheet)])


def marks_csv(sheet: MarkSheet) -> bytes:
    """A row for each pupil, and then one for each file that has no marks."""
    marks = [_marks(sheet, question) for question in sheet.questions] + _totals(sheet)
    attempts = [one for question in sheet.questions for one in _attempts(sheet, question)]
    names = [PUPIL(), FILE(), *(name for name, _ in marks), tr("Notes")]
    rows = [
        [
            pupil.name,
            pupil.hand_in.file,
            *(cell(pupil) for _, cell in marks),
            sentences(*sheet.notes(pupil)),
            *(cell(pupil) for _, cell in attempts),
        ]
        for pupil in sheet.pupils
    ]
    rows += [
        [one.name, one.file, *[""] * len(marks), one.cause, *[""] * len(attempts)]
        for one in sheet.unmarked
    ]
    names += [name for name, _ in attempts]
    return csv_of(
        names, len(rows), lambda some: [text_cells(own) for own in zip(*rows[some], strict=True)]
    )


def _number(value: float | None) -> str:
    return "" if value is None else exact(value)


def _marks(sheet: MarkSheet, question: Question) -> _Column:
    name = sheet.heading(question)
    if about := question.title or one_line(question.text):
        name = tr("{name}: {note}", name=name, note=about)
    return name, lambda pupil: _number(sheet.mark(pupil, question))


def _totals(sheet: MarkSheet) -> list[_Column]:
    def of(part: Callable[[Totals], float]) -> Callable[[Pupil], str]:
        return lambda pupil: _number(part(own)) if (own := sheet.totals(pupil)) else ""

    def practice(pupil: Pupil) -> str:
        right, tried = pupil.practice
        return tr("{right} of {count}", right=right, count=tried) if tried else ""

    columns = [(tr("Total"), of(lambda own: own.total))]
    if sheet.essays:
        columns.append((tr("From essays"), of(lambda own: own.essays)))
        columns.append((tr("From the rest"), of(lambda own: own.questions)))
    columns.append((tr("Out of"), of(lambda _: sheet.out_of)))
    columns.append((tr("Right first time"), of(lambda own: own.first_right)))
    if any(map(practice, sheet.pupils)):
        columns.append((tr("Practice"), practice))
    return columns


def _attempts(sheet: MarkSheet, question: Question) -> list[_Column]:
    name = sheet.heading(question)
    if question.is_essay:
        return [(tr("{name}, as written", name=name), lambda pupil: pupil[question].last)]
    return [
        (tr("{name}, first attempt", name=name), lambda pupil: pupil[question].first),
        (tr("{name}, last attempt", name=name), lambda pupil: pupil[question].last),
    ]

"""A project file as a document. Every field is checked, so a damaged file opens not at all."""

import codecs
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from core.document.document import Answer, Document, JournalEntry, Notebook
from core.errors import InputError
from core.formats.disk import cause_of
from core.formats.project import FORMAT, VERSION, attachment
from core.formats.project.migrations import Fields, migrated
from core.formats.project.schema import Project, SavedAnswer, SavedColumn, SavedDocument, SavedPin
from core.language import tr
from core.progress import Progress, heed_cancel
from core.table.columns import Column, Role
from core.table.columns.base import Question
from core.table.limits import check_size
from core.table.origin import OPEN_GUESSES
from core.table.table import Table
from core.tree.pins import Pin
from core.tree.settings import Settings
from core.words import quoted

_MOST_BYTES = 2**31  # far above what the largest table saves as
_Unread = dict[str, msgspec.Raw]


class _UnsoundError(Exception):
    """Holds the name of a field whose value cannot be right."""


def load_project(path: Path, progress: Progress | None = None) -> Document:
    """Raises InputError, naming the file and the cause, for all but a whole project.

    A PDF is taken to be a hand-in, and gives the project inside it.
    """
    name = quoted(path.name, 80)
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(tr("{file} is larger than 2 GB, which no project is.", file=name))
        data = path.read_bytes()
    except (OSError, ValueError) as error:
        cause = cause_of(error, path) if isinstance(error, OSError) else error
        raise InputError(
            tr("{file} could not be opened: {cause}.", file=name, cause=cause)
        ) from None
    return project_of_file(data, path, progress)


def project_of_file(data: bytes, path: Path, progress: Progress | None = None) -> Document:
    """As `load_project`, of a file that has been read."""
    name = quoted(path.name, 80)
    if attachment.is_pdf(path) or data.startswith(b"%PDF-"):
        data = attachment.project_in(data, name)
    return project_from_bytes(data, name, progress)


def project_from_bytes(data: bytes, name: str, progress: Progress | None = None) -> Document:
    """As `load_project`, of a file's contents. `name` is the file's, already quoted."""
    fields = _fields_of(data, name)
    try:
        return _notebook_and_document(
            msgspec.convert(migrated(fields), Project), progress or Progress()
        )
    except InputError as error:
        raise InputError(tr("{file} is damaged. {cause}", file=name, cause=error)) from None
    except (_UnsoundError, ValueError, LookupError, TypeError, AttributeError) as error:
        message = tr(
            "{file} is damaged: a field is wrong or missing ({detail}).", file=name, detail=error
        )
        raise InputError(message) from None


def _fields_of(data: bytes, name: str) -> Fields:
    """The file's fields, with the cells still as JSON."""
    try:
        text = data.removeprefix(codecs.BOM_UTF8)
        unread = msgspec.json.decode(text, type=_Unread)
        fields = _decoded(unread, but="columns")
        if fields.get("format") != FORMAT:
            raise InputError(tr("{file} is not a Leafwise project.", file=name))
        _refuse_if_newer(name, fields.get("version"))
        columns = msgspec.json.decode(unread.get("columns", b""), type=list[_Unread])
        return fields | {"columns": [_decoded(column, but="cells") for column in columns]}
    except (ValueError, RecursionError) as error:
        raise InputError(
            tr(
                "{file} is damaged or is not a Leafwise project ({detail}).",
                file=name,
                detail=error,
            )
        ) from None


def _decoded(unread: _Unread, but: str) -> Fields:
    heed_cancel()
    return {key: raw if key == but else msgspec.json.decode(raw) for key, raw in unread.items()}


def _refuse_if_newer(name: str, version: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            tr(
                "{file} was saved by a newer Leafwise (format version {version}; this one reads "
                "up to {newest}). Update Leafwise to open it.",
                file=name,
                version=version,
                newest=VERSION,
            )
        )


def _notebook_and_document(project: Project, progress: Progress) -> Document:
    columns = []
    for place, column in enumerate(project.columns):
        progress.report(place / len(project.columns))
        columns.append(_column(column))
    entries = tuple(
        JournalEntry(_document(entry.snapshot, columns), *msgspec.structs.astuple(entry)[1:])
        for entry in project.journal
    )
    snapshots = [_document(saved, columns) for saved in project.asked_of]
    answers = tuple(_answer(saved, snapshots) for saved in project.answers)
    for lesson in project.lessons:
        _require(0 <= lesson.place <= lesson.reached < lesson.steps, "place")
        _require(all(one.marks >= 0 for one in lesson.questions), "marks")
    set_aside = tuple(_document(saved, columns) for saved in project.set_aside)
    notebook = Notebook(
        project.student,
        entries,
        answers,
        project.lessons,
        project.running,
        project.notebook_id,
        set_aside,
    )
    return replace(_document(project.document, columns), notebook=notebook)


def _answer(saved: SavedAnswer, snapshots: list[Document]) -> Answer:
    _require(len(saved.captions) in (0, len(saved.attempts)), "captions")
    _require(saved.attempts or not (saved.is_right or saved.is_first_right), "attempts")
    fields = msgspec.structs.asdict(saved)
    fields["asked_of"] = None if saved.asked_of is None else snapshots[saved.asked_of]
    return Answer(**fields)


def _document(saved: SavedDocument, columns: list[Column]) -> Document:
    blank_rows = np.full(len(saved.row_ids), -1)  # for the table to compute
    own = tuple(
        column.taking(blank_rows) if column.origin.formula else column
        for column in (columns[place] for place in saved.columns)
    )
    table = Table(own, np.array(saved.row_ids, np.int64), saved.next_row_id, saved.next_column_id)
    _check_table(table)
    _require(len(set(saved.colours.values())) == len(saved.colours), "colours")
    return Document(
        table_id=saved.table_id,
        title=saved.title,
        credit=saved.credit,
        table=table,
        settings=Settings().updated(saved.settings),
        pins=tuple(map(_pin, saved.pins)),
        kept_colours=saved.colours,
        left_out_ids=np.array(saved.left_out_ids, np.int64),
        test_ids=np.array(saved.test_ids, np.int64),
        sampling=saved.sampling,
        forest=saved.forest,
        review_below=saved.review_below,
        population=saved.population,
    ).with_usable_costs()


def _check_table(table: Table) -> None:
    ids, columns = table.row_ids, table.columns
    check_size(len(table), len(columns))
    _require(all(len(column) == len(table) for column in columns), "cells")
    _require(np.diff(np.sort(ids)).all() and ids.max(initial=-1) < table.next_row_id, "row_ids")
    _require(len({column.name for column in columns}) == len(columns), "name")
    usable_ids = {column.id for column in columns if column.id < table.next_column_id}
    _require(len(usable_ids) == len(columns), "id")
    _require(len(table.with_role(Role.TARGET)) <= 1, "role")


def _column(saved: SavedColumn) -> Column:
    cells = msgspec.json.decode(saved.cells, type=list[str])
    column = saved.kind.column_class.loaded(saved.id, saved.name, cells, saved.extras)
    origin = saved.origin.without(OPEN_GUESSES)  # a project is never guessed at again
    return replace(column, role=saved.role, declared=saved.declared, origin=origin)


def _pin(saved: SavedPin) -> Pin:
    if saved.question is None:
        return Pin(saved.steps, None, saved.label)
    question: Question = msgspec.convert(saved.question, Question.forms[saved.question["form"]])
    _require(question.is_sound, "question")
    return Pin(saved.steps, question)


def _require(holds: object, field: str) -> None:
    if not holds:
        raise _UnsoundError(field)

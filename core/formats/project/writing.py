"""A document as a project file."""

from dataclasses import asdict
from pathlib import Path

from msgspec import Raw, convert, json

from core.document.document import Answer, Document
from core.formats.disk import write_whole
from core.formats.project import FORMAT, VERSION
from core.formats.project.schema import (
    Project,
    SavedAnswer,
    SavedColumn,
    SavedDocument,
    SavedEntry,
    SavedPin,
)
from core.progress import Progress
from core.table.columns import Column, Kind
from core.tree.pins import Pin

_CELLS_AT_A_TIME = 2_000  # well under a millisecond, so that an autosave never holds up a repaint
Encoded = dict[Column, SavedColumn]


def save_project(
    document: Document, path: Path, progress: Progress | None = None, last: Encoded | None = None
) -> None:
    """Write the project whole, or raise InputError and leave the path untouched."""
    write_whole(path, [project_bytes(document, progress or Progress(), last)])


def project_bytes(document: Document, progress: Progress, last: Encoded | None = None) -> bytes:
    """All that the file will hold. Given the same `last` each time, it encodes only new columns."""
    places: dict[Column, int] = {}
    notebook, saved = document.notebook, _document(document, places)
    journal = [
        SavedEntry(
            _document(e.snapshot, places),
            e.first_question,
            e.scores,
            e.change,
            e.sentence,
            e.mistakes,
            e.plot,
        )
        for e in notebook.entries
    ]
    snapshots: list[Document] = []
    answers = [_answer(answer, snapshots) for answer in notebook.answers]
    asked_of = [_document(snapshot, places) for snapshot in snapshots]
    set_aside = [_document(one, places) for one in notebook.set_aside]
    encoded = {} if last is None else last
    for column in encoded.keys() - places.keys():
        del encoded[column]
    for column, place in places.items():
        progress.report(place / len(places))
        if column not in encoded:
            encoded[column] = _column(column, progress)
    return json.encode(
        Project(
            format=FORMAT,
            version=VERSION,
            document=saved,
            student=notebook.student,
            answers=answers,
            journal=journal,
            columns=[encoded[column] for column in places],
            asked_of=asked_of,
            lessons=notebook.lessons,
            running=notebook.running,
            notebook_id=notebook.id,
            set_aside=set_aside,
        )
    )


def _answer(answer: Answer, snapshots: list[Document]) -> SavedAnswer:
    """Adds its document to `snapshots`, if they lack it."""
    place = None
    if (own := answer.asked_of) is not None:
        same = (at for at, one in enumerate(snapshots) if one.differs_only_in_notebook(own))
        if (place := next(same, len(snapshots))) == len(snapshots):
            snapshots.append(own)
    return convert(vars(answer) | {"asked_of": place}, SavedAnswer)


def _document(document: Document, places: dict[Column, int]) -> SavedDocument:
    """Adds to `places` the columns that it lacks."""
    table = document.table
    return SavedDocument(
        table_id=document.table_id,
        title=document.title,
        credit=document.credit,
        columns=[places.setdefault(column, len(places)) for column in table.columns],
        row_ids=table.row_ids.tolist(),
        next_row_id=table.next_row_id,
        next_column_id=table.next_column_id,
        settings=document.settings.plain(),
        pins=[_pin(pin) for pin in document.pins],
        colours=document.colours or dict(document.kept_colours),
        left_out_ids=document.left_out_ids.tolist(),
        test_ids=document.test_ids.tolist(),
        sampling=document.sampling,
        forest=document.forest,
        review_below=document.review_below,
        population=document.population,
    )


def _column(column: Column, progress: Progress) -> SavedColumn:
    runs = []
    saved = 0 if column.origin.formula else len(column)  # computed cells are worked out again
    for start in range(0, saved, _CELLS_AT_A_TIME):
        progress.check()
        runs.append(json.encode(column.texts(slice(start, start + _CELLS_AT_A_TIME)))[1:-1])
    return SavedColumn(
        id=column.id,
        name=column.name,
        kind=Kind(column.kind),
        role=column.role,
        declared=column.declared,
        origin=column.origin,
        extras=column.extras,
        cells=Raw(b"[%b]\n" % b",".join(runs)),
    )


def _pin(pin: Pin) -> SavedPin:
    asked = pin.question
    question = None if asked is None else {"form": asked.form, **asdict(asked)}
    return SavedPin(pin.steps, question, pin.label)

"""What the window says of a table that it has just read: one question, and few notes."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.document.document import Document
from core.document.guesses import is_target_a_guess
from core.document.note import Note
from core.language import tr, tr_n
from core.words import listed, quoted

_MOST_APART = 2  # notes on single columns, past which one line stands for them all
_MOST_NAMED = 3


@dataclass(frozen=True)
class TargetQuestion(Note):
    """It is answered by choosing a target, or by keeping the one that was guessed."""


@dataclass(frozen=True)
class FoldedNotes(Note):
    """It stands for the notes on several columns, and leads to the first, `column_id`."""


def first_notes(document: Document, notes: Sequence[Note]) -> list[Note]:
    """Those on the whole file, which may be misread; the question; then those on columns."""
    shown = [note for note in notes if note.column_id is None]
    if is_target_a_guess(document):
        question = tr("What should the tree predict?")
        shown.append(TargetQuestion(question, tr("That’s right"), stands=is_target_a_guess))
    on_columns = [note for note in notes if note.column_id is not None]
    is_crowded = len(on_columns) > _MOST_APART
    return shown + ([_folded(document, on_columns)] if is_crowded else on_columns)


def _folded(document: Document, notes: Sequence[Note]) -> FoldedNotes:
    ids = {note.column_id for note in notes}
    columns = [column for column in document.table.columns if column.id in ids]
    text = tr_n(
        "Leafwise had to guess about {count} column: {columns}.",
        "Leafwise had to guess about {count} columns: {columns}.",
        len(columns),
        columns=listed([quoted(column.name, 24) for column in columns], most=_MOST_NAMED),
    )
    return FoldedNotes(
        text,
        tr("Check in the Data tab"),
        stands=lambda now: any(note.stands(now) for note in notes),
        column_id=columns[0].id,
    )

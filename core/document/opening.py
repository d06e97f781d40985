"""From freshly read columns to a document, with notes on what was chosen for the user."""

from collections.abc import Collection, Sequence

from core.document import column_edits
from core.document.document import Document
from core.document.guesses import surprises
from core.document.note import Note
from core.table.columns import Column
from core.table.guesses.roles import assign_roles
from core.table.table import Table

__all__ = ["Note"]  # not a message


def new_document(
    title: str, columns: Sequence[Column], unnamed: Collection[int] = ()
) -> tuple[Document, list[Note]]:
    """`unnamed` has the ids of columns whose header was empty among named ones."""
    table = Table.of(assign_roles(columns, unnamed))
    document = column_edits.with_task_for_target(Document(title, table))
    return document, surprises(document)

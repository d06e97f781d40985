"""From freshly read columns to a document, with notes on what was chosen for the user."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from core.document import column_edits
from core.document.document import Document, Edit
from core.language import tr
from core.table.columns import Column, Role
from core.table.roles import SetAside, assign_roles
from core.table.table import Table
from core.words import quoted


@dataclass(frozen=True)
class Note:
    """Something that Leafwise decided, and the one click that decides otherwise."""

    text: str
    choice: str = ""
    edit: Callable[[Document], Edit] | None = None
    stands: Callable[[Document], bool] = lambda _: True


def new_document(
    title: str, columns: Sequence[Column], unnamed: Collection[int] = ()
) -> tuple[Document, list[Note]]:
    """`unnamed` has the ids of columns whose header was empty among named ones."""
    with_roles, set_aside = assign_roles(columns, unnamed)
    document = column_edits.with_task_for_target(Document(title, Table.of(with_roles)))
    return document, [_role_note(document.table, choice) for choice in set_aside]


def _role_note(table: Table, choice: SetAside) -> Note:
    def stands(document: Document) -> bool:
        now = document.table
        return now.has_column(choice.column_id) and now.column(choice.column_id).role is choice.role

    name = quoted(table.column(choice.column_id).name)
    if choice.role is Role.NAME:
        text = tr("{column} names the rows, because {reason}.", column=name, reason=choice.reason)
    else:
        text = tr("{column} is ignored, because {reason}.", column=name, reason=choice.reason)
    return Note(
        text,
        tr("Use it as a feature"),
        partial(column_edits.set_role, column_id=choice.column_id, role=Role.FEATURE),
        stands,
    )

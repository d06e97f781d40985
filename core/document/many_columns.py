"""Edits to several columns at once, each as one undo step."""

from collections.abc import Sequence

from core.document.column_edits import rename_column, set_kind, set_role
from core.document.document import Document, Edit, no_change
from core.language import tr_n
from core.table.columns import Kind, Role
from core.table.short_names import short_names


def set_use(document: Document, column_ids: Sequence[int], role: Role) -> Edit:
    """Several columns can only all be features, or all be ignored."""
    if len(column_ids) == 1:
        return set_role(document, column_ids[0], role)
    assert role in (Role.FEATURE, Role.IGNORED)
    table = document.table
    changed = [one.headed(role=role) for one in map(table.column, column_ids) if one.role != role]
    if not changed:
        return no_change(document)
    name = (
        tr_n("Use {count} column", "Use {count} columns", len(changed))
        if role is Role.FEATURE
        else tr_n("Ignore {count} column", "Ignore {count} columns", len(changed))
    )
    return Edit(name, document.with_table(table.replacing(*changed)))


def set_kinds(document: Document, column_ids: Sequence[int], kind: Kind) -> Edit:
    """If one column cannot be read so, none is."""
    changing = [id for id in column_ids if document.table.column(id).kind != kind]
    edit = no_change(document)
    for id in changing:
        edit = set_kind(edit.document, id, kind)
    if len(changing) < 2:
        return edit
    name = tr_n(
        "Change the kind of {count} column", "Change the kind of {count} columns", len(changing)
    )
    return Edit(name, edit.document)


def shorten_names(document: Document) -> Edit:
    """Give every column that has a proposed short name that name."""
    after, names = document, short_names(document.table)
    for id, name in names.items():
        after = rename_column(after, id, name).document
    return Edit(tr_n("Shorten {count} name", "Shorten {count} names", len(names)), after)

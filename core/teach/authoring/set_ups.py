"""A set-up is a document as a step begins: the table, roles, settings, pins and test rows."""

from collections.abc import Iterable
from dataclasses import fields, replace

import numpy as np

from core.document.document import Document, Edit, Notebook, new_table_id
from core.language import tr, tr_n
from core.table.columns import Column
from core.tree.settings import SETTINGS
from core.words import listed, quoted
from core.workspace.workspace import Workspace

_EQUAL = ("title", "settings", "pins", "sampling", "forest", "review_below", "population")


def captured(document: Document) -> Document:
    """The document as a set-up: with no notebook, and a new table id, so that Back restores it."""
    return replace(document, notebook=Notebook(), table_id=new_table_id())


def are_alike(one: Document, other: Document) -> bool:
    """Whether a pupil would see the same. It reads no cells: they must be the very same ones."""
    own, others = one.table.columns, other.table.columns
    return (
        all(getattr(one, name) == getattr(other, name) for name in _EQUAL)
        and np.array_equal(one.test_ids, other.test_ids)
        and np.array_equal(one.left_out_ids, other.left_out_ids)
        and len(own) == len(others)
        and all(map(_are_alike, own, others))
    )


def _are_alike(one: Column, other: Column) -> bool:
    cells = {own.name for own in fields(one) if own.init} - {"name", "role", "origin"}
    return (
        (type(one), one.name, one.role) == (type(other), other.name, other.role)
        and one.origin.formula == other.origin.formula
        and all(getattr(one, name) is getattr(other, name) for name in cells)
    )


def put_on_show(set_up: Document, workspace: Workspace) -> None:
    """If the window holds any work of its own, this is an edit, so that undo brings that back."""
    if are_alike(workspace.document, set_up):
        return
    if workspace.would_leave_work_behind or workspace.file or workspace.history.redo_name:
        workspace.apply(Edit(tr("Show a step's set-up"), set_up))
    else:
        workspace.turn_to(set_up)


def summary(set_up: Document) -> str:
    """Its table and target, and then a line for whatever is not as usual."""
    table, settings = set_up.table, set_up.settings
    if table.target is None:
        return tr("{table}, with no target.", table=quoted(set_up.title))
    unusual = [
        tr("{setting}: {value}", setting=one.caption(), value=one.worded(getattr(settings, name)))
        for name, one in SETTINGS.items()
        if getattr(settings, name) != one.default
    ]
    if set_up.pins:
        unusual.append(tr_n("{count} pin", "{count} pins", len(set_up.pins)))
    if held := int(set_up.is_test.sum()):
        unusual.append(tr_n("{count} test row", "{count} test rows", held))
    predicts = tr_n(
        "{table} predicts {target} from {count} feature.",
        "{table} predicts {target} from {count} features.",
        len(table.features),
        table=quoted(set_up.title),
        target=quoted(table.target.name),
    )
    return "\n".join([predicts, *unusual])


def note_on_left_out(columns: Iterable[tuple[str, str]]) -> str:
    """`columns` is a draft's `left_out`."""
    shown = listed([quoted(name) for _, name in columns], 4)
    return tr("Pupils do not get these columns: {names}.", names=shown) if shown else ""

"""How one document differs from another, in a few words each."""

from collections.abc import Iterator

import numpy as np

from core.arrays import TEXT, Ints, Texts
from core.document.cell_edits import cell_change
from core.document.document import Document
from core.document.tree_edits import setting_change
from core.language import tr, tr_n
from core.table.columns import Column
from core.table.table import Table


def differences(old: Document, new: Document) -> Iterator[str]:
    """Phrases, for a list."""
    if old.table_id != new.table_id:
        yield tr("Another table, {title}", title=new.title)
        return
    olds, news = old.table.rows_shared_with(new.table)
    if added := len(new.table) - len(news):
        yield tr_n("{count} row added", "{count} rows added", added)
    if removed := len(old.table) - len(olds):
        yield tr_n("{count} row removed", "{count} rows removed", removed)
    for column in new.table.columns:
        if old.table.has_column(column.id):
            yield from _in_column(new.table, old.table.column(column.id), olds, column, news)
        else:
            yield tr("{column} added", column=column.name)
    yield from (
        tr("{column} deleted", column=one.name)
        for one in old.table.columns
        if not new.table.has_column(one.id)
    )
    for name, value in vars(new.settings).items():
        if value != getattr(old.settings, name):
            yield setting_change(name, getattr(old.settings, name), value)
    if old.pins != new.pins:
        yield tr_n("now {count} pin", "now {count} pins", len(new.pins))
    if not np.array_equal(old.is_training[olds], new.is_training[news]):
        yield tr("other rows are trained on")


def _in_column(table: Table, was: Column, olds: Ints, now: Column, news: Ints) -> Iterator[str]:
    if (was.role, was.kind) != (now.role, now.kind):
        yield tr(
            "{column} is now a {kind} column ({role})",
            column=now.name,
            kind=now.kind_caption(),
            role=now.role.caption,
        )
    elif was is not now:
        if now.is_cut and was.declared != now.declared and set(was.declared) == set(now.declared):
            yield tr("{column} has another order", column=now.name)
        changed = np.flatnonzero(_cells(was, olds) != _cells(now, news))
        if len(changed) > 2:
            yield tr_n(
                "{count} cell of {column} changed",
                "{count} cells of {column} changed",
                len(changed),
                column=now.name,
            )
            return
        for before, after in zip(olds[changed], news[changed], strict=True):
            yield cell_change(table.row_name(after), now.name, was.shown(before), now.shown(after))


def _cells(column: Column, rows: Ints) -> Texts:
    return np.array(column.texts(rows), TEXT)

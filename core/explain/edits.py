"""How one document differs from another, in a few words each."""

from collections.abc import Iterator

import numpy as np

from core.arrays import TEXT, Ints, Texts
from core.document.document import Document
from core.document.tree_edits import setting_change
from core.table.columns import Column
from core.table.table import Table
from core.words import counted


def differences(old: Document, new: Document) -> Iterator[str]:
    if old.table_id != new.table_id:
        yield f"Another table, {new.title}"
        return
    olds, news = old.table.rows_shared_with(new.table)
    for count, verb in (
        (len(new.table) - len(news), "added"),
        (len(old.table) - len(olds), "removed"),
    ):
        if count:
            yield f"{counted(count, 'row')} {verb}"
    for column in new.table.columns:
        if old.table.has_column(column.id):
            yield from _in_column(new.table, old.table.column(column.id), olds, column, news)
        else:
            yield f"{column.name} added"
    yield from (
        f"{one.name} deleted" for one in old.table.columns if not new.table.has_column(one.id)
    )
    for name, value in vars(new.settings).items():
        if value != getattr(old.settings, name):
            yield setting_change(name, getattr(old.settings, name), value)
    if old.pins != new.pins:
        yield f"now {counted(len(new.pins), 'pin')}"
    if not np.array_equal(old.is_training[olds], new.is_training[news]):
        yield "other rows are trained on"


def _in_column(table: Table, was: Column, olds: Ints, now: Column, news: Ints) -> Iterator[str]:
    if (was.role, was.kind) != (now.role, now.kind):
        yield f"{now.name} is now a {now.kind} column ({now.role})"
    elif was is not now:
        changed = np.flatnonzero(_cells(was, olds) != _cells(now, news))
        if len(changed) > 2:
            yield f"{len(changed):,} cells of {now.name} changed"
            return
        for before, after in zip(olds[changed], news[changed], strict=True):
            change = f"{was.text(before) or 'blank'} → {now.text(after) or 'blank'}"
            yield f"{table.row_name(after)}, {now.name}: {change}"


def _cells(column: Column, rows: Ints) -> Texts:
    return np.array(column.texts(rows), TEXT)

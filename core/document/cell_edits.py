"""Edits to cells and rows. Rows are positions in the document's table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.document.column_edits import with_empty_columns, with_task_for_target
from core.document.document import Document, Edit, no_change
from core.language import tr, tr_n
from core.table.cells import category_entry, loosely
from core.table.columns import CategoryColumn, NumberColumn, Role
from core.table.columns.categories import category_text
from core.table.entry import check_points
from core.table.formulas.guards import computed_refusal
from core.table.guesses.typed import typed_into, with_roles_guessed
from core.table.limits import MAX_FEATURE_CATEGORIES, check_size
from core.table.origin import OPEN_GUESSES
from core.table.table import Table
from core.words import vector


def with_entries(document: Document, rows: Ints, typed: Mapping[int, Sequence[str]]) -> Document:
    """With this text, by column id, in these rows. Raises CellError if any does not fit."""
    table = document.table
    plain = {id: texts for id, texts in typed.items() if id not in table.workings}
    changed = [typed_into(table, table.column(id), rows, texts) for id, texts in plain.items()]
    for column in changed:
        # A class is named with a decimal point in every language.
        if column.role is not Role.TARGET or not set(plain[column.id]) <= set(document.classes):
            check_points(table, column, rows, plain[column.id])
    after = document.with_table(with_roles_guessed(table.replacing(*changed)))
    for column in (after.table.column(id) for id in typed if id not in plain):
        # Whole rows can be cleared or pasted, so long as nothing that was typed is lost.
        cells = zip(typed[column.id], column.texts(rows), column.all_shown(rows), strict=True)
        if not plain or any(text.strip() not in ("", *cell) for text, *cell in cells):
            raise computed_refusal(column)
    old, new = table.target, after.table.target
    if old is None or new is None or old is new or (old.kind == new.kind and not old.blanks.all()):
        return after
    # An empty target takes its task from its first entries, as it does its kind. One whole
    # number could start either task, so it leaves the task alone.
    levels = new.ordering.levels
    is_open = new.holds_amounts and len(levels) < 2 and not np.any(levels % 1)
    return after if is_open else with_task_for_target(after)


def set_cell(document: Document, row: int, column_id: int, typed: str) -> Edit:
    """Type into one cell. Raises CellError if the text does not fit."""
    table = document.table
    column = table.column(column_id)
    after = with_entries(document, np.array([row]), {column_id: [typed]})
    old, new = column.shown(row), after.table.column(column_id).shown(row)
    if old == new:
        return no_change(document)
    return Edit(
        cell_change(table.row_name(row), "" if column is table.target else column.name, old, new),
        after,
    )


def usual_spelling(document: Document, rows: Ints, column_id: int, typed: str) -> str | None:
    """The category that other rows already have, if the text is only another spelling of it."""
    column, text = document.table.column(column_id), category_entry(typed)
    if not isinstance(column, CategoryColumn) or len(column.words) > MAX_FEATURE_CATEGORIES:
        return None
    if not text or text in column.categories or column.role not in (Role.FEATURE, Role.TARGET):
        return None
    elsewhere = column.present(np.delete(np.arange(len(column)), rows))
    unused = set(column.declared).difference(column.present(rows))
    alike = (name for name in (*elsewhere, *unused) if name and loosely(name) == loosely(text))
    return next(alike, None)


def cell_change(row: str, column: str, old: str, new: str) -> str:
    """As in "F, label: stay → churn". The column may be left empty."""
    where = ", ".join(filter(None, (row, column)))
    return f"{where}: {category_text(old or None)} → {category_text(new or None)}"


def move_point(document: Document, row: int, typed: Mapping[int, str]) -> Edit:
    """Change several of one row's cells, by column id, as dragging its point does."""
    after = with_entries(document, np.array([row]), {id: [text] for id, text in typed.items()})
    return Edit(
        tr("Move {row} to {point}", row=document.table.row_name(row), point=vector(typed.values())),
        after,
    )


def set_cells(document: Document, rows: Ints, column_ids: Sequence[int], typed: str) -> Edit:
    """Type the same text into these rows of these columns."""
    if len(rows) == len(column_ids) == 1:
        return set_cell(document, int(rows[0]), column_ids[0], typed)
    after = with_entries(document, rows, dict.fromkeys(column_ids, [typed] * len(rows)))
    cells, value = len(rows) * len(column_ids), category_text(typed or None)
    return Edit(
        tr_n("Set {count} cell to {value}", "Set {count} cells to {value}", cells, value=value),
        after,
    )


def clear(document: Document, rows: Ints, column_ids: Sequence[int]) -> Edit:
    """Make these rows of these columns blank."""
    after = set_cells(document, rows, column_ids, "").document
    return Edit(
        tr_n("Clear {count} cell", "Clear {count} cells", len(rows) * len(column_ids)), after
    )


def fill_down(document: Document, rows: Ints, column_ids: Sequence[int]) -> Edit:
    """Copy the first of these rows into the others."""
    typed = {id: [document.table.column(id).shown(rows[0])] * len(rows) for id in column_ids}
    return Edit(tr("Fill down"), with_entries(document, rows, typed))


def paste(
    document: Document, block: Sequence[Sequence[str]], rows: Ints, column_ids: Sequence[int]
) -> Edit:
    """Lay the block along these rows and columns, adding more of either where they run out."""
    table, width = document.table, max(map(len, block))
    more_rows, more_columns = max(len(block) - len(rows), 0), max(width - len(column_ids), 0)
    check_size(len(table) + more_rows, len(table.columns) + more_columns)
    rows = np.append(rows[: len(block)], np.arange(len(table), len(table) + more_rows))
    column_ids = [*column_ids, *range(table.next_column_id, table.next_column_id + more_columns)]
    if more_rows:
        table = _with_blank_rows(table, len(table), more_rows)
    table = with_empty_columns(table, len(table.columns), more_columns)
    typed = {
        id: [line[place] if place < len(line) else "" for line in block]
        for place, id in enumerate(column_ids[:width])
    }
    after = with_entries(document.with_table(table), rows, typed)
    return Edit(tr_n("Paste {count} cell", "Paste {count} cells", len(block) * width), after)


def insert_rows(document: Document, before: int, how_many: int = 1) -> Edit:
    """Insert blank rows before this one."""
    table = _with_blank_rows(document.table, before, how_many)
    return Edit(tr_n("Add a row", "Add {count} rows", how_many), document.with_table(table))


def add_row(document: Document, typed: Mapping[int, str]) -> Edit:
    """Add a last row with these cells, by column id."""
    longer = insert_rows(document, len(document.table))
    cells = {id: [text] for id, text in typed.items()}
    return Edit(longer.name, with_entries(longer.document, np.array([len(document.table)]), cells))


def duplicate_rows(document: Document, rows: Ints) -> Edit:
    """Insert copies below the last of these rows, held out or left out as their rows are."""
    before = int(rows.max()) + 1
    table = document.table.inserting(before, rows)
    copies = table.row_ids[before : before + len(rows)]
    # A copy of a test row that reached the search would leak the answer to it.
    after = replace(
        document.with_table(table),
        test_ids=np.append(document.test_ids, copies[document.is_test[rows]]),
        left_out_ids=np.append(document.left_out_ids, copies[document.is_left_out[rows]]),
    )
    return Edit(tr("Duplicate {rows}", rows=_named(document.table, rows)), after)


def delete_rows(document: Document, rows: Ints) -> Edit:
    """Remove these rows from the table."""
    table = document.table.keeping(np.delete(np.arange(len(document.table)), rows))
    return Edit(tr("Delete {rows}", rows=_named(document.table, rows)), document.with_table(table))


def leave_out(document: Document, rows: Ints, *, out: bool = True) -> Edit:
    """Leave these rows out of training and testing, or take them back."""
    ids = _marking(document.left_out_ids, document.table.row_ids[rows], on=out)
    name = _named(document.table, rows)
    return Edit(
        tr("Leave out {rows}", rows=name) if out else tr("Train on {rows}", rows=name),
        replace(document, left_out_ids=ids),
    )


def mark_test(document: Document, rows: Ints, *, test: bool = True) -> Edit:
    """Make these rows test rows, or training rows again."""
    ids = _marking(document.test_ids, document.table.row_ids[rows], on=test)
    name = _named(document.table, rows)
    return Edit(
        tr("Test on {rows}", rows=name) if test else tr("Train on {rows}", rows=name),
        replace(document, test_ids=ids),
    )


def empty_document() -> Document:
    """A table of blank rows to type into, with two features and a target."""
    names = (*(tr("feature {number}", number=number) for number in (1, 2)), tr("label"))
    columns = [
        NumberColumn.of(id, name, [""] * 8).guessed(*OPEN_GUESSES) for id, name in enumerate(names)
    ]
    return Document(
        tr("New table"), Table.of([*columns[:-1], columns[-1].headed(role=Role.TARGET)])
    )


def _with_blank_rows(table: Table, before: int, how_many: int) -> Table:
    return table.inserting(before, np.full(how_many, -1))


def _marking(marked: Ints, ids: Ints, *, on: bool) -> Ints:
    others = marked[~np.isin(marked, ids)]
    return np.append(others, ids) if on else others


def _named(table: Table, rows: Ints) -> str:
    if len(rows) == 1:
        return table.row_name(int(rows[0]))
    return tr_n("{count} row", "{count} rows", len(rows))

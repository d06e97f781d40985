"""Edits to computed columns, and what there is to say of them.

The table itself keeps their cells right: see `core.table.formulas.upkeep`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.document.column_edits import new_name, rename_column, set_role, with_task_for_target
from core.document.document import Document, Edit, no_change
from core.document.note import Note
from core.language import tr, tr_n
from core.table.columns import Column, NumberColumn, Role
from core.table.formulas.cells import blank_column
from core.table.formulas.guards import check_formulas
from core.table.formulas.planning import column_called, plan
from core.table.formulas.syntax import check_marks, parse, with_names
from core.table.formulas.upkeep import with_formula
from core.table.origin import AsSource
from core.table.table import Table
from core.words import listed, quoted, sentences

PREVIEWED_ROWS = 2_000
_FEW_CATEGORIES = 6


def add_computed(document: Document, name: str, formula: str, before: int | None = None) -> Edit:
    """Add a computed column before this position, or last.

    Raises FormulaError for a bad formula, and InputError for a name that is empty or taken.
    """
    table = document.table
    column = _new_column(table, new_name(table, name))
    columns = list(table.columns)
    columns.insert(len(columns) if before is None else before, column)
    after = _computing(table.with_columns(columns), column.id, formula)
    return Edit(tr("Add {column}", column=column.name), document.with_table(after))


def set_formula(document: Document, column_id: int, formula: str, name: str | None = None) -> Edit:
    """Give a column another formula, and perhaps another name. Raises as `add_computed` does."""
    after, old = document, document.table.column(column_id)
    if formula != old.origin.formula:
        after = document.with_table(_computing(document.table, column_id, formula))
        if old.role is Role.TARGET:
            after = with_task_for_target(after)
    if name is not None:
        after = rename_column(after, column_id, name).document
    if after is document:
        return no_change(document)
    return Edit(tr("Change the formula of {column}", column=old.name), after)


def keep_values(document: Document, column_id: int) -> Edit:
    """Drop a column's formula. Its cells stay, and can then be typed in."""
    column = document.table.column(column_id)
    return Edit(
        tr("Keep only the values of {column}", column=column.name),
        document.with_table(document.table.replacing(with_formula(column, ""))),
    )


@dataclass(frozen=True)
class Preview:
    """What a formula would give in a table's first rows, beside the columns that it names."""

    sources: tuple[Column, ...]
    column: Column
    impossible: int  # rows that have no answer
    has_every_row: bool

    @property
    def summary(self) -> str:
        """How many rows each category has, if there are few, and how many have no answer."""
        parts = []
        if names := self.column.choices(_FEW_CATEGORIES):
            counts = np.bincount(self.column.as_categories.codes + 1, minlength=len(names) + 1)
            tally = [
                tr_n("{name} in {count} row", "{name} in {count} rows", count, name=quoted(name))
                for name, count in zip(names, counts[1:], strict=True)
            ]
            parts.append(tr("It gives {values}.", values=listed(tally)))
        if self.impossible:
            parts.append(
                tr_n(
                    "{count} row has no answer, and is left blank.",
                    "{count} rows have no answer, and are left blank.",
                    self.impossible,
                )
            )
        if parts and not self.has_every_row:
            parts.append(tr("Only the first {rows} rows are counted.", rows=PREVIEWED_ROWS))
        return sentences(*parts)


def preview(document: Document, formula: str, column_id: int | None = None) -> Preview:
    """Of a new column, or of this one with another formula. Raises as `set_formula` does."""
    table = document.table
    if len(table) > PREVIEWED_ROWS:
        table = table.keeping(np.arange(PREVIEWED_ROWS))
    if column_id is None:
        column_id = table.next_column_id
        table = replace(table, columns=(*table.columns, _new_column(table, "")))
    working = _computing(table, column_id, formula).workings[column_id]
    has_every_row = len(table) == len(document.table)
    return Preview(working.sources, working.column, working.impossible, has_every_row)


def notes_on_formulas(document: Document, columns: Sequence[Column] | None = None) -> list[Note]:
    """Why these columns, or any, are set aside or have blanks that their sources do not explain."""
    table = document.table
    wanted = table.columns if columns is None else columns
    return [
        replace(note, stands=partial(_stands, column.id, note.text))
        for column in wanted
        for note in _notes(table, column)
    ]


def _stands(column_id: int, text: str, document: Document) -> bool:
    table = document.table
    now = _notes(table, table.column(column_id)) if table.has_column(column_id) else ()
    return text in (note.text for note in now)


def _notes(table: Table, column: Column) -> Iterator[Note]:
    working = table.workings.get(column.id)
    if column.origin.as_source is AsSource.SET_ASIDE and table.target is not None:
        text = tr(
            "{column} is set aside, because the target {target} is computed from it.",
            column=quoted(column.name),
            target=quoted(table.target.name),
        )
        use = partial(set_role, column_id=column.id, role=Role.FEATURE)
        yield Note(text, tr("Use it as a feature"), use, caption=tr("source of the target"))
    if working and working.problem:
        text = tr("{column} is blank until its formula is mended.", column=quoted(column.name))
        yield Note(sentences(text, str(working.problem)), caption=tr("broken formula"))
    elif working and working.impossible:
        text = tr_n(
            "{column} is blank in {count} row, where its formula has no answer.",
            "{column} is blank in {count} rows, where its formula has no answer.",
            working.impossible,
            column=quoted(column.name),
        )
        yield Note(text, caption=tr("rows without an answer"))


def _new_column(table: Table, name: str) -> Column:
    return NumberColumn.of(table.next_column_id, name, []).taking(np.full(len(table), -1))


def _computing(table: Table, column_id: int, formula: str) -> Table:
    """With this formula in this column, which takes the kind that the formula gives."""
    old = table.column(column_id)
    if formula != old.origin.formula:
        check_marks(formula)
    term = plan(formula, table.columns, strict=True)
    column = blank_column(term, with_formula(old, _exactly_named(table, formula)), len(table))
    if (was := table.workings.get(column_id)) and was.term:
        before = blank_column(was.term, old, 0)
        # The kind and the order that the user chose stand while the formula gives the same.
        if (before.kind, before.declared) == (column.kind, column.declared):
            column = old.headed(origin=column.origin)
    after = table.replacing(column)
    if problem := after.workings[column_id].problem:
        raise problem
    check_formulas(table.workings, after.workings)
    return after


def _exactly_named(table: Table, formula: str) -> str:
    """With each column spelled as the table has it, since a later one may differ only in case."""
    found = {node.text: column_called(node.text, table.columns) for node in parse(formula).columns}
    respelled = {typed: c.name for typed, c in found.items() if c is not None and c.name != typed}
    return with_names(formula, respelled).strip()

"""What the Data tab says over each column, and of them all."""

import numpy as np

from core.document.document import Document
from core.document.guesses import notes_on, set_aside_note, set_aside_reason
from core.explain.summary import row_counts
from core.language import tr, tr_n
from core.table.columns import Column, Role
from core.table.guesses.roles import why_set_aside
from core.table.origin import AsSource
from core.table.table import Table


def table_line(document: Document) -> str:
    """As in "28 rows · 6 of 10 columns in use". The target is one of those in use."""
    table = document.table
    return tr_n(
        "{rows} · {used} of {count} column in use",
        "{rows} · {used} of {count} columns in use",
        len(table.columns),
        rows=row_counts(document),
        used=len(table.features) + (table.target is not None),
    )


def kind_line(column: Column) -> str:
    """As in "ordered · 1 blank"."""
    if column.role is Role.IGNORED and (note := set_aside_note(column)):
        return note.caption
    if column.role is Role.TARGET:
        kind = column.role.caption
    else:
        kind = tr("formula") if column.origin.formula else column.kind_caption()
    if blanks := int(np.count_nonzero(column.blanks)):
        return tr_n("{kind} · {count} blank", "{kind} · {count} blank", blanks, kind=kind)
    return kind


def aside_line(column: Column) -> str:
    """What stands in place of its distribution; empty for a column that shows one."""
    if column.role is Role.NAME:
        return tr("It names the rows")
    if column.origin.as_source is AsSource.SET_ASIDE:
        return tr("Set aside: the target is computed from it")
    reason = set_aside_reason(column)
    return reason and tr("Set aside: {reason}", reason=reason)


def about_column(document: Document, column: Column) -> list[str]:
    """Its whole name and all that its header has no room for, a line each."""
    origin = column.origin
    lines = [
        column.name,
        tr("{kind}, {role}", kind=kind_line(column), role=column.role.caption)
        if column.role is not Role.TARGET
        else kind_line(column),
        origin.header and tr("In the file: {header}", header=origin.header),
        origin.formula and tr("Formula: {formula}", formula=origin.formula),
        *(note.text for note in notes_on(document, column)),
    ]
    return list(filter(None, lines))


def worth_using(table: Table) -> list[Column]:
    """The ignored columns that neither tell rows apart nor give the target away."""
    return [
        column
        for column in table.with_role(Role.IGNORED)
        if not (aside_line(column) or why_set_aside(column))
    ]

"""Renaming one of a column's values, whether it is a category or a number."""

from dataclasses import replace

import numpy as np

from core.document.column_edits import following_class, order_categories, rename_category, set_kind
from core.document.document import Document, Edit, no_change
from core.errors import InputError
from core.language import tr
from core.table.cells import as_meant, category_entry, is_number
from core.table.columns import Kind, NumberColumn, Role
from core.table.formulas.guards import computed_refusal
from core.words import exact


def rename_value(document: Document, column_id: int, old: str, typed: str) -> Edit:
    """Another value's name merges the two. A word for a number makes the column categories."""
    column = document.table.column(column_id)
    if not isinstance(column, NumberColumn):
        return rename_category(document, column_id, old, typed)
    if not (new := category_entry(typed)):
        raise InputError(tr("A category needs a name."))
    if column.origin.formula:
        raise computed_refusal(column)
    try:
        number = column.entry_reader()(typed)
    except InputError:
        number = ""
    if is_number(number):
        if typed != old:
            as_meant(typed)
        return _renumbered(document, column, old, exact(float(number)))
    return Edit(tr("Rename {old} to {new}", old=old, new=new), _named(document, column, old, new))


def _renumbered(document: Document, column: NumberColumn, old: str, new: str) -> Edit:
    if new == old:
        return no_change(document)
    merges = new in column.as_categories.categories
    rows = np.flatnonzero(column.values == float(old))
    order = (new if name == old else name for name in column.declared if name != old or not merges)
    changed = replace(column.with_cells(rows, [new] * len(rows)), declared=tuple(order))
    after = document.with_table(document.table.replacing(changed))
    if column.role is Role.TARGET:
        after = following_class(after, old, new, merges=merges)
    if merges:
        return Edit(tr("Merge {old} into {new}", old=old, new=new), after)
    return Edit(tr("Rename {old} to {new}", old=old, new=new), after)


def _named(document: Document, column: NumberColumn, old: str, new: str) -> Document:
    """The values keep their order, and more than two of a feature are still cut along it."""
    numbers = column.as_categories
    is_scale = column.role is not Role.TARGET and numbers.category_count > 2
    # Spelled one way first, or 1 and 1.0 would become two categories.
    filled = np.flatnonzero(~column.blanks)
    respelled = column.with_cells(filled, numbers.texts(filled))
    respelled = respelled.headed(origin=replace(column.origin, unit_form=""))
    after = document.with_table(document.table.replacing(respelled))
    after = set_kind(after, column.id, Kind.ORDERED if is_scale else Kind.CATEGORY).document
    after = order_categories(after, column.id, numbers.categories).document
    return rename_category(after, column.id, old, new).document

"""Putting a table's names and categories into other words, with the tree left as it is."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from core.document.column_edits import rename_category, rename_column
from core.document.document import Document
from core.errors import InputError
from core.table.columns import CategoryColumn, Role


def reworded(document: Document, words: Mapping[str, str]) -> Document:
    """Pins, costs and formulas follow. A word stays if its new one is taken, so nothing merges."""
    for column in document.table.columns:
        if column.origin.formula:
            continue
        if isinstance(column, CategoryColumn):
            document = _with_categories(document, column, words)
        if (name := words.get(column.name, column.name)) != column.name:
            with suppress(InputError):
                document = rename_column(document, column.id, name).document
                renamed = document.table.column(column.id)  # as if its file had this header
                renamed = renamed.headed(origin=replace(renamed.origin, header=""))
                document = document.with_table(document.table.replacing(renamed))
    return document


def _with_categories(
    document: Document, column: CategoryColumn, words: Mapping[str, str]
) -> Document:
    taken = column.words if column.role is Role.NAME else column.categories
    new = {old: words[old] for old in taken if words.get(old, old) not in taken}
    if not new or len(set(new.values())) < len(new):
        return document
    if column.role is Role.NAME:
        named = replace(column, words=tuple(new.get(old, old) for old in column.words))
        return document.with_table(document.table.replacing(named))
    # Ties go by this order, which the new words' alphabet must not change.
    ordered = replace(column, declared=column.categories)
    document = document.with_table(document.table.replacing(ordered))
    for old in column.categories:
        with suppress(InputError):
            document = rename_category(document, column.id, old, new.get(old, old)).document
    return document

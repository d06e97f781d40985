"""Keeping out of a lesson's file the columns that no step uses, such as a survey's names."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.document.column_edits import delete_columns, without_classes
from core.document.document import Document
from core.errors import InputError
from core.formats.samples import sample_behind
from core.table.columns import Column, Role
from core.table.table import Table
from core.teach.live_text import row_named
from core.tree.pins import Pin

Keys = Mapping[str, Any]
Spare = Collection[tuple[str, str]]  # each a table's title and a column's name

_ROW_IN_A_SLOT = re.compile(r"(?<=\{row\.)[^{}]*(?=\.[^.{}]*\})")


def spare_columns(steps: Iterable[tuple[Document, Keys]]) -> list[tuple[str, str]]:
    """Those that no step asks about, predicts or has the pupil edit. A sample's own are public."""
    every: dict[tuple[str, str], None] = {}
    used: set[tuple[str, str]] = set()
    for set_up, keys in steps:
        goals, columns = keys.get("done_when", {}), set_up.table.columns
        names = [one.name for one in columns if one.role in (Role.FEATURE, Role.TARGET)]
        names += [*goals.get("cell", ())[1:2], goals.get("first_column")]
        if sample := sample_behind(set_up):
            names += [one.name for one in sample.table.columns]
        every |= {(set_up.title, one.name): None for one in columns}
        used |= {(set_up.title, str(name)) for name in names}
    return [one for one in every if one not in used]


def without(spare: Spare, set_up: Document) -> Document:
    """The set-up less these columns and any pin about them. Computed columns keep their values."""
    if not (ids := [one.id for one in set_up.table.columns if _is_among(spare, set_up, one)]):
        return set_up

    def is_about_them(pin: Pin) -> bool:
        return any(one and one.column in ids for one in (*pin.steps, pin.question))

    pins = tuple(pin for pin in set_up.pins if not is_about_them(pin))
    rest = replace(delete_columns(set_up, ids).document, pins=pins)
    return rest if rest.table.target else without_classes(rest)  # it may have been the target


def with_rows_numbered(spare: Spare, set_up: Document, keys: Keys) -> Keys:
    """A step's keys, with each row that it names given by its number, if the names are left out."""
    table, own = set_up.table, dict(keys)
    if table.names is None or not _is_among(spare, set_up, table.names):
        return keys
    for key in own.keys() & {"text", "then"}:
        own[key] = _ROW_IN_A_SLOT.sub(lambda name: _number_of(table, name[0]), own[key])
    if "select_row" in own:
        own["select_row"] = _number_of(table, own["select_row"])
    for key in own.keys() & {"ask", "done_when"}:
        part = own[key] = dict(own[key])
        if "row" in part:
            part["row"] = _number_of(table, part["row"])
        if "cell" in part:
            part["cell"] = [_number_of(table, part["cell"][0]), *part["cell"][1:]]
    return own


def _is_among(spare: Spare, set_up: Document, column: Column) -> bool:
    return (set_up.title, column.name) in spare


def _number_of(table: Table, name: object) -> str:
    with suppress(InputError):
        return str(row_named(table, str(name)) + 1)
    return str(name)

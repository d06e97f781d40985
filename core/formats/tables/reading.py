"""Opening a table file."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass, replace

from core.document.document import Document
from core.document.opening import Note, new_document
from core.errors import InputError
from core.formats.tables.options import ImportOptions
from core.formats.tables.source import Source
from core.table.cells import category_entry, number_entry, tidy
from core.table.columns import CategoryColumn, Column, Kind, NumberColumn, Role
from core.table.entry import kind_of
from core.table.table import Table
from core.task import Task

__all__ = ["SUFFIXES", "Imported", "Preview", "Source", "preview", "read_cases", "read_table"]

SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".xlsx", ".xls", ".ods", ".arff", ".tab")


@dataclass(frozen=True)
class Imported:
    document: Document
    notes: list[Note]
    options: ImportOptions


@dataclass(frozen=True)
class Preview:
    rows: list[list[str]]
    sheets: list[str]
    options: ImportOptions


def read_table(
    source: Source, options: ImportOptions = ImportOptions(), task: Task | None = None
) -> Imported:
    columns = [
        _column(id, name, cells, kind_of(cells)).headed(
            role=Role.TARGET if name == options.target else None
        )
        for id, (name, cells) in enumerate(_cells(source, options).items())
    ]
    return Imported(*new_document(source.title, columns), options)


def preview(source: Source, options: ImportOptions = ImportOptions()) -> Preview:
    return Preview(_rows(source, options)[:50], [], replace(options, header_row=1))


def read_cases(
    source: Source,
    like: Table,
    options: ImportOptions = ImportOptions(),
    needed: Collection[int] = (),
) -> tuple[Table, list[Note]]:
    cells = _cells(source, options)
    blank = [""] * len(next(iter(cells.values())))
    columns = [
        _column(old.id, old.name, cells.get(old.name, blank), old.kind).headed(role=old.role)
        for old in like.columns
    ]
    return Table.of(columns), []


def _rows(source: Source, options: ImportOptions) -> list[list[str]]:
    text = source.raw.decode(options.encoding or "utf-8-sig")
    separator = options.separator or max(",;\t", key=text.partition("\n")[0].count)
    return [row for row in csv.reader(io.StringIO(text), delimiter=separator) if any(row)]


def _cells(source: Source, options: ImportOptions) -> dict[str, list[str]]:
    rows = _rows(source, options)
    if not rows:
        raise InputError(f"{source.name} is empty.")
    return {tidy(name): cells for name, *cells in zip(*rows, strict=False) if name}


def _column(id: int, name: str, cells: list[str], kind: Kind) -> Column:
    if kind is Kind.NUMBER:
        return NumberColumn.of(id, name, [number_entry(cell) for cell in cells])
    return CategoryColumn.of(id, name, map(category_entry, cells))

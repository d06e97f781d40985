"""Opening a table file.

A format turns bytes into a `Sheet` of text rows. From there all go one way: find the layout,
gather the body into columns, and give each column its kind.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from core.document.document import Document
from core.document.opening import Note, new_document
from core.formats.tables.arff import is_arff, open_arff
from core.formats.tables.body import gather
from core.formats.tables.cases import cases_in
from core.formats.tables.decoding import DecodedText
from core.formats.tables.delimited import open_delimited
from core.formats.tables.footers import drop_footers
from core.formats.tables.kinds import ColumnMaker
from core.formats.tables.layout import find_layout
from core.formats.tables.lookalikes import spelling_notes
from core.formats.tables.options import ImportOptions
from core.formats.tables.sheet import Sheet, is_empty
from core.formats.tables.source import Source
from core.formats.tables.workbooks import is_workbook, open_workbook
from core.language import Message
from core.progress import Progress
from core.table.cells import tidy
from core.table.columns import Column, Role
from core.table.table import Table
from core.words import listed, quoted

__all__ = ["Source"]  # not a message; every caller needs one

SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".xlsx", ".xlsm", ".xls", ".ods", ".arff", ".tab")
_PREVIEW_ROWS = 50
_EMPTY = Message("{file} is empty.")


@dataclass(frozen=True)
class Imported:
    """A table file as a document, with notes on what was decided in reading it."""

    document: Document
    notes: list[Note]
    options: ImportOptions  # as worked out; None where the format has no such choice


@dataclass(frozen=True)
class Preview:
    """A file's first rows and its sheets, with the options as they were worked out."""

    rows: list[list[str]]  # as the file has them, so they may differ in length
    sheets: list[str]
    options: ImportOptions


def read_table(
    source: Source, options: ImportOptions = ImportOptions(), progress: Progress | None = None
) -> Imported:
    """Read the whole table. Raises InputError, naming the cause, if it cannot be read."""
    progress = progress or Progress()
    with _table_sheet(source, options, progress) as sheet:
        layout = find_layout(sheet, options)
        body = gather(sheet, layout, options, progress.stage(0.1, 0.45))
    if not body.fields:
        raise source.refusal(Message("{file} has no table below that header row."))
    if not sheet.is_own_csv and not sheet.header_height:
        drop_footers(body, options, progress.stage(0.45, 0.45))
    maker = ColumnMaker(sheet, body, options, progress.stage(0.45, 0.98))
    columns = _with_target(source, maker.columns(), options.target)
    unnamed = [place for place, field in enumerate(body.fields) if field.lacks_header]
    document, role_notes = new_document(source.title, columns, unnamed)
    notes = [*spelling_notes(document.table, Role.TARGET)]  # first, since every figure is off
    notes += [*sheet.notes, *layout.notes, *body.notes, *maker.notes]
    notes += [*spelling_notes(document.table, Role.FEATURE), *role_notes]
    progress.report(1)
    resolved = replace(sheet.options, header_row=layout.header_row, decimal=maker.decimal)
    return Imported(document, notes, resolved)


def preview(
    source: Source, options: ImportOptions = ImportOptions(), progress: Progress | None = None
) -> Preview:
    """Read the first rows alone. It also shows an empty sheet or prose, which will not open."""
    progress = progress or Progress()
    with _sheet(source, options, progress) as sheet:
        sheet.rows = iter(())
    resolved = sheet.options
    if not all(map(is_empty, sheet.head)):
        layout = find_layout(sheet, options)
        maker = ColumnMaker(sheet, gather(sheet, layout, options, progress), options, progress)
        resolved = replace(resolved, header_row=layout.header_row, decimal=maker.decimal)
    return Preview(sheet.head[:_PREVIEW_ROWS], sheet.sheet_names, resolved)


def read_cases(
    source: Source,
    like: Table,
    options: ImportOptions = ImportOptions(),
    needed: Collection[int] = (),
    ticked: Collection[int] = (),
) -> tuple[Table, list[Note]]:
    """A table with the columns of `like`. Those with an id in `needed` must be there, and sound.

    A new category gets a note, except in a `ticked` column, where it simply is not ticked.
    """
    with _table_sheet(source, options, Progress()) as sheet:
        return cases_in(source, sheet, like, options, needed, ticked)


@contextmanager
def _sheet(source: Source, options: ImportOptions, progress: Progress) -> Iterator[Sheet]:
    """Its `rows` can be read only within the block."""
    if not source.raw:
        raise source.refusal(_EMPTY)
    if is_workbook(source):
        with open_workbook(source, options, progress) as sheet:
            yield sheet
    else:
        text = DecodedText(source, options.encoding)
        yield (open_arff if is_arff(text) else open_delimited)(source, text, options)


@contextmanager
def _table_sheet(source: Source, options: ImportOptions, progress: Progress) -> Iterator[Sheet]:
    with _sheet(source, options, progress) as sheet:
        if all(map(is_empty, sheet.head)):
            if sheet.sheet_names and (name := sheet.options.sheet):
                message = Message("{file} has nothing on the sheet {sheet}.")
                raise source.refusal(message, sheet=quoted(name))
            raise source.refusal(_EMPTY)
        if sheet.is_prose:
            raise source.refusal(
                Message(
                    "{file} reads as sentences, not as a table; if it is one, choose a separator."
                )
            )
        yield sheet


def _with_target(source: Source, columns: list[Column], target: str | None) -> list[Column]:
    if target is None:
        return columns
    name = tidy(target)
    if all(column.name != name for column in columns):
        known = listed([quoted(column.name) for column in columns], most=40)
        message = Message("{file} has no column called {name}; it has {known}.")
        raise source.refusal(message, name=quoted(name), known=known)
    demoted = [c.headed(role=Role.FEATURE) if c.role is Role.TARGET else c for c in columns]
    return [c.headed(role=Role.TARGET) if c.name == name else c for c in demoted]

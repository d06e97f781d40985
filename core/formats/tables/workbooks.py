"""Workbooks: xlsx, xls and ods."""

from __future__ import annotations

import datetime
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from core.document.opening import Note
from core.errors import InputError
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.progress import Progress
from core.formats.tables.sheet import Row, Sheet
from core.formats.tables.source import Source
from core.formats.tables.unpacking import check_extent, check_unpacked
from core.words import exact, listed, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_workbook(source: Source) -> bool:
    """By content, since many an .xls is really text."""
    return source.raw.startswith((_ZIP, _COMPOUND_FILE))


def open_workbook(source: Source, options: ImportOptions, progress: Progress) -> Sheet:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if source.raw.startswith(_ZIP):
        check_unpacked(source, progress)
    with _reader_faults(source):
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.raw))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if not names:
            raise source.refusal("has no sheet of cells")
        if options.sheet is None:
            cells, notes = _first_table(book, visible or names, options)
        elif options.sheet in names:
            cells, notes = book.get_sheet_by_name(options.sheet, load_merged_cells=False), []
        else:
            known = listed([quoted(name) for name in names], most=20)
            raise source.refusal(f"has no sheet called {quoted(options.sheet)}; it has {known}")
    check_extent(cells.height, cells.width)
    rows_read = 0
    stores_fractions = False  # if not, 1.234 is text that someone typed, in any notation

    def rows() -> Iterator[Row]:
        nonlocal rows_read, stores_fractions
        with _reader_faults(source):
            for row in cells.iter_rows() if cells.height else ():
                rows_read += 1
                stores_fractions = stores_fractions or any(
                    isinstance(cell, float) and not cell.is_integer() for cell in row
                )
                yield [_text(cell) for cell in row]

    return Sheet(
        rows(),
        lambda: rows_read / (cells.total_height + 1),
        replace(options, sheet=cells.name),
        notes,
        names,
        points_are_decimal=lambda: stores_fractions,
    )


def _first_table(
    book: CalamineWorkbook, names: list[str], options: ImportOptions
) -> tuple[CalamineSheet, list[Note]]:
    """Passes over empty sheets, and sheets of remarks, which have one column or one row."""
    filled: list[CalamineSheet] = []
    chosen = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height:
            filled.append(sheet)
        if chosen is None and min(sheet.height, sheet.width) > 1:
            chosen = sheet
        if chosen is not None and len(filled) > 1:
            break
    chosen = chosen or next(iter(filled), sheet)
    other = next((sheet.name for sheet in filled if sheet is not chosen), None)
    if other is None:
        return chosen, []
    text = f"The workbook has several sheets; this is {quoted(chosen.name)}."
    return chosen, [
        RereadNote(text, f"Open {quoted(other)}", options=replace(options, sheet=other))
    ]


@contextmanager
def _reader_faults(source: Source) -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError:
        raise source.refusal("is locked with a password; save a copy without one") from None
    except (InputError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in the compiled reader is not an Exception
        raise source.refusal("is damaged, locked with a password, or not a workbook") from None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return exact(cell)
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell).replace("\0", "")

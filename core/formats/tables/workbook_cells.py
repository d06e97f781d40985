"""Getting the cells out of a workbook. This runs in a child process, so it imports little.

The reader makes room for every cell between a sheet's corners, and copies a shared string into
each cell that uses it, so a tiny file can ask for all the memory there is.
"""

from __future__ import annotations

import datetime
import io
import zipfile
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from core.words import exact

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

ZIP_MARK = b"PK\x03\x04"
CELL_JOINT = "\0"
LONGEST_CELL = 131_072  # as in a text file, and four times what Excel allows
_BLOCK_CHARACTERS = 30_000
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_Range = tuple[tuple[int, int], tuple[int, int]]  # two corners, each a row and a column
_HALF_SECOND = datetime.timedelta(seconds=0.5)
_ODS_PART, _XLSX_PART = "content.xml", "xl/workbook.xml"


class Fault(Enum):
    """Why a workbook cannot be read. The parent puts it into words."""

    DAMAGED = auto()
    DAMAGED_ZIP = auto()
    OTHER_ZIP = auto()
    UNPACKS_TOO_LARGE = auto()
    FAR_CELL = auto()
    LONG_CELL = auto()
    LOCKED = auto()
    NO_SHEETS = auto()


class Contents(NamedTuple):
    """A workbook's sheets, and the name and size of the one whose rows will follow."""

    sheet_names: list[str]
    chosen: str | None = None  # None if the sheet that was asked for is not there
    other: str | None = None  # a sheet that might have been chosen instead
    height: int = 0  # from A1 to the farthest filled cell
    width: int = 0


class Block(NamedTuple):
    """A run of the chosen sheet's rows."""

    rows: list[str]  # each of cells joined by CELL_JOINT
    has_fractions: bool  # stored as numbers, not typed as text


Reply = Contents | Block | Fault


def read_cells(raw: bytes, sheet: str | None, most_unpacked: int) -> Iterator[Reply]:
    """The contents, and then the chosen sheet's rows in blocks. A fault may come at any point."""
    from python_calamine import PasswordError

    if raw.startswith(ZIP_MARK) and (fault := _zip_fault(raw, most_unpacked)):
        yield fault
        return
    try:
        yield from _read(raw, sheet)
    except PasswordError:
        yield Fault.LOCKED
    except (GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # a panic in the compiled reader is not an Exception
        is_far = "Cell limit exceeded" in str(error)  # not a message
        yield Fault.FAR_CELL if is_far else Fault.DAMAGED


def _archive(raw: bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(raw))


def _is_ods(raw: bytes) -> bool:
    return raw.startswith(ZIP_MARK) and _ODS_PART in _archive(raw).namelist()


def _zip_fault(raw: bytes, most_unpacked: int) -> Fault | None:
    try:
        parts = _archive(raw).infolist()
    except (zipfile.BadZipFile, RuntimeError, ValueError):
        return Fault.DAMAGED_ZIP
    if not {_ODS_PART, _XLSX_PART} & {part.filename for part in parts}:
        return Fault.OTHER_ZIP
    if sum(part.file_size for part in parts) > most_unpacked:
        return Fault.UNPACKS_TOO_LARGE
    return None


def _read(raw: bytes, wanted: str | None) -> Iterator[Reply]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    book = _open(raw)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if not names:
        yield Fault.NO_SHEETS
    elif wanted is not None and wanted not in names:
        yield Contents(names)
    else:
        candidates = (visible or names) if wanted is None else [wanted]
        cells, other = _first_table(book, candidates, with_merges=not _is_ods(raw))
        last_row, last_column = cells.end or (-1, -1)
        yield Contents(names, cells.name, other, last_row + 1, last_column + 1)
        if cells.height:
            yield from _blocks(_unmerged(cells, _merged_ranges(raw, cells)))


def _open(raw: bytes) -> CalamineWorkbook:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(raw))
    except CalamineError:
        if not _is_ods(raw):
            raise
    # The reader says what is wrong with an ods only if a file's name tells it the format.
    from pathlib import Path
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="leafwise-") as folder:
        path = Path(folder, "book.ods")
        path.write_bytes(raw)
        return CalamineWorkbook.from_path(path)


def _first_table(
    book: CalamineWorkbook, names: list[str], *, with_merges: bool
) -> tuple[CalamineSheet, str | None]:
    """Passes over empty sheets, and sheets of remarks, which have one column or one row.

    Also names the first other sheet that has anything on it.
    """
    filled: list[str] = []
    first = table = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=with_merges)
        if sheet.height:
            filled.append(name)
            first = first or sheet
        if table is None and min(sheet.height, sheet.width) > 1:
            table = sheet
        if table is not None and len(filled) > 1:
            break
    chosen = table or first or sheet
    return chosen, next((name for name in filled if name != chosen.name), None)


def _merged_ranges(raw: bytes, cells: CalamineSheet) -> Iterator[_Range]:
    if not _is_ods(raw):
        yield from cells.merged_cell_ranges
    elif b"-spanned=" in (content := _archive(raw).read(_ODS_PART)):  # which the reader omits
        from xml.etree.ElementTree import iterparse

        sheet, row, column = "", 0, 0
        for event, element in iterparse(io.BytesIO(content), ("start", "end")):
            tag, told = element.tag.removeprefix(_ODS), partial(_ods_count, element.attrib)
            if (event, tag) == ("start", "table"):
                sheet, row = element.get(f"{_ODS}name"), 0
            elif (event, tag) == ("end", "table-row"):
                row, column = row + told("rows-repeated"), 0
                element.clear()
            elif event == "end" and tag.endswith("table-cell"):
                end = row + told("rows-spanned") - 1, column + told("columns-spanned") - 1
                if sheet == cells.name and end != (row, column):
                    yield (row, column), end
                column += told("columns-repeated")


def _ods_count(attributes: dict[str, str], name: str) -> int:
    return int(attributes.get(f"{_ODS}number-{name}", 1))


def _unmerged(cells: CalamineSheet, ranges: Iterator[_Range]) -> Iterator[list[Any]]:
    """The rows, with a merged cell's value in each cell that it covers, unless it is a title."""
    waiting = sorted(ranges, reverse=True)
    merges: list[tuple[int, range, Any]] = []  # each one's last row, its places and its value
    is_in_table = False
    for number, row in enumerate(cells.iter_rows()):
        shift = cells.end[1] + 1 - len(row) if cells.end else 0  # empty columns on the left
        while waiting and waiting[-1][0][0] <= number:
            (_, left), (bottom, right) = waiting.pop()
            if 0 <= left - shift < len(row):
                spreads = is_in_table and row.count("") < len(row) - 1
                last = min(right - shift, len(row) - 1) if spreads else left - shift
                merges.append((bottom, range(left - shift, last + 1), row[left - shift]))
        merges = [merge for merge in merges if merge[0] >= number]
        for _, places, value in merges if any(cell != "" for cell in row) else ():
            row[places.start : places.stop] = [value] * len(places)
        is_in_table = is_in_table or row.count("") == 0
        yield row


def _blocks(cells: Iterator[list[Any]]) -> Iterator[Block | Fault]:
    rows: list[str] = []
    size, has_fractions = 0, False
    for row in cells:
        has_fractions = has_fractions or any(
            isinstance(cell, float) and not cell.is_integer() for cell in row
        )
        texts = [_text(cell) for cell in row]
        rows.append(CELL_JOINT.join(texts))
        if len(rows[-1]) > LONGEST_CELL and max(map(len, texts)) > LONGEST_CELL:
            yield Fault.LONG_CELL
            return
        size += len(rows[-1]) + 1
        if size > _BLOCK_CHARACTERS:
            yield Block(rows, has_fractions)
            rows, size = [], 0
    yield Block(rows, has_fractions)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return exact(float(f"{cell:.15g}"))  # a spreadsheet shows and compares 15 digits
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.time):
        return _text(datetime.datetime.combine(datetime.date.min, cell))[11:] or "00:00:00"
    if isinstance(cell, datetime.datetime):
        # Stored as a fraction of a day, so it may fall a hair short of its second.
        moment = min(cell, datetime.datetime.max - _HALF_SECOND) + _HALF_SECOND
        return str(moment.replace(microsecond=0)).removesuffix(" 00:00:00")
    return str(cell).replace(CELL_JOINT, "")

"""Judging a zipped workbook by what it unpacks to, before it is loaded.

The workbook reader makes room for every cell between a sheet's corners, so one far-off cell in a
tiny file could take all the memory there is.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from core.formats.tables.progress import Progress
from core.formats.tables.sheet import HEAD_ROWS
from core.formats.tables.source import MAX_BYTES, SIZE_LIMIT, Source
from core.table.limits import check_size

_CHUNK_BYTES = 200_000
# A cell that is only formatted closes its own tag, and does not count.
_XLSX_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]*+(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def check_unpacked(source: Source, progress: Progress) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(source.raw)) as archive:
            parts = archive.infolist()
            if not {"content.xml", "xl/workbook.xml"} & {part.filename for part in parts}:
                raise source.refusal("is a zip archive, but not an xlsx or ods workbook")
            if sum(part.file_size for part in parts) > MAX_BYTES:
                raise source.refusal(f"unpacks to more than {SIZE_LIMIT}")
            for place, part in enumerate(parts):
                chunks = _whole_tags(archive, part, progress.share(place, len(parts)))
                if part.filename == "content.xml":
                    _check_ods(chunks)
                elif part.filename.endswith(".xml"):
                    _check_xlsx(chunks)
    except _ZIP_FAULTS:
        raise source.refusal("is a damaged workbook: it cannot be unpacked") from None


def check_extent(rows: int, columns: int) -> None:
    """Lenient by some rows, which may prove to be titles and a header."""
    check_size(max(rows - HEAD_ROWS, 0), columns)


def _whole_tags(
    archive: zipfile.ZipFile, part: zipfile.ZipInfo, progress: Progress
) -> Iterator[bytes]:
    with archive.open(part) as stream:
        rest = b""
        while chunk := stream.read(_CHUNK_BYTES):
            progress.report(stream.tell() / part.file_size)
            whole, end, rest = (rest[-_CHUNK_BYTES:] + chunk).rpartition(b">")
            yield whole + end


def _check_xlsx(chunks: Iterator[bytes]) -> None:
    height = width = 0
    for chunk in chunks:
        if cells := _XLSX_CELL.findall(chunk):
            letters, digits = zip(*cells, strict=True)
            height = max(height, *map(int, set(digits)))
            width = max(width, *map(_column_number, set(letters)))
            check_extent(height, width)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _check_ods(chunks: Iterator[bytes]) -> None:
    row = column = width = 0
    for chunk in chunks:
        for tag, attributes in _ODS_TAG.findall(chunk):
            repeat = _ODS_REPEAT.search(attributes)
            count = int(repeat[1]) if repeat else 1
            if tag == b"table":
                row = width = 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes:
                    width = max(width, column)
                    check_extent(row, width)

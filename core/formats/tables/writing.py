"""Saving a table as CSV, and knowing such a file again."""

import codecs
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from core.formats.tables.escaping import guarded, in_quotes
from core.progress import CELLS_BETWEEN_REPORTS, Progress
from core.table.columns import Column
from core.table.table import Table

# Semicolons and tabs too: a spreadsheet set to part cells there could uncover a formula.
_SPECIAL = ',;\t"\r\n'
_NEEDS_QUOTES = re.compile(f"[{_SPECIAL}]")
_IN_QUOTES = '"(?:[^"]|"")*+"'
_CELL = f'(?:(?="[^{_SPECIAL}]*+(?:[,;\t\r\n]|"")){_IN_QUOTES}|[^{_SPECIAL}]*+)'
_OWN_HEADER = re.compile(f"{_IN_QUOTES}(?:,{_IN_QUOTES})*+\r\n")
_OWN_ROWS = re.compile(f'(?:(?:""|{_CELL}(?:,{_CELL})*+)\r\n)*+')


def csv_bytes(
    table: Table, extra: Mapping[str, Sequence[str]] = {}, progress: Progress | None = None
) -> bytes:
    """The table as CSV, with the byte-order mark that Excel needs. `extra` adds columns."""

    def cells(rows: slice) -> list[list[str]]:
        own = [_column_cells(column, rows) for column in table.columns]
        return own + [text_cells(texts[rows]) for texts in extra.values()]

    names = [*(column.name for column in table.columns), *extra]
    return csv_of(names, len(table), cells, progress)


def csv_of(
    names: Sequence[str],
    rows: int,
    cells: Callable[[slice], list[list[str]]],
    progress: Progress | None = None,
) -> bytes:
    """`cells` gives some rows of each column, as plain numbers or as `text_cells`."""
    progress = (progress or Progress()).stage(0, 1)
    parts = [codecs.BOM_UTF8, _lines([[in_quotes(guarded(name)) for name in names]])]
    step = max(CELLS_BETWEEN_REPORTS // max(len(names), 1), 50)
    for start in range(0, rows, step):
        progress.report(start / rows)
        parts.append(_lines(zip(*cells(slice(start, start + step)), strict=True)))
    return b"".join(parts)


def is_own_csv(raw: bytes, first_lines: Sequence[str]) -> bool:
    """Whether the file is quoted as `csv_bytes` quotes: every name, but cells only at need.

    Spreadsheets quote neither without need, and other programs quote text wherever it is.
    """
    text = "".join(first_lines)
    if not raw.startswith(codecs.BOM_UTF8) or not (header := _OWN_HEADER.match(text)):
        return False
    rows = _OWN_ROWS.match(text, header.end())
    rest = text[rows.end() :] if rows else text
    # The lines may stop inside a cell of several lines.
    return not rest or (rest.count('"') % 2 == 1 and len(raw) > len(text.encode("utf-8-sig")))


def _column_cells(column: Column, rows: slice) -> list[str]:
    is_plain = column.holds_amounts and not column.strays.any()
    return column.texts(rows) if is_plain else text_cells(column.texts(rows))


def text_cells(texts: Sequence[str]) -> list[str]:
    """Each as CSV has it, and so that no spreadsheet runs it."""
    written = {text: guarded(text) for text in set(texts)}
    written |= {
        text: in_quotes(cell) for text, cell in written.items() if _NEEDS_QUOTES.search(cell)
    }
    return [written[text] for text in texts]


def _lines(rows: Iterable[Sequence[str]]) -> bytes:
    # A lone blank is quoted, or it would be an empty line, which readers pass over.
    return "".join((",".join(row) or '""') + "\r\n" for row in rows).encode(errors="replace")

"""Blocks of cells as Excel and LibreOffice copy and paste them."""

import math
import re
from collections.abc import Callable, Sequence
from operator import mul

from core.arrays import Ints, Mask
from core.formats.tables.escaping import guarded, in_quotes, unguarded
from core.formats.tables.headers import RowInContext
from core.progress import Progress
from core.table.cells import tidy
from core.table.limits import MAX_CLASSES
from core.table.table import Table

Reader = Callable[[Ints], list[str]]  # the texts of these rows

_CELLS_AT_A_TIME = 20_000
# Spreadsheets quote only some cells, so a quote that does not close at a cell's end is text.
_CELL = re.compile(r'(?:"((?:[^"]|"")*+)"|([^\t\n]*))(\t|\n)')
_LINE_END = re.compile(r"\r\n?")
_NEEDS_QUOTES = re.compile(r'^"|[\t\r\n]')


def copied_text(columns: Sequence[tuple[Reader, Mask]], rows: Ints, progress: Progress) -> str:
    """These rows as clipboard text. Cells outside a column's mask along `rows` are left empty."""
    parts, step = [], max(_CELLS_AT_A_TIME // len(columns), 1)
    for start in range(0, len(rows), step):
        progress.report(start / len(rows))
        part = slice(start, start + step)
        texts = [map(mul, read(rows[part]), wanted[part].tolist()) for read, wanted in columns]
        parts.append(block_text(list(zip(*texts, strict=True))))
    return "".join(parts)


def block_text(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells as clipboard text, with tabs between the cells."""
    return "".join("\t".join(map(_copied, row)) + "\n" for row in rows)


def parse_block(text: str, most_rows: float = math.inf) -> list[list[str]]:
    """Clipboard text as rows of cells. Empty text is one empty cell."""
    rows: list[list[str]] = [[]]
    for cell in _CELL.finditer(_LINE_END.sub("\n", text).removesuffix("\n") + "\n"):
        in_quotes, bare, end = cell.groups()
        rows[-1].append(unguarded(bare if in_quotes is None else in_quotes.replace('""', '"')))
        if end == "\n":
            rows.append([])
            if len(rows) > most_rows:
                break
    return rows[:-1]


def columns_named_by(row: Sequence[str], table: Table) -> list[int]:
    """The ids of the columns that these cells name; none unless each names a different one."""
    ids = [column.id for cell in row if (column := table.named(tidy(cell)))]
    return ids if len(set(ids)) == len(row) else []


def has_header(block: Sequence[list[str]], table: Table) -> bool:
    """Whether these first rows of the clipboard are a table of their own, not cells for this."""
    if len(block) < 2 or len(block[0]) < 2:
        return False
    if columns_named_by(block[0], table):
        return True
    known = {value for column in table.columns for value in column.choices(MAX_CLASSES)}
    is_new = all(tidy(cell) not in known for cell in block[0])
    return is_new and RowInContext(block[0], block[1:]).is_sure_header


def _copied(cell: str) -> str:
    text = guarded(cell)
    return in_quotes(text) if _NEEDS_QUOTES.search(text) else text

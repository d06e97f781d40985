"""Blocks of cells as Excel and LibreOffice copy and paste them."""

import math
import re
from collections.abc import Callable, Sequence
from operator import mul

from core.arrays import Ints, Mask
from core.formats.tables.escaping import guarded, in_quotes, unguarded
from core.progress import Progress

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


def _copied(cell: str) -> str:
    text = guarded(cell)
    return in_quotes(text) if _NEEDS_QUOTES.search(text) else text

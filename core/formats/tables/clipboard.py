"""Blocks of cells as Excel and LibreOffice copy and paste them."""

import re
from collections.abc import Sequence

from core.formats.tables.escaping import guarded, in_quotes, unguarded

# Spreadsheets quote only some cells, so a quote that does not close at a cell's end is text.
_CELL = re.compile(r'(?:"((?:[^"]|"")*+)"|([^\t\n]*))(\t|\n)')
_LINE_END = re.compile(r"\r\n?")
_NEEDS_QUOTES = re.compile(r'^"|[\t\r\n]')


def block_text(rows: Sequence[Sequence[str]]) -> str:
    return "".join("\t".join(map(_copied, row)) + "\n" for row in rows)


def parse_block(text: str) -> list[list[str]]:
    """At least one row of at least one cell: empty text is one empty cell."""
    rows: list[list[str]] = [[]]
    for cell in _CELL.finditer(_LINE_END.sub("\n", text).removesuffix("\n") + "\n"):
        in_quotes, bare, end = cell.groups()
        rows[-1].append(unguarded(bare if in_quotes is None else in_quotes.replace('""', '"')))
        if end == "\n":
            rows.append([])
    return rows[:-1]


def _copied(cell: str) -> str:
    text = guarded(cell)
    return in_quotes(text) if _NEEDS_QUOTES.search(text) else text

"""CSV, TSV and other text with a separator."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from core.errors import InputError
from core.formats.tables import orange
from core.formats.tables.decoding import DecodedText
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.separators import (
    SPACES,
    Dialect,
    dialect_with,
    find_dialect,
    is_prose,
    might_be_spaced,
)
from core.formats.tables.sheet import HEAD_ROWS, Row, Sheet
from core.formats.tables.source import Source
from core.formats.tables.writing import is_own_csv
from core.language import Message, tr
from core.table.guesses.rows import quotes_all_text

_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\s]*')
# How other kinds of text start, and the refusal of each.
_MARKUP = {
    re.compile(r'\s*(\{\s*("[^"]*"\s*:|\})|\[\s*[\[{])'): Message(
        "{file} is JSON, not a table; save it as CSV or as a workbook."
    ),
    re.compile(r"\s*<(\?xml|!doctype|!--|html|table|svg)", re.IGNORECASE): Message(
        "{file} is a web page or XML, not a table; save it as CSV or as a workbook."
    ),
    re.compile(r"\{\\rtf"): Message(
        "{file} is a word-processor document, not a table; save it as CSV or as a workbook."
    ),
}
_SAMPLE_CHARACTERS = 100_000


def open_delimited(source: Source, text: DecodedText, options: ImportOptions) -> Sheet:
    """The text's rows, parted at the given separator or at the one that suits them best."""
    sample = _first_lines(text)
    for start, message in _MARKUP.items():
        if start.match("".join(sample[:5])):
            raise source.refusal(message)
    separator, lines = options.separator, text.lines()
    if separator is not None and (len(separator) != 1 or separator in "\"'\r\n"):
        raise InputError(tr("A separator is one character, and not a quote mark or a line end."))
    is_own = separator in (None, ",") and is_own_csv(source.raw, sample)
    if sample and not is_own and (hint := _EXCEL_HINT.fullmatch(sample[0])):
        separator, sample = separator or hint[1], sample[1:]
        next(lines)
        lines = chain(["\n"], lines)

    if is_own:
        dialect = Dialect(",")
    elif separator:
        dialect = dialect_with(sample, separator)
    elif source.suffix == ".tab" and any("\t" in line for line in sample):
        dialect = Dialect("\t")
    else:
        dialect = find_dialect(sample, source.suffix)
    if not is_own:
        lines = _with_bare_na_blank(lines, sample, dialect)
    sheet = Sheet(
        _rows(source, lines, dialect),
        text.fraction_read,
        replace(options, separator=dialect.separator, encoding=text.encoding),
        text.notes,
        is_own_csv=is_own and options.header_row in (None, 1),
        usual_decimal=source.usual_decimal,
        is_prose=not (separator or is_own) and is_prose(sample, dialect),
    )
    if not (separator or is_own) and might_be_spaced(sample, dialect):
        doubt = tr("The file is read as one column, though spaces would part every row alike.")
        spaced = replace(options, separator=SPACES)
        sheet.notes = [*sheet.notes, RereadNote(doubt, tr("Part it at spaces"), options=spaced)]
    if not is_own and options.header_row in (None, 1):
        orange.read_header(sheet, is_tab_file=source.suffix == ".tab")
    return sheet


def _first_lines(text: DecodedText) -> list[str]:
    lines: list[str] = []
    size = 0
    for line in text.lines():
        lines.append(line)
        size += len(line)
        if len(lines) >= HEAD_ROWS or (size > _SAMPLE_CHARACTERS and len(lines) > 5):
            break
    return lines


def _with_bare_na_blank(lines: Iterator[str], sample: list[str], dialect: Dialect) -> Iterator[str]:
    """If the file quotes all its text, as R does, then an NA without quotes is a blank."""
    if dialect.quote != '"' or not quotes_all_text("".join(sample)):
        return lines
    beside = rf"[^{re.escape(dialect.separator)}\r\n]"
    cell = re.compile(rf'("[^"]*")|(?<!{beside})NA(?!{beside})')
    return (cell.sub(lambda m: m[1] or "?", line) if "NA" in line else line for line in lines)


def _rows(source: Source, lines: Iterator[str], dialect: Dialect) -> Iterator[Row]:
    lines_of_row: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            lines_of_row.append(line)
            yield line
        lines_of_row.append("")  # only a quote that is still open reads past the end

    count = 0
    try:
        for row in dialect.split(remembered()):
            # Stray quotes within a line are harmless. One that is left open swallows the rows
            # below it, so a row of several lines must be quoted to the letter.
            if len(lines_of_row) > 1:
                list(dialect.split(lines_of_row, strict=True))
            lines_of_row.clear()
            count += 1
            yield row
    except csv.Error:
        if len(lines_of_row) > 1:
            message = Message("{file} has a quote that is not closed in row {row}.")
        else:
            message = Message("{file} has a cell that is too long in row {row}.")
        raise source.refusal(message, row=count + 1) from None

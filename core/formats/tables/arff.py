"""Weka's ARFF, dense or sparse."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from core.document.opening import Note
from core.formats.tables.decoding import DecodedText
from core.formats.tables.options import ImportOptions
from core.formats.tables.sheet import Declared, Row, Sheet
from core.formats.tables.source import Source
from core.language import Message
from core.table.cells import category_entry
from core.table.columns import Kind
from core.table.limits import check_size
from core.words import quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+["]"""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}},]|[^\s,{{}}%'"][^\s,{{}}%]*|['"]""")
_NEEDS_TOKENS = re.compile(r"""[\s'"{}%]""")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_KINDS = {
    **dict.fromkeys(("numeric", "real", "integer"), Kind.NUMBER),
    "string": Kind.CATEGORY,
    "date": Kind.DATE,
}
# Java's letters in a date's format, and Python's. Longer ones come first.
_DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"}
_DATE_PARTS |= {"dd": "%d", "d": "%d", "HH": "%H", "H": "%H", "mm": "%M", "ss": "%S", "'": ""}
_WEIGHTS = Message("The file gives its rows weights. They are not used: every row counts once.")


class _LineError(Exception):
    """What is wrong with a line. The reader fills the message's slots `file` and `line`."""

    def __init__(self, message: Message, **slots: object) -> None:
        self.message, self.slots = message, slots


def is_arff(text: DecodedText) -> bool:
    """Whether the first line that is not a comment starts an ARFF header."""
    lines = (line.strip().lower() for line in text.lines())
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return first.startswith(("@relation", "@attribute"))


def open_arff(source: Source, text: DecodedText, options: ImportOptions) -> Sheet:
    """The file's rows, under the names and kinds that its header declares."""
    reader = _Reader(source, text)
    return Sheet(
        reader.rows(),
        text.fraction_read,
        replace(options, encoding=text.encoding),
        reader.notes,
        declared=reader.declared,
        header_height=1,
        lines_above=reader.data_line - 1,
        points_are_decimal=lambda: True,
    )


class _Reader:
    def __init__(self, source: Source, text: DecodedText) -> None:
        self._source = source
        self._lines = enumerate(map(str.strip, text.lines()), 1)
        self._names: Row = []
        self.declared: list[Declared] = []
        self._date_formats: dict[int, str] = {}  # by the column's place
        self.notes = text.notes
        self.data_line = self._read_attributes()
        # What a sparse row means by leaving a cell out.
        self._zeros = [
            "0" if column.kind == Kind.NUMBER else next(iter(column.order), "")
            for column in self.declared
        ]

    def rows(self) -> Iterator[Row]:
        yield self._names
        for number, line in self._lines:
            try:
                yield self._with_iso_dates(self._row(line))
            except _LineError as error:
                raise self._source.refusal(error.message, line=number, **error.slots) from None

    def _read_attributes(self) -> int:
        for number, line in self._lines:
            try:
                if attribute := _ATTRIBUTE.fullmatch(line):
                    self._names.append(_unquoted(attribute[1]))
                    self.declared.append(_declared(attribute[2]))
                    if self.declared[-1].kind is Kind.DATE:
                        self._date_formats[len(self._names) - 1] = _date_format(attribute[2])
                    check_size(0, len(self._names))
                elif line.lower().startswith("@data") and self._names:
                    return number
                elif line and not line.lower().startswith(("%", "@relation")):
                    raise _LineError(
                        Message(
                            "{file} cannot be read: line {line} should declare an attribute, "
                            "with a name and a type."
                        )
                    )
            except _LineError as error:
                raise self._source.refusal(error.message, line=number, **error.slots) from None
        raise self._source.refusal(Message("{file} is damaged: it has no @data line."))

    def _with_iso_dates(self, row: Row) -> Row:
        for place, form in self._date_formats.items():
            with suppress(IndexError, ValueError, re.error):  # then it is read as any other date is
                moment = str(datetime.strptime(row[place], form))
                has_date = "%y" in form.lower()
                row[place] = moment.removesuffix(" 00:00:00") if has_date else moment[11:]
        return row

    def _row(self, line: str) -> Row:
        if not _NEEDS_TOKENS.search(line):
            return line.split(",") if line else []
        tokens = _tokens(line)
        if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            tokens = tokens[: -4 if tokens[-4] == "," else -3]
            if (note := Note(_WEIGHTS())) not in self.notes:
                self.notes.append(note)
        if tokens[:1] == ["{"]:
            return self._sparse_row(tokens)
        return _values(tokens, len(self._names))

    def _sparse_row(self, tokens: list[str]) -> Row:
        if tokens[-1] != "}":
            raise _LineError(Message("{file} is damaged: line {line} has a {{ that is not closed."))
        row = self._zeros.copy()
        pairs = [token for token in tokens[1:-1] if token != ","]
        try:
            for place, value in zip(pairs[::2], pairs[1::2], strict=True):
                if not place.isdecimal():
                    raise ValueError(place)
                row[int(place)] = _unquoted(value)
        except (ValueError, IndexError):
            raise _LineError(
                Message(
                    "{file} is damaged: line {line} should pair the numbers of attributes "
                    "with values."
                )
            ) from None
        return row


def _declared(type_text: str) -> Declared:
    tokens = _tokens(type_text)
    if tokens[:1] == ["{"] and tokens[-1] == "}":
        order = filter(None, map(category_entry, _values(tokens[1:-1])))
        return Declared(Kind.CATEGORY, order=tuple(dict.fromkeys(order)))
    if tokens and (kind := _KINDS.get(tokens[0].lower())):
        return Declared(kind)
    raise _LineError(
        Message(
            "{file} cannot be read: line {line} has the type {type}, "
            "which a table's column cannot have."
        ),
        type=quoted(type_text),
    )


def _date_format(type_text: str) -> str:
    """The format that follows `date`, as strptime takes it."""
    java = " ".join(map(_unquoted, _tokens(type_text)[1:]))
    return re.sub("|".join(_DATE_PARTS), lambda part: _DATE_PARTS[part[0]], java)


def _tokens(line: str) -> list[str]:
    tokens = [token for token in _TOKEN.findall(line) if not token.startswith("%")]
    if "'" in tokens or '"' in tokens:
        raise _LineError(Message("{file} is damaged: line {line} has a quote that is not closed."))
    return tokens


def _values(tokens: list[str], expected: int | None = None) -> Row:
    """Weka parts values at commas or spaces, but people also leave `light blue` unquoted."""
    words = [_unquoted(token) for token in tokens if token != ","]
    if "," not in tokens or len(words) == expected:
        return words
    values: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            values.append([])
        else:
            values[-1].append(_unquoted(token))
    return [" ".join(value) for value in values]


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"":
        return token
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), token[1:-1])

"""Bytes to lines of text."""

import codecs
import io
import locale
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from core.document.opening import Note
from core.errors import InputError
from core.formats.tables.sheet import HEAD_ROWS
from core.formats.tables.source import Source
from core.language import Message, tr
from core.words import quoted

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# Each further one-byte encoding would be mistaken for Western text now and then.
_DETECTED = (*_UNICODE, "cp1252", "gb18030", "cp932", "cp949")
ENCODINGS = {
    "utf-8": Message("UTF-8"),
    "utf-16": Message("UTF-16"),
    "cp1252": Message("Western (Windows-1252)"),
    "mac-roman": Message("Western (Mac)"),
    "cp850": Message("Western (DOS)"),
    "cp1250": Message("Central European"),
    "cp1251": Message("Cyrillic"),
    "cp1253": Message("Greek"),
    "cp1254": Message("Turkish"),
    "cp1255": Message("Hebrew"),
    "cp1256": Message("Arabic"),
    "cp1257": Message("Baltic"),
    "cp1258": Message("Vietnamese"),
    "cp874": Message("Thai"),
    "cp932": Message("Japanese"),
    "gb18030": Message("Simplified Chinese"),
    "cp950": Message("Traditional Chinese"),
    "cp949": Message("Korean"),
}
# How the files of statistics programs start, and the refusal of each.
_OTHER_PROGRAMS = {
    re.compile(rb"\$FL[23]@"): Message(
        "{file} is an SPSS file. In SPSS, choose File → Export → CSV Data, and open that file."
    ),
    re.compile(rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00"): Message(
        "{file} is a Stata file. In Stata, run “export delimited table.csv”, and open that file."
    ),
}
_LONGEST_LINE = 4_000_000
_PLAIN_ASCII = bytes(range(32, 127)) + b"\t\r\n"


class DecodedText:
    """A source's lines, decoded as they are asked for."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        for start, message in _OTHER_PROGRAMS.items():
            if start.match(source.raw):
                raise source.refusal(message)
        self._source = source
        self._bytes = io.BytesIO(source.raw)
        self.encoding = encoding or _detect(source)
        self.notes: list[Note] = []
        if not encoding and not self.encoding.startswith("utf"):
            text = tr(
                "The file is not Unicode, so it is read as {encoding}. "
                "If letters look wrong, choose another encoding.",
                encoding=ENCODINGS[self.encoding](),
            )
            self.notes.append(Note(text))

    def fraction_read(self) -> float:
        """How far through the bytes the latest `lines` has come, from 0 to 1."""
        return 1.0 if self._bytes.closed else self._bytes.tell() / len(self._source.raw)

    def lines(self) -> Iterator[str]:
        """The lines from the top, with their line ends."""
        self._bytes = io.BytesIO(self._source.raw)
        try:
            stream = io.TextIOWrapper(self._bytes, self.encoding, newline="")
            line = stream.readline(_LONGEST_LINE).removeprefix("\N{BYTE ORDER MARK}")
            while line:
                if "\0" in line:
                    raise self._source.refusal(
                        Message("{file} holds bytes that are not text; it may be damaged.")
                    )
                if len(line) >= _LONGEST_LINE - 1:
                    raise self._source.refusal(
                        Message("{file} is not a table: a line has millions of characters.")
                    )
                yield line
                line = stream.readline(_LONGEST_LINE)
        except LookupError:
            text = tr("There is no encoding called {name}.", name=quoted(self.encoding))
            raise InputError(text) from None
        except UnicodeError:
            message = Message(
                "{file} is not {encoding} text throughout; choose the encoding it was saved in."
            )
            raise self._source.refusal(message, encoding=self.encoding) from None


def encodings_with_headers(source: Source, header_row: int = 1) -> dict[str, str]:
    """For each of `ENCODINGS` that can read the start of the file, the header as it would read.

    If the header is plain ASCII, which tells nothing, the first line that is not stands in.
    """
    headers = {}
    for name in ENCODINGS:
        with suppress(InputError):
            lines = [*islice(DecodedText(source, name).lines(), max(header_row - 1, 0), HEAD_ROWS)]
            telling = next((line for line in lines if not line.isascii()), "".join(lines[:1]))
            headers[name] = telling.strip()
    return headers


def _detect(source: Source) -> str:
    import chardet

    raw = source.raw
    if raw.removeprefix(codecs.BOM_UTF8).translate(None, _PLAIN_ASCII) == b"":
        raw = raw[:10_000]  # only its start can still show that it is another kind of file
    own = {codecs.lookup(locale.getencoding()).name} & ENCODINGS.keys()
    found = chardet.detect(raw, max_bytes=len(raw), include_encodings={*_DETECTED, *own})[
        "encoding"
    ]
    if found is None:
        raise source.refusal(Message("{file} is not a table: it is neither text nor a workbook."))
    name = codecs.lookup(found).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name

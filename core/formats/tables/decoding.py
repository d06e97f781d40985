"""Bytes to lines of text."""

import codecs
import io
from collections.abc import Iterator

from core.document.opening import Note
from core.errors import InputError
from core.formats.tables.source import Source
from core.language import Message, tr
from core.words import quoted

_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_LONGEST_LINE = 4_000_000


class DecodedText:
    """A source's lines, decoded as they are asked for."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self._source = source
        self._bytes = io.BytesIO(source.raw)
        self.encoding = encoding or _detect(source)
        self.notes: list[Note] = []
        if not encoding and self.encoding == "cp1252":
            text = tr(
                "The file is not Unicode, so it is read as Windows-1252 (Western European). "
                "If letters look wrong, choose another encoding."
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


def _detect(source: Source) -> str:
    import chardet

    raw = source.raw
    found = chardet.detect(raw, max_bytes=len(raw), include_encodings=_DETECTED)["encoding"]
    if found is None:
        raise source.refusal(Message("{file} is not a table: it is neither text nor a workbook."))
    name = codecs.lookup(found).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name

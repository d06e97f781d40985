"""The bytes of a table file, wherever they came from."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path, PurePath

from core.errors import InputError
from core.formats.disk import cause_of
from core.language import Message, tr
from core.words import localised, quoted

MAX_BYTES = 200_000_000


@dataclass(frozen=True)
class Source:
    """A table file's name and its bytes."""

    name: str
    raw: bytes = field(repr=False)
    path: Path | None = field(default=None, compare=False)  # where it was read, if on disk
    usual_decimal: str = "."  # the mark to take where the numbers could have either

    @classmethod
    def from_path(cls, path: str | Path) -> Source:
        """Read a file. Raises InputError if it is missing, unreadable or too large."""
        path = Path(path)
        unread = cls(path.name or str(path), b"")
        too_large = unread.refusal(
            Message("{file} is larger than {size} MB, the most that Leafwise opens."),
            size=MAX_BYTES // 1_000_000,
        )
        try:
            if path.is_dir():
                raise unread.refusal(Message("{file} is a folder, not a table file."))
            if path.stat().st_size > MAX_BYTES:
                raise too_large
            with path.open("rb") as file:
                raw = file.read(MAX_BYTES + 1)  # a pipe has no size to ask for
        except (FileNotFoundError, ValueError):  # no file has a NUL in its name
            text = tr("The file {path} does not exist.", path=quoted(str(path), most=200))
            raise InputError(text) from None
        except OSError as error:
            message = Message("{file} cannot be read: {cause}.")
            raise unread.refusal(message, cause=cause_of(error, path)) from None
        if len(raw) > MAX_BYTES:
            raise too_large
        return cls(path.name, raw, path.absolute())

    @classmethod
    def from_text(cls, name: str, text: str) -> Source:
        """Text from elsewhere, such as the clipboard, as if it were a file of this name."""
        # The byte-order mark leaves no doubt about the encoding.
        return cls(name, text.encode("utf-8-sig", errors="replace"), usual_decimal=localised("."))

    @property
    def title(self) -> str:
        """The name without its ending."""
        # A file's name need not be Unicode, and a title must be if it is to be saved.
        return PurePath(self.name).stem.encode(errors="replace").decode()

    @property
    def suffix(self) -> str:
        """The name's ending, in lower case, such as ".csv"."""
        return PurePath(self.name).suffix.lower()

    @property
    def quoted_name(self) -> str:
        """The name as a message shows it."""
        return quoted(self.name, most=120)

    def refusal(self, message: Message, **slots: object) -> InputError:
        """An error to raise, with this file's name in the message's slot `file`."""
        return InputError(message(file=self.quoted_name, **slots))

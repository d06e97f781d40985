"""The bytes of a table file, wherever they came from."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path, PurePath

from core.errors import InputError
from core.words import quoted

MAX_BYTES = 200_000_000
SIZE_LIMIT = f"{MAX_BYTES // 1_000_000} MB, the most that Leafwise opens"


@dataclass(frozen=True)
class Source:
    name: str
    raw: bytes = field(repr=False)

    @classmethod
    def from_path(cls, path: str | Path) -> Source:
        path = Path(path)
        name = quoted(path.name or str(path), most=120)
        try:
            if path.is_dir():
                raise InputError(f"{name} is a folder, not a table file.")
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{name} is larger than {SIZE_LIMIT}.")
            with path.open("rb") as file:
                raw = file.read(MAX_BYTES + 1)  # a pipe has no size to ask for
        except (FileNotFoundError, ValueError):  # no file has a NUL in its name
            raise InputError(f"The file {quoted(str(path), most=200)} does not exist.") from None
        except OSError as error:
            raise InputError(f"{name} cannot be read: {str(error.strerror).lower()}.") from None
        if len(raw) > MAX_BYTES:
            raise InputError(f"{name} is larger than {SIZE_LIMIT}.")
        return cls(path.name, raw)

    @classmethod
    def from_text(cls, name: str, text: str) -> Source:
        # The byte-order mark leaves no doubt about the encoding.
        return cls(name, text.encode("utf-8-sig", errors="replace"))

    @property
    def title(self) -> str:
        # A file's name need not be Unicode, and a title must be if it is to be saved.
        return PurePath(self.name).stem.encode(errors="replace").decode()

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def refusal(self, cause: str) -> InputError:
        return InputError(f"{quoted(self.name, most=120)} {cause}.")

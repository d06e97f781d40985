"""The marks that the teacher gives, kept in a file beside the hand-ins."""

import hashlib
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from core.errors import InputError
from core.formats.disk import unused_path, write_whole
from core.language import tr
from core.table.cells import is_number
from core.words import quoted

FILE_NAME = "leafwise-marks"
MOST = 100

_Mark = Annotated[float, Meta(ge=0, le=MOST)]


class _Saved(Struct):
    format: Literal["leafwise-marks"]
    version: Literal[1]
    marks: dict[str, _Mark]


def key_of(pupil: str, question: str, answer: str) -> str:
    """A mark belongs to these very words of this pupil, in whatever file they arrive."""
    return hashlib.sha256(ascii((pupil, question, answer)).encode()).hexdigest()[:32]


def read_mark(typed: str) -> float | None:
    """None for nothing at all. Raises InputError for what is no mark."""
    text = typed.strip().replace(",", ".")
    if not text:
        return None
    mark = float(text) if is_number(text) else math.nan
    if not 0 <= mark <= MOST:
        raise InputError(
            tr("A mark is a number from 0 to {most}, not {text}.", most=MOST, text=quoted(typed))
        )
    return mark


class GivenMarks:
    """By `key_of`. `trouble` says why those in the file could not be read."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{FILE_NAME}.json"
        self.trouble = ""
        self._unsaved: dict[str, float | None] = {}
        self._marks = self._in_file()

    def __getitem__(self, key: str) -> float | None:
        return self._unsaved.get(key, self._marks.get(key))

    @property
    def is_unsaved(self) -> bool:
        """Whether some could not be written. They still count, for as long as this lasts."""
        return bool(self._unsaved)

    def give(self, changes: Mapping[str, float | None]) -> None:
        """Give marks, or with None take them back. Raises InputError if they cannot be saved."""
        self._unsaved |= changes
        marks = self._in_file()  # another window may have added to it
        if self.trouble:
            self._put_aside()
            marks = self._marks
        kept = {key: own for key, own in (marks | self._unsaved).items() if own is not None}
        text = msgspec.json.encode(_Saved("leafwise-marks", 1, kept))
        write_whole(self.path, [msgspec.json.format(text)])
        self._marks, self._unsaved, self.trouble = kept, {}, ""

    def _in_file(self) -> dict[str, float]:
        self.trouble = ""
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=_Saved).marks
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, RecursionError) as error:
            self.trouble = tr(
                "The marks that you gave could not be read from {file} ({detail}).",
                file=quoted(self.path.name),
                detail=error,
            )
            return {}

    def _put_aside(self) -> None:
        """A file that cannot be read may still be mended, so it is never written over."""
        try:
            self.path.rename(unused_path(self.path))
        except OSError:
            raise InputError(self.trouble) from None

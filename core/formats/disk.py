"""Writing a file whole or not at all, and never over the file that it was made from."""

import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from core.errors import InputError
from core.language import tr
from core.words import quoted

Stamp = tuple[int, int, int]  # differs once a file has been written or replaced

_DRAFTS = ".leafwise-*.part"
_OLDEST_LIVE_DRAFT = 3600  # seconds; no save takes that long


def size_of(path: Path) -> int:
    """A file's bytes, or 0 if there is no such file; whoever then reads it will say so."""
    try:
        return path.stat().st_size
    except (OSError, ValueError):
        return 0


def stamp_of(path: Path) -> Stamp | None:
    """A file's stamp, or None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def unused_path(path: Path, may_replace: Callable[[Path], bool] = lambda _: False) -> Path:
    """This path if no file to keep has it, or else the first such one like "data (2).csv"."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(one for one in chain([path], numbered) if not stamp_of(one) or may_replace(one))


def refuse_to_replace(source: Path, output: Path) -> None:
    """Raises InputError if the two are one file, under whatever names."""
    with suppress(OSError, ValueError):
        if output.samefile(source):
            raise InputError(
                tr(
                    "{file} is the file being read, and writing to it would destroy it. "
                    "Choose another name.",
                    file=quoted(output.name, 80),
                )
            )


def clear_stale_drafts(folder: Path) -> None:
    """Remove what `write_whole` left there when a program was killed."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _OLDEST_LIVE_DRAFT:
                    draft.unlink()


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    """Write these parts to `path`. If anything goes wrong, what was there is untouched."""
    try:
        path = path.resolve()  # so that a link keeps pointing at the file
    except (RuntimeError, OSError, ValueError):
        text = tr(
            "{file} could not be saved: its path leads nowhere.", file=quoted(path.name, most=None)
        )
        raise InputError(text) from None
    clear_stale_drafts(path.parent)
    draft = path.parent / _DRAFTS.replace("*", uuid.uuid4().hex)
    try:
        try:
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(0, tr("The file is read-only"))
            with draft.open("xb") as file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            if path.is_file():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as error:
        raise InputError(
            tr(
                "{file} could not be saved in {folder}: {cause}.",
                file=quoted(path.name, most=None),
                folder=path.parent,
                cause=error.strerror,
            )
        ) from None

"""Writing a file whole or not at all, and never over the file that it was made from."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from core.errors import InputError
from core.language import tr
from core.words import quoted

Stamp = tuple[int, int, int]  # differs once a file has been written or replaced

_DRAFTS = ".leafwise-*.part"
_OLDEST_LIVE_DRAFT = 3600  # seconds; no save takes that long
_SHARING_VIOLATION = 32  # Windows's error for a file that another program holds
# Seconds. On Windows a virus scanner or a cloud folder may hold any file for a moment.
_PAUSES = (0.02, 0.1, 0.4) if sys.platform == "win32" else ()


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


def cause_of(error: OSError, path: Path) -> str:
    """Why this file could not be read or written, to end a sentence with."""
    if isinstance(error, PermissionError) and _is_held(path):
        return tr("It is open in another program. Close it there, and try again")
    return str(error.strerror)


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Write files that must match, such as a paper and its key: none, if one is locked."""
    for path in contents:
        with _saving(path) as real:
            _check_writable(real)
    for path, data in contents.items():
        write_whole(path, [data])


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    """Write these parts to `path`. If anything goes wrong, what was there is untouched."""
    with _saving(path) as real:
        _check_writable(real)
        clear_stale_drafts(real.parent)
        # Short, since Windows allows a whole path only 260 characters.
        draft = real.parent / _DRAFTS.replace("*", uuid.uuid4().hex[:12])
        try:
            with _read_only_means(tr("The folder is read-only")):
                file = draft.open("xb")
            with file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            if real.is_file():
                shutil.copymode(real, draft)
            _patiently(lambda: draft.replace(real))
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _saving(path: Path) -> Iterator[Path]:
    """Gives the file that the path leads to, and words whatever goes wrong with it."""
    try:
        path = path.resolve()  # so that a link keeps pointing at the file
        with suppress(OSError):
            path.stat()  # on Windows, only this objects to a NUL
    except (RuntimeError, OSError, ValueError):
        text = tr(
            "{file} could not be saved: its path leads nowhere.", file=quoted(path.name, most=None)
        )
        raise InputError(text) from None
    try:
        yield path
    except OSError as error:
        raise InputError(
            tr(
                "{file} could not be saved in {folder}: {cause}.",
                file=quoted(path.name, most=None),
                folder=path.parent,
                cause=cause_of(error, path),
            )
        ) from None


def _check_writable(path: Path) -> None:
    """By trying too, since on Windows `os.access` sees neither permissions nor other programs."""

    def attempt() -> None:
        os.close(os.open(path, os.O_WRONLY))
        if _is_held(path) or not os.access(path, os.W_OK):
            raise PermissionError

    if path.is_file():
        with _read_only_means(tr("The file is read-only")):
            _patiently(attempt)


@contextmanager
def _read_only_means(cause: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise PermissionError(error.errno, cause) from None


def _patiently(attempt: Callable[[], object]) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            attempt()
            return
        time.sleep(pause)
    attempt()


def _is_held(path: Path) -> bool:
    """Whether another program has the file open, which on Windows bars replacing it."""
    if sys.platform == "win32" and path.is_file():
        try:
            path.rename(path)  # changes nothing, and unlike `open` it tells the reason
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
    return False

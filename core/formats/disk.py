"""Writing a file whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from core.errors import InputError


def size_of(path: Path) -> int:
    """0 if there is no such file; whoever then reads it will say so."""
    try:
        return path.stat().st_size
    except (OSError, ValueError):
        return 0


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    """If anything goes wrong, whatever was at `path` is still there, untouched."""
    try:
        path = path.resolve()  # so that a link keeps pointing at the file
    except (RuntimeError, OSError, ValueError):
        raise InputError(f"“{path.name}” could not be saved: its path leads nowhere.") from None
    draft = path.with_name(f".leafwise-{uuid.uuid4().hex}.part")
    try:
        try:
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(0, "The file is read-only")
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
            f"“{path.name}” could not be saved in {path.parent}: {error.strerror}."
        ) from None

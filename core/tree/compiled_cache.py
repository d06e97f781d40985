"""Keeping the compiled search from launch to launch, as one file for each key."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_MOST_KEPT = 8  # a home folder may be shared by several installations and kinds of machine
_MOST_SECONDS_WAITED = 300  # for a process that holds the lock but has been suspended


def load_or_build(
    path: Path,
    build: Callable[[], bytes],
    load: Callable[[bytes], T],
    will_be_slow: Callable[[], None] = lambda: None,
) -> T:
    """Loads the file, or if `load` raises, builds it again while other processes wait.

    A folder that cannot be written to is read if it can be, and otherwise done without.
    """
    with suppress(Exception):  # damage shows in many ways, and building cures them all
        return _load_file(path, load)
    will_be_slow()

    from filelock import FileLock  # slow to import

    with ExitStack() as held:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            # The system releases this lock when its holder dies, however that happens.
            held.enter_context(FileLock(path.parent.with_suffix(".lock"), _MOST_SECONDS_WAITED))
        with suppress(Exception):  # whoever held the lock may have built it
            return _load_file(path, load)
        built = build()
        with suppress(OSError):
            path.write_bytes(built)
            _clear_out(path)
    return load(built)


def _load_file(path: Path, load: Callable[[bytes], T]) -> T:
    loaded = load(path.read_bytes())
    with suppress(OSError):
        path.touch()
    return loaded


def _clear_out(newest: Path) -> None:
    """Keeps the files that were used last. Folders are the caches of earlier versions."""
    others = set(newest.parent.iterdir()) - {newest}
    folders = set(filter(Path.is_dir, others))
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
    files = sorted(others - folders, key=lambda file: file.stat().st_mtime, reverse=True)
    for file in files[_MOST_KEPT - 1 :]:
        file.unlink()

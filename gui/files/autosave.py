"""Bringing work back after a crash.

Each window keeps its unsaved document in a file of its own, under a lock. A file whose lock has
no living owner was left by a crash, and is offered back.
"""

import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from core.document.document import Document
from core.errors import InputError
from core.formats import project
from core.formats.disk import size_of
from core.formats.opening import Opened
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.places import USER_FOLDERS
from core.task import Cancelled, Runner, Task
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.files.files import Files
from gui.notices import NoticeStrip, Offer

_DELAY_MS = 500
_CELLS_A_MILLISECOND = 200  # of further delay, so that a large table is not forever being saved


class Autosave(QObject):
    def __init__(self, parent: QObject, workspace: Workspace, runner: Runner) -> None:
        super().__init__(parent)
        self._workspace, self._runner = workspace, runner
        self._folder = USER_FOLDERS.user_state_path / "autosave"
        self._path = self._folder / f"{uuid.uuid4().hex}{project.SUFFIX}"
        self._locks = {self._path: _lock_for(self._path)}
        self._saved: Document | None = None
        self._task: Task | None = None
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save)
        workspace.subscribe(self._hear)

    def offer_what_was_left(self, notices: NoticeStrip, files: Files) -> None:
        for path in sorted(
            self._folder.glob(f"*{project.SUFFIX}"), key=lambda one: -_saved_at(one)
        ):
            lock = _lock_for(path)
            if path != self._path and lock.tryLock(0):  # kept, so no other window offers it
                self._locks[path] = lock
                when = (
                    datetime.fromtimestamp(_saved_at(path)).strftime("%d %B at %H:%M").lstrip("0")
                )
                choices = {
                    "Recover": partial(self._recover, path, files),
                    "Discard": partial(self._discard, path),
                }
                notices.offer(Offer(f"Leafwise closed with unsaved work, on {when}.", choices))

    def stop(self) -> None:
        self._timer.stop()
        if self._task is not None:
            self._task.cancel()

    def clean_up(self) -> None:
        """After a deliberate close, once no thread is writing."""
        _remove(self._path)
        for lock in self._locks.values():
            lock.unlock()

    def _hear(self, change: Change) -> None:
        if change & Change.FILE and not self._timer.isActive():
            table = self._workspace.document.table
            self._timer.start(_DELAY_MS + len(table) * len(table.columns) // _CELLS_A_MILLISECOND)

    def _save(self) -> None:
        document = self._workspace.document
        if self._task is not None:
            self._hear(Change.FILE)
        elif not self._workspace.is_unsaved:
            _remove(self._path)
            self._saved = None
        elif document is not self._saved:
            with suppress(OSError):  # the save itself will say what is wrong
                self._folder.mkdir(parents=True, exist_ok=True)
            if not self._locks[self._path].isLocked():
                self._locks[self._path].tryLock(0)
            self._task, self._saved = Task(), document
            self._runner.start(
                self._task, partial(save_project, document, self._path), self._ended, self._ended, 0
            )

    def _ended(self, error: Exception | None) -> None:
        self._task = None
        if isinstance(error, InputError):
            self._saved = None
            if not self._has_warned:
                self._workspace.say(f"Autosave cannot write to {self._folder}, so save often.")
            self._has_warned = True
        elif error is not None and not isinstance(error, Cancelled):
            raise error

    def _recover(self, path: Path, files: Files, withdraw: Callable[[], None]) -> None:
        def adopt() -> None:
            withdraw()
            self._locks[self._path].tryLock(0)
            path.replace(self._path)  # so that there is never a moment with no copy
            self._locks.pop(path).unlock()

        self._workspace.jobs.start(
            Task("Recovering"),
            partial(load_project, path),
            lambda document: files.show(Opened(document), unsaved=True, then=adopt),
            size_of(path),
        )

    def _discard(self, path: Path, withdraw: Callable[[], None]) -> None:
        withdraw()
        _remove(path)
        self._locks.pop(path).unlock()


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its owner is dead, however old it is
    return lock


def _saved_at(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0.0


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()

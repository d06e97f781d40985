"""Bringing a draft back after a crash, as `files/autosave.py` does a project."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QMenu

from core.errors import InputError
from core.formats.recovery import Autosaved, autosave_folder, news_of_discarding, put_away
from core.language import tr
from core.progress import Cancelled, Progress, Runner
from core.teach.authoring.desk import Desk
from core.teach.authoring.draft import Draft
from core.teach.lesson_file import SUFFIX
from core.words import day_and_time
from gui.frame.notices import NoticeStrip, Offer
from gui.widgets.controls import offer
from gui.writing.editor import LessonEditor
from gui.writing.writer import Writer

_DELAY_MS = 2_000


class SpareCopy(QObject):
    """Keeps the unsaved draft in a file under a lock. One whose owner is dead is offered back."""

    def __init__(
        self, editor: LessonEditor, writer: Writer, runner: Runner, notices: NoticeStrip
    ) -> None:
        super().__init__(editor)
        self._editor, self._writer, self._runner, self._notices = editor, writer, runner, notices
        self._own = autosave_folder() / f"{uuid.uuid4().hex}{SUFFIX}"
        self._locks = {self._own: _lock_for(self._own)}
        self._is_writing = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)
        editor.edited.connect(lambda: self._timer.isActive() or self._timer.start())

    def keep(self) -> None:
        """Write the copy now, or remove it if the draft is saved or closed."""
        desk = self._editor.desk
        if self._is_writing:
            self._timer.start()
        elif desk is None or not desk.is_unsaved:
            _remove(self._own)
        else:
            with suppress(OSError):
                self._own.parent.mkdir(parents=True, exist_ok=True)
            if not self._locks[self._own].isLocked():
                self._locks[self._own].tryLock(0)
            self._is_writing, write = True, partial(desk.draft.save, self._own, is_whole=True)
            self._runner.start(Progress(), write, self._ended, self._ended, patience=0)

    def offer_what_was_left(self) -> None:
        """Offer to recover the draft of any window that did not close properly."""
        for left in autosave_folder().glob(f"*{SUFFIX}"):
            lock = _lock_for(left)
            if left != self._own and lock.tryLock(0):
                self._locks[left] = lock  # kept, so no other window offers it
                text = tr(
                    "Leafwise closed while a lesson was being written, on {when}.",
                    when=day_and_time(Autosaved(left).saved_at),
                )
                choices = {
                    tr("Recover"): partial(self._recover, left),
                    tr("Discard"): partial(self._discard, left),
                }
                self._notices.offer(Offer(text, choices))

    def list_earlier_drafts(self, menu: QMenu) -> None:
        """A way back to each draft that was put away."""
        for one in put_away(SUFFIX):
            text = tr("A lesson that was being written, {when}", when=day_and_time(one.saved_at))
            offer(menu, text, partial(self._recover, one.path))

    def stop(self) -> None:
        self._timer.stop()

    def clean_up(self) -> None:
        """After a deliberate close, once no thread is writing."""
        _remove(self._own)
        for lock in self._locks.values():
            lock.unlock()

    def _ended(self, error: Exception | None) -> None:
        self._is_writing = False
        if not isinstance(error, InputError | Cancelled | None):
            raise error

    def _recover(self, left: Path, withdraw: Callable[[], None] = lambda: None) -> None:
        def taken_over() -> None:
            self.keep()
            self._put_away(left, withdraw)

        self._editor.workspace.jobs.start(
            Progress(tr("Recovering")),
            partial(Draft.load, left),
            lambda draft: self._writer.begin(Desk(draft, is_saved=False), taken_over),
        )

    def _discard(self, left: Path, withdraw: Callable[[], None]) -> None:
        self._put_away(left, withdraw)
        self._editor.workspace.announce(news_of_discarding())

    def _put_away(self, left: Path, withdraw: Callable[[], None]) -> None:
        withdraw()
        if lock := self._locks.pop(left, None):
            Autosaved(left).put_away()
            lock.unlock()


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its owner is dead, however old it is
    return lock

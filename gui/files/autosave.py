"""Bringing work back after a crash.

Each window keeps its unsaved document in a file of its own, under a lock. A file whose lock has
no living owner was left by a crash, and is offered back.
"""

import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QMenu

from core.document.document import Document
from core.errors import InputError
from core.formats import project, recovery
from core.formats.disk import size_of
from core.formats.recovery import Autosaved
from core.language import tr
from core.progress import Cancelled, Progress, Runner
from core.words import day_and_time, quoted
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.files.files import Files
from gui.frame.notices import NoticeStrip, Offer
from gui.widgets.controls import offer

_DELAY_MS = 500


class Autosave(QObject):
    """Keeps one window's unsaved work, and offers what crashed windows left."""

    def __init__(
        self,
        parent: QObject,
        workspace: Workspace,
        runner: Runner,
        files: Files,
        notices: NoticeStrip,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._runner, self._files, self._notices = (
            workspace,
            runner,
            files,
            notices,
        )
        self._own = Autosaved(recovery.autosave_folder() / f"{uuid.uuid4().hex}{project.SUFFIX}")
        self._locks = {self._own: _lock_for(self._own)}
        self._saved: Document | None = None
        self._progress: Progress | None = None
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._save)
        workspace.subscribe(self._hear)

    def offer_what_was_left(self) -> None:
        """Offer to recover the work of any window that did not close properly."""
        recovery.tidy_up()
        for left in recovery.waiting():
            lock = _lock_for(left)
            if left != self._own and lock.tryLock(0):  # kept, so no other window offers it
                self._locks[left] = lock
                choices = {
                    tr("Recover"): partial(self._recover_offered, left),
                    tr("Discard"): partial(self._discard, left),
                }
                text = tr(
                    "Leafwise closed with unsaved work on {names}, on {when}.",
                    names=_names(left),
                    when=day_and_time(left.saved_at),
                )
                self._notices.offer(Offer(text, choices))

    def list_earlier_work(self, menu: QMenu) -> None:
        """A way back to each autosave that was put away."""
        for one in recovery.put_away():
            text = tr("{names}, {when}", names=_names(one), when=day_and_time(one.saved_at))
            offer(menu, text, partial(self._recover, one))

    def stop(self) -> None:
        self._timer.stop()
        if self._progress is not None:
            self._progress.cancel()

    def clean_up(self) -> None:
        """After a deliberate close, once no thread is writing."""
        self._own.remove()
        for lock in self._locks.values():
            lock.unlock()

    def _hear(self, change: Change) -> None:
        if change & Change.OPENED:  # the document before it was saved or given up
            self.stop()
        if change & Change.FILE and not self._timer.isActive():
            self._timer.start()

    def _save(self) -> None:
        document = self._workspace.document
        if self._progress is not None:
            self._timer.start()
        elif not self._workspace.is_unsaved:
            self._own.remove()
            self._saved = None
        elif document is not self._saved:
            with suppress(OSError):  # the save itself will say what is wrong
                self._own.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._locks[self._own].isLocked():
                self._locks[self._own].tryLock(0)
            self._progress, self._saved = Progress(), document
            write = partial(self._own.write, document, self._workspace.file)
            self._runner.start(self._progress, write, self._ended, self._ended, patience=0)

    def _ended(self, error: Exception | None) -> None:
        self._progress = None
        if error is not None:
            self._saved = None
        if isinstance(error, InputError) and not self._has_warned:
            self._has_warned = True
            self._workspace.say(
                tr(
                    "Autosave cannot write to {folder}, so save often.",
                    folder=self._own.path.parent,
                )
            )
        elif not isinstance(error, InputError | Cancelled | None):
            raise error

    def _recover(self, left: Autosaved, then: Callable[[], None] = lambda: None) -> None:
        show = partial(self._files.show, unsaved=True, then=then)
        self._workspace.jobs.start(Progress(tr("Recovering")), left.read, show, size_of(left.path))

    def _recover_offered(self, left: Autosaved, withdraw: Callable[[], None]) -> None:
        self._recover(left, then=partial(self._put_away, left, withdraw))

    def _discard(self, left: Autosaved, withdraw: Callable[[], None]) -> None:
        self._put_away(left, withdraw)
        self._workspace.announce(recovery.news_of_discarding())

    def _put_away(self, left: Autosaved, withdraw: Callable[[], None]) -> None:
        withdraw()
        if lock := self._locks.pop(left, None):
            left.put_away()
            lock.unlock()


def _names(left: Autosaved) -> str:
    """Its table, and its project file and student if it has them."""
    label, file = left.label, left.project
    name = quoted(label.title) if label.title else tr("a table")
    if details := [detail for detail in (file and file.path.name, label.student) if detail]:
        return f"{name} ({', '.join(details)})"
    return name


def _lock_for(autosaved: Autosaved) -> QLockFile:
    lock = QLockFile(str(autosaved.path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its owner is dead, however old it is
    return lock

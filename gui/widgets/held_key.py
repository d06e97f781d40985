"""Knowing when a held key is let go, so that the whole hold is one undo step."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QKeyEvent

_GRACE_MS = 60


class HeldKey(QTimer):
    """A busy X11 desktop reports some repeats as real releases, each with a press just behind."""

    def __init__(self, parent: QObject, let_go: Callable[[], None]) -> None:
        super().__init__(parent, singleShot=True, interval=_GRACE_MS)
        self.timeout.connect(let_go)

    def press(self) -> None:
        self.stop()

    def release(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.start()

"""Runs core's work on threads, and calls back on the window's."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from core.progress import Progress

T = TypeVar("T")
_THREADS = 6  # a fit must never queue behind the panels' work


class ThreadRunner(QObject):
    """The window's `Runner`."""

    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(_THREADS, "work")
        self._is_open = True
        self._finished.connect(self._call_back, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        progress: Progress,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
        patience: float,
    ) -> None:
        """Waits `patience` seconds for the result. With no end to that, no thread is used."""

        def checked() -> T:
            progress.check()
            return work(progress)

        def call_back(result: Callable[[], T]) -> None:
            try:
                value = result()
            except Exception as error:
                failed(error)
            else:
                done(value)

        def when_done(future: Future[T]) -> None:
            self._finished.emit(lambda: call_back(future.result))

        if not self._is_open:
            return
        if patience == math.inf:
            call_back(checked)
            return
        future = self._pool.submit(copy_context().run, checked)  # in the caller's language
        if patience and wait([future], patience).done:
            call_back(future.result)
        else:
            future.add_done_callback(when_done)

    def close(self) -> None:
        """Waits for the threads, so cancel their tasks first."""
        self._is_open = False
        self._pool.shutdown()

    def _call_back(self, callback: Callable[[], None]) -> None:
        if self._is_open:
            callback()

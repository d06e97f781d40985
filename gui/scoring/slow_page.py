"""A page whose figures take time. It works only while on show, and only once edits pause."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from core.document.document import Document
from core.fit import Fit
from core.language import tr
from core.progress import Cancelled, Progress
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page

T = TypeVar("T")
_PAUSE_MS = 120


class SlowPage(Page, Generic[T]):
    """`doing` names its work in the status line."""

    role = "canvas"
    watches = Change.FIT | Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions, doing: str) -> None:
        super().__init__(workspace, actions)
        self.figures: T | None = None
        self._about: object = None
        self._working = Latest(workspace.jobs, doing)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)

    def subject(self, document: Document) -> object:
        """What the figures depend on. While that stays equal, they stand."""
        raise NotImplementedError

    def work(self, fit: Fit) -> Callable[[Progress], T]:
        """What works the figures out, on another thread."""
        raise NotImplementedError

    def show_figures(self, figures: T) -> None:
        """Called when they arrive, and at each refresh while they stand."""
        raise NotImplementedError

    def show_instead(self, notice: str) -> None:
        """Clear what is out of date, and say why there is nothing to see."""
        raise NotImplementedError

    def refresh(self, change: Change) -> None:
        if self.subject(self.workspace.document) != self._about:
            self._working.drop()
            self._about = self.figures = None
            self.show_instead(tr("Working…"))
            self._pause.start()
        elif self.figures is not None:
            self.show_figures(self.figures)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self._working.drop()
        self.miss(Change.FIT)
        if self.figures is None:
            self._about = None

    def _start(self) -> None:
        """Without a fit it waits, for the fit's arrival refreshes the page."""
        if (fit := self.workspace.current_fit) is not None:
            self._about = self.subject(self.workspace.document)
            self._working.run(self.work(fit), self._finish, failed=self._stop)

    def _finish(self, figures: T) -> None:
        self.figures = figures
        self.show_figures(figures)

    def _stop(self, error: Exception) -> None:
        self._about = None
        was_cancelled = isinstance(error, Cancelled)
        self.show_instead(
            tr("Cancelled. Open this page again to restart.") if was_cancelled else ""
        )
        self.workspace.jobs.report(error)

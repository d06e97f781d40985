"""A page whose figures take time. It works only while on show, and only once edits pause."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from core.fit import Fit
from core.progress import Cancelled, Progress
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place
from gui.widgets.text import Paragraph

T = TypeVar("T")
_PAUSE_MS = 120


class SlowPage(Page, Generic[T]):
    place = Place.TEST
    watches = Change.FIT | Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions, doing: str) -> None:
        super().__init__(workspace, actions)
        self.note = Paragraph(role="small")
        self.figures: T | None = None
        self._about: object = None
        self._working = Latest(workspace.jobs, doing)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)

    def subject(self, fit: Fit) -> object:
        """What the figures depend on. While that stays equal, they stand."""
        raise NotImplementedError

    def work(self, fit: Fit) -> Callable[[Progress], T]:
        raise NotImplementedError

    def show_figures(self) -> None:
        """Also called while `figures` is None, to clear what is out of date."""
        raise NotImplementedError

    def refresh(self, change: Change) -> None:
        fit = self.workspace.current_fit
        about = fit and self.subject(fit)
        if about is None or about != self._about:
            self._working.drop()
            self._about, self.figures = about, None
            self.note.say("Working…")
            self._pause.start()
        self.show_figures()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self._working.drop()
        self.miss(Change.FIT)
        if self.figures is None:
            self._about = None

    def _start(self) -> None:
        if (fit := self.workspace.current_fit) is not None:
            self._working.run(self.work(fit), self._finish, failed=self._stop)

    def _finish(self, figures: T) -> None:
        self.figures = figures
        self.show_figures()

    def _stop(self, error: Exception) -> None:
        self._about = None
        self.note.say("Cancelled. Open this page again to restart." * isinstance(error, Cancelled))
        self.workspace.jobs.report(error)

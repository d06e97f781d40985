"""The status line: the tree's size and score, good news, progress, and the level."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from core.explain import plain
from core.explain.summary import brief_status
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.widgets.controls import Button, boxed, named, row
from gui.widgets.text import Label, Line

_QUIET_MS = 200  # work that ends sooner is never announced
_GOOD_NEWS_MS = 8000


class StatusLine(View):
    """Along the foot of the window."""

    watches = Change.FIT | Change.JOBS | Change.NOTICES

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "status", "status")
        self.line, self._job = Line(role="small"), Label(role="small")
        self._instead = ""
        self._bar = named(QProgressBar(textVisible=False), "progress", tr("Progress"))
        self._bar.setFixedWidth(140)
        self.progress = boxed(
            row(self._job, self._bar, Button(tr("Cancel"), self._cancel, name="cancel"))
        )
        self.setMinimumHeight(self.progress.sizeHint().height() + 2)
        # Here and not in the strip above, whose going would move the rows under the pointer.
        self._news = Line(role="news")
        words = row(self.line, self._news)
        self._level = Button(
            "",
            lambda: actions.runner("level:full" if workspace.is_simple else "level:simple")(),
            "quiet",
            "levelButton",
            tr("Switch between Simple, which has no formulas, and Full"),
        )
        self._level.setAccessibleName("")
        self.setLayout(row(words, self.progress, self._level, margins=(14, 1, 8, 0), grow=words))
        self._news.hide()
        self._fading = QTimer(self, singleShot=True, interval=_GOOD_NEWS_MS)
        self._fading.timeout.connect(lambda: workspace.say(""))
        self.progress.hide()
        self._ticking = QTimer(self, interval=_QUIET_MS)
        self._ticking.timeout.connect(self._show_progress)

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        if change & Change.FIT:
            self._sum_up()
            self._level.setText(tr("Level: {level}", level=workspace.level.caption))
        if change & Change.NOTICES:
            news = "" if workspace.is_trouble else workspace.message
            self._news.say(news and f"✓ {news}")
            self._news.setVisible(bool(news))
            self.line.setVisible(not news)
            (self._fading.start if news else self._fading.stop)()
        if not workspace.jobs.running:
            self._ticking.stop()
            self.progress.hide()
        elif not self._ticking.isActive():
            self._ticking.start()

    def say_instead(self, words: str) -> None:
        """For a tab that is not about the one tree. Empty words go back to that."""
        if words != self._instead:
            self._instead = words
            self._sum_up()

    def _sum_up(self) -> None:
        workspace, words = self.workspace, self._instead
        if not words and (fit := workspace.fit):
            status = plain.status if workspace.is_simple else brief_status
            words = status(fit, with_test=workspace.shows_test)
        self.line.say(words or workspace.held_back_because)

    def _show_progress(self) -> None:
        progress = self.workspace.jobs.foremost
        self.progress.setVisible(progress is not None)
        if progress is not None:
            self._job.setText(tr("{work}…", work=progress.title))
            self._bar.setRange(0, 100 if progress.fraction else 0)
            self._bar.setValue(round(progress.fraction * 100))

    def _cancel(self) -> None:
        if progress := self.workspace.jobs.foremost:
            progress.cancel()

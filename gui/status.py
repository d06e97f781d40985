"""The status line: the tree's size and score, and the progress of anything slow."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from core.explain.summary import status_line
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.view import View
from gui.widgets.controls import boxed, button, named, row
from gui.widgets.text import Label, Line

_QUIET_MS = 200  # work that ends sooner is never announced


class StatusLine(View):
    watches = Change.FIT | Change.VEIL | Change.JOBS

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "status", "status")
        self.line, self._job = Line(role="small"), Label(role="small")
        self._bar = named(QProgressBar(textVisible=False), "progress", "Progress")
        self._bar.setFixedWidth(140)
        self.progress = boxed(
            row(self._job, self._bar, button("Cancel", self._cancel, name="cancel"))
        )
        self.setMinimumHeight(self.progress.sizeHint().height() + 2)
        self.setLayout(row(self.line, self.progress, margins=(14, 1, 8, 0), grow=self.line))
        self.progress.hide()
        self._ticking = QTimer(self, interval=_QUIET_MS)
        self._ticking.timeout.connect(self._show_progress)

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        if change & (Change.FIT | Change.VEIL):
            self.line.say(
                ""
                if workspace.veil.is_down
                else status_line(workspace.fit)
                if workspace.fit
                else workspace.problem
            )
        if not workspace.jobs.running:
            self._ticking.stop()
            self.progress.hide()
        elif not self._ticking.isActive():
            self._ticking.start()

    def _show_progress(self) -> None:
        task = self.workspace.jobs.foremost
        self.progress.setVisible(task is not None)
        if task is not None:
            self._job.setText(f"{task.title}…")
            self._bar.setRange(0, 100 if task.fraction else 0)
            self._bar.setValue(round(task.fraction * 100))

    def _cancel(self) -> None:
        if task := self.workspace.jobs.foremost:
            task.cancel()

"""The small bar at the foot of the screen while presenting. It fades while the pointer rests."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPropertyAnimation, QTimer
from PySide6.QtGui import QCursor, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QGraphicsOpacityEffect

from core.explain.veil import Veil
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Pane
from gui.frame.view import View
from gui.widgets.controls import STRETCH, Button, boxed, row
from gui.widgets.segments import Segments
from gui.widgets.text import Label

_LOOK_MS, _LOOKS_BEFORE_FADING, _FADE_MS = 100, 30, 400
_NOTHING, _LEAVES, _BELOW_THE_ROOT = Veil(), Veil(labels=True), Veil(depth=1)


class PresentBar(View):
    """What to show, what to hide, and the way out."""

    watches = Change.FIT

    def __init__(
        self,
        workspace: Workspace,
        actions: Actions,
        subjects: Sequence[type[Pane]],
        chosen: Callable[[type[Pane]], None],
    ) -> None:
        super().__init__(workspace, "presentBar", "canvas")
        self._kinds = subjects
        titles = {subject: subject.title() for subject in subjects}
        self._subjects = Segments("presentSubject", tr("Show"), titles, chosen)
        veils = {
            _NOTHING: tr("Nothing"),
            _LEAVES: tr("Leaves"),
            _BELOW_THE_ROOT: tr("All below the root"),
        }
        self._veils = Segments("presentHide", tr("Hide"), veils, workspace.set_veil)
        self._hiding = boxed(row(Label(tr("Hide"), "muted"), self._veils, gap=10))
        self._reveal = Button(
            tr("Reveal next"), actions.runner("revealNext"), "primary", "revealButton"
        )
        leave = Button(tr("Leave"), actions.runner("present"), "", "leavePresenting")
        self._halves = (
            row(self._subjects, STRETCH, gap=0),
            row(self._hiding, self._reveal, leave, gap=10),
        )
        self._both = row(*self._halves, gap=10, margins=(12, 7, 12, 7))
        self._card = boxed(self._both, "card")
        self.setLayout(row(STRETCH, self._card, STRETCH, margins=(0, 4, 0, 14)))
        self.setMinimumWidth(1)

        self.opacity = QGraphicsOpacityEffect(self._card, opacity=1.0)
        self._card.setGraphicsEffect(self.opacity)
        self._fade = QPropertyAnimation(self.opacity, b"opacity", self)
        self._fade.setDuration(_FADE_MS)
        self._fade.setEndValue(0.0)
        # Only the widget under the pointer hears that it moves, so the bar just looks.
        self._looking = QTimer(self, interval=_LOOK_MS)
        self._looking.timeout.connect(self._look)
        self._pointer, self._still_for = QCursor.pos(), 0
        self.hide()

    def show_subject(self, subject: type[Pane]) -> None:
        """Mark it as the one on show."""
        self._subjects.show_value(subject)

    def refresh(self, change: Change) -> None:
        for place, kind in enumerate(self._kinds):
            self._subjects.setTabVisible(place, kind.is_offered(self.workspace))
        veil = self.workspace.veil
        self._hiding.setVisible(not veil.locked)
        self._reveal.setEnabled(veil.is_down and not veil.locked)
        self._veils.show_value(
            _BELOW_THE_ROOT if veil.depth else _LEAVES if veil.is_down else _NOTHING
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._wake()
        self._looking.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = sum(half.sizeHint().width() + 24 for half in self._halves) <= self.width()
        ways = QBoxLayout.Direction
        self._both.setDirection(ways.LeftToRight if fits else ways.TopToBottom)

    def hideEvent(self, event: QHideEvent) -> None:
        self._looking.stop()

    def _wake(self) -> None:
        self._pointer, self._still_for = QCursor.pos(), 0
        self._fade.stop()
        self.opacity.setOpacity(1.0)

    def _look(self) -> None:
        focus = QApplication.focusWidget()
        if QCursor.pos() != self._pointer or (focus is not None and self.isAncestorOf(focus)):
            self._wake()
        self._still_for += 1
        if self._still_for == _LOOKS_BEFORE_FADING:
            self._fade.start()

"""The reason, shown under a cell, why what was typed there is refused."""

import time

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.theme import px
from gui.widgets.text import Paragraph

_SHOWN_MS = 6000
_SAME_GESTURE = 0.25  # seconds


class Refusal(Paragraph):
    """It floats over the window for a few seconds, and takes no clicks."""

    def __init__(self, viewport: QWidget) -> None:
        super().__init__(role="callout")
        self.setParent(viewport)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._viewport, self._since = viewport, 0.0
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)

    def show_under(self, cell: QRect, reason: str) -> None:
        """`cell` is in the viewport's coordinates."""
        window = self._viewport.window()
        self.setParent(window)
        self.say(reason)
        self.resize(px(250), self.heightForWidth(px(250)))
        corner = self._viewport.mapTo(window, cell.bottomLeft() + QPoint(0, 3))
        left = min(corner.x(), window.width() - self.width())
        self.move(left, min(corner.y(), window.height() - self.height()))
        self._since = time.monotonic()
        self._timer.start()

    def move_on(self) -> None:
        """Hide, unless this is the very click or key that ended the typing."""
        if time.monotonic() - self._since > _SAME_GESTURE:
            self.hide()

"""A ring around a control: the one that a lesson step is about, or that has the keyboard."""

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import part_in_sight

_FOLLOW_MS = 150
_THICKNESS = 4


class Ring(QWidget):
    """`role` is its object name, and its look in the style sheet."""

    def __init__(self, window: QWidget, role: str) -> None:
        super().__init__(window)
        self.setObjectName(role)
        self.setProperty("role", role)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.target: QWidget | None = None
        # A control moves with every splitter, scroll and resize above it, so the ring just looks.
        self._following = QTimer(self, interval=_FOLLOW_MS)
        self._following.timeout.connect(self._follow)
        self.hide()

    def surround(self, target: QWidget | None) -> None:
        """Follow this widget wherever it goes; None takes the ring away."""
        self.target = target
        if target is None:
            self._following.stop()
        else:
            self._following.start()
        self._follow()

    def _follow(self) -> None:
        target = self.target
        seen = part_in_sight(target) if target else QRect()
        self.setVisible(not seen.isEmpty())
        if target and not seen.isEmpty():
            ring = (
                seen.translated(target.mapTo(self.window(), QPoint())).adjusted(-3, -3, 3, 3)
                & self.window().rect()
            )
            if ring != self.geometry():
                self.setGeometry(ring)
                inside = self.rect().adjusted(
                    _THICKNESS + 2, _THICKNESS + 2, -_THICKNESS - 2, -_THICKNESS - 2
                )
                self.setMask(QRegion(self.rect()) - QRegion(inside))
                self.raise_()

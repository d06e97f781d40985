"""Painting a window once for each change, and not at every stage of its layout."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QWidget

_ROUNDS = 8  # a request for a layout climbs one widget in each


class LayOutFirst(QObject):
    """Qt would paint after the first round, and again whenever a later one moved something."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            for _ in range(_ROUNDS):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return False

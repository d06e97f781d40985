"""A widget for a lesson to ring, where the canvas has only paint."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtWidgets import QWidget

from gui.canvas.canvas import TreeCanvas


class Spot(QWidget):
    """It cannot be seen or clicked, and follows a part of the drawing about."""

    def __init__(self, canvas: TreeCanvas) -> None:
        super().__init__(canvas.viewport())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._canvas = canvas
        self._where: Callable[[], QRectF | None] = lambda: None
        canvas.moved.connect(self._follow)
        canvas.reshaped.connect(self._follow)

    def over(self, where: Callable[[], QRectF | None]) -> "Spot":
        """`where` gives the part of the drawing, or None while there is none."""
        self._where = where
        self._follow()
        return self

    def _follow(self) -> None:
        # Empty rather than hidden, since a lesson leaves the Simple level to show what is hidden.
        part = self._where()
        place = QRect() if part is None else self._canvas.mapFromScene(part).boundingRect()
        self.setGeometry(place if part is None else place.adjusted(-2, -2, 2, 2))
        self.show()

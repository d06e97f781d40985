"""The drawer's tabs, with a tab's own controls beside them or, for want of room, below."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import STRETCH, column, row


class DrawerHeader(QWidget):
    def __init__(self, tabs: QWidget, corner: QWidget, toggle: QWidget) -> None:
        super().__init__()
        self._parts, self._corner, self._is_wrapped = (tabs, corner, toggle), corner, False
        self._width = 0
        self._beside, self._below = row(tabs, STRETCH, corner, toggle, gap=2), row(STRETCH)
        self.setLayout(column(self._beside, self._below, gap=0, margins=(0, 0, 6, 0)))

    def arrange(self, afresh: bool) -> None:
        """Once below, the controls stay there as they come and go, so the page holds still."""
        needed = sum(part.sizeHint().width() + 4 for part in self._parts)
        wraps = needed > self.width() or (self._is_wrapped and not afresh)
        if wraps != self._is_wrapped:
            self._is_wrapped = wraps
            (self._beside if wraps else self._below).removeWidget(self._corner)
            (self._below if wraps else self._beside).insertWidget(1 if wraps else 2, self._corner)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.arrange(afresh=False)
        elif event.type() == QEvent.Type.Resize and self.width() != self._width:
            self._width = self.width()
            self.arrange(afresh=True)
        return super().event(event)

"""Two controls at the ends of a line, or on two lines when their words are too long for one."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from gui.widgets.controls import STRETCH, row


class Ends(QWidget):
    """It never makes its pane wider."""

    def __init__(self, first: QWidget, last: QWidget) -> None:
        super().__init__()
        self._parts, self._layout = (first, last), row(first, STRETCH, last, gap=0)
        for part in self._parts:
            self._layout.setAlignment(part, Qt.AlignmentFlag.AlignLeft)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            needed = sum(part.sizeHint().width() for part in self._parts if not part.isHidden())
            way = QBoxLayout.Direction
            self._layout.setDirection(way.TopToBottom if needed > self.width() else way.LeftToRight)
        return super().event(event)

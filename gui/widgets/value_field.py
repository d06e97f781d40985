"""The field that opens over a pill on a plot."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.widgets.controls import named


class ValueField(QLineEdit):
    """Enter hands over what is typed. Esc, or leaving it, puts it away."""

    entered = Signal(str)

    def __init__(self, plot: QWidget, name: str, caption: str) -> None:
        super().__init__(plot, alignment=Qt.AlignmentFlag.AlignCenter)
        named(self, name, caption).hide()
        self._plot = plot
        self.returnPressed.connect(lambda: self.entered.emit(self.text()))

    def open_at(self, place: QRect, text: str) -> None:
        """With the cursor after the text."""
        self.setGeometry(place)
        self.setText(text)
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # or the window's own Esc would take it
            if event.type() == QEvent.Type.KeyPress:
                self._plot.setFocus()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        event.accept()  # or the plot would take Enter, and open it again

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self.hide()

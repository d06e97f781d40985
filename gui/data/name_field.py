"""The field in which a column is renamed, over its header."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from core.language import tr
from gui.widgets.controls import named
from gui.widgets.entering import Field

_STEPS = {Qt.Key.Key_Return: 0, Qt.Key.Key_Enter: 0, Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_PASSING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class NameField(Field):
    """It only tells how the typing ended."""

    entered = Signal(int)  # how many columns on to rename next; 0 for none
    left = Signal()
    cancelled = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(lambda _: None)
        self.setParent(parent)
        named(self, "headerName", tr("The column’s new name"))
        self.editingFinished.disconnect()  # which also comes when another window is activated
        self.hide()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return super().event(event)
        key = Qt.Key(event.key())
        if key not in _STEPS and key != Qt.Key.Key_Escape:
            return super().event(event)
        event.accept()  # or the window would take Esc
        if event.type() == QEvent.Type.KeyPress and key in _STEPS:
            self.entered.emit(_STEPS[key])
        elif event.type() == QEvent.Type.KeyPress:
            self.finish_typing(keep=False)
        return True

    def finish_typing(self, *, keep: bool) -> None:
        (self.left if keep else self.cancelled).emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _PASSING:
            self.left.emit()

"""Ending the typing in a field that would otherwise wait for Enter."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QAbstractSpinBox,
    QLineEdit,
    QWidget,
)


class Field(QLineEdit):
    """A line that calls back with what was typed, on Enter or on leaving it. Esc takes it back."""

    def __init__(self, entered: Callable[[str], object]) -> None:
        super().__init__()
        self._entered, self._settled = entered, ""
        self.editingFinished.connect(lambda: self.finish_typing(keep=True))

    def show_text(self, text: str) -> None:
        """It waits while the user is typing."""
        self._settled = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def finish_typing(self, *, keep: bool) -> None:
        """It goes back to the text last shown, until it is shown the new one."""
        if self.isModified():
            typed = self.text()
            self.setModified(False)
            self.show_text(self._settled)
            if keep:
                self._entered(typed)

    def event(self, event: QEvent) -> bool:
        if not (is_escape(event) and self.isModified()):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.finish_typing(keep=False)
        event.accept()
        return True


def is_escape(event: QEvent) -> bool:
    """Whether it is about Esc. Accepting such events keeps the key from the window's commands."""
    return isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape


def enter_what_is_typed(window: QWidget) -> None:
    """Keys and buttons leave the focus where it is, so the field does not notice them itself."""
    field: QWidget | None = window.focusWidget()
    while field is not None:
        if isinstance(field, QAbstractSpinBox):
            field.interpretText()
        elif isinstance(field, Field):
            field.finish_typing(keep=True)
        elif isinstance(field, QAbstractItemView) and (
            editor := field.indexWidget(field.currentIndex())
        ):
            field.commitData(editor)
            field.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        field = field.parentWidget()

"""While the focus is in the editor, Undo, Redo and Save are about the lesson and not the table."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

_Key = QKeySequence.StandardKey
_COMMANDS = {_Key.Undo: "undoLesson", _Key.Redo: "redoLesson", _Key.Save: "saveLesson"}


class OwnKeys(QObject):
    """It hears them before the window's commands do, and before a text box's own undo."""

    def __init__(self, editor: QWidget, runner: Callable[[str], Callable[[], None]]) -> None:
        super().__init__(editor)
        self._editor, self._runner = editor, runner
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, before: QWidget | None, now: QWidget | None) -> None:
        if now is not None and self._editor.isAncestorOf(now):
            now.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        command = next((name for key, name in _COMMANDS.items() if event.matches(key)), None)
        if command is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._runner(command)()
        return True

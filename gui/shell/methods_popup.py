"""Grow → Like: other programs' methods, and who uses each."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLayout, QRadioButton, QWidget

from core.explain import methods
from core.language import tr
from core.tree.methods import Method
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.notices import EditNote
from gui.shell.popup import Popup
from gui.shell.settings_controls import change_setting
from gui.widgets.controls import Button, boxed, column, named
from gui.widgets.text import Label

_INDENT = 19  # to the text of a radio button


class _Entry(QWidget):
    """A method, over a line on who uses it. A click anywhere on it chooses it."""

    def __init__(self, method: Method) -> None:
        super().__init__()
        self.button = named(QRadioButton(method.caption), f"like:{method}", method.caption)
        self.button.setAccessibleDescription(method.users)
        self.button.setAutoExclusive(False)  # or an arrow key would choose each one that it passed
        self.changes = Label(role="figures")
        reset = tr("Back to its own settings")
        self._reset = Button(reset, self.button.click, "inline", f"reset:{method}")
        self.changed = boxed(column(self.changes, self._reset, gap=0, margins=(0, 4, 0, 0)))
        below = column(
            Label(method.users, "small"), self.changed, gap=0, margins=(_INDENT, 0, 0, 0)
        )
        self.setLayout(column(self.button, below, gap=0))

    def mouseReleaseEvent(self, event: object) -> None:
        self.button.click()


class MethodsPopup(Popup):
    """Choosing a method closes it, so that the new tree is in view."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, "methodsPopup", parent)
        self._entries = {method: _Entry(method) for method in Method}
        for method, entry in self._entries.items():
            entry.button.clicked.connect(partial(self._choose, method))
        layout = column(
            Label(tr("Grow like"), "heading"),
            *self._entries.values(),
            gap=10,
            margins=(14, 12, 18, 14),
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)

    def first_control(self) -> QWidget:
        return self._entries[self.workspace.document.settings.like or next(iter(Method))].button

    def refresh(self, change: Change) -> None:
        settings = self.workspace.document.settings
        for method, entry in self._entries.items():
            changes = methods.departures(settings) if method is settings.like else []
            entry.setVisible(method.can_regress or not settings.is_regression)
            entry.button.setChecked(method is settings.like)
            entry.changes.setText("\n".join(changes))
            entry.changed.setVisible(bool(changes))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = QApplication.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focus, QRadioButton):
            focus.click()
        else:
            super().keyPressEvent(event)

    def _choose(self, method: Method) -> None:
        self.close()
        change_setting(self.workspace, "like", method)
        if warning := methods.about_blanks(self.workspace.document):
            self.workspace.add_note(
                EditNote(warning, stands=lambda now: methods.about_blanks(now) == warning)
            )

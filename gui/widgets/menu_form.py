"""Fields inside a menu, which the keyboard can enter, go through and leave."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


class MenuForm(QWidget):
    def __init__(self, form: QLayout) -> None:
        super().__init__()
        self.setLayout(form)
        self._fields = [
            child
            for child in self.children()
            if isinstance(child, QWidget) and child.focusPolicy() != Qt.FocusPolicy.NoFocus
        ]
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFocusProxy(self._fields[0])

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """A menu would take Tab as a step to its next item."""
        fields = self._fields[:: 1 if forwards else -1]
        for field, following in pairwise(fields):
            if field.hasFocus():
                following.setFocus(Qt.FocusReason.TabFocusReason)
                return True
        return super().focusNextPrevChild(forwards)

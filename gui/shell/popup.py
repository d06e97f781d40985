"""The base of what drops down from the toolbar."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.view import View


class Popup(View):
    """A click elsewhere, or Esc, closes it."""

    watches = Change.DOCUMENT | Change.LEVEL | Change.NOTICES  # a refused entry must spring back

    def __init__(self, workspace: Workspace, name: str, parent: QWidget) -> None:
        super().__init__(workspace, name, "popup")
        self.setParent(parent, Qt.WindowType.Popup)

    def first_control(self) -> QWidget:
        """What has the focus as it opens."""
        raise NotImplementedError

    def open_under(self, anchor: QWidget) -> None:
        """But within the window."""
        self.refresh(self.watches)
        self.adjustSize()
        corner, window = anchor.mapToGlobal(QPoint(0, anchor.height() + 4)), anchor.window()
        self.move(min(corner.x(), window.geometry().right() - self.width()), corner.y())
        self.show()
        self.first_control().setFocus(Qt.FocusReason.TabFocusReason)

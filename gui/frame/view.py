"""The base of every part of the window that follows the workspace."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.theme import look
from gui.widgets.controls import boxed


class View(QWidget):
    """While hidden it computes nothing; it catches up when it is shown."""

    watches = Change.FIT | Change.SELECTION

    def __init__(self, workspace: Workspace, name: str = "", role: str = "") -> None:
        super().__init__()
        self.workspace = workspace
        self.setObjectName(name)
        if role:
            self.setProperty("role", role)
            self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._missed = self.watches
        workspace.subscribe(self._hear)
        look.changed.connect(self._restyle)

    def refresh(self, change: Change) -> None:
        """Show the workspace as it now is. `change` is all that has happened since last time."""
        raise NotImplementedError

    def full_only_box(self, controls: QLayout) -> QWidget:
        """These controls in a box, which the Simple level leaves out."""
        box = boxed(controls)
        box.setParent(self)

        def follow(change: Change) -> None:
            if change & Change.LEVEL:
                box.setHidden(self.workspace.is_simple)

        self.workspace.subscribe(follow)
        follow(Change.LEVEL)
        return box

    def miss(self, change: Change) -> None:
        """Have this to catch up on."""
        self._missed |= change

    def is_watched(self) -> bool:
        """Whether it must refresh at once, and not wait to be shown."""
        return self.isVisible()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._catch_up()

    def _hear(self, change: Change) -> None:
        if heard := change & self.watches:
            self.miss(heard)
            self._catch_up()

    def _catch_up(self) -> None:
        if self.is_watched():
            self.catch_up_now()

    def catch_up_now(self) -> None:
        """Even while hidden, for a command that acts on what it holds."""
        if self._missed:
            missed, self._missed = self._missed, Change(0)
            self.refresh(missed)

    def _restyle(self) -> None:
        self._hear(~(Change.OPENED | Change.WHOSE_TREE))  # either would start a view afresh

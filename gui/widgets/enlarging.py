"""Asking for a pane or a plot to fill the window."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from core.language import tr
from gui.widgets.icons import IconButton


class Enlarger(QWidget):
    """The widget that has the room to give."""

    def toggle_enlarged(self, widget: QWidget) -> None:
        """Give it all the room or, if it has that, put it back."""
        raise NotImplementedError


def toggle_enlarged(widget: QWidget) -> None:
    """Asks the Enlarger that the widget is in."""
    above = widget.parentWidget()
    while above is not None and not isinstance(above, Enlarger):
        above = above.parentWidget()
    if above is not None:
        above.toggle_enlarged(widget)


class EnlargeButton(IconButton):
    """Stands somewhere inside `target`, and so also makes that a thing which the key enlarges.

    It is drawn only while the pointer is over that, or every corner of the window would have one.
    """

    def __init__(self, target: QWidget) -> None:
        super().__init__("enlarge", "", lambda: toggle_enlarged(target), "enlarge")
        self.target = target
        self.show_enlarged(False)
        target.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.update()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.target.underMouse() or self.hasFocus() or self.picture == "shrink":
            super().paintEvent(event)

    def show_enlarged(self, is_enlarged: bool) -> None:
        """Offer the way back, or the way there."""
        self.picture = "shrink" if is_enlarged else "enlarge"
        self.setAccessibleName(tr("Put it back (Esc)") if is_enlarged else tr("Enlarge"))
        self.setToolTip(self.accessibleName())
        self.update()

"""The base of every dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from core.language import tr
from gui.widgets.controls import STRETCH, Item, named, row

MARGINS = (16, 14, 16, 12)


class Dialog(QDialog):
    """It deletes itself as it closes."""

    def __init__(self, parent: QWidget, title: str, name: str) -> None:
        super().__init__(parent.window())
        self.setObjectName(name)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def buttons(self, *more: Item, accept: str = "") -> QLayout:
        """Close alone, or Cancel and the button that goes ahead."""
        away = QPushButton(tr("Cancel") if accept else tr("Close"), default=not accept)
        away.clicked.connect(self.reject)
        if not accept:
            return row(*more, STRETCH, away)
        self.go = named(QPushButton(accept, default=True), "go")
        self.go.clicked.connect(self.accept)
        return row(*more, STRETCH, away, self.go)

"""One plot or card, lent out of its pane to cover the rest."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import column
from gui.widgets.text import Line


class Spotlight(QWidget):
    """The pane stays on show beneath it, and so goes on keeping what it lent up to date."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("spotlight")
        self.setProperty("role", "paper")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._title = Line(role="title")
        self._layout = column(self._title, margins=(16, 10, 16, 12))
        self.setLayout(self._layout)
        self.lent: QWidget | None = None
        self.stand_in = QWidget(self)  # keeps its place in the pane
        self._limits = QSize(), QSize()
        self.hide()

    def take(self, widget: QWidget) -> None:
        """Show it here until `give_back`."""
        self.lent, self._limits = widget, (widget.minimumSize(), widget.maximumSize())
        self._title.say(widget.accessibleName())
        self._title.setVisible(bool(widget.accessibleName()))
        _put_in_place_of(widget, self.stand_in)
        widget.setMaximumSize(self.maximumSize())
        self._layout.addWidget(widget, 1)
        self.show()
        self.raise_()
        widget.setFocus()

    def give_back(self) -> None:
        """Does nothing unless something is lent."""
        if (widget := self.lent) is not None:
            self.lent, was_hidden = None, widget.isHidden()
            _put_in_place_of(self.stand_in, widget)
            self.stand_in.setParent(self)
            widget.setMinimumSize(self._limits[0])
            widget.setMaximumSize(self._limits[1])
            widget.setHidden(was_hidden)
            self.hide()
            widget.setFocus()


def _put_in_place_of(old: QWidget, new: QWidget) -> None:
    parent = old.parentWidget()
    layout = parent and parent.layout()
    assert layout, "what can be enlarged must stand in a layout"
    layout.replaceWidget(old, new)
    new.show()

"""A part of a pane that is made only when it is first asked for."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.widgets.controls import Button, column


class Fold(QWidget):
    """Hidden until its `link` is pressed. The owner finds a place for the link."""

    def __init__(self, title: str, name: str, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make = make
        self.link = Button(title, lambda: self.set_open(self.link.isChecked()), "inline", name)
        self.link.setCheckable(True)
        self.hide()

    def set_open(self, is_open: bool) -> None:
        """Show or hide the content."""
        if is_open and self.layout() is None:
            self.setLayout(column(self._make(), margins=(0, 4, 0, 8)))
        self.link.setChecked(is_open)
        self.setVisible(is_open)

    def set_offered(self, is_offered: bool) -> None:
        """Show or hide the link, and with it the content if that is open."""
        self.link.setVisible(is_offered)
        self.setVisible(is_offered and self.link.isChecked())

"""A part of a pane that is made only when it is first asked for."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.widgets.controls import Button, column


class Fold(QWidget):
    """A heading whose content is folded away until it is asked for."""

    def __init__(self, title: str, name: str, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._title, self._make = title, make
        self.content: QWidget | None = None
        self.heading = Button("", lambda: self.set_open(not self.is_open), "fold", name)
        self._layout = column(self.heading, gap=4)
        self.setLayout(self._layout)
        self.set_open(False)

    @property
    def is_open(self) -> bool:
        return self.content is not None and not self.content.isHidden()

    def set_open(self, is_open: bool) -> None:
        if is_open and self.content is None:
            self.content = self._make()
            self._layout.addWidget(self.content)
        if self.content is not None:
            self.content.setVisible(is_open)
        self.heading.setText(f"{'−' if is_open else '+'}  {self._title}")

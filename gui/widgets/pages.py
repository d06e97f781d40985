"""Parts of the window that are made only when they are first asked for."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QStackedWidget, QToolButton, QWidget

from gui.widgets.controls import STRETCH, button, column, row


class Pages(QStackedWidget):
    turned = Signal(str)

    def __init__(self, makers: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.makers, self.current = makers, ""
        self._made: dict[str, QWidget] = {}
        self.turn_to(next(iter(makers)))

    def turn_to(self, name: str) -> QWidget:
        if name not in self._made:
            self._made[name] = self.makers[name]()
            self.addWidget(self._made[name])
        if name != self.current:
            self.current = name
            self.setCurrentWidget(self._made[name])
            self.turned.emit(name)
        return self._made[name]


class PageButtons(QWidget):
    """A quiet row or column of buttons that turns some pages."""

    def __init__(self, pages: Pages, upright: bool = False) -> None:
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        group = QButtonGroup(self)
        for name in pages.makers:
            made = self.buttons[name] = button(name, None, "page", name)
            made.setCheckable(True)
            group.addButton(made)
        made_all = self.buttons.values()
        self.setLayout(
            column(*made_all, STRETCH, gap=2) if upright else row(STRETCH, *made_all, gap=2)
        )
        self._check(pages.current)
        pages.turned.connect(self._check)
        # An arrow key checks the next button without clicking it.
        group.buttonToggled.connect(lambda own, is_on: is_on and pages.turn_to(own.objectName()))

    def _check(self, name: str) -> None:
        self.buttons[name].setChecked(True)


class Fold(QWidget):
    """A heading whose content is folded away until it is asked for."""

    def __init__(self, title: str, name: str, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._title, self._make = title, make
        self.content: QWidget | None = None
        self.heading = button("", lambda: self.set_open(not self.is_open), "fold", name)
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

"""A few choices side by side, of which one is raised."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTabBar

from gui.widgets.controls import named

T = TypeVar("T")


class Segments(QTabBar, Generic[T]):
    """Calls back when the user chooses, never when it is merely brought up to date."""

    def __init__(
        self, name: str, caption: str, captions: Mapping[T, str], chosen: Callable[[T], object]
    ) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        named(self, name, caption)
        self.setProperty("role", "segments")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._values = list(captions)
        for text in captions.values():
            self.addTab(text)
        self.currentChanged.connect(lambda place: chosen(self._values[place]))

    def show_value(self, value: T) -> None:
        """Raise this one."""
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value))

    def offer(self, value: T, is_offered: bool) -> None:
        """Show this one, or leave it out."""
        if is_offered != self.isTabVisible(place := self._values.index(value)):
            with QSignalBlocker(self):
                self.setTabVisible(place, is_offered)
            self.updateGeometry()  # Qt does not, and leaves a gap

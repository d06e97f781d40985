"""What every tab of the drawer has."""

from PySide6.QtWidgets import QWidget

from gui.view import View
from gui.widgets.pages import Pages


class Panel(View):
    corner: QWidget  # its controls, which the drawer shows beside the tabs
    pages: Pages

    def turn_to(self, page: str) -> None:
        self.pages.turn_to(page)

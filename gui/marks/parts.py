"""What the marking window's pages share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from core.marks import wording
from core.marks.sheet import MarkSheet, Pupil, Question
from gui.theme import px
from gui.widgets.controls import named, scrolling
from gui.widgets.entering import Field

Give = Callable[[Pupil, Question, str], bool]  # takes a mark as typed, and says if it was one

CARD_MARGINS = (12, 8, 12, 10)


class MarkingPage(QWidget):
    """It is filled when it comes on show, since a large class makes that slow."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self._sheet: MarkSheet | None = None

    def show_sheet(self, sheet: MarkSheet) -> None:
        """Fill it, or if it has this sheet already, catch up with the teacher's marks."""
        if sheet is not self._sheet:
            self._sheet = sheet
            self.fill(sheet)
        self.show_marks(sheet)

    def fill(self, sheet: MarkSheet) -> None:
        """Show what is in the files."""
        raise NotImplementedError

    def show_marks(self, sheet: MarkSheet) -> None:
        """Show what follows from the teacher's own marks."""


class MarkField(Field):
    """Where the teacher types a mark."""

    def __init__(self, name: str, caption: str, entered: Callable[[str], object]) -> None:
        super().__init__(entered)
        named(self, name, caption)
        self.setFixedWidth(px(56))
        self.setAlignment(Qt.AlignmentFlag.AlignRight)

    def show_mark(self, mark: float | None) -> None:
        self.show_text(wording.mark_text(mark))


def refillable() -> QScrollArea:
    """An empty area that scrolls, for `refill`."""
    area = scrolling(QWidget())
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return area


def refill(area: QScrollArea, content: QWidget) -> None:
    """The content before is deleted."""
    area.setWidget(content)
    content.setAutoFillBackground(False)

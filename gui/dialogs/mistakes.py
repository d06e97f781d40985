"""A tree's mistakes on the training rows and on the test rows, side by side."""

from PySide6.QtWidgets import QGridLayout, QWidget

from core.explain.contest import rows_caption
from core.language import tr
from gui.widgets.controls import named
from gui.widgets.text import Paragraph


class MistakesPair(QWidget):
    """Two large figures, each over the rows that it was counted on."""

    def __init__(self, name: str, role: str = "large") -> None:
        super().__init__()
        named(self, name)
        self._training, self._test = Paragraph(role=role), Paragraph(role=role)
        self._training_rows, self._test_rows = Paragraph(role="small"), Paragraph(role="small")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        halves = (self._training, self._training_rows), (self._test, self._test_rows)
        for place, (figure, caption) in enumerate(halves):
            grid.addWidget(figure, 0, place)
            grid.addWidget(caption, 1, place)
            grid.setColumnStretch(place, 1)

    def show_figures(self, training: str, training_rows: int, test: str, test_rows: int) -> None:
        """`test` is empty until the tree has been tested."""
        self._training.say(training)
        self._training_rows.say(rows_caption(training_rows, is_test=False))
        self._test.say((test or "?") if test_rows else "–")
        self._test_rows.say(
            rows_caption(test_rows, is_test=True) if test_rows else tr("no test rows")
        )

"""A tree's mistakes on the training rows and on the test rows, side by side."""

from PySide6.QtWidgets import QWidget

from core.explain.contest import rows_caption
from core.language import tr
from gui.widgets.controls import column, named, row
from gui.widgets.text import Paragraph


class MistakesPair(QWidget):
    """Two large figures, each over the rows that it was counted on."""

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name)
        self._training, self._test = Paragraph(role="large"), Paragraph(role="large")
        self._training_rows, self._test_rows = Paragraph(role="small"), Paragraph(role="small")
        halves = row(
            column(self._training, self._training_rows, gap=0),
            column(self._test, self._test_rows, gap=0),
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(halves)

    def show_figures(self, training: str, training_rows: int, test: str, test_rows: int) -> None:
        """`test` is empty until the tree has been tested."""
        self._training.say(training)
        self._training_rows.say(rows_caption(training_rows, is_test=False))
        self._test.say((test or "?") if test_rows else "–")
        self._test_rows.say(
            rows_caption(test_rows, is_test=True) if test_rows else tr("no test rows")
        )

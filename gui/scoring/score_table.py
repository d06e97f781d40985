"""The tree's scores and the baseline's, on the training rows and any test rows."""

from collections.abc import Sequence

from PySide6.QtGui import QContextMenuEvent

from core.evaluate.scores import Scores
from core.explain import accuracy, plain
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.language import tr
from gui.export.requests import Exportable, offer_to_export
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import pop_up

_SCORE_LINE = 1


class ScoreTable(CellTable, Exportable):
    """A column for each set of rows."""

    is_ruled, row_height = True, 28
    choice = PlotChoice(PlotKind.SCORES)

    def __init__(self) -> None:
        super().__init__("scoreTable", tr("Scores"))

    def show_scores(self, scores: Sequence[Scores], *, is_simple: bool) -> None:
        """In plain words, if `is_simple`."""
        headings = accuracy.score_headings(scores[0].task)
        lines = (
            plain.score_lines(scores)
            if is_simple
            else [*map(list, zip(headings, *accuracy.score_columns(scores), strict=True))]
        )
        self.show_rows(
            [
                Heading("", 110 if is_simple else 76),
                *(Heading(accuracy.rows_name(one), right=True) for one in scores),
            ],
            [
                [
                    Cell(text, right=place > 0, strong=line == _SCORE_LINE)
                    for place, text in enumerate(texts)
                ]
                for line, texts in enumerate(lines)
            ],
        )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, event.globalPos(), lambda menu: offer_to_export(menu, self))

"""The tables of scores. Each can be exported as a figure."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QContextMenuEvent

from core.arrays import Floats
from core.evaluate.scores import Scores
from core.explain import accuracy, outcomes, plain
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import tr, tr_as
from gui.export.requests import Exportable, offer_to_export
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading, cell_width
from gui.widgets.controls import pop_up

_SCORE_LINE = 1


class _ExportableTable(CellTable, Exportable):
    is_ruled, row_height = True, 28

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, event.globalPos(), lambda menu: offer_to_export(menu, self))


class ScoreTable(_ExportableTable):
    """The tree's scores and the baseline's, with a column for each set of rows."""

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
        width = max(cell_width(Cell(texts[0], strong=True), self.text_size) for texts in lines)
        self.show_rows(
            [
                Heading("", round(width) + 1),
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


class OutcomeTable(_ExportableTable):
    """Cost, precision, recall and the rest, with a line for each way to label."""

    row_height = 26
    choice = PlotChoice(PlotKind.COSTS)

    def __init__(self) -> None:
        super().__init__("costScores", tr("Scores for the positive class"))

    def show_outcomes(self, compared: Mapping[str, Sequence[outcomes.Figure]]) -> None:
        """The first line is the tree's own."""
        lines = [
            [
                Cell(name, strong=not line),
                *(
                    Cell(one.text, right=True, strong=not (line or place), hint=one.working)
                    for place, one in enumerate(figures)
                ),
            ]
            for line, (name, figures) in enumerate(compared.items())
        ]
        headings = [Heading("")]
        for place, text in enumerate(outcomes.headings(), 1):
            widths = [cell_width(line[place], 13) for line in lines]
            width = max(
                cell_width(Cell(text), 12), cell_width(Cell(accuracy.share(1)), 13), *widths
            )
            headings.append(Heading(text, round(width), right=True, is_optional=place > 2))
        self.show_rows(headings, lines)


class TruthTable(_ExportableTable):
    """Each leaf's share of churn, beside the simulated population's."""

    choice = PlotChoice(PlotKind.TRUTH)

    def __init__(self, *, selects: bool) -> None:
        super().__init__("truthTable", tr("Each leaf's estimate and true share"), selects=selects)

    def show_truths(self, fit: Fit, truths: Floats) -> None:
        """`truths` is by node."""

        def cell(line: int, place: int) -> Cell:
            texts = accuracy.truth_cells(fit, truths, int(fit.tree.leaves[line]))
            return Cell(texts[place], right=place > 0)

        headings = [
            Heading(tr("Leaf"), 60),
            Heading(tr("Rows"), 58, right=True),
            Heading(tr_as("noun", "Estimate"), right=True, least=76),
            Heading(tr("True share"), right=True, least=76),
            Heading(tr("Missed by"), 110, right=True, is_optional=True),
        ]
        self.fill(headings, len(fit.tree.leaves), cell)

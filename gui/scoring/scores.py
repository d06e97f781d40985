"""Scores beside the baseline, with a confusion matrix or predicted against actual."""

from PySide6.QtWidgets import QWidget

from core.evaluate.scores import all_scores
from core.explain import accuracy
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.scoring.matrix import ConfusionMatrix
from gui.scoring.score_plots import AgainstActual, AgainstBaseline
from gui.scoring.score_table import ScoreTable
from gui.widgets.controls import Choice, column, named
from gui.widgets.text import Paragraph
from gui.widgets.tile import Abreast, Tile, tiled


class ScoresPage(Page):
    """One tile for how often the tree is right, and one for where it goes wrong."""

    id, place, title, role = "scoresPage", Place.TEST, Message("Scores"), "canvas"
    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._table = ScoreTable()
        self._bars, self._note = AgainstBaseline(), named(Paragraph(role="small"), "scoresNote")
        self._rows = Choice("scoredRows", tr("Rows to show"), self._choose_rows)
        self._prefers_test = True
        self._matrix, self._plot = ConfusionMatrix(workspace), AgainstActual()
        self._hint = Paragraph(role="small")
        scores = Tile(
            "scoresTile",
            tr("How right is it?"),
            self._table,
            6,
            self._bars,
            self._note,
            grow=self._bars,
        )
        either = column(self._matrix, self._plot)
        self._detail = Tile("mistakesTile", "", either, self._hint, grow=either, tools=[self._rows])
        self.setLayout(tiled(Abreast({scores: 5, self._detail: 6}, least=570)))

    def refresh(self, change: Change) -> None:
        if (fit := self.workspace.fit) is None:
            return
        scores, is_simple = all_scores(fit), self.workspace.is_simple
        self._table.show_scores(scores, is_simple=is_simple)
        self._bars.show_scores(scores, is_simple=is_simple)
        self._note.say(accuracy.about_the_scores(fit, self.workspace.level))
        shown = scores[-1 if self._prefers_test else 0]
        self._rows.offer([(accuracy.rows_name(one), one.is_test) for one in scores], shown.is_test)
        self._rows.setVisible(len(scores) > 1)
        self._detail.heading.say(accuracy.rows_counted(shown))
        among = fit.document.is_test if shown.is_test else fit.document.is_training
        self._matrix.choice = PlotChoice(PlotKind.CONFUSION, prefers_test=shown.is_test)
        self._plot.choice = PlotChoice(PlotKind.PREDICTED, prefers_test=shown.is_test)
        self._matrix.setVisible(not fit.tree.is_regression)
        self._plot.setVisible(fit.tree.is_regression)
        if fit.tree.is_regression:
            self._plot.show_rows(fit, among)
            self._hint.say(tr("Each level line of points is one leaf."))
        else:
            self._matrix.show_confusion(fit, among, with_rates=not is_simple)
            self._hint.say(
                tr("Click a cell to see its rows.")
                if is_simple
                else tr("This is the confusion matrix. Click a cell to see its rows.")
            )

    def _choose_rows(self, is_test: bool) -> None:
        self._prefers_test = is_test
        self.refresh(Change.FIT)

    @pointed_at("scores")
    def _show_scores(self) -> QWidget:
        return self._table

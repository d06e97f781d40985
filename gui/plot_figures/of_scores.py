"""Figures of how right a tree is: its scores, its mistakes and its probabilities."""

from core.arrays import Mask
from core.errors import InputError
from core.evaluate import population
from core.evaluate.calibration import calibration
from core.evaluate.outcomes import LeafTally
from core.evaluate.scores import Confusion, all_scores
from core.explain import accuracy, outcomes
from core.explain.figure import FigureOptions
from core.explain.labels import stated_costs
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import tr
from core.progress import Progress
from core.tree.cutoffs import cutoff_of
from core.words import sentence, sentences
from gui.plot_figures import keys
from gui.plot_figures.sheet import Panel, Sheet
from gui.scoring.calibration import CalibrationPlot
from gui.scoring.costs.cutoff_plot import CutoffPlot
from gui.scoring.costs.roc_plot import RocPlot
from gui.scoring.matrix import ConfusionCounts
from gui.scoring.score_plots import AgainstActual, AgainstBaseline
from gui.scoring.score_table import OutcomeTable, ScoreTable, TruthTable

_MOST_LEAVES_LISTED = 40  # about a page


def score_table(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """Beside the baseline's."""
    scores = all_scores(fit)

    def panels(options: FigureOptions) -> list[Panel]:
        table = ScoreTable()
        table.show_scores(scores, is_simple=choice.is_simple)
        return [Panel(table)]

    return Sheet(panels=panels, shape=(340, 130), least_width=260, widest=2.6)


def baseline(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """The same scores, as bars."""
    scores = all_scores(fit)

    def panels(options: FigureOptions) -> list[Panel]:
        plot = AgainstBaseline().as_figure()
        plot.show_scores(scores, is_simple=choice.is_simple)
        return [Panel(plot, least_height=190)]

    return Sheet(panels=panels, shape=(480, 320), least_width=300, widest=1.6)


def confusion(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """With recall and precision in its margins, except in plain words."""
    among, counted = _scored_rows(fit, choice)
    counts, target = Confusion(fit, among), fit.data.target.name
    classes = len(counts.classes)

    def panels(options: FigureOptions) -> list[Panel]:
        matrix = ConfusionCounts()
        matrix.is_figure, matrix.has_margins = True, not choice.is_simple
        matrix.show_counts(fit, counts, is_simple=choice.is_simple)
        across, up = tr("Predicted {target}", target=target), tr("Actual {target}", target=target)
        return [Panel(matrix, (across,), up, least_height=110 + 48 * min(classes, 4))]

    least = ConfusionCounts.least_width(counts, has_margins=not choice.is_simple) + 34
    width = max(least, 300 + 80 * min(classes, 5))
    return Sheet(
        panels=panels,
        note=sentence(counted),
        shape=(width, round(width * 0.55)),
        least_width=least,
        widest=max(2, classes / 2),
    )


def predicted(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """Against the actual values."""
    among, counted = _scored_rows(fit, choice)

    def panels(options: FigureOptions) -> list[Panel]:
        plot = AgainstActual().as_figure()
        plot.show_rows(fit, among)
        return [Panel(plot, least_height=220)]

    return Sheet(panels=panels, note=sentence(counted), shape=(440, 430), widest=1.05)


def roc(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """On the test rows, if there are any."""
    tally = LeafTally(fit, is_test=choice.prefers_test and bool(fit.document.is_test.any()))
    if tally.roc is None:
        raise InputError(outcomes.about_the_roc(tally))

    def panels(options: FigureOptions) -> list[Panel]:
        plot = RocPlot().as_figure()
        plot.show_curve(tally)
        return [Panel(plot, least_height=240)]

    note = tr("The positive class is {name}.", name=fit.tree.classes[tally.positive])
    return Sheet(panels=panels, note=note, shape=(440, 430), widest=1.05)


def cutoff(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """The leaves along their probability."""
    tally, classes, costs = LeafTally.of(fit), fit.tree.classes, fit.tree.settings.costs
    if costs.are_all_zero(classes):
        raise InputError(tr("There is no cut-off while no mistake costs anything."))
    place = cutoff_of(costs, classes[tally.positive], classes[1 - tally.positive])

    def panels(options: FigureOptions) -> list[Panel]:
        plot = CutoffPlot().as_figure()
        plot.selected = -1
        plot.show_leaves(tally, place)
        return [Panel(plot, least_height=170)]

    note = outcomes.about_the_circles(tally, outcomes.leaf_groups(tally))
    return Sheet(panels=panels, note=note, shape=(640, 220), least_width=300)


def costs(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """On the test rows, if there are any."""
    tally = LeafTally.of(fit)
    compared = outcomes.compared(tally)

    def panels(options: FigureOptions) -> list[Panel]:
        table = OutcomeTable()
        table.show_outcomes(compared)
        return [Panel(table)]

    note = sentences(
        sentence(accuracy.rows_counted(tally)),
        tr("The positive class is {name}.", name=fit.tree.classes[tally.positive]),
        stated_costs(fit.tree),
    )
    return Sheet(panels=panels, note=note, shape=(560, 130), least_width=520, widest=4.5)


def truth(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """Of the simulated sample's leaves."""
    if (truths := population.true_shares(fit)) is None:
        raise InputError(tr("The truth is not known once the sample's columns have changed."))
    if len(fit.tree.leaves) > _MOST_LEAVES_LISTED:
        raise InputError(tr("This table can list {most} leaves.", most=_MOST_LEAVES_LISTED))
    height = (len(fit.tree.leaves) + 1) * TruthTable.row_height + 8

    def panels(options: FigureOptions) -> list[Panel]:
        table = TruthTable(selects=False)
        table.show_truths(fit, truths)
        return [Panel(table, least_height=height)]

    note = sentence(tr("Each leaf's share of churn"))
    return Sheet(panels=panels, note=note, shape=(440, height), least_width=400, widest=1.8)


def probabilities(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """Each leaf's, against its share of the test rows."""
    figures = calibration(fit)
    assert figures is not None

    def panels(options: FigureOptions) -> list[Panel]:
        plot = CalibrationPlot().as_figure()
        plot.show_leaves(fit, figures)
        return [Panel(plot, least_height=250)]

    return Sheet(
        panels=panels,
        key=lambda _: keys.of_markers(fit),
        note=tr("Each mark is a leaf. A larger one holds more test rows."),
        shape=(480, 430),
    )


def _scored_rows(fit: Fit, choice: PlotChoice) -> tuple[Mask, str]:
    """Which they are, and that in words."""
    scores = all_scores(fit)[-1 if choice.prefers_test else 0]
    among = fit.document.is_test if scores.is_test else fit.document.is_training
    return among, accuracy.rows_counted(scores)

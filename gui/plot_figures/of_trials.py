"""Figures that take many trees to work out: curves, importances and stability."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from core.errors import InputError
from core.evaluate import curves
from core.evaluate.forests import forest_curve
from core.evaluate.importance import (
    forest_importances,
    importances,
    shuffled_in_forest,
    shuffled_in_tree,
)
from core.evaluate.stability import stability
from core.explain import accuracy
from core.explain import importance as about_importance
from core.explain.figure import FigureOptions
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.forest.forest import grow_forest
from core.language import tr, tr_n
from core.progress import Progress
from core.words import sentence, sentences
from gui.forest.trees_plot import TreesPlot
from gui.plot_figures.sheet import Panel, Sheet
from gui.scoring.curve_plot import CurvePlot
from gui.scoring.share_bars import Bar, ShareBars
from gui.scoring.stability import ThresholdStrips, show_first_columns

_MOST_BARS, _SHORT_NAME = 20, 24  # a longer name may need two lines


def size(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """Unless a setting is chosen, the one that sizes the tree, or else its depth."""
    document = fit.document
    setting = choice.setting or next(iter(curves.sizing_in_use(document.settings)), "max_depth")
    curve = curves.CURVES[setting](fit, progress)
    place = curves.current_place(curve, document)

    def panels(options: FigureOptions) -> list[Panel]:
        plot = CurvePlot("sizePlot").as_figure()
        plot.show_curve(
            curve, place, "" if place is None else accuracy.own_point_name(curve, place, document)
        )
        return [Panel(plot, least_height=290)]

    return Sheet(panels=panels, note=curve.note, least_width=260)


def importance(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """By the gain of each column's questions."""
    gains = (
        forest_importances(grow_forest(fit.document, progress))
        if choice.of_forest
        else importances(fit.tree)
    )
    return _bars(tr("Share of the total gain"), gains, _whose(fit, choice))


def shuffled(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """By the loss when each column is shuffled."""
    if choice.of_forest:
        forest = grow_forest(fit.document, progress.share(0, 2))
        shuffling = shuffled_in_forest(forest, progress.share(1, 2))
    else:
        shuffling = shuffled_in_tree(fit, progress)
    note = about_importance.about_the_shuffling(shuffling)
    if not shuffling.count:
        raise InputError(note)
    return _bars(
        about_importance.loss_title(shuffling),
        shuffling.losses,
        sentences(_whose(fit, choice), note),
        about_importance.loss_format(shuffling),
    )


def first_questions(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """Which column asks first on other samples, beside what it asks."""
    figures = stability(fit, progress)
    figures = replace(figures, columns=figures.columns[:6])

    def panels(options: FigureOptions) -> list[Panel]:
        bars, strips = ShareBars("stabilityPlot").as_figure(), ThresholdStrips().as_figure()
        show_first_columns(bars, figures)
        strips.show_columns(figures.columns)
        height = 50 + 68 * len(figures.columns)
        return [
            Panel(bars, (tr("Which column asks first"),), least_height=height),
            Panel(strips, (tr("What it asks"),), least_height=height),
        ]

    note = sentence(accuracy.draws(figures))
    return Sheet(panels=panels, note=note, shape=(720, 150), least_width=300)


def more_trees(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """The forest's scores as it grows."""
    curve = forest_curve(grow_forest(fit.document, progress.share(0, 2)), progress.share(1, 2))
    if curve.test is None and not curve.out_of_bag_rows:
        raise InputError(tr("Every tree drew every row, so there is no out-of-bag score."))

    def panels(options: FigureOptions) -> list[Panel]:
        plot = TreesPlot().as_figure()
        plot.show_curve(curve)
        return [Panel(plot, least_height=190)]

    return Sheet(panels=panels, shape=(600, 340))


def _whose(fit: Fit, choice: PlotChoice) -> str:
    if not choice.of_forest:
        return ""
    trees = fit.document.forest.trees
    return tr_n("In a forest of {count} tree.", "In a forest of {count} trees.", trees)


def _bars(
    title: str,
    amounts: Mapping[str, float],
    note: str,
    written: Callable[[float], str] | None = None,
) -> Sheet:
    bars = [Bar(*pair) for pair in amounts.items()][:_MOST_BARS]
    line = 34 if any(len(bar.name) > _SHORT_NAME for bar in bars) else 18
    if len(amounts) > _MOST_BARS:
        cut = tr("These are the first {most} of {count}.", most=_MOST_BARS, count=len(amounts))
        note = sentences(note, cut)

    def panels(options: FigureOptions) -> list[Panel]:
        plot = ShareBars("importancePlot").as_figure()
        plot.show_bars(title, title, bars, written)
        return [Panel(plot, least_height=44 + line * len(bars))]

    return Sheet(panels=panels, note=note, shape=(560, 44 + 28 * len(bars)), least_width=260)

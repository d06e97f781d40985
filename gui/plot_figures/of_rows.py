"""Figures that show the rows: regions, a threshold, and three models side by side."""

import numpy as np

from core.evaluate.forests import score_on
from core.evaluate.measures import Yardstick
from core.explain import node as about_node
from core.explain.cards import ColourKey, colour_key
from core.explain.figure import FigureOptions
from core.explain.forest_scores import model_names, standing
from core.explain.plot_choice import PlotChoice, axes_of, cut_of, shows_answers
from core.explain.regions import Plane
from core.explain.slices import Slice, case_to_plot, typical_rows
from core.explain.thresholds import MOST_DOTS
from core.fit import Fit
from core.forest.forest import grow_forest
from core.forest.line import fit_line
from core.language import tr
from core.progress import Progress
from core.words import sentence, sentences
from gui.below.splits.threshold_drawing import ThresholdFigure, has_shapes
from gui.forest.field_drawing import ModelFigure
from gui.plot_figures import keys
from gui.plot_figures.sheet import Panel, Sheet
from gui.plots.region_drawing import MOST_ROUND, RegionDrawing

_DETAIL = 240  # points across a model's field


def regions(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """With the leaves hidden it has the boundaries alone, for a class to label."""
    plane = Plane(fit, *axes_of(fit, choice), choice.node, most_points=MOST_ROUND)

    def panels(options: FigureOptions) -> list[Panel]:
        plot = RegionDrawing().as_figure()
        plot.shows_answers, plot.places = shows_answers(options), options.decimals
        plot.show_plane(plane)
        return [Panel(plot, least_height=200)]

    return Sheet(
        panels=panels,
        key=lambda options: keys.of_regions(plane, with_answers=shows_answers(options)),
        scale=_scale(fit),
        note=plane.note,
        shape=(600, 400),
        can_hide_leaves=True,
    )


def threshold(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """Of one node, along one column."""
    line, question = cut_of(fit, choice, progress)
    has_dots = len(line.rows) <= MOST_DOTS

    def panels(options: FigureOptions) -> list[Panel]:
        plot = ThresholdFigure().as_figure()
        plot.show_cut(fit, line, question)
        return [Panel(plot, least_height=210)]

    rows = tr("Dots are the rows.") if has_dots else tr("Bars count the rows.")
    return Sheet(
        panels=panels,
        key=lambda _: (
            keys.of_markers(fit, with_shapes=has_shapes(fit)) if has_dots else keys.of_bars(fit)
        ),
        scale=_scale(fit) if has_dots else None,
        note=sentences(
            sentence(about_node.place(fit.tree, choice.node)) if choice.node else "", rows
        ),
        shape=(600, 340),
    )


def three_models(fit: Fit, choice: PlotChoice, progress: Progress) -> Sheet:
    """One tree, the forest and the straight line."""
    document, axes = fit.document, axes_of(fit, choice)
    case = case_to_plot(fit.table, choice.typed)
    own = Slice(fit.table, *axes, typical_rows(fit.table), choice.row, case)
    plane = own.plane_of(fit, MOST_ROUND)
    forest, line = (
        grow_forest(document, progress.share(0, 3)),
        fit_line(document, progress.quiet_stage()),
    )
    fields = [
        None,
        own.field_of(forest, _DETAIL, progress.share(1, 3)),
        own.field_of(line, _DETAIL, progress.quiet_stage()),
    ]
    is_test = bool(document.is_test.any())
    rows = np.flatnonzero(document.is_test if is_test else document.is_training)
    answers = (
        fit.predictions,
        forest.predict(forest.recipe.cells, progress.share(2, 3)),
        line.predictions,
    )
    scores = [
        standing(Yardstick.of(document), score_on(document, fit.data, one, rows), is_test=is_test)
        for one in answers
    ]
    names = model_names(document.forest.trees, len(fit.data.classes))

    def panels(options: FigureOptions) -> list[Panel]:
        made = []
        for name, score, field in zip(names, scores, fields, strict=True):
            plot = ModelFigure().as_figure()
            plot.field = field
            plot.show_plane(plane)
            made.append(Panel(plot, (name, score), least_height=170))
        return made

    return Sheet(
        panels=panels,
        key=lambda _: keys.of_regions(plane),
        scale=_scale(fit),
        note=sentences(own.note(), plane.note),
        shape=(900, 370),
        widest=1.6,
        shares_axis=True,
    )


def _scale(fit: Fit) -> ColourKey | None:
    return colour_key(fit) if fit.tree.is_regression else None

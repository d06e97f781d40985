"""The options of `export` that say what a plot is of."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from core.cli.columns import named, names_in
from core.cli.forest import with_forest
from core.cli.printing import node_numbered
from core.errors import InputError
from core.evaluate.curves import CURVES
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import tr
from core.words import any_of

_IMPORTANCES = PlotKind.IMPORTANCE, PlotKind.SHUFFLED
_FORESTS = PlotKind.FOREST, PlotKind.FOREST_CURVE, *_IMPORTANCES
_PLOTS_OF = {  # each option, and the plots that it does something for
    "axes": (PlotKind.REGIONS, PlotKind.THRESHOLD, PlotKind.FOREST),
    "vary": (PlotKind.SIZE,),
    "rows": (PlotKind.CONFUSION, PlotKind.PREDICTED, PlotKind.ROC),
    "trees": _FORESTS,
    "columns_per_split": _FORESTS,
}


def add_options(parser: ArgumentParser) -> None:
    """As a group of their own."""
    add = parser.add_argument_group(tr("the plot")).add_argument
    add("--axes", metavar="A,B", help=tr("the columns across and up; for a threshold, only one"))
    add(
        "--vary",
        choices=[setting.replace("_", "-") for setting in CURVES],
        help=tr("the setting that sizes the trees of a curve"),
    )
    add("--rows", choices=("training", "test"), help=tr("which are scored (default: test, if any)"))


def refuse_idle_options(options: Namespace) -> None:
    """Raises InputError for one that would do nothing for the plot, or for want of a plot."""
    kind = options.plot and PlotKind(options.plot)
    if kind and (option := _for_the_tree(options, kind)):
        raise InputError(tr("{option} does nothing for this plot.", option=option))
    if kind and Path(options.output).suffix.lower() == ".tex":
        raise InputError(tr("TikZ is for the tree. Save a plot as .pdf, which LaTeX can include."))
    for name, kinds in _PLOTS_OF.items():
        if getattr(options, name) is not None and kind not in kinds:
            raise InputError(
                tr(
                    "{option} is only for --plot {plots}.",
                    option=f"--{name.replace('_', '-')}",
                    plots=any_of([one.value for one in kinds]),
                )
            )


def _for_the_tree(options: Namespace, kind: PlotKind) -> str | None:
    given = {
        "--show": options.show is not None,
        "--steps": options.steps,
        "--proportions": options.proportions,
        "--left-to-right": options.left_to_right,
        "--decimals": options.decimals is not None and kind is not PlotKind.REGIONS,
        "--node": options.node != 1 and kind not in (PlotKind.REGIONS, PlotKind.THRESHOLD),
    }
    return next(filter(given.get, given), None)


def plot_choice(fit: Fit, options: Namespace) -> tuple[Fit, PlotChoice]:
    """With the fit, whose document now has the forest that is asked for."""
    document = fit.document
    if options.rows == "test" and not document.is_test.any():
        raise InputError(tr("No rows are held out. Add --test-share 0.3."))
    names = names_in(options.axes, "--axes") if options.axes else []
    return replace(fit, document=with_forest(document, options)), PlotChoice(
        PlotKind(options.plot),
        node_numbered(fit.tree, options.node),
        tuple(named(document, name).id for name in names),
        options.vary and options.vary.replace("-", "_"),
        prefers_test=options.rows != "training",
        of_forest=options.trees is not None or options.columns_per_split is not None,
    )

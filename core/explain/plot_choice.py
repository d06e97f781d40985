"""Which plot a figure shows, of what, and whether there can be one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.errors import InputError
from core.explain.figure import Blank, FigureOptions, PlotKind
from core.explain.regions import axis_choices, default_axes
from core.explain.thresholds import ThresholdLine
from core.fit import Fit
from core.language import Message, tr
from core.progress import Progress
from core.table.columns import CutColumn
from core.table.columns.cuts import CutQuestion
from core.tree.candidates import Candidates
from core.words import node_name, quoted

NAMES = {  # in the order of the window's pages
    PlotKind.THRESHOLD: Message("Threshold"),
    PlotKind.REGIONS: Message("Regions"),
    PlotKind.SCORES: Message("Scores"),
    PlotKind.BASELINE: Message("Scores as bars"),
    PlotKind.CONFUSION: Message("Confusion matrix"),
    PlotKind.PREDICTED: Message("Predicted against actual"),
    PlotKind.CUTOFF: Message("The leaves and the cut-off"),
    PlotKind.COSTS: Message("Cost, precision and recall"),
    PlotKind.ROC: Message("ROC curve"),
    PlotKind.PROBABILITIES: Message("Probabilities"),
    PlotKind.SIZE: Message("Tree size"),
    PlotKind.STABILITY: Message("Stability"),
    PlotKind.IMPORTANCE: Message("Importance by gain"),
    PlotKind.SHUFFLED: Message("Importance by shuffling"),
    PlotKind.TRUTH: Message("Estimates and true shares"),
    PlotKind.FOREST: Message("Tree, forest and line"),
    PlotKind.FOREST_CURVE: Message("Do more trees help?"),
}
_OF_TWO_CLASSES = {PlotKind.ROC, PlotKind.CUTOFF}
_OF_CLASSES = {PlotKind.CONFUSION, PlotKind.COSTS, PlotKind.PROBABILITIES, *_OF_TWO_CLASSES}


@dataclass(frozen=True)
class PlotChoice:
    """Each kind reads the fields that concern it, and has a usual choice for any left empty."""

    kind: PlotKind
    node: int = 0
    axes: tuple[int, ...] = ()  # column ids: across, and up if that is a column too
    setting: str | None = None  # that a curve of sizes varies
    prefers_test: bool = True  # whether scores are of the test rows, if there are any
    of_forest: bool = False  # whose importances
    row: int | None = None  # whose values the columns off a forest's axes are held at
    typed: Mapping[int, str] | None = field(default=None, hash=False)  # a case, in its place
    is_simple: bool = False  # whether scores are in plain words


def why_not(kind: PlotKind, fit: Fit) -> str:
    """Why this tree has no such plot; empty if it may have."""
    tree, target = fit.tree, quoted(fit.data.target.name)
    if kind in _OF_CLASSES and tree.is_regression:
        return tr("This plot is for classes, and {target} is a number.", target=target)
    if kind is PlotKind.PREDICTED and not tree.is_regression:
        return tr("This plot is for a number, and {target} has classes.", target=target)
    if kind in _OF_TWO_CLASSES and len(tree.classes) != 2:
        return tr(
            "This plot is for two classes, and {target} has {count}.",
            target=target,
            count=len(tree.classes),
        )
    if kind is PlotKind.PROBABILITIES and not fit.document.is_test.any():
        return tr("This plot needs test rows, and none are held out.")
    if kind is PlotKind.TRUTH and fit.document.population is None:
        return tr("The truth is known only for the simulated sample.")
    if kind in (PlotKind.REGIONS, PlotKind.FOREST) and default_axes(tree) is None:
        return tr("Plots need two features with an order, or one and a number to predict.")
    if kind is PlotKind.THRESHOLD and not axis_choices(tree):
        return tr("Only a feature with an order has thresholds, and there is none.")
    return ""


def shows_answers(options: FigureOptions) -> bool:
    """Whether regions may tell what their leaves predict."""
    return not (options.veil.labels or Blank.LEAVES in options.blanks)


def refuse_to_leak(options: FigureOptions, *, can_hide_leaves: bool) -> None:
    """Raises InputError if the options hide something that the plot cannot do without."""
    veil = options.veil
    if veil.vectors or veil.depth is not None or (veil.labels and not can_hide_leaves):
        raise InputError(tr("This plot would give away what is hidden."))
    if options.blanks - ({Blank.LEAVES} if can_hide_leaves else set()):
        raise InputError(tr("Of the plots, only the regions' leaves can be left blank."))


def axes_of(fit: Fit, choice: PlotChoice) -> tuple[CutColumn, CutColumn]:
    """Across and up. Raises InputError unless those chosen can be."""
    if not choice.axes and (usual := default_axes(fit.tree)):
        return usual
    target = fit.data.target
    ids = (
        (*choice.axes, target.id) if len(choice.axes) == 1 and target.holds_amounts else choice.axes
    )
    if len(ids) != 2 or ids[0] == ids[1]:
        raise InputError(tr("This plot needs two different columns: across, and up."))
    if ids[1] == target.id and fit.tree.is_regression and isinstance(target, CutColumn):
        return _axis(fit, ids[0]), target
    return _axis(fit, ids[0]), _axis(fit, ids[1])


def cut_of(fit: Fit, choice: PlotChoice, progress: Progress) -> tuple[ThresholdLine, CutQuestion]:
    """The node's own threshold, or else the best of the chosen column, or of any.

    Raises InputError if there is none.
    """
    if len(choice.axes) > 1:
        raise InputError(tr("This plot needs one column."))
    columns = [_axis(fit, id) for id in choice.axes] or axis_choices(fit.tree)
    ids, candidates = {one.id for one in columns}, Candidates(fit.tree, choice.node, progress)
    for question in (fit.tree.question(choice.node), *(one.question for one in candidates.leaders)):
        if not isinstance(question, CutQuestion) or question.column not in ids:
            continue
        scan = candidates.scan_of(question.column)
        if scan and scan.is_cut and (line := ThresholdLine(candidates, scan)):
            return line, question
    raise InputError(tr("Node {node} has no threshold to try here.", node=node_name(choice.node)))


def _axis(fit: Fit, column_id: int) -> CutColumn:
    for column in axis_choices(fit.tree):
        if column.id == column_id:
            return column
    name = quoted(fit.table.column(column_id).name)
    raise InputError(tr("{column} is not a feature with an order, so it is no axis.", column=name))

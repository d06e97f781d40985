"""Training, test and cross-validated scores as one setting varies."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.document import tree_edits
from core.document.document import Document, Edit
from core.evaluate.measures import Marking, Yardstick
from core.evaluate.sampling import folds_of
from core.fit import Fit
from core.progress import Progress, heed_cancel, on_all_cores
from core.tree.criteria import Criterion
from core.tree.grow import estimate_cells, grow
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.pruning import WEAKEST_LINK, pruned, pruning_in_use
from core.tree.settings import PRUNINGS, Settings
from core.tree.tree import Tree

DEEPEST_POINT = 16
_CELLS_WORTH_THREADS = 1_000_000  # a tree; below it they would only queue for the interpreter
_LEAF_SIZES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 500, 1000, 5000)
_LEAF_COUNTS = (*range(1, 13), 15, 20, 25, 30, 40, 50, 100)
_CEILINGS = ("max_depth", "max_leaves")  # raising any other setting makes the tree smaller
_PAST_EVERY_STEP = 1e300  # an alpha or a cp that leaves only the root, or the pins
# The curve of a limit shows what the limit alone does, so it overrides these settings.
_AS_THE_SEARCH_GROWS: dict[str, Any] = dict.fromkeys(PRUNINGS) | {"by_hand": False}

Value = float | None
# From training rows and rows to score: the leaves, the training loss and their loss, at each value.
_Trial = Callable[[Marking, Marking], Floats]

# Trees grown under the document's own settings, by their rows, for several curves to share.
Grown = dict[bytes, Tree]


class Series(Enum):
    """The rows that one line of a curve is scored on."""

    TRAINING = auto()
    TEST = auto()
    VALIDATED = auto()


@dataclass(frozen=True, eq=False)
class Curve:
    """Scores at each value of one setting."""

    setting: str
    values: list[Value]
    leaves: Ints  # of the tree that each value grows on all the training rows
    training: Floats
    test: Floats | None
    by_fold: Floats  # [fold, value]
    yardstick: Yardstick
    note: str

    @property
    def validated(self) -> Floats | None:
        """The folds' mean score at each point, or None if there are no folds."""
        return self.by_fold.mean(axis=0) if len(self.by_fold) else None

    @property
    def series(self) -> dict[Series, Floats]:
        """The lines that it has."""
        found = {
            Series.TRAINING: self.training,
            Series.TEST: self.test,
            Series.VALIDATED: self.validated,
        }
        return {name: scores for name, scores in found.items() if scores is not None}

    @property
    def span(self) -> tuple[float, float]:
        """The lowest and the highest score on any line, or in the band."""
        scores = np.concatenate([*self.series.values(), self.band or ()])
        return float(scores.min()), float(scores.max())

    @property
    def by_size(self) -> Ints:
        """Its places, from the fewest leaves to the most; of equals, the tightest setting first."""
        places = np.arange(len(self.leaves))
        return np.lexsort((places if self.setting in _CEILINGS else -places, self.leaves))

    def nearest(self, leaves: float) -> int:
        """The place whose tree is nearest to this size, by ratio."""
        places = self.by_size
        return int(places[np.abs(np.log(self.leaves[places] / leaves)).argmin()])

    def beside(self, place: int | None, step: int) -> int:
        """The next larger (1) or smaller (-1) tree's place. From nowhere, it is the smallest's."""
        places: list[int] = self.by_size.tolist()
        rank = 0 if place is None else places.index(place) + step
        return places[min(max(rank, 0), len(places) - 1)]

    def place_of(self, value: Value) -> int | None:
        """Any alpha or cp belongs to the last step that it reaches."""
        if self.setting in WEAKEST_LINK and value is not None:
            return (
                sum(
                    step is not None and step <= value * (1 + TIE_TOLERANCE) for step in self.values
                )
                - 1
            )
        return self.values.index(value) if value in self.values else None

    @property
    def standard_errors(self) -> Floats:
        """The standard error of `validated` at each point."""
        return np.asarray(self.by_fold.std(axis=0, ddof=1) / np.sqrt(len(self.by_fold)))

    @property
    def best(self) -> int | None:
        """The simplest of the values with the best cross-validated score."""
        return self._simplest_within(0.0)

    @property
    def within_one_error(self) -> int | None:
        """The simplest value whose score is within one standard error of the best."""
        best = self.best
        return None if best is None else self._simplest_within(self.standard_errors[best])

    @property
    def band(self) -> tuple[float, float] | None:
        """The best cross-validated score, and the score that is one standard error worse."""
        if (best := self.best) is None or (scores := self.validated) is None:
            return None
        either_side = scores[best] + self.standard_errors[best] * np.array([-1, 1])
        return float(scores[best]), float(
            either_side[self.yardstick.shortfall(either_side).argmax()]
        )

    def _simplest_within(self, margin: float) -> int | None:
        if (scores := self.validated) is None:
            return None
        errors = self.yardstick.shortfall(scores)
        good = np.flatnonzero(errors <= errors.min() * (1 + TIE_TOLERANCE) + margin)
        return int(good[0] if self.setting in _CEILINGS else good[-1])


def subject(document: Document, varied: str) -> object:
    """Equal for two documents that differ only in what a curve over this setting ignores."""
    settings = vars(document.settings) | _overridden_by(varied) | {varied: None}
    marks = (document.test_ids.tobytes(), document.left_out_ids.tobytes())
    return varied, document.table, settings, document.pins, document.sampling, marks


def depth_curve(fit: Fit, progress: Progress, deepest: int | None = None) -> Curve:
    """Depths 1 to `deepest`; by default, as far as the tree grows and then no limit."""
    settings = replace(fit.tree.settings, max_depth=deepest, **_AS_THE_SEARCH_GROWS)
    whole = None
    if deepest is None:
        whole = _grown(fit, fit.tree.rows(0), settings, progress)
        grown = whole.depths.max()
        values: list[Value] = [*range(1, min(max(int(grown), 2), DEEPEST_POINT + 1)), None]
    else:
        values = list(range(1, deepest + 1))
    # C4.5 drops a subtree that lowers no mistakes, which depends on how deep it may go.
    if fit.document.pins or settings.max_leaves is not None or settings.criterion is Criterion.C45:
        return _by_regrowing(fit, settings, "max_depth", values, progress)
    points = np.array([np.finfo(float).max if value is None else value for value in values])

    def cut_short(training: Marking, scored: Marking) -> Floats:
        # One deep tree serves every depth: a node is a leaf at its own, or from there on.
        is_whole = len(training.rows) == fit.tree.sizes[0]
        tree = whole if whole and is_whole else _grown(fit, training.rows, settings, progress)
        until = np.where(tree.is_leaf, np.inf, tree.depths + 1.0)
        return _sweep(tree, training, scored, tree.depths.astype(float), until, points)

    return _curve(fit, "max_depth", values, cut_short, progress)


def leaf_size_curve(fit: Fit, progress: Progress) -> Curve:
    """Fewest rows in a leaf, from 1 to half the training rows."""
    settings = replace(fit.tree.settings, **_AS_THE_SEARCH_GROWS)
    sizes = {size for size in _LEAF_SIZES if size <= max(fit.tree.sizes[0] // 2, 2)}
    values: list[Value] = [*sorted(sizes | {settings.min_samples_leaf})]
    return _by_regrowing(fit, settings, "min_samples_leaf", values, progress)


def leaf_count_curve(fit: Fit, progress: Progress) -> Curve:
    """Most leaves, from 1 to as many as the tree grows, and then no limit."""
    settings = replace(fit.tree.settings, max_leaves=None, **_AS_THE_SEARCH_GROWS)
    grown = len(_grown(fit, fit.tree.rows(0), settings, progress).leaves)
    counts = {*_LEAF_COUNTS, fit.tree.settings.max_leaves or 1}
    values: list[Value] = [*sorted(count for count in counts if count < max(grown, 2)), None]
    return _by_regrowing(fit, settings, "max_leaves", values, progress)


def pruning_curve(
    fit: Fit, progress: Progress, setting: str = "ccp_alpha", grown: Grown | None = None
) -> Curve:
    """One point for each step of the pruning path, by alpha or by cp.

    A step's tree holds from its own value up to the next step's, and the folds are pruned at the
    geometric mean of the two. At the step's own value, many would still keep the larger tree.
    """
    way = WEAKEST_LINK[setting]
    values = [step.value for step in way(fit.unpruned).path()]
    roots = np.sqrt(values)
    points = np.append(roots[:-1] * roots[1:], _PAST_EVERY_STEP) * (1 + TIE_TOLERANCE)

    def cut_back(training: Marking, scored: Marking) -> Floats:
        tree = _grown(fit, training.rows, fit.tree.settings, progress, grown)
        closing = way(tree).closing
        until = closing[tree.parents]
        until[0] = np.inf
        return _sweep(tree, training, scored, closing, until, points)

    return _curve(fit, setting, [*values], cut_back, progress)


# Each setting that can size a tree, with what draws its curve.
CURVES: dict[str, Callable[[Fit, Progress], Curve]] = {
    "max_depth": depth_curve,
    "max_leaves": leaf_count_curve,
    "min_samples_leaf": leaf_size_curve,
    **{setting: partial(pruning_curve, setting=setting) for setting in WEAKEST_LINK},
}


def sizing_in_use(settings: Settings) -> list[str]:
    """Those of alpha, cp and most leaves that are on, the one with the last word first."""
    return [name for name in (*WEAKEST_LINK, "max_leaves") if getattr(settings, name) is not None]


def as_it_stands(fit: Fit, progress: Progress, grown: Grown | None = None) -> Curve:
    """A curve of one point: the document's own settings, or with alpha or cp, its pruning step."""
    settings = fit.tree.settings
    if (in_use := pruning_in_use(fit.unpruned)) is None:
        return _by_regrowing(fit, settings, "max_depth", [settings.max_depth], progress, grown)
    steps = pruning_curve(fit, progress, in_use.pruning.setting, grown)
    own = np.array([steps.place_of(in_use.value)])
    return replace(
        steps,
        values=[in_use.value],
        leaves=steps.leaves[own],
        training=steps.training[own],
        test=None if steps.test is None else steps.test[own],
        by_fold=steps.by_fold.reshape(-1, len(steps.values))[:, own],
    )


def current_place(curve: Curve, document: Document) -> int | None:
    """The point of the curve that is the document's own tree, if one is."""
    if replace(document.settings, **_overridden_by(curve.setting)) != document.settings:
        return None
    value = getattr(document.settings, curve.setting)
    deepest = len(curve.values) - 1  # of a depth curve's limits, which then has a point for none
    if curve.setting == "max_depth" and deepest < min(value or 0, DEEPEST_POINT):
        value = None  # the tree stops growing before it meets this limit
    if curve.setting == "max_leaves" and value not in curve.values:
        value = None if value >= curve.leaves[-1] else value
    return curve.place_of(value)


def use_point(document: Document, curve: Curve, place: int) -> Edit:
    """Grow the tree that this point of the curve stands for."""
    return _changed(document, {curve.setting: curve.values[place]} | _overridden_by(curve.setting))


def stop_pruning(document: Document) -> Edit:
    """Switch off whichever pruning is on."""
    return _changed(document, dict.fromkeys(PRUNINGS))


def _changed(document: Document, settings: dict[str, Any]) -> Edit:
    changes = []
    for name, value in settings.items():
        edit = tree_edits.change_setting(document, name, value)
        if edit.document is not document:
            document = edit.document
            changes.append(edit.name)
    return Edit("; ".join(changes), document)


def _overridden_by(varied: str) -> dict[str, Any]:
    if varied in WEAKEST_LINK:
        return {other: None for other in PRUNINGS if other != varied}
    return _AS_THE_SEARCH_GROWS


def _grown(
    fit: Fit, rows: Ints, settings: Settings, progress: Progress, known: Grown | None = None
) -> Tree:
    if known is None:
        return grow(fit.tree.data, rows, settings, fit.document.pins, progress.quiet_stage())
    if (key := rows.tobytes()) not in known:
        known[key] = _grown(fit, rows, settings, progress)
    return known[key]


def _by_regrowing(
    fit: Fit,
    settings: Settings,
    setting: str,
    values: list[Value],
    progress: Progress,
    grown: Grown | None = None,
) -> Curve:
    def regrown(training: Marking, scored: Marking) -> Floats:
        found = []
        for value in values:
            varied = replace(settings, **{setting: value})  # type: ignore[arg-type]
            tree = pruned(_grown(fit, training.rows, varied, progress, grown))
            loss = scored.losses(tree.predictions[tree.route(scored.rows)], scored.rows).sum()
            found.append([len(tree.leaves), training.own_losses(tree)[tree.leaves].sum(), loss])
        return np.array(found).T

    return _curve(fit, setting, values, regrown, progress)


def _curve(fit: Fit, setting: str, values: list[Value], trial: _Trial, progress: Progress) -> Curve:
    yardstick, folds = Yardstick.of(fit.document), folds_of(fit)
    marking = partial(Marking, yardstick, fit.data)
    training, test = marking(fit.tree.rows(0)), marking(np.flatnonzero(fit.document.is_test))
    leaves, training_loss, test_loss = trial(training, test)

    def score(part: tuple[Ints, Ints]) -> Floats:
        kept, held = map(marking, part)
        return held.score(trial(kept, held)[-1])

    is_large = (
        estimate_cells(len(training.rows), fit.data.features, fit.tree.settings)
        >= _CELLS_WORTH_THREADS
    )
    rest = progress.stage(1 / (len(folds.parts) + 1), 1)
    by_fold = list(on_all_cores(score, folds.parts, rest, is_worth=is_large))
    return Curve(
        setting,
        values,
        leaves.astype(np.int64),
        training.score(training_loss),
        test.score(test_loss) if len(test.rows) else None,
        np.array(by_fold),
        yardstick,
        folds.note,
    )


def _sweep(
    tree: Tree, training: Marking, scored: Marking, since: Floats, until: Floats, points: Floats
) -> Floats:
    """A trial at each point, where a node is a leaf for the points in [since, until)."""
    heed_cancel()
    first, last = np.searchsorted(points, since), np.searchsorted(points, until)

    def totals(by_node: Floats | Mask) -> Floats:
        heed_cancel()
        counted = np.where(first < last, by_node, 0.0)
        comes, goes = (np.bincount(ends, counted, len(points) + 1) for ends in (first, last))
        return np.maximum(np.cumsum(comes - goes)[:-1], 0.0)

    figures = (np.ones(len(tree)), training.own_losses(tree), _losses_by_node(tree, scored))
    # Where no leaf has any loss, only rounding noise is left of the running total.
    return np.array([totals(by_node) * (totals(by_node > 0) > 0) for by_node in figures])


def _losses_by_node(tree: Tree, scored: Marking) -> Floats:
    """Each node's loss on those of the scored rows that pass through it."""
    rows = scored.rows
    total, nodes = np.zeros(len(tree)), tree.route(rows)
    while len(rows):
        heed_cancel()
        np.add.at(total, nodes, scored.losses(tree.predictions[nodes], rows))
        rows, nodes = rows[nodes > 0], tree.parents[nodes[nodes > 0]]
    return total

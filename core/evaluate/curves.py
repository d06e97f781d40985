"""Training, test and cross-validated scores as one setting varies."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.document import tree_edits
from core.document.document import Document, Edit
from core.evaluate.sampling import folds_of
from core.fit import Fit
from core.progress import Progress
from core.tree.grow import grow
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.pruning import ByAlpha, pruned
from core.tree.settings import PRUNINGS, Settings
from core.tree.tasks import Task
from core.tree.tree import Tree

DEEPEST_POINT = 16
_LEAF_SIZES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 500, 1000, 5000)
_PAST_EVERY_STEP = 1e300  # an alpha that leaves only the root, or the pins
# The curve of a limit shows what the limit alone does, so it overrides these settings.
_AS_THE_SEARCH_GROWS: dict[str, Any] = dict.fromkeys(PRUNINGS) | {"by_hand": False}

Value = float | None
# From training rows and rows to score: the leaves, the training loss and their loss, at each value.
_Trial = Callable[[Ints, Ints], Floats]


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
    task: Task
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
        return np.lexsort((places if self.setting == "max_depth" else -places, self.leaves))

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
        """Any alpha belongs to the last step that it reaches."""
        if self.setting == "ccp_alpha" and value is not None:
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
        return float(scores[best]), float(either_side[self.task.shortfall(either_side).argmax()])

    def _simplest_within(self, margin: float) -> int | None:
        if (scores := self.validated) is None:
            return None
        errors = self.task.shortfall(scores)
        good = np.flatnonzero(errors <= errors.min() * (1 + TIE_TOLERANCE) + margin)
        return int(good[0] if self.setting == "max_depth" else good[-1])


def subject(document: Document, varied: str) -> object:
    """Equal for two documents that differ only in what a curve over this setting ignores."""
    settings = vars(document.settings) | _overridden_by(varied) | {varied: None}
    marks = (document.test_ids.tobytes(), document.left_out_ids.tobytes())
    return varied, document.table, settings, document.pins, document.sampling, marks


def depth_curve(fit: Fit, progress: Progress, deepest: int | None = None) -> Curve:
    """Depths 1 to `deepest`; by default, as far as the tree grows and then no limit."""
    settings = replace(fit.tree.settings, max_depth=deepest, **_AS_THE_SEARCH_GROWS)
    if deepest is None:
        grown = _grown(fit, fit.tree.rows(0), settings, progress).depths.max()
        values: list[Value] = [*range(1, min(max(int(grown), 2), DEEPEST_POINT + 1)), None]
    else:
        values = list(range(1, deepest + 1))
    if fit.document.pins:
        return _by_regrowing(fit, settings, "max_depth", values, progress)
    points = np.array([np.finfo(float).max if value is None else value for value in values])

    def cut_short(training: Ints, scored: Ints) -> Floats:
        # One deep tree serves every depth: a node is a leaf at its own, or from there on.
        tree = _grown(fit, training, settings, progress)
        until = np.where(tree.is_leaf, np.inf, tree.depths + 1.0)
        return _sweep(tree, scored, tree.depths.astype(float), until, points)

    return _curve(fit, "max_depth", values, cut_short, progress)


def leaf_size_curve(fit: Fit, progress: Progress) -> Curve:
    """Fewest rows in a leaf, from 1 to half the training rows."""
    settings = replace(fit.tree.settings, **_AS_THE_SEARCH_GROWS)
    sizes = {size for size in _LEAF_SIZES if size <= max(fit.tree.sizes[0] // 2, 2)}
    values: list[Value] = [*sorted(sizes | {settings.min_samples_leaf})]
    return _by_regrowing(fit, settings, "min_samples_leaf", values, progress)


def pruning_curve(fit: Fit, progress: Progress) -> Curve:
    """One point for each step of the pruning path.

    A step's tree holds from its own alpha up to the next step's, and the folds are pruned at the
    geometric mean of the two. At the step's own alpha, many would still keep the larger tree.
    """
    alphas = [step.value for step in ByAlpha(fit.unpruned).path()]
    roots = np.sqrt(alphas)
    points = np.append(roots[:-1] * roots[1:], _PAST_EVERY_STEP) * (1 + TIE_TOLERANCE)

    def cut_back(training: Ints, scored: Ints) -> Floats:
        tree = _grown(fit, training, fit.tree.settings, progress)
        closing = ByAlpha(tree).closing
        until = closing[tree.parents]
        until[0] = np.inf
        return _sweep(tree, scored, np.where(tree.is_leaf, 0.0, closing), until, points)

    return _curve(fit, "ccp_alpha", [*alphas], cut_back, progress)


def as_it_stands(fit: Fit, progress: Progress) -> Curve:
    """A curve of one point: the document's own settings, or if it is pruned, its pruning step."""
    settings = fit.tree.settings
    if settings.ccp_alpha is None:
        return _by_regrowing(fit, settings, "max_depth", [settings.max_depth], progress)
    steps = pruning_curve(fit, progress)
    own = np.array([steps.place_of(settings.ccp_alpha)])
    return replace(
        steps,
        values=[settings.ccp_alpha],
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
    return curve.place_of(value)


def use_point(document: Document, curve: Curve, place: int) -> Edit:
    """Grow the tree that this point of the curve stands for."""
    changes = []
    for name, value in (
        {curve.setting: curve.values[place]} | _overridden_by(curve.setting)
    ).items():
        edit = tree_edits.change_setting(document, name, value)
        if edit.document is not document:
            document = edit.document
            changes.append(edit.name)
    return Edit("; ".join(changes), document)


def _overridden_by(varied: str) -> dict[str, Any]:
    return {} if varied == "ccp_alpha" else _AS_THE_SEARCH_GROWS


def _grown(fit: Fit, rows: Ints, settings: Settings, progress: Progress) -> Tree:
    return grow(fit.tree.data, rows, settings, fit.document.pins, progress.quiet_stage())


def _by_regrowing(
    fit: Fit, settings: Settings, setting: str, values: list[Value], progress: Progress
) -> Curve:
    def regrown(training: Ints, scored: Ints) -> Floats:
        found = []
        for value in values:
            tree = _grown(fit, training, replace(settings, **{setting: value}), progress)  # type: ignore[arg-type]
            tree = pruned(tree)
            loss = _losses(tree, tree.route(scored), scored).sum()
            found.append([len(tree.leaves), tree.own_losses[tree.leaves].sum(), loss])
        return np.array(found).T

    return _curve(fit, setting, values, regrown, progress)


def _curve(fit: Fit, setting: str, values: list[Value], trial: _Trial, progress: Progress) -> Curve:
    task, folds = fit.tree.task, folds_of(fit)
    training, test = fit.tree.rows(0), np.flatnonzero(fit.document.is_test)
    leaves, training_loss, test_loss = trial(training, test)
    by_fold = []
    for done, (kept, held) in enumerate(folds.parts, 1):
        progress.report(done / (len(folds.parts) + 1))
        by_fold.append(task.score(trial(kept, held)[-1], len(held)))
    return Curve(
        setting,
        values,
        leaves.astype(np.int64),
        task.score(training_loss, len(training)),
        task.score(test_loss, len(test)) if len(test) else None,
        np.array(by_fold),
        task,
        folds.note,
    )


def _sweep(tree: Tree, scored: Ints, since: Floats, until: Floats, points: Floats) -> Floats:
    """A trial at each point, where a node is a leaf for the points in [since, until)."""
    first, last = np.searchsorted(points, since), np.searchsorted(points, until)
    found = []
    for by_node in (np.ones(len(tree)), tree.own_losses, _losses_by_node(tree, scored)):
        by_node = np.where(first < last, by_node, 0.0)
        steps = np.bincount(first, by_node, len(points) + 1)
        steps -= np.bincount(last, by_node, len(points) + 1)
        found.append(np.maximum(np.cumsum(steps)[:-1], 0.0))
    return np.array(found)


def _losses(tree: Tree, nodes: Ints, rows: Ints) -> Floats:
    return tree.task.losses(tree.predictions[nodes], tree.data.actual[rows])


def _losses_by_node(tree: Tree, rows: Ints) -> Floats:
    """Each node's loss on those of these rows that pass through it."""
    total, nodes = np.zeros(len(tree)), tree.route(rows)
    while len(rows):
        np.add.at(total, nodes, _losses(tree, nodes, rows))
        rows, nodes = rows[nodes > 0], tree.parents[nodes[nodes > 0]]
    return total

"""Scores of a tree on some rows. The score is accuracy, or root mean squared error."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.fit import Fit
from core.tree.tree import Tree


@dataclass(frozen=True)
class Scores:
    rows: int
    loss: float  # wrong rows, or the sum of squared errors
    baseline_loss: float  # the same for always predicting what the root does
    is_regression: bool
    r_squared: float | None = None  # regression only, and only if the targets vary

    @property
    def score(self) -> float:
        return float(score_of(self.loss, self.rows, self.is_regression))

    @property
    def baseline(self) -> float:
        return float(score_of(self.baseline_loss, self.rows, self.is_regression))

    @property
    def right(self) -> int:
        return self.rows - round(self.loss)

    @property
    def baseline_right(self) -> int:
        return self.rows - round(self.baseline_loss)


def losses(tree: Tree, nodes: Ints | int, rows: Ints) -> Floats:
    """What it costs to predict each row from its node."""
    if tree.is_regression:
        return np.asarray((tree.means[nodes] - tree.data.values[rows]) ** 2)
    return np.asarray(tree.labels[nodes] != tree.data.labels[rows], np.float64)


def squared_deviations(values: Floats) -> float:
    """Taken from the first value, so that equal values have no spread at all."""
    return float((values - values[0]).var() * len(values))


def score_of(loss: Floats | float, rows: int, is_regression: bool) -> Floats:
    return np.asarray(np.sqrt(loss / rows) if is_regression else (rows - loss) / rows)


def own_losses(tree: Tree) -> Floats:
    """Each node's loss on its own training rows, if it were a leaf."""
    if tree.is_regression:
        return tree.impurities * tree.sizes
    return np.asarray(tree.sizes - tree.counts.max(axis=1), np.float64)


def training_scores(tree: Tree) -> Scores:
    own = own_losses(tree)
    return _scores(tree, int(tree.sizes[0]), own[tree.leaves].sum(), own[0], own[0])


def held_out_scores(fit: Fit) -> Scores | None:
    tree, rows = fit.tree, np.flatnonzero(fit.document.is_test)
    if len(rows) == 0:
        return None
    spread = squared_deviations(tree.data.values[rows]) if tree.is_regression else 0.0
    loss = losses(tree, fit.leaf_of_row[rows], rows).sum()
    return _scores(tree, len(rows), loss, losses(tree, 0, rows).sum(), spread)


def _scores(tree: Tree, rows: int, loss: float, baseline_loss: float, spread: float) -> Scores:
    r_squared = float(1 - loss / spread) if tree.is_regression and spread > 0 else None
    return Scores(rows, float(loss), float(baseline_loss), tree.is_regression, r_squared)


class Confusion:
    """Actual class by predicted class, over some rows."""

    def __init__(self, fit: Fit, among: Mask) -> None:
        self.classes = fit.tree.classes
        self._rows = np.flatnonzero(among)
        size = len(self.classes)
        predicted = fit.tree.labels[fit.leaf_of_row[self._rows]]
        self._cells = fit.tree.data.labels[self._rows] * size + predicted
        self.counts = np.bincount(self._cells, minlength=size * size).reshape(size, size)
        self.precisions = self._shares_right(self.counts.sum(axis=0))
        self.recalls = self._shares_right(self.counts.sum(axis=1))

    def rows_in(self, actual: int, predicted: int) -> Ints:
        return self._rows.compress(self._cells == actual * len(self.classes) + predicted)

    def _shares_right(self, totals: Ints) -> list[float | None]:
        pairs = zip(self.counts.diagonal().tolist(), totals.tolist(), strict=True)
        return [right / total if total else None for right, total in pairs]


def importances(tree: Tree) -> dict[str, float]:
    """Each feature's share of the total gain, largest first. All are 0 if nothing is gained."""
    features, asking = tree.data.features, ~tree.is_leaf
    gains = np.bincount(
        tree.nodes["feature"][asking], (tree.gains * tree.sizes)[asking], minlength=len(features)
    )
    shares = gains / (gains.sum() or 1.0)
    return {features[f].name: float(shares[f]) for f in np.argsort(-shares, kind="stable")}

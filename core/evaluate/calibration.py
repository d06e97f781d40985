"""Is 0.8 really 80%? Each leaf's share of a class in training, beside its share in testing."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.fit import Fit

CONFIDENCE, _Z = 0.95, 1.959963984540054


@dataclass(frozen=True, eq=False)
class Calibration:
    """One entry for each leaf that a test row reaches, from the smallest training share up."""

    positive: int | None  # the class whose shares these are; None for each leaf's own label
    leaves: Ints
    classes: Ints
    training_shares: Floats
    rows: Ints  # of the test rows
    hits: Ints  # those of them that have the class
    untested: int  # how many leaves are left out

    @property
    def test_shares(self) -> Floats:
        """The class's share of each leaf's test rows."""
        return np.asarray(self.hits / self.rows)

    @property
    def intervals(self) -> tuple[Floats, Floats]:
        """The low and the high ends of Wilson's interval round each test share."""
        rows, hits = self.rows, self.hits
        middle = (hits + _Z**2 / 2) / (rows + _Z**2)
        half = _Z * np.sqrt(hits * self.misses / rows + _Z**2 / 4) / (rows + _Z**2)
        return np.where(hits > 0, middle - half, 0.0), np.where(hits < rows, middle + half, 1.0)

    @property
    def misses(self) -> Ints:
        """How many of each leaf's test rows have another class."""
        return self.rows - self.hits

    @property
    def holds(self) -> Mask:
        """Which training shares lie within their intervals."""
        low, high = self.intervals
        return np.asarray((low <= self.training_shares) & (self.training_shares <= high))

    def place_of(self, node: int) -> int | None:
        """The node's entry, if it has one."""
        return next(iter(np.flatnonzero(self.leaves == node).tolist()), None)


def calibration(fit: Fit) -> Calibration | None:
    """With two classes it is of the positive one. None without test rows, and for regression."""
    tree, test = fit.tree, fit.document.is_test
    if tree.is_regression or not test.any():
        return None
    positive = fit.document.positive if len(tree.classes) == 2 else None
    classes = tree.labels if positive is None else np.full(len(tree), positive)
    shares, reached = tree.probabilities[np.arange(len(tree)), classes], fit.leaf_of_row[test]
    rows = np.bincount(reached, minlength=len(tree))
    hits = np.bincount(reached[fit.data.labels[test] == classes[reached]], minlength=len(tree))
    leaves = np.flatnonzero(rows)
    leaves = leaves[np.argsort(shares[leaves], kind="stable")]
    untested = len(tree.leaves) - len(leaves)
    return Calibration(
        positive, leaves, classes[leaves], shares[leaves], rows[leaves], hits[leaves], untested
    )

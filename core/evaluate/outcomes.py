"""What a way of labelling the leaves comes to: its cost, and its scores for the positive class."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.fit import Fit
from core.tree.costs import Costs
from core.tree.cutoffs import cutoff_beside
from core.tree.decisions import Decisions


class Ratio(NamedTuple):
    """A score, as the two counts that it comes from."""

    part: int
    whole: int

    @property
    def share(self) -> float | None:
        """None if no row counts towards it."""
        return self.part / self.whole if self.whole else None


class Outcome:
    """From a confusion matrix. Of more than two classes, all but the positive one are negative."""

    def __init__(self, counts: Ints, positive: int, costs: list[list[Fraction]]) -> None:
        rows, hits = int(counts.sum()), counts.item(positive, positive)
        actual, said = int(counts[positive].sum()), int(counts[:, positive].sum())
        self.accuracy = Ratio(int(counts.trace()), rows)
        self.precision, self.recall = Ratio(hits, said), Ratio(hits, actual)
        self.specificity = Ratio(rows - actual - said + hits, rows - actual)
        self.f1 = Ratio(2 * hits, actual + said)
        self.mistakes: dict[Fraction, int] = {}  # how many there are at each cost
        for line, place in np.argwhere(counts).tolist():
            if line != place:
                cost = costs[line][place]
                self.mistakes[cost] = self.mistakes.get(cost, 0) + counts.item(line, place)
        self.cost = sum((cost * count for cost, count in self.mistakes.items()), Fraction(0))

    @property
    def rates(self) -> tuple[float, float]:
        """Its place among ROC curves: the false positive rate, and the true positive rate."""
        return 1 - (self.specificity.share or 0.0), self.recall.share or 0.0


@dataclass(frozen=True)
class Roc:
    """From (0, 0) to (1, 1). At each further point, the next most probable leaves turn positive."""

    false_rates: Floats
    true_rates: Floats
    probabilities: Floats  # of the leaves that turn, and so one fewer than the points

    @property
    def area(self) -> float:
        """The chance that a positive row outranks a negative one, with ties counted as half."""
        heights = (self.true_rates[1:] + self.true_rates[:-1]) / 2
        return float(np.diff(self.false_rates) @ heights)


class LeafTally:
    """The classes of the test rows, or of the training rows, in each leaf of a tree."""

    def __init__(self, fit: Fit, *, is_test: bool) -> None:
        self.fit, self.is_test, self.positive = fit, is_test, fit.document.positive
        self.among = fit.document.is_test if is_test else fit.document.is_training
        tree, size = fit.tree, len(fit.tree.classes)
        self._costs = tree.settings.costs.matrix(tree.classes)
        counts = tree.counts
        if is_test:
            rows = np.flatnonzero(self.among)
            cells = fit.leaf_of_row[rows].astype(np.int64) * size + fit.data.labels[rows]
            counts = np.bincount(cells, minlength=counts.size).reshape(counts.shape)
        self.counts = counts[tree.leaves]  # [leaf, class]
        self.rows = int(self.counts.sum())

    @classmethod
    def of(cls, fit: Fit) -> "LeafTally":
        """On the test rows if there are any."""
        return cls(fit, is_test=bool(fit.document.is_test.any()))

    @cached_property
    def own(self) -> Outcome:
        """With the labels that the tree has."""
        return self.for_class(self.positive)

    @cached_property
    def matrix(self) -> Ints:
        """[actual, predicted], with the labels that the tree has."""
        return self._matrix(self.fit.tree.labels)

    def for_class(self, positive: int) -> Outcome:
        """`own`, with this class as the positive one."""
        return Outcome(self.matrix, positive, self._costs)

    @cached_property
    def by_majority(self) -> Outcome:
        """With each leaf's commonest class."""
        tree = self.fit.tree
        rule = tree.settings.tie_rule
        return self._outcome(
            Decisions(tree.counts, tree.parents, tree.classes, rule, Costs(), {}).labels
        )

    @cached_property
    def single_answer(self) -> Outcome:
        """With the baseline's label everywhere."""
        return self._outcome(np.full(len(self.fit.tree), self.fit.baseline, np.int64))

    @cached_property
    def probabilities(self) -> Floats:
        """Each leaf's, of the positive class."""
        return np.asarray(self.fit.tree.probabilities[self.fit.tree.leaves, self.positive])

    @cached_property
    def roc(self) -> Roc | None:
        """None unless there are two classes, and these rows hold both."""
        if self.counts.shape[1] != 2 or not self.counts.sum(axis=0).all():
            return None
        reached = self.counts.any(axis=1)
        ranks, points = np.unique(-self.probabilities[reached], return_inverse=True)
        negatives, positives = (
            np.bincount(points + 1, self.counts[reached, one]).cumsum()
            for one in (1 - self.positive, self.positive)
        )
        return Roc(negatives / negatives[-1], positives / positives[-1], -ranks)

    def at_point(self, point: int) -> tuple[Fraction, list[int]]:
        """A cut-off that gives this point of the ROC curve, and the leaves that turn there."""
        assert self.roc is not None
        probability = self.roc.probabilities[max(point - 1, 0)]
        turning = (self.probabilities == probability) & self.counts.any(axis=1) & (point > 0)
        cutoff = cutoff_beside(probability, self.probabilities, above=point == 0)
        return cutoff, self.fit.tree.leaves[turning].tolist()

    def _outcome(self, labels: Ints) -> Outcome:
        return Outcome(self._matrix(labels), self.positive, self._costs)

    def _matrix(self, labels: Ints) -> Ints:
        size = self.counts.shape[1]
        by_label = np.zeros((size, size), np.int64)
        np.add.at(by_label, labels[self.fit.tree.leaves], self.counts)
        return by_label.T

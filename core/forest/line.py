"""The straight line: least squares for a number, and logistic regression for classes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document
from core.fit import training_data
from core.forest.cells import cells_of
from core.forest.labelling import predictions_from
from core.progress import Progress, heed_cancel
from core.table.table import Table
from core.tree.dataset import Dataset
from core.tree.kernels.slim import BLANK_CODE
from core.tree.kernels.state import IS_CUT
from core.tree.tasks import Predictions

_MOST_NEWTON_STEPS = 100
_MOST_SOLVER_STEPS = 2_000
_FURTHEST = 1e100  # standard deviations; a typed case may lie any distance from the training rows


class Scaling:
    """How cells become the line's inputs, as learnt from the training rows."""

    def __init__(self, data: Dataset, cells: Floats) -> None:
        categories = data.category_counts(multiway=False)
        self.is_number = categories == IS_CUT
        # A category column has an input for a blank, one for each category, and one for any other.
        self.widths = categories[~self.is_number] + 2
        numbers = cells[:, self.is_number]
        self._sizes = np.maximum(np.nan_to_num(np.abs(numbers)).max(axis=0), 1e-300)
        numbers = numbers / self._sizes  # so that squares cannot overflow
        filled = np.maximum(np.count_nonzero(~np.isnan(numbers), axis=0), 1)
        self._means = np.nansum(numbers, axis=0) / filled
        spreads = np.sqrt(np.square(np.nan_to_num(numbers - self._means)).mean(axis=0))
        self._spreads = np.where(spreads > 1e-14, spreads, np.inf)

    def standardised(self, cells: Floats) -> Floats:
        """The number columns, with a blank at the mean."""
        with np.errstate(over="ignore", invalid="ignore"):
            numbers = (cells[:, self.is_number] / self._sizes - self._means) / self._spreads
        return np.asarray(np.nan_to_num(numbers).clip(-_FURTHEST, _FURTHEST))


class Inputs:
    """Some rows' standardised numbers and one-hot categories, kept as codes to save the zeros."""

    def __init__(self, scaling: Scaling, cells: Floats) -> None:
        self._numbers = scaling.standardised(cells)
        codes = cells[:, ~scaling.is_number].T - BLANK_CODE
        self._widths = scaling.widths.tolist()
        self._codes = np.where(np.isnan(codes), scaling.widths[:, None] - 1, codes).astype(np.int64)
        self._ends = np.cumsum([self._numbers.shape[1], *self._widths])
        self.count = int(self._ends[-1])

    def times(self, weights: Floats) -> Floats:
        """[row, output], from weights by [input, output]."""
        heed_cancel()
        totals = self._numbers @ weights[: self._ends[0]]
        for start, codes in zip(self._ends, self._codes, strict=False):
            totals += weights[start:].take(codes, axis=0)
        return totals

    def transposed_times(self, figures: Floats) -> Floats:
        """[input, output], from figures by [row, output]."""
        heed_cancel()
        by_category = (
            np.transpose([np.bincount(codes, own, width) for own in figures.T])
            for codes, width in zip(self._codes, self._widths, strict=True)
        )
        return np.vstack([self._numbers.T @ figures, *by_category])


@dataclass(frozen=True, eq=False)
class Line:
    """Its methods take cells from `cells_of`, without multiway."""

    document: Document
    data: Dataset
    cells: Floats  # of the table's own rows
    scaling: Scaling
    weights: Floats  # [input, output]
    intercepts: Floats  # minus infinity for a class that no training row has

    def cells_for(self, cases: Table) -> Floats:
        """For a table that has the features' column ids."""
        return cells_of(self.data, cases)

    def vectors(self, cells: Floats) -> Floats:
        """[row, class]. For regression, [row, 0] is the value."""
        totals = Inputs(self.scaling, cells).times(self.weights) + self.intercepts
        return _softmax(totals) if self.data.classes else totals

    def predict(self, cells: Floats) -> Predictions:
        """Each row's label, under the costs and the tie rule; or its value."""
        return predictions_from(self.document, self.vectors(cells))

    @cached_property
    def predictions(self) -> Predictions:
        """For every row of the table."""
        return self.predict(self.cells)


def fit_line(document: Document, progress: Progress | None = None) -> Line:
    """On the training rows. Raises as `fit` does."""
    data, rows = training_data(document)
    cells, progress = cells_of(data), progress or Progress()
    scaling = Scaling(data, cells[rows])
    inputs = Inputs(scaling, cells[rows])
    if data.classes:
        weights, intercepts = _logistic(inputs, data.labels[rows], len(data.classes), progress)
    else:
        weights, intercepts = _least_squares(inputs, data.values[rows, None], progress)
    return Line(document, data, cells, scaling, weights, intercepts)


def _least_squares(inputs: Inputs, targets: Floats, progress: Progress) -> tuple[Floats, Floats]:
    """Where many weights fit equally well, these are the smallest."""

    def curvature(weights: Floats) -> Floats:
        totals = inputs.times(weights)
        return inputs.transposed_times(totals - totals.mean())

    size = targets.std() or 1.0
    wanted = inputs.transposed_times((targets - targets.mean()) / size)
    weights = size * _solved(curvature, wanted, 1e-10 * np.sqrt(len(targets)), progress)
    return weights, (targets - inputs.times(weights)).mean(axis=0)


def _logistic(
    inputs: Inputs, labels: Ints, classes: int, progress: Progress
) -> tuple[Floats, Floats]:
    """Newton's method on the log loss plus half the squared weights, as in scikit-learn."""
    present = np.unique(labels)
    actual = (labels[:, None] == present).astype(np.float64)
    # The last line of the unknowns is the intercepts, which go free. For two classes scikit-learn
    # has one weight where we have two halves, so these pay double.
    penalties = np.append(np.full(inputs.count, 2.0 if len(present) == 2 else 1.0), 0)[:, None]

    def totals(unknowns: Floats) -> Floats:
        return inputs.times(unknowns[:-1]) + unknowns[-1:]

    def slope(by_row: Floats, unknowns: Floats) -> Floats:
        of_the_loss = np.vstack([inputs.transposed_times(by_row), by_row.sum(axis=0)])
        return np.asarray(of_the_loss + penalties * unknowns)

    def loss(unknowns: Floats) -> tuple[float, Floats]:
        shares = _softmax(totals(unknowns))
        right = np.maximum(np.einsum("ij,ij->i", shares, actual), 1e-300)
        return float((penalties * unknowns**2).sum() / 2 - np.log(right).sum()), shares

    def curvature(step: Floats) -> Floats:
        moved = shares * totals(step)
        return slope(moved - shares * _row_sums(moved), step)

    unknowns = np.zeros((inputs.count + 1, len(present)))
    least, shares = loss(unknowns)
    for _ in range(_MOST_NEWTON_STEPS):
        gradient = slope(shares - actual, unknowns)
        if (steepness := float(np.linalg.norm(gradient))) < 1e-7 * len(labels):
            break
        step = _solved(curvature, -gradient, 0.05 * steepness, progress)
        while (tried := loss(unknowns + step))[0] > least:
            step /= 2
        unknowns, (least, shares) = unknowns + step, tried
    weights, intercepts = np.zeros((inputs.count, classes)), np.full(classes, -np.inf)
    weights[:, present], intercepts[present] = unknowns[:-1], unknowns[-1]
    return weights, intercepts


def _solved(
    times: Callable[[Floats], Floats], wanted: Floats, tolerance: float, progress: Progress
) -> Floats:
    """Conjugate gradients: the smallest x for which times(x) is within the tolerance of wanted."""
    found, left, direction = np.zeros_like(wanted), wanted.copy(), wanted
    size = np.vdot(left, left)
    for _ in range(_MOST_SOLVER_STEPS):
        progress.check()
        if size <= tolerance**2:
            break
        moved = times(direction)
        if (bend := np.vdot(direction, moved)) <= 1e-12 * np.vdot(direction, direction):
            break  # only rounding noise is left, along weights that change nothing
        found += size / bend * direction
        left -= size / bend * moved
        before, size = size, np.vdot(left, left)
        direction = left + size / before * direction
    return found


def _softmax(totals: Floats) -> Floats:
    heed_cancel()
    odds = np.exp(totals - totals.max(axis=1, keepdims=True))
    return np.asarray(odds / _row_sums(odds))


def _row_sums(figures: Floats) -> Floats:
    return figures @ np.ones((figures.shape[1], 1))  # far quicker than `sum` on short rows

"""How right a predictor is on some rows, whatever kind of model it is."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.arrays import Ints, Mask
from core.document.document import Document
from core.tree.dataset import Dataset
from core.tree.tasks import Predictions, Task


class Predictor(Protocol):
    """A model that was fitted to a document's training rows. A `Fit` is one."""

    @property
    def document(self) -> Document:
        """It says which rows were for training, and which are for testing."""

    @property
    def data(self) -> Dataset:
        """The features and the target."""

    @property
    def predictions(self) -> Predictions:
        """For every row of the table."""

    @property
    def baseline(self) -> float:
        """The one prediction that it would make if it could ask nothing."""


@dataclass(frozen=True)
class Scores:
    """A predictor's loss on the training rows or the test rows, beside its baseline's."""

    task: Task
    is_test: bool
    rows: int
    loss: float
    baseline_loss: float
    r_squared: float | None

    @property
    def score(self) -> float:
        """Accuracy, or root mean squared error."""
        return float(self.task.score(self.loss, self.rows))

    @property
    def baseline(self) -> float:
        """The score of always predicting the same."""
        return float(self.task.score(self.baseline_loss, self.rows))

    @property
    def standing(self) -> str:
        """As in "5 of 6 training rows right"."""
        return self.task.standing(self.loss, self.rows, is_test=self.is_test)


def training_scores(predictor: Predictor) -> Scores:
    """On the rows that it was fitted to."""
    return scores_on(predictor, predictor.document.is_training, is_test=False)


def held_out_scores(predictor: Predictor) -> Scores | None:
    """On the test rows, if there are any."""
    rows = predictor.document.is_test
    return scores_on(predictor, rows, is_test=True) if rows.any() else None


def all_scores(predictor: Predictor, *, with_test: bool = True) -> list[Scores]:
    """On the training rows, and then on any test rows."""
    test = held_out_scores(predictor) if with_test else None
    return [one for one in (training_scores(predictor), test) if one]


def scores_on(predictor: Predictor, among: Mask | Ints, *, is_test: bool) -> Scores:
    """A row that is listed twice counts twice."""
    task, actual = predictor.data.task, predictor.data.actual[among]
    loss = float(task.losses(predictor.predictions[among], actual).sum())
    baseline_loss = float(task.losses(predictor.baseline, actual).sum())
    return Scores(task, is_test, len(actual), loss, baseline_loss, task.r_squared(loss, actual))


class Confusion:
    """Actual class by predicted class, over some rows."""

    def __init__(self, predictor: Predictor, among: Mask) -> None:
        self.classes = predictor.data.classes
        self._rows = np.flatnonzero(among)
        size = len(self.classes)
        predicted = predictor.predictions[self._rows].astype(np.int64)
        self._cells = predictor.data.labels[self._rows] * size + predicted
        self.counts = np.bincount(self._cells, minlength=size * size).reshape(size, size)
        self.precisions = self._shares_right(self.counts.sum(axis=0))
        self.recalls = self._shares_right(self.counts.sum(axis=1))

    @property
    def largest(self) -> int:
        """The count in its fullest cell."""
        return int(self.counts.max())

    def rows_in(self, actual: int, predicted: int) -> Ints:
        """The rows that are counted in one cell of the matrix."""
        return self._rows.compress(self._cells == actual * len(self.classes) + predicted)

    def _shares_right(self, totals: Ints) -> list[float | None]:
        pairs = zip(self.counts.diagonal().tolist(), totals.tolist(), strict=True)
        return [right / total if total else None for right, total in pairs]

"""Classification and regression: all that differs in how they are scored, and put in words."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from core.arrays import Floats, Ints
from core.language import Message, tr, tr_n
from core.words import measure, percent

Predictions = Ints | Floats  # places in the class order, or numbers


class Task(ABC):
    """What a predictor is asked to do."""

    name: ClassVar[str]  # in options and JSON
    score_key: ClassVar[str]  # in JSON

    score_name: ClassVar[Message]
    predicted: ClassVar[Message]  # the heading over one node's prediction
    predictions: ClassVar[Message]  # the heading over a column of them
    chart_of_one: ClassVar[Message]
    chart_of_many: ClassVar[Message]
    caution: ClassVar[Message]
    purity: ClassVar[Message]  # why a pure node is a leaf
    baseline: ClassVar[Message]  # with the slot `guess`
    only_figures_moved: ClassVar[Message]
    now_predicts: ClassVar[Message]  # with the slot `target`
    pooling: ClassVar[Message]  # with the slot `rows`
    shortlist: ClassVar[Message]  # with the slots `most` and `columns`

    @abstractmethod
    def losses(self, predicted: Predictions | float, actual: Predictions) -> Floats:
        """What each prediction costs."""

    @abstractmethod
    def score(self, loss: Floats | float, rows: int) -> Floats:
        """From the total loss on this many rows."""

    def r_squared(self, loss: float, actual: Predictions) -> float | None:
        """The share of the targets' spread that is explained, where that has a meaning."""
        return None

    @abstractmethod
    def strata(self, actual: Predictions) -> Ints:
        """The group of each row, for draws that keep every group's share."""

    @abstractmethod
    def score_text(self, score: float) -> str:
        """A score as a reader sees it."""

    @abstractmethod
    def standing(self, loss: float, rows: int, *, is_test: bool) -> str:
        """As in "5 of 6 training rows right"."""

    @abstractmethod
    def brief_standing(self, loss: float, rows: int, *, is_test: bool) -> str:
        """As in "training 83.3% right (5 of 6)"."""

    @abstractmethod
    def baseline_standing(self, loss: float, rows: int, guess: str) -> str:
        """As in "always guessing stay: 4 of 6"."""


class Classification(Task):
    """Predicting a class. The loss is the number of wrong rows, and the score is accuracy."""

    name, score_key = "classification", "accuracy"

    score_name = Message("Accuracy")
    predicted = Message("Predicted label")
    predictions = Message("Label")
    chart_of_one = Message("Probability vector")
    chart_of_many = Message("Probability vectors")
    caution = Message(
        "These shares describe the training rows that reached this node; a new case may differ."
    )
    purity = Message("It is pure: all its rows have one class.")
    baseline = Message("The baseline always guesses the training majority, {guess}.")
    only_figures_moved = Message("The questions held; only counts moved.")
    now_predicts = Message("The questions held; the tree now predicts {target}.")
    pooling = Message(
        "Pooled answers “pick one of these {rows} rows at random: what class should I expect?”"
    )
    shortlist = Message(
        "With over {most} categories in {columns}, only cuts along the categories sorted by each "
        "class's share are tried."
    )

    def losses(self, predicted: Predictions | float, actual: Predictions) -> Floats:
        return np.asarray(predicted != actual, np.float64)

    def score(self, loss: Floats | float, rows: int) -> Floats:
        return np.asarray((rows - loss) / rows)

    def strata(self, actual: Predictions) -> Ints:
        return actual.astype(np.int8)

    def score_text(self, score: float) -> str:
        return percent(score, 1)

    def standing(self, loss: float, rows: int, *, is_test: bool) -> str:
        right = rows - round(loss)
        if is_test:
            return tr_n(
                "{right} of {count} test row right",
                "{right} of {count} test rows right",
                rows,
                right=right,
            )
        return tr_n(
            "{right} of {count} training row right",
            "{right} of {count} training rows right",
            rows,
            right=right,
        )

    def brief_standing(self, loss: float, rows: int, *, is_test: bool) -> str:
        standing = (
            Message("test {share} right ({right} of {rows})")
            if is_test
            else Message("training {share} right ({right} of {rows})")
        )
        return standing(share=self.score_text(1 - loss / rows), right=rows - round(loss), rows=rows)

    def baseline_standing(self, loss: float, rows: int, guess: str) -> str:
        right = rows - round(loss)
        return tr("always guessing {guess}: {right} of {rows}", guess=guess, right=right, rows=rows)


class Regression(Task):
    """Predicting a number. The loss is the sum of squared errors, and the score is their RMSE."""

    name, score_key = "regression", "rmse"

    score_name = Message("RMSE")
    predicted = Message("Predicted value")
    predictions = Message("Mean")
    chart_of_one = Message("Spread of the target")
    chart_of_many = Message("Means", "averages")
    caution = Message(
        "This mean describes the training rows that reached this node; a new case may differ."
    )
    purity = Message("It is pure: all its rows have one value.")
    baseline = Message("The baseline always guesses the training mean.")
    only_figures_moved = Message("The questions held; only means moved.")
    now_predicts = Message("The questions held; the tree now predicts the mean {target}.")
    pooling = Message(
        "Pooled answers “pick one of these {rows} rows at random: what value should I expect?”"
    )
    shortlist = Message(
        "With over {most} categories in {columns}, only cuts along the categories sorted by mean "
        "target are tried."
    )

    def losses(self, predicted: Predictions | float, actual: Predictions) -> Floats:
        return np.asarray((predicted - actual) ** 2, np.float64)

    def score(self, loss: Floats | float, rows: int) -> Floats:
        return np.asarray(np.sqrt(loss / rows))

    def r_squared(self, loss: float, actual: Predictions) -> float | None:
        spread = squared_deviations(actual)
        return 1 - loss / spread if spread > 0 else None

    def strata(self, actual: Predictions) -> Ints:
        bands = min(max(len(actual) // 10, 1), 10)
        return (np.searchsorted(np.sort(actual), actual) * bands // len(actual)).astype(np.int8)

    def score_text(self, score: float) -> str:
        return measure(score)

    def standing(self, loss: float, rows: int, *, is_test: bool) -> str:
        score = measure(float(self.score(loss, rows)))
        return (
            tr("test RMSE {score}", score=score)
            if is_test
            else tr("training RMSE {score}", score=score)
        )

    brief_standing = standing

    def baseline_standing(self, loss: float, rows: int, guess: str) -> str:
        return tr("always guessing the mean: {score}", score=measure(float(self.score(loss, rows))))


CLASSIFICATION, REGRESSION = Classification(), Regression()


def squared_deviations(values: Predictions) -> float:
    """Taken from the first value, so that equal values have no spread at all."""
    return float((values - values[0]).var() * len(values))

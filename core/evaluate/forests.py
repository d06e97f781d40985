"""How right a forest is on rows that its trees did not see, beside one tree and the line."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document
from core.evaluate.measures import Marking, Yardstick
from core.forest.forest import Forest
from core.forest.labelling import predictions_from
from core.progress import Progress
from core.tree.dataset import Dataset
from core.tree.tasks import Predictions


@dataclass(frozen=True, eq=False)
class ForestCurve:
    """Scores by the document's measure. Entry i is for the first i + 1 trees."""

    yardstick: Yardstick
    out_of_bag: Floats  # NaN while every tree has drawn every row
    test: Floats | None  # None if there are no test rows
    out_of_bag_rows: int  # the training rows that some tree never drew

    def up_to(self, trees: int) -> "ForestCurve":
        """Its start. `out_of_bag_rows` stays the whole forest's."""
        test = None if self.test is None else self.test[:trees]
        return replace(self, out_of_bag=self.out_of_bag[:trees], test=test)

    @property
    def out_of_bag_score(self) -> float | None:
        """Of the whole forest."""
        return None if np.isnan(self.out_of_bag[-1]) else float(self.out_of_bag[-1])

    @property
    def test_score(self) -> float | None:
        """Of the whole forest."""
        return None if self.test is None else float(self.test[-1])


def forest_curve(forest: Forest, progress: Progress) -> ForestCurve:
    """A training row is predicted by the trees that never drew it, and a test row by all."""
    document, recipe, trees = forest.document, forest.recipe, forest.trees
    yardstick, tests = Yardstick.of(document), np.flatnonzero(document.is_test)
    size = len(document.table)
    sums, voters = np.zeros((size, trees[0].vectors.shape[1])), np.zeros(size)
    predicted = np.zeros(size)
    is_scored, scores = document.is_training | document.is_test, np.full((2, len(trees)), np.nan)
    markings = [Marking(yardstick, forest.data, rows) for rows in (tests[:0], tests)]
    for number, tree in enumerate(trees):
        progress.report(number / len(trees))
        rows = np.flatnonzero(is_scored & (recipe.copies(number) == 0))
        own = tree.vectors_at(tree.leaves_of(recipe.cells, rows))
        sums[rows] = own = own + sums.take(rows, axis=0)
        voters[rows] += 1
        progress.check()
        predicted[rows] = predictions_from(document, own / voters[rows, None])
        if len(markings[0].rows) < len(recipe.rows):
            markings[0] = Marking(yardstick, forest.data, recipe.rows[voters[recipe.rows] > 0])
        for line, marking in zip(scores, markings, strict=True):
            if len(marking.rows):
                line[number] = marking.score_of(predicted[marking.rows])
    return ForestCurve(
        yardstick, scores[0], scores[1] if len(tests) else None, len(markings[0].rows)
    )


def score_on(document: Document, data: Dataset, predictions: Predictions, rows: Ints) -> float:
    """Of a prediction for every row of the table, on these rows, by the document's measure."""
    return Marking(Yardstick.of(document), data, rows).score_of(predictions[rows])


def held_out_score(document: Document, data: Dataset, predictions: Predictions) -> float | None:
    """`score_on` the test rows, if there are any."""
    rows = np.flatnonzero(document.is_test)
    return score_on(document, data, predictions, rows) if len(rows) else None

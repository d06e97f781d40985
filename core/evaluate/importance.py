"""How much each feature matters: by the gain of its questions, or by shuffling it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document
from core.evaluate.measures import Marking, Yardstick
from core.fit import Fit
from core.forest.forest import Forest
from core.forest.labelling import predictions_from
from core.progress import Progress
from core.tree.dataset import Dataset
from core.tree.tasks import Predictions
from core.tree.tree import Tree

MOST_ROWS_SHUFFLED = 5_000  # of more, so many are drawn
_MOST_REPEATS = 5  # few rows are shuffled several times, and the losses averaged


def importances(tree: Tree) -> dict[str, float]:
    """Each feature's share of the total gain, largest first. All are 0 if nothing is gained."""
    asking, count = ~tree.is_leaf, len(tree.data.features)
    gains = np.bincount(tree.nodes["feature"][asking], (tree.gains * tree.weights)[asking], count)
    return _largest_first(tree.data, _shares(gains))


def forest_importances(forest: Forest) -> dict[str, float]:
    """The mean of the `importances` of its trees that gain anything."""
    return _largest_first(forest.data, _shares(np.sum([_shares(t.gains) for t in forest.trees], 0)))


class Rows(StrEnum):
    """Which rows were shuffled."""

    TEST = "test"
    OUT_OF_BAG = "out_of_bag"
    TRAINING = "training"


@dataclass(frozen=True)
class Shuffling:
    """How much worse the score gets when one feature's values are dealt out at random."""

    yardstick: Yardstick
    rows: Rows
    count: int  # of those rows; with none, there are no losses
    losses: dict[str, float]  # by name, largest first; below 0 if the score got better


def shuffled_in_tree(fit: Fit, progress: Progress) -> Shuffling:
    """On the test rows, or else on the training rows."""
    tree, (kind, rows) = fit.tree, _rows_to_shuffle(fit.document, Rows.TRAINING)

    def predicted(feature: int, order: Ints) -> Predictions:
        swapped = {tree.data.features[feature].id: rows[order]}
        return tree.predictions[tree.route(rows, swapped=swapped)]

    asked = np.unique(tree.nodes["feature"][~tree.is_leaf]).tolist()
    return _shuffling(fit.document, tree.data, kind, rows, asked, predicted, progress)


def shuffled_in_forest(forest: Forest, progress: Progress) -> Shuffling:
    """On the test rows, or else on the training rows, each by the trees that never drew it."""
    kind, rows = _rows_to_shuffle(forest.document, Rows.OUT_OF_BAG)
    trees, recipe = forest.trees, forest.recipe
    is_unseen = np.array([recipe.copies(number)[rows] == 0 for number in range(len(trees))])
    voters = is_unseen.sum(axis=0)
    rows, places = rows[voters > 0], [np.flatnonzero(own[voters > 0]) for own in is_unseen]

    def predicted(feature: int, order: Ints) -> Predictions:
        cells, sums = recipe.cells[rows], np.zeros((len(rows), trees[0].vectors.shape[1]))
        cells[:, feature] = cells[order, feature]
        for tree, own in zip(trees, places, strict=True):
            progress.check()
            sums[own] += tree.vectors_at(tree.leaves_of(cells, own))
        return predictions_from(forest.document, sums / voters[voters > 0, None])

    asked = range(len(forest.data.features))
    return _shuffling(forest.document, forest.data, kind, rows, asked, predicted, progress)


def _rows_to_shuffle(document: Document, otherwise: Rows) -> tuple[Rows, Ints]:
    has_tests = document.is_test.any()
    rows = np.flatnonzero(document.is_test if has_tests else document.is_training)
    drawn = np.random.RandomState(document.sampling.seed).permutation(rows)[:MOST_ROWS_SHUFFLED]
    return Rows.TEST if has_tests else otherwise, np.sort(drawn)


def _shuffling(
    document: Document,
    data: Dataset,
    kind: Rows,
    rows: Ints,
    asked: Iterable[int],
    predicted: Callable[[int, Ints], Predictions],
    progress: Progress,
) -> Shuffling:
    """`predicted` takes a feature, and the order in which the rows are to have its values."""
    yardstick = Yardstick.of(document)
    if not len(rows):
        return Shuffling(yardstick, kind, 0, {})
    marking, random = Marking(yardstick, data, rows), np.random.RandomState(document.sampling.seed)
    repeats = min(MOST_ROWS_SHUFFLED // len(rows), _MOST_REPEATS)
    orders = [random.permutation(len(rows)) for _ in range(repeats)]

    def shortfall(feature: int, order: Ints) -> float:
        return float(yardstick.shortfall(np.array(marking.score_of(predicted(feature, order)))))

    losses, unshuffled = np.zeros(len(data.features)), None
    for feature in asked:
        progress.report(feature / len(losses))
        if unshuffled is None:
            unshuffled = shortfall(feature, np.arange(len(rows)))
        losses[feature] = np.mean([shortfall(feature, order) - unshuffled for order in orders])
    return Shuffling(yardstick, kind, len(rows), _largest_first(data, losses))


def _shares(gains: Floats | Ints) -> Floats:
    return np.asarray(gains / (gains.sum() or 1.0))


def _largest_first(data: Dataset, figures: Floats) -> dict[str, float]:
    return {data.features[f].name: float(figures[f]) for f in np.argsort(-figures, kind="stable")}

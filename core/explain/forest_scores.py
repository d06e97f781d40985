"""The scores of a forest, one tree and the straight line, in few words."""

from core.document.records import Measure
from core.evaluate.forests import ForestCurve
from core.evaluate.measures import Yardstick
from core.language import Message, tr, tr_n

# By the measure, which is None for regression: on the training rows, and on the test rows.
_STANDINGS = {
    Measure.ACCURACY: (Message("training {score}"), Message("test {score}")),
    Measure.BALANCED_ACCURACY: (
        Message("training {score} balanced"),
        Message("test {score} balanced"),
    ),
    Measure.COST: (Message("training cost {score}"), Message("test cost {score}")),
    None: (Message("training RMSE {score}"), Message("test RMSE {score}")),
}
_OUT_OF_BAG = {
    Measure.ACCURACY: Message("out of bag {score}"),
    Measure.BALANCED_ACCURACY: Message("out of bag {score} balanced"),
    Measure.COST: Message("out-of-bag cost {score}"),
    None: Message("out-of-bag RMSE {score}"),
}


def model_names(trees: int, classes: int) -> tuple[str, str, str]:
    """Of the one tree, the forest and the straight line."""
    line = tr("Straight line") if classes <= 2 else tr("Straight lines")
    return tr("One tree"), tr("Forest of {count}", count=trees), line


def standing(yardstick: Yardstick, score: float, *, is_test: bool) -> str:
    """As in "test 94.2%"."""
    return _STANDINGS[yardstick.measure][is_test](score=yardstick.text(score))


def forest_status(curve: ForestCurve, tree_score: float | None) -> str:
    """As in "100 trees · out of bag 97.1% · test 94.2% · one tree 94.2%"."""
    yardstick, parts = (
        curve.yardstick,
        [tr_n("{count} tree", "{count} trees", len(curve.out_of_bag))],
    )
    if (out_of_bag := curve.out_of_bag_score) is not None:
        parts.append(_OUT_OF_BAG[yardstick.measure](score=yardstick.text(out_of_bag)))
    if (test := curve.test_score) is not None:
        parts.append(standing(yardstick, test, is_test=True))
        if tree_score is not None:
            parts.append(tr("one tree {score}", score=yardstick.text(tree_score)))
    return " · ".join(parts)

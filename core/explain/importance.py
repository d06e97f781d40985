"""What the two measures of importance mean, and which rows the second used."""

from collections.abc import Callable
from functools import partial

from core.document.records import Measure
from core.evaluate.importance import Rows, Shuffling
from core.language import Message, tr, tr_n
from core.words import decimals, measure, sentences

_LOSSES = {
    Measure.ACCURACY: Message("Accuracy lost"),
    Measure.BALANCED_ACCURACY: Message("Balanced accuracy lost"),
    Measure.COST: Message("Rise in the cost per row"),
    None: Message("Rise in the RMSE"),
}


def about_the_gain(*, is_forest: bool) -> str:
    """The first measure's weakness."""
    if is_forest:
        return tr(
            "The mean over its trees. Columns that say the same share the credit, and one with "
            "many values gains by luck."
        )
    return tr("A column can score 0 just because another says the same.")


def loss_title(shuffling: Shuffling) -> str:
    """For an axis."""
    return _LOSSES[shuffling.yardstick.measure]()


def loss_format(shuffling: Shuffling) -> Callable[[float], str] | None:
    """One for all of its losses. None if they are shares."""
    if shuffling.yardstick.is_share:
        return None
    largest = max(map(abs, shuffling.losses.values()), default=0)
    if largest and not 0.01 <= largest < 1e9:
        return measure
    return partial(decimals, places=0 if largest >= 1000 else 2 if largest >= 1 else 3)


def about_the_shuffling(shuffling: Shuffling) -> str:
    """Which rows it used, and how to read a loss below 0."""
    count = shuffling.count
    if not count:
        return tr("Every tree drew every row, so none is left to try. Set some test rows.")
    if shuffling.rows is Rows.TEST:
        rows = tr_n("On {count} test row.", "On {count} test rows.", count)
    elif shuffling.rows is Rows.OUT_OF_BAG:
        rows = tr_n(
            "On {count} training row, out of bag: by the trees that never drew it.",
            "On {count} training rows, out of bag: each by the trees that never drew it.",
            count,
        )
    else:
        rows = sentences(
            tr_n("On {count} training row.", "On {count} training rows.", count),
            tr("Test rows would show what matters for new ones."),
        )
    is_lucky = min(shuffling.losses.values(), default=0) < 0
    return sentences(rows, tr("Below 0, shuffling helped by chance.") if is_lucky else "")

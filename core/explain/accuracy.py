"""Words for scores and curves, shared by the Accuracy tab and the command line."""

import numpy as np

from core.document.document import Document
from core.evaluate import population
from core.evaluate.curves import Curve, Series, Value
from core.evaluate.scores import Scores
from core.evaluate.stability import DRAWS, FirstQuestions, Stability
from core.explain import node as about
from core.fit import Fit
from core.language import Message, tr, tr_n, whole
from core.tree.pruning import PruningStep
from core.tree.tasks import REGRESSION, Task
from core.words import (
    decimals,
    in_a_row,
    in_full,
    measure,
    percent,
    sentences,
)

SEEN_ROWS_ONLY = Message(
    "This score is on rows that the tree has already seen. Hold some out to test it."
)
SERIES_NAMES = {
    Series.TRAINING: Message("training"),
    Series.TEST: Message("test"),
    Series.VALIDATED: Message("cross-validated"),
}


def rows_name(scores: Scores) -> str:
    """The heading over these scores."""
    return tr("Test") if scores.is_test else tr("Training")


def score_cells(scores: Scores) -> list[str]:
    """Rows, score and baseline; for regression, R² as well."""
    cells = [whole(scores.rows), *map(scores.task.score_text, (scores.score, scores.baseline))]
    if scores.task is REGRESSION:
        cells.append("–" if scores.r_squared is None else decimals(scores.r_squared))
    return cells


def score_headings(task: Task) -> list[str]:
    """One for each of `score_cells`."""
    return [tr("Rows"), task.score_name(), tr("Baseline"), *["R²"] * (task is REGRESSION)]


def share(value: float | None) -> str:
    """A precision or a recall, which has no value if no row counts towards it."""
    return "–" if value is None else percent(value)


def setting_text(value: Value) -> str:
    """A point's value, for a curve's axis."""
    return tr("none") if value is None else measure(value)


def reading(curve: Curve, place: int) -> str:
    """Each line's score at this point."""
    return in_a_row(
        f"{SERIES_NAMES[series]()} {curve.task.score_text(scores[place])}"
        for series, scores in curve.series.items()
    )


def about_the_curve(document: Document) -> list[str]:
    """Sentences on which trees a depth or leaf size curve shows, where that is not plain."""
    found = []
    if document.settings.by_hand:
        found.append(
            tr("This curve shows automatic trees, not the one that you are growing by hand.")
        )
    if document.settings.ccp_alpha is not None:
        found.append(tr("Pruning is on, but this curve shows the trees before pruning."))
    if document.pins:
        found.append(tr("Every tree on this curve keeps your pins."))
    return found


def pruning_line(curve: Curve, path: list[PruningStep], place: int | None) -> str:
    """One pruning step in a sentence; None is no pruning."""
    if place is None:
        return sentences(
            tr("Not pruned. The axis counts the leaves that each step keeps."), curve.note
        )
    return tr_n(
        "Alpha {alpha}, {count} leaf: {scores}.",
        "Alpha {alpha}, {count} leaves: {scores}.",
        path[place].leaves,
        alpha=measure(path[place].alpha),
        scores=reading(curve, place),
    )


def about_the_scores(fit: Fit) -> str:
    """What the baseline is, and what to do next."""
    has_test = fit.document.is_test.any()
    return sentences(
        fit.tree.task.baseline(guess=about.prediction(fit.tree, 0)),
        tr("Click a column of scores to see its rows.") if has_test else SEEN_ROWS_ONLY(),
    )


def draws(stability: Stability) -> str:
    """A heading that says where the other samples came from."""
    if stability.from_population:
        return tr("The first question on {count} new samples of the population", count=DRAWS)
    return tr("The first question on {count} bootstrap samples", count=DRAWS)


def first_questions(column: FirstQuestions) -> str:
    """Where its threshold fell, or which question it most often asked."""
    thresholds = np.sort(column.thresholds)
    if len(thresholds) == 0:
        return "".join(tr("mostly {question}", question=text) for text, _ in column.commonest[:1])
    if thresholds[0] == thresholds[-1]:
        return tr("always at {threshold}", threshold=in_full(thresholds[0]))
    low, middle, high = map(measure, thresholds[[0, len(thresholds) // 2, -1]])
    return tr("{low} to {high}, median {middle}", low=low, high=high, middle=middle)


def truth_notes(fit: Fit) -> dict[int, tuple[str, str]]:
    """Each leaf's estimate and its true share, if the table is a simulated sample."""
    truths = population.true_shares(fit)
    if truths is None:
        return {}
    estimates = fit.tree.probabilities[:, fit.tree.classes.index(population.CHURN)]
    return {
        leaf: (
            f"{population.CHURN} {decimals(estimates[leaf], 2)}",
            tr("true {share}", share="–" if np.isnan(truths[leaf]) else decimals(truths[leaf], 2)),
        )
        for leaf in fit.tree.leaves.tolist()
    }

"""Words for scores and curves, shared by the Test tab and the command line."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from core.arrays import Floats
from core.document.document import Document
from core.document.records import Measure
from core.evaluate import population
from core.evaluate.curves import Curve, Series, Value
from core.evaluate.outcomes import LeafTally
from core.evaluate.scores import Scores
from core.evaluate.stability import DRAWS, FirstQuestions, Stability
from core.explain import node as about
from core.explain import plain
from core.explain.labels import has_costs
from core.explain.level import Level
from core.fit import Fit
from core.language import Message, tr, tr_as, tr_n, whole
from core.tree.pruning import WEAKEST_LINK
from core.tree.tasks import REGRESSION, Task
from core.words import (
    decimals,
    in_a_row,
    measure,
    node_name,
    percent,
    rounded,
    sentences,
)

SEEN_ROWS_ONLY = Message(
    "This score is on rows that the tree has already seen. Hold some out to test it."
)
_CHEAPEST_BASELINE = Message(
    "The baseline always guesses {guess}, the one answer that costs least on the training rows."
)
SERIES_NAMES = {
    Series.TRAINING: Message("training"),
    Series.TEST: Message("test"),
    Series.VALIDATED: Message("cross-validated"),
}
_READINGS = {
    Series.TRAINING: Message("training {score}"),
    Series.TEST: Message("test {score}"),
    Series.VALIDATED: Message("cross-validated {score}"),
}


def rows_name(scores: Scores) -> str:
    """The heading over these scores."""
    return tr("Test") if scores.is_test else tr("Training")


def rows_counted(scores: Scores | LeafTally) -> str:
    """As in "300 test rows"."""
    if scores.is_test:
        return tr_n("{count} test row", "{count} test rows", scores.rows)
    return tr_n("{count} training row", "{count} training rows", scores.rows)


def score_columns(scores: Sequence[Scores]) -> list[list[str]]:
    """The `score_cells` of each. Errors share their decimals, and large ones have fewer."""
    largest = max(max(one.score, one.baseline) for one in scores)
    if scores[0].task is not REGRESSION or not 0.01 <= largest < 1e15:
        return [score_cells(one) for one in scores]
    places = min(max(6 - int(np.log10(largest)), 0), 4)
    return [score_cells(one, partial(decimals, places=places)) for one in scores]


def score_cells(scores: Scores, written: Callable[[float], str] | None = None) -> list[str]:
    """Rows, score and baseline; for regression, R² as well."""
    written = written or scores.task.score_text
    cells = [whole(scores.rows), written(scores.score), written(scores.baseline)]
    if scores.task is REGRESSION:
        cells.append("–" if scores.r_squared is None else decimals(scores.r_squared))
    return cells


def score_headings(task: Task) -> list[str]:
    """One for each of `score_cells`."""
    headings = [tr("Rows"), task.score_name(), tr("Baseline")]
    return [*headings, "R²"] if task is REGRESSION else headings


def share(value: float | None) -> str:
    """A precision or a recall, which has no value if no row counts towards it."""
    return "–" if value is None else percent(value)


def setting_text(value: Value) -> str:
    """A point's value, for a table of them."""
    return tr_as("no value", "none") if value is None else measure(value)


def reading(curve: Curve, place: int) -> str:
    """Each line's score at this point."""
    return in_a_row(
        _READINGS[series](score=curve.yardstick.text(scores[place]))
        for series, scores in curve.series.items()
    )


def about_the_curve(document: Document, varied: str = "max_depth") -> list[str]:
    """Sentences on which trees the curve of a limit shows, where that is not plain."""
    found = []
    if document.settings.by_hand:
        found.append(
            tr("This curve shows automatic trees, not the one that you are growing by hand.")
        )
    if document.settings.is_pruned:
        found.append(tr("Pruning is on, but this curve shows the trees before pruning."))
    if varied == "max_leaves" and (depth := document.settings.max_depth) is not None:
        found.append(tr("Every tree on this curve keeps to max depth {depth}.", depth=depth))
    if varied != "max_leaves" and (most := document.settings.max_leaves) is not None:
        found.append(_at_most(most))
    if document.pins:
        found.append(tr("Every tree on this curve keeps your pins."))
    return found


def about_the_pruning(document: Document) -> list[str]:
    """Sentences on which tree a pruning curve starts from, where that is not plain."""
    found = []
    if (depth := document.settings.max_depth) is not None:
        found.append(tr("Pruning starts from the tree of max depth {depth}.", depth=depth))
    if (most := document.settings.max_leaves) is not None:
        found.append(_at_most(most))
    if document.pins:
        found.append(tr("Every tree on this curve keeps your pins."))
    return found


def about_the_measure(document: Document) -> str:
    """A warning, where the tree aims at the least cost and is judged by its mistakes."""
    is_by_cost = document.settings.costs.apply_to(document.classes)
    if not is_by_cost or document.sampling.measure is not Measure.ACCURACY:
        return ""
    return tr("The labels follow your costs, so the most accurate size may not be the cheapest.")


def _at_most(leaves: int) -> str:
    return tr_n(
        "Every tree on this curve keeps to the limit of {count} leaf.",
        "Every tree on this curve keeps to the limit of {count} leaves.",
        leaves,
    )


def point_name(curve: Curve, place: int) -> str:
    """A point's setting in a word or two, as in "depth 3"."""
    return _value_name(curve, curve.values[place])


def own_point_name(curve: Curve, place: int, document: Document) -> str:
    """`point_name` for the document's point. A pruning step spans values, so it is the one set."""
    if curve.setting in WEAKEST_LINK:
        return _value_name(curve, getattr(document.settings, curve.setting))
    return point_name(curve, place)


def _value_name(curve: Curve, value: Value) -> str:
    if value is None:
        return tr("no limit")
    if curve.setting == "max_depth":
        return tr("depth {depth}", depth=value)
    if curve.setting == "min_samples_leaf":
        return tr_n("{count} row", "{count} rows", int(value))
    if curve.setting == "max_leaves":
        return tr_n("{count} leaf", "{count} leaves", int(value))
    if curve.setting == "cp":
        return tr("cp {cp}", cp=measure(value))
    return tr("alpha {alpha}", alpha=measure(value))


def about_the_point(curve: Curve, place: int | None) -> str:
    """A point's size and scores; with no point, how to choose one."""
    if place is None:
        return tr("Click a point to grow that tree.")
    return tr_n(
        "With {count} leaf: {scores}.",
        "With {count} leaves: {scores}.",
        curve.leaves[place],
        scores=reading(curve, place),
    )


def baseline_guess(fit: Fit) -> str:
    """The best single answer, which a label chosen by hand for the root does not change."""
    tree = fit.tree
    return about.prediction(tree, 0) if tree.is_regression else tree.classes[int(fit.baseline)]


def about_the_scores(fit: Fit, level: Level = Level.FULL) -> str:
    """What the baseline is, and what to do next."""
    has_test = fit.document.is_test.any()
    baseline = _CHEAPEST_BASELINE if has_costs(fit.tree) else fit.tree.task.baseline
    if level is Level.SIMPLE:
        baseline = plain.WITHOUT_A_TREE
    return sentences(baseline(guess=baseline_guess(fit)), "" if has_test else SEEN_ROWS_ONLY())


def draws(stability: Stability) -> str:
    """A heading that says where the other samples came from."""
    if stability.from_population:
        return tr("The first question on {count} new samples of the population", count=DRAWS)
    return tr("The first question on {count} bootstrap samples", count=DRAWS)


def first_questions(column: FirstQuestions) -> str:
    """Where its threshold fell, or which question it most often asked."""
    thresholds = np.sort(column.thresholds)
    if column.along is None or len(thresholds) == 0:
        return "".join(tr("mostly {question}", question=text) for text, _ in column.commonest[:1])
    scale = column.along.scale
    if thresholds[0] == thresholds[-1]:
        return tr("always at {threshold}", threshold=scale.text(thresholds[0]))
    low, middle, high = map(scale.rough_text, thresholds[[0, len(thresholds) // 2, -1]])
    return tr("{low} to {high}, median {middle}", low=low, high=high, middle=middle)


def truth_cells(fit: Fit, truths: Floats, leaf: int) -> list[str]:
    """A leaf's name and rows, its estimate of churn, its true share, and the gap between them."""
    tree = fit.tree
    estimate = tree.probabilities[leaf, tree.classes.index(population.CHURN)]
    # The gap is between the figures as they are shown, so that a reader's subtraction agrees.
    gap = np.nan if np.isnan(truths[leaf]) else rounded(estimate, 4) - rounded(truths[leaf], 4)
    shares = (estimate, truths[leaf], abs(float(gap)))
    return [node_name(leaf), whole(tree.sizes[leaf]), *(_if_known(one, 4) for one in shares)]


def _if_known(share: float, places: int) -> str:
    return "–" if np.isnan(share) else decimals(share, places)


def truth_notes(fit: Fit) -> dict[int, tuple[str, str]]:
    """Each leaf's estimate and its true share, if the table is a simulated sample."""
    truths = population.true_shares(fit)
    if truths is None:
        return {}
    estimates = fit.tree.probabilities[:, fit.tree.classes.index(population.CHURN)]
    return {
        leaf: (
            f"{population.CHURN} {decimals(estimates[leaf], 2)}",
            tr("true {share}", share=_if_known(truths[leaf], 2)),
        )
        for leaf in fit.tree.leaves.tolist()
    }

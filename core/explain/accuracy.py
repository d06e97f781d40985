"""Words for scores and curves, shared by the Accuracy tab and the command line."""

import numpy as np

from core.document.document import Document
from core.evaluate import population
from core.evaluate.curves import Curve, Value
from core.evaluate.scores import Scores
from core.evaluate.stability import DRAWS, FirstQuestions, Stability
from core.explain import node as about
from core.fit import Fit
from core.tree.pruning import PruningStep
from core.words import counted, decimals, exact, measure, percent

SEEN_ROWS_ONLY = "This score is on rows that the tree has already seen. Hold some out to test it."


def score_name(is_regression: bool) -> str:
    return "RMSE" if is_regression else "Accuracy"


def score(value: float, is_regression: bool) -> str:
    return measure(value) if is_regression else percent(value, 1)


def score_cells(scores: Scores) -> list[str]:
    """Rows, score and baseline; for regression, R² as well."""
    cells = [
        f"{scores.rows:,}",
        *(score(one, scores.is_regression) for one in (scores.score, scores.baseline)),
    ]
    if scores.is_regression:
        cells.append("–" if scores.r_squared is None else decimals(scores.r_squared))
    return cells


def score_headings(is_regression: bool) -> list[str]:
    return ["Rows", score_name(is_regression), "Baseline", *["R²"] * is_regression]


def share(value: float | None) -> str:
    return "–" if value is None else percent(value)


def setting_text(value: Value) -> str:
    return "none" if value is None else measure(value)


def reading(curve: Curve, place: int) -> str:
    return ", ".join(
        f"{name} {score(own[place], curve.is_regression)}" for name, own in curve.series.items()
    )


def about_the_curve(document: Document) -> list[str]:
    """Sentences on which trees a depth or leaf size curve shows, where that is not plain."""
    sentences = []
    if document.settings.by_hand:
        sentences.append(
            "This curve shows automatic trees, not the one that you are growing by hand."
        )
    if document.settings.ccp_alpha is not None:
        sentences.append("Pruning is on, but this curve shows the trees before pruning.")
    if document.pins:
        sentences.append("Every tree on this curve keeps your pins.")
    return sentences


def pruning_line(curve: Curve, path: list[PruningStep], place: int | None) -> str:
    if place is None:
        return f"Not pruned. The axis counts the leaves that each step keeps. {curve.note}"
    leaves = counted(path[place].leaves, "leaf", "leaves")
    return f"Alpha {measure(path[place].alpha)}, {leaves}: {reading(curve, place)}."


def about_the_scores(fit: Fit) -> str:
    guess = (
        "training mean"
        if fit.tree.is_regression
        else f"training majority, {about.prediction(fit.tree, 0)}"
    )
    advice = (
        "Click a column of scores to see its rows."
        if fit.document.is_test.any()
        else SEEN_ROWS_ONLY
    )
    return f"The baseline always guesses the {guess}. {advice}"


def draws(stability: Stability) -> str:
    source = "new samples of the population" if stability.from_population else "bootstrap samples"
    return f"The first question on {DRAWS} {source}"


def first_questions(column: FirstQuestions) -> str:
    """Where its threshold fell, or which question it most often asked."""
    thresholds = np.sort(column.thresholds)
    if len(thresholds) == 0:
        return "".join(f"mostly {text}" for text, _ in column.commonest[:1])
    if thresholds[0] == thresholds[-1]:
        return f"always at {exact(thresholds[0])}"
    middle = thresholds[len(thresholds) // 2]
    return f"{measure(thresholds[0])} to {measure(thresholds[-1])}, median {measure(middle)}"


def truth_notes(fit: Fit) -> dict[int, tuple[str, str]]:
    """Each leaf's estimate and its true share, if the table is a simulated sample."""
    truths = population.true_shares(fit)
    if truths is None:
        return {}
    estimates = fit.tree.probabilities[:, fit.tree.classes.index(population.CHURN)]
    return {
        leaf: (
            f"{population.CHURN} {decimals(estimates[leaf], 2)}",
            f"true {'–' if np.isnan(truths[leaf]) else decimals(truths[leaf], 2)}",
        )
        for leaf in fit.tree.leaves.tolist()
    }

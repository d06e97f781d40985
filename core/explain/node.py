"""What there is to say about one node."""

from fractions import Fraction
from math import sqrt

import numpy as np

from core.arrays import Ints
from core.explain import labels, plain
from core.explain.arithmetic import four_places, gain_text
from core.explain.level import Level
from core.fit import Fit
from core.language import tr, tr_n, whole
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.tree import Tree
from core.words import (
    all_of,
    decimals,
    in_a_row,
    listed,
    measure,
    node_name,
    percent,
    sentence,
    sentences,
    vector,
)

MOST_ROWS_NAMED = 6
_MOST_CONDITIONS = 12


def title(tree: Tree, node: int) -> str:
    """As in "Leaf #4"."""
    name = node_name(node)
    return tr("Leaf {node}", node=name) if tree.is_leaf[node] else tr("Node {node}", node=name)


def place(tree: Tree, node: int, level: Level = Level.FULL) -> str:
    """Which rows reach the node."""
    size, turns = int(tree.sizes[node]), list(tree.turns(node, _MOST_CONDITIONS))
    if node == 0 and level is Level.SIMPLE:
        return tr_n("It starts with {count} row.", "It starts with all {count} rows.", size)
    if node == 0 and tree.is_drawn:
        return tr_n("The root: {count} drawn row", "The root: all {count} drawn rows", size)
    if node == 0:
        return tr_n("The root: {count} training row", "The root: all {count} training rows", size)
    conditions = [
        f"({plain.condition(tree, above, branch, level)})"
        if len(turns) > 1 and question.has_alternatives(branch)
        else plain.condition(tree, above, branch, level)
        for above, question, branch in turns
    ]
    if (earlier := int(tree.depths[node]) - _MOST_CONDITIONS) > 0:
        conditions.insert(
            0, tr_n("{count} earlier condition", "{count} earlier conditions", earlier)
        )
    if level is Level.SIMPLE:
        return tr("{rows} where {conditions}", rows=plain.rows(size), conditions=all_of(conditions))
    if tree.is_drawn:
        return tr_n(
            "{count} drawn row where {conditions}",
            "{count} drawn rows where {conditions}",
            size,
            conditions=all_of(conditions),
        )
    return tr_n(
        "{count} training row where {conditions}",
        "{count} training rows where {conditions}",
        size,
        conditions=all_of(conditions),
    )


def prediction(tree: Tree, node: int, level: Level = Level.FULL) -> str:
    """Its label, or its mean."""
    predicted = tree.prediction(node)
    return (
        predicted
        if isinstance(predicted, str)
        else measure(predicted, 2 if level is Level.SIMPLE else 4)
    )


def vector_text(tree: Tree, node: int) -> str:
    """Its probability vector, to four decimals."""
    counts = labels.counts_of(tree, node)
    return vector(decimals(Fraction(count, sum(counts))) for count in counts)


def report(tree: Tree, node: int, level: Level = Level.FULL) -> str:
    """One line to copy."""
    if tree.is_regression and level is Level.SIMPLE:
        mean, standing = prediction(tree, node, level), plain.standing(tree, node)
        return tr("It says {mean}: {standing}.", mean=mean, standing=standing)
    if tree.is_regression:
        return tr_n(
            "{count} row of {target}: mean {mean}, standard deviation {sd}, "
            "mean squared error {mse}.",
            "{count} rows of {target}: mean {mean}, standard deviation {sd}, "
            "mean squared error {mse}.",
            int(tree.sizes[node]),
            target=tree.data.target.name,
            mean=four_places(tree.means[node]),
            sd=four_places(sqrt(tree.impurities[node])),
            mse=four_places(tree.impurities[node]),
        )
    return tr(
        "Class order {classes}: probabilities {vector}, predicted label {label}.",
        classes=vector(tree.classes),
        vector=vector_text(tree, node),
        label=prediction(tree, node),
    )


def tie_marks(tree: Tree, node: int) -> list[str]:
    """A word or two for each tie at the node."""
    if tree.is_leaf[node]:
        return [tr("tied label")] if tree.classes and tree.decisions[node].tied else []
    return [tr("tied split")] if tree.has_rivals(node) else []


def why_this_prediction(fit: Fit, node: int, level: Level = Level.FULL) -> str:
    """The reason for its label, and whether it is marked for review."""
    if fit.tree.is_regression and not fit.tree.sizes[node]:
        return tr("It has no rows, so it predicts the mean of the node above.")
    if fit.tree.is_regression and level is Level.SIMPLE:
        miss = plain.typical_miss(fit.tree, node)
        return tr("That is the average of its rows. It is off by about {miss}.", miss=miss)
    if fit.tree.is_regression:
        sd = four_places(sqrt(fit.tree.impurities[node]))
        return tr("The mean of its training rows. Their standard deviation is {sd}.", sd=sd)
    review = ""
    if fit.needs_review[node] and (cutoff := fit.document.review_below) is not None:
        review = tr("Mixed: review, as its share is below {cutoff}.", cutoff=percent(cutoff))
    return sentences(labels.why_this_label(fit.tree, node, level), review)


def pin_loss(fit: Fit, node: int) -> float:
    """The gain that a pinned node gives up against the search's own question."""
    best = fit.best_at_pins[node]
    loss = best.gain - float(fit.tree.gains[node]) if best else 0.0
    return loss if loss > TIE_TOLERANCE * fit.tree.impurities[node] else 0.0


def about_its_pin(fit: Fit, node: int) -> str:
    """What the node's pin costs, if it has one."""
    if node not in fit.tree.pins or labels.is_chosen_by_hand(fit.tree, node):
        return ""
    best, loss = fit.best_at_pins[node], pin_loss(fit, node)
    if best is None or not loss:
        return tr("Pinned by hand; it loses no gain against the search's question.")
    return sentence(
        tr(
            "Pinned by hand; it loses {loss} against {question}",
            loss=gain_text(fit.tree, node, loss),
            question=best.question.text,
        )
    )


def about_its_split(tree: Tree, node: int) -> str:
    """Why a question that looks useless is there."""
    children = tree.children(node)
    if not children:
        return ""
    if tree.estimates and tree.estimates.has_moved(node):
        return tr("Its question was chosen for fewer rows, before its branch was raised.")
    if tree.gains[node] == 0:
        return tr("This question gains nothing by itself, but questions below it may.")
    if tree.is_regression or len(set(tree.labels[children].tolist())) > 1:
        return ""
    return tr(
        "Every branch says {label}, but not as surely: {shares}. The search lowers impurity "
        "(here by {gain}); it does not count errors.",
        label=prediction(tree, children.start),
        shares=listed([decimals(share) for share in tree.decisions.shares[children]], most=4),
        gain=four_places(tree.gains[node]),
    )


def held_out_counts(fit: Fit, node: int) -> list[int]:
    """How many test rows of each class reach the node."""
    labels = fit.tree.data.labels[fit.reaching(node) & fit.document.is_test]
    return list(np.bincount(labels, minlength=len(fit.tree.classes)).tolist())


def about_its_test_rows(fit: Fit, node: int, level: Level = Level.FULL) -> str:
    """How its prediction does on the test rows that reach it, if the document has test rows."""
    if not fit.document.is_test.any():
        return ""
    tree, actual = fit.tree, fit.data.actual[fit.reaching(node) & fit.document.is_test]
    if len(actual) == 0:
        return tr("No test row reaches this node.")
    loss = tree.task.losses(tree.predictions[node], actual).sum()
    if tree.is_regression and level is Level.SIMPLE:
        return tr_n(
            "On the {count} test row here it is off by about {miss}.",
            "On the {count} test rows here it is off by about {miss}.",
            len(actual),
            miss=measure(sqrt(loss / len(actual)), 2),
        )
    if tree.is_regression:
        return tr_n(
            "{count} test row here: mean {mean}, and RMSE {error} about the training mean.",
            "{count} test rows here: mean {mean}, and RMSE {error} about the training mean.",
            len(actual),
            mean=measure(actual.mean()),
            error=measure(sqrt(loss / len(actual))),
        )
    counts = zip(tree.classes, held_out_counts(fit, node), strict=True)
    return sentences(
        tr(
            "Test rows: {counts}.",
            counts=in_a_row(f"{name} {whole(count)}" for name, count in counts if count),
        ),
        tr_n(
            "Its label is right for {right} of the {count} test row here.",
            "Its label is right for {right} of the {count} test rows here.",
            len(actual),
            right=len(actual) - round(loss),
        ),
    )


def row_names(fit: Fit, rows: Ints) -> str:
    """Only if the table names its rows and these are few. A repeated one is named once."""
    if fit.table.names is None or len(rows) > MOST_ROWS_NAMED:
        return ""
    different, copies = np.unique(rows, return_counts=True)
    return in_a_row(
        name if count == 1 else f"{name} ×{count}"
        for name, count in zip(fit.row_names(different), copies.tolist(), strict=True)
    )

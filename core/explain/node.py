"""What there is to say about one node."""

from fractions import Fraction
from math import sqrt

import numpy as np

from core.arrays import Ints
from core.evaluate.scores import losses
from core.explain.arithmetic import four_places
from core.fit import Fit
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.settings import TieKind
from core.tree.tree import Stop, Tree
from core.words import counted, decimals, exact, listed, measure, percent, sentence, vector

MOST_ROWS_NAMED = 6
_MOST_CONDITIONS = 12

CAUTION = "These shares describe the training rows that reached this node; a new case may differ."
MEAN_CAUTION = (
    "This mean describes the training rows that reached this node; a new case may differ."
)


def title(tree: Tree, node: int) -> str:
    return f"{'Leaf' if tree.is_leaf[node] else 'Node'} #{node + 1}"


def place(tree: Tree, node: int) -> str:
    """Which rows reach the node."""
    size = int(tree.sizes[node])
    if node == 0:
        return f"The root: {'all ' * (size > 1)}{counted(size, 'training row')}"
    conditions = [question.condition(branch) for _, question, branch in tree.turns(node)]
    if len(conditions) > 1:
        conditions = [f"({text})" if " or " in text else text for text in conditions]
    if (earlier := len(conditions) - _MOST_CONDITIONS) > 0:
        conditions[:earlier] = [counted(earlier, "earlier condition")]
    return f"{counted(size, 'training row')} where {' and '.join(conditions)}"


def prediction(tree: Tree, node: int) -> str:
    return measure(tree.means[node]) if tree.is_regression else tree.classes[tree.labels[node]]


def vector_text(tree: Tree, node: int) -> str:
    size = int(tree.sizes[node])
    return vector(decimals(Fraction(count, size)) for count in tree.counts[node].tolist())


def spread(tree: Tree, node: int) -> list[tuple[str, str]]:
    return [
        ("Rows", f"{tree.sizes[node]:,}"),
        ("Mean", four_places(tree.means[node])),
        ("Standard deviation", four_places(sqrt(tree.impurities[node]))),
        ("Mean squared error", four_places(tree.impurities[node])),
    ]


def report(tree: Tree, node: int) -> str:
    """One line to copy."""
    if tree.is_regression:
        figures = ", ".join(f"{name.lower()} {text}" for name, text in spread(tree, node)[1:])
        return f"{counted(int(tree.sizes[node]), 'row')} of {tree.data.target.name}: {figures}."
    return (
        f"Class order {vector(tree.classes)}: probabilities {vector_text(tree, node)}, "
        f"predicted label {prediction(tree, node)}."
    )


def in_brief(fit: Fit, node: int) -> str:
    """All that a card may have had to shorten."""
    tree = fit.tree
    question = tree.question(node)
    lines = [
        f"{title(tree, node)}: {question.asked if question else prediction(tree, node)}",
        place(tree, node),
        report(tree, node),
        row_names(fit, tree.rows(node)),
    ]
    return "\n".join(filter(None, lines))


def why_this_label(fit: Fit, node: int) -> str:
    tree = fit.tree
    label, size = prediction(tree, node), int(tree.sizes[node])
    most = int(tree.counts[node].max())
    if tied := [tree.classes[one] for one in tree.tied_classes(node)]:
        text = (
            f"{listed(tied)} tie at {counted(most, 'row')} each. "
            f"The tie rule decided: {_tie_reason(tree, node, tied)}."
        )
    elif most == size:
        text = f"No tie. Every row here is {label}."
    else:
        verb = "is" if size - most == 1 else "are"
        text = f"Largest share, no tie. {size - most:,} of the {size:,} rows {verb} not {label}."
    if fit.needs_review[node] and fit.document.review_below is not None:
        text += f" Mixed: review, as its share is below {percent(fit.document.review_below)}."
    return text


def _tie_reason(tree: Tree, node: int, tied: list[str]) -> str:
    rule, label = tree.settings.tie_rule, prediction(tree, node)
    first = f"{label} is first in class order"
    if rule.kind is TieKind.LAST:
        return f"{label} is last in class order"
    if rule.kind is TieKind.PREFER:
        return (
            f"it prefers {label}"
            if rule.preferred in tied
            else f"{rule.preferred} is not among them, and {first}"
        )
    if rule.kind is TieKind.PARENT:
        level = tree.tied_classes(node)
        for ancestor in reversed(tree.lineage(node)[:-1]):
            counts = tree.counts[ancestor]
            level = [one for one in level if counts[one] == counts[level].max()]
            if len(level) == 1:
                return f"{label} is ahead in node #{ancestor + 1}"
        return f"no node above settles it, and {first}"
    return first


def why_it_stopped(tree: Tree, node: int) -> str:
    settings, stop = tree.settings, tree.stop(node)
    if stop is None:
        return ""
    alike = "value" if tree.is_regression else "class"
    return {
        Stop.BY_HAND: "You made it a leaf." if node in tree.pins else "You have not split it yet.",
        Stop.PURE: f"It is pure: all its rows have one {alike}.",
        Stop.MAX_DEPTH: f"It has reached the maximum depth, {settings.max_depth}.",
        Stop.MIN_SAMPLES_SPLIT: (
            f"It has fewer than the {settings.min_samples_split} rows needed to split."
        ),
        Stop.NO_QUESTION: "No column tells its rows apart.",
        Stop.MIN_SAMPLES_LEAF: (
            f"Every question would leave a branch with fewer than {settings.min_samples_leaf} rows."
        ),
        Stop.MIN_GAIN: (
            "Its best gain, weighted by its share of the rows, is below "
            f"{exact(settings.min_gain)}."
        ),
        Stop.PRUNED: f"What grew below it was pruned, at alpha {measure(settings.ccp_alpha or 0)}.",
    }[stop]


def pin_loss(fit: Fit, node: int) -> float:
    """The gain that a pinned node gives up against the search's own question."""
    best = fit.best_at_pins[node]
    loss = best.gain - float(fit.tree.gains[node]) if best else 0.0
    return loss if loss > TIE_TOLERANCE * fit.tree.impurities[node] else 0.0


def about_its_pin(fit: Fit, node: int) -> str:
    if node not in fit.best_at_pins:
        return ""
    best, loss = fit.best_at_pins[node], pin_loss(fit, node)
    if best is None or not loss:
        return "Pinned by hand; it loses no gain against the search's question."
    return sentence(
        f"Pinned by hand; it loses {four_places(loss)} of gain against {best.question.text}"
    )


def about_its_split(tree: Tree, node: int) -> str:
    """Why a question that looks useless is there."""
    children = tree.children(node)
    if not children:
        return ""
    if tree.gains[node] == 0:
        return "This question gains nothing by itself, but questions below it may."
    if tree.is_regression or len(set(tree.labels[children].tolist())) > 1:
        return ""
    label = tree.labels[children.start]
    shares = listed([decimals(tree.probabilities[child, label]) for child in children], most=4)
    return (
        f"Every branch says {tree.classes[label]}, but not as surely: {shares}. The search "
        f"lowers impurity (here by {four_places(tree.gains[node])}); it does not count errors."
    )


def held_out_counts(fit: Fit, node: int) -> list[int] | None:
    """The classes of the test rows that reach the node, if the document has test rows."""
    if fit.tree.is_regression or not fit.document.is_test.any():
        return None
    labels = fit.tree.data.labels[fit.reaching(node) & fit.document.is_test]
    return list(np.bincount(labels, minlength=len(fit.tree.classes)).tolist())


def about_its_test_rows(fit: Fit, node: int) -> str:
    if not fit.document.is_test.any():
        return ""
    tree, rows = fit.tree, np.flatnonzero(fit.reaching(node) & fit.document.is_test)
    if len(rows) == 0:
        return "No test row reaches this node."
    loss, some = losses(tree, node, rows).sum(), counted(len(rows), "test row")
    if tree.is_regression:
        mean, error = measure(tree.data.values[rows].mean()), measure(sqrt(loss / len(rows)))
        return f"{some} here: mean {mean}, and RMSE {error} about the training mean."
    return f"Its label is right for {len(rows) - round(loss):,} of the {some} here."


def row_names(fit: Fit, rows: Ints) -> str:
    """Only if the table names its rows and these are few."""
    if fit.table.names is None or len(rows) > MOST_ROWS_NAMED:
        return ""
    return ", ".join(fit.row_names(rows))

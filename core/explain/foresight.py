"""What a question would do at a node that has, or once had, other choices below it."""

import numpy as np

from core.document import tree_edits
from core.explain.asking import Outcome, before_and_after
from core.explain.level import Level
from core.fit import Fit, cells_to_fit
from core.language import tr, tr_n
from core.tree.grow import grow
from core.tree.pruning import pruned
from core.tree.tree import Tree

MOST_CELLS = 2_000_000  # that can be grown again at each move of the line


def with_what_is_below(outcome: Outcome, fit: Fit, node: int, level: Level) -> Outcome:
    """By hand, the score becomes that of the node's whole subtree, as it is and as it would be.

    Pins outlive a moved threshold, so the new branches need not be plain leaves.
    """
    tree, by_hand = fit.tree, fit.tree.settings.by_hand
    if outcome.question is None or outcome.trouble:
        return outcome
    if tree.is_leaf[node] and not (by_hand and fit.sleeping_pins):
        return outcome
    if not by_hand or cells_to_fit(fit.document) > MOST_CELLS:
        return outcome._replace(below=tr("Counted as if nothing were asked below it."))
    pins = tree_edits.pin(fit.document, tree, node, outcome.question).document.pins
    after = pruned(grow(tree.data, tree.rows(0), tree.settings, pins))
    twin = after.find(tree.address(node))
    score = before_and_after(tree, node, _loss(tree, node), _loss(after, twin), level)
    had, has = _choices_below(tree, node), _choices_below(after, twin)
    return outcome._replace(score=score, below=_fate(lost=had - has, kept=has))


def _loss(tree: Tree, node: int) -> float:
    """The mistakes, or the sum of squared errors, of the leaves under it."""
    losses = tree.own_losses if tree.is_regression else tree.sizes - tree.decisions.rows_right
    return float(np.sum(losses[tree.leaves[tree.is_within(tree.leaves, node)]]))


def _choices_below(tree: Tree, node: int) -> int:
    return sum(node in tree.lineage(pinned)[:-1] for pinned in tree.pins)


def _fate(*, lost: int, kept: int) -> str:
    if lost > 0:
        return tr_n(
            "You would lose {count} choice that you made below it.",
            "You would lose {count} choices that you made below it.",
            lost,
        )
    if not kept:
        return ""
    return tr_n(
        "Counted with {count} choice that you made below it.",
        "Counted with {count} choices that you made below it.",
        kept,
    )

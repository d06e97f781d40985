"""Building a tree by hand, with the search's help."""

from dataclasses import replace

from core.document import tree_edits
from core.document.document import Edit
from core.errors import InputError
from core.explain.arithmetic import WorkedSplit
from core.explain.asking import mistakes_after
from core.fit import Fit, fit
from core.language import tr
from core.progress import Progress
from core.table.columns.base import Question
from core.tree.candidates import Candidates
from core.tree.criteria import Criterion
from core.tree.grow import grow
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.settings import Settings
from core.tree.tree import Tree
from core.words import node_name


def next_split(by_hand: Fit, progress: Progress) -> tuple[Edit, int]:
    """Split the leaf that gains most for the whole tree. Returns the edit and that leaf."""
    document, tree = by_hand.document, by_hand.tree
    finished = fit(
        replace(document, settings=replace(document.settings, by_hand=False)), progress
    ).tree
    twins = {leaf: finished.find(tree.address(leaf)) for leaf in tree.leaves.tolist()}
    worth = {
        leaf: float(finished.gains[twin] * finished.weights[twin])
        for leaf, twin in twins.items()
        if not finished.is_leaf[twin]
    }
    if not worth:
        raise InputError(tr("No leaf is left that the search would split within these limits."))
    least = max(worth.values()) * (1 - TIE_TOLERANCE)
    leaf = next(leaf for leaf in worth if worth[leaf] >= least)
    return tree_edits.pin(document, tree, leaf, finished.question(twins[leaf])), leaf


def best_split(current: Fit, node: int, progress: Progress) -> Edit:
    """Pin the search's own question at the node."""
    best = _leaders(current.tree, node, progress)[0]
    return tree_edits.pin(current.document, current.tree, node, best)


def hint(tree: Tree, node: int, progress: Progress) -> Question:
    """The two-way question of fewest mistakes, if any lowers them; otherwise of least impurity."""
    if tree.impurities[node] == 0:
        raise InputError(tr("These rows already agree, so they need no question."))
    purest = _plain_leaders(
        tree, node, Criterion.SQUARED_ERROR if tree.is_regression else Criterion.GINI, progress
    )
    if tree.is_regression:
        return purest[0]
    surest = _plain_leaders(tree, node, Criterion.MISTAKES, progress)
    tried = [WorkedSplit(tree, node, one) for one in dict.fromkeys([*purest, *surest])]
    best = min(tried, key=mistakes_after)  # among equals, the purest comes first
    now = tree.sizes[node] - tree.counts[node, tree.decisions.labels_by_rule[node]]
    return best.question if mistakes_after(best) < now else purest[0]


def _plain_leaders(tree: Tree, node: int, score: Criterion, progress: Progress) -> list[Question]:
    """Each column's best two-way question by this score, whatever the tree's limits and method."""
    alone = grow(tree.data, tree.rows(node), Settings(criterion=score, by_hand=True))
    if not (leaders := Candidates(alone, 0, progress).leaders):
        raise _nothing_parts(node)
    return [leader.question for leader in leaders]


def _nothing_parts(node: int) -> InputError:
    return InputError(tr("No column can part the rows of {node}.", node=node_name(node)))


def _leaders(tree: Tree, node: int, progress: Progress) -> list[Question]:
    """Each column's best question, best first. Raises InputError if there is none."""
    if not tree.sizes[node] or not (leaders := Candidates(tree, node, progress).leaders):
        raise _nothing_parts(node)
    return [leader.question for leader in leaders]

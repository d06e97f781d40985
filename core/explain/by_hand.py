"""Building a tree by hand, beside the one that the search would grow."""

from dataclasses import replace

from core.document import tree_edits
from core.document.document import Edit
from core.errors import InputError
from core.evaluate.scores import all_scores
from core.explain.summary import leaf_count
from core.fit import Fit, fit
from core.language import tr
from core.progress import Progress
from core.tree.candidates import Candidates
from core.tree.kernels.state import TIE_TOLERANCE
from core.words import in_a_row, node_name, quoted


def comparison(by_hand: Fit, progress: Progress) -> str:
    """Its size and scores, beside those of the tree that the search would grow."""
    settings = replace(by_hand.document.settings, by_hand=False)
    automatic = fit(replace(by_hand.document, settings=settings, pins=()), progress)
    return tr(
        "Yours: {yours}. Automatic: {automatic}.",
        yours=_standing(by_hand),
        automatic=_standing(automatic),
    )


def next_split(by_hand: Fit, progress: Progress) -> tuple[Edit, int]:
    """Split the leaf that gains most for the whole tree. Returns the edit and that leaf."""
    document, tree = by_hand.document, by_hand.tree
    finished = fit(
        replace(document, settings=replace(document.settings, by_hand=False)), progress
    ).tree
    twins = {leaf: finished.find(tree.address(leaf)) for leaf in tree.leaves.tolist()}
    worth = {
        leaf: float(finished.gains[twin] * finished.sizes[twin])
        for leaf, twin in twins.items()
        if not finished.is_leaf[twin]
    }
    if not worth:
        raise InputError(tr("No leaf is left that the search would split within these limits."))
    least = max(worth.values()) * (1 - TIE_TOLERANCE)
    leaf = next(leaf for leaf in worth if worth[leaf] >= least)
    return tree_edits.pin(document, tree, leaf, finished.question(twins[leaf])), leaf


def split_on_column(current: Fit, node: int, column_id: int | None, progress: Progress) -> Edit:
    """Pin that column's best question at the node; with None, the best of any column."""
    name = "" if column_id is None else quoted(current.table.column(column_id).name)
    if column_id is not None and current.tree.data.feature(column_id) is None:
        raise InputError(
            tr("{column} is not a feature, so the tree cannot ask about it.", column=name)
        )
    for leader in Candidates(current.tree, node, progress).leaders:
        if column_id in (None, leader.question.column):
            return tree_edits.pin(current.document, current.tree, node, leader.question)
    if column_id is None:
        raise InputError(tr("No column can part the rows of {node}.", node=node_name(node)))
    raise InputError(
        tr("{column} cannot part the rows of {node}.", column=name, node=node_name(node))
    )


def _standing(one: Fit) -> str:
    return in_a_row([leaf_count(one.tree), *(scores.standing for scores in all_scores(one))])

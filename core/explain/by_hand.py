"""Building a tree by hand, beside the one that the search would grow."""

from dataclasses import replace

from core.document import tree_edits
from core.document.document import Edit
from core.errors import InputError
from core.evaluate.scores import held_out_scores, training_scores
from core.explain.summary import score_text
from core.fit import Fit, fit
from core.task import Task
from core.tree.candidates import Candidates
from core.tree.kernels.state import TIE_TOLERANCE
from core.words import counted, quoted


def comparison(by_hand: Fit, task: Task) -> str:
    settings = replace(by_hand.document.settings, by_hand=False)
    automatic = fit(replace(by_hand.document, settings=settings, pins=()), task)
    return f"Yours: {_standing(by_hand)}. Automatic: {_standing(automatic)}."


def next_split(by_hand: Fit, task: Task) -> tuple[Edit, int]:
    """Split the leaf that gains most for the whole tree. Returns the edit and that leaf."""
    document, tree = by_hand.document, by_hand.tree
    finished = fit(replace(document, settings=replace(document.settings, by_hand=False)), task).tree
    twins = {leaf: finished.find(tree.path(leaf)) for leaf in tree.leaves.tolist()}
    worth = {
        leaf: float(finished.gains[twin] * finished.sizes[twin])
        for leaf, twin in twins.items()
        if not finished.is_leaf[twin]
    }
    if not worth:
        raise InputError("No leaf is left that the search would split within these limits.")
    least = max(worth.values()) * (1 - TIE_TOLERANCE)
    leaf = next(leaf for leaf in worth if worth[leaf] >= least)
    return tree_edits.pin(document, tree, leaf, finished.question(twins[leaf])), leaf


def split_on_column(current: Fit, node: int, column_id: int | None, task: Task) -> Edit:
    """Pin that column's best question at the node; with None, the best of any column."""
    name = "No column" if column_id is None else quoted(current.table.column(column_id).name)
    if column_id is not None and current.tree.data.feature(column_id) is None:
        raise InputError(f"{name} is not a feature, so the tree cannot ask about it.")
    for leader in Candidates(current.tree, node, task).leaders:
        if column_id in (None, leader.question.column):
            return tree_edits.pin(current.document, current.tree, node, leader.question)
    raise InputError(
        f"{name} {'can' if column_id is None else 'cannot'} part the rows of #{node + 1}."
    )


def _standing(one: Fit) -> str:
    text = score_text(training_scores(one.tree), "training")
    if tested := held_out_scores(one):
        text += f", {score_text(tested, 'test')}"
    return f"{counted(len(one.tree.leaves), 'leaf', 'leaves')}, {text}"

"""Making up questions from whatever tree is open."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import combinations

import numpy as np

from core.errors import InputError
from core.explain import labels
from core.explain.trace import typed_values
from core.fit import Fit
from core.language import Message, tr
from core.teach import leaf_exercises, split_exercises
from core.teach.exercise import Exercise
from core.tree.candidates import Candidates
from core.tree.ties import TieKind, TieRule
from core.tree.tree import Tree

_SHALLOW_LEAVES = 8  # of a large tree, only these are asked about
_NEEDS_TWO_LEAVES = Message("That question needs a tree with two leaves.")


def _leaves(tree: Tree) -> list[int]:
    return list(tree.leaves[tree.sizes[tree.leaves] > 0][:_SHALLOW_LEAVES].tolist())


def _shallow(tree: Tree) -> list[int]:
    """The nodes nearest the root."""
    return list(np.flatnonzero(tree.sizes)[: 2 * _SHALLOW_LEAVES].tolist())


def _mixed(tree: Tree, nodes: list[int]) -> list[int]:
    """Those of the nodes that are not pure, or all of them if there are none."""
    return [node for node in nodes if tree.impurities[node] > 0] or nodes


def _with_classes(fit: Fit) -> Tree:
    if fit.tree.is_regression:
        raise InputError(tr("That question is about classes, and this tree predicts a number."))
    return fit.tree


def _two_leaves(
    tree: Tree, draw: random.Random, telling: Callable[[int, int], bool]
) -> tuple[tuple[int, int], int]:
    """Two leaves that make the point, if there are such, and a class on which they differ."""
    pairs = list(combinations(_leaves(tree), 2))
    if not pairs:
        raise InputError(_NEEDS_TWO_LEAVES())
    a, b = draw.choice([pair for pair in pairs if telling(*pair)] or pairs)
    shares = tree.probabilities
    differing = [
        label for label in range(len(tree.classes)) if shares[a, label] != shares[b, label]
    ]
    return (a, b), draw.choice(differing or [0])


def _vector(fit: Fit, draw: random.Random) -> Exercise:
    tree = _with_classes(fit)
    order = draw.sample(tree.classes, len(tree.classes))
    # A pure leaf's vector asks too little, so where all are pure a node above stands in.
    nodes = (
        _mixed(tree, _leaves(tree))
        if tree.impurities[_leaves(tree)].any()
        else _mixed(tree, _shallow(tree))
    )
    return leaf_exercises.give_the_vector(tree, draw.choice(nodes), order)


def _label(fit: Fit, draw: random.Random) -> Exercise:
    tree = _with_classes(fit)
    leaves = [one for one in _leaves(tree) if not labels.is_chosen_by_hand(tree, one)]
    telling = [
        one
        for one in leaves
        if tree.decisions[one].tied or labels.is_against_the_majority(tree, one)
    ]
    leaf = draw.choice(telling or leaves or _leaves(tree))
    preferring = TieRule(TieKind.PREFER, draw.choice(tree.classes))
    return leaf_exercises.give_the_label(
        tree, leaf, draw.choice([TieRule(), TieRule(TieKind.LAST), preferring])
    )


def _compare(fit: Fit, draw: random.Random) -> Exercise:
    tree, shares = _with_classes(fit), fit.tree.decisions.shares
    pair, label = _two_leaves(
        tree, draw, lambda a, b: tree.labels[a] == tree.labels[b] and shares[a] != shares[b]
    )
    return leaf_exercises.compare_two(tree, pair, label)


def _combine(fit: Fit, draw: random.Random, *, pooled: bool) -> Exercise:
    tree, sizes = fit.tree, fit.tree.sizes
    pair, label = _two_leaves(
        tree, draw, lambda a, b: sizes[a] != sizes[b] and tree.predictions[a] != tree.predictions[b]
    )
    return leaf_exercises.combine(tree, pair, label, pooled=pooled)


def _impurity(fit: Fit, draw: random.Random) -> Exercise:
    nodes = _shallow(fit.tree)
    return split_exercises.give_the_impurity(fit.tree, draw.choice(_mixed(fit.tree, nodes)))


def _weighted_impurity(fit: Fit, draw: random.Random) -> Exercise:
    """Of a question that is not the best, where there is one, so as not to give that away."""
    candidates = Candidates(fit.tree, 0)
    if not candidates.count:
        raise InputError(split_exercises.NO_QUESTION())
    tries = [candidates[draw.randrange(candidates.count)] for _ in range(8)] + [candidates[-1]]
    chosen = next((one for one in tries if not candidates.is_level(one)), tries[0])
    return split_exercises.score_a_question(fit.tree, 0, chosen.question)


def _lands(fit: Fit, draw: random.Random) -> Exercise:
    tree = fit.tree
    if len(tree) == 1:
        raise InputError(_NEEDS_TWO_LEAVES())
    row = draw.choice(sorted(tree.rows(draw.choice(_leaves(tree))).tolist()))
    return split_exercises.where_it_lands(fit, typed_values(fit.table, row))


KINDS: dict[str, Callable[[Fit, random.Random], Exercise]] = {
    "vector": _vector,
    "label": _label,
    "compare": _compare,
    "pooled": partial(_combine, pooled=True),
    "average": partial(_combine, pooled=False),
    "impurity": _impurity,
    "weighted_impurity": _weighted_impurity,
    "best_question": lambda fit, draw: split_exercises.best_first_question(fit.tree, draw),
    "lands": _lands,
}


def next_exercise(fit: Fit, turn: int, seed: int) -> tuple[Exercise, int]:
    """An exercise, and the turn after it. The kinds that suit the tree come round in turn."""
    makers = list(KINDS.values())
    while True:  # every tree has an impurity to ask about
        with suppress(InputError):
            return makers[turn % len(makers)](fit, random.Random(f"{seed} {turn}")), turn + 1
        turn += 1

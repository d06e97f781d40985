"""What an edit did to the tree."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import NO_ROWS, TEXT, Ints, Mask, Texts
from core.explain import node as about
from core.explain.arithmetic import WorkedSplit, result
from core.explain.divergence import differ_in_settings_alone
from core.explain.flips import effect_of
from core.fit import Fit
from core.language import Message, tr, tr_n
from core.table.columns.base import Group, Question
from core.table.columns.categories import group_text
from core.tree.tree import Tree
from core.words import listed, node_name, sentence


class BeforeAndAfter(NamedTuple):
    """One line of a table that compares two trees."""

    name: str
    before: str
    after: str


class Difference:
    """Two fits, with their nodes paired by address for as long as their questions agree."""

    def __init__(self, before: Fit, after: Fit) -> None:
        self.before, self.after = before, after
        old, new = before.tree, after.tree
        # Row and column ids mean nothing from one table to another.
        self._is_one_table = before.document.table_id == after.document.table_id
        self.twin = np.full(len(new), -1)  # each new node's old one, where the way there held
        differing = []
        olds = news = np.zeros(1, np.int64)
        while len(news):
            self.twin[news] = olds
            same = _ask_alike(old, olds, new, news)
            if not self._is_one_table:
                same &= _column_names(old, olds) == _column_names(new, news)
            differing.append(news[~same])
            olds, news = _paired_children(old, olds[same], new, news[same])
        self.asking_anew: Ints = np.concatenate(differing)

    @cached_property
    def _relabelled(self) -> Ints:
        old, new = self.before.tree, self.after.tree
        leaves = np.flatnonzero(new.is_leaf & (self.twin >= 0))
        if new.is_regression or old.is_regression:
            return leaves[:0]
        return leaves.compress(self._old_labels[self.twin[leaves]] != new.labels[leaves])

    @cached_property
    def _old_labels(self) -> Ints:
        """The old nodes' labels, as places in the new class order."""
        old, new = self.before.tree.classes, self.after.tree.classes
        places = np.array([new.index(name) if name in new else -1 for name in old])
        return np.asarray(places[self.before.tree.labels])

    @cached_property
    def changed_nodes(self) -> frozenset[int]:
        return frozenset([*self.asking_anew.tolist(), *self._relabelled.tolist()])

    @cached_property
    def comes_from_settings(self) -> bool:
        """Whether the tree changed by its settings alone, so that `why_different` applies."""
        return differ_in_settings_alone(self.before, self.after) and bool(self.changed_nodes)

    @property
    def is_by_method(self) -> bool:
        """Whether it `comes_from_settings`, and another method was chosen."""
        old, new = self.before.document.settings, self.after.document.settings
        return old.like != new.like and self.comes_from_settings

    @cached_property
    def effect(self) -> str:
        """The first thing that changed in the tree, in a sentence."""
        old, new = self.before.tree, self.after.tree
        if len(self.asking_anew):
            node, others = int(self.asking_anew[0]), len(self.asking_anew) - 1
            change = _question_change(node, old.question(int(self.twin[node])), new.question(node))
            if not others:
                return sentence(change)
            return tr_n(
                "{change}, and {count} other node changed.",
                "{change}, and {count} other nodes changed.",
                others,
                change=change,
            )
        if len(self._relabelled):
            node, others = int(self._relabelled[0]), len(self._relabelled) - 1
            leaf, label = node_name(node), about.prediction(new, node)
            if not others:
                return tr(
                    "The questions held, but leaf {leaf} now says {label}.", leaf=leaf, label=label
                )
            return tr_n(
                "The questions held, but leaf {leaf} now says {label}, and {count} other "
                "label changed.",
                "The questions held, but leaf {leaf} now says {label}, and {count} other "
                "labels changed.",
                others,
                leaf=leaf,
                label=label,
            )
        was, now = old.data.target, new.data.target
        is_same_target = was.id == now.id if self._is_one_table else was.name == now.name
        if old.task is not new.task or not is_same_target:
            return new.task.now_predicts(target=now.name)
        return (
            tr("The tree is the same.") if self._figures_held() else new.task.only_figures_moved()
        )

    def _figures_held(self) -> bool:
        old, new = self.before.tree, self.after.tree
        if set(old.classes) != set(new.classes):
            return False
        counts = old.counts[:, [old.classes.index(name) for name in new.classes]]
        return all(
            map(np.array_equal, (counts, old.means, old.sizes), (new.counts, new.means, new.sizes))
        )

    def scores(self) -> list[BeforeAndAfter]:
        """Both questions of the first changed node, in both trees."""
        node = int(self.asking_anew[0]) if len(self.asking_anew) else 0
        places = ((self.before.tree, int(self.twin[node])), (self.after.tree, node))
        questions = dict.fromkeys(filter(None, (tree.question(at) for tree, at in places)))
        return [
            BeforeAndAfter(
                question.text, self._score(*places[0], question), self._score(*places[1], question)
            )
            for question in questions
        ]

    def _score(self, tree: Tree, node: int, question: Question) -> str:
        column = tree.data.feature(question.column)
        asked = None
        if column is not None and (self._is_one_table or column.name == question.name):
            asked = question.settled(
                column, tree.rows(node), may_be_empty=tree.settings.keeps_empty_branches
            )
        return result(WorkedSplit(tree, node, asked).score) if asked else tr("not a candidate")

    @cached_property
    def _moves(self) -> tuple[Ints, Ints]:
        """Old and new positions of the rows that changed leaf or prediction."""
        if not self._is_one_table:
            return NO_ROWS, NO_ROWS
        before, after = self.before, self.after
        olds, news = before.table.rows_shared_with(after.table)
        old_leaves, new_leaves = before.leaf_of_row[olds], after.leaf_of_row[news]
        if before.tree.is_regression or after.tree.is_regression:
            repredicted = before.predictions[olds] != after.predictions[news]
        else:
            repredicted = self._old_labels[old_leaves] != after.predictions[news]
        moved = repredicted | (self._old_leaf_at_same_address()[new_leaves] != old_leaves)
        order = np.lexsort((news[moved], ~repredicted[moved]))
        return olds[moved][order], news[moved][order]

    def _old_leaf_at_same_address(self) -> Ints:
        old, new = self.before.tree, self.after.tree
        same = np.full(len(new), -1)
        olds = news = np.zeros(1, np.int64)
        while len(news):
            same[news] = olds
            olds, news = _paired_children(old, olds, new, news)
        return same

    @property
    def moved_count(self) -> int:
        return len(self._moves[0])

    def moved_row(self, place: int) -> BeforeAndAfter:
        """Those whose prediction changed come first."""
        old, new = (int(rows[place]) for rows in self._moves)
        return BeforeAndAfter(
            self.after.table.row_name(new), _landing(self.before, old), _landing(self.after, new)
        )


def _paired_children(old: Tree, olds: Ints, new: Tree, news: Ints) -> tuple[Ints, Ints]:
    """The children on each branch that both nodes of a pair have, however it is worded."""
    shared = np.minimum(old.nodes["branches"][olds], new.nodes["branches"][news])
    branch = np.arange(shared.sum()) - np.repeat(np.cumsum(shared) - shared, shared)
    is_turned = np.zeros(len(news), np.bool_)
    if old.pins or new.pins:
        for place in np.flatnonzero(np.isin(olds, [*old.pins]) | np.isin(news, [*new.pins])):
            asked = old.question(int(olds[place])), new.question(int(news[place]))
            is_turned[place] = _is_turned_round(*asked)
    return (
        np.repeat(old.nodes["first_child"][olds], shared) + (branch ^ np.repeat(is_turned, shared)),
        np.repeat(new.nodes["first_child"][news], shared) + branch,
    )


def _is_turned_round(before: Question | None, after: Question | None) -> bool:
    """Whether "yes" and "no" have changed places, as from "at most 3" to "more than 3"."""
    if before is None or after is None or (before.branch_count, after.branch_count) != (2, 2):
        return False
    return [before.branch_of(after.step(branch)) for branch in range(2)] == [1, 0]


def _ask_alike(old: Tree, olds: Ints, new: Tree, news: Ints) -> Mask:
    was, now = old.nodes[olds], new.nodes[news]
    same: Mask = was["branches"] == now["branches"]
    to_read = same & (now["branches"] > 0)
    # Reading a question is slow, and needless where the search found the same gap of the same
    # column.
    multiway = old.settings.multiway or new.settings.multiway
    if len(news) > 8 and not old.pins and not new.pins:
        shared = np.array(
            [
                before.ordering is after.ordering and not before.is_grouped(multiway=multiway)
                for before, after in zip(old.data.features, new.data.features, strict=False)
            ]
            + [False] * len(new.data.features)
        )
        fields = ("feature", "low", "high", "blanks_to")
        to_read &= ~(shared[now["feature"]] & np.all([was[f] == now[f] for f in fields], axis=0))
    for place in np.flatnonzero(to_read).tolist():
        asked = old.question(int(olds[place])), new.question(int(news[place]))
        same[place] = not effect_of(*asked) and _branches(asked[0]) == _branches(asked[1])
    return same


def _column_names(tree: Tree, nodes: Ints) -> Texts:
    """What each node asks about; nothing for a leaf."""
    names = ["" if tree.is_leaf[node] else tree.column(node).name for node in nodes.tolist()]
    return np.array(names, TEXT)


def _branches(question: Question | None) -> tuple[Group, ...]:
    return question.named_branches if question else ()


def _question_change(node: int, before: Question | None, after: Question | None) -> str:
    """A sentence without its full stop."""
    if before is None:
        at_root, below = Message("The root now asks {new}"), Message("Node {node} now asks {new}")
    elif after is None:
        at_root = Message("The root is now a leaf; it asked {old}")
        below = Message("Node {node} is now a leaf; it asked {old}")
    elif before.gist == after.gist and before.name == after.name:
        at_root = Message("The first question is still {new}, now with the branches {branches}")
        below = Message("The question at {node} is still {new}, now with the branches {branches}")
    else:
        at_root = Message("The first question changed from {old} to {new}")
        below = Message("The question at {node} changed from {old} to {new}")
    branches = [*map(group_text, _branches(after))] or [tr("yes"), tr("no")]
    return (below if node else at_root)(
        node=node_name(node),
        old=before and before.text,
        new=after and after.text,
        branches=listed(branches, most=5),
    )


def _landing(fit: Fit, row: int) -> str:
    leaf = int(fit.leaf_of_row[row])
    return f"{node_name(leaf)}: {about.prediction(fit.tree, leaf)}"

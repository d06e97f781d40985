import math
import random
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.document.column_edits import set_role
from core.document.tree_edits import change_setting
from core.errors import InputError
from core.fit import fit
from core.table.columns import Role
from core.table.columns.base import UNSEEN
from core.tree import grow
from core.tree.costs import Cost, Costs
from core.tree.methods import Method
from tests.tables import document_from, document_of, random_method, smooth_data


def parting(leaves):
    """The groups of rows that share a leaf, whatever the leaves are called."""
    return {frozenset(np.flatnonzero(leaves == leaf).tolist()) for leaf in set(leaves)}


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("most", [2, 3, 6, 11, 20])
def test_most_leaves_is_scikit_learns_max_leaf_nodes(criterion, most):
    is_regression = criterion == "squared_error"
    learner = DecisionTreeRegressor if is_regression else DecisionTreeClassifier
    for seed in range(4):
        x, y = smooth_data(seed, 1500, classes=0 if is_regression else 3)
        ours = fit(document_from(x, y, criterion=criterion, max_depth=None, max_leaves=most))
        peer = learner(criterion=criterion, max_leaf_nodes=most, random_state=0).fit(x, y)
        assert parting(ours.leaf_of_row) == parting(peer.apply(x)), seed


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("miss", "alarm"), [(5, 1), (1, 3), (0.3, 0.7)])
def test_growing_for_two_costs_is_scikit_learns_class_weight(criterion, miss, alarm):
    costs = Costs((Cost("1", "0", Fraction(str(miss))), Cost("0", "1", Fraction(str(alarm)))))
    for seed in range(4):
        x, y = smooth_data(seed, 2000, classes=2)
        limits = {"max_depth": 3, "min_samples_leaf": 20, "criterion": criterion}
        ours = fit(document_from(x, y, costs=costs, grow_for_costs=True, **limits))
        peer = DecisionTreeClassifier(class_weight={1: miss, 0: alarm}, **limits).fit(x, y)
        assert parting(ours.leaf_of_row) == parting(peer.apply(x)), seed
        assert ours.tree.labels[ours.leaf_of_row].tolist() == peer.predict(x).tolist()


class PlainPruning:
    """C4.5's pruning, by recursion. A subtree is (node of the unpruned tree, subtrees)."""

    def __init__(self, tree, confidence):
        self.tree, self.confidence, self.raisings = tree, confidence, 0
        self.y = np.array([tree.data.target.value(row) for row in range(len(tree.data.target))])

    def whole(self, node=0):
        return node, [self.whole(child) for child in self.tree.children(node)]

    def as_leaf(self, rows):
        n, z = len(rows), NormalDist().inv_cdf(1 - self.confidence)
        if n == 0:
            return 0
        wrong = n - np.unique(self.y[rows], return_counts=True)[1].max()
        if wrong == 0:
            return n * (1 - self.confidence ** (1 / n))
        f = (wrong + 0.5) / n
        spread = z * math.sqrt(f / n - f * f / n + z * z / (4 * n * n))
        return n * (f + z * z / (2 * n) + spread) / (1 + z * z / n)

    def parted(self, subtree, rows):
        node, below = subtree
        branches = self.tree.question(node).branches(self.tree.column(node), rows)
        assert UNSEEN not in branches
        return [(child, rows[branches == place]) for place, child in enumerate(below)]

    def estimate(self, subtree, rows):
        if not subtree[1]:
            return self.as_leaf(rows)
        return sum(self.estimate(*part) for part in self.parted(subtree, rows))

    def pruned(self, subtree, rows):
        if not subtree[1]:
            return subtree
        parts = [(self.pruned(child, own), own) for child, own in self.parted(subtree, rows)]
        subtree = subtree[0], [child for child, _ in parts]
        largest = max(reversed(parts), key=lambda part: len(part[1]))[0]
        kept, raised = self.estimate(subtree, rows), self.estimate(largest, rows)
        if self.as_leaf(rows) <= min(kept, raised) + 0.1:
            return subtree[0], []
        if raised <= kept + 0.1:
            self.raisings += 1
            return self.pruned(largest, rows)
        return subtree

    def nodes(self):
        """(question, rows) breadth first."""
        rows = np.sort(self.tree.rows(0))
        queue = [(self.pruned(self.whole(), rows), rows)]
        for subtree, rows in queue:
            queue += self.parted(subtree, rows) if subtree[1] else []
            yield self.tree.question(subtree[0]) if subtree[1] else None, rows.tolist()


def noisy_table(seed):
    draw = random.Random(seed)
    rows = range(draw.choice([30, 80, 200]))
    columns = {
        "a": [draw.randint(0, 20) for _ in rows],
        "b": [round(draw.gauss(0, 1), 2) for _ in rows],
        "c": [draw.choice("pqr") for _ in rows],
        "d": [draw.choice("uv") for _ in rows],
        "e": [draw.choice("wxyz") for _ in rows],
    }
    signals = zip(columns["a"], columns["b"], columns["c"], strict=True)
    columns["y"] = ["NY"[a / 10 + b * (c == "p") + draw.gauss(0, 0.8) > 1] for a, b, c in signals]
    return document_of(columns)


def test_pruning_by_confidence_matches_a_plain_recursion():
    raisings = 0
    for seed in range(120):
        confidence = (0.25, 0.05, 0.5)[seed % 3]
        document = change_setting(noisy_table(seed), "like", Method.J48).document
        result = fit(change_setting(document, "confidence", confidence).document)
        plain = PlainPruning(result.unpruned, confidence)
        tree = result.tree
        found = [(tree.question(node), sorted(tree.rows(node))) for node in range(len(tree))]
        assert found == list(plain.nodes()), seed
        raisings += plain.raisings
    assert raisings > 10


@pytest.mark.parametrize("criterion", ["gini", "c4.5", "mistakes"])
def test_after_raising_every_row_is_where_the_questions_send_it(criterion):
    """With blanks, groups of categories and costs, which a raised branch may never have seen."""
    for seed in range(200):
        result = fit(random_method(seed, criterion, confidence=0.5, max_depth=None))
        tree = result.tree
        assert tree.route(np.arange(len(result.table))).tolist() == result.leaf_of_row.tolist()
        for node in np.flatnonzero(~tree.is_leaf):
            assert (tree.counts[tree.children(node)].sum(axis=0) == tree.counts[node]).all(), seed
        assert (tree.counts.sum(axis=1) == tree.sizes).all(), seed


def test_choosing_a_method_again_undoes_the_changes_to_it():
    like = change_setting(noisy_table(1), "like", Method.RPART).document
    changed = change_setting(like, "ccp_alpha", 0.02).document
    assert (like.settings.departures, changed.settings.departures) == ([], ["ccp_alpha", "cp"])
    assert change_setting(changed, "like", Method.RPART).document.settings == like.settings


@pytest.mark.parametrize(("method", "left"), [(Method.J48, None), (Method.RPART, Method.RPART)])
def test_a_number_target_drops_what_is_only_for_classes(method, left):
    document = change_setting(noisy_table(1), "like", method).document
    result = fit(set_role(document, 1, Role.TARGET).document)
    settings = result.tree.settings
    assert (settings.is_regression, settings.like, settings.confidence) == (True, left, None)
    assert settings.departures == []


def test_too_many_empty_branches_are_refused(monkeypatch):
    draw = random.Random(0)
    columns = {name: [f"v{draw.randrange(60)}" for _ in range(200)] for name in "abc"}
    document = document_of(columns | {"y": [draw.choice("NY") for _ in range(200)]})
    document = replace(document, settings=document.settings.changed(like=Method.ID3))
    assert (fit(document).tree.sizes == 0).sum() > 1000
    monkeypatch.setattr(grow, "MAX_EMPTY_BRANCHES", 1000)
    with pytest.raises(InputError, match="over 1,000 empty branches"):
        fit(document)

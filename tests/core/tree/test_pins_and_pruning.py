from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.document import cell_edits, column_edits, tree_edits
from core.fit import fit
from core.table.columns import Kind
from core.table.columns.categories import GroupQuestion
from core.table.columns.numbers import ThresholdQuestion
from core.tree.candidates import Candidates
from core.tree.pruning import ByAlpha
from tests.oracle import Oracle, bare
from tests.tables import document_from, document_of, random_document, shape, smooth_data


def pinned(document, path, question):
    tree = fit(document).tree
    return tree_edits.pin(document, tree, tree.find(path), question).document


def ladder(**settings):
    return document_of({"x": range(8), "tone": [*"pqrpqrpq"], "y": [*"aaababbb"]}, **settings)


@given(st.integers(0, 10**6))
def test_all_below_a_pin_is_searched_again(seed):
    document = random_document(seed, max_depth=None, min_gain=0)
    candidates = Candidates(fit(document).tree, 0)
    if candidates.count:
        chosen = candidates[seed % candidates.count]
        tree, oracle = fit(pinned(document, (), chosen.question)).tree, Oracle(document)
        assert tree.question(0) == chosen.question
        assert tuple(tree.sizes[tree.children(0)]) == chosen.sizes
        for child in tree.children(0):
            rows = tree.rows(child).tolist()
            if tree.stop(child) != "no_fewer_mistakes":
                assert tree.stop(child) == oracle.stop(rows, 1)
            if not tree.is_leaf[child]:
                assert bare(tree.question(child)) == oracle.winners(rows)[0].question


def test_a_pin_overrides_the_limits_and_survives_a_moved_threshold():
    document = pinned(ladder(max_depth=1), (1,), ThresholdQuestion(0, "x", 6.5))
    document = pinned(document, (), ThresholdQuestion(0, "x", 0.5))
    tree = fit(document).tree
    assert [tree.question(node).text for node in tree.pins] == ["x ≤ 0.5", "x ≤ 6.5"]
    assert tree.stop(tree.find((1, 0))) == "max_depth"


def test_a_pin_sleeps_and_wakes():
    document = pinned(ladder(), (1,), None)
    elsewhere = pinned(document, (), GroupQuestion(1, "tone", (("p",), ("q", "r"))))
    assert fit(elsewhere).sleeping_pins == list(document.pins)
    back = fit(tree_edits.unpin(elsewhere, fit(elsewhere).tree, 0).document)
    assert back.sleeping_pins == []
    assert back.tree.stop(2) == "by_hand"


def test_a_pin_with_an_empty_branch_or_a_lost_column_sleeps():
    document = pinned(ladder(), (), ThresholdQuestion(0, "x", 6.5))
    assert not fit(document).sleeping_pins
    assert fit(cell_edits.delete_rows(document, np.array([7])).document).sleeping_pins
    assert fit(column_edits.delete_columns(document, [0]).document).sleeping_pins
    assert fit(column_edits.set_kind(document, 0, Kind.CATEGORY).document).sleeping_pins


def test_a_pin_follows_the_branch_that_holds_its_categories():
    document = pinned(ladder(), (), GroupQuestion(1, "tone", (("p",), ("q", "r"))))
    document = pinned(document, (0,), None)
    document = pinned(document, (), GroupQuestion(1, "tone", (("r",), ("p", "q"))))
    assert fit(document).tree.stop(2) == "by_hand"
    renamed = fit(column_edits.rename_category(document, 1, "p", "z").document)
    assert not renamed.sleeping_pins


def test_what_a_pin_does_not_name_joins_its_largest_branch():
    document = pinned(ladder(), (), GroupQuestion(1, "tone", (("r",), ("p",))))
    assert fit(document).tree.question(0).groups == (("r",), ("p", "q"))
    document = pinned(ladder(), (), ThresholdQuestion(0, "x", 5.5))
    blanked = cell_edits.set_cell(document, 7, 0, "").document
    assert fit(blanked).tree.question(0).text == "x ≤ 5.5 or blank"


def test_by_hand_only_pins_split():
    document = ladder(by_hand=True)
    assert len(fit(document).tree) == 1
    tree = fit(pinned(document, (), ThresholdQuestion(0, "x", 2.5))).tree
    assert [tree.stop(node) for node in range(len(tree))] == [None, "by_hand", "by_hand"]


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_pruning_matches_scikit_learn(criterion):
    x, y = smooth_data(8, 3000, classes=0 if criterion == "squared_error" else 3)
    limits = {"criterion": criterion, "max_depth": 5, "min_samples_leaf": 40}
    tree = fit(document_from(x, y, **limits)).tree
    learner = DecisionTreeRegressor if tree.is_regression else DecisionTreeClassifier
    path = ByAlpha(tree).path()
    expected = learner(**limits).cost_complexity_pruning_path(x, y).ccp_alphas
    assert [step.value for step in path] == pytest.approx(expected)
    for step in path[::4]:
        peer = learner(**limits, ccp_alpha=step.value * 1.000001).fit(x, y)
        pruned = fit(document_from(x, y, **limits, ccp_alpha=step.value))
        assert len(pruned.tree.leaves) == step.leaves == peer.get_n_leaves()
        assert pruned.predictions == pytest.approx(peer.predict(x))


@given(st.integers(0, 10**6))
def test_each_step_is_the_smallest_tree_of_least_cost(seed):
    tree = fit(random_document(seed)).tree
    risk = tree.impurities * tree.sizes / tree.sizes[0]

    def best(node, alpha):
        below = [best(child, alpha) for child in tree.children(node)]
        cost, leaves = sum(b[0] for b in below), sum(b[1] for b in below)
        return (
            (cost, leaves)
            if below and cost < risk[node] + alpha - 1e-11
            else (risk[node] + alpha, 1)
        )

    pruning = ByAlpha(tree)
    path = pruning.path()
    assert path[0].value == 0
    assert path[-1].leaves == 1
    for before, step in zip([None, *path], path, strict=False):
        assert step.leaves == best(0, step.value)[1] == len(pruning.pruned(step.value).leaves)
        if before:
            assert best(0, step.value - 1e-8)[1] == before.leaves > step.leaves


def test_pins_and_their_ancestors_are_never_pruned():
    document = pinned(ladder(), (1,), ThresholdQuestion(0, "x", 6.5))
    harsh = fit(replace(document, settings=replace(document.settings, ccp_alpha=9.0)))
    assert not harsh.sleeping_pins
    assert shape(harsh.tree)[2][0].text == "x ≤ 6.5"
    assert len(harsh.tree) == 5

from dataclasses import replace

import pytest
from pytest import approx
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.tree import DecisionTreeClassifier

from core.document.records import ForestSettings
from core.evaluate.importance import Rows, forest_importances, shuffled_in_forest, shuffled_in_tree
from core.evaluate.sampling import hold_out
from core.fit import fit
from core.forest.forest import grow_forest
from core.progress import Progress
from tests.tables import document_from, document_of, smooth_data

X, Y = smooth_data(4, 3000, classes=2)
WHOLE = replace(document_from(X, Y, max_depth=4), forest=ForestSettings(trees=30))
SPLIT = hold_out(WHOLE, 0.33, 1).document


def in_column_order(by_name):
    return [by_name[f"x{place}"] for place in range(4)]


def peer_losses(peer):
    peer.fit(X[SPLIT.is_training], Y[SPLIT.is_training])
    tests = SPLIT.is_test
    return permutation_importance(peer, X[tests], Y[tests], random_state=0).importances_mean


def test_shuffling_costs_a_tree_what_it_costs_scikit_learns():
    found = shuffled_in_tree(fit(SPLIT), Progress())
    expected = peer_losses(DecisionTreeClassifier(max_depth=4, random_state=0))
    assert (found.rows, found.count) == (Rows.TEST, SPLIT.is_test.sum())
    assert in_column_order(found.losses) == approx(expected, abs=0.02)
    assert shuffled_in_tree(fit(WHOLE), Progress()).rows is Rows.TRAINING


@pytest.mark.parametrize(("document", "rows"), [(SPLIT, Rows.TEST), (WHOLE, Rows.OUT_OF_BAG)])
def test_gain_credits_a_noise_column_and_shuffling_does_not(document, rows):
    forest, peer = grow_forest(document), RandomForestClassifier(30, random_state=0)
    found, gains = shuffled_in_forest(forest, Progress()), forest_importances(forest)
    assert found.rows is rows
    assert in_column_order(found.losses) == approx(peer_losses(peer), abs=0.03)
    assert in_column_order(gains) == approx(peer.feature_importances_, abs=0.03)
    assert abs(found.losses["x3"]) < 0.015 < 0.1 < gains["x3"]


def test_a_forest_that_left_no_row_out_has_nothing_to_shuffle():
    forest = grow_forest(document_of({"x": [1], "y": ["a"]}))
    assert shuffled_in_forest(forest, Progress()).losses == {}

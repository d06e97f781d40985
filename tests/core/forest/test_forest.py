import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from core.document.records import ALL_COLUMNS, ForestSettings
from core.errors import InputError
from core.evaluate.forests import forest_curve
from core.evaluate.sampling import hold_out
from core.fit import fit
from core.forest import forest as forests
from core.forest.forest import grow_forest
from core.forest.labelling import predictions_from
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from core.progress import Cancelled, Progress
from core.table.thresholds import threshold_between, thresholds_between
from core.tree import engine
from core.tree.candidates import Candidates
from core.tree.costs import Cost, Costs
from core.tree.ties import TieRule
from tests.oracle import Oracle, bare
from tests.tables import document_from, document_of, random_method, shape, smooth_data


def having(document, **forest):
    return replace(document, forest=ForestSettings(**forest))


def random_forest(seed, trees=4):
    draw = random.Random(seed)
    document = random_method(seed, tie_rule=TieRule.parse(draw.choice(["first", "last", "parent"])))
    columns, depth = draw.choice([None, 1, 2, ALL_COLUMNS]), draw.choice([None, None, 0, 2])
    return grow_forest(having(document, trees=trees, columns_per_split=columns, max_depth=depth))


@pytest.mark.parametrize("batch", range(4))
def test_each_split_is_the_best_of_its_columns_for_the_rows_drawn(batch):
    for seed in range(batch * 30, batch * 30 + 30):
        forest = random_forest(seed, trees=1)
        opened = forest.recipe.opened(forest.document, 0)
        tree, oracle, usual = opened.tree, Oracle(opened.document), forest.recipe.columns_per_split
        assert sorted(tree.rows(0)) == sorted(forest.recipe.drawn(0))
        assert len(tree.rows(0)) == len(oracle.rows) and set(tree.rows(0)) <= set(oracle.rows)
        every = oracle.features
        for node in range(len(tree)):
            rows, allowed = tree.rows(node).tolist(), tree.allowed_features(node)
            oracle.features = every
            if tree.is_leaf[node]:
                assert oracle.stop(rows, tree.depths[node]), seed  # not even all columns would do
                continue
            assert len(allowed) >= usual
            oracle.features = [every[feature] for feature in allowed]
            assert bare(tree.question(node)) == oracle.winners(rows)[0].question, seed
            assert Candidates(tree, node).winner.question == tree.question(node)


def test_a_split_tries_more_columns_only_if_its_own_cannot_split():
    columns = {name: [0] * 40 for name in "abc"} | {"x": range(40), "y": [*"ny" * 20]}
    forest = grow_forest(having(document_of(columns), trees=30, columns_per_split=2))
    allowed = [forest.recipe.tree(number).allowed_features(0) for number in range(30)]
    assert all(3 in own for own in allowed) and {*map(len, allowed)} == {2, 3, 4}
    x, y = smooth_data(1, 300, features=9)
    tree = grow_forest(having(document_from(x, y), trees=1)).recipe.tree(0)
    drawn = [tree.allowed_features(node) for node in np.flatnonzero(~tree.is_leaf)]
    assert {*map(len, drawn)} == {3} and {*np.ravel(drawn)} == {*range(9)}


@pytest.mark.parametrize("batch", range(4))
def test_the_forest_is_the_mean_of_its_trees_in_full(batch):
    for seed in range(batch * 40, batch * 40 + 40):
        forest = random_forest(seed)
        cells = forest.cells_for(forest.document.table)
        fits = [forest.recipe.opened(forest.document, number) for number in range(4)]
        for opened, (slim, leaves) in zip(fits, forest.leaves(cells), strict=True):
            assert leaves.tolist() == opened.leaf_of_row.tolist(), seed
            is_mean = opened.tree.is_regression
            said = slim.vectors_at(leaves)[:, 0] if is_mean else slim.nodes["label"][leaves]
            assert said.tolist() == opened.predictions.tolist(), seed
        if forest.data.classes:
            vectors = [one.tree.probabilities[one.leaf_of_row] for one in fits]
            votes = sum(np.eye(len(forest.data.classes))[one.predictions] for one in fits)
            assert forest.votes(cells).tolist() == votes.tolist()
        else:
            vectors = [one.predictions[:, None] for one in fits]
        assert forest.vectors(cells) == approx(np.mean(vectors, axis=0))


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, unique=True)
    | st.lists(
        st.integers(-(10**9), 10**9).map(lambda whole: whole / 1000), min_size=2, unique=True
    )
    | st.lists(st.integers(-20, 20).map(lambda whole: whole / 10), min_size=2, unique=True)
)
def test_many_thresholds_at_once_are_the_same_as_one_by_one(values):
    values = np.sort(values)
    expected = list(map(threshold_between, values[:-1].tolist(), values[1:].tolist()))
    assert thresholds_between(values[:-1], values[1:]).tolist() == expected


def test_a_tree_depends_on_the_seed_alone(monkeypatch):
    document = document_from(*smooth_data(2, 200))

    def trees(**forest):
        return [one.nodes.tobytes() for one in grow_forest(having(document, **forest)).trees]

    first = trees(trees=9)
    assert trees(trees=4) == first[:4] and len(set(first)) == 9
    assert not set(first) & set(trees(trees=9, seed=2))
    monkeypatch.setattr(forests, "_CELLS_WORTH_THREADS", 0)
    monkeypatch.setattr(forests, "_CELLS_A_BATCH", 1)
    assert trees(trees=9) == first
    monkeypatch.setattr(engine, "kernels_for", lambda *_: engine.INTERPRETED)
    assert trees(trees=3) == first[:3]


def test_the_draws_are_the_same_on_every_machine():
    recipe = grow_forest(having(open_sample("iris"), trees=1)).recipe
    assert recipe.drawn(0)[:6].tolist() == [22, 133, 125, 111, 86, 136]
    assert [recipe.tree(number).allowed_features(0) for number in range(3)] == [
        [1, 3],
        [1, 3],
        [1, 2],
    ]


def test_more_trees_keep_the_first_ones_and_an_edit_does_not():
    document = having(open_sample("iris"), trees=5)
    small = grow_forest(document)
    large = grow_forest(having(document, trees=8), earlier=small)
    assert large.trees[:5] == small.trees and len(large.trees) == 8
    assert grow_forest(document, earlier=large).trees == small.trees
    for changed in (hold_out(document, 0.3, 1).document, having(document, trees=5, max_depth=2)):
        assert not set(grow_forest(changed, earlier=small).trees) & set(small.trees)


@pytest.mark.parametrize("seed", range(25))
def test_a_row_out_of_the_bag_is_predicted_by_the_trees_that_never_drew_it(seed):
    forest = random_forest(seed, trees=5)
    document, data = forest.document, forest.data
    curve = forest_curve(forest, Progress())
    by_tree = [tree.vectors_at(leaves) for tree, leaves in forest.leaves(forest.recipe.cells)]
    for count in range(1, 6):
        losses = []
        for row in forest.recipe.rows:
            own = [by_tree[i][row] for i in range(count) if row not in forest.recipe.drawn(i)]
            if own:
                said = predictions_from(document, np.mean(own, axis=0)[None])
                losses += data.task.losses(said, data.actual[row]).tolist()
        expected = data.task.score(sum(losses), len(losses)) if losses else np.nan
        assert curve.out_of_bag[count - 1] == approx(expected, nan_ok=True)
    assert curve.out_of_bag_rows == len(losses) and curve.test is None


@pytest.mark.parametrize(("seed", "classes"), [(1, 2), (2, 4), (3, 0)])
def test_out_of_bag_scores_are_close_to_scikit_learns(seed, classes):
    x, y = smooth_data(seed, 10_000, features=6, classes=classes)
    document = document_from(x, y, criterion="gini" if classes else "squared_error")
    ours = forest_curve(grow_forest(having(document, trees=30)), Progress()).out_of_bag_score
    learner = RandomForestClassifier if classes else RandomForestRegressor
    peer = learner(30, max_features=2, oob_score=True, random_state=0).fit(x, y)
    assert (ours if classes else 1 - ours**2 / y.var()) == approx(peer.oob_score_, abs=0.015)


def test_costs_and_the_tie_rule_label_the_mean_vector():
    columns = {"x": [1, 2, 3], "y": [*"abb"]}
    noisy_tie = np.array([[0.1 + 0.2 + 0.2, 0.49999999999999994], [0.8, 0.2], [5 / 6, 1 / 6]])

    def labels(**settings):
        return predictions_from(document_of(columns, **settings), noisy_tie).tolist()

    assert labels() == [0, 0, 0]
    assert (
        labels(tie_rule=TieRule.parse("last"))
        == labels(tie_rule=TieRule.parse("parent"))
        == [1, 0, 0]
    )
    costs = Costs((Cost("b", "a", Fraction(5)),))
    assert labels(costs=costs) == [1, 1, 0]
    assert labels(costs=costs, tie_rule=TieRule.parse("last")) == [1, 1, 1]


def test_the_single_trees_limits_do_not_reach_the_forest():
    plain = open_sample("iris")
    limited = replace(plain, settings=plain.settings.changed(max_leaves=2, cp=0.5, by_hand=True))
    trees = [grow_forest(having(one, trees=1)).recipe.tree(0) for one in (plain, limited)]
    assert (
        shape(trees[0]) == shape(trees[1]) and trees[0].depths.max() > fit(plain).tree.depths.max()
    )


def test_its_settings_are_saved(tmp_path):
    document = having(open_sample("iris"), trees=7, columns_per_split=3, max_depth=2, seed=9)
    save_project(document, tmp_path / "forest.leafwise")
    assert load_project(tmp_path / "forest.leafwise").forest == document.forest


def test_it_can_be_cancelled_and_refuses_to_fill_the_memory(monkeypatch):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        grow_forest(open_sample("iris"), progress)
    monkeypatch.setattr(forests, "MAX_NODES", 500)
    with pytest.raises(InputError, match="over 500 nodes"):
        grow_forest(open_sample("iris"))

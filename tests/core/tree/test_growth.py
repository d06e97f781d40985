import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.errors import InputError
from core.fit import fit
from core.progress import Cancelled, Progress
from core.table.ordering import BLANK_RANK, RANK_SHIFT, order_numbers
from core.table.thresholds import threshold_between
from core.tree import engine
from core.tree.candidates import Candidates
from core.tree.grow import grow
from core.tree.ties import TieRule
from tests.oracle import Oracle, bare
from tests.tables import (
    document_from,
    document_of,
    random_document,
    random_method,
    shape,
    smooth_data,
)


@pytest.mark.parametrize("batch", range(10))
@pytest.mark.parametrize("drawn", [random_document, random_method])
def test_tree_rivals_and_candidates_match_brute_force(drawn, batch):
    for seed in range(batch * 30, batch * 30 + 30):
        document = drawn(seed)
        tree, oracle = fit(document).tree, Oracle(document)
        expected = list(oracle.nodes())
        assert len(tree) == len(expected), seed
        for node, (rows, stop, winners) in enumerate(expected):
            assert sorted(tree.rows(node)) == sorted(rows), seed
            assert tree.stop(node) == stop, seed
            assert tree.impurities[node] == pytest.approx(float(oracle.impurity(rows)))
            if winners:
                candidates = Candidates(tree, node)
                assert bare(tree.question(node)) == winners[0].question, seed
                assert candidates.winner.question == candidates[0].question == tree.question(node)
                assert tree.gains[node] == pytest.approx(float(winners[0].gain), abs=1e-12)
                assert tree.has_rivals(node) == (len(winners) > 1), seed
                rivals = [bare(rival.question) for rival in candidates.rivals()]
                assert rivals == [option.question for option in winners[1:]], seed
        listed = Candidates(tree, 0)
        options = oracle.options(oracle.rows)
        assert listed.count == len(options), seed
        if document.settings.criterion in ("gini", "squared_error"):
            for candidate, option in zip(
                listed, sorted(options, key=lambda o: -o.gain), strict=True
            ):
                assert bare(candidate.question) == option.question, seed
                assert candidate.sizes == tuple(map(len, option.branches))
                assert candidate.gain == pytest.approx(float(option.gain), abs=1e-12)


@given(st.integers(0, 10**6))
def test_row_order_changes_nothing(seed):
    document = random_method(seed)
    order = np.random.default_rng(seed).permutation(len(document.table))
    shuffled = document.with_table(document.table.keeping(order))
    assert shape(fit(shuffled).tree) == shape(fit(document).tree)


@given(st.integers(0, 10**6))
def test_questions_route_training_rows_where_the_search_put_them(seed):
    result = fit(random_method(seed))
    rows = np.arange(len(result.table))
    assert result.tree.route(rows).tolist() == result.leaf_of_row.tolist()


def test_interpreted_and_compiled_kernels_agree(monkeypatch):
    documents = [random_method(seed) for seed in range(60)]
    documents += [random_document(seed, "c4.5", confidence=0.25) for seed in range(30)]
    compiled = [shape(fit(document).tree) for document in documents]
    monkeypatch.setattr(engine, "kernels_for", lambda *_: engine.INTERPRETED)
    for document, expected in zip(documents, compiled, strict=True):
        assert shape(fit(document).tree) == expected


def test_the_interpreted_kernels_square_a_large_count_without_overflow(monkeypatch):
    columns = {"x": ["p", "q"] * 25_000, "y": [*"abab" * 12_000, *"ba" * 1_000]}
    document = document_of(columns, confidence=0.25)
    compiled = shape(fit(document).tree)
    monkeypatch.setattr(engine, "kernels_for", lambda *_: engine.INTERPRETED)
    assert shape(fit(document).tree) == compiled and len(compiled) == 3


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_gains_agree_with_scikit_learn(criterion):
    x, y = smooth_data(3, 2000, classes=0 if criterion == "squared_error" else 3)
    tree = fit(document_from(x, y, criterion=criterion, max_depth=5)).tree
    learner = DecisionTreeRegressor if tree.is_regression else DecisionTreeClassifier
    for node in np.flatnonzero(~tree.is_leaf):
        rows = tree.rows(node)
        peer = learner(criterion=criterion, max_depth=1).fit(x[rows], y[rows]).tree_
        below = peer.impurity[1:] @ peer.n_node_samples[1:] / len(rows)
        assert tree.gains[node] == pytest.approx(peer.impurity[0] - below)


@pytest.mark.parametrize("change", [lambda y: y + 10**9, lambda y: y * 1e-9])
def test_shifting_or_scaling_targets_changes_no_split(change):
    x, y = smooth_data(5, 300, classes=6)
    trees = [
        fit(document_from(x // 20, target, criterion="squared_error", max_depth=None)).tree
        for target in (y, change(y))
    ]
    assert [node[:3] for node in shape(trees[0])] == [node[:3] for node in shape(trees[1])]


def test_repeated_rows_count_as_often_as_they_repeat():
    document = random_document(11, "gini")
    whole = fit(document).tree
    rows = np.random.default_rng(1).choice(whole.rows(0), 40)
    written_out = fit(document.with_table(document.table.keeping(rows))).tree
    repeated = grow(whole.data, rows, document.settings)
    assert [n[:3] for n in shape(repeated)] == [n[:3] for n in shape(written_out)]


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.1, 0.7, 0.4),
        (1.0000001, 1.0000002, 1.00000015),
        (1.0, 1.0000005, 1.0000002),
        (0.123456789, 0.2, 0.16172839),
        (1.0, math.nextafter(1.0, 2), 1.0),
        (-1.7e308, 1.7e308, 0.0),
        (1.6e308, 1.7e308, 1.65e308),
    ],
)
def test_threshold(low, high, expected):
    assert threshold_between(low, high) == expected


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2, unique=True)
)
def test_a_threshold_is_inside_its_gap_if_any_float_is(pair):
    low, high = sorted(pair)
    threshold = threshold_between(low, high)
    assert low < threshold < high or (threshold == low and math.nextafter(low, high) == high)


@pytest.mark.parametrize(
    ("rule", "label"),
    [("first", "a"), ("last", "c"), ("parent", "b"), ("prefer:c", "c"), ("prefer:d", "a")],
)
def test_tie_rules_change_only_labels(rule, label):
    # The parent sets b and c ahead of a; only the root then sets b ahead of c.
    columns = {"x": [1] * 3 + [2] * 2 + [3] * 9, "y": [*"abc", *"bc", *"bdddddddd"]}
    plain = fit(document_of(columns)).tree
    tree = fit(document_of(columns, tie_rule=TieRule.parse(rule))).tree
    leaf = tree.find((0, 0))
    assert tree.decisions[leaf].tied == (0, 1, 2)
    assert tree.classes[tree.labels[leaf]] == label
    assert shape(tree) == shape(plain)


def test_what_a_node_never_saw_follows_its_largest_branch():
    columns = {"size": [1, 1, 5, 5, 5, None], "y": [*"aabbb", None]}
    assert fit(document_of(columns)).leaf_of_row[-1] == 2
    columns = {"colour": ["red", "red", "blue", "blue", "new"], "y": [*"aabb", None]}
    assert fit(document_of(columns)).leaf_of_row[-1] == 1


def test_a_chain_two_thousand_levels_deep():
    document = document_of(
        {"x": range(2001), "y": ["ab"[i % 2] for i in range(2001)]}, max_depth=None
    )
    tree = fit(document).tree
    assert tree.depths.max() == 2000
    assert tree.find(tree.address(len(tree) - 1)) == len(tree) - 1
    assert len(set(tree.route(np.arange(2001)))) == 2001
    pruned = replace(document, settings=replace(document.settings, ccp_alpha=0.1))
    assert len(fit(pruned).tree) == 1


def test_min_gain_is_met_by_an_equal_gain():
    columns = {"x": [0] * 5 + [1] * 5, "y": [*"aaaaa", *"aaabb"]}
    assert len(fit(document_of(columns, min_gain=float(Fraction(2, 25)))).tree) == 3
    assert fit(document_of(columns, min_gain=0.0801)).tree.stop(0) == "min_gain"


def test_a_cancelled_search_stops():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        fit(random_document(1), progress)


@pytest.mark.parametrize(
    ("columns", "settings", "cause"),
    [
        ({"x": [], "y": []}, {}, "no rows"),
        ({"x": [1], "y": [None]}, {}, "No row has a value"),
        ({"x": range(51), "y": range(51)}, {}, "50 classes"),
        ({"x": [1, 2], "y": [1e200, 1]}, {"criterion": "squared_error"}, "too large"),
        ({"x": [f"v{i}" for i in range(2001)], "y": [1] * 2001}, {}, "2,001 different"),
    ],
)
def test_a_table_that_grows_no_tree_says_why(columns, settings, cause):
    with pytest.raises(InputError, match=cause):
        fit(document_of(columns, **settings))


@given(
    st.lists(
        st.sampled_from(
            [
                0.0,
                -0.0,
                5e-324,
                1.0,
                1 + 2e-16,
                1 + 4e-16,
                -1 - 2e-16,
                -1.0,
                1.7976931348623157e308,
                math.nan,
            ]
        )
        | st.floats(allow_infinity=False),
        max_size=40,
    )
)
def test_a_column_is_ordered_to_the_last_bit(values):
    ordering = order_numbers(np.array(values))
    levels = sorted({value for value in values if not math.isnan(value)})
    assert ordering.levels.tolist() == [*map(ordering.level, range(ordering.count))] == levels
    assert ordering.ranks.tolist() == [
        BLANK_RANK if math.isnan(v) else levels.index(v) for v in values
    ]
    assert np.all(np.diff(ordering.keys >> RANK_SHIFT) >= 0)


def test_under_gain_ratio_the_winner_leads_then_each_columns_best_by_ratio():
    overtakings = 0
    for seed in range(150):
        tree = fit(random_document(seed, "gain_ratio", max_depth=1, min_gain=0)).tree
        if len(tree) > 1:
            candidates = Candidates(tree, 0)
            listed, columns = list(candidates), len(candidates.scans)
            ratios = [round(one.ratio, 9) for one in listed[:columns]]
            gains = [round(one.gain, 9) for one in listed[columns:]]
            assert listed[0].question == tree.question(0)
            assert (ratios[1:], gains) == (sorted(ratios[1:])[::-1], sorted(gains)[::-1])
            overtakings += ratios[0] < max(ratios)
    assert overtakings

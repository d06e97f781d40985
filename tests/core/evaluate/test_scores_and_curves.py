import math
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.document import cell_edits
from core.evaluate import curves, sampling
from core.evaluate.importance import importances
from core.evaluate.measures import Yardstick
from core.evaluate.scores import Confusion, held_out_scores, training_scores
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from tests.core.edit_sequences import with_random_pins
from tests.tables import document_from, document_of, random_document, smooth_data

LIMITS = {"max_depth": 3, "min_samples_leaf": 12}  # large leaves, so that no two questions tie


@pytest.fixture(params=["gini", "entropy", "squared_error"])
def peers(request):
    """Our fit, scikit-learn's, and the data."""
    is_regression = request.param == "squared_error"
    x, y = smooth_data(3, 500, classes=0 if is_regression else 3)
    document = document_from(x, y, criterion=request.param, **LIMITS)
    document = sampling.set_folds(sampling.hold_out(document, 0.2, 1).document, 4).document
    kind = DecisionTreeRegressor if is_regression else DecisionTreeClassifier
    theirs = kind(criterion=request.param, random_state=0, **LIMITS)
    return fit(document), theirs.fit(x[document.is_training], y[document.is_training]), x, y


def test_scores_and_importances_match_scikit_learn(peers):
    ours, theirs, x, y = peers
    training, test = ours.document.is_training, ours.document.is_test
    for scores, rows in ((training_scores(ours), training), (held_out_scores(ours), test)):
        actual, predicted = y[rows], theirs.predict(x[rows])
        if ours.tree.is_regression:
            assert scores.score == approx(metrics.root_mean_squared_error(actual, predicted))
            assert scores.r_squared == approx(metrics.r2_score(actual, predicted))
            assert scores.baseline == approx(np.mean((actual - y[training].mean()) ** 2) ** 0.5)
            continue
        assert scores.score == approx(metrics.accuracy_score(actual, predicted))
        assert scores.baseline == approx(np.mean(actual == np.bincount(y[training]).argmax()))
        confusion = Confusion(ours, rows)
        assert confusion.counts.tolist() == metrics.confusion_matrix(actual, predicted).tolist()
        precisions, recalls, *_ = metrics.precision_recall_fscore_support(actual, predicted)
        assert (confusion.precisions, confusion.recalls) == (approx(precisions), approx(recalls))
        assert [*confusion.rows_in(0, 1)] == [
            *np.flatnonzero(rows)[(actual == 0) & (predicted == 1)]
        ]
    shares = importances(ours.tree)
    assert [shares[f"x{n}"] for n in range(4)] == approx(theirs.feature_importances_)


def test_the_depth_curve_matches_scikit_learn(peers):
    ours, theirs, x, y = peers
    _, by_depth = validation_curve(
        theirs,
        x,
        y,
        param_name="max_depth",
        param_range=[1, 2, 3],
        cv=sampling.folds_of(ours).parts,
        scoring="neg_root_mean_squared_error" if ours.tree.is_regression else "accuracy",
    )
    assert curves.depth_curve(ours, Progress(), 3).by_fold == approx(np.abs(by_depth.T))


def regrown(document, setting, value, held):
    """Training and held-out scores, from an ordinary fit with these rows as its test rows."""
    marked = cell_edits.leave_out(document, np.flatnonzero(document.is_test)).document
    marked = cell_edits.leave_out(marked, held, out=False).document
    marked = cell_edits.mark_test(marked, held).document
    grown = fit(replace(marked, settings=replace(marked.settings, **{setting: value})))
    return training_scores(grown).score, held_out_scores(grown).score


def with_settings(document, **settings):
    return replace(document, settings=replace(document.settings, **settings))


def with_folds(seed):
    document = with_random_pins(random_document(seed), random.Random(seed))
    document = cell_edits.duplicate_rows(document, np.arange(2)).document
    return sampling.set_folds(sampling.hold_out(document, 0.2, seed).document, 2).document


def assert_is_regrown(document, curve, fold_values):
    folds = sampling.folds_of(fit(document)).parts
    for place, (value, in_folds) in enumerate(zip(curve.values, fold_values, strict=True)):
        expected = regrown(document, curve.setting, value, np.flatnonzero(document.is_test))
        assert (curve.training[place], curve.test[place]) == approx(expected, abs=1e-6)
        expected = [regrown(document, curve.setting, in_folds, held)[1] for _, held in folds]
        assert [scores[place] for scores in curve.by_fold] == approx(expected, abs=1e-6)
        assert curve.place_of(value) == place


@pytest.mark.parametrize("seed", range(25))
def test_one_deep_tree_gives_what_regrowing_does(seed):
    document = with_folds(seed)
    curve = curves.depth_curve(fit(document), Progress())
    assert_is_regrown(document, curve, curve.values)


@pytest.mark.parametrize("setting", ["ccp_alpha", "cp"])
@pytest.mark.parametrize("seed", range(40))
def test_folds_are_pruned_between_a_step_and_the_next(seed, setting):
    document = with_folds(seed)
    curve = curves.pruning_curve(fit(document), Progress(), setting)
    between = [math.sqrt(own * following) for own, following in pairwise(curve.values)]
    assert_is_regrown(document, curve, [*between, 1e9])


@pytest.mark.parametrize(
    ("sample", "step", "most"), [("iris", -2, 2 / 3), ("iris", -1, 1 / 3), ("voting", -1, 0.614)]
)
def test_the_smallest_trees_score_what_so_few_leaves_can(sample, step, most):
    curve = curves.pruning_curve(fit(open_sample(sample)), Progress())
    assert curve.validated[step] == approx(most, abs=5e-4)


@pytest.mark.parametrize("sample", ["iris", "voting", "churn"])
@pytest.mark.parametrize("setting", ["ccp_alpha", "cp"])
def test_a_pruned_tree_has_the_cross_validated_score_of_its_step(sample, setting):
    document = open_sample(sample)
    curve = curves.pruning_curve(fit(document), Progress(), setting)
    for alpha in (*curve.values, *(alpha * 1.01 for alpha in curve.values), 5.0):
        own = curves.as_it_stands(fit(with_settings(document, **{setting: alpha})), Progress())
        assert own.validated == approx([curve.validated[curve.place_of(alpha)]])


@pytest.mark.parametrize("draw_curve", [curves.depth_curve, curves.leaf_size_curve])
@pytest.mark.parametrize("settings", [{"ccp_alpha": 0.3}, {"cp": 0.45}, {"by_hand": True}])
def test_a_limit_s_curve_is_of_trees_that_the_search_grows_unpruned(draw_curve, settings):
    plain = open_sample("iris")
    document = with_settings(plain, **settings)
    curve, expected = (draw_curve(fit(one), Progress()) for one in (document, plain))
    assert curve.by_fold == approx(expected.by_fold)
    assert curves.current_place(curve, document) is None
    used = curves.use_point(document, curve, 1).document
    assert curves.current_place(curve, used) == 1
    assert training_scores(fit(used)).score == approx(curve.training[1])


def test_the_leaf_size_curve(peers):
    ours = peers[0]
    curve, test = curves.leaf_size_curve(ours, Progress()), np.flatnonzero(ours.document.is_test)
    place = curve.place_of(50)
    expected = regrown(ours.document, "min_samples_leaf", 50, test)
    assert (curve.training[place], curve.test[place]) == approx(expected)


@pytest.mark.parametrize(("setting", "choices"), [("max_depth", (2, 1)), ("ccp_alpha", (3, 4))])
def test_the_best_and_the_simplest_within_one_standard_error(setting, choices):
    means = np.array([0.5, 0.75, 0.8, 0.8, 0.71, 0.69])
    accuracy = Yardstick.of(open_sample("iris"))
    curve = curves.Curve(
        setting, [], [], means, None, np.array([means - 0.1, means + 0.1]), accuracy, ""
    )
    assert (curve.best, curve.within_one_error) == choices
    assert curve.band == approx((0.8, 0.7))


@pytest.mark.parametrize("sample", ["iris", "auto_mpg"])
@pytest.mark.parametrize("setting", curves.CURVES)
@pytest.mark.parametrize("settings", [{}, {"cp": 0.05, "max_leaves": 4}])
def test_each_point_has_the_leaves_of_the_tree_that_it_grows(sample, setting, settings):
    document = with_settings(open_sample(sample), **settings)
    curve = curves.CURVES[setting](fit(document), Progress())
    for place, leaves in enumerate(curve.leaves):
        used = curves.use_point(document, curve, place).document
        assert (len(fit(used).tree.leaves), curves.current_place(curve, used)) == (leaves, place)
    assert curve.leaves[curve.by_size].tolist() == sorted(curve.leaves)
    assert min(curve.band) <= curve.validated[curve.within_one_error] <= max(curve.band)


def test_equal_test_targets_have_no_r_squared():
    columns = {"x": range(6), "y": [0.1, 0.1, 0.1, 1, 2, 3]}
    document = document_of(columns, criterion="squared_error")
    grown = fit(cell_edits.mark_test(document, np.arange(3)).document)
    assert held_out_scores(grown).r_squared is None

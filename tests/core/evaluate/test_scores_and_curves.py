import random
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.document import cell_edits
from core.evaluate import curves, sampling
from core.evaluate.scores import Confusion, held_out_scores, importances, training_scores
from core.fit import fit
from core.task import Task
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
    for scores, rows in ((training_scores(ours.tree), training), (held_out_scores(ours), test)):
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
    assert curves.depth_curve(ours, Task(), 3).by_fold == approx(np.abs(by_depth.T))


def regrown(document, setting, value, held):
    """Training and held-out scores, from an ordinary fit with these rows as its test rows."""
    marked = cell_edits.leave_out(document, np.flatnonzero(document.is_test), True).document
    marked = cell_edits.leave_out(marked, held, False).document
    marked = cell_edits.mark_test(marked, held, True).document
    grown = fit(replace(marked, settings=replace(marked.settings, **{setting: value})))
    return training_scores(grown.tree).score, held_out_scores(grown).score


@pytest.mark.parametrize("draw_curve", [curves.depth_curve, curves.pruning_curve])
@pytest.mark.parametrize("seed", range(25))
def test_one_deep_tree_gives_what_regrowing_does(seed, draw_curve):
    document = with_random_pins(random_document(seed), random.Random(seed))
    document = cell_edits.duplicate_rows(document, np.arange(2)).document
    document = sampling.set_folds(sampling.hold_out(document, 0.2, seed).document, 2).document
    curve, folds = draw_curve(fit(document), Task()), sampling.folds_of(fit(document)).parts
    for place, value in enumerate(curve.values):
        expected = regrown(document, curve.setting, value, np.flatnonzero(document.is_test))
        assert (curve.training[place], curve.test[place]) == approx(expected, abs=1e-6)
        expected = [regrown(document, curve.setting, value, held)[1] for _, held in folds]
        assert [scores[place] for scores in curve.by_fold] == approx(expected, abs=1e-6)
        assert curve.place_of(value) == place


def test_the_leaf_size_curve(peers):
    ours = peers[0]
    curve, test = curves.leaf_size_curve(ours, Task()), np.flatnonzero(ours.document.is_test)
    place = curve.place_of(50)
    expected = regrown(ours.document, "min_samples_leaf", 50, test)
    assert (curve.training[place], curve.test[place]) == approx(expected)


@pytest.mark.parametrize(("setting", "choices"), [("max_depth", (2, 1)), ("ccp_alpha", (3, 4))])
def test_the_best_and_the_simplest_within_one_standard_error(setting, choices):
    means = np.array([0.5, 0.75, 0.8, 0.8, 0.71, 0.69])
    curve = curves.Curve(setting, [], means, None, np.array([means - 0.1, means + 0.1]), False, "")
    assert (curve.best, curve.within_one_error) == choices


def test_equal_test_targets_have_no_r_squared():
    columns = {"x": range(6), "y": [0.1, 0.1, 0.1, 1, 2, 3]}
    document = document_of(columns, criterion="squared_error")
    grown = fit(cell_edits.mark_test(document, np.arange(3), True).document)
    assert held_out_scores(grown).r_squared is None

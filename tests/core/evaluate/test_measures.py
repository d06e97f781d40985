from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import balanced_accuracy_score

from core.document.records import Measure
from core.evaluate import curves, sampling
from core.evaluate.measures import Marking, Yardstick, set_measure
from core.evaluate.stability import DRAWS, stability
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.tree.costs import Cost, Costs
from core.tree.grow import grow
from core.tree.pruning import pruned
from tests.tables import document_of

COSTS = {
    "credit": Costs((Cost("bad", "good", Fraction(5)),)),
    "penguins": Costs(
        (Cost("Chinstrap", "Adelie", Fraction(7)), Cost("Adelie", "Gentoo", Fraction(1, 10)))
    ),
}


def judged(sample, measure, **settings):
    document = set_measure(open_sample(sample), measure).document
    document = sampling.set_folds(sampling.hold_out(document, 0.3, 2).document, 3).document
    settings["costs"] = COSTS.get(sample, Costs())
    return replace(document, settings=replace(document.settings, **settings))


def row_by_row(measure, tree, rows):
    actual, said = tree.data.labels[rows], tree.labels[tree.route(rows)]
    if measure is Measure.BALANCED_ACCURACY:
        return balanced_accuracy_score(actual, said)
    costs = tree.settings.costs.matrix(tree.classes)
    if measure is Measure.COST:
        return float(sum(costs[a][s] for a, s in zip(actual, said, strict=True)) / len(rows))
    return np.mean(actual == said)


@pytest.mark.parametrize("setting", curves.CURVES)
@pytest.mark.parametrize("measure", Measure)
@pytest.mark.parametrize(("sample", "for_costs"), [("credit", True), ("penguins", False)])
def test_every_line_of_every_curve_goes_by_the_measure(sample, for_costs, measure, setting):
    ours = fit(judged(sample, measure, grow_for_costs=for_costs))
    curve, training = curves.CURVES[setting](ours, Progress()), ours.tree.rows(0)
    in_folds = curve.values
    if setting in ("cp", "ccp_alpha"):
        in_folds = [*np.sqrt(np.multiply(curve.values[:-1], curve.values[1:])), 1e9]

    def score(value, grown_on, scored):
        tree = pruned(grow(ours.data, grown_on, ours.tree.settings.changed(**{setting: value})))
        return row_by_row(measure, tree, scored)

    test = np.flatnonzero(ours.document.is_test)
    assert curve.training == approx([score(value, training, training) for value in curve.values])
    assert curve.test == approx([score(value, training, test) for value in curve.values])
    for scores, part in zip(curve.by_fold, sampling.folds_of(ours).parts, strict=True):
        assert scores == approx([score(value, *part) for value in in_folds])
    best = min if measure is Measure.COST else max
    assert curve.validated[curve.best] == approx(best(curve.validated))
    assert curve.band[0] == approx(best(curve.band))


def test_balanced_accuracy_leaves_out_a_class_that_is_not_among_the_rows():
    document = document_of({"x": range(5), "y": list("aaabc")})
    document = set_measure(document, Measure.BALANCED_ACCURACY).document
    marking = Marking(Yardstick.of(document), fit(document).data, np.arange(4))
    assert marking.score_of(np.array([0, 0, 2, 1])) == approx((2 / 3 + 1) / 2)


def test_a_tree_without_mistakes_costs_exactly_nothing():
    curve = curves.depth_curve(fit(judged("penguins", Measure.COST)), Progress())
    assert curve.training[-1] == 0


def test_regression_keeps_its_own_score():
    plain, chosen = (
        curves.depth_curve(fit(judged("auto_mpg", measure)), Progress(), 2)
        for measure in (Measure.ACCURACY, Measure.COST)
    )
    assert chosen.yardstick.key == "rmse" and chosen.by_fold == approx(plain.by_fold)


def test_stability_counts_the_first_question_that_pruning_leaves():
    ours = fit(judged("credit", Measure.ACCURACY, cp=0.05))
    draw, training = np.random.RandomState(2), np.flatnonzero(ours.document.is_training)
    ours = fit(replace(ours.document, settings=ours.tree.settings.changed(costs=Costs())))
    samples = (draw.choice(training, len(training)) for _ in range(DRAWS))
    alone = sum(len(pruned(grow(ours.data, rows, ours.tree.settings))) == 1 for rows in samples)
    shares = {one.column: one.share for one in stability(ours, Progress()).columns}
    assert 0 < shares[None] == alone / DRAWS < 1


def test_c4_5_s_depth_curve_drops_the_subtrees_that_each_depth_leaves_idle():
    document = open_sample("credit")
    grown = fit(replace(document, settings=document.settings.updated({"like": "j48"})))
    curve = curves.depth_curve(grown, Progress(), deepest=4)
    trees = [fit(curves.use_point(grown.document, curve, place).document) for place in range(4)]
    assert curve.leaves.tolist() == [len(one.tree.leaves) for one in trees]

import random
from dataclasses import replace
from fractions import Fraction
from itertools import count, permutations

import numpy as np
import pytest
from sklearn import metrics

from core.document import cell_edits, column_edits, cost_edits, tree_edits
from core.document.counts import Counts, set_counts
from core.document.value_edits import rename_value
from core.errors import InputError
from core.evaluate import sampling
from core.evaluate.outcomes import LeafTally
from core.explain import accuracy, outcomes
from core.explain.edits import differences
from core.explain.summary import brief_status, status_line
from core.fit import fit
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from core.table.columns import Kind, Role
from core.teach.lesson_file import load_lesson
from core.tree.costs import Cost, Costs, exact_number
from core.tree.criteria import Criterion
from core.tree.cutoffs import cutoff_beside, cutoff_near, cutoff_past_next
from core.tree.decisions import Decisions
from core.tree.ties import TieKind, TieRule
from tests.tables import document_of, random_document, shape


def costing(document, **typed):
    """A keyword such as a_b is for calling an a row b."""
    costs = [Cost(*names.split("_"), Fraction(amount)) for names, amount in typed.items()]
    return cost_edits.set_costs(document, *costs).document


def held_out(sample, **settings):
    document = sampling.hold_out(open_sample(sample), 0.3, 1).document
    return replace(document, settings=document.settings.changed(**settings))


def three_classes():
    return document_of({"x": range(6), "y": "aaabbc"})


@pytest.mark.parametrize("seed", range(60))
def test_labels_are_those_of_least_exact_cost_and_need_no_new_tree(seed):
    draw, document = random.Random(seed), random_document(seed, "gini", grow_for_costs=False)
    before = fit(document)
    amounts = ["0.1", "0.2", "0.3", "1/3", "2", "1", "999999937/999999929"]
    costs = {pair: Fraction(draw.choice(amounts)) for pair in permutations(document.classes, 2)}
    settings = document.settings.changed(costs=Costs().changed(Cost(*p, costs[p]) for p in costs))
    document = replace(document, settings=settings)
    quick, afresh = before.relabelled(document), fit(document)
    assert quick.leaf_of_row is before.leaf_of_row
    assert shape(quick.tree) == shape(afresh.tree)
    assert quick.predictions.tolist() == afresh.predictions.tolist()
    tree, names = quick.tree, document.classes
    for node in np.flatnonzero(tree.sizes):
        rows = [names[label] for label in tree.data.labels[tree.rows(node)]]
        totals = [sum(costs.get((actual, said), 0) for actual in rows) for said in names]
        assert tree.labels[node] == totals.index(min(totals))
        assert (len(tree.decisions[node].tied) or 1) == totals.count(min(totals))


def test_a_tree_that_is_grown_for_the_costs_is_grown_again_when_they_change():
    plain = costing(three_classes(), a_b=2)
    grown = cost_edits.grow_for_costs(plain, is_on=True).document
    assert fit(plain).relabelled(grown) is None
    assert fit(grown).relabelled(costing(grown, a_b=3)) is None
    assert fit(grown).relabelled(cost_edits.set_positive(grown, "a").document)


@pytest.mark.parametrize(("cutoff", "rows"), [("0.2", 5), ("0.1", 10), ("1/6", 6)])
def test_a_leaf_on_the_cutoff_is_a_tie(cutoff, rows):
    document = document_of({"x": [1] * rows, "y": "n" * (rows - 1) + "y"})
    document = cost_edits.type_cutoff(document, cutoff).document
    assert document.settings.costs == Costs((Cost("y", "n", rows - 1),))
    assert fit(document).tree.decisions[0].tied == (0, 1)


def test_an_ancestor_settles_a_tie_by_less_than_a_float_can_tell():
    counts, parents = np.array([[10**5, 10**5, 1], [1, 1, 0]]), np.array([0, 0])
    costs = Costs().changed(
        Cost(*pair, Fraction(amount))
        for pair, amount in {
            "ab": 10**9,
            "ba": 10**9,
            "ac": 10**9,
            "bc": 10**9,
            "ca": "1.001",
        }.items()
    )
    decisions = Decisions(counts, parents, tuple("abc"), TieRule(TieKind.PARENT), costs, {})
    assert (decisions[1].tied, decisions[1].label) == ((0, 1), 1)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((typed, "not a number") for typed in ("", "five", "nan", "inf", "1/0", "1/2/3", "1e999")),
        ("-1", "negative"),
        ("1e10", "too large"),
        ("1e-10", "too small"),
        ("1e-999999999", "too many digits"),
        ("0." + "3" * 5000, "too many digits"),
    ],
)
def test_a_cost_that_cannot_be_is_refused_with_the_reason(typed, why):
    with pytest.raises(InputError, match=why):
        cost_edits.type_cost(three_classes(), "a", "b", typed)


def test_numbers_are_read_exactly():
    assert [*map(exact_number, ("0.1", " 1 / 6 ", "2,5", "1e-3"))] == [
        *map(Fraction, ("1/10", "1/6", "5/2", "1/1000"))
    ]


def test_the_positive_class_is_the_rarest_in_training_until_one_is_chosen():
    document = document_of({"x": range(5), "y": "aabbb"})
    assert document.positive == 0
    for left_out in ([2], [2, 3]):
        assert cell_edits.leave_out(document, np.array(left_out), out=True).document.positive == 1
    assert cost_edits.set_positive(document, "b").document.positive == 1


def test_balancing_makes_every_class_weigh_the_same_in_all():
    document = cost_edits.balance(three_classes()).document
    weights = document.settings.costs.weights(document.classes)
    assert [weight * size for weight, size in zip(weights, (3, 2, 1), strict=True)] == [6] * 3
    assert cost_edits.make_equal(document).document.settings.costs == Costs()


@pytest.mark.parametrize(
    ("new", "listed"),
    [("z", [["b", "z", "3"], ["c", "b", "4"], ["z", "b", "2"]]), ("c", [["c", "b", "4"]])],
)
def test_costs_follow_a_class_that_is_renamed_or_merged(new, listed):
    document = cost_edits.set_positive(costing(three_classes(), a_b=2, b_a=3, c_b=4), "a").document
    settings = rename_value(document, 1, "a", new).document.settings
    assert (settings.costs.plain(), settings.positive) == (listed, new)


@pytest.mark.parametrize("new", ["7", "yes"])
def test_costs_follow_a_class_that_is_a_number(new):
    document = costing(document_of({"x": range(3), "y": [0, 0, 1]}), **{"1_0": 5})
    assert rename_value(document, 1, "1", new).document.settings.costs.plain() == [[new, "0", "5"]]


def test_costs_follow_a_class_that_another_kind_spells_otherwise():
    document = costing(document_of({"x": range(3), "y": ["0.0", "0.0", "1.0"]}), **{"1_0": 5})
    for kind in (Kind.CATEGORY, Kind.NUMBER):
        document = column_edits.set_kind(document, 1, kind).document
        assert document.settings.costs.matrix(document.classes) == [[0, 1], [5, 0]]


def test_costs_follow_a_class_that_is_renamed_among_the_counts():
    document = Counts.of(open_sample("tied_leaf")).document()
    first, second, *others = document.classes
    document = cost_edits.type_cost(document, first, second, "5").document
    renamed = replace(Counts.of(document), classes=("new", second, *others))
    assert set_counts(document, renamed).document.settings.costs.plain() == [["new", second, "5"]]


@pytest.mark.parametrize(
    "remove",
    [
        lambda document: cell_edits.delete_rows(document, np.array([5])),
        lambda document: cell_edits.set_cell(document, 5, 1, "a"),
        lambda document: rename_value(document, 1, "c", "b"),
    ],
)
def test_losing_a_class_never_leaves_costs_that_cannot_be_used(remove):
    weighed = cost_edits.grow_for_costs(costing(three_classes(), a_b=0), is_on=True).document
    after = remove(weighed).document
    assert (after.settings.grow_for_costs, after.settings.costs) == (False, weighed.settings.costs)
    assert remove(costing(weighed, b_a=0)).document.settings.costs == Costs()


def test_another_target_starts_afresh():
    document = cost_edits.set_positive(costing(three_classes(), a_b=2), "a").document
    settings = column_edits.set_role(document, 0, Role.TARGET).document.settings
    assert (settings.costs, settings.positive) == (Costs(), "")


def test_costs_wait_while_the_target_is_scored_as_a_number():
    document = before = costing(document_of({"x": range(3), "y": [0, 0, 1]}), **{"1_0": 5})
    for criterion in (Criterion.SQUARED_ERROR, Criterion.GINI):
        document = tree_edits.change_setting(document, "criterion", criterion).document
        assert ("by cost" in brief_status(fit(document))) == (criterion is Criterion.GINI)
    assert document.settings == before.settings


def test_they_are_saved_and_the_journal_can_word_them(tmp_path):
    plain = document_of({"x": range(3), "y": ["none", "some", "some"]})
    document = cost_edits.set_positive(costing(plain, none_some="7/3"), "none").document
    save_project(document, tmp_path / "a.leafwise")
    assert load_project(tmp_path / "a.leafwise").settings == document.settings
    assert list(differences(plain, document)) == [
        "Costs: equal costs → 7/3 for calling none some",
        "Positive class: automatic → none",
    ]


def lesson_with(tmp_path, settings):
    text = f'title = "T"\ntable = "sample:credit"\n{settings}\n[[step]]\ntext = "Look."\n'
    (tmp_path / "lesson.toml").write_text(text, "utf-8")
    return load_lesson(tmp_path / "lesson.toml")


def test_a_lesson_sets_them(tmp_path):
    given = 'settings = {costs = [["good", "bad", 0.1]], positive = "good", grow_for_costs = true}'
    settings = lesson_with(tmp_path, given).document.settings
    assert settings.costs == Costs((Cost("good", "bad", Fraction(1, 10)),))
    assert (settings.positive, settings.grow_for_costs) == ("good", True)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("costs = 5", "Costs are a list"),
        ('costs = [["bad", "god", 5]]', "no class “god”"),
        ('positive = "god"', "no class “god”"),
        ('costs = [["bad", "good", 0], ["good", "bad", 0]]', "cannot all be 0"),
    ],
)
def test_a_lesson_with_bad_costs_is_refused(tmp_path, given, why):
    with pytest.raises(InputError, match=why):
        lesson_with(tmp_path, f"settings = {{ {given} }}")


def test_the_baseline_is_the_cheapest_single_answer_whatever_the_root_is_called():
    document = costing(open_sample("credit"), bad_good=5)
    grown = fit(tree_edits.choose_label(document, fit(document).tree, 0, "good").document)
    assert "guesses bad, the one answer that costs least" in accuracy.about_the_scores(grown)
    assert "always guessing bad: 300 of 1,000" in status_line(grown)
    assert brief_status(grown).endswith("cost 1,500 · baseline cost 700")


@pytest.mark.parametrize("depth", [0, 1, 3, None])
@pytest.mark.parametrize("positive", ["bad", "good"])
@pytest.mark.parametrize("is_test", [False, True])
def test_the_roc_curve_is_scikit_learns(depth, positive, is_test):
    grown = fit(held_out("credit", max_depth=depth, positive=positive))
    tally = LeafTally(grown, is_test=is_test)
    actual = grown.data.labels[tally.among] == grown.tree.classes.index(positive)
    ranks = grown.tree.probabilities[grown.leaf_of_row[tally.among], tally.positive]
    across, up, cutoffs = metrics.roc_curve(actual, ranks, drop_intermediate=False)
    assert tally.roc.area == pytest.approx(metrics.roc_auc_score(actual, ranks), abs=1e-12)
    assert tally.roc.false_rates == pytest.approx(across)
    assert tally.roc.true_rates == pytest.approx(up)
    assert tally.roc.probabilities.tolist() == cutoffs[1:].tolist()


@pytest.mark.parametrize("sample", ["credit", "penguins"])
def test_the_scores_are_scikit_learns(sample):
    grown = fit(cost_edits.balance(held_out(sample, max_depth=2)).document)
    tally, matrix = LeafTally.of(grown), grown.tree.settings.costs.matrix(grown.tree.classes)
    actual, said = grown.data.labels[tally.among], grown.predictions[tally.among]
    own, theirs = tally.own, (actual == tally.positive, said == tally.positive)
    assert own.cost == sum(matrix[a][s] for a, s in zip(actual, said, strict=True))
    assert [own.precision.share, own.recall.share, own.f1.share] == pytest.approx(
        metrics.precision_recall_fscore_support(*theirs, average="binary")[:3]
    )
    assert own.specificity.share == metrics.recall_score(*theirs, pos_label=False)
    plain = fit(cost_edits.make_equal(grown.document).document)
    assert tally.by_majority.accuracy == LeafTally.of(plain).own.accuracy


def test_totals_share_one_format():
    assert outcomes.totals_text(Fraction(190), Fraction(2640)) == ["190", "2,640"]
    assert outcomes.totals_text(Fraction(400, 3), Fraction(210)) == ["133.3", "210.0"]
    assert outcomes.totals_text(Fraction(1191, 2), Fraction(1360)) == ["595.5", "1,360.0"]
    assert outcomes.totals_text(Fraction("1267.75"), Fraction(29)) == ["1,267.75", "29.00"]


def test_only_a_perfect_ranking_has_an_area_of_one():
    areas = [outcomes.area_text(area) for area in (0.994, 0.9963, 1)]
    assert areas == ["area 0.99", "area 0.9963", "area 1.00"]


@pytest.mark.parametrize("place", np.linspace(0, 1, 41).tolist())
def test_a_dragged_cutoff_is_the_simplest_fraction_nearby(place):
    low, high = Fraction(max(place - 0.003, 0)), Fraction(min(place + 0.003, 1))
    tried = (Fraction(part, whole) for whole in count(2) for part in range(1, whole))
    assert cutoff_near(place, 0.003) == next(one for one in tried if low < one < high)


def test_the_cutoff_steps_between_the_leaves():
    leaves, cutoff, stops = np.array([0, 1 / 5, 1 / 5, 1 / 3, 1]), Fraction(1, 2), []
    for upwards in (False, False, False, False, True, True, True, True):
        stops.append(str(cutoff := cutoff_past_next(cutoff, leaves, upwards=upwards)))
    assert stops == ["1/4", "1/6", "0", "0", "1/6", "1/4", "1/2", "1"]
    assert cutoff_beside(1 / 3, leaves, above=False) == Fraction(1, 4)

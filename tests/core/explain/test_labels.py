"""Every label explains itself: by counts, by costs, in a tie, and by hand."""

from dataclasses import replace
from fractions import Fraction

import pytest

from core.document import column_edits, tree_edits
from core.explain import labels, pooling
from core.explain.cards import card
from core.explain.rules import rules
from core.explain.trace import about_the_leaf, trace
from core.fit import fit
from core.table.columns import Role
from core.teach.leaf_exercises import compare_two, give_the_label
from core.tree.costs import Cost, Costs
from core.tree.ties import TieRule
from tests.tables import document_of

# Leaf #2 holds two bad and six good; leaf #3, three bad.
LOANS = {"age": [1] * 8 + [2] * 3, "risk": ["bad"] * 2 + ["good"] * 6 + ["bad"] * 3}


def costing(columns, *costs, rule="first"):
    document = document_of(columns)
    listed = Costs(tuple(Cost(actual, said, Fraction(cost)) for actual, said, cost in costs))
    settings = replace(document.settings, costs=listed, tie_rule=TieRule.parse(rule))
    return fit(replace(document, settings=settings))


def labelled(grown, node, label):
    return fit(tree_edits.choose_label(grown.document, grown.tree, node, label).document)


def test_two_classes_are_worked_as_cost_times_probability():
    worked = labels.worked_label(costing(LOANS, ("bad", "good", 5)).tree, 1)
    assert worked.shares == "Probabilities: bad\u00a02/8, good\u00a06/8"
    assert [cost.line for cost in worked.costs] == [
        "Saying bad costs 1 × 6/8 = 0.7500",
        "Saying good costs 5 × 2/8 = 1.2500",
    ]
    assert worked.verdict == "It says bad, which costs least, though more of its rows are good."


def test_many_classes_add_a_term_for_each_mistake_and_keep_costs_exact():
    columns = {"x": [1] * 6, "y": [*"aaabbc"]}
    tree = costing(columns, ("c", "a", "7/3"), ("b", "a", "0.5")).tree
    assert [cost.line for cost in labels.worked_label(tree, 0).costs] == [
        "Saying a costs 0.5 × 2/6 + 7/3 × 1/6 = 0.5556",
        "Saying b costs 1 × 3/6 + 1 × 1/6 = 0.6667",
        "Saying c costs 1 × 3/6 + 1 × 2/6 = 0.8333",
    ]


@pytest.mark.parametrize(
    ("rule", "ending"),
    [
        ("first", "bad is first in class order."),
        ("last", "good is last in class order."),
        ("prefer:good", "it prefers good."),
        ("parent", "bad costs less in node #1."),
    ],
)
def test_a_tie_of_costs_is_not_called_a_tie_of_counts(rule, ending):
    tree = costing(LOANS, ("bad", "good", 3), rule=rule).tree
    assert labels.why_this_label(tree, 1) == (
        f"The labels bad and good cost the same. The tie rule decided: {ending}"
    )


def test_a_label_chosen_by_hand_is_set_against_the_majority_and_the_cheapest():
    grown = costing(LOANS, ("bad", "good", 5))
    assert labels.why_this_label(labelled(grown, 1, "good").tree, 1) == (
        "You chose good. No label makes fewer mistakes. "
        "On these rows it costs 10 in all, against 6 for bad."
    )
    assert labels.why_this_label(labelled(grown, 1, "bad").tree, 1) == (
        "You chose bad. That makes 4 more mistakes than good. No label costs less."
    )


def test_cards_rules_and_traces_say_when_a_label_is_not_the_majority():
    grown = costing(LOANS, ("bad", "good", 5))
    assert (card(grown, 1).badges, card(grown, 2).badges) == (("not the majority",), ())
    assert ["label of least cost" in rule for rule in rules(grown.tree)] == [True, False]
    outcome = trace(grown, {grown.table.features[0].id: "1"}).outcome
    assert all("costs least" in text for text in (outcome, about_the_leaf(grown.tree, 1)))


def test_nodes_with_one_vector_can_have_two_labels():
    grown = costing({"x": [1, 1, 1, 2, 2, 2], "y": [*"aabaab"]})
    assert "labels differ (a and b)" in pooling.comparison(labelled(grown, 2, "b").tree, [1, 2])


def test_an_exercise_gives_the_costs_diagnoses_the_majority_and_works_them():
    tree = costing(LOANS, ("bad", "good", 5)).tree
    exercise = give_the_label(tree, 1, TieRule())
    stated = "Saying good for a row that is bad costs 5. Any other mistake costs 1."
    assert stated in exercise.given and stated in compare_two(tree, [1, 2], 0).given
    assert "the label is the one that costs least" in exercise.judge("good").feedback
    assert "#2: Saying good costs 5 × 2/8 = 1.2500" in exercise.working


def test_an_exercise_on_a_chosen_label_says_that_it_was_chosen():
    exercise = give_the_label(labelled(costing(LOANS), 1, "bad").tree, 1, TieRule())
    assert "Leaf #2 was given the label bad by hand." in exercise.given
    assert "chosen by hand stands" in exercise.judge("good").feedback


@pytest.mark.parametrize(("old", "new"), [("bad", "poor"), ("bad", "good"), ("good", "fine")])
def test_a_chosen_label_follows_its_class(old, new):
    document = labelled(costing(LOANS), 0, "bad").document
    renamed = column_edits.rename_category(document, document.table.target.id, old, new).document
    assert fit(renamed).tree.pins[0].label == (new if old == "bad" else "bad")


def test_a_chosen_label_outlasts_a_renamed_answer_on_its_way():
    document = labelled(costing({"x": [*"ppqq"], "y": [*"aabb"]}), 1, "b").document
    renamed = column_edits.rename_category(document, document.table.features[0].id, "p", "o")
    assert fit(renamed.document).tree.prediction(1) == "b"


def test_a_chosen_label_sleeps_while_its_class_is_gone():
    pins = labelled(costing(LOANS), 0, "bad").document.pins
    without = fit(replace(document_of({"age": [1, 2], "risk": ["good", "fair"]}), pins=pins))
    assert without.sleeping_pins == list(pins)


def test_a_chosen_label_does_not_pass_to_another_target():
    document = labelled(costing({"x": [*"aabb"], "y": [*"abbb"]}), 0, "a").document
    other = column_edits.set_role(document, document.table.features[0].id, Role.TARGET)
    assert other.document.pins == ()

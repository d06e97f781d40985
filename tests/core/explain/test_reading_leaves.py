import random
import re
from dataclasses import replace
from fractions import Fraction
from operator import ge, gt, le, lt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.document import cell_edits, tree_edits
from core.document.counts import Counts
from core.explain import cards, pooling, summary
from core.explain import node as about
from core.explain.likelihood import Likelihood
from core.explain.rows import Derived, Sort, rows_in_view
from core.explain.rules import rules
from core.explain.trace import trace, typed_values
from core.explain.veil import Veil, VisibleTree
from core.fit import fit
from core.formats.samples import open_sample
from core.table.columns.numbers import ThresholdQuestion
from core.table.entry import CellError
from core.tree.ties import TieRule
from tests.core.edit_sequences import with_random_pins
from tests.tables import document_of, random_method


def from_counts(classes, *leaves):
    return fit(Counts(tuple(classes), tuple("ABC"[: len(leaves)]), leaves).document())


@pytest.mark.parametrize(
    ("classes", "counts", "ending"),
    [
        (
            ("Low", "Moderate", "High"),
            (18, 14, 8),
            "(0.4500, 0.3500, 0.2000), predicted label Low.",
        ),
        (("A", "B"), (14, 6), "(0.7000, 0.3000), predicted label A."),
        (("Red", "Blue", "Green"), (6, 9, 5), "(0.3000, 0.4500, 0.2500), predicted label Blue."),
        (("A", "B"), (1, 31), "(0.0313, 0.9688), predicted label B."),
    ],
)
def test_a_leaf_given_as_counts(classes, counts, ending):
    report = about.report(from_counts(classes, counts).tree, 0)
    assert report == f"Class order ({', '.join(classes)}): probabilities {ending}"


def test_what_a_label_hides():
    assert "22 of the 40 rows are not Low" in about.why_this_prediction(
        fit(open_sample("inspections")), 0
    )
    assert pooling.comparison(fit(open_sample("service_requests")).tree, [1, 2]) == (
        "They share one label, Routine, but not one vector: the share of Routine runs from "
        "0.6000 to 0.7000, and differs by 0.1000."
    )


@pytest.mark.parametrize(
    ("leaves", "pooled", "working"),
    [
        (((12, 8), (56, 24)), Fraction(68, 100), "(12 + 56) / (20 + 80) = 68/100 = 0.6800"),
        (((15, 10), (42, 18)), Fraction(57, 85), "(15 + 42) / (25 + 60) = 57/85 = 0.6706"),
    ],
)
def test_pooled_against_averaged(leaves, pooled, working):
    found = pooling.Pool(from_counts("XY", *leaves).tree, [1, 2]).combined()[0]
    assert (found.pooled, found.pooled_working) == (pooled, working)
    assert found.average == Fraction(65, 100) and found.average_working.endswith("/ 2 = 0.6500")


def test_pooling_counts_each_row_once():
    tree = fit(open_sample("pooling")).tree
    assert pooling.Pool(tree, [1, 2]).weights == "Weights: #2 20/100 = 0.2 and #3 80/100 = 0.8."
    nested = pooling.Pool(tree, [2, 0])
    assert nested.size == 100 and nested.note.startswith("#3 lies inside")


def test_pooling_means():
    tree = fit(document_of({"x": [1, 1, 1, 2], "y": [1, 2, 3, 10]}, criterion="squared_error")).tree
    (found,) = pooling.Pool(tree, [1, 2]).combined()
    assert (found.pooled, found.average) == (4, 6)
    assert pooling.comparison(tree, [1, 2]).endswith("differ by 8.")


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("first", "X is first in class order"),
        ("last", "Y is last in class order"),
        ("parent", "Y is ahead in node #1"),
        ("prefer:Y", "it prefers Y"),
        ("prefer:Z", "Z is not among them, and X is first in class order"),
    ],
)
def test_why_a_tied_leaf_has_its_label(rule, reason):
    document = from_counts("XYZ", (2, 2, 1), (0, 3, 0)).document
    grown = fit(tree_edits.change_setting(document, "tie_rule", TieRule.parse(rule)).document)
    expected = f"X and Y tie at 2 rows each. The tie rule decided: {reason}."
    assert about.why_this_prediction(grown, 1) == expected


def test_a_review_cutoff_marks_leaves_below_it_only():
    grown = fit(tree_edits.set_review_cutoff(open_sample("service_requests"), 0.7).document)
    badges = [cards.card(grown, node).badges for node in range(3)]
    assert badges == [(), ("mixed: review",), ()]
    assert "1 leaf, with 25 training rows" in summary.review_line(grown)


def test_a_veil_hides_a_card_until_it_is_revealed():
    churn, veil = fit(open_sample("churn")), Veil(labels=True, vectors=True)

    def leaf(veil):
        return (
            VisibleTree(churn, veil)
            .contents(show=cards.USUAL_PARTS ^ {cards.Part.COUNTS, cards.Part.PROPORTIONS})[2]
            .card
        )

    shown = leaf(Veil())
    assert (shown.title, shown.figures, shown.names) == ("stay", "0.00, 1.00", "D, E, F")
    assert leaf(veil) == cards.Card("#3", "?", is_hidden=True)
    assert leaf(veil.revealing((1,))) == shown
    assert leaf(replace(veil, locked=True).revealing((1,))) == leaf(veil)


@pytest.mark.parametrize(("count", "size"), [(2, 3), (0, 4), (4, 4), (200, 300), (1, 10**6)])
def test_the_likelihood_peaks_at_count_over_n(count, size):
    likelihood = Likelihood("A", count, size)
    p, relative = likelihood.curve()
    assert (p[relative.argmax()], relative.max()) == (approx(count / size), approx(1))
    if size <= 300:
        at_peak, at_half = (
            p**count * (1 - p) ** (size - count) for p in (Fraction(count, size), Fraction(1, 2))
        )
        assert likelihood.relative(np.array([0.5]))[0] == approx(float(at_half / at_peak))


def test_a_trace_tells_each_step():
    churn = fit(open_sample("churn"))
    walk = trace(churn, typed_values(churn.table, 6))
    assert walk.steps == [
        "#1 visits ≤ 3?  It is 2: yes.",
        "#2 late_payment ≤ 0.5?  It is 1: no (1).",
    ]
    assert walk.outcome.endswith("(1.0000, 0.0000), predicted label churn.")
    with pytest.raises(CellError, match="“often” is not a number"):
        trace(churn, {1: "often"})


@pytest.mark.parametrize(("typed", "unseen"), [("Snow", "“Snow”"), ("", "a blank")])
def test_a_trace_says_when_it_takes_the_largest_branch(typed, unseen):
    tennis = fit(open_sample("play_tennis"))
    first = trace(tennis, {tennis.table.named("Outlook").id: typed}).steps[0]
    assert first.endswith(f"never saw {unseen}, so the case follows its largest branch: Rain.")


def holds(condition, table, row):
    """Reads one condition of a rule from its words alone."""
    condition = condition.strip("()")
    column = table.named(re.search(r"x\d", condition)[0])
    value = column.value(row)
    if condition.endswith("is not blank"):
        return value is not None
    if " is " in condition:
        return ("blank" if value is None else value) in re.split(", | or ", condition[6:])
    if value is None:
        return condition.endswith(" or blank")
    comparison = condition.removesuffix(" or blank").replace("≤", "<=").replace("≥", ">=")
    comparison = comparison.replace(" = ", " == ")
    if column.holds_amounts:
        return eval(re.sub(r"x\d", repr(value), comparison))
    tests = {"up to": le, "to": le, "above": gt, "after": gt, "from": ge, "at least": ge}
    tests |= {"no earlier than": ge, "but before": lt, "before": lt, "below": lt}
    _, *ends = re.split(f" ({'|'.join(tests)}) ", comparison)
    return all(
        tests[word](column.values[row], column.scale.place_of(end))
        for word, end in zip(ends[::2], ends[1::2], strict=True)
    )


def assert_rules_pick_out_their_rows(grown):
    lines = list(rules(grown.tree))
    assert len(lines) == len(grown.tree.leaves)
    for line in lines:
        number, conditions = re.match(r"#(\d+): (?:If (.*), then|Always) predict", line).groups()
        conditions = conditions.split(" and ") if conditions else []
        assert len({re.search(r"x\d", one)[0] for one in conditions}) == len(conditions)
        assert {*grown.tree.rows(int(number) - 1)} == {
            row
            for row in grown.tree.rows(0)
            if all(holds(one, grown.table, row) for one in conditions)
        }


@given(st.integers(0, 10**6))
def test_each_rule_picks_out_just_the_rows_of_its_leaf(seed):
    assert_rules_pick_out_their_rows(
        fit(with_random_pins(random_method(seed, is_pruned=True), random.Random(seed)))
    )


@pytest.mark.parametrize(("side", "threshold"), [(0, 9.0), (1, 0.0)])
def test_rules_below_a_pinned_threshold_that_parts_only_the_blanks(side, threshold):
    document = document_of({"x0": [1, 2, 5, 6, None], "y": [*"aabbc"]}, by_hand=True)
    for node, question in ((0, (3.0, side)), (1 + side, (threshold, 1 - side))):
        pinned = ThresholdQuestion(0, "x0", *question)
        document = tree_edits.pin(document, fit(document).tree, node, pinned).document
    assert_rules_pick_out_their_rows(fit(document))
    assert any("If x0 is blank, then predict c" in line for line in rules(fit(document).tree))


def test_test_rows_in_a_node():
    document = cell_edits.mark_test(open_sample("iris"), np.array([0, 1, 50])).document
    grown = fit(document)
    assert [about.held_out_counts(grown, node) for node in range(3)] == [
        [2, 1, 0],
        [2, 0, 0],
        [0, 1, 0],
    ]
    assert about.about_its_test_rows(grown, 0).endswith("right for 0 of the 3 test rows here.")


def test_the_description_for_a_screen_reader():
    assert summary.description(fit(open_sample("churn")).tree) == (
        "6 rows (churn 2, stay 4). First question: visits ≤ 3. 3 leaves."
    )


@pytest.mark.parametrize(
    ("sort", "rows"),
    [
        (Sort(0), [3, 0, 2, 1]),
        (Sort(0, True), [0, 2, 3, 1]),
        (Sort(1, True), [2, 3, 0, 1]),
        (Sort(Derived.PROBABILITY), [0, 2, 1, 3]),
        (Sort(99), [0, 1, 2, 3]),
    ],
)
def test_sorting_the_view_keeps_equal_rows_in_order_and_blanks_last(sort, rows):
    grown = fit(document_of({"x": [10, None, 10, 9], "y": [*"aabb"]}))
    assert rows_in_view(grown.table, grown, sort, None).tolist() == rows

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from core.document import cell_edits, tree_edits
from core.errors import InputError
from core.explain import by_hand
from core.explain.arithmetic import WorkedSplit
from core.explain.flips import Effect, effect_of, flips
from core.explain.splits import regrouped, scored, verdict
from core.explain.thresholds import ThresholdLine, histogram
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.table.columns.numbers import ThresholdQuestion
from core.tree.candidates import Candidates
from core.tree.costs import Cost, Costs
from core.tree.criteria import Criterion
from core.tree.node_search import NodeSearch
from tests.oracle import Oracle, bare
from tests.tables import document_of, noisy_table, random_document, random_method

SEEDS = st.integers(0, 10**6)


def root_of(document):
    return Candidates(fit(document).tree, 0)


def calculated(formula):
    """As a calculator would read it."""
    for mark, python in {"−": "-", "×": "*", "²": "**2", "log₂": "log2", ",": ""}.items():
        formula = formula.replace(mark, python)
    return eval(formula, {"log2": math.log2})


@pytest.mark.parametrize("seeds", [range(60), range(60, 120)])
@pytest.mark.parametrize("drawn", [random_document, random_method])
def test_each_line_of_working_adds_up_and_agrees_with_the_oracle(drawn, seeds):
    for document in map(drawn, seeds):
        candidates, oracle = root_of(document), Oracle(document)
        for one in list(candidates)[:: candidates.count // 4 + 1]:
            check_working(candidates, oracle, one)


def check_working(candidates, oracle, one):
    (option,) = (own for own in oracle.options(oracle.rows) if own.question == bare(one.question))
    figures = []
    for _, how in WorkedSplit(candidates.tree, 0, one.question).steps(one.cuts):
        *sides, last = (calculated(s) for s in how.split(" = ") if not re.search("[Σ…]", s))
        assert sides == approx([last] * len(sides), abs=2e-3, rel=2e-3), how
        figures.append(last)
    whole, branches = oracle.impurity(oracle.rows), [rows for rows in option.branches if rows]
    expected = [
        oracle.as_shown(oracle.impurity(rows), rows) for rows in [oracle.rows, *branches[:12]]
    ]
    expected += [oracle.as_shown(figure) for figure in (whole - option.gain, option.gain)]
    assert figures[: len(expected)] == approx(expected, abs=5.1e-5)
    again = scored(candidates, one.question)
    assert again.gain == approx(float(option.gain))
    if candidates.by_ratio:
        assert [figures[-1], one.ratio, again.ratio] == approx([option.ratio] * 3, abs=5.1e-5)
    assert candidates.has_enough_rows(one) and verdict(candidates, one)


def test_mistakes_are_worked_as_counts():
    tree = fit(document_of({"x": range(6), "y": [*"aabbab"]}, criterion="mistakes")).tree
    steps = WorkedSplit(tree, 0, tree.question(0)).steps()
    assert [how for _, how in steps] == [
        "6 − 3 = 3",
        "2 − 2 = 0",
        "4 − 3 = 1",
        "0 + 1 = 1",
        "3 − 1 = 2",
    ]
    candidates = Candidates(tree, 0)
    assert verdict(candidates, candidates[1]) == "Loses to x ≤ 1.5 by 1 mistake."


def test_weighted_working_starts_from_the_counts():
    costs = Costs((Cost("b", "a", Fraction(5)),))
    document = document_of({"x": range(4), "y": [*"aaba"]}, costs=costs, grow_for_costs=True)
    tree = fit(document).tree
    assert WorkedSplit(tree, 0, tree.question(0)).steps()[0] == (
        "Before the question: counts × weights (3 × 1, 1 × 5) = (3, 5)",
        "1 − (3/8)² − (5/8)² = 15/32 = 0.4688",
    )


def test_the_churn_working_is_in_fractions():
    tree = fit(open_sample("churn")).tree
    assert [how for _, how in WorkedSplit(tree, 0, tree.question(0)).steps()] == [
        "1 − (2/6)² − (4/6)² = 4/9 = 0.4444",
        "1 − (2/3)² − (1/3)² = 4/9 = 0.4444",
        "1 − (3/3)² = 0",
        "3/6 × 4/9 + 3/6 × 0 = 2/9 = 0.2222",
        "4/9 − 2/9 = 2/9 = 0.2222",
    ]


@given(SEEDS)
def test_a_verdict_says_tie_or_loss_as_the_oracle_does(seed):
    document = random_document(seed)
    candidates, oracle = root_of(document), Oracle(document)
    if candidates.count and candidates.impurity and (winners := oracle.winners(oracle.rows)):
        winner, *rivals = winners
        for one in list(candidates)[:12]:
            said = verdict(candidates, one)
            if bare(one.question) == winner.question:
                assert said.startswith("Tied with") == bool(rivals)
            elif bare(one.question) in [rival.question for rival in rivals]:
                assert said.startswith("Ties with")
            elif not said.startswith("Not compared by ratio"):
                gap = winner.ratio - one.ratio if candidates.by_ratio else winner.gain - one.gain
                stated = re.match(r"Loses to .* by (\S+) (in gain|mistake)", said)[1]
                assert float(stated) == approx(oracle.as_shown(gap), abs=5.1e-5)


@pytest.mark.parametrize(
    ("x", "y", "rule"),
    [
        ([1, 2, 3], "aba", "the lower threshold wins"),
        ([1, 2, None, None], "abab", "sending blanks to “no” is tried first"),
        ([1, 2, None], "abc", "sending blanks to “no” is tried first"),
        ([*"pqr"], "abc", "first in category order wins"),
    ],
)
def test_the_rule_that_broke_a_tie(x, y, rule):
    assert rule in verdict(root_of(document_of({"x": x, "y": [*y]})), None)


def test_the_margin_over_another_column():
    assert verdict(root_of(open_sample("play_tennis")), None) == (
        "Beats Humidity, the best on another column, by 0.0949 in gain."
    )


def test_moving_a_category_across():
    candidates = root_of(document_of({"x": ["p", "q", "r", None], "y": [*"abbb"]}))
    question = candidates.winner.question
    assert regrouped(candidates, question, None).groups == (("p", None), ("q", "r"))
    assert regrouped(candidates, question, "p") is None


@given(SEEDS)
def test_the_threshold_line_has_each_gap_at_its_best(seed):
    document = random_document(seed)
    candidates, oracle = root_of(document), Oracle(document)
    options = oracle.options(oracle.rows)
    for scan in (scan for scan in candidates.scans if scan.column.kind == "number"):
        line, gains = ThresholdLine(candidates, scan), {}
        for option in options:
            if option.question["column"] == scan.column.name and "threshold" in option.question:
                gains.setdefault(option.question["threshold"], []).append(option.gain)
        assert len(line) == len(gains)
        values = {row: v for row in oracle.rows if (v := scan.column.value(row)) is not None}
        for position, (threshold, own) in enumerate(gains.items()):
            one = line.candidate(position)
            assert (one.question.threshold, one.gain) == (threshold, approx(float(max(own))))
            assert line.steps()[1][2 * position] == approx(oracle.as_shown(one.weighted_impurity))
            assert line.position_at(threshold) == line.position_of(one.question) == position
            below = max(v for v in values.values() if v <= threshold)
            above = min(v for v in values.values() if v > threshold)
            assert line.nearest_values(position) == (below, above)
            assert {*line.nearest_rows(position)} == {
                row for row in values if values[row] in (below, above)
            }
        if gains:
            assert (line.position_at(-99), line.position_at(99)) == (0, len(line) - 1)
            assert line.steps()[1].min() == approx(
                oracle.as_shown(candidates.impurity - float(max(map(max, gains.values()))))
            )
            assert line.histogram.counts.sum() == len(values)


def test_a_histogram_matches_numpy():
    values = np.random.default_rng(1).normal(size=300)
    counts, edges = np.histogram(values, 12)
    found = histogram(values, bins=12)
    assert (found.counts[0].tolist(), found.edges) == (counts.tolist(), approx(edges))


def as_read(question):
    """Leaves out what a question's wording does not show."""
    if question is None:
        return None
    return question.name if getattr(question, "multiway", False) else question.text


def best_at_the_root(document):
    tree = fit(document).tree
    if tree.stop(0) == "no_fewer_mistakes":
        return Candidates(tree, 0).winner.question
    return tree.question(0)


@pytest.mark.parametrize("seed", range(60))
def test_flips_are_exactly_those_that_refitting_finds(seed):
    grown = fit(random_document(seed, max_depth=2, min_gain=0, min_samples_split=2))
    # Below the root, C4.5 also reads rows outside the node, which the refitting would not have.
    node = 0 if grown.tree.settings.criterion == "c4.5" else seed % min(len(grown.tree), 2)
    rows, target = grown.tree.rows(node), grown.table.target
    outside = np.setdiff1d(np.arange(len(grown.table)), rows)
    alone = cell_edits.leave_out(grown.document, outside).document
    before, expected = best_at_the_root(alone), {}
    for row in rows.tolist() if len(rows) > 1 else ():
        edits = {c: cell_edits.set_cell(alone, row, target.id, c) for c in grown.tree.classes}
        edits[None] = cell_edits.delete_rows(alone, np.array([row]))
        for label, edit in edits.items():
            after = best_at_the_root(edit.document)
            if as_read(after) != as_read(before):
                expected[row, label] = after
    assert {(f.row, f.label): f.question for f in flips(grown, node, Progress())} == expected


@pytest.mark.parametrize("seed", range(24))
def test_rows_that_share_a_search_flip_as_each_would_alone(seed):
    kinds = [[0, 0, 0], [0, 3, 0], [12, 4, 0]][seed % 3]
    document = noisy_table(seed, 40, kinds, 2 + seed % 4, is_messy=seed % 2 == 0)
    criterion = [Criterion.GINI, Criterion.ENTROPY, Criterion.MISTAKES][seed // 3 % 3]
    settings = document.settings.changed(criterion=criterion, min_samples_leaf=1 + seed // 18)
    grown = fit(replace(document, settings=settings))
    search = NodeSearch(grown.tree, np.arange(40), 40, None)
    before, expected = search.best_question(), {}
    for row, (label, name) in product(range(40), enumerate(grown.tree.classes)):
        if effect_of(before, after := search.best_question(row, label)):
            expected[row, name] = after
    assert {
        (f.row, f.label): f.question for f in flips(grown, 0, Progress()) if f.label
    } == expected


def test_the_rows_that_flip_churn():
    churn = fit(open_sample("churn"))
    found = [flip for flip in flips(churn, 0, Progress()) if flip.label]
    assert [(flip.action(churn), flip.question.text, flip.effect) for flip in found] == [
        ("F → churn", "late_payment ≤ 0.5", Effect.NEW_COLUMN),
        ("B → stay", "visits ≤ 1.5", Effect.MOVED),
        ("D → churn", "visits ≤ 4.5", Effect.MOVED),
        ("E → churn", "visits ≤ 1.5", Effect.MOVED),
    ]
    for flip in flips(churn, 0, Progress()):
        assert fit(flip.edit(churn).document).tree.question(0) == flip.question


@given(SEEDS, st.sampled_from([None, 0, 0.03]))
def test_next_split_ends_at_the_automatic_tree(seed, alpha):
    document = random_document(seed, max_depth=3, ccp_alpha=alpha)
    automatic = fit(document).tree
    document = tree_edits.change_setting(document, "by_hand", True).document
    for _ in range(len(automatic) - len(automatic.leaves)):
        document = by_hand.next_split(fit(document), Progress())[0].document
    built = fit(document)
    assert [*map(built.tree.question, range(len(built.tree)))] == [
        *map(automatic.question, range(len(automatic)))
    ]
    with pytest.raises(InputError, match="No leaf is left"):
        by_hand.next_split(built, Progress())


def test_splitting_a_node_with_the_best_question():
    root = fit(tree_edits.change_setting(open_sample("churn"), "by_hand", True).document)
    built = fit(by_hand.best_split(root, 0, Progress()).document)
    assert built.tree.question(0) == ThresholdQuestion(1, "visits", 3)
    assert built.tree.gains[0] == approx(2 / 9)

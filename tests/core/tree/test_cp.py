"""Pruning by cp, against every subtree in exact arithmetic."""

import csv
import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.document import tree_edits
from core.fit import fit
from core.table.columns.numbers import ThresholdQuestion
from core.tree.costs import Cost, Costs
from core.tree.pruning import ByCp, pruned
from tests.tables import CASES, document_of, random_document


def risk(tree, node):
    if tree.is_regression:
        values = [Fraction(value) for value in tree.data.values[tree.rows(node)].tolist()]
        return sum((value - sum(values) / len(values)) ** 2 for value in values)
    costs = tree.settings.costs if tree.settings.grow_for_costs else Costs()
    by_label = zip(*costs.matrix(tree.classes), strict=True)
    counts = tree.counts[node].tolist()
    return min(sum(n * cost for n, cost in zip(counts, own, strict=True)) for own in by_label)


def subtrees(tree, node=0):
    """Each as its leaves."""
    yield (node,)
    if children := tree.children(node):
        for parts in product(*(subtrees(tree, child) for child in children)):
            yield sum(parts, ())


def with_random_costs(document, seed):
    draw, classes = random.Random(seed), fit(document).tree.classes
    amounts = [Fraction(text) for text in ("0.1", "0.3", "1", "2", "5", "1/3")]
    costs = Costs(tuple(Cost(*pair, draw.choice(amounts)) for pair in permutations(classes, 2)))
    settings = replace(document.settings, costs=costs, grow_for_costs=bool(classes and seed % 3))
    return replace(document, settings=settings)


@given(st.integers(0, 10**6), st.booleans())
def test_the_smallest_subtree_of_least_cost_is_kept_even_on_an_exact_tie(seed, has_costs):
    document = random_document(seed, max_depth=4, multiway=False)
    tree = fit(with_random_costs(document, seed) if has_costs else document).tree
    risks = [risk(tree, node) for node in range(len(tree))]
    every = [(sum(risks[leaf] for leaf in leaves), leaves) for leaves in subtrees(tree)]
    path = ByCp(tree).path()
    ties = [Fraction(step.value).limit_denominator(10**7) for step in path]
    just_below = [cp * Fraction(999_999, 10**6) for cp in ties]
    for cp in (*ties, *just_below, Fraction(1, 100), Fraction(1, 10), Fraction(1)):
        _, best = min(every, key=lambda one: (one[0] + cp * risks[0] * len(one[1]), len(one[1])))
        ours = pruned(replace(tree, settings=replace(tree.settings, cp=float(cp))))
        assert {ours.address(leaf) for leaf in ours.leaves} == set(map(tree.address, best))
        if cp in ties:
            assert path[ties.index(cp)].leaves == len(best)


@pytest.mark.parametrize(("cp", "leaves"), [(0.3, 1), (0.29999, 2)])
def test_a_typed_cp_that_is_level_with_a_split_prunes_it(cp, leaves):
    columns = {"x": [0] * 3 + [1] * 27, "y": ["a"] * 10 + ["b"] * 20}
    assert len(fit(document_of(columns, cp=cp)).tree.leaves) == leaves


def test_cp_spares_a_pin_even_where_there_is_no_risk():
    document = document_of({"x": [1, 2, 3], "y": ["a"] * 3}, cp=0.5)
    question = ThresholdQuestion(0, "x", 1.5)
    assert len(fit(tree_edits.pin(document, fit(document).tree, 0, question).document).tree) == 3


@pytest.mark.parametrize("sample", ["iris", "penguins", "auto_mpg", "credit"])
def test_the_path_is_rpart_s_cp_table(sample):
    """The figures are from rpart 4.1.27, by `rpart_paths.R`."""

    def read(path):
        return list(csv.DictReader(path.read_text("utf-8").splitlines()))

    theirs = [row for row in read(CASES / "rpart_paths.csv") if row["sample"] == sample]
    rows = read(CASES.parents[1] / "resources" / "samples" / f"{sample}.csv")
    names = [name for name in rows[0] if name not in ("savings", "years employed")]
    whole = [row for row in rows if all(row[name] for name in names)]
    document = document_of(
        {name: [row[name] for row in whole] for name in names},
        criterion="squared_error" if sample == "auto_mpg" else "gini",
        max_depth=30,
        min_samples_split=20,
        min_samples_leaf=7,
    )
    pruning = ByCp(fit(document).tree)
    path = pruning.path()[::-1]
    assert [step.leaves for step in path] == [int(row["leaves"]) for row in theirs]
    # rpart estimates each cp in one pass. At two steps of credit its own risks contradict it.
    estimated = {12, 24} if sample == "credit" else set()
    for step, row, larger in zip(path, theirs, theirs[1:], strict=False):
        saving = float(row["risk"]) - float(larger["risk"])
        assert step.value == pytest.approx(saving / (int(larger["leaves"]) - step.leaves))
        assert (step.value == pytest.approx(float(row["cp"]))) == (step.leaves not in estimated)

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.explain.pruning import pruning_worked, weighing
from core.explain.stops import why_it_stopped
from core.fit import fit
from core.tree.costs import Cost, Costs
from core.tree.tree import Stop
from tests.core.tree.test_cp import subtrees
from tests.tables import document_of, random_document

COLUMNS = {"x": [0] * 3 + [1] * 27, "y": ["a"] * 10 + ["b"] * 20}


def test_cp_s_arithmetic():
    grown = fit(document_of(COLUMNS, cp=0.4))
    assert why_it_stopped(grown.tree, 0) == "What grew below it was pruned, at cp 0.4."
    assert pruning_worked(grown, 0) == (
        "As a leaf, its risk is the number of rows outside its majority, 10. "
        "The best subtree below it has 2 leaves and risk 7. "
        "Each added leaf saves (10 − 7) ÷ 1 = 3. "
        "That is not above cp × the root's risk = 0.4 × 10 = 4."
    )


def test_alpha_s_arithmetic():
    assert pruning_worked(fit(document_of(COLUMNS, ccp_alpha=0.1)), 0) == (
        "As a leaf, its risk is impurity × share of the rows = 0.444444 × 30 ÷ 30 = 0.444444. "
        "The best subtree below it has 2 leaves and risk 0.345679. "
        "Each added leaf saves (0.444444 − 0.345679) ÷ 1 = 0.098765. "
        "That is not above alpha, 0.1."
    )


def test_a_tree_grown_for_the_costs_risks_their_cost():
    costs = Costs((Cost("a", "b", Fraction(3, 2)),))
    grown = fit(document_of(COLUMNS, cp=0.4, costs=costs, grow_for_costs=True))
    assert "the cost of its mistakes, 15." in pruning_worked(grown, 0)
    by_alpha = fit(document_of(COLUMNS, ccp_alpha=0.5, costs=costs, grow_for_costs=True))
    assert "share of the weight" in pruning_worked(by_alpha, 0)


@given(st.integers(0, 10**6), st.sampled_from(["cp", "ccp_alpha"]), st.sampled_from([0, 0.03, 0.3]))
def test_no_subtree_saves_more_for_each_leaf_than_the_one_shown(seed, setting, value):
    document = random_document(seed, max_depth=4, multiway=False)
    grown = fit(replace(document, settings=document.settings.changed(**{setting: value})))
    for node in range(len(grown.tree)):
        own = weighing(grown, node)
        assert (own is not None) == (grown.tree.stop(node) is Stop.PRUNED)
        if own:
            _, *below = subtrees(grown.unpruned, own.node)
            risks = own.pruning.risks
            most = max((own.leaf_risk - risks[[*one]].sum()) / (len(one) - 1) for one in below)
            assert own.saving == pytest.approx(most, abs=1e-9)
            assert own.saving <= own.price + 1e-9


def test_large_risks_and_a_long_cp_have_digits_enough_for_a_pencil_and_no_more():
    columns = {"x": [0, 0, 1], "y": [0, 100, 90]}
    grown = fit(document_of(columns, criterion="squared_error", cp=0.175824175825))
    assert pruning_worked(grown, 0).endswith(
        "(6066.67 − 5000) ÷ 1 = 1066.67. "
        "That is not above cp × the root's risk = 0.175824 × 6066.67 = 1066.67."
    )

import math
import re

import pytest

from core.document.tree_edits import change_setting
from core.explain.estimates import estimates_compared, estimates_worked
from core.explain.stops import what_gini_would_do, why_it_stopped
from core.fit import fit
from core.formats.opening import open_named
from core.formats.samples import open_sample
from core.progress import Progress
from core.tree.criteria import Criterion
from core.tree.methods import Method
from core.tree.tree import Stop
from tests.tables import CASES, document_of, random_method


def textbook(name, setting, value):
    document = open_named(str(CASES / "textbook" / name)).document
    return fit(change_setting(document, setting, value).document).tree


def test_every_leaf_has_a_reason():
    trees = [fit(random_method(seed)).tree for seed in range(300)]
    trees += [fit(random_method(seed, "gini", confidence=0.5)).tree for seed in range(200)]
    reasons = {
        tree.stop(leaf): why_it_stopped(tree, leaf) for tree in trees for leaf in tree.leaves
    }
    assert set(reasons) == set(Stop) - {Stop.BY_HAND}
    assert len(set(filter(None, reasons.values()))) == len(reasons)


def test_the_relative_gain_is_worked():
    document = change_setting(open_sample("churn"), "min_relative_gain", 0.6).document
    assert why_it_stopped(fit(document).tree, 0) == (
        "Its best gain, weighted by its share of the rows, is 0.2222. That is below 0.6 × the "
        "root's impurity = 0.6 × 0.4444 = 0.2667."
    )


def test_gini_goes_on_where_mistakes_stall():
    tree = textbook("loans.csv", "criterion", Criterion.MISTAKES)
    gini = textbook("loans.csv", "criterion", Criterion.GINI)
    said = what_gini_would_do(tree, 0, Progress())
    assert said.startswith(f"Gini would have gone on, with {gini.question(0).text}.")


def test_nothing_is_said_of_gini_where_a_limit_would_stop_it_too():
    columns = {"x": [0] * 5 + [1] * 5, "y": [*"aaaaa", *"aaabb"]}  # its Gini gain is 0.08
    for least, goes_on in ((0.08, True), (0.09, False)):
        tree = fit(document_of(columns, criterion="mistakes", min_gain=least)).tree
        assert bool(what_gini_would_do(tree, 0, Progress())) == goes_on


def calculated(formula):
    for mark, python in {"−": "-", "×": "*", "²": "**2", "^": "**", "√": "sqrt"}.items():
        formula = formula.replace(mark, python)
    return eval(formula, {"sqrt": math.sqrt})


@pytest.mark.parametrize("table", ["raising.arff", "iris.arff", "contact-lenses.arff"])
def test_a_pencil_confirms_the_estimates(table):
    tree = textbook(table, "like", Method.J48)
    lines = "\n".join(estimates_worked(tree, node) for node in range(len(tree)))
    sums = re.findall(r"(?m)^([\d(].*) = ([\d.]+)$", lines)
    assert len(sums) > len(tree)
    for formula, stated in sums:
        assert calculated(formula) == pytest.approx(float(stated), rel=2e-4), formula


def test_a_pruned_node_and_a_kept_one_say_why():
    tree = textbook("contact-lenses.arff", "like", Method.J48)
    outcomes = {tree.stop(node): estimates_compared(tree, node) for node in range(len(tree))}
    assert outcomes[None].endswith("so it stays.")
    tree = fit(change_setting(open_sample("credit"), "like", Method.J48).document).tree
    pruned = next(leaf for leaf in tree.leaves if tree.stop(leaf) is Stop.PRUNED)
    weighed = tree.estimates.weighed(pruned)
    assert weighed.as_leaf <= min(weighed.as_subtree, weighed.as_branch) + 0.1
    assert estimates_compared(tree, pruned).endswith("so it is pruned.")


def test_a_raised_node_names_what_it_replaced():
    tree = textbook("raising.arff", "like", Method.J48)
    document = open_named(str(CASES / "textbook" / "raising.arff")).document
    unpruned = fit(change_setting(document, "like", Method.J48).document).unpruned
    node = next(node for node in range(len(tree)) if tree.estimates.raised(node))
    replaced = unpruned.column(unpruned.find(tree.address(node)))
    assert replaced is not tree.column(node)
    assert f"asked about “{replaced.name}”" in estimates_compared(tree, node)


def test_a_leaf_with_room_to_spare_says_that_its_question_is_too_wide():
    document = change_setting(open_sample("play_tennis"), "like", Method.ID3).document
    tree = fit(change_setting(document, "max_leaves", 2).document).tree
    assert len(tree) == 1
    assert "more branches than there is room for" in why_it_stopped(tree, 0)

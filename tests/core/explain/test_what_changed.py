import random

import numpy as np
import pytest

from core.document import cell_edits, column_edits, tree_edits
from core.explain import node as about
from core.explain.changes import Difference
from core.explain.edits import differences
from core.fit import fit
from core.formats.samples import open_sample
from core.table.columns import Kind, Role
from core.tree.criteria import Criterion
from core.tree.ties import TieKind, TieRule
from tests.core.edit_sequences import edited, fit_or_none
from tests.tables import document_of, random_document

CHURN = open_sample("churn")
VISITS, LATE, LABEL = 1, 2, 3


def difference(before, edit, *arguments):
    return Difference(fit(before), fit(edit(before, *arguments).document))


def moves(found):
    return [found.moved_row(place) for place in range(found.moved_count)]


def test_relabelling_f():
    found = difference(CHURN, cell_edits.set_cell, 5, LABEL, "churn")
    assert found.effect == "The first question changed from visits ≤ 3 to late_payment ≤ 0.5."
    assert found.changed_nodes == {0}
    assert found.scores() == [
        ("visits ≤ 3", "2/9 = 0.2222", "4/9 = 0.4444"),
        ("late_payment ≤ 0.5", "2/9 = 0.2222", "0"),
    ]
    assert moves(found)[:2] == [("F", "#3: stay", "#3: churn"), ("I", "#3: stay", "#3: churn")]
    assert [*differences(CHURN, found.after.document)] == ["F, label: stay → churn"]


@pytest.mark.parametrize(
    ("edit", "arguments", "effect"),
    [
        (cell_edits.set_cell, (5, VISITS, "9"), "The tree is the same."),
        (column_edits.rename_column, (VISITS, "calls"), "The tree is the same."),
        (column_edits.order_categories, (LABEL, ["stay"]), "The tree is the same."),
        (cell_edits.duplicate_rows, (np.array([2]),), "The first question changed"),
        (cell_edits.duplicate_rows, (np.array([0]),), "The questions held; only counts moved."),
        (cell_edits.delete_rows, (np.array([2]),), "Node #2 is now a leaf; it asked late_payment"),
        (column_edits.set_kind, (VISITS, Kind.CATEGORY), "to visits is 1 or 2"),
        (column_edits.set_role, (VISITS, Role.TARGET), "The first question changed"),
    ],
)
def test_the_sentence(edit, arguments, effect):
    assert effect in difference(CHURN, edit, *arguments).effect


def test_a_new_label_under_the_same_questions():
    found = difference(
        open_sample("tied_leaf"), tree_edits.change_setting, "tie_rule", TieRule(TieKind.LAST)
    )
    assert found.effect == "The questions held, but leaf #2 now says Class 2."
    assert (found.changed_nodes, found.moved_count) == ({1}, 20)


def test_a_new_task_under_the_same_questions():
    classes = document_of({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]})
    found = difference(classes, tree_edits.change_setting, "criterion", Criterion.SQUARED_ERROR)
    assert found.effect == "The questions held; the tree now predicts the mean y."


def test_reordered_branches_are_not_reported_as_new_labels():
    before = document_of({"x": [*"ppqq"], "y": [*"aabb"]}, multiway=True)
    found = difference(before, column_edits.order_categories, 0, ["q"])
    assert found.effect == "The first question is still x, now with the branches q and p."


def test_two_tables_share_no_rows_or_columns():
    found = Difference(fit(CHURN), fit(open_sample("iris")))
    assert found.moved_count == 0
    assert found.scores()[0] == ("visits ≤ 3", "2/9 = 0.2222", "not a candidate")


def address_in(other, tree, leaf):
    """The other tree may ask the same thing the other way round, which swaps its branches."""
    address = ()
    for _, question, branch in tree.turns(leaf):
        theirs = other.question(other.find(address))
        is_two_way = theirs and theirs.branch_count == question.branch_count == 2
        is_turned = is_two_way and [question.branch_of(theirs.step(b)) for b in (0, 1)] == [1, 0]
        address += (1 - branch if is_turned else branch,)
    return address


def landings(grown, other):
    return {
        row_id: (address_in(other.tree, grown.tree, leaf), about.prediction(grown.tree, leaf))
        for row_id, leaf in zip(grown.table.row_ids, grown.leaf_of_row, strict=True)
    }


def questions(tree):
    return {tree.address(node): tree.question(node) for node in range(len(tree))}


@pytest.mark.parametrize("seed", range(40))
def test_any_edit_against_a_row_by_row_comparison(seed):
    before, draw = fit(random_document(seed)), random.Random(seed)
    for _ in range(12):
        if (after := fit_or_none(edited(before.document, draw))) is None:
            continue
        found = Difference(before, after)
        was, now = landings(before, after), landings(after, after)
        moved = {row_id for row_id in was.keys() & now.keys() if was[row_id] != now[row_id]}
        if before.tree.is_regression == after.tree.is_regression:
            assert found.moved_count == len(moved)
        if questions(before.tree) == questions(after.tree):
            assert found.effect.startswith(("The tree is the same", "The questions held"))
        if found.effect == "The tree is the same.":
            assert not found.changed_nodes and before.tree.sizes.tolist() == [*after.tree.sizes]
        assert len(moves(found)) == found.moved_count and len(found.scores()) <= 2
        before = after


def test_two_tables_with_one_title_are_not_compared_by_their_ids():
    old, new = (document_of({name: [1, 2, 5, 6], "y": [*"PPQQ"]}) for name in ("age", "size"))
    assert list(differences(old, new)) == ["Another table, Test"]
    difference = Difference(fit(old), fit(new))
    assert difference.effect == "The first question changed from age ≤ 3.5 to size ≤ 3.5."
    assert difference.moved_count == 0

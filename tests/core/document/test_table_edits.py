import random

import numpy as np
import pytest

from core.document import cell_edits, column_edits, tree_edits
from core.document.counts import Counts, set_counts
from core.errors import InputError
from core.fit import fit
from core.formats.samples import open_sample
from core.table.columns import Kind, Role
from core.table.entry import CellError
from core.tree.criteria import Criterion
from core.tree.ties import TieRule
from tests.core.edit_sequences import edited
from tests.tables import document_of, random_document

SMALL = document_of({"x": ["1", "2.0", "3"], "tone": [*"pqp"], "y": [*"bcb"]})


def at(*rows):
    return np.array(rows)


def lines(document):
    columns = (column.texts() for column in document.table.columns)
    return " ".join(map(",".join, zip(*columns, strict=True)))


@pytest.mark.parametrize(
    ("edit", "arguments", "name", "after"),
    [
        (cell_edits.set_cell, (0, 0, " 1,5 "), "row 1, x: 1 → 1.5", "1.5,p,b 2.0,q,c 3,p,b"),
        (cell_edits.set_cell, (1, 2, "?"), "row 2: c → blank", "1,p,b 2.0,q, 3,p,b"),
        (cell_edits.set_cells, (at(0, 2), [0, 1], "7"), "Set 4 cells to 7", "7,7,b 2.0,q,c 7,7,b"),
        (cell_edits.clear, (at(0), [0, 1]), "Clear 2 cells", ",,b 2.0,q,c 3,p,b"),
        (cell_edits.fill_down, (at(1, 0), [0, 1]), "Fill down", "2.0,q,b 2.0,q,c 3,p,b"),
        (cell_edits.move_point, (2, {0: "9"}), "Move row 3 to (9)", "1,p,b 2.0,q,c 9,p,b"),
        (cell_edits.insert_rows, (1, 2), "Add 2 rows", "1,p,b ,, ,, 2.0,q,c 3,p,b"),
        (cell_edits.add_row, ({1: "r"},), "Add a row", "1,p,b 2.0,q,c 3,p,b ,r,"),
        (cell_edits.duplicate_rows, (at(0),), "Duplicate row 1", "1,p,b 1,p,b 2.0,q,c 3,p,b"),
        (cell_edits.delete_rows, (at(2, 0),), "Delete 2 rows", "2.0,q,c"),
        (
            cell_edits.paste,
            ([["d", "5"], ["e"]], at(2), [2]),
            "Paste 4 cells",
            "1,p,b, 2.0,q,c, 3,p,d,5 ,,e,",
        ),
        (column_edits.add_column, (1,), "Add a column", "1,,p,b 2.0,,q,c 3,,p,b"),
        (column_edits.delete_columns, ([0, 2],), "Delete 2 columns", "p q p"),
        (column_edits.move_column, (2, 0), "Move y", "b,1,p c,2.0,q b,3,p"),
        (column_edits.rename_category, (1, "p", "z"), "Rename p to z", "1,z,b 2.0,q,c 3,z,b"),
        (column_edits.rename_category, (1, "p", "q"), "Merge p into q", "1,q,b 2.0,q,c 3,q,b"),
    ],
)
def test_an_edit_is_named_and_leaves_the_old_document_alone(edit, arguments, name, after):
    made = edit(SMALL, *arguments)
    assert (made.name, lines(made.document)) == (name, after)
    assert lines(SMALL) == "1,p,b 2.0,q,c 3,p,b"


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [
        (cell_edits.set_cell, (1, 0, "2.0 ")),
        (column_edits.set_role, (0, Role.FEATURE)),
        (column_edits.set_kind, (0, Kind.NUMBER)),
        (column_edits.rename_column, (0, " x")),
        (column_edits.move_column, (0, -1)),
        (column_edits.rename_category, (1, "p", "p")),
        (tree_edits.change_setting, ("max_depth", 3)),
    ],
)
def test_an_edit_that_changes_nothing_is_no_step(edit, arguments):
    assert edit(SMALL, *arguments).document is SMALL


@pytest.mark.parametrize(
    ("edit", "arguments", "cause"),
    [
        (cell_edits.set_cell, (0, 0, "1,234"), "could be 1234 or 1.234"),
        (cell_edits.set_cell, (0, 0, "1e999"), "not a number"),
        (cell_edits.insert_rows, (0, 10**6), "1,000,000 rows"),
        (cell_edits.paste, ([["1"] * 1001], at(0), [0]), "1,000 columns"),
        (column_edits.set_kind, (1, Kind.NUMBER), "row 1, number column “tone”"),
        (column_edits.rename_column, (0, "y"), "already a column"),
        (column_edits.rename_column, (0, " "), "needs a name"),
        (column_edits.rename_category, (1, "p", "?"), "needs a name"),
        (column_edits.order_categories, (1, ["z"]), "no value “z”"),
        (tree_edits.change_setting, ("criterion", Criterion.SQUARED_ERROR), "is text"),
        (tree_edits.type_setting, ("min_gain", "lots"), "Least gain"),
        (tree_edits.type_setting, ("ccp_alpha", "-1"), "0 or more"),
    ],
)
def test_a_refusal_names_its_cause(edit, arguments, cause):
    with pytest.raises(InputError, match=cause):
        edit(SMALL, *arguments)


def test_a_paste_that_does_not_fit_says_which_cell():
    with pytest.raises(CellError, match="row 4, number column “x”: “many” is not a number"):
        cell_edits.paste(SMALL, [["4"], ["many"]], at(2), [0])


def test_ids_are_never_used_again():
    document = cell_edits.delete_rows(SMALL, at(2)).document
    document = column_edits.delete_columns(document, [2]).document
    table = column_edits.add_column(cell_edits.insert_rows(document, 0).document, 0).document.table
    assert (table.row_ids.tolist(), table.columns[0].id) == ([3, 0, 1], 3)


def test_copies_of_rows_that_are_not_trained_on_are_not_either():
    document = cell_edits.mark_test(SMALL, at(0)).document
    document = cell_edits.leave_out(document, at(1)).document
    document = cell_edits.duplicate_rows(document, at(0, 1)).document
    assert document.is_test.tolist() == [True, False, True, False, False]
    assert document.is_training.tolist() == [False] * 4 + [True]


@pytest.mark.parametrize(
    ("typed", "kind", "is_regression"),
    [("yes", Kind.CATEGORY, False), ("1", Kind.NUMBER, False), ("1.5", Kind.NUMBER, True)],
)
def test_an_empty_target_takes_its_kind_and_task_from_its_first_entry(typed, kind, is_regression):
    document = cell_edits.set_cell(cell_edits.empty_document(), 0, 2, typed).document
    later = cell_edits.set_cell(document, 1, 2, "2.5").document
    for one in (document, later):
        assert (one.table.target.kind, one.settings.is_regression) == (kind, is_regression)


def test_a_change_of_kind_keeps_cells_as_typed():
    as_text = column_edits.set_kind(SMALL, 0, Kind.CATEGORY).document
    assert as_text.table.column(0).categories == ("1", "2.0", "3")
    assert lines(column_edits.set_kind(as_text, 0, Kind.NUMBER).document) == lines(SMALL)


def test_a_new_target_sets_the_task_and_frees_the_old_one():
    document = column_edits.set_role(SMALL, 0, Role.TARGET).document
    assert [column.role for column in document.table.columns] == ["target", "feature", "feature"]
    assert document.settings.is_regression
    many = document_of({"name": [f"n{n}" for n in range(51)], "y": ["a"] * 51})
    with pytest.raises(InputError, match="50 classes"):
        column_edits.set_role(many, 0, Role.TARGET)


def test_a_new_class_takes_its_place_and_an_unused_colour():
    added = cell_edits.set_cell(SMALL, 0, 2, "a").document
    assert [*added.colours.items()] == [("a", 2), ("b", 0), ("c", 1)]
    ordered = column_edits.move_category(SMALL, 2, "c", 0).document
    added = cell_edits.set_cell(ordered, 0, 2, "a").document
    assert [*added.colours.items()] == [("c", 1), ("b", 0), ("a", 2)]


def test_a_renamed_class_keeps_its_colour_its_place_and_the_tie_rule():
    document = column_edits.move_category(SMALL, 2, "c", 0).document
    for typed in "de":
        document = cell_edits.add_row(document, {2: typed}).document
    document = tree_edits.change_setting(document, "tie_rule", TieRule.parse("prefer:d")).document
    document = column_edits.rename_category(document, 2, "d", "a").document
    assert [*document.colours.items()] == [("c", 1), ("b", 0), ("a", 2), ("e", 3)]
    assert document.settings.tie_rule.preferred == "a"


@pytest.mark.parametrize("seed", range(30))
def test_no_edit_changes_the_colour_of_a_class(seed):
    before, draw = random_document(seed, "gini"), random.Random(seed)
    for _ in range(20):
        after = edited(before, draw)
        assert len(set(after.colours.values())) == len(after.classes)
        if before.classes and after.classes and before.table.target.id == after.table.target.id:
            for name in before.colours.keys() & after.colours.keys():
                assert after.colours[name] == before.colours[name]
        before = after


@pytest.mark.parametrize("criterion", [Criterion.GINI, Criterion.GAIN_RATIO])
@pytest.mark.parametrize(
    "counts", [((4, 1), (1, 4)), ((14, 6),), ((3, 0), (5, 0), (1, 0)), ((1, 2), (2, 4))]
)
def test_a_table_from_counts_has_just_those_leaves(counts, criterion):
    given = Counts(("z", "a"), tuple("CBA"[: len(counts)]), counts)
    start = tree_edits.change_setting(open_sample("pooling"), "criterion", criterion).document
    document = set_counts(start, given).document
    tree = fit(document).tree
    assert (tree.classes, tree.settings.criterion) == (("z", "a"), criterion)
    assert tuple(map(tuple, tree.counts[tree.leaves].tolist())) == counts
    assert Counts.of(document) == given


def test_editing_counts():
    counts = Counts().with_another_class().with_another_leaf().with_count(0, 2, " 7 ")
    counts = counts.without_class(0).without_leaf(1).with_leaf_name(0, "L").with_class_name(0, "k")
    assert counts == Counts(("k", "Class 3"), ("L", "C"), ((1, 7), (1, 1)))
    assert Counts.of(open_sample("churn")) is None
    for typed in ("-1", "1.5", "²", "9" * 10, "9" * 9):
        with pytest.raises(InputError, match="rows"):
            counts.with_count(0, 0, typed)
    with pytest.raises(InputError, match="at least one row"):
        counts.with_count(0, 0, "").with_count(0, 1, "0")
    with pytest.raises(InputError, match="a name of its own"):
        counts.with_leaf_name(0, "C")

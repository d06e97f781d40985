"""Scripts for other programs. Python's are run; R's are read, so that no test needs R."""

import csv
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.document import computed, tree_edits
from core.errors import InputError
from core.evaluate import sampling
from core.fit import fit
from core.formats.samples import open_sample
from core.formats.scripts.programs import PROGRAMS, save_script
from core.table.columns import Role
from core.tree.costs import Cost, Costs
from core.tree.pruning import ByAlpha
from tests.core.formats.scripts import (
    AWKWARD,
    awkward,
    differences,
    is_same_tree,
    run_python,
    their_nodes,
)
from tests.tables import diary, document_from, document_of, random_method, smooth_data

PYTHON, R = PROGRAMS["scikit-learn"], PROGRAMS["rpart"]
COSTS = Costs((Cost("0", "1", Fraction(7, 3)),))
LARGE = {"min_samples_leaf": 12, "max_depth": None}  # so that no questions tie


def ran(grown, folder):
    save_script(grown, PYTHON, folder / "grown.py", None)
    return run_python(folder / "grown.py")


def smooth(classes=2, **settings):
    criterion = {} if classes else {"criterion": "squared_error"}
    return document_from(*smooth_data(3, 400, classes=classes), **LARGE | criterion | settings)


@pytest.mark.parametrize(
    ("classes", "settings"),
    [
        (2, {"max_depth": 3}),
        (3, {"criterion": "entropy", "max_depth": 3}),
        (3, {"min_samples_split": 90}),
        (2, {"min_gain": 0.01}),
        (3, {"criterion": "entropy", "min_relative_gain": 0.02}),
        (3, {"max_leaves": 6}),
        (2, {"ccp_alpha": 0.008}),
        (2, {"max_depth": 3, "costs": COSTS, "grow_for_costs": True}),
        (2, {"max_depth": 0}),
        (2, {"max_leaves": 1}),
        (0, {"max_depth": 4}),
        (0, {"cp": 0.01}),
        (0, {"max_leaves": 7, "min_relative_gain": 0.01}),
    ],
)
def test_scikit_learn_grows_the_same_tree_node_for_node(tmp_path, classes, settings):
    grown = fit(sampling.hold_out(smooth(classes, **settings), 0.25, 1).document)
    script, tree = ran(grown, tmp_path), grown.tree
    assert is_same_tree(tree, their_nodes(script))
    assert len(tree) < len(fit(replace(grown.document, settings=smooth(classes).settings)).tree)
    model = script["tree"].tree_
    asks = model.children_left >= 0
    theirs = zip(np.array([*script["features"]])[model.feature[asks]], model.threshold[asks])  # noqa: B905
    questions = filter(None, map(tree.question, range(len(tree))))
    assert sorted(theirs) == sorted((one.name, one.place) for one in questions)


def test_classes_with_names_are_weighted_by_class_weight(tmp_path):
    x, y = smooth_data(3, 400, classes=2)
    costs = Costs((Cost("bad", "good", Fraction(7, 3)),))
    grown = fit(document_from(x, np.where(y, "good", "bad"), costs=costs, grow_for_costs=True))
    script = ran(grown, tmp_path)
    assert script["tree"].class_weight == {"bad": 7, "good": 3}
    assert is_same_tree(grown.tree, their_nodes(script))


def test_every_step_of_the_pruning_path_though_its_alpha_is_exactly_level(tmp_path):
    document = smooth(0)
    for step in ByAlpha(fit(document).tree).path():
        grown = fit(tree_edits.change_setting(document, "ccp_alpha", step.value).document)
        assert ran(grown, tmp_path)["tree"].get_n_leaves() == step.leaves


def test_computed_ordered_and_date_columns_with_blanks(tmp_path):
    document = diary(rows=300, max_depth=4, min_samples_leaf=10)
    grown = fit(computed.add_computed(document, "late", "hour(bedtime) < 12").document)
    script = ran(grown, tmp_path)
    assert is_same_tree(grown.tree, their_nodes(script))
    assert {one.name for one in grown.tree.asked_columns} >= {"phone", "day", "bedtime"}
    assert [*script["features"]] == ["phone", "day", "bedtime", "late = yes"]
    assert "day counts days from 1970-01-01" in PYTHON.script(grown, "").replace("\n#", "")


def test_time_stamps_a_minute_apart_stay_apart(tmp_path):
    stamps = [f"2026-03-0{day} 10:0{minute}" for day in (1, 2) for minute in range(4)]
    grown = fit(document_of({"at": stamps, "y": list("aaaaabbb")}))
    assert is_same_tree(grown.tree, their_nodes(ran(grown, tmp_path)))


@settings(max_examples=80, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from([{}, {"ccp_alpha": 0.0}, {"cp": 0.02}]))
def test_where_no_difference_is_named_there_is_none(tmp_path_factory, seed, pruning):
    try:
        grown = fit(random_method(seed, **pruning))
        script = ran(grown, tmp_path_factory.mktemp("script"))
    except InputError:
        assume(False)
    assert differences(grown, "scikit-learn") or is_same_tree(grown.tree, their_nodes(script))


def pinned():
    document = smooth(max_depth=2)
    return tree_edits.pin(document, fit(document).tree, 1, None).document


def groups(**settings):
    return document_of({"x": list("abcdd"), "y": list("PPQQQ")}, **settings)


def one_column(x, y, **settings):
    return document_of({"x": x, "y": list(y)}, **settings)


@pytest.mark.parametrize(
    ("document", "in_python", "in_r"),
    [
        (lambda: smooth(max_depth=2), "", ""),
        (lambda: smooth(max_depth=2, multiway=True, max_leaves=9, min_gain=1e-6), "", ""),
        (pinned, "no pins, so its search decides at #2", "no pins"),
        (lambda: one_column([1, 2, 3], "aab", by_hand=True), "grown by hand", "grown by hand"),
        (lambda: smooth(criterion="gain_ratio", max_depth=1), "lacks the score", "lacks the score"),
        (lambda: smooth(max_depth=3, confidence=0.01), "by confidence", "by confidence"),
        (
            lambda: one_column([1, 2, 3, 4, 5], "abbaa", max_depth=1, cp=0.9),
            "cannot prune by cp",
            "",
        ),
        (lambda: smooth(max_depth=2, ccp_alpha=0.1), "", "by alpha"),
        (lambda: smooth(max_leaves=3), "", "number of leaves"),
        (lambda: smooth(min_relative_gain=0.1), "", "no least gain"),
        (groups, "group of categories as at #1", ""),
        (lambda: groups(multiway=True), "only two-way", "only two-way"),
        (lambda: one_column([1, 2, None, 4], "aabb"), "", "blanks in “x”"),
        (lambda: one_column([1, 2, 3], "aba"), "tie at #1", "tie at #1"),
        (lambda: one_column([1, 1], "ab"), "", "tie for the label at #1"),
        (lambda: one_column([2**24, 2**24 + 1], "ab"), "32-bit", ""),
        (lambda: one_column([1, 1, 1], "001", costs=COSTS), "", ""),
        (lambda: one_column([1, 1, 1], "011", costs=COSTS), "your costs", "your costs"),
        (lambda: one_column([1, 1, 1], "011", costs=COSTS, grow_for_costs=True), "weighted", ""),
        (lambda: one_column([1, 2], ["a", "B"]), "order “B” and “a”", ""),
    ],
)
def test_a_difference_is_named_just_where_it_applies(document, in_python, in_r):
    grown = fit(document())
    for program, wanted in ((PYTHON, in_python), (R, in_r)):
        found = differences(grown, program.name)
        assert [wanted in one for one in found] == [True] * bool(wanted), found
        assert ("What differs" in program.script(grown, "rows.csv")) == bool(wanted)


@pytest.mark.parametrize(("cp", "differs"), [(0.0077, True), (0.01, False)])
def test_rpart_s_estimate_of_a_subtree_is_foreseen(cp, differs):
    """`rpart_paths.csv` has cp 0.0075 for the step that its own risks put at 0.0079."""
    document = open_sample("credit")
    unused = [document.table.named(name) for name in ("savings", "years employed")]
    table = document.table.replacing(*(one.headed(role=Role.IGNORED) for one in unused))
    like = document.settings.updated({"like": "rpart", "cp": cp})
    found = differences(fit(replace(document, table=table, settings=like)), "rpart")
    assert any("only estimates" in one for one in found) == differs


def test_rpart_is_given_the_settings_the_costs_and_the_orders():
    document = diary(rows=200)
    plain = {"like": "rpart", "criterion": "entropy", "cp": 0.013, "grow_for_costs": True}
    own = document.settings.updated(plain | {"costs": [["yes", "no", "7/3"]]})
    code = R.script(fit(replace(document, settings=own)), "rows.csv")
    code = re.sub(r"#.*|\s", "", code)
    for wanted in (
        'ordered(rows$phone,levels=c("Never","Rarely","Sometimes","Often","Always"))',
        'tired~.,data=rows,method="class"',
        'split="information",loss=rbind(c(0,1),c(7/3,0))',
        "minsplit=20,minbucket=7,maxdepth=30,cp=0.013,",
    ):
        assert wanted in code


def test_rpart_refuses_a_lone_class_and_both_a_table_without_features():
    with pytest.raises(InputError, match="two classes"):
        R.script(fit(one_column([1, 2], "aa")), "rows.csv")
    with pytest.raises(InputError, match="needs a feature"):
        PYTHON.script(fit(one_column([None, None], "ab")), "rows.csv")


@pytest.mark.parametrize("name", AWKWARD)
def test_users_text_stays_text(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    grown = fit(awkward(name))
    assert len(grown.tree.leaves) == 3
    assert is_same_tree(grown.tree, their_nodes(ran(grown, tmp_path)))
    assert not (tmp_path / "ran").exists()
    with (tmp_path / "grown-training.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert [len(row) for row in rows] == [3] * 17
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]

    def outside_strings(script):
        code = re.sub(r'"(?:[^"\\\n]|\\.)*"|#.*', "", script)
        return set(re.findall(r"[A-Za-z.]{2,}|[^\w\s.]", re.sub(r"\$[\w.]+|[\w.]+ ~", "", code)))

    assert outside_strings(R.script(grown, name)) <= outside_strings(
        R.script(fit(awkward("größe 大きさ")), "")
    ) | {"labels"}

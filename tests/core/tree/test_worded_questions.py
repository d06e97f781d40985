"""A question that the user words or ticks means what it says, wherever it is used."""

import operator
import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.document import cell_edits, column_edits, tree_edits
from core.explain import node as about
from core.explain.changes import Difference
from core.explain.nearest_change import change_text, nearest_change
from core.explain.rules import rules
from core.explain.trace import trace
from core.fit import fit
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.python_code import python_code
from core.formats.tree_text import dot, mermaid, plain_rules
from core.table.columns.cuts import Comparison
from core.teach import marking
from tests.core.edit_sequences import worded_question
from tests.core.explain.test_reading_leaves import assert_rules_pick_out_their_rows
from tests.core.formats.test_rule_exports import from_dot
from tests.tables import document_of, random_document

MEANING = {
    Comparison.AT_MOST: operator.le,
    Comparison.LESS_THAN: operator.lt,
    Comparison.MORE_THAN: operator.gt,
    Comparison.AT_LEAST: operator.ge,
}
seeds = st.integers(0, 10**6)


def by_hand(seed):
    """A tree with several questions worded at random, each naming a value that some row has."""
    draw, document = random.Random(seed), random_document(seed, min_gain=0, max_depth=3)
    for _ in range(5):
        tree = fit(document).tree
        node = draw.randrange(min(len(tree), 5))
        question = worded_question(tree, node, draw) or tree.question(node)
        document = tree_edits.pin(document, tree, node, question).document
    return document


@given(seeds, st.sampled_from(Comparison), st.sampled_from([0, 0, 0.25]))
def test_yes_is_what_the_words_say(seed, comparison, offset):
    for column in random_document(seed).table.columns[:-1]:
        if column.is_cut and len(rows := np.flatnonzero(~column.blanks)):
            place = min(column.values[rows[seed % len(rows)]] + offset, column.span[1])
            question = column.question_worded(comparison, place)
            said = MEANING[comparison](column.values[rows], place)
            assert (question.branches(column, rows) == 0).tolist() == said.tolist()
            assert ((column.values[rows] > question.cut_at) == question.low_branch).tolist() == (
                said.tolist()
            )
            assert question.comparison is comparison
            assert offset or question.place == place
            assert question.about(column) == question


@given(seeds)
def test_exported_python_agrees(seed):
    built, module = fit(by_hand(seed)), {}
    exec(python_code(built), module)
    for row in range(len(built.table.row_ids)):
        cells = {column.name: column.text(row) for column in built.table.columns}
        assert module["predict"](cells) == built.tree.prediction(built.leaf_of_row[row])


def test_the_wording_survives_saving(tmp_path):
    for document in map(by_hand, range(30)):
        save_project(document, tmp_path / "own.leafwise")
        assert load_project(tmp_path / "own.leafwise").pins == document.pins


@given(seeds)
def test_merged_rules_keep_their_open_and_closed_ends(seed):
    assert_rules_pick_out_their_rows(fit(by_hand(seed)))


SIZES = ("S", "M", "L", "XL")


def birds(**settings):
    columns = {
        "flipper": [190, 200, 210, 220],
        "day": [f"2024-05-0{day}" for day in range(1, 5)],
        "size": SIZES,
        "island": "abcd",
        "kind": "PPQR",
    }
    return document_of(columns, {"size": SIZES}, **settings)


def asking(document, name, comparison, value, node=0):
    column = document.table.named(name)
    question = column.question_worded(Comparison(comparison), column.scale.read(value))
    return tree_edits.pin(document, fit(document).tree, node, question).document


def ticking(document, *names):
    question = document.table.named("island").question_ticked(names)
    return tree_edits.pin(document, fit(document).tree, 0, question).document


@pytest.mark.parametrize(
    ("name", "comparison", "value", "yes", "no", "rows"),
    [
        ("flipper", "at_most", "200", "≤ 200", "> 200", {0, 1}),
        ("flipper", "less_than", "200", "< 200", "≥ 200", {0}),
        ("flipper", "more_than", "200", "> 200", "≤ 200", {2, 3}),
        ("flipper", "at_least", "200", "≥ 200", "< 200", {1, 2, 3}),
        ("day", "less_than", "2024-05-02", "before 2 May 2024", "no earlier than 2 May 2024", {0}),
        ("day", "more_than", "2024-05-02", "after 2 May 2024", "up to 2 May 2024", {2, 3}),
        ("size", "more_than", "M", "above M", "up to M", {2, 3}),
        ("size", "at_least", "M", "at least M", "below M", {1, 2, 3}),
    ],
)
def test_the_words_are_kept(name, comparison, value, yes, no, rows):
    tree = fit(asking(birds(by_hand=True), name, comparison, value)).tree
    question, (first, second) = tree.question(0), rules(tree)
    assert question.on_card(tree.column(0)) == (f"{name} {yes}?", ("yes", "no"))
    assert {*tree.rows(1)} == rows
    assert f"If {name} {yes}, " in first and f"If {name} {no}, " in second
    assert question.as_json().get("comparison") == (None if comparison == "at_most" else comparison)
    assert marking.asks(f"{name} {yes}".replace("≥", ">="), question)
    assert f"{name} {yes}" in from_dot(dot(tree))
    assert f"{name} {yes}" in re.sub(r"#(\d+);", lambda code: chr(int(code[1])), mermaid(tree))


def test_another_sign_is_another_question():
    question = fit(asking(birds(), "flipper", "at_least", "200")).tree.question(0)
    signs = ["<", "<=", ">", ">="]
    assert [one for one in signs if marking.asks(f"flipper {one} 200.0", question)] == ["<", ">="]


def test_a_trace_and_the_smallest_change_at_the_very_value():
    built = fit(asking(birds(by_hand=True), "flipper", "at_least", "220"))
    advice = []
    for typed in ("220", "219"):
        walk = trace(built, {0: typed})
        change = change_text(built.tree, walk.case, nearest_change(built.tree, walk.case))
        advice += [*walk.steps, change]
    assert advice == [
        "#1 flipper ≥ 220?  It is 220: yes.",
        "flipper 220 → below 220 would make it P.",
        "#1 flipper ≥ 220?  It is 219: no.",
        "flipper 219 → 220 or more would make it R.",
    ]


def test_rewording_moves_no_row_keeps_the_pins_below_and_loses_nothing():
    below = asking(birds(), "size", "at_least", "XL", node=2)
    reworded = fit(asking(below, "flipper", "more_than", "200"))
    assert reworded.tree.question(1).text == "size at least XL"
    assert about.pin_loss(reworded, 0) == 0
    assert Difference(fit(below), reworded).moved_count == 0


@pytest.mark.parametrize(("comparison", "yes"), [("at_least", {1, 2, 3}), ("less_than", {0})])
def test_an_ordered_question_follows_its_renamed_category(comparison, yes):
    document = asking(birds(by_hand=True), "size", comparison, "M")
    for old, new in (("M", "medium"), ("medium", "L")):
        document = column_edits.rename_category(document, 2, old, new).document
        tree = fit(document).tree
        assert tree.question(0).text.endswith(new) and {*tree.rows(1)} == yes


def test_the_last_day_of_all_is_still_up_to_itself():
    column = document_of({"day": ["2024-05-01", "9999-12-31"], "y": "PQ"}).table.columns[0]
    question = column.question_worded(Comparison.AT_MOST, column.values[1])
    assert question.branches(column, np.arange(2)).tolist() == [0, 0]


def test_only_what_is_ticked_takes_yes_though_it_is_the_larger_group():
    document = ticking(birds(by_hand=True), "c", "a", "b")
    for typed in ({3: "e", 4: "R"}, {3: "unheard of"}, {}):
        document = cell_edits.add_row(document, typed).document
    built, module = fit(document), {}
    assert built.tree.question(0).text == "island is a, b or c"
    assert built.leaf_of_row.tolist() == [1, 1, 1, 2, 2, 2, 2]
    assert trace(built, {3: "z"}).steps == ["#1 island is a, b or c?  It is z: no or blank."]
    assert "ticked by hand, it takes “no”" in plain_rules(built.tree)
    assert "ticked" not in plain_rules(fit(birds()).tree)
    exec(python_code(built), module)
    assert [module["predict"]({"island": name}) for name in ("a", "z", "")] == ["P", "R", "R"]

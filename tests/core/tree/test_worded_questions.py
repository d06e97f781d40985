"""A question that the user words or ticks means what it says, wherever it is used."""

import operator
import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.document import tree_edits
from core.fit import fit
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.python_code import python_code
from core.table.columns.cuts import Comparison
from tests.tables import random_document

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
        node, column = draw.randrange(min(len(tree), 5)), draw.choice(tree.data.features)
        row = draw.choice(tree.rows(node))
        if not column.is_cut:
            question = column.question_ticked({column.value(row), column.value(0)})
        elif column.blanks[row]:
            continue
        else:
            comparison, blanks_to = draw.choice(list(Comparison)), draw.choice([None, 0, 1])
            question = column.question_worded(comparison, column.values[row], blanks_to)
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

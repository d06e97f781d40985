import html
import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.document import cell_edits
from core.document.counts import Counts
from core.errors import InputError
from core.fit import fit
from core.formats.predictions import prediction_columns
from core.formats.python_code import DEEPEST, python_code
from core.formats.samples import open_sample
from core.formats.tree_text import dot, mermaid
from tests.core.edit_sequences import AWKWARD, with_awkward_names, with_random_pins
from tests.tables import document_of, random_method


def exported(grown):
    namespace = {}
    exec(python_code(grown), namespace)
    return namespace["predict"]


def a_new_value(column):
    if column.kind == "date":
        return "2024-02-28 06:30:15" if column.has_date else "6:30:15 am"
    return "0.05" if column.holds_amounts else "never seen"


def chain(depth):
    labels = ["ab"[n % 2] for n in range(depth + 1)]
    return fit(document_of({"x": range(depth + 1), "y": labels}, max_depth=None))


@given(st.integers(0, 10**6))
def test_the_python_predicts_as_the_app_does(seed):
    draw = random.Random(seed)
    document = with_awkward_names(with_random_pins(random_method(seed, is_pruned=True), draw), draw)
    for _ in range(12):
        typed = {
            column.id: draw.choice(["", *column.texts()[:4], a_new_value(column)])
            for column in document.table.features
        }
        document = cell_edits.add_row(document, typed).document
    grown = fit(document)
    predict, tree = exported(grown), grown.tree
    for row, own in enumerate(grown.predictions.tolist()):
        expected = own if tree.is_regression else tree.classes[own]
        assert predict({c.name: c.value(row) for c in grown.table.features}) == expected
        assert predict({c.name: c.text(row) for c in grown.table.features}) == expected
        assert predict({c.name: c.text(row) or np.nan for c in grown.table.features}) == expected


def test_the_deepest_python_still_runs():
    predict = exported(chain(DEEPEST))
    assert [predict({"x": x}) for x in (DEEPEST - 1, DEEPEST)] == ["b", "a"]
    with pytest.raises(InputError, match="Choose a smaller depth"):
        python_code(chain(DEEPEST + 1))


def from_dot(text):
    return html.unescape(re.sub(r"\\(.)", lambda mark: {"n": "\n"}.get(mark[1], mark[1]), text))


def from_mermaid(text):
    assert not set(text.replace("<br/>", "")) & set("<>`[](){}|*_%:&\\")
    assert "direction " not in text
    return re.sub(r"#(\d+);", lambda code: chr(int(code[1])), text.replace("<br/>", "\n"))


DOT_TEXT = r'"((?:[^"\\\n]|\\.)*)"'


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize(
    ("write", "read", "node", "edge"),
    [
        (
            dot,
            from_dot,
            rf"n\d \[label={DOT_TEXT}(?:, style=rounded)?\];",
            rf"n1 -> n\d \[label={DOT_TEXT}\];",
        ),
        (mermaid, from_mermaid, r'n\d\(?\["([^"\n]*)"\]\)?', r'n1 -->\|"([^"\n]*)"\| n\d'),
    ],
    ids=["dot", "mermaid"],
)
def test_a_diagram_spells_names_as_typed(name, write, read, node, edge):
    text = write(fit(document_of({name: [name, "я"], "?y": [name, "я"]}, multiway=True)).tree)
    nodes, edges = ([*map(read, re.findall(f"(?m)^    {one}$", text))] for one in (node, edge))
    assert nodes == [
        f"{name} ?\ncounts (1, 1), n = 2",
        f"{name}\ncounts (1, 0), n = 1",
        "я\ncounts (0, 1), n = 1",
    ]
    assert edges == [name, "я"]


def test_prediction_columns():
    columns = prediction_columns(fit(open_sample("churn")))
    assert columns["predicted"][6:] == ["churn", "stay", "stay"]
    assert (columns["leaf"][6:], columns["p(churn)"][6:]) == (["5", "4", "3"], ["1", "0", "0"])
    assert "leaf (tree)" in prediction_columns(fit(Counts().document()))

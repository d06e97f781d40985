"""What core decides in one place, every view and export follows."""

import ast
import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

import main
from core.document import tree_edits
from core.fit import fit as grown
from core.formats.predictions import prediction_columns
from core.formats.project.writing import save_project
from core.formats.python_code import python_code
from core.formats.tree_text import TEXT_FORMATS, dot, mermaid, plain_rules
from core.places import ROOT
from core.teach.asking import AskLabel
from core.teach.practice import KINDS
from core.tree.costs import Cost, Costs
from tests.tables import document_of

# The first leaf, #2, holds three sick and four well. The other holds three well.
CLINIC = {"age": [1] * 7 + [2] * 3, "state": ["sick"] * 3 + ["well"] * 7}
AS_WELL, AS_SICK = ("well", 7, [[0, 3], [0, 7]]), ("sick", 6, [[3, 0], [4, 3]])


def by_majority(document):
    return document


def by_cost(document):
    costs = Costs((Cost("sick", "well", Fraction(2)),))
    return replace(document, settings=replace(document.settings, costs=costs))


def by_hand(document):
    return tree_edits.choose_label(document, grown(document).tree, 1, "sick").document


@pytest.mark.parametrize(
    ("labelled", "label", "right", "matrix"),
    [(by_majority, *AS_WELL), (by_cost, *AS_SICK), (by_hand, *AS_SICK)],
)
def test_the_labelling_rule_has_one_place(launch, capsys, tmp_path, labelled, label, right, matrix):
    user = launch(labelled(document_of(CLINIC)))
    fit, other = user.workspace.fit, {"sick": "well", "well": "sick"}[label]

    assert user.card(2).title == label
    assert user.column("predicted") == [label] * 7 + ["well"] * 3
    assert f"({right} of 10)" in user.text("status")

    user.click_node(2)
    assert user.report.endswith(f"predicted label {label}.")
    assert ("Largest share" in user.text("inspector")) == (label == "well")
    user.click_cell(user.grid, 0, "age")
    user.tab("Row")
    assert f"Why does the tree say {label}" in user.text("tryCaseForm")
    user.tab("Test")
    assert [[*map(int, line[:2])] for line in user.table("confusionMatrix")[:2]] == matrix

    exercise = AskLabel(node=2).exercise(fit)
    assert exercise.judge(label).is_right and not exercise.judge(other).is_right
    assert ("largest" in exercise.worked_answer) == (label == "well")
    key = KINDS["compare"](fit, random.Random(1))
    assert f"Their labels are {label} and well." in key.working

    exported = {}
    exec(python_code(fit), exported)
    assert exported["predict"]({"age": "1"}) == label
    assert {"sick", "well"} & {own[0] for own in prediction_columns(fit).values()} == {label}
    assert re.search(r"age ≤ 1.5, then predict (\w+)", plain_rules(fit.tree))[1] == label
    for picture in (mermaid, dot):
        assert re.search(r"n2\W.*?(sick|well)", picture(fit.tree))[1] == label

    project, cases = tmp_path / "clinic.leafwise", tmp_path / "cases.csv"
    save_project(fit.document, project)
    cases.write_text("age\n1\n")
    assert main.main(["predict", str(project), str(cases)]) == 0
    printed = capsys.readouterr().out
    assert re.search(r"0\.5714\)\s+(\w+)", printed)[1] == label
    source = {by_cost: ["label of least cost"], by_hand: ["label chosen by hand"]}.get(labelled, [])
    for text in (printed, *(one.write(fit) for one in TEXT_FORMATS.values())):
        assert re.findall("label of least cost|label chosen by hand", text) == source


def test_no_view_can_see_behind_the_veil():
    """Only the controls that hide things know what is hidden; no view has the whole tree."""
    users = {
        (path.name, node.attr)
        for path in (ROOT / "gui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("veil", "fitter")
    }
    assert users == {("presenter.py", "veil"), ("present_bar.py", "veil")}

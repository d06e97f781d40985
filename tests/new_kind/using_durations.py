"""Run by `test_adding_a_kind.py`, in a copy of the source that has the kind."""

import csv
import io

import pytest

from core.document import cell_edits, computed, recipes, tree_edits
from core.errors import InputError
from core.explain.column_values import values_of
from core.explain.nearest_change import change_text, nearest_change
from core.explain.trace import trace
from core.fit import fit
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.python_code import python_code
from core.formats.tables.reading import Source, read_table
from core.formats.tree_text import TEXT_FORMATS
from core.table.columns.cuts import Comparison
from tests.core.cli.conftest import leafwise, write  # noqa: F401
from tests.gui.conftest import launch, replies  # noqa: F401
from tests.gui.touring import every_page

RUNS = """lap,age,pace
1m5s,30,fast
2m0s,41,fast
3m10s,25,fast
3m30s,33,slow
10m0s,28,slow
,45,slow
"""


@pytest.fixture
def runs():
    return read_table(Source("runs.csv", RUNS.encode())).document


def worded(document, comparison, value):
    lap = document.table.named("lap")
    question = lap.question_worded(comparison, lap.scale.read(value))
    return tree_edits.pin(document, fit(document).tree, 0, question).document


def assert_python_agrees(built):
    module = {}
    exec(python_code(built), module)
    said = [module["predict"](row) for row in csv.DictReader(io.StringIO(RUNS))]
    assert said == [built.tree.prediction(leaf) for leaf in built.leaf_of_row]


def test_typing(runs):
    typed = cell_edits.set_cell(cell_edits.empty_document(), 0, 0, "3m20s").document
    assert typed.table.column(0).kind == runs.table.column(0).kind == "duration"
    with pytest.raises(InputError, match="duration column “lap”: “soon” is not a duration"):
        cell_edits.set_cell(runs, 0, 0, "soon")


def test_explanations(runs):
    built = fit(runs)
    walk = trace(built, {0: "2m30s"})
    assert walk.steps == ["#1 lap ≤ 3m20s?  It is 2m30s: yes."]
    change = change_text(built.tree, walk.case, nearest_change(built.tree, walk.case))
    assert change == "lap 2m30s → above 3m20s would make it slow."
    figures = values_of(runs, runs.table.column(0)).figures
    assert figures == (("Lowest", "1m5s"), ("Highest", "10m0s"))


@pytest.mark.parametrize("comparison", Comparison)
def test_saving_and_exported_python(runs, tmp_path, comparison):
    document = worded(runs, comparison, "3m10s")
    save_project(document, tmp_path / "runs.leafwise")
    opened = load_project(tmp_path / "runs.leafwise")
    assert opened.table.column(0).kind == "duration" and opened.pins == document.pins
    assert fit(opened).tree.question(0).comparison is comparison
    assert_python_agrees(fit(opened))


def test_every_text_export(runs):
    for ending, format in TEXT_FORMATS.items():
        wanted = "duration(row['lap']) <= 200" if "py" in ending else "lap ≤ 3m20s"
        assert wanted in format.write(fit(runs))


def test_formulas_and_recipes(runs):
    lap = runs.table.column(0)
    (above,) = (one for one in recipes.RECIPES if one.suits(runs.table, lap))
    (draft,) = above.drafts(runs.table, lap, above.default(runs.table, lap))
    assert (draft.name, draft.formula) == ("lap above 3m10s", "lap > 190")
    document = computed.add_computed(runs, "minutes", "lap / 60").document
    minutes = document.table.named("minutes")
    assert minutes.value(4) == 10
    question = minutes.question_worded(Comparison.LESS_THAN, 3.5)
    assert_python_agrees(fit(tree_edits.pin(document, fit(document).tree, 0, question).document))


def test_the_command_line(leafwise, write):  # noqa: F811
    assert leafwise.json("fit", write(RUNS))["nodes"][0]["question"]["seconds"] == 200
    cases = write("lap\n3m20s\n3m21s\n", "cases.csv")
    said = leafwise.json("predict", write(RUNS), cases)["predictions"]
    assert [one["label"] for one in said] == ["fast", "slow"]
    assert "not a duration" in leafwise.refusal("predict", write(RUNS), write("lap\nx\n", "x.csv"))


def test_the_window(launch, runs):  # noqa: F811
    user = launch(runs)
    assert "duration" in user.headings()[user.place("lap")]
    user.edit(3, "lap", "3m50s")
    assert "First question: lap ≤ 3m30s" in user.tree
    user.column_menu("lap", "Category")
    assert "First question: lap is " in user.tree
    user.column_menu("lap", "Duration")
    assert "First question: lap ≤ 3m30s" in user.tree
    for _ in every_page(user):
        user.window.grab()
    assert user.find("regionPlot").plane.x.name == "lap"

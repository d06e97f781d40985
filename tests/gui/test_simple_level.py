"""The Simple level: the same window, with no jargon on it."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from core.explain.level import Level
from core.explain.veil import Veil
from core.formats.samples import open_sample, samples
from core.teach.lesson_file import built_in
from core.tree.costs import Cost, Costs
from gui import preferences
from gui.window import CONTROLS
from tests.gui.lesson_scripts import SCRIPTS
from tests.gui.seeing import every_text
from tests.gui.touring import every_page
from tests.gui.user import CTRL, Key
from tests.tables import document_of

JARGON = re.compile(
    r"gini|entropy|\bgains?\b|alpha|impurit|\bR?MSE\b|squared|standard (deviation|error)|\bsd\b|"
    r"vector|probabilit|precision|recall|specificity|baseline|confusion|cross-valid|bootstrap|"
    r"\bROC\b|\bF1\b|\bcp\b|\bn = |[²−₂√]",
    re.IGNORECASE,
)
EGGS = {"eggs": [1, 1, 1, 1, 0, 0], "kind": ["bird", "bird", "fish", "fish", "mammal", "mammal"]}


@pytest.fixture
def simple(launch):
    preferences.set_level(Level.SIMPLE)
    return launch


def jargon_in(user, window=None):
    """Apart from the zoom button, the inspector's report, and the names of what can be opened."""
    user.come_to_rest()
    texts = every_text(window or user.window) - {"−", user.report}
    texts -= {sample.credit for sample in samples().values()}
    return {text for text in texts if JARGON.search(text) and not text.endswith(tuple(built_in()))}


def start_lesson(user, folder, *, level="", point_at=""):
    path = folder / "lesson.toml"
    path.write_text(
        f'title = "T"\ntable = "sample:simulated"\n{level}\n'
        f'[[step]]\ntext = "One"\npoint_at = "{point_at}"\n[[step]]\ntext = "Two"\n',
        "utf-8",
    )
    user.window.classroom.open_lesson(path)
    user.settle()


@pytest.mark.parametrize("sample", ["zoo", "simulated"])
def test_no_page_has_jargon(sight, simple, sample):
    user, found = simple(open_sample(sample)), set()
    user.window.resize(1366, 720)
    user.tab("Test")
    user.choose("holdOut", "30%")
    user.tab("Tree")
    user.click_node(2)
    user.menu("Tree", "Make a leaf")
    user.window.commands["keepTree"].trigger()
    user.tab("Tree")
    user.click_cell(user.grid, 2, 1)
    for page in every_page(user):
        found |= {f"{page}: {text}" for text in jargon_in(user)}
        found |= {f"{page}: {fault}" for fault in sight.faults(user.window)}
    user.tab("Tree", "Node")
    tree = user.workspace.visible_tree
    for node, placed in list(user.canvas.drawing.placed.items())[:4]:
        user.click_node(node + 1)
        found |= jargon_in(user)
        said = tree.in_brief(node, placed.content), tree.spoken(node, placed.content)
        found |= set(filter(JARGON.search, said))
    user.click_node(2, CTRL)
    found |= jargon_in(user)
    user.choose("growChoice", "By hand")
    found |= jargon_in(user)
    user.press(Key.Key_F5)
    found |= jargon_in(user)
    assert not found, "\n".join(sorted(found))


@pytest.mark.parametrize("method", ["id3", "j48"])
def test_costs_and_methods_that_were_set_at_full_bring_no_jargon(simple, method):
    document = open_sample("play_tennis")
    costs = Costs((Cost(*document.classes, Fraction(3)),))
    settings = replace(document.settings.updated({"like": method}), costs=costs)
    user, found = simple(replace(document, settings=settings)), set()
    user.click_node(2)
    user.window.commands["keepTree"].trigger()
    for _ in every_page(user):
        found |= jargon_in(user)
    assert not found, "\n".join(sorted(found))


def test_the_first_lesson_has_no_jargon(user):
    user.menu("Lessons", "1.")
    user.press(Key.Key_U, CTRL)
    user.click("askHint")
    found = jargon_in(user)
    user.click("askClose")
    for act in SCRIPTS[1][:-1]:
        act(user)
        found |= jargon_in(user)
        user.click("stepNext")
    user.click("compareButton")
    user.click("testIt")
    found |= jargon_in(user, user.find("testIt").window())
    user.click("closeCompare")
    user.activate()
    for _ in every_page(user):
        found |= jargon_in(user)
    assert not found, "\n".join(sorted(found))


def test_before_and_after_has_no_jargon(simple):
    user = simple()
    user.edit(0, "visits", "9")
    assert not jargon_in(user)
    user.click("beforeAfterButton")
    (dialog,) = (one for one in user.window.findChildren(QDialog) if one.isVisible())
    assert not jargon_in(user, dialog)
    dialog.reject()


def test_the_status_line_switches_the_level_and_it_is_remembered(launch):
    user = launch(document_of(EGGS))
    assert user.find("levelButton").text() == "Level: Full"
    assert (user.card(1).title, user.card(1).figures) == ("eggs ≤ 0.5?", "2, 2, 2")
    user.click("levelButton")
    assert user.text("status") == "4 of 6 right"
    assert not any(user.find(name).isVisible() for name in ("drawer", "scoreChoice", "depthChoice"))
    assert launch().find("levelButton").text() == "Level: Simple"
    user.activate()
    user.menu("View", "Level", "Full")
    assert all(user.find(name).isVisible() for name in ("drawer", "scoreChoice", "candidateTable"))
    assert "Gini impurity" in user.text("inspector")
    assert preferences.level() is Level.FULL


def test_cards_count_mistakes_and_a_column_of_0_and_1_asks_its_name(simple):
    user = simple(document_of(EGGS))
    assert [(user.card(n).title, user.card(n).size, user.card(n).verdict) for n in (1, 2, 3)] == [
        ("eggs?", "6 rows", ""),
        ("mammal", "2 rows", "all right"),
        ("bird", "4 rows", "2 mistakes"),
    ]
    assert [user.canvas.drawing.placed[node].content.label for node in (1, 2)] == ["no", "yes"]
    user.tab("Rules")
    assert (
        "If eggs is yes, then predict bird (2 of 4 right)." in user.find("rulesText").toPlainText()
    )


def test_a_hidden_vector_hides_the_mistakes_too(simple):
    user = simple(document_of(EGGS))
    user.workspace.set_veil(Veil(vectors=True))
    assert (user.card(3).verdict, user.card(3).mix) == ("", ())


def test_a_node_shows_its_counts_and_label_and_the_tie_rule_only_in_a_tie(simple):
    user = simple(document_of(EGGS))
    user.click_node(2)
    assert not user.find("tieRule").isVisible()
    user.click_node(3)
    assert "bird 50% (2 of 4)" in user.find("probabilityChart").accessibleDescription()
    assert "4 rows where eggs is yes" in user.text("inspector")
    user.choose("tieRule", "Last in class order")
    assert user.find("leafLabel").currentText() == "fish"
    assert "fish is last in class order" in user.text("inspector")


def test_score_and_depth_stay_within_reach(simple):
    user = simple()
    user.menu("Tree", "Limits…")
    popup = QApplication.activePopupWidget()
    shown = {one.objectName() for one in popup.findChildren(QWidget) if one.isVisible()}
    assert {"scoreChoice", "depthChoice", "max_leaves"} <= shown
    assert not shown & {"targetChoice", "min_gain", "ccp_alpha", "cp", "confidence"}
    assert not jargon_in(user, popup)
    user.choose("depthChoice", "1")
    assert user.tree.endswith("2 leaves.")
    for caption, criterion in (("Fewest mistakes", "MISTAKES"), ("Least mixed", "GINI")):
        user.choose("scoreChoice", caption)
        assert user.workspace.document.settings.criterion.name == criterion


def test_an_enlarged_page_that_simple_leaves_out_gives_the_window_back(user):
    user.window.stage.toggle_enlarged(user.find("drawer"))
    user.click("levelButton")
    assert user.canvas.isVisible() and not user.find("drawer").isVisible()


def test_an_exported_picture_looks_like_the_screen(simple, replies, tmp_path):
    user, replies.file = simple(document_of(EGGS)), tmp_path / "tree.pdf"
    user.click("exportButton")
    user.choose("exportFormat", "PDF")
    user.find("exportDialog").accept()
    user.settle()
    text = PdfReader(replies.file).pages[0].extract_text().replace("\t", " ")
    assert "2 mistakes" in text and "eggs?" in text
    assert not JARGON.search(text)


def test_a_lesson_sets_the_level_for_as_long_as_it_runs(user, tmp_path):
    start_lesson(user, tmp_path, level='level = "simple"')
    assert user.workspace.is_simple and preferences.level() is Level.FULL
    user.click("leaveLesson")
    assert not user.workspace.is_simple


def test_a_lesson_cannot_set_a_level_that_there_is_not(user, tmp_path):
    start_lesson(user, tmp_path, level='level = "easy"')
    assert 'level must be "simple" or "full".' in user.workspace.message


def test_whatever_a_lesson_points_at_is_on_show(simple):
    user, at_full = simple(open_sample("simulated")), set()
    user.window.resize(1366, 720)
    for name in CONTROLS:
        user.window.point_at(name)
        user.come_to_rest()
        target = user.find("pointer").target
        assert target is not None and target.isVisible(), name
        at_full |= set() if user.workspace.is_simple else {name}
    assert {"splits", "score", "why_count", "prune"} <= at_full
    assert not at_full & {"tree", "grid", "inspector", "scores", "grow"}


def test_full_is_lent_for_one_step(simple, tmp_path):
    user = simple()
    start_lesson(user, tmp_path, point_at="splits")
    assert user.find("candidateTable").isVisible()
    user.click("stepNext" if user.find("stepNext").isVisible() else "stepSkip")
    assert user.workspace.is_simple

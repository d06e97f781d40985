"""The gallery, an opened tree, the panel for one row, and importance by shuffling."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.document import forest_edits
from core.document.records import ForestSettings
from core.evaluate.importance import shuffled_in_forest, shuffled_in_tree
from core.evaluate.sampling import hold_out
from core.explain import summary
from core.explain.sketch import Sketch
from core.forest.forest import grow_forest
from core.forest.recipe import Recipe
from core.formats.samples import open_sample
from core.progress import Progress
from core.words import percent
from core.workspace import forester, jobs
from gui.canvas.canvas import TreeCanvas
from gui.canvas.outline import Outline
from gui.widgets.controls import part_in_sight
from tests.gui.user import CTRL, LEFT, SHIFT, Key


@pytest.fixture
def in_forest(launch):
    def in_forest(sample="churn", trees=12, **forest):
        document = open_sample(sample) if isinstance(sample, str) else sample
        user = launch(replace(document, forest=ForestSettings(trees, **forest)))
        user.tab("Forest")
        user.come_to_rest()
        return user

    return in_forest


def tree_of(user, number):
    document = user.workspace.document
    return Recipe.of(document).opened(document, number - 1)


def answers(user):
    trees = user.reach("galleryTrees").model()
    return [trees.index(one).data().partition(" says ")[2] for one in range(trees.rowCount())]


@pytest.mark.parametrize("sample", ["penguins", "auto_mpg"])
def test_the_gallery_gives_each_tree_s_answer(in_forest, sample):
    user = in_forest(sample)
    assert answers(user) == [""] * 12
    user.click("findDisputed")
    row = int(user.workspace.row_ids[0])
    fits = [tree_of(user, number) for number in range(1, 13)]
    said = [fit.tree.prediction(fit.leaf_of_row[row]) for fit in fits]
    assert len(set(said)) > 1
    if sample == "penguins":
        assert answers(user) == said
        assert user.text("forestSays") == f"The forest says {max(said, key=said.count)}"
    else:
        assert [*map(float, answers(user))] == pytest.approx(said, abs=0.006)
        mean = float(user.text("forestSays").split()[-1])
        assert mean == pytest.approx(np.mean(said), abs=0.006)
        assert not user.find("findDisagreement").isVisible()
    drawn_by = sum(fit.member.copies[row] > 0 for fit in fits)
    assert f"drawn by {drawn_by} of 12 trees" in user.text("forestRowPanel")
    user.click("nextForestRow")
    assert f"Row {row + 2}" in user.text("forestRowPanel")


def test_only_the_trees_in_sight_are_laid_out(monkeypatch, in_forest):
    sketched, sketch = [], Sketch.of
    monkeypatch.setattr(Sketch, "of", lambda tree: sketched.append(tree) or sketch(tree))
    user = in_forest(trees=1000)
    user.reach("galleryTrees").setFocus()
    user.press(Key.Key_End)
    user.find("galleryTrees").grab()
    assert user.workspace.forest.trees[-1] in sketched and len(sketched) < 150
    user.press(Key.Key_Left)
    user.press(Key.Key_Return)
    assert user.text("whichTree") == "Tree 999 of 1,000 in the forest"
    user.press(Key.Key_Period, CTRL)
    assert not user.find("nextTree").isEnabled()
    user.press(Key.Key_Escape)
    user.come_to_rest()
    assert QApplication.focusWidget().currentIndex().row() == 999


def test_an_opened_tree_is_shown_as_it_grew(in_forest):
    user = in_forest()
    own = summary.description(user.workspace.fit.tree)
    user.click_cell("galleryTrees", 5, 0)
    fit = tree_of(user, 6)
    assert user.text("whichTree") == "Tree 6 of 12 in the forest"
    assert user.tree == summary.description(fit.tree) != own
    assert user.grid.rows.copies.tolist() == fit.member.copies.tolist()
    assert "its draw (6 rows)" in user.text("status")
    assert "allowed 1 of the 2 columns" in user.text("allowedColumns")
    assert len(user.grid.rows.barred) == 1
    user.click_cell(user.grid, int(fit.member.copies.argmin()), "visits")
    assert "never drew this row" in user.text("tryCaseForm")

    user.edit(int(fit.member.copies[:2].argmax()), "label", "stay")
    assert user.tree == summary.description(tree_of(user, 6).tree)
    assert user.tree != summary.description(fit.tree)
    user.undo()
    user.click("previousTree")
    assert user.tree == summary.description(tree_of(user, 5).tree)
    user.click("backToForest")
    assert user.find("galleryTrees").isVisible() and not user.find("openedTree").isVisible()


@pytest.mark.parametrize("tab", ["Data", "Tree", "Test", "Forest", "Journal"])
def test_any_tab_is_about_the_user_s_own_tree(in_forest, tab):
    user = in_forest()
    own, document = user.workspace.fit, user.workspace.document
    user.click_cell("galleryTrees", 6, 0)
    user.tab(tab)
    assert user.workspace.fit is own and user.workspace.document is document
    assert user.grid.rows.copies is None or not user.grid.isVisible()
    assert not user.find("openedTree").isVisible()


def test_an_opened_tree_cannot_be_changed_or_kept(in_forest):
    user = in_forest("iris")
    document, commands = user.workspace.document, user.window.commands
    user.click_cell("galleryTrees", 0, 0)
    shown = user.tree
    for name in ("askQuestion", "makeLeaf", "compare", "keepTree", "handIn", "savePredictions"):
        assert not commands.can(name), name
    assert user.tab_point("Which row?") is None
    user.click_cell("candidateTable", 1, 0, twice=True)
    assert "Loses to" in user.text("verdict") and not user.find("useQuestion").isVisible()
    user.drag(user.find("thresholdPlot").viewport(), *[user.plot_point("thresholdPlot", 2)] * 2)
    user.workspace.select(int(user.workspace.fit.tree.leaves[0]))
    for name in ("leafLabel", "askOwn", "depthChoice", "growChoice"):
        assert not user.find(name).isVisible(), name
    assert user.workspace.shown is document and user.tree == shown
    user.click("exportButton")
    assert user.find("exportFormat").findText("scikit", Qt.MatchFlag.MatchContains) == -1
    user.find("exportDialog").reject()


def test_it_closes_when_it_can_no_longer_be_shown(in_forest):
    user = in_forest()
    user.choose("depthChoice", "1")
    for act in (
        user.undo,  # of the user's own depth
        lambda: user.menu("Lessons", "2."),
    ):
        user.click_cell("galleryTrees", 0, 0)
        assert user.workspace.fit.member
        act()
        assert user.workspace.fit.member is None and not user.find("openedTree").isVisible()
    user.click("leaveLesson")
    user.tab("Forest")
    user.click_cell("galleryTrees", 0, 0)
    user.click("levelButton")
    assert user.workspace.fit.member is None and user.canvas.isVisible()


def test_hiding_covers_an_opened_tree_and_the_panel(in_forest):
    user = in_forest()
    user.click("nextForestRow")
    user.click_cell("galleryTrees", 6, 0)
    user.press(Key.Key_H, CTRL | SHIFT)
    assert user.tree == "Parts of the tree are hidden."
    user.click("backToForest")
    assert not user.text("forestRowPanel") and not user.find("galleryTrees").isVisible()


def test_pure_leaves_give_one_chart_and_offer_depth_2(in_forest):
    user = in_forest("iris", trees=15)
    user.click("nextForestRow")
    assert user.find("voteChart").isVisible() and not user.find("averageChart").isVisible()
    assert "is pure" in user.text("forestRowPanel")
    assert not user.find("findDisagreement").isVisible()
    user.click("shallowForest")
    user.come_to_rest()
    assert user.workspace.document.forest.max_depth == 2
    user.click("previousForestRow")
    assert user.find("averageChart").isVisible() and not user.find("shallowForest").isVisible()
    user.undo()
    assert user.workspace.document.forest.max_depth is None


def test_finding_a_row_where_they_disagree(in_forest):
    user = in_forest("credit", trees=9, max_depth=2)
    user.click("findDisagreement")
    forest, row = user.workspace.forest, int(user.workspace.row_ids[0])
    cells = forest.recipe.cells[row : row + 1]
    votes, average = forest.votes(cells)[0], forest.vectors(cells)[0]
    assert votes.argmax() != average.argmax()
    assert f"({votes[0]} of 9)" in user.find("voteChart").accessibleDescription()
    assert f"{average[0]:.4f}" in user.find("averageChart").accessibleDescription()
    assert user.text("forestSays").endswith(forest.data.classes[average.argmax()])


def test_it_says_when_there_is_no_such_row(in_forest):
    user = in_forest("iris", trees=1, max_depth=1)
    user.click("findDisagreement")
    assert "the same label for every row" in user.text("forestRowPanel")


def test_a_typed_case_reaches_the_gallery_and_an_opened_tree(in_forest):
    user = in_forest()
    user.click("previousForestRow")
    of_the_last_row = answers(user)
    user.click("nextForestRow")
    assert answers(user) != of_the_last_row
    user.click("forestTryCase")
    user.fill("forestCase:visits", "few", enter=False)
    assert "“few” is not a number" in user.text("forestRowPanel") and not any(answers(user))
    user.fill("forestCase:visits", "5", enter=False)
    assert "A typed case" in user.text("forestRowPanel") and answers(user) == of_the_last_row
    user.click_cell("galleryTrees", 2, 0)
    bar, point = user.tab_point("Row")
    QTest.mouseClick(bar, LEFT, pos=point)
    assert f"say {of_the_last_row[2]} for this case" in user.text("tryCaseForm")
    user.click("backToForest")
    user.click("forestResetCase")
    assert "Row A" in user.text("forestRowPanel")


@pytest.mark.parametrize(
    ("share", "by_tree", "by_forest"),
    [(0, "On 150 training rows.", "out of bag"), (0.3, "On 45 test rows.", "On 45 test rows.")],
)
def test_importance_by_shuffling(launch, share, by_tree, by_forest):
    document = replace(open_sample("iris"), forest=ForestSettings(20))
    user = launch(hold_out(document, share, 1).document)
    user.tab("Test", "Importance")
    for model, shuffling, rows in (
        ("This tree", shuffled_in_tree(user.workspace.fit, Progress()), by_tree),
        (
            "The forest",
            shuffled_in_forest(grow_forest(user.workspace.shown), Progress()),
            by_forest,
        ),
    ):
        user.tab(model)
        user.come_to_rest()
        shown = "; ".join(f"{name} {percent(loss, 1)}" for name, loss in shuffling.losses.items())
        assert user.find("shuffledPlot").accessibleDescription() == shown
        assert rows in user.text("shuffledTile")
    assert " 0.0%" not in user.find("importancePlot").accessibleDescription()


def test_an_opened_tree_can_be_presented_but_never_as_the_one_tree(in_forest):
    user = in_forest()
    for leave in (lambda: user.click("backToForest"), lambda: user.tab("Forest")):
        user.click_cell("galleryTrees", 1, 0)
        assert user.canvas.hasFocus()
        user.press(Key.Key_F5)
        assert user.canvas.isVisible() and user.text("whichTree").startswith("Tree 2 of")
        leave()
        assert user.find("forestPanel").isVisible() and user.workspace.fit.member is None
        user.press(Key.Key_F5)
        user.come_to_rest()


def test_old_votes_do_not_stand_while_a_slow_forest_grows(monkeypatch, in_forest):
    user, may_grow = in_forest(), threading.Event()
    user.click("nextForestRow")
    monkeypatch.setattr(jobs, "_patience", lambda cells: 0.0)
    monkeypatch.setattr(
        forester, "grow_forest", lambda *given: may_grow.wait(30) and grow_forest(*given)
    )
    user.workspace.attempt(forest_edits.reshuffle_forest)
    user.wait_until(lambda: not user.find("forestSays").isVisible(), 10)
    may_grow.set()
    user.come_to_rest()
    assert user.text("forestSays") == "The forest says churn"


def test_an_opened_tree_too_large_for_cards_has_its_first_questions(in_forest):
    user = in_forest("credit", max_depth=5)
    user.click_cell("galleryTrees", 0, 0)
    canvas = user.window.findChild(TreeCanvas)
    outline = canvas.drawing
    assert isinstance(outline, Outline) and 0 in outline.questions and len(outline.questions) > 2
    boxes = {
        node: box.translated(outline.placed[node].rect.center())
        for node, (_, box) in outline.questions.items()
    }
    for node, box in boxes.items():
        assert outline.questions[node][0][:3] == user.workspace.fit.tree.column(node).name[:3]
        assert not any(box.intersects(own.rect) for own in outline.placed.values())
        assert sum(map(box.intersects, boxes.values())) == 1
        QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.mapFromScene(box.center()))
        assert user.workspace.node == node


def test_the_selected_row_is_in_view_in_an_opened_tree(in_forest):
    user = in_forest("penguins")
    user.tab("Tree")
    user.workspace.select_rows(user.workspace.document.table.row_ids[200:201])
    user.tab("Forest")
    user.click_cell("galleryTrees", 0, 0)
    user.come_to_rest()
    grid = user.find("dataGrid")
    assert grid.currentIndex().row() == 200
    assert grid.visualRect(grid.currentIndex()).bottom() <= grid.viewport().height()


def test_both_charts_come_into_view_for_a_row_where_they_disagree(in_forest):
    user = in_forest("credit", trees=30, max_depth=2)
    user.window.resize(1366, 720)
    user.click("forestTryCase")
    user.click("findDisagreement")
    user.come_to_rest()
    for chart in map(user.find, ("voteChart", "averageChart")):
        assert part_in_sight(chart).height() == chart.height()

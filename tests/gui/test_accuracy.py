import time

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from core.document import tree_edits
from core.evaluate import sampling
from gui.style import apply_look
from gui.theme import look
from tests.gui.seeing import Sight, figure_of, painted
from tests.gui.user import CTRL, LEFT, Key
from tests.tables import document_of


def figures(user):
    user.wait_until(lambda: user.find("sizePlot").curve is not None)
    return user.find("sizePlot").curve


def size_by(user, setting):
    user.tab("Test", "Tree size")
    user.choose("curveSetting", setting)
    return figures(user)


def point(user, place):
    plot = user.reach("sizePlot")
    return QPoint(round(plot.x_of(place)), round(plot.area.center().y()))


def click_point(user, place):
    QTest.mouseClick(user.find("sizePlot").viewport(), LEFT, pos=point(user, place))
    user.settle()


def leaves(user):
    return len(user.workspace.fit.tree.leaves)


def drawn_in(user, name):
    widget = user.find(name)
    return [one.text for one in painted(user.window) if widget.isAncestorOf(one.widget)]


def test_holding_out(user):
    user.open_sample("iris")
    user.tab("Test")
    assert "already seen" in user.text("scoresNote")
    user.choose("holdOut", "20%")
    assert user.tree.startswith("120 rows (setosa 40, versicolor 40, virginica 40)")
    assert user.table("scoreTable")[0] == ["Rows", "120", "30"]
    user.tab("Tree")
    assert "setosa 0.3333 (40 of 120)" in user.find("probabilityChart").accessibleDescription()
    assert "Test rows: setosa 10, versicolor 10, virginica 10." in user.text("inspector")
    first = user.workspace.document.test_ids
    user.tab("Test")
    user.click("reshuffle")
    assert user.find("seed").value() == 2
    assert not np.array_equal(user.workspace.document.test_ids, first)
    user.undo()
    user.undo()
    assert user.find("holdOut").currentText() == "none"


def test_marking_test_rows_by_hand(user):
    user.click_cell(user.grid, 5, "visits")
    user.press(Key.Key_T, CTRL)
    user.tab("Test")
    assert user.find("holdOut").currentText() == "by hand"
    assert "test 0.0% right (0 of 1)" in user.text("status")


def test_a_confusion_cell_selects_its_rows(user):
    user.open_sample("penguins")
    user.tab("Test")
    assert user.table("confusionMatrix")[1] == ["5", "63", "0", "93%"]
    user.click_cell("confusionMatrix", 1, 0)
    assert (user.column("species"), user.column("predicted")) == (["Chinstrap"] * 5, ["Adelie"] * 5)
    user.click("rowFilter")
    assert len(user.column("species")) == 344


def test_the_matrix_is_of_test_or_training_rows(user):
    user.open_sample("iris")
    user.tab("Test")
    assert not user.find("scoredRows").isVisible()
    user.choose("holdOut", "20%")
    for rows, count in (("Test", 30), ("Training", 120)):
        user.choose("scoredRows", rows)
        assert f"{count} {rows.lower()} rows" in user.text("mistakesTile")
        assert sum(int(n) for line in user.table("confusionMatrix")[:3] for n in line[:3]) == count
    assert {"says setosa", "is setosa", "Precision", "Recall"} <= {*drawn_in(user, "mistakesTile")}


@pytest.mark.parametrize("classes", [7, 50])
def test_a_matrix_of_many_long_names_stays_legible(user, classes):
    names = [f"A class with a long name, kind {chr(0x100 + n)}" for n in range(classes)]
    columns = {"x": range(classes * 4), "y": np.repeat(names, 4).tolist()}
    with Sight().watching() as sight:
        user.workspace.open(document_of(columns))
        user.tab("Test")
        assert not [fault for fault in sight.faults(user.window) if "confusionMatrix" in fault]
    matrix = user.find("confusionMatrix")
    matrix.scrollTo(matrix.model().index(classes, classes))
    texts = drawn_in(user, "confusionMatrix")
    assert sum(text.endswith(names[-1][-1]) for text in texts) == 2  # its row's and its column's


def test_errors_share_one_format_and_their_plot_names_its_axes(user):
    user.open_sample("auto_mpg")
    user.tab("Test")
    assert user.table("scoreTable")[1:3] == [["RMSE", "3.2235"], ["Baseline", "7.7950"]]
    assert {"Actual mpg", "Predicted mpg"} <= {*drawn_in(user, "predictedPlot")}


def test_without_a_tree_the_test_rows_can_still_be_put_back(user):
    user.tab("Tree")
    user.click_cell(user.grid, 0, "visits")
    user.press(Key.Key_A, CTRL)
    user.press(Key.Key_T, CTRL)
    user.tab("Test")
    assert user.workspace.problem
    user.choose("holdOut", "none")
    assert user.table("scoreTable")[0] == ["Rows", "6"]


def test_clicking_the_curve_sets_the_limit(user):
    user.open_sample("simulated")
    curve = size_by(user, "Max depth")
    click_point(user, len(curve.values) - 1)
    assert user.workspace.document.settings.max_depth is None
    assert user.find("sizePlot").curve is curve
    click_point(user, size_by(user, "Fewest rows in a leaf").values.index(20))
    assert user.workspace.document.settings.min_samples_leaf == 20


@pytest.mark.parametrize("setting", ["Pruning alpha", "Max depth", "Fewest rows in a leaf"])
def test_size_grows_to_the_right_whatever_sets_it(user, setting):
    user.open_sample("simulated")
    user.workspace.attempt(tree_edits.change_setting, "max_depth", None)
    curve, plot = size_by(user, setting), user.find("sizePlot")
    xs = [plot.x_of(place) for place in np.argsort(curve.leaves)]
    assert xs == sorted(xs) and plot.x_of(curve.nearest(20)) > plot.area.center().x()
    user.click("pruneBest")
    assert leaves(user) == curve.leaves[curve.best]
    user.click("pruneOneError")
    assert leaves(user) == (chosen := curve.leaves[curve.within_one_error])
    plot.setFocus()
    user.press(Key.Key_Right)
    assert leaves(user) > chosen
    user.press(Key.Key_Left, times=2)
    assert leaves(user) < chosen and not user.canvas.emphasis.fading
    assert f"With {leaves(user)} lea" in user.text("sizeReading")


def test_dragging_to_prune_fades_first_and_is_one_undo_step(user):
    user.open_sample("simulated")
    size_by(user, "Pruning alpha")
    viewport, nodes = user.find("sizePlot").viewport(), len(user.workspace.fit.tree)
    user.drag(viewport, point(user, 0), point(user, 2), point(user, 3), release=False)
    fading = user.canvas.emphasis.fading
    assert fading and len(user.workspace.fit.tree) == nodes
    QTest.mouseRelease(viewport, LEFT, pos=point(user, 3))
    user.settle()
    assert len(user.workspace.fit.tree) == nodes - len(fading)
    assert not user.canvas.emphasis.fading
    user.undo()
    assert user.workspace.document.settings.ccp_alpha is None
    assert not user.find("pruneOff").isVisible()
    user.click("pruneOneError")
    user.click("pruneOff")
    assert user.workspace.document.settings.ccp_alpha is None


def test_a_limit_that_the_tree_never_meets_stands_at_no_limit(user):
    curve = size_by(user, "Max depth")
    assert curve.values == [1, None] and user.find("sizePlot").current == 1


def test_an_enlarged_curve_still_grows_trees(user):
    user.open_sample("simulated")
    size_by(user, "Max depth")
    user.click(user.find("sizeTile").findChild(QWidget, "enlarge"))
    assert user.find("sizePlot").width() > user.window.width() * 0.9
    click_point(user, 1)
    assert leaves(user) == 4 and "With 4 leaves" in user.text("sizeReading")


def test_the_number_of_folds_can_be_set(user):
    user.open_sample("iris")
    assert len(size_by(user, "Max depth").by_fold) == 10
    user.fill("folds", "5")
    assert len(figures(user).by_fold) == 5
    user.undo()
    assert user.find("folds").value() == 10


def test_there_are_no_axes_while_it_works(user):
    size_by(user, "Max depth")
    user.workspace.attempt(sampling.reshuffle)
    assert drawn_in(user, "sizePlot") == ["Working…"]
    assert not user.find("sizePlot").has_level_axis
    assert not user.find("pruneBest").isEnabled()


@pytest.mark.parametrize("page", ["Scores", "Tree size", "Stability", "Importance", "Truth"])
def test_a_page_fits_beside_a_lesson_in_the_largest_text(user, page, request):
    theme, scale = look.theme, look.scale
    request.addfinalizer(lambda: apply_look(theme, scale))
    with Sight().watching() as sight:
        apply_look(theme, 1.3)
        user.window.resize(1024, 700)
        user.menu("Lessons", "8.")
        user.click("stepSkip")  # its first question hides the scores
        user.tab("Test", page)
        if page == "Tree size":
            size_by(user, "Pruning alpha")
            user.click("pruneOneError")
        if page == "Stability":
            user.wait_until(lambda: user.find("stabilityPlot").bars)
        user.settle()
        names = {one.objectName() for one in user.find("accuracyPanel").findChildren(QWidget)}
        ours = {"accuracyPanel", *names} - {""}
        assert [fault for fault in sight.faults(user.window) if ours & {*fault.split()}] == []


def test_sample_against_truth(user):
    user.tab("Test")
    assert user.tab_point("Truth") is None
    user.open_sample("simulated")
    user.tab("Test", "Truth")
    before = user.table("truthTable")
    assert user.card(8).notes == (
        f"churn {float(before[0][2]):.2f}",
        f"true {float(before[0][3]):.2f}",
    )
    for *_, estimate, true, gap in before:
        assert float(gap) == pytest.approx(abs(float(estimate) - float(true)))
    user.click("drawAgain")
    assert user.table("truthTable") != before
    user.fill("populationNoise", "0")
    user.fill("populationSize", "2000")
    assert user.tree.startswith("1000 rows")
    assert {"0.0000", "1.0000"} & {line[3] for line in user.table("truthTable")}


def test_stability_and_importance(user):
    user.open_sample("iris")
    user.tab("Test", "Stability")
    user.wait_until(lambda: user.find("stabilityPlot").bars)
    assert user.find("stabilityPlot").bars[0].name == "petal_length"
    user.tab("Importance")
    assert user.find("importancePlot").accessibleDescription().startswith("petal_length 58")
    assert figure_of(user, "importancePlot").height > 100


def test_slow_figures_can_be_cancelled_and_started_again(user, monkeypatch):
    def endless(fit, progress):
        while True:
            progress.report(0.5)
            time.sleep(0.01)

    user.tab("Test")
    with monkeypatch.context() as patched:
        patched.setattr("gui.scoring.stability.stability", endless)
        user.window.commands.runner("show:stabilityPage")()
        user.wait_until(user.find("cancel").isVisible)
        user.click("cancel")
    assert user.find("stabilityPlot").accessibleDescription().startswith("Cancelled")
    user.tab("Scores", "Stability")
    user.wait_until(lambda: user.find("stabilityPlot").bars)


def test_hidden_pages_compute_nothing(user):
    curve = size_by(user, "Max depth")
    assert "2 folds, not 10" in user.text("accuracyPanel")
    user.tab("Tree")
    user.edit(0, "visits", "9")
    QTest.qWait(200)
    assert user.find("sizePlot").curve is curve
    user.tab("Test")
    assert figures(user) is not curve


def test_the_depth_curve_says_when_it_is_not_of_the_tree_on_show(user):
    user.open_sample("simulated")
    unpruned, plot = size_by(user, "Max depth"), user.find("sizePlot")
    assert "With 8 leaves" in user.text("sizeReading")
    size_by(user, "Pruning alpha")
    user.click("pruneOneError")
    assert size_by(user, "Max depth").training.tolist() == unpruned.training.tolist()
    assert plot.current is None and "With" not in user.text("sizeReading")
    assert "before pruning" in user.text("accuracyPanel")
    click_point(user, 4)
    assert plot.current == 4 and user.workspace.fit.tree.depths.max() == 5
    user.undo()
    assert user.workspace.document.settings.ccp_alpha is not None
    user.undo()
    user.choose("growChoice", "By hand")
    user.menu("Tree", "Next split")
    user.click("accuracyPanelShowScores")
    figures(user)
    assert plot.current is None
    assert "not the one that you are growing by hand" in user.text("accuracyPanel")
    assert "keeps your pins" in user.text("accuracyPanel")

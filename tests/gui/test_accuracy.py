import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.gui.user import CTRL, LEFT, Key


def figures(user, name):
    user.wait_until(lambda: user.find(name).curve is not None)
    return user.find(name).curve


def test_holding_out(user):
    user.open_sample("iris")
    user.tab("Test")
    assert "already seen" in user.text("scoresNote")
    user.choose("holdOut", "Hold out 20%")
    assert user.tree.startswith("120 rows (setosa 40, versicolor 40, virginica 40)")
    assert user.table("scoreTable")[0] == ["Rows", "120", "30"]
    user.tab("Tree")
    assert user.table("classTable")[0][1:3] == ["10/30", "40/120 = 0.3333"]
    first = user.workspace.document.test_ids
    user.click("reshuffle")
    assert user.find("seed").value() == 2
    assert not np.array_equal(user.workspace.document.test_ids, first)
    user.undo()
    user.undo()
    assert user.find("holdOut").currentText() == "No test rows"


def test_marking_test_rows_by_hand(user):
    user.tab("Test")
    user.click_cell(user.grid, 5, "visits")
    user.press(Key.Key_T, CTRL)
    user.tab("Test")
    assert user.find("holdOut").currentText() == "Marked by hand"
    assert "0 of 1 test row right" in user.text("status")


def test_a_confusion_cell_selects_its_rows(user):
    user.open_sample("penguins")
    user.tab("Test")
    assert user.table("confusionMatrix")[1] == ["Chinstrap", "5", "63", "0", "93%"]
    user.click_cell("confusionMatrix", 1, 1)
    assert (user.column("species"), user.column("predicted")) == (["Chinstrap"] * 5, ["Adelie"] * 5)
    user.click("rowFilter")
    assert len(user.column("species")) == 344


def test_clicking_the_curve_sets_the_limit(user):
    user.open_sample("simulated")
    user.tab("Test", "Overfitting")
    curve = figures(user, "overfittingPlot")
    viewport = user.find("overfittingPlot").viewport()
    QTest.mouseClick(viewport, LEFT, pos=user.plot_point("overfittingPlot", len(curve.values) - 1))
    assert user.find("depthChoice").currentText() == "No limit"
    assert user.find("overfittingPlot").curve is curve
    user.choose("curveSetting", "Fewest in a leaf")
    sizes = figures(user, "overfittingPlot").values
    QTest.mouseClick(viewport, LEFT, pos=user.plot_point("overfittingPlot", sizes.index(20)))
    assert user.workspace.fit.tree.sizes.min() >= 20


def test_pruning_on_the_slider(user):
    user.open_sample("simulated")
    user.choose("depthChoice", "4")
    user.tab("Test", "Prune")
    curve = figures(user, "pruningPlot")
    slider = user.find("pruneSlider")
    nodes = len(user.workspace.fit.tree)
    middle = slider.height() // 2
    user.drag(slider, QPoint(6, middle), QPoint(slider.width() // 2, middle), release=False)
    fading = user.canvas.emphasis.fading
    assert fading and len(user.workspace.fit.tree) == nodes
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width() // 2, middle))
    assert len(user.workspace.fit.tree) == nodes - len(fading)
    user.undo()
    assert user.workspace.document.settings.ccp_alpha is None
    user.click("pruneOneError")
    assert user.workspace.document.settings.ccp_alpha == curve.values[curve.within_one_error]
    user.tab("Splits")
    assert not user.canvas.emphasis.fading


def test_sample_against_truth(user):
    user.tab("Test", "Truth")
    user.click("openSimulated")
    before = user.table("truthTable")
    assert user.card(8).notes == (
        f"churn {float(before[0][2]):.2f}",
        f"true {float(before[0][3]):.2f}",
    )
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
    assert user.find("importancePlot").picture().height > 100


def test_hidden_pages_compute_nothing(user):
    user.tab("Test", "Overfitting")
    curve = figures(user, "overfittingPlot")
    assert "2 folds, not 10" in user.text("accuracyPanel")
    user.tab("Tree")
    user.edit(0, "visits", "9")
    QTest.qWait(200)
    assert user.find("overfittingPlot").curve is curve
    user.tab("Test")
    assert figures(user, "overfittingPlot") is not curve


def test_a_curve_s_captions_keep_clear_of_its_legend_and_each_other(user):
    user.open_sample("penguins")
    user.tab("Test", "Prune")
    plot = user.find("pruningPlot")
    user.wait_until(plot.marked)
    best, simplest = (caption for _, caption in plot.marked().values())
    assert min(best.top(), simplest.top()) >= 16
    assert not best.intersects(simplest)


def test_nothing_fades_while_the_slider_rests(user):
    user.open_sample("iris")
    user.tab("Test", "Prune")
    figures(user, "pruningPlot")
    for choice in ("pruneBest", "pruneOneError"):
        user.click(choice)
        assert len(user.workspace.fit.tree) > 1 and not user.canvas.emphasis.fading
    user.find("pruneSlider").setFocus()
    user.press(Key.Key_Right)
    assert len(user.workspace.fit.tree) > 1 and not user.canvas.emphasis.fading


def test_the_overfitting_curve_says_when_it_is_not_of_the_tree_on_show(user):
    user.open_sample("simulated")
    user.tab("Test", "Overfitting")
    unpruned, plot = figures(user, "overfittingPlot"), user.find("overfittingPlot")
    assert "Now:" in user.text("accuracyPanel")
    user.tab("Prune")
    figures(user, "pruningPlot")
    user.click("pruneOneError")
    user.tab("Overfitting")
    assert figures(user, "overfittingPlot").training.tolist() == unpruned.training.tolist()
    assert plot.current is None and "Now:" not in user.text("accuracyPanel")
    assert "before pruning" in user.text("accuracyPanel")
    QTest.mouseClick(plot.viewport(), LEFT, pos=user.plot_point("overfittingPlot", 4))
    user.settle()
    assert plot.current == 4 and user.workspace.fit.tree.depths.max() == 5
    user.undo()
    assert user.workspace.document.settings.ccp_alpha is not None
    user.undo()
    user.choose("growChoice", "By hand")
    user.click("nextSplitButton")
    figures(user, "overfittingPlot")
    assert plot.current is None
    assert "not the one that you are growing by hand" in user.text("accuracyPanel")
    assert "keeps your pins" in user.text("accuracyPanel")

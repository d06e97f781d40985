import pytest

from core.document import cost_edits, tree_edits
from core.document.records import Measure
from tests.gui.seeing import every_text
from tests.gui.test_accuracy import click_point, figures, leaves, point, size_by


def test_the_page_starts_from_the_setting_in_use(user):
    user.open_sample("credit")
    for setting, value in (("max_leaves", 5), ("cp", 0.02), ("ccp_alpha", 0.01)):
        user.tab("Tree")
        user.workspace.attempt(tree_edits.change_setting, setting, value)
        user.tab("Test", "Tree size")
        assert figures(user).setting == setting
        assert figures(user).leaves[user.find("sizePlot").current] == leaves(user)


def test_a_step_of_cp_s_path_takes_over_from_alpha_and_says_why(user):
    user.open_sample("iris")
    user.workspace.attempt(tree_edits.change_setting, "ccp_alpha", 0.02)
    curve, plot = size_by(user, "Pruning cp"), user.find("sizePlot")
    assert plot.current is None
    two, nodes = curve.values.index(0.44), len(user.workspace.fit.tree)
    user.drag(plot.viewport(), point(user, 0), point(user, two), release=False)
    assert len(user.canvas.emphasis.fading) == nodes - 3
    click_point(user, two)
    settings = user.workspace.document.settings
    assert (settings.cp, settings.ccp_alpha, leaves(user)) == (0.44, None, 2)
    assert plot.curve is curve
    user.drag(plot.viewport(), point(user, two), point(user, two + 1), release=False)
    assert user.canvas.emphasis.fading == {1, 2}
    click_point(user, two)
    user.tab("Tree")
    user.click_node(3)
    assert "(50 − 6) ÷ 1 = 44" in user.text("inspector")
    user.menu("Tree", "Tree size", "No pruning")
    assert not user.workspace.document.settings.is_pruned


def test_the_measure_is_one_undo_step_and_is_not_offered_for_numbers(user):
    user.open_sample("credit")
    assert size_by(user, "Pruning cp").validated[-1] > 0.69
    user.choose("curveMeasure", "Balanced accuracy")
    assert figures(user).validated[-1] == pytest.approx(0.5)
    assert user.find("sizePlot").accessibleName().startswith("Balanced accuracy")
    user.undo()
    assert user.workspace.document.sampling.measure is Measure.ACCURACY
    assert user.find("curveMeasure").currentText() == "Accuracy"
    user.open_sample("auto_mpg")
    user.tab("Test", "Tree size")
    assert not user.find("curveMeasure").isVisible()


def test_the_menu_chooses_a_size_before_the_page_has_been_seen(user):
    user.open_sample("simulated")
    user.workspace.attempt(tree_edits.change_setting, "max_depth", None)
    before = user.workspace.document
    user.menu("Tree", "Tree size", "One standard error")
    user.wait_until(lambda: user.workspace.document is not before)
    curve = figures(user)
    user.settle()
    assert user.find("sizePlot").isVisible()
    assert leaves(user) == curve.leaves[curve.within_one_error]


def test_an_unpruned_tree_is_not_taken_for_a_first_step_that_is_smaller(user):
    user.open_sample("credit")
    assert size_by(user, "Pruning cp").leaves[0] < leaves(user)
    assert user.find("sizePlot").current is None and "With" not in user.text("sizeReading")
    assert size_by(user, "Pruning alpha").leaves[0] == leaves(user)
    assert user.find("sizePlot").current == 0


def test_the_handle_shows_the_cp_that_is_set_and_not_where_its_step_begins(user):
    user.open_sample("iris")
    user.workspace.attempt(tree_edits.change_setting, "cp", 0.3)
    user.tab("Test", "Tree size")
    assert 0.3 not in figures(user).values
    assert "‹ cp 0.3 ›" in every_text(user.window)


def test_it_warns_when_labels_by_cost_are_judged_by_accuracy(user):
    user.open_sample("iris")
    user.tab("Test", "Tree size")
    assert figures(user) and "cheapest" not in user.text("sizeTile")
    user.workspace.attempt(cost_edits.type_cost, "virginica", "versicolor", "5")
    assert figures(user) and "may not be the cheapest" in user.text("sizeTile")
    user.choose("curveMeasure", "Cost per row")
    assert figures(user) and "cheapest" not in user.text("sizeTile")

from PySide6.QtTest import QTest

from core.document import tree_edits
from tests.gui.user import LEFT, Key


def turn_to_it(user, sample):
    user.open_sample(sample)
    user.tab("Test", "Probabilities")
    return user.find("calibrationPlot")


def test_without_test_rows_it_says_so_and_offers_some(user):
    plot = turn_to_it(user, "credit")
    assert not plot.isVisible() and "has not seen" in user.text("calibrationTile")
    user.click("holdOutToCheck")
    assert plot.isVisible() and plot.figures.rows.sum() == 300
    assert "of 8 leaves" in user.text("calibrationReading")
    user.undo()
    assert not plot.isVisible() and user.find("holdOutToCheck").isVisible()


def test_a_click_or_an_arrow_key_selects_a_leaf(user):
    plot = turn_to_it(user, "credit")
    user.click("holdOutToCheck")
    user.reach("calibrationPlot")
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.circle(4).center().toPoint())
    user.settle()
    figures = plot.figures
    assert user.workspace.node == figures.leaves[4]
    reading = user.text("calibrationReading")
    assert f"Leaf #{figures.leaves[4] + 1} gives bad" in reading
    assert f"{figures.hits[4]} of {figures.rows[4]} rows" in reading
    user.press(Key.Key_Right)
    assert user.workspace.node == figures.leaves[5]
    user.press(Key.Key_Left, times=9)
    assert user.workspace.node == figures.leaves[0]


def test_it_follows_the_tree_down_to_a_lone_root(user):
    plot = turn_to_it(user, "penguins")
    user.click("holdOutToCheck")
    user.workspace.attempt(tree_edits.change_setting, "cp", 1.0)
    user.settle()
    assert plot.figures.leaves.tolist() == [0]
    assert "gives Adelie 0.44" in user.text("calibrationReading")


def test_ambiguous_cases(user):
    user.open_sample("service_requests")
    tree = user.tree
    user.tab("Test", "Probabilities")
    user.fill("reviewCutoff", "65")
    assert user.table("reviewTable")[-1][0::2] == ["#2", "60.0%"]
    user.click_cell(user.find("reviewTable"), 0, 0)
    assert user.workspace.node == 1
    user.click("probabilityButton")
    assert user.find("dataGrid").isVisible()
    user.column_menu("probability", "Sort down")
    assert user.column("probability") == ["0.7000"] * 50 + ["0.6000"] * 25
    assert (user.card(2).badges, user.card(3).badges) == (("mixed: review",), ())
    assert user.tree == tree

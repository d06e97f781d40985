"""What a student does at each step: an act in the window, a typed answer, or nothing."""

from PySide6.QtTest import QTest

from tests.gui.user import CTRL, LEFT, Key

OWN_WORDS = "My own words."


def click_the_ring(user):
    """On the tree, where the lesson points."""
    user.come_to_rest()
    ringed, tree = user.find("pointer").target, user.canvas.viewport()
    QTest.mouseClick(tree, LEFT, pos=tree.mapFromGlobal(ringed.mapToGlobal(ringed.rect().center())))
    user.settle()


def say_fish(user):
    click_the_ring(user)
    user.pick("fish")


def ask_at_the_ring(user, column, at_most=None):
    click_the_ring(user)
    user.choose("askColumn", column)
    if at_most is not None:
        user.fill("askValue", at_most, enter=False)
    user.click("askIt")


def compare_and_test(user):
    user.click("compareButton")
    user.wait_until(lambda: not user.find("cancelSearch").isVisible())
    user.click("testIt")
    verdict = user.text("testVerdict")
    user.click("closeCompare")
    user.activate()
    return verdict


def click_both_leaves(user):
    user.click_node(2)
    user.click_node(3, CTRL)


def break_the_tie(user):
    user.click_node(2)
    user.choose("tieRule", "Last in class order")


def prune(user):
    user.wait_until(user.find("pruneOneError").isEnabled)
    user.click("pruneOneError")


def _lower_the_cutoff(user):
    stops = (user.plot_point("cutoffPlot", at) for at in (1 / 6, 0.1))
    user.drag(user.find("cutoffPlot").viewport(), *stops)


def _add_trees(user):
    user.find("pointer").target.setFocus()
    while user.workspace.document.forest.trees < 100:
        user.press(Key.Key_PageUp)


SCRIPTS = {
    1: [
        say_fish,
        lambda user: ask_at_the_ring(user, "lays eggs"),
        lambda user: ask_at_the_ring(user, "legs", "1"),
        lambda user: user.click_cell(user.grid, 11, "legs"),
        compare_and_test,
        OWN_WORDS,
    ],
    2: [
        lambda user: user.click_cell(user.grid, 0, "visits"),
        lambda user: user.click_node(2),
        lambda user: user.click_node(4),
        "A",
        "5",
        "#4",
        lambda user: user.click_cell(user.grid, 8, "visits"),
        OWN_WORDS,
    ],
    3: [
        "4/9",
        "4/15",
        "0,22",
        lambda user: user.click_cell("candidateTable", 1, 0),
        lambda user: user.edit(5, "label", "churn"),
        lambda user: user.undo(),
        "c",
        OWN_WORDS,
    ],
    4: [
        None,
        "C",
        "#6",
        "0.7",
        "B",
        "B",
        OWN_WORDS,
    ],
    5: [
        "Routine",
        "0.3, 0.7",
        click_both_leaves,
        "55%",
        break_the_tie,
        "68/100",
        "0.65",
        OWN_WORDS,
    ],
    6: [
        "0.94",
        "0.694",
        "0.152",
        lambda user: user.click_node(2),
        lambda user: user.click_cell("candidateTable", 2, 0),
        lambda user: user.choose("scoreChoice", "Gain ratio"),
        OWN_WORDS,
    ],
    7: [
        "10.67",
        "25.5",
        lambda user: user.click_node(3),
        lambda user: user.choose("depthChoice", "3"),
        lambda user: user.fill("case:displacement", "120", enter=False),
        OWN_WORDS,
    ],
    8: [
        "227/300",
        lambda user: user.choose("depthChoice", "No limit"),
        lambda user: user.click_node(len(user.workspace.fit.tree)),
        "B",
        "0.00463",
        "#83",
        "7",
        prune,
        lambda user: user.click("drawAgain"),
        OWN_WORDS,
    ],
    9: [
        "85",
        None,
        "835",
        "700",
        "bad",
        "1/6",
        lambda user: user.fill("falseNegativeCost", "5"),
        _lower_the_cutoff,
        lambda user: user.choose("holdOut", "30%"),
        "29/68",
        OWN_WORDS,
    ],
    10: [
        lambda user: user.edit(307, "risk", "good"),
        lambda user: user.click_cell("galleryTrees", 2, 0),
        lambda user: user.undo(),
        _add_trees,
        lambda user: user.click("findDisagreement"),
        "C",
        "B",
        OWN_WORDS,
    ],
}

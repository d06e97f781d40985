"""What a student does at each step: an act in the window, a typed answer, or nothing."""

from tests.gui.user import CTRL

OWN_WORDS = "My own words."


def _both_leaves(user):
    user.click_node(2)
    user.click_node(3, CTRL)


def _break_the_tie(user):
    user.click_node(2)
    user.choose("tieRule", "Last in class order")


def _prune(user):
    user.wait_until(user.find("pruneOneError").isEnabled)
    user.click("pruneOneError")


SCRIPTS = {
    1: [
        lambda user: user.click_cell(user.grid, 0, "visits"),
        lambda user: user.click_node(2),
        lambda user: user.click_node(4),
        "Yes",
        "5",
        "#4",
        lambda user: user.click_cell(user.grid, 8, "visits"),
        OWN_WORDS,
    ],
    2: [
        "4/9",
        "2/9",
        "0,22",
        lambda user: user.click_cell("candidateTable", 1, 0),
        lambda user: user.edit(5, "label", "churn"),
        lambda user: user.undo(),
        "c",
        OWN_WORDS,
    ],
    3: [
        lambda user: user.click_node(2),
        "0.3, 0.7",
        _both_leaves,
        "55%",
        _break_the_tie,
        "68/100",
        "0.65",
        OWN_WORDS,
    ],
    4: [
        "0.94",
        lambda user: user.click_node(2),
        "0.694",
        "0.152",
        lambda user: user.click_cell("candidateTable", 2, 0),
        lambda user: user.choose("scoreChoice", "Gain ratio"),
        OWN_WORDS,
    ],
    5: [
        lambda user: user.click_node(3),
        "10.67",
        "25.5",
        lambda user: user.choose("depthChoice", "3"),
        lambda user: user.fill("case:displacement", "120", enter=False),
        OWN_WORDS,
    ],
    6: [
        None,
        lambda user: user.choose("depthChoice", "No limit"),
        "training",
        _prune,
        lambda user: user.click("drawAgain"),
        OWN_WORDS,
    ],
}

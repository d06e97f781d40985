"""The Costs page, through real clicks, drags and keys."""

from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from sklearn import metrics

from core.document import cost_edits
from core.evaluate.sampling import hold_out
from core.explain.level import Level
from core.explain.veil import Veil
from core.fit import fit
from core.formats.project.reading import load_project
from core.formats.samples import open_sample
from core.workspace import fitter
from gui.theme import THEMES
from tests.gui.seeing import every_text, painted
from tests.gui.user import CTRL, LEFT, Key
from tests.tables import document_from, document_of, shape, smooth_data


def three_leaves(rare="bad", common="good"):
    """Leaves #3, #4 and #5 have 8, 1 and 3 rare rows in 10."""
    y = [rare if place < count else common for count in (1, 3, 8) for place in range(10)]
    return document_of({"x": [row // 10 for row in range(30)], "y": y})


@pytest.fixture
def at_costs(launch):
    def at_costs(document=None):
        user = launch(document or three_leaves())
        user.tab("Test", "Costs")
        return user

    return at_costs


@pytest.fixture
def user(at_costs):
    return at_costs()


def labels(user):
    """On the canvas, from the least likely to be bad."""
    return [user.card(number).title for number in (4, 5, 3)]


def costs(user):
    return [user.find(name).text() for name in ("falseNegativeCost", "falsePositiveCost")]


def drag_cutoff(user, *stops, release=True):
    plot = user.reach("cutoffPlot")
    places = [user.plot_point("cutoffPlot", at) for at in (float(plot.cutoff), *stops)]
    user.drag(plot.viewport(), *places, release=release)


def click_at(user, name, point):
    QTest.mouseClick(user.reach(name).viewport(), LEFT, pos=point)
    user.settle()


def test_a_typed_cost_changes_labels_and_all_that_follows_from_them(user):
    assert labels(user) == ["good", "good", "bad"]
    user.fill("falseNegativeCost", "5")
    assert labels(user) == ["good", "bad", "bad"]
    assert "‹ cut-off 1/6 ›" in every_text(user.window)
    assert user.table("confusionMatrix") == [["11", "1"], ["9", "9"]]
    assert user.table("costScores") == [
        ["These costs", "14", "67%", "55%", "92%", "50%", "69%"],
        ["Majority labels", "22", "80%", "80%", "67%", "89%", "73%"],
        ["Always say bad", "18", "40%", "40%", "100%", "0%", "57%"],
    ]
    assert user.window.status.line.whole == (
        "3 leaves · labels by cost · training 66.7% right (20 of 30), cost 14 · baseline cost 18"
    )
    assert user.text("workedLeaf").splitlines() == [
        "Leaf #5, worked",
        "Its vector does not change. Only its label does.",
        "Probabilities: bad\u00a03/10, good\u00a07/10",
        *("Saying bad costs", "1 × 7/10 = 0.7000", "Saying good costs", "5 × 3/10 = 1.5000"),
        "It says bad, which costs least, though more of its rows are good.",
    ]
    user.tab("Tree")
    assert user.column("predicted") == ["good"] * 10 + ["bad"] * 20


def test_a_drag_flips_labels_as_it_moves_with_no_search_and_is_one_step(user, monkeypatch):
    monkeypatch.setattr(fitter, "fit", lambda *_: pytest.fail("it searched"))
    start, area = user.workspace.document, user.find("cutoffPlot").area
    for stop, expected in ((0.9, "ggg"), (0.05, "bbb"), (0.2, "gbb")):
        if stop == 0.9:
            drag_cutoff(user, stop, release=False)
        QTest.mouseMove(user.find("cutoffPlot").viewport(), user.plot_point("cutoffPlot", stop))
        user.settle()
        assert "".join(label[0] for label in labels(user)) == expected
        assert user.workspace.document is start
        assert user.find("cutoffPlot").area == area, "the plot moved under the pointer"
    QTest.mouseRelease(user.find("cutoffPlot").viewport(), LEFT)
    assert costs(user) == ["4", "1"]
    user.undo()
    assert user.workspace.document is start
    assert (labels(user), costs(user)) == (["good", "good", "bad"], ["1", "1"])


def test_an_outline_under_a_drag_looks_as_if_drawn_afresh(at_costs):
    user = at_costs(document_from(*smooth_data(1, 3000, classes=2), max_depth=6))
    user.come_to_rest()
    drag_cutoff(user, 0.9, release=False)
    user.come_to_rest()
    drawing, before = user.canvas.drawing, user.canvas.grab().toImage()
    plot = user.find("cutoffPlot").viewport()
    for stop in (0.3, 0.1):
        QTest.mouseMove(plot, user.plot_point("cutoffPlot", stop))
        user.settle()
    assert user.canvas.drawing is drawing, "it was laid out again"
    dragged = user.canvas.grab().toImage()
    user.canvas.redraw()
    assert before != dragged == user.canvas.grab().toImage()
    QTest.mouseRelease(plot, LEFT)


def test_the_status_line_keeps_the_test_rows_of_a_tree_by_hand_to_itself(launch):
    document = hold_out(cost_edits.balance(three_leaves()).document, 0.5, 1).document
    user = launch(replace(document, settings=document.settings.changed(by_hand=True)))
    assert "training" in user.window.status.line.whole
    assert "test" not in user.window.status.line.whole


def test_escape_gives_up_a_drag(user):
    drag_cutoff(user, 0.2, release=False)
    user.press(Key.Key_Escape)
    plot = user.find("cutoffPlot").viewport()
    QTest.mouseMove(plot, user.plot_point("cutoffPlot", 0.05))
    QTest.mouseRelease(plot, LEFT)
    assert (costs(user), user.workspace.history.undo_name) == (["1", "1"], None)


def test_keys_move_the_cutoff_past_a_leaf_and_select_leaves(user):
    user.reach("cutoffPlot").setFocus()
    user.press(Key.Key_Left)
    assert (labels(user), costs(user)) == (["good", "bad", "bad"], ["3", "1"])
    user.press(Key.Key_Right, times=2)
    assert labels(user) == ["good"] * 3
    user.press(Key.Key_Down, times=2)
    assert user.workspace.nodes == [4]


def test_a_cutoff_can_be_typed(user):
    click_at(user, "cutoffPlot", user.find("cutoffPlot").pill().center().toPoint())
    user.fill("cutoffValue", "1.2")
    assert user.workspace.message == "The cut-off must be from 0 to 1, not 1.2."
    user.fill("cutoffValue", "0.3")
    assert costs(user) == ["7/3", "1"] and not user.find("cutoffValue").isVisible()
    click_at(
        user, "cutoffPlot", user.find("cutoffPlot").circle_of(4).center().toPoint() + QPoint(9, 0)
    )
    assert "The labels bad and good cost the same. The tie rule" in user.text("workedLeaf")


def test_the_menu_opens_the_cutoff_from_another_tab(launch):
    user = launch(three_leaves())
    user.menu("Tree", "Costs", "Type a cut-off")
    assert user.find("cutoffValue").hasFocus()
    user.type("1/6")
    user.press(Key.Key_Return)
    assert costs(user) == ["5", "1"]


@pytest.mark.parametrize(
    ("typed", "why"), [("-2", "cannot be negative"), ("lots", "not a number"), ("0", "all be 0")]
)
def test_a_bad_cost_is_refused_with_the_reason(user, typed, why):
    user.fill("falsePositiveCost", "0")
    user.fill("falseNegativeCost", typed)
    assert any(why in text for text in every_text(user.window))
    assert costs(user) == ["1", "0"]


def test_one_click_balances_the_classes_and_another_takes_it_back(user):
    assert not user.find("equalCosts").isVisible()
    user.click("balanceClasses")
    assert costs(user) == ["1.5", "1"]
    user.click("equalCosts")
    assert costs(user) == ["1", "1"]


def test_the_positive_class_turns_the_page_round_and_changes_no_label(user):
    def kinds():
        drawn = (one.text for one in painted(user.window))
        return [text for text in drawn if text.endswith(("positives", "negatives"))]

    user.fill("falseNegativeCost", "5")
    named = ["true positives", "false negatives", "false positives", "true negatives"]
    assert kinds() == named
    user.choose("positiveClass", "good")
    assert kinds() == named[::-1]
    assert (labels(user), costs(user)) == (["good", "bad", "bad"], ["1", "5"])
    assert user.find("cutoffPlot").cutoff == Fraction(5, 6)
    user.menu("Tree", "Positive class", "bad")
    assert kinds() == named


def test_a_score_gives_its_fraction_and_a_count_its_rows(user):
    user.fill("falseNegativeCost", "5")
    user.click_cell("costScores", 0, 1)
    assert user.text("scoreWorking").endswith("5 × 1 + 1 × 9 = 14")
    user.click_cell("costScores", 0, 4)
    assert user.text("scoreWorking").endswith("rows that are bad = 11/12")
    user.click_cell("confusionMatrix", 0, 1)
    user.tab("Tree")
    assert (user.column("y"), user.column("predicted")) == (["bad"], ["good"])


def test_a_point_of_the_roc_curve_moves_the_cutoff_and_selects_its_leaf(user):
    assert "ROC curve, training rows" in user.text("rocTile")
    click_at(user, "rocPlot", user.plot_point("rocPlot", 9 / 18, 11 / 12))
    assert (labels(user), user.workspace.nodes) == (["good", "bad", "bad"], [4])
    user.press(Key.Key_Right)
    assert (labels(user), user.workspace.nodes) == (["bad"] * 3, [3])
    user.press(Key.Key_Left, times=3)
    assert labels(user) == ["good"] * 3


def test_the_area_is_scikit_learns_on_the_test_rows(at_costs):
    user = at_costs(hold_out(open_sample("credit"), 0.3, 1).document)
    own, rows = user.workspace.fit, user.workspace.document.is_test
    scores = own.tree.probabilities[own.leaf_of_row[rows], 0]
    area = metrics.roc_auc_score(own.data.labels[rows] == 0, scores)
    assert {"ROC curve, test rows", f"area {area:.2f}"} <= every_text(user.window)


def test_growing_for_the_costs_changes_the_questions(at_costs):
    user = at_costs(open_sample("credit"))
    before = shape(user.workspace.fit.tree)
    user.click("growForCosts")
    drag_cutoff(user, 0.3, 1 / 6)
    assert costs(user) == ["5", "1"] and "grown for the costs" in user.window.status.line.whole
    assert before != shape(user.workspace.fit.tree) == shape(fit(user.workspace.document).tree)
    user.click("growForCosts")
    user.fill("falsePositiveCost", "0")
    user.click("growForCosts")
    assert "cannot be grown" in user.workspace.message
    assert not user.find("growForCosts").isChecked()


def test_more_classes_have_a_matrix_of_costs(at_costs):
    user = at_costs(open_sample("inspections"))
    assert not user.find("cutoffPlot").isVisible() and not user.find("rocPlot").isVisible()
    for typed, shown in (("9", "9"), ("-1", "9")):
        user.click_cell("costMatrix", 2, 0)
        user.type(typed)
        user.press(Key.Key_Return)
        assert user.table("costMatrix") == [["0", "1", "1"], ["1", "0", "1"], [shown, "1", "0"]]
    assert user.workspace.fit.tree.prediction(0) == "Moderate"
    assert "1 × 14/40 + 9 × 8/40 = 2.1500" in user.text("workedLeaf")


def test_a_cost_that_is_still_being_typed_is_saved(user, replies, tmp_path):
    replies.file = tmp_path / "costs.leafwise"
    user.fill("falseNegativeCost", "2.5", enter=False)
    user.press(Key.Key_S, CTRL)
    assert cost_edits.cutoff(load_project(replies.file)) == Fraction(2, 7)


def test_any_class_name_fits_and_stays_text(sight, at_costs):
    user = at_costs(three_leaves("<b>{x}&", "a name that goes on and on " * 4 + "to its end"))
    user.fill("falseNegativeCost", "5")
    assert "<b>{x}&" in {one.text for one in painted(user.window)}
    assert sight.faults(user.window) == []


def test_it_gives_nothing_away_and_is_only_there_when_it_applies(user):
    user.workspace.set_veil(Veil(labels=True))
    assert not user.find("cutoffPlot").isVisible()
    user.workspace.set_veil(Veil())
    user.workspace.set_level(Level.SIMPLE)
    user.settle()
    assert user.tab_point("Costs") is None
    user.workspace.set_level(Level.FULL)
    user.workspace.open(open_sample("auto_mpg"))
    user.tab("Test")
    assert user.tab_point("Costs") is None


def test_one_class_has_no_costs_to_set(at_costs):
    user = at_costs(three_leaves("same", "same"))
    assert user.table("costScores")[0][:3] == ["Majority labels", "0", "100%"]
    user.click("balanceClasses")
    assert user.workspace.history.undo_name is None


def test_the_roc_curve_says_why_the_tree_may_not_go_to_a_point(at_costs):
    user = at_costs(document_of({"x": list(range(6)), "y": ["bad"] * 2 + ["good"] * 4}))
    click_at(user, "rocPlot", user.plot_point("rocPlot", 1, 1))
    assert user.table("confusionMatrix") == [["2", "0"], ["4", "0"]]
    assert "tie" not in user.text("rocTile")
    click_at(user, "rocPlot", user.plot_point("rocPlot", 0, 0))
    assert user.table("confusionMatrix") == [["2", "0"], ["0", "4"]]
    assert "Leaves that are all bad now tie" in user.text("rocTile")
    user.click("equalCosts")
    user.click("growForCosts")
    assert "grows its own tree" in user.text("rocTile")


def test_with_a_lessons_room_the_curve_stays_beside_the_scores(user):
    def places():
        tiles = map(user.find, ("outcomeTile", "workedLeaf", "rocTile"))
        return [tile.mapTo(user.window, QPoint()).y() for tile in tiles]

    user.window.resize(1366, 720)
    user.settle()
    assert len(set(places())) == 1
    user.window.resize(1366 - 380, 720)
    user.settle()
    scores, _, roc = places()
    assert scores == roc and not user.find("workedLeaf").isVisible()
    user.click("showWorkedLeaf")
    scores, worked, _ = places()
    assert scores == worked and not user.find("rocTile").isVisible()


def test_it_can_be_presented_and_a_count_then_shows_its_rows(user):
    user.press(Key.Key_F5)
    user.window.resize(1366, 768)
    user.tab("Costs")
    assert not user.canvas.isVisible()
    drag_cutoff(user, 0.2)
    assert costs(user) == ["4", "1"]
    user.click_cell("confusionMatrix", 0, 1)
    assert user.grid.isVisible() and user.column("y") == ["bad"]
    user.tab("Costs")
    user.workspace.set_veil(Veil(labels=True))
    assert not user.find("cutoffPlot").isVisible()


@pytest.mark.parametrize("name", THEMES)
def test_an_empty_check_box_can_be_seen_in_every_theme(user, name):
    user.menu("View", "Theme", name)
    box = user.find("growForCosts")
    left = box.mapTo(user.window, QPoint(0, box.height() // 2))
    picture = user.window.grab().toImage()
    across = [picture.pixelColor(left + QPoint(x, 0)).lightness() for x in range(8)]
    assert max(across) - min(across) > 80

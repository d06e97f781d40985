from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from core.table.columns.base import Role
from core.tree.criteria import Criterion
from gui.widgets.text import elided, width_of
from tests.gui.seeing import every_text, painted
from tests.gui.user import CTRL, LEFT, Key
from tests.tables import document_from, document_of, smooth_data


def test_candidates_with_their_arithmetic_and_a_preview(user):
    assert [(line[0], line[3], line[5]) for line in user.table("candidateTable")] == [
        ("visits ≤ 3", "0.2222", "tie"),
        ("late_payment ≤ 0.5", "0.2222", "tie"),
        ("visits ≤ 1.5", "0.2667", ""),
        ("visits ≤ 4.5", "0.3333", ""),
        ("visits ≤ 5.5", "0.4000", ""),
    ]
    assert "3/6 × 4/9 + 3/6 × 0 = 2/9 = 0.2222" in user.text("splitsPanel")
    assert "the earlier column wins" in user.text("verdict")
    user.click_cell("candidateTable", 2, 0)
    assert "First question: visits ≤ 1.5" in user.tree
    assert "Loses to visits ≤ 3 by 0.0444" in user.text("verdict")
    assert not user.workspace.is_unsaved
    user.click("showWorking")
    assert "1 − (1/5)² − (4/5)² = 8/25 = 0.3200" in user.text("arithmetic")
    user.press(Key.Key_Escape)
    assert "First question: visits ≤ 3" in user.tree
    assert user.find("candidateTable").currentIndex().row() == 0


def test_pinning_by_keyboard_and_giving_back(user):
    user.find("candidateTable").setFocus()
    user.press(Key.Key_Down, times=3)
    user.press(Key.Key_Return)
    assert user.card(1).badges == ("pinned, loses 0.1111",)
    user.click("unpinButton")
    assert user.card(1).badges == ("tied split",)
    user.click_node(2)
    user.click("makeLeafButton")
    assert user.tree.endswith("2 leaves.")
    user.click_node(1)
    user.click_cell("candidateTable", 1, 0)
    user.click("useQuestion")
    user.menu("Tree", "Pins")
    assert [line[0] for line in user.table("pinTable")] == ["Asleep", "At #1"]
    user.click("removePin")
    assert len(user.workspace.document.pins) == 1


def test_dragging_a_threshold_is_live_and_one_step(user):
    viewport = user.find("thresholdPlot").viewport()

    def at(x):
        return user.plot_point("thresholdPlot", x)

    assert user.workspace.fit.row_names(user.workspace.marks.nearest_rows) == [*"BCD"]
    user.drag(viewport, at(3), at(4.4), at(5.6), release=False)
    assert "First question: visits ≤ 5.5" in user.tree
    assert user.workspace.fit.row_names(user.workspace.marks.nearest_rows) == [*"EF"]
    assert not user.workspace.is_unsaved
    QTest.mouseRelease(viewport, LEFT, pos=at(5.6))
    user.find("thresholdPlot").setFocus()
    user.press(Key.Key_Left)
    assert "First question: visits ≤ 4.5" in user.tree
    user.undo()
    user.undo()
    assert not user.workspace.is_unsaved


def arrow(user, side):
    """Where the pill's left (-1) or right (1) arrow is drawn."""
    threshold = user.workspace.fit.tree.question(0).threshold
    reach = width_of(f"‹ {threshold:g} ›", 12, True) / 2 - 2
    return QPoint(user.plot_point("thresholdPlot", threshold).x() + round(side * reach), 11)


def test_the_threshold_s_arrows_step_and_its_pill_drags(user):
    user.open_sample("penguins")
    viewport = user.reach("thresholdPlot").viewport()

    def threshold_after(click, point):
        click(viewport, LEFT, pos=point)
        user.settle()
        return user.workspace.current_fit.tree.question(0).threshold

    assert threshold_after(QTest.mouseClick, arrow(user, 0)) == 206.5
    assert not user.workspace.is_unsaved
    assert threshold_after(QTest.mouseClick, arrow(user, 1)) == 207.5
    left = arrow(user, -1)  # the pill moves on from under a pointer that stays here
    steps = [threshold_after(QTest.mouseClick, left) for _ in range(6)]
    assert steps == [206.5, 205.5, 204, 202.5, 201.5, 200.5]
    user.undo()
    start = arrow(user, 1)
    by = user.plot_point("thresholdPlot", 212.5) - user.plot_point("thresholdPlot", 201.5)
    user.drag(viewport, start, start + by / 2, start + by)
    assert user.workspace.current_fit.tree.question(0).threshold == 212.5


@pytest.mark.parametrize("by_key", [False, True])
def test_next_split_takes_the_question_on_show(user, by_key):
    user.choose("growChoice", "By hand")
    user.click("drawerShowScores")
    user.click_cell("candidateTable", 2, 0)
    shown = user.tree
    user.press(Key.Key_G, CTRL) if by_key else user.click("nextSplitButton")
    assert "visits ≤ 1.5" in shown and user.tree == shown
    assert user.workspace.previewed is None and len(user.workspace.document.pins) == 1


def test_a_preview_is_not_called_a_pin(user):
    user.click_cell("candidateTable", 2, 0)
    assert user.workspace.previewed
    assert not any("Pinned" in text for text in every_text(user.window))
    user.click("useQuestion")
    assert any("Pinned" in text for text in every_text(user.window))


def test_a_short_name_takes_a_line_of_its_own_rather_than_be_cut(user):
    user.open_sample("credit")
    texts = [one.text for one in drawn_in(user, "candidateTable")]
    assert "account" in texts and not any("…" in text for text in texts)


def test_a_question_in_words_is_quoted_in_a_sentence(user):
    user.open_sample("titanic")
    user.click_cell("candidateTable", 1, 0)
    assert "“sex is " in user.text("verdict")


def test_clicking_categories_across(user):
    user.open_sample("titanic")
    user.click_cell("candidateTable", 1, 0)
    assert user.table("categoryBranches") == [["1st", "3rd"], ["2nd", "Crew"]]
    user.click_cell("categoryBranches", 1, 1)
    assert "First question: class is 1st, 2nd or Crew" in user.tree
    user.click_cell("categoryBranches", 0, 1)
    assert "must keep a category" in user.text("splitsPanel")
    user.undo()
    assert "sex is Female" in user.tree


def test_a_large_node_unfolds_to_every_candidate(launch):
    user = launch(document_from(*smooth_data(1, 10_001, features=10)))
    table = user.find("candidateTable")
    assert table.model().rowCount() == 10
    user.click("allCandidates")
    assert table.model().rowCount() == 100_000
    user.click_cell(table, 99_999, 0)
    assert table.model().index(99_999, 0).data() in user.tree


def test_growing_by_hand(user):
    automatic = user.tree
    user.choose("growChoice", "By hand")
    assert "Your tree: 2 mistakes, 1 leaf" in user.text("attemptStrip")
    viewport, start = user.header_point("late_payment")
    onto = viewport.mapFromGlobal(user.canvas.viewport().mapToGlobal(user.node_point(1)))
    user.drag(viewport, start, (start + onto) / 2, onto)
    user.fill("askValue", "0.5")
    assert "First question: late_payment ≤ 0.5. 2 leaves" in user.tree
    user.undo()
    user.click("nextSplitButton")
    user.press(Key.Key_G, CTRL)
    assert user.tree == automatic
    user.click("nextSplitButton")
    assert "No leaf is left" in user.text("notices")


def test_what_just_changed(user):
    user.edit(5, "label", "churn")
    assert (
        user.text("changeStrip")
        == "F: stay → churn. The first question changed from visits ≤ 3 to late_payment ≤ 0.5."
    )
    assert user.canvas.emphasis.changed == {0}
    user.click("beforeAfterButton")
    assert user.table("bothScores") == [
        ["visits ≤ 3", "2/9 = 0.2222", "4/9 = 0.4444"],
        ["late_payment ≤ 0.5", "2/9 = 0.2222", "0"],
    ]
    assert [line[0] for line in user.table("movedRows")][:2] == ["F", "I"]
    user.find("sideBySide").reject()
    user.activate()
    user.edit(7, "label", "stay")
    assert "The questions held; only counts moved" in user.text("changeStrip")


def test_which_row_would_change_it(user):
    user.tab("Which row?")
    lines = user.table("flipTable")
    assert {line[0]: line[1] for line in lines if "→" in line[0]} == {
        "B → stay": "visits ≤ 1.5",
        "D → churn": "visits ≤ 4.5",
        "E → churn": "visits ≤ 1.5",
        "F → churn": "late_payment ≤ 0.5",
    }
    assert lines[0][2] == "another column"
    user.click_cell("flipTable", 0, 0)
    assert "late_payment" in user.tree


def test_slow_work_shows_progress_and_can_be_cancelled(launch):
    user = launch(document_from(*smooth_data(1, 30_000)))
    bar, point = user.tab_point("Which row?")
    QTest.mouseClick(bar, LEFT, pos=point)
    user.wait_until(user.find("cancel").isVisible)
    assert "Trying each row" in user.text("status")
    user.click("cancel")
    assert "Cancelled" in user.text("drawer")


def test_regions_are_linked_and_points_can_be_moved(user):
    user.tab("Regions")
    user.choose("regionsX", "visits")
    viewport = user.find("regionPlot").viewport()

    def at(x, y):
        return user.plot_point("regionPlot", x, y)

    QTest.mouseClick(viewport, LEFT, pos=at(1.4, 0.3))
    assert user.workspace.nodes == [3]
    user.drag(viewport, at(6, 1), at(4, 1), at(1, 1), release=False)
    assert user.column("visits")[5] == "1" and not user.workspace.is_unsaved
    assert user.grid.currentIndex().row() == 5
    QTest.mouseRelease(viewport, LEFT, pos=at(1, 1))
    assert user.workspace.history.undo_name == "Move F to (1, 1)"
    user.find("regionPlot").setFocus()
    user.press(Key.Key_Right)
    assert user.column("visits")[5] == "2"
    user.choose("regionsClass", "stay")
    QTest.mouseDClick(viewport, LEFT, pos=at(3, 0))
    assert user.table("dataGrid")[-1][:4] == ["", "3", "0", "stay"]


def test_regions_say_what_they_leave_out(user):
    user.open_sample("penguins")
    user.tab("Regions")
    assert "ask about island" in user.text("regionsNote")
    user.open_sample("titanic")
    assert user.tab_point("Regions") is None
    user.window.point_at("regions")
    assert user.find("candidateTable").isVisible()
    user.press(Key.Key_F5)
    assert user.tab_point("Splits") and user.tab_point("Regions") is None
    user.press(Key.Key_F5)


@pytest.mark.parametrize(
    ("tab", "name"),
    [("Splits", "thresholdPlot"), ("Regions", "regionPlot"), ("Splits", "probabilityChart")],
)
def test_plots_export(user, replies, tmp_path, tab, name):
    user.tab(tab)
    plot = user.find(name)
    for suffix in (".png", ".svg", ".pdf"):
        replies.file = tmp_path / f"plot{suffix}"
        centre = plot.rect().center()
        QApplication.sendEvent(
            plot.viewport(),
            QContextMenuEvent(QContextMenuEvent.Reason.Mouse, centre, plot.mapToGlobal(centre)),
        )
        user.pick("Export")
        dialog = user.window.findChildren(QDialog, "exportDialog")[-1]
        user.wait_until(dialog.go.isEnabled)
        user.click(dialog.go)
        assert replies.file.stat().st_size > 2000
    assert "<image" not in (tmp_path / "plot.svg").read_text("utf-8")  # lines and text, not pixels
    image = QImage(str(tmp_path / "plot.png"))
    assert "#0072b2" in {
        image.pixelColor(x, y).name()
        for x in range(0, image.width(), 3)
        for y in range(0, image.height(), 3)
    }


def test_a_shortened_question_keeps_its_threshold_whole(user):
    question = "flipper_length_mm ≤ 206.5 or blank"
    assert elided(question, 12, True, 150, keeps_end=True).endswith(" ≤ 206.5 or blank")
    for width in range(90, 200, 5):
        short = elided(question, 12, True, width, keeps_end=True)
        assert width_of(short, 12, True) <= width + 1
        assert ("206.5" in short) == (".5" in short)


def test_the_flat_curve_of_a_pure_leaf_has_one_tick(user):
    user.click_node(3)
    assert user.find("thresholdPlot").ticks[1] == [(0, "0")]


def test_a_menu_button_does_not_stay_lit(user):
    lit = user.find("sourceButton")
    lit.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    user.click(lit)
    QApplication.activePopupWidget().close()
    assert not lit.underMouse()


def drawn_in(user, name):
    viewport = user.reach(name).viewport()
    return [one for one in painted(user.window) if one.widget is viewport]


def resize(user, width, height):
    user.window.resize(width, height)
    for _ in range(4):
        user.settle()


def test_typing_a_value_moves_the_line_to_its_gap(user):
    plot = user.reach("thresholdPlot")
    plot.setFocus()
    user.type("4.2")
    assert "First question: visits ≤ 3" in user.tree
    user.press(Key.Key_Return)
    assert "First question: visits ≤ 4.5" in user.tree and plot.hasFocus()
    user.type("1x")
    user.press(Key.Key_Return)
    assert "is not a number" in user.text("notices") + user.text("status")
    user.press(Key.Key_Escape)
    assert not user.find("thresholdValue").isVisible() and plot.hasFocus()
    QTest.mouseDClick(plot.viewport(), LEFT, pos=arrow(user, 0))
    assert user.find("thresholdValue").selectedText() == "4.5"
    user.type("-100")
    user.press(Key.Key_Return)
    assert "First question: visits ≤ 1.5" in user.tree
    user.undo()
    user.undo()
    assert not user.workspace.is_unsaved


@pytest.mark.parametrize("width", [1024, 1366])
@pytest.mark.parametrize("unit", [1e-6, 1, 1e5, 1e12])
def test_conditions_and_scores_are_whole_on_an_awkward_table(launch, width, unit):
    rows = range(60)
    columns = {
        "How many hours do you usually sleep on a school night?": [
            n * 999 + 0.123456 for n in rows
        ],
        "Which town do you travel in from?": [f"Little Snoring {n // 3}" for n in rows],
        "y": [(n + n % 7) * unit for n in rows],
    }
    user = launch(document_of(columns, criterion=Criterion.SQUARED_ERROR))
    resize(user, width, 720)
    lines, drawn = (
        user.table("candidateTable"),
        [one.text for one in drawn_in(user, "candidateTable")],
    )
    (threshold,) = (line[0].partition("? ")[2] for line in lines if "≤" in line[0])
    assert any(text.endswith(threshold) for text in drawn)
    assert any(text.endswith((" more", " values")) for text in drawn)
    assert all(line[3] in drawn for line in lines)
    user.click_cell("candidateTable", [threshold in line[0] for line in lines].index(True), 0)
    plot = user.reach("thresholdPlot")
    for (left, text), (right, _) in pairwise(plot.ticks[0]):
        assert plot.x_pixel(right) - plot.x_pixel(left) > width_of(text, 11)
    assert len({len(line[3].partition(".")[2]) for line in lines}) == 1


def test_the_branches_are_described_and_entropy_has_its_own_word(launch):
    user = launch(document_of({"x": [1, 2, 3], "y": [*"aab"]}, criterion=Criterion.ENTROPY))
    cells = user.find("candidateTable").model()
    assert cells.cell(0, 1).hint == "yes: 2 rows, counts (2, 0)."
    assert cells.headerData(4, Qt.Orientation.Horizontal) == "Information gain"
    user.click("showWorking")
    assert "Information gain" in user.text("arithmetic")


def test_splits_shows_as_many_parts_as_it_has_room_for(user):
    def shown():
        return [
            user.find(one).isVisible() for one in ("candidateTable", "thresholdPlot", "arithmetic")
        ]

    assert shown() == [True, True, False]
    user.click("showWorking")
    assert shown() == [True, False, True]
    user.click("showWorking")
    user.find("candidateTable").setFocus()
    user.menu("View", "Enlarge or put back")
    assert shown() == [True, True, True]
    user.press(Key.Key_Escape)
    user.menu("View", "Text size", "Larger")
    resize(user, 1024, 700)
    assert shown() == [True, False, False]
    user.click("showMoving")
    assert shown() == [False, True, False]
    user.click("showMoving")
    user.click("showWorking")
    assert shown() == [False, False, True]
    assert "the earlier column wins" in user.text("arithmetic")
    user.window.point_at("threshold")
    assert shown() == [False, True, False]


def test_labels_on_regions_cover_no_point_and_no_other_label(launch):
    x, y = np.random.default_rng(1).random((2, 30)).round(2)
    names = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜÉ"]
    columns = {"name": names, "x": x.tolist(), "z": y.tolist(), "y": [*"ab"] * 15}
    document = document_of(columns)
    table = document.table.replacing(document.table.columns[0].headed(role=Role.NAME))
    user = launch(replace(document, table=table))
    user.tab("Regions")
    plot = user.find("regionPlot")
    labels = [one for one in drawn_in(user, "regionPlot") if one.text.startswith(("Pupil", "#"))]
    dots = [QPointF(dot) for dot in plot.points(*plot.plane.at(plot.plane.rows)).toList()]
    assert any(one.text.startswith("Pupil") for one in labels)
    for one in labels:
        assert not any(one.box.adjusted(-3, -3, 3, 3).contains(dot) for dot in dots)
        assert not any(one.box.intersects(other.box) for other in labels if other is not one)


def test_a_node_with_no_candidates_shows_only_why(user):
    user.open_sample("pooling")
    user.click_node(2)
    assert "No question can part these rows." in user.text("drawer")
    assert "No column tells" not in user.text("drawer")
    assert not user.find("candidateTable").isVisible() and not user.find("showWorking").isVisible()
    user.click_node(1)
    assert user.find("candidateTable").isVisible() and user.find("showWorking").isVisible()

import pytest
from PySide6.QtTest import QTest

from core.document import tree_edits
from core.fit import fit
from tests.gui.user import LEFT, Key
from tests.tables import diary, document_of

SCALE = ("Never", "Rarely", "Sometimes", "Often", "Always")
DAYS = ["1.5.2024", "5.5.2024", "9.5.2024", "13.5.2024", "17.5.2024"]


def survey(**settings):
    return document_of({"phone": SCALE, "day": DAYS, "y": "PPPQQ"}, {"phone": SCALE}, **settings)


def labels(user, plot, side="bottom"):
    return [text for _, text in user.reach(plot).ticks[side == "left"]]


def pinned(user):
    return user.workspace.document.pins[-1].question.as_json().get("up_to")


def test_an_ordered_cut_is_dragged_stepped_and_typed(launch):
    user = launch(survey())
    plot = user.reach("thresholdPlot")
    assert "Never" in labels(user, "thresholdPlot") and {*labels(user, "thresholdPlot")} <= {*SCALE}
    user.drag(plot.viewport(), *(user.plot_point("thresholdPlot", x) for x in (2.5, 1.4, 0.4)))
    assert pinned(user) == "Never"
    plot.setFocus()
    user.press(Key.Key_Right)
    assert pinned(user) == "Rarely"
    user.type("oft")
    user.press(Key.Key_Return)
    assert pinned(user) == "Rarely"
    user.fill("thresholdValue", "often")
    assert "First question: phone up to Often" in user.tree


def test_a_date_cut_is_stepped_and_typed(launch):
    user = launch(document_of({"day": DAYS, "y": "PPPQQ"}))
    assert all(text.endswith("May 2024") for text in labels(user, "thresholdPlot"))
    user.reach("thresholdPlot").setFocus()
    user.press(Key.Key_Left)
    assert pinned(user) == "2024-05-07"
    user.type("14.5.2024")
    user.press(Key.Key_Return)
    assert pinned(user) == "2024-05-15"


def test_a_point_is_dragged_to_another_category_and_day(launch):
    user = launch(survey())
    user.tab("Tree", "Regions")
    plot = user.reach("regionPlot")
    plane = plot.plane
    assert (plane.x.name, plane.y.name) == ("phone", "day")
    (x,), (y,) = plane.at(plane.rows[:1])
    stop = user.plot_point("regionPlot", 3.2, plane.y.scale.read("9.5.2024"))
    user.drag(plot.viewport(), user.plot_point("regionPlot", x, y), stop)
    cells = [column.text(0) for column in user.workspace.document.table.features]
    assert cells == ["Often", "2024-05-09"]


@pytest.mark.parametrize("multiway", [False, True])
def test_a_pin_outlives_multiway_being_switched(launch, multiway):
    document = survey(multiway=not multiway)
    tree = fit(document).tree
    document = tree_edits.pin(document, tree, 0, tree.question(0)).document
    user = launch(tree_edits.change_setting(document, "multiway", multiway).document)
    assert not user.find("thresholdPlot").isVisible()
    user.tab("Tree", "Regions")
    assert len(user.reach("regionPlot").plane.regions) == (2 if multiway else 1)


def test_the_grid_sorts_by_the_order_and_refuses_what_is_no_date(launch):
    user = launch(survey())
    user.column_menu("phone", "Sort down")
    assert user.column("phone") == [*reversed(SCALE)]
    user.column_menu("day", "Sort up")
    assert user.column("day") == DAYS
    user.edit(0, "day", "soon")
    assert not user.workspace.is_unsaved
    user.press(Key.Key_Escape)
    user.column_menu("day", "Category")
    user.column_menu("day", "Date or time")
    assert user.workspace.document.table.named("day").texts() == DAYS


def test_the_column_menu_turns_day_and_month_round(launch):
    user = launch(document_of({"day": DAYS[:2], "y": "PQ"}))
    user.column_menu("day", "Month first")
    assert "First question: day up to 5 Mar 2024" in user.tree


def test_the_smallest_change_of_a_time_can_be_tried(launch):
    user = launch(document_of({"bedtime": ["22:00", "23:00", "00:30", "01:00"], "y": "PPQQ"}))
    user.click_cell(user.grid, 0, 0)
    QTest.mouseClick(user.reach("tryChange"), LEFT)
    assert user.reach("case:bedtime").text() == "00:30"


def test_nothing_is_cut_or_overlaps(sight, launch):
    user = launch(diary())
    for page in ("Splits", "Which row?", "Regions"):
        user.tab("Tree", page)
        assert sight.faults(user.window) == []

"""The Data tab's table, and its tall headers."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from core.document.column_edits import delete_columns, rename_column
from core.document.computed import add_computed
from core.document.many_columns import shorten_names
from core.document.opening import new_document
from core.explain import distributions
from core.explain.veil import Veil
from core.formats.opening import open_named
from core.formats.samples import open_sample
from core.table.columns import NumberColumn, Role
from gui.data.header_marks import bar_rects, tick_rect
from gui.widgets.cell_model import TOOLTIP
from tests.gui.user import CTRL, LEFT, NONE, SHIFT, Key
from tests.tables import CASES

STAMP, EMAIL, SLEEP, PHONE, BREAKFAST = range(5)


def at_the_sheet(user):
    user.window.resize(1366, 720)
    user.tab("Data")
    user.tree_grid, user.grid = user.grid, user.find("dataSheet")
    return user


@pytest.fixture
def survey(launch):
    document = open_named(str(CASES / "class_survey.csv")).document
    return at_the_sheet(launch(shorten_names(document).document))


def columns(user):
    return user.workspace.document.table.columns


def selected(user):
    return [columns(user).index(column) for column in user.workspace.columns]


def features(user):
    return [place for place, column in enumerate(columns(user)) if column.role is Role.FEATURE]


def point(user, place):
    user.grid.scroll_to_column(place)
    return user.grid.headers.section_rect(place).center()


def click_header(user, place, modifier=NONE, twice=False):
    viewport, at = user.grid.headers.viewport(), point(user, place)
    QTest.mouseClick(viewport, LEFT, modifier, at)
    if twice:
        QTest.mouseDClick(viewport, LEFT, modifier, at)
    user.settle()


def tick(user, place):
    user.grid.scroll_to_column(place)
    headers = user.grid.headers
    QTest.mouseClick(headers.viewport(), LEFT, pos=tick_rect(headers.section_rect(place)).center())
    user.settle()


def header_menu(user, place, *texts):
    viewport, at = user.grid.headers.viewport(), point(user, place)
    QTest.mouseClick(viewport, Qt.MouseButton.RightButton, pos=at)
    if QApplication.activePopupWidget() is None:
        asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, viewport.mapToGlobal(at))
        QApplication.sendEvent(viewport, asked)
    user.pick(*texts)


def test_it_is_built_when_first_shown_and_has_the_tables_own_order(launch):
    user = launch(open_sample("penguins"))
    assert user.window.findChild(QWidget, "dataSheet") is None
    at_the_sheet(user)
    names = [column.name for column in columns(user)]
    assert [heading.split("\n")[0] for heading in user.headings()] == names
    assert user.workspace.document.title in user.text("dataPane")


def test_two_features_alone_take_three_clicks_and_three_undo_steps(survey):
    before = features(survey)
    survey.click("useNoneButton")
    tick(survey, SLEEP)
    tick(survey, PHONE)
    assert features(survey) == [SLEEP, PHONE]
    assert survey.text("dataCounts").endswith(f"3 of {len(columns(survey))} columns in use")
    for _ in range(3):
        survey.undo()
    assert features(survey) == before


def test_all_leaves_names_and_time_stamps_aside_and_says_so(survey):
    before = features(survey)
    tick(survey, STAMP)
    assert STAMP in features(survey)
    survey.click("useNoneButton")
    survey.click("useAllButton")
    assert features(survey) == before
    assert "“Timestamp”" in survey.workspace.message


def test_headers_select_singly_and_in_groups_and_a_group_is_ticked_as_one(survey):
    click_header(survey, SLEEP)
    click_header(survey, BREAKFAST, SHIFT)
    assert selected(survey) == [SLEEP, PHONE, BREAKFAST]
    click_header(survey, PHONE, CTRL)
    target = columns(survey).index(survey.workspace.document.table.target)
    click_header(survey, target, CTRL)
    tick(survey, SLEEP)
    assert [place for place in (SLEEP, PHONE, BREAKFAST) if place in features(survey)] == [PHONE]
    assert columns(survey)[target].role is Role.TARGET
    survey.drag(survey.grid.headers.viewport(), point(survey, PHONE), point(survey, SLEEP))
    assert selected(survey) == [PHONE, SLEEP]


def test_a_header_is_renamed_in_place_and_tab_goes_on_to_the_next(survey):
    click_header(survey, SLEEP, twice=True)
    survey.type("hours")
    survey.press(Key.Key_Tab)
    survey.type("hours")
    survey.press(Key.Key_Return)
    assert "already a column" in survey.grid.refusal.text()
    survey.type(" on the phone")
    survey.press(Key.Key_Return)
    survey.press(Key.Key_F2)
    survey.type("never mind")
    survey.press(Key.Key_Escape)
    assert [column.name for column in columns(survey)[2:4]] == ["hours", "hours on the phone"]


def test_a_name_being_typed_is_kept_by_a_click_elsewhere_or_a_command(survey):
    header_menu(survey, SLEEP, "Rename")
    assert survey.reach("headerName").hasFocus()
    survey.type("hours")
    survey.click_cell(survey.grid, 0, PHONE)
    click_header(survey, PHONE, twice=True)
    survey.type("screen")
    survey.click("useNoneButton")
    assert [column.name for column in columns(survey)[2:4]] == ["hours", "screen"]


def test_the_keys_reach_the_headers_and_do_all_that_the_mouse_does(survey):
    survey.click_cell(survey.grid, 0, SLEEP)
    survey.press(Key.Key_Up)
    assert "about 7" in survey.grid.headers.accessibleDescription()
    survey.press(Key.Key_Right)
    assert "Never: 4 rows" in survey.grid.headers.accessibleDescription()
    survey.press(Key.Key_Right, SHIFT)
    survey.press(Key.Key_Space)
    assert selected(survey) == [PHONE, BREAKFAST]
    assert not {PHONE, BREAKFAST} & set(features(survey))
    survey.press(Key.Key_Down)
    assert survey.grid.hasFocus()
    assert survey.grid.currentIndex().column() == BREAKFAST
    survey.press(Key.Key_Space, CTRL | SHIFT)
    count = len(columns(survey))
    survey.press(Key.Key_Delete)
    assert len(columns(survey)) == count - 1


def test_cell_commands_act_on_the_grid_that_is_on_show(survey):
    survey.edit(0, SLEEP, "4")
    survey.click_cell(survey.grid, 0, SLEEP)
    survey.press(Key.Key_C, CTRL)
    survey.click_cell(survey.grid, 1, SLEEP)
    survey.menu("Edit", "Paste")
    assert columns(survey)[SLEEP].texts()[:3] == ["4", "4", "8"]
    survey.click("dataAddRowButton")
    assert survey.grid.hasFocus()
    assert survey.grid.currentIndex().row() == 28
    survey.tab("Tree")
    survey.grid = survey.tree_grid
    survey.click_cell(survey.grid, 0, columns(survey)[SLEEP].name)
    survey.press(Key.Key_Delete)
    assert columns(survey)[SLEEP].texts()[:2] == ["", "4"]


def test_find_stays_in_the_data_tab(survey):
    survey.press(Key.Key_F, CTRL)
    survey.type("about")
    survey.settle()
    assert survey.reach("findField").text() == "about"
    assert survey.grid.isVisible()
    assert survey.grid.currentIndex().data() == "about 7"
    survey.press(Key.Key_Escape)
    assert survey.grid.hasFocus()
    assert survey.reach("findField").text() == ""


def test_strays_are_struck_through_in_both_grids(survey):
    assert "counts as blank" in survey.grid.rows.index(5, SLEEP).data(TOOLTIP)
    assert survey.grid.rows.cell(5, SLEEP).is_struck
    survey.tab("Tree")
    rows = survey.tree_grid.rows
    place = rows.place_of(columns(survey)[SLEEP].id)
    assert [line for line in range(rows.count) if rows.cell(line, place).is_struck] == [5, 19]


def test_a_new_column_is_selected_and_scrolled_to(survey):
    survey.click("addColumnButton")
    survey.find("newColumnDialog").reject()
    survey.activate()
    survey.workspace.attempt(rename_column, columns(survey)[SLEEP].id, "sleep")
    assert survey.workspace.attempt(add_computed, "twice", "2 * sleep")
    survey.settle()
    (place,) = selected(survey)
    section = survey.grid.headers.section_rect(place)
    assert columns(survey)[place].name == "twice"
    assert 0 <= section.left() < section.right() < survey.grid.free_width()
    assert survey.grid.rows.cell(0, place).is_italic


def test_a_bar_tells_its_value_and_count(survey):
    headers = survey.grid.headers
    first = bar_rects(headers.section_rect(PHONE), 5)[0]
    assert headers.hint_at(first.center().toPoint()) == "Never: 4 rows"
    assert headers.hint_at(QPoint(round(first.x()), 40)) == ""


@pytest.mark.parametrize("sample", ["churn", "auto_mpg"])
def test_it_looks_the_same_whether_or_not_the_tree_is_hidden(launch, sample):
    user = at_the_sheet(launch(open_sample(sample)))
    before = user.grid.grab().toImage()
    user.workspace.set_veil(Veil(labels=True, depth=0, locked=True))
    user.settle()
    assert user.workspace.hidden_because
    assert user.grid.grab().toImage() == before
    with pytest.raises(AssertionError, match="no Sort by the tree in the menu"):
        header_menu(user, len(columns(user)) - 1, "Sort by the tree")
    QApplication.activePopupWidget().close()


def test_isolated_rows_neither_hide_nor_select_the_others(survey):
    survey.workspace.select_rows(survey.workspace.document.table.row_ids[3:4], isolate=True)
    survey.tab("Data")
    assert survey.grid.rows.count == 28
    assert survey.grid.selected_lines().tolist() == [3]


def test_only_headers_on_show_are_worked_out_and_an_edit_redoes_one(launch, monkeypatch):
    worked, work = [], distributions._bars
    monkeypatch.setattr(distributions, "_bars", lambda *given: worked.append(1) or work(*given))
    wide = [NumberColumn.of(id, f"x{id}", ["1", "5", "2", "4"]) for id in range(1000)]
    wide[-1] = wide[-1].headed(role=Role.TARGET)
    user = at_the_sheet(launch(new_document("Wide", wide)[0]))
    user.grid.grab()
    assert 0 < len(worked) < 30
    worked.clear()
    user.edit(0, "x998", "3")
    user.grid.grab()
    worked.clear()
    user.edit(1, "x998", "3")
    user.grid.grab()
    assert len(worked) == 1


def test_the_first_showing_measures_only_some_of_a_long_tables_cells(launch, monkeypatch):
    long = [NumberColumn.of(id, f"x{id}", ["1", "5"] * 20_000) for id in range(3)]
    user, read, texts = launch(new_document("Long", long)[0]), [], NumberColumn.texts
    monkeypatch.setattr(
        NumberColumn, "texts", lambda self, rows: read.append(len(rows)) or texts(self, rows)
    )
    at_the_sheet(user)
    assert 0 < max(read) < 10_000


def test_a_table_may_lose_all_its_columns(survey):
    click_header(survey, SLEEP)
    survey.workspace.attempt(delete_columns, [column.id for column in columns(survey)])
    for key in (Key.Key_Right, Key.Key_Space, Key.Key_F2, Key.Key_Down):
        survey.press(key)
    assert survey.reach("addColumnButton").isEnabled()

"""Adding computed columns in the window, and living with them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from core.document.column_edits import set_role
from core.formats.samples import open_sample
from core.table.columns import Role
from tests.core.formulas.helpers import adding, cells, document_with, id_of

Key = Qt.Key
SURVEY = document_with(
    {"sleep": "8|6|9|5|7|4", "phone hours": "1|4|0|5|2|6"},
    {"does": "Sport, Art|Motor sport|Art, Motor sport|Sport||Art"},
)


def take_way(user, title):
    ways = user.reach("columnWays")
    (item,) = ways.findItems(title, Qt.MatchFlag.MatchStartsWith)
    QTest.mouseClick(
        ways.viewport(), Qt.MouseButton.LeftButton, pos=ways.visualItemRect(item).center()
    )
    user.settle()


def opened(user):
    dialog = user.reach("newColumnDialog")
    dialog.activateWindow()
    user.wait_until(dialog.isActiveWindow)
    return dialog


def add_a_column(user, way):
    user.menu("Table", "Add a column")
    opened(user)
    take_way(user, way)


def document(user):
    return user.workspace.document


def test_tick_columns_take_one_click_in_the_dialog_and_one_undo(launch):
    user = launch(SURVEY)
    user.column_menu("does", "New column from this")
    assert user.table("columnPreview")[1] == ["Motor sport", "no", "no", "yes"]
    assert user.find("go").text() == "Add 3 columns"
    user.click("go")
    assert user.column("Sport") == ["yes", "no", "no", "yes", "", "no"]
    assert document(user).table.named("does").role is Role.IGNORED
    user.activate()
    user.undo()
    assert document(user) is SURVEY


def test_a_recipe_takes_a_column_a_detail_and_a_name(launch):
    user = launch(SURVEY)
    add_a_column(user, "Yes or no")
    user.choose("recipeColumn", "phone hours")
    user.fill("recipeDetail", "lots", enter=False)
    assert user.text("columnTrouble") == "“lots” is not a number."
    assert not user.find("go").isEnabled()
    user.fill("recipeDetail", "4", enter=False)
    assert user.text("columnHint") == "It gives “no” in 4 rows and “yes” in 2 rows."
    user.fill("columnName", "sleep", enter=False)
    assert "already a column" in user.text("columnTrouble")
    user.fill("columnName", "glued")
    assert document(user).table.named("glued").origin.formula == "[phone hours] > 4"


@pytest.mark.parametrize("key", [Key.Key_Tab, Key.Key_Return])
def test_a_formula_is_completed_previewed_and_named_after_itself(launch, key):
    user = launch(SURVEY)
    add_a_column(user, "Formula")
    user.type("sleep + pho")
    QTest.keyClick(QApplication.activePopupWidget(), key)
    assert user.find("formulaBox").toPlainText() == "sleep + [phone hours]"
    assert user.table("columnPreview")[0] == ["8", "1", "9"]
    user.press(Key.Key_Return)
    assert cells(document(user), "sleep + phone hours") == "9|10|9|10|9|10"


def test_a_fault_is_marked_where_it_is(launch):
    user = launch(SURVEY)
    add_a_column(user, "Formula")
    box = user.find("formulaBox")
    box.insertPlainText('if(does = "😴", 1, slep)')
    assert [mark.cursor.selectedText() for mark in box.extraSelections()] == ["slep"]
    assert user.text("columnTrouble") == "There is no column “slep”. Did you mean sleep?"
    user.press(Key.Key_Return)
    assert document(user) is SURVEY


def test_an_empty_column_can_be_named(launch):
    user = launch(SURVEY)
    add_a_column(user, "Empty")
    user.type("notes")
    user.press(Key.Key_Return)
    assert [one.name for one in document(user).table.columns][-2:] == ["notes", "y"]


def test_a_formula_is_edited_and_then_dropped(launch):
    user = launch(adding(SURVEY, short="sleep < 7"))
    user.edit(0, "short", "yes")
    assert cells(document(user), "short") == "no|yes|no|yes|no|yes"
    user.column_menu("short", "Edit the formula")
    opened(user)
    user.type(".5")
    user.press(Key.Key_Return)
    assert user.column("short") == ["no", "yes", "no", "yes", "yes", "yes"]
    user.activate()
    user.column_menu("short", "Edit the formula")
    user.click("keepValues")
    user.activate()
    user.edit(0, "short", "yes")
    assert cells(document(user), "short") == "yes|yes|no|yes|yes|yes"


def test_gini_for_many_numbers_offers_groups(launch):
    user = launch(before := open_sample("auto_mpg"))
    user.choose("scoreChoice", "Entropy")
    assert "“mpg” has 127 different numbers" in user.text("newColumnDialog")
    opened(user)
    user.press(Key.Key_Escape)
    assert (document(user), user.find("scoreChoice").currentText()) == (before, "Squared error")
    user.choose("scoreChoice", "Entropy")
    user.click("go")
    assert user.find("targetChoice").currentText() == "mpg group"
    assert user.find("scoreChoice").currentText() == "Entropy"
    assert user.text("notices").startswith("“mpg” is set aside")
    user.choose("targetChoice", "weight")
    assert "set aside" not in user.text("notices")


def test_a_dozen_numbers_can_still_be_classes(launch):
    grades = document_with({"x": "|".join("01" * 6), "grade": "|".join(map(str, range(12)))})
    user = launch(set_role(grades, 1, Role.TARGET).document)
    user.choose("scoreChoice", "Gini")
    user.click("eachAClass")
    assert len(document(user).classes) == 12


def test_the_row_page_asks_for_the_sources(launch):
    made = adding(SURVEY, short="sleep < 7")
    for name in ("sleep", "phone hours", "does"):
        made = set_role(made, id_of(made, name), Role.IGNORED).document
    user = launch(made)
    user.tab("Row")
    user.fill("case:sleep", "3", enter=False)
    assert "Why does the tree say Q" in user.text("tryCaseForm")
    assert not user.find("tryChange").isVisible()
    assert not user.window.findChildren(type(user.find("case:sleep")), "case:short")
    user.click("keepCase")
    assert cells(document(user), "short").endswith("no|yes|yes")


def test_a_point_cannot_be_dragged_along_a_computed_axis(launch):
    user = launch(before := adding(open_sample("churn"), twice="visits * 2"))
    user.tab("Regions")
    user.choose("regionsX", "twice")
    stops = [user.plot_point("regionPlot", x, 1) for x in (12, 8, 2)]
    user.drag(user.find("regionPlot").viewport(), *stops)
    assert document(user) is before
    assert "“twice” is computed" in user.text("notices")


def test_a_computed_target_s_rows_can_only_be_removed(launch):
    made = adding(SURVEY, short="sleep < 7")
    user = launch(set_role(made, id_of(made, "short"), Role.TARGET).document)
    user.tab("Which row?")
    user.come_to_rest()
    assert {change.split()[0] for change, *_ in user.table("flipTable")} == {"Remove"}


def test_nothing_in_the_dialog_is_cut_short(sight, launch):
    user = launch(open_sample("penguins"))
    user.menu("Table", "Add a column")
    dialog, ways = opened(user), user.find("columnWays")
    for place in range(ways.count()):
        take_way(user, ways.item(place).text())
        assert sight.faults(dialog) == []


def test_groups_are_offered_from_a_narrow_window_s_settings(launch):
    user = launch(open_sample("auto_mpg"))
    user.window.resize(900, 700)
    user.click("settingsButton")
    popup = user.find("settingsPopup")
    user.choose(popup.findChild(QComboBox, "scoreChoice"), "Gini")
    assert not popup.isVisible()
    user.click("go")
    assert document(user).classes == ("≤ 19", "19–27", "> 27")

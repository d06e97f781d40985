"""The Data tab's side panel, and what the strip asks and tells after a file is opened."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.document.computed import add_computed
from core.explain.veil import Veil
from core.formats.opening import open_named
from core.formats.samples import open_sample
from core.table.columns import Kind, Role
from tests.gui.user import CTRL, LEFT, Key
from tests.tables import CASES

SURVEY = CASES / "class_survey.csv"
PHONE = "How often do you use your phone in bed after lights out?"
SCALE = ["Never", "Rarely", "Sometimes", "Often", "Always"]


def open_file(user, replies, path):
    replies.file = path
    user.press(Key.Key_O, CTRL)


def column(user, name):
    return user.workspace.document.table.named(name)


def select(user, *names):
    user.tab("Data")
    user.workspace.select_columns(*(column(user, name).id for name in names))
    user.settle()


def values(user):
    return {name: int(count) for _, name, _, count in user.table("columnValues")}


def retype(user, row, text):
    user.click_cell("columnValues", row, 1, twice=True)
    user.type(text)
    user.press(Key.Key_Return)


@pytest.fixture
def survey(user, replies):
    open_file(user, replies, SURVEY)
    return user


@pytest.fixture
def leaky(tmp_path):
    rows = (f"{n % 7},{'sent' if n % 3 else 'none'},{'yes' if n % 3 else 'no'}" for n in range(30))
    path = tmp_path / "leaky.csv"
    path.write_text("\n".join(["age,letter,outcome", *rows]), "utf-8")
    return path


def test_the_panel_is_built_when_first_shown_and_starts_on_the_target(user):
    assert user.find("columnPane").children() == []
    user.tab("Data")
    assert user.find("columnTitle").text() == "label"
    assert values(user) == {"churn": 2, "stay": 4}
    assert "The tree, live" in user.text("canvasPane")
    assert user.canvas.shows_cards


def test_a_renamed_column_shows_its_header_and_a_taken_name_is_refused(survey):
    select(survey, PHONE)
    survey.fill("columnTitle", "phone")
    assert survey.text("columnHeader") == f"In the file: “{PHONE}”"
    assert "phone up to Sometimes" in survey.tree
    survey.fill("columnTitle", "Timestamp")
    assert "already a column" in survey.text("notices")
    assert survey.find("columnTitle").text() == "phone"
    survey.fill("columnTitle", "never mind", enter=False)
    survey.press(Key.Key_Escape)
    assert survey.find("columnTitle").text() == "phone"


def test_what_is_typed_goes_to_the_column_that_it_was_for(survey):
    select(survey, PHONE)
    survey.fill("columnTitle", "phone", enter=False)
    select(survey, "Timestamp")
    assert survey.find("columnTitle").text() == "Timestamp"
    select(survey, "phone")
    survey.click_cell("columnValues", 0, 1, twice=True)
    survey.type("Not ever")
    select(survey, "Email Address")
    assert column(survey, "phone").categories[0] == "Not ever"


def test_what_is_typed_is_saved(user, replies, tmp_path):
    user.tab("Data")
    replies.file = tmp_path / "work.leafwise"
    user.fill("columnTitle", "fate", enter=False)
    user.press(Key.Key_S, CTRL)
    assert open_named(str(replies.file)).document.table.target.name == "fate"
    user.click_cell("columnValues", 0, 1, twice=True)
    user.type("left")
    user.press(Key.Key_S, CTRL)
    assert open_named(str(replies.file)).document.classes == ("left", "stay")


def test_values_are_reordered_by_dragging_in_one_step_and_by_keys(survey):
    select(survey, PHONE)
    view = survey.reach("columnValues")
    at = [QPoint(12, view.rowViewportPosition(row) + 10) for row in range(5)]
    survey.drag(view.viewport(), at[0], at[1], at[2])
    assert column(survey, PHONE).categories == ("Rarely", "Sometimes", "Never", "Often", "Always")
    survey.undo()
    assert list(values(survey)) == SCALE
    survey.click_cell(view, 4, 1)
    survey.press(Key.Key_Up, CTRL, times=2)
    assert column(survey, PHONE).categories == ("Never", "Rarely", "Always", "Sometimes", "Often")


def test_a_value_merges_into_the_one_whose_name_it_is_given(survey):
    select(survey, PHONE)
    retype(survey, 3, "Always")
    assert values(survey) == {"Never": 4, "Rarely": 5, "Sometimes": 6, "Always": 12}
    survey.click_cell("columnValues", 0, 1)
    survey.find("columnValues").customContextMenuRequested.emit(QPoint(40, 10))
    survey.pick("Merge into", "Rarely")
    assert values(survey) == {"Rarely": 9, "Sometimes": 6, "Always": 12}


def test_zero_and_one_take_names(user):
    select(user, "late_payment")
    retype(user, 0, "on time")
    user.press(Key.Key_Down)
    user.press(Key.Key_Return)
    user.type("late")
    user.press(Key.Key_Return)
    assert list(values(user)) == ["on time", "late"]
    assert user.find("columnKind").currentText() == "Category"


def test_a_refused_kind_names_the_cell_and_springs_back(survey):
    select(survey, PHONE)
    survey.choose("columnKind", "Number")
    assert "“Rarely” is not a number" in survey.text("notices")
    assert survey.find("columnKind").currentText() == "Ordered categories"


def test_a_guess_is_undone_where_it_is_explained(survey):
    select(survey, PHONE)
    assert "known scale" in survey.text("columnNotes")
    survey.click("columnNote0")
    assert column(survey, PHONE).kind == Kind.CATEGORY
    assert survey.text("columnNotes") == "1 row is blank."


def test_several_columns_change_in_one_step(user):
    before = user.workspace.document
    select(user, "visits", "late_payment")
    assert user.text("columnCount") == "2 columns"
    user.choose("columnKind", "Category")
    user.choose("columnUse", "Ignored")
    both = [column(user, name) for name in ("visits", "late_payment")]
    assert {(one.kind, one.role) for one in both} == {(Kind.CATEGORY, Role.IGNORED)}
    user.undo()
    user.undo()
    assert user.workspace.document is before


def test_a_computed_column_shows_its_formula_and_can_drop_it(launch):
    user = launch(add_computed(open_sample("penguins"), "twice", "2 * body_mass_g").document)
    select(user, "twice")
    assert user.text("columnFormula") == "2 * body_mass_g"
    assert user.text("columnFigures").split("\n")[:2] == ["Lowest", "5400"]
    user.click("editFormula")
    assert QApplication.activeModalWidget().windowTitle() == "Edit the formula"
    QApplication.activeModalWidget().reject()
    user.activate()
    user.click("keepOnlyValues")
    assert not user.find("columnFormula").isVisible()


def test_opening_asks_what_to_predict_and_then_leads_to_the_guesses(survey):
    assert survey.text("notices") == "What should the tree predict?"
    assert survey.find("nextNote").text() == "1 of 2 ›"
    survey.click("confirmTarget")
    assert survey.text("notices").startswith("Leafwise had to guess about 4 columns")
    survey.click("noticeChoice0")
    assert "is ignored" in survey.text("columnNotes")
    assert not survey.find("notices").isVisible()


def test_the_question_takes_another_target_and_is_not_asked_of_a_project(survey, replies, tmp_path):
    replies.file = tmp_path / "survey.leafwise"
    survey.press(Key.Key_S, CTRL)
    survey.choose("noticeTarget", PHONE)
    assert survey.workspace.document.table.target.name == PHONE
    assert not survey.find("noticeTarget").isVisible()
    open_file(survey, replies, replies.file)
    assert not survey.find("notices").isVisible()


def test_a_leak_is_pointed_out_and_ignored_in_one_click(user, replies, leaky):
    open_file(user, replies, leaky)
    assert user.text("notices").startswith("“letter” alone predicts “outcome” perfectly")
    user.click("noticeChoice0")
    assert column(user, "letter").role is Role.IGNORED
    assert not user.find("notices").isVisible()


def test_a_leak_is_pointed_out_in_a_file_that_the_program_starts_with(launch, leaky):
    opened = open_named(str(leaky))
    user = launch(opened.document)
    user.window.files.adopt(opened, leaky)
    user.settle()
    assert "perfectly" in user.text("notices")


def test_the_corner_takes_the_room_that_a_short_panel_leaves(launch):
    user = launch(open_sample("auto_mpg"))
    user.window.resize(1366, 720)
    select(user, "model_year")
    user.come_to_rest()
    roomy = user.canvas.height()
    user.choose("columnKind", "Category")
    user.come_to_rest()
    assert user.canvas.height() < roomy


def test_a_leak_does_not_give_a_hidden_tree_away(user, replies, leaky):
    open_file(user, replies, leaky)
    select(user, "letter")
    assert "perfectly" in user.text("columnPane")
    user.workspace.set_veil(Veil(depth=0))
    user.settle()
    assert "perfectly" not in user.text("columnPane") + user.text("notices")


def test_a_class_survey_becomes_a_tree_with_short_names_and_ticks_in_a_few_clicks(survey):
    survey.click("confirmTarget")
    survey.click("noticeChoice0")
    survey.click("shortenNames")
    sheet, table = survey.find("dataSheet"), survey.workspace.document.table
    place = table.place_of(table.named("after school").id)
    sheet.scroll_to_column(place)
    QTest.mouseClick(sheet.headers.viewport(), LEFT, pos=sheet.headers.section_rect(place).center())
    survey.click("columnFromThis")
    survey.click(QApplication.activeModalWidget().go)
    survey.activate()
    survey.tab("Tree")
    assert {one.name for one in survey.workspace.fit.table.features} == {
        *("hours sleep", "phone in bed", "eat breakfast", "get to school"),
        *("Sport", "Gaming", "Music", "Homework club"),
    }
    assert "phone in bed up to Sometimes" in survey.tree


def test_one_name_is_shortened_in_one_click(survey):
    select(survey, PHONE)
    survey.click("shortenName")
    assert survey.find("columnTitle").text() == "phone in bed"
    assert survey.find("shortenNames").text() == "Shorten all 5 long names"

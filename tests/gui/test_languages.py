"""The window in each real language, and changing from one to another."""

import re

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDoubleSpinBox, QMessageBox

from core import catalogues
from core.explain.level import Level
from core.formats.opening import open_named
from core.formats.samples import open_sample, samples
from core.formats.tables.writing import csv_bytes
from core.language import language_name, tr
from core.progress import Progress
from core.table.finding import rows_found
from gui import preferences
from gui.shell.stage import Tab
from gui.widgets.cells import cell_width
from gui.window import Window
from tests import messages
from tests.gui.lesson_scripts import ask_at_the_ring, click_the_ring, compare_and_test
from tests.gui.seeing import every_text
from tests.gui.touring import every_page
from tests.gui.user import CTRL, LEFT, Key, User


def change_to(user, code):
    """The user, at the window that takes over."""
    user.menu(tr("&View").replace("&", ""), tr("Language"))
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(one for one in menu.actions() if one.text() == language_name(code)))
    QTest.keyClick(menu, Key.Key_Return)
    QApplication.processEvents()
    (window,) = (one for one in shown_windows() if one.workspace.history is user.workspace.history)
    return User(window)


def shown_windows():
    widgets = QApplication.topLevelWidgets()
    return [one for one in widgets if isinstance(one, Window) and one.isVisible()]


def test_changing_loses_nothing_and_is_remembered(speak, user, replies):
    user.edit(5, "label", "churn")
    user.edit(0, "visits", "1.5")
    user.undo()
    user.click_node(3)
    user.click_cell(user.grid, 2, "visits")
    selected, size = (user.workspace.nodes, user.workspace.row_ids.tolist()), user.window.size()
    user = change_to(user, "de")
    assert (preferences.language(), replies.questions, len(shown_windows())) == ("de", [], 1)
    assert user.window.menuBar().actions()[0].text() == "&Datei"
    assert [*map(language_name, ("de", "es"))] == ["Deutsch", "Español"]
    assert (user.workspace.nodes, user.workspace.row_ids.tolist()) == selected
    assert user.window.size() == size and user.workspace.is_unsaved
    assert user.column("Ergebnis")[5] == "kündigt"
    user.workspace.redo()
    assert user.column("Besuche")[0] == "1,5"
    user = change_to(user, "en")
    user.undo()
    user.undo()
    assert csv_bytes(user.workspace.document.table) == csv_bytes(open_sample("churn").table)


def test_every_window_changes_and_a_saved_project_stays_as_it_is(speak, launch, replies, tmp_path):
    other, user = launch(open_sample("animals")), launch()
    replies.file = tmp_path / "mine.leafwise"
    user.menu("File", "Save project")
    saved, history = user.workspace.document, other.workspace.history
    user = change_to(user, "es")
    assert user.workspace.document is saved and not user.workspace.is_unsaved
    assert user.workspace.file.path == replies.file
    (second,) = (one.workspace for one in shown_windows() if one is not user.window)
    assert second.history is history and not second.is_unsaved
    assert second.document.classes == ("ave", "pez", "mamífero")


def test_qts_own_words_and_numbers_follow(speak, qapp):
    for code, cancel, half in (
        ("de", "Abbrechen", "0,50"),
        ("es", "Cancelar", "0,50"),
        ("en", "Cancel", "0.50"),
    ):
        speak(code)
        box = QMessageBox(standardButtons=QMessageBox.StandardButton.Cancel)
        assert box.buttons()[0].text().replace("&", "") == cancel
        assert QDoubleSpinBox(value=0.5).text() == half


def test_numbers_are_typed_and_found_with_a_comma(speak, launch):
    speak("de")
    user = launch()
    for typed, kept in (("1,250", "1.250"), ("2.5", "2.5"), ("1.250,5", "1250.5")):
        user.edit(0, "Besuche", typed)
        assert user.workspace.document.table.named("Besuche").text(0) == kept
        assert user.column("Besuche")[0] == kept.replace(".", ",")
    assert rows_found(user.workspace.document.table, "50,5", Progress()).nonzero()[0].tolist() == [
        0
    ]


def test_cells_are_copied_as_they_are_shown_and_paste_back(speak, launch):
    speak("de")
    user = launch()
    user.edit(0, "Besuche", "1,125")
    user.click_cell(user.grid, 0, "Besuche")
    user.press(Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == "1,125\n"
    user.click_cell(user.grid, 1, "Besuche")
    user.press(Key.Key_V, CTRL)
    assert user.column("Besuche")[:2] == ["1,125", "1,125"]


def test_a_typed_case_means_the_same_after_a_change(speak, launch):
    user = launch(open_sample("animals"))
    user.press(Key.Key_K, CTRL)
    ids = [user.workspace.document.table.named(name).id for name in ("legs", "lays eggs")]
    user.fill("case:legs", "2.125", enter=False)
    user.fill("case:lays eggs", "yes", enter=False)
    for code, values in (
        ("de", ["2,125", "ja"]),
        ("es", ["2,125", "sí"]),
        ("en", ["2.125", "yes"]),
    ):
        user = change_to(user, code)
        assert [user.workspace.typed_case[id] for id in ids] == values


def test_a_change_waits_for_a_dialog_in_another_window(speak, launch):
    other = launch()
    other.column_menu("visits", "New column from this")
    other.fill("columnName", "mine", enter=False)
    user = change_to(launch(), "de")
    assert "will change once “Add a column” is closed" in user.workspace.message
    history = other.workspace.history
    QTest.mouseClick(other.find("go"), LEFT)  # `click` would wait on the window that goes
    user.wait_until(
        lambda: {one.menuBar().actions()[0].text() for one in shown_windows()} == {"&Datei"}
    )
    (second,) = (one.workspace for one in shown_windows() if one.workspace.history is history)
    assert second.document.table.named("mine")


@pytest.mark.parametrize("sample", ["penguins", "auto_mpg"])
def test_no_page_shows_a_decimal_point(speak, launch, sample):
    speak("de")
    user, texts = launch(open_sample(sample)), set()
    user.click_cell(user.grid, 2, 1)
    for _ in every_page(user):
        texts |= every_text(user.window)
    point = re.compile(r"(?<![\w./])(0\.\d|\d+\.(\d\d?|\d{4,})\b(?![./]))|\(\d[\d,]*, \d")
    in_english = messages.read(catalogues.FOLDER / "de.po")  # whose own numbers have points
    parts = (part for one in in_english for part in messages.SLOT.split(str(one.id)))
    known = [part for part in parts if point.search(part)]
    assert [one for one in filter(point.search, texts) if not any(map(one.count, known))] == []


@pytest.mark.parametrize("code", catalogues.codes())
def test_the_first_lesson_goes_on_in_another_language(speak, user, code):
    user.window.commands["lesson:1"].trigger()
    user.settle()
    click_the_ring(user)
    user.pick("fish")
    user.click("stepNext")
    ask_at_the_ring(user, "lays eggs")
    user.click("stepNext")
    user = change_to(user, code)
    user.come_to_rest()
    activity, words = user.find("coach").activity, samples()["animals"].wording()
    assert (activity.place, activity.lesson_title) == (2, tr("Build your own tree"))
    assert (
        user.workspace.is_simple and user.workspace.fit.tree.question(0).name == words["lays eggs"]
    )
    ask_at_the_ring(user, words["legs"], "1,5")
    user.click("stepNext")
    user.click_cell(user.grid, 11, words["legs"])
    assert words["bird"] in activity.closing_words
    user.click("stepNext")
    compare_and_test(user)
    assert activity.is_done


def test_a_question_that_names_a_column_stays_answered_in_another_language(speak, user):
    user.window.commands["lesson:3"].trigger()
    user.come_to_rest()
    user.click("stepSkip")
    user.answer(user.find("coach").activity.exercise.answer)
    user = change_to(user, "de")
    user.come_to_rest()
    activity = user.find("coach").activity
    assert (activity.trouble, activity.is_settled) == ("", True)
    assert "Besuche ≤ 1,5" in activity.exercise.text


def test_a_lesson_saved_in_one_language_goes_on_in_another(speak, launch, replies, tmp_path):
    user, replies.file = launch(), tmp_path / "half.leafwise"
    user.window.commands["lesson:1"].trigger()
    user.settle()
    for _ in range(3):
        user.click("stepSkip")
    user.menu("File", "Save project")
    user.window.close()
    speak("de")
    user = launch(open_named(str(replies.file)).document)
    user.come_to_rest()
    user.click_cell(user.grid, 11, "Beine")
    assert user.find("coach").activity.is_done


@pytest.mark.parametrize("code", catalogues.codes())
def test_a_laptop_shows_the_toolbars_choices_and_the_scores_names_whole(speak, launch, code):
    speak(code)
    user = launch()
    user.window.resize(1366, 720)
    user.settle()
    assert user.find("depthChoice").isVisible()
    assert user.find("presentButton").isVisible()
    assert user.find("lessonsMenu").isVisible()
    user.window.stage.turn_to(Tab.TEST)
    user.settle()
    table = user.find("scoreTable")
    names = [table.cells.cell(line, 0) for line in range(table.cells.count)]
    assert max(cell_width(name, table.text_size) for name in names) <= table.columnWidth(0)
    user.window.workspace.set_level(Level.SIMPLE)
    user.settle()
    assert user.find("lessonsMenu").isVisible()
    assert user.find("tabs").width() == user.find("tabs").sizeHint().width()

"""Typing, pasting and copying a class's own table."""

from PySide6.QtWidgets import QApplication

from core.document.cell_edits import empty_document
from tests.gui.test_files import open_file
from tests.gui.test_grid import paste
from tests.gui.user import CTRL, SHIFT, Key
from tests.tables import CASES

SHEET = """name,height,reads,plays
Ada,150 cm,never,no
Bo,155 cm,often,no
Cleo,160 cm,always,yes
Dev,165 cm,never,yes
""".replace(",", "\t")


def test_the_note_on_an_encoding_leads_to_a_list_of_them(user, replies):
    path = CASES / "misread" / "russian_cp1251.csv"
    header = path.read_text("cp1251").splitlines()[0]
    open_file(user, replies, path)
    assert "choose another encoding" in user.text("notices")
    user.click("noticeChoice0")
    line = user.table("encodingList").index(["Cyrillic", header])
    user.click_cell(user.find("encodingList"), line, 1)
    assert user.table("importPreview")[0][1:] == header.split(";")
    user.click("go")
    user.activate()
    assert [column.name for column in user.workspace.document.table.columns] == header.split(";")


def test_unicode_needs_no_list_of_encodings(user, replies):
    open_file(user, replies, CASES / "semicolon_comma.csv")
    user.menu("File", "Import options")
    assert user.find("importPreview").isVisible() and not user.find("encodingList").isVisible()
    user.click("go")


def test_typed_animals_name_the_rows(user):
    user.workspace.open(empty_document())
    user.settle()
    user.click_cell(user.grid, 0, "feature 1")
    for animal, fur in zip(
        ["bat", "hen", "cat", "duck", "dog", "crow", "cow", "eel"], "10101010", strict=True
    ):
        for cell, key in ((animal, Key.Key_Tab), (fur, Key.Key_Tab), (f"c{fur}", Key.Key_Return)):
            user.type(cell)
            user.press(key)
    assert user.workspace.document.table.names.texts()[:3] == ["bat", "hen", "cat"]
    assert user.tree.startswith("8 rows") and "feature 2" in user.tree
    assert "names the rows" in user.text("notices")
    user.click("noticeChoice0")
    assert user.workspace.document.table.names is None


def test_another_spelling_enters_the_value_that_is_there(user):
    user.edit(5, "label", "Churn")
    assert user.column("label")[5] == "churn"
    assert "“Churn” is entered as “churn”" in user.text("notices")
    user.click("noticeChoice0")
    assert user.column("label")[5] == "Churn"
    assert not user.find("notices").isVisible()


def test_the_only_cell_with_a_value_may_be_respelled(user):
    user.edit(5, "label", "maybe")
    user.edit(5, "label", "Maybe")
    assert user.column("label")[5] == "Maybe"


def test_a_pasted_sheet_is_offered_as_a_new_table(user):
    user.click_cell(user.grid, 0, "customer")
    paste(user, SHEET)
    assert not user.workspace.is_unsaved
    user.click("noticeChoice0")
    assert [(column.kind, column.role) for column in user.workspace.document.table.columns] == [
        ("category", "name"),
        ("number", "feature"),
        ("ordered", "feature"),
        ("category", "target"),
    ]


def test_rows_under_this_tables_headers_go_to_their_columns(user):
    user.click_cell(user.grid, 0, "customer")
    paste(user, "label\tvisits\nstay\t40\n")
    user.click("noticeChoice1")
    assert [user.column(name)[0] for name in ("customer", "visits", "label")] == ["A", "40", "stay"]
    assert not user.find("notices").isVisible()


def test_the_whole_table_is_copied_as_it_is_in_its_file(user):
    text = "survived\tage\tname\nyes\t3\tAl\nno\t40\tBo\nyes\t5\tCy\n"
    QApplication.clipboard().setText(text)
    user.press(Key.Key_V, CTRL | SHIFT)
    QApplication.clipboard().clear()
    user.click_cell(user.grid, 0, "age")
    user.press(Key.Key_A, CTRL)
    user.press(Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == text

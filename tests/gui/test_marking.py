"""A teacher marks a class."""

import csv
import threading

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from core.errors import InputError
from core.marks import given
from core.marks.marking import mark_folder
from core.progress import Progress
from core.teach.lesson_file import built_in_by_id, load_lesson
from gui.marks import window as marking
from tests import pseudo
from tests.gui.seeing import every_text
from tests.gui.user import Key
from tests.pupils import HOMEWORK, RIGHT, Pupil, at_random, edit_file, saved
from tests.tables import document_of

BUILDING = """
[[step]]
text = "Build a tree."
table = "sample:animals"
settings = { by_hand = true }
"""


@pytest.fixture
def folder(tmp_path):
    """A is right in the end, B skips, and C has edited the file."""
    (tmp_path / "homework.toml").write_text(HOMEWORK + BUILDING, encoding="utf-8")
    lesson, folder = load_lesson(tmp_path / "homework.toml"), tmp_path / "class"
    first, second = (column.name for column in lesson.tables[-1].table.features[:2])
    one = Pupil(lesson, "<b>A</b>").answers(1, "5/9", "4/9").answers(5, "Few rows.")
    one.at(6).asks(0, first).saves(folder / "a.pdf")
    Pupil(lesson, "B").answers(4, RIGHT).answers(5, "Ties.").at(6).asks(0, second).saves(
        folder / "b.pdf"
    )
    edited = Pupil(lesson, "C").answers(1, "5/9").at(2).saves(folder / "c.leafwise")
    edit_file(edited, lambda fields: fields["answers"][0].update(is_right=True, is_late=False))
    (folder / "notes.docx").touch()
    return folder


def open_marking(user, replies, folder):
    replies.file = folder
    user.menu("Lessons", "Mark hand-ins")
    window = user.find("marking")
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def totals(user):
    return [line[1] for line in user.table("marksTable")[1:]]


def test_a_class_is_marked_afresh_and_saved(user, replies, folder):
    open_marking(user, replies, folder)
    user.settle()
    assert totals(user) == ["1", "1", "1"]
    assert "Give the lesson" in user.text("onTrust")

    replies.file = folder.parent / "homework.toml"
    user.click("giveLesson")
    assert (totals(user), user.find("onTrust").isVisible()) == (["1", "1", "0"], False)
    assert user.table("marksTable")[1] == ["<b>A</b>", "1", "✓ 4/9", "–", "–", "To mark"]
    user.tab("First attempts")
    assert user.table("marksTable")[1][1:3] == ["0", "✗ 5/9"]
    user.tab("Last attempts")

    user.click_cell("marksTable", 3, 2)
    assert "The file says that it is right" in user.text("markDetail")
    user.fill("ownMark", "0,5")
    assert totals(user) == ["1", "1", "0.5"]

    user.tab("Slips")
    assert "2 pupils\nAnswered “5/9”\nThat is the sum" in user.text("slipsPage")
    user.tab("To check (2)")
    assert all(file in user.text("checksPage") for file in ("c.leafwise", "notes.docx"))

    replies.file = folder / "marks.csv"
    user.click("saveMarks")
    with replies.file.open(encoding="utf-8-sig", newline="") as file:
        assert [line["Total"] for line in csv.DictReader(file)] == ["1", "1", "0.5", ""]
    user.click("readAgain")
    assert "3 pupils" in user.text("markingSummary")
    assert "Files not marked: 1" in user.text("markingSummary")


def test_essays_are_marked_from_the_keyboard_and_the_marks_are_kept(user, replies, folder):
    window = open_marking(user, replies, folder)
    user.settle()
    user.tab("Essays")
    assert all(words in user.text("essaysPage") for words in ("Few rows.", "Ties.", "0 of 2"))
    user.fill("essayMark", "top")
    assert "from 0 to 100" in user.text("markingMessage")
    user.type("2")
    user.press(Key.Key_Return)
    user.type("3")  # in the next essay's box, and never entered
    window.close()

    open_marking(user, replies, folder)
    user.settle()
    assert totals(user) == ["3", "4", "1"]


def test_marks_that_cannot_be_kept_are_not_lost_unawares(user, replies, folder, monkeypatch):
    def refuse(*_):
        raise InputError("The folder is read-only.")

    monkeypatch.setattr(given, "write_whole", refuse)
    window = open_marking(user, replies, folder)
    user.settle()
    user.tab("Essays")
    user.fill("essayMark", "2")
    assert "read-only" in user.text("markingMessage")
    replies.button = QMessageBox.StandardButton.Cancel
    window.close()
    user.click("readAgain")
    user.tab("Marks")
    assert totals(user)[0] == "3"


def test_the_gallery_hides_names_until_they_are_asked_for(user, replies, folder):
    window = open_marking(user, replies, folder)
    user.settle()
    user.tab("Trees")
    assert "same 8 test rows" in user.text("treesPage")
    assert "Tree 2" in user.text("treesPage")
    assert "<b>A</b>" not in user.text("marking")
    user.click("hideNames")
    assert "<b>A</b>" in user.text("treesPage")
    tiles = window.findChildren(QWidget, "classTree")
    for shown in (1, 2):
        user.click("enlargeTree")
        assert sum(tile.isVisible() for tile in tiles) == shown


def test_marking_can_be_cancelled_and_begun_again(user, replies, folder, monkeypatch):
    may_go_on, mark_folder = threading.Event(), marking.mark_folder

    def held(*arguments, **options):
        assert may_go_on.wait(60)
        return mark_folder(*arguments, **options)

    monkeypatch.setattr(marking, "mark_folder", held)
    replies.file = folder
    user.window.commands["markHandIns"].trigger()
    QApplication.processEvents()
    assert user.find("markingProgress").isVisible()
    user.find("cancelMarking").click()
    may_go_on.set()
    user.settle()
    assert user.text("markingSummary") == "Nothing is marked yet."
    user.click("readAgain")
    assert len(totals(user)) == 3

    replies.file = folder / "notes.docx"
    user.click("giveLesson")
    assert "notes.docx" in user.text("markingMessage")
    assert len(totals(user)) == 3


def test_several_lessons_are_shown_one_at_a_time_or_together(user, replies, folder):
    other = load_lesson(built_in_by_id()["leafwise:first-question"])
    Pupil(other, "D").answers(1, RIGHT).saves(folder / "d.pdf")
    open_marking(user, replies, folder)
    user.settle()
    assert totals(user) == ["1", "1", "1", "–"]
    user.choose("whichLesson", other.title)
    user.click("readAgain")
    assert totals(user) == ["–", "–", "–", "1"]
    user.choose("whichLesson", "All of them together")
    assert totals(user) == ["1"] * 4


def test_in_a_longer_language_nothing_stays_english_or_is_cut(sight, launch, replies, tmp_path):
    with pseudo.speaking_it():
        user, folder = launch(), tmp_path / "1"
        user.window.resize(1366, 720)
        allowed = set()
        for number, name in enumerate(("first-question", "build-your-own-tree")):
            lesson = load_lesson(built_in_by_id()[f"leafwise:{name}"])
            allowed |= pseudo.words_of(lesson.document)
            pupil = at_random(lesson, str(number), seed=0, essay="1")
            pupil.asks(0, lesson.document.table.features[0].name).saves(folder / f"{number}.pdf")
            if number == 0:
                target = lesson.document.table.target
                pupil = Pupil(lesson, "3").types("F", target.name, target.text(0))
                pupil.answers(1, "1", "2").saves(folder / "3.pdf")
        (folder / "4").touch()
        replies.file = folder
        user.window.commands["markHandIns"].trigger()
        user.settle()
        window, tabs, texts, faults = user.find("marking"), user.find("markingPages"), set(), []
        assert all(map(tabs.isTabVisible, range(tabs.count())))
        for place in range(tabs.count()):
            tabs.setCurrentIndex(place)
            for cell in [(0, 2), (3, 0), (3, 2)] if place == 0 else [None]:
                if cell:
                    user.click_cell("marksTable", *cell)
                user.come_to_rest()
                texts |= every_text(window)
                faults += sight.faults(window)
        assert pseudo.untranslated(texts, allowed | {"pdf"}) == []
        assert not faults, "\n".join(faults)


def test_the_names_stay_in_view_as_the_questions_scroll(user, replies, folder):
    window = open_marking(user, replies, folder)
    user.settle()
    table = user.find("marksTable")
    table.setFixedWidth(400)
    table.setCurrentIndex(last := table.cells.index(1, len(table.cells.headings) - 1))
    assert table.horizontalScrollBar().value() and window.isVisible()
    assert table.visible_columns()[0] == (0, 0, table.columnWidth(0))
    assert last.column() in [place for place, _, _ in table.visible_columns()]
    table.setCurrentIndex(total := last.siblingAtColumn(1))
    assert table.visualRect(total).left() == table.columnWidth(0)


def test_closing_the_main_window_keeps_a_typed_mark(user, replies, folder):
    open_marking(user, replies, folder)
    user.settle()
    user.tab("Essays")
    user.fill("essayMark", "2")
    user.type("3")
    assert user.window.close()
    sheet = mark_folder(folder, Progress())
    assert [sheet.mark(one, sheet.essays[0]) for one in sheet.pupils] == [2, 3, None]


def test_the_main_window_stays_for_marks_that_cannot_be_kept(user, replies, folder):
    window = open_marking(user, replies, folder)
    user.settle()
    user.tab("Essays")
    folder.rename(folder.with_name("moved"))
    user.fill("essayMark", "2")
    replies.button = QMessageBox.StandardButton.Cancel
    assert not user.window.close()
    assert window.isVisible()
    replies.button = QMessageBox.StandardButton.Discard
    assert user.window.close()


def test_a_surveys_long_question_is_whole_in_the_gallery(user, replies, tmp_path):
    asked = "How many hours do you usually sleep on a school night?"
    table = document_of({asked: [*"5678"], "tired": [*"yynn"]})
    (tmp_path / "survey").mkdir()
    saved(table, tmp_path / "survey.leafwise")
    lesson = 'title = "T"\ntable = "sample:churn"' + BUILDING.replace(
        "sample:animals", "survey.leafwise"
    )
    (tmp_path / "mine.toml").write_text(lesson, encoding="utf-8")
    Pupil(load_lesson(tmp_path / "mine.toml"), "A").asks(0, asked).saves(
        tmp_path / "survey" / "a.pdf"
    )
    open_marking(user, replies, tmp_path / "survey")
    user.settle()
    user.tab("Trees")
    user.come_to_rest()
    assert " ".join(one.text for one in user.find("classTreeView").drawing.boxes[0].words) == asked

"""Homework from start to finish: written, done by three pupils, handed in and marked."""

import csv

from pypdf import PdfReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox
from shiboken6 import isValid

from core.formats.samples import open_sample
from core.teach.lesson_file import SUFFIX
from tests.gui.teacher import add_goal, add_step, start_writing, write_lines
from tests.gui.user import CTRL, Key
from tests.pupils import edit_file

TABLE = "pupil,hours,passed\nP,1,no\nQ,2,no\nR,3,yes\nS,4,no\nT,5,yes\nU,6,yes\nV,7,yes\n"


def open_file(user, replies, path):
    replies.file = path
    user.press(Key.Key_O, CTRL)
    user.come_to_rest()


def write_the_lesson(teacher, replies, table, lesson):
    open_file(teacher, replies, table)
    start_writing(teacher, "Who passes?")
    add_step(teacher, "Look", "Click a leaf.")
    add_goal(teacher, "Select a node")
    teacher.click_node(2)
    add_step(teacher, "Gini", question="A node's impurity")
    assert teacher.text("stepAnswer") == "Answer: 3/8 = 0.3750"  # 1 − (3/4)² − (1/4)²
    teacher.choose("depthChoice", "1")
    teacher.click_cell(teacher.grid, 2, "hours")
    add_step(teacher, "One question", question="Which leaf a row lands in")
    assert teacher.text("stepAnswer") == "Answer: #2"
    add_step(teacher, "Choose", question="Multiple choice")
    write_lines(teacher, "ask:text", "Is the tree right about R?")
    write_lines(teacher, "ask:choices", "It is", "It is not")
    teacher.choose("ask:answer", "It is not")
    add_step(teacher, "Explain", question="Your own question")
    write_lines(teacher, "ask:text", "Why?")
    replies.file = lesson
    teacher.click("saveLesson")
    table.unlink()  # the lesson's file is all that the class gets


def do_steps(pupil, *steps):
    """Each is its attempts in turn. With none, it is skipped."""
    for attempts in steps:
        for attempt in attempts:
            pupil.answer(attempt)
        pupil.click("stepNext" if pupil.find("stepNext").isVisible() else "stepSkip")


def hand_in(pupil, replies, name, folder):
    replies.text, replies.file = name, folder / f"{name}.pdf"
    pupil.menu("Lessons", "Hand in")
    pupil.wait_until(replies.file.exists)
    pupil.settle()
    assert pupil.window.close()
    return " ".join(
        word for page in PdfReader(replies.file).pages for word in page.extract_text().split()
    )


def test_from_an_empty_editor_to_the_marks(launch, replies, tmp_path):
    table, lesson, folder = tmp_path / "exams.csv", tmp_path / f"week{SUFFIX}", tmp_path / "class"
    table.write_text(TABLE, "utf-8")
    folder.mkdir()
    teacher = launch()
    write_the_lesson(teacher, replies, table, lesson)

    def begin():
        pupil = launch(open_sample("iris"))
        open_file(pupil, replies, lesson)
        assert not pupil.find("stepNext").isVisible()
        pupil.click_node(3)
        pupil.click("stepNext")
        return pupil

    def quit_and_save(pupil, project):
        replies.file, replies.button = project, QMessageBox.StandardButton.Save
        window = pupil.window
        window.close()
        teacher.wait_until(lambda: not isValid(window) or not window.isVisible())
        replies.button = QMessageBox.StandardButton.Discard

    def reopen(project):
        pupil = launch()
        open_file(pupil, replies, project)
        return pupil

    skips = begin()
    do_steps(skips, [], ["#2"], ["It is not"], ["R is in a leaf that says no."])
    assert "2 of 3" in skips.text("lessonScore")
    paper = hand_in(skips, replies, "Skips", folder)
    assert all(words in paper for words in ("Skips", "Who passes?", "2 of 3", "Skipped")), paper

    resumes = begin()
    do_steps(resumes, ["5/8", "3/8"], ["#2"])
    quit_and_save(resumes, tmp_path / "half.leafwise")
    away = lesson.rename(tmp_path / "away")
    resumes = reopen(tmp_path / "half.leafwise")
    assert "Is the tree right about R?" in resumes.text("coach")
    do_steps(resumes, ["It is not"], ["One question is too few."])
    assert "3 of 3" in hand_in(resumes, replies, "Resumes", folder)
    away.rename(lesson)

    def make_all_right(fields):
        for answer in fields["answers"][:3]:
            answer.update(is_late=False, is_right=True, is_first_right=True)

    edits = begin()
    do_steps(edits, ["5/8"], ["#2"], ["It is"], [])
    quit_and_save(edits, tmp_path / "edited.leafwise")
    edit_file(tmp_path / "edited.leafwise", make_all_right)
    assert "3 of 3" in hand_in(reopen(tmp_path / "edited.leafwise"), replies, "Edits", folder)

    teacher.activate()
    replies.file = folder
    teacher.menu("Lessons", "Mark hand-ins")
    teacher.find("marking").activateWindow()
    assert QTest.qWaitForWindowActive(teacher.find("marking"))
    teacher.settle()
    replies.file = lesson
    teacher.click("giveLesson")
    assert teacher.table("marksTable")[1:] == [
        ["Edits", "1", "✗ 5/8", "✓ #2", "✗ A.  It is", "–"],
        ["Resumes", "3", "✓ 3/8", "✓ #2", "✓ B.  It is not", "To mark"],
        ["Skips", "2", "–", "✓ #2", "✓ B.  It is not", "To mark"],
    ]
    teacher.tab("To check (1)")
    assert "Edits.pdf" in teacher.text("checksPage")
    teacher.tab("Slips")
    assert "2 pupils\nAnswered “5/8”" in teacher.text("slipsPage")
    teacher.tab("Essays")
    teacher.fill("essayMark", "2")
    replies.file = tmp_path / "marks.csv"
    teacher.click("saveMarks")
    with replies.file.open(encoding="utf-8-sig", newline="") as file:
        marks = [
            (one["Pupil"], one["Total"], one["Right first time"]) for one in csv.DictReader(file)
        ]
    assert marks == [("Edits", "1", "1"), ("Resumes", "5", "2"), ("Skips", "2", "2")]

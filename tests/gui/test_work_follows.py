"""A student's work follows them from table to table, through files, and into one PDF."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from core.document.cell_edits import set_cell
from core.document.document import Notebook
from core.explain.figure import PlotKind
from core.formats import recovery
from core.formats.opening import open_named
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach import journal
from gui.canvas import card_drawing, outline
from tests.gui.user import CTRL, NONE, SHIFT, Key

Answer = QMessageBox.StandardButton
LESSON = """
title = "Homework"
table = "sample:churn"
[[step]]
ask = { text = "How many rows?", answer = 6 }
[[step]]
ask = { text = "Which word?", answer = "secret" }
[[step]]
ask = { kind = "impurity" }
[[step]]
ask = { text = "Why?" }
"""


@pytest.fixture
def pupil(user, replies, tmp_path):
    """At the third step of a teacher's lesson whose file has gone, with an edit of their own."""
    replies.file = tmp_path / "homework.toml"
    replies.file.write_text(LESSON, encoding="utf-8")
    user.menu("Lessons", "Open a lesson")
    replies.file.unlink()
    user.edit(0, "visits", "71")
    user.answer("6")
    user.click("stepNext")
    user.click("stepSkip")
    return user


def notebook(user):
    return user.workspace.document.notebook


def is_as_it_was_left(user):
    user.settle()
    activity = user.find("coach").activity
    visits = user.workspace.document.table.named("visits").text(0)
    return (activity.place, visits, activity.score.right) == (2, "71", 1)


def save(user, replies, path):
    replies.file = path
    user.press(Key.Key_S, CTRL | SHIFT)


def test_work_follows_to_tables_and_lessons_and_the_lesson_goes_on(pupil, replies):
    answers = notebook(pupil).answers
    pupil.open_sample("iris")
    pupil.press(Key.Key_J, CTRL)
    pupil.window.commands.runner("lesson:2")()
    pupil.settle()
    pupil.menu("File", "New empty table")
    assert notebook(pupil).answers == answers and len(notebook(pupil).entries) == 1
    assert pupil.workspace.is_unsaved and not replies.questions
    pupil.tab("Journal")
    assert "Skipped" in pupil.text("journalAnswers")
    pupil.click("continueLesson")
    assert is_as_it_was_left(pupil)


def test_undo_and_redo_take_back_the_edit_and_no_answer(pupil):
    answers = notebook(pupil).answers
    pupil.undo()
    assert pupil.column("visits")[0] != "71" and notebook(pupil).answers == answers
    pupil.click("redoButton")
    assert is_as_it_was_left(pupil) and notebook(pupil).answers == answers


@pytest.mark.parametrize("way", ["open", "command line", "crash"])
def test_a_project_resumes_its_lesson(pupil, launch, replies, tmp_path, way):
    if way == "crash":
        pupil.wait_until(
            lambda: any(
                load_project(one.path).notebook == notebook(pupil) for one in recovery.waiting()
            )
        )
        opened = recovery.waiting()[0].read(Progress())
        again = launch()
        again.window.files.show(opened, unsaved=True)
    else:
        save(pupil, replies, tmp_path / "mine.leafwise")
        again = launch(load_project(replies.file) if way == "command line" else None)
        if way == "open":
            again.press(Key.Key_O, CTRL)
    assert is_as_it_was_left(again)
    assert again.workspace.is_unsaved == (way == "crash")


def test_one_of_our_lessons_goes_on_when_it_is_opened_again(user, replies):
    opens = user.window.commands.runner("lesson:2")
    opens()
    user.settle()
    user.window.commands.runner("nextStep")()
    user.open_sample("iris")
    opens()
    user.settle()
    assert user.find("coach").activity.place == 1 and not notebook(user).lessons[0].text
    user.click("noticeChoice0")
    assert user.find("coach").activity.place == 0


def test_another_persons_project_is_never_mixed_with_this_one(pupil, replies, tmp_path):
    theirs, given = tmp_path / "theirs.leafwise", tmp_path / "given.leafwise"
    save_project(journal.signed(open_sample("iris"), "7B"), theirs)
    save_project(open_sample("iris"), given)
    answers = notebook(pupil).answers
    replies.file, replies.button = theirs, Answer.Cancel
    pupil.press(Key.Key_O, CTRL)
    assert "answers and journal" in replies.questions[-1] and is_as_it_was_left(pupil)
    replies.file, replies.button = given, Answer.Discard
    pupil.press(Key.Key_O, CTRL)
    assert notebook(pupil) == Notebook()
    pupil.click("noticeChoice0")
    assert notebook(pupil).answers == answers
    replies.file = theirs
    pupil.press(Key.Key_O, CTRL)
    assert notebook(pupil) == Notebook("7B") and not pupil.workspace.is_unsaved


def test_starting_afresh_leaves_nothing_and_destroys_nothing(pupil, replies):
    before, replies.button = notebook(pupil), Answer.Cancel
    pupil.menu("Lessons", "Start afresh")
    assert is_as_it_was_left(pupil)
    replies.button = Answer.Discard
    pupil.menu("Lessons", "Start afresh")
    assert notebook(pupil) == Notebook() and pupil.workspace.history.undo_name is None
    assert pupil.find("coach").activity is None and pupil.column("visits")[0] != "71"
    pupil.menu("File", "Earlier unsaved work", "“Customer churn”")
    assert is_as_it_was_left(pupil) and notebook(pupil).answers == before.answers


def test_starting_afresh_stops_if_the_work_cannot_be_put_away(pupil):
    recovery.autosave_folder().mkdir(parents=True, exist_ok=True)
    (recovery.autosave_folder() / "kept").touch()
    pupil.menu("Lessons", "Start afresh")
    assert is_as_it_was_left(pupil) and "could not be saved" in pupil.text("notices")


def keep_plot(user, name):
    plot = user.reach(name)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(30, 30), QPoint(30, 30))
    QApplication.sendEvent(plot.viewport(), event)
    user.pick("Keep in journal")
    user.settle()


def test_one_short_pdf_holds_it_all_and_opens_again(sight, pupil, replies, tmp_path):
    pupil.answer("0.1")
    pupil.click("stepSkip")
    pupil.answer("Few rows")
    pupil.click("leaveLesson")
    keep_plot(pupil, "probabilityChart")
    pupil.type("Mostly stay")
    pupil.tab("Tree")
    keep_plot(pupil, "thresholdPlot")
    assert [bool(one.plot.png) for one in notebook(pupil).entries] == [True, False]
    assert notebook(pupil).entries[1].plot.choice["kind"] == PlotKind.THRESHOLD.value
    assert sight.faults(pupil.window) == []
    replies.text, replies.file = "A student", tmp_path / "in.pdf"
    pupil.click("handInButton")
    pupil.wait_until(replies.file.exists)
    pdf = PdfReader(replies.file)
    text = " ".join(" ".join(page.extract_text() for page in pdf.pages).split())
    assert len(pdf.pages) <= 2 and list(pdf.attachments) == ["work.leafwise"]
    for said in ("A student", "Total: 1 of 3 right", "Skipped", "Mostly stay", "Threshold"):
        assert said in text
    assert "secret" not in text and "4/9" not in text
    assert open_named(str(replies.file)).document.notebook.answers == notebook(pupil).answers
    pupil.menu("Lessons", "Start afresh")
    pupil.tab("Tree")
    pupil.press(Key.Key_O, CTRL)
    assert "A student" in pupil.text("notices") and "Few rows" in pupil.text("journalAnswers")
    assert pupil.find("keptPlot").picture and pupil.workspace.file is None


def test_a_letter_typed_in_the_journal_lays_out_no_tree(user, monkeypatch):
    user.press(Key.Key_J, CTRL)
    fit, laid_out = user.workspace.fit, []
    for module in (card_drawing, outline):
        real = module.tidy_positions
        monkeypatch.setattr(
            module, "tidy_positions", lambda *a, real=real, **k: laid_out.append(1) or real(*a, **k)
        )
    user.type("Why")
    user.fill("studentName", "Zo", enter=False)
    assert (notebook(user).student, notebook(user).entries[0].sentence) == ("Zo", "Why")
    assert user.workspace.fit is fit and not laid_out
    user.tab("Tree")
    user.edit(5, "label", "churn")
    assert laid_out


def test_an_edit_that_was_made_ready_earlier_keeps_what_was_written_since(user):
    edit = set_cell(user.workspace.fit.document, 5, 3, "churn")
    user.press(Key.Key_J, CTRL)
    user.workspace.apply(edit)
    assert len(notebook(user).entries) == 1


def test_views_still_act_on_the_tree_after_the_notebook_has_changed(user):
    user.workspace.amend(lambda document: journal.signed(document, "7B"))
    user.click_cell("candidateTable", 1, 0)
    assert user.workspace.previewed is not None
    user.press(Key.Key_Escape)
    user.tab("Which row?")
    user.click_cell("flipTable", 0, 0)
    assert user.workspace.history.undo_name and notebook(user).student == "7B"


def test_save_follows_the_work_but_never_writes_over_a_table_of_their_own(pupil, replies, tmp_path):
    save(pupil, replies, path := tmp_path / "mine.leafwise")
    pupil.open_sample("iris")
    pupil.edit(0, pupil.workspace.document.table.features[0].name, "9")
    replies.file = None
    pupil.press(Key.Key_S, CTRL)
    saved = load_project(path)
    assert len(saved.table) == 150 and saved.notebook.answers and saved.notebook.set_aside
    pupil.open_sample("churn")
    assert pupil.workspace.file is None


def test_a_double_click_on_next_skips_nothing(pupil):
    skip = pupil.find("stepSkip")
    assert skip.text() == "Skip, for no mark"
    at, left = skip.rect().center().toPointF(), Qt.MouseButton.LeftButton
    for kind in (QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease):
        QApplication.sendEvent(skip, QMouseEvent(kind, at, at, left, left, NONE))
    assert is_as_it_was_left(pupil)

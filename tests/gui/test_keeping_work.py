"""No way of saving, closing or moving on loses anything."""

import os
import shutil
import threading
import time
from datetime import date, timedelta

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from core.formats import recovery
from core.formats.disk import write_whole
from core.formats.opening import open_named
from core.formats.project import file as project_file
from core.formats.project.reading import load_project
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach import journal
from core.workspace import jobs
from gui import app
from gui.window import Window
from main import main
from tests.gui.user import CTRL, SHIFT, Key, User
from tests.tables import CASES

Answer = QMessageBox.StandardButton


def windows():
    return [one for one in QApplication.topLevelWidgets() if isinstance(one, Window)]


def save_as(user, replies, path):
    replies.file = path
    user.press(Key.Key_S, CTRL | SHIFT)


@pytest.fixture
def lesson(user, replies, tmp_path):
    def started(steps):
        replies.file = tmp_path / "lesson.toml"
        replies.file.write_text(f'title = "Mine"\ntable = "sample:churn"\n{steps}', "utf-8")
        user.menu("Lessons", "Open a lesson")

    return started


@pytest.fixture
def held_saves(monkeypatch):
    """Saves run on a thread, and wait there until the event is set."""
    may_end, real = threading.Event(), project_file.project_bytes

    def slowly(document, progress):
        assert may_end.wait(30)
        return real(document, progress)

    monkeypatch.setattr(project_file, "project_bytes", slowly)
    monkeypatch.setattr("gui.files.files._cells", lambda _: float("inf"))
    yield may_end
    may_end.set()


# What is typed counts

ASKS = {
    "essay": ('{ text = "Why?" }', "Few rows", None),
    "right": ('{ kind = "impurity" }', "4/9", True),
    "unreadable": ('{ kind = "impurity" }', "4/", None),
}


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize("way_out", ["save", "close", "sample", "skip"])
def test_a_typed_answer_counts(user, replies, tmp_path, lesson, ask, way_out):
    question, typed, is_right = ASKS[ask]
    lesson(f'[[step]]\nask = {question}\n[[step]]\ntext = "End."\n')
    user.fill("essay" if user.find("essay").isVisible() else "answer", typed, enter=False)
    replies.file, replies.button = tmp_path / "work.leafwise", Answer.Save
    if way_out == "close":
        assert user.window.close()
    else:
        if way_out == "sample":
            user.open_sample("iris")
        elif way_out == "skip":
            user.click("stepSkip" if user.find("stepSkip").isVisible() else "stepNext")
        user.press(Key.Key_S, CTRL)
    (answer,) = load_project(replies.file).notebook.answers
    assert (answer.attempts, answer.is_right) == ((typed,), is_right)
    assert bool(answer.working) == bool(is_right)


def test_a_typed_answer_is_handed_in(user, replies, tmp_path, lesson):
    lesson('[[step]]\nask = { text = "Why?" }\n')
    user.fill("essay", "Few rows", enter=False)
    replies.text, replies.file = "A student", tmp_path / "in.pdf"
    user.menu("Lessons", "Hand in")
    assert load_project(replies.file).notebook.answers[0].attempts == ("Few rows",)


def test_a_half_typed_answer_is_no_attempt_while_the_student_looks_around(user, lesson):
    lesson('[[step]]\nask = { kind = "impurity" }\n')
    user.fill("answer", "0.4", enter=False)
    user.press(Key.Key_0, CTRL)
    assert user.workspace.document.notebook.answers == ()


def test_a_typed_count_and_a_typed_seed_are_saved(user, replies, tmp_path):
    user.menu("File", "New table from counts")
    user.click_cell("countsTable", 1, 1)
    user.type("40")
    save_as(user, replies, tmp_path / "counts.leafwise")
    assert len(load_project(replies.file).table) == 46
    user.tab("Test")
    user.fill("seed", "77", enter=False)
    user.press(Key.Key_S, CTRL)
    assert load_project(replies.file).sampling.seed == 77


def test_an_export_waits_for_the_tree_of_the_cell_being_typed(user, monkeypatch):
    user.press(Key.Key_R, CTRL)
    user.click_cell(user.grid, 5, "label")
    user.type("churn")
    monkeypatch.setattr(jobs, "_patience", lambda _: 0.0)
    user.click("copyRules")
    assert QApplication.clipboard().text().startswith("#2: If late_payment")


# A save destroys nothing


def test_a_second_window_is_offered_a_copy(launch, replies, tmp_path):
    first, path = launch(), tmp_path / "both.leafwise"
    save_as(first, replies, path)
    second = launch()
    second.press(Key.Key_O, CTRL)
    for user, visits in ((first, "71"), (first, "72"), (second, "99")):
        user.activate()
        user.edit(0, "visits", visits)
        user.press(Key.Key_S, CTRL)
    assert load_project(path).table.named("visits").text(0) == "72"
    assert "changed in another window" in second.text("notices")
    replies.button = Answer.Save
    assert not second.window.close()
    replies.file = tmp_path / "copy.leafwise"
    second.click("noticeChoice0")
    assert load_project(replies.file).table.named("visits").text(0) == "99"
    assert not second.workspace.is_unsaved


@pytest.mark.parametrize("command", ["Save the table as CSV", "Save as CSV with predictions"])
def test_the_opened_files_name_is_not_proposed(user, replies, tmp_path, monkeypatch, command):
    replies.file = shutil.copy(CASES / "churn.csv", tmp_path)
    user.press(Key.Key_O, CTRL)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, __, start, *___: (start, ""))
    user.menu("File", command)
    assert (tmp_path / "churn.csv").read_bytes() == (CASES / "churn.csv").read_bytes()
    assert (tmp_path / "churn (2).csv").exists()


@pytest.mark.parametrize("has_unsaved_edit", [False, True])
def test_another_lesson_never_overwrites_a_saved_project(user, replies, tmp_path, has_unsaved_edit):
    user.menu("Lessons", "2.")
    user.click("leaveLesson")
    user.edit(0, "visits", "71")
    save_as(user, replies, tmp_path / "mine.leafwise")
    if has_unsaved_edit:
        user.edit(0, "visits", "72")
    user.click("lessonsMenu")
    user.click("lesson:3")
    assert len(windows()) == 1 + has_unsaved_edit
    replies.file = tmp_path / "next.leafwise"
    user.activate()
    user.press(Key.Key_S, CTRL)
    kept = load_project(tmp_path / "mine.leafwise").table.named("visits").text(0)
    assert kept == ("72" if has_unsaved_edit else "71")
    assert replies.file.exists() != has_unsaved_edit


def test_a_late_save_does_not_mark_another_document(user, replies, tmp_path, held_saves):
    user.edit(0, "visits", "71")
    replies.file = tmp_path / "old.leafwise"
    user.window.files.save()
    user.workspace.open(open_sample("iris"))
    held_saves.set()
    user.settle()
    assert load_project(replies.file).title == "Customer churn"
    assert (user.workspace.file, user.workspace.is_unsaved) == (None, False)


def test_two_saves_to_two_files_both_land(user, replies, tmp_path, held_saves):
    for name in ("a", "b"):
        replies.file = tmp_path / f"{name}.leafwise"
        user.window.files.save(as_new=True)
    held_saves.set()
    user.settle()
    assert len(list(tmp_path.glob("*.leafwise"))) == 2


@pytest.mark.parametrize("folder", [".", "no such folder"])
def test_closing_waits_for_a_file_and_stays_if_it_fails(user, tmp_path, folder):
    may_end, path = threading.Event(), tmp_path / folder / "slow.txt"

    def write(progress):
        assert may_end.wait(30)
        progress.check()
        write_whole(path, [b"whole"])

    user.workspace.write(path, write)
    assert not user.window.close()
    assert "will close" in user.text("status")
    may_end.set()
    user.wait_until(lambda: not user.workspace.jobs.running)
    if folder == ".":
        assert path.read_text("utf-8") == "whole"
        assert not any(window.isVisible() for window in windows())
    else:
        assert "could not be saved" in user.text("notices")


# After a crash


@pytest.fixture
def left(tmp_path):
    """What a crash leaves: an edit to a project, by a named student."""
    main(["export", "sample:iris", "-o", str(tmp_path / "iris.leafwise")])
    opened = open_named(str(tmp_path / "iris.leafwise"))
    autosaved = recovery.Autosaved(recovery.autosave_folder() / "crashed.leafwise")
    autosaved.path.parent.mkdir(parents=True)
    autosaved.write(journal.signed(opened.document, "7B"), opened.project, Progress())
    return autosaved


def test_the_offer_names_the_work_and_recovering_keeps_its_path(left, user, tmp_path):
    user.window.autosave.offer_what_was_left()
    assert "“Iris flowers” (iris.leafwise, 7B)" in user.text("notices")
    user.click("noticeChoice0")
    user.press(Key.Key_S, CTRL)
    assert load_project(tmp_path / "iris.leafwise").notebook.student == "7B"


def test_recovered_work_does_not_overwrite_a_later_save(left, user, tmp_path):
    main(["export", "sample:voting", "-o", str(tmp_path / "iris.leafwise")])
    user.window.autosave.offer_what_was_left()
    user.click("noticeChoice0")
    user.press(Key.Key_S, CTRL)
    assert load_project(tmp_path / "iris.leafwise").title == "Congressional votes"


@pytest.mark.parametrize("choice", ["noticeChoice0", "noticeChoice1"])
def test_the_next_pupil_cannot_destroy_it(left, launch, choice):
    stranger = launch()
    stranger.window.autosave.offer_what_was_left()
    stranger.click(choice)
    assert stranger.window.close()
    owner = launch()
    owner.window.autosave.offer_what_was_left()
    assert not owner.find("notices").isVisible()
    owner.menu("File", "Earlier unsaved work", "“Iris flowers”")
    assert owner.workspace.document.notebook.student == "7B"


def test_an_autosave_with_no_label_is_offered(user):
    recovery.autosave_folder().mkdir(parents=True)
    shutil.copy(CASES / "version-1.leafwise", recovery.autosave_folder())
    user.window.autosave.offer_what_was_left()
    user.click("noticeChoice0")
    assert user.workspace.document.title == "Orchard"


def test_old_leftovers_are_cleared_away(left, user, tmp_path):
    left.put_away()
    (today,) = (recovery.autosave_folder() / "kept").iterdir()
    for days in (recovery.DAYS_KEPT, recovery.DAYS_KEPT + 1):
        shutil.copytree(today, today.with_name(str(date.today() - timedelta(days))))
    for folder in (recovery.autosave_folder(), tmp_path):
        (folder / ".leafwise-live.part").touch()
        (folder / ".leafwise-dead.part").touch()
        os.utime(folder / ".leafwise-dead.part", (0, time.time() - 7200))
    user.window.autosave.offer_what_was_left()
    write_whole(tmp_path / "any.txt", [b""])
    assert len(recovery.put_away()) == 2
    assert [path.name for path in tmp_path.rglob("*.part")] == [".leafwise-live.part"] * 2


def test_autosave_waits_no_longer_for_a_large_table(launch):
    waits = []
    for name in ("churn", "titanic"):
        user = launch(open_sample(name))
        user.edit(0, user.headings()[1].split("\n")[0], "9")
        waits.append(user.window.autosave._timer.interval())
    assert waits == [500, 500]


def test_a_refused_file_on_the_command_line_still_gets_a_window(launch, tmp_path, monkeypatch):
    path = tmp_path / "notes.txt"
    path.write_text(
        "We met at the gate, and then we walked home\nIt rained all of that long day\n" * 3, "utf-8"
    )
    for process_wide in ("sys.excepthook", "signal.signal", "gui.app.prepare_for_speed"):
        monkeypatch.setattr(process_wide, lambda *_: None)

    def use_the_window():
        user = User(windows()[0])
        assert "notes.txt" in user.text("notices")
        user.click("noticeChoice0")
        assert user.find("importDialog").isVisible()
        user.find("importDialog").reject()
        return 7

    monkeypatch.setattr(app.application(), "exec", use_the_window)
    assert main([str(path)]) == 7
    assert main([str(tmp_path / "mistyped.csv")]) == 2


def test_with_no_console_a_missing_file_is_named_in_the_window(launch, tmp_path, monkeypatch):
    for process_wide in ("sys.excepthook", "signal.signal", "gui.app.prepare_for_speed"):
        monkeypatch.setattr(process_wide, lambda *_: None)
    monkeypatch.setattr("sys.__stderr__", None)
    monkeypatch.setattr(app.application(), "exec", lambda: 7)
    assert main([str(tmp_path / "moved.leafwise")]) == 7
    assert "moved.leafwise" in User(windows()[0]).text("notices")

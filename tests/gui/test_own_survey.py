"""The survey lesson, on a class's own table."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton

from core.places import ROOT
from core.teach.key_names import KEYS
from core.teach.live_text import filled_in

SURVEY = ROOT / "tests" / "cases" / "class_survey.csv"


def open_file(user, replies, path):
    replies.file = path
    user.menu("File", "Open a file…")


def activity_of(user):
    user.wait_until(lambda: user.find("coach").activity)
    return user.find("coach").activity


def test_it_runs_on_the_open_table_and_goes_on_there_after_another_lesson(user, replies):
    open_file(user, replies, SURVEY)
    table = user.workspace.document.table
    user.menu("Lessons", "4.")
    assert table.target.name in activity_of(user).text
    for _ in range(3):
        user.click("stepNext" if activity_of(user).is_done else "stepSkip")
    user.menu("Lessons", "2.")
    assert user.workspace.document.title == "Customer churn"
    user.menu("Lessons", "4.")
    activity = activity_of(user)
    assert activity.place == 3
    while not activity.is_finished:
        assert user.workspace.document.table is table and not activity.trouble
        user.answer(activity.exercise.answer or "My own words.")
        user.click("stepNext")
    assert (activity.score.right, activity.score.out_of) == (3, 5)


def test_a_saved_project_resumes_it_on_its_own_table(user, replies, tmp_path):
    open_file(user, replies, SURVEY)
    title = user.workspace.document.title
    user.menu("Lessons", "4.")
    user.click("stepNext")
    replies.file = tmp_path / "ours.leafwise"
    user.menu("File", "Save")
    user.wait_until(replies.file.exists)
    user.open_sample("iris")
    open_file(user, replies, tmp_path / "ours.leafwise")
    assert (activity_of(user).place, user.workspace.document.title) == (1, title)


def test_the_example_says_that_it_is_made_up_and_gives_way_to_a_chosen_table(user, replies):
    user.menu("Lessons", "4.")
    assert "made-up" in activity_of(user).text
    replies.file = SURVEY
    offers = user.find("notices").findChildren(QAbstractButton)
    next(one for one in offers if one.isVisible() and "own table" in one.text()).click()
    user.wait_until(lambda: user.workspace.document.title == "class_survey")
    assert "class_survey" in activity_of(user).text


def test_a_table_that_is_too_small_is_refused_with_the_reason(user, replies, tmp_path):
    (tmp_path / "few.csv").write_text("sleep,tired\n7,yes\n9,no\n6,yes\n", encoding="utf-8")
    user.menu("Lessons", "4.")
    open_file(user, replies, tmp_path / "few.csv")
    user.wait_until(lambda: "at least 10 rows" in user.text("notices"))


def test_a_lesson_names_keys_as_the_platform_does(user):
    undo = QKeySequence(QKeySequence.StandardKey.Undo)
    assert filled_in("{key.undo}", None, 0) == undo.toString(undo.SequenceFormat.NativeText)
    assert all(filled_in(f"{{key.{key}}}", None, 0) for key in KEYS)


def test_confirming_the_target_tells_of_no_change(user, replies):
    open_file(user, replies, SURVEY)
    buttons = user.find("notices").findChildren(QAbstractButton)
    user.click(next(one for one in buttons if one.text().endswith("s right")))
    assert user.workspace.history.undo_name.startswith("Predict")
    assert "The tree is the same" not in user.text("changeStrip")

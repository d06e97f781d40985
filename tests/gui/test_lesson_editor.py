"""Writing a lesson in the window, with real clicks and keys."""

import sys
from argparse import Namespace

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLabel, QMessageBox, QSpinBox

from core.explain.level import Level
from core.formats.recovery import autosave_folder
from core.formats.samples import open_sample
from core.teach.authoring.draft import Draft
from core.teach.kinds import ASK_KINDS, GOALS
from core.teach.lesson_file import SUFFIX, built_in, load_lesson
from gui import app
from gui.window import CONTROLS
from gui.writing.targets import CAPTIONS, caption
from tests.gui.teacher import (
    add_goal,
    add_step,
    other_window,
    start_writing,
    step_names,
    write_lines,
)
from tests.gui.user import CTRL, LEFT, NONE, Key
from tests.pupils import survey

Answer = QMessageBox.StandardButton


@pytest.fixture
def path(replies, tmp_path):
    replies.file = tmp_path / f"mine{SUFFIX}"
    return replies.file


def depth(user):
    return user.workspace.document.settings.max_depth


def test_questions_and_goals_are_taken_from_the_window(user, path):
    start_writing(user, "Mine")
    user.click_node(2)
    add_step(user, "Gini", "It has ", "A node's impurity")
    assert user.text("stepAnswer") == "Answer: 4/9 = 0.4444"
    user.click_node(3)
    user.click("ask:node:take")
    assert user.text("stepAnswer") == "Answer: 0"
    user.click("insertFigure")
    user.pick("The number of leaves")
    user.come_to_rest()
    assert user.text("stepReads") == "{leaves} → 3"

    user.click_cell(user.grid, 6, "visits")
    add_step(user, "Lands", question="Which leaf a row lands in")
    assert user.text("stepAnswer") == "Answer: #5"
    user.click("stepMore")
    user.click("step:select_row:take")
    user.fill("stepThen", "Well done.", enter=False)

    add_step(user, "Shallow", "Set the depth to 1.")
    add_goal(user, "Choose settings")
    assert "Change the settings in the window first" in user.text("notices")
    user.choose("depthChoice", "1")
    add_goal(user, "Choose settings")
    assert user.text("done_when:settings") == "Max depth: 1"

    user.tab("Test", "Costs")
    add_step(user, "Choose", question="Multiple choice")
    write_lines(user, "ask:text", "Which?")
    write_lines(user, "ask:choices", "This")
    user.come_to_rest()
    assert "2 to 8 choices" in user.text("stepTrouble")
    write_lines(user, "ask:choices", "This", "", "That")
    user.choose("ask:answer", "That")
    user.press(Key.Key_S, CTRL)

    lesson = load_lesson(path, controls=CONTROLS)
    gini, lands, shallow, choose = lesson.steps
    assert (lesson.title, lesson.level, gini.ask.node) == ("Mine", Level.FULL, 3)
    assert (lands.ask.row, lands.select_row, lands.then) == ("G", "G", "Well done.")
    assert shallow.done_when.settings == {"max_depth": 1}
    assert (choose.ask.choices, choose.ask.answer) == (["This", "That"], 2)
    assert [step.point_at for step in lesson.steps] == ["", "", "", "costs"]
    assert [one.settings.max_depth for one in lesson.tables] == [3, 3, 3, 1]


def test_a_choice_typed_above_the_right_one_does_not_become_right(user, path):
    start_writing(user, "Mine")
    add_step(user, "Choose", question="Multiple choice")
    write_lines(user, "ask:text", "Which?")
    write_lines(user, "ask:choices", "This", "That")
    user.choose("ask:answer", "That")
    box = user.find("ask:choices")
    box.setFocus()
    user.press(Key.Key_Home, CTRL)
    user.press(Key.Key_Return)
    user.press(Key.Key_Up)
    QTest.keyClicks(box, "Neither")
    user.press(Key.Key_S, CTRL)
    ask = load_lesson(path).steps[0].ask
    assert (ask.choices, ask.answer) == (["Neither", "This", "That"], 3)


def operate(user, control):
    control.setFocus()
    if isinstance(control, QComboBox | QSpinBox):
        user.press(Key.Key_Down if isinstance(control, QComboBox) else Key.Key_Up)
    elif isinstance(control, QCheckBox):
        user.press(Key.Key_Space)
    else:
        user.type("x")


def test_a_long_text_keeps_its_cursor_in_view(user):
    start_writing(user, "Mine")
    add_step(user, "One")
    write_lines(user, "stepText", *"a" * 30)
    user.come_to_rest()
    box = user.find("stepText")
    assert box.viewport().visibleRegion().contains(box.cursorRect().center())


def test_every_question_and_goal_has_a_form_that_fits(launch, path):
    user = launch()
    start_writing(user, "All")
    add_step(user, "One", "Look.")
    form, step = user.find("askKind").parentWidget(), lambda: user.find("lessonEditor").desk.step
    for kind, own in ASK_KINDS.items():
        user.choose("askKind", own.caption())
        assert step().keys["ask"].get("kind", "") == kind
        for name in own.keys:
            before, control = step(), user.reach(f"ask:{name}")
            if name != "answer" and not isinstance(control, QLabel):
                operate(user, control)
                assert step().keys != before.keys, f"{kind}: {name}"
        assert form.minimumSizeHint().width() <= form.width()
    user.choose("askKind", "No question")
    user.edit(5, "label", "churn")
    user.choose("depthChoice", "2")
    user.tab("Forest")
    user.choose("forestDepth", "2")
    for key in GOALS.values():
        add_goal(user, key.caption())
    assert form.minimumSizeHint().width() <= form.width()
    user.fill("done_when:row", "G", enter=False)
    assert step().keys["done_when"]["row"] == "G"
    user.click("drop:cell")
    user.click("saveLesson")
    assert [*Draft.load(path).steps[0].keys["done_when"]] == [one for one in GOALS if one != "cell"]
    assert load_lesson(path).steps[0].done_when.forest.max_depth == 2


def test_every_control_can_be_pointed_at_by_a_name_of_its_own(user):
    start_writing(user, "Mine")
    add_step(user, "One", "Look.")
    known = user.find("lessonEditor").targets
    assert set(CAPTIONS) <= set(known) == set(CONTROLS)
    assert len({(title, caption(name, known)) for name, title in known.items()}) == len(known)
    user.click("stepPoint")
    user.pick("Costs", "The cut-off")
    assert user.find("pointer").target.isVisible()
    assert user.window.stage.target_on_show() == "costs"
    user.tab("Data")
    add_step(user, "Two", "Look.")
    assert user.find("lessonEditor").desk.step.keys["point_at"] == "data"


def test_steps_move_go_and_come_back_with_their_set_ups(user):
    start_writing(user, "Mine")
    add_step(user, "Deep", "Look.")
    user.choose("depthChoice", "1")
    assert user.find("windowChanged").isVisible()
    add_step(user, "Shallow", "Look.")
    assert not user.find("windowChanged").isVisible()
    user.click("stepEarlier")
    assert step_names(user) == ["Shallow", "Deep"]
    user.click("deleteStep")
    assert (step_names(user), depth(user)) == (["Deep"], 3)
    user.press(Key.Key_Z, CTRL)
    assert (step_names(user), depth(user)) == (["Shallow", "Deep"], 1)
    user.fill("stepText", "Other words.", enter=False)
    user.press(Key.Key_Z, CTRL)
    assert user.find("stepText").toPlainText() == "Look."
    user.click("redoLesson")
    assert user.find("stepText").toPlainText() == "Other words."

    user.choose("depthChoice", "2")
    user.choose("lessonSteps", "2.  Deep")
    assert depth(user) == 3
    user.undo()  # the window's own, which loses no set-up and no words
    assert (depth(user), step_names(user)) == (2, ["Shallow", "Deep"])
    user.click("useSetUp")
    assert "Max depth: 2" in user.text("stepSetUp")
    user.choose("stepStart", "Carry on from the step before")
    assert depth(user) == 1


def test_trying_it_touches_neither_the_draft_nor_any_answers(user, replies):
    start_writing(user, "Mine")
    add_step(user, "Gini", question="A node's impurity")
    add_step(user, "Empty")
    user.choose("lessonSteps", "1.  Gini")
    user.click("tryLesson")
    assert "Step 2 is not ready" in user.text("notices")
    user.click("deleteStep")
    user.click("tryLesson")
    pupil = other_window(user)
    pupil.answer("4/9")
    assert pupil.workspace.document.notebook.answers[0].is_right
    QTest.mouseClick(pupil.reach("noticeChoice0"), LEFT)
    assert not pupil.window.isVisible()
    user.activate()
    assert (replies.questions, user.workspace.document.notebook.answers) == ([], ())
    assert step_names(user) == ["Gini"]


def test_closing_asks_and_an_unfinished_draft_can_be_saved(user, replies, path):
    start_writing(user, "Mine")
    add_step(user, "Only a title")
    replies.button = Answer.Cancel
    user.click("closeLesson")
    user.menu("Lessons", "Write a lesson")
    assert not user.window.close()
    assert len(replies.questions) == 3
    assert all("Save the lesson “Mine” first?" in one for one in replies.questions)
    user.menu("Lessons", "Practise on this tree")
    assert not user.find("lessonEditor").isVisible()
    user.click("leaveLesson")
    assert step_names(user) == ["Only a title"]

    replies.button, replies.file = Answer.Save, path.parent / "nowhere" / path.name
    user.click("closeLesson")
    assert "could not be saved" in user.text("notices")
    replies.file = path
    user.click("closeLesson")
    assert not user.find("lessonEditor").isVisible()
    assert "Step 1 is not ready" in user.text("notices")
    user.menu("Lessons", "Edit a lesson file")
    assert (user.find("lessonTitle").text(), step_names(user)) == ("Mine", ["Only a title"])


def test_a_draft_comes_back_after_a_crash(launch, monkeypatch, tmp_path):
    monkeypatch.setattr("gui.writing.spare_copy._DELAY_MS", 0)
    user = launch()
    start_writing(user, "Mine")
    add_step(user, "Kept", "Look.")

    def kept():
        return [Draft.load(one).steps[0].keys for one in autosave_folder().glob(f"*{SUFFIX}")]

    user.wait_until(lambda: kept() == [{"title": "Kept", "text": "Look."}])
    other = launch()
    other.window.spare_copy.offer_what_was_left()
    assert not other.find("notices").isVisible()  # its window is alive
    (own,) = autosave_folder().glob(f"*{SUFFIX}")
    left = own.read_bytes()
    assert user.window.close()
    assert kept() == []
    own.write_bytes(left)
    other.activate()
    other.window.spare_copy.offer_what_was_left()
    other.click("noticeChoice0")
    assert step_names(other) == ["Kept"]
    other.wait_until(lambda: not own.exists())


def test_a_discarded_draft_can_be_had_back(user):
    autosave_folder().mkdir(parents=True, exist_ok=True)
    draft = Draft("Mine").with_new_step(0, open_sample("churn"), title="Kept", text="Look.")
    draft.save(autosave_folder() / f"left{SUFFIX}")
    user.window.spare_copy.offer_what_was_left()
    user.click("noticeChoice1")
    assert not [*autosave_folder().glob(f"*{SUFFIX}")]
    user.menu("File", "Earlier unsaved work", "A lesson that was being written")
    assert step_names(user) == ["Kept"]


def test_trying_it_starts_at_the_open_step(user):
    start_writing(user, "Mine")
    add_step(user, "One", "Look.", "A node's impurity")
    user.choose("depthChoice", "1")
    add_step(user, "Two", "Look again.")
    user.click("tryLesson")
    pupil = other_window(user)
    assert "Look again." in pupil.text("coach") and depth(pupil) == 1
    assert not pupil.workspace.document.notebook.answers


def test_a_copy_of_one_of_our_lessons_is_edited_and_saved_as_another(user, path):
    title, original = next(iter(built_in().items()))
    user.menu("Lessons", "Edit a copy of", title)
    lesson = load_lesson(original)
    assert step_names(user) == [step.title for step in lesson.steps]
    assert (user.workspace.document.title, user.workspace.level) == (
        lesson.document.title,
        "simple",
    )
    user.fill("stepTitle", "Mine", enter=False)
    user.click("saveLesson")
    copy = load_lesson(path)
    assert (copy.steps[0].title, copy.steps[1:], copy.is_built_in) == (
        "Mine",
        lesson.steps[1:],
        False,
    )
    user.click("closeLesson")
    assert user.workspace.level is Level.FULL


def test_pupils_get_an_unused_column_only_if_it_is_included(user, path):
    def given():
        user.click("saveLesson")
        return [column.name for column in load_lesson(path).document.table.columns]

    user.workspace.open(survey())
    start_writing(user, "Mine")
    add_step(user, "One", "Look.")
    assert given() == ["hours", "tired"]
    assert "not get these columns: “name” and “email”." in user.text("leftOut")
    user.click("extras")
    user.pick("name")
    assert given() == ["name", "hours", "tired"]


def test_a_set_up_that_is_saved_in_the_lesson_need_not_be_saved_again(user, replies, path):
    user.choose("depthChoice", "1")
    start_writing(user, "Mine")
    add_step(user, "One", "Look.")
    user.click("saveLesson")
    user.choose("depthChoice", "2")
    replies.button = Answer.Cancel
    assert not user.window.close()
    user.click("showSetUp")
    assert user.window.close()


def test_a_draft_survives_a_change_of_language(user, replies):
    start_writing(user, "Mine")
    add_step(user, "Kept", "Look.")
    new = type(user)(app.new_window())
    new.window.take_over(user.window)
    assert (step_names(new), replies.questions) == (["Kept"], [])


def test_a_lesson_opens_like_any_other_file(launch, path):
    Draft("Mine").with_new_step(0, open_sample("iris"), text="Look here.").save(path)
    opened, dropped = launch(), launch()
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path))])
    QApplication.sendEvent(dropped.window, QDragEnterEvent(QPoint(9, 9), copy, data, LEFT, NONE))
    QApplication.sendEvent(dropped.window, QDropEvent(QPointF(9, 9), copy, data, LEFT, NONE))
    opened.activate()
    opened.press(Key.Key_O, CTRL)
    for user in (opened, dropped):
        user.wait_until(user.find("coach").isVisible)
        assert "Look here." in user.text("coach")
        assert len(user.workspace.document.table) == 150


def test_a_lesson_opens_from_the_command_line(launch, path, monkeypatch):
    Draft("Mine").with_new_step(0, open_sample("iris"), text="Look here.").save(path)
    user = launch()

    def run(_):
        pupil = other_window(user)
        pupil.wait_until(pupil.find("coach").isVisible)
        return int("Look here." not in pupil.text("coach"))

    monkeypatch.setattr(QApplication, "exec", run)
    monkeypatch.setattr(app, "prepare_for_speed", lambda: None)
    monkeypatch.setattr("sys.excepthook", sys.excepthook)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert app.run_window(Namespace(file=str(path), language="en")) == 0

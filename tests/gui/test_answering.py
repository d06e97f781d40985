"""Answering with buttons, leaves and a box; the lesson's end; and the gallery."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from core.teach import tracks
from tests.gui.user import LEFT, Key

CHOICE = 'ask = { kind = "choice", text = "Which?", choices = ["Up", "Down", "Off"], answer = 2 }'
LANDS = 'ask = { kind = "lands", row = "G" }'
ESSAY = 'ask = { text = "Why?" }'


@pytest.fixture
def sit(user, replies, tmp_path):
    def begin(*steps, table="churn"):
        replies.file = tmp_path / "mine.toml"
        text = "".join(f"[[step]]\n{step}\n" for step in steps)
        replies.file.write_text(f'title = "Mine"\ntable = "sample:{table}"\n{text}', "utf-8")
        user.click("lessonsMenu")
        user.click("gallery:openLesson")
        user.activate()

    return begin


def attempts(user):
    return [answer.attempts for answer in user.workspace.document.notebook.answers]


def test_a_wrong_choice_then_show_me_then_back(user, sit):
    sit(CHOICE, ESSAY)
    user.press(Key.Key_Return)
    assert not attempts(user) and not user.find("showMe").isVisible()
    user.click("choice:A")
    assert user.text("verdict") == "✗\nNot quite." and not user.text("working")
    user.click("showMe")
    user.click("stepNext")
    user.click("stepBack")
    marks = [user.find(f"choice:{key}").accessibleName() for key in "ABC"]
    assert marks == ["✗ A.  Up", "✓ B.  Down", "C.  Off"]
    assert not user.find("choice:B").isEnabled() and attempts(user) == [("A",)]


def test_choices_by_keyboard(user, sit):
    sit(CHOICE)
    user.press(Key.Key_Tab, times=2)
    user.press(Key.Key_Space)
    assert user.text("verdict") == "✓\nRight."


def test_a_leaf_is_clicked_or_walked_to(user, sit):
    sit(LANDS)
    user.press(Key.Key_Down, times=2)
    assert not attempts(user)  # walking past a leaf does not choose it
    user.press(Key.Key_Return)
    assert "question in #2" in user.text("feedback") and user.card(5).title == "?"
    user.press(Key.Key_F5)
    user.click_node(3)  # with the card out of sight, a click is no answer
    user.press(Key.Key_Escape)
    user.click_node(5)
    user.click_node(3)
    assert attempts(user) == [("#4", "#5")] and user.card(5).title == "churn"


def test_a_label_and_a_number_make_one_answer(user, sit):
    sit('ask = { kind = "compare" }', ESSAY)
    user.click("choice:∅")
    user.fill("answer", "0,667")
    user.click("stepNext")
    user.click("stepBack")
    assert user.find("choice:∅").isChecked() and user.find("answer").text() == "0,667"
    assert user.text("feedback") == "Right."


def test_the_card_grows_to_hold_its_verdict(user, sit):
    sit(CHOICE)
    user.click("choice:C")
    user.come_to_rest()
    assert not user.find("coach").findChild(QScrollArea).verticalScrollBar().maximum()


@pytest.mark.parametrize("way_out", ["stepBack", "stepNext", "leaveLesson"])
def test_an_essay_is_never_lost(user, sit, way_out):
    sit('text = "Look."', ESSAY)
    user.click("stepNext")
    user.type("One")
    user.press(Key.Key_Return)
    user.type("Two")
    user.click(way_out)
    assert attempts(user) == [("One\nTwo",)]
    if way_out != "leaveLesson":
        user.click("stepNext" if way_out == "stepBack" else "stepBack")
        assert user.find("essay").toPlainText() == "One\nTwo"


def test_a_lesson_ends_with_its_score_a_tick_and_the_next(user):
    user.click("lessonsMenu")
    user.click("lesson:2")
    user.activate()
    activity = user.find("coach").activity
    while not activity.is_finished:
        if activity.title == "Trace G":
            user.click_node(5)
        user.click("stepNext" if activity.is_done else "stepSkip")
    assert user.text("lessonScore") == "1 of 3 right"
    assert "You skipped 3 questions." in user.text("coach")
    user.click("endLessons")
    assert user.text("lesson:2").endswith("1 of 3 right\n✓")
    assert "✓" not in user.text("lesson:1")
    user.click("closeGallery")
    user.click("nextLesson")
    assert user.find("coach").activity.lesson.id == tracks.following(activity.lesson.id).id


def test_the_verdict_is_in_view_under_long_choices(user, sit):
    choices = [f"{number} {'and so on ' * 12}" for number in range(8)]
    sit(f'ask = {{ kind = "choice", text = "Which?", choices = {choices}, answer = 1 }}')
    user.click("choice:A")
    user.come_to_rest()
    verdict = user.find("verdict")
    assert verdict.visibleRegion().boundingRect() == verdict.rect()


def test_the_second_half_of_a_double_click_neither_answers_nor_gives_up(user, sit):
    sit(CHOICE)
    user.click("choice:A")
    for name in ("choice:B", "showMe"):
        button = user.find(name)
        QTest.mouseDClick(button, LEFT)
        QTest.mouseRelease(button, LEFT)
    (answer,) = user.workspace.document.notebook.answers
    assert (answer.attempts, answer.was_shown) == (("A",), False)

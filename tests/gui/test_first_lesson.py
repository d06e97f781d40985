"""Build your own tree, played with wrong turns."""

import pytest

from tests.gui.lesson_scripts import ask_at_the_ring, compare_and_test, say_fish
from tests.gui.user import CTRL, Key


@pytest.fixture
def pupil(user):
    user.window.resize(1366, 720)
    user.menu("Lessons", "1.")
    return user


def is_done(pupil):
    return pupil.find("stepNext").isVisible()


def test_a_poor_first_question_still_gets_there_and_loses_the_test(pupil):
    say_fish(pupil)
    assert "That makes 11 mistakes" in pupil.text("coach")
    pupil.click("stepNext")
    ask_at_the_ring(pupil, "flies")
    assert not is_done(pupil)
    ask_at_the_ring(pupil, "lays eggs")
    pupil.click("stepNext")
    ask_at_the_ring(pupil, "legs", "2")
    assert not is_done(pupil)
    ask_at_the_ring(pupil, "legs", "1")  # deeper than an automatic tree may go
    assert "1 mistake, with 5 leaves" in pupil.text("coach")
    pupil.click("stepNext")
    pupil.click_cell(pupil.grid, 10, "legs")
    assert not is_done(pupil)
    pupil.click_cell(pupil.grid, 11, "legs")
    pupil.click("stepNext")
    assert "the computer's two trees share first place" in compare_and_test(pupil)
    assert "and 1 mistake on the new ones" in pupil.text("coach")


def test_the_test_animals_stay_a_secret_until_they_are_used(pupil):
    assert "test" not in (pupil.text("inspector") + pupil.text("status")).lower()
    compare_and_test(pupil)
    assert "right for 4 of the 8 test rows" in pupil.text("inspector")


def test_a_question_is_no_answer_to_the_step_about_labels(pupil):
    pupil.window.point_at("ask")
    ask_at_the_ring(pupil, "lays eggs")
    assert not is_done(pupil)


def test_it_stays_simple_for_a_pupil_who_lets_the_computer_grow_the_tree(pupil):
    pupil.choose("growChoice", "Automatic")
    for _ in range(5):
        pupil.click("stepNext" if is_done(pupil) else "stepSkip")
        assert pupil.workspace.is_simple


def test_the_kinds_of_the_test_animals_are_hidden_until_the_test(pupil):
    def kinds():
        model, place = pupil.grid.model(), pupil.place("kind")
        return {model.index(line, place).data() for line in range(16, 24)}

    assert kinds() == {"?"}
    start = pupil.workspace.document
    pupil.click_cell(pupil.grid, 16, "kind", twice=True)
    pupil.press(Key.Key_Return)  # an editor that is only opened and closed enters no "?"
    assert pupil.workspace.document is start
    compare_and_test(pupil)
    assert kinds() == {"bird", "fish", "mammal"}


def test_leaving_and_returning_keeps_the_tree_and_the_step(pupil):
    say_fish(pupil)
    pupil.click("stepNext")
    ask_at_the_ring(pupil, "flies")
    pupil.click("leaveLesson")
    pupil.menu("Lessons", "1.")
    assert "2 of 6" in pupil.text("coach") and pupil.workspace.is_simple
    assert pupil.card(1).title == "flies?"
    pupil.click("noticeChoice0")
    assert "1 of 6" in pupil.text("coach") and len(pupil.workspace.fit.tree) == 1
    assert not pupil.find("notices").isVisible()


def test_a_finished_lesson_can_be_started_again(pupil):
    for _ in range(6):
        pupil.click("stepSkip")
    pupil.menu("Lessons", "1.")
    assert "6 of 6" in pupil.text("coach")
    pupil.click("noticeChoice0")
    assert "1 of 6" in pupil.text("coach")


def test_the_compared_trees_have_roomy_cards(pupil):
    pupil.press(Key.Key_G, CTRL, times=3)
    pupil.click("compareButton")
    for side in ("yours", "greedy", "best"):
        drawing = pupil.find(f"{side}Tree").drawing
        assert all(len(box.words) <= 4 for box in drawing.boxes.values())
        assert drawing.density.says_total

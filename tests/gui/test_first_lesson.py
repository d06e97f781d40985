"""Build your own tree, played with wrong turns."""

import pytest

from tests.gui.lesson_scripts import ask_at_the_ring, compare_and_test, say_fish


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

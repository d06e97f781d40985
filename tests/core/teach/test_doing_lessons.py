"""Tries, Show me, skipping, going back and resuming; and that no answer gives the next away."""

import re
from dataclasses import replace

import pytest
from msgspec import structs

from core.document import cell_edits
from core.fit import fit
from core.formats.samples import open_sample
from core.language import speaking
from core.progress import Progress
from core.teach import marking, practice, tracks
from core.teach.activities import LessonActivity, PracticeActivity
from core.teach.exercise import Reply, multiple_choice, written_answer
from core.teach.goals import Goals
from core.teach.hand_in import HandIn
from core.teach.lesson_file import built_in, lesson_from_text, load_lesson
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner
from tests.pupils import Pupil

LESSON = """
title = "Mine"
table = "sample:churn"
[[step]]
ask = { kind = "impurity" }
then = "So it is {root.impurity}."
[[step]]
ask = { kind = "lands", row = "G" }
[[step]]
ask = { kind = "lands", row = "H" }
[[step]]
ask = { text = "Why?" }
"""


def begin(lesson=None):
    lesson = lesson or lesson_from_text(LESSON)
    workspace = Workspace(HandRunner(), lesson.document)
    activity = LessonActivity(workspace, lesson)
    workspace.subscribe(lambda _: activity.follow())
    return activity


def kept(activity, step):
    return activity.workspace.document.notebook.answer(activity.lesson.id, step)


def test_a_wrong_answer_is_diagnosed_and_the_question_stays_open():
    activity = begin()
    assert not activity.can_show_answer
    activity.answer("5/9")
    activity.answer("5/9")  # an Enter too many
    assert activity.verdict.slip_id == "squares_only" and activity.can_show_answer
    assert activity.workspace.fit is None and not activity.is_done
    assert not activity.closing_words and not kept(activity, 1).working
    activity.answer("0,444")
    activity.answer("0.1")  # it is settled
    answer = kept(activity, 1)
    assert (answer.attempts, answer.is_first_right) == (("5/9", "0,444"), False)
    assert answer.is_right and activity.closing_words == "So it is 4/9 = 0.4444."


def test_nothing_counts_after_show_me():
    activity = begin()
    activity.answer("0.1")
    activity.show_answer()
    activity.answer("4/9")
    assert activity.is_done and activity.score.right == 0
    assert (kept(activity, 1).attempts, kept(activity, 1).was_shown) == (("0.1",), True)


def test_a_skipped_question_keeps_its_number_and_is_answered_later_for_no_mark():
    activity = begin()
    activity.move(1)
    activity.answer("#5")
    assert kept(activity, 1).is_skipped and "Gini" in kept(activity, 1).question
    assert kept(activity, 2).is_right
    activity.move(-1)
    assert activity.workspace.fit is None
    activity.answer("4/9")
    assert activity.is_late and activity.verdict.is_right
    assert (activity.score.right, activity.score.first_right) == (1, 1)


def test_a_question_that_hides_nothing_can_be_skipped_and_keep_its_mark():
    own = LESSON.replace('kind = "impurity"', 'text = "2 + 2?", answer = 4')
    activity = begin(lesson_from_text(own))
    assert not activity.skip_costs_the_mark
    activity.move(1)
    assert activity.skip_costs_the_mark
    activity.move(-1)
    activity.answer("4")
    activity.move(1)
    activity.answer("#5")  # going back from it cost nothing
    assert activity.score.right == 2


def test_going_back_shows_the_question_as_it_was_answered():
    activity = begin()
    activity.answer("4/9")
    activity.move(1)
    activity.workspace.attempt(cell_edits.set_cell, 5, 3, "churn")
    activity.move(-1)
    assert "2 × churn and 4 × stay" in activity.exercise.text
    assert activity.attempts == ("4/9",) and activity.verdict.is_right and activity.is_done


def test_a_node_that_asks_a_question_is_no_attempt_at_a_leaf():
    activity = begin()
    activity.move(1)
    activity.answer("#2")
    assert kept(activity, 2) is None
    activity.answer("#3")
    assert activity.verdict.feedback.endswith("the question in #1.")


def test_an_answer_shows_its_own_leaf_and_the_last_shows_all():
    activity = begin()
    workspace, tree = activity.workspace, fit(activity.lesson.document).tree
    activity.move(1)
    activity.answer("#5")
    assert [workspace.veil.covers(tree.address(node)) for node in (3, 4)] == [True, False]
    activity.move(1)
    activity.answer("#4")
    assert not workspace.veil.is_down


def test_an_essay_is_rewritten_and_can_be_rubbed_out():
    activity = begin()
    for _ in range(3):
        activity.move(1)
    activity.keep("Few")
    activity.keep("Few rows.\nVery few.")
    assert kept(activity, 4).attempts == ("Few rows.\nVery few.",) and not activity.can_show_answer
    activity.keep("")
    assert kept(activity, 4).is_skipped and not activity.is_done


def test_the_end_has_the_score_and_back_is_the_last_step():
    activity = begin()
    activity.answer("4/9")
    for _ in range(5):
        activity.move(1)
    assert activity.is_finished and tracks.score_text(activity.score) == "1 of 3 right"
    assert activity.workspace.document.notebook.lesson(activity.lesson.id).is_finished
    activity.move(-1)
    assert (activity.place, activity.is_finished) == (3, False)


def test_each_of_our_lessons_leads_to_the_next_of_its_track():
    for track in tracks.TRACKS:
        own = [one for one in tracks.listings() if one.track == track]
        assert own and [tracks.following(one.id) for one in own] == [*own[1:], None]
    assert tracks.following("title:mine") is None


@pytest.mark.parametrize("code", ["en", "de", "es"])
@pytest.mark.parametrize("written", ["0.6, 0.4", "0,6; 0,4", "(0.6; 0.4)"])
def test_either_decimal_mark_serves_in_any_language(code, written):
    with speaking(code):
        judge = written_answer("?", [written]).judge
        for typed in ("0,6; 0,4", "(0.6; 0.4)", "0,6;0,4", "0.6, 0.4", "0,6 0,4", "3/5; 40 %"):
            assert judge(typed).is_right, typed
        assert judge("0,4; 0,6").is_right is False
        assert all(marking.number_judge(0.444)(one).is_right for one in ("0,444", "0.444"))


@pytest.mark.parametrize("kind", practice.KINDS)
def test_a_kept_choice_is_judged_alike_in_every_language(kind):
    grown, verdicts = fit(open_sample("penguins")), []
    for code in ("en", "de"):
        with speaking(code):
            exercise, _ = practice.next_exercise(grown, [*practice.KINDS].index(kind), 1)
            tail = "" if exercise.reply is Reply.CHOICE else "; 0,5"
            replies = [one.key + tail for one in exercise.choices] or ["#3", "0,3", "1; 0; 0"]
            judged = [*map(exercise.judge, replies)]
            verdicts.append([(one.is_right, one.slip_id) for one in judged])
    assert verdicts[0] == verdicts[1] and any(one.is_attempt for one in judged)


def test_a_wrong_choice_has_its_hint_and_an_id():
    verdict = multiple_choice("?", ["Up", "Down"], [0], ["", "Look up."]).judge("B")
    assert (verdict.is_right, verdict.feedback, verdict.slip_id) == (False, "Look up.", "choice_B")


def _settle(activity):
    """Answer it rightly, and return all that is then newly said."""
    exercise = activity.exercise
    activity.answer(exercise.answer or "Words.")
    assert activity.is_answered
    return f"{exercise.worked_answer} {activity.closing_words}"


def _still_hidden(veil, before, following):
    """Whether all that was hidden of the following answer still is."""
    wanted = following.veil
    kinds = [
        name for name in ("labels", "vectors") if getattr(before, name) & getattr(wanted, name)
    ]
    shows = veil.revealed & following.about if following.about else veil.revealed
    return not kinds or (all(getattr(veil, name) for name in kinds) and veil.locked and not shows)


@pytest.mark.parametrize("path", built_in().values(), ids=lambda path: path.stem)
def test_no_answer_in_our_lessons_reveals_the_next(path):
    lesson = load_lesson(path)
    # What a step waits for has no bearing here, and must not keep its closing words back.
    steps = tuple(structs.replace(step, done_when=Goals()) for step in lesson.steps)
    activity, earlier = begin(replace(lesson, steps=steps)), None
    while not activity.is_finished:
        exercise, document = activity.exercise, activity.workspace.document
        if exercise and exercise.is_marked and earlier and earlier[0].table_id == document.table_id:
            last, said, before, veil = earlier
            is_another_tree = not last.differs_only_in_notebook(document)
            assert is_another_tree or _still_hidden(veil, before, exercise), activity.title
            figure = exercise.answer.rpartition("= ")[2]
            is_given = figure in f"{activity.text} {exercise.text}"
            pattern = rf"(?<![\w./]){re.escape(figure)}(?![\w/]|\.\d)"
            assert is_given or not re.search(pattern, said), activity.title
        before = activity.workspace.veil
        said = _settle(activity) if exercise else activity.closing_words
        earlier = document, said, before, activity.workspace.veil
        activity.move(1)


@pytest.mark.parametrize("sample", ["churn", "penguins", "auto_mpg"])
def test_no_answer_in_practice_reveals_the_next(sample):
    activity = PracticeActivity(Workspace(HandRunner(), open_sample(sample)), 3)
    for _ in practice.KINDS:
        before = activity.exercise.veil
        _settle(activity)
        veil = activity.workspace.veil
        activity.move(1)
        assert _still_hidden(veil, before, activity.exercise)


def test_it_goes_on_from_saved_progress_with_the_attempts_so_far():
    left = begin()
    left.answer("4/9")
    left.move(1)
    left.answer("#4")
    workspace = Workspace(HandRunner(), left.workspace.document)
    progress = workspace.document.notebook.lesson(left.lesson.id)
    activity = LessonActivity(workspace, lesson_from_text(LESSON), progress)
    assert (activity.place, activity.attempts, activity.can_show_answer) == (1, ("#4",), True)
    assert workspace.fit is None
    activity.move(-1)
    assert activity.verdict.is_right and activity.closing_words == "So it is 4/9 = 0.4444."


def test_a_tree_built_by_hand_outlives_a_step_on_another_table_and_is_handed_in():
    building = '[[step]]\ntext = "Build."\ntable = "sample:iris"\nsettings = { by_hand = true }\n'
    pupil = Pupil(lesson_from_text(LESSON + building), "A").at(5).asks(0, "petal_length")
    workspace, pins = pupil.workspace, pupil.document.pins
    pupil.activity.move(-1)
    assert not workspace.document.pins
    away = replace(pupil.document, notebook=pupil.document.notebook_to_carry)
    assert "Built by hand: Iris" in repr(HandIn(away).paper(Progress()).sections)
    assert pupil.at(5).document.pins == pins and not workspace.document.notebook.set_aside

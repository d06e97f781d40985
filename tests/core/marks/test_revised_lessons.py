"""A teacher changes a lesson after some pupils have begun it."""

import pytest

from core.language import speaking
from core.teach.activities import LessonActivity
from core.teach.answer_list import answer_groups
from tests.pupils import RIGHT, SHOW

HEAD = 'version = 2\nid = "revised"\ntitle = "T"\ntable = "sample:churn"\n'
GINI = '[[step]]\nask = { kind = "impurity", node = 1 }\n'
ROWS = '[[step]]\ntitle = "Rows"\nask = { text = "How many rows?", answer = 6 }\n'
CLASSES = '[[step]]\nask = { text = "How many classes?", answer = 2 }\n'
CHOOSE = '[[step]]\nask = { kind = "choice", text = "?", choices = ["Up", "Down"], answer = 1 }\n'
ESSAY = '[[step]]\nask = { text = "Why?" }\n'
READ = '[[step]]\ntext = "Read this."\n'


@pytest.fixture
def pupil(room):
    room.sets(HEAD + GINI + ROWS + CHOOSE + ESSAY)
    with speaking("de"):
        pupil = room.pupil("A").answers(1, RIGHT).answers(2, "6").answers(3, "A").answers(4, "So.")
    pupil.saves(room / "a.pdf")
    return pupil


@pytest.mark.parametrize(
    ("steps", "answers", "total"),
    [
        ((READ, GINI, ROWS, CHOOSE, ESSAY), ["4/9", "6", "A.  Up", "So."], 3),
        ((ESSAY, CHOOSE, ROWS, GINI), ["So.", "A.  Up", "6", "4/9"], 3),
        ((GINI, CLASSES, ROWS, ESSAY), ["4/9", "", "6", "So."], 2),
        ((ROWS.replace("How many", "Count the"), GINI), ["6", "4/9"], 2),
        ((GINI, ROWS, CHOOSE, ESSAY.replace("Why", "But why")), ["4/9", "6", "A.  Up", "So."], 3),
        (
            (GINI, ROWS, CHOOSE.replace('"Up", "Down"], answer = 1', '"Down", "Up"], answer = 2')),
            ["4/9", "6", "B.  Up"],
            3,
        ),
    ],
)
def test_answers_are_marked_by_their_own_questions(room, pupil, steps, answers, total):
    room.sets(HEAD + "".join(steps))
    sheet = room.mark()
    (marked,) = sheet.pupils
    assert [marked[question].last for question in sheet.questions] == answers
    assert (sheet.totals(marked).total, room.notes) == (total, {})


def test_a_pupil_who_goes_on_with_the_new_file_is_asked_the_new_question(room, pupil):
    room.sets(HEAD + GINI + CLASSES + ROWS + ESSAY)
    pupil.activity.leave()
    begun = pupil.document.notebook.lesson("revised")
    pupil.activity = LessonActivity(pupil.workspace, room.lesson, begun)
    pupil.activity.move(-2)
    assert (pupil.activity.exercise.prompt, pupil.activity.attempts) == ("How many classes?", ())
    pupil.answers(2, "2").saves(room / "a.pdf")
    replies = [[one.reply for one in own.lines] for own in answer_groups(pupil.document.notebook)]
    assert replies == [["4/9", "2", "6", "So."], ["A.  Up"]]
    assert room.marks() == room.marks(afresh=False) == {"a.pdf": [1, 1, 1, None]}


def test_a_slip_on_starting_again_takes_no_mark_back(room, pupil):
    pupil.activity.leave()
    pupil.activity = LessonActivity(pupil.workspace, room.lesson)
    pupil.answers(1, "5/9", SHOW).answers(2, "7").at(4).saves(room / "a.pdf")
    assert pupil.activity.score.right == 3
    assert (room.marks(), room.notes) == ({"a.pdf": [1, 1, 1, None]}, {})


def test_the_record_of_a_question_tells_nothing_of_its_answer(room):
    records = set()
    for answer in ("answer = 1", "answer = 2"):
        room.sets(HEAD + CHOOSE.replace("answer = 1", answer))
        records.add(room.pupil("A").activity.progress.questions)
    assert len(records) == 1


def test_the_teachers_marks_outlast_a_revision_and_a_change_of_language(room):
    best = '[[step]]\nask = { kind = "best_question" }\n'
    room.sets(HEAD + best + ESSAY)
    room.pupil("A").answers(1, RIGHT).answers(2, "So.").saves(room / "a.pdf")
    sheet = room.mark()
    for question, mark in zip(sheet.questions, (0.5, 3), strict=True):
        sheet.give(sheet.pupils[0], question, mark)
    room.sets(HEAD + READ + ESSAY + best)
    with speaking("es"):
        assert room.marks() == {"a.pdf": [3, 0.5]}
        assert room.marks(afresh=False) == {"a.pdf": [0.5, 3]}

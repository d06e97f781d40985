"""Only a pupil's attempts are taken from their file."""

import shutil
from dataclasses import replace

import pytest

from core.document.tree_edits import change_setting
from core.fit import fit
from core.formats.opening import open_named
from core.language import speaking
from core.marks.slips import commonest_slips, tally
from core.places import ROOT
from core.teach.activities import PracticeActivity
from core.teach.lesson_file import built_in_by_id, load_lesson
from core.teach.notebook import score_of
from core.teach.own_table import fitted_to
from core.tree.criteria import Criterion
from tests.pupils import HOMEWORK, RIGHT, SHOW, Pupil, at_random, edit_file, right_answer, saved

FILE = "a.leafwise"
VERSION_1 = ROOT / "tests" / "cases" / "version-1.leafwise"


def did_it_all(pupil):
    pupil.answers(1, "5/9", "4/9").at(2).types("F", "label", "churn")
    return pupil.answers(3, "0.5 0.5").answers(4, "A").answers(5, "There are only six.")


@pytest.mark.parametrize("afresh", [True, False])
def test_honest_pupils_get_their_marks_under_their_own_numbers(room, afresh):
    did_it_all(room.pupil("A")).saves(room / "a.pdf")
    room.pupil("B").answers(3, RIGHT).answers(4, "B", SHOW).saves(room / "b.leafwise")
    assert room.marks(afresh) == {"a.pdf": [1, 1, 1, None], "b.leafwise": [None, 1, 0, None]}
    sheet, (a, b) = room.sheet, room.sheet.pupils
    assert [one.number for one in sheet.questions] == [1, 3, 4, 5]
    assert (a[sheet.questions[0]].first, a[sheet.questions[0]].last) == ("5/9", "4/9")
    assert b[sheet.questions[2]].last == "B.  3 and 3"
    assert (sheet.totals(a).total, sheet.totals(a).first_right, sheet.out_of) == (3, 2, 3)
    assert room.notes == {}


@pytest.mark.parametrize("lesson_id", built_in_by_id())
def test_a_built_in_lesson_is_marked_afresh_just_as_the_pupil_was(room, lesson_id):
    lesson = load_lesson(built_in_by_id()[lesson_id])
    pupil = at_random(lesson, "A", seed=3)
    pupil.saves(room / FILE)
    sheet, score = room.mark(afresh=False), score_of(pupil.document.notebook, lesson_id)
    totals = sheet.totals(sheet.pupils[0])
    assert sheet.parts[0].lesson.id == lesson_id
    assert (totals.total, totals.first_right) == (score.right, score.first_right)
    assert sheet.out_of == score.out_of
    assert not any("The file" in note or "in the file" in note for note in room.notes.values())


def test_an_answer_is_judged_in_the_language_that_it_was_given_in(room):
    with speaking("de"):
        room.sets(
            'version = 2\ntitle = "T"\ntable = "sample:churn"\n[[step]]\nask = { kind = "label" }'
        )
        pupil = room.pupil("A").answers(1, RIGHT)
    pupil.saves(room / FILE)
    assert (room.marks(), room.notes) == ({FILE: [1]}, {})


def flips_rightness(fields):
    fields["answers"][0] |= {"is_right": True, "is_first_right": True}


def changes_the_table(fields):
    """Three and three have a Gini of 1/2."""
    next(one for one in fields["columns"] if one["name"] == "label")["cells"][5] = "churn"


def changes_both(fields):
    flips_rightness(fields)
    changes_the_table(fields)


def changes_the_question(fields):
    flips_rightness(fields)
    fields["answers"][0]["question"] = "What is a half?"


def drops_the_tree(fields):
    changes_both(fields)
    fields["answers"][0]["asked_of"] = None


def answers_twice(fields):
    fields["answers"].append(fields["answers"][0] | {"attempts": ["4/9"], "is_right": True})


def invents_steps(fields):
    for step in (2, 77):
        fields["answers"].append(fields["answers"][0] | {"step": step, "is_right": True})
        fields["lessons"][0]["questions"].append({"step": step, "marks": 9})


def rewrites_the_lesson(fields):
    flips_rightness(fields)
    lesson = fields["lessons"][0]
    assert '"impurity"' in lesson["text"]
    lesson["text"] = HOMEWORK.replace('kind = "impurity", node = 1', 'text = "?", answer = 0.5')


def answers_after_show_me(fields):
    fields["answers"][0] |= {"attempts": ["1/2", "4/9"], "is_right": True, "was_shown": True}


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (flips_rightness, "says that it is right"),
        (changes_the_table, "F"),
        (changes_both, "stay → churn"),
        (changes_the_question, "question in the file is not"),
        (drops_the_tree, "says that it is right"),
        (answers_twice, "more than once"),
        (invents_steps, "steps 2 and 77"),
        (rewrites_the_lesson, "says that it is right"),
        (answers_after_show_me, "after Show me"),
    ],
)
def test_editing_the_file_earns_nothing_and_is_shown(room, change, told):
    edit_file(room.pupil("A").answers(1, "1/2").at(2).saves(room / FILE), change)
    assert room.marks() == {FILE: [0, None, None, None]}
    assert room.sheet.totals(room.sheet.pupils[0]).total == 0
    assert told in room.notes[FILE]


def test_other_settings_in_the_file_earn_nothing(room):
    def to_entropy(fields):
        flips_rightness(fields)
        fields["asked_of"][0]["settings"]["criterion"] = "entropy"

    edit_file(room.pupil("A").answers(1, "0.918").saves(room / FILE), to_entropy)
    assert room.marks()[FILE][0] == 0
    assert "entropy" in room.notes[FILE].lower()


def test_one_who_explored_is_marked_on_their_own_tree_and_the_teacher_may_overrule(room):
    room.pupil("A").types("F", "label", "churn").answers(1, "1/2").saves(room / FILE)
    room.pupil("B").does(change_setting, "criterion", Criterion.ENTROPY).answers(1, "0.918").saves(
        room / "b.pdf"
    )
    room.pupil("C").does(change_setting, "max_depth", 1).answers(1, "4/9").saves(room / "c.pdf")
    room.pupil("D").types("F", "label", "churn").answers(1, "4/9").saves(room / "d.pdf")
    assert [own[0] for own in room.marks().values()] == [1, 1, 1, 0]
    assert [*room.notes] == [FILE, "b.pdf", "d.pdf"]  # C's question was the lesson's
    assert "own tree" in room.notes[FILE]
    assert "stay → churn" in room.notes[FILE]
    room.sheet.give(room.sheet.pupils[0], room.sheet.questions[0], 0)
    assert room.marks()[FILE][0] == 0


def test_what_the_lesson_leaves_to_the_pupil_is_no_departure(room):
    room.sets(
        'version = 2\ntitle = "T"\ntable = "sample:churn"\nsettings = { by_hand = true }\n'
        '[[step]]\ntext = "Ask."\ndone_when = { pinned = true }\n'
        '[[step]]\nask = { kind = "vector", node = 2 }'
    )
    for column in ("visits", "late_payment"):
        room.pupil(column).asks(0, column).answers(2, RIGHT).saves(room / f"{column}.pdf")
    assert ([*room.marks().values()], room.notes) == ([[1], [1]], {})


def test_a_corrected_lesson_gives_the_mark_that_was_withheld(room):
    lesson = 'title = "T"\ntable = "sample:churn"\n[[step]]\nask = {{ text = "?", answer = {} }}'
    room.sets(lesson.format(7))
    room.pupil("A").answers(1, "6", SHOW).saves(room / FILE)
    room.sets(lesson.format(6))
    assert (room.marks(afresh=False), room.marks()) == ({FILE: [0]}, {FILE: [1]})


def test_without_the_lesson_no_one_file_can_add_questions(room):
    for name in "ABC":
        room.pupil(name).answers(1, RIGHT).at(2).saves(room / f"{name}.leafwise")
    edit_file(room / "C.leafwise", invents_steps)
    assert [*room.marks(afresh=False).values()] == [[1, None, None, None]] * 3
    assert [*room.notes] == ["C.leafwise"]


def test_work_on_a_lesson_that_shares_only_its_id_is_told(room):
    room.pupil("A").answers(1, RIGHT).at(2).saves(room / FILE)
    room.sets(HOMEWORK.replace("Who leaves?", "Next week"))
    room.mark()
    assert room.notes == {FILE: "Its lesson is called “Who leaves?”."}


def test_last_weeks_lesson_of_the_same_title_earns_nothing(room):
    room.pupil("A").answers(1, RIGHT).answers(4, "A").saves(room / FILE)
    room.sets(HOMEWORK.replace('id = "homework"', 'id = "next week"'))
    assert room.marks() == {FILE: [None] * 4}
    assert "no answers to these questions" in room.notes[FILE]


def test_a_lesson_that_gains_or_loses_its_id_goes_by_its_title(room):
    without_id = HOMEWORK.replace('id = "homework"', "")
    for done, given in ((without_id, HOMEWORK), (HOMEWORK, without_id)):
        room.sets(done)
        room.pupil("A").answers(1, RIGHT).saves(room / FILE)
        room.sets(given)
        assert room.marks() == {FILE: [1, None, None, None]}


def test_work_on_another_lesson_has_no_total(room):
    other = load_lesson(next(iter(built_in_by_id().values())))
    at_random(other, "A", seed=1).saves(room / FILE)
    sheet = room.mark()
    assert sheet.totals(sheet.pupils[0]) is None
    assert "no answers to these questions" in room.notes[FILE]


def test_slips_are_counted_by_diagnosis_or_by_meaning_and_once_for_each_pupil(room):
    tries = {
        "A": ["5/9", "0.556", RIGHT],
        "B": ["55.6%"],
        "C": ["5/9"],
        "D": ["1/4", RIGHT],
        "E": ["0.25"],
        "F": [RIGHT],
        "G": [],
    }
    for name, attempts in tries.items():
        room.pupil(name).answers(1, *attempts).at(2).saves(room / f"{name}.leafwise")
    for afresh in (True, False):
        sheet = room.mark(afresh)
        slips = commonest_slips(sheet)
        assert [(one.answer, "".join(p.name for p in one.pupils)) for one in slips] == [
            ("5/9", "ABC"),
            ("1/4", "DE"),
        ]
        assert "squared shares" in slips[0].diagnosis
        assert vars(tally(sheet, sheet.questions[0])) == {
            "first_time": 1,
            "later": 2,
            "wrong": 3,
            "skipped": 1,
        }


def test_practice_is_told_beside_a_lesson_and_marked_when_it_is_all_there_is(room):
    pupil = room.pupil("A")
    pupil.activity.leave()
    practice = PracticeActivity(pupil.workspace, seed=1)
    practice.answer(right_answer(practice.exercise))
    saved(
        replace(pupil.document, notebook=replace(pupil.document.notebook, lessons=(), running="")),
        room / FILE,
    )
    assert room.marks(afresh=False) == {FILE: [1]}
    did_it_all(room.pupil("B")).saves(room / "b.pdf")
    assert len(room.mark(afresh=False).questions) == 4
    assert room.sheet.pupils[0].practice == (1, 1)


# Version 1


def as_version_1(path, student, answers):
    shutil.copy(VERSION_1, path)
    listed = [
        {"question": question, "attempts": [typed], "is_right": is_right, "working": ""}
        for question, typed, is_right in answers
    ]
    edit_file(path, lambda fields: fields.update(student=student, answers=listed))


GINI = "Node #1 holds 2 × churn and 4 × stay.\nWhat is its Gini impurity?"
WHY = "Why does one row matter so much?"


def test_version_1_answers_are_matched_by_their_question(room):
    gini = room.lesson.steps[0].ask.exercise(fit(room.lesson.document)).text
    assert gini == GINI
    as_version_1(room / FILE, "A", [(WHY, "Few rows.", None), (GINI, "1/2", True)])
    as_version_1(room / "b.leafwise", "B", [("Stray?", "1", True), (GINI, "4/9", True)])
    as_version_1(room / "c.leafwise", "C", [(GINI.replace("2 ×", "4 ×"), "1/2", True)])
    assert [own[0] for own in room.marks().values()] == [0, 1, 0]
    assert room.sheet.pupils[0][room.sheet.essays[0]].last == "Few rows."
    assert "does not ask" in room.notes["b.leafwise"]
    assert "lacks the tree" in room.notes["c.leafwise"]

    marks = room.marks(afresh=False)
    assert [one.text for one in room.sheet.questions][:3] == [WHY, GINI, "Stray?"]
    assert (marks[FILE][:3], marks["b.leafwise"][:3]) == ([None, 1, None], [None, 1, 1])
    assert room.sheet.essays == room.sheet.questions[:1]


def test_version_1_answers_to_a_built_in_lesson_are_marked_afresh(room):
    lesson = load_lesson(built_in_by_id()["leafwise:vector-is-not-a-label"])
    answers = at_random(lesson, "A", seed=3).document.notebook.answers
    old = [(one.question, "0.987", True) for one in reversed(answers) if not one.is_essay]
    as_version_1(room / FILE, "A", old)
    sheet = room.mark(afresh=False)
    assert [part.lesson.id for part in sheet.parts] == [lesson.id]
    assert sheet.totals(sheet.pupils[0]).total == 0


def test_a_survey_is_marked_on_the_classs_own_table_with_no_doubt(room):
    ours = open_named(str(ROOT / "tests" / "cases" / "class_survey.csv")).document
    lesson, _ = fitted_to(load_lesson(built_in_by_id()["leafwise:your-own-survey"]), ours)
    Pupil(lesson, "A").answers(3, RIGHT).answers(4, "0.7").saves(room / FILE)
    sheet = room.mark(afresh=False)
    assert sheet.totals(sheet.pupils[0]).total == 1  # 0.7 is right only for the example
    assert room.notes == {}


def test_a_version_1_question_that_a_built_in_lesson_no_longer_asks_keeps_its_mark(room):
    lesson = load_lesson(built_in_by_id()["leafwise:first-question"])
    first, second, third = (step.ask.exercise(fit(lesson.document)) for step in lesson.steps[:3])
    old = [(one.text, right_answer(one), True) for one in (first, third)]
    as_version_1(room / FILE, "A", [*old, (second.text.replace("1.5", "3"), "0.987", True)])
    sheet = room.mark(afresh=False)
    assert [bool(part.lesson) for part in sheet.parts] == [True, False]
    assert (sheet.totals(sheet.pupils[0]).total, room.notes) == (3, {})


def test_a_slip_is_counted_once_in_the_teachers_language_and_each_choice_apart(room):
    asks = ('{ kind = "lands", row = "H" }', '{ kind = "best_question" }')
    room.sets(
        'title = "T"\ntable = "sample:churn"\n'
        + "".join(f"[[step]]\nask = {one}\n" for one in asks)
    )
    for code, place in (("en", 0), ("de", 0), ("es", 1)):
        with speaking(code):
            pupil = Pupil(load_lesson(room.file), code).answers(1, "#5").at(2)
            exercise = pupil.activity.exercise
            wrong = [one.key for one in exercise.choices if not exercise.judge(one.key).is_right]
            pupil.answers(2, wrong[place]).saves(room / f"{code}.pdf")
    slips = commonest_slips(room.mark())
    assert [(one.question.number, len(one.pupils)) for one in slips] == [(1, 3), (2, 2), (2, 1)]
    assert slips[0].diagnosis == "Not that one. Look again at the question in #2."
    assert all("yes" in one.answer for one in slips[1:])
    trusted = commonest_slips(room.mark(afresh=False))
    assert [len(one.pupils) for one in trusted if one.question.number == 2] == [2, 1]

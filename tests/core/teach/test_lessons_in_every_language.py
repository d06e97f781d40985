"""The translated tables, and our own lessons played on them."""

import re
from functools import cache

import pytest

from core import catalogues
from core.document.cell_edits import set_cell
from core.document.column_edits import rename_column
from core.fit import fit
from core.formats.samples import in_this_language, open_sample, samples
from core.formats.tables.writing import csv_bytes
from core.language import speaking
from core.teach.activities import LessonActivity
from core.teach.lesson_file import built_in_by_id, load_lesson
from core.teach.live_text import UNKNOWN, filled_in, row_named
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner

pytestmark = pytest.mark.parametrize("code", catalogues.codes())


def play(path):
    """Answers each question and makes each edit. Gives what must be alike in any language."""
    lesson = load_lesson(path)
    workspace = Workspace(HandRunner(), lesson.document)
    activity, course = LessonActivity(workspace, lesson), []

    for place, step in enumerate(lesson.steps):
        if place:
            activity.move(1)
        activity.follow()
        goals, table = step.done_when, workspace.document.table
        if goals.row is not None:
            workspace.select_rows(table.row_ids[[row_named(table, str(goals.row))]])
        if goals.cell is not None:
            row, name, text = map(str, goals.cell)
            assert workspace.attempt(set_cell, row_named(table, row), table.named(name).id, text)
        assert goals.first_column is None or table.named(goals.first_column)
        activity.follow()
        if step.ask:
            assert activity.exercise, activity.trouble
            activity.answer(activity.exercise.answer or "Words.")
            assert activity.verdict.is_right is (True if activity.exercise.answer else None)
            activity.follow()
        grown = workspace.fitter.shown
        slots = set(re.findall(r"\{.*?\}", step.text + step.then))
        unknown = [filled_in(slot, grown, 0) for slot in slots].count(UNKNOWN)
        course.append((activity.is_done, unknown, grown.leaf_of_row.tolist()))
    workspace.close()
    return course


in_english = cache(play)


@pytest.mark.parametrize("path", built_in_by_id().values(), ids=lambda path: path.stem)
def test_a_lesson_takes_the_same_course_as_in_english(code, path):
    english = in_english(path)
    with speaking(code):
        assert play(path) == english


@pytest.mark.parametrize("name", [name for name, one in samples().items() if one.words])
def test_a_translated_table_grows_the_same_tree_and_can_be_put_back(code, name):
    english = open_sample(name)
    with speaking(code):
        own, words = open_sample(name), samples()[name].wording()
        assert in_this_language(own) is own
        assert csv_bytes(in_this_language(english).table) == csv_bytes(own.table)
    assert own.classes == tuple(words.get(one, one) for one in english.classes)
    assert fit(own).predictions.tolist() == fit(english).predictions.tolist()
    assert csv_bytes(in_this_language(own).table) == csv_bytes(english.table)


def test_a_users_own_words_are_neither_translated_nor_merged(code):
    with speaking(code):
        stay = samples()["churn"].wording()["stay"]
    churn = open_sample("churn")
    churn = rename_column(churn, churn.table.named("visits").id, "calls").document
    churn = set_cell(churn, 0, churn.table.target.id, stay).document
    with speaking(code):
        own = in_this_language(churn)
    assert own.table.named("calls") and len(own.classes) == 3


def test_a_teachers_lesson_follows_a_translated_table_from_any_language(code, tmp_path):
    with speaking("de"):
        german = samples()["churn"].wording()
    for visits, stay in (("visits", "stay"), (german["visits"], german["stay"])):
        (tmp_path / "own.toml").write_text(
            f'''title = "Mine"
            table = "sample:churn"
            [[step]]
            text = "Keep {{column.{visits}.question}}"
            features = ["{visits}"]
            done_when = {{ first_column = "{visits}" }}
            ask = {{ text = "F?", answer = "{stay}" }}''',
            "utf-8",
        )
        for own in ("en", code):
            with speaking(own):
                lesson, words = load_lesson(tmp_path / "own.toml"), samples()["churn"].wording()
                step, grown = lesson.steps[0], fit(lesson.document)
                assert step.done_when.first_column == words["visits"]
                assert filled_in(step.text, grown, 0) == f"Keep {words['visits']} ≤ 3"
                judge = step.ask.exercise(grown).judge
                assert judge(stay).is_right and judge(words["stay"]).is_right

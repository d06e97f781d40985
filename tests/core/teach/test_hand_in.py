"""The notebook's answers and score, and the paper and the attachment that are handed in."""

import io
import json
import zlib
from dataclasses import replace
from datetime import datetime

import pytest
from pypdf import PdfWriter

from core.document.document import Notebook
from core.document.records import KeptPlot, LessonProgress, LessonQuestion
from core.errors import InputError
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import fit
from core.formats.opening import open_named
from core.formats.project import attachment
from core.formats.project.reading import load_project, project_from_bytes
from core.formats.project.writing import project_bytes
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach import journal
from core.teach.answer_list import AnswerLine, answer_groups, total_of
from core.teach.exercise import free_text, written_answer
from core.teach.hand_in import HandIn
from core.teach.notebook import (
    AnswerContext,
    Score,
    with_attempt,
    with_progress,
    with_shown,
    with_skip,
)
from core.teach.paper import Abreast, Text
from tests.tables import CASES

CHURN = open_sample("churn")
QUESTIONS = tuple(LessonQuestion(step, int(step != 6), f"Part {step}") for step in (2, 3, 5, 6, 8))
LESSON = LessonProgress("own", "Homework", 8, QUESTIONS, place=5, reached=5)


def tried(document, step, *attempts, exercise=None):
    exercise = exercise or written_answer("Which word?", [f"secret{step}"])
    context = AnswerContext(document, LESSON.id, LESSON.title, step)
    document = with_skip(document, exercise, context)
    for typed in attempts:
        document = (
            with_shown(document, exercise, context)
            if typed is None
            else with_attempt(document, exercise, typed, exercise.judge(typed), context)
        )
    return document


def homework(lesson=LESSON):
    """Right at the second try; skipped; shown and then copied; an essay; and one not reached."""
    document = tried(with_progress(journal.signed(CHURN, " Zoë "), lesson), 2, "no", "secret2")
    document = tried(tried(document, 3), 5, "no", None, "secret5")
    return tried(document, 6, "Few rows", exercise=free_text("Why?"))


def parts(work):
    (section,) = work.paper(Progress()).sections
    return [part for block in section for part in block]


def pictures(work):
    return [one for part in parts(work) if isinstance(part, Abreast) for one in part.pictures]


def keeping(document):
    return journal.keep(document, journal.entry_for(fit(document), Progress())).document


def test_answers_keep_their_steps_numbers_and_the_same_words_are_different_questions():
    (group,) = answer_groups(homework().notebook)
    assert [(one.number, one.reply, one.mark) for one in group.lines] == [
        (2, "secret2", "✓ Right"),
        (3, "", "Skipped"),
        (5, "no", "✗ Not right"),
        (6, "Few rows", "For the teacher"),
        (8, "", "Not answered"),
    ]
    assert group.lines[0].history == "First of 2 attempts: no"
    assert group.score == Score(right=1, first_right=0, out_of=4, skipped=2, essays=1)


def test_practice_counts_only_where_there_is_no_lesson():
    exercise = written_answer("One?", ["1"])
    for start, out_of in ((CHURN, 1), (homework(), 4)):
        document = with_attempt(start, exercise, "1", exercise.judge("1"), AnswerContext(start))
        total = total_of(answer_groups(document.notebook))
        assert (total.right, total.out_of) == (1, out_of)


def test_the_paper_has_its_head_then_answers_then_pictures_and_no_right_answer():
    document = homework()
    paper = parts(HandIn(document, fit(document), when=datetime(2027, 1, 2, 9, 5)))
    assert [one.text for one in paper[:4]] == [
        "Homework",
        "Handed in by Zoë",
        "2 January 2027 at 09:05",
        "Total: 1 of 4 right",
    ]
    assert [type(one) for one in paper[4:]] == [Text, *[AnswerLine] * 5, Abreast]
    assert "secret3" not in repr(paper[:-1]) and "secret5" not in repr(paper[:-1])


def test_a_simple_lesson_is_handed_in_in_simple_words():
    for is_simple, scores in ((True, "6 of 6 right"), (False, "baseline")):
        document = homework(replace(LESSON, is_simple=is_simple))
        (picture,) = pictures(HandIn(document, fit(document)))
        assert scores in picture.above[1].text
        assert (picture.picture.level == "simple") == is_simple


def test_a_tree_is_printed_once_and_not_while_a_question_hides_it():
    document = journal.write(keeping(homework()), 0, "F mattered.").document
    document = project_from_bytes(project_bytes(document, Progress()), "it")
    (kept,) = pictures(HandIn(document, fit(document)))
    assert kept.picture and kept.below[0].text == "F mattered."
    (hidden,) = pictures(HandIn(document, fit(document), is_asking=True))
    assert (hidden.picture, len(hidden.above), hidden.below) == (None, 1, kept.below)


def test_version_1_answers_are_listed_and_marked():
    notebook = load_project(CASES / "version-1.leafwise").notebook
    (group,) = answer_groups(notebook)
    assert [(one.question, one.reply, one.outcome) for one in group.lines] == [
        ("Gini?", "1/2", "right")
    ]


def test_progress_plots_and_tables_set_aside_survive_saving():
    choice = PlotChoice(PlotKind.FOREST, axes=(1, 2), typed={1: "4"})
    document = homework(replace(LESSON, table_id=CHURN.table_id, achieved=((1, "Well done"),)))
    for shown in (choice, b"\x89PNG"):
        document = journal.keep(document, journal.plot_entry(fit(CHURN), "Plot", shown)).document
    before = document.notebook_to_carry
    saved = project_bytes(replace(open_sample("iris"), notebook=before), Progress())
    after = project_from_bytes(saved, "it").notebook
    assert (after.answers, after.lessons) == (before.answers, before.lessons)
    assert [one.title for one in after.set_aside] == [CHURN.title]
    assert journal.choice_of(after.entries[0].plot, fit(CHURN)) == choice
    assert after.entries[1].plot.png == b"\x89PNG"
    assert len(json.loads(saved)["asked_of"]) == 1


@pytest.mark.parametrize("wrong", [{"kind": "pie"}, {"node": 99}, {"axes": [77]}, {"row": -1}])
def test_a_damaged_plot_is_refused(wrong):
    with pytest.raises(InputError, match="damaged"):
        journal.choice_of(KeptPlot("Plot", {"kind": "regions"} | wrong), fit(CHURN))


def blank_pdf(password=None):
    writer, written = PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(written)
    return written.getvalue()


def test_a_pdf_opens_as_the_project_inside_it_and_is_no_file_to_save_to(tmp_path):
    document, path = homework(), tmp_path / "in.PDF"
    document = replace(document, notebook=replace(document.notebook, running=LESSON.id))
    path.write_bytes(HandIn(document).with_project(blank_pdf(), Progress()))
    opened = open_named(str(path))
    assert opened.document.notebook == replace(document.notebook, running="") != Notebook()
    assert (opened.project, opened.hand_in) == (None, path)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (blank_pdf, "no Leafwise project inside"),
        (lambda: blank_pdf("key"), "password"),
        (lambda: b"", "not a PDF"),
        (lambda: blank_pdf()[:200], "damaged"),
        (lambda: attachment.with_project(blank_pdf(), b"{}"), "not a Leafwise project"),
        (lambda: attachment.with_project(blank_pdf(), zlib.compress(b"x")), "damaged"),
        (lambda: attachment.with_project(blank_pdf(), b" " * 80_000_000), "too large"),
    ],
)
def test_any_other_pdf_gets_its_reason(tmp_path, contents, cause):
    (path := tmp_path / "other.pdf").write_bytes(contents())
    with pytest.raises(InputError, match=f"other.pdf.*{cause}"):
        open_named(str(path))


def test_a_hand_in_carries_no_lesson_and_so_no_right_answers():
    document = homework(replace(LESSON, text='answer = "the key"'))
    inside = attachment.project_in(HandIn(document).with_project(blank_pdf(), Progress()), "")
    assert b"Homework" in inside and b"the key" not in inside

"""Recording a student's answers and progress, and adding up a lesson's score.

Each `with_` function is for `Workspace.amend`, so that no undo takes it back.
"""

import time
import uuid
from dataclasses import dataclass, replace

from core.document.document import Answer, Document, Notebook
from core.document.records import LessonProgress, LessonQuestion
from core.language import language
from core.teach.exercise import Exercise
from core.teach.marking import Verdict


class AnswerContext:
    """Where a question is put: to which document, and in which lesson's step, if in any."""

    def __init__(
        self, document: Document, lesson_id: str = "", lesson_title: str = "", step: int = 0
    ) -> None:
        self.snapshot = replace(document, notebook=Notebook())
        self.lesson_id, self.lesson_title, self.step = lesson_id, lesson_title, step  # from 1
        self.spare_id = uuid.uuid4().hex  # for a notebook with none: the same in every undo step
        self.when = time.time()


def with_attempt(
    document: Document,
    exercise: Exercise,
    typed: str,
    verdict: Verdict,
    context: AnswerContext,
    caption: str = "",
) -> Document:
    """With one more attempt, unless the answer has been shown. `caption` words a stored choice.

    A slip on doing a lesson again never takes back a mark.
    """
    old = _so_far(document.notebook, exercise, context)
    if old.was_shown or (old.is_right and exercise.is_marked and not verdict.is_right):
        return document
    typed = typed.strip()
    notebook = replace(document.notebook, id=document.notebook.id or context.spare_id)
    document = replace(document, notebook=notebook)
    if not exercise.is_marked:  # an essay is rewritten, not tried again
        essay = replace(_as_asked(old, exercise, context), attempts=(typed,) if typed else ())
        return _with_answer(document, replace(essay, written_at=context.when))
    answer = replace(
        _as_asked(old, exercise, context),
        attempts=(*old.attempts, typed),
        captions=(*old.said, caption or typed) if caption or old.captions else (),
        is_right=verdict.is_right,
        is_first_right=old.is_first_right if old.attempts else verdict.is_right,
        working=exercise.worked_answer if verdict.is_right else "",
    )
    return _with_answer(document, answer)


def with_shown(document: Document, exercise: Exercise, context: AnswerContext) -> Document:
    """After Show me. The attempts so far stand, and are the last that count."""
    old = _so_far(document.notebook, exercise, context)
    if old.is_right or old.was_shown:
        return document
    return _with_answer(document, replace(old, was_shown=True, working=exercise.worked_answer))


def with_skip(document: Document, exercise: Exercise, context: AnswerContext) -> Document:
    """With the question on record, so that it keeps its words. Any attempts at it stand."""
    old = _so_far(document.notebook, exercise, context)
    return document if old in document.notebook.answers else _with_answer(document, old)


def with_lateness(document: Document, exercise: Exercise, context: AnswerContext) -> Document:
    """On going past an open question whose answer then comes into view."""
    old = _so_far(document.notebook, exercise, context)
    return _with_answer(document, replace(old, is_late=True))


def with_progress(document: Document, progress: LessonProgress) -> Document:
    """With this in place of the lesson's earlier progress."""
    lessons = {one.id: one for one in (*document.notebook.lessons, progress)}
    return replace(document, notebook=replace(document.notebook, lessons=tuple(lessons.values())))


def with_running(document: Document, lesson_id: str) -> Document:
    """With this lesson as the one that resumes with the project; or with "", none."""
    return replace(document, notebook=replace(document.notebook, running=lesson_id))


def with_set_aside(document: Document, tables: tuple[Document, ...]) -> Document:
    """With these as the lessons' tables that wait to be taken up again."""
    return replace(document, notebook=replace(document.notebook, set_aside=tables))


def _as_asked(answer: Answer, exercise: Exercise, context: AnswerContext) -> Answer:
    return replace(
        answer,
        question=exercise.text,
        lesson_id=context.lesson_id,
        lesson_title=context.lesson_title,
        step=context.step,
        language=language().code,
        is_essay=not exercise.is_marked,
        asked_of=context.snapshot,
    )


def _so_far(notebook: Notebook, exercise: Exercise, context: AnswerContext) -> Answer:
    new = _as_asked(Answer("", (), None), exercise, context)
    return next((old for old in notebook.answers if old.key == new.key), new)


def _with_answer(document: Document, answer: Answer) -> Document:
    answers = {one.key: one for one in (*document.notebook.answers, answer)}
    return replace(document, notebook=replace(document.notebook, answers=tuple(answers.values())))


@dataclass(frozen=True)
class Score:
    """A lesson's automatic total. Essays are no part of it."""

    right: int  # by the last attempt before Show me
    first_right: int
    out_of: int
    skipped: int  # questions with no attempt, essays among them
    essays: int  # that were written, and wait for a teacher


def questions_and_answers(
    notebook: Notebook, lesson_id: str
) -> list[tuple[LessonQuestion, Answer]]:
    """Every question of the lesson, in order. One that was never put has a wordless answer."""
    lesson = notebook.lesson(lesson_id)
    own = {one.step: one for one in notebook.answers if one.lesson_id == lesson_id}
    questions = {step: LessonQuestion(step, int(not one.is_essay)) for step, one in own.items()}
    questions |= {one.step: one for one in (lesson.questions if lesson else ())}
    unasked = Answer("", (), None, lesson_id=lesson_id, lesson_title=lesson.title if lesson else "")
    return [
        (one, own.get(step) or replace(unasked, step=step, is_essay=not one.marks))
        for step, one in sorted(questions.items())
    ]


def score_of(notebook: Notebook, lesson_id: str) -> Score:
    """Out of all the lesson's marked questions, whether or not they were reached."""
    pairs = questions_and_answers(notebook, lesson_id)
    in_time = [(question, answer) for question, answer in pairs if not answer.is_late]
    return Score(
        right=sum(question.marks for question, answer in in_time if answer.is_right),
        first_right=sum(question.marks for question, answer in in_time if answer.is_first_right),
        out_of=sum(question.marks for question, _ in pairs),
        skipped=sum(answer.is_skipped for _, answer in pairs),
        essays=sum(answer.is_essay and not answer.is_skipped for _, answer in pairs),
    )

"""A notebook's answers in words, lesson by lesson, for the Journal and the hand-in."""

from dataclasses import dataclass
from typing import Literal

from core.document.document import Answer, Notebook
from core.language import tr, tr_n
from core.teach.notebook import Score, questions_and_answers, score_of
from core.words import sentences

Outcome = Literal["right", "wrong", "skipped", "unmarked"]


@dataclass(frozen=True)
class AnswerLine:
    """One question and what the student said. It never holds the right answer of its own."""

    number: int  # in a lesson, its step's
    question: str
    reply: str  # the last attempt
    history: str  # the first attempt, and whether the answer was shown
    outcome: Outcome
    mark: str  # the outcome in words


@dataclass(frozen=True)
class AnswerGroup:
    """One lesson's answers, or those that belong to none."""

    lesson_id: str
    title: str
    score: Score
    lines: tuple[AnswerLine, ...]


def answer_groups(notebook: Notebook) -> list[AnswerGroup]:
    """Every question of each lesson that was worked on, skipped ones too, and then practice."""
    titles = {one.lesson_id: one.lesson_title for one in notebook.answers if one.lesson_id}
    worked_on = {
        one.id: one.title
        for one in notebook.lessons
        if one.id in titles or one.reached or one.is_finished
    }
    groups = [_lesson(notebook, *one) for one in (worked_on | titles | worked_on).items()]
    if loose := [one for one in notebook.answers if not one.lesson_id]:
        groups.append(_practice(loose))
    return groups


def total_of(groups: list[AnswerGroup]) -> Score:
    """Practice is as long as the student likes, so it counts only where there is no lesson."""
    scores = [one.score for one in groups if one.lesson_id] or [one.score for one in groups]
    return Score(*(sum(vars(one)[name] for one in scores) for name in Score.__annotations__))


def _lesson(notebook: Notebook, lesson_id: str, title: str) -> AnswerGroup:
    lines = (
        _line(question.step, answer, question.title)
        for question, answer in questions_and_answers(notebook, lesson_id)
    )
    return AnswerGroup(lesson_id, title, score_of(notebook, lesson_id), tuple(lines))


def _practice(answers: list[Answer]) -> AnswerGroup:
    """The oldest files do not say where a question was asked, nor that it is an essay."""
    lines = tuple(_line(number, one, "") for number, one in enumerate(answers, 1))
    outcomes = [one.outcome for one in lines]
    score = Score(
        right=outcomes.count("right"),
        first_right=sum(bool(one.is_first_right) for one in answers),
        out_of=len(lines) - outcomes.count("unmarked"),
        skipped=outcomes.count("skipped"),
        essays=outcomes.count("unmarked"),
    )
    is_practice = all(one.language for one in answers)
    return AnswerGroup("", tr("Practice") if is_practice else tr("Other questions"), score, lines)


def _line(number: int, answer: Answer, title: str) -> AnswerLine:
    first = ""
    if len(answer.said) > 1:
        first = tr_n(
            "First of {count} attempt: {answer}",
            "First of {count} attempts: {answer}",
            len(answer.said),
            answer=answer.said[0],
        )
    shown = tr("The answer was then shown.") if answer.was_shown else ""
    history = sentences(f"{first}.", shown) if first and shown else first or shown
    question = answer.question or title or tr("Step {number}", number=number)
    reply = answer.said[-1] if answer.said else ""
    return AnswerLine(number, question, reply, history, *_outcome(answer))


def _outcome(answer: Answer) -> tuple[Outcome, str]:
    if answer.is_skipped:
        return "skipped", tr("Skipped") if answer.question else tr("Not answered")
    if answer.is_right is None:
        is_essay = answer.is_essay or not answer.language
        return ("unmarked", tr("For the teacher")) if is_essay else ("wrong", tr("Unreadable"))
    if answer.is_right and answer.is_late:
        return "skipped", tr("Right after a skip: no mark")
    return ("right", tr("✓ Right")) if answer.is_right else ("wrong", tr("✗ Not right"))

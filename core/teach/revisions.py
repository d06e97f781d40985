"""Keeping answers with their questions, when a teacher moves, adds or deletes a lesson's steps."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec.structs import asdict

from core.document.document import Answer, Document, Notebook
from core.document.records import LessonQuestion
from core.teach.asking import Ask, AskInWords
from core.teach.lesson_file import Lesson

# Correcting these leaves it the same question, and a hand-in must hold no trace of an answer.
_NOT_THE_QUESTION = ("answer", "choices", "hints", "hide")

# How a question is known again, from the surest way to the least sure.
_LIKENESSES: tuple[Callable[[LessonQuestion], object], ...] = (
    lambda one: (one.kind, one.digest, one.title),
    lambda one: (one.kind, one.digest),
    lambda one: one.title and (one.kind, one.title),
    lambda one: (one.kind, one.step),
)


def questions_of(lesson: Lesson) -> tuple[LessonQuestion, ...]:
    """As a notebook records them."""
    return tuple(
        LessonQuestion(number, int(not _is_essay(ask)), step.title, _kind(ask), _digest(ask))
        for number, step in enumerate(lesson.steps, 1)
        if (ask := step.ask) is not None
    )


def renumbered(notebook: Notebook, lesson_id: str, now: Sequence[LessonQuestion]) -> Notebook:
    """With each answer at the step that now asks its question. If none does, it is practice."""
    begun, steps = notebook.lesson(lesson_id), new_steps(notebook, lesson_id, now)
    if begun is None or all(old == new for old, new in steps.items()):
        return notebook

    def moved(answer: Answer) -> Answer:
        if answer.lesson_id != lesson_id or answer.step not in steps:
            return answer
        if step := steps[answer.step]:
            return replace(answer, step=step)
        return replace(answer, lesson_id="", lesson_title="", step=0)

    answers = (moved(one) for one in notebook.answers)
    revised = replace(begun, questions=tuple(now), achieved=())
    return replace(
        notebook,
        answers=tuple(one for one in answers if one.lesson_id or one.attempts),
        lessons=tuple(revised if one is begun else one for one in notebook.lessons),
    )


def with_revision(document: Document, lesson: Lesson) -> Document:
    """With its notebook `renumbered` for this lesson; the very document, if nothing has moved."""
    notebook = renumbered(document.notebook, lesson.id, questions_of(lesson))
    return document if notebook is document.notebook else replace(document, notebook=notebook)


def new_steps(notebook: Notebook, lesson_id: str, now: Sequence[LessonQuestion]) -> dict[int, int]:
    """By the step in the notebook. It is 0 for a question that is gone."""
    begun = notebook.lesson(lesson_id)
    before = [one for one in begun.questions if one.kind] if begun else []
    steps = dict.fromkeys((one.step for one in before), 0)
    for likeness in _LIKENESSES:
        olds: defaultdict[object, list[int]] = defaultdict(list)
        news: defaultdict[object, list[int]] = defaultdict(list)
        taken = set(steps.values())
        for one in before:
            olds[likeness(one)] += [one.step] * (not steps[one.step])
        for one in now:
            news[likeness(one)] += [one.step] * (one.step not in taken)
        for key, own in olds.items():
            if key and len(own) == len(news[key]):
                steps.update(zip(own, news[key], strict=True))
    return steps


def _is_essay(ask: Ask) -> bool:
    return isinstance(ask, AskInWords) and ask.answer is None


def _kind(ask: Ask) -> str:
    return str(ask.__struct_config__.tag or "words")


def _digest(ask: Ask) -> str:
    keys = {key: own for key, own in asdict(ask).items() if key not in _NOT_THE_QUESTION}
    return hashlib.sha256(ascii(keys).encode()).hexdigest()[:12]

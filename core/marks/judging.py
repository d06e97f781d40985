"""One answer as it is marked: afresh, or as its file says."""

from dataclasses import replace

from core.document.document import Answer
from core.language import speaking, tr
from core.marks.examiner import Asked
from core.marks.sheet import Attempt, Marked, Question
from core.teach.exercise import Exercise
from core.teach.marking import Verdict
from core.words import sentences


def afresh(
    answer: Answer, asked: Asked, question: Question, usual: list[Exercise], ours: list[Exercise]
) -> Marked:
    """Judge the file's attempts again.

    `usual` has the question as the lesson sets it, and `ours` the same in the teacher's language.
    """
    exercise = asked.exercise
    if question.is_essay:
        return _essay(answer)
    if exercise is None:
        unjudged = tuple(Attempt(text, False) for text in answer.attempts)
        doubt = tr("This question cannot be made again, so give its mark yourself.")
        return Marked(unjudged, answer.was_shown, doubt=doubt if unjudged else "")
    texts = _with_choices_as_now(answer, exercise)
    with speaking(answer.language):
        verdicts = [exercise.judge(text) for text in texts]
        is_usual = any(
            (one.text, one.answer) == (exercise.text, exercise.answer) for one in usual[:1]
        )
        own = "" if is_usual else f"{exercise.text}\n{exercise.answer_line}"
    worded = ours[0] if ours and is_usual else exercise
    attempts = tuple(_attempt(*one, worded) for one in zip(texts, verdicts, strict=True))
    marked = Marked(attempts, answer.was_shown, own)
    return _checked(
        replace(marked, doubt=sentences(_disagreement(answer, marked), asked.doubt)), answer
    )


def _with_choices_as_now(answer: Answer, exercise: Exercise) -> list[str]:
    """The attempts. A choice goes by its words, since the teacher may have moved it since."""
    keys = {one.caption: one.key for one in exercise.choices if one.caption}
    return [
        keys.get(said.removeprefix(f"{text}.").strip(), text) if said != text else text
        for text, said in zip(answer.attempts, answer.said, strict=True)
    ]


def _attempt(text: str, verdict: Verdict, worded: Exercise) -> Attempt:
    """In the words of `worded`, so that one slip reads the same whoever made it."""
    if verdict.remark and (again := worded.judge(text)).slip_id == verdict.slip_id:
        verdict = replace(verdict, remark=again.remark)
    caption = worded.caption_of(text)
    return Attempt(caption or text, bool(verdict.is_right), _diagnosis(verdict), caption and text)


def as_the_file_says(answer: Answer, question: Question, diagnosed: Marked = Marked()) -> Marked:
    """`diagnosed` is the same answer judged by the lesson in the file, which may name its slips."""
    if question.is_essay:
        return _essay(answer)
    last = len(answer.attempts) - 1
    said = {0: answer.is_first_right, last: bool(answer.is_right)}
    diagnoses = [attempt.diagnosis for attempt in diagnosed.attempts] or [""] * (last + 1)
    attempts = tuple(
        Attempt(text, said.get(place), diagnoses[place], kept * (kept != text))
        for place, (text, kept) in enumerate(zip(answer.said, answer.attempts, strict=True))
    )
    return _checked(Marked(attempts, answer.was_shown), answer)


def _essay(answer: Answer) -> Marked:
    """Only its last wording matters."""
    return Marked(tuple(Attempt(text, None) for text in answer.attempts[-1:] if text.strip()))


def _diagnosis(verdict: Verdict) -> str:
    if not verdict.is_attempt:
        return tr("That could not be read.")
    return verdict.feedback if verdict.slip_id and (verdict.slip or verdict.remark) else ""


def _disagreement(answer: Answer, marked: Marked) -> str:
    if answer.is_right and not marked.is_right:
        return tr("The file says that it is right, and it is not.")
    if marked.is_right and not answer.is_right:
        return tr("The file says that it is wrong, and it is right.")
    if answer.is_first_right and not marked.is_first_right:
        return tr("The file says that the first attempt was right, and it was not.")
    return ""


def _checked(marked: Marked, answer: Answer) -> Marked:
    """Withhold the mark for a right answer that came after a skip, or after Show me."""
    if answer.is_late and marked.is_right and not answer.was_shown:
        doubt = tr("It was skipped, and answered once the tree had been in view, so has no mark.")
        return replace(marked, is_late=True, doubt=sentences(marked.doubt, doubt))
    if not (answer.was_shown and answer.is_right and marked.is_right):
        return marked
    late = replace(marked.attempts[-1], is_right=False)
    doubt = tr("The right answer was put in after Show me, so it does not count.")
    return replace(
        marked, attempts=(*marked.attempts[:-1], late), doubt=sentences(marked.doubt, doubt)
    )

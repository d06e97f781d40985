"""Answers from version 1 projects, which know their question's words but no lesson or step."""

import re
from collections.abc import Sequence

from core.document.document import Answer
from core.language import ENGLISH, speaking
from core.marks.examiner import Examiner

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def is_from_version_1(answer: Answer) -> bool:
    """Practice has no lesson either, but has its language and its tree."""
    return not (answer.lesson_id or answer.language or answer.asked_of)


def wording(text: str) -> str:
    """A question without its spacing."""
    return " ".join(text.split())


def matched(
    answers: Sequence[Answer], examiner: Examiner, *, is_given: bool
) -> list[tuple[int, Answer]]:
    """Each step with its answer, by the question's words: loosely, if the lesson `is_given`."""
    with speaking(ENGLISH.code):
        texts = [(step, one.text) for step in examiner.steps for one in examiner.as_set(step)]
    found: list[tuple[int, Answer]] = []
    left = list(answers)
    for read in (wording, _less_numbers, _prompt) if is_given else (wording,):
        taken = {step for step, _ in found}
        for answer in list(left):
            steps = {step for step, text in texts if read(text) == read(answer.question)}
            # Two steps that ask the very same thing shared one answer.
            if (steps and read is wording) or (len(steps) == 1 and not steps & taken):
                found += [(step, answer) for step in sorted(steps)]
                left.remove(answer)
    return found


def _less_numbers(text: str) -> str:
    return _NUMBER.sub("#", wording(text))


def _prompt(text: str) -> str:
    """The line that asks, without the facts before it or any choices after it."""
    lines = text.splitlines() or [""]
    return wording(next((line for line in reversed(lines) if line.endswith("?")), lines[-1]))


def is_essay(answer: Answer) -> bool:
    """In version 1, that shows only in its being unmarked."""
    return answer.is_essay or (is_from_version_1(answer) and answer.is_right is None)

"""Making a lesson's questions again, and choosing the one that an answer is judged by.

A question is put to the pupil's tree as it then stood, so one who explored has other numbers than
the lesson's. Their own tree counts only if it gives the question that their file records.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from core.document.document import Answer, Document
from core.errors import InputError
from core.fit import Fit, fit
from core.language import Message, in_every_language, language, speaking
from core.marks.expected import Expected, fingerprint
from core.progress import Progress
from core.teach.asking import AskChoice, AskInWords
from core.teach.exercise import Exercise
from core.teach.lesson_file import Lesson
from core.words import listed

_DIGITS = re.compile(r"\d+")
_MOST_FITS = 32

_ON_THEIR_OWN = Message(
    "It was asked of the pupil's own tree, and is marked on that. It differs from the lesson's: "
    "{changes}."
)
_ALTERED_SO = Message(
    "The tree in the file does not give the question in the file, so it is marked on the "
    "lesson's tree. They differ: {changes}."
)
_ALTERED = Message(
    "The tree in the file does not give the question in the file, so it is marked on the "
    "lesson's tree."
)
_REWORDED = Message("The question in the file is not the lesson's. It is marked by the lesson's.")
_NO_TREE = Message(
    "Its numbers are not the lesson's, and the file lacks the tree that it was asked of. It is "
    "marked on the lesson's tree."
)


@dataclass(frozen=True)
class Asked:
    """The question to judge an answer by."""

    exercise: Exercise | None  # None if it cannot be made
    doubt: str = ""  # for the teacher


class Examiner:
    """For one lesson, which `load` gives in the language in force. Each tree is grown once."""

    def __init__(self, load: Callable[[], Lesson], progress: Progress) -> None:
        self._load, self._progress = load, progress
        self.lesson = load()
        self._lessons = {language().code: self.lesson}
        self._expected: dict[tuple[str, int], Expected] = {}
        self._fits: dict[tuple[str, bytes], Fit] = {}
        self._made: dict[tuple[str, int, bytes], Exercise | None] = {}
        self.steps = [number for number, step in enumerate(self.lesson.steps, 1) if step.ask]

    def as_set(self, step: int) -> list[Exercise]:
        """The step's question on the lesson's own table: first as meant, then with steps missed."""
        made = (self._exercise(step, own) for own in self.expected(step).documents)
        return [one for one in made if one]

    def expected(self, step: int) -> Expected:
        """What the lesson gives at this step, in the language in force."""
        key = language().code, step
        if key not in self._expected:
            self._expected[key] = Expected(self._lesson(), step)
        return self._expected[key]

    def asked(self, step: int, answer: Answer, latest: Document) -> Asked:
        """`latest` is the pupil's document as saved, which stands in for one that was not kept."""
        with speaking(answer.language):
            exercise, doubt, document = self._asked(step, answer, latest)
        changes = listed(self._departures(step, document), most=4) if document else ""
        if doubt is None or (doubt is _ON_THEIR_OWN and not changes):
            return Asked(exercise)
        return Asked(
            exercise, (_ALTERED_SO if doubt is _ALTERED and changes else doubt)(changes=changes)
        )

    def _asked(
        self, step: int, answer: Answer, latest: Document
    ) -> tuple[Exercise | None, Message | None, Document | None]:
        """The question, any doubt, and the document whose departures the teacher should see."""
        as_set = self.as_set(step)
        fitting = [one for one in as_set if one.text == answer.question]
        fitting += [one for one in as_set if _has_its_figures(answer, one)]
        usual = next(iter(fitting + as_set), None)
        if self._is_the_same_for_any_tree(step) or not answer.attempts:
            return usual, None, None
        if answer.asked_of is None and fitting:
            return usual, None, None
        document = answer.asked_of or latest
        own = self._exercise(step, document)
        if own and usual and (own.text, own.answer) == (usual.text, usual.answer):
            return usual, None if fitting else _REWORDED, None
        if own and _is_recorded(answer, own):
            return (own, None, None) if self.lesson.own_table else (own, _ON_THEIR_OWN, document)
        return (usual, _ALTERED, document) if answer.asked_of else (usual, _NO_TREE, None)

    def _departures(self, step: int, document: Document) -> list[str]:
        """In the teacher's words. A sample's names are those of the language it was opened in."""
        expected = in_every_language(lambda: self.expected(step))
        return min((one.departures(document) for one in expected), key=len)

    def _lesson(self) -> Lesson:
        code = language().code
        if code not in self._lessons:
            try:
                self._lessons[code] = self._load()
            except InputError:  # it names a column of a sample, which is called otherwise there
                self._lessons[code] = self.lesson
        return self._lessons[code]

    def _is_the_same_for_any_tree(self, step: int) -> bool:
        return isinstance(self.lesson.steps[step - 1].ask, AskInWords | AskChoice)

    def _exercise(self, step: int, document: Document) -> Exercise | None:
        code, own = language().code, fingerprint(document)
        if (code, step, own) not in self._made:
            ask = self._lesson().steps[step - 1].ask
            assert ask is not None
            try:
                if (code, own) not in self._fits:
                    if len(self._fits) >= _MOST_FITS:
                        del self._fits[next(iter(self._fits))]
                    self._fits[code, own] = fit(document, self._progress)
                self._made[code, step, own] = ask.exercise(self._fits[code, own])
            except InputError:
                self._made[code, step, own] = None
        return self._made[code, step, own]


def _figures(text: str) -> list[str]:
    """Its numbers, which stay the same when a question is reworded or translated."""
    return sorted(_DIGITS.findall(text))


def _has_its_figures(answer: Answer, exercise: Exercise) -> bool:
    return _figures(answer.question) == _figures(exercise.text)


def _is_recorded(answer: Answer, exercise: Exercise) -> bool:
    """Whether answering this exercise would have left the question and working that are kept."""
    if not _has_its_figures(answer, exercise):
        return False
    if not exercise.judge(answer.attempts[-1]).is_right:
        return not answer.is_right
    return bool(answer.is_right) and _figures(answer.working) == _figures(exercise.worked_answer)

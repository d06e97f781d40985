"""A class's marks: pupils by questions, with the totals that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.language import tr
from core.marks.folder import HandIn, Unmarked
from core.marks.given import GivenMarks, key_of
from core.teach.lesson_file import Lesson


@dataclass(frozen=True, eq=False)
class Question:
    """A question of a lesson, as one column of the sheet."""

    key: str  # the same whenever the folder is read
    number: int  # its step, as on the hand-in
    text: str
    is_essay: bool
    title: str = ""
    answer: str = ""  # on the lesson's own table, if the lesson is known


@dataclass(frozen=True, eq=False)
class Part:
    """A lesson's questions, or those that belong to no lesson."""

    title: str
    questions: tuple[Question, ...]
    lesson: Lesson | None = None  # that it was marked afresh by; None goes by what the files say


@dataclass(frozen=True)
class Attempt:
    """One thing that a pupil answered."""

    text: str
    is_right: bool | None  # None for an essay, or if the file does not say
    diagnosis: str = ""
    choice: str = ""  # its key, if the text is the wording of a choice


@dataclass(frozen=True)
class Marked:
    """One pupil's work on one question."""

    attempts: tuple[Attempt, ...] = ()
    was_shown: bool = False
    own_question: str = ""  # with its answer, where the pupil's numbers were not the lesson's
    doubt: str = ""  # where the file and the lesson disagree
    is_late: bool = False  # it was skipped, and answered with the tree in view
    # The question's key and the last attempt as the file has them. The teacher's marks go by
    # these, which no language and no revision of the lesson can change.
    in_file: tuple[str, str] = ("", "")

    @property
    def is_right(self) -> bool:
        return bool(self.attempts and self.attempts[-1].is_right) and not self.is_late

    @property
    def is_first_right(self) -> bool:
        return bool(self.attempts and self.attempts[0].is_right) and not self.is_late

    @property
    def first(self) -> str:
        return self.attempts[0].text if self.attempts else ""

    @property
    def last(self) -> str:
        return self.attempts[-1].text if self.attempts else ""


@dataclass(frozen=True, eq=False)
class Pupil:
    """A pupil's marked file, as one row of the sheet."""

    name: str
    hand_in: HandIn
    work: Mapping[Question, Marked]  # has every question of each part that they began
    notes: tuple[str, ...] = ()
    practice: tuple[int, int] = (0, 0)  # right, and answered

    def __getitem__(self, question: Question) -> Marked:
        return self.work.get(question, Marked())


@dataclass(frozen=True)
class Totals:
    """One pupil's sums."""

    questions: float  # without the essays
    first_right: int
    essays: float

    @property
    def total(self) -> float:
        return _sum((self.questions, self.essays))


@dataclass(frozen=True, eq=False)
class MarkSheet:
    """All that was found in a folder."""

    folder: Path
    parts: tuple[Part, ...]  # the one that most pupils began comes first
    pupils: tuple[Pupil, ...]  # by name
    unmarked: tuple[Unmarked, ...]
    given: GivenMarks
    sources: Sequence[Path] = field(default=())  # which nothing may be written over

    def of_part(self, part: Part) -> "MarkSheet":
        """With only that lesson's questions."""
        return replace(self, parts=(part,))

    @property
    def questions(self) -> list[Question]:
        return [question for part in self.parts for question in part.questions]

    @property
    def essays(self) -> list[Question]:
        return [question for question in self.questions if question.is_essay]

    @property
    def out_of(self) -> int:
        """Each question is worth 1. What an essay is worth is for the teacher to say."""
        return len(self.questions) - len(self.essays)

    def given_mark(self, pupil: Pupil, question: Question) -> float | None:
        """The teacher's own, for an essay or in place of the automatic one."""
        if not pupil[question].attempts:
            return None
        for_file = self.given[_key_of_file(pupil, question)]
        return self.given[_key(pupil, question)] if for_file is None else for_file

    def give(self, pupil: Pupil, question: Question, mark: float | None) -> None:
        """None takes the teacher's mark back. Raises InputError if it cannot be saved."""
        key = _key(pupil, question)
        alike = [one for one in self.pupils if _key(one, question) == key]
        if len(alike) == 1:
            self.given.give({key: mark, _key_of_file(pupil, question): None})
        else:  # copies, or files with no name or id: only the file tells whose the mark is
            marks = {_key_of_file(one, question): self.given_mark(one, question) for one in alike}
            self.given.give(marks | {key: None, _key_of_file(pupil, question): mark})

    def mark(self, pupil: Pupil, question: Question) -> float | None:
        """None if the question was skipped, or is an essay that has no mark yet."""
        given = self.given_mark(pupil, question)
        if given is not None or question.is_essay or not pupil[question].attempts:
            return given
        return int(pupil[question].is_right)

    def totals(self, pupil: Pupil) -> Totals | None:
        """None if they began none of these questions."""
        questions = self.questions
        if not any(question in pupil.work for question in questions):
            return None
        marks = {question: self.mark(pupil, question) or 0 for question in questions}
        return Totals(
            questions=_sum(mark for one, mark in marks.items() if not one.is_essay),
            first_right=sum(pupil[one].is_first_right for one in questions),
            essays=_sum(mark for one, mark in marks.items() if one.is_essay),
        )

    def writers(self, essay: Question) -> list[Pupil]:
        """The pupils who answered this essay question."""
        return [pupil for pupil in self.pupils if pupil[essay].attempts]

    def essays_left(self, *essays: Question) -> int:
        """How many answers to these still need a mark."""
        return sum(self.mark(one, essay) is None for essay in essays for one in self.writers(essay))

    @property
    def doubted(self) -> list[Pupil]:
        """The pupils whose files the teacher should check."""
        return [pupil for pupil in self.pupils if self.notes(pupil)]

    def file_notes(self, pupil: Pupil) -> list[str]:
        """What the teacher should know of this file as a whole."""
        is_foreign = self.parts and not any(one in pupil.work for one in self.questions)
        return [
            *pupil.notes,
            *([tr("It has no answers to these questions.")] if is_foreign else []),
        ]

    def notes(self, pupil: Pupil) -> list[str]:
        """The notes on the file, and on each answer that disagrees with the lesson."""
        return self.file_notes(pupil) + [
            tr("{name}: {note}", name=self.heading(question), note=pupil[question].doubt)
            for question in self.questions
            if pupil[question].doubt
        ]

    def heading(self, question: Question) -> str:
        """Its number, after its lesson's title if there are several."""
        if len(self.parts) == 1:
            return tr("Question {number}", number=question.number)
        title = next(part.title for part in self.parts if question in part.questions)
        return tr("{lesson}, question {number}", lesson=title, number=question.number)


def _key(pupil: Pupil, question: Question) -> str:
    who = f"{pupil.hand_in.notebook.id} {pupil.hand_in.signature}"
    return key_of(who, *pupil[question].in_file)


def _key_of_file(pupil: Pupil, question: Question) -> str:
    return key_of(pupil.hand_in.file, _key(pupil, question), "")


def _sum(marks: Iterable[float]) -> float:
    """Without the noise that makes 0.1 and 0.2 more than 0.3."""
    return round(sum(marks), 9)

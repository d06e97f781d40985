"""What the class found hard: how each question went, and the commonest wrong answers."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from core.marks.sheet import Attempt, MarkSheet, Pupil, Question
from core.teach.marking import plain_words, read_number


@dataclass(frozen=True)
class CommonSlip:
    """One way to get a question wrong, and all who did at any attempt."""

    question: Question
    answer: str  # as most of them gave it
    diagnosis: str  # empty unless it is a classic mistake
    pupils: tuple[Pupil, ...]


@dataclass(frozen=True)
class Tally:
    """How many pupils ended each way, of those who began the question's lesson."""

    first_time: int
    later: int
    wrong: int
    skipped: int

    @property
    def right(self) -> int:
        return self.first_time + self.later

    @property
    def pupils(self) -> int:
        return self.right + self.wrong + self.skipped


def tally(sheet: MarkSheet, question: Question) -> Tally:
    """By the automatic marks."""
    work = [pupil[question] for pupil in sheet.pupils if question in pupil.work]
    right, skipped = [one for one in work if one.is_right], sum(not one.attempts for one in work)
    first_time = sum(one.is_first_right for one in right)
    return Tally(first_time, len(right) - first_time, len(work) - len(right) - skipped, skipped)


def commonest_slips(sheet: MarkSheet) -> list[CommonSlip]:
    """Those of most pupils first. A slip is one choice, one diagnosis, or else one wrong answer."""
    slips = []
    for question in sheet.questions:
        made: defaultdict[object, dict[Pupil, Attempt]] = defaultdict(dict)
        for pupil in sheet.pupils:
            for attempt in pupil[question].attempts:
                if attempt.is_right is False:
                    meaning = None if attempt.diagnosis else _meaning(attempt.text)
                    made[attempt.choice or (attempt.diagnosis, meaning)].setdefault(pupil, attempt)
        for own in made.values():
            usual = Counter(own.values()).most_common(1)[0][0]
            diagnosis = usual.diagnosis or max(one.diagnosis for one in own.values())
            slips.append(CommonSlip(question, usual.text, diagnosis, tuple(own)))
    return sorted(slips, key=lambda slip: (-len(slip.pupils), not slip.diagnosis))


def _meaning(text: str) -> object:
    """The same for 1/2, 0.5 and 50%."""
    number = read_number(text)
    return plain_words(text) if number is None else round(number, 3)

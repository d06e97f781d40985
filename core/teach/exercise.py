"""One question for a student, with all that is needed to put it, mark it and explain it."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.explain.veil import Veil
from core.language import tr
from core.teach import marking
from core.teach.marking import Judge, Verdict
from core.tree.tree import Tree
from core.words import listed

HIDE_ANSWERS = Veil(labels=True, vectors=True, locked=True)
HIDE_QUESTIONS = Veil(labels=True, vectors=True, depth=0, locked=True)


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A question, already worded, and the function that marks what is typed in reply."""

    prompt: str
    judge: Judge
    given: tuple[str, ...] = ()  # facts to work from, a line each
    form: str = ""  # how to type the answer
    answer: str = ""  # a right answer, as it could be typed
    working: tuple[str, ...] = ()
    veil: Veil = Veil()

    @property
    def text(self) -> str:
        """The facts and then the question."""
        return "\n".join((*self.given, self.prompt))

    @property
    def answer_line(self) -> str:
        """As in "Answer: 4/9"."""
        return tr("Answer: {answer}", answer=self.answer)

    @property
    def worked_answer(self) -> str:
        """The working and then the answer. Empty for a question that is not marked."""
        return "\n".join((*self.working, self.answer_line)) if self.answer else ""


def free_text(prompt: str) -> Exercise:
    """A question whose answer is kept, and not marked."""

    def judge(text: str) -> Verdict:
        if not text.strip():
            return Verdict(is_right=None, remark=tr("Write a few words first."), is_attempt=False)
        return Verdict(is_right=None, remark=tr("Kept for your hand-in."))

    return Exercise(prompt=prompt, judge=judge, form=tr("In your own words."))


def written_answer(prompt: str, accepted: Sequence[str]) -> Exercise:
    """A question that is marked against a teacher's answers, of which the first is shown."""
    numbers = [number for one in accepted if (number := marking.read_number(one)) is not None]
    is_number = len(numbers) == len(accepted)

    def judge(text: str) -> Verdict:
        if any(marking.means(text, one) for one in accepted):
            return marking.RIGHT
        if is_number:
            return marking.number_judge(numbers[0])(text)
        return marking.WRONG if text.strip() else marking.unreadable(tr("Type a word or two."))

    form = marking.number_form() if is_number else tr("A word or two.")
    if is_number and all(number.is_integer() and number > 1 for number in numbers):
        form = tr("A number.")  # a count or a total, which nobody gives as a percentage
    return Exercise(prompt=prompt, judge=judge, form=form, answer=accepted[0])


def counts_text(tree: Tree, counts: Sequence[int]) -> str:
    """As in "2 × churn and 4 × stay"."""
    return listed([f"{count} × {name}" for name, count in zip(tree.classes, counts, strict=True)])

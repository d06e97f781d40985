"""One question for a student, with all that is needed to put it, mark it and explain it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import chain, count
from string import ascii_uppercase

from core.explain.veil import Veil
from core.language import tr
from core.teach import marking
from core.teach.marking import Judge, Verdict
from core.tree.tree import Address, Tree
from core.words import listed

HIDE_ANSWERS = Veil(labels=True, vectors=True, locked=True)
HIDE_QUESTIONS = Veil(labels=True, vectors=True, depth=0, locked=True)


class Reply(StrEnum):
    """How a question is answered. However it is, the answer is kept and judged as text."""

    TYPED = auto()
    CHOICE = auto()  # kept as the choice's key
    LEAF = auto()  # by clicking it; kept as "#4"
    ESSAY = auto()  # not marked


@dataclass(frozen=True)
class Choice:
    """One answer on offer. Its key is a letter, a sign or a class: never a message."""

    key: str
    caption: str = ""  # none if the key says it all

    @property
    def text(self) -> str:
        """As in "B.  The deeper tree"."""
        if self.caption and self.key.isalnum():
            return f"{self.key}.  {self.caption}"
        return self.caption or self.key


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A question, already worded, and the function that marks the reply."""

    prompt: str
    judge: Judge
    given: tuple[str, ...] = ()  # facts to work from, a line each
    form: str = ""  # how to type the answer
    answer: str = ""  # a right answer, as it could be typed
    working: tuple[str, ...] = ()
    veil: Veil = Veil()
    reply: Reply = Reply.TYPED
    choices: tuple[Choice, ...] = ()  # of a typed reply, they are for its first part
    about: frozenset[Address] = frozenset()  # the nodes that would give it away; empty if any might

    @property
    def text(self) -> str:
        """The facts, the question, and what each letter stands for."""
        options = (one.text for one in self.choices if one.caption and self.reply is Reply.CHOICE)
        return "\n".join((*self.given, self.prompt, *options))

    @property
    def is_marked(self) -> bool:
        """Whether its judge tells right from wrong."""
        return self.reply is not Reply.ESSAY

    def caption_of(self, kept: str) -> str:
        """For a reader, an answer that is kept as a letter. Empty for any other."""
        return next((one.text for one in self.choices if one.caption and one.key == kept), "")

    @staticmethod
    def joined(key: str, typed: str) -> str:
        """The answer that is made of a choice, if there is one, and something typed."""
        return f"{key}; {typed}" if key and typed.strip() else typed

    def parted(self, kept: str) -> tuple[str, str]:
        """The reverse of `joined`."""
        key, _, typed = kept.rpartition("; ")
        return (key, typed) if any(one.key == key for one in self.choices) else ("", kept)

    def veil_before(self, following: "Exercise") -> Veil:
        """What stays hidden once it is settled: all that it hid of the next one's answer."""
        own, other = self.veil, following.veil
        veil = Veil(
            labels=own.labels and other.labels,
            vectors=own.vectors and other.vectors,
            depth=None if own.depth is None or other.depth is None else max(own.depth, other.depth),
            revealed=self.about - following.about if following.about else frozenset(),
            locked=True,
            is_for_next=True,
        )
        return veil if veil.is_down else Veil()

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

    return Exercise(prompt=prompt, judge=judge, form=tr("In your own words."), reply=Reply.ESSAY)


def letters(taken: Collection[str] = ()) -> Iterator[str]:
    """A, B, C and so on, without any that could be read as one of these."""
    marks = chain(ascii_uppercase, map(str, count(1)))
    return (mark for mark in marks if not marking.names_like(mark, taken))


def multiple_choice(
    prompt: str, options: Sequence[str], right: Collection[int], hints: Sequence[str] = ()
) -> Exercise:
    """`right` has places in `options`, from 0. `hints` has what to tell one who picks each."""
    choices = tuple(map(Choice, letters(), options))
    keys, form = [choice.key for choice in choices], tr("Choose one.")

    def judge(text: str) -> Verdict:
        for names in (keys, [*options], [choice.text for choice in choices]):
            if (name := marking.named(text, names)) is not None:
                place = names.index(name)
                hint = hints[place] if place < len(hints) else ""
                if place in right:
                    return marking.RIGHT
                return Verdict(is_right=False, remark=hint, wrong_choice=keys[place])
        return marking.unreadable(form)

    answer = choices[min(right)].text
    return Exercise(
        prompt=prompt, judge=judge, form=form, answer=answer, reply=Reply.CHOICE, choices=choices
    )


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
    return listed([f"{rows} × {name}" for name, rows in zip(tree.classes, counts, strict=True)])


def addresses(tree: Tree, *nodes: int) -> frozenset[Address]:
    """For an exercise's `about`."""
    return frozenset(map(tree.address, nodes))

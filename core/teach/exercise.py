"""One question for a student, with all that is needed to put it, mark it and explain it."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.explain.veil import Veil
from core.teach.marking import Judge, Verdict
from core.tree.tree import Tree
from core.words import listed

HIDE_ANSWERS = Veil(labels=True, vectors=True, locked=True)
HIDE_QUESTIONS = Veil(labels=True, vectors=True, depth=0, locked=True)


@dataclass(frozen=True)
class Exercise:
    prompt: str
    judge: Judge
    given: tuple[str, ...] = ()  # facts to work from, a line each
    form: str = ""  # how to type the answer
    answer: str = ""  # a right answer, as it could be typed
    working: tuple[str, ...] = ()
    veil: Veil = Veil()

    @property
    def text(self) -> str:
        return "\n".join((*self.given, self.prompt))

    @property
    def worked_answer(self) -> str:
        return "\n".join((*self.working, f"Answer: {self.answer}")) if self.answer else ""


def free_text(prompt: str) -> Exercise:
    def judge(text: str) -> Verdict:
        if not text.strip():
            return Verdict(None, "Write a few words first.", is_attempt=False)
        return Verdict(None, "Kept for your hand-in.")

    return Exercise(prompt, judge, form="In your own words.")


def counts_text(tree: Tree, counts: Sequence[int]) -> str:
    return listed([f"{count} × {name}" for name, count in zip(tree.classes, counts, strict=True)])

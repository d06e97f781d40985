"""Questions chosen by hand."""

from dataclasses import dataclass

from core.tree.questions import Question, Step


@dataclass(frozen=True)
class Pin:
    steps: tuple[Step, ...]  # from the root to the node
    question: Question | None  # None makes the node a leaf

"""Questions and labels chosen by hand."""

from dataclasses import dataclass

from core.table.columns.base import Question, Step


@dataclass(frozen=True)
class Pin:
    """The user's choice for one node, which is found by the answers that lead to it."""

    steps: tuple[Step, ...]  # from the root to the node
    question: Question | None  # None makes the node a leaf
    label: str | None = None  # that leaf's class, if the counts are not to decide

"""Questions chosen by hand."""

from dataclasses import dataclass

from core.table.columns.base import Question, Step


@dataclass(frozen=True)
class Pin:
    steps: tuple[Step, ...]  # from the root to the node
    question: Question | None  # None makes the node a leaf

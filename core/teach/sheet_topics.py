"""The topics that a worksheet can have, from easy to hard."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.explain.level import Level
from core.language import Message
from core.teach import sheet_sums, sheet_trees
from core.teach.sheet_problem import Problem
from core.teach.sheet_stock import Stock


@dataclass(frozen=True)
class Topic:
    """`name` is for the command line."""

    name: str
    title: Message
    problems: Callable[[Stock], Iterator[Problem]]
    plain_title: Message | None = None  # at the Simple level, which offers no topic without one
    needs_classes: bool = False
    is_plain_for_numbers: bool = True

    def caption(self, level: Level) -> str:
        """Beside its tick, and above its questions."""
        return (self.plain_title if level is Level.SIMPLE and self.plain_title else self.title)()

    def applies(self, level: Level, *, is_regression: bool) -> bool:
        """Whether it is offered."""
        if level is Level.FULL:
            return not (is_regression and self.needs_classes)
        is_ruled_out = is_regression and (self.needs_classes or not self.is_plain_for_numbers)
        return self.plain_title is not None and not is_ruled_out


_SEND, _FILL = Message("Send cases down a tree"), Message("Fill in a tree")
_COSTS, _BEST = Message("Label leaves under costs"), Message("Choose the best question")
_DRAW = Message("Draw a tree")
TOPICS = {
    topic.name: topic
    for topic in (
        Topic("cases", _SEND, sheet_trees.send_cases, _SEND),
        Topic("fill", _FILL, sheet_trees.fill_in, _FILL),
        Topic(
            "probabilities",
            Message("Probabilities"),
            sheet_sums.leaf_probabilities,
            needs_classes=True,
        ),
        Topic(
            "confusion",
            Message("Confusion matrix"),
            sheet_trees.confusion_matrix,
            Message("Count right and wrong"),
            needs_classes=True,
        ),
        Topic("pooling", Message("Pool two leaves"), sheet_sums.pool_leaves),
        Topic("costs", _COSTS, sheet_trees.label_by_costs, _COSTS, needs_classes=True),
        Topic("impurity", Message("Score a leaf"), sheet_sums.work_out_impurity),
        Topic("gain", Message("Score a question"), sheet_sums.score_a_split),
        Topic("best", _BEST, sheet_sums.best_question, _BEST, is_plain_for_numbers=False),
        Topic("draw", _DRAW, sheet_trees.draw_a_tree, _DRAW),
    )
}
# A short sheet keeps the first of these. They also choose first from a small table's few trees.
BY_WORTH = (
    "draw", "best", "cases", "confusion", "fill", "gain", "costs", "impurity", "probabilities",
    "pooling",
)  # fmt: skip


def offered(level: Level, *, is_regression: bool) -> list[Topic]:
    """From easy to hard."""
    return [one for one in TOPICS.values() if one.applies(level, is_regression=is_regression)]

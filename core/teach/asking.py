"""The question that a lesson step asks: the teacher's own, or one worked out from the tree.

Each kind of `ask` is a Struct whose fields are its keys. Its `exercise` raises InputError if the
tree on show lacks what they name.
"""

import random
from typing import Annotated

from msgspec import Struct, field

from core.errors import InputError
from core.explain.trace import typed_values
from core.fit import Fit
from core.language import Message, tr
from core.table.columns.base import Question
from core.teach import leaf_exercises, marking, split_exercises
from core.teach.exercise import Exercise, free_text, written_answer
from core.teach.live_text import best_of_column, row_named
from core.teach.schema import TAG
from core.tree.candidates import Candidates
from core.tree.ties import TieRule
from core.tree.tree import Tree
from core.words import localised, node_name, quoted

_Answers = Annotated[
    str | int | float | list[object],
    Message("{key} must be text, a whole number, a number or a list."),
]
_TwoNodes = Annotated[tuple[int, int], Message("{key} takes the numbers of two nodes.")]


class AskInWords(Struct, frozen=True):
    """The teacher's own question. It is marked only if it has an answer."""

    text: str
    answer: _Answers | None = None

    def __post_init__(self) -> None:
        if self.answer == [] or not str(self.answer).strip():
            raise InputError(tr("Its answer is empty."))

    def exercise(self, fit: Fit) -> Exercise:
        if self.answer is None:
            return free_text(self.text)
        answers = self.answer if isinstance(self.answer, list) else [self.answer]
        accepted = [localised(str(one)) if isinstance(one, float) else str(one) for one in answers]
        return written_answer(self.text, accepted)


class _AskOfTree(Struct, frozen=True, tag_field=TAG):
    """A question that is worked out from the tree. Nodes are numbered from 1, as they are shown."""

    def _with_classes(self, fit: Fit) -> Tree:
        if fit.tree.is_regression:
            raise InputError(
                tr(
                    "A {kind} question needs classes, and this tree predicts a number.",
                    kind=self.__struct_config__.tag,
                )
            )
        return fit.tree


class AskVector(_AskOfTree, frozen=True, tag="vector"):
    """A node's probability vector, in the tree's class order or another."""

    node: int = 1
    order: list[object] | None = None  # TOML reads a bare name such as 1 as a number

    def exercise(self, fit: Fit) -> Exercise:
        node, tree = _node(fit.tree, self.node), self._with_classes(fit)
        order = tree.classes if self.order is None else [*map(str, self.order)]
        if sorted(order) != sorted(tree.classes):
            raise InputError(tr("The order must name each class once."))
        return leaf_exercises.give_the_vector(tree, node, order)


class AskLabel(_AskOfTree, frozen=True, tag="label"):
    """A node's label, under the tree's tie rule or another."""

    node: int = 1
    tie_rule: str | None = None

    def __post_init__(self) -> None:
        if self.tie_rule is not None:
            TieRule.parse(self.tie_rule)

    def exercise(self, fit: Fit) -> Exercise:
        node, tree = _node(fit.tree, self.node), self._with_classes(fit)
        rule = TieRule.parse(self.tie_rule) if self.tie_rule else tree.settings.tie_rule
        return leaf_exercises.give_the_label(tree, node, rule)


class _AskOfTwoNodes(_AskOfTree, frozen=True):
    nodes: _TwoNodes = (2, 3)
    class_name: str | None = field(default=None, name="class")

    def _pair(self, tree: Tree) -> list[int]:
        pair = [_node(tree, number) for number in self.nodes]
        if min(pair) in tree.lineage(max(pair)):
            raise InputError(tr("It takes two nodes, neither below the other."))
        return pair

    def _label(self, tree: Tree) -> int:
        if self.class_name is None:
            return 0
        if self.class_name not in tree.classes:
            raise InputError(tr("There is no class {name}.", name=quoted(self.class_name)))
        return tree.classes.index(self.class_name)


class AskCompare(_AskOfTwoNodes, frozen=True, tag="compare"):
    """The label that two nodes share, and the gap between their shares of a class."""

    def exercise(self, fit: Fit) -> Exercise:
        tree = self._with_classes(fit)
        return leaf_exercises.compare_two(tree, self._pair(tree), self._label(tree))


class AskPooled(_AskOfTwoNodes, frozen=True, tag="pooled"):
    """A class's share, or the mean, over the rows of two nodes."""

    def exercise(self, fit: Fit) -> Exercise:
        tree = fit.tree
        return leaf_exercises.combine(tree, self._pair(tree), self._label(tree), pooled=True)


class AskAverage(_AskOfTwoNodes, frozen=True, tag="average"):
    """The unweighted average of two nodes' shares of a class, or of their means."""

    def exercise(self, fit: Fit) -> Exercise:
        tree = fit.tree
        return leaf_exercises.combine(tree, self._pair(tree), self._label(tree), pooled=False)


class AskImpurity(_AskOfTree, frozen=True, tag="impurity"):
    """A node's impurity."""

    node: int = 1

    def exercise(self, fit: Fit) -> Exercise:
        return split_exercises.give_the_impurity(fit.tree, _node(fit.tree, self.node))


class AskWeightedImpurity(_AskOfTree, frozen=True, tag="weighted_impurity"):
    """What a candidate leaves: a column's best one, the one that is worded, or the node's first."""

    node: int = 1
    column: str | None = None
    question: str = ""

    def exercise(self, fit: Fit) -> Exercise:
        node = _node(fit.tree, self.node)
        return split_exercises.score_a_question(
            fit.tree, node, self._candidate(fit.tree, node), as_gain=isinstance(self, AskGain)
        )

    def _candidate(self, tree: Tree, node: int) -> Question:
        if self.column is not None:
            return best_of_column(tree, node, self.column).question
        for candidate in Candidates(tree, node):
            if not self.question or marking.asks(self.question, candidate.question):
                return candidate.question
        raise InputError(
            tr(
                "Node {node} has no candidate {question}.",
                node=node_name(node),
                question=quoted(self.question),
            )
        )


class AskGain(AskWeightedImpurity, frozen=True, tag="gain"):
    """What such a candidate gains."""


class AskBestQuestion(_AskOfTree, frozen=True, tag="best_question"):
    """The best of some candidates for the root."""

    def exercise(self, fit: Fit) -> Exercise:
        return split_exercises.best_first_question(fit.tree, random.Random(1))


class AskLands(_AskOfTree, frozen=True, tag="lands"):
    """The leaf in which a row lands."""

    row: str = "1"

    def exercise(self, fit: Fit) -> Exercise:
        row = row_named(fit.table, self.row)
        return split_exercises.where_it_lands(
            fit, typed_values(fit.table, row), fit.table.row_name(row)
        )


# The first is for an `ask` with no kind.
Ask = (
    AskInWords
    | AskVector
    | AskLabel
    | AskCompare
    | AskPooled
    | AskAverage
    | AskImpurity
    | AskWeightedImpurity
    | AskGain
    | AskBestQuestion
    | AskLands
)


def _node(tree: Tree, number: int) -> int:
    if not 1 <= number <= len(tree):
        raise InputError(tr("The tree has no node {number}.", number=str(number)))
    if not tree.sizes[number - 1]:
        raise InputError(tr("Node {number} has no rows to ask about.", number=str(number)))
    return number - 1

"""The question that a lesson step asks: the teacher's own, or one worked out from the tree.

Each kind of `ask` is a Struct whose fields are its keys. Its `exercise` raises InputError if the
tree on show lacks what they name.
"""

import random
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Struct, field

from core.errors import InputError
from core.evaluate.outcomes import LeafTally
from core.explain.trace import typed_values
from core.fit import Fit
from core.language import Message, language, language_codes, speaking, tr
from core.table.columns.base import Question
from core.teach import leaf_exercises, marking, pruning_exercises, score_exercises, split_exercises
from core.teach.exercise import HIDE_ANSWERS, Exercise, free_text, multiple_choice, written_answer
from core.teach.live_text import best_of_column, row_named
from core.teach.schema import TAG
from core.tree.candidates import Candidates
from core.tree.costs import Costs
from core.tree.pruning import WEAKEST_LINK
from core.tree.ties import TieRule
from core.tree.tree import Tree
from core.words import localised, node_name, quoted

_Answers = Annotated[
    str | int | float | list[object],
    Message("{key} must be text, a whole number, a number or a list."),
]
_TwoNodes = Annotated[tuple[int, int], Message("{key} takes the numbers of two nodes.")]
_Texts = Annotated[list[str], Message("{key} must be a list of texts, each in quotes.")]
_Rows = Annotated[
    Literal["training", "test"] | None, Message('{key} must be "training" or "test".')
]
_By = Annotated[Literal["alpha", "cp"], Message('{key} must be "alpha" or "cp".')]
_MOST_CHOICES = 8


class AskInWords(Struct, frozen=True):
    """The teacher's own question. It is marked only if it has an answer."""

    text: str
    answer: _Answers | None = None
    hide: bool = False  # the tree's labels, counts and scores, until it is answered

    def __post_init__(self) -> None:
        if self.answer == [] or not str(self.answer).strip():
            raise InputError(tr("Its answer is empty."))

    def exercise(self, fit: Fit) -> Exercise:
        return _hiding(self._worded(), self.hide)

    def _worded(self) -> Exercise:
        if self.answer is None:
            return free_text(self.text)
        answers = self.answer if isinstance(self.answer, list) else [self.answer]
        accepted = [localised(str(one)) if isinstance(one, float) else str(one) for one in answers]
        return written_answer(self.text, accepted)


class AskChoice(Struct, frozen=True, tag_field=TAG, tag="choice"):
    """The teacher's own question, with answers to choose from. They are numbered from 1."""

    text: str
    choices: _Texts
    answer: int
    hints: _Texts = []  # for each choice in turn: what to tell a student who wrongly picks it
    hide: bool = False

    def __post_init__(self) -> None:
        different = {choice.strip() for choice in self.choices} - {""}
        if not 2 <= len(different) == len(self.choices) <= _MOST_CHOICES:
            raise InputError(tr("It takes 2 to {most} choices, all different.", most=_MOST_CHOICES))
        if not 1 <= self.answer <= len(self.choices):
            raise InputError(tr("Its answer must be the number of one of its choices, from 1."))
        if len(self.hints) > len(self.choices):
            raise InputError(tr("It has more hints than choices."))

    def exercise(self, fit: Fit) -> Exercise:
        made = multiple_choice(self.text, self.choices, [self.answer - 1], self.hints)
        return _hiding(made, self.hide)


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
        return _class(tree, self.class_name, 0)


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
        candidates = Candidates(tree, node)
        for code in dict.fromkeys([language().code, *language_codes()]):  # the writer's is unknown
            with speaking(code):
                for candidate in candidates:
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


class AskTestScore(_AskOfTree, frozen=True, tag="test_score"):
    """The accuracy, or the RMSE, on the rows that are held out."""

    def exercise(self, fit: Fit) -> Exercise:
        return score_exercises.held_out_score(fit)


class _AskOfMatrix(_AskOfTree, frozen=True):
    rows: _Rows = None  # by default the test rows if there are any, as on the Costs page

    def _tally(self, fit: Fit) -> LeafTally:
        self._with_classes(fit)
        tally = LeafTally(fit, is_test=self.rows == "test") if self.rows else LeafTally.of(fit)
        if not tally.rows:
            raise InputError(tr("No rows are held out for testing."))
        return tally


class AskCell(_AskOfMatrix, frozen=True, tag="cell"):
    """One count of the confusion matrix. By default, the positive rows that are missed."""

    actual: str | None = None
    predicted: str | None = None

    def exercise(self, fit: Fit) -> Exercise:
        tally, tree = self._tally(fit), fit.tree
        actual = _class(tree, self.actual, tally.positive)
        said = _class(tree, self.predicted, (actual + 1) % len(tree.classes))
        return score_exercises.matrix_cell(tally, actual, said)


class AskAccuracy(_AskOfMatrix, frozen=True, tag="accuracy"):
    """The accuracy, from the confusion matrix."""

    def exercise(self, fit: Fit) -> Exercise:
        tally = self._tally(fit)
        return score_exercises.matrix_score(tally, "accuracy", tally.positive)


class AskRecall(_AskOfMatrix, frozen=True, tag="recall"):
    """A class's recall. By default, the positive class's."""

    class_name: str | None = field(default=None, name="class")

    def exercise(self, fit: Fit) -> Exercise:
        tally, score = self._tally(fit), str(self.__struct_config__.tag)
        positive = _class(fit.tree, self.class_name, tally.positive)
        return score_exercises.matrix_score(tally, score, positive)


class AskPrecision(AskRecall, frozen=True, tag="precision"):
    """A class's precision."""


class AskTotalCost(_AskOfMatrix, frozen=True, tag="total_cost"):
    """What the tree's labels cost, or one label for every row: under its costs, or others."""

    costs: list[object] | None = None
    always: str | None = None

    def __post_init__(self) -> None:
        Costs.from_plain(self.costs or [])

    def exercise(self, fit: Fit) -> Exercise:
        tally, tree = self._tally(fit), score_exercises.with_costs(fit.tree, self.costs)
        always = None if self.always is None else _class(tree, self.always, 0)
        return score_exercises.total_cost(tally, tree, always)


class _AskOfCosts(_AskOfTree, frozen=True):
    costs: list[object] | None = None  # to suppose, in place of the tree's own

    def __post_init__(self) -> None:
        Costs.from_plain(self.costs or [])

    def _costed(self, fit: Fit) -> Tree:
        return score_exercises.with_costs(self._with_classes(fit), self.costs)


class AskCheaperLabel(_AskOfCosts, frozen=True, tag="cheaper_label"):
    """The label that would cost a node's rows least."""

    node: int = 1

    def exercise(self, fit: Fit) -> Exercise:
        return score_exercises.cheaper_label(self._costed(fit), _node(fit.tree, self.node))


class AskCutoff(_AskOfCosts, frozen=True, tag="cutoff"):
    """The probability of a class above which it is the cheaper label."""

    class_name: str | None = field(default=None, name="class")

    def exercise(self, fit: Fit) -> Exercise:
        tree = self._costed(fit)
        positive = _class(tree, self.class_name, fit.document.positive)
        return score_exercises.find_the_cutoff(tree, positive)


class _AskOfPruning(_AskOfTree, frozen=True):
    by: _By = "alpha"

    @property
    def _setting(self) -> str:
        return "cp" if self.by == "cp" else "ccp_alpha"


class AskBranchWorth(_AskOfPruning, frozen=True, tag="branch_worth"):
    """The alpha, or the cp, of the branch below a node."""

    node: int = 1

    def exercise(self, fit: Fit) -> Exercise:
        pruning = WEAKEST_LINK[self._setting](fit.tree)
        return pruning_exercises.branch_worth(pruning, _node(fit.tree, self.node))


class AskPrunedFirst(_AskOfPruning, frozen=True, tag="pruned_first"):
    """The weakest link of the tree on show."""

    def exercise(self, fit: Fit) -> Exercise:
        return pruning_exercises.pruned_first(WEAKEST_LINK[self._setting](fit.tree))


class AskBestSize(_AskOfPruning, frozen=True, tag="best_size"):
    """The number of leaves that cross-validation picks along the pruning path."""

    one_error: bool = False  # by the one-standard-error rule

    def exercise(self, fit: Fit) -> Exercise:
        return pruning_exercises.best_size(fit, self._setting, within_one_error=self.one_error)


# The first is for an `ask` with no kind.
Ask = (
    AskInWords
    | AskChoice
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
    | AskTestScore
    | AskCell
    | AskAccuracy
    | AskRecall
    | AskPrecision
    | AskTotalCost
    | AskCheaperLabel
    | AskCutoff
    | AskBranchWorth
    | AskPrunedFirst
    | AskBestSize
)


def _hiding(exercise: Exercise, hide: bool) -> Exercise:
    return replace(exercise, veil=HIDE_ANSWERS) if hide else exercise


def _class(tree: Tree, name: str | None, otherwise: int) -> int:
    if name is not None and name not in tree.classes:
        raise InputError(tr("There is no class {name}.", name=quoted(name)))
    return otherwise if name is None else tree.classes.index(name)


def _node(tree: Tree, number: int) -> int:
    if not 1 <= number <= len(tree):
        raise InputError(tr("The tree has no node {number}.", number=str(number)))
    if not tree.sizes[number - 1]:
        raise InputError(tr("Node {number} has no rows to ask about.", number=str(number)))
    return number - 1

"""Impurity and gain, written out as a student would write them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import log2
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.language import tr, tr_n
from core.table.columns.base import Question
from core.tree.criteria import Criterion
from core.tree.kernels.c45 import penalty
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.tasks import squared_deviations
from core.tree.tree import Tree
from core.words import (
    decimals,
    exactly,
    in_full,
    listed,
    localised,
    measure,
    vector,
)

_LARGEST_DENOMINATOR = 99_999  # beyond it a fraction tells a reader nothing
_LARGEST_HANDY_DENOMINATOR = 999
_MOST_VALUES_WRITTEN = 6
_MOST_BRANCHES_WRITTEN = 12

Number = Fraction | float
Amount = Fraction | int  # of rows, or of their weight


def short(value: Number) -> str:
    """For use inside a formula: a fraction if it is a handy one."""
    return str(value) if _is_handy(value) else measure(value)


def _is_handy(value: Number) -> bool:
    return isinstance(value, Fraction) and value.denominator <= _LARGEST_HANDY_DENOMINATOR


def result(value: Number) -> str:
    """For the end of a formula: "4/9 = 0.4444"."""
    if isinstance(value, Fraction) and 1 < value.denominator <= _LARGEST_DENOMINATOR:
        return f"{value} = {decimals(value)}"
    return measure(value) if value == int(value) or abs(float(value)) < 1e-3 else four_places(value)


def four_places(value: Number) -> str:
    """Four decimals, unless that would hide the number."""
    return decimals(value) if value == 0 or 1e-3 <= abs(float(value)) < 1e12 else measure(value)


def in_column(value: float, largest: float) -> str:
    """In the one format that suits a whole column of figures, from 0 up to `largest`."""
    if largest and not 1e-3 <= largest < 1e12:
        return localised(f"{value:.4e}")
    return decimals(value, 4 if largest < 1e3 else 2 if largest < 1e6 else 0)


def gain_name(criterion: Criterion) -> str:
    """What a textbook calls a fall in this criterion's impurity."""
    is_entropy = criterion.impurity is Criterion.ENTROPY.impurity
    if criterion is Criterion.MISTAKES:
        return tr("Mistakes saved")
    return tr("Information gain") if is_entropy else tr("Gain")


def score_unit(tree: Tree, node: int) -> float:
    """What the node's impurities and gains are multiplied by to be shown: mistakes are counted."""
    return float(tree.weights[node]) if tree.settings.criterion is Criterion.MISTAKES else 1.0


def score_text(tree: Tree, node: int, value: float, *, in_a_column: bool = False) -> str:
    """An impurity or a gain at this node."""
    if tree.settings.criterion is Criterion.MISTAKES:
        return measure(value * score_unit(tree, node))
    return in_column(value, float(tree.impurities[node])) if in_a_column else four_places(value)


def gain_text(tree: Tree, node: int, gain: float) -> str:
    """As in "0.1111 in gain" or "2 mistakes"."""
    text = score_text(tree, node, gain)
    if tree.settings.criterion is not Criterion.MISTAKES:
        return tr("{gap} in gain", gap=text)
    if tree.data.class_weights(tree.settings):
        return tr("{gap} in weighted mistakes", gap=text)
    return tr_n("{count} mistake", "{count} mistakes", round(gain * score_unit(tree, node)))


def about_the_weights(tree: Tree) -> str:
    """Empty unless the tree is grown for costs that weigh its classes differently."""
    weights = zip(tree.classes, tree.data.class_weights(tree.settings), strict=False)
    each = [tr("{name} {weight}", name=name, weight=exactly(weight)) for name, weight in weights]
    return tr("Rows are weighted by class: {weights}.", weights=listed(each)) if each else ""


def share_text(count: int, size: int) -> str:
    """As in "1/3 = 0.3333"."""
    return f"{count}/{size} = {decimals(Fraction(count, size))}"


@dataclass(frozen=True)
class Mix:
    """The targets of some rows, and their impurity by the textbook formula."""

    criterion: Criterion
    size: int
    counts: tuple[int, ...] = ()
    class_weights: tuple[Fraction, ...] = ()  # only in a tree that is grown for the costs
    mean: float = 0.0
    squares: float = 0.0  # the sum of squared deviations
    values: tuple[float, ...] = ()  # only if they are few

    @classmethod
    def of(cls, tree: Tree, rows: Ints) -> Mix:
        """Of these training rows."""
        if not tree.is_regression:
            counts = np.bincount(tree.data.labels.take(rows), minlength=len(tree.classes))
            return cls.each_of(tree, [counts.tolist()])[0]
        if not len(rows):
            return cls(tree.settings.criterion, 0)
        values = tree.data.values[rows]
        return cls(
            tree.settings.criterion,
            len(rows),
            mean=float(values[0] + (values - values[0]).mean()),
            squares=squared_deviations(values),
            values=tuple(sorted(values.tolist())) if len(rows) <= _MOST_VALUES_WRITTEN else (),
        )

    @classmethod
    def each_of(cls, tree: Tree, counts: Iterable[Sequence[int]]) -> list[Mix]:
        """One for each line of class counts."""
        weights = tuple(tree.data.class_weights(tree.settings))
        return [cls(tree.settings.criterion, sum(own), tuple(own), weights) for own in counts]

    @property
    def amounts(self) -> Sequence[Amount]:
        """What each class's rows weigh: usually, just the counts."""
        weighted = zip(self.counts, self.class_weights, strict=False)
        return [count * weight for count, weight in weighted] or self.counts

    @property
    def weight(self) -> Amount:
        """Of all the rows."""
        return sum(self.amounts) if self.class_weights else self.size

    @property
    def impurity(self) -> Number:
        """An exact fraction, under Gini and Mistakes."""
        if not self.size:
            return Fraction(0)
        if self.criterion is Criterion.SQUARED_ERROR:
            return self.squares / self.size
        if self.criterion is Criterion.GINI:
            return 1 - Fraction(sum(own * own for own in self.amounts), self.weight**2)
        if self.criterion is Criterion.MISTAKES:
            return 1 - Fraction(max(self.amounts), self.weight)
        return entropy(self.amounts)

    @property
    def score(self) -> Number:
        """The impurity as it is shown: under Mistakes, as their number."""
        return self.impurity * (self.weight if self.criterion is Criterion.MISTAKES else 1)

    @property
    def formula(self) -> str:
        """The score's formula, with these rows' figures in it."""
        if self.criterion is Criterion.MISTAKES:
            return f"{_amount(self.weight)} − {_amount(max(self.amounts))}"
        if self.criterion is Criterion.GINI:
            shares = (_share(own, self.weight) for own in self.amounts if own)
            return "1 − " + " − ".join(f"({share})²" for share in shares)
        if self.counts:
            return _entropy_formula(self.amounts)
        mean = measure(self.mean) if self.mean >= 0 else f"({measure(self.mean)})"
        if self.values:
            return f"({' + '.join(f'({in_full(v)} − {mean})²' for v in self.values)}) / {self.size}"
        value = tr("value")
        return f"Σ ({value} − {mean})² / {self.size} = {measure(self.squares)} / {self.size}"

    @property
    def worked(self) -> str:
        """The formula and its result."""
        if not self.size:
            return "0"
        if self.criterion is Criterion.MISTAKES:
            return f"{self.formula} = {exactly(Fraction(self.score))}"
        return f"{self.formula} = {result(self.impurity)}"

    @property
    def worked_alone(self) -> str:
        """`worked`, for where no `summary` stands beside it."""
        if not self.size:
            return tr("It has no rows to score.")
        lines = [self.worked]
        if self.criterion is Criterion.MISTAKES:
            lines = [tr("Outside the largest class: {working}", working=self.worked)]
        if self.class_weights:
            lines.insert(0, tr("Counts × weights: {working}", working=self._weighted_counts))
        return "\n".join(lines)

    @property
    def summary(self) -> str:
        """As in "counts (2, 1)" or "mean 4.5"."""
        if not self.size:
            return tr("no rows")
        if self.class_weights:
            return tr("counts × weights {working}", working=self._weighted_counts)
        if self.counts:
            return tr("counts {counts}", counts=vector(self.counts))
        return tr("mean {mean}", mean=measure(self.mean))

    @property
    def _weighted_counts(self) -> str:
        pairs = zip(self.counts, self.class_weights, strict=True)
        products = vector(f"{count} × {exactly(weight)}" for count, weight in pairs)
        return f"{products} = {vector(exactly(Fraction(own)) for own in self.amounts)}"


def entropy(amounts: Sequence[Amount]) -> float:
    """In bits."""
    whole = sum(amounts)
    return sum(float(own / whole) * log2(whole / own) for own in amounts if own)


def _amount(amount: Amount) -> str:
    text = str(amount) if amount.denominator == 1 else exactly(Fraction(amount))
    return f"({text})" if "/" in text else text


def _share(part: Amount, whole: Amount) -> str:
    return f"{_amount(part)}/{_amount(whole)}"


def _entropy_formula(amounts: Sequence[Amount]) -> str:
    shares = (_share(own, sum(amounts)) for own in amounts if own)
    return "−" + " − ".join(f"{share} × log₂({share})" for share in shares)


class Working(NamedTuple):
    """One step of a worked example."""

    what: str
    how: str


class WorkedSplit:
    """One question put to one node's training rows."""

    def __init__(
        self, tree: Tree, node: int, question: Question, counts: Ints | None = None
    ) -> None:
        """`counts`, by branch and class, saves asking every row if they are known."""
        column = tree.data.feature(question.column)
        assert column is not None
        self.tree, self.node, self.question, self.size = tree, node, question, int(tree.sizes[node])
        self._column, self._criterion = column, tree.settings.criterion
        sides = range(question.branch_count)
        self.labels = [question.branch_label(column, side) for side in sides]
        if tree.is_regression:
            self.mixes = [Mix.of(tree, self.rows_on(side)) for side in sides]
            return
        if counts is None:
            classes = len(tree.classes)
            cells = self._branches * classes + tree.data.labels.take(self._rows)
            counts = np.bincount(cells, minlength=len(sides) * classes).reshape(-1, classes)
        self.mixes = Mix.each_of(tree, counts.tolist())

    @cached_property
    def _rows(self) -> Ints:
        return self.tree.rows(self.node)

    @cached_property
    def _branches(self) -> Ints:
        return self.question.branches(self._column, self._rows)

    def rows_on(self, branch: int) -> Ints:
        """The node's rows that take this branch."""
        return self._rows.compress(self._branches == branch)

    @cached_property
    def _weight(self) -> Amount:
        return sum(mix.weight for mix in self.mixes)

    @property
    def weighted_impurity(self) -> Number:
        """The branches' impurities, each weighted by its share of the rows."""
        terms = (Fraction(mix.weight, self._weight) * mix.impurity for mix in self.mixes)
        return sum(terms, Fraction(0))

    @property
    def score(self) -> Number:
        """`weighted_impurity` as it is shown: under Mistakes, as the number that are left."""
        is_counted = self._criterion is Criterion.MISTAKES
        return self.weighted_impurity * (self._weight if is_counted else 1)

    @property
    def weighted_line(self) -> str:
        """As in "3/6 × 4/9 + 3/6 × 0 = 2/9 = 0.2222"."""
        mixes, total = [mix for mix in self.mixes if mix.size], self.score
        if self._criterion is Criterion.MISTAKES:
            terms, end = [self._term(mix.score) for mix in mixes], self._term(total)
        else:
            terms = [f"{_share(mix.weight, self._weight)} × {short(mix.impurity)}" for mix in mixes]
            is_exact = all(_is_handy(mix.impurity) for mix in mixes) and _is_handy(total)
            end = result(total if is_exact else float(total))
        if len(terms) > _MOST_BRANCHES_WRITTEN:
            terms[_MOST_BRANCHES_WRITTEN:] = ["…"]
        return f"{' + '.join(terms)} = {end}"

    def _term(self, score: Number) -> str:
        return exactly(Fraction(score)) if self._criterion is Criterion.MISTAKES else short(score)

    def weighing(self) -> list[Working]:
        """Each branch's impurity, and then their weighted sum."""
        branches = [pair for pair in zip(self.labels, self.mixes, strict=True) if pair[1].size]
        return [
            *(
                Working(
                    tr("Branch {label}: {summary}", label=label, summary=mix.summary), mix.worked
                )
                for label, mix in branches[:_MOST_BRANCHES_WRITTEN]
            ),
            Working(self._criterion.impurity.weighted(), self.weighted_line),
        ]

    def steps(self, cuts: int = 1) -> list[Working]:
        """From the node's own impurity to the question's score. C4.5 charges for `cuts`."""
        node = Mix.of(self.tree, self.tree.rows(self.node))
        gain = node.score - self.score
        if gain <= TIE_TOLERANCE * node.score:
            gain = 0.0
        end = self._term(gain) if self._criterion is Criterion.MISTAKES else result(gain)
        return [
            Working(tr("Before the question: {summary}", summary=node.summary), node.worked),
            *self.weighing(),
            Working(
                gain_name(self._criterion),
                f"{self._term(node.score)} − {self._term(self.score)} = {end}",
            ),
            *(self._to_the_ratio(float(gain), cuts) if self._criterion.by_ratio else ()),
        ]

    def _to_the_ratio(self, gain: float, cuts: int) -> Iterator[Working]:
        if charge := penalty(cuts, self.size):
            yield Working(
                tr_n(
                    "Less the penalty for {count} allowed cut",
                    "Less the penalty for {count} allowed cuts",
                    cuts,
                ),
                f"{short(gain)} − log₂({cuts})/{self.size} = {short(gain)} − {short(charge)} "
                f"= {result(gain - charge)}",
            )
            gain -= charge
        weights = [mix.weight for mix in self.mixes]
        information = entropy(weights)
        yield Working(
            tr("Split information"), f"{_entropy_formula(weights)} = {result(information)}"
        )
        yield Working(
            tr("Gain ratio"), f"{short(gain)} / {short(information)} = {result(gain / information)}"
        )

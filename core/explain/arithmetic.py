"""Impurity and gain, written out as a student would write them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log2
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.language import tr
from core.table.columns.base import Question
from core.tree.criteria import Criterion
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.tasks import squared_deviations
from core.tree.tree import Tree
from core.words import (
    decimals,
    in_full,
    localised,
    measure,
    vector,
)

_LARGEST_DENOMINATOR = 99_999  # beyond it a fraction tells a reader nothing
_LARGEST_HANDY_DENOMINATOR = 999
_MOST_VALUES_WRITTEN = 6
_MOST_BRANCHES_WRITTEN = 12

Number = Fraction | float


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
    return tr("Information gain") if is_entropy else tr("Gain")


def share_text(count: int, size: int) -> str:
    """As in "1/3 = 0.3333"."""
    return f"{count}/{size} = {decimals(Fraction(count, size))}"


@dataclass(frozen=True)
class Mix:
    """The targets of some rows, and their impurity by the textbook formula."""

    criterion: Criterion
    size: int
    counts: tuple[int, ...] = ()
    mean: float = 0.0
    squares: float = 0.0  # the sum of squared deviations
    values: tuple[float, ...] = ()  # only if they are few

    @classmethod
    def of(cls, tree: Tree, rows: Ints) -> Mix:
        """Of these training rows."""
        criterion = tree.settings.criterion
        if not tree.is_regression:
            counts = np.bincount(tree.data.labels.take(rows), minlength=len(tree.classes))
            return cls(criterion, len(rows), tuple(counts.tolist()))
        values = tree.data.values[rows]
        few = tuple(sorted(values.tolist())) if len(rows) <= _MOST_VALUES_WRITTEN else ()
        mean = float(values[0] + (values - values[0]).mean())
        return cls(criterion, len(rows), (), mean, squared_deviations(values), few)

    @property
    def impurity(self) -> Number:
        """An exact fraction, under Gini."""
        if self.criterion is Criterion.SQUARED_ERROR:
            return self.squares / self.size
        if self.criterion is Criterion.GINI:
            return 1 - Fraction(sum(count * count for count in self.counts), self.size**2)
        return entropy(self.counts)

    @property
    def formula(self) -> str:
        """The impurity's formula, with these rows' figures in it."""
        shares = [f"({count}/{self.size})" for count in self.counts if count]
        if self.criterion is Criterion.GINI:
            return "1 − " + " − ".join(f"{share}²" for share in shares)
        if shares:
            return _entropy_formula(self.counts)
        mean = measure(self.mean) if self.mean >= 0 else f"({measure(self.mean)})"
        if self.values:
            return f"({' + '.join(f'({in_full(v)} − {mean})²' for v in self.values)}) / {self.size}"
        value = tr("value")
        return f"Σ ({value} − {mean})² / {self.size} = {measure(self.squares)} / {self.size}"

    @property
    def worked(self) -> str:
        """The formula and its result."""
        return f"{self.formula} = {result(self.impurity)}"

    @property
    def summary(self) -> str:
        """As in "counts (2, 1)" or "mean 4.5"."""
        return (
            tr("counts {counts}", counts=vector(self.counts))
            if self.counts
            else tr("mean {mean}", mean=measure(self.mean))
        )


def entropy(counts: Sequence[int]) -> float:
    """In bits."""
    size = sum(counts)
    return sum(count / size * log2(size / count) for count in counts if count)


def _entropy_formula(counts: Sequence[int]) -> str:
    shares = (f"{count}/{sum(counts)}" for count in counts if count)
    return "−" + " − ".join(f"{share} × log₂({share})" for share in shares)


class Working(NamedTuple):
    """One step of a worked example."""

    what: str
    how: str


class WorkedSplit:
    """One question put to one node's training rows."""

    def __init__(self, tree: Tree, node: int, question: Question) -> None:
        column = tree.data.feature(question.column)
        assert column is not None
        rows = tree.rows(node)
        self._rows, self._branches = rows, question.branches(column, rows)
        self.tree, self.node, self.question, self.size = tree, node, question, len(rows)
        sides = range(question.branch_count)
        self.labels = [question.branch_label(column, side) for side in sides]
        if tree.is_regression:
            self.mixes = [Mix.of(tree, self.rows_on(side)) for side in sides]
            return
        classes = len(tree.classes)
        cells = self._branches * classes + tree.data.labels.take(rows)
        counts = np.bincount(cells, minlength=len(sides) * classes).reshape(-1, classes).tolist()
        self.mixes = [Mix(tree.settings.criterion, sum(own), tuple(own)) for own in counts]

    def rows_on(self, branch: int) -> Ints:
        """The node's rows that take this branch."""
        return self._rows.compress(self._branches == branch)

    @property
    def weighted_impurity(self) -> Number:
        """The branches' impurities, each weighted by its share of the rows."""
        terms = (Fraction(mix.size, self.size) * mix.impurity for mix in self.mixes)
        return sum(terms, Fraction(0))

    @property
    def weighted_line(self) -> str:
        """As in "3/6 × 4/9 + 3/6 × 0 = 2/9 = 0.2222"."""
        terms = [f"{mix.size}/{self.size} × {short(mix.impurity)}" for mix in self.mixes]
        if len(terms) > _MOST_BRANCHES_WRITTEN:
            terms[_MOST_BRANCHES_WRITTEN:] = ["…"]
        total = self.weighted_impurity
        is_exact = all(_is_handy(mix.impurity) for mix in self.mixes) and _is_handy(total)
        return f"{' + '.join(terms)} = {result(total if is_exact else float(total))}"

    def weighing(self) -> list[Working]:
        """Each branch's impurity, and then their weighted sum."""
        branches = list(zip(self.labels, self.mixes, strict=True))[:_MOST_BRANCHES_WRITTEN]
        return [
            *(
                Working(
                    tr("Branch {label}: {summary}", label=label, summary=mix.summary), mix.worked
                )
                for label, mix in branches
            ),
            Working(self.tree.settings.criterion.impurity.weighted(), self.weighted_line),
        ]

    def steps(self) -> list[Working]:
        """From the node's own impurity to the question's score."""
        node = Mix.of(self.tree, self.tree.rows(self.node))
        gain = node.impurity - self.weighted_impurity
        if gain <= TIE_TOLERANCE * node.impurity:
            gain = 0.0
        steps = [
            Working(tr("Before the question: {summary}", summary=node.summary), node.worked),
            *self.weighing(),
            Working(
                gain_name(self.tree.settings.criterion),
                f"{short(node.impurity)} − {short(self.weighted_impurity)} = {result(gain)}",
            ),
        ]
        if self.tree.settings.criterion is Criterion.GAIN_RATIO:
            sizes = [mix.size for mix in self.mixes]
            information = entropy(sizes)
            ratio = f"{short(gain)} / {short(information)} = {result(gain / information)}"
            steps += [
                Working(
                    tr("Split information"), f"{_entropy_formula(sizes)} = {result(information)}"
                ),
                Working(tr("Gain ratio"), ratio),
            ]
        return steps

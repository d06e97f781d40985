"""What each kind of mistake costs. The figures are exact fractions, so that ties are exact too."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import InputError
from core.language import tr
from core.table.cells import number_entry
from core.table.limits import MAX_ROWS
from core.words import exactly, listed, measure, quoted

MOST = 10**9
LEAST = Fraction(1, MOST)  # of a cost above 0
_LARGEST_WHOLE = 2**62
_MOST_IN_A_FRACTION = 10**40  # so that whatever is accepted can be saved and read again
_ENDLESS = re.compile(r".{60}|[eE][+-]?0*[1-9]\d\d")  # these could take for ever to work with


def exact_number(typed: str) -> Fraction:
    """A decimal or a fraction, as typed: 0.1 is one tenth. Raises InputError for anything else."""
    above, slash, below = typed.partition("/")
    try:
        entries = number_entry(above), number_entry(below) if slash else "1"
    except InputError:
        if not slash:
            raise
        entries = "", ""
    too_long = InputError(tr("{text} is too large, or has too many digits.", text=quoted(typed)))
    if any(map(_ENDLESS.search, entries)):
        raise too_long
    if not all(entries) or not Fraction(entries[1]):
        raise InputError(tr("{text} is not a number.", text=quoted(typed)))
    number = Fraction(entries[0]) / Fraction(entries[1])
    if max(abs(number.numerator), number.denominator) > _MOST_IN_A_FRACTION:
        raise too_long
    return number


class Cost(NamedTuple):
    """The cost of one kind of mistake, by the names of its classes."""

    actual: str
    predicted: str
    amount: Fraction

    @property
    def caption(self) -> str:
        """As in "Calling a bad row good costs 5"."""
        return tr(
            "Calling a {actual} row {predicted} costs {amount}",
            actual=self.actual,
            predicted=self.predicted,
            amount=exactly(self.amount),
        )

    def check(self) -> None:
        """Raises InputError if no mistake can cost this."""
        if self.actual == self.predicted:
            raise InputError(
                tr(
                    "Calling a {name} row {name} is no mistake, so it always costs 0.",
                    name=quoted(self.actual),
                )
            )
        if self.amount < 0:
            raise InputError(tr("A cost cannot be negative. The least is 0."))
        if self.amount > MOST:
            raise InputError(tr("That cost is too large. The most is {most}.", most=MOST))
        if 0 < self.amount < LEAST:
            raise InputError(
                tr("That cost is too small. The least above 0 is {least}.", least=measure(LEAST))
            )


@dataclass(frozen=True)
class Costs:
    """A right answer costs 0, and a mistake costs 1 unless it is listed."""

    listed: tuple[Cost, ...] = ()

    def matrix(self, classes: Sequence[str]) -> list[list[Fraction]]:
        """[actual][predicted], in this class order."""
        known = {(cost.actual, cost.predicted): cost.amount for cost in self.listed}
        return [
            [known.get((actual, said), Fraction(actual != said)) for said in classes]
            for actual in classes
        ]

    def apply_to(self, classes: Sequence[str]) -> bool:
        """Whether any mistake among these classes costs other than 1."""
        return any(
            cost.amount != 1 and cost.actual in classes and cost.predicted in classes
            for cost in self.listed
        )

    def in_whole_numbers(self, classes: Sequence[str]) -> NDArray[Any]:
        """`matrix` in a unit that makes it whole. Python's own integers hold what int64 cannot."""
        matrix = self.matrix(classes)
        unit = lcm(*(amount.denominator for line in matrix for amount in line))
        whole = [[int(amount * unit) for amount in line] for line in matrix]
        fits = max(map(max, whole)) * MAX_ROWS < _LARGEST_WHOLE
        return np.array(whole, np.int64 if fits else object)

    def weights(self, classes: Sequence[str]) -> list[Fraction]:
        """What a row of each class weighs in a tree that is grown for the costs."""
        return [sum(line, Fraction(0)) for line in self.matrix(classes)]

    def are_all_zero(self, classes: Sequence[str]) -> bool:
        """Whether every label would be as good as any other."""
        return len(classes) > 1 and len(self.weightless(classes)) == len(classes)

    def weightless(self, classes: Sequence[str]) -> list[str]:
        """The classes whose rows cost nothing, whatever they are called."""
        free = [
            cost.actual for cost in self.listed if not cost.amount and cost.predicted in classes
        ]
        return [name for name in classes if 0 < free.count(name) == len(classes) - 1]

    def check(self, classes: Sequence[str], *, for_growing: bool) -> None:
        """Raises InputError if they cannot label these classes, or cannot weigh them."""
        if self.are_all_zero(classes):
            raise InputError(
                tr("The costs cannot all be 0: no label would be better than another.")
            )
        if for_growing and (names := self.weightless(classes)):
            raise InputError(
                tr(
                    "No mistake about {name} costs anything, so the tree cannot be grown for the "
                    "costs.",
                    name=quoted(names[0]),
                )
            )

    def changed(self, costs: Iterable[Cost]) -> "Costs":
        """With these in place of any for the same mistakes. Raises InputError for a bad one."""
        known = {(cost.actual, cost.predicted): cost for cost in self.listed}
        for cost in costs:
            cost.check()
            known[cost.actual, cost.predicted] = cost
        return Costs(tuple(sorted(cost for cost in known.values() if cost.amount != 1)))

    def without(self, name: str) -> "Costs":
        """Less all that concern this class."""
        return Costs(tuple(one for one in self.listed if name not in (one.actual, one.predicted)))

    def renamed(self, old: str, new: str) -> "Costs":
        """Any that a vanished class called `new` left behind are dropped."""
        return Costs().changed(
            Cost(new if actual == old else actual, new if said == old else said, amount)
            for actual, said, amount in self.without(new).listed
        )

    @property
    def caption(self) -> str:
        """The first few, for a list of what has changed."""
        shown = [
            tr(
                "{amount} for calling {actual} {predicted}",
                amount=exactly(cost.amount),
                actual=cost.actual,
                predicted=cost.predicted,
            )
            for cost in self.listed
        ]
        return listed(shown, most=3) or tr("equal costs")

    @classmethod
    def from_plain(cls, plain: Any) -> "Costs":
        """The reverse of `plain`. A lesson may give names and amounts as numbers."""
        if not isinstance(plain, list) or not all(
            isinstance(line, list) and len(line) == 3 for line in plain
        ):
            raise InputError(tr("Costs are a list of [actual class, predicted class, cost]."))
        return cls().changed(
            Cost(str(actual), str(said), exact_number(str(amount)))
            for actual, said, amount in plain
        )

    def plain(self) -> list[list[str]]:
        """As a file holds them."""
        return [[cost.actual, cost.predicted, str(cost.amount)] for cost in self.listed]

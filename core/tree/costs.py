"""What each kind of mistake costs. The figures are exact fractions, so that ties are exact too."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.table.limits import MAX_ROWS

_LARGEST_WHOLE = 2**62


class Cost(NamedTuple):
    """The cost of one kind of mistake, by the names of its classes."""

    actual: str
    predicted: str
    amount: Fraction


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

    @classmethod
    def from_plain(cls, plain: Any) -> "Costs":
        """The reverse of `plain`."""
        return cls(tuple(Cost(actual, said, Fraction(amount)) for actual, said, amount in plain))

    def plain(self) -> list[list[str]]:
        """As a file holds them."""
        return [[cost.actual, cost.predicted, str(cost.amount)] for cost in self.listed]

"""A tree as the exact search holds it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

Rows = int  # a bit for each training row
Way = tuple[int, ...]  # the branches that lead to a subtree


class Split(NamedTuple):
    """A question, known by its feature and the rows of its first branch."""

    feature: int
    side: Rows


class Plan(NamedTuple):
    """A tree for some rows. With no leaves it is no tree, and `mistakes` is only a lower bound."""

    mistakes: int
    leaves: int
    split: Split | None = None
    branches: tuple[Plan, ...] = ()

    def at(self, way: Way) -> Plan:
        """One of its subtrees."""
        return self.branches[way[0]].at(way[1:]) if way else self

    def grafted(self, way: Way, subtree: Plan) -> Plan:
        """With one of its subtrees replaced."""
        if not way:
            return subtree
        assert self.split is not None
        branches = list(self.branches)
        branches[way[0]] = branches[way[0]].grafted(way[1:], subtree)
        return joined(self.split, *branches)

    def subtrees(self, rows: Rows, way: Way = ()) -> Iterator[tuple[Way, Rows]]:
        """Where each subtree is, and its share of `rows`. The whole tree comes first."""
        yield way, rows
        if self.split:
            for branch, side in enumerate((self.split.side, rows ^ self.split.side)):
                yield from self.branches[branch].subtrees(side, (*way, branch))


def joined(split: Split, first: Plan, second: Plan) -> Plan:
    """The tree that asks this question, and goes on with these two."""
    return Plan(
        first.mistakes + second.mistakes, first.leaves + second.leaves, split, (first, second)
    )

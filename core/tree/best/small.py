"""The exact solver for rows that fit one machine word, where NumPy tries many trees at once."""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from core.arrays import Ints
from core.tree.best.exact import Exact
from core.tree.best.plan import Plan, Rows, Split, joined
from core.tree.best.questions import Questions
from core.tree.best.solver import Wanted
from core.tree.best.training import Training

_MOST_ROWS = 64
_MOST_LISTED = 6_000  # of either kind, since each first leaf meets each two-leaf tree
_AT_A_TIME = 64
_SLACK = 2  # a bound is worth this much extra proof, for the leaves that it then rules out


def exact_solver(training: Training, questions: Questions) -> Exact:
    """The quickest exact solver for this table."""
    if len(training.rows) <= _MOST_ROWS:
        leaves = list(islice(_first_leaves(training, questions), _MOST_LISTED))
        stumps = list(islice(_stumps(training, questions), _MOST_LISTED))
        if max(len(leaves), len(stumps)) < _MOST_LISTED:
            small = Small(training, questions, leaves, stumps)
            return SortedCutsOnly(small) if questions.long_lists else small
    return Exact(training, questions)


class Small(Exact):
    """`leaves` and `stumps` pair each question with the rows that it gets wrong.

    The former have one leaf on the first branch, and the latter one on each branch.
    It parts categories in every way, however many there are.
    """

    def __init__(
        self,
        training: Training,
        questions: Questions,
        leaves: list[tuple[Split, Rows]],
        stumps: list[tuple[Split, Rows]],
    ) -> None:
        super().__init__(training, questions)
        self._word = np.min_scalar_type(training.all).type
        self._leaves = [split for split, _ in leaves]
        self._sides = np.array([split.side for split in self._leaves], self._word)
        self._leaf_wrong = np.array([wrong for _, wrong in leaves], self._word)
        by_wrong = {wrong: split for split, wrong in reversed(stumps)}
        self._stumps = list(by_wrong.values())[::-1]
        self._stump_wrong = np.array(list(by_wrong)[::-1], self._word)

    def two_leaves(self, rows: Rows) -> Plan:
        leaf = self.training.leaf
        mistakes = np.bitwise_count(self._stump_wrong & self._word(rows))
        feature, side = self._stumps[mistakes.argmin()]
        side &= rows
        whole, parted = leaf(rows), joined(Split(feature, side), leaf(side), leaf(rows ^ side))
        return parted if parted.mistakes < whole.mistakes else whole

    def try_questions(self, wanted: Wanted) -> None:
        if wanted.leaves == 3:
            self._try_three_leaves(wanted)
        else:
            self._try_first_leaves(wanted)
            self.try_with_bounds(wanted, range(2, wanted.leaves - 1))

    def _try_three_leaves(self, wanted: Wanted) -> None:
        """Try each first leaf with each two-leaf tree."""
        rows = self._word(wanted.rows)
        with_two = int(np.bitwise_count(self._stump_wrong & rows).min())
        tried, sides, mistakes = self._hopeful_leaves(wanted, with_two)
        for start in range(0, len(tried), _AT_A_TIME):
            some = slice(start, start + _AT_A_TIME)
            rests = np.bitwise_count((sides[some] ^ rows)[:, None] & self._stump_wrong)
            totals = rests.min(axis=1) + mistakes[some]
            self.training.effort.spend(10 + rests.size // 1000)
            if totals[best := totals.argmin()] < wanted.limit:
                self._try_first_leaf(wanted, tried[some][best])

    def _try_first_leaves(self, wanted: Wanted) -> None:
        """Try the questions that have a leaf on one branch. Each bounds those that are like it."""
        rows, others = wanted.rows, wanted.leaves - 1
        with_fewer = self.solve(rows, others, wanted.limit + _SLACK).mistakes
        tried, sides, mistakes = self._hopeful_leaves(wanted, with_fewer)
        least = mistakes.astype(np.int64) + with_fewer - np.bitwise_count(sides)
        while len(tried) and not wanted.is_settled and least[own := least.argmin()] < wanted.limit:
            limit = wanted.limit - int(mistakes[own])
            rest = self.solve(rows ^ int(sides[own]), others, limit).mistakes
            if rest < limit:
                self._try_first_leaf(wanted, tried[own])
            unlike = np.bitwise_count(sides & ~sides[own]).astype(np.int64)
            np.maximum(least, rest - unlike + mistakes, out=least)

    def _hopeful_leaves(self, wanted: Wanted, with_fewer: int) -> tuple[Ints, Ints, Ints]:
        """The first leaves that might do: their places in the list, their rows and their mistakes.

        A leaf saves no more than the rows that it gets right, on the tree with one leaf fewer.
        """
        rows = self._word(wanted.rows)
        sides, wrong = self._sides & rows, self._leaf_wrong & rows
        mistakes, right = np.bitwise_count(wrong), np.bitwise_count(sides ^ wrong)
        is_hopeful = (mistakes < wanted.limit) & (right > max(with_fewer - wanted.limit, 0))
        tried = is_hopeful.nonzero()[0]
        self.training.effort.spend(20 + len(sides) // 200)
        return tried, sides[tried], mistakes[tried]

    def _try_first_leaf(self, wanted: Wanted, place: int) -> None:
        feature, side = self._leaves[place]
        self.try_split(wanted, Split(feature, side & wanted.rows), 1)


class SortedCutsOnly(Exact):
    """For columns of many categories. What cannot be done with every parting cannot with fewer."""

    def __init__(self, freer: Small) -> None:
        super().__init__(freer.training, freer.questions)
        self._freer = freer

    def solve(self, rows: Rows, leaves: int, limit: int) -> Plan:
        plan = self._freer.solve(rows, leaves, limit)
        if plan.mistakes >= limit:
            return Plan(plan.mistakes, 0)
        is_allowed = leaves == 1 or self.questions.has_every_parting(rows)
        return plan if is_allowed else super().solve(rows, leaves, limit)

    def search(self, wanted: Wanted) -> None:
        least = self._freer.solve(wanted.rows, wanted.leaves, wanted.limit).mistakes
        wanted.floor = max(wanted.floor, least)
        super().search(wanted)


def _first_leaves(training: Training, questions: Questions) -> Iterator[tuple[Split, Rows]]:
    for own in training.classes:
        for split in _worth_a_leaf(training, questions, own, training.all ^ own):
            yield split, split.side & ~own


def _stumps(training: Training, questions: Questions) -> Iterator[tuple[Split, Rows]]:
    for own in training.classes:
        yield Split(0, 0), training.all ^ own  # a leaf alone
    for first, second in combinations(training.classes, 2):
        for split in _worth_a_leaf(training, questions, first, second):
            yield split, training.all ^ (split.side & first | ~split.side & second)


def _worth_a_leaf(
    training: Training, questions: Questions, right: Rows, wrong: Rows
) -> Iterator[Split]:
    """The branches that cannot take more of `right`, or less of `wrong`, for nothing."""
    for line in questions.lines:
        training.effort.spend(line.count)
        parts = line.parts(training.all)
        for in_order in (parts, parts[::-1]):
            side = waiting = 0
            for part in in_order:
                if part & wrong and waiting:
                    yield Split(line.index, waiting)
                    waiting = 0
                side |= part
                if part & right:
                    waiting = side
            if waiting:
                yield Split(line.index, waiting)
    for feature in questions.grouped:
        parts = [part for part in feature.parts(training.all) if part & right]
        sides = [sum(part for part in parts if not part & wrong)]
        for part in parts:
            if part & wrong:
                sides += [side | part for side in sides]
        training.effort.spend(len(sides))
        yield from (Split(feature.index, side) for side in sides)

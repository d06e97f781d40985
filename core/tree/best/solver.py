"""Branch and bound over sets of rows, remembering what is known of each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.tree.best.plan import Plan, Rows, Split, joined
from core.tree.best.questions import Questions
from core.tree.best.training import Training

_BYTES_REMEMBERED = 100_000_000


@dataclass(slots=True)
class Wanted:
    """A tree for these rows with at most so many leaves, and fewer mistakes than `limit`."""

    rows: Rows
    leaves: int
    limit: int  # falls as trees are found
    found: Callable[[Plan], None]
    floor: int = 0  # no tree makes fewer mistakes

    def offer(self, plan: Plan) -> None:
        """Take this tree if it is the best yet."""
        if plan.mistakes < self.limit:
            self.limit = plan.mistakes
            self.found(plan)

    @property
    def is_settled(self) -> bool:
        """Whether no tree can be better."""
        return self.limit <= self.floor


class Solver(ABC):
    """A subclass says which first questions are tried, for three leaves or more."""

    def __init__(self, training: Training, questions: Questions) -> None:
        self.training, self.questions = training, questions
        self._known: dict[tuple[Rows, int], Plan] = {}
        self._most_known = _BYTES_REMEMBERED // (len(training.rows) // 3 + 400)

    @abstractmethod
    def try_questions(self, wanted: Wanted) -> None:
        """Offer the trees that start with a question."""

    def solve(self, rows: Rows, leaves: int, limit: int) -> Plan:
        """The best tree, if it makes fewer mistakes than `limit`. If not, maybe only a bound."""
        self.training.effort.spend(self.training.step_cost)
        if leaves == 1:
            return self.training.leaf(rows)
        known = self._known.get((rows, leaves))
        if known and (known.leaves or known.mistakes >= limit):
            return known
        if leaves == 2:
            plan = self.two_leaves(rows)
        else:
            plans: list[Plan] = []
            wanted = Wanted(rows, leaves, limit, plans.append, known.mistakes if known else 0)
            self.search(wanted)
            plan = plans[-1] if plans else Plan(max(limit, wanted.floor), 0)
        if len(self._known) >= self._most_known:
            self._known.clear()
        self._known[rows, leaves] = plan
        return plan

    def search(self, wanted: Wanted) -> None:
        """Offer ever better trees, ending with the best."""
        rows, leaves = wanted.rows, wanted.leaves
        wanted.floor = max(wanted.floor, self.training.fewest_mistakes(rows, leaves))
        if not wanted.is_settled:
            wanted.offer(self.solve(rows, 2 if leaves == 2 else 1, wanted.limit))
        if leaves > 2 and not wanted.is_settled:
            self.try_questions(wanted)

    def two_leaves(self, rows: Rows) -> Plan:
        """The best tree of at most one question."""
        leaf = self.training.leaf(rows)
        best = self.questions.most_right(rows) if leaf.mistakes else None
        if best is None or rows.bit_count() - best.merit >= leaf.mistakes:
            return leaf
        side = best.split.side
        return joined(best.split, self.training.leaf(side), self.training.leaf(rows ^ side))

    def try_each(self, wanted: Wanted, splits: Iterable[Split]) -> None:
        """Try these first questions, with every way to share out the leaves."""
        for split in splits:
            for leaves in range(1, wanted.leaves):
                if wanted.is_settled:
                    return
                self.try_split(wanted, split, leaves)

    def try_split(
        self, wanted: Wanted, split: Split, leaves: int, least: tuple[int, int] = (0, 0)
    ) -> tuple[int, int]:
        """Try a question with so many leaves on its first branch.

        `least` bounds each branch's mistakes from below, and so does the result.
        """
        sides, shares = (split.side, wanted.rows ^ split.side), (leaves, wanted.leaves - leaves)
        bounds, plans = list(least), {}
        for branch in (0, 1) if shares[0] <= shares[1] else (1, 0):  # the quicker one first
            if bounds[0] + bounds[1] >= wanted.limit:
                break
            limit = wanted.limit - bounds[1 - branch]
            plans[branch] = self.solve(sides[branch], shares[branch], limit)
            bounds[branch] = max(bounds[branch], plans[branch].mistakes)
        if bounds[0] + bounds[1] < wanted.limit:
            wanted.offer(joined(split, plans[0], plans[1]))
        return bounds[0], bounds[1]


class Shortlist(Solver):
    """Tries only the `width` most promising questions at each node: quick, but no proof."""

    def __init__(self, training: Training, questions: Questions, width: int) -> None:
        super().__init__(training, questions)
        self.width = width
        self._lists: dict[Rows, list[Split]] = {}

    def try_questions(self, wanted: Wanted) -> None:
        if wanted.rows not in self._lists:
            if len(self._lists) * self.width >= self._most_known:
                self._lists.clear()
            self._lists[wanted.rows] = self.questions.promising(wanted.rows)[: self.width]
        self.try_each(wanted, self._lists[wanted.rows])

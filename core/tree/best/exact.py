"""The solver that misses no tree.

Its bounds rest on one fact: adding a row to a set adds either 0 or 1 to its best tree's mistakes.
"""

from typing import NamedTuple

from core.tree.best.plan import Rows, Split
from core.tree.best.questions import Feature
from core.tree.best.solver import Solver, Wanted


class _Cut(NamedTuple):
    """A place along a line, with lower bounds on the mistakes to either side."""

    place: int
    size: int  # the rows before it
    before: int
    after: int


class Exact(Solver):
    """Rules out whole runs of thresholds, and whole families of groups, at a time."""

    def try_questions(self, wanted: Wanted) -> None:
        if self.questions.has_every_parting(wanted.rows):
            self.try_with_bounds(wanted, range(1, wanted.leaves))
        else:  # other rows have other sorted cuts, so one set says nothing of another
            self.try_each(wanted, self.questions.every(wanted.rows))

    def try_with_bounds(self, wanted: Wanted, shares: range) -> None:
        """Try every question, with each of these numbers of leaves on its first branch."""
        for leaves in shares:
            for line in self.questions.lines:
                self._try_line(wanted, line, leaves)
            if 2 * leaves <= wanted.leaves:  # either group can be the first branch
                for feature in self.questions.grouped:
                    self._try_groups(wanted, feature, leaves)

    def _try_line(self, wanted: Wanted, line: Feature, leaves: int) -> None:
        """Halve the line again and again, leaving the stretches whose ends rule them out."""
        rows = wanted.rows
        stretches = [(_Cut(0, 0, 0, 0), _Cut(line.count, rows.bit_count(), 0, 0))]
        while stretches and not wanted.is_settled:
            low, high = stretches.pop()
            between = high.size - low.size
            least = max(low.before + high.after, high.before + low.after - between)
            if between < 2 or high.place - low.place < 2 or least >= wanted.limit:
                continue
            place = (low.place + high.place) // 2
            side = rows & line.before(place)
            size = side.bit_count()
            self.training.effort.spend(self.training.step_cost)
            bounds = (
                max(low.before, high.before - (high.size - size)),
                max(high.after, low.after - (size - low.size)),
            )
            if low.size < size < high.size:
                bounds = self.try_split(wanted, Split(line.index, side), leaves, bounds)
            middle = _Cut(place, size, *bounds)
            stretches += (middle, high), (low, middle)

    def _try_groups(self, wanted: Wanted, feature: Feature, leaves: int) -> None:
        """Deal the categories out one by one, until those dealt make too many mistakes."""
        parts = sorted(feature.parts(wanted.rows), key=int.bit_count, reverse=True)
        shares = leaves, wanted.leaves - leaves

        def deal(dealt: int, sides: tuple[Rows, Rows], bounds: tuple[int, int]) -> None:
            for branch in range(1 if dealt == 0 and shares[0] == shares[1] else 2):
                if bounds[0] + bounds[1] >= wanted.limit or wanted.is_settled:
                    return
                side, other = sides[branch] | parts[dealt], bounds[1 - branch]
                grown = (sides[0], side) if branch else (side, sides[1])
                if dealt + 1 < len(parts):
                    own = self.solve(side, shares[branch], wanted.limit - other).mistakes
                    deal(dealt + 1, grown, (other, own) if branch else (own, other))
                elif all(grown):
                    self.try_split(wanted, Split(feature.index, grown[0]), leaves, bounds)

        deal(0, (0, 0), (0, 0))

"""Improving a tree until it is proven best, or the time is up."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from core.tree.best.effort import OutOfTime, TurnOver
from core.tree.best.plan import Plan, Way
from core.tree.best.questions import Questions
from core.tree.best.small import exact_solver
from core.tree.best.solver import Shortlist, Solver, Wanted
from core.tree.best.training import Training

MOST_LEAVES = 128  # the solvers recurse, a few calls to a leaf
_FIRST_TURN = 400_000
_ROUGH_BINS = 256


class Search:
    """`plan` is the best tree so far. `improved` hears of each one after the first."""

    def __init__(
        self, training: Training, first: Plan, leaves: int, improved: Callable[[Plan], None]
    ) -> None:
        self._training, self.plan, self._improved = training, first, improved
        self._leaves = leaves

    def run(self) -> bool:
        """Whether `plan` is now proven best."""
        with suppress(OutOfTime):
            return self._take_turns()
        return False

    def _take_turns(self) -> bool:
        """A widening shortlist finds good trees early, and the exact solver proves the last."""
        training, turn = self._training, _FIRST_TURN
        floor = training.fewest_mistakes(training.all, len(training.rows))
        rough = Questions(training, _ROUGH_BINS)
        questions = rough if rough.is_complete else Questions(training)
        shortlist, exact = Shortlist(training, rough, 1), exact_solver(training, questions)
        while True:
            training.effort.start_turn(turn)
            with suppress(TurnOver):
                self._improve_subtrees(shortlist)
                self._improve(shortlist, (), training.all)
                shortlist = Shortlist(training, rough, 2 * shortlist.width)
            training.effort.start_turn(turn)
            with suppress(TurnOver):
                self._improve_subtrees(exact)
                self._improve(exact, (), training.all)
                tried_every_size = self._leaves <= MOST_LEAVES or self.plan.mistakes == floor
                return questions.is_complete and tried_every_size
            turn += turn // 2

    def _improve_subtrees(self, solver: Solver) -> None:
        """The smallest first, so that each is done before any that holds it."""
        _, *below = self.plan.subtrees(self._training.all)
        for way, rows in sorted(below, key=lambda one: self.plan.at(one[0]).leaves):
            self._improve(solver, way, rows, spare=1)

    def _improve(self, solver: Solver, way: Way, rows: int, spare: int = MOST_LEAVES) -> None:
        """Replace a subtree by the solver's best, with at most `spare` more leaves."""
        unused = min(self._leaves, MOST_LEAVES) - self.plan.leaves
        for leaves in range(1, self.plan.at(way).leaves + min(spare, unused) + 1):
            old = self.plan.at(way)
            limit = old.mistakes + (leaves < old.leaves)  # with fewer leaves, level is better
            solver.search(Wanted(rows, leaves, limit, partial(self._graft, way)))

    def _graft(self, way: Way, subtree: Plan) -> None:
        self.plan = self.plan.grafted(way, subtree)
        self._improved(self.plan)

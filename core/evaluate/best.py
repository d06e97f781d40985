"""The greedy tree of so many leaves, and the best possible one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.document.document import Document
from core.errors import InputError
from core.fit import Fit, fit
from core.language import tr
from core.progress import Progress
from core.tree.best.conversion import pins_of, plan_of
from core.tree.best.effort import Effort
from core.tree.best.plan import Plan
from core.tree.best.search import MOST_LEAVES, Search
from core.tree.best.training import Training
from core.tree.grow import grow
from core.tree.kernels import state
from core.tree.settings import Settings
from core.words import in_full, quoted

USUAL_SECONDS = 10.0


@dataclass(frozen=True)
class Best:
    """The best tree that was found. Its document grows it by hand, from pins."""

    fit: Fit
    mistakes: int
    is_proven: bool


def greedy_tree(document: Document, leaves: int, progress: Progress | None = None) -> Fit:
    """What the search grows by the document's score, with two-way questions and no other limit."""
    own = document.settings
    settings = Settings(
        criterion=own.criterion, max_depth=None, max_leaves=leaves, tie_rule=own.tie_rule
    )
    return fit(replace(document, settings=settings, pins=()), progress)


def why_no_best(greedy: Fit) -> str:
    """Why `best_tree` cannot start from this tree; empty if it can."""
    if greedy.tree.is_regression:
        return tr(
            "The best possible tree is found only for classes, and {column} is a number.",
            column=quoted(greedy.data.target.name),
        )
    if len(greedy.tree.leaves) > MOST_LEAVES:
        return tr("The best possible tree is found only up to {most} leaves.", most=MOST_LEAVES)
    return ""


def best_tree(
    greedy: Fit,
    seconds: float = USUAL_SECONDS,
    progress: Progress | None = None,
    improved: Callable[[Best], None] | None = None,
) -> Best:
    """The fewest training mistakes within `greedy_tree`'s limit, and then the fewest leaves.

    `improved` is given the first tree and each better one. Raises InputError for `why_no_best`.
    """
    if reason := why_no_best(greedy):
        raise InputError(reason)
    if not 0 < seconds < math.inf:
        raise InputError(
            tr("The time limit must be above 0 seconds, not {value}.", value=in_full(seconds))
        )
    progress, leaves = progress or Progress(), greedy.document.settings.max_leaves
    assert leaves is not None
    rows = np.flatnonzero(greedy.document.is_training)
    training = Training(greedy.data, rows, Effort(seconds, progress))

    def grown(plan: Plan, *, is_proven: bool = False) -> Best:
        return Best(_fit_of(plan, training, greedy, progress), plan.mistakes, is_proven)

    def announce(plan: Plan) -> None:
        if improved:
            improved(grown(plan))

    search = Search(training, plan_of(greedy.tree, training), leaves, announce)
    announce(search.plan)
    is_proven = search.run()
    return grown(search.plan, is_proven=is_proven)


def _fit_of(plan: Plan, training: Training, greedy: Fit, progress: Progress) -> Fit:
    pins = tuple(pins_of(plan, training, training.all))
    settings = replace(greedy.document.settings, by_hand=True, max_leaves=None)
    # Pins pass any depth, and this one tells the engine that no compiler is worth waiting for.
    shallow = replace(settings, max_depth=1)
    tree = grow(greedy.data, training.rows, shallow, pins, progress.quiet_stage())
    # No one chose these by hand, so the tree shows no pins and says why its leaves are leaves.
    stops = tree.nodes["stop"]
    is_full = plan.leaves == greedy.document.settings.max_leaves
    stops[tree.is_leaf] = state.MAX_LEAVES if is_full else state.NO_FEWER_MISTAKES
    stops[tree.counts.max(axis=1) == tree.sizes] = state.PURE
    tree = replace(tree, pins={}, settings=greedy.tree.settings)
    document = replace(greedy.document, settings=settings, pins=pins)
    return Fit(document, tree, tree, tree.route(np.arange(len(document.table))), {})

"""A simulated churn population whose true probabilities are known.

Every pair of a whole number of months (1 to 60) and a whole bill (20 to 120) is equally likely,
so the true share in any leaf is an exact average over the pairs that reach it.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from core.arrays import NO_ROWS, Floats, Ints
from core.document.column_edits import with_task_for_target
from core.document.document import Document, Edit
from core.document.records import Population
from core.evaluate.sampling import hold_out
from core.fit import Fit
from core.language import tr
from core.table.columns import CategoryColumn, NumberColumn, Role
from core.table.table import Table

CHURN, STAY = "churn", "stay"
_MONTHS, _BILL, _LABEL = range(3)  # column ids
_months, _bills = (grid.ravel() for grid in np.meshgrid(np.arange(1, 61), np.arange(20, 121)))


def churn_probabilities(noise: float) -> Floats:
    """For each pair. New customers with high bills leave, and so does anyone with the highest."""
    leaves = ((_months <= 30) & (_bills > 50)) | (_bills > 100)
    return np.where(leaves, 1 - noise, noise)


def draw(population: Population) -> Table:
    """A table of customers drawn from the population. One seed always gives the same table."""
    random = np.random.RandomState(population.seed)
    pairs = random.randint(len(_months), size=population.size)
    churned = random.random_sample(population.size) < churn_probabilities(population.noise)[pairs]
    labels = CategoryColumn.of(_LABEL, "label", np.where(churned, CHURN, STAY).tolist())
    return Table.of([*_features(pairs), labels.headed(role=Role.TARGET)])


def redraw(document: Document, population: Population) -> Edit:
    """The same settings on a new sample, with the same share held out."""
    table = _with_formulas_of(document.table, draw(population))
    after = replace(document.with_table(table), population=population, left_out_ids=NO_ROWS)
    after = with_task_for_target(after)
    after = hold_out(after, after.sampling.test_share, after.sampling.seed).document
    return Edit(
        tr(
            "Draw {count} customers (seed {seed})", count=population.size, seed=str(population.seed)
        ),
        after,
    )


def _with_formulas_of(old: Table, drawn: Table) -> Table:
    """The drawn table, with those computed columns of the old one that need nothing else."""
    blank_rows = np.full(len(drawn), -1)
    computed = [
        working.column.taking(blank_rows)
        for id, working in old.workings.items()
        if all(drawn.has_column(source.id) for source in old.inputs_of([id]))
    ]
    if not computed:
        return drawn
    # Their formulas go by the old names, and one of them may be the target.
    own = [
        drawn.column(was.id).headed(name=was.name, role=was.role, origin=was.origin)
        for was in old.columns
        if drawn.has_column(was.id)
    ]
    return Table.of([*own, *computed])


def true_shares(fit: Fit) -> Floats | None:
    """Each node's true share of churn, NaN if nobody could reach it; None if it is not known."""
    population, tree = fit.document.population, fit.tree
    if population is None or tree.data.target.id != _LABEL or CHURN not in tree.classes:
        return None
    for column in tree.data.features:
        if column.id not in (_MONTHS, _BILL) or not column.holds_amounts:
            return None
    leaves = tree.route(np.arange(len(_months)), _everyone())
    people = np.bincount(leaves, minlength=len(tree)).astype(float)
    churners = np.bincount(leaves, churn_probabilities(population.noise), len(tree))
    for depth in range(int(tree.depths.max()), 0, -1):
        level = np.flatnonzero(tree.depths == depth)
        for totals in (people, churners):
            np.add.at(totals, tree.parents[level], totals[level])
    return np.asarray(churners / np.where(people > 0, people, np.nan))


def _features(pairs: Ints) -> list[NumberColumn]:
    return [
        NumberColumn.of(_MONTHS, "months", _months[pairs].astype(str).tolist()),
        NumberColumn.of(_BILL, "bill", _bills[pairs].astype(str).tolist()),
    ]


@cache
def _everyone() -> Table:
    return Table.of(_features(np.arange(len(_months))))

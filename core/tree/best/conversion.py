"""Between the exact search's plans and ordinary trees."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Ints
from core.table.columns import Column
from core.table.columns.base import Gap, Question, Step
from core.table.ordering import BLANK_RANK
from core.tree.best.plan import Plan, Rows, Split, joined
from core.tree.best.training import Training, bits_of
from core.tree.pins import Pin
from core.tree.tree import Tree


def plan_of(tree: Tree, training: Training, node: int = 0) -> Plan:
    """A tree of two-way questions, less any part that saves no mistake."""

    def rows_at(own: int) -> Rows:
        return bits_of(np.isin(training.rows, tree.rows(own), kind="table"))

    leaf = Plan(int(tree.sizes[node] - tree.counts[node].max()), 1)
    if tree.is_leaf[node]:
        return leaf
    first, second = tree.children(node)
    split = Split(int(tree.nodes[node]["feature"]), rows_at(first))
    whole = joined(split, plan_of(tree, training, first), plan_of(tree, training, second))
    return whole if whole.mistakes < leaf.mistakes else leaf


def pins_of(
    plan: Plan, training: Training, rows: Rows, steps: tuple[Step, ...] = ()
) -> Iterator[Pin]:
    """The pins that grow this plan by hand."""
    if plan.split is None:
        return
    column, sides = (
        training.data.features[plan.split.feature],
        (plan.split.side, rows ^ plan.split.side),
    )
    first, second = (training.rows[training.places(side)] for side in sides)
    question = _question_between(column, first, second)
    yield Pin(steps, question)
    for side, own, below in zip(sides, (first, second), plan.branches, strict=True):
        branch = int(question.branches(column, own[:1])[0])
        yield from pins_of(below, training, side, (*steps, question.step(branch)))


def _question_between(column: Column, first: Ints, second: Ints) -> Question:
    """The question that parts these rows, worded as the greedy search would word it."""
    sides = [np.unique(column.ordering.ranks[rows]).tolist() for rows in (first, second)]
    if column.is_grouped(multiway=False):
        in_order = sorted((0, 1), key=lambda side: (len(sides[side]), sides[side]))
        grouped = column.as_categories
        return grouped.question_for(grouped.present((first, second)[side]) for side in in_order)
    low, high = sorted(sides)
    blanks_to = next((side for side in (0, 1) if (low, high)[side][-1] == BLANK_RANK), None)
    last = max(rank for rank in low if rank != BLANK_RANK)
    return column.question_at(Gap(last, high[0], blanks_to))

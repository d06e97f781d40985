"""The tree seen in the plane of two number columns. Only what is true there is drawn."""

from dataclasses import dataclass, replace
from math import floor, inf, log10

import numpy as np

from core.evaluate.scores import importances
from core.fit import Fit
from core.table.columns import NumberColumn
from core.tree.questions import BlankQuestion, ThresholdQuestion
from core.tree.tree import Tree
from core.words import counted, decimals, exact, listed

_MOST_REGIONS = 1500


@dataclass(frozen=True)
class Region:
    node: int
    x: tuple[float, float] = (-inf, inf)
    y: tuple[float, float] = (-inf, inf)

    def holds(self, x: float, y: float) -> bool:
        return self.x[0] < x <= self.x[1] and self.y[0] < y <= self.y[1]


def axis_choices(tree: Tree) -> list[NumberColumn]:
    """The number features, those that the tree leans on most first."""
    by_name = {c.name: c for c in tree.data.features if isinstance(c, NumberColumn)}
    return [by_name[name] for name in importances(tree) if name in by_name]


def default_axes(tree: Tree) -> tuple[NumberColumn, NumberColumn] | None:
    choices, target = axis_choices(tree), tree.data.target
    asked = set(tree.nodes["feature"][~tree.is_leaf].tolist())
    if isinstance(target, NumberColumn) and choices and 1 in (len(choices), len(asked)):
        return choices[0], target
    return (choices[0], choices[1]) if len(choices) > 1 else None


class Plane:
    """With the target as `y`, the regions are the treads of a step function.

    If the way to the selected node asks about another column, the plane shows only the rows that
    went that way: for them the regions below are true.
    """

    def __init__(self, fit: Fit, x: NumberColumn, y: NumberColumn, selected: int) -> None:
        self.fit, self.x, self.y = fit, x, y
        tree = fit.tree
        self.is_step_function = y.id == tree.data.target.id
        self.top, self._conditions = 0, []
        for ancestor, question, branch in tree.turns(selected):
            if not self._is_drawable(ancestor) or (
                isinstance(question, BlankQuestion) and branch == 0
            ):
                self.top = tree.children(ancestor)[branch]
                self._conditions.append(question.condition(branch))
        within = fit.reaching(self.top)
        self.rows = np.flatnonzero(within & ~x.blanks & ~y.blanks)
        self._unplotted = int(np.count_nonzero(within)) - len(self.rows)
        self.selected = self._region_of(selected)
        self.regions, queue = [], [self._region_of(self.top)]
        for region in queue:
            if self._is_drawable(region.node) and len(queue) < _MOST_REGIONS:
                queue.extend(self._parts(region))
            else:
                self.regions.append(region)

    def region_at(self, x: float, y: float) -> Region | None:
        return next((region for region in self.regions if region.holds(x, y)), None)

    @property
    def note(self) -> str:
        tree, parts = self.fit.tree, []
        if self.top:
            parts.append(f"Only the rows of #{self.top + 1} ({listed(self._conditions, most=3)}).")
        unfinished = [region.node for region in self.regions if not tree.is_leaf[region.node]]
        if unfinished:
            names = list(dict.fromkeys(tree.column(node).name for node in unfinished))
            parts.append(f"Hatched: the tree goes on to ask about {listed(names, most=3)}.")
        if self._unplotted:
            parts.append(f"{counted(self._unplotted, 'row')} with a blank left out.")
        return " ".join(parts)

    def _is_drawable(self, node: int) -> bool:
        tree = self.fit.tree
        return not tree.is_leaf[node] and tree.column(node).id in (self.x.id, self.y.id)

    def _region_of(self, node: int) -> Region:
        region = Region(0)
        for child in self.fit.tree.lineage(node)[1:]:
            parts = self._parts(region) if self._is_drawable(region.node) else []
            region = next((p for p in parts if p.node == child), replace(region, node=child))
        return region

    def _parts(self, region: Region) -> list[Region]:
        question = self.fit.tree.question(region.node)
        yes, no = self.fit.tree.children(region.node)
        if not isinstance(question, ThresholdQuestion):
            return [replace(region, node=no)]  # a plotted value is never blank
        cut, x, y = question.threshold, region.x, region.y
        if question.column == self.x.id:
            return [Region(yes, (x[0], cut), y), Region(no, (cut, x[1]), y)]
        return [Region(yes, x, (y[0], cut)), Region(no, x, (cut, y[1]))]


def entry_near(column: NumberColumn, value: float, pixel: float) -> str:
    """A dragged value as a cell: no finer than a pixel, and whole if the column's values are."""
    places = -floor(log10(pixel))
    if not np.any(column.ordering.levels % 1):
        places = min(places, 0)
    return exact(float(decimals(value, places)))

"""The tree seen in the plane of two columns that it can cut. Only what is true there is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.document.document import Document
from core.evaluate.importance import importances
from core.explain.cards import amount
from core.fit import Fit
from core.language import tr, tr_n
from core.table.columns import CutColumn
from core.table.columns.base import UNSEEN, Role
from core.table.columns.cuts import CutQuestion
from core.table.table import Table
from core.tree.tasks import REGRESSION
from core.tree.tree import Tree
from core.words import in_a_row, listed, node_name, sentences

_MOST_REGIONS, _MOST_BOUNDARIES = 1500, 40
_MOST_POINTS = 50_000
_EVEN_STRIDES = 0.7548776662, 0.5698402910  # their multiples fill a square without clumps
_FURTHEST_CASE = 1e300
_SHADES = 24  # of the value scale; the rows of one shade are drawn together


@dataclass(frozen=True)
class Region:
    """The part of the plane that reaches a node."""

    node: int
    x: tuple[float, float] = (-inf, inf)
    y: tuple[float, float] = (-inf, inf)

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is inside."""
        return self.x[0] < x <= self.x[1] and self.y[0] < y <= self.y[1]


class Boundary(NamedTuple):
    """Where a question cuts an axis."""

    place: float
    text: str
    begins: float  # the lowest point of its line, along the other axis


def has_two_axes(document: Document) -> bool:
    """Whether two features lie along a line, or one does and there is a number to predict."""
    features = (one for one in document.table.columns if one.role is Role.FEATURE)
    return (
        sum(one.is_cut for one in features) + (document.settings.criterion.task is REGRESSION) >= 2
    )


def axis_choices(tree: Tree) -> list[CutColumn]:
    """The features that lie along a line, those that the tree leans on most first."""
    by_name = {c.name: c for c in tree.data.features if isinstance(c, CutColumn)}
    return [by_name[name] for name in importances(tree) if name in by_name]


def default_axes(tree: Tree) -> tuple[CutColumn, CutColumn] | None:
    """Across and up: the pair that shows most of the tree, if there is a pair."""
    choices, target = axis_choices(tree), tree.data.target
    if (
        target.holds_amounts
        and isinstance(target, CutColumn)
        and choices
        and 1 in (len(choices), len(tree.asked_columns))
    ):
        return choices[0], target
    return (choices[0], choices[1]) if len(choices) > 1 else None


def sureness_of(shares: Floats, classes: int) -> Floats:
    """From a label's share: 0 for an even mix or less, up to 1."""
    even = 1 / max(classes, 2)
    return np.maximum((shares - even) / (1 - even), 0)


def place_of(case: Table | None, axis: CutColumn) -> float | None:
    """Where a typed case lies along a feature, unless it has no value there."""
    if case is None or axis.role is not Role.FEATURE:
        return None
    column = case.column(axis.id)
    assert isinstance(column, CutColumn)
    place = column.values.item(0)
    return place if abs(place) <= _FURTHEST_CASE else None


def span_of(axis: CutColumn, case: Table | None) -> tuple[float, float]:
    """The whole column, and as far as a typed case, which may lie beyond every row."""
    (low, high), place = axis.span, place_of(case, axis)
    if place is not None:
        low, high = min(low, place), max(high, place)
    return axis.scale.widened(low, high)


class Plane:
    """With the target as `y`, the regions are the treads of a step function.

    If the way to the selected node asks about another column, the plane shows only the rows that
    went that way: for them the regions below are true. Or other columns are `held`: by its id,
    each has the row whose value answers for the whole plane. That is a row of `case`, if there is
    a typed case.
    """

    def __init__(
        self,
        fit: Fit,
        x: CutColumn,
        y: CutColumn,
        selected: int = 0,
        *,
        held: Mapping[int, int] | None = None,
        case: Table | None = None,
        most_points: int = _MOST_POINTS,
    ) -> None:
        self.fit, self.x, self.y, self.held = fit, x, y, held or {}
        self.case, tree = case, fit.tree
        self.is_step_function = y.id == tree.data.target.id
        self.top, self._conditions = 0, []
        for ancestor, question, branch in tree.turns(selected):
            if not self._is_drawable(ancestor) or (
                question.cut_at is None and branch == 0  # only blanks, which have no place
            ):
                self.top = tree.children(ancestor)[branch]
                self._conditions.append(question.condition(branch))
        within = fit.reaching(self.top)
        if tree.settings.by_hand:  # a test row's colour would tell its answer
            within = within & ~fit.document.is_test
        self._has_place = within & ~x.blanks & ~y.blanks
        self.rows = np.flatnonzero(self._has_place)
        self._unplotted = int(np.count_nonzero(within)) - len(self.rows)
        self._thinning = len(self.rows) // most_points + 1
        self.rows = self.rows[:: self._thinning]
        self.selected = self._region_of(selected)
        self.regions, queue = [], [self._region_of(self.top)]
        self._parted: list[Region] = []
        for region in queue:
            if self._is_drawable(region.node) and len(queue) < _MOST_REGIONS:
                queue.extend(self._parts(region))
                self._parted.append(region)
            else:
                self.regions.append(region)

    @cached_property
    def is_elsewhere(self) -> Mask:
        """Rows whose own values in the held columns take them to a leaf that is not drawn."""
        tree, nodes = self.fit.tree, [region.node for region in self.regions]
        is_drawn = np.zeros(len(tree), np.bool_)
        is_drawn[nodes] = True
        if not (self.held and self.is_complete):
            is_drawn[:] = True
        return ~is_drawn[self.fit.leaf_of_row]

    @cached_property
    def is_complete(self) -> bool:
        """Whether every region is a leaf's."""
        return all(self.fit.tree.is_leaf[region.node] for region in self.regions)

    def boundaries(self, *, is_across: bool) -> list[Boundary]:
        """The first few thresholds on one axis, from the root down, each of them once.

        An axis of categories has none: its cuts fall between names that it shows already.
        """
        column, found = self.x if is_across else self.y, dict[float, Boundary]()
        for region in () if column.category_count else self._parted[:_MOST_BOUNDARIES]:
            question = self.fit.tree.question(region.node)
            own, other = (region.x, region.y) if is_across else (region.y, region.x)
            if (
                isinstance(question, CutQuestion)
                and question.column == column.id
                and (place := question.cut_at) is not None
                and own[0] < place < own[1]
            ):
                begins = min(other[0], found[place].begins) if place in found else other[0]
                found[place] = Boundary(place, column.scale.text(question.place), begins)
        return list(found.values())

    def predictions(self, places: int | None = None) -> dict[int, str]:
        """By leaf, as its card has it."""
        tree = self.fit.tree
        leaves = [region.node for region in self.regions if tree.is_leaf[region.node]]
        if not tree.is_regression:
            return {leaf: tree.classes[tree.labels[leaf]] for leaf in leaves}
        return {leaf: amount(tree.means.item(leaf), places) for leaf in leaves}

    def region_at(self, x: float, y: float) -> Region | None:
        """The one that holds this point."""
        return next((region for region in self.regions if region.holds(x, y)), None)

    def at(self, rows: Ints) -> tuple[Floats, Floats]:
        """These rows' places, across and up. Those of one category are scattered about it."""
        x, y = (
            column.values[rows] + spread * (self.fit.table.row_ids[rows] * stride % 1 - 0.5)
            if (spread := column.scale.spread)
            else column.values[rows]
            for column, stride in zip((self.x, self.y), _EVEN_STRIDES, strict=True)
        )
        return x, y

    @property
    def spans(self) -> list[tuple[float, float]]:
        """Of each whole column, so that the axes stay put from node to node."""
        return [span_of(column, self.case) for column in (self.x, self.y)]

    @property
    def case_at(self) -> tuple[float | None, float | None]:
        """A typed case's place, across and up, as far as it has one."""
        return place_of(self.case, self.x), place_of(self.case, self.y)

    def among(self, row_ids: Ints) -> Ints:
        """The rows with these ids that have a place, even if they are too many to be drawn."""
        return np.flatnonzero(self.fit.table.mask_of(row_ids) & self._has_place)

    def by_class(self, rows: Ints) -> list[tuple[int, Ints]]:
        """Each class's colour, with those of the rows that have it."""
        labels = self.fit.tree.data.labels[rows]
        return [(place, rows[labels == label]) for label, place in enumerate(self.fit.colours)]

    def outnumbered(self, rows: Ints) -> Mask:
        """Which of these rows share their spot with more rows of another class."""
        x, y = self.at(rows)
        spots, spot_of = np.unique(x + 1j * y, return_inverse=True)
        if len(spots) == len(rows) or self.fit.tree.is_regression:
            return np.zeros(len(rows), np.bool_)
        labels, width = self.fit.tree.data.labels[rows], len(self.fit.tree.classes) + 1
        pairs = spot_of * width + labels + 1  # a case to predict has -1
        alike, most = np.bincount(pairs)[pairs], np.zeros(len(spots), np.intp)
        np.maximum.at(most, spot_of, alike)
        is_outnumbered: Mask = alike < most[spot_of]
        return is_outnumbered

    def by_value(self, rows: Ints) -> list[tuple[float, Ints]]:
        """Positions along the value scale, each with the rows whose target is nearest to it."""
        data = self.fit.tree.data
        shades = np.rint(data.value_positions(data.values[rows]) * _SHADES)
        return [(shade / _SHADES, rows[shades == shade]) for shade in range(_SHADES + 1)]

    def names(self, rows: Ints) -> dict[tuple[float, float], str]:
        """Rows on one spot share a caption."""
        spots: dict[tuple[float, float], list[str]] = {}
        for row, x, y in zip(rows.tolist(), *self.at(rows), strict=True):
            spots.setdefault((x, y), []).append(self.fit.table.row_name(row))
        return {spot: in_a_row(names) for spot, names in spots.items()}

    def sureness(self, node: int) -> float:
        """How far a node's label leads: from 0, an even mix, to 1."""
        tree = self.fit.tree
        return float(sureness_of(tree.decisions.shares[node], len(tree.classes)))

    def nudged(self, row: int, across: int, up: int) -> dict[int, str]:
        """The row's cells after one press of an arrow key."""
        typed = {}
        for column, by, (low, high) in zip((self.x, self.y), (across, up), self.spans, strict=True):
            step = max((high - low) / 50, column.least_step) or 1.0
            moved = column.entry_near(column.values[row] + by * step, step)
            typed[column.id] = moved if by else column.shown(row)
        return typed

    @property
    def note(self) -> str:
        """What the plane leaves out."""
        tree, parts = self.fit.tree, []
        if self.top:
            conditions = listed(self._conditions, most=3)
            parts.append(
                tr(
                    "Only the rows of {node} ({conditions}).",
                    node=node_name(self.top),
                    conditions=conditions,
                )
            )
        unfinished = [region.node for region in self.regions if not tree.is_leaf[region.node]]
        if unfinished:
            names = listed(
                list(dict.fromkeys(tree.column(node).name for node in unfinished)), most=3
            )
            parts.append(tr("Hatched: the tree goes on to ask about {columns}.", columns=names))
        if self.is_elsewhere[self.rows].any():
            parts.append(tr("Faint rows differ there, and reach other leaves of the one tree."))
        if self.case_at != (None, None):
            parts.append(tr("Dashes mark the typed case."))
        if self._unplotted:
            parts.append(
                tr_n(
                    "{count} row with a blank left out.",
                    "{count} rows with a blank left out.",
                    self._unplotted,
                )
            )
        if self._thinning > 1:
            parts.append(tr("One row in {count} is drawn.", count=self._thinning))
        return sentences(*parts)

    def _is_drawable(self, node: int) -> bool:
        question = self.fit.tree.question(node)
        if question is None or question.column in self.held:
            return question is not None
        return question.is_cut and question.column in (self.x.id, self.y.id)

    def _region_of(self, node: int) -> Region:
        region = Region(0)
        for child in self.fit.tree.lineage(node)[1:]:
            parts = self._parts(region) if self._is_drawable(region.node) else []
            region = next((p for p in parts if p.node == child), replace(region, node=child))
        return region

    def _parts(self, region: Region) -> list[Region]:
        tree, node = self.fit.tree, region.node
        question, children = tree.question(node), tree.children(node)
        if question is not None and question.column in self.held:
            row = np.array([self.held[question.column]])
            column = tree.column(node) if self.case is None else self.case.column(question.column)
            branch = question.branches(column, row).item()
            branch = tree.largest_branch(node) if branch == UNSEEN else branch
            return [replace(region, node=children[branch])]
        if question is None or question.cut_at is None:
            return [replace(region, node=children[1])]  # a plotted value is never blank
        below, above = children[question.low_branch], children[1 - question.low_branch]
        x, y, is_across = region.x, region.y, question.column == self.x.id
        low, high = x if is_across else y
        cut = min(max(question.cut_at, low), high)  # a pinned one may part only the blanks
        if is_across:
            return [Region(below, (x[0], cut), y), Region(above, (cut, x[1]), y)]
        return [Region(below, x, (y[0], cut)), Region(above, x, (cut, y[1]))]

"""The smallest change to one value of a case that alters what the tree predicts for it.

Only a column that is asked about on the case's path can alter anything. A change to a number, a
date or an ordered category is measured in standard deviations of its column. Another category, or a
value in place of a blank, counts as one, as the two values of an even 0/1 column do. Making a value
blank is the last resort.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf, isfinite
from typing import NamedTuple

import numpy as np

from core.explain import node as about
from core.language import Message, tr
from core.table.columns import CategoryColumn, CutColumn
from core.table.columns.base import BaseColumn
from core.table.columns.categories import category_text
from core.table.columns.cuts import BOTTOM, TOP, Cut, CutQuestion
from core.table.table import Table
from core.tree.tree import Tree
from core.words import quoted

_OF_LABEL = Message("{column} {old} → {new} would make it {prediction}.")
_OF_MEAN = Message("{column} {old} → {new} would make the prediction {prediction}.")


@dataclass(frozen=True)
class Alteration:
    """A change to one value, and the prediction that it leads to."""

    column: BaseColumn
    entry: str  # to type in its place: for a number, the table's nearest that would do
    wording: str  # of all the new values that would do
    distance: float
    prediction: str


class _Stretch(NamedTuple):
    """The values between two cuts, which all get one prediction."""

    low: Cut
    high: Cut
    prediction: str


def nearest_change(tree: Tree, case: Table) -> Alteration | None:
    """None if no change to one value would do. Of equals, the column that is asked first wins."""
    leaf = int(tree.route(np.arange(1), case)[0])
    now, found = about.prediction(tree, leaf), list[Alteration]()
    for column in dict.fromkeys(tree.column(node) for node in tree.lineage(leaf)[:-1]):
        others = [""]
        if isinstance(column, CategoryColumn):
            others = [*column.categories, ""]
        else:
            found += _other_places(tree, case, column, now)
        for entry, other in zip(others, _leaves(tree, case, column, others), strict=True):
            if (prediction := about.prediction(tree, other)) != now:
                wording, distance = _value_text(column, entry), _distance(tree, case, column, entry)
                found.append(Alteration(column, entry, wording, distance, prediction))
    return min(found, key=lambda one: one.distance, default=None)


def change_text(tree: Tree, case: Table, change: Alteration | None) -> str:
    """As in "visits 2 → above 3 would make it stay."."""
    if change is None and tree.is_regression:
        return tr("No change to one value would alter the prediction.")
    if change is None:
        return tr("No change to one value would alter the label.")
    return (_OF_MEAN if tree.is_regression else _OF_LABEL)(
        column=change.column.name,
        old=_value_text(change.column, case.column(change.column.id).shown(0)),
        new=change.wording,
        prediction=change.prediction,
    )


def _leaves(tree: Tree, case: Table, column: BaseColumn, entries: Sequence[str]) -> list[int]:
    """Where the case lands with each of these entries in the column."""
    rows = np.arange(len(entries))
    copies = case.keeping(np.zeros_like(rows)) if len(rows) > 1 else case
    copies = copies.replacing(copies.column(column.id).with_cells(rows, entries))
    return list(tree.route(rows, copies).tolist())


def _distance(tree: Tree, case: Table, column: BaseColumn, category: str) -> float:
    """From the case's own category; along an order, as far as the cut before the other."""
    if not category:
        return inf
    if not isinstance(column, CutColumn):
        return 1
    own = column.scale.place_of(case.column(column.id).shown(0))
    if own is None:
        return 1
    spread = float(np.nanstd(column.values[tree.rows(0)])) or 1.0
    return (abs(column.scale.read(category) - own) - 0.5) / spread


def _other_places(tree: Tree, case: Table, column: CutColumn, now: str) -> Iterator[Alteration]:
    """The nearest on each side of the case's value, or for a blank, of the column's median."""
    values = column.values[tree.rows(0)]
    values = values[~np.isnan(values)]
    scale = column.scale
    own = scale.place_of(case.column(column.id).shown(0))
    start = float(np.quantile(values, 0.5, method="lower") if own is None else own)
    unit = float(np.abs(values).max()) or 1.0  # or squares of huge numbers would overflow
    spread = float((values / unit).std()) or 1.0
    for is_upward in (False, True):
        stretches = _stretches(tree, case, column, start, is_upward=is_upward)
        runs = groupby(stretches, key=lambda one: one.prediction)
        run = next((list(run) for prediction, run in runs if prediction != now), None)
        if run is None:
            continue
        low, high = min(one.low for one in run), max(one.high for one in run)
        edge = min(max(start, scale.after(low.last_low)), high.last_low)
        inside = values[(low.last_low < values) & (values <= high.last_low)]
        entry = inside[np.abs(inside / unit - edge / unit).argmin()] if len(inside) else edge
        distance = 1 if own is None else abs(edge / unit - start / unit) / spread
        wording = scale.values_text(low, high)
        yield Alteration(column, scale.entry(entry), wording, distance, run[0].prediction)


def _stretches(
    tree: Tree, case: Table, column: CutColumn, value: float, *, is_upward: bool
) -> Iterator[_Stretch]:
    """Each leaf's, from the one that has this value, crossing one threshold at a time."""
    while isfinite(value):
        (leaf,) = _leaves(tree, case, column, [column.entry(column.scale.entry(value))])
        cuts = [
            question.cut
            for _, question, _ in tree.turns(leaf)
            if question.column == column.id and isinstance(question, CutQuestion)
        ]
        low = max((cut for cut in cuts if cut.last_low < value), default=BOTTOM)
        high = min((cut for cut in cuts if cut.last_low >= value), default=TOP)
        yield _Stretch(low, high, about.prediction(tree, leaf))
        value = column.scale.after(high.last_low) if is_upward else low.last_low


def _value_text(column: BaseColumn, entry: str) -> str:
    """A category is quoted, since it may itself read "under 100"."""
    is_category = entry and isinstance(column, CategoryColumn)
    return quoted(entry) if is_category else category_text(entry or None)

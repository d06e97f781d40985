"""The smallest change to one value of a case that alters what the tree predicts for it.

Only a column that is asked about on the case's path can alter anything. A number's change is
measured in standard deviations of its column. Another category, or a value in place of a blank,
counts as one, as the two values of an even 0/1 column do. Making a value blank is the last resort.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf, isfinite, nextafter
from typing import NamedTuple

import numpy as np

from core.explain import node as about
from core.language import Message, tr
from core.table.columns import Column, NumberColumn
from core.table.columns.categories import category_text
from core.table.table import Table
from core.tree.tree import Tree
from core.words import exact, in_full, quoted

_OF_LABEL = Message("{column} {old} → {new} would make it {prediction}.")
_OF_MEAN = Message("{column} {old} → {new} would make the prediction {prediction}.")


@dataclass(frozen=True)
class Alteration:
    """A change to one value, and the prediction that it leads to."""

    column: Column
    entry: str  # to type in its place: for a number, the table's nearest that would do
    wording: str  # of all the new values that would do
    distance: float
    prediction: str


class _Stretch(NamedTuple):
    """The numbers above `low` and up to `high`, which all get one prediction."""

    low: float
    high: float
    prediction: str


def nearest_change(tree: Tree, case: Table) -> Alteration | None:
    """None if no change to one value would do. Of equals, the column that is asked first wins."""
    leaf = int(tree.route(np.arange(1), case)[0])
    now, found = about.prediction(tree, leaf), list[Alteration]()
    for column in dict.fromkeys(tree.column(node) for node in tree.lineage(leaf)[:-1]):
        others = [""]
        if isinstance(column, NumberColumn):
            found += _other_numbers(tree, case, column, now)
        else:
            others = [*column.as_categories.categories, ""]
        for entry, other in zip(others, _leaves(tree, case, column, others), strict=True):
            if (prediction := about.prediction(tree, other)) != now:
                wording = _value_text(column, entry)
                found.append(Alteration(column, entry, wording, 1 if entry else inf, prediction))
    return min(found, key=lambda one: one.distance, default=None)


def change_text(tree: Tree, case: Table, change: Alteration | None) -> str:
    """As in "visits 2 → above 3 would make it stay."."""
    if change is None and tree.is_regression:
        return tr("No change to one value would alter the prediction.")
    if change is None:
        return tr("No change to one value would alter the label.")
    return (_OF_MEAN if tree.is_regression else _OF_LABEL)(
        column=change.column.name,
        old=_value_text(change.column, case.column(change.column.id).text(0)),
        new=change.wording,
        prediction=change.prediction,
    )


def _leaves(tree: Tree, case: Table, column: Column, entries: Sequence[str]) -> list[int]:
    """Where the case lands with each of these entries in the column."""
    rows = np.arange(len(entries))
    copies = case.keeping(np.zeros_like(rows)) if len(rows) > 1 else case
    copies = copies.replacing(copies.column(column.id).with_cells(rows, entries))
    return list(tree.route(rows, copies).tolist())


def _other_numbers(tree: Tree, case: Table, column: NumberColumn, now: str) -> Iterator[Alteration]:
    """The nearest on each side of the case's number, or for a blank, of the column's median."""
    values = column.values[tree.rows(0)]
    values = values[~np.isnan(values)]
    own = case.column(column.id).text(0)
    start = float(own or np.quantile(values, 0.5, method="lower"))
    unit = float(np.abs(values).max()) or 1.0  # or squares of huge numbers would overflow
    spread = float((values / unit).std()) or 1.0
    for is_upward in (False, True):
        stretches = _stretches(tree, case, column, start, is_upward=is_upward)
        runs = groupby(stretches, key=lambda one: one.prediction)
        run = next((list(run) for prediction, run in runs if prediction != now), None)
        if run is None:
            continue
        low, high = min(one.low for one in run), max(one.high for one in run)
        edge = min(max(start, nextafter(low, inf)), high)
        inside = values[(low < values) & (values <= high)]
        entry = inside[np.abs(inside / unit - edge / unit).argmin()] if len(inside) else edge
        distance = abs(edge / unit - start / unit) / spread if own else 1
        yield Alteration(column, exact(entry), _range_text(low, high), distance, run[0].prediction)


def _stretches(
    tree: Tree, case: Table, column: Column, value: float, *, is_upward: bool
) -> Iterator[_Stretch]:
    """Each leaf's, from the one that has this value, crossing one threshold at a time."""
    while isfinite(value):
        (leaf,) = _leaves(tree, case, column, [exact(value)])
        cuts = [
            question.cut_at
            for _, question, _ in tree.turns(leaf)
            if question.column == column.id and question.cut_at is not None
        ]
        low = max((cut for cut in cuts if cut < value), default=-inf)
        high = min((cut for cut in cuts if cut >= value), default=inf)
        yield _Stretch(low, high, about.prediction(tree, leaf))
        value = nextafter(high, inf) if is_upward else low


def _value_text(column: Column, entry: str) -> str:
    """A category is quoted, since it may itself read "under 100"."""
    return quoted(entry) if entry and not column.holds_amounts else category_text(entry or None)


def _range_text(low: float, high: float) -> str:
    if low == -inf:
        return tr("any number") if high == inf else tr("{high} or less", high=in_full(high))
    if high == inf:
        return tr("above {low}", low=in_full(low))
    return tr("above {low} (up to {high})", low=in_full(low), high=in_full(high))

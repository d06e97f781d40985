"""How a column's values are spread, and the target among them: the small chart in its header."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from core.arrays import NO_ROWS, Floats, Ints
from core.document.document import Document
from core.language import tr, tr_n
from core.table.columns import CategoryColumn, Column, CutColumn, NumberColumn
from core.words import in_a_row

MOST_BARS = 12
_FEWEST_BINS = 5


class Bar(NamedTuple):
    """The rows of one value, or of one stretch of values."""

    label: str
    rows: int
    height: float  # as a share of the tallest bar's
    mix: Sequence[tuple[int, float]] = ()  # each class's colour and share; the rest have none
    value: float | None = None  # for regression: where its mean target is on the colour scale


class Distributions:
    """Each column's bars are worked out when first asked for, and kept until the target changes."""

    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Column, list[Bar]] = WeakKeyDictionary()
        self._basis: object = None
        self._value_range: tuple[float, float] | None = None

    def bars(self, document: Document, column: Column) -> list[Bar]:
        """From the lowest value. Blanks have no bar."""
        self._follow(document)
        if column not in self._known:
            self._known[column] = _bars(document, column, self._value_range)
        return self._known[column]

    def _follow(self, document: Document) -> None:
        """Forget the bars if what colours them has changed."""
        basis = (document.table.target, document.colours, document.settings.is_regression)
        if basis != self._basis:
            self._basis, self._value_range = basis, _value_range(document)
            self._known.clear()


def bars_in_words(bars: Sequence[Bar]) -> str:
    """As in "Bus: 4 rows, Car: 1 row"."""
    return in_a_row(
        tr_n("{value}: {count} row", "{value}: {count} rows", bar.rows, value=bar.label)
        for bar in bars
        if bar.rows
    )


def _value_range(document: Document) -> tuple[float, float] | None:
    """The ends of the colour scale, for regression."""
    target = document.table.target
    if not (document.settings.is_regression and isinstance(target, NumberColumn)):
        return None
    values = target.values[~target.blanks]
    return (float(values.min()), float(values.max())) if len(values) else None


def _bars(document: Document, column: Column, value_range: tuple[float, float] | None) -> list[Bar]:
    target, counted = document.table.target, ~column.blanks
    rows: Ints | slice = slice(None) if counted.all() else np.flatnonzero(counted)
    if not counted.any():
        return []
    if column is target and document.classes:
        column = column.as_categories
    if isinstance(column, CategoryColumn):
        bins, labels = _by_category(column, rows)
    else:
        bins, labels = _by_stretch(column, rows)
    counts = np.bincount(bins, minlength=len(labels))
    bars = [
        Bar(label, count, count / int(counts.max()))
        for label, count in zip(labels, counts.tolist(), strict=True)
    ]
    if target is None:
        return bars
    if target.blanks.any():
        bins, rows = bins[~target.blanks[rows]], np.flatnonzero(counted & ~target.blanks)
    if colours := list(document.colours.values()):
        pairs = bins * len(colours) + target.as_categories.codes[rows]
        by_class = np.bincount(pairs, minlength=len(bars) * len(colours)).reshape(len(bars), -1)
        return [
            bar._replace(mix=[(colours[k], own[k] / bar.rows) for k in np.flatnonzero(own)])
            for bar, own in zip(bars, by_class, strict=True)
        ]
    if value_range is None or not isinstance(target, NumberColumn):
        return bars
    sums = np.bincount(bins, _positions(target.values[rows], *value_range), len(bars)).tolist()
    known = np.bincount(bins, minlength=len(bars)).tolist()
    return [
        bar._replace(value=total / count) if count else bar
        for bar, total, count in zip(bars, sums, known, strict=True)
    ]


def _positions(values: Floats, low: float, high: float) -> Floats:
    """0 at `low` and 1 at `high`. In halves, so that the widest range does not overflow."""
    return (values / 2 - low / 2) / (high / 2 - low / 2 or 1.0)


def _by_category(column: CategoryColumn, rows: Ints | slice) -> tuple[Ints, list[str]]:
    """Of too many, an ordered column's neighbours share bars, and another's rarest share one."""
    names, codes = column.categories, column.codes[rows]
    if len(names) <= MOST_BARS:
        return codes, list(names)
    if column.is_cut:
        each = -(-len(names) // MOST_BARS)
        runs = (names[start : start + each] for start in range(0, len(names), each))
        return codes // each, [_stretch(run[0], run[-1]) for run in runs]
    commonest = np.argsort(-np.bincount(codes, minlength=len(names)), kind="stable")
    kept, bar_of = commonest[: MOST_BARS - 1], np.full(len(names), MOST_BARS - 1)
    bar_of[kept] = np.arange(len(kept))
    return bar_of[codes], [*(names[code] for code in kept), tr("all others")]


def _by_stretch(column: CutColumn, rows: Ints | slice) -> tuple[Ints, list[str]]:
    """A few whole numbers have a bar each. Other values fall into stretches of equal length."""
    values, text = column.values[rows], column.scale.rough_text
    low, high = float(values.min()), float(values.max())
    if low == high or (high - low < MOST_BARS and np.array_equal(values, np.floor(values))):
        labels = [column.scale.text(low + step) for step in range(int(high - low) + 1)]
        return (values - low).astype(NO_ROWS.dtype), labels
    count = min(max(isqrt(len(values)), _FEWEST_BINS), MOST_BARS)
    bins = np.minimum((_positions(values, low, high) * count).astype(NO_ROWS.dtype), count - 1)
    edges = [text(low * (1 - step / count) + high * (step / count)) for step in range(count + 1)]
    return bins, [_stretch(*ends) for ends in pairwise(edges)]


def _stretch(low: str, high: str) -> str:
    return low if low == high else tr("{low} to {high}", low=low, high=high)

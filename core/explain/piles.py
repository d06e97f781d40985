"""A node's rows as piles of dots: along a column that is cut, or one pile for each category."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.explain.asking import Asking
from core.explain.cards import Tint
from core.fit import Fit
from core.table.columns import CutColumn


class Pile(NamedTuple):
    """A run of the sorted rows."""

    start: int
    end: int
    share: float = 0.0  # how far along the line it stands, from 0 to 1

    @property
    def size(self) -> int:
        """How many rows it has."""
        return self.end - self.start


class Piles:
    """Rows in the order of some key, so that any run of them can be turned into dots."""

    def __init__(self, fit: Fit, rows: Ints, keys: Floats | Ints) -> None:
        order = np.argsort(keys)
        self._fit, self._keys = fit, keys[order]
        self._targets = (fit.data.values if fit.tree.is_regression else fit.data.labels)[
            rows[order]
        ]
        self._known: dict[tuple[Pile, int], list[Tint]] = {}

    def dots(self, pile: Pile, rows_per_dot: int) -> list[Tint]:
        """Class by class, or from the lowest target up. Fewer dots than rows keep the shares."""
        if (pile, rows_per_dot) not in self._known:
            count = ceil(pile.size / rows_per_dot)
            evenly = ((np.arange(count) + 0.5) * pile.size / count).astype(np.int64)
            targets = np.sort(self._targets[pile.start : pile.end])[evenly]
            if self._fit.tree.is_regression:
                positions = self._fit.data.value_positions(targets.astype(np.float64))
                dots = [Tint(position=one) for one in positions.round(2).tolist()]
            else:
                dots = [Tint(self._fit.colours[label]) for label in targets.tolist()]
            self._known[pile, rows_per_dot] = dots
        return self._known[pile, rows_per_dot]

    @cached_property
    def _starts(self) -> Ints:
        """Where each run of one key starts."""
        is_new = self._keys[1:] != self._keys[:-1]
        return np.flatnonzero(np.r_[True, is_new][: len(self._keys)])

    def _from(self, starts: Ints, shares: Floats) -> list[Pile]:
        ends = np.append(starts, len(self._keys))[1:]
        return list(map(Pile, starts.tolist(), ends.tolist(), shares.tolist()))


class CategoryPiles(Piles):
    """One pile for each of the `Asking.categories`."""

    def __init__(self, fit: Fit, asking: Asking) -> None:
        super().__init__(fit, asking.rows, asking.column.ordering.ranks[asking.rows])
        self.each = self._from(self._starts, np.zeros(len(self._starts)))
        self.largest = max(pile.size for pile in self.each)


class LinePiles(Piles):
    """The rows that are not blank, from the lowest value to the highest."""

    def __init__(self, fit: Fit, asking: Asking) -> None:
        assert isinstance(asking.column, CutColumn)
        super().__init__(fit, asking.filled_rows, asking.column.values[asking.filled_rows])
        self.scale, self.span = asking.column.scale, asking.span
        self._shares = self.shares_of(self._keys[self._starts])
        self.value_count = len(self._starts)
        self.least_gap = float(np.diff(self._shares).min(initial=1))  # between two values' shares

    def shares_of(self, places: Floats | Ints) -> Floats:
        """How far along the line these lie: 0 at the lowest row, and 1 at the highest."""
        low, high = self.span
        if low == high:
            return np.asarray(0.5 + np.sign(places - low))
        # Halved first, so that the width of the widest range is still a float.
        return np.asarray((places / 2 - low / 2) / (high / 2 - low / 2 or 1))

    def share_of(self, place: float) -> float:
        """`shares_of`, for one place."""
        with np.errstate(over="ignore"):
            return float(self.shares_of(np.array([place]))[0])

    def place_at(self, share: float) -> float:
        """The reverse of `share_of`, kept within the rows."""
        share = min(max(share, 0), 1)
        return self.span[0] * (1 - share) + self.span[1] * share

    def by_value(self) -> list[Pile]:
        """One pile for each different value."""
        return self._from(self._starts, self._shares)

    def binned(self, least_width: float) -> list[Pile]:
        """Evenly spaced piles, at least this share of the line apart."""
        # Each takes as many possible values as the next, or whole numbers would pile up in spikes.
        gap = max(self.least_gap, least_width / 1000)
        width = gap * ceil(least_width / gap)
        bins, firsts = np.unique((self._shares + gap / 2) // width, return_index=True)
        return self._from(self._starts[firsts], bins * width + (width - gap) / 2)

    def parted(self, piles: list[Pile], cut_at: float) -> tuple[list[Pile], list[Pile]]:
        """The piles below a cut and those above. One that it runs through becomes two."""
        at = int(np.searchsorted(self._keys, cut_at, "right"))
        return (
            [pile._replace(end=min(pile.end, at)) for pile in piles if pile.start < at],
            [pile._replace(start=max(pile.start, at)) for pile in piles if pile.end > at],
        )

    def ticks(self, most: int) -> dict[float, str]:
        """Labels for the line, by their share of it."""
        low, high = self.span
        named = self.scale.ticks(low, high, most)
        if named is None:
            is_few = self.value_count <= most and self.least_gap * most >= 0.8
            places = self._keys[self._starts].tolist() if is_few else _round(low, high, most)
            named = {place: self.scale.rough_text(place) for place in places}
        named = named or {place: self.scale.text(place) for place in self.span}
        return {self.share_of(place): text for place, text in named.items()}


def _round(low: float, high: float, most: int) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, with at most this many between the ends."""
    rough = high / most - low / most
    if rough < 1e-300:
        return []
    power = 10.0 ** np.floor(np.log10(rough))
    step = float(next(power * times for times in (1, 2, 5, 10) if power * times >= rough))
    return [step * times for times in range(ceil(low / step), int(high // step) + 1)]

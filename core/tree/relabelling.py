"""Which relabellings of one row lead to the same best question, without a search for each.

When a row of one class takes another, a cut's new cost depends only on the side that the row is
on. So two scans, with the class's lowest row relabelled and then its highest, serve all its rows.
"""

from collections.abc import Hashable, Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.progress import Progress
from core.table.ordering import BLANK_RANK, CLASS_MASK, RANK_SHIFT
from core.tree.kernels import state
from core.tree.node_search import NodeSearch

_ROWS_WORTH_SHARING = 4  # of one class
_CELLS_AT_ONCE = 1_000_000
_LOWEST, _HIGHEST, _BLANK = range(3)  # the rows that stand for their class in a cut column


class _Cuts(NamedTuple):
    """Every slot of every column that is cut, in tie order."""

    features: Ints
    last_low: Ints  # the rank on the low side


class Relabelling:
    """For one node, whose `NodeSearch` stays free for other searches."""

    def __init__(self, node: NodeSearch, progress: Progress) -> None:
        self._node, self._progress = node, progress
        search, self._rules = node.load()
        self._search = search._replace(keys=search.keys.copy(), total=search.total.copy())
        self._keys = self._search.keys
        self._labels = node.data.labels[node.rows]
        self._grouped: list[int] = np.flatnonzero(search.categories != state.IS_CUT).tolist()
        self._spans: dict[int, slice] = {}
        node.kernels.summarise(search, self._rules, 0, len(node.rows))
        last_lows, end = [np.zeros(0, np.int64)], 0
        for feature in np.flatnonzero(search.categories == state.IS_CUT).tolist():
            progress.check()
            slots = node.kernels.scan(search, self._rules, feature, 0, len(node.rows))[1]
            ranks = self._keys[feature] >> RANK_SHIFT
            last_lows.append(ranks.repeat(2 if ranks[-1] == BLANK_RANK else 1)[:slots])
            self._spans[feature], end = slice(end, end + slots), end + slots
        features = np.repeat(np.array([*self._spans], int), [*map(len, last_lows[1:])])
        self._cuts = _Cuts(features, np.concatenate(last_lows))
        self._costs = np.empty((3, end))

    def outcomes(self, own: int) -> Iterator[tuple[int, list[Hashable]]]:
        """Each other class, with a token for each row of class `own` if it took that one.

        Equal tokens mean the same best question, in any class. None says nothing.
        """
        places = np.flatnonzero(self._labels == own)
        others = (label for label in range(len(self._search.total)) if label != own)
        # A gain ratio is judged against every other column's gain, so no cut wins on its own.
        if self._rules.by_ratio or len(places) < _ROWS_WORTH_SHARING:
            for label in others:
                yield label, [None] * len(places)
            return
        ranks = self._node.ranks[:, places]
        at = [np.flatnonzero(keys & CLASS_MASK == own) for keys in self._keys]
        probes = {f: _stand_ins(self._keys[f], at[f]) for f in self._spans}
        groups = {f: np.unique(ranks[f], return_inverse=True)[1] for f in self._grouped}
        for f in self._grouped:  # a row of each category stands for the others
            firsts = np.unique(self._keys[f, at[f]] >> RANK_SHIFT, return_index=True)[1]
            probes[f] = at[f][firsts].tolist()
        for label in others:
            self._keys[-1, at[-1][0]] ^= own ^ label
            impurity, whole, weight = self._node.kernels.summarise(
                self._search, self._rules, 0, len(self._labels)
            )
            self._keys[-1, at[-1][0]] ^= own ^ label
            slack = state.TIE_TOLERANCE * impurity * weight
            bests = self._scan(probes, own ^ label)
            by_group = np.array([bests[f][groups[f]] for f in groups]).reshape(-1, len(places))
            yield label, self._tokens(ranks, by_group, whole - slack, slack, (own, label))

    def _scan(self, probes: dict[int, list[int]], change: int) -> dict[int, Floats]:
        """Fill `_costs`. Returns each grouped column's lowest cost for each of its probes."""
        scan, search, size = self._node.kernels.scan, self._search, len(self._labels)
        bests = {}
        for feature, places in probes.items():
            keys, span, found = self._keys[feature], self._spans.get(feature), []
            for line, place in enumerate(places):
                self._progress.check()
                keys[place] ^= change
                best, slots, _ = scan(search, self._rules, feature, 0, size)
                keys[place] ^= change
                found.append(best)
                if span:  # a column with no third probe has no blank row to read that line
                    self._costs[line : None if line else 1, span] = search.costs[:slots]
            if not span:
                bests[feature] = np.array(found)
        return bests

    def _tokens(
        self, ranks: Ints, by_group: Floats, to_beat: float, slack: float, change: tuple[int, int]
    ) -> list[Hashable]:
        # Whichever row it is, some cut costs no more than this, so few others can win.
        at_worst = self._costs.max(axis=0).min(initial=to_beat)
        near = np.flatnonzero(self._costs.min(axis=0) <= at_worst + slack)
        features, last_low = self._cuts.features[near], self._cuts.last_low[near, None]
        costs = self._costs[:, near, None]
        tokens: list[Hashable] = []
        step = _CELLS_AT_ONCE // (len(near) + 1) + 1
        for start in range(0, ranks.shape[1], step):
            self._progress.check()
            some = slice(start, start + step)
            own = ranks[features, some]
            on_high = np.where(own == BLANK_RANK, costs[_BLANK], costs[_HIGHEST])
            by_cut = np.where(own <= last_low, costs[_LOWEST], on_high)
            every = np.vstack([by_cut, by_group[:, some], np.full(own.shape[1], inf)])
            best = every.min(axis=0)
            is_level = every <= best + slack
            is_sure = best < to_beat  # without a gain, the node may ask nothing
            has_groups = is_level[len(near) :].any(axis=0)
            found = np.append(near, -1).take(is_level.argmax(axis=0), mode="clip").astype(object)
            found[has_groups | ~is_sure] = None
            for row in np.flatnonzero(has_groups & is_sure & (is_level.sum(axis=0) == 1)).tolist():
                feature = self._grouped[is_level[len(near) :, row].argmax()]
                found[row] = (feature, ranks.item(feature, start + row), *change)
            tokens += found.tolist()
        return tokens


def _stand_ins(keys: Ints, places: Ints) -> list[int]:
    """Of these places in a column's keys: the lowest, the highest that is filled, and any blank."""
    filled = int(np.searchsorted(keys[places], BLANK_RANK << RANK_SHIFT))
    ends = [places.item(0), places.item(filled - 1)]
    return ends if filled == len(places) else [*ends, places.item(-1)]

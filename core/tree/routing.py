"""Sending rows down a large tree a level at a time, which spares wording each node's question."""

from collections.abc import Iterable

import numpy as np

from core.arrays import Floats, Ints
from core.progress import heed_cancel
from core.table.columns import NumberColumn
from core.table.ordering import BLANK_RANK
from core.tree.dataset import Dataset
from core.tree.kernels import state


class Thresholds:
    """The thresholds that the search found in number columns, for all the nodes at once."""

    def __init__(self, data: Dataset, nodes: state.Nodes, but: Iterable[int]) -> None:
        """The nodes in `but` ask something else than the search recorded."""
        self._features, self._first_child = nodes["feature"].copy(), nodes["first_child"].copy()
        self._cuts = np.full(len(nodes), np.nan)
        is_plain = (nodes["stop"] == state.ASKS) & (nodes["high"] != BLANK_RANK)
        is_plain[list(but)] = False
        self.asked: list[int] = []
        for feature in np.unique(self._features[is_plain]).tolist():
            if isinstance(column := data.features[feature], NumberColumn):
                own, levels = is_plain & (self._features == feature), column.ordering.levels
                lows, highs = levels[nodes["low"][own]], levels[nodes["high"][own]]
                self._cuts[own] = column.cuts_between(lows, highs)
                self.asked.append(feature)
        self._lines = np.searchsorted(self.asked, self._features)

    def descend(self, cells: Floats) -> Ints:
        """Where each row stops: at a leaf, another kind of question, or a blank cell.

        `cells` is [place in `asked`, row].
        """
        nodes, going = np.zeros(cells.shape[1], np.int64), np.arange(cells.shape[1])
        while len(going := going[~np.isnan(self._cuts[nodes[going]])]):
            heed_cancel()
            values = cells[self._lines[nodes[going]], going]
            is_filled = ~np.isnan(values)
            going, at = going[is_filled], nodes[going[is_filled]]
            nodes[going] = self._first_child[at] + (values[is_filled] > self._cuts[at])
        return nodes

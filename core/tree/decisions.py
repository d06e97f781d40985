"""From counts to labels. Everything that shows, scores or explains a label reads it from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.progress import heed_cancel
from core.tree.costs import Costs
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.ties import TieKind, TieRule


def merits(counts: Ints | Floats, costs: Costs, classes: tuple[str, ...]) -> Ints | Floats:
    """The labelling rule: [node, class], where a node's label is its class of greatest merit.

    That is the class of least total cost, which with equal costs is the majority.
    """
    return -(counts @ costs.in_whole_numbers(classes)) if costs.apply_to(classes) else counts


class Reason(Enum):
    """Why a node has its label."""

    PURE = auto()
    LARGEST_SHARE = auto()
    NOT_THE_LARGEST = auto()  # the rule ranks it above a commoner class
    BY_HAND = auto()
    AS_ITS_PARENT = auto()  # an empty leaf
    # The rest settle a tie.
    FIRST = auto()
    LAST = auto()
    PREFERRED = auto()
    FIRST_AS_PREFERRED_IS_OUT = auto()
    AHEAD_IN_ANCESTOR = auto()
    FIRST_AS_NO_ANCESTOR_TELLS = auto()


@dataclass(frozen=True)
class Decision:
    """One node's label. Classes are places in the class order."""

    label: int
    count: int  # of the node's rows that have the label
    share: float
    reason: Reason
    tied: tuple[int, ...]  # the classes that were level, if there were several
    ancestor: int  # the node that settled the tie, for AHEAD_IN_ANCESTOR


class Decisions:
    """Every node's label, as arrays by node. Index it for one node's `Decision`."""

    def __init__(
        self,
        counts: Ints | Floats,
        parents: Ints,
        classes: tuple[str, ...],
        rule: TieRule,
        costs: Costs,
        by_hand: Mapping[int, int],
    ) -> None:
        """`by_hand` has the labels that the user chose, by node."""
        self._counts, self._rule, self._classes = counts, rule, classes
        self._by_hand = by_hand
        self._is_empty: Mask = counts.sum(axis=1) == 0
        self._vectors = np.where(self._is_empty[:, None], counts[parents], counts)
        heed_cancel()
        ranking = merits(self._vectors, costs, classes)
        best = ranking.max(axis=1, keepdims=True)
        if counts.dtype.kind == "f":  # a forest's sums of shares, with their rounding noise
            best = best - TIE_TOLERANCE * abs(best)
        self._level: Mask = np.asarray(ranking >= best, np.bool_)
        self._settled_by = np.full(len(counts), -1)
        left = self._level.copy()
        if rule.kind is TieKind.PARENT:
            self._narrow_by_ancestors(left, ranking, parents)
        self.labels: Ints = left.argmax(axis=1)
        if rule.kind is TieKind.LAST:
            self.labels = len(classes) - 1 - left[:, ::-1].argmax(axis=1)
        if rule.kind is TieKind.PREFER and rule.preferred in classes:
            preferred = classes.index(rule.preferred)
            self.labels[left[:, preferred]] = preferred
        self.labels_by_rule: Ints = self.labels.copy()  # as if none were chosen by hand
        self.labels[list(by_hand)] = list(by_hand.values())

    @cached_property
    def rows_right(self) -> Ints:
        """How many of each node's rows have its label."""
        return np.asarray(self._counts[np.arange(len(self.labels)), self.labels], np.int64)

    @cached_property
    def shares(self) -> Floats:
        """Each node's probability for its own label."""
        own = self._vectors[np.arange(len(self.labels)), self.labels]
        return np.asarray(own / self._vectors.sum(axis=1))

    def __getitem__(self, node: int) -> Decision:
        level = [label for label, is_level in enumerate(self._level[node].tolist()) if is_level]
        is_by_rule = node not in self._by_hand and not self._is_empty[node]
        tied = tuple(level) if len(level) > 1 and is_by_rule else ()
        return Decision(
            label=self.labels.item(node),
            count=self.rows_right.item(node),
            share=self.shares.item(node),
            reason=self._tie_reason(node) if tied else self._plain_reason(node),
            tied=tied,
            ancestor=self._settled_by.item(node),
        )

    def _plain_reason(self, node: int) -> Reason:
        if node in self._by_hand:
            return Reason.BY_HAND
        if self._is_empty[node]:
            return Reason.AS_ITS_PARENT
        if self.shares[node] == 1:
            return Reason.PURE
        is_largest = self.rows_right[node] == max(self._counts[node].tolist())
        return Reason.LARGEST_SHARE if is_largest else Reason.NOT_THE_LARGEST

    def _tie_reason(self, node: int) -> Reason:
        match self._rule.kind:
            case TieKind.PREFER if self._classes[self.labels[node]] == self._rule.preferred:
                return Reason.PREFERRED
            case TieKind.PREFER:
                return Reason.FIRST_AS_PREFERRED_IS_OUT
            case TieKind.PARENT if self._settled_by[node] >= 0:
                return Reason.AHEAD_IN_ANCESTOR
            case TieKind.PARENT:
                return Reason.FIRST_AS_NO_ANCESTOR_TELLS
        return Reason.LAST if self._rule.kind is TieKind.LAST else Reason.FIRST

    def _narrow_by_ancestors(self, left: Mask, ranking: Ints | Floats, parents: Ints) -> None:
        """Keep of the tied classes those ahead in the parent, and so on up, until one is left."""
        nodes = ancestors = np.flatnonzero(left.sum(axis=1) > 1)
        while (goes_on := (self._settled_by[nodes] < 0) & (ancestors > 0)).any():
            nodes, ancestors = nodes[goes_on], parents[ancestors[goes_on]]
            contest = np.where(left[nodes], ranking[ancestors], ranking.min() - 1)
            left[nodes] = contest == contest.max(axis=1, keepdims=True)
            self._settled_by[nodes] = np.where(left[nodes].sum(axis=1) == 1, ancestors, -1)

"""The training rows as sets of bits, and what can be told of a set without any question."""

from functools import cached_property

import numpy as np

from core.arrays import Ints, Mask
from core.tree.best.effort import Effort
from core.tree.best.plan import Plan, Rows
from core.tree.dataset import Dataset


def bits_of(mask: Mask) -> Rows:
    """The set of the rows that are marked."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class Training:
    """Bit i of a set stands for the table's row `rows[i]`."""

    def __init__(self, data: Dataset, rows: Ints, effort: Effort) -> None:
        self.data, self.rows, self.effort = data, rows, effort
        self.all: Rows = (1 << len(rows)) - 1
        present, self.labels = np.unique(data.labels[rows], return_inverse=True)
        self.classes = [bits_of(self.labels == label) for label in range(len(present))]
        self.step_cost = 4 + len(rows) * (len(present) + 2) // 3_000  # of handling one set

    def places(self, rows: Rows) -> Ints:
        """The numbers of a set's bits."""
        packed = np.frombuffer(rows.to_bytes(len(self.rows) // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, bitorder="little").view(np.bool_).nonzero()[0]

    def ranks(self, feature: int) -> Ints:
        """Each training row's rank in this feature."""
        self.effort.spend(len(self.rows) // 20)
        return self.data.orderings[feature].ranks[self.rows]

    def leaf(self, rows: Rows) -> Plan:
        """The tree that gives these rows their majority."""
        return Plan(rows.bit_count() - max([(rows & own).bit_count() for own in self.classes]), 1)

    def fewest_mistakes(self, rows: Rows, leaves: int) -> int:
        """A lower bound: equal rows share a leaf, and each leaf names only one class."""
        doomed = (rows & self._outvoted).bit_count()
        if leaves >= len(self.classes):
            return doomed
        counts = sorted([(rows & own).bit_count() for own in self.classes])
        return max(doomed, sum(counts[:-leaves]))

    @cached_property
    def _outvoted(self) -> Rows:
        """The rows that are not of the commonest class among those with the very same features."""
        twins = np.zeros(len(self.rows), np.int64)
        for feature in range(len(self.data.features)):
            kinds, twins = np.unique(twins << 32 | self.ranks(feature), return_inverse=True)
            if len(kinds) == len(twins):
                return 0
        most, winner = np.zeros((2, twins.max() + 1), np.int64)
        for label in range(len(self.classes)):
            counts = np.bincount(twins[self.labels == label], minlength=len(most))
            winner[counts > most] = label
            most = np.maximum(most, counts)
        return bits_of(self.labels != winner[twins])

"""What C4.5's pruning weighed at each node, kept so that it can be shown."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from core.arrays import Ints
from core.tree.kernels import state


class Alternatives(NamedTuple):
    """A node's estimated mistakes in each of the three forms that it could take."""

    as_leaf: float
    as_subtree: float
    as_branch: float  # its largest, given all its rows


class Tally(NamedTuple):
    """A leaf's training rows, and how many of them are not of its commonest class."""

    rows: int
    mistakes: int


@dataclass(frozen=True, eq=False)
class Estimates:
    """Its methods take the nodes of the pruned tree."""

    confidence: float
    _nodes: state.Nodes  # as the pruning left them, with what it cut off
    _counts: Ints
    _choices: state.Nodes
    _places: Ints  # of the pruned tree's nodes among those

    def weighed(self, node: int) -> Alternatives | None:
        """When it was last decided. None if it never asked, or a pin protects it."""
        return _alternatives(self._choices["weighed"][self._places[node]].tolist())

    def tally(self, node: int) -> Tally:
        """The node as a leaf, when it was `weighed`. Raising may have given it more rows since."""
        choice = self._choices[self._places[node]]
        return Tally(int(choice["rows"]), int(choice["mistakes"]))

    def leaves_below(self, node: int) -> list[Tally]:
        """Those of its subtree when it was `weighed`, from left to right."""
        leaves, pending = [], self._children(int(self._places[node]))
        while pending:
            place = pending.pop()
            if self._nodes[place]["stop"] == state.ASKS:
                pending += self._children(place)
            else:
                counts = self._counts[place].tolist()
                leaves.append(Tally(sum(counts), sum(counts) - max(counts)))
        return leaves

    def raised(self, node: int) -> Alternatives | None:
        """When its largest branch took its place, if one did."""
        return _alternatives(self._choices["raised"][self._places[node]].tolist())

    def replaced_feature(self, node: int) -> int:
        """What it asked about before it was `raised`."""
        return int(self._choices["replaced"][self._places[node]])

    def has_moved(self, node: int) -> bool:
        """Whether it is part of a raised branch, so that its question was chosen for fewer rows."""
        return bool(self._choices["has_moved"][self._places[node]])

    def _children(self, place: int) -> list[int]:
        first, branches = (
            int(self._nodes[place]["first_child"]),
            int(self._nodes[place]["branches"]),
        )
        return list(reversed(range(first, first + branches)))


def z_for(confidence: float) -> float:
    """The normal deviate that is exceeded with this probability: 0.6745 for 0.25."""
    return abs(NormalDist().inv_cdf(confidence))


def _alternatives(figures: list[float]) -> Alternatives | None:
    return Alternatives(*figures) if any(figures) else None

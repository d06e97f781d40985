"""A tidy layout: subtrees packed as closely as their outlines allow, parents centred."""

from collections.abc import Mapping, Sequence


class _Outline:
    """A subtree's edges. Moving and joining never visit its depths, or a chain would be slow."""

    def __init__(self) -> None:
        self.levels: list[tuple[float, float]] = []  # (near edge, far edge), from the foot up
        self.shift = 0.0  # to be added to them all

    def room_for(self, other: "_Outline", gap: float) -> float:
        """How far the other must move to stand clear, beyond this one."""
        pairs = zip(reversed(self.levels), reversed(other.levels), strict=False)
        return max(far - near for (_, far), (near, _) in pairs) + self.shift - other.shift + gap

    def joined(self, beyond: "_Outline") -> "_Outline":
        """The deeper of the two, widened to take in the other."""
        deeper = self if len(self.levels) > len(beyond.levels) else beyond
        to_near, to_far = self.shift - deeper.shift, beyond.shift - deeper.shift
        for level in range(-min(len(self.levels), len(beyond.levels)), 0):
            deeper.levels[level] = self.levels[level][0] + to_near, beyond.levels[level][1] + to_far
        return deeper


def tidy_positions(
    children: Mapping[int, Sequence[int]], breadths: Mapping[int, float], gap: float
) -> dict[int, float]:
    """Each node's centre across the tree, from an edge at 0. Parents come first in `children`."""
    outlines: dict[int, _Outline] = {}
    offsets: dict[int, float] = {}
    for node, below in reversed(list(children.items())):
        packed, offset = outlines.pop(below[0]) if below else _Outline(), 0.0
        for child in below[1:]:
            outline = outlines.pop(child)
            offsets[child] = offset = packed.room_for(outline, gap)
            outline.shift += offset
            packed = packed.joined(outline)
        for child in below:
            offsets[child] = offsets.get(child, 0.0) - offset / 2
        packed.shift -= offset / 2
        half = breadths[node] / 2
        packed.levels.append((-half - packed.shift, half - packed.shift))
        outlines[node] = packed
    root = next(iter(children))
    centres = {root: -min(near for near, _ in outlines[root].levels) - outlines[root].shift}
    for node, below in children.items():
        for child in below:
            centres[child] = centres[node] + offsets[child]
    return centres

"""A tidy layout: subtrees packed as closely as their outlines allow, parents centred."""

from collections.abc import Mapping, Sequence

Outline = list[tuple[float, float]]  # (near edge, far edge) of each level, from the top


def tidy_positions(
    children: Mapping[int, Sequence[int]], breadths: Mapping[int, float], gap: float
) -> dict[int, float]:
    """Each node's centre across the tree, from an edge at 0. Parents come first in `children`."""
    outlines: dict[int, Outline] = {}
    offsets: dict[int, float] = {}
    for node in reversed(list(children)):
        packed: Outline = []
        for child in children[node]:
            outline = outlines.pop(child)
            needs = (far + gap - near for (_, far), (near, _) in zip(packed, outline, strict=False))
            offsets[child] = max(needs, default=0.0)
            packed = _joined(packed, _moved(outline, offsets[child]))
        middle = offsets[children[node][-1]] / 2 if packed else 0.0
        for child in children[node]:
            offsets[child] -= middle
        outlines[node] = [(-breadths[node] / 2, breadths[node] / 2), *_moved(packed, -middle)]
    root = next(iter(children))
    centres = {root: -min(near for near, _ in outlines[root])}
    for node, below in children.items():
        centres.update((child, centres[node] + offsets[child]) for child in below)
    return centres


def _moved(outline: Outline, by: float) -> Outline:
    return [(near + by, far + by) for near, far in outline] if by else outline


def _joined(first: Outline, second: Outline) -> Outline:
    shared = [(near, far) for (near, _), (_, far) in zip(first, second, strict=False)]
    return shared + first[len(shared) :] + second[len(shared) :]

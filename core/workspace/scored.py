"""Scoring a node's candidates once, for all the views that tell of them."""

from core.tree.candidates import Candidates
from core.tree.tree import Tree


class LastScored:
    """Candidates are not safe to share between threads: `forget` them before handing them on."""

    def __init__(self) -> None:
        self._kept: Candidates | None = None

    def keep(self, candidates: Candidates) -> None:
        self._kept = candidates

    def at(self, tree: Tree, node: int) -> Candidates | None:
        """This node's, if they are the ones kept."""
        kept = self._kept
        return kept if kept is not None and kept.tree is tree and kept.node == node else None

    def forget(self) -> None:
        self._kept = None

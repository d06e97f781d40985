"""Hiding parts of a tree, and the tree as it may then be seen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.explain import accuracy, summary
from core.explain import node as about
from core.explain.cards import Card, card
from core.fit import Fit
from core.language import tr
from core.tree.folding import count_below, unfolded
from core.tree.tree import Address

HIDDEN = "?"


@dataclass(frozen=True)
class Veil:
    """What is hidden for "predict, then see", or while a question waits for its answer."""

    labels: bool = False
    vectors: bool = False
    depth: int | None = None  # nodes from this depth down keep their question to themselves
    revealed: frozenset[Address] = frozenset()
    locked: bool = False  # clicking reveals nothing

    @property
    def is_down(self) -> bool:
        """Whether it hides anything."""
        return self.labels or self.vectors or self.depth is not None

    def closes(self, address: Address) -> bool:
        """Whether it hides this node's question, and all below it."""
        return (
            self.depth is not None and len(address) >= self.depth and address not in self.revealed
        )

    def covers(self, address: Address) -> bool:
        """Whether it hides any part of this node."""
        return self.closes(address) or (
            (self.labels or self.vectors) and address not in self.revealed
        )

    def revealing(self, address: Address) -> "Veil":
        """With this node in plain sight, unless it is locked."""
        return self if self.locked else replace(self, revealed=self.revealed | {address})

    def over(self, shown: Card, address: Address) -> Card:
        """What is left to see of this card."""
        if not self.covers(address):
            return shown
        shown = replace(shown, badges=())
        if self.vectors:
            shown = replace(shown, mix=(), position=None, named_counts="", figures=HIDDEN, notes=())
        if self.closes(address):
            return replace(shown, title=HIDDEN, is_leaf=False, colour=None, notes=())
        return replace(shown, title=HIDDEN, colour=None) if self.labels and shown.is_leaf else shown


@dataclass(frozen=True)
class Content:
    """What one node shows, wherever it ends up."""

    address: Address
    card: Card
    label: str  # of the branch that leads to it
    children: range  # those on show
    folded: int  # how many nodes are folded away below it
    first_child: int  # on show or not


class VisibleTree:
    """All that a picture of a tree is made from. Nothing that it gives is behind the veil."""

    def __init__(self, fit: Fit, veil: Veil = Veil()) -> None:
        self._fit, self._veil = fit, veil
        self.colours = fit.document.colours
        self.target = fit.tree.data.target.name
        self.address, self.lineage = fit.tree.address, fit.tree.lineage

    @property
    def description(self) -> str:
        """For a screen reader."""
        if self._veil.is_down:
            return tr("Parts of the tree are hidden.")
        return summary.description(self._fit.tree)

    def in_brief(self, node: int) -> str:
        """All that the node's card may have had to shorten."""
        return "" if self._veil.is_down else about.in_brief(self._fit, node)

    def about_its_split(self, node: int) -> str:
        """Why its question looks useless. That tells of its children, so not if one is hidden."""
        tree = self._fit.tree
        is_hidden = any(self._veil.covers(tree.address(child)) for child in tree.children(node))
        return "" if is_hidden else about.about_its_split(tree, node)

    def first_hidden(self) -> int | None:
        """The first node, by number, of which the veil hides anything."""
        tree, veil = self._fit.tree, self._veil
        for node in range(len(tree) if veil.is_down else 0):
            address = tree.address(node)
            if veil.closes(address) or (
                veil.covers(address) and (veil.vectors or tree.is_leaf[node])
            ):
                return node
        return None

    def contents(
        self,
        folds: Mapping[Address, bool] | None = None,
        *,
        root: int = 0,
        proportions: bool = False,
        with_truth: bool = False,
    ) -> dict[int, Content]:
        """By node, parents first. `folds` has the user's own; with None, nothing is folded."""
        tree, veil, contents, labels = self._fit.tree, self._veil, {}, {root: ""}
        shown = unfolded(tree, folds or {}, root, whole=folds is None)
        notes = accuracy.truth_notes(self._fit) if with_truth else {}
        for node, children in shown.children.items():
            if node not in labels:
                continue
            address, own, folded = shown.addresses[node], card(self._fit, node, proportions), 0
            if node in notes:
                own = replace(own, notes=notes[node])
            if veil.closes(address):
                children = range(0)
            elif question := tree.question(node):
                folded, column = 0 if children else count_below(tree, node), tree.column(node)
                for side, child in enumerate(children):
                    labels[child] = question.branch_label(column, side)
            first_child = tree.children(node).start
            contents[node] = Content(
                address, veil.over(own, address), labels[node], children, folded, first_child
            )
        return contents

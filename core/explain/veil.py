"""Hiding parts of a tree, and the tree as it may then be seen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

from core.explain import accuracy, cards, plain, summary
from core.explain import node as about
from core.explain.cards import USUAL_PARTS, Card, Part, Tint
from core.explain.level import Level
from core.fit import Fit
from core.language import tr, tr_n
from core.progress import heed_cancel
from core.tree.folding import DEEPEST_SHOWN, counts_below, depth_shown, unfolded
from core.tree.tree import Address
from core.words import node_name, sentence, sentences

HIDDEN = "?"


@dataclass(frozen=True)
class Veil:
    """What is hidden for "predict, then see", or while a question waits for its answer."""

    labels: bool = False
    vectors: bool = False
    depth: int | None = None  # nodes from this depth down keep their question to themselves
    revealed: frozenset[Address] = frozenset()
    locked: bool = False  # clicking reveals nothing
    is_for_next: bool = False  # it keeps the answer to a question that is yet to be put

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

    def hides_whole(self, address: Address, *, is_leaf: bool) -> bool:
        """Whether it leaves nothing of this node but a question mark."""
        return self.closes(address) or (self.labels and is_leaf and address not in self.revealed)

    def hides_figures(self, address: Address) -> bool:
        """Whether it hides this node's counts, bar and mean."""
        return self.vectors and address not in self.revealed


@dataclass(frozen=True, eq=False)
class Content:
    """What one node shows, wherever it ends up. An outline never asks for its words."""

    address: Address
    parent: int | None  # None for the first on show
    children: range  # those on show
    folded: int  # how many nodes are folded away below it
    first_child: int  # on show or not
    share: float  # of the rows on show
    tint: Tint
    is_leaf: bool
    is_hidden: bool
    make_card: Callable[[], Card]
    make_label: Callable[[], str]

    @cached_property
    def card(self) -> Card:
        """Its texts and bar."""
        return self.make_card()

    @cached_property
    def label(self) -> str:
        """What stands on the branch that leads to it."""
        return "" if self.parent is None else self.make_label()


class VisibleTree:
    """All that a picture of a tree is made from. Nothing that it gives is behind the veil."""

    def __init__(self, fit: Fit, veil: Veil = Veil(), level: Level = Level.FULL) -> None:
        self._fit, self._veil, self._level = fit, veil, level
        self.key = cards.colour_key(fit)
        self.address, self.lineage = fit.tree.address, fit.tree.lineage

    @property
    def description(self) -> str:
        """For a screen reader."""
        if self._veil.is_down:
            return tr("Parts of the tree are hidden.")
        return summary.description(self._fit.tree)

    def in_brief(self, node: int, content: Content) -> str:
        """For a tooltip: all that the node's card may have shortened or left out."""
        if self._veil.is_down:
            return self.spoken(node, content)
        tree, card = self._fit.tree, content.card
        lines = [
            tr("{node}: {title}", node=about.title(tree, node), title=card.title),
            about.place(tree, node, self._level),
            about.report(tree, node)
            if self._level is Level.FULL
            else plain.percentages(tree, node),
            *card.more,
            card.verdict,
            about.row_names(self._fit, tree.rows(node)),
            *card.notes,
            *map(_marked, card.badges),
        ]
        return "\n".join(filter(None, lines))

    def spoken(self, node: int, content: Content) -> str:
        """For a screen reader: the node's card, and the branch that leads to it."""
        tree, card, name = self._fit.tree, content.card, node_name(node)
        parts = [tr("{node}: {title}", node=about.title(tree, node), title=card.title)]
        if content.is_hidden:
            parts = [tr("Node {node} is hidden", node=name)]
        if content.parent is not None:
            above = node_name(content.parent)
            parts.append(tr("Branch {answer} of {node}", answer=content.label, node=above))
        if not content.is_hidden:
            parts.append(tr_n("{count} row", "{count} rows", int(tree.sizes[node])))
        if card.mix and not card.figures:
            parts.append(plain.percentages(tree, node))
        elif card.figures != HIDDEN:
            parts.append(card.named_counts or card.figures)
        parts += [*card.more, card.verdict, card.names, *card.notes, *map(_marked, card.badges)]
        if content.folded:
            parts.append(tr_n("{count} node is folded", "{count} nodes are folded", content.folded))
        return sentences(*(sentence(part) for part in parts if part))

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

    def in_small(self) -> dict[int, Content]:
        """Its contents for a thumbnail, which has no room for the rows' names."""

        def unnamed(own: Content) -> Content:
            return replace(own, make_card=lambda: replace(own.card, names=""))

        return {node: unnamed(own) for node, own in self.contents(folds={}).items()}

    def contents(
        self,
        folds: Mapping[Address, bool] | None = None,
        *,
        root: int = 0,
        show: frozenset[Part] = USUAL_PARTS,
        places: int | None = None,
        with_truth: bool = False,
    ) -> dict[int, Content]:
        """By node, parents first. `folds` has the user's own; with None, nothing is folded."""
        tree, veil = self._fit.tree, self._veil
        # Where a tree folds, and how much is folded away, would tell the size of what is hidden.
        tells_size = veil.depth is None
        open_depth = len(tree)
        if folds is not None:
            open_depth = min(depth_shown(tree), DEEPEST_SHOWN) if tells_size else DEEPEST_SHOWN

        def is_open(address: Address) -> bool:
            return (folds or {}).get(address, len(address) < open_depth) and not veil.closes(
                address
            )

        @cache
        def answers(node: int) -> tuple[str, ...]:
            return plain.wording(tree, node, self._level).answers

        def label(node: int) -> str:
            return answers(int(tree.parents[node]))[shown.addresses[node][-1]]

        shown = unfolded(tree, is_open, root)
        shut = [
            node for node, below in shown.children.items() if not below and not tree.is_leaf[node]
        ]
        folded = (
            counts_below(tree, shut)
            if shut and tells_size
            else {node: len(tree.children(node)) for node in shut}
        )
        notes = accuracy.truth_notes(self._fit) if with_truth and self._level is Level.FULL else {}
        contents: dict[int, Content] = {}
        for node, children in shown.children.items():
            heed_cancel()
            address, is_leaf = shown.addresses[node], bool(tree.is_leaf[node])
            parent = None if node == root else tree.parents.item(node)
            is_hidden = veil.hides_whole(address, is_leaf=is_leaf)
            share = tree.sizes.item(node) / tree.sizes.item(root)
            if is_hidden and parent is not None:
                share = contents[parent].share / len(contents[parent].children)
            has_tint = not is_hidden and (is_leaf or not veil.hides_figures(address))
            contents[node] = Content(
                address=address,
                parent=parent,
                children=children,
                folded=0 if is_hidden else folded.get(node, 0),
                first_child=children.start if node not in folded else tree.children(node).start,
                share=share,
                tint=cards.tint(self._fit, node) if has_tint else Tint(),
                is_leaf=is_leaf and not is_hidden,
                is_hidden=is_hidden,
                make_card=partial(self._card, node, address, notes.get(node, ()), show, places),
                make_label=partial(label, node),
            )
        return contents

    def retinted(
        self, contents: Mapping[int, Content], before: "VisibleTree"
    ) -> dict[int, Content] | None:
        """Those of `before`'s contents whose colour differs here; None unless only labels differ.

        Their words are not brought up to date, so this serves an outline alone.
        """
        old, new = before._fit.tree, self._fit.tree
        if old.nodes is not new.nodes or before._veil.is_down or self._veil.is_down:
            return None
        flipped = new.leaves[(old.labels != new.labels)[new.leaves]] if new.classes else new.leaves
        return {
            node: replace(contents[node], tint=cards.tint(self._fit, node))
            for node in contents.keys() & flipped.tolist()
        }

    def before_its_split(self, node: int, show: frozenset[Part], places: int | None) -> Card:
        """The card of the leaf that this node once was."""
        return self._card(node, self.address(node), (), show, places, as_leaf=True)

    def _card(
        self,
        node: int,
        address: Address,
        notes: tuple[str, ...],
        show: frozenset[Part],
        places: int | None,
        *,
        as_leaf: bool = False,
    ) -> Card:
        """What is left to see of the node's card."""
        fit, veil = self._fit, self._veil
        if veil.hides_whole(address, is_leaf=as_leaf or bool(fit.tree.is_leaf[node])):
            names = "" if veil.vectors or Part.NAMES not in show else cards.row_names(fit, node)
            number = node_name(node) if Part.NUMBERS in show else ""
            return Card(number, HIDDEN, is_hidden=True, names=names)
        card = cards.card(fit, node, show=show, places=places, level=self._level, as_leaf=as_leaf)
        if veil.hides_figures(address):
            return replace(card.without_figures(), figures=HIDDEN)
        if veil.is_down and not card.is_leaf:  # a question's marks tell of what is below it
            return replace(card, marks=())
        return replace(card, notes=notes) if notes else card


def _marked(badge: str) -> str:
    return tr("Marked: {mark}", mark=badge)

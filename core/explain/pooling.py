"""Several nodes at once: how their vectors differ, and two ways to combine them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.explain import node as about
from core.explain.arithmetic import Number, four_places, share_text
from core.tree.tree import Tree
from core.words import decimals, listed, measure

_MOST_TERMS = 12


def numbers(nodes: Sequence[int]) -> str:
    return listed([f"#{node + 1}" for node in nodes], most=8)


def leaves_with_label(tree: Tree, label: int) -> list[int]:
    return list(tree.leaves[tree.labels[tree.leaves] == label].tolist())


def comparison(tree: Tree, nodes: Sequence[int]) -> str:
    """What the nodes share, and by how much they differ."""
    if tree.is_regression:
        low, high = min(nodes, key=tree.means.item), max(nodes, key=tree.means.item)
        return (
            f"Their means run from {measure(tree.means[low])} (#{low + 1}) to "
            f"{measure(tree.means[high])} (#{high + 1}), and differ by "
            f"{measure(tree.means[high] - tree.means[low])}."
        )
    labels = list(dict.fromkeys(about.prediction(tree, node) for node in nodes))
    shares = tree.probabilities[list(nodes)]
    gaps = np.ptp(shares, axis=0).round(12)
    if not gaps.any():
        return f"They share the whole vector, {about.vector_text(tree, nodes[0])}."
    own = tree.labels[nodes[0]]
    widest = int(own if gaps[own] == gaps.max() else gaps.argmax())
    opening = (
        f"They share one label, {labels[0]}, but not one vector"
        if len(labels) == 1
        else f"Their labels differ ({listed(labels, most=5)})"
    )
    return (
        f"{opening}: the share of {tree.classes[widest]} runs from "
        f"{decimals(shares[:, widest].min())} to {decimals(shares[:, widest].max())}, "
        f"and differs by {decimals(gaps[widest])}."
    )


@dataclass(frozen=True)
class Combined:
    """One class's share, or the mean, over several nodes."""

    name: str
    pooled: Number
    average: Number
    pooled_working: str
    average_working: str


class Pool:
    def __init__(self, tree: Tree, nodes: Sequence[int]) -> None:
        self.tree, chosen = tree, set(nodes)
        self.nested = [node for node in nodes if chosen.intersection(tree.lineage(node)[:-1])]
        self.nodes = sorted(chosen.difference(self.nested))
        self.sizes: list[int] = tree.sizes[self.nodes].tolist()
        self.size = sum(self.sizes)

    @property
    def nesting_note(self) -> str:
        if not self.nested:
            return ""
        verb = "lies" if len(self.nested) == 1 else "lie"
        return (
            f"{numbers(self.nested)} {verb} inside another selected node. Each row counts once, "
            f"so only {numbers(self.nodes)} {'is' if len(self.nodes) == 1 else 'are'} pooled."
        )

    @property
    def weights(self) -> str:
        pairs = zip(self.nodes, self.sizes, strict=True)
        terms = [
            f"#{node + 1} {size}/{self.size} = {measure(size / self.size)}" for node, size in pairs
        ]
        return f"Weights: {listed(terms, most=_MOST_TERMS)}."

    @property
    def meanings(self) -> str:
        what = "value" if self.tree.is_regression else "class"
        return (
            f"Pooled answers “pick one of these {self.size:,} rows at random: what {what} should "
            "I expect?” The unweighted average answers “pick one of these nodes at random, "
            "however small: what does it show?”"
        )

    def combined(self) -> list[Combined]:
        if self.tree.is_regression:
            return [self._means()]
        return [self._shares(label) for label in range(len(self.tree.classes))]

    def _shares(self, label: int) -> Combined:
        counts = self.tree.counts[self.nodes, label].tolist()
        pairs = list(zip(counts, self.sizes, strict=True))
        average = sum((Fraction(*pair) for pair in pairs), Fraction(0)) / len(pairs)
        return Combined(
            self.tree.classes[label],
            Fraction(sum(counts), self.size),
            average,
            f"({_sum(counts)}) / ({_sum(self.sizes)}) = {share_text(sum(counts), self.size)}",
            f"({_sum([f'{c}/{n}' for c, n in pairs])}) / {len(pairs)} = {decimals(average)}",
        )

    def _means(self) -> Combined:
        means = self.tree.means[self.nodes]
        pooled, average = float(np.average(means, weights=self.sizes)), float(means.mean())
        terms = [f"{size} × {measure(mean)}" for size, mean in zip(self.sizes, means, strict=True)]
        return Combined(
            f"Mean {self.tree.data.target.name}",
            pooled,
            average,
            f"({_sum(terms)}) / {self.size} = {four_places(pooled)}",
            f"({_sum([measure(mean) for mean in means])}) / {len(means)} = {four_places(average)}",
        )


def _sum(terms: Sequence[object]) -> str:
    return " + ".join([*map(str, terms[:_MOST_TERMS]), *["…"] * (len(terms) > _MOST_TERMS)])

"""Several nodes at once: how their vectors differ, and two ways to combine them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.explain import node as about
from core.explain import plain
from core.explain.arithmetic import Number, four_places, share_text
from core.language import Message, tr, tr_n
from core.tree.tree import Tree
from core.words import decimals, in_a_row, listed, measure, node_name, percent, sentences

_MOST_TERMS = 12
_ONE_LABEL = Message(
    "They share one label, {labels}, but not one vector: the share of {name} runs from {low} to "
    "{high}, and differs by {gap}."
)
_SEVERAL_LABELS = Message(
    "Their labels differ ({labels}): the share of {name} runs from {low} to {high}, and differs "
    "by {gap}."
)


def numbers(nodes: Sequence[int]) -> str:
    """As in "#2, #4 and #5"."""
    return listed([*map(node_name, nodes)], most=8)


def leaves_like(tree: Tree, node: int) -> list[int]:
    """Those that have this node's label."""
    return list(tree.leaves[tree.labels[tree.leaves] == tree.labels[node]].tolist())


def comparison(tree: Tree, nodes: Sequence[int]) -> str:
    """What the nodes share, and by how much they differ."""
    if tree.is_regression:
        low, high = min(nodes, key=tree.means.item), max(nodes, key=tree.means.item)
        return tr(
            "Their means run from {low} ({lowest}) to {high} ({highest}), and differ by {gap}.",
            low=measure(tree.means[low]),
            lowest=node_name(low),
            high=measure(tree.means[high]),
            highest=node_name(high),
            gap=measure(tree.means[high] - tree.means[low]),
        )
    labels = list(dict.fromkeys(about.prediction(tree, node) for node in nodes))
    shares = tree.probabilities[list(nodes)]
    gaps = np.ptp(shares, axis=0).round(12)
    if not gaps.any() and len(labels) > 1:  # by the tie rule, or by hand
        return tr(
            "They share the whole vector, {vector}, but their labels differ ({labels}).",
            vector=about.vector_text(tree, nodes[0]),
            labels=listed(labels, most=5),
        )
    if not gaps.any():
        return tr(
            "They share the whole vector, {vector}.", vector=about.vector_text(tree, nodes[0])
        )
    own = tree.labels[nodes[0]]
    widest = int(own if gaps[own] == gaps.max() else gaps.argmax())
    return (_ONE_LABEL if len(labels) == 1 else _SEVERAL_LABELS)(
        labels=listed(labels, most=5),
        name=tree.classes[widest],
        low=decimals(shares[:, widest].min()),
        high=decimals(shares[:, widest].max()),
        gap=decimals(gaps[widest]),
    )


def together(tree: Tree, nodes: Sequence[int]) -> str:
    """Their rows as one group, without the working: all that the Simple level says of pooling."""
    pool = Pool(tree, nodes)
    if not pool.size:
        return tr("No training row comes here.")
    if tree.is_regression:
        figures = tr("average {mean}", mean=measure(pool.combined()[0].pooled, 2))
    else:
        shares = (one for one in pool.combined() if one.pooled)
        figures = in_a_row(f"{one.name} {percent(float(one.pooled))}" for one in shares)
    return tr("Together, {rows}: {figures}.", rows=plain.rows(pool.size), figures=figures)


@dataclass(frozen=True)
class Combined:
    """One class's share, or the mean, over several nodes."""

    name: str
    pooled: Number
    average: Number
    pooled_working: str
    average_working: str

    @property
    def working(self) -> list[str]:
        """A line for each way of combining."""
        return [
            tr("{name}, pooled: {working}", name=self.name, working=self.pooled_working),
            tr("Unweighted: {working}", working=self.average_working),
        ]


class Pool:
    """Some nodes, less any that have no rows or lie inside another of them."""

    def __init__(self, tree: Tree, nodes: Sequence[int]) -> None:
        self.tree, chosen = tree, set(nodes)
        self.nested = [node for node in nodes if chosen.intersection(tree.lineage(node)[:-1])]
        self.empty = [node for node in nodes if node not in self.nested and not tree.sizes[node]]
        self.nodes = sorted(chosen.difference(self.nested, self.empty))
        self.sizes: list[int] = tree.sizes[self.nodes].tolist()
        self.size = sum(self.sizes)

    @property
    def note(self) -> str:
        """Which nodes are left out, if any are."""
        empty = tr_n(
            "{nodes} has no rows to pool.",
            "{nodes} have no rows to pool.",
            len(self.empty),
            nodes=numbers(self.empty),
        )
        return sentences(empty if self.empty else "", self._about_the_nested())

    def _about_the_nested(self) -> str:
        if not self.nested:
            return ""
        return sentences(
            tr_n(
                "{nodes} lies inside another selected node.",
                "{nodes} lie inside another selected node.",
                len(self.nested),
                nodes=numbers(self.nested),
            ),
            tr_n(
                "Each row counts once, so only {nodes} is pooled.",
                "Each row counts once, so only {nodes} are pooled.",
                len(self.nodes),
                nodes=numbers(self.nodes),
            ),
        )

    @property
    def weights(self) -> str:
        """Each node's share of the rows."""
        terms = [
            f"{node_name(node)} {size}/{self.size} = {measure(size / self.size)}"
            for node, size in zip(self.nodes, self.sizes, strict=True)
        ]
        return tr("Weights: {weights}.", weights=listed(terms, most=_MOST_TERMS))

    @property
    def meanings(self) -> str:
        """The question that each way of combining answers."""
        average = tr(
            "The unweighted average answers “pick one of these nodes at random, however small: "
            "what does it show?”"
        )
        return sentences(self.tree.task.pooling(rows=self.size), average)

    def combined(self) -> list[Combined]:
        """One for each class, or one for the mean; none if there are no rows."""
        if not self.size:
            return []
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
            tr("Mean {target}", target=self.tree.data.target.name),
            pooled,
            average,
            f"({_sum(terms)}) / {self.size} = {four_places(pooled)}",
            f"({_sum([measure(mean) for mean in means])}) / {len(means)} = {four_places(average)}",
        )


def _sum(terms: Sequence[object]) -> str:
    return " + ".join([*map(str, terms[:_MOST_TERMS]), *["…"] * (len(terms) > _MOST_TERMS)])

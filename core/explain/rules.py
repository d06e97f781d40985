"""The tree as rules: one a leaf, with the conditions on each column merged.

A rule is true of the training rows. A blank or a category that a node never saw takes its largest
branch instead, which FALLBACK says once for all.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from core.explain import node as about
from core.tree.questions import Group, GroupQuestion, Question, ThresholdQuestion, group_text
from core.tree.tree import Tree
from core.words import counted, exact, one_line, vector

FALLBACK = "A blank or a category that a question never saw in training follows its largest branch."


@dataclass(frozen=True)
class _Allowed:
    """The values of one column that reach a node."""

    name: str
    above: float = -inf
    at_most: float = inf
    blank: bool = True
    categories: Group | None = None

    def narrowed(self, question: Question, branch: int) -> "_Allowed":
        if isinstance(question, GroupQuestion):
            known = self.categories
            group = question.groups[branch]
            return replace(self, categories=tuple(c for c in group if known is None or c in known))
        if not isinstance(question, ThresholdQuestion):
            return replace(self, at_most=-inf) if branch == 0 else replace(self, blank=False)
        blank = self.blank and question.blanks_to == branch
        if branch == 0:
            return replace(self, at_most=min(self.at_most, question.threshold), blank=blank)
        return replace(self, above=max(self.above, question.threshold), blank=blank)

    @property
    def text(self) -> str:
        if self.categories is not None:
            text = f"{self.name} is {group_text(self.categories)}"
            return f"({text})" if len(self.categories) > 1 else text
        if self.at_most <= self.above:
            return f"{self.name} is blank"
        if self.at_most == inf:
            if self.above == -inf:
                return f"{self.name} is not blank"
            text = f"{self.name} > {exact(self.above)}"
        else:
            text = f"{self.name} ≤ {exact(self.at_most)}"
            if self.above > -inf:
                text = f"{exact(self.above)} < {text}"
        return f"({text} or blank)" if self.blank else text


def rules(tree: Tree) -> Iterator[str]:
    """From the leftmost leaf to the rightmost."""
    pending: list[tuple[int, dict[int, _Allowed]]] = [(0, {})]
    while pending:
        node, allowed = pending.pop()
        question = tree.question(node)
        if question is None:
            conditions = " and ".join(column.text for column in allowed.values())
            opening = f"If {conditions}, then" if conditions else "Always"
            yield one_line(f"#{node + 1}: {opening} {_conclusion(tree, node)}.")
            continue
        so_far = allowed.get(question.column, _Allowed(question.name))
        for branch, child in reversed(list(enumerate(tree.children(node)))):
            pending.append((child, allowed | {question.column: so_far.narrowed(question, branch)}))


def preamble(tree: Tree) -> list[str]:
    return [one_line(f"Class order {vector(tree.classes)}.")] * bool(tree.classes) + [FALLBACK]


def _conclusion(tree: Tree, node: int) -> str:
    evidence = counted(int(tree.sizes[node]), "row")
    if not tree.is_regression:
        evidence += f", probabilities {about.vector_text(tree, node)}"
    return f"predict {about.prediction(tree, node)} ({evidence})"

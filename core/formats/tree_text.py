"""The tree in each text format, by file ending."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from core.explain import member
from core.explain import node as about
from core.explain.labels import source_of_label
from core.explain.rules import class_order, fallback, rules
from core.fit import Fit
from core.formats.python_code import python_code
from core.language import Message, in_english, tr
from core.tree.tree import Tree
from core.words import vector

# Mermaid takes "direction TB" as a command wherever it stands, even within quotes.
_MERMAID_SYNTAX = re.compile(r"[^\w ≤,.?=\n]|_|(?<=direction) ")
_DOT_OPENING = """digraph tree {
    graph [ordering=out, fontname="Helvetica"];
    node [shape=box, fontname="Helvetica"];
    edge [fontname="Helvetica"];"""  # not a message


@dataclass(frozen=True)
class TextFormat:
    """A format's name, and the function that writes a tree in it."""

    caption: Message
    _text: Callable[[Fit], str]
    _comment: str = ""  # how a line that a program is to pass over begins
    is_code: bool = False  # and so the same in every language; the others are for readers

    def write(self, fit: Fit) -> str:
        """A tree of the forest ends by saying so."""
        caption = in_english(partial(member.caption, fit)) if self.is_code else member.caption(fit)
        return self._text(fit) + (caption and f"\n{self._comment}{caption}\n")

    @property
    def name(self) -> str:
        """The caption, in the language in force."""
        return self.caption()


def plain_rules(tree: Tree) -> str:
    """A rule for each leaf, then the class order and what to do where no rule applies."""
    return "\n".join([*rules(tree), "", *filter(None, [class_order(tree), fallback(tree)]), ""])


def mermaid(tree: Tree) -> str:
    """The tree as a Mermaid flowchart."""

    def escaped(text: str) -> str:
        coded = _MERMAID_SYNTAX.sub(lambda mark: f"#{ord(mark[0])};", text)
        return f'"{coded.replace(chr(10), "<br/>")}"'

    lines = ["flowchart TD"]
    for node in range(len(tree)):
        label = escaped(_label(tree, node))
        lines.append(
            f"    n{node + 1}([{label}])" if tree.is_leaf[node] else f"    n{node + 1}[{label}]"
        )
    lines += [f"    n{a} -->|{escaped(answer)}| n{b}" for a, b, answer in _edges(tree)]
    if tree.classes:
        lines.append(f"    order>{escaped(class_order(tree))}]")  # not a message
    return "\n".join([*lines, ""])


def dot(tree: Tree) -> str:
    """The tree in Graphviz's DOT language."""

    def escaped(text: str) -> str:
        for mark, code in (("\\", "\\\\"), ('"', '\\"'), ("&", "&amp;"), ("\n", "\\n")):
            text = text.replace(mark, code)
        return f'"{text}"'

    lines = [_DOT_OPENING]
    if tree.classes:
        lines.append(f"    label={escaped(class_order(tree))};")  # not a message
    for node in range(len(tree)):
        style = ", style=rounded" if tree.is_leaf[node] else ""  # not a message
        lines.append(f"    n{node + 1} [label={escaped(_label(tree, node))}{style}];")
    lines += [f"    n{a} -> n{b} [label={escaped(answer)}];" for a, b, answer in _edges(tree)]
    return "\n".join([*lines, "}", ""])


def _label(tree: Tree, node: int) -> str:
    question = tree.question(node)
    title = question.asked if question else about.prediction(tree, node)
    size = str(tree.sizes[node])  # with no thousands mark, like the counts beside it
    if not tree.classes:
        return "\n".join([title, tr("n = {size}", size=size)])
    counts = vector(tree.counts[node].tolist())
    figures = tr("counts {counts}, n = {size}", counts=counts, size=size)
    return "\n".join([title, figures, *filter(None, [source_of_label(tree, node)])])


def _edges(tree: Tree) -> Iterator[tuple[int, int, str]]:
    for node in range(len(tree)):
        if question := tree.question(node):
            for branch, child in enumerate(tree.children(node)):
                yield node + 1, child + 1, question.branch_label(tree.column(node), branch)


TEXT_FORMATS = {
    ".txt": TextFormat(Message("Plain rules"), lambda fit: plain_rules(fit.tree)),
    ".py": TextFormat(Message("Python"), python_code, "# ", is_code=True),
    ".mmd": TextFormat(Message("Mermaid"), lambda fit: mermaid(fit.tree), "%% "),
    ".dot": TextFormat(Message("Graphviz DOT"), lambda fit: dot(fit.tree), "// "),
}

"""The tree as rules: one a leaf, with the conditions on each column merged.

A rule is true of the training rows. A blank or a category that a node never saw takes its largest
branch instead, which `fallback` says once for all.
"""

from collections.abc import Iterator

from core.explain import labels, plain
from core.explain import node as about
from core.explain.level import Level
from core.language import tr
from core.table.columns.base import Allowed
from core.tree.tree import Tree
from core.words import all_of, node_name, one_line, sentences, vector


def fallback(tree: Tree) -> str:
    """What becomes of a case that no rule fits."""
    return sentences(
        tr(
            "A blank or a category that a question never saw in training follows its largest "
            "branch."
        ),
        tr("Where categories were ticked by hand, it takes “no”.") if ticked_columns(tree) else "",
    )


def ticked_columns(tree: Tree) -> set[int]:
    """The ids of the columns about which some node says "yes" only to ticked categories."""
    asked = filter(None, map(tree.question, tree.pins))
    return {one.column for one in asked if one.named_categories and one.else_branch is not None}


def rules(tree: Tree, level: Level = Level.FULL) -> Iterator[str]:
    """From the leftmost leaf to the rightmost."""
    pending: list[tuple[int, dict[str, Allowed]]] = [(0, {})]  # by column name
    while pending:
        node, allowed = pending.pop()
        question = tree.question(node)
        if question is None:
            yield one_line(f"{node_name(node)}: {_rule(tree, node, allowed, level)}")
            continue
        earlier = allowed.get(question.name)
        for branch, child in reversed(list(enumerate(tree.children(node)))):
            own = question.allowed(branch)
            pending.append(
                (child, allowed | {question.name: earlier.narrowed(own) if earlier else own})
            )


def class_order(tree: Tree) -> str:
    """A sentence that gives it; empty for regression."""
    return (
        one_line(tr("Class order {classes}.", classes=vector(tree.classes))) if tree.classes else ""
    )


def _rule(tree: Tree, leaf: int, allowed: dict[str, Allowed], level: Level) -> str:
    conditions = {name: values.text(name) for name, values in allowed.items()}
    evidence = plain.rows(int(tree.sizes[leaf]))
    if level is Level.SIMPLE:
        evidence = plain.standing(tree, leaf)
        for node, question, branch in tree.turns(leaf):
            if plain.no_and_yes(tree, node, level):
                conditions[question.name] = plain.condition(tree, node, branch, level)
    elif tree.classes:
        evidence = tr(
            "{rows}, probabilities {vector}", rows=evidence, vector=about.vector_text(tree, leaf)
        )
    if source := labels.source_of_label(tree, leaf):
        evidence = tr("{evidence}; {source}", evidence=evidence, source=source)
    predicted = about.prediction(tree, leaf, level)
    if not allowed:
        return tr(
            "Always predict {prediction} ({evidence}).", prediction=predicted, evidence=evidence
        )
    return tr(
        "If {conditions}, then predict {prediction} ({evidence}).",
        conditions=all_of([*conditions.values()]),
        prediction=predicted,
        evidence=evidence,
    )

"""The question that a lesson step asks: the teacher's own, or one worked out from the tree."""

import random
from collections.abc import Mapping
from typing import Any

from core.errors import InputError
from core.explain.trace import typed_values
from core.fit import Fit
from core.table.columns.base import Question
from core.teach import leaf_exercises, marking, split_exercises
from core.teach.exercise import Exercise, free_text
from core.teach.live_text import best_of_column, row_named
from core.tree.candidates import Candidates
from core.tree.ties import TieRule
from core.tree.tree import Tree
from core.words import quoted

# The keys that each kind takes, beside `kind`.
KINDS: dict[str, dict[str, type]] = {
    "vector": {"node": int, "order": list},
    "label": {"node": int, "tie_rule": str},
    "compare": {"nodes": list, "class": str},
    "pooled": {"nodes": list, "class": str},
    "average": {"nodes": list, "class": str},
    "impurity": {"node": int},
    "weighted_impurity": {"node": int, "column": str, "question": str},
    "gain": {"node": int, "column": str, "question": str},
    "best_question": {},
    "lands": {"row": str},
}


def exercise_for(ask: Mapping[str, Any], fit: Fit) -> Exercise:
    """Raises InputError if the tree on show lacks what the step names."""
    if "kind" not in ask:
        return _written(ask["text"], ask.get("answer"))
    tree, kind = fit.tree, ask["kind"]
    node = _node(tree, ask.get("node", 1))
    if tree.is_regression and kind in ("vector", "label", "compare"):
        raise InputError(f"A {kind} question needs classes, and this tree predicts a number.")
    match kind:
        case "vector":
            order = [*map(str, ask.get("order", tree.classes))]
            if sorted(order) != sorted(tree.classes):
                raise InputError("The order must name each class once.")
            return leaf_exercises.give_the_vector(tree, node, order)
        case "label":
            rule = TieRule.parse(ask["tie_rule"]) if "tie_rule" in ask else tree.settings.tie_rule
            return leaf_exercises.give_the_label(tree, node, rule)
        case "compare":
            return leaf_exercises.compare_two(tree, _pair(tree, ask), _label(tree, ask))
        case "pooled" | "average":
            return leaf_exercises.combine(
                tree, _pair(tree, ask), _label(tree, ask), kind == "pooled"
            )
        case "impurity":
            return split_exercises.give_the_impurity(tree, node)
        case "weighted_impurity" | "gain":
            return split_exercises.score_a_question(
                tree, node, _question(tree, node, ask), kind == "gain"
            )
        case "best_question":
            return split_exercises.best_first_question(tree, random.Random(1))
    row = row_named(fit, ask.get("row", "1"))
    return split_exercises.where_it_lands(fit, typed_values(fit, row), fit.table.row_name(row))


def _written(prompt: str, answer: str | float | list[str | float] | None) -> Exercise:
    if answer is None:
        return free_text(prompt)
    accepted = [str(one) for one in (answer if isinstance(answer, list) else [answer])]
    numbers = [number for one in accepted if (number := marking.read_number(one)) is not None]
    is_number = len(numbers) == len(accepted)

    def judge(text: str) -> marking.Verdict:
        if any(marking.means(text, one) for one in accepted):
            return marking.RIGHT
        if is_number:
            return marking.number_judge(numbers[0])(text)
        return marking.WRONG if text.strip() else marking.unreadable("Type a word or two.")

    form = marking.NUMBER_FORM if is_number else "A word or two."
    return Exercise(prompt, judge, form=form, answer=accepted[0])


def _node(tree: Tree, number: int) -> int:
    if not 1 <= number <= len(tree):
        raise InputError(f"The tree has no node {number}.")
    return number - 1


def _pair(tree: Tree, ask: Mapping[str, Any]) -> list[int]:
    pair = [_node(tree, number) for number in ask.get("nodes", (2, 3))]
    if min(pair) in tree.lineage(max(pair)):
        raise InputError("It takes two nodes, neither below the other.")
    return pair


def _label(tree: Tree, ask: Mapping[str, Any]) -> int:
    if "class" in ask and ask["class"] not in tree.classes:
        raise InputError(f"There is no class {quoted(ask['class'])}.")
    return tree.classes.index(ask["class"]) if "class" in ask else 0


def _question(tree: Tree, node: int, ask: Mapping[str, Any]) -> Question:
    if "column" in ask:
        return best_of_column(tree, node, ask["column"]).question
    wanted = ask.get("question", "")
    for candidate in Candidates(tree, node):
        if not wanted or marking.asks(wanted, candidate.question):
            return candidate.question
    raise InputError(f"Node #{node + 1} has no candidate {quoted(wanted)}.")

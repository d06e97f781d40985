"""One case's walk down the tree."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.explain import node as about
from core.fit import Fit
from core.table.entry import filled
from core.tree.questions import UNSEEN
from core.words import quoted

_ONLY_ROW = np.zeros(1, np.int64)


@dataclass(frozen=True)
class Trace:
    leaf: int
    steps: list[str]
    outcome: str


def typed_values(fit: Fit, row: int) -> dict[int, str]:
    return {column.id: column.text(row) for column in fit.tree.data.features}


def trace(fit: Fit, typed: Mapping[int, str]) -> Trace:
    """`typed` is by column id; what it lacks is blank. Raises CellError for text in a number."""
    tree, case = fit.tree, fit.table.keeping(_ONLY_ROW)
    case = case.replacing(
        *(
            filled(case, case.column(column.id), _ONLY_ROW, [typed.get(column.id, "")])
            for column in tree.data.features
        )
    )
    leaf = int(tree.route(_ONLY_ROW, case)[0])
    steps = []
    for node, question, branch in tree.turns(leaf):
        column = case.column(question.column)
        value, answer = column.text(0), question.branch_label(tree.column(node), branch)
        step = f"#{node + 1} {question.asked}  It is {value or 'blank'}"
        if question.branches(column, _ONLY_ROW)[0] == UNSEEN:
            unseen = quoted(value) if value else "a blank"
            step += f". This node never saw {unseen}, so the case follows its largest branch"
        steps.append(f"{step}: {answer}.")
    if tree.is_regression:
        return Trace(leaf, steps, f"Leaf #{leaf + 1} predicts {about.prediction(tree, leaf)}.")
    return Trace(leaf, steps, f"Leaf #{leaf + 1}. {about.report(tree, leaf)}")

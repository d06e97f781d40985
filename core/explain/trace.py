"""One case's walk down the tree."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.explain import node as about
from core.fit import Fit
from core.language import Message, tr
from core.table.columns.base import UNSEEN
from core.table.columns.categories import category_text
from core.table.entry import filled
from core.words import node_name, quoted, sentence, sentences

_ONLY_ROW = np.zeros(1, np.int64)
_SEEN = Message("It is {value}: {answer}.")
_UNSEEN_VALUE = Message(
    "It is {value}. This node never saw {quoted}, so the case follows its largest branch: {answer}."
)
_UNSEEN_BLANK = Message(
    "It is blank. This node never saw a blank, so the case follows its largest branch: {answer}."
)


@dataclass(frozen=True)
class Trace:
    """A line for each question on the way, and one for the leaf."""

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
        value, step = column.text(0), _SEEN
        if question.branches(column, _ONLY_ROW)[0] == UNSEEN:
            step = _UNSEEN_VALUE if value else _UNSEEN_BLANK
        answer = question.branch_label(tree.column(node), branch)
        found = step(value=category_text(value or None), quoted=quoted(value), answer=answer)
        steps.append(f"{node_name(node)} {question.asked}  {found}")
    outcome = sentences(sentence(about.title(tree, leaf)), about.report(tree, leaf))
    if tree.is_regression:
        outcome = tr(
            "Leaf {leaf} predicts {mean}.", leaf=node_name(leaf), mean=about.prediction(tree, leaf)
        )
    return Trace(leaf, steps, outcome)

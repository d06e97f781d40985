"""One case's walk down the tree."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from core.errors import InputError
from core.explain import labels, member, plain
from core.explain import node as about
from core.explain.level import Level
from core.fit import Fit
from core.language import Message, speaking, tr, tr_n
from core.table.cells import as_meant, is_number, tidy
from core.table.columns import CategoryColumn, Role
from core.table.columns.base import UNSEEN
from core.table.columns.categories import category_text
from core.table.entry import check_points, filled
from core.table.table import Table
from core.tree.tree import Tree
from core.words import (
    decimals,
    in_a_row,
    localised,
    measure,
    node_name,
    quoted,
    sentence,
    sentences,
)

_FEW_CLASSES = 4
_ONLY_ROW = np.zeros(1, np.int64)
_SEEN = Message("It is {value}: {answer}.")
_ITS_OWN_ANSWER = Message("It is {value}.")
_UNSEEN_VALUE = Message(
    "It is {value}. This node never saw {quoted}, so the case follows its largest branch: {answer}."
)
_UNSEEN_BLANK = Message(
    "It is blank. This node never saw a blank, so the case follows its largest branch: {answer}."
)


class Turn(NamedTuple):
    """One question on the way, and a sentence with the case's value and its answer."""

    node: int
    asked: str
    found: str


@dataclass(frozen=True)
class Trace:
    """The questions on the way, and the leaf at the end."""

    leaf: int
    turns: list[Turn]
    outcome: str
    case: Table = field(compare=False)  # one row, of the columns that the tree asks about

    @property
    def steps(self) -> list[str]:
        """A line for each question."""
        return [f"{node_name(turn.node)} {turn.asked}  {turn.found}" for turn in self.turns]


def typed_values(table: Table, row: int) -> dict[int, str]:
    """A row's features and what they are computed from, as they were typed, by column id.

    Text that counts as blank, as "absent" does among numbers, is blank here too.
    """
    columns = table.needed_for(column.id for column in table.features)
    return {column.id: "" if column.strays[row] else column.shown(row) for column in columns}


def case_of(table: Table, typed: Mapping[int, str]) -> Table:
    """`typed` is by column id; what it lacks is blank. Raises CellError for text in a number."""
    case = table.keeping(_ONLY_ROW)
    entered = {
        column.id: filled(case, case.column(column.id), _ONLY_ROW, [typed.get(column.id, "")])
        for column in table.inputs_of(column.id for column in table.features)
    }
    for column in entered.values():
        check_points(case, column, _ONLY_ROW, [typed.get(column.id, "")])
    return table.of_cases([entered.get(column.id, column) for column in case.columns])


def case_retyped(table: Table, typed: Mapping[int, str], code: str) -> dict[int, str]:
    """A case that was typed in another language, with its numbers as this one types them."""
    retyped = dict(typed)
    for column in (one for one in table.columns if one.holds_amounts and one.id in typed):
        with suppress(InputError):
            with speaking(code):
                entry = column.entry_reader()(as_meant(typed[column.id]))
            retyped[column.id] = localised(entry) if is_number(entry) else typed[column.id]
    return retyped


def case_reworded(before: Table, after: Table, typed: Mapping[int, str]) -> dict[int, str]:
    """With its categories in the words that the table has been put into."""
    reworded = dict(typed)
    for old, new in zip(before.columns, after.columns, strict=True):
        if old.id in typed and isinstance(old, CategoryColumn) and old.role is not Role.NAME:
            words = dict(zip(old.categories, new.as_categories.categories, strict=True))
            reworded[old.id] = words.get(tidy(typed[old.id]), typed[old.id])
    return reworded


def trace(fit: Fit, typed: Mapping[int, str], level: Level = Level.FULL) -> Trace:
    """Of a typed case. Raises as `case_of` does."""
    tree, case = fit.tree, case_of(fit.table, typed)
    case = case.with_columns([case.column(column.id) for column in tree.asked_columns])
    leaf = int(tree.route(_ONLY_ROW, case)[0])
    turns = []
    for node, question, branch in tree.turns(leaf):
        column, wording = case.column(question.column), plain.wording(tree, node, level)
        value, answer = column.shown(0), wording.answers[branch]
        step = _ITS_OWN_ANSWER if value == answer else _SEEN
        if question.branches(column, _ONLY_ROW)[0] == UNSEEN:
            step = _UNSEEN_VALUE if value else _UNSEEN_BLANK
        found = step(value=category_text(value or None), quoted=quoted(value), answer=answer)
        turns.append(Turn(node, wording.asked, found))
    outcome = sentences(sentence(about.title(tree, leaf)), about.report(tree, leaf))
    if tree.is_regression or level is Level.SIMPLE:
        said = about.prediction(tree, leaf, level)
        outcome = tr("Leaf {leaf} predicts {prediction}.", leaf=node_name(leaf), prediction=said)
    outcome = sentences(outcome, labels.unless_plain(tree, leaf))
    return Trace(leaf, turns, outcome, case)


def why_title(fit: Fit, leaf: int, row: int | None, level: Level = Level.FULL) -> str:
    """The question that a trace answers, for a row of the table or else for a typed case."""
    said = about.prediction(fit.tree, leaf, level)
    if row is None:
        return tr("Why does the tree say {prediction} for this case?", prediction=said)
    name = fit.table.row_name(row)
    return tr("Why does the tree say {prediction} for {row}?", prediction=said, row=name)


def about_the_leaf(tree: Tree, leaf: int, level: Level = Level.FULL) -> str:
    """Its rows, and its vector by name. Of many classes, only those that it has."""
    title, size = about.title(tree, leaf), int(tree.sizes[leaf])
    if not size:
        return tr("{leaf} has no training rows, so it predicts as the node above does.", leaf=title)
    if tree.is_regression:
        return tr_n(
            "{leaf}: the mean of {count} row.",
            "{leaf}: the mean of {count} rows.",
            size,
            leaf=title,
        )
    shares = in_a_row(
        f"{name} {decimals(share)}"
        for name, share in zip(tree.classes, tree.probabilities[leaf], strict=True)
        if share or len(tree.classes) <= _FEW_CLASSES
    )
    holds = tr_n(
        "{leaf}, with {count} row: {shares}.",
        "{leaf}, with {count} rows: {shares}.",
        size,
        leaf=title,
        shares=shares if level is Level.FULL else plain.percentages(tree, leaf),
    )
    return sentences(holds, labels.unless_plain(tree, leaf))


def against_the_truth(fit: Fit, row: int) -> str:
    """Whether the prediction is right for this row, and whether the tree learnt from the row."""
    tree, document, name = fit.tree, fit.document, fit.table.row_name(row)
    if document.is_case[row]:
        return tr("There is no {target} to check it against.", target=tree.data.target.name)
    actual = fit.data.actual[row]
    if tree.is_regression:
        verdict = tr(
            "The true value is {actual}, so it is off by {error}.",
            actual=measure(actual),
            error=measure(abs(actual - fit.predictions[row])),
        )
    elif fit.is_wrong[row]:
        verdict = tr("Wrong: {row} is {actual}.", row=name, actual=tree.classes[actual])
    else:
        verdict = tr("Right: {row} is {actual}.", row=name, actual=tree.classes[actual])
    if document.is_training[row]:
        learnt = member.about_a_row(fit, row) or tr("The tree learnt from this row.")
        return sentences(verdict, learnt)
    return sentences(verdict, tr("The tree did not learn from this row."))

"""Lesson text whose figures come from the tree on show: {root.question}, {row.G.label}."""

import re
from collections.abc import Callable, Mapping
from math import sqrt

from core.errors import InputError
from core.evaluate.outcomes import LeafTally
from core.evaluate.scores import Scores, held_out_scores, training_scores
from core.explain import node as about
from core.explain.accuracy import share
from core.explain.arithmetic import Mix, WorkedSplit, result, score_text
from core.explain.contest import loss_text
from core.explain.labels import why_this_label
from core.explain.level import Level
from core.explain.outcomes import totals_text
from core.fit import Fit
from core.language import tr, whole
from core.table.table import Table
from core.teach.forest_figures import SLOW_FIGURES
from core.teach.key_names import KEYS, key_name
from core.tree.candidates import Candidate, Candidates
from core.tree.tree import Tree
from core.words import any_of, measure, node_name, quoted, vector

SLOT = re.compile(r"\{([^{}]*)\}")
UNKNOWN = "…"


def _question(tree: Tree, node: int) -> str:
    question = tree.question(node)
    return question.text if question else tr("no question")


def _score(scores: Scores | None) -> str:
    return scores.task.score_text(scores.score) if scores else UNKNOWN


def _mistakes(scores: Scores | None) -> str:
    return loss_text(scores) if scores else UNKNOWN


_OF_A_NODE: dict[str, Callable[[Tree, int], str]] = {
    "number": lambda tree, node: node_name(node),
    "question": _question,
    "n": lambda tree, node: whole(tree.sizes[node]),
    "counts": lambda tree, node: vector(tree.counts[node].tolist()),
    "vector": about.vector_text,
    "label": about.prediction,
    "why": lambda tree, node: why_this_label(tree, node, Level.SIMPLE) if tree.classes else UNKNOWN,
    "mean": lambda tree, node: measure(tree.means[node], 2),
    "sd": lambda tree, node: measure(sqrt(tree.impurities[node]), 2),
    "impurity": lambda tree, node: result(Mix.of(tree, tree.rows(node)).score),
    "gain": lambda tree, node: score_text(tree, node, tree.gains[node]),
}
_OF_A_COLUMN: dict[str, Callable[[Tree, Candidate], str]] = {
    "question": lambda tree, best: best.question.text,
    "gain": lambda tree, best: score_text(tree, 0, best.gain),
    "weighted": lambda tree, best: result(WorkedSplit(tree, 0, best.question).score),
}
_OF_THE_TREE: dict[str, Callable[[Fit], str]] = {
    "title": lambda fit: fit.document.title,
    "target": lambda fit: fit.data.target.name,
    "leaves": lambda fit: whole(len(fit.tree.leaves)),
    "classes": lambda fit: vector(fit.tree.classes),
    "training_score": lambda fit: _score(training_scores(fit)),
    "test_score": lambda fit: _score(held_out_scores(fit)),
    "mistakes": lambda fit: _mistakes(training_scores(fit)),
    "test_mistakes": lambda fit: _mistakes(held_out_scores(fit)),
}
_OF_THE_LABELS: dict[str, Callable[[LeafTally], str]] = {  # on the rows that the Costs page shows
    "cost": lambda tally: totals_text(tally.own.cost)[0],
    "majority_cost": lambda tally: totals_text(tally.by_majority.cost)[0],
    "baseline_cost": lambda tally: totals_text(tally.single_answer.cost)[0],
    "precision": lambda tally: share(tally.own.precision.share),
    "recall": lambda tally: share(tally.own.recall.share),
}


def check_slots(text: str) -> None:
    """Raises InputError if the text asks for a figure that no tree could give."""
    for slot in SLOT.finditer(text):
        subject, _, figure = slot[1].rpartition(".")
        slow = [
            name.rpartition(".")[2] for name in SLOW_FIGURES if name.rpartition(".")[0] == subject
        ]
        if not subject:
            known = [*_OF_THE_TREE, *_OF_THE_LABELS, *slow]
        elif slow:
            known = slow
        elif subject == "key":
            known = [*KEYS]
        elif subject.startswith("column."):
            known = [*_OF_A_COLUMN]
        elif subject in ("root", "selected") or _is_place(subject) or subject.startswith("row."):
            known = [*_OF_A_NODE]
        else:
            raise InputError(
                tr(
                    "{slot} must start with root, selected, a number, row, column, forest, line "
                    "or key.",
                    slot=quoted(slot[0]),
                )
            )
        if figure not in known:
            raise InputError(
                tr("{slot} must end in {known}.", slot=quoted(slot[0]), known=any_of(known))
            )


def slow_slots(text: str) -> set[str]:
    """Those of its figures that are to be worked out beforehand, for `filled_in`."""
    return {slot for slot in SLOT.findall(text) if slot in SLOW_FIGURES}


def filled_in(
    text: str, fit: Fit | None, selected: int, slow: Mapping[str, str] | None = None
) -> str:
    """The text with its figures. One that cannot be given just now reads as UNKNOWN."""

    def figure(slot: re.Match[str]) -> str:
        if slot[1] in SLOW_FIGURES:
            return (slow or {}).get(slot[1], UNKNOWN)
        if slot[1].startswith("key."):
            return key_name(slot[1].removeprefix("key."))
        return UNKNOWN if fit is None else _figure(slot[1], fit, selected)

    return SLOT.sub(figure, text)


def row_named(table: Table, name: str) -> int:
    """The index of the row with this name, or with this number from 1."""
    names = [] if table.names is None else table.names.texts()
    if name in names:
        return names.index(name)
    if _is_place(name) and 1 <= int(name) <= len(table):
        return int(name) - 1
    raise InputError(tr("There is no row {name}.", name=quoted(name)))


def best_of_column(tree: Tree, node: int, name: str) -> Candidate:
    """The best candidate at a node, of those that ask about the column with this name."""
    for leader in Candidates(tree, node).leaders:
        if leader.question.name == name:
            return leader
    raise InputError(
        tr(
            "No column {name} has a question for node {node}.",
            name=quoted(name),
            node=node_name(node),
        )
    )


def _is_place(text: str) -> bool:
    """Whether it could number a node or a row."""
    return text.isdecimal() and len(text) < 10


def _figure(slot: str, fit: Fit, selected: int) -> str:
    subject, _, figure = slot.rpartition(".")
    kind, _, name = subject.partition(".")
    try:
        if figure in _OF_THE_LABELS:
            return UNKNOWN if fit.tree.is_regression else _OF_THE_LABELS[figure](LeafTally.of(fit))
        if not subject:
            return _OF_THE_TREE[figure](fit)
        if kind == "column":
            return _OF_A_COLUMN[figure](fit.tree, best_of_column(fit.tree, 0, name))
        if kind == "row":
            node = int(fit.leaf_of_row[row_named(fit.table, name)])
        elif kind.isdecimal():
            node = int(kind) - 1
        else:
            node = selected if kind == "selected" else 0
    except InputError:
        return UNKNOWN
    return _OF_A_NODE[figure](fit.tree, node) if 0 <= node < len(fit.tree) else UNKNOWN

"""The commands that print a tree or its predictions, as lines or as JSON."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from core.arrays import Ints
from core.cli.bulk import aligned
from core.errors import InputError
from core.explain import methods, summary
from core.explain import node as about
from core.explain.labels import source_of_label
from core.explain.rules import ticked_columns
from core.fit import Fit
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import Source, read_cases
from core.language import Message, tr
from core.table.table import Table
from core.tree.candidates import Candidates
from core.tree.tree import Tree
from core.words import node_name, one_line, vector

_MOST_RIVALS = 20


def node_numbered(tree: Tree, number: int) -> int:
    """The index of the node that is shown with this number. Raises InputError if none is."""
    if not 1 <= number <= len(tree):
        raise InputError(
            tr(
                "There is no node {number}: this tree's are 1 to {last}.",
                number=number,
                last=len(tree),
            )
        )
    return number - 1


def tree_lines(fit: Fit, options: Namespace, notes: list[str]) -> Iterator[str]:
    """What `fit` prints."""
    tree = fit.tree
    heading = (
        Message("Predicting {target} by {criterion}, class order {classes}")
        if tree.classes
        else Message("Predicting {target} by {criterion}")
    )
    settings = tree.settings
    parts = [
        heading(
            target=tree.data.target.name,
            criterion=settings.criterion.caption,
            classes=vector(tree.classes),
        )
    ]
    if settings.like:
        parts += [methods.growth_caption(settings), *methods.departures(settings)]
    yield one_line(" · ".join(parts))
    yield from summary.outline(tree)
    yield one_line(summary.status_line(fit))


def tree_json(fit: Fit, options: Namespace, notes: list[str]) -> dict[str, Any]:
    """What `fit --json` prints."""
    tree = fit.tree
    return {
        "task": tree.task.name,
        "target": tree.data.target.name,
        "classes": tree.classes,
        "training_rows": int(tree.sizes[0]),
        "columns": [
            {"name": c.name, "kind": c.kind, "role": c.role, "blanks": int(c.blanks.sum())}
            for c in fit.table.columns
        ],
        "notes": notes,
        "nodes": [_node_json(tree, node) for node in range(len(tree))],
    }


def _node_json(tree: Tree, node: int) -> dict[str, Any]:
    question = tree.question(node)
    rivals = Candidates(tree, node).rivals(_MOST_RIVALS) if tree.has_rivals(node) else []
    counts = (
        {
            "counts": tree.counts[node].tolist(),
            "tied_classes": [tree.classes[label] for label in tree.decisions[node].tied],
        }
        if tree.classes
        else {}
    )
    return {
        "id": node + 1,
        "children": [child + 1 for child in tree.children(node)],
        "n": int(tree.sizes[node]),
        "impurity": float(tree.impurities[node]),
        **_prediction_json(tree, node),
        **counts,
        "question": question and question.as_json(),
        "gain": question and float(tree.gains[node]),
        "tied_questions": [rival.question.as_json() for rival in rivals],
        "stop": tree.stop(node),
        "pinned": node in tree.pins,
    }


def _prediction_json(tree: Tree, node: int) -> dict[str, Any]:
    if tree.is_regression:
        return {"mean": float(tree.means[node])}
    return {
        "probabilities": tree.probabilities[node].tolist(),
        "label": about.prediction(tree, node),
    }


def _cases(fit: Fit, options: Namespace, notes: list[str]) -> tuple[Table, Ints]:
    tree = fit.tree
    needed = {column.id for column in tree.asked_columns}
    reading = ImportOptions(encoding=options.encoding, decimal=options.decimal)
    source = Source.from_path(Path(options.cases))
    cases, own = read_cases(source, fit.table, reading, needed, ticked_columns(tree))
    notes.extend(note.text for note in own)
    return cases, tree.route(np.arange(len(cases)), cases)


def predictions_lines(fit: Fit, options: Namespace, notes: list[str]) -> Iterator[str]:
    """What `predict` prints. Adds to `notes`."""
    tree, (cases, leaves) = fit.tree, _cases(fit, options, notes)
    told = {
        leaf: [
            node_name(leaf),
            *([about.vector_text(tree, leaf)] if tree.classes else []),
            about.prediction(tree, leaf),
            source_of_label(tree, leaf),
        ]
        for leaf in set(leaves.tolist())
    }
    classes = [vector(tree.classes)] if tree.classes else []
    heading = [tr("Case"), tr("Leaf"), *classes, tree.task.predictions(), ""]
    return aligned(
        [heading, *([cases.row_name(row), *told[leaf]] for row, leaf in enumerate(leaves.tolist()))]
    )


def predictions_json(fit: Fit, options: Namespace, notes: list[str]) -> dict[str, Any]:
    """What `predict --json` prints. Adds to `notes`."""
    leaves = _cases(fit, options, notes)[1].tolist()
    told = {leaf: {"leaf": leaf + 1, **_prediction_json(fit.tree, leaf)} for leaf in set(leaves)}
    return {"classes": fit.tree.classes, "predictions": [told[leaf] for leaf in leaves]}

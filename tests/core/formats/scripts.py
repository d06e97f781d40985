"""Running exported scripts, and comparing their trees with ours."""

import contextlib
import io
import runpy
from dataclasses import replace

import numpy as np
from pytest import approx

from core.formats.scripts.programs import PROGRAMS
from core.formats.scripts.training import Training
from tests.tables import document_of


def run_python(path):
    with contextlib.redirect_stdout(io.StringIO()):
        return runpy.run_path(str(path))


def differences(grown, program):
    return list(PROGRAMS[program].differences(grown, Training(grown.tree)))


def our_nodes(tree):
    """Each node's prediction, by the places of its rows in the exported file; None if it asks."""
    training = np.sort(tree.rows(0))
    return {
        frozenset(training.searchsorted(tree.rows(node)).tolist()): (
            tree.prediction(node) if tree.is_leaf[node] else None
        )
        for node in range(len(tree))
    }


def their_nodes(script):
    """The same, for a scikit-learn script that has run."""
    model, x = script["tree"], script["X"]
    said, found = model.predict(x).tolist(), {}
    for node, passing in enumerate(model.decision_path(x).toarray().T):
        rows = np.flatnonzero(passing).tolist()
        found[frozenset(rows)] = said[rows[0]] if model.tree_.children_left[node] < 0 else None
    return found


def is_same_tree(tree, theirs):
    return theirs == approx(our_nodes(tree))


AWKWARD = [
    "NA",
    "=cmd|' /C calc'!A0",
    "'=cmd",
    'say "hi"',
    "it's",
    "back`tick",
    "back\\slash\\",
    "two\nlines",
    "two\r\nlines",
    "two\rlines",
    "größe 大きさ",
    "a,b;c\td",
    "right\N{RIGHT-TO-LEFT OVERRIDE}to\N{LINE SEPARATOR}left",
    "...",
    "if",
    "{rows} %s #",
    '"); file.create("ran"); ("',
    "x\nopen('ran', 'w') # coding: utf-7",
    "'''+open('ran','w')+\"\"\"",
]


def awkward(name):
    """A tree that needs every column, where this is the title, a class, a category and a header."""
    other = AWKWARD[AWKWARD.index(name) - 1]
    kinds = [name] * 9 + [other] * 5 + [None] * 2
    columns = {name: kinds, other: [name] * 4 + [other] * 10 + [name] * 2}
    columns[f"{name} "[::-1] + "y"] = [name] * 4 + [other] * 5 + ["plain"] * 7
    return replace(document_of(columns, {other: [other, name]}), title=name)

"""The columns that a saved table gains when it is saved with its predictions."""

import numpy as np

from core.fit import Fit
from core.words import exact


def prediction_columns(fit: Fit) -> dict[str, list[str]]:
    """Each row's leaf, prediction and probabilities, under headers that the table lacks."""
    tree, taken = fit.tree, {column.name for column in fit.table.columns}
    by_node = {"leaf": [str(node + 1) for node in range(len(tree))]}
    if tree.is_regression:
        by_node["predicted"] = list(map(exact, tree.means.tolist()))
    else:
        by_node["predicted"] = [tree.classes[label] for label in tree.labels.tolist()]
        for name, shares in zip(tree.classes, tree.probabilities.T.tolist(), strict=True):
            by_node[f"p({name})"] = list(map(exact, shares))
    columns = {}
    for name, texts in by_node.items():
        while name in taken:
            name = f"{name} (tree)"
        columns[name] = np.array(texts, object)[fit.leaf_of_row].tolist()
    return columns

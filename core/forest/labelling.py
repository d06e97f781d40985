"""From a model's vectors to its predictions, by the rule that labels a node."""

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document
from core.tree.decisions import Decisions
from core.tree.tasks import Predictions


def decisions_for(document: Document, vectors: Floats | Ints) -> Decisions:
    """Vector i is at index i + 1, below the training rows, which a tie rule may look up to.

    A vector may be of shares, or of any multiple of them.
    """
    settings, counts = document.settings, np.vstack([document.class_sizes, vectors])
    parents = np.zeros(len(counts), np.int64)
    return Decisions(counts, parents, document.classes, settings.tie_rule, settings.costs, {})


def predictions_from(document: Document, vectors: Floats) -> Predictions:
    """A label for each vector. For regression, a vector holds just the predicted value."""
    if document.settings.is_regression:
        return vectors[:, 0]
    return decisions_for(document, vectors).labels[1:]

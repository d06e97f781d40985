"""Tables to time on, the clock, and the peers."""

import statistics
import time
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from core.document.document import Document
from core.document.opening import new_document
from core.table.columns import CategoryColumn, NumberColumn
from core.tree.criteria import Criterion
from core.tree.settings import Settings


@dataclass
class Data:
    x: np.ndarray  # as the peer takes it: categories are their codes
    y: np.ndarray
    document: Document

    def having(self, **settings):
        return replace(self.document, settings=replace(self.document.settings, **settings))


@cache
def data(rows, features, classes=2, blanks=0.0, categories=0, *, tied=False):
    """Half the features carry the signal, and a tenth of the labels are random.

    If `tied`, the second half of the rows is the first with its columns reversed. Every question
    then ties with another at the root, so that one relabelled row can change the whole tree.
    """
    draw = np.random.default_rng(rows + features)
    x = draw.normal(size=(rows, features)).round(5)
    signal = np.sin(x[:, : features // 2]) @ draw.normal(size=features // 2) + x[:, 0] * x[:, 1]
    if classes:
        y = np.digitize(signal, np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1]))
        y = np.where(draw.random(rows) < 0.1, draw.integers(classes, size=rows), y)
    else:
        y = (signal + draw.normal(size=rows)).round(5)
    x[draw.random(x.shape) < blanks] = np.nan
    if tied:
        x[rows // 2 :], y[rows // 2 :] = x[: rows // 2, ::-1], y[: rows // 2]
    if classes:
        target = CategoryColumn.of(features, "y", [f"class {label}" for label in y])
    else:
        target = NumberColumn.of(features, "y", y.astype(str))
    if categories:
        x = np.digitize(x, np.linspace(-1.5, 1.5, categories - 1)).astype(float)
        columns = [
            CategoryColumn.of(f, f"x{f}", [f"v{code:.0f}" for code in x[:, f]])
            for f in range(features)
        ]
    else:
        columns = [
            NumberColumn.of(f, f"x{f}", np.where(np.isnan(x[:, f]), "", x[:, f].astype(str)))
            for f in range(features)
        ]
    document, _ = new_document("Benchmark", [*columns, target])
    criterion = Criterion.GINI if classes else Criterion.SQUARED_ERROR
    return Data(x, y, replace(document, settings=Settings(criterion=criterion)))


def seconds(work, prepare=lambda: (), budget=1.0):
    """The median of as many runs as fit the budget, and of three unless one alone is slow."""
    times = []
    while sum(times) < budget or (len(times) < 3 and sum(times) < 3):
        arguments = prepare()
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
        if len(times) == 40:
            break
    return statistics.median(times)


def report(what, ours, peer=None, peer_name="scikit-learn"):
    beside = ""
    if peer:
        ratio = f"{peer / ours:.1f}× as fast" if ours <= peer else f"{ours / peer:.1f}× as long"
        beside = f"{peer_name} {peer * 1000:,.1f} ms: {ratio}"
    print(f"  {what:<58}{ours * 1000:>9,.1f} ms   {beside}", flush=True)


def peer_tree(table, criterion, depth):
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    learner = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return learner(criterion=str(criterion), max_depth=depth).fit(table.x, table.y)


def peer_picture(tree, file=None):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from sklearn.tree import plot_tree

    figure = Figure(figsize=(12, 6))
    canvas = FigureCanvasAgg(figure)
    names = {
        "feature_names": [f"x{place}" for place in range(tree.n_features_in_)],
        "class_names": [f"class {label}" for label in tree.classes_],
    }
    plot_tree(tree, ax=figure.add_subplot(), filled=True, rounded=True, **names)
    if file:
        figure.savefig(file, dpi=200)
    else:
        canvas.draw()

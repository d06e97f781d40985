"""Core alone."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier

from core.document.cell_edits import set_cell
from core.document.records import ForestSettings
from core.evaluate import curves
from core.evaluate.best import best_tree, greedy_tree
from core.evaluate.forests import forest_curve
from core.evaluate.stability import stability
from core.explain.flips import flips
from core.fit import fit
from core.forest.forest import grow_forest
from core.forest.recipe import columns_per_split
from core.progress import Progress
from core.tree.costs import Cost, Costs
from core.tree.criteria import Criterion
from core.tree.methods import Method
from tests.benchmarks.measuring import data, peer_tree, report, seconds
from tests.tables import noisy_table


def _from_scratch(document, work=fit):
    table = document.table
    return seconds(
        work, lambda: [document.with_table(table.replacing(*map(replace, table.columns)))]
    )


def _compare(name, table, criterion, depth, edited=False):
    document = table.having(criterion=Criterion(criterion), max_depth=depth)

    peer = seconds(partial(peer_tree, table, criterion, depth))
    what = f"{name}, {criterion}, {f'depth {depth}' if depth else 'unlimited'}"
    report(what, _from_scratch(document), peer)
    if edited:
        fit(document)
        report(
            "  after an edit",
            seconds(fit, lambda: [set_cell(document, 5, 0, "0.5").document]),
            peer,
        )


def search():
    """The search alone, from unsorted columns"""
    for size in ((10_000, 10), (100_000, 20)):
        name = "{:,}×{}".format(*size)
        for depth in (3, None):
            for criterion, classes in (("gini", 2), ("entropy", 2), ("squared_error", 0)):
                _compare(name, data(*size, classes), criterion, depth, edited=criterion == "gini")
                _compare(f"{name} with blanks", data(*size, classes, 0.1), criterion, depth)


def shapes():
    """The search on other shapes (the peer cuts categories by code, which is far less work)"""
    for name, table in (
        ("150×4", data(150, 4)),
        ("1,000×500", data(1_000, 500)),
        ("10,000×10, 20 classes", data(10_000, 10, classes=20)),
        ("10,000×10 of 8 categories", data(10_000, 10, categories=8)),
        ("10,000×10 of 40 categories", data(10_000, 10, categories=40)),
    ):
        for depth in (3, None):
            _compare(name, table, "gini", depth)
    for rows in (100_000, 1_000_000):
        _compare(f"{rows:,}×10", data(rows, 10), "gini", 3)


def methods():
    """Each method and new setting, beside the plain search: Gini with no depth limit"""
    costs = Costs((Cost("class 0", "class 1", Fraction(5)),))
    changes = {f"like {method}": {"like": method} for method in Method} | {
        "mistakes": {"criterion": Criterion.MISTAKES},
        "20 leaves": {"max_leaves": 20},
        "500 leaves": {"max_leaves": 500},
        "grown for costs": {"costs": costs, "grow_for_costs": True},
        "entropy grown for costs": {
            "criterion": Criterion.ENTROPY,
            "costs": costs,
            "grow_for_costs": True,
        },
    }
    for name, table in (
        ("10,000×10", data(10_000, 10)),
        ("10,000×10, 5 classes", data(10_000, 10, classes=5)),
        ("10,000×10 of 8 categories", data(10_000, 10, categories=8)),
    ):
        plain = table.having(max_depth=None)
        for what, values in changes.items():
            changed = replace(plain, settings=plain.settings.changed(**values))
            report(f"{name}, {what}", _from_scratch(changed), _from_scratch(plain), "plain")


def best():
    """Proving the best possible tree of 6 leaves, on 30×6 with random labels"""
    for name, categories in (("numbers", 0), ("10 categories", 10)):
        for classes in (2, 3, 5):
            tables = (noisy_table(seed, 30, [categories] * 6, classes) for seed in range(5))
            slowest = max(seconds(partial(best_tree, greedy_tree(one, 6))) for one in tables)
            report(f"{name}, {classes} classes, the slowest of 5 tables", slowest)


def analysis():
    """What the pages work out"""
    table = data(10_000, 10)
    grown = fit(table.document)
    peer = partial(
        validation_curve,
        DecisionTreeClassifier(),
        table.x,
        table.y,
        param_name="max_depth",
        param_range=range(1, 13),
        cv=10,
    )
    report(
        "10-fold curve over depths 1 to 12, 10,000×10",
        seconds(lambda: curves.depth_curve(grown, Progress(), 12)),
        seconds(peer),
    )
    deep = fit(table.having(max_depth=None))
    report(
        "10-fold pruning curve, unlimited, 10,000×10",
        seconds(lambda: curves.pruning_curve(deep, Progress())),
    )
    report("Stability, 200 draws, 10,000×10", seconds(lambda: stability(grown, Progress())))
    for classes in (2, 3, 20):
        small = fit(data(1_000, 10, classes).document)
        report(
            f"Which row?, 1,000×10, {classes} classes",
            seconds(partial(flips, small, 0, Progress())),
        )


def forests():
    """A forest on both cores"""
    for name, table, trees in (
        ("10,000×10", data(10_000, 10), 300),
        ("10,000×10, regression", data(10_000, 10, classes=0), 100),
        ("10,000×10, 5 classes, blanks", data(10_000, 10, classes=5, blanks=0.1), 100),
        ("300×6", data(300, 6), 100),
        ("2,000×200", data(2_000, 200), 100),
        ("100,000×20", data(100_000, 20), 20),
    ):
        document = replace(table.document, forest=ForestSettings(trees=trees))
        is_regression = document.settings.is_regression
        learner = RandomForestRegressor if is_regression else RandomForestClassifier
        peer = partial(learner, trees, max_features=columns_per_split(document), n_jobs=2)
        report(
            f"{trees} trees, {name}",
            _from_scratch(document, grow_forest),
            seconds(partial(peer().fit, table.x, table.y)),
        )
        if trees == 300:
            report(
                "  and its out-of-bag score at every size",
                _from_scratch(document, lambda own: forest_curve(grow_forest(own), Progress())),
                seconds(partial(peer(oob_score=True).fit, table.x, table.y)),
            )

"""Tables for tests: written out, or drawn from a seed."""

import random
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import numpy as np

from core.document.opening import new_document
from core.table.columns import Kind, OrderedColumn, Role
from core.table.entry import kind_of
from core.tree.costs import Cost, Costs
from core.tree.criteria import Criterion
from core.tree.settings import Settings
from tests.oracle import DATE_FORMATS

CASES = Path(__file__).parent / "cases"
_SHARES = {Kind.NUMBER: 4, Kind.CATEGORY: 4, Kind.ORDERED: 2, Kind.DATE: 2}


def document_of(columns, orders={}, **settings):  # noqa: B006
    """Every column is a feature but the last, which is the target. `orders` is by column name."""
    made = []
    for id, (name, values) in enumerate(columns.items()):
        cells = ["" if value is None else str(value) for value in values]
        if name in orders:
            made.append(OrderedColumn.of(id, name, cells, orders[name]))
        else:
            made.append(kind_of(cells).column_class.of(id, name, cells))
    document, _ = new_document("Test", made)
    roles = [column.headed(role=Role.FEATURE) for column in made[:-1]]
    table = document.table.replacing(*roles, made[-1].headed(role=Role.TARGET))
    settings["criterion"] = Criterion(settings.get("criterion", "gini"))
    return replace(document, table=table, settings=Settings(**settings))


def random_dates(draw, count):
    spelling = draw.choice(DATE_FORMATS)
    spread = draw.choice([200, 86_400, 5 * 86_400, 900 * 86_400])  # seconds
    start = draw.choice([datetime(1969, 12, 29, 23, 58), datetime(2024, 2, 27, 23, 58)])
    return [f"{start + timedelta(0, draw.randrange(spread)):{spelling}}" for _ in range(count)]


def random_document(seed, criterion=None, **settings):
    """Small and coarse, so that ties, blanks and every kind of question are common."""
    draw = random.Random(seed)
    rows = draw.choice([2, 5, 9, 14, 30, 45])
    columns, orders = {}, {}
    for place in range(draw.randint(1, 4)):
        kind = draw.choices(list(Kind), [_SHARES[kind] for kind in Kind])[0]
        if kind is Kind.NUMBER:
            pool = [draw.randint(-30, 30) / 10 for _ in range(draw.choice([1, 2, 4, 12]))]
        elif kind is Kind.DATE:
            pool = random_dates(draw, draw.choice([1, 2, 4, 12]))
        else:
            pool = list("abcdefghijklmnop"[: draw.choice([1, 2, 3, 5, 16 if rows > 29 else 4])])
        if kind is Kind.ORDERED:
            orders[f"x{place}"] = draw.sample([*pool, "unused"], len(pool) + 1)
        if draw.random() < 0.35:
            pool += [None] * (1 + len(pool) // 4)
        columns[f"x{place}"] = [draw.choice(pool) for _ in range(rows)]
    criterion = criterion or draw.choice(list(Criterion))
    pool = [0, 1, 2.5, 7] if criterion == "squared_error" else list("PQRS"[: draw.randint(2, 4)])
    columns["y"] = [draw.choice(pool) for _ in range(rows - 1)] + [draw.choice([*pool, None])]
    drawn = {
        "max_depth": draw.choice([1, 3, None, None]),
        "min_samples_split": draw.choice([2, 2, 5]),
        "min_samples_leaf": draw.choice([1, 1, 1, 2, 4]),
        "min_gain": draw.choice([0, 0, 0, 0.02]),
        "multiway": draw.random() < 0.3,
    }
    return document_of(columns, orders, criterion=criterion, **drawn | settings)


def noisy_table(seed, rows, kinds, classes, is_messy=False):
    """Random labels. A kind is a count of categories, or 0 for numbers. Messy adds blanks."""
    draw, columns = random.Random(seed), {}
    for place, kind in enumerate(kinds):
        numbers = range(draw.choice([4, 100]) if is_messy else 10_000)
        pool = [*"abcdefghijklmnop"[:kind]] or [*numbers]
        if is_messy and draw.random() < 0.4:
            pool += [None] * (1 + len(pool) // 5)
        columns[f"x{place}"] = draw.choices(pool, k=rows)
    return document_of(columns | {"y": draw.choices("PQRSTUV"[:classes], k=rows)})


def smooth_data(seed, rows, features=4, classes=3):
    """Noisy data whose values float32 holds exactly, as scikit-learn needs. No classes: numbers."""
    draw = np.random.default_rng(seed)
    x = np.array([draw.permutation(rows) for _ in range(features)], float).T
    signal = (x[:, 0] + x[:, 1] * (x[:, 2] > rows / 2)) / rows + draw.normal(0, 0.3, rows)
    edges = np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1])
    return x, np.digitize(signal, edges) if classes else signal


def document_from(x, y, **settings):
    columns = {f"x{place}": values.tolist() for place, values in enumerate(x.T)}
    return document_of(columns | {"y": y.tolist()}, **settings)


def shape(tree):
    """Everything that a user can see of a tree, for comparing two."""
    return [
        (
            tree.question(node),
            tree.stop(node),
            tree.has_rivals(node),
            tree.counts[node].tolist(),
            int(tree.sizes[node]),
            float(tree.means[node]),
            float(tree.impurities[node]),
        )
        for node in range(len(tree))
    ]


def diary(seed=0, rows=30, **settings):
    """A column of each kind that is cut, all of which bear on the target."""
    draw, scale = random.Random(seed), ("Never", "Rarely", "Sometimes", "Often", "Always")
    places = [[draw.random() for _ in range(3)] for _ in range(rows)]
    evening = datetime(2024, 2, 1, 21)
    columns = {
        "phone": [scale[int(5 * use)] if use > 0.05 else None for use, _, _ in places],
        "day": [f"{evening + timedelta(int(120 * day)):%d.%m.%Y}" for _, day, _ in places],
        "bedtime": [
            f"{evening + timedelta(minutes=15 * int(18 * bed)):%H:%M}" for *_, bed in places
        ],
        "tired": ["yes" if 2 * use + day + bed > 2 else "no" for use, day, bed in places],
    }
    return document_of(columns, {"phone": scale}, **settings)


def random_method(seed, criterion=None, *, is_pruned=False, **settings):
    """A `random_document` with the settings that other programs' methods are made of.

    With `is_pruned`, some are pruned by confidence.
    """
    draw = random.Random(-seed - 1)
    drawn = {
        "max_leaves": draw.choice([None, None, 1, 2, 3, 5, 8]),
        "min_relative_gain": draw.choice([0, 0, 0.05]),
        "empty_branches": draw.random() < 0.7,
        "multiway": draw.random() < 0.5,
    }
    document = random_document(seed, criterion, **drawn | settings)
    if is_pruned and not document.settings.is_regression and seed % 3 == 0:
        document = replace(document, settings=document.settings.changed(confidence=0.4))
    if document.settings.is_regression or draw.random() < 0.5:
        return document
    amounts = [Fraction(1, 10), Fraction(1, 3), Fraction(2), Fraction(5), Fraction(1000)]
    pairs = permutations(document.table.target.categories, 2)
    costs = Costs(tuple(Cost(*pair, draw.choice(amounts)) for pair in pairs if draw.random() < 0.6))
    return replace(document, settings=replace(document.settings, costs=costs, grow_for_costs=True))


def pets(*, is_regression=False, **settings):
    """No small pet lives on a farm, so node #4 is a branch of `home` that no row takes."""
    lines = [("small", "flat", "cat", 4)] * 4 + [("small", "house", "dog", 9)] * 2
    lines += [("large", home, "horse", 500) for home in ("farm", "farm", "farm", "flat", "house")]
    size, home, pet, kilos = zip(*lines, strict=True)
    target = {"kilos": kilos} if is_regression else {"pet": pet}
    criterion = "squared_error" if is_regression else "entropy"
    settings = {"criterion": criterion, "multiway": True, "empty_branches": True} | settings
    return document_of({"size": size, "home": home} | target, **settings)


def large_document(seed, features=4):
    """Large enough for thresholds to be ruled out in blocks, and with all that could upset that."""
    draw, numbers = random.Random(seed), np.random.default_rng(seed)
    rows, criterion = draw.choice([49, 64, 65, 130, 400]), draw.choice(list(Criterion))
    x = numbers.normal(size=(rows, features))
    y = draw.choice([0, 1, 9]) * x[:, 0] + numbers.normal(size=rows) ** draw.choice([1, 3])
    if criterion == "squared_error":
        y = y.round(draw.choice([0, 3])) + draw.choice([0, 1e9])
    else:
        shares = np.sort(numbers.random(draw.choice([1, 1, 2, 4, 11, 12])))
        y = np.digitize(y, np.quantile(y, shares))
    columns = {}
    for place, values in enumerate(x.T):
        values = values.round(draw.choice([0, 1, 4]))
        is_blank = numbers.random(rows) < draw.choice([0, 0, 0.1, 0.6]) * (1 + (y > y.mean())) / 2
        columns[f"x{place}"] = np.where(is_blank, None, values).tolist()
    if draw.random() < 0.3:  # every cut then ties with its mirror image, in some other block
        y = np.tile(y, 2)
        for name, cells in columns.items():
            columns[name] = [
                None if cell is None else sign * (cell + 9) for sign in (1, -1) for cell in cells
            ]
    document = document_of(
        columns | {"y": y.tolist()},
        criterion=criterion,
        max_depth=3,
        min_samples_leaf=draw.choice([1, 1, 3, 20]),
    )
    if document.settings.is_regression or draw.random() < 0.5:
        return document
    amounts = [Fraction(1, 10**9), Fraction(1, 3), Fraction(5), Fraction(10**9)]
    amounts = draw.choice([amounts, amounts[1:3]])
    pairs = permutations(document.table.target.as_categories.categories, 2)
    costs = Costs(tuple(Cost(*pair, draw.choice(amounts)) for pair in pairs))
    return replace(document, settings=replace(document.settings, costs=costs, grow_for_costs=True))

"""The tree in scikit-learn. Users' text enters the code only through `repr`."""

import re
from collections.abc import Iterator

import numpy as np

from core.arrays import Ints, Mask
from core.fit import Fit
from core.formats.scripts import differences as common
from core.formats.scripts.layout import bracketed, comment, paragraphs
from core.formats.scripts.training import Field, Training
from core.language import tr
from core.table.columns.categories import category_text
from core.tree.kernels import state
from core.tree.pruning import ByAlpha
from core.tree.tree import Tree
from core.words import exact, listed, quoted

NAME = "scikit-learn"
_LEAST_GAP = np.float32(1e-7)  # it takes values that are nearer for one
_LEAST_IMPURITY = float(np.finfo(float).eps)  # it takes a node with less for pure
_NUDGE = 1e-9  # of alpha

_READING = """\
import csv
from pathlib import Path

import numpy as np
from sklearn.tree import {model}, export_text

folder = Path(globals().get("__file__", "")).parent
with open(folder / {file!r}, encoding="utf-8-sig", newline="") as file:
    rows = list(csv.DictReader(file))"""  # not a message
_NUMBERS = """
def numbers(column):
    return [float(row[column] or "nan") for row in rows]
"""  # not a message
_PLACES = """
def places(column, order):
    return [order.index(row[column]) if row[column] else np.nan for row in rows]
"""  # not a message
_FLAGS = """
def flags(column, category):
    return [row[column] == category for row in rows]
"""  # not a message
_PRINTING = """\
names, depth = list(features), tree.get_depth()
print(export_text(tree, feature_names=names, max_depth=depth, {options}))"""  # not a message


def code(fit: Fit, training: Training, file: str) -> str:
    """It leaves the fitted model in `tree`."""
    tree, features = fit.tree, training.features
    model = "DecisionTreeRegressor" if tree.is_regression else "DecisionTreeClassifier"
    readers = {
        _NUMBERS: any(one.categories is None for one in training.fields),
        _PLACES: any(one.categories and one.is_cut for one in features),
        _FLAGS: any(not one.is_cut for one in features),
    }
    return paragraphs(
        [_READING.format(model=model, file=file)],
        ["\n".join(reader for reader, is_used in readers.items() if is_used)],
        [*_features(training), *_target(training)],
        [
            f"tree = {model}(",
            *(f"    {line}" for line in _arguments(fit)),
            ")",
            *_fitting(tree),
            _PRINTING.format(options="decimals=4" if tree.is_regression else "show_weights=True"),
        ],
    )


def _features(training: Training) -> Iterator[str]:
    if not all(one.is_cut for one in training.features):
        yield from comment(
            tr(
                "scikit-learn takes only numbers, so categories become columns of 0 and 1. "
                "It puts the rows with 0 first."
            )
        )
    yield "features = {"
    names = {one.name for one in training.features}
    for one, header in zip(training.features, training.headers, strict=False):
        if one.categories is None:
            yield f"    {one.name!r}: numbers({header!r}),"  # not a message
        elif one.is_cut:
            opening = f"    {one.name!r}: places({header!r}, ["  # not a message
            yield from bracketed(opening, [*map(repr, one.cells)], "]),", 4)
        else:
            for category, cell in _flagged(one):
                name = f"{one.name} = {category_text(category)}"
                while name in names:
                    name += "'"
                names.add(name)
                yield f"    {name!r}: flags({header!r}, {cell!r}),"  # not a message
    yield from ("}", "X = np.array(list(features.values()), float).T")  # not a message


def _flagged(field: Field) -> list[tuple[str | None, str]]:
    """Each category that gets a column, with its cell. Of two, the second says it all."""
    named: list[tuple[str | None, str]] = [*zip(field.categories or (), field.cells, strict=True)]
    named += [(None, "")] * field.has_blanks
    return named[1:] if len(named) == 2 else named


def _target(training: Training) -> Iterator[str]:
    target, header = training.target, training.headers[-1]
    if target.categories is None:
        yield f"y = numbers({header!r})"  # not a message
        return
    yield f"y = [row[{header!r}] for row in rows]"  # not a message
    pairs = zip(target.cells, target.categories, strict=True)
    if names := {cell: name for cell, name in pairs if cell != name}:
        yield from comment(tr("The file spells these so that a spreadsheet takes them for text."))
        yield f"y = [{names!r}.get(cell, cell) for cell in y]"  # not a message


def _arguments(fit: Fit) -> Iterator[str]:
    tree, settings = fit.tree, fit.tree.settings
    score = "entropy" if common.uses_entropy(settings.criterion) else "gini"
    yield f"criterion={'squared_error' if tree.is_regression else score!r},"
    if settings.max_depth == 0 or settings.max_leaves == 1:
        yield from comment(tr("More than there are rows, so that the root stays a leaf."))
        yield f"min_samples_split={tree.sizes[0] + 1},"
    else:
        yield from _limits(tree)
    yield from _alpha(fit)
    if (weights := _named_weights(tree)) and not _has_numbered_class(tree):
        yield from comment(tr("In proportion to what each class's mistakes cost."))
        yield from bracketed("class_weight={", weights, "},", 4)
    yield "random_state=0,"


def _fitting(tree: Tree) -> Iterator[str]:
    if (weights := _named_weights(tree)) and _has_numbered_class(tree):
        yield from comment(tr("In proportion to what each class's mistakes cost."))
        yield from bracketed("class_weight = {", weights, "}", 4)
        yield "tree.fit(X, y, sample_weight=[class_weight[label] for label in y])"  # not a message
    else:
        yield "tree.fit(X, y)"


def _has_numbered_class(tree: Tree) -> bool:
    """scikit-learn looks a class called "1" up as 1 in `class_weight`, and fails to find it."""
    return any(re.fullmatch(r"[+-]?[\d_]+", name) for name in tree.classes)


def _named_weights(tree: Tree) -> list[str]:
    if (weights := _weights(tree)) is None:
        return []
    own = zip(tree.classes, weights, tree.counts[0], strict=True)
    return [f"{name!r}: {exact(float(weight))}" for name, weight, rows in own if rows]


def _weights(tree: Tree) -> Ints | None:
    """Whole numbers, since with fractions rounding can make a pure node look mixed."""
    if not tree.data.class_weights(tree.settings):
        return None
    return np.asarray(tree.settings.costs.in_whole_numbers(tree.classes).sum(axis=1))


def _limits(tree: Tree) -> Iterator[str]:
    """No limit is written larger than the rows, since scikit-learn holds it in a C integer."""
    settings, rows = tree.settings, int(tree.sizes[0])
    for name, value, default in (
        ("max_depth", settings.max_depth, None),
        ("max_leaf_nodes", settings.max_leaves, None),
        ("min_samples_split", settings.min_samples_split, 2),
        ("min_samples_leaf", settings.min_samples_leaf, 1),
    ):
        if value is not None and value != default:
            yield f"{name}={min(value, max(rows + 1, 1000))},"
    if settings.min_relative_gain * tree.impurities[0] > settings.min_gain:
        yield from comment(tr("The least relative gain × the root's impurity."))
        product = f"{exact(settings.min_relative_gain)} * {exact(float(tree.impurities[0]))}"
        yield f"min_impurity_decrease={product},"
    elif settings.min_gain:
        yield f"min_impurity_decrease={exact(settings.min_gain)},"


def _alpha(fit: Fit) -> list[str]:
    """For numbers, cp is an alpha too: both go by squared error."""
    tree, settings, root = fit.unpruned, fit.tree.settings, float(fit.tree.impurities[0])
    if settings.ccp_alpha is not None:
        lines, alpha, written = [], settings.ccp_alpha, exact(settings.ccp_alpha)
    elif settings.cp is not None and tree.is_regression:
        lines = comment(tr("cp × the root's impurity."))
        alpha, written = settings.cp * root, f"{exact(settings.cp)} * {exact(root)}"
    else:
        return []
    closing = ByAlpha(tree).closing[~tree.is_leaf]
    if np.isclose(closing, alpha, rtol=_NUDGE, atol=0).any():
        lines += comment(tr("A little is added, so that a subtree that is exactly level goes."))
        written += f" + {(alpha or root / 1000) * _NUDGE:.0e}"
    return [*lines, f"ccp_alpha={written},"]


def differences(fit: Fit, training: Training) -> Iterator[str]:
    """What will or may not be as in Leafwise."""
    tree, unpruned, settings = fit.tree, fit.unpruned, fit.tree.settings
    yield from common.in_either(fit, training, NAME)
    if (groups := _asks_of_groups(tree)).any():
        yield tr(
            "scikit-learn asks about one category at a time, so it cannot ask about a group of "
            "categories as at {nodes}. From there down its tree differs.",
            nodes=common.nodes_named(groups),
        )
    elif settings.min_samples_leaf > 1 or len(tree.classes) > 2:
        yield from _many_categories(tree, training)
    if (ties := common.ties(tree)).any():
        yield tr(
            "Questions tie at {nodes}. Leafwise takes the first, and scikit-learn one by chance: "
            "see random_state.",
            nodes=common.nodes_named(ties),
        )
    if _ties_for_the_last_leaf(unpruned):
        yield tr("Leaves tie for the last split that is allowed, and it may go to another.")
    if settings.cp is not None and not tree.is_regression and len(tree) < len(unpruned):
        yield tr(
            "scikit-learn cannot prune by cp, which counts mistakes. It keeps the tree of "
            "{before} leaves, which Leafwise prunes to {after}.",
            before=len(unpruned.leaves),
            after=len(tree.leaves),
        )
    elif _alpha(fit) and not (groups | ties).any() and _may_differ(unpruned):
        yield tr(
            "Before pruning, scikit-learn may ask other questions low in the tree, as where two "
            "tie. That can change how much is pruned."
        )
    yield from _rounding(tree, training)
    if not tree.is_regression:
        yield from _labels(tree)


def _may_differ(tree: Tree) -> bool:
    return bool((common.ties(tree) | _asks_of_groups(tree)).any())


def _asks_of_groups(tree: Tree) -> Mask:
    found = np.zeros(len(tree), np.bool_)
    for node, groups in common.grouped_nodes(tree):
        found[node] = min(map(len, groups)) > 1
    return found


def _many_categories(tree: Tree, training: Training) -> Iterator[str]:
    if columns := common.with_many_categories(tree, training):
        yield tr(
            "With so many categories in {columns}, scikit-learn may find a question that "
            "Leafwise does not try.",
            columns=columns,
        )


def _ties_for_the_last_leaf(tree: Tree) -> bool:
    savings = tree.nodes["saving"]
    waiting = savings[common.stopped_by(tree, state.MAX_LEAVES)]
    noise = state.TIE_TOLERANCE * tree.impurities[0] * tree.weights[0]
    return bool(len(waiting) and (abs(savings[~tree.is_leaf] - waiting.max()) <= noise).any())


def _rounding(tree: Tree, training: Training) -> Iterator[str]:
    if columns := common.fields_named(filter(_loses_digits, training.features)):
        yield tr(
            "scikit-learn works in 32-bit floats, which cannot hold all the values of {columns} "
            "apart. Change the units, or subtract the first digits.",
            columns=columns,
        )
    if not tree.is_regression:
        return
    # It takes the mean's square from the mean square, which leaves noise of that size.
    noise = _LEAST_IMPURITY * np.maximum(tree.means**2 * 1e4, 1)
    if (~tree.is_leaf & (tree.impurities <= noise)).any():
        yield tr("The targets differ so little that rounding may change scikit-learn's tree.")
    is_inexact = (tree.means * 1024 % 1 != 0) | (abs(tree.means) > 1e6)
    pure = common.stopped_by(tree, state.PURE) & (tree.sizes > 1) & is_inexact
    if pure.any() and not tree.settings.min_gain:
        yield tr(
            "All the rows at {nodes} have one value, but rounding may let scikit-learn split them.",
            nodes=common.nodes_named(pure),
        )


def _loses_digits(field: Field) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        values = field.distinct[~np.isnan(field.distinct)].astype(np.float32)
        return bool(np.isinf(values).any() or (values[1:] <= values[:-1] + _LEAST_GAP).any())


def _labels(tree: Tree) -> Iterator[str]:
    present = np.flatnonzero(tree.counts[0]).tolist()
    order = sorted(present, key=tree.classes.__getitem__)
    weights = _weights(tree)
    merits = tree.counts if weights is None else tree.counts * weights
    yield from common.other_labels(tree, merits, np.array(order), NAME)
    if weights is not None:
        yield tr("Its counts and probabilities are weighted, and those in Leafwise are not.")
    if order != present:
        names = listed([quoted(tree.classes[label]) for label in order], most=6)
        yield tr("scikit-learn lists the classes in the order {classes}.", classes=names)

"""The tree in R's rpart. Users' text enters the code only through `_string`, or as a plain name."""

import re
from collections.abc import Iterator

import numpy as np

from core.arrays import Ints, Mask
from core.errors import InputError
from core.fit import Fit
from core.formats.scripts import differences as common
from core.formats.scripts.layout import bracketed, comment, paragraphs
from core.formats.scripts.training import Field, Training, readable
from core.language import tr
from core.table.columns.categories import category_text
from core.tree.costs import Costs
from core.tree.decisions import merits
from core.tree.kernels import state
from core.tree.pruning import ByCp
from core.tree.tree import Tree
from core.words import exact

NAME = "rpart"
_DEEPEST = 30
_NUDGE = 1e-9  # of cp
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9._]*")
_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+_)?"
)
_READING = """\
library(rpart)

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- dirname(gsub("~+~", " ", c(script, ".")[1], fixed = TRUE))
rows <- read.csv(
  file.path(folder, {file}), na.strings = "","""  # not a message
_GROWING = 'tree <- rpart(\n  {formula}, data = rows, method = "{method}",'  # not a message


def code(fit: Fit, training: Training, file: str) -> str:
    """It leaves the fitted model in `tree`. Raises InputError for a lone class."""
    tree = fit.tree
    if not tree.is_regression and np.count_nonzero(tree.counts[0]) < 2:
        raise InputError(tr("rpart needs at least two classes in the training rows."))
    names = [_dotted(name) for name in readable(tuple(one.name for one in training.fields))]
    is_plain = all(map(_is_plain, names)) and len(set(names)) == len(names)
    places = [f"rows${name}" if is_plain else f"rows[[{n}]]" for n, name in enumerate(names, 1)]
    kinds = ['"character"' if one.categories else '"numeric"' for one in training.fields]
    reading = [
        _READING.format(file=_string(file)),
        *bracketed("  col.names = c(", [*map(_string, names)], "),", 2),  # not a message
        *bracketed("  colClasses = c(", kinds, ")", 2),
        ")",
    ]
    factors = [
        line
        for one, place in zip(training.features, places, strict=False)
        for line in _feature(one, place)
    ]
    by_place = f'reformulate(".", names(rows)[{len(names)}])'  # not a message
    formula = f"{names[-1]} ~ ." if is_plain else by_place
    return paragraphs(
        reading,
        [*factors, *_classes(tree, places[-1])],
        [
            _GROWING.format(formula=formula, method="anova" if tree.is_regression else "class"),
            *(f"  {line}" for line in (*_blank_rows(training), *_parms(tree), *_control(fit))),
            ")",
            *comment(tr("rpart numbers the nodes its own way, and may put “no” before “yes”.")),
            "print(tree)",
        ],
    )


def _dotted(name: str) -> str:
    """With dots for signs and spaces, as R would have it. A name of dots alone breaks a formula."""
    return re.sub(r"\W", ".", name).strip(".") or "X"


def _is_plain(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and not _RESERVED.fullmatch(name)


def _string(text: str) -> str:
    """An R string. What cannot be seen goes as bytes, which match the file's in any locale."""

    def spelt(letter: str) -> str:
        if letter.isprintable():
            return f"\\{letter}" if letter in '\\"' else letter
        return "".join(f"\\x{byte:02x}" for byte in letter.encode(errors="surrogateescape"))

    return f'"{"".join(map(spelt, text))}"'


def _feature(field: Field, place: str) -> Iterator[str]:
    if field.categories is None:
        return
    levels, labels = [_string(cell) for cell in field.cells], readable(field.categories)
    if field.has_blanks and not field.is_cut:  # a category of its own, as in Leafwise
        blank = category_text(None)
        while blank in labels:
            blank = f"({blank})"
        levels, labels = [*levels, "NA"], [*labels, blank]
    yield from _factor(place, "ordered" if field.is_cut else "factor", levels, labels)


def _classes(tree: Tree, place: str) -> Iterator[str]:
    if not tree.is_regression:
        order, every = _class_order(tree).tolist(), Field("", np.zeros(0), False, tree.classes)
        names = readable(tree.classes)
        levels = [_string(every.cells[label]) for label in order]
        yield from _factor(place, "factor", levels, [names[label] for label in order])


def _factor(place: str, function: str, levels: list[str], labels: list[str]) -> Iterator[str]:
    opening, written = f"{place} <- {function}({place},", [_string(label) for label in labels]
    if written == levels:
        yield from bracketed(f"{opening} levels = c(", levels, "))", 2)  # not a message
        return
    yield f"{opening} exclude = NULL," if "NA" in levels else opening  # not a message
    yield from bracketed("  levels = c(", levels, "),", 2)  # not a message
    yield from bracketed("  labels = c(", written, ")", 2)  # not a message
    yield ")"


def _class_order(tree: Tree) -> Ints:
    """A class with no training rows matters only to costs. rpart drops one that comes last."""
    is_present = tree.counts[0] > 0
    return np.argsort(is_present, kind="stable") if _has_loss(tree) else np.flatnonzero(is_present)


def _has_loss(tree: Tree) -> bool:
    return tree.settings.grow_for_costs and tree.settings.costs.apply_to(tree.classes)


def _blank_rows(training: Training) -> Iterator[str]:
    """Unless told, rpart drops a row whose features are all blank."""
    features = training.features
    if all(one.is_cut for one in features) and np.isnan([f.values for f in features]).all(0).any():
        yield "na.action = na.pass,"


def _parms(tree: Tree) -> Iterator[str]:
    if tree.is_regression:
        return
    split = f'split = "{"information" if common.uses_entropy(tree.settings.criterion) else "gini"}"'
    if not _has_loss(tree):
        yield f"parms = list({split}),"  # not a message
        return
    yield from comment(tr("The costs: a row for each actual class, a column for each label."))
    yield f"parms = list({split}, loss = rbind("  # not a message
    matrix = tree.settings.costs.matrix([tree.classes[label] for label in _class_order(tree)])
    for number, line in enumerate(matrix, 1):
        yield from bracketed("  c(", [*map(str, line)], ")," if number < len(matrix) else ")", 2)
    yield ")),"


def _control(fit: Fit) -> Iterator[str]:
    settings, rows = fit.tree.settings, int(fit.tree.sizes[0])
    most = max(rows + 1, 1000)  # R's integers are small
    split = min(settings.min_samples_split, most)
    if settings.max_depth == 0 or settings.max_leaves == 1:
        yield from comment(tr("More than there are rows, so that the root stays a leaf."))
        split = rows + 1
    if (cp := _cp(fit.tree)) is None:
        yield from comment(tr("A cp below 0 prunes nothing."))
    written = "-1" if cp is None else exact(cp)
    if cp is not None and settings.cp is None:
        yield from comment(tr("This cp is alpha ÷ the root's impurity."))
    if cp is not None and _is_level(fit.unpruned, cp):
        yield from comment(tr("A little is added, so that a subtree that is exactly level goes."))
        written += f" + {(cp or 1e-3) * _NUDGE:.0e}"
    options = {
        "minsplit": split,
        "minbucket": min(settings.min_samples_leaf, most),
        "maxdepth": min(settings.max_depth or _DEEPEST, _DEEPEST),
        "cp": written,
        "xval": 0,
    }
    items = [f"{name} = {value}" for name, value in options.items()]
    yield from bracketed("control = rpart.control(", items, ")", 2)  # not a message


def _cp(tree: Tree) -> float | None:
    """For numbers, alpha is a cp too: both go by squared error."""
    alpha = tree.settings.ccp_alpha
    if alpha is not None and tree.is_regression:
        return min(alpha / (float(tree.impurities[0]) or 1.0), 1.0)
    return tree.settings.cp


def _is_level(tree: Tree, cp: float) -> bool:
    return bool(np.isclose(ByCp(tree).closing[~tree.is_leaf], cp, rtol=_NUDGE, atol=0).any())


def differences(fit: Fit, training: Training) -> Iterator[str]:
    """What will or may not be as in Leafwise."""
    tree, unpruned = fit.tree, fit.unpruned
    yield from common.in_either(fit, training, NAME)
    yield from _lacking_limits(fit)
    with_blanks = (one for one in training.features if one.is_cut and one.has_blanks)
    if columns := common.fields_named(with_blanks):
        yield tr(
            "There are blanks in {columns}. rpart scores a question without them and then sends "
            "them by a surrogate question, so its counts and questions may differ.",
            columns=columns,
        )
    if (idle := _gains_nothing(tree)).any():
        yield tr(
            "The question gains nothing at {nodes}, so rpart may stop there.",
            nodes=common.nodes_named(idle),
        )
    if (ties := common.ties(tree) & ~idle).any():
        yield tr(
            "Questions tie at {nodes}. Leafwise takes the first, and rpart may take another.",
            nodes=common.nodes_named(ties),
        )
    if (unsorted := _parts_out_of_order(tree)).any():
        yield tr(
            "rpart only cuts along the categories sorted by their targets, so it cannot find the "
            "groups at {nodes}.",
            nodes=common.nodes_named(unsorted),
        )
    if len(tree.classes) > 2 and (columns := common.with_many_categories(tree, training)):
        yield tr(
            "rpart tries every grouping of the many categories in {columns}. It may find a better "
            "one, and each category doubles its time.",
            columns=columns,
        )
    if (cp := _cp(tree)) is not None and _underrates_a_subtree(unpruned, cp):
        yield tr(
            "rpart only estimates what each subtree saves, and at this cp it may prune one that "
            "Leafwise finds worth keeping."
        )
    if not tree.is_regression:
        costs = tree.settings.costs if _has_loss(tree) else Costs()
        yield from common.other_labels(tree, merits(tree.counts, costs, tree.classes), None, NAME)


def _lacking_limits(fit: Fit) -> Iterator[str]:
    tree, settings = fit.tree, fit.tree.settings
    if settings.max_leaves != 1 and common.stopped_by(fit.unpruned, state.MAX_LEAVES).any():
        yield tr("rpart has no limit on the number of leaves, so its tree may be larger.")
    if common.stopped_by(fit.unpruned, state.MIN_GAIN, state.MIN_RELATIVE_GAIN).any():
        yield tr("rpart has no least gain, so its tree may be larger.")
    if settings.ccp_alpha is not None and not tree.is_regression and len(tree) < len(fit.unpruned):
        yield tr(
            "rpart cannot prune classes by alpha, which goes by impurity. It keeps the tree of "
            "{before} leaves, which Leafwise prunes to {after}.",
            before=len(fit.unpruned.leaves),
            after=len(tree.leaves),
        )
    if tree.depths.max() > _DEEPEST:
        yield tr("rpart grows no deeper than {depth}.", depth=_DEEPEST)


def _gains_nothing(tree: Tree) -> Mask:
    return np.asarray(~tree.is_leaf & (tree.gains == 0))


def _parts_out_of_order(tree: Tree) -> Mask:
    """With two classes or numbers, only a limit on leaves' rows makes such groups the best."""
    found = np.zeros(len(tree), np.bool_)
    order = [] if tree.is_regression else _class_order(tree).tolist()
    if tree.settings.min_samples_leaf == 1 or len(order) > 2:
        return found
    targets = tree.data.values if tree.is_regression else tree.data.labels == order[0]
    for node, _ in common.grouped_nodes(tree):
        codes, spans = tree.column(node).as_categories.codes, []
        for rows in map(tree.rows, tree.children(node)):
            _, category = np.unique(codes[rows], return_inverse=True)
            means = np.bincount(category, targets[rows]) / np.bincount(category)
            spans.append((means.min(), means.max()))
        (_, top_of_lower), (foot_of_upper, _) = sorted(spans)
        found[node] = top_of_lower >= foot_of_upper - state.TIE_TOLERANCE * abs(foot_of_upper)
    return found


def _underrates_a_subtree(tree: Tree, cp: float) -> bool:
    """Whether rpart's one pass from the bottom would close a node that exact pruning keeps.

    It weighs each child's subtree whole: kept if it saves more for a leaf than the node's does.
    """
    pruning = ByCp(tree)
    price, is_closed = cp * pruning.scale * (1 + _NUDGE), pruning.closed(cp)
    risks, is_kept = pruning.risks.tolist(), tree.kept(is_closed) & ~is_closed
    below: dict[int, tuple[float, int]] = {}  # what a node's subtree saves, and its added leaves
    for node in reversed(np.flatnonzero(is_kept).tolist()):
        children = tree.children(node)
        parts = sorted(
            (below[child] for child in children if child in below), key=lambda one: one[0] / one[1]
        )
        saving = risks[node] - sum(risks[child] for child in children)
        saving, leaves = saving + sum(one[0] for one in parts), 1 + sum(one[1] for one in parts)
        for own_saving, own_leaves in parts:
            if own_saving / own_leaves < saving / leaves:
                saving, leaves = saving - own_saving, leaves - own_leaves
        if saving / leaves <= price:
            return True
        below[node] = saving, leaves
    return False

"""What there is to say about a whole tree."""

from collections.abc import Iterator

from core.document.document import Document
from core.evaluate.outcomes import LeafTally
from core.evaluate.scores import all_scores
from core.explain import member
from core.explain import node as about
from core.explain.accuracy import baseline_guess
from core.explain.labels import has_costs, source_of_label
from core.explain.outcomes import totals_text
from core.fit import Fit
from core.language import Message, tr, tr_as, tr_n
from core.table.columns.base import Step
from core.table.columns.categories import group_text
from core.table.table import Table
from core.tree.pins import Pin
from core.tree.tree import Stop, Tree
from core.words import (
    all_of,
    in_a_row,
    measure,
    node_name,
    one_line,
    percent,
    quoted,
    sentence,
    sentences,
    vector,
)

_DEEPEST_INDENT = 40
_SIDES = {
    "low": Message("{column} is low"),
    "high": Message("{column} is high"),
    "blank": Message("{column} is blank"),
    "filled": Message("{column} is filled"),
}


def first_question(tree: Tree) -> str:
    """The root's question, or a word for none."""
    question = tree.question(0)
    return question.text if question else tr_as("no question", "none")


def description(tree: Tree) -> str:
    """For a screen reader, and so without thousands marks."""
    counts = zip(tree.classes, tree.counts[0].tolist(), strict=True)
    mix = [f"{name} {count}" for name, count in counts]
    mix = mix or [tr("mean {mean}", mean=measure(tree.means[0]))]
    rows, leaves = int(tree.sizes[0]), len(tree.leaves)
    return sentences(
        tr_n("{count} row {mix}.", "{count} rows {mix}.", rows, count=str(rows), mix=vector(mix)),
        sentence(tr("First question: {question}", question=first_question(tree))),
        sentence(tr_n("{count} leaf", "{count} leaves", leaves, count=str(leaves))),
    )


def leaf_count(tree: Tree) -> str:
    """As in "3 leaves"."""
    return tr_n("{count} leaf", "{count} leaves", len(tree.leaves))


def status_line(fit: Fit, *, with_test: bool = True) -> str:
    """The tree's size, and its scores beside the baseline's."""
    tree, guess = fit.tree, baseline_guess(fit)
    scores = (
        f"{one.standing} ({tree.task.baseline_standing(one.baseline_loss, one.rows, guess)})"
        for one in all_scores(fit, with_test=with_test)
    )
    return " · ".join([tr_n("{count} node", "{count} nodes", len(tree)), leaf_count(tree), *scores])


def brief_status(fit: Fit, *, with_test: bool = True) -> str:
    """The tree's leaves and its scores, and the baseline on the rows of the last of those."""
    if fit.member:
        return " · ".join([leaf_count(fit.tree), *member.standings(fit, with_test=with_test)])
    if has_costs(fit.tree):
        return _status_by_cost(LeafTally.of(fit) if with_test else LeafTally(fit, is_test=False))
    task, scores = fit.tree.task, all_scores(fit, with_test=with_test)
    standings = (task.brief_standing(one.loss, one.rows, is_test=one.is_test) for one in scores)
    baseline = tr("baseline {score}", score=task.score_text(scores[-1].baseline))
    return " · ".join([leaf_count(fit.tree), *standings, baseline])


def _status_by_cost(tally: LeafTally) -> str:
    tree, (right, rows) = tally.fit.tree, tally.own.accuracy
    cost, least = totals_text(tally.own.cost, tally.single_answer.cost)
    standing = tree.task.brief_standing(rows - right, rows, is_test=tally.is_test)
    return " · ".join(
        [
            leaf_count(tree),
            tr("grown for the costs") if tree.settings.grow_for_costs else tr("labels by cost"),
            tr("{standing}, cost {cost}", standing=standing, cost=cost),
            tr("baseline cost {cost}", cost=least),
        ]
    )


def row_counts(document: Document) -> str:
    """As in "8 rows, 1 test, 1 to predict"."""
    rows = document.is_case if document.is_case.all() else document.is_training
    parts = [tr_n("{count} row", "{count} rows", int(rows.sum()))]
    for others, message in (
        (document.is_test, Message("{count} test")),
        (document.is_case & ~document.is_left_out, Message("{count} to predict")),
        (document.is_left_out, Message("{count} left out")),
    ):
        if others.any() and rows is document.is_training:
            parts.append(message(count=others.sum()))
    return in_a_row(parts)


def review_line(fit: Fit) -> str:
    """What the cut-off for review marks."""
    cutoff = fit.document.review_below
    text = tr("A cut-off marks the leaves whose label has a smaller share.")
    if cutoff is not None:
        text = tr_n(
            "Below {cutoff}: {leaves}, with {count} training row.",
            "Below {cutoff}: {leaves}, with {count} training rows.",
            int(fit.tree.sizes[fit.needs_review].sum()),
            cutoff=percent(cutoff),
            leaves=tr_n("{count} leaf", "{count} leaves", int(fit.needs_review.sum())),
        )
    return sentences(text, tr("It changes no vector, label or split."))


def advice(tree: Tree) -> str:
    """What a table needs, if it grows no more than a root."""
    stop, target = tree.stop(0), quoted(tree.data.target.name)
    if not tree.data.features:
        return tr(
            "No column is a feature, so there is nothing to ask. Make at least one a feature."
        )
    if tree.sizes[0] == 1:
        return tr("One row cannot be split. Add rows with other values of {target}.", target=target)
    if stop is Stop.PURE:
        return tr(
            "Every row has the same {target}, so there is nothing to split. Add or change one.",
            target=target,
        )
    if stop is Stop.NO_QUESTION:
        return tr("Every feature is constant or blank. A question needs one whose values differ.")
    return ""


def pin_text(document: Document, pin: Pin) -> str:
    """What is pinned, and where."""
    pinned = pin.question.text if pin.question else tr("A leaf")
    if pin.label is not None:
        pinned = tr("A leaf that says {label}", label=pin.label)
    if not pin.steps:
        return tr("{pinned}, at the root", pinned=pinned)
    way = all_of([_step_text(document.table, step) for step in pin.steps])
    return tr("{pinned}, where {conditions}", pinned=pinned, conditions=way)


def _step_text(table: Table, step: Step) -> str:
    name = (
        table.column(step.column).name if table.has_column(step.column) else tr("a deleted column")
    )
    if step.side in _SIDES:
        return _SIDES[step.side](column=name)
    values = group_text(step.categories) or tr("a merged category")
    return tr("{column} is {values}", column=name, values=values)


def outline(tree: Tree) -> Iterator[str]:
    """The tree as indented lines."""
    pending = [(0, "")]
    while pending:
        node, branch = pending.pop()
        question, indent = tree.question(node), min(int(tree.depths[node]), _DEEPEST_INDENT)
        facts = f"  [{'; '.join(_facts(tree, node))}]"
        text = question.asked if question else about.prediction(tree, node)
        yield one_line(f"{'    ' * indent}{branch}{node_name(node)} {text}{facts}")
        for side, child in reversed(list(enumerate(tree.children(node)))):
            assert question is not None
            pending.append((child, f"{question.branch_label(tree.column(node), side)}: "))


def _facts(tree: Tree, node: int) -> Iterator[str]:
    yield f"n = {tree.sizes[node]}"
    if tree.is_regression:
        yield tr("mean squared error {error}", error=measure(tree.impurities[node]))
    else:
        yield tr("counts {counts}", counts=vector(tree.counts[node].tolist()))
    yield from about.tie_marks(tree, node)
    if source := source_of_label(tree, node):
        yield source
    elif node in tree.pins:
        yield tr("pinned")
    if tree.is_leaf[node]:
        yield tr("stop: {code}", code=tree.stop(node))

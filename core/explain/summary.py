"""What there is to say about a whole tree."""

from collections.abc import Iterator

from core.document.document import Document
from core.evaluate.scores import Scores, held_out_scores, training_scores
from core.explain import node as about
from core.fit import Fit
from core.tree.pins import Pin
from core.tree.questions import Step, group_text
from core.tree.tree import Stop, Tree
from core.words import counted, measure, one_line, percent, quoted, sentence, vector

_DEEPEST_INDENT = 40


def first_question(tree: Tree) -> str:
    question = tree.question(0)
    return question.text if question else "none"


def description(tree: Tree) -> str:
    """For a screen reader."""
    counts = zip(tree.classes, tree.counts[0].tolist(), strict=True)
    mix = vector(f"{name} {count}" for name, count in counts)
    if tree.is_regression:
        mix = f"(mean {measure(tree.means[0])})"
    rows, leaves = int(tree.sizes[0]), len(tree.leaves)
    return (
        f"{rows} row{'s' * (rows != 1)} {mix}. First question: {sentence(first_question(tree))} "
        f"{leaves} {'leaf' if leaves == 1 else 'leaves'}."
    )


def key_to_picture(tree: Tree, proportions: bool) -> str:
    target = tree.data.target.name
    if tree.is_regression:
        return f"Leaves predict the mean {target}; bars show it within its range."
    figures = "Proportions" if proportions else "Counts"
    return f"Predicting {target}. {figures} are in class order {vector(tree.classes)}."


def score_text(scores: Scores, kind: str) -> str:
    if scores.is_regression:
        return f"{kind} RMSE {measure(scores.score)}"
    return f"{scores.right:,} of {counted(scores.rows, f'{kind} row')} right"


def score_line(fit: Fit) -> str:
    parts, guess = [], about.prediction(fit.tree, 0)
    for kind, scores in (("training", training_scores(fit.tree)), ("test", held_out_scores(fit))):
        if scores is not None:
            baseline = f"{scores.baseline_right:,} of {scores.rows:,}"
            if scores.is_regression:
                guess, baseline = "the mean", measure(scores.baseline)
            parts.append(f"{score_text(scores, kind)} (always guessing {guess}: {baseline})")
    return " · ".join(parts)


def size_text(tree: Tree) -> str:
    return f"{counted(len(tree), 'node')} · {counted(len(tree.leaves), 'leaf', 'leaves')}"


def status_line(fit: Fit) -> str:
    return f"{size_text(fit.tree)} · {score_line(fit)}"


def row_counts(document: Document) -> str:
    if document.is_case.all():
        return counted(len(document.table), "row")
    parts = [counted(int(document.is_training.sum()), "row")]
    for rows, what in (
        (document.is_test, "test"),
        (document.is_case & ~document.is_left_out, "to predict"),
        (document.is_left_out, "left out"),
    ):
        if count := int(rows.sum()):
            parts.append(f"{count:,} {what}")
    return ", ".join(parts)


def review_line(fit: Fit) -> str:
    cutoff = fit.document.review_below
    text = "A cut-off marks the leaves whose label has a smaller share."
    if cutoff is not None:
        leaves = counted(int(fit.needs_review.sum()), "leaf", "leaves")
        rows = counted(int(fit.tree.sizes[fit.needs_review].sum()), "training row")
        text = f"Below {percent(cutoff)}: {leaves}, with {rows}."
    return f"{text} It changes no vector, label or split."


def advice(tree: Tree) -> str:
    """What a table needs, if it grows no more than a root."""
    stop, target = tree.stop(0), quoted(tree.data.target.name)
    if not tree.data.features:
        return "No column is a feature, so there is nothing to ask. Make at least one a feature."
    if tree.sizes[0] == 1:
        return f"One row cannot be split. Add rows with other values of {target}."
    if stop is Stop.PURE:
        return f"Every row has the same {target}, so there is nothing to split. Add or change one."
    if stop is Stop.NO_QUESTION:
        return "Every feature is constant or blank. A question needs one whose values differ."
    return ""


def pin_text(document: Document, pin: Pin) -> str:
    def step_text(step: Step) -> str:
        table = document.table
        name = (
            table.column(step.column).name if table.has_column(step.column) else "a deleted column"
        )
        return f"{name} is {step.side or group_text(step.categories) or 'a merged category'}"

    where = "where " + " and ".join(map(step_text, pin.steps)) if pin.steps else "at the root"
    return f"{pin.question.text if pin.question else 'A leaf'}, {where}"


def outline(tree: Tree, with_answers: bool = True) -> Iterator[str]:
    """The tree as indented lines."""
    pending = [(0, "")]
    while pending:
        node, branch = pending.pop()
        question, indent = tree.question(node), min(int(tree.depths[node]), _DEEPEST_INDENT)
        if with_answers:
            text = (
                f"{question.asked if question else about.prediction(tree, node)} "
                f" {_facts(tree, node)}"
            )
        else:
            text = question.asked if question else "leaf"
        yield one_line(f"{'    ' * indent}{branch}#{node + 1} {text}")
        for side, child in reversed(list(enumerate(tree.children(node)))):
            assert question is not None
            pending.append((child, f"{question.branch_label(tree.column(node), side)}: "))


def _facts(tree: Tree, node: int) -> str:
    facts = [f"n = {tree.sizes[node]}"]
    if tree.is_regression:
        facts.append(f"mean squared error {measure(tree.impurities[node])}")
    else:
        facts.append(f"counts {vector(tree.counts[node].tolist())}")
    marks = {
        "tied split": tree.has_rivals(node),
        "tied label": tree.is_leaf[node] and tree.tied_classes(node),
        "pinned": node in tree.pins,
        f"stop: {tree.stop(node)}": tree.is_leaf[node],
    }
    return f"[{'; '.join(facts + [mark for mark, applies in marks.items() if applies])}]"

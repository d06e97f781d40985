"""What the forest says about one row, and why."""

from itertools import accumulate

import numpy as np

from core.explain.labels import expected_costs, tie_settled
from core.forest.forest import Forest
from core.forest.poll import Poll
from core.language import Message, tr, tr_n
from core.table.columns.categories import category_text
from core.tree.decisions import Decision, Reason
from core.words import decimals, listed, measure, sentence, sentences

_MOST_LETTERS = 60  # of a row's names and values; the case form has them all
# Nothing stands above a forest but its training rows.
_TIES_WITHOUT_A_PARENT = {
    Reason.AHEAD_IN_ANCESTOR: Message(
        "The tie rule decided: {label} is ahead among the training rows."
    ),
    Reason.FIRST_AS_NO_ANCESTOR_TELLS: Message(
        "The tie rule decided: the training rows tie too, and {label} is first in class order."
    ),
}


def title(poll: Poll) -> str:
    """As in "Row 341"."""
    table = poll.forest.document.table
    if poll.row is None:
        return tr("A typed case")
    name = poll.row + 1 if table.names is None else table.row_name(poll.row)
    return tr("Row {name}", name=name)


def about_the_row(poll: Poll, *, with_truth: bool = True) -> str:
    """Its first few values, and its target. Empty for a typed case."""
    if (row := poll.row) is None:
        return ""
    data = poll.forest.data
    values = [f"{one.name} = {category_text(one.shown(row) or None)}" for one in data.features]
    fitting = sum(letters <= _MOST_LETTERS for letters in accumulate(map(len, values)))
    truth = ""
    if with_truth and not poll.forest.document.is_case[row]:
        truth = tr("The true answer is {value}.", value=data.target.shown(row))
    return sentences(sentence(listed(values, fitting)) if fitting else "", truth)


def whether_trained_on(poll: Poll, drawn_by: int | None = None) -> str:
    """`drawn_by` is how many trees drew it, once that is known."""
    document = poll.forest.document
    if poll.row is None:
        return ""
    if document.is_test[poll.row]:
        return tr("A test row: no tree learnt from it.")
    if not document.is_training[poll.row]:
        return tr("No tree learnt from this row.")
    if drawn_by is None:
        return tr("A training row.")
    return tr_n(
        "A training row, drawn by {drawn} of {count} tree.",
        "A training row, drawn by {drawn} of {count} trees.",
        len(poll.forest.trees),
        drawn=drawn_by,
    )


def answer(poll: Poll) -> str:
    """The forest's label, or its mean."""
    classes = poll.forest.data.classes
    return classes[poll.by_average.label] if classes else measure(poll.average.item(), 2)


def answer_of(forest: Forest, number: int, leaf: int) -> str:
    """What one leaf of one of its trees says."""
    tree, classes = forest.trees[number], forest.data.classes
    node = tree.nodes[leaf]
    return classes[node["label"]] if classes else measure(tree.vectors[node["next"]].item(), 2)


def says(poll: Poll) -> str:
    """The answer, as a heading."""
    return tr("The forest says {answer}", answer=answer(poll))


def worked_costs(poll: Poll) -> list[str]:
    """Each label's expected cost, from the average. Empty while all costs are 1."""
    classes, costs = poll.forest.data.classes, poll.forest.document.settings.costs
    if not classes or not costs.apply_to(classes):
        return []
    shares = [(share, decimals(share)) for share in poll.average.tolist()]
    totals = (poll.average @ np.array(costs.matrix(classes), np.float64)).tolist()
    worked = expected_costs(classes, costs, shares, totals, also=[poll.by_average.label])
    return [one.line for one in worked]


def why(poll: Poll) -> str:
    """How the answer comes from the trees'."""
    forest, answers = poll.forest, poll.vectors[:, 0]
    classes = forest.data.classes
    if not classes:
        if answers.min() == answers.max():
            return tr("Every tree gives that answer.")
        return tr(
            "That is the mean of the trees’ answers, which run from {low} to {high}, with a "
            "standard deviation of {sd}.",
            low=measure(answers.min(), 2),
            high=measure(answers.max(), 2),
            sd=measure(answers.std(), 2),
        )
    decision, has_costs = poll.by_average, forest.document.settings.costs.apply_to(classes)
    if decision.tied:
        names = listed([classes[one] for one in decision.tied])
        tie = (
            tr("The labels {classes} cost the same.", classes=names)
            if has_costs
            else tr("{classes} tie in the average.", classes=names)
        )
        return sentences(tie, _settled(poll, decision))
    if not has_costs:
        return tr("That is the largest share of the average.")
    if poll.average[decision.label] == poll.average.max():
        return tr("By the average, that label costs least.")
    return tr(
        "By the average, that label costs least, though {likeliest} is more likely.",
        likeliest=classes[poll.average.argmax()],
    )


def counting_compared(poll: Poll) -> str:
    """What counting labels would have said. Empty for regression."""
    classes = poll.forest.data.classes
    if not classes:
        return ""
    counted = poll.by_count
    label, agrees = classes[counted.label], counted.label == poll.by_average.label
    if poll.is_all_pure:
        return sentences(
            tr(
                "Every leaf that it reaches is pure, so counting the trees’ labels and averaging "
                "their vectors give the same shares."
            ),
            "" if agrees else tr("The count alone, without the costs, says {label}.", label=label),
        )
    if counted.tied:
        names = listed([classes[one] for one in counted.tied])
        tie = tr("Counting labels leaves {classes} tied.", classes=names)
        return sentences(tie, _settled(poll, counted))
    if agrees:
        return tr("Counting labels agrees, but forgets how sure each tree was.")
    return tr(
        "Counting labels disagrees, and says {label}: it forgets how sure each tree was.",
        label=label,
    )


def _settled(poll: Poll, decision: Decision) -> str:
    rule, classes = poll.forest.document.settings.tie_rule, poll.forest.data.classes
    return tie_settled(decision, classes, rule, _TIES_WITHOUT_A_PARENT.get(decision.reason))

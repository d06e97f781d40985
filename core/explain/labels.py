"""Why a node has its label: by its counts, by the costs, by the tie rule, or by hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.explain.level import Level
from core.language import Message, tr, tr_n
from core.tree.costs import Costs
from core.tree.decisions import Decision, Reason
from core.tree.ties import TieRule
from core.tree.tree import Tree
from core.words import decimals, exactly, in_a_row, listed, measure, node_name, sentences

_MOST_WORKED = 4  # labels; any others cost at least as much
MOST_SHOWN = _MOST_WORKED + 2  # with a node's own label, and its majority
_TIE_REASONS = {
    Reason.FIRST: Message("The tie rule decided: {label} is first in class order."),
    Reason.LAST: Message("The tie rule decided: {label} is last in class order."),
    Reason.PREFERRED: Message("The tie rule decided: it prefers {label}."),
    Reason.FIRST_AS_PREFERRED_IS_OUT: Message(
        "The tie rule decided: {preferred} is not among them, and {label} is first in class order."
    ),
    Reason.AHEAD_IN_ANCESTOR: Message("The tie rule decided: {label} is ahead in node {ancestor}."),
    Reason.FIRST_AS_NO_ANCESTOR_TELLS: Message(
        "The tie rule decided: no node above settles it, and {label} is first in class order."
    ),
}
_CHEAPER_IN_ANCESTOR = Message("The tie rule decided: {label} costs less in node {ancestor}.")


class ExpectedCost(NamedTuple):
    """What saying one label would cost, for each row of a node."""

    caption: str  # "Saying good costs"
    working: str  # "5 × 3/7"
    amount: str  # "2.1429"
    label: int

    @property
    def line(self) -> str:
        """All three together."""
        return tr("{caption} {working} = {amount}", **self._asdict())


@dataclass(frozen=True)
class WorkedLabel:
    """A node's label, worked from its vector and the costs."""

    shares: str
    costs: tuple[ExpectedCost, ...]  # in class order; of many classes, the cheapest
    verdict: str  # with the tie rule, or the user's own choice


def has_costs(tree: Tree) -> bool:
    """Whether any mistake of this tree costs other than 1."""
    return tree.settings.costs.apply_to(tree.classes)


def counts_of(tree: Tree, node: int) -> list[int]:
    """The counts that its label comes from, which for an empty branch are its parent's."""
    return list(tree.counts[tree.stand_ins[node]].tolist())


def total_costs(tree: Tree, node: int) -> list[Fraction]:
    """For each class, what it would cost to give that label to all of the node's rows."""
    counts, matrix = counts_of(tree, node), tree.settings.costs.matrix(tree.classes)
    return [
        sum((count * cost for count, cost in zip(counts, said, strict=True)), Fraction(0))
        for said in zip(*matrix, strict=True)
    ]


def each_cost(tree: Tree, leaf: int) -> str:
    """What each label would cost the leaf, in sentences."""
    counts, matrix = tree.counts[leaf].tolist(), tree.settings.costs.matrix(tree.classes)
    said = []
    for label, total in enumerate(total_costs(tree, leaf)):
        terms = [
            f"{count} × {exactly(matrix[actual][label])}"
            for actual, count in enumerate(counts)
            if count and actual != label
        ]
        working = f"{' + '.join(terms)} = {exactly(total)}" if terms else exactly(total)
        said.append(
            tr("Saying {label} costs {working}.", label=tree.classes[label], working=working)
        )
    return sentences(*said)


def majority(tree: Tree, node: int) -> int:
    """Its commonest class. Of several, its label if that is one, or else the rule's."""
    counts, decisions = counts_of(tree, node), tree.decisions
    own = decisions.labels.item(node), decisions.labels_by_rule.item(node)
    return max((*own, *range(len(counts))), key=counts.__getitem__)


def is_chosen_by_hand(tree: Tree, node: int) -> bool:
    """Whether it is a leaf whose label is pinned."""
    return node in tree.pins and tree.pins[node].label is not None


def is_against_the_majority(tree: Tree, node: int) -> bool:
    """Whether it is a leaf that has more rows of some other class than of its label."""
    can_be = is_chosen_by_hand(tree, node) or (has_costs(tree) and tree.is_leaf[node])
    return bool(can_be and tree.labels[node] != majority(tree, node))


def no_choice(tree: Tree) -> str:
    """The option that takes back a label chosen by hand."""
    return tr("Let the costs decide") if has_costs(tree) else tr("Let the count decide")


def stated_costs(tree: Tree) -> str:
    """Every cost, in sentences; empty while all are 1."""
    classes, matrix = tree.classes, tree.settings.costs.matrix(tree.classes)
    stated = [
        tr(
            "Saying {said} for a row that is {actual} costs {cost}.",
            said=said,
            actual=actual,
            cost=exactly(cost),
        )
        for actual, line in zip(classes, matrix, strict=True)
        for said, cost in zip(classes, line, strict=True)
        if said != actual and cost != 1
    ]
    has_others = 0 < len(stated) < len(classes) * (len(classes) - 1)
    return sentences(*stated, tr("Any other mistake costs 1.") if has_others else "")


def expected_costs(
    classes: Sequence[str],
    costs: Costs,
    shares: Sequence[tuple[float, str]],
    expected: Sequence[Fraction] | Sequence[float],
    also: Iterable[int],
) -> tuple[ExpectedCost, ...]:
    """Of the cheapest labels, and those in `also`. Each share is an amount and its text."""
    matrix, places = costs.matrix(classes), range(len(classes))

    def worked(said: int) -> ExpectedCost:
        wrong = [actual for actual in places if actual != said]
        terms = [
            f"{exactly(matrix[actual][said])} × {shares[actual][1]}"
            for actual in [actual for actual in wrong if shares[actual][0]] or wrong[:1]
        ]
        caption = tr("Saying {label} costs", label=classes[said])
        return ExpectedCost(caption, " + ".join(terms) or "0", decimals(expected[said]), said)

    cheapest = sorted(places, key=expected.__getitem__)[:_MOST_WORKED]
    return tuple(map(worked, sorted({*cheapest, *also})))


def worked_label(tree: Tree, node: int) -> WorkedLabel:
    """Each label's expected cost is the sum, over the classes, of cost × probability."""
    counts, classes = counts_of(tree, node), tree.classes
    size = sum(counts)
    costs = expected_costs(
        classes,
        tree.settings.costs,
        [(count, f"{count}/{size}") for count in counts],
        [total / size for total in total_costs(tree, node)],
        also=(tree.labels.item(node), majority(tree, node)),
    )
    shares = (
        f"{name}\N{NO-BREAK SPACE}{count}/{size}"
        for name, count in zip(classes, counts, strict=True)
        if count
    )
    return WorkedLabel(
        tr("Probabilities: {shares}", shares=in_a_row(shares)),
        costs,
        why_this_label(tree, node),
    )


def why_this_label(tree: Tree, node: int, level: Level = Level.FULL) -> str:
    """A sentence or two, with no working."""
    if is_chosen_by_hand(tree, node):
        return _chosen_by_hand(tree, node)
    if not tree.sizes[node]:
        parent = node_name(tree.parents.item(node))
        return tr("No training row comes here, so it takes the label of {node}.", node=parent)
    if tree.decisions[node].tied:
        return sentences(_tie(tree, node), tie_rule_applied(tree, node))
    return _cheapest(tree, node) if has_costs(tree) else _commonest(tree, node, level)


def unless_plain(tree: Tree, node: int) -> str:
    """`why_this_label`, only where a reader of the vector would expect another label."""
    return why_this_label(tree, node) if is_against_the_majority(tree, node) else ""


def source_of_label(tree: Tree, leaf: int) -> str:
    """`unless_plain` in a few words, which an empty leaf and a label by hand always get."""
    if is_chosen_by_hand(tree, leaf):
        return tr("label chosen by hand")
    if not tree.sizes[leaf]:
        return tr("taken from {node}", node=node_name(tree.parents.item(leaf)))
    return tr("label of least cost") if is_against_the_majority(tree, leaf) else ""


def tie_rule_applied(tree: Tree, node: int) -> str:
    """How the tie at this node was settled."""
    decision = tree.decisions[node]
    is_by_cost = decision.reason is Reason.AHEAD_IN_ANCESTOR and has_costs(tree)
    message = _CHEAPER_IN_ANCESTOR if is_by_cost else None
    return tie_settled(decision, tree.classes, tree.settings.tie_rule, message)


def tie_settled(
    decision: Decision, classes: tuple[str, ...], rule: TieRule, message: Message | None = None
) -> str:
    """In the usual words for its reason, unless others are given."""
    return (message or _TIE_REASONS[decision.reason])(
        label=classes[decision.label],
        preferred=rule.preferred,
        ancestor=node_name(decision.ancestor),
    )


def _tie(tree: Tree, node: int) -> str:
    decision = tree.decisions[node]
    classes = listed([tree.classes[one] for one in decision.tied])
    if has_costs(tree):
        return tr("The labels {classes} cost the same.", classes=classes)
    return tr_n(
        "{classes} tie at {count} row each.",
        "{classes} tie at {count} rows each.",
        decision.count,
        classes=classes,
    )


def _commonest(tree: Tree, node: int, level: Level) -> str:
    decision, label, size = tree.decisions[node], tree.prediction(node), int(tree.sizes[node])
    is_simple = level is Level.SIMPLE
    if decision.reason is Reason.PURE:
        return sentences(
            "" if is_simple else tr("No tie."), tr("Every row here is {label}.", label=label)
        )
    if len(tree.classes) == 2:  # by name, or some rows would be "not no"
        others = tr_n(
            "{count} of the {size} rows is {label}.",
            "{count} of the {size} rows are {label}.",
            size - decision.count,
            size=size,
            label=next(name for name in tree.classes if name != label),
        )
    else:
        others = tr_n(
            "{count} of the {size} rows is not {label}.",
            "{count} of the {size} rows are not {label}.",
            size - decision.count,
            size=size,
            label=label,
        )
    return sentences(
        tr("The biggest group is {label}.", label=label)
        if is_simple
        else tr("Largest share, no tie."),
        others,
    )


def _cheapest(tree: Tree, node: int) -> str:
    label, commonest = tree.prediction(node), tree.classes[majority(tree, node)]
    if label == commonest:
        return tr("It says {label}, which costs least.", label=label)
    return tr(
        "It says {label}, which costs least, though more of its rows are {commonest}.",
        label=label,
        commonest=commonest,
    )


def _chosen_by_hand(tree: Tree, node: int) -> str:
    """What the choice gives up: in mistakes against the majority, in cost against the cheapest."""
    chosen = tr("You chose {label}.", label=tree.prediction(node))
    if not tree.sizes[node]:
        return chosen
    label, commonest, counts = tree.labels.item(node), majority(tree, node), counts_of(tree, node)
    mistakes, cost = tr("No label makes fewer mistakes."), ""
    if more := counts[commonest] - counts[label]:
        mistakes = tr_n(
            "That makes {count} more mistake than {commonest}.",
            "That makes {count} more mistakes than {commonest}.",
            more,
            commonest=tree.classes[commonest],
        )
    if has_costs(tree):
        totals, cheapest = total_costs(tree, node), tree.decisions.labels_by_rule.item(node)
        cost = tr("No label costs less.")
        if totals[label] > totals[cheapest]:
            cost = tr(
                "On these rows it costs {own} in all, against {least} for {cheapest}.",
                own=measure(totals[label]),
                least=measure(totals[cheapest]),
                cheapest=tree.classes[cheapest],
            )
    return sentences(chosen, mistakes, cost)

"""Words for costs and their scores, shared by the Costs page and the command line."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from core.evaluate.outcomes import LeafTally, Outcome, Ratio
from core.explain import accuracy
from core.explain.labels import has_costs
from core.language import Message, tr, whole
from core.tree.tree import Tree
from core.words import decimals, exactly, localised, measure, rounded, sentences

_MOST_TERMS, _MOST_APART = 6, 16
_HEADINGS = (
    Message("Cost"),
    Message("Accuracy"),
    Message("Precision"),
    Message("Recall"),
    Message("Specificity"),
    Message("F1"),
)


class Figure(NamedTuple):
    """A score, and a sentence that works it out."""

    text: str
    working: str


def headings() -> list[str]:
    """One for each of a labelling's figures."""
    return [heading() for heading in _HEADINGS]


def compared(tally: LeafTally) -> dict[str, list[Figure]]:
    """The tree's labels, the majority's if they may differ, and the best single answer, by name."""
    tree, outcomes = tally.fit.tree, {}
    if any(pin.label for pin in tree.pins.values()):
        outcomes[tr("Your labels")] = tally.own
    elif has_costs(tree):
        outcomes[tr("These costs")] = tally.own
    outcomes[tr("Majority labels")] = tally.by_majority
    outcomes[tr("Always say {label}", label=accuracy.baseline_guess(tally.fit))] = (
        tally.single_answer
    )
    totals = totals_text(*(one.cost for one in outcomes.values()))
    return {
        name: [worked_cost(one, total), *ratios(one, tree.classes[tally.positive]).values()]
        for (name, one), total in zip(outcomes.items(), totals, strict=True)
    }


def totals_text(*totals: Fraction) -> list[str]:
    """Total costs in one format: exact if two decimals will do, else to four figures or more."""
    if 0 < max(totals) < Fraction(1, 10):
        return [measure(total) for total in totals]
    exact = (own for own in range(3) if all((one * 10**own).denominator == 1 for one in totals))
    places = next(exact, max(4 - len(str(int(max(totals)))), 1))
    return [localised(f"{rounded(total, places):,f}") for total in totals]


def cutoff_text(cutoff: Fraction) -> str:
    """Exact, unless that would take a long fraction."""
    text = exactly(cutoff)
    if len(text) > len("999/1000"):
        return tr("cut-off ≈ {cutoff}", cutoff=measure(cutoff))
    return tr("cut-off {cutoff}", cutoff=text)


class LeafGroup(NamedTuple):
    """One leaf, or several that have the same probability of the positive class."""

    probability: float
    rows: int
    leaves: list[int]  # from the largest
    is_by_hand: bool


def leaf_groups(tally: LeafTally) -> list[LeafGroup]:
    """From the largest. Few leaves each stand alone, as does any that was labelled by hand."""
    tree, found = tally.fit.tree, defaultdict(list)
    by_hand = {node for node, pin in tree.pins.items() if pin.label}
    sizes, are_few = tree.sizes.tolist(), len(tree.leaves) <= _MOST_APART
    for leaf, probability in zip(tree.leaves.tolist(), tally.probabilities.tolist(), strict=True):
        found[probability, leaf if are_few or leaf in by_hand else None].append(leaf)
    groups = (
        LeafGroup(
            probability,
            sum(sizes[leaf] for leaf in leaves),
            sorted(leaves, key=sizes.__getitem__, reverse=True),
            alone in by_hand,
        )
        for (probability, alone), leaves in found.items()
    )
    return sorted(groups, key=lambda group: group.rows, reverse=True)


def about_the_circles(tally: LeafTally, groups: list[LeafGroup]) -> str:
    """How to read the leaves along their probability."""
    tree = tally.fit.tree
    return sentences(
        tr("Each leaf's probability of {name}.", name=tree.classes[tally.positive]),
        tr("A larger circle holds more rows."),
        tr("Equal leaves share one.") if len(groups) < len(tree.leaves) else "",
        tr("A square keeps your label.") if any(group.is_by_hand for group in groups) else "",
    )


def leaf_to_work(tree: Tree, selected: int) -> int:
    """The selected leaf. Or else the largest below it, of those that defy their majority if any."""
    leaves = tree.leaves[tree.is_within(tree.leaves, selected)]
    defies = tree.decisions.rows_right[leaves] < tree.counts[leaves].max(axis=1)
    leaves = leaves[defies] if defies.any() else leaves
    return int(leaves[tree.sizes[leaves].argmax()])


def roc_heading(tally: LeafTally) -> str:
    """It says which rows the curve is of."""
    return tr("ROC curve, test rows") if tally.is_test else tr("ROC curve, training rows")


def area_text(area: float) -> str:
    """Two decimals, or four where two would make the ranking look perfect."""
    return tr("area {area}", area=decimals(area, 4 if 0.995 <= area < 1 else 2))


def why_off_the_point(tally: LeafTally) -> str:
    """Why a click on the ROC curve may not put the tree at that point. Mostly, it does."""
    tree = tally.fit.tree
    if tally.roc is None:
        return ""
    if tree.settings.grow_for_costs:
        return tr("Each cut-off grows its own tree, with its own curve.")
    if any(pin.label for pin in tree.pins.values()):
        return tr("The curve ignores the labels that you chose.")
    # A cut-off cannot pass a pure leaf. It stops on it, where both labels cost nothing.
    for free in tree.settings.costs.weightless(tree.classes):
        if (tree.labels[tree.leaves] == tree.classes.index(free)).any():
            return tr("Leaves that are all {name} now tie, so the tie rule decides.", name=free)
    return ""


def about_the_roc(tally: LeafTally) -> str:
    """Its area and which rows it is of, or why two classes have no curve."""
    if tally.roc is None:
        if tally.is_test:
            return tr("There is no ROC curve, since the test rows are all of one class.")
        return tr("There is no ROC curve, since the training rows are all of one class.")
    area = decimals(tally.roc.area)
    if tally.is_test:
        return tr("On the test rows, the area under the ROC curve is {area}.", area=area)
    return tr("On the training rows, the area under the ROC curve is {area}.", area=area)


def worked_cost(outcome: Outcome, total: str) -> Figure:
    """`total` is its cost, already written."""
    terms = [f"{exactly(cost)} × {whole(count)}" for cost, count in outcome.mistakes.items()]
    terms[_MOST_TERMS:] = ["…"] if terms[_MOST_TERMS:] else []
    working = tr(
        "Cost = each cost × its mistakes = {terms} = {total}",
        terms=" + ".join(terms) or "0",
        total=total,
    )
    return Figure(total, working)


def ratios(outcome: Outcome, positive: str) -> dict[str, Figure]:
    """Its scores for the positive class, by their names in `Outcome`."""

    def figure(ratio: Ratio, working: Message) -> Figure:
        fraction = f"{whole(ratio.part)}/{whole(ratio.whole)}"
        return Figure(accuracy.share(ratio.share), working(name=positive, fraction=fraction))

    return {
        "accuracy": figure(
            outcome.accuracy, Message("Accuracy = right answers / all rows = {fraction}")
        ),
        "precision": figure(
            outcome.precision,
            Message("Precision = true positives / rows that it calls {name} = {fraction}"),
        ),
        "recall": figure(
            outcome.recall, Message("Recall = true positives / rows that are {name} = {fraction}")
        ),
        "specificity": figure(
            outcome.specificity,
            Message("Specificity = true negatives / rows that are not {name} = {fraction}"),
        ),
        "f1": figure(
            outcome.f1,
            Message("F1 = 2 × true positives / (rows called {name} + rows that are) = {fraction}"),
        ),
    }

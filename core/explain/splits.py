"""Why the search chose as it did."""

from core.explain import node as about
from core.explain.arithmetic import Parting, four_places
from core.table.columns import CategoryColumn
from core.tree.candidates import Candidate, Candidates
from core.tree.kernels.state import MOST_FOR_ALL_SUBSETS
from core.tree.questions import GroupQuestion, Question, ThresholdQuestion
from core.words import listed, sentence

_MOST_RIVALS_NAMED = 3


def scored(candidates: Candidates, question: Question) -> Candidate:
    """Any question that parts the node, whether or not the search would try it."""
    parting = Parting(candidates.tree, candidates.node, question)
    weighted = float(parting.weighted_impurity)
    gain = candidates.impurity - weighted
    sizes = tuple(mix.size for mix in parting.mixes)
    return Candidate(question, sizes, weighted, gain if gain > candidates.tolerance else 0.0)


def about_the_winner(candidates: Candidates) -> str:
    """Which rule broke the tie, or by how much it beat the best question on another column."""
    winner = candidates.winner
    if winner is None:
        return "No question can part these rows."
    if candidates.impurity == 0:
        return "These rows are already pure, so no question gains anything."
    if rivals := candidates.rivals(_MOST_RIVALS_NAMED + 1):
        names = [rival.question.named for rival in rivals]
        names[_MOST_RIVALS_NAMED:] = ["others"] * (len(names) > _MOST_RIVALS_NAMED)
        return f"Tied with {listed(names)}; {_tie_rule(winner.question, rivals[0].question)}."
    if len(candidates.leaders) == 1:
        return "No other column has a question to put up."
    others = [one for one in candidates.leaders if one.question.column != winner.question.column]
    second = next(
        (one for one in others if not candidates.by_ratio or candidates.is_in_the_running(one)),
        None,
    )
    if second is None:
        return "No other column reaches the average gain, so none is compared by ratio."
    return (
        f"Beats {second.question.named}, the best on another column, by "
        f"{_gap(candidates, winner, second)}."
    )


def verdict(candidates: Candidates, chosen: Candidate | None) -> str:
    """How a candidate stands against the winner, and what else is worth knowing."""
    tree, node, winner = candidates.tree, candidates.node, candidates.winner
    if winner is None or chosen is None or chosen.question == winner.question:
        parts = [about_the_winner(candidates)]
    elif candidates.is_level(chosen):
        parts = [
            f"Ties with {winner.question.named}; {_tie_rule(winner.question, chosen.question)}."
        ]
    elif min(chosen.sizes) < tree.settings.min_samples_leaf:
        parts = ["The search does not try this: a branch has too few rows."]
    elif candidates.by_ratio and chosen.ratio >= winner.ratio:
        parts = [
            "Not compared by ratio: only each column's best question is, and only if it gains "
            f"at least their average, {four_places(candidates.average_gain)}."
        ]
    elif chosen.gain > winner.gain and not candidates.by_ratio:
        parts = ["It gains more than any question that the search tries."]
    else:
        parts = [f"Loses to {winner.question.named} by {_gap(candidates, winner, chosen)}."]
    if chosen and chosen.question == tree.question(node):
        parts.append(about.about_its_split(tree, node))
    elif chosen and chosen.gain == 0 and candidates.impurity:
        parts.append("It gains nothing: every branch is as mixed as the node.")
    if tree.is_leaf[node] and candidates.impurity:
        parts.append(f"This node is a leaf. {about.why_it_stopped(tree, node)}")
    return " ".join(filter(None, [*parts, shortlist_note(candidates)]))


def shortlist_note(candidates: Candidates) -> str:
    names = [scan.column.name for scan in candidates.scans if scan.is_shortlisted]
    if not names:
        return ""
    order = "mean target" if candidates.tree.is_regression else "each class's share"
    return sentence(
        f"With over {MOST_FOR_ALL_SUBSETS} categories in {listed(names, most=3)}, only cuts along "
        f"the categories sorted by {order} are tried"
    )


def regrouped(candidates: Candidates, question: Question, moved: str | None) -> Question | None:
    """With one category on the other branch, or None if that would empty its own."""
    column = candidates.tree.data.feature(question.column)
    assert isinstance(question, GroupQuestion) and isinstance(column, CategoryColumn)
    yes, present = set(question.groups[0]) ^ {moved}, column.present(candidates.rows)
    groups = tuple(
        tuple(name for name in present if (name in yes) == side) for side in (True, False)
    )
    return GroupQuestion(column.id, column.name, groups) if all(groups) else None


def _gap(candidates: Candidates, better: Candidate, worse: Candidate) -> str:
    if candidates.by_ratio:
        return f"{four_places(better.ratio - worse.ratio)} in gain ratio"
    return f"{four_places(better.gain - worse.gain)} in gain"


def _tie_rule(winner: Question, rival: Question) -> str:
    if winner.column != rival.column:
        return "the earlier column wins"
    if isinstance(winner, GroupQuestion) and isinstance(rival, GroupQuestion):
        if len(winner.groups[0]) != len(rival.groups[0]):
            return "the smaller “yes” group wins"
        return "the group that is first in category order wins"
    if isinstance(winner, ThresholdQuestion) and isinstance(rival, ThresholdQuestion):
        if winner.threshold == rival.threshold:
            return "sending blanks to “no” is tried first"
        return "the lower threshold wins"
    return "thresholds are tried before “is it blank?”"

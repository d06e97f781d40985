"""Why the search chose as it did."""

from core.explain import node as about
from core.explain.arithmetic import WorkedSplit, four_places, gain_text
from core.explain.stops import why_it_stopped
from core.language import tr
from core.table.columns.base import Question
from core.table.columns.categories import GroupQuestion
from core.tree.candidates import Candidate, Candidates
from core.tree.criteria import Criterion
from core.tree.kernels.state import MOST_FOR_ALL_SUBSETS
from core.tree.tree import Stop
from core.words import listed, sentences

_MOST_RIVALS_NAMED = 3
_MOST_LETTERS = 36  # of the questions that a brief verdict names


def scored(candidates: Candidates, question: Question) -> Candidate:
    """Any question that parts the node, whether or not the search would try it."""
    worked = WorkedSplit(candidates.tree, candidates.node, question)
    weighted = float(worked.weighted_impurity)
    gain = candidates.impurity - weighted
    scan = candidates.scan_of(question.column)
    return Candidate(
        question,
        tuple(mix.size for mix in worked.mixes),
        weighted,
        gain if gain > candidates.tolerance else 0.0,
        weights=tuple(float(mix.weight) for mix in worked.mixes if mix.class_weights),
        cuts=scan.cuts if scan and question.is_cut else 1,
    )


def about_the_winner(candidates: Candidates, *, is_brief: bool = False) -> str:
    """Which rule broke the tie, or by how much it beat the best question on another column."""
    winner = candidates.winner
    if winner is None:
        return tr("No question can part these rows.")
    if candidates.impurity == 0:
        return tr("These rows are already pure, so no question gains anything.")
    if candidates.by_ratio and not candidates.is_in_the_running(winner):
        return _why_not_compared(candidates, winner)
    if rivals := candidates.rivals(_MOST_RIVALS_NAMED + 1):
        names = [rival.question.named for rival in rivals]
        names[_MOST_RIVALS_NAMED:] = [tr("others")] * (len(names) > _MOST_RIVALS_NAMED)
        rule = tie_break(winner.question, rivals[0].question)
        if is_brief and len(listed(names)) > _MOST_LETTERS:
            return tr("Tied with the others that are marked so; {rule}.", rule=rule)
        return tr("Tied with {questions}; {rule}.", questions=listed(names), rule=rule)
    tree = candidates.tree
    if len(candidates.leaders) == 1:
        if len(tree.allowed_features(candidates.node)) < len(tree.data.features):
            return tr("No other column that it was allowed has a question to put up.")
        return tr("No other column has a question to put up.")
    others = [one for one in candidates.leaders if one.question.column != winner.question.column]
    second = next(
        (one for one in others if not candidates.by_ratio or candidates.is_in_the_running(one)),
        None,
    )
    if second is None:
        return tr("No other column reaches the average gain, so none is compared by ratio.")
    gap, rival = _gap(candidates, winner, second), second.question.named
    if is_brief and len(rival) > _MOST_LETTERS:
        return tr("Beats the best on another column by {gap}.", gap=gap)
    return tr("Beats {question}, the best on another column, by {gap}.", question=rival, gap=gap)


def verdict(candidates: Candidates, chosen: Candidate | None, *, is_brief: bool = False) -> str:
    """How a candidate stands against the winner, and what else is worth knowing.

    A brief one is for under the list: it repeats no long question, and leaves out the asides.
    """
    tree, node = candidates.tree, candidates.node
    parts = [_standing(candidates, chosen, is_brief=is_brief)]
    if chosen and chosen.question == tree.question(node):
        parts.append("" if is_brief else about.about_its_split(tree, node))
    elif chosen and chosen.gain == 0 and candidates.impurity:
        parts.append(
            tr("It saves no mistakes: the node's largest class leads in every branch.")
            if tree.settings.criterion is Criterion.MISTAKES
            else tr("It gains nothing: every branch is as mixed as the node.")
        )
    # That no column tells the rows apart has just been said.
    if tree.is_leaf[node] and candidates.impurity and tree.stop(node) is not Stop.NO_QUESTION:
        parts += [tr("This node is a leaf."), why_it_stopped(tree, node)]
    return sentences(*parts, "" if is_brief else shortlist_note(candidates))


def _standing(candidates: Candidates, chosen: Candidate | None, *, is_brief: bool) -> str:
    winner = candidates.winner
    if winner is None or chosen is None or chosen.question == winner.question:
        return about_the_winner(candidates, is_brief=is_brief)
    is_unnamed = is_brief and len(winner.question.named) > _MOST_LETTERS
    if _parts_alike(candidates, chosen, winner):
        return tr(
            "It parts the rows just as the search's own {question} does.",
            question=winner.question.named,
        )
    scan = candidates.scan_of(chosen.question.column)
    if scan and scan.is_cut != chosen.question.is_cut:
        return tr("The search does not try this: it parts this column another way.")
    if not candidates.has_enough_rows(chosen):
        return tr("The search does not try this: a branch has too few rows.")
    if candidates.is_level(chosen):
        rule = tie_break(winner.question, chosen.question)
        if is_unnamed:
            return tr("Ties with the best question; {rule}.", rule=rule)
        return tr("Ties with {question}; {rule}.", question=winner.question.named, rule=rule)
    if candidates.by_ratio and (chosen.ratio >= winner.ratio or chosen.net_gain < 0):
        return _why_not_compared(candidates, chosen)
    if chosen.gain > winner.gain and not candidates.by_ratio:
        return tr("It gains more than any question that the search tries.")
    gap = _gap(candidates, winner, chosen)
    if is_unnamed:
        return tr("Loses to the best question by {gap}.", gap=gap)
    return tr("Loses to {question} by {gap}.", question=winner.question.named, gap=gap)


def _why_not_compared(candidates: Candidates, chosen: Candidate) -> str:
    if chosen.cuts > 1 and chosen.net_gain <= candidates.tolerance:
        return tr("Not compared by ratio: its penalty for so many cuts leaves it no gain.")
    if not candidates.averaged:
        return tr("Not compared by ratio: no column is left to set the average gain.")
    return tr(
        "Not compared by ratio: only each column's best question is, and only if it gains at "
        "least their average, {average}.",
        average=four_places(candidates.average_gain),
    )


def _parts_alike(candidates: Candidates, one: Candidate, other: Candidate) -> bool:
    """Whether they are one question in two wordings."""
    if one.question.column != other.question.column or sorted(one.sizes) != sorted(other.sizes):
        return False
    column = candidates.tree.data.feature(one.question.column)
    assert column is not None
    first, second = (own.question.branches(column, candidates.rows) for own in (one, other))
    return bool((first == second).all() or (first == 1 - second).all())


def shortlist_note(candidates: Candidates) -> str:
    """Names the columns whose categories are too many to try in every grouping, if any are."""
    names = [scan.column.name for scan in candidates.scans if scan.is_shortlisted]
    if not names:
        return ""
    return candidates.tree.task.shortlist(most=MOST_FOR_ALL_SUBSETS, columns=listed(names, most=3))


def regrouped(
    candidates: Candidates, question: GroupQuestion, moved: str | None
) -> Question | None:
    """With one category on the other branch, or None if that would empty its own."""
    column = candidates.tree.data.feature(question.column)
    assert column is not None
    yes, present = set(question.groups[0]) ^ {moved}, column.as_categories.present(candidates.rows)
    groups = [tuple(name for name in present if (name in yes) == side) for side in (True, False)]
    return column.as_categories.question_for(groups) if all(groups) else None


def _gap(candidates: Candidates, better: Candidate, worse: Candidate) -> str:
    if candidates.by_ratio:
        return tr("{gap} in gain ratio", gap=four_places(better.ratio - worse.ratio))
    return gain_text(candidates.tree, candidates.node, better.gain - worse.gain)


def tie_break(winner: Question, rival: Question) -> str:
    """The rule that puts the winner first, as the end of a sentence."""
    return (
        winner.why_before(rival) if winner.column == rival.column else tr("the earlier column wins")
    )

"""Why a node's search passed over one particular question, such as another tree's."""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.explain.splits import shortlist_note, tie_break
from core.language import Message, tr, tr_n
from core.table.columns.base import Question
from core.table.ordering import rows_of
from core.tree.candidates import Candidate, Candidates, ColumnScan
from core.tree.criteria import Criterion
from core.tree.kernels.c45 import fewest_on_a_side
from core.tree.tree import Tree
from core.words import measure, quoted

_MOST_PLACES = 12
_LONGEST_NAME, _LONGEST_CONDITION = 40, 70


class Ground(Enum):
    """What stood in the question's way."""

    FORM = auto()  # two-way against multiway
    TOO_FEW_ROWS = auto()
    NOT_TRIED = auto()  # it is off the shortlist, or its gap is too narrow for C4.5
    OUT_OF_THE_RUNNING = auto()  # under gain ratio
    TIE = auto()
    SCORE = auto()


class Objection(NamedTuple):
    """The ground, and a sentence with its figures."""

    ground: Ground
    text: str


def groups_of(tree: Tree, question: Question, rows: Ints) -> Ints:
    """For each of these rows, the place of the first that takes the same branch.

    It is equal for two questions that part the rows alike, however they order their branches.
    """
    column = tree.data.feature(question.column)
    assert column is not None
    _, first, branch = np.unique(question.branches(column, rows), True, True)
    return np.asarray(first[branch])


def objection(candidates: Candidates, question: Question) -> Objection | None:
    """None if the search would choose it, in these words or in others."""
    groups = groups_of(candidates.tree, question, candidates.rows)
    scan = candidates.scan_of(question.column)
    passed = _same_on_offer(candidates, scan, question, groups) if scan else None
    if scan is None or passed is None:
        return _not_on_offer(candidates, question, groups)
    if candidates.by_ratio:
        best = candidates.at(scan, scan.leading_slot)
        if passed != best:
            return _by_gain(candidates, best, passed, question)
        if not candidates.is_in_the_running(passed):
            return _out_of_the_running(candidates, scan, passed, question)
    winner = candidates.winner
    if winner is None or winner == passed:
        return None
    if not candidates.by_ratio:
        return _by_gain(candidates, winner, passed, question)
    return _by_ratio(candidates, winner, passed, question)


def _same_on_offer(
    candidates: Candidates, scan: ColumnScan, question: Question, groups: Ints
) -> Candidate | None:
    slots = scan.slots()
    if scan.is_cut:  # only a few slots have the right number of rows below them
        sides = question.branches(scan.column, rows_of(scan.keys[: scan.filled]))
        gap = int(np.count_nonzero(sides == sides[0])) - 1
        slots = slots[np.isin(slots, (gap, 2 * gap, 2 * gap + 1))]
    sizes = _sizes(groups)
    for slot in slots.tolist():
        offered, own_sizes = scan.read(slot)
        if sorted(filter(None, own_sizes)) == sizes and np.array_equal(
            groups_of(candidates.tree, offered, candidates.rows), groups
        ):
            return candidates.at(scan, slot)
    return None


def _sizes(groups: Ints) -> list[int]:
    """Of the branches that have rows, from the smallest."""
    return sorted(np.unique(groups, return_counts=True)[1].tolist())


def _not_on_offer(candidates: Candidates, question: Question, groups: Ints) -> Objection:
    tree, settings, sizes = candidates.tree, candidates.tree.settings, _sizes(groups)
    column, named = tree.data.feature(question.column), name_of(question)
    assert column is not None
    is_grouped = column.is_grouped(multiway=settings.multiway)
    if is_grouped and settings.multiway:
        if len(column.as_categories.present(candidates.rows)) > len(sizes):
            text = tr("It gives each category a branch, so it cannot ask {other}.", other=named)
            return Objection(Ground.FORM, text)
    elif len(sizes) > 2:
        text = tr(
            "Its questions are two-way, so it cannot part {other} into {ways} branches.",
            other=named,
            ways=len(sizes),
        )
        return Objection(Ground.FORM, text)
    size, least = sizes[0], settings.min_samples_leaf
    is_c45 = settings.criterion is Criterion.C45
    if is_c45 and not is_grouped:
        least = fewest_on_a_side(len(groups), len(tree.classes), least)
    if is_c45 and len(sizes) > 2 and sizes[-2] < least:
        text = tr(
            "It cannot ask {other}: C4.5 needs two branches of {least} rows or more, and the "
            "second largest would have {size}.",
            other=named,
            least=least,
            size=sizes[-2],
        )
        return Objection(Ground.TOO_FEW_ROWS, text)
    if size < least:
        text = tr_n(
            "It cannot ask {other}: a branch would have {count} row, and needs {least} here.",
            "It cannot ask {other}: a branch would have {count} rows, and needs {least} here.",
            size,
            other=named,
            least=least,
        )
        return Objection(Ground.TOO_FEW_ROWS, text)
    if is_grouped:
        text = tr("It does not try {other}. {why}", other=named, why=shortlist_note(candidates))
    else:
        text = tr("It does not try {other}: C4.5 ignores gaps under 0.00001.", other=named)
    return Objection(Ground.NOT_TRIED, text)


def _by_gain(
    candidates: Candidates, better: Candidate, passed: Candidate, question: Question
) -> Objection:
    names = {"own": name_of(better.question), "other": name_of(question)}
    if passed.gain >= better.gain - candidates.tolerance:
        text = tr(
            "{own} and {other} tie, with a gain of {gain}; {rule}.",
            gain=measure(better.gain),
            rule=tie_break(better.question, passed.question),
            **names,
        )
        return Objection(Ground.TIE, text)
    tree = candidates.tree
    if tree.settings.criterion is Criterion.MISTAKES:
        weight = float(tree.weights[candidates.node])
        few, more = _told_apart(
            better.weighted_impurity * weight, passed.weighted_impurity * weight
        )
        text = tr(
            "Mistakes left: {few} by {own}, and {more} by {other}.", few=few, more=more, **names
        )
        return Objection(Ground.SCORE, text)
    high, low = _told_apart(better.gain, passed.gain)
    if candidates.by_ratio:
        text = tr(
            "Only a column's best question by gain competes: {own} gains {high}, and {other} "
            "only {low}.",
            high=high,
            low=low,
            **names,
        )
    else:
        text = tr(
            "{own} lowers {impurity} by {high}, and {other} by only {low}.",
            impurity=tree.settings.criterion.impurity.in_sentence(),
            high=high,
            low=low,
            **names,
        )
    return Objection(Ground.SCORE, text)


def _out_of_the_running(
    candidates: Candidates, scan: ColumnScan, passed: Candidate, question: Question
) -> Objection:
    other, gain, penalty = name_of(question), measure(passed.gain), _penalty(passed)
    low, average = _told_apart(passed.net_gain, min(candidates.average_gain, 1e300))
    if not candidates.is_entered(scan):
        text = tr(
            "{other} drops out: its penalty for the choice of cuts, {penalty}, takes all of its "
            "gain, {gain}.",
            other=other,
            gain=gain,
            penalty=penalty,
        )
    elif candidates.average_gain == inf:
        text = tr(
            "{other} drops out: it has too many categories to count for the average gain, and no "
            "other column does.",
            other=other,
        )
    elif passed.cuts > 1:
        text = tr(
            "{other} drops out: its gain less its penalty for the choice of cuts, "
            "{gain} − {penalty} = {low}, is under the columns' average, {average}.",
            other=other,
            gain=gain,
            penalty=penalty,
            low=low,
            average=average,
        )
    else:
        text = tr(
            "{other} drops out: its gain, {low}, is under the columns' average, {average}.",
            other=other,
            low=low,
            average=average,
        )
    return Objection(Ground.OUT_OF_THE_RUNNING, text)


def _by_ratio(
    candidates: Candidates, winner: Candidate, passed: Candidate, question: Question
) -> Objection:
    names = {"own": name_of(winner.question), "other": name_of(question)}
    if candidates.is_level(passed):
        text = tr(
            "{own} and {other} tie, with a gain ratio of {ratio}; {rule}.",
            ratio=measure(winner.ratio),
            rule=tie_break(winner.question, passed.question),
            **names,
        )
        return Objection(Ground.TIE, text)
    high, low = _told_apart(winner.ratio, passed.ratio)
    ratios = Message("Gain ÷ split information is {high} for {own}, and only {low} for {other}.")
    if max(winner.cuts, passed.cuts) > 1:
        ratios = Message(
            "(Gain − penalty for the choice of cuts) ÷ split information is {high} for {own}, and "
            "only {low} for {other}."
        )
    return Objection(
        Ground.SCORE,
        ratios(high=_worked_ratio(winner, high), low=_worked_ratio(passed, low), **names),
    )


def _worked_ratio(candidate: Candidate, ratio: str) -> str:
    gain = measure(candidate.gain)
    if candidate.cuts > 1:
        gain = f"({gain} − {_penalty(candidate)})"
    return f"{gain} ÷ {measure(candidate.split_information)} = {ratio}"


def _penalty(candidate: Candidate) -> str:
    return measure(candidate.gain - candidate.net_gain)


def name_of(question: Question) -> str:
    """In quotes, as a multiway question is only a name. It shortens that, never the condition."""
    name, wordings = question.name, (question.text, *question.briefer_wordings)
    text = next(
        (one for one in wordings if len(one) - len(name) <= _LONGEST_CONDITION), wordings[-1]
    )
    if len(name) > _LONGEST_NAME:
        text = text.replace(name, f"{name[: _LONGEST_NAME - 1].rstrip()}…", 1)
    return quoted(text, None)


def _told_apart(one: float, other: float) -> tuple[str, str]:
    """To four decimals, or to as many more as it takes for them to differ."""
    places = 4
    while places < _MOST_PLACES and measure(one, places) == measure(other, places):
        places += 1
    return measure(one, places), measure(other, places)

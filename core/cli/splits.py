"""`leafwise splits`: every candidate of a node, best first.

A large table has millions of thresholds. Those of a column differ only in their numbers, so one
of them is worded, and the rest are made from it.
"""

import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from core.arrays import Ints
from core.cli.bulk import Cells, Strings, aligned_columns, batches, reprs, rounded_texts, strings
from core.cli.printing import node_numbered
from core.explain import node as about
from core.explain.arithmetic import four_places, score_text
from core.explain.splits import verdict
from core.fit import Fit
from core.language import tr
from core.table.columns import NumberColumn
from core.table.columns.base import Question
from core.table.ordering import BLANK_RANK
from core.tree.candidates import Candidate, Candidates
from core.tree.dataset import gap_of
from core.words import in_full, localised, one_line, vector

_STAND_IN = 0.123456789  # a threshold, to be found again in a question's wording


class _Ranked:
    """The candidates' figures by rank. Those in `singles` have only their `gains` here."""

    def __init__(self, candidates: Candidates) -> None:
        places, slots = candidates.ranking
        self.count, self.rows = len(slots), len(candidates.rows)
        self.gains, self.thresholds = np.zeros(self.count), np.zeros(self.count)
        self.yes = np.zeros(self.count, np.int64)  # how many rows say so
        self.models: list[Question] = []  # each asks about _STAND_IN
        self.model = np.full(self.count, -1)
        by_scan = np.argsort(
            places.astype(np.min_scalar_type(len(candidates.scans))), kind="stable"
        )
        ends = np.bincount(places).cumsum()
        for scan, ranks in zip(candidates.scans, np.split(by_scan, ends), strict=False):
            own, column = slots[ranks], scan.column
            self.gains[ranks] = candidates.gains(scan.costs[own])
            if isinstance(column, NumberColumn) and not candidates.by_ratio:
                lows, highs, blanks_to, self.yes[ranks] = scan.gaps(own)
                for way in np.flatnonzero(np.bincount(blanks_to + 1)).tolist():
                    alike = np.flatnonzero((blanks_to == way - 1) & (highs != BLANK_RANK))
                    self._add(column, ranks[alike], lows[alike], highs[alike], way - 1)
        self.weighted = candidates.impurity - self.gains
        self._candidates = candidates

    def _add(self, column: NumberColumn, ranks: Ints, lows: Ints, highs: Ints, way: int) -> None:
        levels = column.ordering.levels
        self.thresholds[ranks] = column.cuts_between(levels[lows], levels[highs])
        self.model[ranks] = len(self.models)
        self.models.append(column.question_up_to(_STAND_IN, gap_of(0, 0, way).blanks_to))

    def singles(self, some: slice) -> Iterator[tuple[int, Candidate]]:
        """Those among these ranks that have no model, each with its place among them."""
        for place in np.flatnonzero(self.model[some] < 0).tolist():
            yield place, self._candidates[some.start + place]

    def wordings(self, cut_up: Callable[[Question], tuple[str, ...]], parts: int) -> Strings:
        """[part, model]: what stands around the numbers. The last model is for the singles."""
        return np.array([*map(cut_up, self.models), ("",) * parts], object).T

    def sizes(self, write: Callable[[tuple[int, int]], str]) -> Cells:
        """The branches' sizes."""
        is_found = np.bincount(self.yes[self.model >= 0], minlength=1) > 0
        texts = [write((yes, self.rows - yes)) for yes in np.flatnonzero(is_found).tolist()]
        places = is_found.cumsum().take(self.yes, mode="clip")
        return Cells(["", *texts], np.where(self.model >= 0, places, 0))


def _for_readers(numbers: list[str]) -> list[str]:
    """`in_full`, from the numbers' reprs."""
    joined = "\0".join([*numbers, ""]).replace(".0\0", "\0")
    return localised(joined).split("\0")[:-1]


def splits_lines(fit: Fit, options: Namespace, notes: list[str]) -> Iterator[str]:
    """What `splits` prints."""
    tree, node = fit.tree, node_numbered(fit.tree, options.node)
    candidates = Candidates(tree, node)
    return chain(
        [one_line(f"{about.title(tree, node)}. {about.place(tree, node)}")],
        _table(candidates),
        [one_line(verdict(candidates, candidates.winner))],
    )


def _table(candidates: Candidates) -> Iterator[str]:
    tree, ranked, has_tie = candidates.tree, _Ranked(candidates), bool(candidates.rivals(1))
    is_level = ranked.gains >= (candidates.least_level_gain if has_tie else np.inf)
    before, after = ranked.wordings(lambda one: one.text.rpartition(in_full(_STAND_IN))[::2], 2)
    questions, sizes = [tr("Question")], ranked.sizes(vector)
    penalties, ratios = np.zeros((2, ranked.count))
    for some in batches(ranked.count):
        models, numbers = ranked.model[some], _for_readers(reprs(ranked.thresholds[some]))
        parts = before[models].tolist(), numbers, after[models].tolist()
        questions += map("".join, zip(*parts, strict=True))
        for place, one in ranked.singles(some):
            rank = some.start + place
            questions[rank + 1], sizes.places[rank] = one.question.text, len(sizes.texts)
            sizes.texts.append(vector(one.sizes))
            is_level[rank] = has_tie and candidates.is_level(one)
            if candidates.by_ratio:
                penalties[rank], ratios[rank] = one.gain - one.net_gain, one.ratio
    score = partial(score_text, tree, candidates.node)
    columns = [
        (tr("Sizes"), sizes),
        (tree.settings.criterion.impurity.weighted(), rounded_texts(score, ranked.weighted)),
        (tr("Gain"), rounded_texts(score, ranked.gains)),
    ]
    if any(one.cuts > 1 for one in candidates.leaders):
        columns.append((tr("Penalty"), rounded_texts(four_places, penalties)))
    if candidates.by_ratio:
        columns.append((tr("Ratio"), rounded_texts(four_places, ratios)))
    columns.append(("", Cells(["", tr("tie")], is_level.astype(np.int64))))
    headed = [Cells([name, *own.texts], np.append(0, own.places + 1)) for name, own in columns]
    return aligned_columns(questions, headed)


def splits_json(fit: Fit, options: Namespace, notes: list[str]) -> Iterator[str]:
    """What `splits --json` prints, a piece at a time."""
    candidates = Candidates(fit.tree, node_numbered(fit.tree, options.node))
    ranked = _Ranked(candidates)
    opening, to_text, to_weighted, to_gain = ranked.wordings(_json_around, 4)
    closings = ranked.sizes(lambda sizes: ', "sizes": [{}, {}]}}'.format(*sizes))  # not a message
    endings = strings(closings.texts)
    yield '{"candidates": ['  # not a message
    for some in batches(ranked.count):
        models, thresholds = ranked.model[some], reprs(ranked.thresholds[some])
        parts = (
            opening[models].tolist(),
            thresholds,
            to_text[models].tolist(),
            _for_readers(thresholds),
            to_weighted[models].tolist(),
            reprs(ranked.weighted[some]),
            to_gain[models].tolist(),
            reprs(ranked.gains[some]),
            endings[closings.places[some]].tolist(),
        )
        entries = list(map("".join, zip(*parts, strict=True)))
        for place, one in ranked.singles(some):
            entries[place] = json.dumps(_candidate_json(one, by_ratio=candidates.by_ratio))
        yield ", " * bool(some.start)
        yield ", ".join(entries)
    yield "]}"


def _candidate_json(one: Candidate, *, by_ratio: bool = False) -> dict[str, Any]:
    return {
        "question": one.question.as_json(),
        "weighted_impurity": one.weighted_impurity,
        "gain": one.gain,
        "sizes": one.sizes,
        **({"gain_ratio": one.ratio} if by_ratio else {}),
        **({"penalty": one.gain - one.net_gain} if one.cuts > 1 else {}),
    }


def _json_around(model: Question) -> tuple[str, ...]:
    """What comes before the threshold, the threshold in words, the impurity and the gain."""
    text = json.dumps(_candidate_json(Candidate(model, (), _STAND_IN, _STAND_IN)))
    rest, to_gain, _ = text.rsplit(repr(_STAND_IN), 2)
    rest, _, to_weighted = rest.rpartition(in_full(_STAND_IN))
    # By its key, since the column's name may hold the same digits, but never a bare quote mark.
    opening, key, rest = rest.rpartition('"threshold": ')  # not a message
    return opening + key, rest.removeprefix(repr(_STAND_IN)), to_weighted, to_gain

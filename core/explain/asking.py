"""A question that the user is putting together at one node, and what it would do there."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, log10
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from core.explain.arithmetic import Mix, WorkedSplit, gain_name, score_text
from core.explain.cards import named_count
from core.explain.level import Level
from core.fit import Fit
from core.language import Message, tr, tr_n
from core.table.columns import CategoryColumn, Column, CutColumn
from core.table.columns.base import Group, Question, yes_or_no
from core.table.columns.cuts import BlankQuestion, Comparison, CutQuestion
from core.tree.criteria import Criterion
from core.tree.decisions import Decisions
from core.tree.kernels.state import TIE_TOLERANCE
from core.tree.tree import Tree
from core.words import measure, node_name, quoted

_LEAST_STEPS = 25  # from the lowest value to the highest, unless the column has no finer ones


@dataclass(frozen=True)
class Draft:
    """What the user has chosen and typed so far, which need not be a question yet."""

    column: int  # its id
    comparison: Comparison = Comparison.AT_MOST
    typed: str = ""  # the value to compare with
    blanks_to: int = 1
    ticked: frozenset[str | None] = frozenset()


class Side(NamedTuple):
    """The rows that give one answer."""

    answer: str
    mix: Mix | None  # None if there are none
    share: float  # of the node's rows
    counts: tuple[str, ...]  # as in "5 bird", the commonest first


class Outcome(NamedTuple):
    """What a draft would do. With a `trouble` it cannot be asked."""

    question: Question | None
    sides: tuple[Side, ...] = ()
    trouble: str = ""
    is_mistyped: bool = False
    score: str = ""  # as in "6 mistakes → 1"
    gain: str = ""
    below: str = ""  # what the score makes of the questions and labels under the node


class Asking:
    """One column of one node's rows, for questions to be tried on."""

    def __init__(self, tree: Tree, node: int, column_id: int | None = None) -> None:
        """Without a feature's id it takes the first that varies, which tells nothing of merit."""
        self.tree, self.node, self.rows = tree, node, tree.rows(node)
        features = tree.data.features
        named = None if column_id is None else tree.data.feature(column_id)
        varying = (one for one in features if _varies(one, self.rows))
        self.column: Column = next(varying, features[0]) if named is None else named

    @property
    def title(self) -> str:
        """Says how many rows there are to ask."""
        return tr_n("Ask this {count} row", "Ask these {count} rows", len(self.rows))

    @cached_property
    def counts(self) -> tuple[str, ...]:
        """Those of all the rows, worded as a side's are."""
        return self._counts(self._whole)

    @cached_property
    def _whole(self) -> Mix:
        return Mix.of(self.tree, self.rows)

    @cached_property
    def blank_count(self) -> int:
        """How many of the rows have no value in the column."""
        return int(self.column.blanks[self.rows].sum())

    @cached_property
    def filled_rows(self) -> Ints:
        """The rows that have one."""
        return self.rows[~self.column.blanks[self.rows]]

    @cached_property
    def categories(self) -> Group:
        """Those that the rows have, to be ticked. None is a blank."""
        return self.column.as_categories.present(self.rows)

    @property
    def is_yes_or_no(self) -> bool:
        """Whether the rows' values are themselves the answers, so that nothing is left to tick."""
        answers = {yes_or_no(0), yes_or_no(1)}
        if isinstance(self.column, CutColumn) or len(self.categories) != 2:
            return False
        return {(name or "").lower() for name in self.categories} == answers

    @cached_property
    def span(self) -> tuple[float, float]:
        """The rows' lowest and highest place, along a column that is cut."""
        if not len(self.filled_rows):
            return self._line.span
        values = self._line.values[self.filled_rows]
        return float(values.min()), float(values.max())

    # Drafts

    def first_draft(self) -> Draft:
        """The middle of the range, or nothing ticked: a start that knows nothing of the target."""
        draft = Draft(self.column.id)
        if isinstance(self.column, CutColumn):
            low, high = self.span
            draft = self.moved_to(draft, low / 2 + high / 2)
            is_above_all = self.column.scale.read(draft.typed) >= high
            return replace(draft, typed=self.column.scale.entry(low)) if is_above_all else draft
        if len(self.categories) != 2:
            return draft
        # Two values allow only one question, so nothing is left to choose.
        affirming = (name for name in self.categories if (name or "").lower() == yes_or_no(0))
        return replace(draft, ticked=frozenset({next(affirming, self.categories[0])}))

    def draft_of(self, question: Question) -> Draft:
        """As it was worded. Of a question with many branches, only the first is kept."""
        draft = Draft(self.column.id)
        if isinstance(question, CutQuestion):
            typed = self._line.scale.entry(question.place)
            blanks_to = draft.blanks_to if question.blanks_to is None else question.blanks_to
            return replace(draft, comparison=question.comparison, typed=typed, blanks_to=blanks_to)
        if isinstance(question, BlankQuestion):
            typed = self._line.scale.entry(self.span[1])
            return replace(draft, comparison=Comparison.MORE_THAN, typed=typed, blanks_to=0)
        if isinstance(self.column, CutColumn):
            return self.first_draft()
        return replace(draft, ticked=frozenset(question.named_categories[0]))

    def toggled(self, draft: Draft, name: str | None) -> Draft:
        """With this tick changed. Of two categories just one is ticked, so they swap."""
        if len(self.categories) == 2 and len(draft.ticked & {*self.categories}) == 1:
            return replace(draft, ticked=draft.ticked ^ {*self.categories})
        return replace(draft, ticked=draft.ticked ^ {name})

    def moved_to(self, draft: Draft, place: float) -> Draft:
        """With a round value near this place, and no further out than the rows."""
        low, high = self.span
        return replace(draft, typed=self._line.entry_near(min(max(place, low), high), self._step))

    def stepped(self, draft: Draft, steps: int) -> Draft:
        """Moved as by an arrow key. A mistyped value starts afresh."""
        if not draft.typed.strip() or (place := self._line.scale.place_of(draft.typed)) is None:
            return replace(draft, typed=self.first_draft().typed)
        return self.moved_to(draft, place + steps * self._step)

    @cached_property
    def _step(self) -> float:
        low, high = self.span
        rough = high / _LEAST_STEPS - low / _LEAST_STEPS
        if grain := self._line.scale.grain:
            return 1 if self._line.category_count else grain * max(rough / grain // 4, 1)
        return max(10.0 ** floor(log10(rough)) if rough > 1e-300 else 1, self._line.least_step)

    @property
    def _line(self) -> CutColumn:
        assert isinstance(self.column, CutColumn)
        return self.column

    # What a draft would do

    def outcome(self, draft: Draft, level: Level = Level.FULL) -> Outcome:
        """Never raises: whatever is wrong with the draft is its `trouble`."""
        try:
            question = self._question(draft)
        except InputError as error:
            return Outcome(None, trouble=str(error), is_mistyped=True)
        sizes = np.bincount(question.branches(self.column, self.rows), minlength=2).tolist()
        if not all(sizes):
            sides = self._sides(question, [self._whole if size else None for size in sizes])
            return Outcome(question, sides, self._why_one_way(draft, all_say_yes=bool(sizes[0])))
        worked = WorkedSplit(self.tree, self.node, question)
        return Outcome(
            question,
            self._sides(question, [*worked.mixes]),
            score=_score(worked, level),
            gain=_gain(worked) if level is Level.FULL else "",
        )

    def _question(self, draft: Draft) -> Question:
        if not isinstance(self.column, CutColumn):
            assert isinstance(self.column, CategoryColumn)
            return self.column.question_ticked(sorted(draft.ticked, key=str))
        if not draft.typed.strip():
            raise InputError(tr("Type a value, or drag the line."))
        return self.column.question_worded(
            draft.comparison,
            self.column.scale.read(draft.typed),
            draft.blanks_to if self.blank_count else None,
        )

    def _why_one_way(self, draft: Draft, *, all_say_yes: bool) -> str:
        if not _varies(self.column, self.rows):
            return tr(
                "These rows all have the same {column}. Try another column.",
                column=quoted(self.column.name),
            )
        if isinstance(self.column, CutColumn):
            if all_say_yes:
                return tr("Every row would answer yes. Move the line in among the dots.")
            return tr("Every row would answer no. Move the line in among the dots.")
        if all_say_yes:
            return tr("Every row would answer yes. Leave at least one unticked.")
        return tr("Tick the ones that should answer yes.")

    def _sides(self, question: Question, mixes: list[Mix | None]) -> tuple[Side, ...]:
        return tuple(
            Side(answer, mix, mix.size / len(self.rows), self._counts(mix))
            if mix
            else Side(answer, None, 0, (tr("no rows"),))
            for answer, mix in zip(question.on_card(self.column).answers, mixes, strict=True)
        )

    def _counts(self, mix: Mix) -> tuple[str, ...]:
        if self.tree.is_regression:
            rows = tr_n("{count} row", "{count} rows", mix.size)
            return rows, tr("mean {mean}", mean=measure(mix.mean, 2))
        counted = sorted(zip(mix.counts, self.tree.classes, strict=True), key=lambda one: -one[0])
        return tuple(named_count(count, name) for count, name in counted if count)


def why_not_asked(fit: Fit, node: int, column_id: int | None = None) -> str:
    """Why the card cannot open at this node, or on this column. Empty if it can."""
    if column_id is not None and fit.data.feature(column_id) is None:
        return tr(
            "{column} is not a feature, so the tree cannot ask about it.",
            column=quoted(fit.table.column(column_id).name),
        )
    if fit.tree.sizes[node] < 2 or not fit.data.features:
        return tr("No column can part the rows of {node}.", node=node_name(node))
    return ""


def mistakes_after(worked: WorkedSplit) -> int:
    """How many rows its branches would get wrong as leaves, labelled by the tree's own rules."""
    tree = worked.tree
    line, sides = tree.lineage(worked.node), [mix.counts for mix in worked.mixes]
    counts = np.vstack([tree.counts[line], sides])
    parents = np.array([0, *range(len(line) - 1), *[len(line) - 1] * len(sides)])
    settings = tree.settings
    decisions = Decisions(counts, parents, tree.classes, settings.tie_rule, settings.costs, {})
    return worked.size - int(decisions.rows_right[len(line) :].sum())


def _score(worked: WorkedSplit, level: Level) -> str:
    tree, node = worked.tree, worked.node
    if tree.is_regression:
        losses = float(tree.own_losses[node]), sum(mix.squares for mix in worked.mixes)
    else:
        losses = worked.size - int(tree.decisions.rows_right[node]), mistakes_after(worked)
    return before_and_after(tree, node, *losses, level)


def before_and_after(tree: Tree, node: int, before: float, after: float, level: Level) -> str:
    """As in "6 mistakes → 1". For regression, the two are sums of squares over the node's rows."""
    if not tree.is_regression:
        return tr_n(
            "{count} mistake → {after}",
            "{count} mistakes → {after}",
            round(before),
            after=round(after),
        )
    size = int(tree.sizes[node])
    was, now = (measure(float(tree.task.score(loss, size)), 2) for loss in (before, after))
    error = (
        Message("Typical error {before} → {after}")
        if level is Level.SIMPLE
        else Message("RMSE {before} → {after}")
    )
    return error(before=was, after=now)


def _gain(worked: WorkedSplit) -> str:
    if worked.tree.settings.criterion is Criterion.MISTAKES:  # the score has said it
        return ""
    impurity = float(worked.tree.impurities[worked.node])
    gain = impurity - float(worked.weighted_impurity)
    return tr(
        "{name}: {value}",
        name=gain_name(worked.tree.settings.criterion),
        value=score_text(worked.tree, worked.node, gain if gain > TIE_TOLERANCE * impurity else 0),
    )


def _varies(column: Column, rows: Ints) -> bool:
    ranks = column.ordering.ranks[rows]
    return bool((ranks != ranks[:1]).any())

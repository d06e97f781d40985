"""Where two trees of one table first differ, and which of the changed settings does it.

The cause is found by experiment: the node is decided again with only some of the changes.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from core.errors import InputError
from core.explain.objections import Ground, groups_of, objection
from core.fit import Fit, cells_to_fit
from core.language import Message
from core.progress import Progress
from core.table.columns import Column
from core.table.columns.base import Group, Question
from core.tree.candidates import Candidates
from core.tree.grow import grow
from core.tree.node_search import NodeSearch
from core.tree.pins import Pin
from core.tree.pruning import pruned
from core.tree.settings import PRUNINGS, SETTINGS, Settings
from core.tree.tree import Stop, Tree


class Cause(Enum):
    """The kinds of rule that can part two trees. Call a value to word it."""

    TIE = Message("a tie")
    LIMIT = Message("a limit")
    SCORE = Message("the score")
    THRESHOLD = Message("the threshold's place")
    MULTIWAY = Message("two-way against multiway questions")
    EMPTY_BRANCHES = Message("empty branches")
    PRUNING = Message("the pruning")
    COSTS = Message("the costs")
    HAND = Message("a choice by hand")


class Kind(Enum):
    """What differs at the node."""

    LABEL = "label"  # both are leaves
    WORDING = "wording"  # both send each training row the same way
    QUESTION = "question"
    LEAF = "leaf"  # one is a leaf, and the other asks


class Side(NamedTuple):
    """A node of one of the two trees."""

    fit: Fit
    node: int

    @property
    def tree(self) -> Tree:
        """The fit's."""
        return self.fit.tree

    @property
    def question(self) -> Question | None:
        """None for a leaf."""
        return self.tree.question(self.node)

    @property
    def is_raised(self) -> bool:
        """Whether C4.5's pruning brought it up from below, where it had other rows."""
        estimates, node = self.tree.estimates, self.node
        if estimates is None or self.tree.stop(node) is Stop.PRUNED:
            return False
        return estimates.has_moved(node) or estimates.raised(node) is not None

    def searched(self, settings: Settings, progress: Progress) -> Question | None:
        """The best question for its rows under these settings, whatever the limits on growth."""
        tree = replace(self.tree, settings=settings)
        return NodeSearch(tree, tree.rows(self.node), 1, progress).best_question()


@dataclass(frozen=True)
class Divergence:
    """Two nodes that hold the same training rows, and treat them differently."""

    before: Side
    after: Side
    kind: Kind
    causes: tuple[Cause, ...]
    # Changes that are enough to part the trees here, of which none can be spared. Empty if the
    # node cannot be tried by itself.
    settings: tuple[str, ...]

    @property
    def was_tried_backwards(self) -> bool:
        """Whether `settings` were found by taking changes back, and others changed with them.

        Growing starts from the side that asks, or was not raised. The other side may have several
        reasons to stop, so taking back one change can undo what making it alone would not do.
        """
        old, new = self.before.tree.settings, self.after.tree.settings
        if len(self.settings) == sum(map(len, _changes(old, new))):
            return False
        if self.kind is Kind.LEAF:
            return self.before.question is None
        return Cause.PRUNING in self.causes and not self.after.is_raised


_Diagnosis = tuple[list[Cause], tuple[str, ...]]  # the causes, and the settings

# Settings that can only change together are tried together.
_COSTS = ("costs", "grow_for_costs")
_GROUPED = {*PRUNINGS, *_COSTS, "like", "positive"}
_TRIED = [PRUNINGS, _COSTS, *((name,) for name in SETTINGS if name not in _GROUPED)]
_CAUSE_OF_SETTING = {
    "criterion": Cause.SCORE,
    "multiway": Cause.MULTIWAY,
    "empty_branches": Cause.EMPTY_BRANCHES,
    "tie_rule": Cause.TIE,
    **dict.fromkeys(_COSTS, Cause.COSTS),
}
_CAUSE_OF_STOP: dict[Stop | None, Cause] = {
    Stop.BY_HAND: Cause.HAND,
    Stop.NO_GAIN: Cause.SCORE,
    Stop.NO_FEWER_MISTAKES: Cause.PRUNING,
    Stop.PRUNED: Cause.PRUNING,
}


def differ_in_settings_alone(before: Fit, after: Fit) -> bool:
    """Whether they learn the same thing from the same rows, columns and pins, by other settings."""
    old, new = before.document, after.document
    columns = [(*fit.data.features, fit.data.target) for fit in (before, after)]
    return (
        old.settings != new.settings
        and (old.table_id, old.pins, len(columns[0])) == (new.table_id, new.pins, len(columns[1]))
        and before.tree.task is after.tree.task
        and np.array_equal(old.is_training, new.is_training)
        and all(map(_hold_the_same, *columns))
    )


def _hold_the_same(one: Column, other: Column) -> bool:
    """A journal's entries are read from a file one by one, and so share no column."""
    return one is other or (
        (one.id, type(one)) == (other.id, type(other))
        and np.array_equal(one.ordering.keys, other.ordering.keys)
        and np.array_equal(one.ordering.levels, other.ordering.levels)
        and (one.is_cut or one.as_categories.categories == other.as_categories.categories)
    )


def cells_to_explain(before: Fit, after: Fit) -> int:
    """About how many cells `divergences` reads."""
    trials = len(_changes(before.tree.settings, after.tree.settings)) + 2
    return trials * max(cells_to_fit(before.document), cells_to_fit(after.document))


def divergences(before: Fit, after: Fit, progress: Progress) -> list[Divergence]:
    """The first difference from the top. If that moves no row, the first that does follows it.

    The fits must `differ_in_settings_alone`.
    """
    found: list[Divergence] = []
    for old, new in _paired(before, after):
        progress.check()
        kind = _what_differs(old, new)
        moves_rows = kind in (Kind.QUESTION, Kind.LEAF)
        if kind and (moves_rows or not found):
            causes, settings = _diagnosed(old, new, kind, progress)
            found.append(Divergence(old, new, kind, tuple(dict.fromkeys(causes)), settings))
        if moves_rows:
            break
    return found


def _paired(before: Fit, after: Fit) -> Iterator[tuple[Side, Side]]:
    """Nodes with the same rows, breadth first. Stop at a pair that parts them differently."""
    queue = [(0, 0)]
    for old, new in queue:
        yield Side(before, old), Side(after, new)
        olds, news = _children_by_row(before.tree, old), _children_by_row(after.tree, new)
        queue += [(olds[row], child) for row, child in news.items()]


def _children_by_row(tree: Tree, node: int) -> dict[int, int]:
    """Each child that has rows, by the first of them."""
    return {int(tree.rows(one).min()): one for one in tree.children(node) if tree.sizes[one]}


def _what_differs(old: Side, new: Side) -> Kind | None:
    was, now = old.question, new.question
    if was and now:
        if not _part_alike(new, was, now):
            return Kind.QUESTION
        column = new.tree.column(new.node)
        is_same = _read_alike(was, now) or was.on_card(column) == now.on_card(column)
        return None if is_same else Kind.WORDING
    if was or now:
        return Kind.LEAF
    if old.tree.is_regression or old.tree.labels[old.node] == new.tree.labels[new.node]:
        return None
    return Kind.LABEL


def _part_alike(side: Side, one: Question | None, other: Question | None) -> bool:
    """Whether both are questions about one column that group the node's rows in one way."""
    if one is None or other is None or one.column != other.column:
        return False
    tree, rows = side.tree, side.tree.rows(side.node)
    return one == other or np.array_equal(groups_of(tree, one, rows), groups_of(tree, other, rows))


def _read_alike(one: Question | None, other: Question | None) -> bool:
    if one is None or other is None:
        return False
    return (one.gist, one.named_branches) == (other.gist, other.named_branches)


def _diagnosed(old: Side, new: Side, kind: Kind, progress: Progress) -> _Diagnosis:
    if (old.node in old.tree.pins) or (new.node in new.tree.pins):
        return [Cause.HAND], ()
    if kind is Kind.LABEL:
        return _about_the_label(old, new)
    if kind is Kind.LEAF:
        asking, leaf = (old, new) if old.question else (new, old)
        stop = _CAUSE_OF_STOP.get(leaf.tree.stop(leaf.node), Cause.LIMIT)
        return [Cause.PRUNING if leaf.is_raised else stop], _by_regrowing(asking, leaf, progress)
    was, now = (side.searched(side.tree.settings, progress) for side in (old, new))
    # Only raising leaves a node with another question than the search finds for its rows.
    if _read_alike(was, old.question) and _read_alike(now, new.question):
        assert was and now
        if kind is Kind.WORDING:
            return _about_the_wording(was, now)
        return _about_the_search(old, new, was, now, progress)
    if kind is Kind.WORDING:
        return [Cause.PRUNING], ()
    causes: list[Cause] = []
    if was and now and not _part_alike(old, was, now):
        causes, _ = _about_the_search(old, new, was, now, progress)
    plain, raised = (old, new) if new.is_raised else (new, old)
    return [*causes, Cause.PRUNING], _by_regrowing(plain, raised, progress)


def _about_the_label(old: Side, new: Side) -> _Diagnosis:
    def is_enough(settings: Settings) -> bool:
        labels = replace(old.tree, settings=settings).labels
        return bool(labels[old.node] == new.tree.labels[new.node])

    names = _fewest_changes(old, new, is_enough)
    return _causes_of(names), names


def _about_the_wording(was: Question, now: Question) -> _Diagnosis:
    """Each way to word one parting of the rows comes from a single setting."""
    if was.is_cut and now.is_cut:
        return [Cause.THRESHOLD], ("criterion",)
    if was.named_branches and now.named_branches:
        return [Cause.EMPTY_BRANCHES], ("empty_branches",)
    return [Cause.MULTIWAY], ("multiway",)


def _about_the_search(
    old: Side, new: Side, was: Question, now: Question, progress: Progress
) -> _Diagnosis:
    names = _fewest_changes(
        old, new, lambda settings: _part_alike(old, old.searched(settings, progress), now)
    )
    if names == ("criterion",):
        for side, other in ((old, now), (new, was)):
            found = objection(Candidates(side.tree, side.node, progress), other)
            if found and found.ground is Ground.TIE:
                return [Cause.TIE], names
    return _causes_of(names), names


def _causes_of(names: Sequence[str]) -> list[Cause]:
    return [_CAUSE_OF_SETTING.get(name, Cause.LIMIT) for name in names]


def _by_regrowing(source: Side, goal: Side, progress: Progress) -> tuple[str, ...]:
    """The changes that make `source` do as `goal` does, with the way to the node pinned.

    Pruning and most leaves weigh a node against others, so the whole tree has to grow.
    """
    tree, way = source.tree, _pins_down_to(source)
    pins, row = (*source.fit.document.pins, *way), tree.rows(source.node)[:1]

    def does_as(side: Side, settings: Settings) -> bool:
        with suppress(InputError):  # such as too many empty branches
            trial = pruned(grow(tree.data, tree.rows(0), settings, pins, progress))
            nodes = trial.lineage(int(trial.route(row)[0]))[len(way) :]
            if nodes and trial.sizes[nodes[0]] == tree.sizes[source.node]:
                if side.question:
                    return _part_alike(side, trial.question(nodes[0]), side.question)
                return trial.stop(nodes[0]) is side.tree.stop(side.node)
        return False

    is_one_change = len(_changes(tree.settings, goal.tree.settings)) == 1
    if is_one_change or all(does_as(side, side.tree.settings) for side in (source, goal)):
        return _fewest_changes(source, goal, lambda settings: does_as(goal, settings))
    return ()


def _pins_down_to(side: Side) -> list[Pin]:
    """They leave out empty branches, which would put a pin to sleep under other settings."""
    tree = side.tree
    return [
        Pin(tree.steps(ancestor), _without_empty_branches(tree, ancestor, question))
        for ancestor, question, _ in tree.turns(side.node)
    ]


def _without_empty_branches(tree: Tree, node: int, question: Question) -> Question:
    empty = empty_branches(tree, node)
    return question.with_categories(lambda group: () if group in empty else group)


def empty_branches(tree: Tree, node: int) -> list[Group]:
    """The categories of the node's branches that no training row takes."""
    question, sizes = tree.question(node), tree.sizes[tree.children(node)].tolist()
    branches = zip(question.named_branches if question else (), sizes, strict=False)
    return [group for group, size in branches if not size]


def _changes(old: Settings, new: Settings) -> list[tuple[str, ...]]:
    groups = (
        tuple(name for name in names if getattr(old, name) != getattr(new, name))
        for names in _TRIED
    )
    return list(filter(None, groups))


def _fewest_changes(
    source: Side, goal: Side, is_enough: Callable[[Settings], bool]
) -> tuple[str, ...]:
    """Drop changes for as long as the rest are enough. All of them together must be."""
    old, new = source.tree.settings, goal.tree.settings
    needed = _changes(old, new)
    untried = list(needed)
    while untried and len(needed) > 1:
        spare = untried.pop(0)
        rest = [names for names in needed if names != spare]
        if is_enough(replace(old, **{name: getattr(new, name) for own in rest for name in own})):
            # Without it, one that was needed before may no longer be.
            needed, untried = rest, [*untried, *(own for own in rest if own not in untried)]
    return tuple(name for names in needed for name in names)

"""Asking every tree about one row, and looking for a row that counting would label otherwise."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.document.document import Document
from core.forest.forest import Forest
from core.forest.labelling import decisions_for
from core.progress import Progress
from core.tree.costs import Costs
from core.tree.decisions import Decision, Decisions

_ONLY_ROW = np.zeros(1, np.int64)
_ROWS_A_TURN = 2_000


@dataclass(frozen=True, eq=False)
class Poll:
    """What each tree says about a row of the table, or about a typed case."""

    forest: Forest
    cells: Floats  # one row
    row: int | None = None

    @classmethod
    def of_row(cls, forest: Forest, row: int) -> "Poll":
        """`row` is its place in the table."""
        return cls(forest, forest.recipe.cells[row : row + 1], row)

    def leaf_in(self, number: int) -> int:
        """Of one tree, without asking the others."""
        return self.forest.trees[number].leaves_of(self.cells, _ONLY_ROW).item()

    @cached_property
    def _leaves(self) -> list[int]:
        return [leaves.item() for _, leaves in self.forest.leaves(self.cells)]

    @cached_property
    def vectors(self) -> Floats:
        """[tree, class]. For regression, [tree, 0] is its answer."""
        pairs = zip(self.forest.trees, self._leaves, strict=True)
        return np.array([tree.vectors[tree.nodes["next"][leaf]] for tree, leaf in pairs])

    @cached_property
    def average(self) -> Floats:
        """The forest's vector."""
        return np.asarray(self.vectors.mean(axis=0))

    # For classes

    @cached_property
    def votes(self) -> Ints:
        """How many trees give each label."""
        pairs = zip(self.forest.trees, self._leaves, strict=True)
        labels = [tree.nodes["label"][leaf] for tree, leaf in pairs]
        return np.bincount(labels, minlength=len(self.average))

    @property
    def vote_shares(self) -> Floats:
        """`votes`, as shares of the trees."""
        return self.votes / len(self.forest.trees)

    @cached_property
    def by_average(self) -> Decision:
        """What the forest says."""
        return decisions_for(self.forest.document, self.average[None])[1]

    @cached_property
    def by_count(self) -> Decision:
        """What most trees say."""
        return _counted(self.forest.document, self.votes[None])[1]

    @property
    def is_all_pure(self) -> bool:
        """Whether each tree is sure of its label, which makes counting and averaging the same."""
        if not self.forest.data.classes:
            return False
        is_sure = (self.vectors.max(axis=1) == 1).all()
        return bool(is_sure and (self.vectors.sum(axis=0) == self.votes).all())

    def trees_that_drew_it(self, progress: Progress) -> int:
        """Of a row of the table. It draws each tree's rows again."""
        count, trees = 0, len(self.forest.trees)
        for number in range(trees):
            progress.report(number / trees)
            count += bool((self.forest.recipe.drawn(number) == self.row).any())
        return count


def _counted(document: Document, votes: Ints) -> Decisions:
    """The tie rule applies, but not the costs: each tree's label has allowed for those already."""
    settings = replace(document.settings, costs=Costs())
    return decisions_for(replace(document, settings=settings), votes)


def next_disagreement(forest: Forest, after: int | None, progress: Progress) -> int | None:
    """The next row, going round the table, whose commonest label is not the forest's.

    One where the count is tied is given only if there is no other.
    """
    document, cells = forest.document, forest.recipe.cells
    order, tied = np.roll(np.arange(len(cells)), 0 if after is None else -after - 1), None
    for start in range(0, len(order), _ROWS_A_TURN):
        progress.report(start / len(order))
        rows, quiet = order[start : start + _ROWS_A_TURN], progress.quiet_stage()
        votes, said = forest.votes(cells[rows], quiet), forest.predict(cells[rows], quiet)
        differs = _counted(document, votes).labels[1:] != said
        is_outvoted = votes[np.arange(len(rows)), said.astype(np.int64)] < votes.max(axis=1)
        if is_outvoted.any():
            return int(rows[is_outvoted.argmax()])
        if tied is None and differs.any():
            tied = int(rows[differs.argmax()])
    return tied


def most_disputed(forest: Forest, progress: Progress) -> int:
    """The row on which the trees' vectors, or their answers, vary most."""
    cells, trees, spreads = forest.recipe.cells, len(forest.trees), []
    for start in range(0, len(cells), _ROWS_A_TURN):
        progress.report(start / len(cells))
        part = cells[start : start + _ROWS_A_TURN]
        mean, spread = forest.vectors(part, progress.quiet_stage()), np.zeros(len(part))
        for tree, leaves in forest.leaves(part):
            spread += ((tree.vectors_at(leaves) - mean) ** 2).sum(axis=1) / trees
        spreads.append(spread)
    return int(np.concatenate(spreads).argmax())

"""One question of a worksheet. It is made with its answers in, and printed with them taken out."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Ints
from core.fit import Fit
from core.language import tr
from core.table.columns.base import Question
from core.teach.paper import Beside, Block, Frame, Grid, Part, Room, Text, TreeFigure
from core.tree.tree import Tree

Group = frozenset[int]  # some rows, by their ids


@dataclass(frozen=True)
class Secret:
    """A question that the pupil is to find for a small table, and perhaps the tree under it."""

    fit: Fit
    question: Question
    is_whole_tree: bool = False

    def is_told_by(self, question: Question) -> bool:
        """Whether that one parts the table's rows in the same way."""
        if not self.fit.table.has_column(question.column):
            return False
        own, other = self._branches(self.question), self._branches(question)
        return len({*zip(own, other, strict=True)}) == len({*own}) == len({*other})

    def is_shown_in(self, tree: Tree) -> bool:
        """Whether that tree asks the question, or would do for the whole answer."""
        if any(self.is_told_by(asked) for asked in map(tree.question, range(len(tree))) if asked):
            return True
        own, table = self.fit.tree, self.fit.table
        if not self.is_whole_tree or own.is_regression:
            return False
        if not all(table.has_column(column.id) for column in tree.asked_columns):
            return False
        counts = np.zeros((len(tree), len(own.classes)), np.int64)
        np.add.at(counts, (tree.route(np.arange(len(table)), table), own.data.labels), 1)
        return bool(counts.max(axis=1).sum() >= own.decisions.rows_right[own.leaves].sum())

    def _branches(self, question: Question) -> Ints:
        table = self.fit.table
        return question.branches(table.column(question.column), np.arange(len(table)))


@dataclass(frozen=True, kw_only=True)
class Problem:
    """`shows` has the groups whose counts it prints, and `asks` those that it wants."""

    prompt: str
    hint: str = ""  # which only the sheet needs
    grid: Grid | None = None
    figure: TreeFigure | None = None  # with the blanks that the sheet has
    is_to_draw: bool = False  # whether the whole figure is the answer
    is_to_follow: bool = False  # whether its labels pass for what the real rows say
    to_label: Fit | None = None  # a tree whose leaves are to be labelled from real rows
    closing: str = ""  # a further question, under the figure
    matrix: Grid | None = None  # for that one
    lines: int = 0  # to work on
    working: tuple[str, ...] = ()
    answer: str
    shows: frozenset[Group] = frozenset()
    asks: frozenset[Group] = frozenset()
    scores: frozenset[tuple[float, ...]] = frozenset()  # the mixes whose impurity is worked out
    secret: Secret | None = None
    flaws: int = 0  # how many ways it is less worth working than it might be

    def gives_away(self, other: "Problem") -> bool:
        """Whether what the sheet prints of this one answers any of the other."""
        if self.answer == other.answer or other.asks & (self.shows | self.asks):
            return True
        if self.scores & other.scores:
            return True
        if self.figure is None or self.is_to_draw:
            return False
        if other.secret and other.secret.is_shown_in(self.figure.fit.tree):
            return True
        if not (self.is_to_follow and other.to_label):
            return False
        return bool(_rules(self.figure.fit.tree) & _rules(other.to_label.tree))

    def on_the_sheet(self) -> Block:
        """With no answer in it."""
        rest = (
            Text(self.closing) if self.closing else None,
            _emptied(self.matrix),
            Room(self.lines) if self.lines else None,
        )
        picture = Frame() if self.is_to_draw else self.figure
        hint = [Text(self.hint, "small")] if self.hint else []
        return [Text(self.prompt), *hint, *_together(picture, _emptied(self.grid), rest)]

    def in_the_key(self) -> Block:
        """Filled in and worked."""
        figure = self.figure
        if figure:
            figure = replace(figure, options=replace(figure.options, blanks=frozenset()))
        rest = (
            Text(self.closing, "small") if self.closing else None,
            self.matrix,
            *map(Text, self.working),
        )
        return [
            Text(self.prompt, "small"),
            *_together(figure, self.grid, rest),
            Text(tr("Answer: {answer}", answer=self.answer), "strong"),
        ]


def group(fit: Fit, rows: Ints) -> Group:
    """These rows of a small table."""
    return frozenset(fit.table.row_ids[rows].tolist())


def groups(fit: Fit) -> frozenset[Group]:
    """The rows of each node below the root."""
    return frozenset(group(fit, fit.tree.rows(node)) for node in range(1, len(fit.tree)))


def _rules(tree: Tree) -> set[Hashable]:
    """Each leaf's prediction, with the answers that lead to it in any order."""
    paths = (
        frozenset(
            (question.column, question.gist, branch) for _, question, branch in tree.turns(leaf)
        )
        for leaf in tree.leaves
    )
    return {*zip(paths, map(tree.prediction, tree.leaves), strict=True)}


def _together(
    picture: TreeFigure | Frame | None, grid: Grid | None, rest: Iterable[Text | Grid | Room | None]
) -> list[Part]:
    if picture:
        return [Beside(picture, grid, tuple(filter(None, rest)))]
    return [part for part in (grid, *rest) if part]


def _emptied(grid: Grid | None) -> Grid | None:
    if grid is None or not grid.answers:
        return grid
    header, *rows = grid.rows
    emptied = [[*row[: -grid.answers], *[""] * grid.answers] for row in rows]
    return replace(grid, rows=[header, *emptied])

"""What a worksheet's questions are made from: tables and trees small enough for a pencil."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count
from string import ascii_uppercase

import numpy as np

from core.arrays import Ints, Mask
from core.document.document import Document
from core.explain.cards import Part
from core.explain.figure import Blank, FigureOptions, Style
from core.explain.level import Level
from core.fit import Fit, fit, training_data
from core.language import tr, tr_n
from core.progress import Progress
from core.table.columns import Column, OrderedColumn, Role
from core.table.columns.base import UNSEEN, Question
from core.table.columns.categories import CategoryColumn, category_text
from core.table.origin import Origin
from core.table.table import Table
from core.teach.paper import Grid, TreeFigure
from core.teach.sheet_problem import Secret
from core.tree.candidates import Candidates
from core.tree.criteria import Criterion
from core.tree.grow import grow
from core.tree.pins import Pin
from core.tree.settings import Settings
from core.tree.tree import Tree
from core.words import in_a_row, quoted, sentences, vector

MOST_ROWS = 20  # of a table that is printed whole
MOST_LEAVES = 6
_MOST_COLUMNS, _SAMPLED_COLUMNS, _MOST_HEADER_LETTERS = 5, 3, 120
_MOST_ROW_LETTERS = 90  # so that a row keeps to one line
_MOST_CLASSES, _MOST_CATEGORIES, _MOST_BRANCHES = 3, 5, 4
_POOL = 2_000  # rows of each class that samples are drawn from
_TRIES, _MADE_UP_NOISE = 40, 0.35


def is_small(own: Fit) -> bool:
    """Whether a sheet can print all of its training rows."""
    return bool(own.tree.sizes[0] <= MOST_ROWS)


class Stock:
    """For one version. A table that it gives has the ids of its rows' places in the whole one."""

    def __init__(
        self, own: Fit, rows: Ints, level: Level, draw: random.Random, progress: Progress
    ) -> None:
        """`rows` are the training rows that this version may use."""
        self.own, self.level, self.draw, self._progress = own, level, draw, progress
        self.is_regression, self.target = own.tree.is_regression, own.data.target.name
        self.secrets: list[Secret] = []  # which the trees that it builds keep
        self.rows, self._new_ids = rows, count(len(own.table))
        self._columns = _best_columns(own.tree)
        self._pools = self._tidy_rows()
        self.can_split = any(len({*one.texts(rows[:_POOL])}) > 1 for one in self._columns)
        settings = own.document.settings
        self._settings = Settings(
            # C4.5's own rules would leave a dozen rows with no question at all.
            criterion=Criterion.GAIN_RATIO if settings.criterion.by_ratio else settings.criterion,
            max_depth=None,
            multiway=settings.multiway,
            by_hand=True,
            costs=settings.costs,
            grow_for_costs=settings.grow_for_costs,
        )

    # Tables

    def whole_table(self) -> Document | None:
        """The version's rows, if they are few enough to print."""
        return self._table(self.rows, self._columns) if is_small(self.own) else None

    def listed_tables(self, size: int) -> Iterator[Document]:
        """Real rows, to print: the whole table while that may do, and then samples."""
        yield from filter(None, [self.whole_table()] * (_TRIES // 2))
        size = min(size, len(self.rows) - is_small(self.own))
        for _ in range(_TRIES if size > 1 else 0):
            yield self._table(self.mixed_up(self._sample(size)), self._some_columns())

    def counted_tables(self, size: int) -> Iterator[Document]:
        """Rows of which only counts or means are printed. The last tables are made up."""
        has_enough = sum(map(len, self._pools)) >= 0.8 * size
        for _ in range(_TRIES if has_enough else 0):
            yield self._table(np.sort(self._sample(size)), self._some_columns())
        yield from self.made_up_tables(size)

    def made_up_tables(self, size: int) -> Iterator[Document]:
        """Real rows drawn more than once, of which some take another's target."""
        for _ in range(_TRIES):
            rows = self._sample(size).tolist()
            rows += self.draw.choices(rows, k=size - len(rows))
            told = [
                self.draw.choice(rows) if self.draw.random() < _MADE_UP_NOISE else row
                for row in rows
            ]
            yield self._table(np.array(rows), self._some_columns(), np.array(told))

    def is_made_up(self, small: Table) -> bool:
        """Whether its rows are not the document's."""
        return bool(small.row_ids[0] >= len(self.own.table))

    def is_whole(self, small: Fit) -> bool:
        """Whether it has the very rows that the version may use."""
        return np.array_equal(small.table.row_ids, self.rows)

    def is_cut(self, small: Fit) -> bool:
        """Whether it stands in for a table that could be printed whole."""
        return is_small(self.own) and not self.is_whole(small)

    def source_of(self, small: Fit) -> str:
        """A sentence that says which rows these are."""
        size = len(small.table)
        if self.is_made_up(small.table):
            return tr("The numbers here are made up.")
        if size == self.own.tree.sizes[0]:
            return ""
        return tr_n(
            "The numbers come from {count} row of the table.",
            "The numbers come from {count} rows of the table.",
            size,
        )

    def about_counts(self, drawn: Fit) -> str:
        """How to read a card's figures. The Simple level's have none."""
        if self.is_regression or self.level is Level.SIMPLE:
            return ""
        return tr("Counts are in class order {order}.", order=vector(drawn.tree.classes))

    def _table(self, rows: Ints, columns: Sequence[Column], told: Ints | None = None) -> Document:
        """Made-up rows take their targets from the rows in `told`."""
        self._progress.check()
        data, targets = self.own.data, rows if told is None else told
        target = data.target.taking(targets)
        if not self.is_regression:
            labels = data.labels[targets].tolist()
            present = [data.classes[label] for label in sorted(set(labels))]
            cells = [data.classes[label] for label in labels]
            target = CategoryColumn.of(target.id, target.name, cells, present)
        kept = [column.taking(rows).headed(origin=Origin()) for column in columns]
        table = Table.of([*kept, target.headed(role=Role.TARGET, origin=Origin())])
        ids = rows if told is None else np.array([next(self._new_ids) for _ in rows])
        table = replace(table, row_ids=ids, next_row_id=int(ids.max()) + 1)
        return Document(self.own.document.title, table, self._settings).with_usable_costs()

    def _some_columns(self) -> list[Column]:
        kept = self.draw.sample(self._columns, min(len(self._columns), _SAMPLED_COLUMNS))
        while len(kept) > 2 and sum(len(one.name) for one in kept) > _MOST_HEADER_LETTERS:
            kept.pop()
        return [column for column in self._columns if column in kept]

    def _tidy_rows(self) -> list[list[int]]:
        """By class, the commonest first: rows with no blanks and round targets, if enough are."""
        rows, data = self.rows, self.own.data
        # A column with one value tells rows apart only by its blanks, which must then stay.
        varied = (one for one in self._columns if len({*one.texts(rows[:_POOL])} - {""}) > 1)
        wishes = [~column.blanks for column in varied]
        if self.is_regression:
            wishes.append(data.values == np.round(data.values))
        for wish in wishes:
            if np.count_nonzero(wish[rows]) >= MOST_ROWS:
                rows = rows[wish[rows]]
        pools = [rows]
        if not self.is_regression:
            labels = data.labels[rows]
            commonest = np.argsort(-np.bincount(labels), kind="stable")[:_MOST_CLASSES]
            pools = [rows[labels == label] for label in commonest]
        return [pool[:: len(pool) // _POOL + 1].tolist() for pool in pools if len(pool)]

    def _sample(self, size: int) -> Ints:
        """With a fair share of each class, however rare it is."""
        weights = [self.draw.uniform(1, 2) for _ in self._pools]
        shuffled = [self.draw.sample(pool, min(len(pool), size)) for pool in self._pools]
        turns = sorted(
            (place / weight, row)
            for rows, weight in zip(shuffled, weights, strict=True)
            for place, row in enumerate(rows)
        )
        return np.array([row for _, row in turns[:size]])

    # Trees

    def trees(self, tables: Iterator[Document], leaves: int, least: int) -> Iterator[Fit]:
        """For each table, a fair tree that tells no secret, with `least` rows in every leaf."""
        for table in tables:
            self._progress.check()
            # Gini finds sensible questions where counting mistakes sees no difference.
            shaping = Settings(
                criterion=Criterion.SQUARED_ERROR if self.is_regression else Criterion.GINI,
                max_depth=None,
                min_samples_leaf=min(least, max(len(table.table) // 4, 1)),
                multiway=self._settings.multiway,
                by_hand=True,
            )
            data = training_data(table)
            pins: tuple[Pin, ...] = ()
            tree = grow(*data, shaping, pins)
            while len(tree.leaves) < leaves and (pin := self._next_pin(tree)):
                pins = (*pins, pin)
                tree = grow(*data, shaping, pins)
            if pins or not self.can_split:
                yield _unjudged(replace(table, pins=pins), grow(*data, table.settings, pins))

    def _next_pin(self, tree: Tree) -> Pin | None:
        room = MOST_LEAVES - len(tree.leaves) + 1
        for node in sorted(
            tree.leaves.tolist(), key=lambda leaf: -tree.sizes[leaf] * self.draw.uniform(1, 2)
        ):
            if tree.depths[node] < 3 and tree.impurities[node] > 0:
                found = Candidates(tree, node)
                others = [found[self.draw.randrange(found.count)] for _ in found.leaders]
                questions = [
                    one.question
                    for one in (*found.leaders, *others)
                    if one.gain > 0
                    and len(one.sizes) <= min(room, _MOST_BRANCHES)
                    and not any(secret.is_told_by(one.question) for secret in self.secrets)
                ]
                if questions:
                    return Pin(tree.steps(node), self.draw.choice(questions))
        return None

    def figure(self, drawn: Fit, *show: Part, blanks: Sequence[Blank] = ()) -> TreeFigure:
        """In black and white, with its nodes numbered."""
        parts = frozenset({Part.NUMBERS, *show})
        options = FigureOptions(style=Style.PRINT, show=parts, blanks=frozenset(blanks))
        return TreeFigure(drawn, options, self.level)

    # Cases

    def cases(self, tree: Tree, size: int, *, with_target: bool) -> Ints:
        """Rows of the whole table that can answer all of the tree's questions; test rows first."""
        document, shuffler = self.own.document, np.random.RandomState(self.draw.getrandbits(32))
        kinds = [document.is_test, document.is_training]
        found: list[int] = []
        for kind in kinds if with_target else [document.is_case, *kinds]:
            if len(found) < size and len(rows := np.flatnonzero(kind)):
                rows = shuffler.permutation(rows[:: len(rows) // _POOL + 1])
                found += rows[_can_answer(tree, self.own.table, rows)].tolist()
        return np.array(found, np.int64)

    def mixed_up(self, rows: Ints) -> Ints:
        """A small table keeps its order. A large one's may go by class, which would be a hint."""
        return (
            np.sort(rows) if is_small(self.own) else np.array(self.draw.sample([*rows], len(rows)))
        )

    def listing(self, small: Table, columns: Sequence[Column]) -> Grid:
        """Each row after its own name, if those are words that differ, or else after a letter."""
        ids = [] if self.is_made_up(small) else small.row_ids.tolist()
        names = [self.own.table.own_name(row) for row in ids]
        if len({name for name in names if name[:1].isalpha()}) < len(small):
            names = [*ascii_uppercase[: len(small)]]
        own = [small.column(column.id) for column in columns]
        lines = [
            [name, *(category_text(None) if one.blanks[row] else one.shown(row) for one in own)]
            for row, name in enumerate(names)
        ]
        return Grid([["", *(column.name for column in own)], *lines])

    def case_listing(self, rows: Ints, columns: Sequence[Column]) -> Grid:
        """`listing`, of these rows of the whole table."""
        cells = (self.own.table.column(column.id).taking(rows) for column in columns)
        small = Table.of([column.headed(origin=Origin()) for column in cells])
        return self.listing(replace(small, row_ids=rows), columns)


def has_ties(tree: Tree) -> bool:
    """Whether any leaf's label would need the tie rule."""
    return not tree.is_regression and any(tree.decisions[leaf].tied for leaf in tree.leaves)


def top_of(grown: Fit) -> Fit:
    """As much of its tree as a page can hold, less any question whose leaves all agree."""
    tree, leaves = grown.tree, 1
    is_open = np.zeros(len(tree), np.bool_)
    for node in range(min(len(tree), 4 * MOST_LEAVES)):
        more = len(tree.children(node)) - 1
        if 0 < more <= MOST_LEAVES - leaves and (not node or is_open[tree.parents[node]]):
            is_open[node], leaves = True, leaves + more
    for node in np.flatnonzero(is_open)[::-1].tolist():
        below = list(tree.children(node))
        is_open[node] = is_open[below].any() or len({*tree.predictions[below]}) > 1
    stays = is_open | (tree.is_leaf & tree.kept(~is_open))
    pins = {node: pin for node, pin in tree.pins.items() if stays[node]}
    return _unjudged(grown.document, replace(tree, pins=pins).cut(~is_open))


def about_orders(columns: Sequence[Column]) -> str:
    """What "up to" means, for each of these whose values are words in an order."""
    return sentences(
        *(
            tr(
                "The order for {column} is {values}.",
                column=quoted(one.name, None),
                values=in_a_row(one.categories),
            )
            for one in columns
            if isinstance(one, OrderedColumn)
        )
    )


def stump(table: Document, question: Question) -> Fit:
    """The tree that asks only this."""
    return fit(replace(table, pins=(Pin((), question),)))


def _unjudged(document: Document, tree: Tree) -> Fit:
    """Without the search for what each pin loses, which no sheet shows."""
    return Fit(document, tree, tree, tree.route(np.arange(len(document.table))), {})


def _best_columns(tree: Tree) -> list[Column]:
    """A few, in the table's order: first those that the tree asks about and that are brief."""
    asked = [tree.column(node).id for node in np.flatnonzero(~tree.is_leaf)[:50].tolist()]

    def rank(column: Column) -> tuple[bool, int]:
        is_unwieldy = not column.is_cut and column.category_count > _MOST_CATEGORIES
        return is_unwieldy, asked.index(column.id) if column.id in asked else len(asked)

    features = list(tree.data.features)
    most = _MOST_COLUMNS if tree.sizes[0] <= MOST_ROWS else _SAMPLED_COLUMNS + 1
    best, some = sorted(features, key=rank)[:most], np.sort(tree.rows(0))[:MOST_ROWS]
    letters = [max(map(len, column.texts(some))) for column in (tree.data.target, *best)]
    fitting = sum(total <= _MOST_ROW_LETTERS for total in accumulate(letters)) - 1
    kept = {column.id for column in best[: max(fitting, 2)]}
    return [column for column in features if column.id in kept]


def _can_answer(tree: Tree, table: Table, rows: Ints) -> Mask:
    """Which rows meet no blank, and no value that a question does not name."""
    can, leaves = np.ones(len(rows), np.bool_), tree.route(rows, table)
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        question = tree.question(node)
        assert question is not None
        column = table.column(question.column)
        is_lost = column.blanks[rows] | (question.branches(column, rows) == UNSEEN)
        can &= ~(is_lost & tree.is_within(leaves, node))
    return can

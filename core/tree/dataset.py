"""A table as the learner sees it, and the kernels' memory for searching it."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import attrgetter

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.language import tr
from core.table.columns import CategoryColumn, Column, NumberColumn
from core.table.columns.base import Gap
from core.table.limits import MAX_CLASSES, MAX_FEATURE_CATEGORIES, MAX_ROWS
from core.table.ordering import ROW_SHIFT, Ordering
from core.table.table import Table
from core.tree.criteria import Criterion
from core.tree.kernels import state
from core.tree.kernels.c45 import MANY_CATEGORIES
from core.tree.settings import Settings
from core.tree.tasks import CLASSIFICATION, REGRESSION, Predictions, Task
from core.words import quoted, sentences

_ROWS_WORTH_THREADS = 30_000
_WIDEST_TARGET = 1e100  # squares of larger or smaller spreads leave the range of a float


@dataclass(frozen=True, eq=False)
class Dataset:
    """The columns that a tree may ask about, and the one that it predicts."""

    features: tuple[Column, ...]
    target: Column  # a number column for regression, else a category column

    @classmethod
    def of(cls, table: Table, task: Task) -> Dataset:
        """Raises InputError, saying what is needed, if no tree can be grown on this table."""
        if table.target is None:
            raise InputError(tr("No column is the target. Choose the column to predict."))
        for column in table.features:
            _check_feature(column)
        if task is REGRESSION:
            _check_numbers(table.target)
            return cls(table.features, table.target)
        return cls(table.features, classes_of(table.target))

    @property
    def task(self) -> Task:
        """It follows from the target's kind."""
        return REGRESSION if self.target.holds_amounts else CLASSIFICATION

    @property
    def actual(self) -> Predictions:
        """Each row's target, in the form that predictions take."""
        return self.values if self.target.holds_amounts else self.labels

    @property
    def classes(self) -> tuple[str, ...]:
        """In class order; empty for regression."""
        return () if self.target.holds_amounts else self.target.as_categories.categories

    @property
    def labels(self) -> Ints:
        """Each row's class, or -1 if it is blank. Classification only."""
        return self.target.as_categories.codes

    @property
    def values(self) -> Floats:
        """Each row's target, or NaN if it is blank. Regression only."""
        assert isinstance(self.target, NumberColumn)
        return self.target.values

    @cached_property
    def value_range(self) -> tuple[float, float]:
        """The lowest and the highest target. Regression only."""
        targets = self.target.ordering
        return targets.level(0), targets.level(targets.count - 1)

    def value_positions(self, values: Floats) -> Floats:
        """From 0 to 1 along `value_range`: where the one colour scale has these values."""
        low, high = self.value_range
        return np.clip((values - low) / (high - low or 1.0), 0, 1)

    @cached_property
    def _by_id(self) -> dict[int, Column]:
        return {column.id: column for column in self.features}

    def feature(self, column_id: int) -> Column | None:
        """The feature with this id, if that column is one."""
        return self._by_id.get(column_id)

    @cached_property
    def orderings(self) -> list[Ordering]:
        """One for each feature, then the target's. Columns keep theirs from fit to fit."""
        columns = (*self.features, self.target)
        unsorted = [column for column in columns if not column.is_sorted]
        if len(unsorted) > 1 and len(self.target) >= _ROWS_WORTH_THREADS:
            with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
                list(pool.map(attrgetter("ordering"), unsorted))
        return [column.ordering for column in columns]

    @cached_property
    def ranks(self) -> Ints:
        """[feature, row]"""
        return np.array([ordering.ranks for ordering in self.orderings[:-1]])

    def tags(self, copies: Ints, rows: Ints | slice = slice(None)) -> Ints:
        """What `gather` needs to know of each of these rows."""
        assert copies.max() < 128, "a tag has seven bits for a row's copies"
        tags = copies.astype(np.int16) << ROW_SHIFT
        return tags | np.maximum(self.labels[rows], 0).astype(np.int16) if self.classes else tags

    def class_weights(self, settings: Settings) -> list[Fraction]:
        """What a row of each class weighs. Empty if all weigh the same, as they usually do."""
        weights = settings.costs.weights(self.classes) if settings.grow_for_costs else []
        if len(set(weights)) < 2:
            return []
        if not all(weights):
            raise InputError(
                tr(
                    "No mistake about {name} costs anything, so the tree cannot be grown for the "
                    "costs.",
                    name=quoted(self.classes[weights.index(Fraction(0))]),
                )
            )
        return weights

    def category_counts(self, *, multiway: bool) -> Ints:
        """Each feature's number of categories, or IS_CUT where the search cuts it."""
        if multiway not in self._category_counts:
            counts = [
                len(one.as_categories.categories)
                if one.is_grouped(multiway=multiway)
                else state.IS_CUT
                for one in self.features
            ]
            self._category_counts[multiway] = np.array(counts, np.int64)
        return self._category_counts[multiway]

    @cached_property
    def _category_counts(self) -> dict[bool, Ints]:
        return {}

    @cached_property
    def _most_categories(self) -> int:
        return max((one.category_count for one in self.features), default=0)

    def prepare(
        self, settings: Settings, size: int, whole: int
    ) -> tuple[state.Search, state.GrowthRules]:
        """Memory and rules for a search of `size` rows, of the `whole` that the tree grows on."""
        categories = self.category_counts(multiway=settings.multiway)
        search = state.new_search(
            size,
            categories,
            targets=np.zeros(0) if self.classes else np.ascontiguousarray(self.values),
            rows=len(self.target),
            classes=len(self.classes),
            # A pin may give a branch to each category of a column that the search cuts.
            widest=int(categories.max(initial=self._most_categories)),
        )
        criterion, bit = _KERNEL_CRITERIA[settings.criterion], 0.0
        if criterion == state.ENTROPY:
            n_log_n, bit = state.entropy_table(size)
            search = search._replace(n_log_n=n_log_n)
        is_c45 = settings.criterion is Criterion.C45
        if is_c45:
            has_many = categories >= MANY_CATEGORIES * whole
            search = search._replace(levels=self.levels, is_averaged=~has_many | has_many.all())
        ones = [Fraction(1)] * len(self.classes) if criterion == state.MISTAKES else []
        return search, state.GrowthRules(
            criterion=criterion,
            by_ratio=settings.criterion.by_ratio,
            c45=is_c45,
            multiway=settings.multiway,
            empty_branches=settings.keeps_empty_branches,
            by_hand=settings.by_hand,
            best_first=settings.max_leaves is not None,
            max_depth=_in_range(settings.max_depth),
            min_split=_in_range(settings.fewest_to_split),
            min_leaf=_in_range(settings.min_samples_leaf),
            min_gain=float(settings.min_gain),
            min_relative_gain=float(settings.min_relative_gain),
            bit=bit,
            weights=np.array(self.class_weights(settings) or ones, np.float64),
        )

    @cached_property
    def levels(self) -> Floats:
        """[feature, rank]: the value."""
        orderings = self.orderings[:-1]
        levels = np.zeros((len(orderings), max([0, *(one.count for one in orderings)])))
        for line, ordering in zip(levels, orderings, strict=True):
            line[: ordering.count] = ordering.distinct()
        return levels


_KERNEL_CRITERIA = {
    Criterion.GINI: state.GINI,
    Criterion.ENTROPY: state.ENTROPY,
    Criterion.GAIN_RATIO: state.ENTROPY,
    Criterion.C45: state.ENTROPY,
    Criterion.MISTAKES: state.MISTAKES,
    Criterion.SQUARED_ERROR: state.SQUARED_ERROR,
}


def classes_of(target: Column) -> CategoryColumn:
    """The column as a target of classes. Raises InputError if it cannot be one."""
    check_target(target)
    count = target.ordering.count if target.holds_amounts else target.category_count
    if count <= MAX_CLASSES:  # only now is it cheap to count the declared ones too
        count = len(target.as_categories.categories)
    if count <= MAX_CLASSES:
        return target.as_categories
    too_many = tr(
        "{column} has {count} different values, and a target can have {most} classes.",
        column=quoted(target.name),
        count=count,
        most=MAX_CLASSES,
    )
    if target.holds_amounts:
        advice = tr("Choose another column to predict, or score it by squared error.")
    else:
        advice = tr("Choose another column to predict.")
    raise InputError(sentences(too_many, advice))


def check_target(column: Column) -> None:
    """Raises InputError if no tree can predict a column of this kind."""
    if not column.can_be_target:
        raise InputError(
            tr(
                "{column} cannot be the target as dates or times. Predict another column, "
                "or read this one as categories.",
                column=quoted(column.name),
            )
        )


def check_amounts(target: Column) -> NumberColumn:
    """Raises InputError unless its values could be averaged."""
    check_target(target)
    if not isinstance(target, NumberColumn):
        raise InputError(
            tr(
                "Regression needs a number target, and {column} is text.",
                column=quoted(target.name),
            )
        )
    return target


def gap_of(low: int, high: int, blanks_to: int) -> Gap:
    """From the kernels' own figures."""
    return Gap(low, high, None if blanks_to == state.NO_BLANKS else int(blanks_to))


def _in_range(limit: int | None) -> int:
    return MAX_ROWS + 1 if limit is None else min(int(limit), MAX_ROWS + 1)


def _check_feature(column: Column) -> None:
    if (count := max(column.category_count, len(column.declared))) > MAX_FEATURE_CATEGORIES:
        raise InputError(
            tr(
                "{column} has {count} different values, and a feature can have {most}. "
                "Ignore that column.",
                column=quoted(column.name),
                count=count,
                most=MAX_FEATURE_CATEGORIES,
            )
        )


def _check_numbers(target: Column) -> None:
    sizes = np.abs(check_amounts(target).values)
    if np.any((sizes > _WIDEST_TARGET) | ((sizes > 0) & (sizes < 1 / _WIDEST_TARGET))):
        raise InputError(
            tr(
                "{column} has values too large or too small to square: they must lie between "
                "1e-100 and 1e100 in size. Use other units.",
                column=quoted(target.name),
            )
        )

"""The training rows as a script reads them: the features and then the target, tidied."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.formats.tables.escaping import guarded
from core.formats.tables.writing import csv_of, text_cells
from core.language import ENGLISH, speaking, tr
from core.progress import Progress
from core.table.columns import CategoryColumn, Column
from core.table.columns.cuts import CutColumn
from core.tree.tree import Tree
from core.words import exact

_UNREADABLE = re.compile(r"\r\n?|[\0\ud800-\udfff]")  # R changes these, or UTF-8 lacks them


@dataclass(frozen=True, eq=False)
class Field:
    """One column of the file."""

    name: str
    values: Floats  # by training row: the number or the category's place, or NaN for a blank
    is_cut: bool  # between neighbours: it holds numbers, or categories in an order
    categories: tuple[str, ...] | None = None  # None for numbers
    remark: str = ""  # on what it holds, where the name does not tell

    @classmethod
    def of(cls, column: Column, rows: Ints) -> "Field":
        """A category column keeps only the categories of these rows, unless it has an order."""
        if isinstance(column, CategoryColumn):
            codes, names = column.codes[rows], column.categories
            kept = np.arange(len(names)) if column.is_cut else np.unique(codes[codes >= 0])
            places = np.where(codes >= 0, kept.searchsorted(codes), np.nan)
            return cls(column.name, places, column.is_cut, tuple(names[code] for code in kept))
        assert isinstance(column, CutColumn)
        with speaking(ENGLISH.code):  # as the whole script is
            numbers, remark = column.plain_numbers
        return cls(column.name, numbers[rows], is_cut=True, remark=remark)

    @cached_property
    def has_blanks(self) -> bool:
        """Whether any training row lacks a value."""
        return bool(np.isnan(self.values).any())

    @cached_property
    def distinct(self) -> Floats:
        """Its different values in ascending order, with one NaN last if it has blanks."""
        return np.unique(self.values)

    @cached_property
    def _texts(self) -> list[str]:
        return readable(self.categories or ())

    @cached_property
    def cells(self) -> list[str]:
        """Each category as a program reads it from the file, which may differ from its name."""
        return [guarded(text) for text in self._texts]

    def written(self, rows: slice) -> list[str]:
        """These rows' cells, for the file."""
        values = self.values[rows]
        if self.categories is None:
            return [exact(value) if value == value else "" for value in values.tolist()]
        texts = [*text_cells(self._texts), ""]
        return [texts[place] for place in np.nan_to_num(values, nan=-1).astype(int).tolist()]


class Training:
    """What a tree was grown on. Computed columns are there as their values."""

    def __init__(self, tree: Tree) -> None:
        """Raises InputError if no other program could grow a tree on it."""
        rows = np.sort(tree.rows(0))
        every = (Field.of(column, rows) for column in tree.data.features)
        self.features = [one for one in every if not np.isnan(one.values).all()]
        if not self.features:
            raise InputError(tr("A script needs a feature with values in the training rows."))
        self.target, self.rows = Field.of(tree.data.target, rows), len(rows)
        self.fields = [*self.features, self.target]

    @property
    def headers(self) -> list[str]:
        """Each field's name as a program reads it from the file."""
        return [guarded(name) for name in readable(tuple(one.name for one in self.fields))]

    def csv(self, progress: Progress | None = None) -> bytes:
        """The file, which is the same for every program."""
        names = readable(tuple(one.name for one in self.fields))
        return csv_of(
            names, self.rows, lambda rows: [one.written(rows) for one in self.fields], progress
        )


def readable(names: tuple[str, ...]) -> list[str]:
    """The names in characters that every program reads alike, and still all different."""
    found, taken = [], set(names)
    for name in names:
        if (plain := _UNREADABLE.sub(" ", name)) != name:
            numbered = (f"{plain} ({number})" if number > 1 else plain for number in count(1))
            taken.add(name := next(one for one in numbered if one not in taken))
        found.append(name)
    return found

"""Immutable columns. What is derived from one, such as its sort order, is kept with it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, Literal, Self

import numpy as np

from core.arrays import TEXT, Floats, Ints, Mask, Texts, taken
from core.table.cells import natural_key
from core.table.ordering import Ordering, order_codes, order_numbers
from core.table.spellings import Spellings
from core.words import exact

BLANK_CODE = -1
# How a file wrote a column's numbers: with a unit, or with a thousands mark that is not a comma.
UnusualNotation = dict[Literal["unit", "thousands"], str]


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    NAME = "name"
    IGNORED = "ignored"


@dataclass(frozen=True, eq=False, kw_only=True)
class _Heading:
    id: int
    name: str
    role: Role = Role.FEATURE
    # An order set by the file or the user. Its categories exist even while no row has them.
    declared: tuple[str, ...] = ()
    _orderings: list[Ordering] = field(default_factory=list, init=False, repr=False)

    def headed(self, *, name: str | None = None, role: Role | None = None) -> Self:
        """The same cells under another name or role, without sorting them again."""
        column = replace(self, name=self.name if name is None else name, role=role or self.role)
        column._orderings.extend(self._orderings[:1])
        return column

    @property
    def ordering(self) -> Ordering:
        # Not a cached_property, whose lock in Python 3.11 would let only one column sort at a time.
        if known := self._orderings[:1]:
            return known[0]
        self._orderings[:] = [ordering := self._sort()]
        return ordering

    @property
    def is_sorted(self) -> bool:
        return bool(self._orderings)

    def forget_ordering(self) -> None:
        """To save memory. It is worked out again if it is wanted."""
        self._orderings.clear()

    def _sort(self) -> Ordering:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberColumn(_Heading):
    kind: ClassVar[Kind] = Kind.NUMBER
    cells: Spellings
    values: Floats  # NaN for a blank
    notation: UnusualNotation = field(default_factory=dict)

    @classmethod
    def of(cls, id: int, name: str, cells: Sequence[str] | Texts) -> NumberColumn:
        """From plainly spelled numbers (see `cells.number_entry`) and empty strings."""
        texts = np.asarray(cells, TEXT)
        return cls(id=id, name=name, cells=Spellings.of(texts), values=_parsed(texts))

    def __len__(self) -> int:
        return len(self.values)

    def text(self, row: int) -> str:
        return self.cells.text(row)

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        return self.cells.texts(rows)

    def value(self, row: int) -> float | None:
        return None if np.isnan(self.values[row]) else float(self.values[row])

    @cached_property
    def blanks(self) -> Mask:
        return np.isnan(self.values)

    def _sort(self) -> Ordering:
        return order_numbers(self.values)

    @cached_property
    def as_classes(self) -> CategoryColumn:
        """One category for each distinct value, so 1 and 1.0 are one class."""
        levels = self.ordering.levels
        return CategoryColumn(
            id=self.id,
            name=self.name,
            role=self.role,
            declared=self.declared,
            words=tuple(map(exact, levels.tolist())),
            word_of_row=np.where(self.blanks, BLANK_CODE, self.ordering.ranks).astype(np.int32),
        )

    @property
    def nbytes(self) -> int:
        return len(self) * 13  # without its ordering, or the texts that it shares

    def with_cells(self, rows: Ints, entries: Sequence[str]) -> NumberColumn:
        values = self.values.copy()
        values[rows] = _parsed(np.asarray(entries, TEXT))
        return replace(self, cells=self.cells.with_texts(rows, entries), values=values)

    def taking(self, rows: Ints) -> NumberColumn:
        """These rows, in this order; -1 makes a blank row."""
        return replace(self, cells=self.cells.taking(rows), values=taken(self.values, rows, np.nan))


@dataclass(frozen=True, eq=False, kw_only=True)
class CategoryColumn(_Heading):
    kind: ClassVar[Kind] = Kind.CATEGORY
    # Distinct texts in the order they came. Sorting waits until `categories` is asked for,
    # which for a column of a million names is never.
    words: tuple[str, ...]
    word_of_row: Ints  # BLANK_CODE for a blank

    @classmethod
    def of(
        cls, id: int, name: str, cells: Iterable[str], declared: Sequence[str] = ()
    ) -> CategoryColumn:
        """From tidy texts (see `cells.category_entry`) and empty strings."""
        words, word_of_row = _encoded((), cells)
        return cls(id=id, name=name, declared=tuple(declared), words=words, word_of_row=word_of_row)

    def __len__(self) -> int:
        return len(self.word_of_row)

    def text(self, row: int) -> str:
        return self.value(row) or ""

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        return [self.words[word] if word >= 0 else "" for word in self.word_of_row[rows].tolist()]

    def value(self, row: int) -> str | None:
        word = int(self.word_of_row[row])
        return None if word == BLANK_CODE else self.words[word]

    @cached_property
    def blanks(self) -> Mask:
        return np.asarray(self.word_of_row == BLANK_CODE)

    @cached_property
    def _words_in_use(self) -> Ints:
        return np.flatnonzero(np.bincount(self.word_of_row + 1)[1:])

    @property
    def distinct_count(self) -> int:
        return len(self._words_in_use)

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """In category order: the declared ones and then newcomers, or else natural sort order."""
        in_use = [self.words[word] for word in self._words_in_use.tolist()]
        if self.declared:
            return tuple(dict.fromkeys([*self.declared, *in_use]))
        return tuple(sorted(in_use, key=natural_key))

    @cached_property
    def code_of(self) -> dict[str | None, int]:
        return {None: BLANK_CODE} | {name: code for code, name in enumerate(self.categories)}

    @cached_property
    def codes(self) -> Ints:
        """Each row's place in `categories`; BLANK_CODE for a blank."""
        by_word = [self.code_of.get(word, BLANK_CODE) for word in self.words]
        return np.array([*by_word, BLANK_CODE], np.int32)[self.word_of_row]

    def _sort(self) -> Ordering:
        return order_codes(self.codes, len(self.categories))

    @property
    def as_classes(self) -> CategoryColumn:
        return self

    def present(self, rows: Ints) -> tuple[str | None, ...]:
        """The categories of these rows, in order; a blank is None and comes last."""
        tally = np.bincount(self.codes[rows] + 1, minlength=1)
        named = tuple(self.categories[code] for code in np.flatnonzero(tally[1:]).tolist())
        return (*named, None) if tally[0] else named

    @property
    def nbytes(self) -> int:
        return len(self) * 9 + len(self.words) * 8

    def with_cells(self, rows: Ints, entries: Sequence[str]) -> CategoryColumn:
        words, typed = _encoded(self.words, entries)
        word_of_row = self.word_of_row.copy()
        word_of_row[rows] = typed
        return replace(self, words=words, word_of_row=word_of_row)

    def taking(self, rows: Ints) -> CategoryColumn:
        """These rows, in this order; -1 makes a blank row."""
        return replace(self, word_of_row=taken(self.word_of_row, rows, BLANK_CODE))


Column = NumberColumn | CategoryColumn


def _parsed(cells: Texts) -> Floats:
    filled = cells != ""
    if filled.all():
        return cells.astype(np.float64)
    values = np.full(len(cells), np.nan)
    values[filled] = cells[filled].astype(np.float64)
    return values


def _encoded(words: tuple[str, ...], cells: Iterable[str]) -> tuple[tuple[str, ...], Ints]:
    index = dict(zip(("", *words), range(BLANK_CODE, len(words)), strict=True))
    word_of_row = np.array([index.setdefault(cell, len(index) - 1) for cell in cells], np.int32)
    return tuple(index)[1:], word_of_row

"""Category columns, and the question that sends each category down a branch."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import msgspec
import numpy as np

from core.arrays import NO_ROWS, Ints, Mask, taken
from core.language import Message, tr, tr_n
from core.table.cells import (
    BLANK_ANYWHERE,
    BLANK_IN_NUMBERS,
    ERROR_VALUE,
    category_entry,
    is_number,
    natural_key,
)
from core.table.columns.base import (
    UNSEEN,
    Allowed,
    BaseColumn,
    Group,
    Question,
    Step,
    Wording,
    indented,
    or_blank,
    with_question_mark,
    yes_or_no,
)
from core.table.formula_sort import Sort
from core.table.limits import MAX_CLASSES
from core.table.ordering import Ordering, order_codes
from core.table.origin import Guess
from core.words import any_of, exact, quoted

BLANK_CODE = -1
_CATEGORIES_NAMED = (8, 5, 3, 2, 1)  # in ever briefer wordings

_READ_CATEGORY = '''

def loosely(word):
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".")


def category(row, column):
    """The category as the tree spells it, or None for a blank."""
    text, known = tidy(row[column]), CATEGORIES[column]
    if text in known:
        return text
    if text.lower() in BLANKS and text.lower() not in map(str.lower, known):
        return None
    if text.isupper() and re.fullmatch(ERROR_VALUE, text):
        return None
    alike = [name for name in known if loosely(name) == loosely(text)]
    return alike[0] if len(alike) == 1 else text
'''  # not a message


@dataclass(frozen=True, eq=False, kw_only=True)
class CategoryColumn(BaseColumn):
    """Text whose values have no distance between them."""

    kind: ClassVar[str] = "category"
    kind_caption = Message("category")
    kind_title = Message("Category")
    holds_amounts = is_cut = False

    # Distinct texts in the order they came. Sorting waits until `categories` is asked for,
    # which for a column of a million names is never.
    words: tuple[str, ...]
    word_of_row: Ints  # BLANK_CODE for a blank

    entry = staticmethod(category_entry)

    @classmethod
    def of(cls, id: int, name: str, cells: Iterable[str], declared: Sequence[str] = ()) -> Self:
        words, word_of_row = _encoded((), cells)
        return cls(id=id, name=name, declared=tuple(declared), words=words, word_of_row=word_of_row)

    @classmethod
    def loaded(cls, id: int, name: str, cells: list[str], extras: dict[str, Any]) -> Self:
        newcomers = msgspec.convert(extras.get("newcomers", []), list[str])
        column = cls.of(id, name, [*newcomers, *cells])
        return replace(column, word_of_row=column.word_of_row[len(newcomers) :])

    @property
    def extras(self) -> dict[str, Any]:
        # They stand after the declared ones in the order that they came, which no cell tells.
        return {"newcomers": self.categories[len(self.declared) :]} if self.declared else {}

    def ordered_like(self, other: BaseColumn) -> Self:
        if isinstance(other, CategoryColumn):
            return replace(self, declared=other.categories if other.declared else ())
        # A set class order names numbers in their shortest spelling; the cells keep their own.
        order = (
            word
            for name in other.declared
            for word in self.words
            if name == (exact(float(word)) if is_number(word) else word)
        )
        return replace(self, declared=tuple(order))

    def __len__(self) -> int:
        return len(self.word_of_row)

    def text(self, row: int) -> str:
        return self.value(row) or ""

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        return [self.words[word] if word >= 0 else "" for word in self.word_of_row[rows].tolist()]

    def value(self, row: int) -> str | None:
        """A row's category, or None for a blank."""
        word = int(self.word_of_row[row])
        return None if word == BLANK_CODE else self.words[word]

    @cached_property
    def blanks(self) -> Mask:
        return np.asarray(self.word_of_row == BLANK_CODE)

    @cached_property
    def _words_in_use(self) -> Ints:
        return np.flatnonzero(np.bincount(self.word_of_row + 1)[1:])

    @property
    def category_count(self) -> int:
        return len(self._words_in_use)

    def choices(self, most: int) -> tuple[str, ...]:
        return self.categories if self.category_count <= most else ()

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """In category order: the declared ones and then newcomers, or else natural sort order."""
        in_use = [self.words[word] for word in self._words_in_use.tolist()]
        if self.declared:
            return tuple(dict.fromkeys([*self.declared, *in_use]))
        return tuple(sorted(in_use, key=natural_key))

    @cached_property
    def code_of(self) -> dict[str | None, int]:
        """Each category's place in `categories`."""
        return {None: BLANK_CODE} | {name: code for code, name in enumerate(self.categories)}

    @cached_property
    def codes(self) -> Ints:
        """Each row's place in `categories`; BLANK_CODE for a blank."""
        by_word = [self.code_of.get(word, BLANK_CODE) for word in self.words]
        return np.array([*by_word, BLANK_CODE], np.int32)[self.word_of_row]

    def _sort(self) -> Ordering:
        return order_codes(self.codes, len(self.categories))

    @property
    def as_categories(self) -> CategoryColumn:
        """Every kind can be seen as categories, so that it can be a target or be grouped."""
        return self

    def rows_with(self, name: str) -> Ints:
        """The rows that have this category, found without sorting the categories."""
        if name not in self.words:
            return NO_ROWS
        return np.flatnonzero(self.word_of_row == self.words.index(name))

    def present(self, rows: Ints) -> Group:
        """The categories of these rows, in order; a blank is None and comes last."""
        tally = np.bincount(self.codes[rows] + 1, minlength=1)
        named = tuple(self.categories[code] for code in np.flatnonzero(tally[1:]).tolist())
        return (*named, None) if tally[0] else named

    def question_for(self, groups: Iterable[Group], *, multiway: bool = False) -> GroupQuestion:
        """The question that has a branch for each of these groups."""
        return GroupQuestion(self.id, self.name, tuple(groups), multiway)

    def question_ticked(self, names: Iterable[str | None]) -> GroupQuestion:
        """The question that says "yes" to just these, and "no" to all else. None is a blank."""
        ticked = dict.fromkeys(names)
        known = (*self.categories, *[None] * bool(self.blanks.any()))
        # One that no row has just now stays ticked.
        yes = dict.fromkeys([*filter(ticked.__contains__, known), *ticked])
        no = tuple(name for name in known if name not in ticked)
        return GroupQuestion(self.id, self.name, (tuple(yes), no), is_ticked=True)

    @property
    def tells_rows_apart(self) -> Guess | None:
        if self.is_cut:
            return None
        filled = np.count_nonzero(~self.blanks)
        if filled > 1 and 10 * self.category_count >= 9 * filled:
            return Guess.ALL_DIFFERENT
        return Guess.MANY_VALUES if self.category_count > MAX_CLASSES else None

    @property
    def formula_sort(self) -> Sort:
        return Sort.TEXT

    @property
    def python_reader(self) -> tuple[str, ...]:
        markers = ", ".join(map(repr, sorted(BLANK_ANYWHERE | BLANK_IN_NUMBERS)))
        blanks = f"\n\nBLANKS = [\n{indented(textwrap.wrap(markers, 84))}]\n"
        shared = f'{blanks}ERROR_VALUE = r"{ERROR_VALUE.pattern}"\nCATEGORIES = {{}}\n'
        return _READ_CATEGORY, shared, f"CATEGORIES[{self.name!r}] = {list(self.categories)!r}\n"

    @property
    def python_cell(self) -> str:
        return f"category(row, {self.name!r})"

    def python_blank_test(self, *, is_blank: bool) -> str:
        return f"{self.python_cell} is {'' if is_blank else 'not '}None"  # not a message

    @property
    def nbytes(self) -> int:
        return len(self) * 9 + len(self.words) * 8

    def with_cells(self, rows: Ints, entries: Sequence[str]) -> Self:
        words, typed = _encoded(self.words, entries)
        word_of_row = self.word_of_row.copy()
        word_of_row[rows] = typed
        return replace(self, words=words, word_of_row=word_of_row)

    def taking(self, rows: Ints) -> Self:
        return replace(self, word_of_row=taken(self.word_of_row, rows, BLANK_CODE))


@dataclass(frozen=True)
class GroupQuestion(Question):
    """Is it one of these categories? Or if `multiway`: which category is it?"""

    form = "groups"
    is_cut = False

    groups: tuple[Group, ...]  # by branch
    multiway: bool = False
    is_ticked: bool = False  # by the user: whatever is not in the first group takes "no"

    @property
    def else_branch(self) -> int | None:
        return 1 if self.is_ticked else None

    @property
    def branch_count(self) -> int:
        return len(self.groups)

    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        assert isinstance(column, CategoryColumn)
        by_code = np.full(len(column.categories) + 1, self.else_branch or UNSEEN)
        for branch, group in enumerate(self.groups):
            by_code[[column.code_of[name] for name in group if name in column.code_of]] = branch
        return by_code[column.codes[rows]]

    @property
    def named_categories(self) -> tuple[Group, ...]:
        return self.groups

    def allowed(self, branch: int) -> AllowedCategories:
        return AllowedCategories(self.groups[branch])

    @property
    def gist(self) -> Hashable:
        return self.column, None if self.multiway else self.groups[0]

    @property
    def named_branches(self) -> tuple[Group, ...]:
        return self.groups if self.multiway else ()

    def why_before(self, rival: Question) -> str:
        assert isinstance(rival, GroupQuestion)
        if len(self.groups[0]) != len(rival.groups[0]):
            return tr("the smaller “yes” group wins")
        return tr("the group that is first in category order wins")

    @property
    def text(self) -> str:
        return self.name if self.multiway else self.condition(0)

    @property
    def briefer_wordings(self) -> tuple[str, ...]:
        """As in "day is Mon, Tue or 3 more"."""
        group, wordings = self.groups[0], []
        if self.multiway or len(group) < 2:
            return ()
        for named in _CATEGORIES_NAMED:
            if named < len(group):
                more = tr_n("{count} more", "{count} more", len(group) - named)
                values = group_text((*group[:named], more))
                wordings.append(tr("{column} is {values}", column=self.name, values=values))
        counted = tr_n(
            "{column} is one of {count} value",
            "{column} is one of {count} values",
            len(group),
            column=self.name,
        )
        return (*wordings, counted)

    def condition(self, branch: int) -> str:
        return tr("{column} is {values}", column=self.name, values=group_text(self.groups[branch]))

    def has_alternatives(self, branch: int) -> bool:
        return len(self.groups[branch]) > 1

    def branch_label(self, column: BaseColumn, branch: int) -> str:
        assert isinstance(column, CategoryColumn)
        if self.multiway:
            return group_text(self.groups[branch])
        answer = yes_or_no(branch)
        # "no (yes)" would name the values at the price of all sense.
        if len(column.categories) == 2 and not _has_yes_or_no(column.categories):
            return f"{answer} ({group_text(self.groups[branch])})"
        return answer

    def on_card(self, column: BaseColumn) -> Wording:
        assert isinstance(column, CategoryColumn)
        worded = self.groups[:1] if self.is_ticked else self.groups
        if not self.multiway and (None,) in worded:
            answers = [yes_or_no(group != (None,)) for group in self.groups]
            return Wording(tr("is {column} blank?", column=self.name), tuple(answers))
        # To "smokes is no?", the answer "no" would be a double negative.
        is_either_or = len(column.categories) == 2 and not self.is_ticked
        if self.multiway or is_either_or or _has_yes_or_no(self.groups[0]):
            return Wording(with_question_mark(self.name), tuple(map(group_text, self.groups)))
        named = tuple(name for name in self.groups[0] if name is not None)
        answers = [
            or_blank(yes_or_no(branch)) if None in group else yes_or_no(branch)
            for branch, group in enumerate(self.groups)
        ]
        asked = tr("{column} is {values}", column=self.name, values=group_text(named))
        return Wording(with_question_mark(asked), tuple(answers))

    def step(self, branch: int) -> Step:
        return Step(self.column, categories=self.groups[branch])

    def about(self, column: BaseColumn) -> GroupQuestion | None:
        if not isinstance(column, CategoryColumn):
            return None
        if self.is_ticked:
            return column.question_ticked(self.groups[0])
        return replace(self, name=column.name)

    def branch_of(self, step: Step) -> int | None:
        wanted = set(step.categories) if step.column == self.column else set()
        holders = [side for side, group in enumerate(self.groups) if wanted.intersection(group)]
        return holders[0] if len(holders) == 1 else None

    def _joined_by(self, column: BaseColumn, unseen: Ints, branch: int) -> Question:
        assert isinstance(column, CategoryColumn)
        groups = list(self.groups)
        joined = {*groups[branch], *column.present(unseen)}
        groups[branch] = tuple(name for name in (*column.categories, None) if name in joined)
        return replace(self, groups=tuple(groups))

    def with_categories(self, changed: Callable[[Group], Group]) -> Question:
        groups = tuple(map(changed, self.groups))
        remaining = tuple(filter(None, groups))
        return replace(self, groups=remaining if len(remaining) > 1 else groups)

    @property
    def is_sound(self) -> bool:
        names = [name for group in self.groups for name in group]
        has_branches = self.branch_count == 2 or (self.multiway and self.branch_count > 2)
        return (
            has_branches
            and not (self.is_ticked and self.multiway)
            and len(set(names)) == len(names)
        )

    def _json_fields(self) -> dict[str, Any]:
        multiway = {"multiway": True} if self.multiway else {}
        return {"groups": [list(group) for group in self.groups], **multiway}


@dataclass(frozen=True)
class AllowedCategories(Allowed):
    """Some of a column's categories."""

    group: Group

    def narrowed(self, later: Allowed) -> Self:
        return replace(self, group=tuple(filter(later.has, self.group)))

    def has(self, category: str | None) -> bool:
        return category in self.group

    def text(self, name: str) -> str:
        text = tr("{column} is {values}", column=name, values=group_text(self.group))
        return f"({text})" if len(self.group) > 1 else text


def category_text(name: str | None) -> str:
    """A category's name, or the word for a blank."""
    return tr("blank") if name is None else name


def group_text(group: Group) -> str:
    """As in "amber or coral". A name is quoted if it could be misread as part of the list."""
    joiner = any_of(["", ""])

    def is_unclear(name: str) -> bool:
        return name == category_text(None) or (len(group) > 1 and ("," in name or joiner in name))

    return any_of(
        [quoted(name, None) if name and is_unclear(name) else category_text(name) for name in group]
    )


def _has_yes_or_no(group: Group) -> bool:
    return any(name and name.lower() in (yes_or_no(0), yes_or_no(1)) for name in group)


def _encoded(words: tuple[str, ...], cells: Iterable[str]) -> tuple[tuple[str, ...], Ints]:
    index = dict(zip(("", *words), range(BLANK_CODE, len(words)), strict=True))
    word_of_row = np.array([index.setdefault(cell, len(index) - 1) for cell in cells], np.int32)
    return tuple(index)[1:], word_of_row

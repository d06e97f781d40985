"""What every kind of column provides, and what every question about a column can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from core.arrays import Ints, Mask
from core.language import Message, tr
from core.table.formula_sort import Sort
from core.table.ordering import Ordering
from core.table.origin import ROLE_GUESSES, Guess, Origin
from core.words import quoted

UNSEEN = -1  # the branch of a blank or a category that the question does not name
Group = tuple[str | None, ...]  # categories; None is a blank


class Role(StrEnum):
    """What the tree does with a column."""

    FEATURE = "feature"
    TARGET = "target"
    NAME = "name"
    IGNORED = "ignored"

    @property
    def caption(self) -> str:
        """As it stands under a column's name."""
        return {
            Role.FEATURE: tr("feature"),
            Role.TARGET: tr("target"),
            Role.NAME: tr("name"),
            Role.IGNORED: tr("ignored"),
        }[self]


class Gap(NamedTuple):
    """Where the search cut a column: between two ranks of its `ordering`."""

    low: int
    high: int
    blanks_to: int | None  # a branch, or None if the node had no blanks


@dataclass(frozen=True, eq=False, kw_only=True)
class BaseColumn(ABC):
    """A name, a role and cells. What is derived from them, such as their order, is kept too."""

    kind: ClassVar[str]  # in files and JSON
    kind_caption: ClassVar[Message]  # under the column's name
    kind_title: ClassVar[Message]  # in a menu
    holds_amounts: ClassVar[bool]  # which can be averaged, and line up on the right
    is_cut: ClassVar[bool]  # by the search, between neighbours; otherwise it groups the values
    can_be_target: ClassVar[bool] = True
    python_imports: ClassVar[tuple[str, ...]] = ()  # for `python_reader`, besides math and re

    id: int
    name: str
    role: Role = Role.FEATURE
    # An order set by the file or the user. Its categories exist even while no row has them.
    declared: tuple[str, ...] = ()
    origin: Origin = Origin()
    _orderings: list[Ordering] = field(default_factory=list, init=False, repr=False)

    # Reading and saving

    @staticmethod
    @abstractmethod
    def entry(typed: str) -> str:
        """What a cell holds once this is typed; empty for a blank. May raise InputError."""

    def entry_reader(self) -> Callable[[str], str]:
        """`entry`, for a run of cells that must also agree with this column and each other."""
        return self.entry

    @classmethod
    @abstractmethod
    def of(cls, id: int, name: str, cells: Sequence[str]) -> Self:
        """From cells that have been through `entry`."""

    @classmethod
    def recognised(cls, words: Sequence[str], cells: Callable[[], list[str]]) -> Self | None:
        """A file's column or a new one as this kind, if that is what it should be taken for.

        `words` has its different texts. Look at a few of those before asking for all the `cells`.
        """
        return None

    @classmethod
    @abstractmethod
    def loaded(cls, id: int, name: str, cells: list[str], extras: dict[str, Any]) -> Self:
        """From saved `texts` and `extras`. Raises ValueError if they are not of this kind."""

    @property
    @abstractmethod
    def extras(self) -> dict[str, Any]:
        """What this kind saves besides its cells, as JSON can hold it."""

    def ordered_like(self, other: BaseColumn) -> Self:
        """With the order that was declared for these cells while they were of another kind."""
        return self

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def text(self, row: int) -> str:
        """A cell as it was entered; empty for a blank."""

    @abstractmethod
    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        """`text`, for many rows at once."""

    def shown(self, row: int) -> str:
        """`text` for a reader, with the language's decimal mark. It can be typed back."""
        return self.text(row)

    def all_shown(self, rows: Ints) -> list[str]:
        """`shown`, for many rows at once."""
        return self.texts(rows)

    @property
    @abstractmethod
    def blanks(self) -> Mask:
        """Which rows are blank."""

    @property
    def strays(self) -> Mask:
        """Which rows count as blank though they hold text, as "absent" does among numbers."""
        return np.zeros(len(self), np.bool_)

    @property
    def category_count(self) -> int:
        """How many categories its rows have; 0 for a kind that has none."""
        return 0

    def choices(self, most: int) -> tuple[str, ...]:
        """The values to offer for a cell, if its kind has such and they are no more than this."""
        return ()

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """Roughly the memory that only this form of the column holds."""

    @property
    def tells_rows_apart(self) -> Guess | None:
        """What shows in its cells, if anything, that they name rows rather than describe them."""
        return None

    @property
    def formula_sort(self) -> Sort:
        """What its cells are to a formula."""
        return Sort.NUMBER

    # Exported Python, which stands alone. Users' text enters it only through `repr`.

    @property
    @abstractmethod
    def python_reader(self) -> tuple[str, ...]:
        """Source that reads a cell as Leafwise does, and may call `tidy`. No part comes twice."""

    @property
    @abstractmethod
    def python_cell(self) -> str:
        """The expression that reads its cell from the dict `row`."""

    @abstractmethod
    def python_blank_test(self, *, is_blank: bool) -> str:
        """The expression for whether its cell is blank, or else filled."""

    # Changing

    @abstractmethod
    def with_cells(self, rows: Ints, entries: Sequence[str]) -> Self:
        """With these entries in these rows."""

    @abstractmethod
    def taking(self, rows: Ints) -> Self:
        """These rows, in this order; -1 makes a blank row."""

    def headed(
        self, *, name: str | None = None, role: Role | None = None, origin: Origin | None = None
    ) -> Self:
        """The same cells under another name, role or origin, without sorting them again.

        Another role ends any guess about the old one.
        """
        if origin is None and role not in (None, self.role):
            origin = self.origin.without(ROLE_GUESSES)
        column = replace(
            self,
            name=self.name if name is None else name,
            role=role or self.role,
            origin=origin or self.origin,
        )
        column._orderings.extend(self._orderings[:1])
        return column

    def guessed(self, *guesses: Guess) -> Self:
        """The same column, on which these guesses stand."""
        return self.headed(origin=self.origin.with_guesses(*guesses))

    # Searching

    def is_grouped(self, *, multiway: bool) -> bool:
        """Whether the search sorts its values into groups, instead of cutting between them."""
        return not self.is_cut

    def question_at(self, gap: Gap) -> Question:
        """The question that parts the rows there. Only for a kind that `is_cut`."""
        raise NotImplementedError

    @property
    def ordering(self) -> Ordering:
        """The rows in sorted order, worked out once."""
        # Not a cached_property, whose lock in Python 3.11 would let only one column sort at a time.
        if known := self._orderings[:1]:
            return known[0]
        self._orderings[:] = [ordering := self._sort()]
        return ordering

    @property
    def is_sorted(self) -> bool:
        """Whether `ordering` is ready."""
        return bool(self._orderings)

    def forget_ordering(self) -> None:
        """To save memory. It is worked out again if it is wanted."""
        self._orderings.clear()

    @abstractmethod
    def _sort(self) -> Ordering: ...


@dataclass(frozen=True)
class Step:
    """One branch taken, in terms that outlive a moved threshold or a regrouping."""

    column: int
    side: str = ""  # of a column that is cut: low, high, blank or filled
    categories: Group = ()


class Allowed(ABC):
    """The values of one column that take a branch, or several branches in turn."""

    @abstractmethod
    def narrowed(self, later: Allowed) -> Allowed:
        """Those that a later question about the same column allows as well."""

    @abstractmethod
    def has(self, category: str | None) -> bool:
        """Whether this category, or a blank, is among them."""

    @abstractmethod
    def text(self, name: str) -> str:
        """As one of a rule's conditions, bracketed if it has an "or" in it."""


class Wording(NamedTuple):
    """A question as a card puts it, such as "visits ≤ 3?", and what stands on each branch."""

    asked: str
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Question(ABC):
    """It routes rows, words itself and saves itself. Branch 0 is "yes"."""

    forms: ClassVar[dict[str, type[Question]]] = {}  # every class of question, by `form`
    form: ClassVar[str]  # its name in project files
    is_cut: ClassVar[bool] = True  # it goes by places along the column, not by groups of values

    column: int  # its id
    name: str = field(compare=False)  # the column's

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "form"):
            Question.forms[cls.form] = cls

    # Routing

    @property
    def branch_count(self) -> int:
        """How many answers it has."""
        return 2

    @abstractmethod
    def branches(self, column: BaseColumn, rows: Ints) -> Ints:
        """Each row's branch, or UNSEEN."""

    @abstractmethod
    def allowed(self, branch: int) -> Allowed:
        """The values that take this branch."""

    @property
    def else_branch(self) -> int | None:
        """The branch for whatever it does not name, or None to leave that to the largest."""
        return None

    @property
    def named_categories(self) -> tuple[Group, ...]:
        """The categories that take each branch, if it goes by them. It has not seen any other."""
        return ()

    @property
    def cut_at(self) -> float | None:
        """Its place along the column's axis, if it has one."""
        return None

    @property
    def low_branch(self) -> int:
        """The branch that takes the values below `cut_at`."""
        return 0

    # Comparing

    @property
    @abstractmethod
    def gist(self) -> Hashable:
        """Equal for two questions that read the same, whatever their column is now called."""

    @property
    def named_branches(self) -> tuple[Group, ...]:
        """Its branches' categories, if only the branches tell them."""
        return ()

    def why_before(self, rival: Question) -> str:
        """The rule that puts it first, in a tie with another question about its column."""
        return tr("thresholds are tried before “is it blank?”")

    # Words

    @property
    def text(self) -> str:
        """As a list of candidates has it."""
        return self.condition(0)

    @property
    def asked(self) -> str:
        """With a question mark, as the commands print it."""
        if self.text.endswith("?"):
            return self.text
        return _opened_once(tr("{question} ?", question=self.text))

    @property
    def named(self) -> str:
        """For the middle of a sentence, where one that is all words would run into the rest."""
        is_plain = ("≤" in self.text or " " not in self.text) and not self.text.endswith("?")
        return self.text if is_plain else quoted(self.text, None)

    @property
    def briefer_wordings(self) -> tuple[str, ...]:
        """Ever shorter ways to put `text`, if it may be very long."""
        return ()

    @abstractmethod
    def condition(self, branch: int) -> str:
        """What is true of the rows on this branch."""

    def has_alternatives(self, branch: int) -> bool:
        """Whether the condition has an "or", and so needs brackets among others."""
        return False

    def branch_label(self, column: BaseColumn, branch: int) -> str:
        """The answer to `asked` that leads to this branch."""
        return yes_or_no(branch)

    def on_card(self, column: BaseColumn) -> Wording:
        """As cards, pictures and traces word it. Where blanks go is said on the branch."""
        return Wording(with_question_mark(self.text), (yes_or_no(0), yes_or_no(1)))

    # Pins

    @abstractmethod
    def step(self, branch: int) -> Step:
        """How a pin below remembers this branch."""

    def branch_of(self, step: Step) -> int | None:
        """The branch that this step takes, if there is one."""
        return next((side for side in range(2) if self.step(side) == step), None)

    @abstractmethod
    def about(self, column: BaseColumn) -> Question | None:
        """This question as it reads for the column today, or None if it cannot be put to it."""

    def settled(
        self, column: BaseColumn, rows: Ints, *, may_be_empty: bool = False
    ) -> Question | None:
        """This question as a pin asks it of these rows, or None if a branch would be empty.

        Whatever it does not name joins its largest branch. Even with `may_be_empty`, two
        branches must have rows.
        """
        if (named := self.about(column)) is None:
            return None
        branches = named.branches(column, rows)
        sizes = np.bincount(branches + 1, minlength=self.branch_count + 1)[1:]
        if np.count_nonzero(sizes) < (2 if may_be_empty else self.branch_count):
            return None
        unseen = rows[branches == UNSEEN]
        return named._joined_by(column, unseen, int(sizes.argmax())) if len(unseen) else named

    def _joined_by(self, column: BaseColumn, unseen: Ints, branch: int) -> Question:
        return self

    def with_categories(self, changed: Callable[[Group], Group]) -> Question:
        """After some of the column's categories have been renamed or merged."""
        return self

    # Files

    @property
    def is_sound(self) -> bool:
        """Whether it could part rows. One that was read from a file may not."""
        return True

    def python_test(self, column: BaseColumn, branch: int) -> str:
        """The expression, in exported Python, for whether a row takes this branch."""
        return f"{column.python_cell} in {list(self.named_categories[branch])!r}"

    def as_json(self) -> dict[str, Any]:
        """As the command line prints it."""
        return {"column": self.name, **self._json_fields(), "text": self.text}

    @abstractmethod
    def _json_fields(self) -> dict[str, Any]: ...


def indented(lines: Iterable[str]) -> str:
    """Lines of source, one level in."""
    return "".join(f"    {line}\n" for line in lines)


def yes_or_no(branch: int) -> str:
    """The plain answer that leads to this branch."""
    return tr("no") if branch else tr("yes")


def or_blank(answer: str) -> str:
    """The answer of a branch that also takes the blanks."""
    return tr("{answer} or blank", answer=answer)


def with_question_mark(text: str) -> str:
    """Only one, though a column's name may end in its own."""
    return text if text.endswith("?") else _opened_once(tr("{question}?", question=text))


def _opened_once(question: str) -> str:
    """Spanish opens a question with a mark, which a survey's column may already have."""
    return question[1:] if question.startswith("¿¿") else question

"""A question routes rows, words itself and serialises itself. Branch 0 is "yes"."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from core.arrays import Ints
from core.table.columns import CategoryColumn, Column, NumberColumn
from core.words import exact, listed

UNSEEN = -1  # the branch of a blank or a category that the question does not name
Group = tuple[str | None, ...]  # categories; None is a blank


@dataclass(frozen=True)
class Step:
    """One branch taken, in terms that outlive a moved threshold or a regrouping."""

    column: int
    side: str = ""  # of a number column: low, high, blank or filled
    categories: Group = ()


@dataclass(frozen=True)
class Question(ABC):
    form: ClassVar[str]  # its name in project files

    column: int  # its id
    name: str = field(compare=False)

    @property
    @abstractmethod
    def text(self) -> str: ...

    @property
    def asked(self) -> str:
        return self.text if self.text.endswith("?") else f"{self.text} ?"

    @property
    def named(self) -> str:
        """For the middle of a sentence."""
        return f"“{self.text}”" if self.text.endswith("?") else self.text

    @property
    def branch_count(self) -> int:
        return 2

    @abstractmethod
    def branches(self, column: Column, rows: Ints) -> Ints:
        """Each row's branch, or UNSEEN."""

    @abstractmethod
    def condition(self, branch: int) -> str:
        """What is true of the rows on this branch."""

    def branch_label(self, column: Column, branch: int) -> str:
        return ("yes", "no")[branch]

    @abstractmethod
    def step(self, branch: int) -> Step: ...

    def branch_of(self, step: Step) -> int | None:
        """The branch that this step takes, if there is one."""
        return next((side for side in range(2) if self.step(side) == step), None)

    def settled(self, column: Column, rows: Ints) -> Question | None:
        """This question as a pin asks it of these rows, or None if a branch would be empty.

        Whatever it does not name joins its largest branch.
        """
        if isinstance(column, CategoryColumn) != isinstance(self, GroupQuestion):
            return None
        branches = self.branches(column, rows)
        sizes = np.bincount(branches + 1, minlength=self.branch_count + 1)[1:]
        if not sizes.all():
            return None
        named = replace(self, name=column.name)
        unseen = rows[branches == UNSEEN]
        return named._joined_by(column, unseen, int(sizes.argmax())) if len(unseen) else named

    def _joined_by(self, column: Column, unseen: Ints, branch: int) -> Question:
        return self

    def as_json(self) -> dict[str, Any]:
        return {"column": self.name, **self._fields(), "text": self.text}

    @abstractmethod
    def _fields(self) -> dict[str, Any]: ...

    @property
    def is_sound(self) -> bool:
        """Whether it could part rows. One that was read from a file may not."""
        return True


@dataclass(frozen=True)
class ThresholdQuestion(Question):
    form: ClassVar[str] = "threshold"

    threshold: float
    blanks_to: int | None = None  # None where the node had no blanks

    @property
    def is_sound(self) -> bool:
        return self.blanks_to in (None, 0, 1)

    @property
    def text(self) -> str:
        return self.condition(0)

    def branches(self, column: Column, rows: Ints) -> Ints:
        assert isinstance(column, NumberColumn)
        values = column.values.take(rows)
        branches = (values > self.threshold).astype(np.int64)
        branches[np.isnan(values)] = UNSEEN if self.blanks_to is None else self.blanks_to
        return branches

    def condition(self, branch: int) -> str:
        blank = " or blank" if branch == self.blanks_to else ""
        return f"{self.name} {'≤>'[branch]} {exact(self.threshold)}{blank}"

    def branch_label(self, column: Column, branch: int) -> str:
        ordering, named = column.ordering, []
        if ordering.count == 2 and ordering.level(0) <= self.threshold < ordering.level(1):
            named.append(exact(ordering.level(branch)))
        if branch == self.blanks_to == 1:  # "yes" has it in the question itself
            named.append("or blank")
        answer = super().branch_label(column, branch)
        return f"{answer} ({' '.join(named)})" if named else answer

    def step(self, branch: int) -> Step:
        return Step(self.column, ("low", "high")[branch])

    def _joined_by(self, column: Column, unseen: Ints, branch: int) -> Question:
        return replace(self, blanks_to=branch)

    def _fields(self) -> dict[str, Any]:
        blanks = {} if self.blanks_to is None else {"blanks_to": self.blanks_to}
        return {"threshold": self.threshold, **blanks}


@dataclass(frozen=True)
class BlankQuestion(Question):
    form: ClassVar[str] = "blank"

    @property
    def text(self) -> str:
        return f"is {self.name} blank?"

    def branches(self, column: Column, rows: Ints) -> Ints:
        return (~column.blanks[rows]).astype(np.int64)

    def condition(self, branch: int) -> str:
        return f"{self.name} is {('blank', 'not blank')[branch]}"

    def step(self, branch: int) -> Step:
        return Step(self.column, ("blank", "filled")[branch])

    def _fields(self) -> dict[str, Any]:
        return {"is_blank": True}


@dataclass(frozen=True)
class GroupQuestion(Question):
    form: ClassVar[str] = "groups"

    groups: tuple[Group, ...]
    multiway: bool = False

    @property
    def is_sound(self) -> bool:
        names = [name for group in self.groups for name in group]
        has_branches = self.branch_count == 2 or (self.multiway and self.branch_count > 2)
        return has_branches and len(set(names)) == len(names)

    @property
    def text(self) -> str:
        return self.name if self.multiway else self.condition(0)

    @property
    def branch_count(self) -> int:
        return len(self.groups)

    def branches(self, column: Column, rows: Ints) -> Ints:
        assert isinstance(column, CategoryColumn)
        by_code = np.full(len(column.categories) + 1, UNSEEN)
        for branch, group in enumerate(self.groups):
            by_code[[column.code_of[name] for name in group if name in column.code_of]] = branch
        return by_code[column.codes[rows]]

    def condition(self, branch: int) -> str:
        return f"{self.name} is {group_text(self.groups[branch])}"

    def branch_label(self, column: Column, branch: int) -> str:
        assert isinstance(column, CategoryColumn)
        if self.multiway:
            return group_text(self.groups[branch])
        answer = super().branch_label(column, branch)
        # "no (yes)" would name the values at the price of all sense.
        is_an_answer = {name.lower() for name in column.categories[:2]} & {"yes", "no"}
        if len(column.categories) == 2 and not is_an_answer:
            return f"{answer} ({group_text(self.groups[branch])})"
        return answer

    def step(self, branch: int) -> Step:
        return Step(self.column, categories=self.groups[branch])

    def branch_of(self, step: Step) -> int | None:
        wanted = set(step.categories) if step.column == self.column else set()
        holders = [side for side, group in enumerate(self.groups) if wanted.intersection(group)]
        return holders[0] if len(holders) == 1 else None

    def _joined_by(self, column: Column, unseen: Ints, branch: int) -> Question:
        assert isinstance(column, CategoryColumn)
        groups = list(self.groups)
        joined = {*groups[branch], *column.present(unseen)}
        groups[branch] = tuple(name for name in (*column.categories, None) if name in joined)
        return replace(self, groups=tuple(groups))

    def _fields(self) -> dict[str, Any]:
        multiway = {"multiway": True} if self.multiway else {}
        return {"groups": [list(group) for group in self.groups], **multiway}


QUESTION_FORMS = {kind.form: kind for kind in (ThresholdQuestion, BlankQuestion, GroupQuestion)}


def category_text(name: str | None) -> str:
    return "blank" if name is None else name


def group_text(group: Group) -> str:
    """ "amber or coral". A name is quoted only where it could be misread as part of the list."""

    def is_unclear(name: str) -> bool:
        return name == "blank" or (len(group) > 1 and ("," in name or " or " in name))

    return listed(
        [f"“{name}”" if name and is_unclear(name) else category_text(name) for name in group], "or"
    )

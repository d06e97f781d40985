"""The roles and the task that a newly opened table starts with."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from core.language import tr
from core.table.columns import Column, Role
from core.table.limits import MAX_CLASSES

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_MOST_NUMBER_CLASSES = 10


@dataclass(frozen=True)
class SetAside:
    """A column that is not a feature by default, and why."""

    column_id: int
    role: Role
    reason: str  # a clause, to follow "because"


def assign_roles(
    columns: Sequence[Column], unnamed: Collection[int] = ()
) -> tuple[list[Column], list[SetAside]]:
    """Choose roles for the columns that are still features; declared roles stand.

    `unnamed` has the ids of columns whose header was empty among named ones.
    """
    roles = {column.id: column.role for column in columns}
    reasons: dict[int, str] = {}
    for column in columns:
        if column.role is not Role.FEATURE:
            continue
        if reason := _identifies_rows(column, is_unnamed=column.id in unnamed):
            roles[column.id] = Role.IGNORED if Role.NAME in roles.values() else Role.NAME
        elif column.category_count > MAX_CLASSES:
            roles[column.id] = Role.IGNORED
            reason = tr("it is text with {count} different values", count=column.category_count)
        if reason:
            reasons[column.id] = reason
    if columns and Role.TARGET not in roles.values():
        usable = [column for column in columns if roles[column.id] is Role.FEATURE]
        target = (usable or columns)[-1]
        roles[target.id] = Role.TARGET
        reasons.pop(target.id, None)
    return (
        [column.headed(role=roles[column.id]) for column in columns],
        [SetAside(column_id, roles[column_id], reason) for column_id, reason in reasons.items()],
    )


def role_when_not_target(column: Column) -> Role:
    """The role that the target takes once another column replaces it."""
    is_free_text = column.category_count > MAX_CLASSES
    return Role.IGNORED if is_free_text or _identifies_rows(column) else Role.FEATURE


def holds_classes(target: Column) -> bool:
    """Whether predicting this column is classification, until the user says otherwise."""
    if not target.holds_amounts:
        return True
    levels = target.ordering.levels
    rows = np.count_nonzero(~target.blanks)
    few = len(levels) == 2 or len(levels) <= min(_MOST_NUMBER_CLASSES, rows / 2)
    return few and bool(np.all(levels == np.floor(levels)))


def _identifies_rows(column: Column, *, is_unnamed: bool = False) -> str:
    """Why it seems to, if it does."""
    words = _WORDS.findall(column.name)
    if is_unnamed:
        return tr("it has no header")
    if column.name.lower() == "rownames" or (words and words[-1].lower() == "id"):
        return tr("it is headed like an identifier")
    filled = np.count_nonzero(~column.blanks)
    if 1 < filled == column.category_count:
        return tr("every value in it is different")
    return ""

"""Which columns are set aside, and which is the target."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from core.table.columns import Column, NumberColumn, Role
from core.table.origin import Guess

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_TARGET_NAMES = (("target", "label", "outcome", "survived"), ("class",))  # the surest first
_FEWEST_COUNTED = 3
_SAMPLED = 100
_NEVER_NAMES = (Guess.TIME_STAMP, Guess.MANY_VALUES)


def assign_roles(columns: Sequence[Column], unnamed: Collection[int] = ()) -> list[Column]:
    """Choose roles for the columns that are still features; declared roles stand.

    `unnamed` has the ids of columns whose header was empty among named ones.
    """
    chosen = list(columns)
    for place, column in enumerate(columns):
        why = Guess.NO_HEADER if column.id in unnamed else why_set_aside(column)
        if column.role is Role.FEATURE and why:
            chosen[place] = set_aside(column, why, chosen, may_name=_is_mostly_filled(column))
    if chosen and all(column.role is not Role.TARGET for column in chosen):
        target = guessed_target(chosen)
        chosen = [target if column.id == target.id else column for column in chosen]
    if chosen and chosen[0].role is Role.FEATURE and is_row_counter(chosen[0], chosen):
        chosen[0] = set_aside(chosen[0], Guess.ROW_COUNTER, chosen)
    return chosen


def set_aside(
    column: Column, why: Guess, among: Sequence[Column], *, may_name: bool = True
) -> Column:
    """The column as the one that names the rows, if it can and no other does; else ignored."""
    is_named = any(other.role is Role.NAME and other.id != column.id for other in among)
    # Names go on the projector and into exported pictures, where no email address belongs.
    is_private = any("@" in text for text in column.texts(slice(_SAMPLED)))
    is_ignored = is_named or is_private or not may_name or why in _NEVER_NAMES
    role = Role.IGNORED if is_ignored else Role.NAME
    return column.headed(role=role).guessed(why)


def why_set_aside(column: Column) -> Guess | None:
    """What shows, in this column alone, that it tells rows apart rather than describes them."""
    words = _WORDS.findall(column.name)
    if column.name.lower() == "rownames" or (words and words[-1].lower() == "id"):
        return Guess.IDENTIFIER
    return column.tells_rows_apart


def is_row_counter(column: Column, among: Sequence[Column]) -> bool:
    """Whether it is first and counts 1, 2, 3 …, while another feature has something to say."""
    if column.id != among[0].id or not _counts_rows(column):
        return False
    return any(other.role is Role.FEATURE and not other.blanks.all() for other in among[1:])


def _counts_rows(column: Column) -> bool:
    if not isinstance(column, NumberColumn):
        return False
    count = np.count_nonzero(~column.blanks)  # rows still to be typed may follow
    counted = np.array_equal(column.values[:count], np.arange(1, count + 1))
    return bool(count >= _FEWEST_COUNTED and counted)


def target_candidates(columns: Sequence[Column]) -> list[Column]:
    """The features that could be the target."""
    return [one for one in columns if one.role is Role.FEATURE and one.can_be_target]


def guessed_target(columns: Sequence[Column]) -> Column:
    """One of these as the target; or the last as it is, if none can be."""
    usable = target_candidates(columns)
    for names in _TARGET_NAMES:
        if named := [column for column in usable if column.name.casefold() in names]:
            return named[-1].headed(role=Role.TARGET).guessed(Guess.TARGET_BY_NAME)
    # A table of nothing but names still needs a target to open with.
    others = usable or [column for column in columns if column.can_be_target]
    if not others:
        return columns[-1]
    target = next(filter(_is_informative, reversed(others)), others[-1])
    return target.headed(role=Role.TARGET).guessed(Guess.TARGET_BY_PLACE)


def _is_informative(column: Column) -> bool:
    """Whether it varies and is mostly filled."""
    return _is_mostly_filled(column) and (column.category_count or len(column.ordering.levels)) > 1


def _is_mostly_filled(column: Column) -> bool:
    return bool(2 * np.count_nonzero(column.blanks) < max(len(column), 1))

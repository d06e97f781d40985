"""What follows from a column's becoming the target, or ceasing to be."""

import numpy as np

from core.table.columns import Column, Role
from core.table.guesses.roles import why_set_aside

_MOST_NUMBER_CLASSES = 10


def role_when_not_target(column: Column) -> Role:
    """The role that the target takes once another column replaces it."""
    return Role.IGNORED if why_set_aside(column) else Role.FEATURE


def holds_classes(target: Column) -> bool:
    """Whether predicting this column is classification, until the user says otherwise."""
    if not target.holds_amounts:
        return True
    levels = target.ordering.levels
    rows = np.count_nonzero(~target.blanks)
    few = len(levels) == 2 or len(levels) <= min(_MOST_NUMBER_CLASSES, rows / 2)
    return few and bool(np.all(levels == np.floor(levels)))

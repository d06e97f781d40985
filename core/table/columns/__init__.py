"""Immutable columns. Each kind has a module, with the questions that a tree can ask of it."""

from enum import StrEnum

from core.table.columns.base import Role
from core.table.columns.categories import CategoryColumn
from core.table.columns.numbers import NumberColumn

__all__ = ["CategoryColumn", "Column", "Kind", "NumberColumn", "Role"]  # not a message

Column = NumberColumn | CategoryColumn


class Kind(StrEnum):
    """In the order that they are tried on what is typed into an empty column."""

    NUMBER = NumberColumn.kind
    CATEGORY = CategoryColumn.kind

    @property
    def column_class(self) -> type[Column]:
        """The class of the columns of this kind."""
        classes: tuple[type[Column], ...] = Column.__args__
        return next(one for one in classes if one.kind == self)

"""Immutable columns. Each kind has a module, with the questions that a tree can ask of it."""

from enum import StrEnum

from core.table.columns.base import Role
from core.table.columns.categories import CategoryColumn
from core.table.columns.cuts import CutColumn
from core.table.columns.dates import DateColumn
from core.table.columns.numbers import NumberColumn
from core.table.columns.ordered import OrderedColumn

__all__ = [
    "CategoryColumn",  # not a message
    "Column",  # not a message
    "CutColumn",  # not a message
    "DateColumn",  # not a message
    "Kind",  # not a message
    "NumberColumn",  # not a message
    "OrderedColumn",  # not a message
    "Role",  # not a message
]

Column = NumberColumn | DateColumn | CategoryColumn | OrderedColumn


class Kind(StrEnum):
    """In the order that they are tried on what is typed into an empty column."""

    NUMBER = NumberColumn.kind
    DATE = DateColumn.kind
    CATEGORY = CategoryColumn.kind
    ORDERED = OrderedColumn.kind

    @property
    def column_class(self) -> type[Column]:
        """The class of the columns of this kind."""
        classes: tuple[type[Column], ...] = Column.__args__
        return next(one for one in classes if one.kind == self)

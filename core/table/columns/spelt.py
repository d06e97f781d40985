"""What numbers, dates and their like share: each cell is kept as it was typed, and as a float."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from core.arrays import Floats, Ints, Mask, taken
from core.language import tr
from core.table.columns.categories import CategoryColumn
from core.table.columns.cuts import CutColumn
from core.table.ordering import Ordering, order_numbers
from core.table.spellings import Spellings


@dataclass(frozen=True, eq=False, kw_only=True)
class SpeltColumn(CutColumn):
    """A subclass says how a cell's text becomes its value."""

    cells: Spellings
    values: Floats  # NaN for a blank, and for text that has no value

    def __len__(self) -> int:
        return len(self.values)

    def text(self, row: int) -> str:
        return self.cells.text(row)

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        return self.cells.texts(rows)

    @cached_property
    def blanks(self) -> Mask:
        return np.isnan(self.values)

    @cached_property
    def as_categories(self) -> CategoryColumn:
        """One category for each way that a value is written."""
        column = CategoryColumn.of(self.id, self.name, self.texts())
        return column.headed(role=self.role, origin=self.origin)

    @property
    def figures(self) -> dict[str, str]:
        """A summary of its values, by caption. It must have some."""
        low, high = (self.scale.text(end(self.values)) for end in (np.nanmin, np.nanmax))
        return {tr("Lowest"): low, tr("Highest"): high}

    def python_blank_test(self, *, is_blank: bool) -> str:
        return f"{'' if is_blank else 'not '}math.isnan({self.python_cell})"

    def _sort(self) -> Ordering:
        return order_numbers(self.values)

    @property
    def nbytes(self) -> int:
        return len(self) * 13  # without its ordering, or the texts that it shares

    def taking(self, rows: Ints) -> Self:
        return replace(self, cells=self.cells.taking(rows), values=taken(self.values, rows, np.nan))

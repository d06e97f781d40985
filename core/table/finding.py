"""Finding rows by the text of any cell, or by their number."""

import re

import numpy as np

from core.arrays import Mask
from core.progress import CELLS_BETWEEN_REPORTS, Progress
from core.table.table import Table
from core.words import has_decimal_comma

_PART_OF_A_NUMBER = re.compile(r"[\d.e+-]+")
_ROW_NUMBER = re.compile(r"#?(\d{1,9})")


def holds(cell: str, sought: str) -> bool:
    """Whether the text is anywhere in the cell, in capitals or not."""
    return sought.casefold() in cell.casefold()


def numbered_row(table: Table, sought: str) -> int | None:
    """The row that "12" or "#12" names, counting from 1."""
    match = _ROW_NUMBER.fullmatch(sought)
    return int(match[1]) - 1 if match and 0 < int(match[1]) <= len(table) else None


def rows_found(table: Table, sought: str, progress: Progress) -> Mask:
    """The rows with a cell that holds this text, and the row that has it as its number."""
    found, sought = np.zeros(len(table), np.bool_), sought.casefold()
    as_kept = sought.replace(",", ".") if has_decimal_comma() else sought
    fits_numbers = _PART_OF_A_NUMBER.fullmatch(as_kept)
    columns = [
        column
        for column in table.columns
        if fits_numbers or not column.holds_amounts or column.strays.any()
    ]
    for place, column in enumerate(columns):
        stage = progress.share(place, len(columns))
        own = as_kept if fits_numbers and column.holds_amounts else sought
        for start in range(0, len(table), CELLS_BETWEEN_REPORTS):
            stage.report(start / len(table))
            part = slice(start, start + CELLS_BETWEEN_REPORTS)
            found[part] |= [holds(cell, own) for cell in column.texts(part)]
    if (row := numbered_row(table, sought)) is not None:
        found[row] = True
    return found

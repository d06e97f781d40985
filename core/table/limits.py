"""The largest table that Leafwise takes."""

from core.errors import InputError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_CLASSES = 50
MAX_FEATURE_CATEGORIES = 2_000


def check_size(rows: int, columns: int) -> None:
    for size, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(f"That is more than {limit:,} {noun}, the most a table can hold.")

"""The largest table that Leafwise takes."""

from core.errors import InputError
from core.language import Message

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_EMPTY_BRANCHES = 200_000
MAX_CLASSES = 50
MAX_FEATURE_CATEGORIES = 2_000


def check_size(rows: int, columns: int) -> None:
    """Raises InputError, naming the limit, if no table can be this large."""
    for size, limit, refusal in (
        (rows, MAX_ROWS, Message("That is more than {limit} rows, the most a table can hold.")),
        (
            columns,
            MAX_COLUMNS,
            Message("That is more than {limit} columns, the most a table can hold."),
        ),
        (
            rows * columns,
            MAX_CELLS,
            Message("That is more than {limit} cells, the most a table can hold."),
        ),
    ):
        if size > limit:
            raise InputError(refusal(limit=limit))

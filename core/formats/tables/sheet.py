"""Rows of text, as every format hands them over before anything is made of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from core.document.opening import Note
from core.formats.tables.options import ImportOptions
from core.table.columns import Kind, Role
from core.table.limits import MAX_ROWS, check_size

Row = list[str]

HEAD_ROWS = 200  # enough to work out a separator or a header from


@dataclass(frozen=True)
class Declared:
    """What a file says about one of its columns."""

    kind: Kind | None = None
    role: Role = Role.FEATURE
    order: tuple[str, ...] = ()


@dataclass
class Sheet:
    """A file's rows of text, and what its format knows about them."""

    rows: Iterator[Row]  # no cell holds a NUL
    fraction_read: Callable[[], float]
    options: ImportOptions  # with what the format worked out
    notes: list[Note] = field(default_factory=list)
    sheet_names: list[str] = field(default_factory=list)
    # From a format with a fixed header: its columns, and how many rows that header takes.
    declared: Sequence[Declared] = ()
    header_height: int = 0
    lines_above: int = 0  # lines of the file that come before the first of `rows`
    is_own_csv: bool = False  # written by Leafwise, so nothing in it needs tidying
    # Whether 1.234 cannot mean 1234. A workbook knows only once its rows are read.
    points_are_decimal: Callable[[], bool] = lambda: False
    usual_decimal: str = "."  # as for a `Source`
    is_prose: bool = False
    head: list[Row] = field(init=False)  # the first rows, which `rows` then no longer has

    def __post_init__(self) -> None:
        self.head = []
        wanted = HEAD_ROWS
        for row in self.rows:
            self.head.append(row)
            check_row_count(len(self.head))
            if len(self.head) > (self.options.header_row or 0) and not is_empty(row):
                wanted -= 1
            if not wanted:
                break


def is_empty(row: Row) -> bool:
    """Whether no cell holds more than spaces."""
    return not "".join(row).strip()


def check_row_count(rows_so_far: int) -> None:
    """Empty rows take time too, so they have a limit, though a looser one."""
    if rows_so_far > 3 * MAX_ROWS:
        check_size(rows_so_far, 1)

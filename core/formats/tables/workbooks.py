"""Workbooks: xlsx, xls and ods. A child process reads them, under a cap on memory."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.children import ChildError, Limits, MemoryLimitError, OutputLimitError, in_child
from core.document.opening import Note
from core.errors import InputError
from core.formats.disk import size_of
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.sheet import HEAD_ROWS, Row, Sheet
from core.formats.tables.source import MAX_BYTES, Source
from core.formats.tables.workbook_cells import (
    CELL_JOINT,
    LONGEST_CELL,
    ZIP_MARK,
    Block,
    Contents,
    Fault,
    Reply,
    read_cells,
)
from core.language import Message, tr
from core.progress import Progress
from core.table.limits import MAX_CELLS, check_size
from core.words import listed, quoted

# A sheet may hold as much text as a text file may, which bounds this process's memory too.
LIMITS = Limits(memory=1_500_000_000, output=MAX_BYTES)
_MARKS = (ZIP_MARK, b"\xd0\xcf\x11\xe0")
_REFUSALS: dict[Fault | type[ChildError], Message] = {
    Fault.DAMAGED: Message("{file} is damaged, locked with a password, or not a workbook."),
    Fault.DAMAGED_ZIP: Message("{file} is a damaged workbook: it cannot be unpacked."),
    Fault.OTHER_ZIP: Message("{file} is a zip archive, but not an xlsx or ods workbook."),
    Fault.UNPACKS_TOO_LARGE: Message(
        "{file} unpacks to more than {size} MB, the most that Leafwise opens."
    ),
    Fault.FAR_CELL: Message(
        "{file} has a sheet that spans more than {cells} cells, the most a table can hold; "
        "delete any cells far from the table."
    ),
    Fault.LONG_CELL: Message(
        "{file} has a cell of more than {characters} characters, which is too long."
    ),
    Fault.LOCKED: Message("{file} is locked with a password; save a copy without one."),
    Fault.NO_SHEETS: Message("{file} has no sheet of cells."),
    OutputLimitError: Message(
        "{file} holds more than {size} MB of text, the most that Leafwise opens."
    ),
    MemoryLimitError: Message(
        "{file} needs more than {memory} MB of memory, the most that a workbook may take; "
        "delete any cells far from the table, or copy the table to a file of its own."
    ),
    ChildError: Message(
        "{file} could not be read, most likely for lack of memory; "
        "delete any cells far from the table, or copy the table to a file of its own."
    ),
}


def is_workbook(source: Source) -> bool:
    """Whether its bytes start like a workbook's. The name cannot tell: many an .xls is text."""
    return source.raw.startswith(_MARKS)


def reading_cost(file: Source | Path) -> float:
    """A file's size in bytes, or infinity for a workbook, of which a tiny one can take long."""
    if isinstance(file, Source):
        return math.inf if is_workbook(file) else len(file.raw)
    if size := size_of(file):  # a pipe has none, and cannot be read twice
        with suppress(OSError), file.open("rb") as stream:
            if stream.read(len(ZIP_MARK)).startswith(_MARKS):
                return math.inf
    return size


@contextmanager
def open_workbook(source: Source, options: ImportOptions, progress: Progress) -> Iterator[Sheet]:
    """One sheet, whose rows arrive as they are asked for, until the block ends."""
    job = partial(read_cells, source.raw, options.sheet, MAX_BYTES)
    try:
        with in_child(job, LIMITS, progress.check) as replies:
            yield _sheet(source, options, replies)
    except ChildError as error:
        raise _refusal(source, type(error)) from error


def _sheet(source: Source, options: ImportOptions, replies: Iterator[Reply]) -> Sheet:
    contents = next(replies)
    if isinstance(contents, Fault):
        raise _refusal(source, contents)
    assert isinstance(contents, Contents)
    if contents.chosen is None:
        known = listed([quoted(name) for name in contents.sheet_names], most=20)
        message = Message("{file} has no sheet called {sheet}; it has {known}.")
        raise source.refusal(message, sheet=quoted(options.sheet or ""), known=known)
    # Lenient by some rows, which may prove to be titles and a header.
    check_size(max(contents.height - HEAD_ROWS, 0), contents.width)
    rows_read = 0
    stores_fractions = False  # if not, 1.234 is text that someone typed, in any notation

    def rows() -> Iterator[Row]:
        nonlocal rows_read, stores_fractions
        for block in replies:
            if isinstance(block, Fault):
                raise _refusal(source, block)
            assert isinstance(block, Block)
            rows_read += len(block.rows)
            stores_fractions = block.has_fractions
            for row in block.rows:
                yield row.split(CELL_JOINT)

    notes: list[Note] = []
    if contents.other is not None:
        text = tr(
            "The workbook has several sheets; this is {sheet}.", sheet=quoted(contents.chosen)
        )
        choice = tr("Open {sheet}", sheet=quoted(contents.other))
        other = replace(options, sheet=contents.other)
        notes.append(RereadNote(text, choice, options=other))
    return Sheet(
        rows(),
        lambda: rows_read / (contents.height + 1),
        replace(options, sheet=contents.chosen),
        notes,
        contents.sheet_names,
        points_are_decimal=lambda: stores_fractions,
    )


def _refusal(source: Source, cause: Fault | type[ChildError]) -> InputError:
    return source.refusal(
        _REFUSALS[cause],
        size=MAX_BYTES // 1_000_000,
        cells=MAX_CELLS,
        characters=LONGEST_CELL,
        memory=LIMITS.memory // 1_000_000,
    )

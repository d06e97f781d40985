"""How a table file is read, and the notes that offer to read it another way."""

from dataclasses import dataclass

from core.document.opening import Note


@dataclass(frozen=True)
class ImportOptions:
    """The user's choices for reading a table file. None leaves a choice to the reader."""

    separator: str | None = None  # one character; a space stands for any run of spaces
    decimal: str | None = None  # "." or ","
    encoding: str | None = None
    header_row: int | None = None  # counted from 1, as the preview shows rows; 0 for no header
    sheet: str | None = None
    target: str | None = None  # a column's name; it wins over a target that the file declares
    # What the notes' choices set.
    text_columns: frozenset[str] = frozenset()
    number_columns: frozenset[str] = frozenset()
    kept_rows: frozenset[int] = frozenset()  # data, though they look like units or totals
    skip_ragged_rows: bool = False


@dataclass(frozen=True)
class RereadNote(Note):
    """A note whose choice reads the same source again, with these options."""

    options: ImportOptions = ImportOptions()

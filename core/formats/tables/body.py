"""Gathering the rows below the header into columns."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count

from core.document.column_edits import numbered_column
from core.document.opening import Note
from core.formats.tables.layout import Layout, keeping_note
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.sheet import Declared, Row, Sheet, check_row_count, is_empty
from core.language import tr, tr_n, whole
from core.progress import Progress
from core.table.limits import check_size
from core.table.raw_column import BLOCK_ROWS, RawColumn
from core.words import listed


@dataclass
class Field:
    """A column of the file, before it has a kind."""

    name: str
    raw: RawColumn
    declared: Declared = Declared()
    lacks_header: bool = False  # while other columns have one


@dataclass
class Body:
    """The data below the header, column by column, and the notes made in gathering it."""

    fields: list[Field]
    row_numbers: "array[int]"  # where each row is in the file
    notes: list[Note] = field(default_factory=list)
    short_rows: list[int] = field(default_factory=list)  # if any, the first note is on them

    def drop_last_row(self, options: ImportOptions) -> int:
        """Returns its place in the file. That it had too few cells then no longer matters."""
        number = self.row_numbers.pop()
        for one in self.fields:
            one.raw.drop_last()
        if number in self.short_rows:
            self.short_rows.remove(number)
            self.notes[:1] = [_short_rows_note(self.short_rows, options)] if self.short_rows else []
        return number


def gather(
    sheet: Sheet,
    layout: Layout,
    options: ImportOptions,
    progress: Progress,
    *,
    as_cases: bool = False,
) -> Body:
    """Read the data rows. Cases keep blank rows too, so that predictions line up with them."""
    width = len(layout.headers)
    gathered = _Columns(width)
    is_guesswork = not (as_cases or sheet.is_own_csv or sheet.header_height)
    header = sheet.head[layout.header_row - 1] if is_guesswork and layout.header_row else None
    short: list[int] = []
    long: list[int] = []
    repeats: list[int] = []
    blank: list[int] = []
    waiting: list[int] = []  # blank rows, which are cases only if another row follows
    rows = chain(sheet.head[layout.rows_above :], sheet.rows)
    for number, row in enumerate(rows, sheet.lines_above + layout.rows_above + 1):
        if number % BLOCK_ROWS == 0:
            check_row_count(number)
            progress.report(sheet.fraction_read())
        if is_empty(row) and not (sheet.is_own_csv and row):
            if as_cases and (len(row) > 1 or width == 1):
                waiting.append(number)
            continue
        if row == header and width > 1 and number not in options.kept_rows:
            repeats.append(number)
            continue
        if len(row) != width:
            is_short, is_long = len(row) < layout.least_cells, not is_empty(row[width:])
            if is_short or is_long:
                (short if is_short else long).append(number)
                if options.skip_ragged_rows:
                    continue
            row = row[:width] + [""] * (width - len(row))
        if waiting:
            for blank_number in waiting:
                gathered.add(blank_number, [""] * width)
            blank += waiting
            waiting.clear()
        gathered.add(number, row)
    gathered.flush()

    notes = [_short_rows_note(short, options)] if short else []
    if long:
        notes.append(_long_rows_note(long, options))
    if repeats:
        text = tr_n(
            "The header comes again in row {rows} of the file, and is left out there.",
            "The header comes again in rows {rows} of the file, and is left out there.",
            len(repeats),
            rows=_row_list(repeats),
        )
        notes.append(keeping_note(text, repeats, options))
    if blank:
        text = tr_n(
            "Every cell is blank in row {rows} of the file, predicted all the same.",
            "Every cell is blank in rows {rows} of the file, predicted all the same.",
            len(blank),
            rows=_row_list(blank),
        )
        notes.append(Note(text))
    fields = _fields(layout, sheet.declared, gathered.columns)
    return Body(fields, gathered.row_numbers, notes, short)


def _row_list(numbers: Sequence[int]) -> str:
    return listed([whole(number) for number in numbers], most=4)


class _Columns:
    def __init__(self, width: int) -> None:
        self.columns = [RawColumn() for _ in range(width)]
        self.row_numbers = array("i")
        self._block: list[Row] = []

    def add(self, number: int, row: Row) -> None:
        self.row_numbers.append(number)
        self._block.append(row)
        if len(self._block) == BLOCK_ROWS:
            self.flush()

    def flush(self) -> None:
        check_size(len(self.row_numbers), len(self.columns))
        for column, cells in zip(self.columns, zip(*self._block, strict=True), strict=False):
            column.extend(cells)
        self._block.clear()


def _short_rows_note(numbers: list[int], options: ImportOptions) -> Note:
    how_many, rows = len(numbers), _row_list(numbers)
    if options.skip_ragged_rows:
        text = tr_n(
            "There are too few cells in row {rows} of the file; {count} row left out.",
            "There are too few cells in rows {rows} of the file; {count} rows left out.",
            how_many,
            rows=rows,
        )
        return Note(text)
    text = tr_n(
        "There are too few cells in row {rows} of the file; the missing ones are blank.",
        "There are too few cells in rows {rows} of the file; the missing ones are blank.",
        how_many,
        rows=rows,
    )
    return _offering_to_skip(text, options)


def _long_rows_note(numbers: list[int], options: ImportOptions) -> Note:
    how_many, rows = len(numbers), _row_list(numbers)
    if options.skip_ragged_rows:
        text = tr_n(
            "There are too many cells in row {rows} of the file; {count} row left out.",
            "There are too many cells in rows {rows} of the file; {count} rows left out.",
            how_many,
            rows=rows,
        )
        return Note(text)
    text = tr_n(
        "There are too many cells in row {rows} of the file; "
        "those past the last column are dropped.",
        "There are too many cells in rows {rows} of the file; "
        "those past the last column are dropped.",
        how_many,
        rows=rows,
    )
    return _offering_to_skip(text, options)


def _offering_to_skip(text: str, options: ImportOptions) -> Note:
    skipping = replace(options, skip_ragged_rows=True)
    return RereadNote(text, tr("Leave such rows out"), options=skipping)


def _fields(layout: Layout, declared: Sequence[Declared], columns: list[RawColumn]) -> list[Field]:
    """Each with a name of its own. A column with neither header nor cells is no column."""
    headers = layout.headers
    places = [place for place, raw in enumerate(columns) if headers[place] or not raw.is_empty()]
    given: set[str] = set()
    in_file = set(filter(None, headers))
    fields = []
    for position, place in enumerate(places, 1):
        name = header = headers[place]
        if not header or header in given:
            stem = header or numbered_column(position)
            spellings = chain([stem], (f"{stem} ({n})" for n in count(2)))
            name = next(name for name in spellings if name not in given and name not in in_file)
        given.add(name)
        says = declared[place] if declared else Declared()
        fields.append(Field(name, columns[place], says, not header and bool(in_file)))
    return fields

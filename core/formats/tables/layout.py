"""Where in a sheet the table lies: its header, its first row and its width."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median_high, multimode

from core.document.opening import Note
from core.errors import InputError
from core.formats.tables.escaping import unguarded
from core.formats.tables.headers import RowInContext
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.sheet import Row, Sheet, is_empty
from core.language import tr, tr_n
from core.table.cells import is_number, tidy
from core.table.guesses.rows import count_extra_headers
from core.table.limits import MAX_COLUMNS, check_size
from core.words import in_a_row, quoted

_MOST_TITLE_ROWS = 60


@dataclass(frozen=True)
class Layout:
    """A table's headers, and where its data starts."""

    header_row: int  # counted from 1; 0 for none
    headers: Row  # one for each column; empty where the file has none
    rows_above: int  # the data starts below these
    least_cells: int  # a row with fewer is ragged
    notes: list[Note] = field(default_factory=list)


def find_layout(sheet: Sheet, options: ImportOptions) -> Layout:
    """The layout that is declared, chosen or guessed. Some row must not be empty."""
    if sheet.header_height or sheet.is_own_csv:
        headers = [name_in(cell) for cell in sheet.head[0]]
        headers += [""] * (len(sheet.declared) - len(headers))
        check_size(0, len(headers))
        return Layout(1, headers, sheet.header_height or 1, _extent(headers))
    if options.header_row is None:
        layout = _guessed(sheet.head, options)
    else:
        layout = layout_under(sheet.head, options.header_row)
    return _without_units(sheet.head, layout, options) if layout.header_row else layout


def layout_under(head: Sequence[Row], header_row: int) -> Layout:
    """The layout with this row, counted from 1, as the header; 0 for no header."""
    if not 0 <= header_row <= len(head):
        raise InputError(
            tr_n(
                "Row {row} cannot be the header: the file has {count} row.",
                "Row {row} cannot be the header: the file has {count} rows.",
                len(head),
                row=header_row,
            )
        )
    headers = [name_in(cell) for cell in head[header_row - 1]] if header_row else []
    body = [row for row in head[header_row:] if not is_empty(row)]
    lengths = multimode(map(len, body))
    usual = len(headers) if len(headers) in lengths else max(lengths, default=0)
    used = max(map(_extent, body), default=0)
    if headers and usual == used == len(headers) + 1 and _has_row_names(body):
        headers.insert(0, "")  # R writes no header over its row names
    elif headers and len(body) < 3:
        usual = min(map(len, body), default=0)  # too few rows to outvote the header
    width = max(len(headers), usual)
    if width > MAX_COLUMNS:  # perhaps only in bare separators
        width = max(_extent(headers), used)
    check_size(0, width)
    headers = (headers + [""] * width)[:width]
    return Layout(header_row, headers, header_row, _extent(headers) or min(usual, used))


def name_in(cell: str) -> str:
    """The column name that a header's cell holds."""
    return unguarded(tidy(cell))


def row_text(row: Row) -> str:
    """A row, as a note quotes it."""
    return quoted(in_a_row(" ".join(cell.split()) for cell in row if cell.strip()))


def keeping_note(text: str, rows: Sequence[int], options: ImportOptions) -> Note:
    """A note on rows that were left out, which offers to keep them."""
    kept = replace(options, kept_rows=options.kept_rows.union(rows))
    return RereadNote(text, tr_n("Keep it", "Keep them", len(rows)), options=kept)


def _guessed(head: Sequence[Row], options: ImportOptions) -> Layout:
    numbers = [number for number, row in enumerate(head, 1) if not is_empty(row)]
    rows = [head[number - 1] for number in numbers]
    titles = _count_titles(rows, numbers)
    first = _in_context(rows, titles)
    if first.is_data and titles and _is_sparse_header(rows, numbers, titles - 1):
        titles -= 1
        has_header, is_doubtful = True, False
    else:
        has_header, is_doubtful = not first.is_data, first.is_doubtful_header
    top = numbers[titles]
    notes: list[Note] = []

    def offer(text: str, choice: str, header_row: int) -> None:
        notes.append(RereadNote(text, choice, options=replace(options, header_row=header_row)))

    if titles:
        text = tr(
            "The table starts at row {row}; above it, {cells} is read as a title.",
            row=top,
            cells=row_text(rows[0]),
        )
        offer(text, tr("Use row {row} as the header", row=numbers[0]), numbers[0])
    if not has_header:
        text = tr("Row {row} looks like data, so the columns are numbered.", row=top)
        offer(text, tr("Use it as the header"), top)
        return replace(layout_under(head[top - 1 :], 0), rows_above=top - 1, notes=notes)
    if is_doubtful and not titles:
        text = tr("Row {row} is read as the header, though it is like the rest.", row=top)
        offer(text, tr("Read it as data"), 0)
    return replace(layout_under(head, top), notes=notes)


def _count_titles(rows: Sequence[Row], numbers: Sequence[int]) -> int:
    """Rows above the table: titles, comments, and names for groups of columns."""
    usual = median_high(map(_filled, rows[len(rows) // 2 :]))
    usual_length = median_high(map(len, rows[len(rows) // 2 :]))
    for place, row in enumerate(rows[: min(len(rows) - 1, _MOST_TITLE_ROWS)]):
        filled = _filled(row)
        stands_apart = numbers[place + 1] > numbers[place] + 1
        if row[0].startswith("#") and (len(row) != usual_length or _is_comment(rows, place)):
            continue
        if filled >= usual:
            is_title = stands_apart and usual == 1 and _in_context(rows, place + 1).heads_numbers
        elif _in_context(rows, place).is_data and len(row) == usual_length and not stands_apart:
            is_title = False
        elif filled == 1 and usual == 2 and not row[0].strip() and len(row) == 2:
            is_title = False  # one name beside a column of row names
        elif 2 * filled <= usual or stands_apart:
            is_title = True
        else:
            below = _in_context(rows, place + 1)
            is_title = _filled(rows[place + 1]) > filled and below.heads_numbers
        if not is_title:
            return place
    return min(len(rows) - 1, _MOST_TITLE_ROWS)


def _is_comment(rows: Sequence[Row], place: int) -> bool:
    """Whether a # line that is as wide as the table has more comments or the header below it."""
    below = _in_context(rows, place + 1)
    is_worded = rows[place][0].startswith("# ") and not below.is_data
    return rows[place + 1][0].startswith("# ") or below.heads_numbers or is_worded


def _is_sparse_header(rows: Sequence[Row], numbers: Sequence[int], place: int) -> bool:
    """Whether what passed for a title, right above the data, is a header that lacks names."""
    row, below = rows[place], rows[place + 1]
    if row[0].startswith("#") or len(row) < len(below) - 1:
        return False
    adjoins = numbers[place + 1] == numbers[place] + 1
    return _filled(row) > 1 or (adjoins and len(below) == 2)


def _in_context(rows: Sequence[Row], place: int) -> RowInContext:
    row, below = rows[place], rows[place + 1 :]
    if below and all(len(other) == len(row) + 1 and other[-1] for other in below):
        below = [other[1:] for other in below] if _has_row_names(below) else below
    return RowInContext(row, below)


def _without_units(head: Sequence[Row], layout: Layout, options: ImportOptions) -> Layout:
    number = layout.header_row + 1
    if number > len(head) or number in options.kept_rows:
        return layout
    if extra := count_extra_headers(head[number - 1 :]):
        text = tr_n(
            "Below the header, {count} row of a survey tool's own headings is left out.",
            "Below the header, {count} rows of a survey tool's own headings are left out.",
            extra,
        )
        note = keeping_note(text, range(number, number + extra), options)
        return replace(layout, rows_above=number + extra - 1, notes=[*layout.notes, note])
    row = head[number - 1]
    if not RowInContext(row, head[number:]).is_units:
        return layout
    text = tr(
        "Row {row} of the file, {cells}, looks like units and is left out.",
        row=number,
        cells=row_text(row),
    )
    note = keeping_note(text, [number], options)
    return replace(layout, rows_above=number, notes=[*layout.notes, note])


def _has_row_names(body: Sequence[Row]) -> bool:
    names = [row[0] for row in body]
    are_measures = any(is_number(name) and not name.isdecimal() for name in names)
    return len(set(names)) == len(names) and not are_measures


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _extent(row: Row) -> int:
    """How many cells there are, up to the last that is filled."""
    return next((place for place in range(len(row), 0, -1) if row[place - 1].strip()), 0)

"""Rows to predict, read with the columns, kinds and spellings of the table that grew the tree."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np

from core.document.opening import Note
from core.errors import InputError
from core.formats.tables.body import Body, gather
from core.formats.tables.decimal_marks import choose_marks, given_notation
from core.formats.tables.kinds import category_cells
from core.formats.tables.layout import Layout, find_layout, layout_under, name_in
from core.formats.tables.options import ImportOptions
from core.formats.tables.sheet import Sheet, is_empty
from core.formats.tables.source import Source
from core.language import Message, tr, tr_n
from core.progress import Progress
from core.table.cells import BLANK_IN_NUMBERS, is_number, loosely
from core.table.columns import CategoryColumn, Column, NumberColumn
from core.table.guesses.kinds import survey_with_unit
from core.table.notation import read_numbers
from core.table.raw_column import RawColumn
from core.table.table import Table
from core.words import exact, listed, quoted


def cases_in(
    source: Source,
    sheet: Sheet,
    like: Table,
    options: ImportOptions,
    needed: Collection[int],
    ticked: Collection[int],
) -> tuple[Table, list[Note]]:
    """The sheet's rows in the columns of `like`, and notes on how they were read."""
    progress = Progress()
    body = gather(sheet, _layout(sheet, like, options), options, progress, as_cases=True)
    places = _places(body, like)
    # A computed column is read from the file only if the file lacks what it is computed from.
    as_read = {
        id
        for id in like.workings
        if id in places and any(source.id not in places for source in like.inputs_of([id]))
    }
    computed = like.workings.keys() - as_read
    needed = {column.id for column in like.needed_for(needed, as_read)} - computed
    places = {id: place for id, place in places.items() if id not in computed}
    if missing := [quoted(c.name) for c in like.columns if c.id in needed and c.id not in places]:
        text = tr_n(
            "{file} lacks the column {columns}, which the tree needs.",
            "{file} lacks the columns {columns}, which the tree needs.",
            len(missing),
            file=source.quoted_name,
            columns=listed(missing, most=20),
        )
        raise InputError(text)
    if not places:
        raise source.refusal(Message("{file} needs a header that names the table's columns."))

    given = given_notation(sheet, options)
    surveys = {}
    for column_id, place in places.items():
        if isinstance(model := like.column(column_id), NumberColumn):
            notation = replace(given, unit=model.notation.get("unit", ""))
            surveys[place] = survey_with_unit(body.fields[place].raw, notation, progress)
    marks = choose_marks(sheet, body, surveys, options, progress)
    notes = [*sheet.notes, *body.notes, *marks.notes]

    def read(model: Column) -> Column:
        if model.id not in places:
            return model.taking(np.full(len(body.row_numbers), -1))
        place = places[model.id]
        raw = body.fields[place].raw
        if isinstance(model, CategoryColumn):
            return _categories(raw, model, notes, tells_unseen=model.id in needed - {*ticked})
        if not isinstance(model, NumberColumn):
            return _as_typed(raw, model, body, source, is_needed=model.id in needed)
        numbers = read_numbers(raw, marks.surveys[place], progress)
        # Text that the table itself counts as blank is blank in a case too.
        unknown = [text for text in numbers.stray_texts if text not in model.stray_texts]
        if unknown and model.id in needed:
            cell = unknown[0]
            row = numbers.texts().index(cell)
            raise source.refusal(
                Message(
                    "In row {row} of {file}, the number column {column} has {cell}, "
                    "which is not a number."
                ),
                row=body.row_numbers[row],
                column=quoted(model.name),
                cell=quoted(cell),
            )
        if numbers.stray_texts:
            text = tr(
                "In the number column {column}, text counts as blank: {cells}.",
                column=quoted(model.name),
                cells=listed([*map(quoted, numbers.stray_texts)], most=3),
            )
            notes.append(Note(text))
        return replace(model, cells=numbers.cells, values=numbers.values)

    return like.of_cases([read(model) for model in like.columns], as_read), notes


def _layout(sheet: Sheet, like: Table, options: ImportOptions) -> Layout:
    """The header is the first row that names the most columns."""
    if sheet.header_height or sheet.is_own_csv:
        return find_layout(sheet, options)
    names = {loosely(name) for column in like.columns for name in _names_of(column)}
    matches = [
        -1 if is_empty(row) else len(names & {loosely(name_in(cell)) for cell in row})
        for row in sheet.head
    ]
    return layout_under(sheet.head, options.header_row or matches.index(max(matches)) + 1)


def _places(body: Body, like: Table) -> dict[int, int]:
    """Where each of the table's columns is in the file, by column id."""
    place_of = {field.name: place for place, field in enumerate(body.fields)}
    spare = _by_key((name for name in place_of if like.named(name) is None), loosely)
    places: dict[int, int] = {}
    # Headers go first if a column has taken the name that another once had.
    is_original = any(c.origin.header in place_of and c.name not in place_of for c in like.columns)
    for column in like.columns:
        names = _names_of(column)[:: -1 if is_original else 1]
        found = [
            *(name for name in names if name in place_of),
            *map(spare.get, map(loosely, names)),
        ]
        if name := next(filter(None, found), None):
            places[column.id] = place_of[name]
    return places


def _names_of(column: Column) -> list[str]:
    """Its name, and then any header that it had before it was renamed."""
    return [*filter(None, (column.name, column.origin.header))]


def _categories(
    raw: RawColumn, model: CategoryColumn, notes: list[Note], *, tells_unseen: bool
) -> CategoryColumn:
    known = set(model.categories)
    markers = BLANK_IN_NUMBERS.difference(word.lower() for word in known)
    cells = list(category_cells(raw, markers, Progress()))
    alike = _by_key(known, _category_key)
    respelled = {
        cell: alike[key]
        for cell in dict.fromkeys(cells)
        if cell not in known and (key := _category_key(cell)) in alike
    }
    if respelled:
        pairs = [
            tr("{spelling} as {category}", spelling=quoted(old), category=quoted(new))
            for old, new in respelled.items()
        ]
        text = tr(
            "In {column}, the cases are read with {readings}.",
            column=quoted(model.name),
            readings=listed(pairs, most=3),
        )
        notes.append(Note(text))
    entries = [respelled.get(cell, cell) for cell in cells]
    if tells_unseen and (unseen := [c for c in dict.fromkeys(entries) if c and c not in known]):
        text = tr_n(
            "In {column}, the tree never saw {values}; such a case takes the largest branch.",
            "In {column}, the tree never saw {values}; such cases take the largest branch.",
            len(unseen),
            column=quoted(model.name),
            values=listed([*map(quoted, unseen)], most=5),
        )
        notes.append(Note(text))
    return model.of(model.id, model.name, entries, model.declared).headed(role=model.role)


def _as_typed(
    raw: RawColumn, model: Column, body: Body, source: Source, *, is_needed: bool
) -> Column:
    """Read as if typed into the column. What does not fit is blank, unless the tree needs it."""
    cells, entries, entry = list(category_cells(raw, (), Progress())), {}, model.entry_reader()
    for cell in dict.fromkeys(cells):
        try:
            entries[cell] = entry(cell)
        except InputError as error:
            if is_needed:
                raise source.refusal(
                    Message("In row {row} of {file}, in the column {column}: {reason}"),
                    row=body.row_numbers[cells.index(cell)],
                    column=quoted(model.name),
                    reason=error,
                ) from None
    empty = model.taking(np.full(len(cells), -1))
    return empty.with_cells(np.arange(len(cells)), [entries.get(cell, "") for cell in cells])


def _category_key(word: str) -> str:
    """A spreadsheet turns the category 007 into 7."""
    return exact(float(word)) if is_number(word) else loosely(word)


def _by_key(words: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """The words whose key no other shares."""
    keys = {word: key(word) for word in words}
    counts = Counter(keys.values())
    return {key: word for word, key in keys.items() if counts[key] == 1}

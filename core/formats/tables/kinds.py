"""Making columns of a file's fields, of the kinds that are declared, chosen or guessed."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from core.document.opening import Note
from core.formats.tables.body import Body, Field
from core.formats.tables.decimal_marks import choose_marks, given_notation
from core.formats.tables.escaping import unguarded
from core.formats.tables.options import ImportOptions
from core.formats.tables.sheet import Sheet
from core.language import tr
from core.progress import Progress
from core.table.cells import category_entry
from core.table.columns import CategoryColumn, Column, DateColumn, Kind, NumberColumn
from core.table.guesses.kinds import guessed_column, holds_numbers, survey_with_unit
from core.table.notation import Survey, read_numbers
from core.table.origin import Origin
from core.table.raw_column import JOINT, RawColumn
from core.words import listed, quoted


class ColumnMaker:
    """Decides each field's kind and notation, and collects `notes` on what it decided."""

    def __init__(
        self, sheet: Sheet, body: Body, options: ImportOptions, progress: Progress
    ) -> None:
        self._sheet, self._body, self._options = sheet, body, options
        given = given_notation(sheet, options)
        surveying, self._making = progress.stage(0, 0.3), progress.stage(0.3, 1)
        survey_of = Survey.of if sheet.is_own_csv else survey_with_unit
        self._surveys = {
            place: survey_of(field.raw, given, surveying.share(place, len(body.fields)))
            for place, field in enumerate(body.fields)
            if self._fixed_kind(field) is not Kind.CATEGORY
        }
        numbers = {
            place: survey
            for place, survey in self._surveys.items()
            if self._fixed_kind(body.fields[place]) is Kind.NUMBER
            or (holds_numbers(survey) and not sheet.is_own_csv)
        }
        marks = choose_marks(sheet, body, numbers, options, progress.stage(0.3, 0.3))
        self._surveys |= marks.surveys
        self._markers = {marker for survey in numbers.values() for marker in survey.markers}
        self.decimal, self.notes = marks.of_file, marks.notes

    def columns(self) -> list[Column]:
        """A column for each field, whose id is its place. Call it once: it adds to `notes`."""
        fields = self._body.fields
        return [
            replace(self._column(place, field), id=place, name=field.name, role=field.declared.role)
            for place, field in enumerate(fields)
        ]

    def _fixed_kind(self, field: Field) -> Kind | None:
        if field.name in self._options.text_columns:
            return Kind.CATEGORY
        return Kind.NUMBER if field.name in self._options.number_columns else field.declared.kind

    def _column(self, place: int, field: Field) -> Column:
        progress = self._making.share(place, len(self._body.fields))
        kind, survey = self._fixed_kind(field), self._surveys.get(place)
        as_text = partial(self._as_text, field, progress)
        if survey is None:
            return as_text()
        if kind is Kind.DATE:
            text = as_text()
            if (dates := DateColumn.recognised(text.words, text.texts)) is not None:
                return dates.headed(origin=Origin())  # declared, and so no guess
        if kind is Kind.NUMBER:
            column: Column = read_numbers(field.raw, survey, progress)
        elif self._sheet.is_own_csv and holds_numbers(survey) and not survey.is_plain:
            return as_text()  # since its cells must come back as they were saved
        else:
            column = guessed_column(field.raw, survey, as_text, progress)
        return _with_strays_unguarded(column) if isinstance(column, NumberColumn) else column

    def _as_text(self, field: Field, progress: Progress) -> CategoryColumn:
        order = field.declared.order
        markers = self._markers.difference(name.lower() for name in order)
        column = CategoryColumn.of(0, "", category_cells(field.raw, markers, progress), order)
        if order and (undeclared := column.categories[len(order) :]):
            names = listed([quoted(name) for name in undeclared], most=3)
            text = tr(
                "{column} has values it does not declare: {values}.",
                column=quoted(field.name),
                values=names,
            )
            self.notes.append(Note(text))
        return column


def _with_strays_unguarded(column: NumberColumn) -> NumberColumn:
    rows = np.flatnonzero(column.strays)
    return column.with_cells(rows, [*map(unguarded, column.texts(rows))]) if len(rows) else column


def category_cells(raw: RawColumn, markers: Collection[str], progress: Progress) -> Iterator[str]:
    """Tidy texts, with these markers (in lower case) as blanks besides the usual ones."""
    for piece in raw.pieces(progress):
        cells = piece.split(JOINT)
        entries = {cell: unguarded(category_entry(cell)) for cell in set(cells)}
        if markers:
            entries |= {cell: "" for cell, entry in entries.items() if entry.lower() in markers}
        yield from map(entries.__getitem__, cells)

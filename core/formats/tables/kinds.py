"""Making number and category columns of a file's fields."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from core.document.opening import Note
from core.formats.tables.body import Body, Field
from core.formats.tables.decimal_marks import choose_marks, given_notation
from core.formats.tables.escaping import unguarded
from core.formats.tables.numbers import Strays, Survey, first_with_shape, read_numbers
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.raw_column import JOINT, RawColumn
from core.formats.tables.sheet import Sheet
from core.formats.tables.units import FEW_CATEGORIES, without_unit
from core.language import tr, tr_n
from core.progress import Progress
from core.table.cells import category_entry, tidy
from core.table.columns import CategoryColumn, Column, Kind
from core.table.columns.numbers import UnusualNotation
from core.words import listed, quoted


class ColumnMaker:
    """Decides each field's kind and notation, and collects `notes` on what it decided."""

    def __init__(
        self, sheet: Sheet, body: Body, options: ImportOptions, progress: Progress
    ) -> None:
        self._sheet, self._body, self._options = sheet, body, options
        self._given = given_notation(sheet, options)
        surveying, self._making = progress.stage(0, 0.3), progress.stage(0.3, 1)
        self.notes: list[Note] = []
        self._units: dict[str, str] = {}
        self._surveys = {
            place: self._survey(field, surveying.share(place, len(body.fields)))
            for place, field in enumerate(body.fields)
            if self._fixed_kind(field) is not Kind.CATEGORY
        }
        numbers = {
            place: survey
            for place, survey in self._surveys.items()
            if self._fixed_kind(body.fields[place]) or self._holds_numbers(survey)
        }
        marks = choose_marks(sheet, body, numbers, options, progress.stage(0.3, 0.3))
        self._notations = marks.notations
        self._markers = {marker for survey in numbers.values() for marker in survey.markers}
        self.decimal = marks.of_file
        self.notes += marks.notes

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

    def _survey(self, field: Field, progress: Progress) -> Survey:
        survey = Survey.of(field.raw, self._given, progress)
        if survey.numbers or self._sheet.is_own_csv:
            return survey
        if (bare := without_unit(field.name, field.raw, progress.stage(1, 1))) is None:
            return survey
        field.raw, self._units[field.name], remark = bare
        self.notes.append(self._offering_text(field, remark))
        return Survey.of(field.raw, self._given, progress.stage(1, 1))

    def _holds_numbers(self, survey: Survey) -> bool:
        if self._sheet.is_own_csv:
            return survey.is_plain
        if not survey.numbers:
            return not survey.texts and not survey.markers  # an empty column
        return 10 * survey.texts < survey.numbers + survey.texts

    def _column(self, place: int, field: Field) -> Column:
        progress = self._making.share(place, len(self._body.fields))
        if place in self._notations:
            survey = self._surveys[place]
            numbers, strays = read_numbers(field.raw, survey, self._notations[place], progress)
            numbers = replace(numbers, notation=self._unusual_notation(place, field))
            if not strays.count:
                return numbers
            if self._fixed_kind(field) or not self._sheet.is_own_csv:
                text = strays_text(self._body, field.name, strays)
                self.notes.append(self._offering_text(field, text))
                return numbers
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
        if place in self._surveys:
            self._note_if_mostly_numbers(field, self._surveys[place], column, progress.stage(1, 1))
        return column

    def _unusual_notation(self, place: int, field: Field) -> UnusualNotation:
        found: UnusualNotation = {}
        if field.name in self._units:
            found["unit"] = tidy(self._units[field.name])
        if self._notations[place].decimal == ",":
            # A point parts thousands only if a cell used it so, since saving writes 1,125 as 1.125.
            has_points = any("." in shape for shape in self._surveys[place].two_way_shapes)
            found["thousands"] = "." if has_points else ""
        return found

    def _offering_text(self, field: Field, text: str) -> Note:
        options = replace(
            self._options,
            text_columns=self._options.text_columns | {field.name},
            number_columns=self._options.number_columns - {field.name},
        )
        return RereadNote(text, tr("Read the column as text"), options=options)

    def _note_if_mostly_numbers(
        self, field: Field, survey: Survey, column: CategoryColumn, progress: Progress
    ) -> None:
        # A few values that recur, such as 2, 4 and "more", are ordinary categories.
        are_categories = column.category_count <= FEW_CATEGORIES and survey.texts > 1
        if not 0 < survey.texts < survey.numbers or are_categories:
            return
        shapes = {shape for shape in survey.shapes if self._given.entry(shape) is None}
        row, cell = first_with_shape(field.raw, shapes, progress)
        text = tr_n(
            "{column} is read as text: besides numbers it has {count} other cell, "
            "such as {cell} in row {row} of the file.",
            "{column} is read as text: besides numbers it has {count} other cells, "
            "such as {cell} in row {row} of the file.",
            survey.texts,
            column=quoted(field.name),
            cell=quoted(cell),
            row=self._body.row_numbers[row],
        )
        options = replace(self._options, number_columns=self._options.number_columns | {field.name})
        self.notes.append(RereadNote(text, tr("Read the column as numbers"), options=options))


def category_cells(raw: RawColumn, markers: Collection[str], progress: Progress) -> Iterator[str]:
    """Tidy texts, with these markers (in lower case) as blanks besides the usual ones."""
    for piece in raw.pieces(progress):
        cells = piece.split(JOINT)
        entries = {cell: unguarded(category_entry(cell)) for cell in set(cells)}
        if markers:
            entries |= {cell: "" for cell, entry in entries.items() if entry.lower() in markers}
        yield from map(entries.__getitem__, cells)


def strays_text(body: Body, name: str, strays: Strays) -> str:
    """A sentence on the texts in a number column that were read as blank."""
    shown = [
        tr("{cell} in row {row}", cell=quoted(cell), row=body.row_numbers[row])
        for row, cell in strays.first.items()
    ]
    column, cells = quoted(name), listed(shown)
    if more := strays.count - len(shown):
        return tr_n(
            "In the number column {column}, text is read as blank: {cells} of the file, "
            "and {count} more.",
            "In the number column {column}, text is read as blank: {cells} of the file, "
            "and {count} more.",
            more,
            column=column,
            cells=cells,
        )
    return tr(
        "In the number column {column}, text is read as blank: {cells} of the file.",
        column=column,
        cells=cells,
    )

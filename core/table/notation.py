"""Which of a column's cells are numbers, and reading them.

Cells are judged by shape: with 1 for every digit but a leading zero, a million numbers are a few
dozen texts, and each of those reads as a number exactly when the cells of its shape do.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from core.arrays import TEXT, Floats
from core.progress import Progress
from core.table.cells import (
    BLANK_IN_NUMBERS,
    CURRENCIES,
    category_entry,
    is_blank_number,
    is_number,
    plain_number,
    tidy,
)
from core.table.columns import NumberColumn
from core.table.columns.numbers import UnusualNotation
from core.table.origin import Origin
from core.table.raw_column import JOINT, RawColumn
from core.table.spellings import Spellings

OTHER_MARK = {".": ",", ",": "."}
_SHAPE_OF_BYTE = bytes.maketrans(b"0123456789\1", b"11111111110")
_BEFORE_KEPT_ZERO = JOINT + CURRENCIES + "(-+\N{MINUS SIGN} \t\xa0/"  # the last for #DIV/0!


def reads_as_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return _MOST_LENIENT.number(tidy(cell)) is not None


def shapes_of(piece: str) -> list[str]:
    """The shape of each of these joined cells: 11.1 for 42.5."""
    text = JOINT + piece.replace("\1", "\2")
    for before in _BEFORE_KEPT_ZERO:
        if before in text:
            text = text.replace(before + "0", before + "\1")
    return text.encode(errors="replace").translate(_SHAPE_OF_BYTE).decode()[1:].split(JOINT)


@dataclass(frozen=True)
class Notation:
    """How a column writes its numbers."""

    decimal: str = "."
    is_strict: bool = False  # otherwise a cell that only reads with the other mark is read so
    points_are_decimal: bool = False
    unit: str = ""  # which any cell may carry
    form: str = ""  # where most cells have it, such as "{} cm"

    def bare(self, text: str) -> str:
        """Without the unit, and with a minus for the brackets of a negative amount."""
        if self.unit:
            text = text.replace(self.unit, "", 1).strip()
        return f"-{text[1:-1].strip()}" if text[:1] + text[-1:] == "()" else text

    def number(self, text: str) -> str | None:
        """The text as a plainly spelled number, or None if it is not one."""
        text = self.bare(text)
        if self.points_are_decimal and is_number(text):
            return text
        number = plain_number(text, self.decimal)
        return number if number or self.is_strict else plain_number(text, OTHER_MARK[self.decimal])

    def entry(self, cell: str) -> str | None:
        """A plainly spelled number, an empty string for a blank, or None for other text."""
        text = category_entry(cell)
        return "" if is_blank_number(text) else self.number(text)


_MOST_LENIENT = Notation()


@dataclass
class Survey:
    """What a column holds. It stops counting once most of the column has proved to be text."""

    notation: Notation
    shapes: Counter[str] = field(default_factory=Counter)
    entries: dict[str, str | None] = field(default_factory=dict)  # each shape's `Notation.entry`
    numbers: int = 0
    texts: int = 0
    markers: set[str] = field(default_factory=set)  # NA and the like, in lower case
    only_with: Counter[str] = field(default_factory=Counter)  # cells that settle the decimal mark
    two_way_shapes: set[str] = field(default_factory=set)  # such as 1,111

    @classmethod
    def of(cls, raw: RawColumn, notation: Notation, progress: Progress) -> "Survey":
        """Count the column's numbers, texts and blanks, by their shapes."""
        survey = cls(notation)
        verdicts = survey.entries
        for piece in raw.pieces(progress):
            for shape, count in Counter(shapes_of(piece)).items():
                if shape not in verdicts:
                    verdicts[shape] = notation.entry(shape)
                survey.shapes[shape] += count
                survey.texts += count * (verdicts[shape] is None)
            if 2 * survey.texts > len(raw):
                break
        for shape, verdict in verdicts.items():
            text = tidy(shape)
            if verdict:
                survey._count_number(shape, notation.bare(text), notation)
            elif text.lower() in BLANK_IN_NUMBERS:
                survey.markers.add(text.lower())
        return survey

    def _count_number(self, shape: str, text: str, notation: Notation) -> None:
        self.numbers += self.shapes[shape]
        with_point, with_comma = plain_number(text, "."), plain_number(text, ",")
        if with_point == with_comma or (notation.points_are_decimal and is_number(text)):
            return
        if with_point and with_comma:
            self.two_way_shapes.add(shape)
        else:
            self.only_with["." if with_point else ","] += self.shapes[shape]

    def with_decimal(self, mark: str) -> "Survey":
        """The same survey, once the decimal mark has been chosen."""
        return replace(self, notation=replace(self.notation, decimal=mark))

    @property
    def is_mostly_numbers(self) -> bool:
        """Whether more than half of the filled cells are numbers."""
        return self.numbers > self.texts and 2 * self.texts <= self.shapes.total()

    @property
    def number_shapes(self) -> list[str]:
        """The shapes of the cells that are numbers."""
        return [shape for shape, entry in self.entries.items() if entry]

    @property
    def is_empty(self) -> bool:
        """Whether every cell would be blank in a column of any kind."""
        return not any(map(category_entry, self.shapes))

    @property
    def is_plain(self) -> bool:
        """Whether reading the column as numbers would leave every cell spelled as it is."""
        return all(entry in (None, shape) for shape, entry in self.entries.items())


def read_numbers(raw: RawColumn, survey: Survey, progress: Progress) -> NumberColumn:
    """The cells as a nameless number column, in which any other text stays as it is."""
    notation = survey.notation
    unit = max(notation.form.split("{}"), key=len)

    def respelled(text: str) -> str:
        return (text.replace(unit, "") if unit else text).replace(notation.decimal, ".")

    # Most cells need no more than that, which is done a piece at a time.
    simple = {shape for shape in survey.shapes if notation.entry(shape) == respelled(shape)}
    all_simple = len(simple) == len(survey.shapes) and survey.shapes.total() == len(raw)
    cells, values = np.empty(len(raw), TEXT), np.empty(len(raw))
    start = 0
    for piece in raw.pieces(progress):
        entries, strays = respelled(piece).split(JOINT), {}
        if not all_simple:
            typed = piece.split(JOINT)
            for place, shape in enumerate(shapes_of(piece)):
                if shape not in simple:
                    entry = notation.entry(typed[place])
                    entries[place] = entry or ""
                    if entry is None:
                        strays[place] = tidy(typed[place])
        parsed = _floats(entries)
        parsed[np.isinf(parsed)] = np.nan  # 1e999 is shaped like 1e111
        for place, text in strays.items():
            entries[place] = text
        rows = slice(start, start + len(entries))
        cells[rows], values[rows] = entries, parsed
        start = rows.stop
    return NumberColumn(
        id=0,
        name="",
        cells=Spellings.of(cells),
        values=values,
        notation=_unusual(survey),
        origin=Origin(unit_form=notation.form),
    )


def _floats(entries: list[str]) -> Floats:
    """Of plainly spelled numbers and blanks. Most are spelled as in JSON, which parses faster."""
    with suppress(msgspec.MsgspecError):
        values = np.array(msgspec.json.decode(f"[{','.join(entries)}]", type=list[float]))
        if len(values) == len(entries):
            return values
    return np.array([float(entry) if entry else np.nan for entry in entries])


def _unusual(survey: Survey) -> UnusualNotation:
    found: UnusualNotation = {"unit": survey.notation.unit} if survey.notation.unit else {}
    if survey.notation.decimal == ",":
        # A point parts thousands only if a cell used it so, since saving writes 1,125 as 1.125.
        found["thousands"] = "." if any("." in shape for shape in survey.two_way_shapes) else ""
    return found


def first_with_shape(raw: RawColumn, shapes: set[str], progress: Progress) -> tuple[int, str]:
    """The row and text of the first cell that has one of these shapes, which some cell must."""
    pairs = (
        pair
        for piece in raw.pieces(progress)
        for pair in zip(shapes_of(piece), piece.split(JOINT), strict=True)
    )
    return next((row, tidy(cell)) for row, (shape, cell) in enumerate(pairs) if shape in shapes)

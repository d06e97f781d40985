"""Which of a column's cells are numbers, and reading them.

Cells are judged by shape: with 1 for every digit but a leading zero, a million numbers are a few
dozen texts, and each of those reads as a number exactly when the cells of its shape do.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from core.arrays import TEXT
from core.formats.tables.raw_column import JOINT, RawColumn
from core.progress import Progress
from core.table.cells import BLANK_IN_NUMBERS, category_entry, is_number, plain_number, tidy
from core.table.columns import NumberColumn
from core.table.spellings import Spellings

OTHER_MARK = {".": ",", ",": "."}
_SHAPE_OF_BYTE = bytes.maketrans(b"0123456789\1", b"11111111110")
_BEFORE_KEPT_ZERO = JOINT + "-+\N{MINUS SIGN} \t\xa0/"  # the last for #DIV/0!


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

    def number(self, text: str) -> str | None:
        """The text as a plainly spelled number, or None if it is not one."""
        if self.points_are_decimal and is_number(text):
            return text
        number = plain_number(text, self.decimal)
        return number if number or self.is_strict else plain_number(text, OTHER_MARK[self.decimal])

    def entry(self, cell: str) -> str | None:
        """A plainly spelled number, an empty string for a blank, or None for other text."""
        text = category_entry(cell)
        return "" if not text or text.lower() in BLANK_IN_NUMBERS else self.number(text)


_MOST_LENIENT = Notation()


@dataclass
class Survey:
    """What a column holds. It stops counting once most of the column has proved to be text."""

    shapes: Counter[str] = field(default_factory=Counter)
    numbers: int = 0
    texts: int = 0
    markers: set[str] = field(default_factory=set)  # NA and the like, in lower case
    only_with: Counter[str] = field(default_factory=Counter)  # cells that settle the decimal mark
    two_way_shapes: set[str] = field(default_factory=set)  # such as 1,111

    @classmethod
    def of(cls, raw: RawColumn, notation: Notation, progress: Progress) -> "Survey":
        """Count the column's numbers, texts and blanks, by their shapes."""
        survey = cls()
        verdicts: dict[str, str | None] = {}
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
                survey._count_number(shape, text, notation)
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

    @property
    def is_plain(self) -> bool:
        """Whether every cell is empty or a plainly spelled number."""
        return all(not shape or is_number(shape) for shape in self.shapes)


@dataclass
class Strays:
    """Texts among numbers: how many, and the first few by row."""

    count: int = 0
    first: dict[int, str] = field(default_factory=dict)

    def add(self, row: int, cell: str) -> None:
        """Count one more, and keep it if it is among the first three."""
        self.count += 1
        if len(self.first) < 3:
            self.first[row] = tidy(cell)


def read_numbers(
    raw: RawColumn, survey: Survey, notation: Notation, progress: Progress
) -> tuple[NumberColumn, Strays]:
    """The cells as a nameless number column, and the strays, which are blank in it."""
    mark = notation.decimal
    # Most cells need no more than their decimal mark changed, which is done a piece at a time.
    simple = {shape for shape in survey.shapes if notation.entry(shape) == shape.replace(mark, ".")}
    all_simple = len(simple) == len(survey.shapes)
    cells, values, strays = np.empty(len(raw), TEXT), np.empty(len(raw)), Strays()
    start = 0
    for piece in raw.pieces(progress):
        entries = piece.replace(mark, ".").split(JOINT)
        if not all_simple:
            typed = piece.split(JOINT)
            for place, shape in enumerate(shapes_of(piece)):
                if shape not in simple:
                    entry = notation.entry(typed[place])
                    entries[place] = entry or ""
                    if entry is None:
                        strays.add(start + place, typed[place])
        parsed = np.array([float(entry) if entry else np.nan for entry in entries])
        for place in np.flatnonzero(np.isinf(parsed)).tolist():  # 1e999 is shaped like 1e111
            strays.add(start + place, entries[place])
            entries[place], parsed[place] = "", np.nan
        rows = slice(start, start + len(entries))
        cells[rows], values[rows] = entries, parsed
        start = rows.stop
    return NumberColumn(id=0, name="", cells=Spellings.of(cells), values=values), strays


def first_with_shape(raw: RawColumn, shapes: set[str], progress: Progress) -> tuple[int, str]:
    """The row and text of the first cell that has one of these shapes, which some cell must."""
    pairs = (
        pair
        for piece in raw.pieces(progress)
        for pair in zip(shapes_of(piece), piece.split(JOINT), strict=True)
    )
    return next((row, tidy(cell)) for row, (shape, cell) in enumerate(pairs) if shape in shapes)

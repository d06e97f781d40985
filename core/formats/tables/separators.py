"""Working out the separator and the quote mark from a file's first lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from core.formats.tables.sheet import Row, is_empty
from core.table.notation import reads_as_number

SPACES = " "
_SEPARATORS = "\t;|,"  # on a tie the rarer wins: 1,5;2,5 is two numbers
_ALIGNED_NUMBERS = re.compile(r"[\d.] {2,}[-\d]")
_JUDGED_CELLS = 400
_WORDS_IN_PROSE = 6


@dataclass(frozen=True)
class Dialect:
    """The marks that part a file's cells and quote them."""

    separator: str
    quote: str = '"'

    def split(self, lines: Iterable[str], *, strict: bool = False) -> Iterator[Row]:
        """The lines as rows. If `strict`, a misplaced quote raises csv.Error."""
        if self.separator == SPACES:
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        return csv.reader(
            lines,
            delimiter=self.separator,
            quotechar=self.quote,
            skipinitialspace=True,
            strict=strict,
        )


class _Trial:
    """How well one separator parts the lines."""

    def __init__(self, lines: Sequence[str], separator: str) -> None:
        self.dialect = dialect_with(lines, separator)
        try:
            self.rows = [row for row in self.dialect.split(lines) if row]
        except csv.Error:
            self.rows = []
        widths = Counter(len(row) for row in self.rows if len(row) > 1)
        self.width, alike = widths.most_common(1)[0] if widths else (1, 0)
        self.agreement = alike / max(len(self.rows), 1)
        # Titles have no separator, but below them most rows must.
        lower = self.rows[len(self.rows) // 2 :]
        self.parts_rows = bool(widths) and 2 * sum(len(row) > 1 for row in lower) >= len(lower)
        if self.rows and len(self.rows[0]) == 1 and alike < 2:
            self.parts_rows = False
        self.cells = [cell for row in lower[:20] for cell in row][:_JUDGED_CELLS]

    def merit(self) -> tuple[float, int]:
        return self.agreement, sum(len(cell) for cell in self.cells if reads_as_number(cell))


def find_dialect(lines: Sequence[str], suffix: str) -> Dialect:
    """The dialect that parts these lines most evenly."""
    lines = _table_lines(lines)
    trials = [_Trial(lines, separator) for separator in _SEPARATORS]
    best = max((trial for trial in trials if trial.parts_rows), key=_Trial.merit, default=None)
    if best is None or (
        best.dialect.separator == "\t" and all(map(_ALIGNED_NUMBERS.search, lines[1:] or lines))
    ):
        spaced = _Trial(lines, SPACES)
        if _is_spaced(spaced, suffix):
            return spaced.dialect
    if best is None:
        # One column. A separator that it lacks keeps its cells whole.
        unused = (trial.dialect for trial in reversed(trials) if trial.width == 1)
        return next(unused, trials[-1].dialect)
    if best.dialect.separator == "," and _is_one_column_of_decimal_commas(lines):
        return Dialect(";")
    return best.dialect


def dialect_with(lines: Sequence[str], separator: str) -> Dialect:
    """With single quotes if they wrap whole cells, and more of them than double quotes do."""
    text, edge = "".join(lines), rf"[{re.escape(separator)}\r\n]"

    def wrapped(mark: str) -> int:
        cell = rf"(?:^|{edge}) *+{mark}(?:[^{mark}]|{mark}{mark})*+{mark} *+(?={edge}|$)"
        return len(re.findall(cell, text)) if mark in text else 0

    if not (singles := wrapped("'")):
        return Dialect(separator)
    opened = len(re.findall(rf"(?:^|{edge}) *+'", text))
    return Dialect(separator, "'" if singles > wrapped('"') and singles >= 0.9 * opened else '"')


def is_prose(lines: Sequence[str], dialect: Dialect) -> bool:
    """Whether these are sentences, whose commas fall where they may."""
    lines = _table_lines(lines)
    if not lines or median(len(line.split(" ")) for line in lines) < _WORDS_IN_PROSE:
        return False
    trial = _Trial(lines, dialect.separator)
    return trial.agreement < 0.6 and not any(map(reads_as_number, trial.cells))


def might_be_spaced(lines: Sequence[str], dialect: Dialect) -> bool:
    """Whether lines that make one column would all make the same number if parted at spaces."""
    lines = _table_lines(lines)
    if len(lines) < 2 or _Trial(lines, dialect.separator).width > 1:
        return False
    return _Trial(lines, SPACES).agreement == 1


def _table_lines(lines: Sequence[str]) -> list[str]:
    filled = [line for line in lines if not is_empty([line])]
    # The last of the comments at the top may be the header.
    comments = next((n for n, line in enumerate(filled) if not line.startswith("#")), 0)
    return filled[comments - 1 :] if comments > 1 else filled


def _is_spaced(trial: _Trial, suffix: str) -> bool:
    """Spaces also part words, so they need more in their favour than other separators."""
    if not trial.parts_rows or trial.agreement < 0.7:
        return False
    numbers = sum(map(reads_as_number, trial.cells))
    if suffix in (".data", ".dat", ".txt") and len(trial.rows) > 2:
        return numbers > 0 or trial.agreement == 1
    return numbers > 0 and (trial.width > 2 or numbers == len(trial.cells))


def _is_one_column_of_decimal_commas(lines: Sequence[str]) -> bool:
    return "," not in lines[0] and all(map(reads_as_number, lines[1:]))

"""Number columns, and the question whether one is on one side of a threshold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from math import floor, log10
from typing import Any, ClassVar, Literal, Self

import msgspec
import numpy as np

from core.arrays import TEXT, Floats, Ints, Mask, Texts
from core.errors import InputError
from core.language import Message, tr
from core.table.cells import GROUPED, PLAIN_NUMBER, as_meant, is_number, number_entry, tidy
from core.table.columns.base import BaseColumn, indented
from core.table.columns.categories import BLANK_CODE, CategoryColumn
from core.table.columns.cuts import Comparison, CutQuestion, Scale
from core.table.columns.spelt import SpeltColumn
from core.table.spellings import Spellings
from core.table.thresholds import threshold_between, thresholds_between
from core.words import exact, has_decimal_comma, in_full, localised, measure, quoted, rounded

# How a file wrote a column's numbers: with a unit, or with a thousands mark that is not a comma.
UnusualNotation = dict[Literal["unit", "thousands"], str]

_READ_NUMBER = r'''

def is_number(text):
    return re.fullmatch(NUMBER, text, re.ASCII) and math.isfinite(float(text))


def number(value, unit="", thousands=","):
    """The cell's number. A blank or any other text is NaN, for which <= and > are both false."""
    if value is not None and not isinstance(value, str):
        return float(value)
    text = tidy(value).replace(unit, "", 1).replace("\N{MINUS SIGN}", "-").strip()
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    for pattern in WITH_THOUSANDS:
        mark = re.fullmatch(pattern, text)
        if mark and (mark[1] == thousands or not is_number(text.replace(",", "."))):
            text = text.replace(mark[1], "")
    text = text.replace(",", ".")
    return float(text) if is_number(text) else math.nan
'''  # not a message


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberColumn(SpeltColumn):
    """Amounts, each kept both as it was typed and as a float."""

    kind: ClassVar[str] = "number"
    kind_caption = Message("number")
    kind_title = Message("Number")
    holds_amounts = True

    notation: UnusualNotation = field(default_factory=dict)

    entry = staticmethod(number_entry)

    @classmethod
    def of(cls, id: int, name: str, cells: Sequence[str] | Texts) -> Self:
        texts = np.asarray(cells, TEXT)
        return cls(id=id, name=name, cells=Spellings.of(texts), values=_parsed(texts))

    @classmethod
    def loaded(cls, id: int, name: str, cells: list[str], extras: dict[str, Any]) -> Self:
        notation = dict(extras)
        strays = set(msgspec.convert(notation.pop("strays", []), list[str]))
        numbers = ["" if cell in strays else cell for cell in cells] if strays else cells
        with np.errstate(over="ignore"):
            column = cls.of(id, name, numbers)
        if np.isfinite(column.values).sum() != len(numbers) - numbers.count(""):
            raise ValueError("cells")
        column = replace(column, cells=Spellings.of(cells)) if strays else column
        return replace(column, notation=msgspec.convert(notation, UnusualNotation))

    @property
    def extras(self) -> dict[str, Any]:
        strays = [("strays", self.stray_texts)] if self.stray_texts else []
        return dict([*self.notation.items(), *strays])

    def ordered_like(self, other: BaseColumn) -> Self:
        order = (exact(float(name)) for name in other.declared if is_number(name))
        return replace(self, declared=tuple(dict.fromkeys(order)))

    def shown(self, row: int) -> str:
        text = self.text(row)
        return text if np.isnan(self.values[row]) else localised(text)

    def all_shown(self, rows: Ints) -> list[str]:
        if not has_decimal_comma():
            return self.texts(rows)
        cells = zip(self.texts(rows), self.blanks[rows].tolist(), strict=True)
        return [text if is_blank else text.replace(".", ",") for text, is_blank in cells]

    def value(self, row: int) -> float | None:
        """A row's number, or None for a blank."""
        return None if np.isnan(self.values[row]) else float(self.values[row])

    @cached_property
    def strays(self) -> Mask:
        strays = self.blanks.copy()
        strays[self.blanks] = self.cells.are_filled(np.flatnonzero(self.blanks))
        return strays

    @cached_property
    def stray_texts(self) -> tuple[str, ...]:
        """The different texts of its `strays`, from the top."""
        return tuple(dict.fromkeys(self.texts(np.flatnonzero(self.strays))))

    def entry_reader(self) -> Callable[[str], str]:
        unit = self.notation.get("unit", "")

        def read(typed: str) -> str:
            if tidy(typed) in self.stray_texts:  # so that it can be copied, or left as it is
                return tidy(typed)
            with suppress(InputError):
                return number_entry(typed.replace(unit, "", 1))
            return number_entry(typed)

        return read

    @cached_property
    def as_categories(self) -> CategoryColumn:
        """One category for each distinct value, so 1 and 1.0 are one class."""
        return CategoryColumn(
            id=self.id,
            name=self.name,
            role=self.role,
            declared=self.declared,
            origin=self.origin,
            words=tuple(map(exact, self.ordering.levels.tolist())),
            word_of_row=np.where(self.blanks, BLANK_CODE, self.ordering.ranks).astype(np.int32),
        )

    @property
    def figures(self) -> dict[str, str]:
        filled = self.values[~self.blanks]
        # Divided first, since a sum of very large numbers would overflow.
        amounts = {
            tr("Lowest"): filled.min(),
            tr("Median"): 2 * np.median(filled / 2),
            tr("Mean"): np.sum(filled / len(filled)),
            tr("Highest"): filled.max(),
        }
        return {caption: measure(float(amount), 2) for caption, amount in amounts.items()}

    @property
    def python_reader(self) -> tuple[str, ...]:
        grouped = indented(f'r"{one.pattern}",' for one in GROUPED.values())
        patterns = f'\n\nNUMBER = r"{PLAIN_NUMBER.pattern}"\nWITH_THOUSANDS = [\n{grouped}]\n'
        return patterns, _READ_NUMBER

    @property
    def python_cell(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.notation.items())
        return f"number(row[{self.name!r}]{options})"

    @property
    def scale(self) -> NumberScale:
        return NumberScale()

    @property
    def least_step(self) -> float:
        return float(not np.any(self.ordering.levels % 1))

    def entry_near(self, place: float, pixel: float) -> str:
        places = -floor(log10(pixel))
        return in_full(float(rounded(place, min(places, 0) if self.least_step else places)))

    def question_worded(
        self, comparison: Comparison, place: float, blanks_to: int | None = None
    ) -> ThresholdQuestion:
        return ThresholdQuestion(self.id, self.name, float(place), blanks_to, comparison=comparison)

    def _cut_between(self, low: float, high: float) -> float:
        return threshold_between(low, high)

    def cuts_between(self, lows: Floats, highs: Floats) -> Floats:
        return thresholds_between(lows, highs)

    def with_cells(self, rows: Ints, entries: Sequence[str]) -> Self:
        values = self.values.copy()
        strays = {text for text in set(entries) if text and not is_number(text)}
        numbers = ["" if text in strays else text for text in entries] if strays else entries
        values[rows] = _parsed(np.asarray(numbers, TEXT))
        return replace(self, cells=self.cells.with_texts(rows, entries), values=values)


class NumberScale(Scale):
    """Numbers, which are their own places."""

    def text(self, place: float) -> str:
        return in_full(place)

    def rough_text(self, place: float) -> str:
        return measure(place)

    def cut_text(self, place: float) -> str:
        return in_full(place)

    def entry(self, place: float) -> str:
        return in_full(place)

    def read(self, typed: str) -> float:
        if number := number_entry(as_meant(typed)):
            return float(number)
        raise InputError(tr("{text} is not a number.", text=quoted(typed)))


@dataclass(frozen=True)
class ThresholdQuestion(CutQuestion):
    """How does it compare with the threshold?"""

    form = "threshold"

    threshold: float
    blanks_to: int | None = None

    def about(self, column: BaseColumn) -> Self | None:
        return replace(self, name=column.name) if isinstance(column, NumberColumn) else None

    @property
    def place(self) -> float:
        return self.threshold

    @property
    def scale(self) -> NumberScale:
        return NumberScale()

    def shortened(self, column: BaseColumn, places: int) -> Self:
        """With the fewest decimals, from `places` up, that send all the column's rows as before."""
        levels, value = column.ordering.levels, Decimal(exact(self.threshold))
        low_count = levels.searchsorted(self.last_low, "right")
        for digits in range(places, -int(value.as_tuple().exponent)):
            nearest = rounded(self.threshold, digits)
            other = nearest + Decimal(1 if nearest < value else -1).scaleb(-digits)
            for short in (replace(self, threshold=float(one)) for one in (nearest, other)):
                if levels.searchsorted(short.last_low, "right") == low_count:
                    return short
        return self

    def _json_fields(self) -> dict[str, Any]:
        return {"threshold": self.threshold, **super()._json_fields()}


def _parsed(cells: Texts) -> Floats:
    filled = cells != ""
    if filled.all():
        return cells.astype(np.float64)
    values = np.full(len(cells), np.nan)
    values[filled] = cells[filled].astype(np.float64)
    return values

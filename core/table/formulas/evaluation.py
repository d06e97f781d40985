"""Working a planned formula out, on whole columns at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.table.columns import CategoryColumn, Column
from core.table.columns.categories import BLANK_CODE
from core.table.formula_sort import Sort
from core.table.formulas.answers import has_answer
from core.table.formulas.precision import added, rounded, tidied
from core.table.formulas.terms import NO_AND_YES, SECONDS_IN_A_DAY, TRUTH_OF, Term

_SECONDS_IN_AN_HOUR = 3_600
_THURSDAY = 4  # the weekday of 1 January 1970


class Words(NamedTuple):
    """A text for each row."""

    words: Sequence[str]  # all different
    word_of_row: Ints  # BLANK_CODE for a blank

    def mapped(self, number_of: Callable[[str], float]) -> Floats:
        """A number for each row, from one call for each distinct text."""
        return np.array([*map(number_of, self.words), np.nan])[self.word_of_row]


class Result(NamedTuple):
    """A value for each row."""

    values: Floats | Words
    is_impossible: Mask  # rows that are blank for want of an answer, such as log(0)

    @property
    def blanks(self) -> Mask:
        """Which rows are blank, for any reason."""
        if isinstance(self.values, Words):
            return np.asarray(self.values.word_of_row == BLANK_CODE)
        return np.isnan(self.values)


def evaluate(term: Term, columns: Mapping[int, Column], rows: int) -> Result:
    """The term's value in each row. `columns` are by id."""
    none = np.zeros(rows, np.bool_)

    def result(term: Term) -> Result:
        parts = list(map(result, term.parts))
        match term.operation, term.constants:
            case "column", [id]:
                return Result(_cells(columns[id]), none)
            case "number", [number]:
                return Result(np.full(rows, number), none)
            case "text", [text]:
                words = [text] if text else []
                return Result(Words(words, np.full(rows, 0 if text else BLANK_CODE)), none)
            case "isblank", _:
                return Result(parts[0].blanks.astype(np.float64), none)
            case "if" | "if_text", _:
                return _chosen(*parts)
        return _applied(term, parts)

    with np.errstate(all="ignore"):
        return result(term)


def _cells(column: Column) -> Floats | Words:
    if isinstance(column, CategoryColumn):
        return Words(column.words, column.word_of_row)
    return column.values


def _applied(term: Term, parts: list[Result]) -> Result:
    """A blank gives a blank, and so does whatever has no finite answer."""
    values = _OPERATIONS[term.operation](*(part.values for part in parts), *term.constants)
    blank, impossible = _any(p.blanks for p in parts), _any(p.is_impossible for p in parts)
    if term.sort is Sort.TEXT:
        return Result(
            Words(values.words, np.where(blank, BLANK_CODE, values.word_of_row)), impossible
        )
    is_finite = np.isfinite(values)
    return Result(np.where(is_finite & ~blank, values, np.nan), impossible | ~(is_finite | blank))


def _any(masks: Iterable[Mask]) -> Mask:
    return reduce(np.logical_or, masks)


def _chosen(asked: Result, if_yes: Result, if_no: Result) -> Result:
    """The value that a row does not choose has no say, even if it is blank."""
    chooses = [asked.values == 1, asked.values == 0]
    impossible = np.select(
        chooses, [if_yes.is_impossible, if_no.is_impossible], asked.is_impossible
    )
    if isinstance(if_yes.values, Words) and isinstance(if_no.values, Words):
        words, *codes = _together(if_yes.values, if_no.values)
        return Result(Words(words, np.select(chooses, codes, BLANK_CODE)), impossible)
    numbers = [np.asarray(if_yes.values), np.asarray(if_no.values)]
    return Result(np.select(chooses, numbers, np.nan), impossible)


def _together(first: Words, second: Words) -> tuple[list[str], Ints, Ints]:
    """The words of both, and the rows of each as places among those."""
    place_of = {word: place for place, word in enumerate(first.words)}
    places = [place_of.setdefault(word, len(place_of)) for word in second.words]
    return list(place_of), first.word_of_row, np.array([*places, BLANK_CODE])[second.word_of_row]


def _compared(compare: np.ufunc, first: Floats, second: Floats) -> Any:
    return compare(tidied(first), tidied(second))


def _ranks(texts: Words, order: Sequence[str]) -> Floats:
    rank_of = {name: rank for rank, name in enumerate(order)}
    return texts.mapped(lambda word: rank_of.get(word, np.nan))


def _months(seconds: Floats) -> Ints:
    """Since the start of 1970."""
    moments = np.nan_to_num(np.floor(seconds)).astype(np.int64).astype("datetime64[s]")
    return moments.astype("datetime64[M]").astype(np.int64)


_COMPARISONS = {"=": np.equal, "<": np.less, ">": np.greater}
_COMPARISONS |= {"<>": np.not_equal, ">=": np.greater_equal, "<=": np.less_equal}

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": added,
    "-": lambda first, second: added(first, -second),
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    **{sign: partial(_compared, compare) for sign, compare in _COMPARISONS.items()},
    "and": np.minimum,
    "or": np.maximum,
    "not": lambda truth: 1 - truth,
    "log": np.log,
    "log10": np.log10,
    "log2": np.log2,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "round": rounded,
    "min": lambda *numbers: reduce(np.minimum, numbers),
    "max": lambda *numbers: reduce(np.maximum, numbers),
    "tidied": tidied,
    "cut": lambda x, edges, names: Words(names, tidied(np.array(edges)).searchsorted(tidied(x))),
    # Text
    "same": lambda first, second: np.equal(*_together(first, second)[1:]),
    "rank": _ranks,
    "contains": lambda texts, *wanted: texts.mapped(lambda cell: has_answer(cell, *wanted)),
    "truth": lambda number: np.where((number == 0) | (number == 1), number, np.nan),
    "truth_of_text": lambda texts: texts.mapped(lambda word: TRUTH_OF.get(word.lower(), np.nan)),
    "no_or_yes": lambda truth: Words(NO_AND_YES, (truth == 1).astype(np.int32)),
    # Dates and times
    "year": lambda seconds: 1970 + _months(seconds) // 12,
    "month": lambda seconds: 1 + _months(seconds) % 12,
    "weekday": lambda seconds: (seconds // SECONDS_IN_A_DAY + _THURSDAY - 1) % 7 + 1,
    "hour": lambda seconds: seconds % SECONDS_IN_A_DAY // _SECONDS_IN_AN_HOUR,
    "day": lambda seconds: seconds // SECONDS_IN_A_DAY,
    "since": lambda seconds, start: (seconds - start) % SECONDS_IN_A_DAY,
    "days_between": lambda later, earlier: (later - earlier) / SECONDS_IN_A_DAY,
    "hours_between": lambda to, since: (to - since) % SECONDS_IN_A_DAY / _SECONDS_IN_AN_HOUR,
}

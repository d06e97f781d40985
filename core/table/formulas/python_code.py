"""Computed columns in exported Python: each operation of a formula, for one row.

These must agree with `evaluation.py`. Users' text enters only through `repr`.
"""

from collections.abc import Iterator, Sequence
from math import isnan

from core.table.columns import Column
from core.table.formula_sort import Sort
from core.table.formulas.precision import DIGITS, DIGITS_OF_A_SUM, MOST_PLACES
from core.table.formulas.terms import NO_AND_YES, TRUTH_OF, Term
from core.table.formulas.upkeep import Workings

_ALWAYS = f'''

# Formulas, worked out as Leafwise does. A blank is None or NaN.


def is_blank(value):
    return value is None or value != value


def on_cells(function):
    """A blank gives a blank, and so does whatever has no finite answer."""

    def guarded(*values):
        try:
            result = math.nan if any(map(is_blank, values)) else function(*values)
        except (ArithmeticError, ValueError):
            return math.nan
        return result if isinstance(result, str) or math.isfinite(result) else math.nan

    return guarded


def choose(condition, if_yes, if_no):
    return math.nan if is_blank(condition) else if_yes if condition else if_no


def to_digits(value, size, digits):
    exponent = math.floor(math.log10(size or 1))
    scale = float(10 ** min(max(digits - 1 - exponent, 0), {MOST_PLACES}))
    return round(value * scale) / scale


@on_cells
def tidied(x):
    """Without the noise of floats, so that 0.1 + 0.2 is 0.3."""
    return to_digits(x, abs(x), {DIGITS})


@on_cells
def add(x, y):
    larger = max(abs(x), abs(y))
    return to_digits(x + y, larger, {DIGITS_OF_A_SUM}) if abs(x + y) < larger / 8 else x + y
'''

_DAY_OF = "(datetime.date(1970, 1, 1) + datetime.timedelta(x // DAY))"
_ROUNDED = """up, down = 10.0 ** max(places, 0), 10.0 ** max(-places, 0)
    return math.copysign(math.floor(tidied(abs(x) * up / down) + 0.5), x) * down / up"""
_CONTAINS = """if separator:  # only a whole answer counts
        text, word = (
            separator.join(["", *map(str.strip, one.split(separator)), ""]) for one in (text, word)
        )
    return word.casefold() in text.casefold()"""
_CALLS = {"+": "add", "if": "choose", "if_text": "choose", "isblank": "is_blank"}
# The signature of each other operation's function, and what it returns or else its whole body.
_DEFINITIONS = {
    "-": ("subtract(x, y)", "add(x, -y)"),
    "*": ("multiply(x, y)", "x * y"),
    "/": ("divide(x, y)", "x / y"),
    "^": ("power(x, y)", "math.pow(x, y)"),
    "=": ("equal(x, y)", "tidied(x) == tidied(y)"),
    "<>": ("unequal(x, y)", "tidied(x) != tidied(y)"),
    "<": ("below(x, y)", "tidied(x) < tidied(y)"),
    "<=": ("at_most(x, y)", "tidied(x) <= tidied(y)"),
    ">": ("above(x, y)", "tidied(x) > tidied(y)"),
    ">=": ("at_least(x, y)", "tidied(x) >= tidied(y)"),
    "and": ("both(x, y)", "x and y"),
    "or": ("either(x, y)", "x or y"),
    "not": ("opposite(x)", "not x"),
    **{name: (f"{name}(x)", f"math.{name}(x)") for name in ("log", "log10", "log2", "exp", "sqrt")},
    "abs": ("absolute(x)", "abs(x)"),
    "round": ("rounded(x, places)", _ROUNDED),
    "min": ("smallest(*numbers)", "min(numbers)"),
    "max": ("largest(*numbers)", "max(numbers)"),
    "cut": ("cut(x, edges, names)", "names[sum(tidied(x) > tidied(edge) for edge in edges)]"),
    "same": ("same(text, other)", "text == other"),
    "rank": ("rank(text, order)", "order.index(text)"),
    "contains": ("contains(text, word, separator)", _CONTAINS),
    "truth": ("truth(x)", "(0, 1).index(x)"),
    "truth_of_text": ("truth_of(text)", f"{TRUTH_OF!r}.get(text.lower(), math.nan)"),
    "no_or_yes": ("no_or_yes(x)", f"{NO_AND_YES!r}[int(x)]"),
    "spelled": ("spelled(x)", "repr(x + 0.0).removesuffix('.0')"),
    "year": ("year(x)", f"{_DAY_OF}.year"),
    "month": ("month(x)", f"{_DAY_OF}.month"),
    "weekday": ("weekday(x)", f"{_DAY_OF}.isoweekday()"),
    "hour": ("hour(x)", "x % DAY // 3600"),
    "day": ("whole_days(x)", "x // DAY"),
    "since": ("since(x, start)", "(x - start) % DAY"),
    "days_between": ("days_between(x, y)", "(x - y) / DAY"),
    "hours_between": ("hours_between(x, y)", "(x - y) % DAY / 3600"),
}


def formula_lines(workings: Workings, needed: Sequence[Column]) -> Iterator[str]:
    """Lines that put the needed computed columns in `row`."""
    by_id = {column.id: column for column in needed}

    def code(term: Term) -> str:
        match term.operation, term.constants:
            case "column", [id]:
                return by_id[id].python_cell
            case "number", [number]:
                return "math.nan" if isnan(number) else repr(number)
            case "text", [text]:
                return repr(text or None)
        name = _CALLS.get(term.operation, term.operation)
        if term.operation in _DEFINITIONS:
            name = _DEFINITIONS[term.operation][0].partition("(")[0]
        return f"{name}({', '.join([*map(code, term.parts), *map(repr, term.constants)])})"

    for column, term in _terms(workings, needed):
        yield f"# {column.origin.formula!r}"
        yield f"row[{column.name!r}] = {code(term)}"


def formula_functions(workings: Workings, needed: Sequence[Column]) -> str:
    """The functions that `formula_lines` call; nothing if no needed column is computed."""
    used = {part.operation for _, term in _terms(workings, needed) for part in term.walk()}
    definitions = [
        _definition(signature, result)
        for operation, (signature, result) in _DEFINITIONS.items()
        if operation in used
    ]
    return "".join([_ALWAYS, *definitions]) if used else ""


def _definition(signature: str, result: str) -> str:
    body = result if "\n" in result else f"return {result}"
    return f"\n\n@on_cells\ndef {signature}:\n    {body}\n"


def _terms(workings: Workings, needed: Sequence[Column]) -> Iterator[tuple[Column, Term]]:
    """Each computed column with what fills it, after those that it uses."""
    for working in workings.values():
        if working.column in needed:
            term = working.term or Term("text", Sort.TEXT, constants=("",))
            if term.sort is Sort.NUMBER and not working.column.holds_amounts:
                term = Term("spelled", Sort.TEXT, (term,))
            yield working.column, term

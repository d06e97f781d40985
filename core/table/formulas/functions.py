"""The functions that a formula can call: how each is written, and what it does."""

from math import inf
from typing import NamedTuple

from core.language import Message


class Function(NamedTuple):
    """A function's example and meaning, and how many arguments it takes."""

    example: str
    meaning: Message
    fewest: int = 1
    most: float = 1


FUNCTIONS = {
    "if": Function('if(x > 8, "high", "low")', Message("One value or the other"), 3, 3),
    "log": Function("log(x)", Message("Natural logarithm")),
    "log10": Function("log10(x)", Message("Logarithm to base 10")),
    "log2": Function("log2(x)", Message("Logarithm to base 2")),
    "exp": Function("exp(x)", Message("The number e to this power")),
    "sqrt": Function("sqrt(x)", Message("Square root")),
    "abs": Function("abs(x)", Message("Without its sign")),
    "round": Function("round(x, 1)", Message("Rounded, to this many decimals or none"), 1, 2),
    "min": Function("min(x, y)", Message("The smallest in the row"), 2, inf),
    "max": Function("max(x, y)", Message("The largest in the row"), 2, inf),
    "cut": Function("cut(x, 10, 20)", Message("Ordered groups, parted at these numbers"), 2, inf),
    "contains": Function('contains(x, "word")', Message("Whether the text has this in it"), 2, 3),
    "isblank": Function("isblank(x)", Message("Whether the cell is blank")),
    "year": Function("year(x)", Message("A date's year")),
    "month": Function("month(x)", Message("A date's month, from 1 to 12")),
    "weekday": Function("weekday(x)", Message("From 1 for Monday to 7 for Sunday")),
    "hour": Function("hour(x)", Message("The hour, from 0 to 23")),
}

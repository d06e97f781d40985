"""How numbers and lists are written, the same way everywhere."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from core.language import language, tr

_AS_IN_SCHOOL = Context(prec=400, rounding=ROUND_HALF_UP)


def exact(value: float) -> str:
    """The shortest text that reads back as this very number: 3, 0.4, 1e-07."""
    return repr(float(value) + 0.0).removesuffix(".0")


def decimals(value: float | Fraction, places: int = 4) -> str:
    """Fixed decimals, with halves rounded up as a pencil does: 1/32 is 0.0313."""
    # Fifteen digits drop the float's noise, which could tip an exact half either way.
    rounded = _AS_IN_SCHOOL.quantize(Decimal(f"{float(value):.15g}"), Decimal(1).scaleb(-places))
    return f"{rounded if rounded else abs(rounded):f}"


def measure(value: float | Fraction, places: int = 4) -> str:
    """A quantity in the data's own units, which may be far too small or large for `decimals`."""
    if value and not 10 ** (1 - places) <= abs(float(value)) < 1e15:
        return f"{float(value):.{max(places, 3)}g}"
    return decimals(value, places).rstrip("0").removesuffix(".")


def percent(share: float, places: int = 0) -> str:
    return f"{decimals(share * 100, places)}%"


def day_and_time(moment: datetime) -> str:
    """2 January at 17:05."""
    from babel import dates  # slow to import, and seldom needed

    locale = language().locale
    day = dates.format_skeleton("MMMMd", moment, locale=locale)
    return tr("{day} at {time}", day=day, time=dates.format_time(moment, "short", locale=locale))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """ "A, B and C", or "A, B and 7 more" past `most` items."""
    shown = list(items[:most])
    if len(shown) < len(items):
        shown.append(f"{len(items) - len(shown):,} more")
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}"


def vector(items: Iterable[object]) -> str:
    return f"({', '.join(map(str, items))})"


def sentence(text: str) -> str:
    return text if text.endswith(("?", ".", "!")) else f"{text}."


def quoted(text: str, most: int = 40) -> str:
    """Users' text inside a message, cut short so that it cannot swamp it."""
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def one_line(text: str) -> str:
    return " ".join(text.splitlines())

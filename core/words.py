"""How numbers, lists and dates are written: the same way everywhere, and as the locale has them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Literal

from babel.lists import format_list

from core.language import language, tr, tr_n

_AS_IN_SCHOOL = Context(prec=400, rounding=ROUND_HALF_UP)
_NOISE = 1e-12  # what adding up floats may leave of a share that is exactly 0 or 1

# For cells, files and other programs


def exact(value: float) -> str:
    """The shortest text that Python reads back as this very number: 3, 0.4, 1e-07."""
    return repr(float(value) + 0.0).removesuffix(".0")


def rounded(value: float | Fraction, places: int) -> Decimal:
    """With halves rounded up, as a pencil does: 1/32 to four places is 0.0313."""
    # Fifteen digits drop the float's noise, which could tip an exact half either way.
    number = _AS_IN_SCHOOL.quantize(Decimal(f"{float(value):.15g}"), Decimal(1).scaleb(-places))
    return number or abs(number)


# For readers


def in_full(value: float) -> str:
    """Every digit of a number, such as a threshold."""
    return localised(exact(value))


def exactly(value: Fraction) -> str:
    """A decimal if a short one is exact, or else a fraction."""
    return in_full(float(value)) if (value * 10**6).denominator == 1 else str(value)


def decimals(value: float | Fraction, places: int = 4) -> str:
    """Always this many decimals."""
    return localised(f"{rounded(value, places):f}")


def measure(value: float | Fraction, places: int = 4) -> str:
    """A quantity in the data's own units, which may be far too small or large for `decimals`."""
    if value and not 10 ** (1 - places) <= abs(float(value)) < 1e15:
        return localised(f"{float(value):.{max(places, 3)}g}")
    return localised(f"{rounded(value, places):f}".rstrip("0").removesuffix("."))


def percent(share: float, places: int = 0) -> str:
    """0.25 as 25%. Only all is 100% and only none is 0%, so 275/276 is 99.6%."""
    is_between = _NOISE < share < 1 - _NOISE
    for own in (places, places + 1):
        if not is_between or 0 < rounded(share * 100, own) < 100:
            return with_percent_sign(decimals(share * 100, own))
    sign, bound = ("<", 10**-own) if share < 0.5 else (">", 100 - 10**-own)
    return sign + with_percent_sign(decimals(bound, own))


def with_percent_sign(number: str) -> str:
    """Spaced from the number, in the locales that space it."""
    return f"{number}{language().locale.percent_formats[None].suffix[0]}"


def localised(number: str) -> str:
    """A number as Python spells it, with the locale's marks instead."""
    return number.translate(language().number_marks)


def has_decimal_comma() -> bool:
    return localised(".") == ","


def node_name(node: int) -> str:
    """Nodes are indexed from 0, and shown from #1."""
    return f"#{node + 1}"


def date_and_time(moment: datetime) -> str:
    """2 January 2027 at 17:05."""
    return _moment(moment, "yMMMMd")


def day_and_time(moment: datetime) -> str:
    """2 January at 17:05."""
    return _moment(moment, "MMMMd")


def _moment(moment: datetime, skeleton: str) -> str:
    from babel import dates  # slow to import, and seldom needed

    locale = language().locale
    day = dates.format_skeleton(skeleton, moment, locale=locale)
    return tr("{day} at {time}", day=day, time=dates.format_time(moment, "short", locale=locale))


def moment_text(moment: datetime, *, day: str, time: str) -> str:
    """28 Apr 2026, 21:30. Each part is given as a CLDR skeleton, or left empty."""
    from babel import dates  # slow to import, and seldom needed

    locale = language().locale
    parts = [dates.format_skeleton(one, moment, locale=locale) for one in (day, time) if one]
    return parts[0] if len(parts) == 1 else tr("{day}, {time}", day=parts[0], time=parts[1])


def listed(items: Sequence[str], most: int | None = None) -> str:
    """As in "A, B and C", or "A, B and 7 more" past `most` items."""
    shown = list(items[:most])
    if rest := len(items) - len(shown):
        shown.append(tr_n("{count} more", "{count} more", rest))
    return _joined(shown, "standard")


def any_of(items: Sequence[str]) -> str:
    """As in "A, B or C"."""
    return _joined(items, "or")


def all_of(conditions: Sequence[str]) -> str:
    """As in "A and B and C", which is how a rule's conditions read."""
    return listed(["", ""]).join(conditions)


def _joined(items: Sequence[str], style: Literal["standard", "or"]) -> str:
    return format_list(items, style, language().locale)


def in_a_row(items: Iterable[object]) -> str:
    """With commas between, or semicolons where a comma is the decimal mark."""
    return ("; " if has_decimal_comma() else ", ").join(map(str, items))


def vector(items: Iterable[object]) -> str:
    """As in "(0.25, 0.75)"."""
    return f"({in_a_row(items)})"


def sentence(text: str) -> str:
    """With a full stop, unless it ends in a mark already, as a question in it may."""
    return text if text.endswith(("?", ".", "!")) else f"{text}."


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(filter(None, parts))


def quoted(text: str, most: int | None = 40) -> str:
    """Users' text inside a message, cut short so that it cannot swamp it."""
    is_whole = most is None or len(text) <= most
    return tr("“{text}”", text=text if is_whole else f"{text[:most][:-1]}…")


def one_line(text: str) -> str:
    """With spaces for its line breaks."""
    return " ".join(text.splitlines())

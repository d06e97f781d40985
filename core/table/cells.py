"""What the text of one cell means."""

import math
import re
import unicodedata

from core.errors import InputError
from core.language import tr
from core.words import quoted

# Both sets are in lower case; markers match in any case.
BLANK_ANYWHERE = frozenset(
    {"", "?", "nan", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
    | {"#spill!", "#calc!", "#error!"}
)
BLANK_IN_NUMBERS = frozenset({"na", "n/a", "null"})

PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
GROUPED = {
    decimal: re.compile(
        rf"[+-]?[1-9]\d{{0,2}}([{marks} '’\xa0\u202f])\d{{3}}(?:\1\d{{3}})*(?:[{decimal}]\d*)?"
    )
    for decimal, marks in ((".", ","), (",", "."))
}
_DIGITS = re.compile(r"[0-9]+")


def tidy(text: str) -> str:
    """Without stray spaces, and with accents in one Unicode form."""
    return unicodedata.normalize("NFC", text.strip())


def is_number(text: str) -> bool:
    """Whether it is a finite number, spelled with a point and no thousands marks."""
    return PLAIN_NUMBER.fullmatch(text) is not None and math.isfinite(float(text))


def plain_number(text: str, decimal: str) -> str | None:
    """The number spelled with a point and no thousands marks, if it is one with this mark."""
    text = text.replace("\N{MINUS SIGN}", "-")
    if grouped := GROUPED[decimal].fullmatch(text):
        text = text.replace(grouped[1], "")
    elif decimal == "," and "." in text:
        return None
    text = text.replace(decimal, ".")
    return text if is_number(text) else None


def category_entry(typed: str) -> str:
    """What a category cell holds once this is typed into it; empty for a blank."""
    text = tidy(typed)
    return "" if text.lower() in BLANK_ANYWHERE else text


def number_entry(typed: str) -> str:
    """What a number cell holds once this is typed into it; empty for a blank."""
    text = category_entry(typed)
    if not text or text.lower() in BLANK_IN_NUMBERS:
        return ""
    if is_number(text):
        return text
    with_point, with_comma = plain_number(text, "."), plain_number(text, ",")
    if with_point and with_comma and with_point != with_comma and "," in text:
        raise InputError(
            tr(
                "{text} could be {one} or {other}; type one of those.",
                text=quoted(text),
                one=with_point,
                other=with_comma,
            )
        )
    if number := with_point or with_comma:
        return number
    raise InputError(tr("{text} is not a number.", text=quoted(text)))


def natural_key(text: str) -> tuple[bool, float, str, str]:
    """Numbers by value and first, then text without regard to case ("Class 2" < "class 10")."""
    if is_number(text):
        return False, float(text), "", text
    return True, 0.0, _DIGITS.sub(_comparable_digits, text.casefold()), text


def _comparable_digits(run: re.Match[str]) -> str:
    digits = run[0].lstrip("0")
    return f"\x01{chr(len(digits) + 1)}{digits}"

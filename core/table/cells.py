"""What the text of one cell means."""

import math
import re
import unicodedata
from collections.abc import Sequence

from core.errors import InputError
from core.language import tr
from core.words import has_decimal_comma, localised, quoted

# Both sets are in lower case; markers match in any case.
BLANK_ANYWHERE = frozenset(
    {"", "?", "nan", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
    | {"#spill!", "#calc!", "#error!"}
)
BLANK_IN_NUMBERS = frozenset({"na", "n/a", "null"})
DASHES = frozenset("-–.")  # blank in a number column, and nowhere else
# A spreadsheet's error in any language, if it is in capitals: #WERT!, #¿NOMBRE?, #Н/Д, #NV.
ERROR_VALUE = re.compile(r"#(?:[¡¿]?[^\W\d][\w/. ]+[!?]|[^\W\d]/[^\W\d]|N[VDB])")
CURRENCIES = "$€£¥₹₽₩₺"

PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
GROUPED = {
    decimal: re.compile(
        rf"[+-]?[1-9]\d{{0,2}}([{marks} '’\xa0\u202f])\d{{3}}(?:\1\d{{3}})*(?:[{decimal}]\d*)?"
    )
    for decimal, marks in ((".", ","), (",", "."))
}
_DIGITS = re.compile(r"[0-9]+")
_EITHER_POINT = re.compile(r"[-−]?(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,]|[eE][+-]?\d)")
_DECIMAL_POINT = re.compile(r"\.(?:\d\d?(?!\d)|\d{4})|(?:\b0|\d{4})\.\d")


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
    is_error = text[:1] == "#" and text.isupper() and ERROR_VALUE.fullmatch(text)
    return "" if is_error or text.lower() in BLANK_ANYWHERE else text


def is_blank_number(entry: str) -> bool:
    """Whether a number column takes this `category_entry` for a blank."""
    return not entry or entry in DASHES or entry.lower() in BLANK_IN_NUMBERS


def loosely(word: str) -> str:
    """The word in the form that it shares with lookalikes, as "yes" does with "Yes."."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".")


def number_entry(typed: str) -> str:
    """What a number cell holds once this is typed into it; empty for a blank."""
    text = category_entry(typed)
    if is_blank_number(text):
        return ""
    if is_number(text):
        return text
    with_point, with_comma = plain_number(text, "."), plain_number(text, ",")
    if with_comma and has_decimal_comma():
        return with_comma
    if with_point and with_comma and with_point != with_comma and "," in text:
        raise InputError(could_be_either(text, with_point, with_comma))
    if number := with_point or with_comma:
        return number
    raise InputError(tr("{text} is not a number.", text=quoted(text)))


def doubtful_point(typed: Sequence[str]) -> tuple[int, str] | None:
    """The place of the first number whose point may mark thousands, and what to say of it.

    Where decimals take a comma, 50.000 is such a one, unless another's point can only be decimal.
    """
    if not has_decimal_comma() or _DECIMAL_POINT.search("\n".join(typed)):
        return None
    for place, text in enumerate(typed):
        if found := _EITHER_POINT.search(text):
            return place, could_be_either(
                tidy(text), found[0].replace(".", ""), localised(found[0])
            )
    return None


def as_meant(typed: str) -> str:
    """A number that a person has typed, as it is. Raises InputError for a `doubtful_point`."""
    for part in typed.split("/"):
        if doubt := doubtful_point([part]):
            raise InputError(doubt[1])
    return typed


def could_be_either(text: str, one: str, other: str) -> str:
    """The message for a typed number that has two readings."""
    return tr(
        "{text} could be {one} or {other}; type one of those.",
        text=quoted(text),
        one=one,
        other=other,
    )


def natural_key(text: str) -> tuple[bool, float, str, str]:
    """Numbers by value and first, then text without regard to case ("Class 2" < "class 10")."""
    if is_number(text):
        return False, float(text), "", text
    return True, 0.0, _DIGITS.sub(_comparable_digits, text.casefold()), text


def _comparable_digits(run: re.Match[str]) -> str:
    digits = run[0].lstrip("0")
    return f"\x01{chr(len(digits) + 1)}{digits}"

"""The language in force, and the gettext messages that every sentence is made from.

A message is one whole sentence or caption, with named slots: `tr("Delete {name}", name=name)`.
It is never built from parts, since other languages order and inflect them differently.
"""

import gettext
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

from babel import Locale


@dataclass(frozen=True)
class Language:
    """A catalogue of messages, and the locale that numbers, lists and dates follow."""

    locale_name: str
    catalogue: gettext.NullTranslations

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.locale_name)

    @cached_property
    def number_marks(self) -> dict[int, str]:
        """For `str.translate`: from Python's thousands and decimal marks to the locale's."""
        symbols = self.locale.number_symbols["latn"]
        return {ord(","): symbols["group"], ord("."): symbols["decimal"]}


ENGLISH = Language("en_GB", gettext.NullTranslations())
_in_force = [ENGLISH]


def language() -> Language:
    return _in_force[0]


def use_language(chosen: Language) -> None:
    """Call it before anything is worded: what is already on show is not worded again."""
    _in_force[0] = chosen


def whole(number: int | Integral) -> str:
    """A whole number, with its thousands marked: 2,201."""
    return f"{number:,}".translate(language().number_marks)


def translated(text: str) -> str:
    """A message that is written outside the source, such as a sample's title."""
    return text and language().catalogue.gettext(text)  # gettext gives its header for ""


def tr(message: str, /, **slots: object) -> str:
    """The message in the language in force. A whole number in a slot is written by `whole`."""
    return _filled(language().catalogue.gettext(message), slots)


def tr_n(singular: str, plural: str, count: int, /, **slots: object) -> str:
    """`tr` for a message whose form depends on a number, which fills the slot `{count}`."""
    message = language().catalogue.ngettext(singular, plural, int(count))
    return _filled(message, {"count": count, **slots})


@dataclass(frozen=True)
class Message:
    """A message kept in a constant, before a language is chosen. Call it to word it."""

    english: str

    def __call__(self, **slots: object) -> str:
        return tr(self.english, **slots)


def _filled(message: str, slots: dict[str, object]) -> str:
    if not slots:
        return message
    for name, value in slots.items():
        if not isinstance(value, str) and isinstance(value, Integral):  # the second test is slow
            slots[name] = whole(value)
    return message.format_map(slots)

"""The language in force, and the gettext messages that every sentence is made from.

A message is one whole sentence or caption, with named slots: `tr("Delete {name}", name=name)`.
It is never built from parts, since other languages order and inflect them differently.
"""

import gettext
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property
from numbers import Integral
from typing import TypeVar

from babel import Locale

from core import catalogues
from core.errors import InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Language:
    """A catalogue of messages, and the locale that numbers, lists and dates follow."""

    locale_name: str
    catalogue: gettext.NullTranslations

    @property
    def code(self) -> str:
        """As in "en" or "de": what files record, and what `speaking` takes."""
        return "en" if self.locale_name == "en_GB" else self.locale_name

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
_spoken: ContextVar[Language | None] = ContextVar("spoken", default=None)


def language() -> Language:
    return _spoken.get() or _in_force[0]


def use_language(chosen: Language) -> None:
    """For the whole program. What is already on show is not worded again."""
    _in_force[0] = chosen


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Within the block, this thread alone words things in another language.

    Work that it hands to the window's runner does too. A generator must not yield in the block.
    """
    token = _spoken.set(language() if code == language().code else language_of(code))
    try:
        yield
    finally:
        _spoken.reset(token)


def in_english(write: Callable[[], str]) -> str:
    """Code, which is the same in every language. A refusal is still in the language in force."""
    with suppress(InputError), speaking(ENGLISH.code):
        return write()
    return write()


def in_every_language(word: Callable[[], T]) -> list[T]:
    """For knowing a name again that Leafwise may have made up under another language."""
    found = [word()]
    for code in language_codes():
        with speaking(code):
            found.append(word())
    return found


def language_codes() -> list[str]:
    """English, and every language that has a catalogue."""
    return [ENGLISH.code, *catalogues.codes()]


@cache
def language_of(code: str) -> Language:
    """English if there is no such catalogue: a file may come from a copy with more languages."""
    if code not in catalogues.codes():
        return ENGLISH
    return Language(code, catalogues.Catalogue(catalogues.FOLDER / f"{code}.po"))


def language_name(code: str) -> str:
    """What its own speakers call it."""
    own = Locale.parse(code).get_display_name() or code
    return own[0].upper() + own[1:]


def closest_code(wanted: Iterable[str]) -> str:
    """The first that Leafwise speaks of a system's languages, such as "de-AT"; or English."""
    known = language_codes()
    names = (name.replace("-", "_") for name in wanted)
    codes = (code for name in names for code in (name, name.partition("_")[0]))
    return next((code for code in codes if code in known), ENGLISH.code)


def whole(number: int | Integral) -> str:
    """A whole number, with its thousands marked: 2,201."""
    return f"{number:,}".translate(language().number_marks)


def translated(text: str, sense: str = "") -> str:
    """A message that is written outside the source, such as a sample's title."""
    if sense:
        return language().catalogue.pgettext(sense, text)
    return text and language().catalogue.gettext(text)  # gettext gives its header for ""


def tr(message: str, /, **slots: object) -> str:
    """The message in the language in force. A whole number in a slot is written by `whole`."""
    return _filled(language().catalogue.gettext(message), slots)


def tr_as(sense: str, message: str, /, **slots: object) -> str:
    """`tr` for English that has several senses, each translated apart: `tr_as("verb", "Split")`."""
    return _filled(language().catalogue.pgettext(sense, message), slots)


def tr_n(singular: str, plural: str, count: int, /, **slots: object) -> str:
    """`tr` for a message whose form depends on a number, which fills the slot `{count}`."""
    message = language().catalogue.ngettext(singular, plural, int(count))
    return _filled(message, {"count": count, **slots})


@dataclass(frozen=True)
class Message:
    """A message kept in a constant, before a language is chosen. Call it to word it."""

    english: str
    sense: str = ""  # as for `tr_as`

    def __call__(self, **slots: object) -> str:
        return tr_as(self.sense, self.english, **slots) if self.sense else tr(self.english, **slots)


def _filled(message: str, slots: dict[str, object]) -> str:
    if not slots:
        return message
    for name, value in slots.items():
        if not isinstance(value, str) and isinstance(value, (int, Integral)):  # the last is slow
            slots[name] = whole(value)
    return message.format_map(slots)

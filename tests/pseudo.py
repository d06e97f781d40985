"""A made-up language with no plain letter in it, and 40% longer than English."""

import gettext
import math
import re
import string
from contextlib import contextmanager

from core.language import ENGLISH, Language, language_codes, language_name, use_language

_ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçđéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĐÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ"
)
_SLOT = re.compile(r"(\{[^{}]*\}|%\(\w+\)[sr]|%[sr])")
_WORD = re.compile(r"[A-Za-z]+")
_LINK = re.compile(r"https?://\S+")
_PLAIN_WORD = re.compile(r"(?<![^\W\d_])(?<!…)[A-Za-z]{2,}(?![^\W\d_]|…)")
# The same in any language: names, keys, file types and the symbols of formulas.
UNIVERSAL = set(
    "Leafwise leafwise Python Mermaid Graphviz Excel PDF PNG SVG CSV JSON log ln "  # noqa: SIM905
    "Ctrl Shift Alt Meta Del Ins Esc Tab Space Return Enter Backspace PgUp PgDown "
    "Left Right Up Down Home End Menu".split()
) | set(map(language_name, language_codes()))


def _stretched(word):
    return word[0] + word[0][-1] * math.ceil(len(word[0]) / 2)


def pseudo(message):
    parts = _SLOT.split(message)
    parts[::2] = [_WORD.sub(_stretched, part).translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts)


class _Catalogue(gettext.NullTranslations):
    def gettext(self, message):
        return pseudo(message)

    def pgettext(self, sense, message):
        return pseudo(message)

    def ngettext(self, singular, plural, count):
        return pseudo(super().ngettext(singular, plural, count))


@contextmanager
def speaking_it():
    """In a locale whose own words, such as months and "and", have no plain letter either."""
    use_language(Language("ru", _Catalogue()))
    try:
        yield
    finally:
        use_language(ENGLISH)


def words_in(*texts):
    return set(_PLAIN_WORD.findall(_LINK.sub("", "\n".join(texts).replace("\u200b", ""))))


def words_of(document):
    """The user's own, which no language changes."""
    table = document.table
    texts = {text for column in table.columns for text in (column.name, *column.texts())}
    return words_in(document.title, *texts)


def untranslated(texts, allowed=()):
    """The texts that have a plain word in them which is not allowed."""
    return sorted({text for text in texts if words_in(text) - UNIVERSAL - set(allowed)})

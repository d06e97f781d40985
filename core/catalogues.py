"""Reads the translations in resources/locale/CODE.po.

They are read as they are, so there is no compiled copy to go stale. Babel's reader would add a
third of a second to every launch, and this one adds a hundredth or two.
"""

import gettext
import re
from pathlib import Path

from core.places import RESOURCES

FOLDER = RESOURCES / "locale"
_LINE = re.compile(r'^(msg\w+)?(?:\[\d+\])?[ \t]*"(.*)"[ \t]*$|^#,.*\bfuzzy\b', re.MULTILINE)
_ESCAPE = re.compile(r"\\(.)")
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r"}
_PLURAL_RULE = re.compile(r"plural=([^;\n]+)")


def codes() -> list[str]:
    """Of the languages that have a catalogue."""
    return sorted(path.stem for path in FOLDER.glob("*.po"))


class Catalogue(gettext.NullTranslations):
    """What is missing, empty or marked fuzzy stays English."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._forms = _translations(path.read_text("utf-8-sig"))
        rule = _PLURAL_RULE.search(self._forms.pop(("", ""), [""])[0])
        self._form_of = gettext.c2py(rule[1] if rule else "n != 1")

    def gettext(self, message: str) -> str:
        return self.pgettext("", message)

    def pgettext(self, context: str, message: str) -> str:
        forms = self._forms.get((context, message))
        return forms[0] if forms else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms, form = self._forms.get(("", msgid1), []), self._form_of(n)
        return forms[form] if form < len(forms) else super().ngettext(msgid1, msgid2, n)


def _translations(text: str) -> dict[tuple[str, str], list[str]]:
    """The forms of each translated message, by its context and its English."""
    fields: list[list[str]] = []
    for line in _LINE.finditer(text):
        keyword, part = line.groups()
        if part is None:
            fields.append(["fuzzy", ""])
        elif keyword:
            fields.append([keyword, part])
        elif fields:
            fields[-1][1] += part
    found: dict[tuple[str, str], list[str]] = {}
    forms: list[str] = []
    context, is_fuzzy = "", False
    for keyword, value in fields:
        if "\\" in value:
            value = _ESCAPE.sub(lambda escape: _CONTROLS.get(escape[1], escape[1]), value)
        if keyword == "fuzzy":
            is_fuzzy = True
        elif keyword == "msgctxt":
            context = value
        elif keyword == "msgid":
            forms = []
            if not (is_fuzzy and value):
                found[context, value] = forms
            context, is_fuzzy = "", False
        elif keyword == "msgstr":
            forms.append(value)
    return {key: forms for key, forms in found.items() if forms and all(forms)}

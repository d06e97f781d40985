"""Our own lessons in another language: their prose, and what they name in a translated table."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from core.formats.samples import PREFIX, samples
from core.language import translated
from core.teach.marking import read_number
from core.teach.migrations import Fields
from core.words import localised

_PROSE = {"title", "summary", "text", "then", "hints"}
_ANSWERS = {"answer", "choices"}
_FOR_THE_PROGRAM = {"id", "kind", "level", "point_at", "table", "track"}
_ANSWER_SENSE = "an answer in a lesson"  # not a message
_NAMING_SLOT = re.compile(r"(?<=\{)(row|column)\.([^{}]+)(?=\.\w+\})")
_CUT = re.compile(r"(.+)( [≤<>≥] .+)")

Word = Callable[[str, str], str]  # from a message and its sense


def reword(lesson: Fields) -> None:
    """Put one of our own lessons, as its file has it, into the language in force, in place."""
    _reword(lesson, translated)


def messages_of(lesson: Fields) -> list[tuple[str, str]]:
    """What there is to translate, each with its sense."""
    found = []

    def note(text: str, sense: str) -> str:
        found.append((sense, text))
        return text

    _reword(lesson, note)
    return found


def _reword(lesson: Fields, word: Word) -> None:
    steps, names = lesson.pop("step"), _names_in(lesson["table"])
    lesson.update(_value("", lesson, word, names), step=[])
    for step in steps:
        names = _names_in(step["table"]) if "table" in step else names
        lesson["step"].append(_value("", step, word, names))


def _names_in(table: str) -> dict[str, str]:
    sample = samples().get(table.removeprefix(PREFIX))
    return sample.wording() if sample else {}


def _value(key: str, value: Any, word: Word, names: Mapping[str, str]) -> Any:
    """Any text that is exactly a name in the table follows it, so new keys need no case here."""
    if isinstance(value, dict):
        return {own: _value(own, inner, word, names) for own, inner in value.items()}
    if isinstance(value, list):
        return [_value(key, inner, word, names) for inner in value]
    if not isinstance(value, str) or key in _FOR_THE_PROGRAM:
        return value
    if key in _PROSE:
        return _NAMING_SLOT.sub(
            lambda slot: f"{slot[1]}.{names.get(slot[2], slot[2])}", word(value, "")
        )
    if value in names:
        return names[value]
    if (cut := _CUT.fullmatch(value)) and cut[1] in names:
        return names[cut[1]] + localised(cut[2])
    if key not in _ANSWERS or len(value) < 2:
        return value
    return word(value, _ANSWER_SENSE) if read_number(value) is None else localised(value)

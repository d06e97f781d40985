"""A lesson in another language: what it names in a translated table, and our own lessons' prose."""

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
_FOR_THE_PROGRAM = {"id", "kind", "level", "point_at", "selected", "table", "track"}
_ANSWER_SENSE = "an answer in a lesson"  # not a message
_NAMING_SLOT = re.compile(r"(?<=\{)(row|column)\.([^{}]+)(?=\.\w+\})")
_CUT = re.compile(r"(.+)( [≤<>≥] .+)")

Word = Callable[[str, str], str]  # from a message and its sense


def reword(lesson: Fields) -> None:
    """Put one of our own lessons, as its file has it, into the language in force, in place."""
    _reword(lesson, translated)


def follow_tables(lesson: Fields) -> None:
    """For a teacher's lesson, which may name a sample's words in any language. Its prose stays."""
    if isinstance(lesson.get("step"), list):  # its mistakes are for the reader to find
        _reword(lesson, None)


def messages_of(lesson: Fields) -> list[tuple[str, str]]:
    """What there is to translate, each with its sense."""
    found = []

    def note(text: str, sense: str) -> str:
        found.append((sense, text))
        return text

    _reword(lesson, note)
    return found


def _reword(lesson: Fields, word: Word | None) -> None:
    steps, names = lesson.pop("step"), _names_in(lesson.get("table"), word)
    lesson.update(_value("", lesson, word, names), step=[])
    for step in steps:
        if isinstance(step, dict) and "table" in step:
            names = _names_in(step["table"], word)
        lesson["step"].append(_value("", step, word, names))


def _names_in(table: object, word: Word | None) -> dict[str, str]:
    sample = next((one for one in samples().values() if table == PREFIX + one.name), None)
    if sample is None:
        return {}
    return sample.wording() if word else sample.wording_from_any()


def _value(key: str, value: Any, word: Word | None, names: Mapping[str, str]) -> Any:
    """Any text that is exactly a name in the table follows it, so new keys need no case here."""
    if isinstance(value, dict):
        return {own: _value(own, inner, word, names) for own, inner in value.items()}
    if key == "answer" and word is None:  # a student may go by the teacher's words, or the table's
        given = value if isinstance(value, list) else [value]
        more = [names[one] for one in map(str, given) if names.get(one, one) not in map(str, given)]
        return [*given, *more] if more else value
    if isinstance(value, list):
        return [_value(key, inner, word, names) for inner in value]
    if not isinstance(value, str) or key in _FOR_THE_PROGRAM:
        return value
    if key in _PROSE:
        text = word(value, "") if word else value
        return _NAMING_SLOT.sub(lambda slot: f"{slot[1]}.{names.get(slot[2], slot[2])}", text)
    if value in names:
        return names[value]
    if (cut := _CUT.fullmatch(value)) and cut[1] in names:
        return names[cut[1]] + localised(cut[2])
    if word is None or key not in _ANSWERS or len(value) < 2:
        return value
    return word(value, _ANSWER_SENSE) if read_number(value) is None else localised(value)

"""A lesson as the text of one file that needs no other."""

import json
import re
from pathlib import Path

from core.errors import InputError
from core.formats.disk import write_whole
from core.language import tr
from core.progress import Progress
from core.teach import carried
from core.teach.lesson_file import Lesson, check_length
from core.teach.migrations import VERSION
from core.teach.schema import written

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # which UTF-8 cannot hold


def lesson_text(lesson: Lesson, progress: Progress | None = None) -> str:
    """TOML that carries the lesson's tables, for `lesson_from_text` to read."""
    documents = list(dict.fromkeys([lesson.document, *lesson.tables]))
    names = {one: f"{carried.PREFIX}{number}" for number, one in enumerate(documents, 1)}
    head: dict[str, object] = {"version": VERSION, "id": lesson.id, "title": lesson.title}
    head |= {"track": lesson.track} if lesson.track else {}
    head |= {"level": lesson.level.value} if lesson.level else {}
    parts = [_lines(head | {"table": names[lesson.document]})]
    for step, document in zip(lesson.steps, lesson.tables, strict=True):
        own_table = {} if step.table is None else {"table": names[document]}
        parts.append("[[step]]\n" + _lines(written(step) | own_table))
    tables = carried.packed(documents, progress or Progress())
    return "\n".join([*parts, f"[carried]\ntables = '''\n{tables}'''\n"])  # not a message


def save_lesson(lesson: Lesson, path: Path, progress: Progress | None = None) -> None:
    """Write the lesson whole, or raise InputError and leave the path untouched."""
    text = lesson_text(lesson, progress)
    try:
        check_length(text)
    except InputError as error:
        raise InputError(tr("The lesson could not be saved. {cause}", cause=error)) from None
    write_whole(path, [text.encode("utf-8")])


def _lines(fields: dict[str, object]) -> str:
    return "".join(f"{_pair(key, value)}\n" for key, value in fields.items())


def _pair(key: str, value: object) -> str:
    return f"{key if _BARE_KEY.fullmatch(key) else _toml(key)} = {_toml(value)}"


def _toml(value: object) -> str:
    """One value. The standard library reads TOML, and does not write it."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(*item) for item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, str):  # JSON's escapes are TOML's, but for the one that it leaves bare
        whole = _HALF_CHARACTER.sub("\ufffd", value)
        return json.dumps(whole, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(value).lower() if isinstance(value, bool) else str(value)

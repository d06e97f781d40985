"""A lesson as the text of one file that needs no other."""

import json
import re
from collections.abc import Mapping, Sequence

from core.document.document import Document
from core.progress import Progress
from core.teach import carried
from core.teach.lesson_file import Lesson
from core.teach.migrations import VERSION
from core.teach.schema import written

Keys = Mapping[str, object]

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # which UTF-8 cannot hold


def lesson_text(lesson: Lesson, progress: Progress | None = None) -> str:
    """TOML that carries the lesson's tables, for `lesson_from_text` to read."""
    head = {"id": lesson.id, "title": lesson.title, "track": lesson.track or None}
    steps = [
        written(step) | {"table": None if step.table is None else document}
        for step, document in zip(lesson.steps, lesson.tables, strict=True)
    ]
    start = {"level": lesson.level, "table": lesson.document, "own_table": lesson.own_table or None}
    return text_of({**head, **start}, steps, progress)


def text_of(head: Keys, steps: Sequence[Keys], progress: Progress | None = None) -> str:
    """Each `table` is a Document, which the text will carry. A key that is None is left out."""
    names: dict[Document, str] = {}

    def lines(keys: Keys) -> str:
        if isinstance(table := keys.get("table"), Document):
            keys = {**keys, "table": names.setdefault(table, f"{carried.PREFIX}{len(names) + 1}")}
        return "".join(f"{_pair(key, own)}\n" for key, own in keys.items() if own is not None)

    parts = [lines({"version": VERSION, **head}), *(f"[[step]]\n{lines(one)}" for one in steps)]
    tables = carried.packed([*names], progress or Progress())
    return "\n".join([*parts, f"[carried]\ntables = '''\n{tables}'''\n"])  # not a message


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

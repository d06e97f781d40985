"""Reading a lesson from TOML. Each mistake gets a message that names its step."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from core.document.document import Document, new_table_id
from core.errors import InputError
from core.formats import samples
from core.formats.disk import size_of
from core.formats.opening import open_named
from core.language import tr
from core.places import RESOURCES
from core.progress import Progress
from core.teach import asking
from core.teach.goals import GOALS
from core.teach.live_text import check_slots
from core.tree.settings import Settings
from core.tree.ties import TieRule
from core.words import any_of, listed, quoted

CONTROLS = (
    "grid", "tree", "inspector", "tie_rule", "try_a_case", "rules", "why_count",
    "target", "score", "max_depth", "grow", "undo",
    "splits", "threshold", "arithmetic", "which_row", "regions",
    "scores", "overfitting", "prune", "stability", "truth", "journal",
)  # fmt: skip

_MOST_BYTES = 1_000_000

_Shape = Mapping[str, type | tuple[type, ...]]
_LESSON: _Shape = {"title": str, "table": str, "settings": dict, "step": list}
_STEP: _Shape = {
    "title": str,
    "text": str,
    "table": str,
    "settings": dict,
    "features": list,
    "point_at": str,
    "done_when": dict,
    "then": str,
    "ask": dict,
}
_KINDS_OF_VALUE = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


@dataclass(frozen=True)
class LessonStep:
    title: str = ""
    text: str = ""
    table: Document | None = None  # loaded as the step begins
    settings: Mapping[str, Any] = field(default_factory=dict)
    features: Sequence[str] = ()  # if given, the other features are ignored from here on
    point_at: str = ""
    done_when: Mapping[str, Any] = field(default_factory=dict)
    then: str = ""  # shown once it is done
    ask: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Lesson:
    title: str
    document: Document
    steps: tuple[LessonStep, ...]


def built_in() -> dict[str, Path]:
    """By title, in order."""
    paths = sorted((RESOURCES / "lessons").glob("*.toml"))
    return {_parsed(path)["title"]: path for path in paths}


def load_lesson(path: Path, progress: Progress | None = None) -> Lesson:
    @cache
    def table(named: str) -> Document:
        """Each is opened once. Two projects saved from one table are two tables here."""
        location = named if named.startswith(samples.PREFIX) else str(path.parent / named)
        return replace(open_named(location, progress=progress).document, table_id=new_table_id())

    where = name = quoted(path.name, 80)
    try:
        plain = _parsed(path)
        _check(plain, _LESSON, required=("title", "table", "step"))
        document = table(plain["table"])
        document = replace(document, settings=document.settings.updated(plain.get("settings", {})))
        if not plain["step"]:
            raise InputError("It has no [[step]].")
        steps = []
        for number, own in enumerate(plain["step"], 1):
            title = own.get("title") if isinstance(own, dict) else None
            where = f"{name}, step {number}" + (f" ({quoted(str(title))})" if title else "")
            steps.append(_step(own, table))
            _check_features(steps[-1], table_at(document, steps))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    except RecursionError:  # dotted keys nest without troubling the parser
        raise InputError(f"{where}: {tr('Its lists or tables are nested too deeply.')}") from None
    return Lesson(plain["title"], document, tuple(steps))


def table_at(first: Document, steps: Sequence[LessonStep]) -> Document:
    """The table that the last of these steps is about."""
    return next((step.table for step in reversed(steps) if step.table is not None), first)


def _check_features(step: LessonStep, document: Document) -> None:
    for name in step.features:
        if name not in [column.name for column in document.table.features]:
            raise InputError(f"Its table has no feature {quoted(str(name))}.")


def _parsed(path: Path) -> dict[str, Any]:
    if size_of(path) > _MOST_BYTES:
        raise InputError(tr("It is larger than 1 MB, which no lesson is."))
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"It could not be opened: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("A lesson must be saved as UTF-8.") from None
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = str(error).partition("at line ")[2].partition(",")[0]
        above = text.splitlines()[: int(line) if line.isdecimal() else None]
        steps = sum(own.strip().startswith("[[step]") for own in above)
        raise InputError(
            f"{f'Its step {steps}' if steps else 'It'} is not valid TOML: {error}."
        ) from None
    except RecursionError:
        raise InputError(tr("Its lists or tables are nested too deeply.")) from None
    except ValueError:
        raise InputError(tr("It has a number with too many digits.")) from None


def _step(plain: Any, table: Callable[[str], Document]) -> LessonStep:
    _check(plain, _STEP)
    step = LessonStep(**plain | {"table": table(plain["table"]) if "table" in plain else None})
    if not step.text and not step.ask:
        raise InputError("It needs text or a question to ask.")
    if step.point_at and step.point_at not in CONTROLS:
        raise InputError(f"point_at must be {any_of(CONTROLS)}, not {quoted(step.point_at)}.")
    check_slots(f"{step.text} {step.then}")
    _check_goals(step.done_when)
    Settings().updated(step.settings)
    if "kind" in step.ask:
        kind = str(step.ask["kind"])
        if kind not in asking.KINDS:
            raise InputError(f"Its kind must be {any_of([*asking.KINDS])}, not {quoted(kind)}.")
        _check(step.ask, {"kind": str} | asking.KINDS[kind])
        TieRule.parse(step.ask.get("tie_rule", "first"))
        if [*map(type, step.ask.get("nodes", (2, 3)))] != [int, int]:
            raise InputError("nodes takes the numbers of two nodes.")
    elif step.ask:
        _check(step.ask, {"text": str, "answer": (str, int, float, list)}, required=("text",))
        if (answer := step.ask.get("answer")) == [] or not str(answer).strip():
            raise InputError("Its answer is empty.")
    return step


def _check_goals(goals: Mapping[str, Any]) -> None:
    _check(goals, {name: goal.takes for name, goal in GOALS.items()})
    Settings().updated(goals.get("settings", {}))
    if len(goals.get("cell", range(3))) != 3:
        raise InputError("cell takes a row, a column and a value.")
    selected = goals.get("selected", 1)
    numbers = selected if isinstance(selected, list) else [selected]
    if selected != "leaf" and set(map(type, numbers)) != {int}:
        raise InputError("selected takes a node's number, a list of them, or “leaf”.")


def _check(plain: Any, shape: _Shape, required: tuple[str, ...] = ()) -> None:
    if not isinstance(plain, dict):
        raise InputError("It must be a table of keys and values.")
    for key, value in plain.items():
        if key not in shape:
            raise InputError(f"{quoted(key)} is not a key here. The keys are {listed([*shape])}.")
        kinds = shape[key]
        kinds = kinds if isinstance(kinds, tuple) else (kinds,)
        if type(value) not in kinds:
            raise InputError(f"{key} must be {any_of([_KINDS_OF_VALUE[kind] for kind in kinds])}.")
    for key in required:
        if key not in plain:
            raise InputError(f"It has no {key}.")

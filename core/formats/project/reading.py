"""A project file as a document. Every field is checked, so a damaged file opens not at all."""

import json
import math
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from core.arrays import TEXT, Ints
from core.document.document import Document
from core.document.records import Answer, JournalEntry, Notebook, Population, Sampling
from core.errors import InputError
from core.formats.project import FORMAT, VERSION
from core.formats.settings import settings_from
from core.table.columns import CategoryColumn, Column, Kind, NumberColumn, Role
from core.table.limits import check_size
from core.table.table import Table
from core.task import Task
from core.tree.pins import Pin
from core.tree.questions import GroupQuestion, Question, Step, ThresholdQuestion
from core.tree.settings import Settings
from core.words import quoted

T = TypeVar("T")
_MOST_BYTES = 2**31  # far above what the largest table saves as
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")


def load_project(path: Path, task: Task | None = None) -> Document:
    name, task = quoted(path.name, 80), task or Task()

    def between_objects(fields: dict[str, Any]) -> dict[str, Any]:
        task.check()  # being Python, this also lets the window have a turn
        return fields

    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(f"{name} is larger than 2 GB, which no project is.")
        plain = json.loads(path.read_bytes(), object_hook=between_objects)
    except OSError as error:
        raise InputError(f"{name} could not be opened: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise InputError(
            f"{name} is damaged or is not a Leafwise project: it is not whole JSON."
        ) from None
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise InputError(f"{name} is not a Leafwise project.")
    version = plain.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{name} was saved by a newer Leafwise (format version {version}; this one reads up "
            f"to {VERSION}). Update Leafwise to open it."
        )
    try:
        _require(version == VERSION, "its version is unknown")
        return _project(plain, task)
    except KeyError as error:
        raise InputError(f"{name} is damaged: the field {error} is missing.") from None
    except (InputError, TypeError, ValueError, IndexError, AttributeError, OverflowError) as error:
        raise InputError(f"{name} is damaged: {str(error).rstrip('.')}.") from None


def _project(plain: dict[str, Any], task: Task) -> Document:
    columns = []
    for place, column in enumerate(plain["columns"]):
        task.report(place / len(plain["columns"]))
        columns.append(_column(column))
        column.clear()  # now, or freeing all the texts at once would stall the window
    entries = tuple(
        JournalEntry(
            _document(entry["snapshot"], columns),
            *(_a(str, entry[name]) for name in ("first_question", "scores", "change", "sentence")),
        )
        for entry in plain["journal"]
    )
    answers = tuple(map(_answer, plain["answers"]))
    notebook = Notebook(_a(str, plain["student"]), entries, answers)
    return replace(_document(plain["document"], columns), notebook=notebook)


def _document(plain: dict[str, Any], columns: list[Column]) -> Document:
    table = Table(
        tuple(columns[place] for place in plain["columns"]),
        _ids(plain["row_ids"]),
        _a(int, plain["next_row_id"]),
        _a(int, plain["next_column_id"]),
    )
    _check_table(table)
    cutoff, sampling, population = plain["review_below"], plain["sampling"], plain["population"]
    _require(cutoff is None or 0 <= cutoff <= 1, "its review cut-off is not a share")
    colours = {_a(str, name): _a(int, colour) for name, colour in plain["colours"].items()}
    places = set(colours.values())
    _require(len(places) == len(colours) and min(places, default=0) >= 0, "its colours clash")
    return Document(
        title=_a(str, plain["title"]),
        credit=_a(str, plain["credit"]),
        table=table,
        settings=settings_from(plain["settings"], Settings()),
        pins=tuple(map(_pin, plain["pins"])),
        kept_colours=colours,
        left_out_ids=_ids(plain["left_out_ids"]),
        test_ids=_ids(plain["test_ids"]),
        sampling=Sampling(
            sampling["test_share"], _a(int, sampling["seed"]), _a(int, sampling["folds"])
        ),
        review_below=cutoff,
        population=None
        if population is None
        else Population(
            _a(int, population["size"]), population["noise"], _a(int, population["seed"])
        ),
    )


def _check_table(table: Table) -> None:
    ids, columns = table.row_ids, table.columns
    check_size(len(table), len(columns))
    _require(all(len(column) == len(table) for column in columns), "its columns differ in length")
    _require(
        bool(np.diff(np.sort(ids)).all()) and ids.max(initial=-1) < table.next_row_id < 2**62,
        "its row ids clash",
    )
    for own in ({column.id for column in columns}, {column.name for column in columns}):
        _require(len(own) == len(columns), "two columns have one id or name")
    _require(all(column.id < table.next_column_id for column in columns), "its column ids clash")
    _require(len(table.with_role(Role.TARGET)) <= 1, "it has two targets")


def _column(plain: dict[str, Any]) -> Column:
    id, name, cells = _a(int, plain["id"]), _a(str, plain["name"]), _a(list, plain["cells"])
    is_text = set(map(type, cells)) <= {str} and _is_unicode("".join(cells))
    _require(is_text, f"a cell of {quoted(name)} is not text")
    declared = _texts(plain.get("declared", []))
    column: Column
    if Kind(plain["kind"]) is Kind.NUMBER:
        with np.errstate(over="ignore"):
            column = NumberColumn.of(id, name, np.array(cells, TEXT))
        is_whole = np.count_nonzero(np.isfinite(column.values)) == len(cells) - cells.count("")
        _require(is_whole, f"a cell of {quoted(name)} is not a number")
    else:
        newcomers = _texts(plain.get("newcomers", []))
        column = CategoryColumn.of(id, name, [*newcomers, *cells])
        column = replace(column, word_of_row=column.word_of_row[len(newcomers) :])
    return replace(column, role=Role(plain["role"]), declared=declared)


def _pin(plain: dict[str, Any]) -> Pin:
    steps = tuple(
        Step(_a(int, step["column"]), _a(str, step["side"]), _group(step["categories"]))
        for step in plain["steps"]
    )
    asked = plain["question"]
    if asked is None:
        return Pin(steps, None)
    question = Question.from_json(_a(int, asked["column_id"]), asked)
    _a(str, question.name)
    if isinstance(question, GroupQuestion):
        names = [name for group in question.groups for name in _group(list(group))]
        is_parting = question.branch_count == 2 or (question.multiway and question.branch_count > 2)
        _require(is_parting and len(set(names)) == len(names), "a pin does not part its categories")
    if isinstance(question, ThresholdQuestion):
        has_side = question.blanks_to is None or _a(int, question.blanks_to) in (0, 1)
        _require(has_side and math.isfinite(question.threshold), "a pin's threshold is unsound")
    return Pin(steps, question)


def _answer(plain: dict[str, Any]) -> Answer:
    is_right = None if plain["is_right"] is None else _a(bool, plain["is_right"])
    attempts = _texts(plain["attempts"])
    _require(bool(attempts), "an answer has no attempt")
    return Answer(_a(str, plain["question"]), attempts, is_right, _a(str, plain["working"]))


def _ids(plain: object) -> Ints:
    _require(set(map(type, _a(list, plain))) <= {int}, "a row id is not a whole number")
    return np.array(plain, np.int64)


def _texts(plain: object) -> tuple[str, ...]:
    return tuple(_a(str, text) for text in _a(list, plain))


def _group(plain: object) -> tuple[str | None, ...]:
    return tuple(None if name is None else _a(str, name) for name in _a(list, plain))


def _a(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(f"{quoted(str(value))} stands where a {kind.__name__} should")
    assert isinstance(value, kind)
    _require(not isinstance(value, str) or _is_unicode(value), "some of its text is not Unicode")
    return value


def _is_unicode(text: str) -> bool:
    """JSON can spell half a character, which could then never be saved or exported."""
    return text.isascii() or not _HALF_CHARACTER.search(text)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)

"""What a lesson gives a pupil to work on at a step, and how a pupil's document departs from it."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from core.document.cell_edits import set_cell
from core.document.document import Document
from core.errors import InputError
from core.explain.edits import differences
from core.language import tr
from core.progress import heed_cancel
from core.table.columns import Column
from core.teach.goals import Goals
from core.teach.lesson_file import Lesson
from core.teach.live_text import row_named
from core.tree.settings import PRUNINGS
from core.words import localised

_MOST_DOCUMENTS = 8
_TABLE, _PINS, _TEST_ROWS = "table", "pins", "test_ids"
_SIZE = ("max_depth", "max_leaves", "min_samples_split", "min_samples_leaf", "min_gain", *PRUNINGS)

# What a pupil may change to meet a goal that can be met in many ways: settings, or parts above.
_LEFT_TO_THE_PUPIL = {
    "table_edited": (_TABLE, _TEST_ROWS),
    "pinned": (_PINS,),
    "labelled": (_PINS,),
    "first_column": (_PINS,),
    "pruned": (_PINS, *PRUNINGS),
    "leaves_at_least": (_PINS, *_SIZE),
    "leaves_at_most": (_PINS, *_SIZE),
    "mistakes_at_most": (_PINS, *_SIZE),
    "recall_at_least": ("costs", "positive"),
    "precision_at_least": ("costs", "positive"),
    "cost_at_most": ("costs", "grow_for_costs", _PINS, *_SIZE),
    "has_test_rows": (_TEST_ROWS,),
    "test_share_at_least": (_TEST_ROWS,),
    "test_accuracy_at_least": (_TEST_ROWS, _PINS, *_SIZE),
}

_digests: WeakKeyDictionary[Column, bytes] = WeakKeyDictionary()


class Expected:
    """`documents` has the step's table with the edits that the lesson asked for by then.

    The first has them all. The others lack some, since a pupil may pass over a step.
    """

    def __init__(self, lesson: Lesson, step: int) -> None:
        steps = lesson.steps[:step]
        first = max((place for place, one in enumerate(steps) if one.table), default=0)
        documents = [lesson.tables[step - 1]]
        self._free: set[str] = set()
        for place, one in enumerate(steps[first:], first + 1):
            with suppress(InputError):
                documents = [one.applied_to(own) for own in documents]
            done = [_with_goals_met(own, one.done_when) for own in documents]
            both = [*documents, *done] if place == step else [*done, *documents]
            documents = [*{fingerprint(own): own for own in both}.values()][:_MOST_DOCUMENTS]
            self._free -= {*one.settings, *[_TEST_ROWS] * (one.test_share is not None)}
            self._free |= _left_to_the_pupil(one.done_when)
        self.documents = documents

    def departures(self, document: Document) -> list[str]:
        """Phrases for what differs from the nearest of them, unless the lesson asked for it."""
        return min(([*self._departures(own, document)] for own in self.documents), key=len)

    def _departures(self, given: Document, own: Document) -> Iterator[str]:
        names = [{column.name for column in one.table.columns} for one in (given, own)]
        if not names[0] & names[1]:
            yield tr("Another table, {title}", title=own.title)
            return
        taken = {name: getattr(own, name) for name in self._free & {_TABLE, _PINS, _TEST_ROWS}}
        settings = {name: own_ for name, own_ in vars(own.settings).items() if name in self._free}
        with suppress(InputError):
            given = replace(given, settings=replace(given.settings, **settings))
        given = replace(given, table_id=own.table_id, **taken)
        yield from differences(given, own)
        if given.table.row_ids.tolist() != own.table.row_ids.tolist():
            rows = np.sort(given.table.row_ids), np.sort(own.table.row_ids)
            yield from [tr("the rows are in another order")] * np.array_equal(*rows)
        if given.classes != own.classes and sorted(given.classes) == sorted(own.classes):
            yield tr("the classes are in another order")


def _left_to_the_pupil(goals: Goals) -> set[str]:
    unset = Goals()
    return {
        part
        for key, parts in _LEFT_TO_THE_PUPIL.items()
        if getattr(goals, key) != getattr(unset, key)
        for part in parts
    }


def _with_goals_met(document: Document, goals: Goals) -> Document:
    """Those that can be met in only one way."""
    with suppress(InputError):
        settings = document.settings.updated(goals.settings)
        document = replace(document, settings=settings).with_usable_costs()
    if goals.cell is not None:
        row, name, text = map(str, goals.cell)
        if column := document.table.named(name):
            with suppress(InputError):
                row_place = row_named(document.table, row)
                typed = localised(text) if column.holds_amounts else text
                document = set_cell(document, row_place, column.id, typed).document
    return document


def table_fingerprint(document: Document) -> bytes:
    """The same for two documents with the same cells, and the same rows to train and test on."""
    digest = hashlib.sha256(document.table.row_ids.astype(np.int64).tobytes())
    for part in (document.is_training, document.is_test):
        digest.update(part.tobytes())
    for column in document.table.columns:
        digest.update(_digest_of(column))
    return digest.digest()


def fingerprint(document: Document) -> bytes:
    """The same for two documents of which any question has the same answer."""
    rest = document.settings, document.pins, document.forest, document.sampling
    return hashlib.sha256(table_fingerprint(document) + ascii(rest).encode()).digest()


def _digest_of(column: Column) -> bytes:
    if column not in _digests:
        heed_cancel()
        heading = column.id, column.name, str(column.kind), column.role, column.declared
        cells = msgspec.json.encode(list(column.texts(slice(None))))
        _digests[column] = hashlib.sha256(ascii((heading, column.extras)).encode() + cells).digest()
    return _digests[column]

"""A document as a project file."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from core.document.document import Document
from core.formats.disk import write_whole
from core.formats.project import FORMAT, VERSION
from core.formats.settings import plain_settings
from core.table.columns import CategoryColumn, Column
from core.task import Task
from core.tree.pins import Pin

_CELLS_AT_A_TIME = 20_000  # a few milliseconds, so that the window gets its turn


def save_project(document: Document, path: Path, task: Task | None = None) -> None:
    write_whole(path, (part.encode() for part in _parts(document, task or Task())))


def _parts(document: Document, task: Task) -> Iterator[str]:
    # Journal entries share most of their columns with the document, so each is written once.
    columns: dict[Column, int] = {}
    notebook = document.notebook
    head = {
        "format": FORMAT,
        "version": VERSION,
        "document": _plain(document, columns),
        "student": notebook.student,
        "answers": [asdict(answer) for answer in notebook.answers],
        "journal": [
            vars(entry) | {"snapshot": _plain(entry.snapshot, columns)}
            for entry in notebook.entries
        ],
    }
    yield "{\n"
    for name, value in head.items():
        yield f' "{name}": {_indented(value, 1)},\n'
    yield ' "columns": ['
    for column, place in columns.items():
        yield f'{"," * (place > 0)}\n  {_json(_heading(column))[:-1]}, "cells": ['
        for start in range(0, len(column), _CELLS_AT_A_TIME):
            task.report((place + start / len(column)) / len(columns))
            cells = column.texts(slice(start, start + _CELLS_AT_A_TIME))
            yield ", " * (start > 0) + _json(cells)[1:-1]
        yield "]}"
    yield "\n ]\n}\n"


def _plain(document: Document, columns: dict[Column, int]) -> dict[str, Any]:
    table = document.table
    return {
        "title": document.title,
        "credit": document.credit,
        "columns": [columns.setdefault(column, len(columns)) for column in table.columns],
        "row_ids": table.row_ids.tolist(),
        "next_row_id": table.next_row_id,
        "next_column_id": table.next_column_id,
        "settings": plain_settings(document.settings),
        "pins": [_plain_pin(pin) for pin in document.pins],
        "colours": document.colours or dict(document.kept_colours),
        "left_out_ids": document.left_out_ids.tolist(),
        "test_ids": document.test_ids.tolist(),
        "sampling": asdict(document.sampling),
        "review_below": document.review_below,
        "population": document.population and asdict(document.population),
    }


def _heading(column: Column) -> dict[str, Any]:
    heading: dict[str, Any] = {
        "id": column.id,
        "name": column.name,
        "kind": column.kind,
        "role": column.role,
    }
    if column.declared:
        heading["declared"] = column.declared
        if isinstance(column, CategoryColumn):  # newcomers stand in the order that they came
            heading["newcomers"] = column.categories[len(column.declared) :]
    return heading


def _plain_pin(pin: Pin) -> dict[str, Any]:
    question = pin.question and pin.question.as_json() | {"column_id": pin.question.column}
    return {"steps": [asdict(step) for step in pin.steps], "question": question}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _indented(value: object, depth: int) -> str:
    """One field a line, but lists of plain values on one: there may be a million."""
    inside, outside = "\n" + " " * (depth + 1), "\n" + " " * depth
    if isinstance(value, dict) and value:
        lines = (
            f"{inside}{_json(name)}: {_indented(own, depth + 1)}" for name, own in value.items()
        )
        return f"{{{','.join(lines)}{outside}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return f"[{','.join(inside + _indented(own, depth + 1) for own in value)}{outside}]"
    return _json(value)

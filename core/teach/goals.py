"""How a lesson step knows, from the workspace, that the student has done it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from core.document.document import Document
from core.errors import InputError
from core.fit import Fit
from core.teach.live_text import row_named
from core.workspace.workspace import Workspace


@dataclass(frozen=True)
class Scene:
    workspace: Workspace
    fit: Fit  # on show
    now: Document
    start: Document  # as the step began


def _selected(scene: Scene, wanted: int | str | list[int]) -> bool:
    nodes = scene.workspace.nodes
    if wanted == "leaf":
        return bool(scene.fit.tree.is_leaf[nodes].all())
    return {node + 1 for node in nodes} == set(wanted if isinstance(wanted, list) else [wanted])


def _row(scene: Scene, name: str | int) -> bool:
    row_id = scene.fit.table.row_ids[row_named(scene.fit, str(name))]
    return bool(scene.workspace.row_ids.tolist() == [row_id])


def _cell(scene: Scene, wanted: list[Any]) -> bool:
    row, name, text = map(str, wanted)
    column = scene.fit.table.named(name)
    return column is not None and column.text(row_named(scene.fit, row)) == text


def _first_column(scene: Scene, name: str) -> bool:
    question = scene.fit.tree.question(0)
    return question is not None and question.name == name


@dataclass(frozen=True)
class Goal:
    takes: tuple[type, ...]
    is_met: Callable[[Scene, Any], bool]


GOALS = {
    "selected": Goal((int, str, list), _selected),
    "row": Goal((str, int), _row),
    "cell": Goal((list,), _cell),
    "first_column": Goal((str,), _first_column),
    "settings": Goal(
        (dict,),
        lambda scene, wanted: scene.now.settings.updated(wanted) == scene.now.settings,
    ),
    "pinned": Goal((bool,), lambda scene, wanted: bool(scene.now.pins) == wanted),
    "pruned": Goal(
        (bool,), lambda scene, wanted: (len(scene.fit.tree) < len(scene.fit.unpruned)) == wanted
    ),
    "traced": Goal((bool,), lambda scene, wanted: bool(scene.workspace.marks.trace) == wanted),
    "table_edited": Goal(
        (bool,), lambda scene, wanted: (scene.now.table is not scene.start.table) == wanted
    ),
    "leaves_at_least": Goal((int,), lambda scene, wanted: len(scene.fit.tree.leaves) >= wanted),
    "leaves_at_most": Goal((int,), lambda scene, wanted: len(scene.fit.tree.leaves) <= wanted),
    "entries_at_least": Goal(
        (int,), lambda scene, wanted: len(scene.now.notebook.entries) >= wanted
    ),
}


def are_met(goals: Mapping[str, Any], workspace: Workspace, start: Document) -> bool:
    if workspace.fitter.shown is None or workspace.is_stale:
        return False
    scene = Scene(workspace, workspace.fitter.shown, workspace.document, start)
    try:
        return all(GOALS[name].is_met(scene, wanted) for name, wanted in goals.items())
    except InputError:  # the student has deleted the row that it names
        return False

"""The values of a form's keys: taking them from the window, offering them, and wording them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import structs

from core.document.document import Document
from core.errors import InputError
from core.language import Message, tr, tr_as
from core.table.table import Table
from core.teach.forest_keys import WORDS
from core.teach.kinds import ASK_KINDS, GOALS, Holds, Key
from core.teach.live_text import row_named
from core.teach.schema import TAG
from core.tree.costs import Costs
from core.tree.settings import SETTINGS
from core.tree.ties import TieKind, TieRule
from core.words import listed, node_name, quoted
from core.workspace.workspace import Workspace

ANY_LEAF = "leaf"
_FOREST = {
    "trees": Message("Trees"),
    "columns_per_split": Message("Columns per split"),
    "max_depth": Message("Max depth"),
    "seed": Message("Seed"),
}
_FIRST_SHARE = 0.8
_OVERRULED = {"node": ("question",), "column": ("question",), "question": ("column",)}


def _nodes(workspace: Workspace) -> list[int]:
    if not workspace.nodes or workspace.opened_tree is not None:
        raise InputError(tr("Select a node of your own tree first."))
    return [node + 1 for node in workspace.nodes]


def _two_nodes(workspace: Workspace, set_up: Document) -> list[int]:
    """Two that are selected, or else the first two branches of the one that is."""
    nodes, fit = _nodes(workspace), workspace.fitter.shown
    if len(nodes) == 1 and fit:
        nodes = [int(child) + 1 for child in fit.tree.children(nodes[0] - 1)][:2]
    if len(nodes) != 2:
        raise InputError(tr("Select two nodes first, or the node above them."))
    return nodes


def _row(workspace: Workspace, set_up: Document) -> str:
    table = workspace.document.table
    rows = table.rows_of(workspace.row_ids[:2])
    if len(rows) != 1:
        raise InputError(tr("Select one row of the table first."))
    return _name_of(table, int(rows[0]))


def _name_of(table: Table, row: int) -> str:
    """Its name, unless that would find another row."""
    name = table.own_name(row)
    return name if name and row_named(table, name) == row else str(row + 1)


def _question(workspace: Workspace, set_up: Document) -> str:
    """The candidate that is being previewed, or else what the selected node asks."""
    node, fit = _nodes(workspace)[-1] - 1, workspace.fitter.shown
    if fit is None or (question := fit.tree.question(node)) is None:
        raise InputError(tr("Select a node that asks a question first."))
    return question.text


def _cell(workspace: Workspace, set_up: Document) -> list[str]:
    before, now = set_up.table, workspace.document.table
    for column in now.columns:
        old = before.named(column.name)
        if old is not None and old is not column and not column.origin.formula:
            for row, (was, text) in enumerate(zip(old.texts(), column.texts(), strict=False)):
                if was != text:
                    return [_name_of(now, row), column.name, text]
    raise InputError(tr("Change the cell in the table first, as the pupil is to."))


def _settings(workspace: Workspace, set_up: Document) -> dict[str, object]:
    before, now = set_up.settings.plain(), workspace.document.settings.plain()
    changed = {
        key: "none" if own is None else own for key, own in now.items() if own != before[key]
    }
    if not changed:
        raise InputError(tr("Change the settings in the window first, as the pupil is to."))
    return changed


def _forest(workspace: Workspace, set_up: Document) -> dict[str, object]:
    changed: dict[str, object] = {}
    for key in _FOREST:
        if (own := getattr(workspace.document.forest, key)) != getattr(set_up.forest, key):
            words = ("none",) if key == "max_depth" else ("all", "usual") * (key != "seed")
            changed[key] = next((word for word in words if WORDS[word] == own), own)
    if not changed:
        raise InputError(tr("Change the forest's settings first, as the pupil is to."))
    return changed


def _costs(workspace: Workspace, set_up: Document) -> list[list[str]]:
    if not (costs := workspace.document.settings.costs.plain()):
        raise InputError(tr("Set the costs on the Costs page first."))
    return costs


_TAKERS: dict[Holds, Callable[[Workspace, Document], object]] = {
    Holds.NODE: lambda workspace, _: _nodes(workspace)[-1],
    Holds.SELECTION: lambda workspace, _: _nodes(workspace),
    Holds.TWO_NODES: _two_nodes,
    Holds.ROW: _row,
    Holds.CANDIDATE: _question,
    Holds.CELL: _cell,
    Holds.SETTINGS: _settings,
    Holds.FOREST: _forest,
    Holds.COSTS: _costs,
}


def can_be_taken(key: Key) -> bool:
    """Whether the window can give its value."""
    return key.holds in _TAKERS


def taken(key: Key, workspace: Workspace, set_up: Document) -> object:
    """From the selection, or from how the window differs from the step's set-up.

    Raises InputError, saying what to do first.
    """
    return _TAKERS[key.holds](workspace, set_up)


def new_ask(
    kind: str, workspace: Workspace, set_up: Document, old: dict[str, Any]
) -> dict[str, Any]:
    """A question of this kind about what is selected. It keeps the words of the one before."""
    own = ASK_KINDS[kind]
    ask: dict[str, Any] = {TAG: kind} if kind else {}
    for name, key in own.keys.items():
        if name == "text":
            ask[name] = old.get(name, "")
        elif key.holds is Holds.PLACE:
            ask |= {"choices": [], name: 1}
        elif key.holds in (Holds.NODE, Holds.TWO_NODES, Holds.ROW, Holds.CANDIDATE):
            with suppress(InputError):
                ask[name] = taken(key, workspace, set_up)
    return ask


def with_value(keys: dict[str, Any], name: str, value: Any, workspace: Workspace) -> dict[str, Any]:
    """A question's keys, or the goals, with one changed. Any that would overrule it are dropped."""
    keys = {key: own for key, own in keys.items() if key not in _OVERRULED.get(name, ())}
    if name == "choices":
        keys["answer"] = _right_choice(keys.get(name, []), value or [], keys.get("answer", 1))
    if value is None or (value == "" and name == "question"):
        return {key: own for key, own in keys.items() if key != name}
    with suppress(InputError):
        if name == "question" and value == _question(workspace, workspace.document):
            keys["node"] = _nodes(workspace)[-1]  # that it was taken from
    return keys | {name: value}


def _right_choice(before: list[str], after: list[str], number: int) -> int:
    """Its number once the lines have been edited, or 0 if the writer must choose it again."""
    is_reworded = len(before) == len(after) and sorted(before) != sorted(after)
    if is_reworded or not 1 <= number <= len(before):
        return number
    right = before[number - 1]
    return after.index(right) + 1 if after.count(right) == 1 else 0


def defaults_of(kind: str) -> dict[str, Any]:
    """What a question's keys stand at while they are left out."""
    fields = structs.fields(ASK_KINDS[kind].shape)
    return {
        one.encode_name: one.default for one in fields if isinstance(one.default, int | str | tuple)
    }


def new_goal(name: str, workspace: Workspace, set_up: Document) -> object:
    """A goal's first value. Raises InputError if the window has yet to show what it is."""
    key, features = GOALS[name], set_up.table.features
    if key.holds is Holds.SELECTION and workspace.nodes in ([], [0]):
        return ANY_LEAF  # the root is selected as every step begins
    if can_be_taken(key):
        return taken(key, workspace, set_up)
    if key.holds is Holds.COLUMN:
        return features[0].name if features else ""
    return {Holds.FLAG: True, Holds.SHARE: _FIRST_SHARE}.get(key.holds, 1)


def options(key: Key, set_up: Document) -> list[tuple[str, str]] | None:
    """Each caption and value to choose from, if the key is one that is chosen."""
    if key.holds is Holds.OPTION:
        return [(caption(), value) for value, caption in key.options.items()]
    if key.holds is Holds.CLASS:
        return [(name, name) for name in set_up.classes]
    if key.holds is Holds.COLUMN:
        return [(column.name, column.name) for column in set_up.table.features]
    if key.holds is Holds.TIE_RULE:
        rules = [TieRule(kind) for kind in TieKind if kind is not TieKind.PREFER]
        rules += [TieRule(TieKind.PREFER, name) for name in set_up.classes]
        return [(rule.caption, str(rule)) for rule in rules]
    return None


def worded(key: Key, value: Any) -> str:
    """A value that can only be taken, as a reader sees it."""
    try:
        return tr("As in the step's set-up") if value is None else _worded(key.holds, value)
    except (InputError, KeyError):  # from a file that was written by hand
        return str(value)


def _worded(holds: Holds, value: Any) -> str:
    if holds is Holds.COSTS:
        return Costs.from_plain(value).caption
    if holds is Holds.CELL:
        row, column, text = (quoted(str(part)) for part in value)
        return tr("{column} of row {row} becomes {text}", row=row, column=column, text=text)
    if holds is Holds.SETTINGS:
        settings = ((SETTINGS[name], own) for name, own in value.items())
        return _pairs([(one.caption, one.worded(one.from_plain(own))) for one, own in settings])
    if holds is Holds.FOREST:
        words = {"all": tr("all"), "usual": tr("automatic"), "none": tr_as("no limit", "none")}
        return _pairs([(_FOREST[name], words.get(own, own)) for name, own in value.items()])
    if value == ANY_LEAF:
        return tr("Any leaf")
    return listed([node_name(one - 1) for one in ([value] if isinstance(value, int) else value)])


def _pairs(pairs: list[tuple[Message, object]]) -> str:
    return listed([tr("{setting}: {value}", setting=name(), value=own) for name, own in pairs])

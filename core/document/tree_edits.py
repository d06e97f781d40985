"""Edits to how the tree is grown: settings and pins."""

from dataclasses import replace
from typing import Any

from core.document.document import Document, Edit
from core.errors import InputError
from core.table.cells import number_entry
from core.table.columns import Kind
from core.tree.dataset import classes_of
from core.tree.pins import Pin
from core.tree.questions import Question
from core.tree.settings import Criterion, Settings, TieRule
from core.tree.tree import Tree
from core.words import measure, percent, quoted

CAPTIONS = {
    "criterion": "Score",
    "max_depth": "Max depth",
    "min_samples_split": "Fewest rows to split",
    "min_samples_leaf": "Fewest rows in a leaf",
    "min_gain": "Least gain",
    "ccp_alpha": "Pruning alpha",
    "multiway": "Multiway questions",
    "by_hand": "Grow by hand",
    "tie_rule": "Tie rule",
}


def change_setting(document: Document, name: str, value: Any) -> Edit:
    old = getattr(document.settings, name)
    if value == old:
        return Edit("", document)
    target = document.table.target
    if name == "criterion" and target is not None:
        if value is not Criterion.SQUARED_ERROR:
            classes_of(target)
        elif target.kind is not Kind.NUMBER:
            raise InputError(
                f"Regression needs a number target, and {quoted(target.name)} is text."
            )
    after = replace(document, settings=replace(document.settings, **{name: value}))
    return Edit(setting_change(name, old, value), after)


def type_setting(document: Document, name: str, typed: str) -> Edit:
    """For the settings that take any number. A blank switches the setting off."""
    try:
        entry = number_entry(typed)
    except InputError as error:
        raise InputError(f"{CAPTIONS[name]}: {error}.") from None
    return change_setting(document, name, float(entry) if entry else getattr(Settings(), name))


def setting_change(name: str, old: object, new: object) -> str:
    return f"{CAPTIONS[name]}: {_worded(old)} → {_worded(new)}"


def set_review_cutoff(document: Document, share: float | None) -> Edit:
    name = "No review cut-off" if share is None else f"Review leaves below {percent(share)}"
    return Edit(name, replace(document, review_below=share))


def pin(document: Document, tree: Tree, node: int, question: Question | None) -> Edit:
    """Fix this node's question, or with None make it a leaf."""
    pinned = Pin(tree.steps(node), question)
    others = (old for old in _without(document, tree.pins.get(node)) if old.steps != pinned.steps)
    name = f"Ask {question.text} at #{node + 1}" if question else f"Make #{node + 1} a leaf"
    return Edit(name, replace(document, pins=(*others, pinned)))


def unpin(document: Document, tree: Tree, node: int) -> Edit:
    name = f"Give #{node + 1} back to the search"
    return Edit(name, replace(document, pins=_without(document, tree.pins.get(node))))


def forget_pin(document: Document, unwanted: Pin) -> Edit:
    return Edit("Remove a pin", replace(document, pins=_without(document, unwanted)))


def forget_pins(document: Document) -> Edit:
    return Edit("Remove every pin", replace(document, pins=()))


def _without(document: Document, unwanted: Pin | None) -> tuple[Pin, ...]:
    return tuple(old for old in document.pins if old != unwanted)


def _worded(value: object) -> str:
    if isinstance(value, Criterion | TieRule):
        return value.caption
    if isinstance(value, bool):
        return "on" if value else "off"
    return measure(value, 6) if isinstance(value, int | float) else "none"

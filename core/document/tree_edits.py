"""Edits to how the tree is grown: settings and pins."""

from dataclasses import replace
from typing import Any

from core.document.document import Document, Edit, no_change
from core.errors import InputError
from core.language import tr
from core.table.cells import as_meant, number_entry
from core.table.columns.base import Question
from core.tree.dataset import check_amounts, classes_of
from core.tree.pins import Pin
from core.tree.settings import SETTINGS
from core.tree.tree import Tree
from core.words import node_name, percent, quoted

_USUAL_PRUNING = {"ccp_alpha": 0.01, "cp": 0.01, "confidence": 0.25}


def change_setting(document: Document, name: str, value: Any) -> Edit:
    """Raises InputError if the value is out of range, or is a score that the target cannot have."""
    old, target = getattr(document.settings, name), document.table.target
    settings = document.settings.changed(**{name: value})
    if settings == document.settings:
        return no_change(document)
    if settings.criterion is not document.settings.criterion and target is not None:
        (check_amounts if settings.is_regression else classes_of)(target)
    after = replace(document, settings=settings).with_usable_costs()
    if name == "like" and value:  # it may be the same method again, to undo changes to it
        return Edit(tr("Grow like {method}", method=value.caption), after)
    return Edit(setting_change(name, old, value), after)


def grow_plainly(document: Document) -> Edit:
    """Drop the method, with all of its settings, or else the limit on leaves."""
    settings = document.settings
    if settings.like is None:
        return change_setting(document, "max_leaves", None)
    names = ("like", *settings.like.settings(is_regression=settings.is_regression))
    usual = {name: SETTINGS[name].default for name in names}
    if settings.is_regression:
        usual["criterion"] = settings.criterion
    return Edit(tr("Grow automatically"), replace(document, settings=replace(settings, **usual)))


def prune_by(document: Document, name: str | None) -> Edit:
    """Switch on one of the `PRUNINGS` at a usual value, or with None switch pruning off."""
    in_use = document.settings.pruning
    if name and name != in_use:
        return change_setting(document, name, _USUAL_PRUNING[name])
    return change_setting(document, in_use, None) if in_use and not name else no_change(document)


def type_setting(document: Document, name: str, typed: str) -> Edit:
    """For the settings that take a number. A blank switches the setting off."""
    setting = SETTINGS[name]
    try:
        entry = number_entry(as_meant(typed))
    except InputError as error:
        raise InputError(f"{setting.caption()}: {error}") from None
    number = float(entry or 0)
    value = int(number) if setting.holds is int and number.is_integer() else number
    return change_setting(document, name, setting.from_plain(value) if entry else setting.default)


def setting_change(name: str, old: object, new: object) -> str:
    """As in "Max depth: 3 → 1"."""
    setting = SETTINGS[name]
    return f"{setting.caption()}: {setting.worded(old)} → {setting.worded(new)}"


def set_review_cutoff(document: Document, share: float | None) -> Edit:
    """Mark the leaves whose label has a smaller share than this; None marks none."""
    name = (
        tr("No review cut-off")
        if share is None
        else tr("Review leaves below {share}", share=percent(share))
    )
    return Edit(name, replace(document, review_below=share))


def pin(document: Document, tree: Tree, node: int, question: Question | None) -> Edit:
    """Fix this node's question, or with None make it a leaf."""
    if question is None:
        name = tr("Make {node} a leaf", node=node_name(node))
    else:
        name = tr("Ask {question} at {node}", question=question.text, node=node_name(node))
    return Edit(name, _with_pin(document, tree, node, Pin(tree.steps(node), question)))


def choose_label(document: Document, tree: Tree, node: int, label: str | None) -> Edit:
    """Make this node a leaf that says `label`. None lets the counts decide again."""
    old = tree.pins.get(node)
    if label == (old and old.label):
        return no_change(document)
    if label is None:
        name = tr("Let the counts label {node}", node=node_name(node))
        return Edit(name, unpin(document, tree, node).document)
    name = tr("Label {node} {label}", node=node_name(node), label=quoted(label))
    return Edit(name, _with_pin(document, tree, node, Pin(tree.steps(node), None, label)))


def _with_pin(document: Document, tree: Tree, node: int, new: Pin) -> Document:
    others = (old for old in _without(document, tree.pins.get(node)) if old.steps != new.steps)
    return replace(document, pins=(*others, new))


def unpin(document: Document, tree: Tree, node: int) -> Edit:
    """Let the search choose this node's question again. By hand, remove it and all below it."""
    if document.settings.by_hand and not tree.is_leaf[node]:  # no search takes over
        gone = [one for pinned, one in tree.pins.items() if node in tree.lineage(pinned)]
        kept = tuple(one for one in document.pins if one not in gone)
        name = tr("Remove the question at {node}", node=node_name(node))
        return Edit(name, replace(document, pins=kept))
    name = tr("Give {node} back to the search", node=node_name(node))
    return Edit(name, replace(document, pins=_without(document, tree.pins.get(node))))


def forget_pin(document: Document, unwanted: Pin) -> Edit:
    """Remove one pin."""
    return Edit(tr("Remove a pin"), replace(document, pins=_without(document, unwanted)))


def forget_pins(document: Document) -> Edit:
    """Remove every pin."""
    return Edit(tr("Remove every pin"), replace(document, pins=()))


def _without(document: Document, unwanted: Pin | None) -> tuple[Pin, ...]:
    return tuple(old for old in document.pins if old != unwanted)

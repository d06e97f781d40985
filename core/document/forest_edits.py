"""Edits of the forest's own settings."""

from dataclasses import replace

from core.document.document import Document, Edit, no_change
from core.document.records import ALL_COLUMNS, LARGEST_SEED, ForestSettings
from core.language import tr, tr_as, tr_n, whole


def set_trees(document: Document, count: int) -> Edit:
    """A drag of the slider undoes as one step."""
    name = tr_n("Forest: {count} tree", "Forest: {count} trees", count)
    edit = _with_forest(document, name, replace(document.forest, trees=count))
    return replace(edit, run="forest trees")  # not a message


def set_columns_per_split(document: Document, count: int | None) -> Edit:
    """None is the usual number, and ALL_COLUMNS is bagging."""
    shown = tr("all") if count == ALL_COLUMNS else whole(count) if count else tr("the usual number")
    name = tr("Columns tried at each split: {count}", count=shown)
    return _with_forest(document, name, replace(document.forest, columns_per_split=count))


def set_forest_depth(document: Document, depth: int | None) -> Edit:
    """None is no limit."""
    name = tr("Forest depth: {depth}", depth=tr_as("no limit", "none") if depth is None else depth)
    return _with_forest(document, name, replace(document.forest, max_depth=depth))


def reshuffle_forest(document: Document) -> Edit:
    """With the next seed."""
    seed = (document.forest.seed + 1) % (LARGEST_SEED + 1)
    return _with_forest(document, tr("Reshuffle the forest"), replace(document.forest, seed=seed))


def _with_forest(document: Document, name: str, forest: ForestSettings) -> Edit:
    if forest == document.forest:
        return no_change(document)
    return Edit(name, replace(document, forest=forest))

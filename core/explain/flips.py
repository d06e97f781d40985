"""Which single row would change a node's best question, with the node's rows held fixed."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial
from itertools import chain

import numpy as np

from core.document import cell_edits
from core.document.document import Edit
from core.fit import Fit
from core.language import Message, tr, tr_n
from core.progress import Progress
from core.table.columns.base import Question
from core.tree.node_search import NodeSearch
from core.tree.relabelling import Relabelling

# A row's place in the node, its new class or None to remove it, and the best question then.
_Change = tuple[int, int | None, Question | None]


class Effect(Enum):
    """How a question changed, from the most telling to the least. Call a value to word it."""

    NEW_COLUMN = Message("another column")
    NO_QUESTION = Message("no question")
    REGROUPED = Message("same column")
    MOVED = Message("moved threshold")


@dataclass(frozen=True)
class Flip:
    """A change to one row, and the question that would then be best."""

    row: int
    label: str | None  # its new class; None removes the row
    question: Question | None
    effect: Effect

    def action(self, fit: Fit) -> str:
        """As in "Remove F" or "F → churn"."""
        name = fit.table.row_name(self.row)
        return tr("Remove {row}", row=name) if self.label is None else f"{name} → {self.label}"

    def edit(self, fit: Fit) -> Edit:
        """The edit that makes this change."""
        if self.label is None:
            return cell_edits.delete_rows(fit.document, np.array([self.row]))
        return cell_edits.set_cell(fit.document, self.row, fit.tree.data.target.id, self.label)


def flips(fit: Fit, node: int, progress: Progress) -> list[Flip]:
    """Exact: each question comes from searching the changed node. New columns come first."""
    tree, rows = fit.tree, np.sort(fit.tree.rows(node))
    if len(rows) < 2:
        return []
    search = NodeSearch(tree, rows, len(rows), progress)
    before = search.best_question()
    is_typed = not tree.data.target.origin.formula  # a computed class cannot be changed
    changes = [_removals(search)]
    if tree.classes and is_typed:
        changes.append(_relabellings(search, progress))
    count = len(rows) * (len(tree.classes) if len(changes) > 1 else 1)
    effect_on = cache(partial(effect_of, before))
    found: dict[Effect, list[tuple[bool, int, int, Flip]]] = {effect: [] for effect in Effect}
    for done, (place, label, after) in enumerate(chain(*changes)):
        progress.report(done / count)
        if effect := effect_on(after):
            flip = Flip(
                rows.item(place), None if label is None else tree.classes[label], after, effect
            )
            found[effect].append((label is None, place, label or 0, flip))
    return [flip for alike in found.values() for *_, flip in sorted(alike)]


def _removals(search: NodeSearch) -> Iterator[_Change]:
    known: dict[bytes, Question | None] = {}
    for place in range(len(search.rows)):
        likeness = search.ranks[:, place].tobytes()  # identical rows have identical effects
        if likeness not in known:
            known[likeness] = search.best_question(place)
        yield place, None, known[likeness]


def _relabellings(search: NodeSearch, progress: Progress) -> Iterator[_Change]:
    relabelling, labels = Relabelling(search, progress), search.data.labels[search.rows]
    known: dict[Hashable, Question | None] = {}
    for own in np.unique(labels).tolist():
        places = np.flatnonzero(labels == own).tolist()
        for label, tokens in relabelling.outcomes(own):
            for place, token in zip(places, tokens, strict=True):
                key = (search.ranks[:, place].tobytes(), label) if token is None else token
                if key not in known:
                    known[key] = search.best_question(place, label)
                yield place, label, known[key]


def flips_line(found: list[Flip]) -> str:
    """A sentence that counts the changes."""
    if not found:
        return tr("No single relabelling or removal changes the best question.")
    return tr_n(
        "{count} single change would alter it; {columns} to another column.",
        "{count} single changes would alter it; {columns} to another column.",
        len(found),
        columns=sum(flip.effect is Effect.NEW_COLUMN for flip in found),
    )


def effect_of(before: Question | None, after: Question | None) -> Effect | None:
    """How a question changed, or None if it reads the same."""
    if after is None:
        return Effect.NO_QUESTION if before else None
    if before is None or before.column != after.column:
        return Effect.NEW_COLUMN
    if before.gist == after.gist:
        return None
    has_moved = None not in (before.cut_at, after.cut_at) and before.cut_at != after.cut_at
    return Effect.MOVED if has_moved else Effect.REGROUPED

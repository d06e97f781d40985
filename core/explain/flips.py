"""Which single row would change a node's best question, with the node's rows held fixed."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.document import cell_edits
from core.document.document import Edit
from core.fit import Fit
from core.language import Message, tr, tr_n
from core.progress import Progress
from core.table.columns.base import Question
from core.tree.node_search import NodeSearch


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
    """Exact: the node is searched again for each change. New columns come first."""
    tree, rows = fit.tree, np.sort(fit.tree.rows(node))
    if len(rows) < 2:
        return []
    search = NodeSearch(tree, rows, len(rows), progress)
    before = search.best_question()
    outcomes: dict[bytes, list[tuple[str | None, Question | None]]] = {}
    found = []
    labels = () if tree.data.target.origin.formula else tree.classes  # a computed one is not typed
    for place, row in enumerate(rows.tolist()):
        progress.report(place / len(rows))
        likeness = search.ranks[:, place].tobytes()  # identical rows have identical effects
        if likeness not in outcomes:
            own = tree.data.target.value(row)
            changes = [(c, name) for c, name in enumerate(labels) if name != own]
            outcomes[likeness] = [
                (name, search.best_question(place, label))
                for label, name in (*changes, (None, None))
            ]
        for name, after in outcomes[likeness]:
            if effect := effect_of(before, after):
                found.append(Flip(row, name, after, effect))
    order = list(Effect)
    return sorted(found, key=lambda flip: (order.index(flip.effect), flip.label is None))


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

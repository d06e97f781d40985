"""How a lesson step knows, from the workspace, that the student has done it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from core.document.document import Document
from core.errors import InputError
from core.evaluate.outcomes import LeafTally
from core.evaluate.scores import training_scores
from core.fit import Fit
from core.forest.poll import Poll
from core.language import Message
from core.teach.forest_keys import ForestKeys
from core.teach.live_text import row_named
from core.tree.settings import Settings
from core.workspace.workspace import Workspace

_Nodes = Annotated[
    int | Annotated[list[int], Meta(min_length=1)] | Literal["leaf"],
    Message("{key} takes a node's number, a list of them, or “leaf”."),
]
RowName = Annotated[str | int, Message("{key} must be text or a whole number.")]
_Share = Annotated[float, Meta(ge=0, le=1), Message("{key} must be a number from 0 to 1.")]
_Amount = Annotated[float, Meta(ge=0), Message("{key} must be a number, 0 or more.")]
_Cell = Annotated[
    tuple[object, object, object], Message("{key} takes a row, a column and a value.")
]


class Goals(Struct, frozen=True):
    """The keys of `done_when`. All that are given must hold."""

    selected: _Nodes | None = None
    row: RowName | None = None
    cell: _Cell | None = None
    first_column: str | None = None
    settings: dict[str, object] = {}
    pinned: bool | None = None
    labelled: bool | None = None
    pruned: bool | None = None
    traced: bool | None = None
    compared: bool | None = None
    tested: bool | None = None
    table_edited: bool | None = None
    leaves_at_least: int = 0
    leaves_at_most: int | None = None
    mistakes_at_most: int | None = None
    entries_at_least: int = 0
    recall_at_least: _Share | None = None
    precision_at_least: _Share | None = None
    cost_at_most: _Amount | None = None
    has_test_rows: bool | None = None
    test_share_at_least: _Share | None = None
    test_accuracy_at_least: _Share | None = None
    forest: ForestKeys = ForestKeys()
    trees_at_least: int = 0
    opened_tree: bool | None = None
    votes_disagree: bool | None = None

    def __post_init__(self) -> None:
        Settings().updated(self.settings)

    def are_met(self, workspace: Workspace, start: Document) -> bool:
        """Judged on the user's own tree. `start` is the document as the step began."""
        if workspace.fitter.shown is None or workspace.fitter.is_running:
            return False
        try:
            return all(self._each_is_met(workspace, workspace.fitter.shown, start))
        except InputError:  # the student has deleted the row that it names
            return False

    def _each_is_met(self, workspace: Workspace, fit: Fit, start: Document) -> Iterator[bool]:
        now, tree = workspace.document, fit.tree
        yield self.forest.applied_to(now.forest) == now.forest
        yield now.forest.trees >= self.trees_at_least
        yield self.opened_tree in (None, workspace.opened_tree is not None)
        yield self.votes_disagree is None or self.votes_disagree == _votes_disagree(workspace)
        yield self.selected is None or workspace.opened_tree is None
        if self.selected == "leaf":
            yield bool(tree.is_leaf[workspace.nodes].all())
        elif self.selected is not None:
            numbers = self.selected if isinstance(self.selected, list) else [self.selected]
            yield {node + 1 for node in workspace.nodes} == set(numbers)
        if self.row is not None:
            yield workspace.row_ids.tolist() == [
                fit.table.row_ids[row_named(fit.table, str(self.row))]
            ]
        if self.cell is not None:
            row, name, text = map(str, self.cell)
            column = fit.table.named(name)
            yield column is not None and column.text(row_named(fit.table, row)) == text
        if self.first_column is not None:
            question = tree.question(0)
            yield question is not None and question.name == self.first_column
        yield now.settings.updated(self.settings) == now.settings
        yield self.pinned in (None, bool(now.pins))
        yield self.labelled in (None, any(pin.label is not None for pin in tree.pins.values()))
        yield self.pruned in (None, len(tree) < len(fit.unpruned))
        yield self.traced in (None, bool(workspace.marks.trace))
        yield self.compared in (None, workspace.is_compared)
        yield self.tested in (None, workspace.is_tested)
        yield self.table_edited in (None, now.table is not start.table)
        yield len(tree.leaves) >= self.leaves_at_least
        yield self.leaves_at_most is None or len(tree.leaves) <= self.leaves_at_most
        if self.mistakes_at_most is not None:
            yield not tree.is_regression and training_scores(fit).loss <= self.mistakes_at_most
        yield len(now.notebook.trees) >= self.entries_at_least
        yield self.has_test_rows in (None, bool(now.is_test.any()))
        if self.test_share_at_least is not None:
            # To the nearest row, as a share is drawn.
            held, kept = int(now.is_test.sum()), int(now.is_training.sum())
            yield held >= min(round(self.test_share_at_least * (held + kept)), held + kept - 1)
        scores = (self.recall_at_least, self.precision_at_least, self.test_accuracy_at_least)
        if any(wanted is not None for wanted in (*scores, self.cost_at_most)):
            # Only once a drag has ended, so that the closing words are of what the student kept.
            yield not tree.is_regression and workspace.previewed is None
            tally = LeafTally.of(fit)
            own = tally.own
            for wanted, ratio in zip(
                scores, (own.recall, own.precision, own.accuracy), strict=True
            ):
                yield wanted is None or (ratio.share or 0) >= wanted
            yield self.cost_at_most is None or float(own.cost) <= self.cost_at_most
            yield self.test_accuracy_at_least is None or (tally.is_test and workspace.shows_test)


def _votes_disagree(workspace: Workspace) -> bool:
    """Whether the forest on show labels the selected row otherwise than most of its trees."""
    forest, rows = workspace.forest, workspace.shown.table.rows_of(workspace.row_ids[:2])
    if forest is None or not forest.data.classes or len(rows) != 1:
        return False
    poll = Poll.of_row(forest, int(rows[0]))
    return poll.by_count.label != poll.by_average.label

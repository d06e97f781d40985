"""What the forest is being asked about: the typed case, or else the one selected row."""

from core.explain.trace import case_of
from core.forest.forest import Forest
from core.forest.poll import Poll
from core.workspace.workspace import Workspace


def selected_row(workspace: Workspace) -> int | None:
    """Its place in the table on show, if just one is selected."""
    rows = workspace.shown.table.rows_of(workspace.row_ids[:2])
    return int(rows[0]) if len(rows) == 1 else None


def poll_of(workspace: Workspace, forest: Forest) -> Poll | None:
    """Raises CellError if the typed case has text in a number."""
    if (typed := workspace.typed_case) is not None:
        return Poll(forest, forest.cells_for(case_of(forest.document.table, typed)))
    return None if (row := selected_row(workspace)) is None else Poll.of_row(forest, row)

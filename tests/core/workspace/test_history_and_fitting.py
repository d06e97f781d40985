import numpy as np
import pytest

from core.document import cell_edits, column_edits, tree_edits
from core.explain.summary import first_question
from core.formats.samples import open_sample
from core.teach.journal import signed
from core.workspace import history
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner

CHURN = open_sample("churn")


@pytest.fixture
def runner():
    return HandRunner()


@pytest.fixture
def workspace(runner):
    return Workspace(runner, CHURN)


def relabel_f(document):
    return cell_edits.set_cell(document, 5, 3, "churn")


def depth(document, value):
    return tree_edits.change_setting(document, "max_depth", value)


def test_undo_and_redo(workspace):
    workspace.attempt(relabel_f)
    assert (workspace.last_edit.name, workspace.is_unsaved) == ("F: stay → churn", True)
    workspace.undo()
    workspace.undo()
    assert (first_question(workspace.fit.tree), workspace.is_unsaved) == ("visits ≤ 3", False)
    workspace.redo()
    assert first_question(workspace.fit.tree) == "late_payment ≤ 0.5"
    workspace.undo()
    workspace.attempt(depth, 1)
    assert (workspace.history.undo_name, workspace.history.redo_name) == ("Max depth: 3 → 1", None)


@pytest.mark.parametrize("heeds_cancel", [True, False])
@pytest.mark.parametrize("first", [0, 1])
def test_the_newest_edit_wins_whichever_fit_ends_first(workspace, runner, first, heeds_cancel):
    runner.is_holding = True
    workspace.attempt(relabel_f)
    workspace.attempt(depth, 0)
    assert workspace.is_stale and workspace.fit.document is CHURN and not workspace.current_fit
    runner.finish(first, heeds_cancel)
    runner.finish(0, heeds_cancel)
    assert (len(workspace.fit.tree), workspace.last_edit.name) == (1, "2 edits")
    assert not workspace.is_stale and not workspace.jobs.running


def test_a_preview_is_shown_but_is_no_step(workspace):
    workspace.preview(relabel_f(CHURN))
    assert first_question(workspace.fit.tree) == "late_payment ≤ 0.5"
    assert workspace.document is workspace.current_fit.document is CHURN
    assert not workspace.is_unsaved and workspace.last_edit is None
    workspace.preview(None)
    assert workspace.fit is workspace.current_fit


def test_a_drag_finishes_the_running_fit_and_then_takes_the_newest(workspace, runner):
    runner.is_holding, sizes = True, []
    for value in (0, 2, 1):
        workspace.preview(depth(CHURN, value))
    while runner.waiting:
        runner.finish()
        sizes.append(len(workspace.fit.tree))
    assert sizes == [1, 3]


def test_a_refused_edit_is_said_and_changes_nothing(workspace):
    assert not workspace.attempt(cell_edits.set_cell, 0, 1, "often")
    assert "“often” is not a number" in workspace.message and workspace.document is CHURN


def test_a_table_that_grows_nothing_says_why_until_it_is_undone(workspace):
    workspace.attempt(column_edits.delete_columns, [3])
    assert workspace.fit is None and "Choose the column to predict" in workspace.problem
    workspace.undo()
    assert (len(workspace.fit.tree), workspace.problem) == (5, "")


def test_a_cancelled_search_says_so(workspace, runner):
    runner.is_holding = True
    workspace.attempt(relabel_f)
    workspace.jobs.cancel_all()
    runner.finish()
    assert "cancelled" in workspace.problem and not workspace.is_stale


def test_the_selection_follows_its_path_and_its_row(workspace):
    workspace.select(4)
    workspace.select_rows(np.array([6]))
    workspace.attempt(depth, 1)
    assert workspace.nodes == [1]
    workspace.undo()
    workspace.attempt(cell_edits.insert_rows, 0)
    assert (workspace.nodes, workspace.lit_leaf) == ([4], 4)


def test_a_listener_that_makes_a_change_is_not_re_entered(workspace):
    heard = []

    def listener(change):
        if Change.SELECTION in change:
            workspace.say("Selected.")
        heard.append(change)

    workspace.subscribe(listener)
    workspace.select(1)
    assert heard == [Change.SELECTION, Change.NOTICES]


def test_an_amendment_outlives_undo(workspace):
    workspace.attempt(relabel_f)
    workspace.amend(lambda document: signed(document, "Zoë"))
    workspace.undo()
    assert workspace.document.notebook.student == "Zoë" and workspace.is_unsaved
    assert first_question(workspace.current_fit.tree) == "visits ≤ 3"


@pytest.mark.parametrize(("columns", "steps"), [(0, 1), (5.9, 5), (99, 20)])
def test_undo_is_bounded_by_the_bytes_that_it_holds(monkeypatch, columns, steps):
    column_and_row_marks = CHURN.table.column(1).nbytes + 4 * len(CHURN.table)
    monkeypatch.setattr(history, "MOST_BYTES", columns * column_and_row_marks)
    kept = history.History(CHURN)
    for value in range(10, 30):
        kept.push(cell_edits.set_cell(kept.document, 0, 1, str(value)))
    kept.move(-steps)
    assert kept.undo_name is None
    assert kept.document.table.column(1).value(0) == (29 - steps if steps < 20 else 1)


def test_a_preview_that_fails_gives_way_to_the_one_that_waited(workspace, runner):
    runner.is_holding = True
    workspace.preview(column_edits.delete_columns(CHURN, [3]))
    workspace.preview(depth(CHURN, 1))
    runner.finish()
    runner.finish()
    assert (workspace.problem, len(workspace.fit.tree)) == ("", 3)


def test_a_slow_edit_never_undoes_one_that_overtook_it(workspace, runner):
    runner.is_holding = True
    workspace.work_out(relabel_f, 10**6)
    workspace.attempt(depth, 1)
    runner.finish()
    assert workspace.history.undo_name == "Max depth: 3 → 1"
    assert "was not done" in workspace.message
    runner.is_holding = False
    workspace.work_out(relabel_f, 10**6)
    assert workspace.history.undo_name == "F: stay → churn"


def test_a_listener_that_raises_keeps_the_edit_from_no_other(workspace):
    heard = []
    workspace.subscribe(lambda change: 1 / (Change.FIT not in change))
    workspace.subscribe(lambda _: heard.append(first_question(workspace.fit.tree)))
    with pytest.raises(ZeroDivisionError):
        workspace.attempt(relabel_f)
    assert heard == ["late_payment ≤ 0.5"]
    assert not workspace.jobs.running and not workspace.is_stale

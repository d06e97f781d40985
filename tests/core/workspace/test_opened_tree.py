"""A tree of the forest in place of the user's own, when growing it takes time."""

import pytest

from core.document import cell_edits, forest_edits, tree_edits
from core.formats.samples import open_sample
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner


@pytest.fixture
def runner():
    return HandRunner()


@pytest.fixture
def workspace(runner):
    workspace = Workspace(runner, open_sample("churn"))
    workspace.open_tree(6)
    runner.is_holding = True
    return workspace


def finish(runner):
    while runner.waiting:
        runner.finish(heeds_cancel=False)


def test_no_other_tree_stands_in_while_one_grows(workspace, runner):
    workspace.open_tree(7)
    assert (workspace.fit, workspace.problem) == (None, "Growing tree 8…")
    workspace.open_tree(None)
    finish(runner)
    assert workspace.fit.document is workspace.document and not workspace.is_unsaved


def test_it_catches_up_with_the_last_move_of_a_drag(workspace, runner):
    for visits in "789":
        workspace.preview(cell_edits.set_cell(workspace.document, 0, 1, visits))
    assert workspace.is_stale
    finish(runner)
    assert workspace.fit.member.number == 6 and workspace.fit.table is workspace.shown.table


@pytest.mark.parametrize(
    ("edit", "stays"),
    [
        ((forest_edits.set_trees, 7), True),
        ((forest_edits.set_trees, 6), False),
        ((tree_edits.change_setting, "min_samples_leaf", 2), True),
        ((tree_edits.change_setting, "max_depth", 1), False),
        ((tree_edits.change_setting, "by_hand", True), False),
    ],
)
def test_an_edit_that_it_could_not_show_closes_it(workspace, runner, edit, stays):
    workspace.attempt(*edit)
    finish(runner)
    assert (workspace.fit.member is not None) == stays
    assert (workspace.fit_for_commands is None) == stays

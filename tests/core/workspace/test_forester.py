"""The workspace's forest, and the figures made from it, with work that ends when it is told to."""

from dataclasses import replace

import pytest

from core.document import cell_edits, forest_edits, tree_edits
from core.evaluate.forests import forest_curve, held_out_score
from core.evaluate.sampling import hold_out
from core.explain.regions import default_axes
from core.explain.veil import Veil
from core.forest.forest import grow_forest
from core.forest.line import fit_line
from core.formats.samples import open_sample
from core.progress import Progress
from core.workspace.changes import Change
from core.workspace.comparison import Comparison
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner

GROWING = "Growing the forest"


@pytest.fixture
def queue():
    return HandRunner(is_holding=True)


@pytest.fixture
def workspace(queue):
    document = hold_out(open_sample("iris"), 0.3, 1).document
    workspace = Workspace(queue, replace(document, forest=replace(document.forest, trees=5)))
    workspace.want_forest("tab")
    queue.finish_all()
    return workspace


@pytest.fixture
def comparison(workspace, queue):
    comparison = Comparison(workspace, lambda: None)

    def follow(change):
        if change & (Change.FIT | Change.FOREST):
            comparison.follow(comparison.fit and default_axes(comparison.fit.tree), 12)

    workspace.subscribe(follow)
    follow(Change.FIT)
    queue.finish_all()
    return comparison


def delete_rows(workspace):
    workspace.attempt(cell_edits.delete_rows, workspace.document.table.row_ids[60:95])


def test_it_grows_only_while_it_is_wanted(workspace, queue):
    workspace.want_forest("another view")
    workspace.want_forest("tab", is_wanted=False)
    assert workspace.forest is not None
    workspace.want_forest("another view", is_wanted=False)
    delete_rows(workspace)
    queue.finish_all()
    assert workspace.forest is None and queue.titles.count(GROWING) == 1


def test_it_is_never_stale_and_listeners_hear_it_go_and_come(workspace, queue):
    heard = []
    workspace.subscribe(lambda change: change & Change.FOREST and heard.append(workspace.forest))
    delete_rows(workspace)
    queue.finish_all()
    assert heard == [None, workspace.forest] and workspace.forest.document is workspace.document


def test_a_drag_wastes_no_tree(workspace, queue):
    first = workspace.forest.trees
    for count in (6, 7, 8, 9):
        workspace.preview(forest_edits.set_trees(workspace.document, count))
    assert [one[0].cancelled for one in queue.waiting if one[0].title == GROWING] == [False]
    queue.finish_all()
    assert len(workspace.forest.trees) == 9 and workspace.forest.trees[:5] == first
    workspace.preview(None)
    queue.finish_all()
    assert workspace.forest.trees == first


def test_what_hides_the_tree_or_the_best_questions_hides_the_forest(workspace, queue):
    workspace.set_veil(Veil(labels=True))
    assert workspace.forest is None and not workspace.jobs.running
    workspace.set_veil(Veil())
    workspace.attempt(tree_edits.change_setting, "by_hand", True)
    queue.finish_all()
    assert workspace.forest is None
    workspace.show_scores()
    queue.finish_all()
    assert workspace.forest is not None


def test_cancelling_says_so_until_the_next_edit(workspace, queue):
    workspace.attempt(forest_edits.reshuffle_forest)
    workspace.jobs.running[-1].cancel()
    queue.finish_all()
    assert workspace.forest is None and "cancelled" in workspace.forester.problem
    workspace.undo()
    queue.finish_all()
    assert workspace.forest is not None and not workspace.forester.problem


def test_a_slow_forest_holds_up_neither_tree_nor_line(workspace, queue, comparison):
    delete_rows(workspace)
    queue.finish_all(but=GROWING)
    line = fit_line(workspace.document)
    assert comparison.is_behind
    comparison.drop_what_is_behind()
    assert comparison.line_score == held_out_score(workspace.document, line.data, line.predictions)
    assert comparison.line_field.value and comparison.plane.fit is workspace.fit
    assert comparison.forest_score is comparison.curve is comparison.forest_field.value is None
    queue.finish_all()
    curve = forest_curve(grow_forest(workspace.document), Progress())
    assert comparison.forest_score == curve.test_score and not comparison.is_behind


def test_fewer_trees_need_no_new_line_and_no_new_curve(workspace, queue, comparison):
    queue.titles.clear()
    workspace.attempt(forest_edits.set_trees, 2)
    queue.finish_all()
    assert "Fitting the straight line" not in queue.titles
    assert "Scoring the forest" not in queue.titles
    curve = forest_curve(grow_forest(workspace.document), Progress())
    assert comparison.curve.out_of_bag.tolist() == curve.out_of_bag.tolist()


def test_by_hand_the_test_scores_wait_to_be_asked_for(workspace, queue, comparison):
    workspace.attempt(tree_edits.change_setting, "by_hand", True)
    assert comparison.plane is comparison.curve is comparison.line_score is None
    workspace.show_scores()
    queue.finish_all()
    assert comparison.curve.test is None and not comparison.is_on_test_rows
    workspace.show_test()
    queue.finish_all()
    assert comparison.forest_score == comparison.curve.test_score is not None

"""Compare with the computer, Test it, and the attempts in the Journal."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QWidget

from core.document import tree_edits
from core.evaluate.sampling import hold_out
from core.explain.level import Level
from core.formats.opening import open_named
from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from core.teach.goals import Goals
from gui import preferences
from tests.gui.test_simple_level import jargon_in
from tests.gui.user import CTRL, SHIFT, Key


def by_hand(name, test_share=0):
    document = tree_edits.change_setting(open_sample(name), "by_hand", True).document
    return hold_out(document, test_share, 1).document


def compare(user):
    user.press(Key.Key_C, CTRL | SHIFT)


def close(user):
    user.find("compareDialog").reject()
    user.activate()


def entries(user):
    return user.workspace.document.notebook.entries


def test_greedy_is_not_best_and_the_best_can_be_taken(sight, launch):
    document = open_sample("play_tennis")
    settings = replace(document.settings, multiway=False, max_depth=None)
    user = launch(replace(document, settings=settings))
    user.window.resize(1366, 720)
    assert not user.find("compareButton").isVisible()
    user.menu("Tree", "Compare with the computer")
    assert (
        user.text("contestVerdict") == "The computer does just as well as you with only 5 leaves."
    )
    assert "7 leaves" in user.text("greedyEntrant")
    assert "Proven" in user.text("bestEntrant")
    assert sight.faults(user.find("compareDialog")) == []
    user.click("bestTake")
    user.activate()
    assert "Your tree: 0 mistakes, 5 leaves" in user.text("attemptStrip")
    user.undo()
    assert "7 leaves" in user.tree


def test_test_rows_are_kept_back_until_tested_and_again_once_the_tree_changes(launch):
    user = launch(by_hand("zoo", 0.25))
    model, start = user.grid.model(), user.workspace.document

    def is_told():
        place = model.columns.index(start.table.target)
        rows = start.is_test.nonzero()[0].tolist()
        is_marked = any(model.cell(row, place).aside for row in rows)
        assert is_marked == ("test" in user.text("status"))
        return is_marked

    user.click("nextSplitButton")
    assert not is_told()
    user.click("compareButton")
    assert "?" in user.text("bestMistakes")
    assert not is_told()
    assert entries(user)[0].mistakes.test is None and "test" not in entries(user)[0].scores
    assert Goals(compared=True, tested=False).are_met(user.workspace, start)
    user.click("testIt")
    assert "no tree has seen" in user.text("testVerdict")
    assert "?" not in user.text("bestMistakes")
    close(user)
    assert is_told()
    assert Goals(tested=True).are_met(user.workspace, start)
    user.click("nextSplitButton")
    assert not is_told()
    assert Goals(compared=False, tested=False).are_met(user.workspace, start)


def test_the_inspector_and_the_test_tab_keep_the_test_rows_back_until_asked(launch):
    user = launch(by_hand("zoo", 0.25))
    document = user.workspace.document
    user.workspace.select_rows(document.table.row_ids[document.is_test][:1])

    def told():
        user.tab("Tree")
        user.tab("Node")
        at_node = "test rows here" in user.text("inspector")
        user.tab("Row")
        at_row = "did not learn from this row" in user.text("inspector")
        user.tab("Test")
        return {at_node, at_row, user.find("scoreTable").isVisible()}

    assert told() == {False}
    user.click("showTest")
    assert told() == {True}
    user.press(Key.Key_G, CTRL)
    assert told() == {True}
    for choice in ("Automatic", "By hand"):
        user.choose("growChoice", choice)
    assert told() == {False}


def test_the_simple_level_has_no_jargon_and_fits(sight, launch):
    preferences.set_level(Level.SIMPLE)
    user = launch(by_hand("zoo", 0.25))
    user.window.resize(1366, 720)
    for _ in range(2):
        user.window.commands["nextSplit"].trigger()
        user.click("compareButton")
        user.click("testIt")
        assert not jargon_in(user, user.find("compareDialog"))
        assert sight.faults(user.find("compareDialog")) == []
        close(user)
    user.tab("Journal")
    assert not jargon_in(user)
    assert entries(user)[1].change.startswith("Node #")


def test_an_attempt_is_kept_once_through_undo_and_saving(launch, tmp_path):
    user = launch(by_hand("zoo", 0.25))
    user.click("nextSplitButton")
    for tests in (False, True, False):
        compare(user)
        if tests:
            user.click("testIt")
        close(user)
    user.undo()
    assert "1 leaf" in user.tree
    (entry,) = entries(user)
    save_project(user.workspace.document, tmp_path / "a.leafwise")
    user.window.close()
    user = launch(open_named(str(tmp_path / "a.leafwise")).document)
    user.click("nextSplitButton")
    compare(user)
    close(user)
    assert [one.mistakes for one in entries(user)] == [entry.mistakes]
    user.tab("Journal")
    shown = user.text("entryMistakes")
    assert f"{entry.mistakes.training} mistakes" in shown and "on 74 training rows" in shown
    assert f"{entry.mistakes.test} mistakes" in shown and "on 25 test rows" in shown


def test_an_entry_from_before_mistakes_were_kept_shows_its_scores(user):
    user.press(Key.Key_J, CTRL)
    notebook = user.workspace.document.notebook
    old = replace(notebook, entries=(replace(notebook.entries[0], mistakes=None),))
    user.workspace.open(replace(user.workspace.document, notebook=old))
    assert "6 of 6 training rows right" in user.text("journalPanel")


def test_with_no_test_rows_it_offers_a_fresh_start(launch):
    user = launch(by_hand("zoo"))
    user.click("nextSplitButton")
    compare(user)
    user.click("testIt")
    assert "no row is left to test them" in user.text("testVerdict")
    assert not user.workspace.is_tested
    user.click("buildAgain")
    user.activate()
    assert (user.workspace.document.is_test.sum(), user.workspace.document.pins) == (25, ())
    user.undo()
    assert "99 rows" in user.tree and "2 leaves" in user.tree


@pytest.mark.parametrize("cancels", [True, False])
def test_a_long_search_ends_with_cancel_or_with_the_dialog(launch, cancels):
    user = launch(open_sample("credit"))
    user.window.commands["compare"].trigger()
    user.wait_until(lambda: user.find("bestTake").isVisible())
    if cancels:
        user.find("cancelSearch").click()
        user.settle()
        assert "may exist" in user.text("bestEntrant") and "mistakes" in user.text("bestMistakes")
    else:
        user.find("compareDialog").reject()
    assert all(progress.cancelled for progress in user.workspace.jobs.running)


def test_regression_has_two_trees(launch):
    user = launch(hold_out(open_sample("auto_mpg"), 0.25, 1).document)
    compare(user)
    user.click("testIt")
    assert not user.find("bestEntrant").isVisible()
    assert "only for classes" in user.text("contestCaveats")
    assert user.text("greedyMistakes").count("off by about") == 2


def test_a_hidden_tree_is_neither_scored_nor_compared(launch):
    user = launch(by_hand("zoo"))
    user.press(Key.Key_L, CTRL | SHIFT)
    compare(user)
    assert not user.find("compareButton").isVisible()
    assert user.window.findChild(QWidget, "compareDialog") is None

"""Grow → Like, the limits, and "Why do they differ?"."""

import math
import time

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.explain.veil import Veil
from core.formats.opening import open_named
from core.formats.samples import open_sample
from core.tree.methods import Method
from core.tree.settings import Settings
from gui.dialogs import side_by_side
from tests.gui.test_journal import parts
from tests.gui.test_keeping_work import save_as
from tests.gui.user import CTRL, LEFT, Key


def grow_like(user, method):
    user.choose("growChoice", "Like…")
    user.click(f"like:{method}")
    user.activate()


def growth(user):
    return user.find("growChoice").currentText()


def close_popup(user):
    QApplication.activePopupWidget().close()
    user.activate()


def test_a_method_is_chosen_changed_reset_and_undone(sight, launch):
    user = launch(open_sample("iris"))
    user.window.resize(1366, 720)
    grow_like(user, "scikit-learn")
    assert QApplication.activePopupWidget() is None
    assert (growth(user), user.find("depthChoice").currentText()) == (
        "like scikit-learn",
        "No limit",
    )
    assert user.tree.endswith("9 leaves.")
    user.choose("depthChoice", "1")
    assert growth(user) == "like scikit-learn, changed"
    user.come_to_rest()
    assert user.find("growChoice").isVisible() and sight.faults(user.window) == []
    user.menu("Tree", "Grow like")
    assert "Python courses and notebooks\nMax depth: none → 1" in user.text("methodsPopup")
    user.click("reset:scikit-learn")
    user.activate()
    assert (growth(user), user.tree[-9:]) == ("like scikit-learn", "9 leaves.")
    for caption in ("like scikit-learn, changed", "like scikit-learn", "Automatic"):
        user.undo()
        assert growth(user) == caption


def test_the_line_under_a_method_chooses_it_too(user):
    user.choose("growChoice", "Like…")
    entry = user.find("like:id3").parent()
    QTest.mouseClick(entry, LEFT, pos=entry.rect().bottomRight())
    assert growth(user) == "like ID3"


def test_arrow_keys_pass_over_methods_and_enter_chooses(user):
    user.menu("Tree", "Grow like")
    user.press(Key.Key_Down, times=2)
    assert user.workspace.history.undo_name is None
    user.press(Key.Key_Return)
    assert growth(user) == "like R's tree"


def test_the_enter_that_opens_the_methods_does_not_choose_one(user):
    user.reach("growChoice").setCurrentText("Like…")
    assert QApplication.activePopupWidget() is None  # the key is still on its way
    user.settle()
    assert QApplication.activePopupWidget() is user.find("methodsPopup")
    close_popup(user)


@pytest.mark.parametrize("sample", ["iris", "auto_mpg"])
def test_automatic_leaves_the_method_behind(launch, sample):
    user = launch(open_sample(sample))
    criterion = user.workspace.document.settings.criterion
    grow_like(user, "r-tree")
    user.choose("growChoice", "By hand")
    user.choose("growChoice", "Automatic")
    assert growth(user) == "like R's tree"
    user.choose("growChoice", "Automatic")
    assert user.workspace.document.settings == Settings(criterion=criterion)


def test_most_leaves_shows_under_grow(launch):
    user = launch(open_sample("credit"))
    user.choose("growChoice", "Limits…")
    user.fill("max_leaves", "6")
    close_popup(user)
    assert (growth(user), user.tree[-9:]) == ("6 leaves", "6 leaves.")
    user.choose("growChoice", "Automatic")
    assert user.tree.endswith("8 leaves.")


@pytest.mark.parametrize("score", ["Mistakes", "C4.5"])
def test_the_new_scores_are_in_the_list(user, score):
    user.choose("scoreChoice", score)
    assert user.workspace.fit.tree.settings.criterion.caption == score


def test_a_number_target_hides_what_is_only_for_classes(launch):
    user = launch(open_sample("auto_mpg"))
    user.choose("growChoice", "Like…")
    shown = [one for one in Method if user.find(f"like:{one}").isVisible()]
    assert shown == [Method.SCIKIT_LEARN, Method.RPART, Method.R_TREE]
    close_popup(user)
    user.choose("growChoice", "Limits…")
    assert user.find("pruningChoice").findText("By confidence") == -1
    close_popup(user)


def test_the_limits_show_one_pruning_and_only_what_applies(user):
    def on_show():
        names = ("ccp_alpha", "cp", "confidence", "empty_branches")
        return {name for name in names if user.find(name).isVisible()}

    user.choose("growChoice", "Limits…")
    assert on_show() == set()
    user.choose("pruningChoice", "By cp")
    user.fill("cp", "0.9")
    assert (on_show(), user.workspace.document.settings.cp) == ({"cp"}, 0.9)
    user.choose("pruningChoice", "By confidence")
    user.fill("confidence", "0.9")
    assert "at most 0.5" in user.text("notices")
    assert user.find("confidence").text() == "0.25"
    user.click("multiway")
    assert on_show() == {"confidence", "empty_branches"}
    user.choose("pruningChoice", "Not at all")
    assert user.workspace.document.settings == Settings(multiway=True)
    close_popup(user)


def test_a_narrow_window_reaches_the_methods_from_its_settings(user):
    user.window.resize(900, 700)
    user.click("settingsButton")
    grow_like(user, "id3")
    assert user.workspace.document.settings.like is Method.ID3
    assert QApplication.activePopupWidget() is None


def test_blanks_get_a_note_for_as_long_as_the_method_lasts(launch):
    user = launch(open_sample("penguins"))
    grow_like(user, "rpart")
    assert "rpart itself may grow another tree" in user.text("notices")
    user.undo()
    assert "another tree" not in user.text("notices")
    user = launch(open_sample("iris"))
    grow_like(user, "rpart")
    assert "another tree" not in user.text("notices")


def test_why_they_differ_is_one_click_away(launch):
    user = launch(open_sample("credit"))
    grow_like(user, "scikit-learn")
    grow_like(user, "rpart")
    assert not user.find("beforeAfterButton").isVisible()
    user.click("whyDifferentButton")
    answer = user.text("whyDifferent")
    assert "They first differ at #2. The cause: the pruning." in answer
    assert "(60 − 52) ÷ 5 = 1.6" in answer and "Trying" not in answer
    assert "Before: like scikit-learn" in user.text("sideBySide")
    # The large tree is folded around the node, so that its card can be read.
    before = user.find("treeBefore")
    assert before.shows_cards and set(before.drawing.placed) == {0, 1, 2, 3, 4}
    user.find("sideBySide").reject()


@pytest.mark.parametrize("way_out", ["close", "cancel"])
def test_long_trials_end_with_the_dialog_or_when_cancelled(user, monkeypatch, way_out):
    def endless(before, after, progress):
        while True:
            progress.check()
            time.sleep(0.01)

    monkeypatch.setattr(side_by_side, "why_different", endless)
    monkeypatch.setattr(side_by_side, "cells_to_explain", lambda *_: math.inf)
    user.choose("depthChoice", "0")
    user.window.commands["whyDifferent"].trigger()
    dialog, jobs = user.find("sideBySide"), user.workspace.jobs
    assert "Trying each" in user.text("whyDifferent")
    if way_out == "cancel":
        jobs.cancel_all()
        user.wait_until(lambda: "were stopped" in user.text("whyDifferent"))
    dialog.reject()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    user.wait_until(lambda: not jobs.running, seconds=10)


def test_it_is_not_asked_of_an_edited_cell_the_same_tree_or_a_hidden_one(user):
    def is_offered():
        return user.find("whyDifferentButton").isVisible() or user.window.commands.can(
            "whyDifferent"
        )

    user.edit(5, "label", "churn")
    assert not is_offered()
    user.choose("depthChoice", "9")
    assert not is_offered()
    user.choose("depthChoice", "0")
    assert is_offered()
    user.workspace.set_veil(Veil(depth=0))
    assert not is_offered()


def test_a_saved_project_keeps_its_method_and_its_journal_says_why(launch, replies, tmp_path):
    user = launch(open_sample("play_tennis"))
    for method in ("scikit-learn", "id3"):
        grow_like(user, method)
        user.press(Key.Key_J, CTRL)
        user.tab("Tree")
    user.choose("depthChoice", "1")
    save_as(user, replies, tmp_path / "tennis.leafwise")
    user = launch(open_named(str(tmp_path / "tennis.leafwise")).document)
    assert growth(user) == "like ID3, changed"
    user.tab("Journal")
    user.click(parts(user, "compareMenu")[0])
    user.pick("Entry 1")
    assert "The cause: two-way against multiway questions." in user.text("whyDifferent")
    user.find("sideBySide").reject()


def test_a_change_of_method_offers_its_reason_on_the_test_tab_too(launch):
    user = launch(open_sample("iris"))
    user.tab("Test", "Costs")
    grow_like(user, "j48")
    assert user.find("whyDifferentButton").isVisible()
    user.click("growForCosts")
    assert not user.find("whyDifferentButton").isVisible()

"""What a teacher could do with Leafwise 1.0 in the window. Never edit its lessons to pass."""

import re

import pytest
from PySide6.QtGui import QAction

from core.language import tr
from gui.window import CONTROLS
from tests.gui.lesson_scripts import OWN_WORDS, break_the_tie, click_both_leaves, prune
from tests.tables import CASES

LESSONS = CASES / "version-1-lessons"
PLAYS = {
    1: [
        lambda user: user.click_cell(user.grid, 0, "visits"),
        lambda user: user.click_node(2),
        lambda user: user.click_node(4),
        *("Yes", "5", "#4"),
        lambda user: user.click_cell(user.grid, 8, "visits"),
    ],
    2: [
        *("4/9", "2/9", "0,22"),
        lambda user: user.click_cell("candidateTable", 1, 0),
        lambda user: user.edit(5, "label", "churn"),
        lambda user: user.undo(),
        "c",
    ],
    3: [
        lambda user: user.click_node(2),
        *("0.3, 0.7", click_both_leaves, "55%", break_the_tie, "68/100", "0.65"),
    ],
    4: [
        "0.94",
        lambda user: user.click_node(2),
        *("0.694", "0.152"),
        lambda user: user.click_cell("candidateTable", 2, 0),
        lambda user: user.choose("scoreChoice", "Gain ratio"),
    ],
    5: [
        lambda user: user.click_node(3),
        *("10.67", "25.5"),
        lambda user: user.choose("depthChoice", "3"),
        lambda user: user.fill("case:displacement", "120", enter=False),
    ],
    6: [
        None,
        lambda user: user.choose("depthChoice", "No limit"),
        *("training", prune),
        lambda user: user.click("drawAgain"),
    ],
    7: [lambda user: user.click_node(2), "0, 49/54, 5/54", "1"],
}
POINTED_AT = """
    grid tree inspector tie_rule try_a_case rules why_count target score max_depth grow undo splits
    threshold arithmetic which_row regions scores overfitting prune stability truth journal
"""
KEYS = """
    Alt+1=show:splitsPanel Alt+2=show:regionsPanel Alt+3=showTest Alt+4=showJournal
    Alt+Down=columnMenu Alt+Right=nextStep Ctrl+0=zoomFit Ctrl+1=toggleGrid Ctrl+2=toggleInspector
    Ctrl+3=toggleDrawer Ctrl+B=beforeAfter Ctrl+D=fillDown Ctrl+Del=deleteRows Ctrl+E=export
    Ctrl+G=nextSplit Ctrl+I=insertRows Ctrl+J=keepTree Ctrl+K=show:tryCaseForm Ctrl+L=leaveOut
    Ctrl+P=practise Ctrl+R=show:rulesPage Ctrl+Return=addRow Ctrl+Shift+B=hideVectors
    Ctrl+Shift+D=duplicateRows Ctrl+Shift+H=hideLevels Ctrl+Shift+L=hideLabels Ctrl+Shift+S=saveAs
    Ctrl+Shift+V=pasteTable Ctrl+T=markTest Ctrl+Y=redo F1=keys F5=present F6=nextPane
"""


@pytest.mark.parametrize("number", PLAYS)
def test_its_lessons_can_be_played_to_their_ends(user, replies, number):
    (replies.file,) = LESSONS.glob(f"{number}-*.toml")
    user.menu("Lessons", "Open a lesson")
    activity = user.find("coach").activity
    for step, act in zip(activity.lesson.steps, [*PLAYS[number], OWN_WORDS], strict=True):
        assert user.find("stepNext").isVisible() == (act is None), step.title
        if isinstance(act, str):
            user.answer(act)
        elif act:
            act(user)
        assert not re.search("[…{}]", activity.text + activity.closing_words), step.title
        user.click("stepNext")
    assert "Lesson finished" in user.text("coach")
    assert activity.score.right == activity.score.out_of


@pytest.mark.parametrize("code", ["en", "de"])
def test_a_lesson_may_name_the_columns_of_counts(speak, launch, replies, tmp_path, code):
    speak(code)
    replies.file = tmp_path / "mine.toml"
    replies.file.write_text(
        """
        title = "Mine"
        table = "sample:pooling"
        [[step]]
        text = "It gains {column.leaf.gain}."
        features = ["leaf"]
        done_when = { selected = "leaf", first_column = "leaf", cell = [1, "class", "Routine"] }
        [[step]]
        ask = { kind = "gain", column = "leaf" }
        """
    )
    user = launch()
    user.menu(tr("Lessons"), tr("Open a lesson file…"))
    activity = user.find("coach").activity
    assert re.fullmatch(r"It gains 0[.,]0032\.", activity.text)
    assert not user.find("stepNext").isVisible()
    user.click_node(2)
    user.click("stepNext")
    assert activity.exercise.answer.endswith("0032")


def test_its_keys_and_names_for_controls_remain(user):
    bound = {
        f"{key.toString()}={action.objectName()}"
        for action in user.window.findChildren(QAction)
        for key in action.shortcuts()
    }
    assert set(KEYS.split()) <= bound
    assert set(POINTED_AT.split()) <= set(CONTROLS)

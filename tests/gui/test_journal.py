"""The Journal tab."""

from PySide6.QtWidgets import QWidget

from tests.gui.user import CTRL, SHIFT, Key


def parts(user, name):
    """One for each card, newest first."""
    user.settle()
    found = [one for one in user.window.findChildren(QWidget, name) if one.isVisible()]
    return sorted(found, key=lambda one: one.parent().pos().toTuple()[::-1])


def keep_two(user):
    user.tab("Journal")
    user.click("keepButton")
    user.tab("Tree")
    user.edit(5, "label", "churn")
    user.press(Key.Key_J, CTRL)


def test_each_kept_tree_has_a_card_with_its_own_thumbnail(sight, user):
    keep_two(user)
    assert "F, label: stay → churn. The first question changed" in user.text("journalPanel")
    newer, older = (one.accessibleDescription() for one in parts(user, "thumbnail"))
    assert "late_payment ≤ 0.5" in newer and "visits ≤ 3" in older
    assert sight.faults(user.window) == []


def test_writing_comparing_restoring_and_handing_in(user, replies, tmp_path):
    keep_two(user)
    user.type("F made the difference")
    user.undo()
    assert parts(user, "journalSentence")[0].toPlainText() == ""
    user.click("redoButton")
    user.click(parts(user, "compareMenu")[0])
    user.pick("Entry 1")
    assert len(user.table("bothScores")) == 2
    user.find("sideBySide").reject()
    user.activate()
    user.click(parts(user, "restoreEntry")[1])
    user.tab("Tree")
    assert "visits ≤ 3" in user.tree
    assert user.workspace.document.notebook.entries[1].sentence == "F made the difference"
    replies.text, replies.file = "A student", tmp_path / "in.pdf"
    user.tab("Journal")
    user.click("handInButton")
    assert user.find("studentName").text() == "A student"
    assert replies.file.stat().st_size > 10_000


def test_a_card_keeps_to_its_entry_when_an_earlier_one_is_removed(user):
    keep_two(user)
    user.click(parts(user, "removeEntry")[1])
    (sentence,) = parts(user, "journalSentence")
    user.fill(sentence, "Mine", enter=False)
    (entry,) = user.workspace.document.notebook.entries
    assert (entry.first_question, entry.sentence) == ("late_payment ≤ 0.5", "Mine")


def test_kept_trees_are_hidden_with_the_tree(user):
    keep_two(user)
    user.press(Key.Key_L, CTRL | SHIFT)
    assert parts(user, "thumbnail") == []
    assert "late_payment" not in user.text("journalPanel")


def test_an_empty_journal_keeps_its_buttons_at_the_top(user):
    user.tab("Journal")
    assert user.find("keepButton").parentWidget().height() < 60

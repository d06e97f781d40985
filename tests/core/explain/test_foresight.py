"""The card's figures are those of the tree that asking would give."""

import random

import pytest

from core.document import tree_edits
from core.evaluate.scores import training_scores
from core.explain import foresight
from core.explain.asking import Asking, Draft
from core.explain.level import Level
from core.fit import fit
from core.tree.criteria import Criterion
from tests.tables import document_of, noisy_table

COLUMNS = {"x": [1, 2, 3, 4, 5, 6], "z": [1, 2, 1, 2, 1, 2]}


def foreseen(grown, node, draft):
    outcome = Asking(grown.tree, node, draft.column).outcome(draft)
    return foresight.with_what_is_below(outcome, grown, node, Level.FULL)


def edited(grown, edit, *arguments):
    return fit(edit(grown.document, grown.tree, *arguments).document)


def asked(grown, node, draft):
    return edited(grown, tree_edits.pin, node, foreseen(grown, node, draft).question)


def two_questions(target):
    root = fit(document_of(COLUMNS | {"y": target}, by_hand=True))
    return asked(asked(root, 0, Draft(0, typed="2")), 2, Draft(0, typed="4"))


@pytest.mark.parametrize("seed", range(8))
def test_the_promised_change_in_mistakes_comes_true(seed):
    draw, table = random.Random(seed), noisy_table(seed, 40, [0, 0, 3], 3, is_messy=True)
    grown = fit(tree_edits.change_setting(table, "by_hand", True).document)
    for _ in range(40):
        node = draw.randrange(len(grown.tree))
        if grown.tree.is_leaf[node] and draw.random() < 0.3:
            grown = edited(grown, tree_edits.choose_label, node, draw.choice(grown.tree.classes))
            continue
        asking = Asking(grown.tree, node, draw.randrange(3))
        draft = asking.first_draft()
        if asking.column.holds_amounts:
            draft = asking.stepped(draft, draw.randint(-5, 5))
        else:
            draft = asking.toggled(draft, draw.choice(asking.categories))
        if (outcome := foreseen(grown, node, draft)).trouble:
            continue
        before, *_, after = outcome.score.split()
        was, grown = training_scores(grown).loss, asked(grown, node, draft)
        assert training_scores(grown).loss - was == int(after) - int(before)


def test_it_says_what_becomes_of_the_choices_below():
    grown = two_questions("aabbcc")
    moved, other = (foreseen(grown, 0, Draft(column, typed="1")) for column in range(2))
    assert moved.score == "0 mistakes → 1" and "Counted with 1 choice" in moved.below
    assert other.score == "0 mistakes → 4" and "lose 1 choice" in other.below
    assert foreseen(grown, 2, Draft(0, typed="5")).below == ""


def test_regression():
    grown = two_questions([0, 0, 30, 30, 60, 60])
    grown = fit(
        tree_edits.change_setting(grown.document, "criterion", Criterion.SQUARED_ERROR).document
    )
    assert foreseen(grown, 0, Draft(0, typed="1")).score == "RMSE 0 → 10"  # √(600 / 6)


def test_a_huge_table_says_that_it_looks_no_further(monkeypatch):
    monkeypatch.setattr(foresight, "MOST_CELLS", 0)
    outcome = foreseen(two_questions("aabbcc"), 0, Draft(0, typed="2"))
    assert outcome.score == "4 mistakes → 2" and "nothing were asked below" in outcome.below


def test_a_removed_question_takes_those_below_it_for_good():
    bare = edited(two_questions("aabbcc"), tree_edits.unpin, 0)
    assert len(asked(bare, 0, Draft(0, typed="2")).tree) == 3

"""What is said of the user's tree against the computer's."""

from dataclasses import replace
from fractions import Fraction

import pytest

from core.evaluate.best import Best, best_tree, greedy_tree
from core.evaluate.scores import training_scores
from core.explain.contest import Contest, take
from core.fit import fit
from core.formats.samples import open_sample
from core.tree.costs import Cost, Costs
from tests.tables import document_of, random_document

# Each further leaf saves one mistake.
STEPS = document_of({"x": range(5), "y": [*"abcde"]})


def with_mistakes(count):
    found = greedy_tree(STEPS, 5 - count)
    assert training_scores(found).loss == count
    return found


@pytest.mark.parametrize(
    ("yours", "greedy", "best", "is_proven", "words"),
    [
        (1, 2, None, False, "You beat the greedy search."),
        (2, 2, None, False, "You are level with the greedy search."),
        (3, 2, None, False, "The greedy search beats your tree."),
        (1, 2, 1, True, "You beat the greedy search, and no tree"),
        (1, 1, 1, True, "No tree of this size makes fewer"),
        (1, 1, 1, False, "has found no tree"),
        (0, 2, 1, False, "You beat every tree that the computer has found"),
        (2, 3, 1, True, "You beat the greedy search, but a tree of this size can make 1 mistake"),
        (3, 3, 1, True, "level with the greedy search, but a tree of this size can make 2 fewer"),
        (3, 2, 1, True, "even it is not the best"),
        (3, 1, 1, True, "The computer makes 2 fewer mistakes than you"),
    ],
)
def test_verdicts(yours, greedy, best, is_proven, words):
    contest = Contest(with_mistakes(yours), with_mistakes(greedy))
    if best is not None:
        contest = replace(contest, best=Best(with_mistakes(best), best, is_proven))
    assert words in contest.verdict


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"multiway": True}, "The computer asks only questions with two answers."),
        (
            {"multiway": False, "costs": Costs((Cost("No", "Yes", Fraction(5)),))},
            "The costs play no part here: every mistake counts as one.",
        ),
        ({"multiway": False}, ""),
    ],
)
def test_it_says_where_the_rules_differ(settings, words):
    tennis = open_sample("play_tennis")
    tennis = replace(tennis, settings=tennis.settings.changed(**settings))
    assert Contest(fit(tennis), greedy_tree(tennis, 5)).caveats == words


@pytest.mark.parametrize("seed", range(25))
def test_a_tree_that_is_taken_stays_the_same_under_any_limits(seed):
    document = random_document(seed, "gini")
    greedy = greedy_tree(document, 4)
    for theirs in (greedy, best_tree(greedy).fit):
        mine = fit(take(document, theirs).document)
        assert mine.leaf_of_row.tolist() == theirs.leaf_of_row.tolist()
        assert mine.predictions.tolist() == theirs.predictions.tolist()

"""Asking a forest about one row, sketching its trees, and what is said of both."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from core.document.records import ForestSettings
from core.explain import member
from core.explain import poll as about
from core.explain.node import row_names
from core.explain.sketch import MOST_TIPS, Sketch
from core.explain.summary import brief_status
from core.forest.forest import grow_forest
from core.forest.poll import Poll, most_disputed, next_disagreement
from core.formats.samples import open_sample
from core.formats.tree_text import TEXT_FORMATS
from core.progress import Cancelled, Progress
from core.tree.candidates import Candidates
from core.tree.costs import Cost, Costs
from core.tree.ties import TieKind, TieRule
from tests.tables import document_of


def forest_of(document, trees=9, max_depth=None, **settings):
    document = open_sample(document) if isinstance(document, str) else document
    return grow_forest(
        replace(
            document,
            forest=ForestSettings(trees, max_depth=max_depth),
            settings=replace(document.settings, **settings),
        )
    )


def opened(forest):
    return [forest.recipe.opened(forest.document, n) for n in range(len(forest.trees))]


@pytest.mark.parametrize("sample", ["penguins", "auto_mpg"])
def test_a_poll_is_what_the_opened_trees_say(sample):
    forest = forest_of(sample, max_depth=3)
    fits = opened(forest)
    for row in (0, 3, 200):
        poll, leaves = Poll.of_row(forest, row), [fit.leaf_of_row[row] for fit in fits]
        assert [*map(poll.leaf_in, range(9))] == leaves
        drawn_by = sum(row in fit.tree.rows(0) for fit in fits)
        assert poll.trees_that_drew_it(Progress()) == drawn_by
        answers = [fit.predictions[row] for fit in fits]
        if forest.data.classes:
            vectors = [fit.tree.probabilities[leaf] for fit, leaf in zip(fits, leaves, strict=True)]
            assert poll.average == pytest.approx(np.mean(vectors, axis=0))
            assert poll.votes.tolist() == [answers.count(label) for label in range(3)]
        else:
            assert poll.average.item() == pytest.approx(np.mean(answers))


def test_the_search_goes_round_every_row_that_is_outvoted():
    forest = forest_of("credit", max_depth=2)
    polls = [Poll.of_row(forest, row) for row in range(1000)]
    wanted = [one.row for one in polls if one.votes.argmax() != one.average.argmax()]
    found = [None]
    for _ in range(len(wanted) + 1):
        found.append(next_disagreement(forest, found[-1], Progress()))
    assert len(wanted) > 1 and found[1:] == [*wanted, wanted[0]]
    assert "disagrees" in about.counting_compared(polls[wanted[0]])
    spreads = [one.vectors.var(axis=0).sum() for one in polls]
    assert spreads[most_disputed(forest, Progress())] == pytest.approx(max(spreads))
    cancelled = Progress()
    cancelled.cancel()
    with pytest.raises(Cancelled):
        next_disagreement(forest, None, cancelled)


def test_pure_leaves_cannot_disagree():
    forest = forest_of("churn")
    assert forest.is_pure and Poll.of_row(forest, 6).is_all_pure
    assert next_disagreement(forest, None, Progress()) is None
    assert not forest_of("iris", max_depth=1).is_pure


def test_costs_apply_to_the_average_and_not_again_to_the_count():
    forest = forest_of("credit", costs=Costs((Cost("bad", "good", Fraction(5)),)))
    classes = forest.data.classes
    polls = (Poll.of_row(forest, row) for row in range(1000))
    poll = next(one for one in polls if one.votes[classes.index("bad")] == 2 and one.is_all_pure)
    assert (about.answer(poll), classes[poll.by_count.label]) == ("bad", "good")
    assert sorted(about.worked_costs(poll)) == [
        "Saying bad costs 1 × 0.7778 = 0.7778",
        "Saying good costs 5 × 0.2222 = 1.1111",
    ]
    assert "though good is more likely" in about.why(poll)


@pytest.mark.parametrize(
    ("kind", "place", "reason"),
    [
        (TieKind.FIRST, 0, "first in class order"),
        (TieKind.LAST, 1, "last in class order"),
        (TieKind.PARENT, None, "ahead among the training rows"),
    ],
)
def test_the_tie_rule_settles_the_forest(kind, place, reason):
    forest = forest_of("credit", trees=2, tie_rule=TieRule(kind))
    polls = (Poll.of_row(forest, row) for row in range(1000))
    poll = next(one for one in polls if one.average[0] == 0.5)
    assert about.answer(poll) == ("good" if place is None else forest.data.classes[place])
    assert reason in about.why(poll)


@pytest.mark.parametrize(
    ("sample", "settings"),
    [("churn", {}), ("credit", {}), ("credit", {"multiway": True}), ("auto_mpg", {})],
)
def test_a_sketch_is_the_top_of_the_tree(sample, settings):
    forest = forest_of(sample, **settings)
    for slim, fit in zip(forest.trees, opened(forest), strict=True):
        sketch, tree = Sketch.of(slim), fit.tree
        drawn = len(sketch.parents)
        assert sketch.parents[1:] == tree.parents[1:drawn].tolist()
        tips = sketch.leaves + sketch.folded
        assert len(tips) <= MOST_TIPS and tree.sizes[tips].sum() == tree.sizes[0]
        left_to_right = sorted(tips, key=tree.address)
        assert (np.diff([sketch.places[tip][0] for tip in left_to_right]) > 0).all()
        for leaf in tree.leaves[::7].tolist():
            assert sketch.path_to(leaf) == [node for node in tree.lineage(leaf) if node < drawn]


def test_an_opened_tree_counts_repeats_everywhere():
    columns = {"x": [1, 1, 1, 2, 2, 3] * 5, "y": [*"aababbbaabbbaaa"] * 2}
    for fit in opened(forest_of(document_of(columns), trees=4)):
        copies, is_right = fit.member.copies, ~fit.is_wrong
        assert f"its draw (30 rows): {copies[is_right].sum() / 30:.1%}" in brief_status(fit)
        unseen = is_right[copies == 0]
        assert f"out of bag ({len(unseen)} rows): {unseen.mean():.1%}" in brief_status(fit)
        assert f"{np.count_nonzero(copies)} different rows" in member.about_a_node(fit, 0)
        for one in TEXT_FORMATS.values():
            assert member.caption(fit) in one.write(fit)
        exec(TEXT_FORMATS[".py"].write(fit), {})
    assert row_names(opened(forest_of("churn"))[0], np.array([2, 0, 2])) == "A, C ×2"


@pytest.mark.parametrize("sample", ["penguins", "voting", "auto_mpg"])
def test_each_question_is_the_best_of_those_allowed(sample):
    for fit in opened(forest_of(sample, trees=3, max_depth=5)):
        for node in np.flatnonzero(~fit.tree.is_leaf).tolist():
            question = fit.tree.question(node)
            assert Candidates(fit.tree, node).winner.question == question
            assert question.column not in member.barred_columns(fit, node)
            assert question.name in member.about_a_node(fit, node) or not member.barred_columns(
                fit, node
            )

"""What the question card promises is what the tree then does."""

import random
from dataclasses import replace

import numpy as np
import pytest

from core.document import tree_edits
from core.errors import InputError
from core.explain import by_hand
from core.explain.arithmetic import WorkedSplit
from core.explain.asking import Asking, Draft, mistakes_after
from core.explain.level import Level
from core.explain.piles import CategoryPiles, LinePiles
from core.explain.splits import scored, verdict
from core.explain.thresholds import ThresholdLine
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.table.columns.cuts import Comparison
from core.tree.candidates import Candidates
from core.tree.methods import Method
from tests.tables import document_of, random_document


def some_draft(asking, draw):
    if not asking.column.is_cut:
        ticked = (name for name in asking.categories if draw.random() < 0.5)
        return Draft(asking.column.id, ticked=frozenset(ticked))
    draft = asking.moved_to(asking.first_draft(), draw.uniform(*asking.span))
    return replace(draft, comparison=draw.choice([*Comparison]), blanks_to=draw.randrange(2))


@pytest.mark.parametrize("seed", range(60))
def test_the_outcome_and_the_dots_foretell_the_tree(seed):
    root, draw = fit(random_document(seed, "gini", by_hand=True)), random.Random(seed)
    for column in root.data.features:
        asking = Asking(root.tree, 0, column.id)
        draft = some_draft(asking, draw)
        outcome = asking.outcome(draft)
        assert not outcome.is_mistyped
        tree = fit(tree_edits.pin(root.document, root.tree, 0, outcome.question).document).tree
        assert bool(outcome.trouble) == (len(tree) == 1)
        if outcome.trouble:
            continue
        assert [list(side.mix.counts) for side in outcome.sides] == tree.counts[1:].tolist()
        wrong = (tree.sizes - tree.decisions.rows_right).tolist()
        assert outcome.score.split()[::3] == [str(wrong[0]), str(wrong[1] + wrong[2])]
        assert asking.outcome(asking.draft_of(tree.question(0))).question == outcome.question
        if column.is_cut:
            piles, question = LinePiles(root, asking), outcome.question
            low, _ = piles.parted(piles.binned(0.2), question.cut_at)
            takes_blanks = question.blanks_to == question.low_branch
            rows = sum(pile.size for pile in low) + asking.blank_count * takes_blanks
            assert rows == tree.sizes[1 + question.low_branch]
        else:
            sizes = [pile.size for pile in CategoryPiles(root, asking).each]
            ticked = [name in draft.ticked for name in asking.categories]
            assert np.dot(sizes, ticked) == tree.sizes[1]


@pytest.mark.parametrize("seed", range(40))
def test_the_first_draft_parts_the_rows_and_arrows_reach_both_ends(seed):
    root = fit(random_document(seed, by_hand=True))
    for column in (one for one in root.data.features if one.is_cut):
        asking = Asking(root.tree, 0, column.id)
        (low, high), draft = asking.span, asking.first_draft()
        if low == high or not len(asking.filled_rows):
            continue
        assert not asking.outcome(draft).trouble
        for way, end in ((1, high), (-1, low)):
            for _ in range(300):
                draft = asking.stepped(draft, way)
            assert column.scale.read(draft.typed) == pytest.approx(end, abs=(high - low) / 25)


def test_the_start_knows_nothing_of_the_target():
    columns = {"same": [1] * 6, "x": [0, 2, 4, 6, 8, 10], "z": [1, 1, 1, 2, 2, 2]}
    for labels in ("aaabbb", "abbbbb", "aaaaab"):
        tree = fit(document_of({**columns, "y": labels}, by_hand=True)).tree
        assert Asking(tree, 0).first_draft() == Draft(1, typed="5")


def test_regression_is_scored_by_its_error():
    document = document_of({"x": [1, 2, 3, 4], "y": [0, 2, 8, 10]}, criterion="squared_error")
    asking, draft = Asking(fit(document).tree, 0), Draft(0, typed="2")
    assert asking.outcome(draft)[-3:] == ("RMSE 4.12 → 1", "Gain: 16.0000", "")
    assert asking.outcome(draft, Level.SIMPLE)[-3:] == ("Typical error 4.12 → 1", "", "")


def test_dots_that_stand_for_many_rows_keep_the_shares():
    root = fit(document_of({"x": [1] * 100, "y": "a" * 30 + "b" * 70}))
    piles = LinePiles(root, Asking(root.tree, 0))
    assert [dot.colour for dot in piles.dots(*piles.by_value(), 10)] == [0] * 3 + [1] * 7


def test_whole_numbers_pile_up_evenly():
    root = fit(document_of({"x": range(60), "y": "ab" * 30}, by_hand=True))
    assert {pile.size for pile in LinePiles(root, Asking(root.tree, 0)).binned(1 / 45)} == {2}


@pytest.mark.parametrize("seed", range(60))
def test_a_hint_makes_the_fewest_mistakes_or_else_is_the_purest(seed):
    document = random_document(seed, "gini", by_hand=True, multiway=False, min_samples_leaf=1)
    tree = fit(document).tree
    every = Candidates(tree, 0)
    if not every.count or not every.impurity:
        with pytest.raises(InputError):
            by_hand.hint(tree, 0, Progress())
        return
    hinted = by_hand.hint(tree, 0, Progress())
    fewest = min(mistakes_after(WorkedSplit(tree, 0, one.question)) for one in every)
    assert mistakes_after(WorkedSplit(tree, 0, hinted)) == fewest
    if fewest == tree.sizes[0] - tree.counts[0].max():
        assert hinted == every.winner.question
    like_weka = replace(document, settings=document.settings.changed(like=Method.J48))
    assert by_hand.hint(fit(like_weka).tree, 0, Progress()) == hinted


@pytest.mark.parametrize("comparison", Comparison)
@pytest.mark.parametrize("seed", range(20))
def test_moving_a_threshold_keeps_its_wording_and_its_rows(seed, comparison):
    candidates = Candidates(fit(random_document(seed, multiway=False)).tree, 0)
    for line in (ThresholdLine(candidates, scan) for scan in candidates.scans if scan.is_cut):
        model = line.column.question_worded(comparison, line.column.span[0])
        for position in range(len(line)):
            moved, plain = line.worded_like(position, model), line.candidate(position)
            sides = [one.question.branches(line.column, candidates.rows) for one in (moved, plain)]
            assert moved.question.comparison is comparison
            assert (sides[0] == sides[1] ^ comparison.low_branch).all()
            assert moved.sizes == tuple(np.bincount(sides[0]))
            assert line.position_of(moved.question) == position


def test_the_best_question_in_other_words_is_not_called_a_rival():
    candidates = Candidates(fit(open_sample("churn")).tree, 0)
    reworded = candidates.tree.column(0).question_worded(Comparison.AT_LEAST, 4)
    assert verdict(candidates, scored(candidates, reworded)) == (
        "It parts the rows just as the search's own visits ≤ 3 does."
    )

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest

from core.document import cell_edits, tree_edits
from core.explain.divergence import Cause, Kind, differ_in_settings_alone, divergences
from core.explain.objections import Ground, objection
from core.explain.why_different import why_different
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.tree.candidates import Candidates
from core.tree.criteria import Criterion
from core.tree.methods import Method
from core.tree.settings import PRUNINGS
from core.tree.ties import TieRule
from core.tree.tree import Stop
from tests.core.tree.test_methods import noisy_table
from tests.tables import document_of, random_method

OFF = dict.fromkeys(PRUNINGS)


def grown(document, **settings):
    return fit(replace(document, settings=document.settings.changed(**settings)))


def parts(tree, node):
    """The column that a node asks about and the groups that it makes; nothing for a leaf."""
    groups = {frozenset(tree.rows(child).tolist()) for child in tree.children(node)}
    return (tree.column(node).id, groups - {frozenset()}) if groups else None


def first_to_part_rows(old, new):
    by_rows = {frozenset(old.rows(node).tolist()): node for node in range(len(old))}
    for node in np.flatnonzero(new.sizes).tolist():
        twin = by_rows[frozenset(new.rows(node).tolist())]
        if parts(old, twin) != parts(new, node):
            return twin, node
    return None


def on_its_rows_alone(side, changes):
    """What the root asks with these changes, once every other row is left out."""
    document, table = side.fit.document, side.fit.table
    others = np.delete(table.row_ids, side.tree.rows(side.node))
    free = {"max_depth": 1, "max_leaves": None, "min_gain": 0, "min_relative_gain": 0, **OFF}
    settings = replace(document.settings, **changes | free, min_samples_split=2)
    return parts(fit(replace(document, left_out_ids=others, settings=settings)).tree, 0)


def check(before, after):
    """Holds the answer against the trees themselves. Returns its causes."""
    found = divergences(before, after, Progress())
    moving = [one for one in found if one.kind in (Kind.QUESTION, Kind.LEAF)]
    places = [(one.before.node, one.after.node) for one in moving]
    assert places == list(filter(None, [first_to_part_rows(before.tree, after.tree)]))
    old, new = before.tree.settings, after.tree.settings
    for one, answer in zip(found, why_different(before, after, Progress()), strict=True):
        assert one.causes and all(answer.reasons) and answer.reasons[0] != answer.reasons[1]
        assert all(getattr(old, name) != getattr(new, name) for name in one.settings)
        is_raised = one.before.is_raised or one.after.is_raised
        assert one.settings or is_raised or old.max_leaves or new.max_leaves
        if one.kind is Kind.LEAF and not is_raised:
            check_a_leaf(one)
        elif one.kind is Kind.QUESTION and Cause.PRUNING not in one.causes:
            check_two_questions(one)
        elif one.causes == (Cause.THRESHOLD,):
            assert one.settings == ("criterion",)
            assert Criterion.C45 in (old.criterion, new.criterion)
    return [cause for one in found for cause in one.causes]


def check_a_leaf(found):
    leaf = found.after if found.before.question else found.before
    stop = leaf.tree.stop(leaf.node)
    was_cut_back = stop in (Stop.PRUNED, Stop.NO_FEWER_MISTAKES)
    assert (found.causes == (Cause.PRUNING,)) == was_cut_back
    if stop is Stop.MAX_DEPTH and not leaf.tree.estimates:
        assert found.settings == ("max_depth",)


def check_two_questions(found):
    old, new = found.before, found.after
    changes = {name: getattr(new.tree.settings, name) for name in found.settings}
    wanted = parts(new.tree, new.node)
    # C4.5 looks at the size of the whole table, and undoes a lone question that does not help.
    if Criterion.C45 not in (old.tree.settings.criterion, new.tree.settings.criterion):
        assert on_its_rows_alone(old, changes) == wanted
        for spare in changes.keys() - {"costs", "grow_for_costs"}:
            fewer = {name: value for name, value in changes.items() if name != spare}
            assert on_its_rows_alone(old, fewer) != wanted
    grounds = {
        objection(Candidates(side.tree, side.node), other.question).ground
        for side, other in ((old, new), (new, old))
    }
    if found.causes == (Cause.TIE,):
        assert Ground.TIE in grounds
        assert old.is_raised or new.is_raised or any(s.tree.has_rivals(s.node) for s in (old, new))


def every_pair(document):
    methods = [one for one in Method if one.can_regress or not document.settings.is_regression]
    return permutations([grown(document, like=method) for method in methods], 2)


@pytest.mark.parametrize(
    "name", ["churn", "play_tennis", "iris", "penguins", "zoo", "titanic", "voting", "auto_mpg"]
)
def test_every_pair_of_methods_on_a_sample(name):
    assert [cause for pair in every_pair(open_sample(name)) for cause in check(*pair)]


def test_every_pair_of_methods_on_seeded_tables():
    causes = Counter()
    for seed in range(12):
        for pair in every_pair(noisy_table(seed)):
            causes.update(check(*pair))
    assert {Cause.SCORE, Cause.LIMIT, Cause.THRESHOLD, Cause.MULTIWAY, Cause.PRUNING} <= {*causes}


def test_any_changes_of_settings_on_seeded_tables():
    causes = Counter()
    for seed in range(400):
        document, draw = random_method(seed), random.Random(seed)
        if not document.is_training.any():
            continue
        settings = document.settings
        others = {
            "max_depth": draw.choice([1, 2, None]),
            "max_leaves": draw.choice([None, 2, 4]),
            "min_samples_split": draw.choice([2, 8]),
            "min_samples_leaf": draw.choice([1, 3]),
            "min_relative_gain": draw.choice([0, 0.1]),
            "multiway": not settings.multiway,
            "empty_branches": not settings.empty_branches,
            "cp": 0.05,
        }
        if not settings.is_regression:
            others["criterion"] = draw.choice([*Criterion][:-1])
            others["grow_for_costs"] = not settings.grow_for_costs
            others["tie_rule"] = TieRule.parse("last")
        changes = dict(draw.sample(sorted(others.items()), draw.choice([1, 2, 6])))
        for pair in permutations([fit(document), grown(document, **changes)]):
            causes.update(check(*pair))
    assert set(causes) >= set(Cause) - {Cause.HAND, Cause.THRESHOLD}


def test_a_raised_branch_is_put_down_to_the_pruning():
    told = 0
    for seed in range(40):
        after = grown(noisy_table(seed), like=Method.J48)
        before = grown(after.document, confidence=None)
        assert set(check(before, after)) <= {Cause.PRUNING}
        for answer in why_different(before, after, Progress()):
            assert answer.trial == "“Pruning confidence: none → 0.25” is enough to do it."
            told += "so the branch was raised" in answer.reasons[1]
    assert told


def test_only_the_question_that_the_search_chose_meets_no_objection():
    for seed in range(150):
        document = random_method(seed, max_depth=1)
        if not document.is_training.any():
            continue
        candidates = Candidates(fit(document).tree, 0)
        for one in list(candidates)[:12]:
            passed = objection(candidates, one.question)
            if one == candidates.winner:
                assert passed is None or passed.ground is Ground.OUT_OF_THE_RUNNING, seed
            else:
                assert passed.ground in (Ground.TIE, Ground.SCORE, Ground.OUT_OF_THE_RUNNING), seed
                if not candidates.by_ratio:
                    assert (passed.ground is Ground.TIE) == candidates.is_level(one), seed


def answers(document, first, second):
    return why_different(grown(document, **first), grown(document, **second), Progress())


def test_gini_takes_the_first_of_two_equal_petals_and_c45_the_one_with_fewer_cuts():
    iris = open_sample("iris")
    (answer,) = answers(iris, {"like": Method.RPART}, {"like": Method.J48})
    assert answer.verdict == "They first differ at #1. The cause: a tie."
    assert "tie, with a gain of 0.3333; the earlier column wins" in answer.reasons[0]
    # The penalties are log₂(20) / 150 and log₂(36) / 150.
    assert "(0.9183 − 0.0288) ÷ 0.9183 = 0.9686 for “petal_width ≤ 0.6”" in answer.reasons[1]
    assert "(0.9183 − 0.0345) ÷ 0.9183 = 0.9625 for “petal_length ≤ 2.45”" in answer.reasons[1]


def test_of_four_changed_settings_it_names_the_one_that_matters():
    tennis = open_sample("play_tennis")
    (answer,) = answers(tennis, {"like": Method.SCIKIT_LEARN}, {"like": Method.R_TREE})
    assert answer.trial == "“Fewest rows in a leaf: 1 → 5” is enough to do it."
    assert "a branch would have 4 rows, and needs 5" in answer.reasons[1]


def test_a_threshold_that_moves_no_row_does_not_hide_the_next_difference():
    document = document_of({"x": [*range(1, 9), *range(21, 29)], "y": [*"NNNYNNNN", *"Y" * 8]})
    first, second = answers(document, {"like": Method.ID3}, {"like": Method.J48})
    assert (first.nodes, second.nodes) == ((0, 0), (1, 1))
    assert first.verdict.endswith("the threshold's place.")
    assert ["x ≤ 14.5" in first.reasons[0], "x ≤ 8" in first.reasons[1]] == [True, True]
    assert second.verdict.startswith("The training rows first go different ways at #2")


def test_a_long_name_is_shortened_and_its_threshold_is_not():
    name = "How many hours do you usually sleep on a school night, to the nearest half?"
    document = document_of({name: [6, 6.5, 8, 9], "y": [*"NNYY"]})
    (answer,) = answers(document, {"like": Method.ID3}, {"like": Method.J48})
    assert "“How many hours do you usually sleep on… ≤ 7.25”" in answer.reasons[0]


def test_a_pin_or_growing_by_hand_is_named_as_such():
    churn = open_sample("churn")
    automatic, by_hand = fit(churn), grown(churn, by_hand=True)
    assert divergences(automatic, by_hand, Progress())[0].causes == (Cause.HAND,)
    pinned = tree_edits.pin(churn, automatic.tree, 0, Candidates(automatic.tree, 0)[2].question)
    for pair in combinations([grown(pinned.document, like=method) for method in Method], 2):
        assert all(one.after.node for one in divergences(*pair, Progress()))


def test_it_applies_only_when_nothing_but_settings_changed():
    document = document_of({"x": [1, 2, 3, 4], "y": [1, 1, 2, 2]})
    plain, edited = fit(document), cell_edits.set_cell(document, 0, 0, "0").document
    assert differ_in_settings_alone(plain, grown(document, max_depth=0))
    assert not differ_in_settings_alone(plain, fit(document))
    assert not differ_in_settings_alone(plain, grown(edited, max_depth=0))
    assert not differ_in_settings_alone(plain, grown(document, criterion=Criterion.SQUARED_ERROR))
    typed_back = cell_edits.set_cell(edited, 0, 0, "1").document
    assert differ_in_settings_alone(plain, grown(typed_back, max_depth=0))


def test_a_change_is_called_enough_only_in_the_direction_that_was_tried():
    """R's tree has two limits that each keep these 8 rows together."""
    document = document_of({"x": list(range(8)), "y": list("aaaabbbb")})
    strict, free = {"like": Method.R_TREE}, {"like": Method.SCIKIT_LEARN}
    (answer,) = answers(document, strict, free)
    assert answer.trial == "Taking back “Fewest rows to split: 10 → 2” is enough to undo it."
    assert len(grown(grown(document, **strict).document, min_samples_split=2).tree) == 1
    assert len(grown(grown(document, **free).document, min_samples_split=10).tree) == 1
    (answer,) = answers(document, free, strict)
    assert answer.trial == "“Fewest rows to split: 2 → 10” is enough to do it."

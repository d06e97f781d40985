"""The exact search, against one that tries every tree."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from core.errors import InputError
from core.evaluate.best import best_tree, greedy_tree
from core.evaluate.sampling import hold_out
from core.evaluate.scores import training_scores
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Cancelled, Progress
from core.tree import engine
from core.tree.best import questions, search, small, solver
from tests.oracle import Oracle, bare
from tests.tables import document_from, noisy_table, random_document, smooth_data

AMPLE = 600  # seconds


def own_questions(oracle, rows):
    for column in oracle.features:
        ways = oracle.category_options if column.kind == "category" else oracle.cut_options
        for question, branches in ways(column, list(rows)):
            yield {"column": column.name} | question, branches


def exhaustive(document, leaves):
    """(mistakes, leaves) of the best tree."""
    oracle = Oracle(document)

    @cache
    def partings(rows):
        return {tuple(map(frozenset, sides)) for _, sides in own_questions(oracle, rows)}

    @cache
    def fewest(rows, most):
        found = len(rows) - max(Counter(oracle.y[row] for row in rows).values())
        for share in range(1, most if found else 0):
            for yes, no in partings(rows):
                found = min(found, fewest(yes, share) + fewest(no, most - share))
        return found

    return min((fewest(frozenset(oracle.rows), most), most) for most in range(1, leaves + 1))


def check(document, leaves):
    best = best_tree(greedy_tree(document, leaves), AMPLE)
    tree, oracle = best.fit.tree, Oracle(document)
    assert best.is_proven
    assert (best.mistakes, len(tree.leaves)) == exhaustive(document, leaves)
    assert training_scores(best.fit).loss == best.mistakes
    assert training_scores(fit(best.fit.document)).loss == best.mistakes
    for node in set(range(len(tree))) - set(tree.leaves):
        asked = [question for question, _ in own_questions(oracle, tree.rows(node).tolist())]
        assert bare(tree.question(node)) in asked


@pytest.fixture(params=["in a word", "of any size"])
def either_solver(request, monkeypatch):
    if request.param == "of any size":
        monkeypatch.setattr(small, "_MOST_ROWS", 0)


@pytest.mark.parametrize("seed", range(30))
def test_every_kind_of_column_with_blanks_and_equal_rows(either_solver, seed):
    document = random_document(seed, "gini", multiway=False)
    check(document, 3 if len(document.table) > 14 else 1 + seed % 7)


@pytest.mark.parametrize("seed", range(24))
def test_random_labels_of_few_and_many_classes(either_solver, seed):
    kinds = [(0, 0, 0), (0, 0, 4), (3, 5, 0), (6, 4)][seed % 4]
    check(noisy_table(seed, 15, kinds, (2, 3, 7)[seed % 3], is_messy=True), 4 + seed // 8)


@pytest.mark.parametrize("seed", range(4))
def test_more_than_ten_categories_are_parted_only_by_sorted_cuts(either_solver, seed):
    check(noisy_table(seed, 40, (13, 0), 3), 3)


def test_short_turns_and_a_short_memory_change_no_answer(either_solver, monkeypatch):
    monkeypatch.setattr(search, "_FIRST_TURN", 10)
    monkeypatch.setattr(solver, "_BYTES_REMEMBERED", 20_000)
    check(noisy_table(5, 18, (0, 0, 4), 3), 5)


def test_greedy_is_not_best_at_tennis():
    greedy = greedy_tree(open_sample("play_tennis"), 1000)
    best = best_tree(greedy)
    assert (training_scores(greedy).loss, len(greedy.tree.leaves)) == (0, 7)
    assert (best.mistakes, len(best.fit.tree.leaves), best.is_proven) == (0, 5, True)


def test_limits_pins_and_test_rows_play_no_part():
    document = hold_out(noisy_table(1, 24, (0, 3), 2), 0.25, 1).document
    limited = replace(document.settings, max_depth=1, min_samples_leaf=9, ccp_alpha=0.4)
    pinned = best_tree(greedy_tree(document, 2)).fit.document.pins
    best = best_tree(greedy_tree(replace(document, settings=limited, pins=pinned), 4))
    assert (best.mistakes, len(best.fit.tree.leaves)) == exhaustive(document, 4)


@pytest.mark.parametrize(("kinds", "classes"), [((0,) * 6, 2), ((0,) * 6, 3), ((10,) * 6, 3)])
def test_a_class_sized_table_is_proven_with_little_work(kinds, classes, monkeypatch):
    spent = []
    monkeypatch.setattr("core.tree.best.effort.Effort.spend", lambda _, units: spent.append(units))
    assert best_tree(greedy_tree(noisy_table(2, 30, kinds, classes), 6)).is_proven
    assert sum(spent) < 400_000


def test_a_large_table_improves_on_greedy_until_it_is_cancelled():
    greedy, progress, heard = greedy_tree(document_from(*smooth_data(1, 3000)), 8), Progress(), []

    def hear(best):
        heard.append(best)
        if len(heard) == 3:
            progress.cancel()

    with pytest.raises(Cancelled):
        best_tree(greedy, AMPLE, progress, hear)
    assert not any(best.is_proven for best in heard)
    assert training_scores(heard[-1].fit).loss == heard[-1].mistakes < training_scores(greedy).loss


def test_out_of_time_it_is_no_worse_than_greedy_and_claims_nothing():
    greedy = greedy_tree(document_from(*smooth_data(1, 3000)), 8)
    best = best_tree(greedy, 1e-9)
    assert (best.mistakes, best.is_proven) == (training_scores(greedy).loss, False)


def test_it_never_waits_for_the_compiler_where_the_greedy_search_does_not(monkeypatch):
    greedy = greedy_tree(open_sample("credit"), 3)
    monkeypatch.setattr(engine, "is_compiled", lambda: False)
    monkeypatch.setattr(engine, "compiled", pytest.fail)
    assert best_tree(greedy, AMPLE).is_proven


def test_thresholds_thinned_to_fit_in_memory_prove_nothing(monkeypatch):
    monkeypatch.setattr(questions, "_MOST_COUNTS", 200)
    assert not best_tree(greedy_tree(document_from(*smooth_data(1, 100)), 2), AMPLE).is_proven


def test_a_number_target_and_a_huge_tree_are_refused():
    with pytest.raises(InputError, match="only for classes"):
        best_tree(greedy_tree(open_sample("auto_mpg"), 3))
    with pytest.raises(InputError, match="only up to 128 leaves"):
        best_tree(greedy_tree(document_from(*smooth_data(1, 3000)), 129))

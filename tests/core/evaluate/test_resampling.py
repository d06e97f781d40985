from collections import Counter
from itertools import product

import numpy as np
import pytest
from pytest import approx

from core.document import cell_edits, column_edits
from core.document.records import Population
from core.errors import InputError
from core.evaluate import curves, population, sampling
from core.evaluate.stability import stability
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.table.columns import Role
from tests.tables import document_of, shape


def held(document):
    return set(document.table.row_ids[document.is_test].tolist())


@pytest.mark.parametrize("share", [0.01, 0.25, 0.5, 0.9])
def test_holding_out_is_stratified_and_seeded(share):
    penguins = open_sample("penguins")
    document, target = sampling.hold_out(penguins, share, 5).document, penguins.table.target
    taken = Counter(target.texts(np.flatnonzero(document.is_test)))
    for name, size in Counter(target.texts()).items():
        assert taken[name] == approx(share * size, abs=1.2)
    assert held(sampling.hold_out(penguins, share, 5).document) == held(document)
    assert held(sampling.reshuffle(document).document) != held(document)
    assert not held(sampling.hold_out(document, 0, 5).document)


def test_test_rows_stay_the_same_rows_through_edits():
    document = sampling.hold_out(open_sample("iris"), 0.2, 1).document
    before = held(document)
    document = cell_edits.insert_rows(document, 0, 3).document
    document = cell_edits.delete_rows(document, np.flatnonzero(document.is_training)[:9]).document
    document = cell_edits.set_cell(document, 20, 0, "9").document
    assert held(document) == before


def test_the_labels_of_test_rows_change_no_split():
    document = sampling.hold_out(open_sample("penguins"), 0.3, 1).document
    rows, target = np.flatnonzero(document.is_test), document.table.target.id
    relabelled = fit(cell_edits.set_cells(document, rows, [target], "Gentoo").document)
    assert shape(relabelled.tree) == shape(fit(document).tree)
    by_fold = [
        curves.depth_curve(one, Progress(), 3).by_fold for one in (relabelled, fit(document))
    ]
    assert np.array_equal(*by_fold)


def test_holding_out_from_a_tiny_table():
    two = document_of({"x": [1, 2, 3], "y": ["a", "b", None]})
    assert [len(held(sampling.hold_out(two, s, 1).document)) for s in (0.01, 0.99)] == [1, 1]
    for too_few in (document_of({"x": [1], "y": ["a"]}), cell_edits.empty_document()):
        with pytest.raises(InputError, match="at least two rows"):
            sampling.hold_out(too_few, 0.5, 1)


@pytest.mark.parametrize(
    ("labels", "count", "note"),
    [
        ("ab" * 15, 10, ""),
        ("a" * 30 + "bbb", 3, "3 folds, not 10: “b” has only 3 training rows."),
        ("a" * 30 + "b", 2, "2 folds, not 10: “b” has only 1 training row."),
        ("aaaa", 4, "4 folds, not 10: there are only 4 training rows."),
        ("a", 0, "One training row is too few to cross-validate."),
    ],
)
def test_folds_part_the_training_rows(labels, count, note):
    rows = [*range(len(labels))]
    folds = sampling.folds_of(fit(document_of({"x": [*rows, 0], "y": [*labels, None]})))
    assert (len(folds.parts), folds.note) == (count, note)
    assert sorted(row for _, own in folds.parts for row in own) == rows * bool(count)
    assert all(sorted([*kept, *own]) == rows for kept, own in folds.parts)


def test_true_shares_against_every_customer():
    grown, chances = fit(open_sample("simulated")), {}
    tree = grown.tree
    for months, bill in product(range(1, 61), range(20, 121)):
        chance, node = 0.75 if (months <= 30 and bill > 50) or bill > 100 else 0.25, 0
        while chances.setdefault(node, []).append(chance) or (asked := tree.question(node)):
            node = tree.children(node)[(months, bill)[asked.column] > asked.threshold]
    expected = [np.mean(chances[node]) for node in range(len(tree))]
    assert population.true_shares(grown) == approx(expected)
    other_target = column_edits.set_role(grown.document, 0, Role.TARGET).document
    assert population.true_shares(fit(other_target)) is None


def test_the_simulated_sample_overfits():
    curve = curves.depth_curve(fit(open_sample("simulated")), Progress())
    assert curve.values[-1] is None and curve.test.max() - curve.test[-1] >= 0.1


def test_drawing_again_keeps_the_share_held_out():
    first = open_sample("simulated")
    again = population.redraw(first, Population(200, 0, 2)).document
    assert (len(again.table), len(held(again))) == (200, 100)
    rows = zip(*(column.texts() for column in again.table.columns), strict=True)
    assert all(label == "churn" for _, bill, label in rows if int(bill) > 100)


def test_stability_matches_the_chance_of_a_one_sided_draw():
    found = stability(fit(document_of({"x": [1, 1, 3], "y": [*"aab"]})), Progress())
    asked, none = found.columns
    assert (asked.column, none.column, set(asked.thresholds)) == ("x", None, {2})
    assert none.share == approx((2 / 3) ** 3 + (1 / 3) ** 3, abs=0.08)
    assert asked.share + none.share == approx(1) and not found.from_population


def test_stability_draws_from_a_simulated_population():
    first, second = (stability(fit(open_sample("simulated")), Progress()) for _ in range(2))
    assert first.from_population and {one.column for one in first.columns} == {"months", "bill"}
    assert [one.questions for one in first.columns] == [one.questions for one in second.columns]

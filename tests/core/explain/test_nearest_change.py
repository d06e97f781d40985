"""The smallest change to one value, against trying every value."""

import random
from math import inf, nextafter

import numpy as np
import pytest
from pytest import approx

from core.explain import node as about
from core.explain.nearest_change import change_text, nearest_change
from core.explain.trace import against_the_truth, trace, typed_values
from core.fit import fit
from core.formats.samples import open_sample
from core.language import speaking
from tests.core.edit_sequences import with_random_pins
from tests.tables import document_of, random_method


def said(grown, typed):
    return about.prediction(grown.tree, trace(grown, typed).leaf)


def advice(grown, typed):
    case = trace(grown, typed).case
    return change_text(grown.tree, case, nearest_change(grown.tree, case))


def every_change(grown, typed):
    """(column id, entry, distance) on both sides of every threshold, and for every category."""
    tree = grown.tree
    questions = [one for one in map(tree.question, range(len(tree))) if one]
    for column in tree.data.features:
        yield column.id, "", inf
        if column.kind in ("category", "ordered"):
            yield column.id, "unheard of", inf  # never advised, but it must not be the only way
        if column.kind == "category":
            yield from ((column.id, name, 1) for name in column.categories)
        elif asked := [one for one in questions if one.column == column.id]:
            spread = np.nanstd(column.values[tree.rows(0)]) or 1
            for entry, gap in gaps_to_try(column, asked, column.scale.place_of(typed[column.id])):
                yield column.id, entry, gap / spread if typed[column.id] else 1


def gaps_to_try(column, asked, own):
    """Entries, and how far each is from the case's own place."""
    if column.kind == "ordered":
        return [(name, abs(at - (own or 0)) - 0.5) for at, name in enumerate(column.categories)]
    cuts = [one.last_low for one in asked if one.cut_at is not None]
    beyond = [cut + 1 if column.kind == "date" else nextafter(cut, inf) for cut in cuts]
    places = (column.span[0], *cuts, *beyond)
    return [(column.scale.entry(place), abs(place - (own or 0))) for place in places]


@pytest.mark.parametrize("seed", range(150))
def test_no_change_that_works_is_nearer(seed):
    draw = random.Random(seed)
    grown = fit(with_random_pins(random_method(seed, is_pruned=True), draw))
    for _ in range(3):
        typed = {
            column.id: draw.choice(["", *column.texts()]) for column in grown.tree.data.features
        }
        before = said(grown, typed)
        distances = [
            distance
            for column, entry, distance in every_change(grown, typed)
            if said(grown, typed | {column: entry}) != before
        ]
        found = nearest_change(grown.tree, trace(grown, typed).case)
        assert (found is None) == (not distances)
        if found is not None:
            assert found.distance == approx(min(distances))
            assert said(grown, typed | {found.column.id: found.entry}) == found.prediction != before


def test_a_threshold_that_leaves_the_label_is_passed_over():
    grown = fit(document_of({"x": [1, 2, 3, 3, 3, 4, 4, 4], "y": "PPPPQQQQ"}))
    assert grown.tree.question(1).cut_at == 2.5
    assert advice(grown, {0: "1"}) == "x 1 → above 3.5 would make it Q."


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("1", "x 1 → above 1.5 (up to 2.5) would make it Q."),
        ("2.1", "x 2.1 → above 2.5 would make it P."),
        ("1.9", "x 1.9 → 1.5 or less would make it P."),
        ("", "x blank → 1.5 or less would make it P."),
    ],
)
def test_the_wording_covers_all_the_values_that_would_do(typed, text):
    assert advice(fit(document_of({"x": [1, 2, 3], "y": "PQP"})), {0: typed}) == text


def test_it_says_when_one_change_is_not_enough():
    grown = fit(document_of({"a": "nnyy", "b": "nyny", "y": "PPPQ"}))
    assert advice(grown, {0: "n", 1: "n"}) == "No change to one value would alter the label."
    assert advice(grown, {0: "y", 1: "n"}) == "b “n” → “y” would make it Q."


def test_huge_numbers_have_a_spread():
    grown = fit(document_of({"x": [-1.7e308, 1.7e308], "y": "PQ"}))
    assert nearest_change(grown.tree, trace(grown, {0: "-1.7e308"}).case).distance == approx(1)


def test_a_row_is_held_against_its_own_target():
    churn = fit(open_sample("churn"))
    assert advice(churn, typed_values(churn.table, 6)) == "visits 2 → above 3 would make it stay."
    assert against_the_truth(churn, 6) == "There is no label to check it against."
    stump = fit(document_of({"x": [1, 1, 1], "y": "PPQ"}))
    assert against_the_truth(stump, 0).startswith("Right: row 1 is P.")
    assert against_the_truth(stump, 2).startswith("Wrong: row 3 is Q.")
    means = fit(document_of({"x": [1, 1], "y": [1, 4]}, criterion="squared_error"))
    assert against_the_truth(means, 1).startswith("The true value is 4, so it is off by 1.5.")


def test_an_ordered_value_moves_to_the_nearest_category_that_would_do():
    scale = [*"abcdefg"]
    grown = fit(document_of({"x": scale, "y": "QQPPPQQ"}, {"x": scale}))
    found = [nearest_change(grown.tree, trace(grown, {0: own}).case).entry for own in "ce"]
    assert found == ["b", "f"]


def test_a_date_moves_to_the_nearest_stretch():
    grown = fit(document_of({"x": ["1.5.2024", "5.5.2024", "9.5.2024"], "y": "PQP"}))
    case = trace(grown, {0: "3.5.2024 18:00"}).case
    assert change_text(grown.tree, case, nearest_change(grown.tree, case)) == (
        "x 3.5.2024 18:00 → after 3 May 2024 (up to 7 May 2024) would make it Q."
    )


def test_the_same_change_is_found_with_a_decimal_comma():
    grown = fit(open_sample("iris"))

    def nearest(row):
        return nearest_change(grown.tree, trace(grown, typed_values(grown.table, row)).case)

    for row in (0, 60, 140):
        english = nearest(row)
        with speaking("de"):
            own = nearest(row)
        assert (own.entry, own.distance) == (english.entry.replace(".", ","), english.distance)

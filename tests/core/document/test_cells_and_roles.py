from fractions import Fraction
from itertools import pairwise

import pytest

from core.document.opening import new_document
from core.table.cells import category_entry, natural_key, number_entry
from core.table.columns import Role
from core.words import decimals, exact, listed, measure
from tests.tables import document_of


def opened(columns):
    made = document_of(columns).table.columns
    return new_document("Test", [*made[:-1], made[-1].headed(role=Role.FEATURE)])


def test_natural_order():
    names = ["-1", "2", "10", "1e2", "<5", "A", "a", "Class 2", "class 10", "é"]
    assert all(natural_key(a) < natural_key(b) for a, b in pairwise(names))


@pytest.mark.parametrize(
    ("typed", "as_number", "as_category"),
    [
        (" 0.12345 ", "0.12345", "0.12345"),
        ("−3,5", "-3.5", "−3,5"),
        ("1 234,5", "1234.5", "1 234,5"),
        ("NA", "", "NA"),
        ("nan", "", ""),
        ("#DIV/0!", "", ""),
    ],
)
def test_what_an_entry_becomes(typed, as_number, as_category):
    assert (number_entry(typed), category_entry(typed)) == (as_number, as_category)


@pytest.mark.parametrize(
    ("name", "role"),
    [
        *((name, "name") for name in ("user_id", "PassengerId", "ID", "rownames")),
        *((name, "feature") for name in ("paid", "VALID", "id card", "Madrid")),
    ],
)
def test_a_column_headed_like_an_identifier(name, role):
    document, notes = opened({name: [1, 1, 2], "y": [*"aab"]})
    assert (document.table.columns[0].role, len(notes)) == (role, role == "name")


def test_the_target_is_the_last_column_that_is_not_set_aside():
    document, notes = opened({"who": [*"pqr"], "x": [1, 2, 3], "y": [*"aab"], "id": [1, 2, 3]})
    roles = [column.role for column in document.table.columns]
    assert roles == ["name", "feature", "target", "ignored"]
    chosen = notes[0].edit(document).document
    assert chosen.table.columns[0].role == "feature"
    assert [note.stands(chosen) for note in notes] == [False, True]


@pytest.mark.parametrize(
    ("values", "is_regression"),
    [
        ([0, 7], False),
        ([0.5, 1] * 5, True),
        ([1, 2, 3] * 2, False),
        ([1, 2, 3, 1, 2, None], True),
        ([*range(10)] * 2, False),
        ([*range(11)] * 9, True),
    ],
)
def test_the_task_for_a_number_target(values, is_regression):
    document, _ = opened({"x": [0] * len(values), "y": values})
    assert document.settings.is_regression == is_regression


def test_how_numbers_and_lists_are_written():
    assert [*map(decimals, (Fraction(1, 32), 0.00015, -1e-9))] == ["0.0313", "0.0002", "0.0000"]
    assert [*map(measure, (100, 0, 2.50, 1.5e-9, 1e20))] == ["100", "0", "2.5", "1.5e-09", "1e+20"]
    assert [*map(exact, (3.0, -0.0, 0.1 + 0.2))] == ["3", "0", "0.30000000000000004"]
    assert [listed([*"ABCD"[:n]], most=3) for n in (1, 2, 4)] == [
        "A",
        "A and B",
        "A, B, C and 1 more",
    ]

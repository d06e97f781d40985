import pytest

from core.fit import fit
from tests.tables import document_of


@pytest.mark.parametrize(
    ("name", "cells", "labels", "asked", "answers"),
    [
        ("x", [1, 2, 4, 5], "aabb", "x ≤ 3?", ("yes", "no")),
        ("x", [1, 2, None, 4, 5], "aaabb", "x ≤ 3?", ("yes or blank", "no")),
        ("x", [1, 2, None, 4, 5], "aabbb", "x ≤ 3?", ("yes", "no or blank")),
        ("x", [0, 0, 1, 1], "aabb", "x ≤ 0.5?", ("yes (0)", "no (1)")),
        ("x", [1, 2, None, None], "aabb", "is x blank?", ("yes", "no")),
        ("gives milk", ["no", "yes"], "ab", "gives milk?", ("no", "yes")),
        ("Any pets?", ["cat", "dog", None], "abb", "Any pets?", ("cat", "dog or blank")),
        ("x", ["p", "q", None], "aab", "is x blank?", ("yes", "no")),
        ("x", ["p", "q", "r", None], "abbb", "x is p?", ("yes", "no or blank")),
        ("x", ["p", "q", "r", "s", None], "abbba", "x is p?", ("yes or blank", "no")),
        ("smokes", ["No", "Often", "Rarely"], "abb", "smokes?", ("No", "Often or Rarely")),
    ],
)
def test_how_a_card_words_a_question(name, cells, labels, asked, answers):
    tree = fit(document_of({name: cells, "y": list(labels)})).tree
    assert tree.question(0).on_card(tree.column(0)) == (asked, answers)

import pytest

from core.explain.cards import card
from core.fit import fit
from core.formats.samples import open_sample
from core.table.columns import Role
from core.tree.folding import counts_below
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


def test_counts_and_their_total_agree_about_thousands():
    root = card(fit(open_sample("titanic")), 0)
    assert (root.figures, root.size) == ("1,490 · 711", "n = 2,201")


@pytest.mark.parametrize(
    ("names", "said"),
    [(["Ann", "Bo", "C"], "Ann, Bo"), ([101, 102, 103], ""), (["P001", "P002", "P003"], "")],
)
def test_leaves_name_their_rows_only_by_words_or_letters(names, said):
    document = document_of({"who": names, "x": [1, 1, 2], "y": [*"aab"]})
    table = document.table.replacing(document.table.columns[0].headed(role=Role.NAME))
    assert card(fit(document.with_table(table)), 1).names == said


def test_what_is_folded_away_is_counted():
    tree = fit(open_sample("credit")).tree
    nodes = list(range(len(tree)))
    assert counts_below(tree, nodes) == {
        node: sum(node in tree.lineage(other)[:-1] for other in nodes) for node in nodes
    }

"""What the search leaves out to save time never changes a tree."""

import sys
from dataclasses import replace

import pytest

from core.document.records import ForestSettings
from core.fit import fit
from core.forest.recipe import Recipe
from core.tree import engine, grow
from core.tree.kernels import numbers
from tests.tables import large_document, random_method, shape


def interpreted(monkeypatch):
    monkeypatch.setattr(engine, "kernels_for", lambda *_: engine.INTERPRETED)


@pytest.mark.parametrize("batch", range(4))
def test_ruling_out_blocks_gives_the_tree_of_scoring_every_threshold(batch, monkeypatch):
    documents = [large_document(seed, features=2) for seed in range(batch * 15, batch * 15 + 15)]
    trees = [fit(document).tree for document in documents]
    interpreted(monkeypatch)
    monkeypatch.setattr(numbers, "is_worth_screening", lambda *_: False)
    monkeypatch.setattr(numbers, "floor_of_sides", lambda *_: -float("inf"))
    for document, tree in zip(documents, trees, strict=True):
        in_full = fit(document).tree
        assert shape(tree) == shape(in_full)
        assert tree.nodes["saving"].tolist() == in_full.nodes["saving"].tolist()


def test_the_interpreted_search_rules_out_blocks_too(monkeypatch):
    documents = [large_document(seed, features=2) for seed in range(60, 75)]
    compiled = [shape(fit(document).tree) for document in documents]
    interpreted(monkeypatch)
    assert [shape(fit(document).tree) for document in documents] == compiled


@pytest.mark.parametrize(("drawn", "seeds"), [(large_document, 40), (random_method, 80)])
def test_sorting_at_each_node_gives_the_tree_of_keeping_columns_sorted(drawn, seeds, monkeypatch):
    for seed in range(seeds):
        forest = ForestSettings(columns_per_split=1 + seed % 2, max_depth=5)
        recipe, shapes = Recipe.of(replace(drawn(seed), forest=forest)), []
        for partings in (0, sys.maxsize):
            monkeypatch.setattr(grow, "PARTINGS_A_SORT", partings)
            shapes.append(shape(recipe.tree(0)))
        assert shapes[0] == shapes[1], seed
        if seed == 2:
            interpreted(monkeypatch)
            monkeypatch.setattr(grow, "PARTINGS_A_SORT", 0)
            assert shape(recipe.tree(0)) == shapes[0]
            monkeypatch.undo()

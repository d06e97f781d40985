"""A leaf that no training row reaches can be shown, selected and exported like any other."""

import pytest

from core.explain.level import Level
from core.fit import fit
from core.teach.practice import next_exercise
from tests.gui.touring import every_page
from tests.gui.user import CTRL
from tests.tables import pets


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("is_regression", [False, True])
def test_every_page_shows_an_empty_leaf(launch, sight, is_regression, level):
    user = launch(pets(is_regression=is_regression))
    user.workspace.set_level(level)
    user.click_node(4)
    assert user.card(4).title == ("5.67" if is_regression else "cat")
    assert [*every_page(user)] and not sight.faults(user.window)
    user.tab("Tree")
    user.click_node(5, CTRL)
    assert [*every_page(user)]


def test_an_empty_leaf_reads_as_its_parent(launch):
    user = launch(pets())
    user.click_node(4)
    assert "probabilities (0.6667, 0.3333, 0.0000), predicted label cat" in user.report
    assert "No training row takes this branch." in user.text("inspector")
    user.click_node(5, CTRL)
    assert "#4 has no rows to pool." in user.text("inspector")


@pytest.mark.parametrize("is_regression", [False, True])
def test_practice_asks_nothing_of_an_empty_leaf(is_regression):
    grown = fit(pets(is_regression=is_regression))
    asked = [next_exercise(grown, turn, seed)[0] for turn in range(9) for seed in range(8)]
    assert not any("Leaf #4" in exercise.text for exercise in asked)

import random
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.document import tree_edits
from core.explain.regions import Plane, default_axes
from core.explain.trace import trace, typed_values
from core.fit import fit
from core.formats.samples import open_sample
from core.table.columns.numbers import ThresholdQuestion
from core.tree.layout import tidy_positions
from tests.core.edit_sequences import with_random_pins
from tests.tables import document_of


def assert_regions_are_true(plane):
    """Moves a row that is on show across the plane, and follows it down the tree."""
    tree = plane.fit.tree
    for row, x, y in product(plane.rows[:1], (-1, 1.5, 2.2, 4, 7), (-1, 1.5, 3.3, 7)):
        typed = typed_values(plane.fit.table, row) | {plane.x.id: str(x), plane.y.id: str(y)}
        line = tree.lineage(trace(plane.fit, typed).leaf)
        holders = [region.node for region in plane.regions if region.holds(x, y)]
        assert len(holders) == (plane.top in line) and set(holders) <= set(line)


@pytest.mark.parametrize("seed", range(40))
def test_a_point_in_a_region_goes_to_its_node(seed):
    draw = random.Random(seed)
    pools = {"x": [*range(6), None], "z": range(6), "other": "pq", "y": "abc"}
    columns = {name: draw.choices(pool, k=25) for name, pool in pools.items()}
    grown = fit(with_random_pins(document_of(columns, max_depth=4), draw))
    for selected in (0, draw.randrange(len(grown.tree))):
        assert_regions_are_true(Plane(grown, *grown.table.columns[:2], selected))


def test_a_pinned_threshold_beyond_its_region_does_not_widen_it():
    document = document_of({"x": [1, 5, None], "z": [1, 2, 3], "y": [*"abc"]}, by_hand=True)
    for node, question in enumerate([(3.0, 0), (9.0, 1)]):
        pinned = ThresholdQuestion(0, "x", *question)
        document = tree_edits.pin(document, fit(document).tree, node, pinned).document
    assert_regions_are_true(Plane(fit(document), *document.table.columns[:2], 0))


def test_what_is_left_out_is_said():
    penguins = fit(open_sample("penguins"))
    plane = Plane(penguins, *default_axes(penguins.tree), 0)
    assert [plane.x.name, plane.y.name] == ["flipper_length_mm", "bill_length_mm"]
    assert "goes on to ask about island" in plane.note and "2 rows with a blank" in plane.note


def test_one_feature_against_a_number_is_a_step_function():
    grown = fit(document_of({"x": [1, 2, 3, 4], "y": [1, 1, 5, 5]}, criterion="squared_error"))
    plane = Plane(grown, *default_axes(grown.tree), 0)
    assert plane.is_step_function
    assert [grown.tree.means[plane.region_at(x, 0).node] for x in (2.5, 2.6)] == [1, 5]


def test_a_dragged_value_is_no_finer_than_it_needs():
    whole, fine, _ = document_of({"a": [1, 2], "b": [0.5, 2], "y": [*"pq"]}).table.columns
    assert [column.entry_near(3.14159, 0.02) for column in (whole, fine)] == ["3", "3.14"]
    assert fine.entry_near(31415.9, 200) == "31400"


@given(st.integers(0, 10**6))
def test_the_layout_never_overlaps_and_centres_each_parent(seed):
    draw, children, queue = random.Random(seed), {}, [(0, 0)]
    for node, depth in queue:
        count = draw.choice([0, 0, 2, 2, 3, 5]) if 0 < len(queue) < 80 else 0
        children[node] = range(len(queue), len(queue) + count)
        queue += [(child, depth + 1) for child in children[node]]
    breadths = {node: draw.choice([1, 30, 200]) for node in children}
    centres = tidy_positions(children, breadths, 8)
    near = {node: centres[node] - breadths[node] / 2 for node in children}
    assert min(near.values()) == pytest.approx(0)
    for (left, left_depth), (right, right_depth) in pairwise(queue):
        assert left_depth != right_depth or near[right] - near[left] - breadths[left] > 8 - 1e-9
    for node, below in children.items():
        if below:
            assert 2 * centres[node] == pytest.approx(centres[below[0]] + centres[below[-1]])

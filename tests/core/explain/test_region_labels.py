"""What is written on a plane of regions."""

import pytest

from core.explain.cards import card
from core.explain.regions import Plane, default_axes
from core.fit import fit
from core.formats.samples import open_sample


@pytest.mark.parametrize("name", ["iris", "penguins", "credit", "seattle_rain"])
def test_the_thresholds_are_the_regions_edges(name):
    grown = fit(open_sample(name))
    plane = Plane(grown, *default_axes(grown.tree))
    for axis, is_across in (("x", True), ("y", False)):
        edges = {end for region in plane.regions for end in getattr(region, axis)}
        places = [one.place for one in plane.boundaries(is_across=is_across)]
        assert sorted(places) == sorted(edges)[1:-1]


@pytest.mark.parametrize("name", ["iris", "auto_mpg"])
def test_a_region_predicts_what_its_card_says(name):
    grown = fit(open_sample(name))
    selected = int(grown.tree.leaves[-1])
    plane = Plane(grown, *default_axes(grown.tree), selected)
    assert selected in plane.predictions()
    assert all(text == card(grown, leaf).title for leaf, text in plane.predictions().items())

"""The tables that come with Leafwise, and their credits."""

import pytest

from core.fit import fit
from core.formats.samples import open_sample, samples
from core.places import RESOURCES


@pytest.mark.parametrize(
    ("name", "rows", "target", "classes", "first_row", "features", "first_column"),
    [
        ("zoo", 99, "kind", 7, "aardvark", 16, "gives milk"),
        ("credit", 1000, "risk", 2, "row 1", 9, "account"),
        ("seattle_rain", 1461, "rain", 2, "2012-01-01", 3, "high °C"),
    ],
)
def test_a_sample_opens_ready_to_teach_from(
    name, rows, target, classes, first_row, features, first_column
):
    grown = fit(open_sample(name))
    table = grown.table
    assert (len(table), table.target.name, len(grown.tree.classes)) == (rows, target, classes)
    assert (table.row_name(0), len(table.features)) == (first_row, features)
    assert grown.tree.question(0).name == first_column


@pytest.mark.parametrize("sample", samples().values(), ids=samples())
def test_a_table_is_invented_or_has_a_licence_and_a_link(sample):
    credit = sample.document().credit
    if "invented" in sample.credit.lower():
        assert credit == sample.credit
    else:
        assert sample.licence and sample.link.startswith("https://")
        assert sample.licence.startswith("CC") == ("creativecommons.org" in credit)
        assert credit.startswith(sample.credit) and credit.endswith(sample.link)
        assert sample.licence in credit


def test_every_table_file_is_credited():
    files = {path.stem for path in (RESOURCES / "samples").glob("*.csv")}
    assert files == {one.name for one in samples().values() if one.kind == "file"}


def test_the_sixteen_animals_and_their_test_are_from_the_zoo():
    animals, zoo = open_sample("animals"), open_sample("zoo").table
    assert animals.is_test.tolist() == [False] * 16 + [True] * 8
    rows = [zoo.names.texts().index(name) for name in animals.table.names.texts()]
    for column in animals.table.columns:
        assert column.texts() == [zoo.named(column.name).text(row) for row in rows]

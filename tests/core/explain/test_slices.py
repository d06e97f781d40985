"""A slice shows what each model would really answer at each point."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from core.document import column_edits
from core.explain.regions import Plane, axis_choices
from core.explain.slices import Slice, case_to_plot, typical_rows
from core.explain.trace import typed_values
from core.fit import fit
from core.forest.forest import grow_forest
from core.forest.line import fit_line
from core.formats.samples import open_sample
from core.progress import Progress
from core.table.columns import Role
from core.table.table import Table
from tests.core.formats.tables.helpers import read
from tests.tables import diary, document_of


def named(table, *names):
    return map(table.named, names)


def with_few_trees(document):
    return replace(document, forest=replace(document.forest, trees=7))


def cases_at(own, xs, ys):
    """The same points as a table, typed in as a user would."""
    rows, count = np.arange(len(xs)), len(xs)
    columns = [own.table.column(id).taking(np.full(count, row)) for id, row in own.held.items()]
    for axis, places in ((own.x, xs), (own.y, ys)):
        if axis.role is Role.FEATURE:
            typed = [axis.entry_near(x, 1e-9) if axis.scale.grain else repr(x) for x in places]
            columns.append(axis.taking(np.zeros(count, int)).with_cells(rows, typed))
    return Table.of(columns)


def grid_of(field):
    down = np.linspace(*field.y, 2 * len(field.answers) + 1)[1::2][::-1]
    return [one.ravel().tolist() for one in np.meshgrid(field.across, down)]


@pytest.mark.parametrize("row", [None, 3, 300])
@pytest.mark.parametrize(
    ("sample", "x", "y"),
    [
        ("penguins", "flipper_length_mm", "bill_length_mm"),
        ("auto_mpg", "weight", "horsepower"),
        ("auto_mpg", "weight", "mpg"),
    ],
)
def test_every_point_has_the_answer_for_such_a_case(sample, x, y, row):
    document = with_few_trees(open_sample(sample))
    table, one = document.table, fit(document)
    own = Slice(table, *named(table, x, y), typical_rows(table), row)
    for model in (grow_forest(document), fit_line(document)):
        field = own.field_of(model, 12, Progress())
        xs, ys = grid_of(field)
        cases = cases_at(own, xs, ys)
        assert np.allclose(field.answers.ravel(), model.predict(model.cells_for(cases)))
        assert len(np.unique(field.answers)) > 1
    plane = Plane(one, own.x, own.y, held=own.held)
    leaves = one.tree.route(np.arange(len(xs)), cases).tolist()
    assert [plane.region_at(*point).node for point in zip(xs, ys, strict=True)] == leaves


@pytest.mark.parametrize("multiway", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_ordered_and_dated_axes(seed, multiway):
    document = with_few_trees(diary(seed))
    document = replace(document, settings=replace(document.settings, multiway=multiway))
    forest, table = grow_forest(document), document.table
    axes = [one for one in axis_choices(fit(document).tree) if one.scale.grain]
    assert len(axes) > 1
    for x, y in pairwise(axes):
        own = Slice(table, x, y, typical_rows(table))
        field = own.field_of(forest, 15, Progress())
        xs, ys = map(np.array, grid_of(field))
        inside = (xs > x.span[0]) & (xs < x.span[1]) & (ys > y.span[0]) & (ys < y.span[1])
        cases = cases_at(own, xs[inside].tolist(), ys[inside].tolist())
        assert np.allclose(field.answers.ravel()[inside], forest.predict(forest.cells_for(cases)))


def test_a_row_is_faint_just_if_its_box_is_not_its_leaf():
    one = fit(open_sample("penguins"))
    table = one.table
    own = Slice(table, *named(table, "flipper_length_mm", "bill_length_mm"), typical_rows(table))
    plane = Plane(one, own.x, own.y, held=own.held)
    boxes = [plane.region_at(*point).node for point in zip(*plane.at(plane.rows), strict=True)]
    faint = plane.is_elsewhere[plane.rows]
    assert faint.any() and (faint == (boxes != one.leaf_of_row[plane.rows])).all()
    assert not Plane(one, own.x, own.y).is_elsewhere.any()


def test_it_says_what_it_holds():
    columns = {"a": [1, 2, 3, 4], "b": [1, 2, 1, 2], "size": [9, 1, "", 5], "pet": [*"xyyz"]}
    document = document_of({**columns, "class": [*"nnyy"]})
    table = document.table
    own = Slice(table, *named(table, "a", "b"), typical_rows(table))
    assert own.note() == "Other columns are held at typical values: size = 5 and pet = y."
    assert replace(own, row=2).note().endswith("row’s values: size is blank and pet = y.")
    table = column_edits.use_only(document, [own.x.id, own.y.id]).document.table
    assert Slice(table, own.x, own.y, typical_rows(table)).note() == ""


@pytest.mark.parametrize("island", ["Dream", "Biscoe", "Atlantis", ""])
def test_a_typed_case_holds_the_other_columns_and_stretches_the_axes(island):
    document = with_few_trees(open_sample("penguins"))
    table, one = document.table, fit(document)
    x, y, other = named(table, "flipper_length_mm", "bill_length_mm", "island")
    typed = {**typed_values(table, 200), x.id: "400", y.id: "45", other.id: island}
    case = case_to_plot(table, typed)
    own = Slice(table, x, y, typical_rows(table), 3, case)
    plane = own.plane_of(one, 1000)
    assert plane.case_at == (400, 45) and plane.spans[0][1] == 400
    assert "typed case" in own.note() and (island or "island is blank") in own.note()
    for model in (grow_forest(document), fit_line(document)):
        field = own.field_of(model, 24, Progress())
        xs, ys = grid_of(field)
        cases = cases_at(replace(own, table=case), xs, ys)
        assert max(xs) > 400
        assert np.array_equal(field.answers.ravel(), model.predict(model.cells_for(cases)))
    leaves = one.tree.route(np.arange(len(xs)), cases).tolist()
    assert [plane.region_at(*point).node for point in zip(xs, ys, strict=True)] == leaves
    assert case_to_plot(table, {x.id: "long"}) is None
    blank = replace(own, case=case_to_plot(table, {**typed, x.id: ""}))
    assert blank.plane_of(one, 1000).case_at == (None, 45) and blank.gist != own.gist


def test_a_column_that_is_mostly_blank_is_held_at_blank():
    table = read("x,y,remark,age,label\n1,1,late,,a\n2,2,,,a\n3,1,,7,b\n4,2,,,b\n").document.table
    own = Slice(table, *named(table, "x", "y"), typical_rows(table))
    assert own.note().endswith("remark is blank and age is blank.")

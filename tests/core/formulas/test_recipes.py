"""Recipes: which columns they suit, and what they write."""

import pytest

from core.document import cell_edits, column_edits
from core.document.recipes import CUT, RECIPES, add_drafts, columns_for
from core.document.records import Population
from core.errors import InputError
from core.evaluate.population import draw, redraw
from core.table.columns import Role
from tests.core.formulas.helpers import adding, cells, document_with, id_of, mixed

SURVEY = document_with(
    {"pay": "|".join(str(103.7 + 31.3 * n) for n in range(6)), "hours": "1|2|3|4|5|6"},
    {
        "does": "Sport, Art|Motor sport|Art, Motor sport|Sport||Art",
        "name": "Lee, Al|Ng, Bo|Oh, Cy|Li, Di|Wu, Ed|Lee, Flo",
    },
    {"reads": "never|never|sometimes|sometimes|often|often"},
    {
        "bed": "21:00|22:00|22:30|23:00|00:30|01:00",
        "born": "|".join(["2010-03-04", "2010-05-06"] * 3),
    },
)


def proposed(name):
    table, column = SURVEY.table, SURVEY.table.named(name)
    return [draft for r in RECIPES if r.suits(table, column) for draft in r.drafts(table, column)]


def test_each_column_is_offered_what_suits_it():
    assert proposed("pay") == [
        ("pay group", "cut(pay, 140, 200)"),
        ("pay above 170", "pay > 170"),
        ("log pay", "log(pay)"),
        ("pay per hours", "pay / hours"),
    ]
    assert proposed("reads") == [("reads above sometimes", 'reads > "sometimes"')]
    assert proposed("bed") == [("hour of bed", "hour(bed)"), ("bed after 22:30", 'bed > "22:30"')]
    assert proposed("born") == [("month of born", "month(born)")]
    assert proposed("name") == []


@pytest.mark.parametrize(
    "document", [SURVEY, mixed(), document_with(ordered={"a": "often|"}, dates={"b": "|"})]
)
def test_every_proposal_can_be_added_twice(document):
    for recipe in RECIPES:
        for column in columns_for(recipe, document.table):
            after = document
            for _ in range(2):
                drafts = recipe.drafts(after.table, column)
                after = add_drafts(after, recipe, column.id, drafts).document
            assert len(after.table.workings) == 2 * len(drafts)


def test_ticks_become_columns_in_one_step_and_stay_right():
    source, ticks = SURVEY.table.named("does"), RECIPES[0]
    edit = add_drafts(SURVEY, ticks, source.id, ticks.drafts(SURVEY.table, source))
    columns = edit.document.table.columns
    assert edit.name == "Add 3 columns"
    assert [column.name for column in columns[2:6]] == ["does", "Art", "Sport", "Motor sport"]
    assert columns[2].role is Role.IGNORED
    assert cells(edit.document, "Sport") == "yes|no|no|yes||no"
    after = edit.document
    for row in (0, 3):
        after = cell_edits.set_cell(after, row, source.id, "Art").document
    assert cells(after, "Sport") == "no|no|no|no||no"


def test_cuts_are_typed_in_any_order():
    table, pay = SURVEY.table, SURVEY.table.named("pay")
    assert CUT.drafts(table, pay, "200,150; 1e2 150")[0].formula == "cut(pay, 100, 150, 200)"
    for bad in ("", "150, lots"):
        with pytest.raises(InputError):
            CUT.drafts(table, pay, bad)


def test_a_new_sample_keeps_the_computed_columns():
    document = adding(mixed().with_table(draw(Population())), yearly="bill * 12")
    document = column_edits.rename_column(document, id_of(document, "bill"), "fee").document
    table = redraw(document, Population(size=50, seed=9)).document.table
    assert table.named("yearly").values.tolist() == (table.named("fee").values * 12).tolist()
    assert len(table) == 50

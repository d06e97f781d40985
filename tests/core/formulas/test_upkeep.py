"""Computed columns through edits, as targets, and in project files."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

from core.document import cell_edits, column_edits
from core.document.computed import keep_values, notes_on_formulas, set_formula
from core.document.guesses import notes_on
from core.errors import InputError
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.table.columns import Kind, Role
from core.table.formulas import upkeep
from core.table.origin import OPEN_GUESSES
from core.table.table import Table
from tests.core.edit_sequences import edited
from tests.core.formulas.helpers import adding, cells, id_of, mixed


@pytest.fixture
def document():
    return adding(mixed(), twice="x * 2", big="twice > [the z]", red='colour = "red"')


def formula(document, name):
    return document.table.named(name).origin.formula


def roles(document, *names):
    return [document.table.named(name).role.value for name in names]


def with_role(document, name, role):
    return column_edits.set_role(document, id_of(document, name), role).document


def test_an_edit_works_out_only_what_depends_on_it(document, monkeypatch):
    evaluated, evaluate = [], upkeep.evaluate
    monkeypatch.setattr(upkeep, "evaluate", lambda *all: evaluated.append(1) or evaluate(*all))
    after = cell_edits.set_cell(document, 3, 0, "7").document
    assert (cells(after, "twice"), cells(after, "big")) == ("2|8|-4|14", "no|yes|no|yes")
    assert len(evaluated) == 2
    cell_edits.set_cell(document, 0, id_of(document, "y"), "Q")
    assert len(evaluated) == 2


def test_cells_that_come_out_the_same_keep_their_column_and_its_sorting(document):
    after = cell_edits.set_cell(document, 1, 0, "5").document
    assert after.table.named("big") is document.table.named("big")


def test_new_rows_are_computed():
    document = cell_edits.insert_rows(adding(mixed(), gap="isblank(x)"), 0).document
    assert cells(document, "gap") == "yes|no|no|no|yes"


def test_formulas_follow_renamed_columns_and_categories(document):
    document = adding(document, keen='reads>="sometimes" and not[the z]>1')
    for old, new in (("x", "a ] b"), ("the z", "x"), ("twice", "and")):
        document = column_edits.rename_column(document, id_of(document, old), new).document
    for name, old, new in (("colour", "red", 'a "rose"'), ("reads", "sometimes", "at times")):
        document = column_edits.rename_category(document, id_of(document, name), old, new).document
    assert [formula(document, name) for name in ("and", "big", "red", "keen")] == [
        "[a ]] b] * 2",
        "[and] > x",
        'colour = "a ""rose"""',
        'reads>="at times" and not x>1',
    ]
    assert (cells(document, "red"), cells(document, "keen")) == ("yes|no||yes", "no|no|yes|")


def test_a_comparison_follows_a_new_order():
    document = adding(mixed(), keen='reads >= "sometimes"')
    after = column_edits.move_category(document, id_of(document, "reads"), "never", 2).document
    assert (cells(document, "keen"), cells(after, "keen")) == ("yes|no|yes|", "yes|yes|yes|")


def test_typing_in_a_computed_column_is_refused_with_the_reason(document):
    twice, first = id_of(document, "twice"), np.array([0])
    for edit in (
        lambda: cell_edits.set_cell(document, 0, twice, "3"),
        lambda: cell_edits.clear(document, first, [twice]),
        lambda: cell_edits.paste(document, [["5", "11"]], first, [0, twice]),
        lambda: column_edits.rename_category(document, twice, "2", "two"),
        lambda: column_edits.set_kind(document, twice, Kind.DATE),
    ):
        with pytest.raises(InputError, match=r"“twice” is computed, as “x \* 2”|not a date"):
            edit()


def test_whole_rows_can_be_cleared_and_filled_down(document):
    everything = [column.id for column in document.table.columns]
    cleared = cell_edits.clear(document, np.array([0]), everything).document
    filled = cell_edits.fill_down(document, np.array([0, 1]), everything).document
    assert (cells(cleared, "twice"), cells(filled, "twice")) == ("|8|-4|", "2|2|-4|")


def test_deleting_a_source_keeps_the_values_and_says_so(document):
    edit = column_edits.delete_columns(document, [0])
    assert edit.name == "Delete x (twice keeps its values, without a formula)"
    assert (formula(edit.document, "twice"), cells(edit.document, "twice")) == ("", "2|8|-4|")
    after = cell_edits.set_cell(edit.document, 0, id_of(document, "twice"), "9").document
    assert cells(after, "big") == "yes|yes|no|"


def test_a_kind_that_would_break_a_formula_is_refused(document):
    with pytest.raises(InputError, match=r"break the formula of “twice”.*“x” is text"):
        column_edits.set_kind(document, 0, Kind.CATEGORY)


def test_a_formula_that_is_broken_regardless_is_blank_until_it_is_mended(document):
    x = document.table.column(0)
    dates = replace(document.table.named("day"), id=0, name="x")
    broken = document.with_table(document.table.replacing(dates))
    assert (cells(broken, "twice"), cells(broken, "big")) == ("|||", "|||")
    assert "“x” is a date" in notes_on_formulas(broken)[0].text
    assert cells(broken.with_table(broken.table.replacing(x)), "big") == "no|yes|no|"


def test_a_circle_is_refused(document):
    with pytest.raises(InputError, match="“twice” would be computed from itself, through “big”"):
        set_formula(document, id_of(document, "twice"), "big + 1")


def test_a_chosen_kind_and_order_last(document):
    big, twice = id_of(document, "big"), id_of(document, "twice")
    document = column_edits.order_categories(document, big, ["yes"]).document
    document = set_formula(document, big, "x > 3").document
    document = column_edits.set_kind(document, twice, Kind.CATEGORY).document
    table = cell_edits.set_cell(document, 3, 0, "7").document.table
    assert table.column(big).categories == ("yes", "no")
    assert table.column(twice).categories == ("-4", "2", "8", "14")


def test_the_task_follows_the_target_s_formula(document):
    document = with_role(document, "big", Role.TARGET)
    after = set_formula(document, id_of(document, "big"), "x / 3", "third").document
    assert after.settings.is_regression
    assert roles(after, "third", "x", "twice") == ["target", "ignored", "feature"]


def test_the_target_s_sources_are_set_aside_and_come_back(document):
    names = ("x", "twice", "the z", "colour")
    document = with_role(with_role(document, "the z", Role.IGNORED), "big", Role.TARGET)
    assert roles(document, *names) == ["ignored", "ignored", "ignored", "feature"]
    assert [note.text for note in notes_on_formulas(document)] == [
        f"“{name}” is set aside, because the target “big” is computed from it."
        for name in ("x", "twice")
    ]
    for after in (
        with_role(document, "y", Role.TARGET),
        keep_values(document, id_of(document, "big")).document,
        column_edits.delete_columns(document, [id_of(document, "big")]).document,
    ):
        assert roles(after, *names) == ["feature", "feature", "ignored", "feature"]


def test_the_user_can_take_a_source_back(document):
    document = with_role(with_role(document, "x", Role.TARGET), "big", Role.TARGET)
    assert roles(document, "x") == ["ignored"]
    after = notes_on_formulas(document)[0].edit(document).document
    assert roles(cell_edits.set_cell(after, 0, 0, "3").document, "x") == ["feature"]


def test_a_project_saves_the_formula_and_not_the_cells(document, tmp_path):
    save_project(with_role(document, "big", Role.TARGET), path := tmp_path / "a.leafwise")
    saved = {column["name"]: column for column in json.loads(path.read_text("utf-8"))["columns"]}
    assert (saved["twice"]["cells"], saved["twice"]["origin"]["formula"]) == ([], "x * 2")
    opened = load_project(path)
    assert cells(opened, "big") == "no|yes|no|"
    assert roles(with_role(opened, "y", Role.TARGET), "x") == ["feature"]


def _seen(table):
    return [
        (c.name, c.kind, c.role, c.declared, c.origin.without(OPEN_GUESSES), c.texts())
        for c in table.columns
    ]


@pytest.mark.parametrize("seed", range(25))
def test_after_any_edits_the_cells_are_as_if_worked_out_afresh(document, seed, tmp_path):
    draw = random.Random(seed)
    document = adding(document, group="cut(twice, 0, 3)", keen='if(big, reads, "never")')
    for _ in range(25):
        table = (document := edited(document, draw)).table
        emptied = [c.taking(np.full(len(c), -1)) if c.origin.formula else c for c in table.columns]
        assert _seen(Table.of(emptied)) == _seen(table)
    save_project(document, tmp_path / "a.leafwise")
    assert _seen(load_project(tmp_path / "a.leafwise").table) == _seen(table)


def test_a_source_that_is_still_being_typed_stays_aside():
    document = adding(cell_edits.empty_document(), big="[feature 1] > 2")
    document = with_role(document, "big", Role.TARGET)
    for row in range(4):
        document = cell_edits.set_cell(document, row, 0, str(row * 3 % 4)).document
    assert roles(document, "feature 1") == ["ignored"]
    assert notes_on(document, document.table.column(0))[0].caption == "source of the target"

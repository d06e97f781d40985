"""Seeded formulas, in the app and in exported Python, against a reference in exact decimals."""

import csv
import io
import random
from dataclasses import replace
from decimal import Decimal

import pytest

from core.document import column_edits
from core.document.computed import preview
from core.fit import fit
from core.formats.python_code import python_code
from core.formats.tables.writing import csv_bytes
from core.table.columns import Kind, Role
from core.table.formulas.syntax import DEEPEST
from core.tree.settings import Settings
from tests.core.edit_sequences import with_awkward_names
from tests.core.formulas.helpers import adding, id_of, mixed
from tests.core.formulas.reference import document_from, random_formula, random_rows


@pytest.mark.parametrize("seed", range(20))
def test_every_row_agrees_with_the_reference(seed):
    draw = random.Random(seed)
    document = document_from(rows := random_rows(draw, 30))
    for _ in range(30):
        formula = random_formula(draw)
        cells = preview(document, formula.text).column.texts()
        cell_for = {}
        for row, cell in zip(rows, cells, strict=True):
            expected = formula.value(row)
            if isinstance(expected, Decimal):
                assert float(cell) == pytest.approx(float(expected), 1e-10, 1e-13), formula.text
                assert cell_for.setdefault(f"{expected:.25e}", cell) == cell, formula.text
            else:
                assert cell == {None: "", True: "yes", False: "no"}.get(expected, expected), formula


def _assert_export_agrees(document, source):
    """With each computed column as the only feature. `source` is the table as its file has it."""
    text = csv_bytes(source.table).decode("utf-8-sig")
    for id in document.table.workings:
        table = document.table
        table = table.replacing(
            *(c.headed(role=Role.IGNORED) for c in table.features if c.id != id)
        )
        grown = fit(replace(document, table=table, settings=Settings(max_depth=None)))
        exported = {}
        exec(python_code(grown), exported)
        said = [exported["predict"](row) for row in csv.DictReader(io.StringIO(text, newline=""))]
        expected = [grown.tree.prediction(leaf) for leaf in grown.leaf_of_row]
        assert said == expected, table.column(id).origin.formula


@pytest.mark.parametrize("seed", range(12))
def test_exported_python_agrees_on_the_rows_of_the_source(seed):
    draw = random.Random(seed)
    source = document_from(random_rows(draw, 24))
    document = adding(source, **{f"f{n}": random_formula(draw).text for n in range(8)})
    document = adding(document, through="isblank(f0) + isblank(f1) * 2 + a")
    _assert_export_agrees(document, source)


def test_exported_python_has_every_other_operation():
    formulas = [
        'bed > "22:00"', '"07:00" - bed', "hour(bed)", 'day - "2000-01-01"', 'day <= "2024-02-29"',
        "smokes or abs(x) / x ^ 0 > 1", "log2(exp(x))", "round(x * 130, -2)", 'if(x > 2, "", x)',
        'contains(colour, "red", ",")', "if(result0, 1, 0)", "not result10",
        "abs(" * (DEEPEST - 1) + "x" + ")" * (DEEPEST - 1),
    ]  # fmt: skip
    document = adding(mixed(), **{f"result{n}": text for n, text in enumerate(formulas)})
    document = column_edits.set_kind(document, id_of(document, "result7"), Kind.CATEGORY).document
    _assert_export_agrees(document, mixed())


@pytest.mark.parametrize("seed", range(4))
def test_users_text_stays_text_in_exported_python(seed):
    trap = "\"'''\nraise SystemExit #\\\""
    document = adding(mixed(), a=f'if(colour = "red", {trap}, "b")', b="x\n+ [the z]")
    renamed = column_edits.rename_column(document, 0, "'); raise SystemExit #").document
    _assert_export_agrees(renamed, mixed())
    awkward = with_awkward_names(adding(mixed(), b="x + 1"), random.Random(seed))
    _assert_export_agrees(awkward, awkward)

"""Seeded formulas, dates and old projects: each gives a tree that can be shown, or a refusal."""

import json
import random
from contextlib import suppress

import pytest

from core.document.cell_edits import set_cell
from core.document.computed import add_computed
from core.errors import InputError
from core.explain import summary
from core.fit import fit
from core.formats.project.reading import project_from_bytes
from core.formats.project.writing import project_bytes
from core.formats.tables.reading import Source, read_table
from core.formats.tree_text import TEXT_FORMATS
from core.progress import Progress
from core.table.columns import CutColumn, DateColumn
from core.table.formulas.functions import FUNCTIONS
from tests.core.formulas.helpers import mixed
from tests.tables import CASES

pytestmark = pytest.mark.filterwarnings("error")


def use(document):
    """Save it and open it again, and unless it grows no tree, write that in every way."""
    again = project_from_bytes(project_bytes(document, Progress()), "it")
    assert [c.texts() for c in again.table.columns] == [c.texts() for c in document.table.columns]
    for column in document.table.columns:
        if isinstance(column, CutColumn) and not column.blanks.all():
            assert all(getattr(column, "figures", {}).values())
            column.scale.ticks(*column.scale.widened(*column.span), 8)
    with suppress(InputError):
        grown = fit(document)
        assert summary.status_line(grown)
        assert all(form.write(grown) for form in TEXT_FORMATS.values())


def formula(draw, depth):
    if not depth or draw.random() < 0.2:
        names = ["x", "x", "x", "[the z]", "colour", "reads", "day", "bed", "smokes"]
        numbers = ["0", "1", "-1", "0.5", "400", "1e308", "1e-320", "99999999999999999999"]
        texts = ['""', '"red"', '"often"', '"2026-02-30"', '"0001-01-01"', '"23:00"']
        return draw.choice(draw.choice([names, names, numbers, numbers, texts]))
    parts = [formula(draw, depth - 1) for _ in range(draw.choice([1, 1, 2, 3]))]
    if draw.random() < 0.5:
        return f"{draw.choice([*FUNCTIONS])}({', '.join(parts)})"
    operator = draw.choice([*"+-*/^+-*/^<>=", " and ", " or "])
    return f"({parts[0]}{operator}{formula(draw, depth - 1)})"


@pytest.mark.parametrize("seed", range(4))
def test_any_formula_gives_a_column_or_a_refusal(seed):
    draw, document, worked = random.Random(seed), mixed(), 0
    for _ in range(60):
        try:
            added = add_computed(document, "new", formula(draw, 2)).document
        except InputError:
            continue
        use(added)
        worked += 1
    assert 0 < worked < 60


DATES = [
    "{y}-{m}-{d}",
    "{d}.{m}.{y}",
    "{m}/{d}/{y}",
    "{d} {name} {y}",
    "{name} {d}, {y}",
    "{y}{m}{d}",
    "",
]
TIMES = ["", "", " {h}:{n}", "T{h}:{n}:{n}.5Z", " {h}:{n} pm", " {h}:{n}:{n}+{h}:00"]
PARTS = {  # the usual, and then the odd
    "y": (["2024", "1969", "0001", "9999", "1582"], ["0000", "99", "10000", "٢٠٢٤", ""]),
    "m": (["01", "02", "12"], ["0", "13", "²", "٣"]),
    "d": (["01", "12", "28"], ["00", "29", "31", "32", "1st", "-1"]),
    "name": (["Jan", "März", "diciembre"], ["Monday", "İ", "mar.", "ſep"]),
    "h": (["00", "11", "12"], ["23", "24", "99", "٩"]),
    "n": (["00", "59"], ["60", "5", "²²"]),
}


@pytest.mark.parametrize("seed", range(4))
def test_any_dates_are_read_or_refused(seed, tmp_path):
    draw, path, as_dates = random.Random(seed), tmp_path / "days.csv", 0

    def cell(form, oddity):
        parts = {key: draw.choice(own[draw.random() < oddity]) for key, own in PARTS.items()}
        return form.format(**parts).strip()

    for _ in range(15):
        form = draw.choice(DATES) + draw.choice(TIMES)
        lines = [f'"{cell(form, 0.04)}",{draw.choice("ab")}' for _ in range(4)]
        path.write_text("\n".join(["when,target", *lines]), encoding="utf-8")
        document = read_table(Source.from_path(path)).document
        use(document)
        if isinstance(column := document.table.columns[0], DateColumn):
            as_dates += 1
            for typed in (cell(draw.choice(DATES) + draw.choice(TIMES), 0.3) for _ in range(10)):
                with suppress(InputError):
                    use(set_cell(document, 0, column.id, typed).document)
    assert as_dates


def places_in(plain):
    for key in plain if isinstance(plain, dict) else range(len(plain)):
        yield plain, key
        if isinstance(plain[key], dict | list):
            yield from places_in(plain[key])


@pytest.mark.parametrize("seed", range(4))
def test_any_old_project_opens_or_is_refused(seed):
    draw, whole, opened = random.Random(seed), (CASES / "version-1.leafwise").read_bytes(), 0
    for _ in range(60):
        plain = json.loads(whole)
        for _ in range(draw.randint(1, 2)):
            places = list(places_in(plain))
            holder, key = draw.choice(places)
            alike = [own[at] for own, at in places if type(own[at]) is type(holder[key])]
            if draw.random() < 0.3:
                del holder[key]
            else:  # a value of the right type gets past the schema
                holder[key] = json.loads(json.dumps(draw.choice(alike)))
        try:
            document = project_from_bytes(json.dumps(plain).encode(), "old.leafwise")
        except InputError as error:
            assert "old.leafwise" in str(error)
            continue
        use(document)
        opened += 1
    assert 0 < opened < 60

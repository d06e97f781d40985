"""Exported Python, given the rows of the very file that the tree was grown from."""

import csv
import io
import random
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.document import tree_edits
from core.fit import fit
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.python_code import python_code
from core.formats.tables.writing import csv_bytes
from core.table.cells import BLANK_ANYWHERE, BLANK_IN_NUMBERS
from core.table.columns import Role
from tests.core.formats.tables.helpers import read

BLANKS = sorted(BLANK_ANYWHERE | BLANK_IN_NUMBERS)
STRAYS = ["unknown", "12 kg", "$5", "1e999", "inf", "1_000", "1,2,3", "1.234.5", "٣", "-", "'-5"]
WORDS = [
    "yes", "Yes", "yes.", "NA", "na", "null", "None", ".", "?.", "é", "e\u0301", "a  b", "a, b",
    'say "hi"', "'=x", "''=x", "=x", "'-5", "-5", "'tis", "007", "7", "#NV", "#WERT!", "#no!",
]  # fmt: skip
SCALES = [["Never", "Rarely", "Often", "Always"], ["<1", "1", "2", "3", "4+"]]
DATES = [
    "%Y-%m-%d", "%Y-%m", "%d.%m.%y", "%m/%d/%Y %H:%M:%S", "%d/%m/%Y", "%A, %B %d, %Y", "%d-%b-%y",
    "%I:%M %p", "%H:%M", "%Y-%m-%dT%H:%M:%S.250Z",
]  # fmt: skip
HEADERS = ["size", " padded ", "cafe\u0301", "'=sum", "a b", "Größe (m)", "NA x"]


def european(text):
    return text.translate(str.maketrans(",.", ".,"))


NOTATIONS = [
    str,
    lambda n: f"{n:,}",
    lambda n: f"{n:,}".replace(",", "\u202f").replace("-", "\N{MINUS SIGN}"),
    lambda n: f"{n * 1000:,}".replace(",", "'"),
    lambda n: f"{n / 1000:.3f}",
    lambda n: f"{n:.2e}",
    lambda n: european(f"{n / 1000:g}"),
    lambda n: european(f"{n if n % 2 else n / 10:,}"),
    lambda n: f"${n:,}".replace("$-", "-$"),
    lambda n: f"{n / 10}%",
    lambda n: f"{n} mm",
    lambda n: f"${n:,}" if n > 0 else f"(${-n:,})",
    lambda n: f"{n} Stunden" if n % 4 else str(n),
    lambda n: f"{n % 5}+" if n % 5 == 4 else str(n % 5),
    lambda n: f"{n % 7:03}",
    lambda n: ["never", "Often", "always"][n % 3],
]


def random_cells(draw, count):
    kind = draw.choices(["words", "scale", "dates", "numbers"], [3, 1, 2, 4])[0]
    if kind == "words":
        cells = draw.choices(draw.sample(WORDS, 6), k=count)
    elif kind == "scale":
        cells = draw.choices(draw.choice(SCALES), k=count)
    elif kind == "dates":
        spelling, minutes = draw.choice(DATES), draw.choice([300, 9_000, 900_000])
        later = (timedelta(minutes=draw.randrange(minutes)) for _ in range(count))
        cells = [f"{datetime(2024, 3, 1, 22) + by:{spelling}}" for by in later]
    else:
        cells = [*map(draw.choice(NOTATIONS), draw.sample(range(-3000, 9000), count))]
        for row in draw.sample(range(count), draw.choice([0, 0, 2])):
            cells[row] = draw.choice(STRAYS)
    for row in draw.sample(range(count), draw.choice([0, 6])):
        cells[row] = draw.choice([str.upper, str.lower, str.title])(draw.choice(BLANKS))
    return [draw.choice(["{}", "{}", " {}", "{}\xa0"]).format(cell) for cell in cells]


def random_file(draw, count=40):
    headers = draw.sample(HEADERS, draw.randint(1, 3))
    columns = [draw.choices("PQR", k=count), *(random_cells(draw, count) for _ in headers)]
    rows = [["y", *headers], *map(list, zip(*columns, strict=True))]
    if draw.random() < 0.5:
        rows = [row[::-1] for row in rows]
    elif len(headers) > 1:
        rows[draw.randrange(5, count - 5)].pop()
    text = io.StringIO()
    csv.writer(text, quoting=draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])).writerows(rows)
    return draw.choice(["", "\ufeff"]) + text.getvalue()


def grown_from(text, **options):
    document = read(text, target="y", **options).document
    for column in document.table.columns:
        if column.name != "y":
            table = document.table.replacing(column.headed(role=Role.FEATURE))
            document = replace(document, table=table)
    return fit(tree_edits.change_setting(document, "max_depth", None).document)


def exported_answers(grown, text, **options):
    namespace = {}
    exec(python_code(grown), namespace)
    return [*map(namespace["predict"], csv.DictReader(io.StringIO(text, newline=""), **options))]


def own_answers(grown):
    return [grown.tree.classes[label] for label in grown.predictions]


@given(st.integers(0, 10**6))
def test_any_cells_are_read_as_the_app_reads_them(seed):
    text = random_file(random.Random(seed))
    grown = grown_from(text, header_row=1, separator=",", kept_rows=frozenset(range(50)))
    assert exported_answers(grown, text) == own_answers(grown)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,P\n2,P\n?,Q\nNA,Q\n#DIV/0!,Q\n",
        "n,x,y\n1,a,P\n1,NA,Q\nNA,a,P\n1,,Q\n1,b,R\n",
        "x,y\na,P\nNA,Q\na,P\n,R\n",
        '\ufeff"x", "y"\n1, "P"\n2, "Q"\n',
        'y, "x"\nP, "a"\nQ, "b"\nP, "a"\nP, "a"\n',
        "x,,y\n1,1,P\n1,2,Q\n1,1,P\n",
        ",x,y\n1,1,P\n2,1,Q,extra\n1,1,P\n1,1,P\n",
        "x,x,y\n1,1,P\n1,2,Q\n1,1,P\n",
        '"x","y"\n"1",5,"P"\n"2",9,"Q"\n"3",4,"P"\n',
    ],
)
def test_headers_and_blanks(text):
    grown = grown_from(text)
    assert len(set(own_answers(grown))) > 1
    assert exported_answers(grown, text) == own_answers(grown)


def test_a_column_that_a_repeated_header_hides_is_asked_for():
    text = "x,x,y\n1,2,P\n2,2,Q\n1,2,P\n"
    grown = grown_from(text)
    with pytest.raises(ValueError, match="fieldnames"):
        exported_answers(grown, text)
    rows = text.partition("\n")[2]
    assert exported_answers(grown, rows, fieldnames=["x", "x (2)", "y"]) == own_answers(grown)


def test_a_new_case_may_spell_a_category_loosely():
    grown = grown_from("x,y\nYes,P\nNo,Q\nNo,Q\nNo,Q\n")
    assert exported_answers(grown, "x\nyes\nYES.\nmaybe\n") == ["P", "P", "Q"]


@pytest.mark.parametrize(
    "text", ['x,y\n"1,125",P\n"2,5",Q\n"2,250",Q\n', "x,y\n$1,P\n$2,Q\n?,Q\n$0,P\n"]
)
def test_how_numbers_were_written_outlives_saving(text, tmp_path):
    grown = grown_from(text)
    save_project(grown.document, tmp_path / "kept.leafwise")
    reopened = fit(load_project(tmp_path / "kept.leafwise"))
    for rows in (text, csv_bytes(grown.table).decode()):
        assert exported_answers(reopened, rows) == own_answers(grown)

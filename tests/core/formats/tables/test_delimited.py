import csv
import unicodedata

import pytest

from core.formats.tables.decoding import encodings_with_headers
from core.formats.tables.reading import Source, read_table
from tests.core.formats.tables.helpers import (
    ROOT,
    only_note,
    otherwise,
    read,
    reading_notes,
    roles,
    values,
)

CLEAN = "size,café,label\n1.5,crème,yes\n2,noir,no\n1200.25,noir,no\n-4,crème,yes\n"
EXPECTED = {
    "size": [1.5, 2, 1200.25, -4],
    "café": ["crème", "noir", "noir", "crème"],
    "label": ["yes", "no", "no", "yes"],
}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def quoting(mark):
    lines = (line.split(",") for line in CLEAN.splitlines())
    return "\n".join(",".join(f"{mark}{cell}{mark}" for cell in line) for line in lines)


ORDINARY = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "runs of spaces": CLEAN.replace(",", "   "),
    "a hint for Excel": "sep=:\n" + CLEAN.replace(",", ":"),
    "double quotes": quoting('"'),
    "single quotes": quoting("'"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": quoting('"').replace(".", ","),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"'),
    "thousands points": EUROPEAN.replace("1200", "1.200"),
    "thousands spaces": EUROPEAN.replace("1200", "1\xa0200"),
    "a minus sign": CLEAN.replace("-", "\N{MINUS SIGN}"),
    "empty rows": "\n" + CLEAN.replace("no\n", "no\n\n,,\n  \n"),
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.splitlines()),
    "a separator after each row": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "both forms of an accent": CLEAN.replace("è", unicodedata.normalize("NFD", "è"), 1),
}
SHIPPED = sorted([*ROOT.glob("resources/samples/*.csv"), *ROOT.glob("tests/cases/*.csv")])


@pytest.mark.parametrize("form", ORDINARY)
def test_an_ordinary_file_reads_as_the_clean_one(form):
    imported = read(ORDINARY[form])
    assert values(imported) == EXPECTED
    assert roles(imported) == ["feature", "feature", "target"]
    assert imported.notes == []


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_shipped_tables_read_cell_for_cell_without_notes(path):
    imported = read_table(Source.from_path(path))
    # The survey has text among numbers, and dates that read either way round.
    assert len(reading_notes(imported)) == (2 if path.match("cases/class_survey.csv") else 0)
    if path.stem == "semicolon_comma":
        assert values(imported)["Höhe"] == [1.5, 2.25, 9.5, 10.5, 12]
        assert (imported.options.separator, imported.options.decimal) == (";", ",")
    else:
        lines = path.read_text("utf-8").splitlines()
        expected = [list(column) for column in zip(*csv.reader(lines), strict=True)]
        assert [[c.name, *c.texts()] for c in imported.document.table.columns] == expected


def test_windows_1252_is_named_in_a_note():
    imported = read(CLEAN.encode("cp1252"))
    assert values(imported) == EXPECTED
    assert "Windows-1252" in only_note(imported)


def test_a_late_accent_decides_the_encoding():
    text = "x,y\n" + "1.25,a\n" * 40_000 + "2,é\n"
    assert values(read(text.encode("cp1252")))["y"][-1] == "é"


def test_another_encoding_by_choice():
    imported = read("цвет,n\nда,1\nда,2\n".encode("cp1251"), encoding="cp1251")
    assert values(imported)["цвет"] == ["да", "да"]
    assert imported.notes == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("city\nNew York\nLe Havre\nNew York\n", ["New York", "Le Havre", "New York"]),
        ("my own class\nClass 1\nClass 2\n", ["Class 1", "Class 2"]),
        ("Höhe\n1,5\n2,25\n3\n", [1.5, 2.25, 3]),
        ("x\n1\n2\n", [1, 2]),
        ('x\n"a, b"\nc\n', ["a, b", "c"]),
        ("x\na\nb\nc, d\ne\n", ["a", "b", "c, d", "e"]),
    ],
)
def test_one_column(text, expected):
    imported = read(text)
    assert list(values(imported).values()) == [expected]
    assert imported.notes == []


@pytest.mark.parametrize(
    "cell", ["'90s", "baker's", '5" pipe', "a;b", "a|b", "two\nlines", 'say "hi", twice']
)
def test_awkward_cells(cell):
    written = '"' + cell.replace('"', '""') + '"' if "\n" in cell or "," in cell else cell
    assert values(read(f"n,text\n1,{written}\n2,{written}\n"))["text"] == [cell, cell]


def test_commas_in_numbers_are_not_taken_for_separators():
    assert list(values(read("1,5;2,5\n3,5;4,5\n")).values()) == [[1.5, 3.5], [2.5, 4.5]]


def test_aligned_numbers_with_a_tab_before_the_name():
    text = (
        '18.0   8   307.0\t"ford torino"\n15.0   8   ?    \t"amc rebel"\n16.0   6   304.0\t"vw"\n'
    )
    assert list(values(read(text, "cars.data")).values()) == [
        [18, 15, 16],
        [8, 8, 6],
        [307, None, 304],
        ["ford torino", "amc rebel", "vw"],
    ]


def test_pasted_text():
    imported = read_table(Source.from_text("Pasted", CLEAN.replace(",", "\t")))
    assert (imported.document.title, values(imported)) == ("Pasted", EXPECTED)


def test_words_parted_by_spaces_are_one_column_with_a_note():
    text = "sky play\nsunny no\nrainy yes\nsunny no\n"
    assert "one column" in only_note(read(text))
    assert values(otherwise(text))["play"] == ["no", "yes", "no"]
    assert values(read("my class\nClass 1\nClass 2\n")) == {"my class": ["Class 1", "Class 2"]}


@pytest.mark.parametrize("spelling", ["stay.", "ｓｔａｙ"])
def test_a_near_spelling_is_pointed_out(spelling):
    text = f"x,y\n1,stay\n2,stay\n3,{spelling}\n"
    assert f"“{spelling}” beside “stay”" in only_note(read(text))


def test_encodings_are_listed_with_the_header_as_each_reads_it():
    source = Source.from_path(ROOT / "tests/cases/misread/russian_cp1251.csv")
    headers = encodings_with_headers(source)
    assert headers["cp1251"] == source.raw.decode("cp1251").splitlines()[0] != headers["cp1252"]
    assert "utf-8" not in headers
    assert (
        encodings_with_headers(Source("t", "a,b\nŁódź,1\n".encode("cp1250")))["cp1250"] == "Łódź,1"
    )

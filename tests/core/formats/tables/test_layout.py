import pytest

from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import preview
from tests.core.formats.tables.helpers import (
    only_note,
    otherwise,
    read,
    reading_notes,
    roles,
    source_of,
    values,
)

HEADER = "site,height,mass,label\n"
ROWS = "a,1,10,yes\na,2,20,no\nb,3,30,no\nb,4,40,yes\n"
WORDS = "sunny,hot,no\nsunny,mild,yes\nrain,hot,no\nrain,mild,no\nsunny,hot,yes\n"
EXPECTED = values(read(HEADER + ROWS))


@pytest.mark.parametrize(
    "above",
    [
        "Survey\n",
        "Survey,,,\n,,,\n",
        "Plants, by site\n\n",
        "Plants, by site\n",
        "# made in May\n# by class 7, room 2\n",
        "Author:,Kim\nYear:,2020\n",
        "Place,Measures,,Result\n",
    ],
)
def test_rows_above_the_header(above):
    imported = read(above + HEADER + ROWS)
    assert values(imported) == EXPECTED
    assert imported.options.header_row == above.count("\n") + 1
    assert "title" in only_note(imported)


def test_a_title_above_a_table_of_words():
    assert list(values(read("Tennis\nsky,heat,play\n" + WORDS))) == ["sky", "heat", "play"]


@pytest.mark.parametrize(
    "rows",
    [ROWS, WORDS, "1,2,3\n4,5,6\n", "5.1,3.5,a\n", "?,1,x\n2,3,y\n4,5,y\n", "1999,a\n2004,b\n"],
)
def test_no_header(rows):
    imported = read(rows)
    assert len(imported.document.table) == rows.count("\n")
    assert next(iter(values(imported))) == "column 1"
    assert imported.options.header_row == 0
    assert "Row 1 looks like data" in only_note(imported)
    assert len(otherwise(rows).document.table) == rows.count("\n") - 1


def test_a_title_and_no_header():
    assert list(values(read("Survey\n\n" + ROWS)).values()) == list(EXPECTED.values())


@pytest.mark.parametrize(
    "text",
    [
        "town,2019,2020\nAyr,5,6\nEly,7,8\n",
        "2019,2020,2021\n5,6,7\n8,9,9\n",
        "0,1,2,target\n0.5,1.5,2,0\n0.25,1,3,1\n",
        "a,b\n",
        "town,2019,2020\n",
        "a,b\nx,y\n",
        "a,b\n1,y\n",
        "#,b\n1,y\n2,y\n",
        "x1,x2\na1,b1\na1,b2\n",
        "q1,q2\nyes,no\nno,no\n",
    ],
)
def test_a_header_is_not_taken_for_data(text):
    imported = read(text)
    assert list(values(imported)) == text.splitlines()[0].split(",")
    assert len(imported.document.table) == text.count("\n") - 1
    assert reading_notes(imported) == []


def test_a_name_that_is_also_a_value_leaves_a_note():
    text = "smoker,ill\n" + "smoker,yes\nnever,no\n" * 3
    assert list(values(read(text))) == ["smoker", "ill"]
    assert len(otherwise(text).document.table) == 7


def test_repeated_and_missing_names():
    imported = read("x,x,,x (2),y\n1,2,3,4,a\n5,6,7,8,a\n")
    assert list(values(imported)) == ["x", "x (3)", "column 3", "x (2)", "y"]


@pytest.mark.parametrize("header", ['"x","y"', '"","x","y"', ",x,y"])
def test_row_names_from_r(header):
    imported = read(header + '\n"1",5,"a"\n"2",6,"a"\n"3",7,"b"\n')
    assert values(imported) == {"column 1": [1, 2, 3], "x": [5, 6, 7], "y": ["a", "a", "b"]}
    assert roles(imported) == ["name", "feature", "target"]
    assert reading_notes(imported) == []


def test_a_units_row():
    text = HEADER + ",cm,(kg),\n" + ROWS
    assert values(read(text)) == EXPECTED
    assert "Row 2 of the file, “cm, (kg)”" in only_note(read(text))
    assert read(text, kept_rows=frozenset({2})).document.table.named("height").text(0) == "cm"
    assert len(otherwise(text).document.table) == 5


def test_a_units_row_of_dashes():
    assert values(read(HEADER + ",-,-,\n" + ROWS)) == EXPECTED


@pytest.mark.parametrize("footer", ["Total,10,100,", "Average,2.5,25,", "Source: class 7,,,"])
def test_totals_and_remarks_below(footer):
    text = f"{HEADER}{ROWS}{footer}\n"
    assert values(read(text)) == EXPECTED
    assert "Row 6 of the file" in only_note(read(text))
    assert len(otherwise(text).document.table) == 5


def test_totals_without_a_label():
    imported = read(HEADER + ROWS * 2 + ",20,200,\n")
    assert len(imported.document.table) == 8
    assert "totals" in only_note(imported)


@pytest.mark.parametrize("last", ["Total,5,50,yes", "b,10,100,", "c,10,100,no", ",5,50,"])
def test_a_last_row_that_is_data(last):
    imported = read(f"{HEADER}{ROWS}{last}\n")
    assert (len(imported.document.table), imported.notes) == (5, [])


def test_a_header_repeated_by_joining_files():
    imported = read((HEADER + ROWS) * 2)
    assert values(imported)["height"] == [1, 2, 3, 4] * 2
    assert "row 6" in only_note(imported)


@pytest.mark.parametrize(
    ("row", "fault", "label"), [("c,5", "too few", None), ("c,5,50,no,oops", "too many", "no")]
)
def test_ragged_rows(row, fault, label):
    text = f"{HEADER}{ROWS}{row}\n{ROWS}"
    assert values(read(text))["label"][4] == label
    assert f"{fault} cells in row 6" in only_note(read(text))
    assert values(otherwise(text))["height"] == [1, 2, 3, 4] * 2


def test_a_chosen_header_row_wins():
    assert list(values(read(HEADER + ROWS, header_row=2))) == ["a", "1", "10", "yes"]


def test_the_preview_numbers_rows_as_the_options_do():
    text = "Survey\n\n" + (HEADER + ROWS * 100).replace(",", ";")
    shown = preview(source_of(text), ImportOptions())
    assert len(shown.rows) == 50
    assert shown.rows[shown.options.header_row - 1] == ["site", "height", "mass", "label"]
    assert shown.options == read(text).options == ImportOptions(";", ".", "utf-8", 3)


def test_values_that_could_be_years_are_data():
    assert len(read("2007,1850,a\n2008,3000,b\n2009,4000,b\n").document.table) == 3


def test_one_long_row_is_not_a_sign_of_row_names():
    assert values(read("a,b\n1,x\n2,y,z\n")) == {"a": [1, 2], "b": ["x", "y"]}

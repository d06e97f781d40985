import pytest

from core.document.guesses import notes_on
from core.errors import InputError
from core.table.notation import Notation, shapes_of
from tests.core.formats.tables.helpers import (
    only_note,
    otherwise,
    read,
    reading_notes,
    roles,
    values,
)


def column(*cells, separator=";"):
    return f"y{separator}x\n" + "".join(f"a{separator}{cell}\n" for cell in cells)


@pytest.mark.parametrize("marker", ["", "?", "NaN", "nan", "#DIV/0!", "#n/a", "#VALUE!"])
def test_blanks_anywhere(marker):
    imported = read(f"n,t,y\n1,a,k\n{marker},{marker},k\n2,a,k\n")
    assert values(imported) == {"n": [1, None, 2], "t": ["a", None, "a"], "y": ["k"] * 3}
    assert imported.notes == []


@pytest.mark.parametrize("marker", ["NA", "n/a", "NULL"])
def test_markers_are_blank_in_text_only_if_numbers_use_them(marker):
    assert values(read(f"n,t\n1,a\n2,{marker}\n"))["t"] == ["a", marker]
    assert values(read(f"n,t\n1,a\n{marker},{marker}\n")) == {"n": [1, None], "t": ["a", None]}


def test_none_and_other_markers_stay_categories():
    assert values(read("n,t\n1,None\nNA,null\n3,none\n"))["t"] == ["None", "null", "none"]


def test_cells_keep_their_spelling():
    cells = ["3.0", "007", "1e3", "+2"]
    assert read(column(*cells)).document.table.named("x").texts() == cells


@pytest.mark.parametrize("stray", ["oops", "inf", "1_000", "1e999", "1.2.3"])
def test_a_stray_text_among_numbers(stray):
    text = column(*range(5), stray, *range(5))
    assert values(read(text))["x"] == [*range(5), None, *range(5)]
    assert read(text).document.table.named("x").text(5) == stray
    assert f"“{stray}” in row 6" in only_note(read(text))
    assert values(otherwise(text))["x"][5] == stray


def test_more_than_half_must_be_numbers():
    assert values(read(column(1, 2, "oops")))["x"] == [1, 2, None]
    assert values(read(column(1, 2, "oops", "oops")))["x"] == ["1", "2", "oops", "oops"]


def test_many_different_texts_make_the_column_text():
    text = column(*[1, 2, 3] * 4, *"abcdefghijk")
    assert values(read(text))["x"][:2] == ["1", "2"]
    assert values(otherwise(text))["x"] == [1, 2, 3] * 4 + [None] * 11


def test_a_stray_far_down_is_found():
    assert "row 12,001" in only_note(read(column(*range(12_000), "oops", 1)))


@pytest.mark.parametrize(
    ("text", "chosen", "other"),
    [
        (column('"1,234"', 5, separator=","), 1234, 1.234),
        (column("1,234", 5), 1.234, 1234),
        (column("1.234", 5), 1.234, 1234),
    ],
)
def test_a_number_that_reads_two_ways(text, chosen, other):
    assert values(read(text))["x"] == [chosen, 5]
    assert "row 2" in only_note(read(text))
    assert values(otherwise(text))["x"] == [other, 5]
    assert otherwise(text).notes == []


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (column("1,234", "2,5"), 1.234),
        (column("1,234", "0,125"), 1.234),
        (column("1,234", "1,234,567"), 1234),
        (column("1.234", "-0.125"), 1.234),
        (column("1.234", "5", separator=","), 1.234),
        ("w;x\n0,5;1.234\n1;5\n", 1234),
    ],
)
def test_other_cells_settle_the_decimal_mark(text, first):
    imported = read(text)
    assert (values(imported)["x"][0], imported.notes) == (first, [])


@pytest.mark.parametrize(
    "cell", ["0", "-0.5", "0,123", " 0.123", "10.000", "1 234", "#DIV/0!", "\1", "1e-07", "é1"]
)
def test_a_shape_reads_as_its_cell_does(cell):
    for mark in ".,":
        entry = Notation(mark, is_strict=True).entry
        of_shape, of_cell = entry(shapes_of(cell)[0]), entry(cell)
        assert of_shape == (of_cell and shapes_of(of_cell)[0])


@pytest.mark.parametrize("pattern", ["${}", "{}%", "{} mm", "{} €", "{}°C"])
def test_numbers_with_a_unit(pattern):
    text = column(*(pattern.format(n + 0.5) for n in range(12)), "#N/A")
    assert values(read(text))["x"] == [*(n + 0.5 for n in range(12)), None]
    document = read(text).document
    as_text = notes_on(document, document.table.named("x"))[0].edit(document).document
    assert values(as_text.table)["x"][0] == pattern.format(0.5)


@pytest.mark.parametrize(
    "cells", [["5a", "6a", "5b"], ["4th", "5th"], ["1st", "2nd"], ["$5", "5%"]]
)
def test_categories_that_start_with_a_number(cells):
    imported = read(column(*cells * 2))
    assert (values(imported)["x"], imported.notes) == (cells * 2, [])


def test_spellings_stay_apart_until_merged():
    imported = read(column("yes", "Yes", "yes", "no"))
    (note,) = reading_notes(imported)
    assert values(imported)["x"] == ["yes", "Yes", "yes", "no"]
    assert note.choice == "Merge “Yes” into “yes”" and note.stands(imported.document)
    merged = note.edit(imported.document).document
    assert merged.classes == ("no", "yes")
    assert not note.stands(merged)


def test_a_chosen_target():
    assert roles(read("user_id,b,c\n1,2,3\n4,5,6\n", target="user_id"))[0] == "target"
    with pytest.raises(InputError, match="no column called “z”; it has “a” and “b”"):
        read("a,b\n1,2\n", target="z")


def test_too_many_classes_do_not_refuse_the_file():
    imported = read("x,y\n" + "".join(f"1,c{n % 60}\n" for n in range(120)), target="y")
    assert (len(imported.document.table), imported.document.classes) == (120, ())

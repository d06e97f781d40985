import io
import zipfile

import pytest

from core.errors import InputError
from core.formats.tables import unpacking
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import Source, preview, read_table
from tests.core.formats.tables.helpers import WORKBOOKS, read, values

PLANTS_SHEET = "xl/worksheets/sheet2.xml"


@pytest.fixture(params=["xlsx", "xls", "ods"])
def book(request):
    return Source.from_path(WORKBOOKS / f"plants.{request.param}")


def altered(name, part, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(WORKBOOKS / name) as before, zipfile.ZipFile(out, "w") as after:
        assert old in before.read(part)
        for each in before.namelist():
            content = before.read(each)
            after.writestr(each, content.replace(old, new) if each == part else content)
    return out.getvalue()


def test_the_first_sheet_with_a_table_opens(book):
    imported = read_table(book)
    assert values(imported) == {
        "height": [1.234, 2, None],
        "sown": ["2024-05-01", "2024-05-01", "2024-05-02"],
        "watered": ["TRUE", "FALSE", "TRUE"],
        "result": ["wilt", "grow", "grow"],
    }
    assert (imported.options.sheet, imported.options.header_row) == ("Plants", 3)
    assert read_table(book, imported.notes[0].options).options.sheet == "Read me"


def test_a_chosen_sheet(book):
    imported = read_table(book, ImportOptions(sheet="Years"))
    assert values(imported) == {"town": ["Ayr", "Ely"], "2019": [5, 7], "2020": [6.5, 8]}


@pytest.mark.parametrize(("sheet", "cause"), [("Nope", "it has “Read me”"), ("Empty", "nothing")])
def test_a_sheet_that_cannot_open(book, sheet, cause):
    with pytest.raises(InputError, match=cause):
        read_table(book, ImportOptions(sheet=sheet))


def test_the_preview_lists_sheets_even_from_an_empty_one(book):
    shown = preview(book, ImportOptions(sheet="Empty"))
    assert (shown.sheets, shown.rows) == (["Read me", "Plants", "Years", "Empty"], [])


def test_a_stored_number_is_not_subject_to_the_decimal_mark(book):
    assert values(read_table(book, ImportOptions(decimal=",")))["height"][0] == 1.234


def test_a_cut_off_workbook(book):
    with pytest.raises(InputError, match="damaged"):
        read(book.raw[: len(book.raw) // 3], book.name)


def test_text_under_a_workbook_name():
    assert values(read("a\tb\n1\t2\n", "export.xls")) == {"a": [1], "b": [2]}


@pytest.mark.parametrize(
    ("name", "part", "old", "new"),
    [
        ("plants.xlsx", PLANTS_SHEET, b'r="E6"', b'r="ZZ900000"'),
        (
            "plants.ods",
            "content.xml",
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="9000000">',
        ),
    ],
)
def test_a_far_off_cell_is_refused_before_loading(name, part, old, new):
    with pytest.raises(InputError, match="the most a table can hold"):
        read(altered(name, part, old, new), name)


def test_a_far_off_cell_with_only_a_format_does_no_harm():
    far = b'<row r="900000"><c r="XFD900000" s="1"/></row></sheetData>'
    raw = altered("plants.xlsx", PLANTS_SHEET, b"</sheetData>", far)
    assert len(read(raw, "plants.xlsx").document.table) == 3


def test_a_workbook_is_judged_by_what_it_unpacks_to(monkeypatch):
    source = Source.from_path(WORKBOOKS / "plants.xlsx")
    monkeypatch.setattr(unpacking, "MAX_BYTES", len(source.raw) + 1)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_table(source)


def test_another_zip_archive():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(InputError, match="not an xlsx or ods workbook"):
        read(out.getvalue(), "letter.docx")


def test_a_number_stored_as_text_may_be_read_two_ways():
    as_text = b't="inlineStr"><is><t>3.475</t></is>'
    raw = altered("plants.xlsx", PLANTS_SHEET, b't="n"><v>1.234</v>', as_text)
    imported = read(raw, "plants.xlsx", sheet="Plants")
    (note,) = (note for note in imported.notes if "two ways" in note.text)
    assert values(imported)["height"][0] == 3.475
    assert values(read_table(Source("plants.xlsx", raw), note.options))["height"][0] == 3475

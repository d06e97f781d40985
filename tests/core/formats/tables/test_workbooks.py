import io
import math
import zipfile
from dataclasses import replace

import pytest

from core.errors import InputError
from core.formats.tables import workbooks
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import Source, preview, read_table
from core.progress import Cancelled, Progress
from tests.core.formats.tables import made_workbooks as made
from tests.core.formats.tables.helpers import WORKBOOKS, read, values
from tests.systems import living_children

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
def test_a_far_off_cell_is_refused(name, part, old, new):
    with pytest.raises(InputError, match="the most a table can hold"):
        read(altered(name, part, old, new), name)


def test_a_far_off_cell_with_only_a_format_does_no_harm():
    far = b'<row r="900000"><c r="XFD900000" s="1"/></row></sheetData>'
    raw = altered("plants.xlsx", PLANTS_SHEET, b"</sheetData>", far)
    assert len(read(raw, "plants.xlsx").document.table) == 3


def test_a_workbook_is_judged_by_what_it_unpacks_to(monkeypatch):
    source = Source.from_path(WORKBOOKS / "plants.xlsx")
    monkeypatch.setattr(workbooks, "MAX_BYTES", len(source.raw) + 1)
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


def lower_limits(monkeypatch, **limits):
    monkeypatch.setattr(workbooks, "LIMITS", replace(workbooks.LIMITS, **limits))


@pytest.mark.parametrize("reader", [read_table, preview])
@pytest.mark.parametrize(
    "make",
    [lambda: made.far_cells_ods(rows=100_000), lambda: made.shared_strings_xlsx(rows=10_000)],
    ids=["far cells", "shared strings"],
)
def test_a_tiny_workbook_that_needs_much_memory_is_refused(monkeypatch, make, reader):
    lower_limits(monkeypatch, memory=100_000_000)
    with pytest.raises(InputError, match="“tiny” needs more than 100 MB of memory"):
        reader(Source("tiny", make()))
    assert not living_children()


def test_a_sheet_with_too_much_text_is_refused(monkeypatch):
    lower_limits(monkeypatch, output=1_000_000)
    assert len(preview(Source("few", made.shared_strings_xlsx(rows=10))).rows) == 10
    with pytest.raises(InputError, match="MB of text"):
        read(made.shared_strings_xlsx(rows=20))


def test_a_cell_too_long_to_show_is_refused():
    raw = made.xlsx('<row><c t="s"><v>0</v></c></row>', ["a" * 200_000])
    with pytest.raises(InputError, match="a cell of more than 131,072 characters"):
        read(raw)


@pytest.mark.parametrize(
    "raw",
    [
        made.far_cells_ods(sheets=1, rows=1_000_000, columns=1_000),
        made.xlsx('<row><c r="A900000"><v>1</v></c><c r="ZZ900000"><v>1</v></c></row>'),
    ],
    ids=["past the reader's own limit", "below empty rows"],
)
def test_a_sheet_is_measured_from_its_first_cell_to_its_farthest(raw):
    with pytest.raises(InputError, match="the most a table can hold"):
        read(raw)


def test_rows_arrive_whole_and_in_order_and_a_preview_leaves_no_child():
    rows = "".join(f"<row><c><v>{n}</v></c><c><v>{n}.5</v></c></row>" for n in range(20_000))
    source = Source("long.xlsx", made.xlsx(rows))
    assert preview(source).rows[:2] == [["0", "0.5"], ["1", "1.5"]]
    assert not living_children()
    assert values(read_table(source))["column 2"] == [n + 0.5 for n in range(20_000)]


@pytest.mark.parametrize("reader", [read_table, preview])
def test_cancelling_stops_the_reading(reader):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        reader(Source("slow.ods", made.far_cells_ods()), ImportOptions(), progress)
    assert not living_children()


def test_a_workbook_is_never_taken_for_quick_work(book, tmp_path):
    (tmp_path / "book.csv").write_bytes(book.raw)
    (tmp_path / "text.xls").write_text("a,b")
    assert workbooks.reading_cost(book) == workbooks.reading_cost(tmp_path / "book.csv") == math.inf
    assert workbooks.reading_cost(tmp_path / "text.xls") == 3


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_merged_cells_sums_dates_and_times(ending):
    imported = read_table(Source.from_path(WORKBOOKS / f"merged.{ending}"))
    assert values(imported) == {
        "group": ["red", "red", "red", "blue"],
        "share": [0.3, 0.3, None, 0.5],
        "day": ["2026-03-02", "2026-04-01", "2026-04-02", "2026-05-01"],
        "bed": ["21:10", "00:00", "00:30", "23:59"],
        "am": ["in", "away", "in", "in"],
        "pm": ["out", "away", "in", "out"],
    }
    assert ["Sleep diary" in note.text for note in imported.notes] == [True]


def test_a_number_has_fifteen_digits():
    row = "<row><c><v>{}</v></c><c><v>1</v></c></row>".format
    book = made.xlsx(row(0.1 + 0.2) + row(0.3))
    assert values(read(book, "t.xlsx"))["column 1"] == [0.3, 0.3]

import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.formats.tables.clipboard import block_text, parse_block
from core.formats.tables.reading import Source, read_table
from core.formats.tables.writing import csv_bytes
from core.progress import Cancelled, Progress
from core.table.cells import category_entry, tidy
from core.table.columns import CategoryColumn, NumberColumn
from core.table.table import Table
from tests.core.formats.tables.helpers import only_note, read, values

AWKWARD = [
    "",
    "NA",
    "007",
    "1,5",
    "1,234",
    "5%",
    "1e999",
    "Total",
    "'=1",
    "'a'",
    "-",
    "-3",
    "sep=;",
]
TEXTS = st.sampled_from(AWKWARD) | st.text("ab1 ,;.\t\r\n\"'=+-@#é{[<", max_size=6)
NUMBERS = st.just("") | st.floats(allow_nan=False, allow_infinity=False).map(repr)


@st.composite
def tables(draw):
    names = draw(st.lists(TEXTS.map(tidy).filter(bool), min_size=1, max_size=4, unique=True))
    rows = draw(st.integers(0, 12))

    def column(id, name):
        kind, cells = draw(
            st.sampled_from([(NumberColumn, NUMBERS), (CategoryColumn, TEXTS.map(category_entry))])
        )
        return kind.of(id, name, draw(st.lists(cells, min_size=rows, max_size=rows)))

    return Table.of([column(id, name) for id, name in enumerate(names)])


def of_texts(*cells, name="x"):
    return Table.of([CategoryColumn.of(0, name, cells)])


def cells_of(table):
    return [(column.name, column.texts()) for column in table.columns]


@settings(max_examples=150, deadline=None)
@given(tables())
@example(of_texts(*"1234567890123", "oops"))
@example(of_texts("1", "NA", ""))
@example(of_texts("a", name="sep=;"))
@example(of_texts(*["a\nb\nc"] * 150, name="1"))
def test_leafwise_reads_its_own_csv_back(table):
    again = read_table(Source("saved.csv", csv_bytes(table))).document.table
    assert cells_of(again) == cells_of(table)


def test_formulas_stay_text_and_negative_numbers_stay_numbers():
    table = Table.of(
        [
            CategoryColumn.of(0, "=name", ["=1+1", "@x", "-a", "+b"]),
            NumberColumn.of(1, "n", ["-1.5", "+2", "", "-1e-07"]),
        ]
    )
    raw = csv_bytes(table, {"+guess": ["=a", "-0.5", "c;=d", ""]})
    assert raw.startswith(b"\xef\xbb\xbf") and b'"c;=d"' in raw
    assert list(csv.reader(io.StringIO(raw.decode("utf-8-sig")))) == [
        ["'=name", "n", "'+guess"],
        ["'=1+1", "-1.5", "'=a"],
        ["'@x", "+2", "-0.5"],
        ["'-a", "", "c;=d"],
        ["'+b", "-1e-07", ""],
    ]


def test_text_among_numbers_in_a_saved_file_leaves_a_note():
    assert "“oops”" in only_note(read(csv_bytes(of_texts(*"1234567890123", "oops"))))


def test_a_file_that_quotes_every_cell_is_not_taken_for_a_saved_one():
    assert values(read('\ufeff"x","y"\r\n"1,5","a"\r\n"NA","a"\r\n'))["x"] == [1.5, None]


def test_writing_can_be_cancelled():
    (progress := Progress()).cancel()
    with pytest.raises(Cancelled):
        csv_bytes(of_texts("a"), progress=progress)


@settings(max_examples=100, deadline=None)
@given(st.lists(st.lists(TEXTS.filter(lambda text: "\r" not in text), min_size=1), min_size=1))
def test_a_copied_block_pastes_back(rows):
    assert parse_block(block_text(rows)) == rows


def test_a_copied_block_is_guarded():
    assert block_text([["=1", "-2"], ["a\nb", ""]]) == '\'=1\t-2\n"a\nb"\t\n'


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a\tb\r\n1\t\r\n", [["a", "b"], ["1", ""]]),
        ('"two\nlines"\t"say ""hi"""\n', [["two\nlines", 'say "hi"']]),
        ('"big" one\t5" pipe\n"open\tx', [['"big" one', '5" pipe'], ['"open', "x"]]),
        ("1\n\n3\n", [["1"], [""], ["3"]]),
        ("a, b", [["a, b"]]),
        ("", [[""]]),
    ],
)
def test_blocks_from_spreadsheets(text, rows):
    assert parse_block(text) == rows

import pytest

from core.document.column_edits import rename_column
from core.errors import InputError
from core.formats.tables.reading import read_cases
from tests.core.formats.tables.helpers import read, source_of, values
from tests.tables import document_of

LIKE = read("size,code,label\n1,007,a\n2,NA,b\n3,Red,a\n4,Red,b\n5,x,a\n6,007,b\n").document.table


def cases(text, needed=()):
    table, notes = read_cases(source_of(text), LIKE, needed=needed)
    return values(table), [note.text for note in notes]


def test_columns_are_matched_by_name_and_take_the_table_s_kinds():
    table, notes = read_cases(source_of("other,code,Size\nq,007,NA\nr,NA,2\n"), LIKE)
    assert values(table) == {"size": [None, 2], "code": ["007", "NA"], "label": [None, None]}
    assert [(c.id, c.kind, c.role) for c in table.columns] == [
        (c.id, c.kind, c.role) for c in LIKE.columns
    ]
    assert notes == []


def test_a_marker_that_is_no_category_is_blank():
    assert cases("size,code\n1,null\n2,new\n")[0]["code"] == [None, "new"]


def test_spellings_follow_the_table():
    read_values, (note,) = cases("code\n7\nred\n")
    assert read_values["code"] == ["007", "Red"]
    assert "“7” as “007”" in note


def test_a_needed_column_must_be_there():
    with pytest.raises(InputError, match="lacks the columns “size” and “code”"):
        cases("label\na\n", needed=[0, 1])


def test_a_file_without_a_header():
    with pytest.raises(InputError, match="needs a header"):
        cases("1,x\n2,x\n")


def test_text_in_a_number_column():
    text = "size,code\nbig,\n2,x\n3,x\n"
    with pytest.raises(InputError, match=r"row 2 .* “size” has “big”"):
        cases(text, needed=[0])
    read_values, (note,) = cases(text)
    assert read_values["size"] == [None, 2, 3] and "“big”" in note


@pytest.mark.parametrize("text", ["size,code\n1,x\n,\n?,?\n4,x\n,\n\n", "size\n1\n\n?\n4\n\n"])
def test_blank_cases_keep_their_place(text):
    read_values, (note,) = cases(text)
    assert read_values["size"] == [1, None, None, 4]
    assert "row 3" in note


def test_a_title_and_decimal_commas():
    assert cases("New cases\n\nsize;code\n1,5;x\n")[0]["size"] == [1.5]


def test_a_category_that_the_tree_never_saw_is_noted():
    assert "“new”" in cases("code\nnew\nRed\n", needed=[1])[1][0]
    assert cases("size,code\n1,new\n", needed=[0])[1] == []


def test_a_renamed_column_is_found_under_its_old_header():
    document = read("How tall are you?,b,y\n1,5,a\n4,6,a\n").document
    document = rename_column(rename_column(document, 0, "x").document, 0, "height").document
    for header in ("height", "how tall are you?"):
        table, _ = read_cases(source_of(f"{header}\n7\n"), document.table, needed=[0])
        assert values(table)["height"] == [7]


def test_cases_have_the_tables_units_and_strays():
    like = read("h,y\n1 cm,a\n2 cm,a\nabsent,b\n").document.table
    table, _ = read_cases(source_of("h\n3 cm\n4\n5\nabsent\n"), like, needed=[0])
    assert values(table)["h"] == [3, 4, 5, None]


def test_a_new_category_is_not_said_to_take_the_largest_branch_of_a_ticked_question():
    like, source = document_of({"tone": "pq", "y": "PQ"}).table, source_of("tone\nz\n")
    assert "largest branch" in read_cases(source, like, needed=[0])[1][0].text
    assert read_cases(source, like, needed=[0], ticked=[0])[1] == []

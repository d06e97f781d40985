"""ARFF and Orange files, which declare kinds, category order and roles."""

import pytest

from core.errors import InputError
from tests.core.formats.tables.helpers import only_note, read, roles, values

ARFF = """% Made up.
@RELATION 'garden plots'

@attribute 'soil type' {sand, 'heavy, wet', NA}
@ATTRIBUTE depth\tREAL % in cm
@attribute grade{3,2,1}
@attribute result {wilt,grow}
@data
"""
TAB = (
    "plot\tsoil\tdepth\tgrade\tspare\tresult\n"
    "string\tsand heavy\\ clay\tc\td\tc\twilt grow\n"
    "meta\t\t\tclass\tignore\t\n"
    "A\theavy clay\t1.234\t2\t1\tgrow\n"
    "B\tsand\t?\t1\t2\tgrow\n"
)


def test_arff():
    rows = "'heavy, wet', 1.234, 1, grow\n% aside\n\nNA,?,3,wilt % note\nsand 2 ? 'grow'\n"
    imported = read(ARFF + rows, "plots.arff")
    assert values(imported) == {
        "soil type": ["heavy, wet", "NA", "sand"],
        "depth": [1.234, None, 2],
        "grade": ["1", "3", None],
        "result": ["grow", "wilt", "grow"],
    }
    assert imported.document.classes == ("wilt", "grow")
    assert imported.document.table.named("grade").categories == ("3", "2", "1")


def test_sparse_arff_leaves_out_zeros_and_first_categories():
    assert values(read(ARFF + "{1 5, 3 grow}\n{0 NA, 2 ?}\n{}\n")) == {
        "soil type": ["sand", "NA", "sand"],
        "depth": [5, 0, 0],
        "grade": ["3", None, "3"],
        "result": ["grow", "wilt", "wilt"],
    }


def test_arff_escapes():
    text = "@relation r\n@attribute s string\n@data\n'it\\'s 5%\\nor so'\n"
    assert values(read(text)) == {"s": ["it's 5%\nor so"]}


@pytest.mark.parametrize(
    ("row", "remark"),
    [
        ("sand,1,1,grow,{2}", "weights"),
        ("peat,1,1,grow", "“peat”"),
        ("sand,x,1,grow", "“x” in row"),
    ],
)
def test_arff_notes(row, remark):
    assert remark in only_note(read(f"{ARFF}{row}\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF.replace("@data\n", ""), "no @data"),
        (ARFF.replace("REAL", "relational"), "line 5 has the type"),
        (ARFF + "'sand,1,1,grow\n", "line 9 has a quote"),
        (ARFF + "{9 1}\n", "line 9 should pair"),
    ],
)
def test_damaged_arff(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "plots.arff")


def test_orange():
    imported = read(TAB, "plots.tab")
    assert values(imported)["depth"] == [1.234, None]
    assert values(imported)["grade"] == ["2", "1"]
    assert roles(imported)[::4] == ["name", "ignored"]
    assert imported.document.table.target.name == "grade"
    assert imported.document.table.named("soil").categories == ("sand", "heavy clay")


def test_a_chosen_target_wins_over_a_declared_one():
    assert read(TAB, "plots.tab", target="result").document.classes == ("wilt", "grow")


def test_orange_header_in_a_csv_file():
    assert values(read(TAB.replace("\t", ","))) == values(read(TAB, "plots.tab"))


def test_orange_header_in_one_row():
    imported = read("cD#kind\tC#size\tmS#who\n1\t5\tAl\n2\t6\tBo\n", "short.tab")
    assert values(imported) == {"kind": ["1", "2"], "size": [5, 6], "who": ["Al", "Bo"]}
    assert roles(imported) == ["target", "feature", "name"]


def test_letters_in_a_csv_file_are_not_an_orange_header():
    assert values(read("x,y\nc,d\nm,c\n")) == {"x": ["c", "m"], "y": ["d", "c"]}


def test_a_tab_file_with_only_names():
    assert values(read("x\ty\n1\ta\n2\tb\n3\ta\n", "plain.tab"))["x"] == [1, 2, 3]


def test_arff_dates_follow_their_format():
    imported = read(
        "@relation r\n@attribute a date 'dd/MM/yyyy'\n@attribute b date yyyyMMdd\n"
        "@attribute c date\n@attribute size {small,large,medium}\n@data\n"
        "02/03/2026,20260302,2026-03-02T00:00:00,small\n?,?,?,small\n"
    )
    assert values(imported) == {name: ["2026-03-02", None] for name in "abc"} | {
        "size": ["small"] * 2
    }
    assert imported.document.classes == ("small", "large", "medium")
    assert imported.notes == []


@pytest.mark.parametrize(("name", "separator"), [("t.tab", "\t"), ("t.csv", ",")])
def test_oranges_flags_and_blanks(name, separator):
    text = "c#kind,D#legs,T#day,iC#n\nant,6,2026-03-02,~\n~,.,~,1\nant,6,.,.\n"
    imported = read(text.replace(",", separator), name)
    assert roles(imported) == ["target", "feature", "feature", "ignored"]
    assert values(imported) == {
        "kind": ["ant", None, "ant"],
        "legs": ["6", None, "6"],
        "day": ["2026-03-02", None, None],
        "n": [None, 1, None],
    }


def test_a_sharp_in_a_name_is_no_flag():
    assert list(values(read("C#4,C# skill,y\n1,2,a\n3,4,a\n"))) == ["C#4", "C# skill", "y"]

"""Files of the kinds that other tools misread, as `fit --json` gives them with no options."""

import json

import pytest

from core.formats.opening import open_named
from tests.tables import CASES

FOLDER = CASES / "misread"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def kind(name, kind, **more):
    return {"columns": {name: {"kind": kind, **more}}}


def aside(*names):
    return {"columns": {name: {"is_feature": False} for name in names}}


def rows(header, *lines):
    return "".join(f"{line}\n" for line in (header, *lines))


NAMES = ["Ana", "Beto", "Caro", "Dani", "Eva", "Fer", "Gael", "Hugo", "Inés", "Ana"]
OTHERS = {
    "counter": (rows("Nr;Alter;besteht", "1;15;ja", "2;17;nein", "3;15;ja"), aside("Nr")),
    "names": (
        rows("edad\talumno\tjuega", *(f"{n % 3}\t{name}\t{n % 2}" for n, name in enumerate(NAMES))),
        aside("alumno"),
    ),
    "remarks last": (
        rows("Schlaf;müde;Jahr;Anmerkung", "8;nein;9;", "5;ja;9;ok", "6;ja;9;ok", "9;nein;9;"),
        {"target": "müde", "training_rows": 4},
    ),
    "named target": (
        rows("OUTCOME|class|edad", "a|x|3", "b|x|5", "a|y|4"),
        {"target": "OUTCOME"},
    ),
    "class": (rows("Class,subclass", "a,x", "b,x", "a,y"), {"target": "Class"}),
    "dates in words": (
        rows("lleno;día", "no;3 ene 2026", "no;9 feb 2026", "sí;1 abr 2026", "sí;2 dic 2026"),
        kind("día", "date") | {"target": "lleno", "root_sizes": [2, 2]},
    ),
    "day settled by one cell": (
        rows("fecha,y", "02/03/2026,a", "25/03/2026,a", "01/04/2026,b", "01/05/2026,b"),
        kind("fecha", "date") | {"root_sizes": [2, 2]},
    ),
    "day unsettled": (rows("d,y", "02/03/2026,a", "01/04/2026,a"), {"note": "02/03/2026"}),
    "bedtimes": (
        rows("Bett;müde", "21:00;nein", "22:30;nein", "23:45;ja", "00:30;ja"),
        kind("Bett", "date", is_feature=True) | {"root_sizes": [2, 2]},
    ),
    "dashes": (
        rows("Note;y", "1,5;a", "–;a", ".;b", "2,5;b", "-;b"),
        kind("Note", "number", blanks=3),
    ),
    "money": (
        rows("saldo;y", "1.200,50 €;a", "(30,00 €);b", "15 €;a", "-7€;b"),
        kind("saldo", "number", blanks=0) | {"root_sizes": [2, 2]},
    ),
    "unit on most": (
        rows("Schlaf,y", "8 Stunden,a", "7,a", "5 Stunden,b", "4Stunden,b"),
        kind("Schlaf", "number", blanks=0),
    ),
    "strays": (
        rows("nota;y", "7,5;a", "ausente;b", "4;b", "enfermo;b", "9;a"),
        kind("nota", "number", blanks=2) | {"note": "ausente"},
    ),
    "both ends coded": (
        rows("x,Stunden", "1,6 oder mehr", "1,<1", "2,2", "2,1", "2,2", "2,5"),
        {"classes": ["<1", "1", "2", "5", "6 oder mehr"]},
    ),
    "code at the edge": (rows("x,y", "1,más de 3", "1,3", "2,1", "2,1"), kind("y", "ordered")),
    "no code": (rows("h,y", "about 7,a", "7,a", "5,b", "6,b"), kind("h", "number", blanks=1)),
    "korean": (
        rows("날씨,기온,외출", "맑음,20,예", "비,12,아니요", "맑음,25,예", "비,9,아니요").encode(
            "cp949"
        ),
        {"target": "외출"},
    ),
    "chinese": (
        rows("天气,温度,出门", "晴天,20,是", "下雨,12,不是", "晴天,25,是", "下雨,9,不是").encode(
            "gbk"
        ),
        {"target": "出门"},
    ),
    "surveymonkey": (
        rows(
            "Respondent ID,Mascota,¿Tarde?",
            ",Response,Response",
            "7,gato,No",
            "9,gato,Sí",
            "8,pez,No",
        ),
        {"classes": ["No", "Sí"], "training_rows": 3},
    ),
    "comment over words": (
        rows("# Umfrage; Mai", "Tier;mag", "Hund;ja", "Katze;nein", "Hund;ja", "Katze;nein"),
        {"target": "mag", "training_rows": 4},
    ),
    "comment as header": (
        rows("# Umfrage", "# Alter,spät", "15,nein", "16,ja", "15,nein"),
        {"target": "spät", "training_rows": 3},
    ),
    "totals": (
        rows("値段,店,客", "$1.50,東,3", "$2,西,4", "$4,東,9", "$7.50,合計,16"),
        {"training_rows": 3, "note": "合計"},
    ),
    "totals with a thousands point": (
        rows("Ort;Umsatz", "A;700", "B;650", "C;950", "Σ;2.300"),
        {"training_rows": 3},
    ),
    "truth table": (rows("a,b,and", "0,0,no", "0,1,no", "1,0,no", "1,1,yes"), {"training_rows": 4}),
    "codes": (rows("PLZ;y", "01067;a", "80331;b", "01067;a", "80331;b"), kind("PLZ", "category")),
    "long codes": (
        rows("tarjeta,y", *["9007199254740993,a", "9007199254740992,b"] * 2),
        kind("tarjeta", "category") | {"root_sizes": [2, 2]},
    ),
    "scale in spanish": (
        rows("x,lee", "1,Siempre", "2,nunca", "3,A veces", "1,Casi siempre"),
        {"classes": ["nunca", "A veces", "Casi siempre", "Siempre"]},
    ),
    "weekdays in german": (
        rows("x;Tag", "4;Fr.", "2;Mo.", "3;Mi."),
        {"classes": ["Mo.", "Mi.", "Fr."]},
    ),
    "minus 99": (rows("Alter;y", "15;a", "-99;b", "17;b", "-99;a", "16;a"), {"note": "-99"}),
    "r with semicolons": (
        rows('"x";"Land"', '1,5;"NA"', "2,5;NA", '3,5;"DE"', '4,5;"NA"'),
        {"classes": ["DE", "NA"], "training_rows": 3},
    ),
    "stata": (b"<stata_dta><header><release>118</release>\0\0", {"refusal": "Stata"}),
    "older stata": (b"\x72\x02\x01\x00\x03\x00\x05\x00\x00\x00", {"refusal": "Stata"}),
    "error values": (
        rows("n;t;y", "1;a;p", "#NV;#WERT!;p", "#¡VALOR!;#Н/Д;q", "#ДЕЛ/0!;#win!;q", "2;a;q"),
        {"columns": {"n": {"kind": "number", "blanks": 3}, "t": {"blanks": 2}}},
    ),
}


def check(leafwise, path, expected):
    if "refusal" in expected:
        refusal = leafwise.refusal("fit", path)
        assert expected["refusal"] in refusal and "csv" in refusal.lower()
        return
    found = leafwise.json("fit", path)
    columns = {
        column["name"]: column | {"is_feature": column["role"] == "feature"}
        for column in found["columns"]
    }
    root = found["nodes"][0]
    for key, wanted in expected.items():
        if key == "columns":
            assert {
                name: {k: columns[name][k] for k in own} for name, own in wanted.items()
            } == wanted
        elif key == "note":
            assert any(wanted in note for note in found["notes"])
        elif key == "root":
            assert root["question"]["column"] == wanted
        elif key == "root_sizes":
            assert [found["nodes"][child - 1]["n"] for child in root["children"]] == wanted
        else:
            assert found[key] == wanted


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_that_is_easily_misread(leafwise, name):
    check(leafwise, next(CASES.rglob(name)), EXPECTED[name])


@pytest.mark.parametrize("name", OTHERS)
def test_another_file_of_its_kind(leafwise, tmp_path, name):
    content, expected = OTHERS[name]
    path = tmp_path / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    check(leafwise, path, expected)


def test_the_machines_own_code_page_is_recognised(leafwise, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1251")
    header = (FOLDER / "russian_cp1251.csv").read_text("cp1251").splitlines()[0]
    check(leafwise, FOLDER / "russian_cp1251.csv", {"target": header.split(";")[-1]})


def test_email_addresses_do_not_name_the_rows():
    """Names are drawn on the leaves, for the whole class to see."""
    assert open_named(str(CASES / "class_survey.csv")).document.table.names is None


def test_spellings_of_the_target_are_noted_first_and_can_be_merged(leafwise, write):
    path = write("A title\n\nfield,label\nLaw,No\nLaw,No\nlaw,no\nArts,Yes\nArts,Yes\nArts,yes.\n")
    assert leafwise.json("fit", path)["notes"][0].startswith("“label” has")
    merged = leafwise.json("fit", path, "--merge-spellings")
    assert (merged["classes"], merged["nodes"][0]["counts"]) == (["No", "Yes"], [3, 3])
    assert sorted(merged["nodes"][0]["question"]["groups"]) == [["Arts"], ["Law"]]
    assert not any("beside" in note for note in merged["notes"])


@pytest.mark.parametrize(("third", "short"), [("3,7,b", []), ("3,7", ["row 4 "])])
def test_totals_that_are_left_out_are_not_called_short(leafwise, write, third, short):
    path = write(f"x,y,label\n5,2,a\n9,4,a\n{third}\n4,1,b\nTotal,14\n")
    notes = leafwise.json("fit", path)["notes"]
    assert any("looks like totals" in note for note in notes)
    assert [note[27:33] for note in notes if "too few cells" in note] == short

"""What is typed where decimals take a comma, and a point may mark thousands."""

import numpy as np
import pytest

from core.document import cell_edits, computed, cost_edits, tree_edits, value_edits
from core.errors import InputError
from core.explain.nearest_change import nearest_change
from core.explain.trace import case_of, typed_values
from core.fit import fit
from core.formats.opening import open_source
from core.formats.tables.options import ImportOptions
from core.formats.tables.source import Source
from core.language import speaking
from core.progress import Progress
from core.teach.marking import number_judge, read_numbers
from tests.tables import document_of

TABLE = document_of({"x": [1.125, 2, 3, 50000], "y": [*"aabb"]})
ROWS = np.arange(4)


@pytest.fixture(autouse=True, params=["de", "es"])
def _speak(request):
    with speaking(request.param):
        yield


def first_column(edit):
    return edit.document.table.columns[0].values[:2].tolist()


@pytest.mark.parametrize(
    "enter",
    [
        lambda text: cell_edits.set_cell(TABLE, 0, 0, text),
        lambda text: cell_edits.set_cell(cell_edits.empty_document(), 0, 0, f"{text} €"),
        lambda text: cell_edits.paste(TABLE, [["950"], [text]], ROWS, [0]),
        lambda text: cell_edits.add_row(TABLE, {0: text}),
        lambda text: case_of(TABLE.table, {0: text}),
        lambda text: TABLE.table.columns[0].scale.read(text),
        lambda text: cost_edits.type_cost(TABLE, "a", "b", text),
        lambda text: cost_edits.type_cutoff(TABLE, f"0.5/{text}"),
        lambda text: tree_edits.type_setting(TABLE, "min_samples_leaf", text),
        lambda text: value_edits.rename_value(TABLE, 0, "2", text),
    ],
)
def test_a_point_that_may_mark_thousands_is_refused(enter):
    with pytest.raises(InputError, match=r"50000 o\w* 50,000"):
        enter("50.000")
    for text in ("50000", "50,000", "50.00", "1.000.000"):
        enter(text)


def test_a_point_that_can_only_be_decimal_settles_a_paste():
    assert first_column(cell_edits.paste(TABLE, [["1.250"], ["2.5"]], ROWS, [0])) == [1.25, 2.5]


def test_the_tables_own_numbers_are_never_in_doubt():
    assert first_column(cell_edits.fill_down(TABLE, ROWS, [0])) == [1.125, 1.125]
    tree, case = fit(TABLE).tree, case_of(TABLE.table, typed_values(TABLE.table, 0))
    here = nearest_change(tree, case).distance
    with speaking("en"):
        assert nearest_change(tree, case).distance == here
    classes = document_of({"x": [1, 2], "y": [1.125, 2]})
    assert cell_edits.set_cell(classes, 1, 1, "1.125").document.table.target.value(1) == 1.125


def test_a_comma_before_a_unit_is_decimal_in_a_new_column():
    edit = cell_edits.set_cell(cell_edits.empty_document(), 0, 0, "1,250 kg")
    assert first_column(cell_edits.set_cell(edit.document, 1, 0, "2,500 kg")) == [1.25, 2.5]


@pytest.mark.parametrize(
    ("text", "pasted", "from_a_file"),
    [
        ("x\ty\n1,250\ta\n2,125\ta\n", 1.25, 1250),
        ("x\ty\n50.000\ta\n2.125\ta\n", 50000, 50),
        ("x\ty\n50.000\ta\n2.5\ta\n", 50, 50),
        ("x,y\n50.000,a\n2.125,a\n", 50, 50),
    ],
)
def test_a_pasted_table_follows_the_language_and_a_file_does_not(text, pasted, from_a_file):
    sources = Source.from_text("Pasted", text), Source("file.txt", text.encode())
    opened = [open_source(source, ImportOptions(), Progress()) for source in sources]
    assert [first_column(one)[0] for one in opened] == [pasted, from_a_file]


def test_a_fraction_may_have_thousands_marks():
    for code, count in (("de", "2.201"), ("en", "2,201")):
        with speaking(code):
            assert number_judge(711 / 2201)(f"711/{count}").is_right
            assert read_numbers(f"(711/{count}; 0)", 2) == [711 / 2201, 0]


def test_a_formula_refuses_a_point_that_may_mark_thousands():
    for typed, readings in (("50.000", r"50000 .* 50\b"), ("2.500", r"2500 .* 2\.5\b")):
        with pytest.raises(InputError, match=readings):
            computed.add_computed(TABLE, "z", f"x > {typed}")
        with speaking("en"):
            computed.add_computed(TABLE, "z", f"x > {typed}")
    computed.add_computed(TABLE, "z", "x > 1.585 or x < 0.250")


def test_a_formula_refuses_a_comma_that_may_be_decimal():
    with pytest.raises(InputError, match=" 9: "):
        computed.add_computed(TABLE, "z", "min(x, 1,5)")
    computed.add_computed(TABLE, "z", "min(x,1, 5)")
    with speaking("en"):
        computed.add_computed(TABLE, "z", "min(x,1,5)")
        with pytest.raises(InputError, match="decimals with a point"):
            computed.add_computed(TABLE, "z", "min(x; 1,5)")

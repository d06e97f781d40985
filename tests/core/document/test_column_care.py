"""A column's values and their renaming, short names, and leaks."""

import pytest

from core.document import cell_edits
from core.document.column_edits import set_role
from core.document.leaks import LeakWatch, leak_notes
from core.document.many_columns import set_kinds, shorten_names
from core.document.value_edits import rename_value
from core.errors import InputError
from core.explain.column_values import values_of
from core.formats.opening import open_named
from core.formats.samples import open_sample, samples
from core.table.columns import Kind, Role
from tests.tables import CASES


@pytest.fixture
def table_of(tmp_path):
    def table_of(columns):
        rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
        path = tmp_path / "made.csv"
        path.write_text("\n".join([",".join(columns), *rows]), "utf-8")
        return open_named(str(path)).document

    return table_of


def names(document):
    return [column.name for column in document.table.columns]


def test_values_count_every_row_and_bars_only_those_with_a_class(table_of):
    document = table_of({"x": ["a", "a", "a", "b", "b", ""], "target": [*"yn", "", *"yyn"]})
    held = values_of(document, document.table.named("x"))
    assert [(one.name, one.rows, one.length, one.mix) for one in held.values] == [
        ("a", 3, 1, ((0, 0.5), (1, 0.5))),
        ("b", 2, 1, ((1, 1),)),
    ]
    assert held.remark == "1 row is blank."


def test_a_regression_places_each_value_by_its_mean(table_of):
    document = table_of({"x": [*"aabb"], "target": [0.5, 1.5, 3.5, 4.5]})
    held = values_of(document, document.table.named("x"))
    assert [one.position for one in held.values] == [0.125, 0.875]


def test_many_different_texts_are_never_sorted(table_of):
    document = table_of({"x": [*(f"w{n}" for n in range(500)), "w7"], "y": [*"ab" * 250, "a"]})
    column = document.table.named("x")
    held = values_of(document, column)
    assert (len(held.values), held.values[0][:2], held.can_reorder) == (10, ("w7", 2), False)
    assert rename_value(document, 0, "w7", "w8").name == "Merge w7 into w8"
    assert "categories" not in vars(column)


def test_a_named_number_keeps_its_order_its_spellings_together_and_its_strays(table_of):
    document = table_of({"x": [*"1231231231", "1.0", "10", "absent"], "y": [*"ab" * 6, "a"]})
    column = rename_value(document, 0, "1", "low").document.table.named("x")
    assert (column.kind, column.categories) == (Kind.ORDERED, ("low", "2", "3", "10", "absent"))
    assert column.texts().count("low") == 5


def test_numbers_merge_as_numbers(table_of):
    document = table_of({"x": [*"123123"], "y": [*"ababab"]})
    edit = rename_value(document, 0, "3", "2.0")
    assert edit.name == "Merge 3 into 2"
    assert edit.document.table.named("x").values.tolist() == [1, 2, 2] * 2


def test_a_named_class_keeps_its_place_and_colour(table_of):
    document = table_of({"x": [*"aabb"], "target": [0, 0, 1, 1]})
    assert rename_value(document, 1, "0", "died").document.colours == {"died": 0, "1": 1}


def test_one_refusal_changes_no_kind(table_of):
    with pytest.raises(InputError, match="“a” is not a number"):
        set_kinds(table_of({"x": ["01", "02", "01"], "y": [*"aba"]}), [0, 1], Kind.NUMBER)


def test_survey_questions_are_shortened():
    document = shorten_names(open_named(str(CASES / "class_survey.csv")).document).document
    assert names(document)[2:8] == [
        *("hours sleep", "phone in bed", "eat breakfast"),
        *("after school", "get to school", "feel tired"),
    ]


def test_short_names_differ_and_only_questions_get_them(table_of):
    headers = {
        "Do you like playing football outside?": "like playing football",
        "Do you like playing chess with friends?": "like playing chess",
        "How much do you enjoy these? [Maths]": "Maths",
        "Do you not have a bicycle at home?": "not bicycle at home",
        "mean concave points of the nucleus": "mean concave points of the nucleus",
        "Wie viele Stunden schläfst du nachts?": "Wie viele Stunden schläfst du nachts?",
    }
    document = table_of(dict.fromkeys(headers, "aba"))
    assert names(shorten_names(document).document) == list(headers.values())


LABELS = ["no", "yes", "yes"] * 20


@pytest.mark.parametrize(
    ("cells", "target", "is_leak"),
    [
        ([label.upper() for label in LABELS], LABELS, True),
        ([n + 100 * (label == "no") for n, label in enumerate(LABELS)], LABELS, True),
        ([n * 2 if label == "no" else "" for n, label in enumerate(LABELS)], LABELS, True),
        ([-2 * n for n in range(60)], [n + 0.5 for n in range(60)], True),
        ([n * 7 % 60 for n in range(60)], [n + 0.5 for n in range(60)], False),
        ([n * 7 % 60 for n in range(60)], LABELS, False),  # every number is different
        ([f"p{n // 6}{n % 3}" for n in range(60)], LABELS, False),  # two rows for each person
        (["yes", *LABELS[1:]], LABELS, False),
        (LABELS[:12], LABELS[:12], False),
        (["a"] * 58 + ["b"] * 2, ["no"] * 58 + ["yes"] * 2, False),
    ],
)
def test_what_counts_as_a_leak(table_of, cells, target, is_leak):
    document = table_of({"x": cells, "target": target})
    assert document.table.named("x").role is Role.FEATURE
    assert len(leak_notes(document, document.table.columns)) == is_leak


def test_no_sample_has_a_leak_whatever_it_predicts():
    zoo = open_sample("zoo")
    milk = set_role(zoo, zoo.table.named("gives milk").id, Role.TARGET).document
    for document in (milk, *map(open_sample, samples())):
        assert leak_notes(document, document.table.columns) == []


def test_a_leak_is_told_until_it_is_mended_or_dismissed(table_of):
    document, watch = table_of({"x": LABELS, "target": LABELS}), LeakWatch()
    (note,) = watch.notes(document)
    assert watch.notes(cell_edits.set_cell(document, 0, 0, "yes").document) == []
    assert watch.notes(document) == [note]
    watch.dismiss(note)
    assert watch.notes(document) == []

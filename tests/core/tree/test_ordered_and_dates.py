import csv
import io
import random

import numpy as np
import pytest

from core.document import cell_edits, column_edits, tree_edits
from core.errors import InputError
from core.explain.rules import rules
from core.explain.trace import trace
from core.fit import fit
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.python_code import python_code
from core.formats.samples import open_sample
from core.formats.tables.reading import Source, read_cases
from core.formats.tables.writing import csv_bytes
from core.table.columns import Kind, Role
from core.teach.marking import asks
from core.tree.candidates import Candidates
from tests.systems import set_region
from tests.tables import document_of, random_document

SCALE = ("Never", "Rarely", "Sometimes", "Often", "Always")


@pytest.fixture(autouse=True)
def in_britain(monkeypatch):
    set_region(monkeypatch, "en_GB.UTF-8")


def survey(cells=SCALE, labels="PPPQQ", **settings):
    return document_of({"phone": cells, "y": labels}, {"phone": SCALE}, **settings)


def dated(cells, labels):
    return document_of({"day": cells, "y": labels})


def root(document):
    return fit(document).tree.question(0)


def pinned(document, text):
    tree = fit(document).tree
    question = next(one.question for one in Candidates(tree, 0) if one.question.text == text)
    return tree_edits.pin(document, tree, 0, question).document


def root_pin(document):
    tree = fit(document).tree
    return (tree.question(0).text, tree.sizes[1:3].tolist()) if tree.pins else None


def predicted(grown, text):
    """By the app, and checked against the exported code."""
    cases, _ = read_cases(Source("cases.csv", text.encode()), grown.table, needed=[0])
    leaves = grown.tree.route(np.arange(len(cases)), cases)
    answers, module = [grown.tree.prediction(leaf) for leaf in leaves], {}
    exec(python_code(grown), module)
    assert [*map(module["predict"], csv.DictReader(io.StringIO(text)))] == answers
    return "".join(answers)


def test_an_ordered_question_is_up_to_the_lower_neighbour():
    document = survey(["Never", "Rarely", "Always"], "PPQ")
    assert root(document).on_card(document.table.columns[0]).asked == "phone up to Rarely?"
    assert root(document).as_json()["up_to"] == "Rarely"
    assert predicted(fit(document), "phone\nSometimes\nrarely\n") == "QP"


def test_a_category_with_no_place_follows_the_largest_branch():
    grown = fit(survey([*SCALE, None], "PPPPQQ"))
    assert grown.tree.question(0).condition(1) == "phone above Often or blank"
    assert predicted(grown, "phone\nConstantly\n?\nAlways\n") == "PQQ"
    assert "never saw “Constantly”" in trace(grown, {0: "Constantly"}).steps[0]


def test_rules_narrow_to_ranges():
    ordered = [line.split(",")[0] for line in rules(fit(survey(labels="PQQRS")).tree)]
    assert [line.partition("If ")[2] for line in ordered] == [
        "phone up to Never",
        "phone from Rarely to Sometimes",
        "phone is Often",
        "phone above Often",
    ]
    days = dated(["1.5.2024", "5.5.2024", "9.5.2024"], "PQP")
    assert "If day after 3 May 2024 up to 7 May 2024, then" in [*rules(fit(days).tree)][1]


def test_multiway_gives_a_branch_to_each_category_and_still_obeys_a_pinned_cut():
    assert root(survey(multiway=True)).groups == tuple((name,) for name in SCALE)
    document = pinned(survey(labels="PQQPQ"), "phone up to Rarely")
    tree = fit(tree_edits.change_setting(document, "multiway", True).document).tree
    assert [line.partition("If ")[2].split(",")[0] for line in rules(tree)] == [
        f"phone is {name}" for name in SCALE
    ]


def test_a_multiway_pin_outlives_the_setting():
    document = pinned(survey(multiway=True), "phone")
    assert root(tree_edits.change_setting(document, "multiway", False).document).branch_count == 5


def test_a_pin_follows_its_category_through_edits():
    document = pinned(survey(), "phone up to Rarely")
    renamed = column_edits.rename_category(document, 0, "Rarely", "A bit").document
    assert root_pin(renamed) == ("phone up to A bit", [2, 3])
    moved = column_edits.move_category(document, 0, "Always", 0).document
    assert root_pin(moved) == ("phone up to Rarely", [3, 2])
    for into, sizes in (("Never", [3, 2]), ("Sometimes", [2, 3])):
        merged = column_edits.rename_category(moved, 0, "Rarely", into).document
        assert root_pin(merged) == ("phone up to Never", sizes)


def test_a_pin_sleeps_while_its_column_is_of_another_kind():
    for document, kind in (
        (pinned(survey(), "phone up to Rarely"), Kind.ORDERED),
        (pinned(dated(["23:00", "00:30", "01:00"], "PPQ"), "day up to 23:45"), Kind.DATE),
    ):
        plain = column_edits.set_kind(document, 0, Kind.CATEGORY).document
        assert root_pin(plain) is None
        assert root_pin(column_edits.set_kind(plain, 0, kind).document) == root_pin(document)


@pytest.mark.parametrize(
    ("low", "high", "up_to", "words"),
    [
        ("2024-05-01", "2024-05-08", "2024-05-04", "4 May 2024"),
        ("1960-05-01", "1960-05-02", "1960-05-01", "1 May 1960"),
        ("1949-01", "Jun 1949", "1949-03", "Mar 1949"),
        ("1.5.2024 9:00", "1.5.2024 9:03", "2024-05-01T09:01", "1 May 2024, 09:01"),
        ("9:00:01", "9:00:04", "09:00:02", "09:00:02"),
        ("11:30 pm", "1:00 am", "00:15", "00:15"),
    ],
)
def test_a_date_is_cut_at_the_midpoint_rounded_down(low, high, up_to, words):
    question = root(dated([low, high], "PQ"))
    assert (question.as_json()["up_to"], question.text) == (up_to, f"day up to {words}")


def test_cases_are_read_in_the_style_of_the_training_column():
    american = fit(dated(["01/20/2024", "03/20/2024"], "PQ"))
    assert predicted(american, "day\n02/12/2024\n2024-02-19 23:59\n20 Feb 2024\n") == "PPQ"
    with pytest.raises(InputError, match=r"row 3 .* “25/02/2024” .* the month is first"):
        predicted(american, "day\n02/12/2024\n25/02/2024\n")
    iso = fit(dated(["2024-01-20", "2024-03-20"], "PQ"))
    assert predicted(iso, "day\n01.03.2024\n03.01.2024\n") == "QP"
    bedtimes = fit(dated(["21:00", "23:00"], "PQ"))
    assert predicted(bedtimes, "day\n00:30\n7 pm\n") == "QP"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("soon", "not a date"), ("9:30", "without a date"), ("04/28/2026", "the day is first")],
)
def test_a_cell_that_is_no_date_is_refused(typed, reason):
    with pytest.raises(InputError, match=reason):
        cell_edits.set_cell(dated(["03/04/2026", "05/04/2026"], "PQ"), 0, 0, typed)


def test_the_style_outlives_edits_and_another_locale(tmp_path, monkeypatch):
    document = dated(["03/04/2026", "28/04/2026"], "PQ")
    document = cell_edits.set_cell(document, 1, 0, "05/04/2026").document
    save_project(document, tmp_path / "kept.leafwise")
    set_region(monkeypatch, "en_US.UTF-8")
    reopened = load_project(tmp_path / "kept.leafwise")
    assert root(reopened).text == "day up to 4 Apr 2026"
    assert b"05/04/2026" in csv_bytes(reopened.table)
    turned = column_edits.set_day_first(reopened, 0, day_first=False).document
    assert root(turned).text == "day up to 3 Apr 2026"


def test_a_date_cannot_be_the_target():
    document = document_of({"day": ["2024-05-01", "2024-05-02"], "y": "PQ"})
    with pytest.raises(InputError, match="“day” cannot be the target"):
        column_edits.set_role(document, 0, Role.TARGET)
    as_text = column_edits.set_kind(document, 0, Kind.CATEGORY).document
    as_target = column_edits.set_role(as_text, 0, Role.TARGET).document
    with pytest.raises(InputError, match="“day” cannot be the target"):
        column_edits.set_kind(as_target, 0, Kind.DATE)
    typed = cell_edits.set_cell(cell_edits.empty_document(), 0, 2, "2024-05-01").document
    assert typed.classes == ("2024-05-01",)


def test_categories_that_are_made_ordered_start_in_the_order_of_their_scale():
    document = column_edits.set_kind(dated(SCALE, "PPPQQ"), 0, Kind.ORDERED).document
    assert document.table.columns[0].categories == SCALE


def test_an_ordered_target_is_classes_in_that_order():
    assert column_edits.set_role(survey(), 0, Role.TARGET).document.classes == SCALE


@pytest.mark.parametrize(
    ("typed", "is_it"),
    [
        ("Phone up to sometimes?", True),
        ("phone <= Sometimes", True),
        ("phone above Sometimes", True),
        ("phone is Always or Often", True),
        ("phone up to Often", False),
        ("day up to 2024-05-04", True),
        ("day after May 4, 2024", True),
        ("day > 4.5.2024", True),
        ("day up to 2024-05-05", False),
        ("night up to 2024-05-04", False),
    ],
)
def test_a_pupil_may_word_the_question_another_way(typed, is_it):
    questions = root(survey()), root(dated(["2024-05-01", "2024-05-08"], "PQ"))
    assert any(asks(typed, question) for question in questions) is is_it


@pytest.mark.parametrize("seed", range(40))
def test_axis_labels_are_few_and_name_their_own_places(seed):
    most = random.Random(seed).randint(2, 9)
    for column in random_document(seed).table.features:
        if column.kind in (Kind.ORDERED, Kind.DATE) and not column.blanks.all():
            low, high = column.span
            ticks = column.scale.ticks(low, high, most)
            assert len(ticks) <= most + 1
            for place, label in ticks.items():
                assert low <= place <= high
                assert label.isdigit() or column.scale.place_of(label) == place


def test_a_quoted_range_may_be_typed_without_its_quotes():
    credit = open_sample("credit")
    question = credit.table.named("savings").question_up_to(1)
    assert question.text == "savings up to “100 to 499”"
    assert asks(question.text, question) and asks("savings up to 100 to 499", question)
    assert not asks("savings up to 500 to 999", question)

"""Guesses stand on their column until they are overruled, and typed tables get them too."""

import numpy as np
import pytest

from core.document import cell_edits, column_edits
from core.document.guesses import is_target_a_guess, notes_on
from core.errors import InputError
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.samples import open_sample, samples
from core.formats.tables.reading import Source, read_table
from core.formats.tables.writing import csv_bytes
from core.table.columns import Kind, Role
from core.table.guesses.scales import _file, scale_order
from tests.core.formats.tables.helpers import read
from tests.tables import CASES

ANIMALS = ["bat", "cat", "dog", "whale", "hen", "duck", "trout", "frog", "crow", "eel"]


def opened(name):
    return read_table(Source.from_path(next(CASES.rglob(name)))).document


def notes(document, name):
    return notes_on(document, document.table.named(name))


def saved(document, folder):
    save_project(document, folder / "kept.leafwise")
    return load_project(folder / "kept.leafwise")


def typed(cells, column=0, document=None, start=0):
    document = document or cell_edits.insert_rows(cell_edits.empty_document(), 0, 8).document
    for row, cell in enumerate(cells, start):
        document = cell_edits.set_cell(document, row, column, str(cell)).document
    return document


@pytest.mark.parametrize(
    ("file", "name", "after"),
    [
        ("row_counter_no.csv", "No.", ("number", "feature")),
        ("names_with_one_repeat.csv", "name", ("category", "feature")),
        ("dates_day_first.csv", "Tag", ("category", "feature")),
        ("heights_with_cm.csv", "height", ("category", "feature")),
        ("one_absent_mark.csv", "mark", ("category", "feature")),
        ("top_coded.csv", "siblings", ("category", "feature")),
        ("postcodes_leading_zeros.csv", "zip", ("number", "feature")),
        ("missing_code_999.csv", "sleep_h", ("number", "feature")),
        ("target_named_survived.csv", "Survived", ("number", "feature")),
    ],
)
def test_one_click_undoes_a_guess_even_after_saving(file, name, after, tmp_path):
    document = saved(opened(file), tmp_path)
    (note,) = notes(document, name)
    assert name in note.text and note.caption and note.stands(document)
    undone = note.edit(document).document
    assert (undone.table.named(name).kind, undone.table.named(name).role) == after
    assert not note.stands(undone)
    assert notes(saved(undone, tmp_path), name) == []


def test_an_overruled_guess_does_not_come_back():
    document = opened("names_with_one_repeat.csv")
    for role in (Role.FEATURE, Role.NAME):
        document = column_edits.set_role(document, 0, role).document
    assert notes(document, "name") == []


def test_choosing_the_guessed_target_confirms_it():
    document = opened("row_counter_no.csv")
    assert is_target_a_guess(document)
    chosen = column_edits.set_role(document, document.table.target.id, Role.TARGET).document
    assert not is_target_a_guess(chosen)
    assert not is_target_a_guess(read("a,b\n1,2\n", target="b").document)
    assert not any(is_target_a_guess(open_sample(name)) for name in samples())


def test_sparse_remarks_do_not_name_the_rows():
    table = read("remark,who,y\nfun,A,p\n,B,p\n,C,q\nlong,D,q\n,E,q\n").document.table
    assert [column.role for column in table.columns] == ["ignored", "name", "target"]


def test_only_surprises_are_announced():
    assert (
        read(
            "h,when,reads,y\n" + "1 cm,2026-01-31,never,a\n2 cm,,often,b\n3 cm,,always,a\n" * 2
        ).notes
        == []
    )


def test_the_other_order_of_day_and_month():
    document = read("d,y\n02/03/2026,a\n04/05/2026,a\n").document
    swapped = notes(document, "d")[0].edit(document).document
    assert {one.table.named("d").value(0) for one in (document, swapped)} == {
        "2026-02-03",
        "2026-03-02",
    }
    assert [note.caption for note in notes(swapped, "d")] == ["read as dates"]


@pytest.mark.parametrize("stray", ["absent", "=1+1", "7, or so", "7-8"])
def test_a_stray_stays_as_typed(stray, tmp_path):
    document = read(f'mark,y\n7,a\n"{stray}",b\n,a\n9,b\n').document
    again = read(csv_bytes(document.table)).document
    as_text = column_edits.set_kind(document, 0, Kind.CATEGORY).document
    back = column_edits.set_kind(as_text, 0, Kind.NUMBER).document
    retyped = cell_edits.set_cell(document, 1, 0, stray).document
    for one in (document, saved(document, tmp_path), again, back, retyped):
        mark = one.table.named("mark")
        assert (mark.kind, mark.texts()) == ("number", ["7", stray, "", "9"])
        assert (mark.strays.tolist(), mark.blanks.tolist()) == ([0, 1, 0, 0], [0, 1, 1, 0])
    assert as_text.table.named("mark").value(1) == stray
    assert notes(cell_edits.set_cell(document, 1, 0, "8").document, "mark") == []


def test_a_columns_unit_may_be_typed_too():
    document = cell_edits.set_cell(opened("heights_with_cm.csv"), 0, 0, "149 cm").document
    assert document.table.named("height").value(0) == 149


@pytest.mark.parametrize(
    ("cells", "kind", "role"),
    [
        (ANIMALS, "category", "name"),
        (ANIMALS[:5] * 2, "category", "feature"),
        (["often", "never", "always", "never"], "ordered", "feature"),
        ([0, "4+", 2, 1], "ordered", "feature"),
        (["absent", 71, 83, 45, 45], "number", "feature"),
        (["150 cm", "161 cm", "172cm"], "number", "feature"),
        (["7a", "8a", "7b", "8b", "7a", "7b"], "category", "feature"),
        (["02134", "10027", "02134"], "category", "feature"),
        (["2026-05-01", "2026-06-09"], "date", "feature"),
    ],
)
def test_a_typed_column_is_read_as_an_opened_one(cells, kind, role):
    in_file = read("x,y\n" + "".join(f"{cell},a\n" for cell in cells), target="y").document
    pasted = cell_edits.paste(
        cell_edits.empty_document(), [[str(c)] for c in cells], np.arange(8), [0]
    )
    expected = in_file.table.columns[0]
    for document in (in_file, typed(cells), pasted.document):
        column = document.table.columns[0]
        assert (column.kind, column.role, column.declared) == (kind, role, expected.declared)
        assert column.texts()[: len(cells)] == expected.texts()


def test_the_first_few_entries_set_nothing_aside():
    assert typed(ANIMALS[:3]).table.columns[0].role == "feature"


def test_a_typed_counter_is_set_aside_once_there_is_another_feature():
    document = typed(range(1, 7))
    assert document.table.columns[0].role == "feature"
    assert typed([3], 1, document).table.columns[0].role == "name"


def test_typing_on_does_not_overrule_the_user_or_a_project(tmp_path):
    chosen = column_edits.set_role(typed(ANIMALS[:6]), 0, Role.FEATURE).document
    for document in (chosen, saved(typed(ANIMALS[:2]), tmp_path)):
        assert typed(ANIMALS, 0, document).table.columns[0].role == "feature"
    as_text = column_edits.set_kind(typed([1, 2]), 0, Kind.CATEGORY).document
    assert typed([3], 0, as_text, start=2).table.columns[0].kind == "category"


def test_a_typed_number_that_reads_two_ways_is_refused():
    with pytest.raises(InputError, match="could be"):
        typed([5, "1,234"])


def test_every_scale_is_found_from_its_own_words():
    for scales in _file()["scales"].values():
        for steps in scales.values():
            words = tuple(step.split("|")[0].strip() for step in steps)
            assert scale_order(words[::-1]) == words

import json
import os
import random
from dataclasses import fields

import numpy as np
import pytest

from core.document import cell_edits, column_edits, tree_edits
from core.document.document import Answer
from core.document.records import Population, Sampling
from core.errors import InputError
from core.evaluate.population import redraw
from core.explain import summary
from core.fit import fit
from core.formats.project import VERSION, writing
from core.formats.project.reading import load_project
from core.formats.project.writing import save_project
from core.formats.recovery import Autosaved
from core.formats.samples import open_sample
from core.formats.tree_text import TEXT_FORMATS
from core.progress import Cancelled, Progress
from core.teach import journal
from core.tree.criteria import Criterion
from core.tree.settings import Settings
from core.tree.ties import TieRule
from tests.core.edit_sequences import edited, fit_or_none
from tests.systems import made_link
from tests.tables import CASES, document_of, random_method, shape

VERSION_1 = CASES / "version-1.leafwise"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.leafwise"


def contents(document):
    """Every field, so that a new one cannot be left out of the file unnoticed."""
    table, notebook, grown = document.table, document.notebook, fit_or_none(document)
    return {own.name: getattr(document, own.name) for own in fields(document)} | {
        "table": [
            (c.id, c.name, c.kind, c.role, c.texts(), c.as_categories.categories, c.declared)
            for c in table.columns
        ],
        "ids": (table.row_ids.tolist(), table.next_row_id, table.next_column_id),
        "kept_colours": document.colours or document.kept_colours,
        "left_out_ids": document.left_out_ids.tolist(),
        "test_ids": document.test_ids.tolist(),
        "notebook": (notebook.student, notebook.answers, notebook.lessons, notebook.running),
        "asked_of": [one.asked_of and contents(one.asked_of) for one in notebook.answers],
        "journal": [vars(e) | {"snapshot": contents(e.snapshot)} for e in notebook.entries],
        "tree": grown and shape(grown.tree),
    }


@pytest.mark.parametrize("seed", range(40))
def test_reopening_gives_back_all_the_work(path, seed):
    document, draw = random_method(seed, is_pruned=True), random.Random(seed)
    for _ in range(20):
        document = edited(document, draw)
    save_project(document, path)
    assert contents(load_project(path)) == contents(document)


def test_a_category_renamed_to_one_that_only_a_pin_remembers(path):
    document = document_of({"x": [*"aabc"], "y": [*"PPQQ"]})
    tree = fit(document).tree
    document = tree_edits.pin(document, tree, 0, tree.question(0)).document
    document = cell_edits.delete_rows(document, np.array([3])).document
    save_project(column_edits.rename_category(document, 0, "a", "c").document, path)
    assert fit(load_project(path)).tree.pins[0].question.groups == (("c",), ("b",))


def test_a_version_1_file_still_opens():
    document = load_project(VERSION_1)
    assert (document.title, document.credit) == ("Orchard", "Invented.")
    assert document.settings == Settings(
        criterion=Criterion.ENTROPY,
        max_depth=None,
        min_samples_split=3,
        min_samples_leaf=2,
        min_gain=0.001,
        ccp_alpha=0.002,
        multiway=True,
        by_hand=True,
        tie_rule=TieRule.parse("prefer:ripe"),
    )
    assert [(c.name, c.kind, c.role) for c in document.table.columns] == [
        ("tree", "category", "name"),
        ("weight", "number", "feature"),
        ("skin", "category", "feature"),
        ("row", "number", "ignored"),
        ("state", "category", "target"),
    ]
    assert document.table.named("weight").texts()[:3] == ["1.0", "2.50", ""]
    assert list(document.colours.items()) == [("ripe", 1), ("raw", 0), ("bruised", 2)]
    assert summary.row_counts(document) == "8 rows, 1 test, 1 to predict, 1 left out"
    assert (document.sampling, document.review_below) == (Sampling(0.1, 7, 5), 0.75)
    assert document.population == Population(50, 0.1, 3)
    assert [summary.pin_text(document, pin) for pin in document.pins] == [
        "skin, at the root",
        "weight ≤ 3 or blank, where skin is green",
        "is weight blank?, where skin is red",
        "A leaf, where skin is green and weight is low",
    ]
    assert fit(document).sleeping_pins == []
    notebook = document.notebook
    assert (notebook.student, notebook.entries[0].sentence) == ("Zoë", "Skin matters most.")
    assert notebook.entries[0].snapshot.pins == ()
    assert notebook.answers == (Answer("Gini?", ("1", "1/2"), True, "1 − 1/4 − 1/4"),)


def places_in(plain):
    for key in plain if isinstance(plain, dict) else range(min(len(plain), 4)):
        yield plain, key
        if isinstance(plain[key], dict | list):
            yield from places_in(plain[key])


DAMAGE = [None, True, -1, 0, 1.5, 10**400, float("nan"), "", "0", "\ud800", [], [[]], {}]


@pytest.mark.parametrize("damage", DAMAGE, ids=lambda damage: ascii(damage)[:8])
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_damaged_project_works_or_is_refused(path, damage, is_saved_again):
    save_project(load_project(VERSION_1), path)
    plain = json.loads((path if is_saved_again else VERSION_1).read_bytes())
    entry = plain["journal"][0]
    seen_twice = {id(holder) for holder, _ in places_in(entry["snapshot"])}
    for holder, key in [place for place in places_in(plain) if id(place[0]) not in seen_twice]:
        whole, holder[key] = holder[key], damage
        path.write_text(json.dumps(plain), "utf-8")
        holder[key] = whole
        try:
            document = load_project(path)
        except InputError as error:
            assert "work.leafwise" in str(error)
            continue
        assert min(document.colours.values(), default=0) >= 0
        assert len(set(document.colours.values())) == len(document.classes)
        if grown := fit_or_none(document):
            assert TEXT_FORMATS[".txt"].write(grown).encode()
            assert journal.entry_for(grown, Progress()).change
        if key in ("seed", "noise", "size"):
            redraw(document, document.population)
        assert "\\ud800" not in repr(contents(document))


def test_a_cut_off_or_scrambled_project_is_refused_or_read(path):
    whole, draw = VERSION_1.read_bytes(), random.Random(1)
    for _ in range(150):
        at = draw.randrange(len(whole) - 2)
        path.write_bytes(whole[:at])
        with pytest.raises(InputError, match="damaged"):
            load_project(path)
        path.write_bytes(whole[:at] + draw.randbytes(1) + whole[at + 1 :])
        try:
            fit(load_project(path))
        except InputError as error:
            assert str(error).endswith(".")


def test_a_newer_version_is_refused_by_name(path):
    path.write_text('{"format": "leafwise", "version": 3}')
    with pytest.raises(InputError, match=r"work\.leafwise.*newer Leafwise \(format version 3"):
        load_project(path)


def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    cancelled = Progress()
    cancelled.cancel()
    with pytest.raises(Cancelled):
        save_project(open_sample("churn"), path, cancelled)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        save_project(open_sample("churn"), path)
    assert (path.read_text("utf-8"), list(path.parent.iterdir())) == ("old", [path])


def test_saving_through_a_link_keeps_the_link_and_the_permissions(path):
    path.touch(0o600)
    link = path.with_name("link.leafwise")
    if not made_link(link, path):
        pytest.skip("this user may not make symbolic links")
    mode = path.stat().st_mode
    save_project(open_sample("churn"), link)
    assert link.is_symlink() and path.stat().st_mode == mode
    assert load_project(path).title == "Customer churn"


def test_a_version_1_file_saves_as_todays_version_and_loses_nothing(path):
    document = load_project(VERSION_1)
    assert document.notebook.entries[0].snapshot.table_id == document.table_id
    save_project(document, path)
    assert json.loads(path.read_bytes())["version"] == VERSION
    assert contents(load_project(path)) == contents(document)


def test_an_autosave_encodes_only_the_columns_that_changed(tmp_path, monkeypatch):
    encoded, encode = [], writing._column
    monkeypatch.setattr(
        writing, "_column", lambda one, progress: encoded.append(one.name) or encode(one, progress)
    )
    autosaved, document = Autosaved(tmp_path / "own.leafwise"), open_sample("churn")
    autosaved.write(document, None, Progress())
    for text in ("7", "8"):
        encoded.clear()
        document = cell_edits.set_cell(document, 0, 1, text).document
        autosaved.write(document, None, Progress())
        assert encoded == ["visits"]
    assert autosaved.path.read_bytes() == writing.project_bytes(document, Progress())
    assert set(autosaved._encoded) == set(document.table.columns)

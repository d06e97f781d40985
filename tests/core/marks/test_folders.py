"""Which files are pupils, the marks that the teacher gives, the gallery and the CSV."""

import csv
import os
import shutil
from pathlib import Path

import pytest

import main
from core.document.cell_edits import mark_test
from core.errors import InputError
from core.evaluate.scores import held_out_scores
from core.fit import fit
from core.marks.gallery import galleries
from core.marks.given import read_mark
from core.marks.marking import mark_folder
from core.marks.saving import marks_csv
from core.progress import Cancelled, Progress
from tests.pupils import HOMEWORK, RIGHT, blank_pdf, edit_file

ANIMALS = """
version = 2
title = "Build"
table = "sample:animals"
settings = { by_hand = true }
[[step]]
text = "Build a tree."
"""


def test_a_bad_file_is_listed_with_its_cause_and_stops_nothing(room):
    good = room.pupil("A").answers(1, RIGHT).saves(room / "A_101_file" / "deep" / "work.pdf")
    (room / "cut.pdf").write_bytes(good.read_bytes()[:300])
    (room / "scan.pdf").write_bytes(blank_pdf())
    (room / "empty.leafwise").touch()
    (room / "__MACOSX").mkdir()
    for name in ("essay.docx", "all.zip", "table.csv", ".DS_Store", "Thumbs.db", "__MACOSX/a.pdf"):
        (room / name).write_bytes(b"a,b")
    shutil.copy(room.file, room / "homework.toml")
    room.file = room / "homework.toml"
    assert room.marks() == {"A_101_file/deep/work.pdf": [1, None, None, None]}
    causes = {
        "all.zip": "damaged zip",
        "cut.pdf": "damaged",
        "empty.leafwise": "damaged",
        "essay.docx": "neither",
        "scan.pdf": "no Leafwise project",
        "table.csv": "neither",
    }
    assert [*room.unmarked] == [*causes]
    assert all(causes[file] in cause for file, cause in room.unmarked.items())


def test_numbered_pupils_and_files_are_listed_by_their_numbers(room):
    for name in ("Seat 10", "seat 2", "Seat 1"):
        room.pupil(name).answers(1, "4/9").saves(room / f"{name}.leafwise")
        (room / f"{name}.docx").touch()
    assert [one.name for one in room.mark().pupils] == ["Seat 1", "seat 2", "Seat 10"]
    assert [*room.unmarked] == ["Seat 1.docx", "seat 2.docx", "Seat 10.docx"]


def test_different_pupils_are_never_duplicates(room):
    for file, name in {"1": "A", "2": "B", "3": "A", "4": "", "5": ""}.items():
        room.pupil(name).answers(1, "4/9").saves(room / f"{file}.leafwise")
    for file in ("6", "7"):  # as from version 1, which has no ids
        path = room.pupil("C").answers(1, "4/9").saves(room / f"{file}.leafwise")
        edit_file(path, lambda fields: fields.pop("notebook_id"))
    assert (len(room.marks()), room.unmarked) == (7, {})
    assert [*room.notes] == ["6.leafwise", "7.leafwise"]


def test_a_file_passed_on_is_marked_for_both_and_told(room):
    pupil = room.pupil("A").answers(1, "4/9")
    for folder in ("A_1", "B_2"):
        pupil.saves(room / "download" / folder / "work.pdf")
    pupil.name = "C"
    pupil.saves(room / "download" / "C_3" / "work.pdf")
    assert (len(room.marks()), room.unmarked) == (3, {})
    assert all("began as one file" in note for note in room.notes.values())
    assert len(room.notes) == 3


def test_of_one_pupils_files_the_latest_is_marked(room):
    pupil = room.pupil("").answers(1, "1/2")
    pupil.saves(room / "unsigned.leafwise")
    pupil.name = "A"
    pupil.saves(room / "z early.pdf")
    pupil.answers(1, RIGHT).answers(4, "A")
    pupil.saves(room / "late.leafwise")
    shutil.copy(pupil.saves(room / "late.pdf"), room / "late (1).pdf")
    assert room.marks() == {"late.pdf": [1, None, 1, None]}
    told = {file: "duplicate" in cause for file, cause in room.unmarked.items()}
    assert told == {
        "late (1).pdf": True,
        "late.leafwise": True,
        "unsigned.leafwise": False,
        "z early.pdf": False,
    }


def test_one_pupils_files_with_other_answers_are_both_marked(room):
    pupil = room.pupil("A").answers(1, "1/2")
    pupil.saves(room / "a.pdf")
    edit_file(
        pupil.saves(room / "b.leafwise"), lambda own: own["answers"][0].update(attempts=["1"])
    )
    assert len(room.marks()) == len(room.notes) == 2


def test_essay_marks_survive_reopening_renaming_and_a_late_arrival(room):
    pupil = room.pupil("B").answers(1, RIGHT).answers(5, "Few rows.")
    pupil.saves(room / "b.pdf")
    sheet = room.mark()
    sheet.give(sheet.pupils[0], sheet.essays[0], 2.5)
    (room / "b.pdf").rename(room / "z.pdf")
    room.pupil("A").answers(5, "Few rows.").saves(room / "a.pdf")
    for afresh in (True, False):
        assert room.marks(afresh) == {"a.pdf": [None] * 4, "z.pdf": [1, None, None, 2.5]}
    assert (room.sheet.totals(room.sheet.pupils[1]).total, room.unmarked) == (3.5, {})

    room.sheet.give(room.sheet.pupils[0], room.sheet.essays[0], 1)
    sheet.give(sheet.pupils[0], sheet.essays[0], 3)  # from a window that was open all along
    assert [own[-1] for own in room.marks().values()] == [1, 3]
    pupil.answers(5, "Other words.").saves(room / "z.pdf")
    assert room.marks()["z.pdf"][-1] is None


def test_a_mark_for_a_copy_is_not_a_mark_for_the_original(room):
    pupil = room.pupil("A").answers(1, RIGHT).answers(5, "Few rows.")
    pupil.saves(room / "A_1" / "work.pdf")
    sheet = room.mark()
    sheet.give(sheet.pupils[0], sheet.essays[0], 3)
    pupil.saves(room / "B_2" / "work.pdf")
    sheet = room.mark()
    sheet.give(sheet.pupils[1], sheet.questions[0], 0)
    sheet.give(sheet.pupils[1], sheet.essays[0], None)
    assert room.marks() == {"A_1/work.pdf": [1, None, None, 3], "B_2/work.pdf": [0, *[None] * 3]}

    (room / "B_2" / "work.pdf").unlink()
    assert room.marks() == {"A_1/work.pdf": [1, None, None, 3]}
    room.sheet.give(room.sheet.pupils[0], room.sheet.essays[0], None)
    assert room.marks() == {"A_1/work.pdf": [1, None, None, None]}


def test_a_pupil_who_began_with_an_essay_is_one_pupil_and_keeps_its_mark(room):
    room.sets(HOMEWORK.replace('{ kind = "impurity", node = 1 }', '{ text = "Guess." }'))
    pupil = room.pupil("A").answers(1, "Those who pay late.")
    pupil.saves(room / "early.pdf")
    sheet = room.mark()
    sheet.give(sheet.pupils[0], sheet.essays[0], 2)
    pupil.answers(4, "A").saves(room / "late.pdf")
    assert room.marks() == {"late.pdf": [2, None, 1, None]}


def test_marks_add_up_as_they_do_on_paper(room):
    room.pupil("A").answers(1, RIGHT).answers(4, "A").saves(room / "a.pdf")
    sheet = room.mark()
    for place, mark in ((0, 0.1), (2, 0.2)):
        sheet.give(sheet.pupils[0], sheet.questions[place], mark)
    [row] = csv.DictReader(marks_csv(sheet).decode("utf-8-sig").splitlines())
    assert row["From the rest"] == row["Total"] == "0.3"


def test_a_damaged_file_of_marks_is_told_of_and_never_written_over(room):
    room.pupil("A").answers(5, "Few rows.").saves(room / "a.pdf")
    (room / "leafwise-marks.json").write_bytes(b'{"format": "leafw')
    sheet = room.mark()
    assert "could not be read" in sheet.given.trouble
    sheet.give(sheet.pupils[0], sheet.essays[0], 2)
    assert (room / "leafwise-marks (2).json").read_bytes() == b'{"format": "leafw'
    assert (room.marks()["a.pdf"][-1], room.unmarked) == (2, {})


@pytest.mark.parametrize("typed", ["good", "-1", "101", "nan", "1e999"])
def test_what_is_no_mark_is_refused(typed):
    with pytest.raises(InputError, match="from 0 to 100"):
        read_mark(typed)


def test_marking_reports_progress_and_can_be_cancelled(room):
    class Impatient(Progress):
        def report(self, fraction):
            super().report(fraction)
            self.cancelled = fraction > 0

    for name in "ABC":
        room.pupil(name).answers(1, RIGHT).saves(room / f"{name}.leafwise")
    with pytest.raises(Cancelled):
        mark_folder(room.folder, Impatient())


def test_hand_built_trees_are_scored_on_the_same_test_rows(room):
    room.sets(ANIMALS)
    table = room.lesson.document.table
    first, second = (column.name for column in table.features[:2])
    honest = [room.pupil("A").asks(0, first), room.pupil("B").asks(0, second)]
    tested = table.rows_of(room.lesson.document.test_ids)
    peeks = room.pupil("C").asks(0, first).does(lambda own: mark_test(own, tested, test=False))
    relabels = room.pupil("D").asks(0, first)
    for row in tested:
        relabels.types(table.row_name(row), table.target.name, table.target.text(0))
    for pupil in (*honest, peeks, relabels, room.pupil("E")):
        pupil.saves(room / f"{pupil.name}.pdf")

    for afresh in (True, False):
        (gallery,) = galleries(room.mark(afresh), Progress())
        shown = {one.pupil.name: one for one in gallery.exhibits}
        losses = [one.scores.loss for one in gallery.exhibits]
        assert (sorted(shown), gallery.rows, losses) == (list("ABCD"), len(tested), sorted(losses))
        for pupil in honest:
            assert shown[pupil.name].scores.loss == held_out_scores(fit(pupil.document)).loss
        assert shown["D"].scores.loss == shown["A"].scores.loss
        assert [shown[name].caveat for name in "ACD"] == [
            "",
            f"Built with {len(tested)} test rows in sight.",
            "Built on a changed table.",
        ]


def marked_by_command(room, *more):
    output = room / "marks.csv"
    assert main.main(["mark", str(room.folder), "-o", str(output), *map(str, more)]) == 0
    with output.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_command_writes_a_row_for_every_file_and_never_reads_its_own(room, capsys):
    room.pupil("=A()").answers(1, "1/2", "=4/9").answers(5, '@one, "two"\nthree').saves(
        room / "a.pdf"
    )
    (room / "broken.leafwise").write_bytes(b"{")
    sheet = room.mark()
    sheet.give(sheet.pupils[0], sheet.essays[0], 1.5)
    rows = marked_by_command(room)
    assert marked_by_command(room, "--lesson", room.file) == rows
    pupil, broken = rows
    assert (pupil["Pupil"], pupil["File"], pupil["Total"], pupil["Out of"]) == (
        "'=A()",
        "a.pdf",
        "2.5",
        "3",
    )
    assert [
        pupil[name] for name in ("Question 1: Impurity", "Question 3: Again", "Question 5: Why")
    ] == ["1", "", "1.5"]
    assert (pupil["Question 1, first attempt"], pupil["Question 1, last attempt"]) == (
        "1/2",
        "'=4/9",
    )
    assert pupil["Question 5, as written"] == """'@one, "two"\nthree"""
    assert (broken["File"], broken["Total"]) == ("broken.leafwise", "")
    assert "damaged" in broken["Notes"]
    assert "broken.leafwise" in capsys.readouterr().err


def test_the_command_never_writes_over_what_was_handed_in(room, capsys):
    room.pupil("A").answers(1, RIGHT).saves(room / "a.pdf")
    (room / "table.csv").write_bytes(b"a,b")
    before = {path: path.read_bytes() for path in room.folder.iterdir()}
    for arguments in (
        [room.folder, "-o", room / "a.pdf"],
        [room.folder, "-o", room / "table.csv"],
        [room / "a.pdf", "-o", room / "marks.csv"],
        [room.folder, "-o", room / "marks.csv", "--lesson", room / "none.toml"],
    ):
        assert main.main(["mark", *map(str, arguments)]) == 2
        assert len(capsys.readouterr().err.splitlines()) == 1
    assert {path: path.read_bytes() for path in room.folder.iterdir()} == before


def test_a_platforms_zip_is_read_as_it_is_and_its_unpacked_copy_counts_once(room, tmp_path):
    for name, typed in (("A", RIGHT), ("B", "0.1")):
        room.pupil(name).answers(1, typed).saves(tmp_path / "sent" / f"{name}_file" / "work.pdf")
    (tmp_path / "sent" / "notes.txt").touch()
    shutil.make_archive(room / "all", "zip", tmp_path / "sent")
    marks = {file: own[0] for file, own in room.marks().items()}
    assert marks == {"all.zip/A_file/work.pdf": 1, "all.zip/B_file/work.pdf": 0}
    assert "neither" in room.unmarked["all.zip/notes.txt"]
    shutil.copytree(tmp_path / "sent", room / "all")
    assert len(room.marks()) == 2


@pytest.mark.parametrize("afresh", [True, False])
def test_an_answer_after_a_skip_and_a_look_has_no_mark_and_is_listed(room, afresh):
    pupil = room.pupil("A").answers(1, "0.1").at(2)
    pupil.activity.move(-1)
    pupil.answers(1, RIGHT).saves(room / "a.pdf")
    assert room.marks(afresh)["a.pdf"][0] == 0 and "skipped" in room.notes["a.pdf"]


def test_of_two_hand_ins_the_later_essay_is_marked_whatever_the_files_dates(room):
    pupil = room.pupil("A").answers(5, "A first thought.")
    first = pupil.saves(room / "work.pdf")
    second = pupil.answers(5, "A better one.").saves(room / "work (1).pdf")
    os.utime(second, (0, first.stat().st_mtime - 60))  # as downloading may leave them
    sheet = room.mark()
    assert [one[sheet.essays[0]].last for one in sheet.pupils] == ["A better one."]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_file_whose_ending_was_changed_is_marked(room, tmp_path, is_zipped):
    folder = tmp_path / "sent" if is_zipped else room.folder
    for name, was, now in (("A", "a.pdf", "A - homework"), ("B", "b.leafwise", "b.leafwise.json")):
        room.pupil(name).answers(1, RIGHT).saves(folder / was).rename(folder / now)
    (folder / "c.json").write_text('{"format": "other"}', encoding="utf-8")
    if is_zipped:
        shutil.make_archive(room / "all", "zip", folder)
    assert [*room.marks().values()] == [[1, None, None, None]] * 2
    assert ["neither" in cause for cause in room.unmarked.values()] == [True]


@pytest.mark.parametrize("others", ["", "Signed"])
def test_unsigned_work_goes_by_its_folder_in_a_zip_beside_a_late_arrival(room, tmp_path, others):
    for folder, name in (("Zoë_1", ""), ("Ben_2", others), ("Cy_3", others * 2)):
        room.pupil(name).answers(1, RIGHT).saves(tmp_path / "sent" / folder / "work.leafwise")
    shutil.make_archive(room / "all", "zip", tmp_path / "sent")
    room.pupil("Late").answers(1, RIGHT).saves(room / "late.pdf")
    names = ["Late", "Signed", "SignedSigned"] if others else ["Ben_2", "Cy_3", "Late"]
    assert [one.name for one in room.mark().pupils] == [*names, "Zoë_1"]


def test_names_in_a_macs_zip_keep_their_accents(room, tmp_path):
    work = room.pupil("").answers(1, RIGHT).saves(tmp_path / "sent" / "Zoe__.leafwise")
    archive = Path(shutil.make_archive(room / "all", "zip", work.parent))
    unflagged = "Zoe\N{COMBINING DIAERESIS}".encode()
    archive.write_bytes(archive.read_bytes().replace(b"Zoe__", unflagged))
    assert [one.name for one in room.mark().pupils] == ["Zoë"]


def test_accented_names_are_listed_among_the_rest(room):
    names = ["Adam", "Ángel", "Ava", "Émile", "Eva", "Zed"]
    for number, name in enumerate(reversed(names)):
        room.pupil(name).answers(1, RIGHT).saves(room / f"{number}.leafwise")
    assert [one.name for one in room.mark().pupils] == names

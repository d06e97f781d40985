"""Drafts of lessons: their edits, their files, and what a pupil gets from them."""

import base64
import random
import re
import zlib
from dataclasses import replace

import pytest

from core.document.cell_edits import set_cell
from core.document.column_edits import set_role
from core.document.computed import add_computed
from core.document.document import Edit, Notebook
from core.errors import InputError
from core.evaluate.sampling import hold_out
from core.explain.level import Level
from core.formats.opening import open_named
from core.formats.project.file import ProjectFile
from core.formats.project.writing import project_bytes
from core.formats.samples import open_sample
from core.places import ROOT
from core.progress import Progress
from core.table.columns import Role
from core.teach import carried, lesson_file
from core.teach.activities import LessonActivity
from core.teach.authoring import form_values
from core.teach.authoring.desk import Desk
from core.teach.authoring.draft import Draft
from core.teach.authoring.rehearsal import FIGURES, first_trouble, rehearse
from core.teach.kinds import ASK_KINDS, GOALS
from core.teach.lesson_file import built_in_by_id, lesson_from_text, load_lesson
from core.teach.live_text import check_slots
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner
from tests.pupils import Pupil, survey

AWKWARD = [*'"\\\n\t\x00\x7fé🌳 a#', "'''", "\r\n", "[[step]]"]
VERSION_1 = ROOT / "tests" / "cases" / "version-1.toml"


def saved(document):
    return project_bytes(replace(document, table_id="", notebook=Notebook()), Progress())


def deeper(document, depth):
    return replace(document, settings=document.settings.changed(max_depth=depth))


def as_pupils_find_it(lesson):
    """The document as each step begins, for a pupil who changes nothing."""
    found, document = [], lesson.document
    for step, table in zip(lesson.steps, lesson.tables, strict=True):
        document = step.applied_to(document if step.table is None else table)
        found.append(saved(document))
    return found


def three_steps():
    churn, draft = open_sample("churn"), Draft("Mine")
    for place, (text, own) in enumerate(zip("ABC", (churn, churn, deeper(churn, 1)), strict=True)):
        draft = draft.with_new_step(place, own, text=text)
    return draft


def carrying_on(draft):
    return [draft.carries_on(place) for place in range(len(draft.steps))]


def test_a_step_carries_on_unless_the_window_has_changed():
    draft = three_steps()
    assert carrying_on(draft) == [False, True, False]
    assert carrying_on(draft.moved(2, 1)) == [False, False, False]
    assert carrying_on(draft.moved(2, 1).moved(1, 2)) == [False, True, False]
    assert carrying_on(draft.with_carrying_on(1, carries_on=False)) == [False, False, False]
    joined = draft.with_carrying_on(2, carries_on=True)
    assert [step.table for step in joined.lesson().steps] == [None] * 3
    again = joined.with_set_up(0, deeper(open_sample("churn"), 2))
    assert [step.set_up.settings.max_depth for step in again.steps] == [2, 2, 2]


def test_a_pupil_gets_each_set_up_going_on_and_coming_back():
    lesson = three_steps().lesson()
    workspace = Workspace(HandRunner(), lesson.document)
    activity, depths = LessonActivity(workspace, lesson), []
    for by in (1, 1, -1):
        activity.move(by)
        depths.append(workspace.document.settings.max_depth)
    assert depths == [3, 1, 3]


@pytest.mark.parametrize("path", [*built_in_by_id().values(), VERSION_1], ids=lambda one: one.stem)
def test_a_lesson_is_the_same_after_a_visit_to_the_editor(path):
    original, draft = load_lesson(path), Draft.load(path)
    copy, found = draft.lesson(), as_pupils_find_it(original)
    assert as_pupils_find_it(copy) == found
    assert (copy.title, copy.level, copy.is_built_in) == (original.title, original.level, False)
    assert copy.own_table == original.own_table
    for own, other in zip(copy.steps[1:], original.steps[1:], strict=True):
        assert (own.table is None, own.ask) == (other.table is None, other.ask)
    last = len(found) - 1
    assert as_pupils_find_it(draft.moved(last, 0).lesson()) == [found[last], *found[:last]]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_written_comes_back_from_the_file(seed, tmp_path):
    draw, path = random.Random(seed), tmp_path / "mine.leafwise-lesson"
    tables = [open_sample(name) for name in ("churn", "animals")]
    window = Workspace(HandRunner(), tables[0])

    def words():
        return "x" + "".join(draw.choices(AWKWARD, k=6)) + "x"

    draft = Draft(words(), draw.choice([None, *Level])).with_new_step(0, tables[0], text=words())
    for _ in range(25):
        place, other = (draw.randrange(len(draft.steps)) for _ in range(2))
        now, set_up = window.document, draft.steps[place].set_up
        changes = [deeper(now, draw.choice([1, 2, None])), hold_out(now, 0.3, seed).document]
        window.apply(Edit("Set up", draw.choice([now, *changes, *tables])))
        ask = form_values.new_ask(draw.choice([*ASK_KINDS]), window, set_up, {"text": words()})
        ask |= {"choices": ["1" + words(), "2" + words()]} if "choices" in ask else {}
        try:
            goals = {(goal := draw.choice([*GOALS])): form_values.new_goal(goal, window, set_up)}
        except InputError:
            goals = {}
        draft = draw.choice(
            [
                draft.with_new_step(place, window.document, text=words()),
                draft.with_keys(place, title=words(), then=words(), ask=ask, done_when=goals),
                draft.with_set_up(place, window.document),
                draft.moved(place, other),
                draft.without(place) if draft.steps[1:] else draft,
                draft.with_carrying_on(place, carries_on=bool(other)) if place else draft,
            ]
        )
    draft.save(path)
    lesson, again = load_lesson(path), Draft.load(path)
    assert as_pupils_find_it(lesson) == [saved(step.set_up) for step in draft.steps]
    assert (again.id, again.title, again.level) == (draft.id, draft.title, draft.level)
    assert [step.keys for step in again.steps] == [step.keys for step in draft.steps]
    assert carrying_on(again) == carrying_on(draft)


def test_any_text_gives_a_lesson_or_a_refusal(tmp_path):
    draw, path, outcomes = random.Random(1), tmp_path / "odd.toml", set()
    texts = [three_steps().text(), VERSION_1.read_text("utf-8")]
    values = ["0", "-1", "1e999", "nan", "true", "[]", "{}", "[[1]]", '""', '"\\u0000"', "12:00:00"]
    values += ['"carried:9"', '"sample:"', '"{"', "9" * 400, '["a", 1, {}]', '"carried:1"']
    for _ in range(300):
        text = draw.choice(texts)
        at = draw.choice([*re.finditer(r'(?<= = )("[^"]*"|\[[^]]*]|\w+)', text)])
        cut = draw.randrange(len(text))
        text = draw.choice(
            [
                *[text[: at.start()] + draw.choice(values) + text[at.end() :]] * 3,
                text[:cut] + draw.choice(AWKWARD) + text[cut + 1 :],
                text[:cut] + text[cut + draw.randrange(80) :],
            ]
        )
        path.write_text(text, "utf-8")
        for read in (load_lesson, lambda path: Draft.load(path).lesson()):
            try:
                outcomes.add(bool(read(path).steps))
            except InputError as error:
                assert re.match("“.+”(, step \\d+.*)?: .{10}", str(error), re.DOTALL)
                outcomes.add(False)
    assert outcomes == {True, False}


def test_a_table_rides_exactly_as_it_was_read(tmp_path):
    (tmp_path / "own.csv").write_text(
        "born;liking;height;code;pet\n03.02.2011;agree;1,50;007;cat\n"
        "25.12.2010;disagree;1,6;010;dog\n01.01.2012;strongly agree;-;007;dog\n",
        "utf-8",
    )
    own = open_named(str(tmp_path / "own.csv")).document
    own = add_computed(own, "tall", "height > 1.55").document
    signed = replace(own, notebook=Notebook("The teacher"))
    text = Draft().with_new_step(0, signed, text="Look.").text()
    back = lesson_from_text(text).document
    assert {one.kind for one in back.table.columns} == {"date", "ordered", "number", "category"}
    for one, other in zip(back.table.columns, own.table.columns, strict=True):
        assert (one.kind, one.role, one.declared) == (other.kind, other.role, other.declared)
        assert (one.texts(), one.extras) == (other.texts(), other.extras)
        assert one.origin.formula == other.origin.formula
    assert b"teacher" not in zlib.decompress(base64.b64decode(text.split("'''")[1]))


def test_tables_count_against_a_limit_of_their_own(monkeypatch, tmp_path):
    draft = Draft().with_new_step(0, open_sample("credit"), text="Look.")
    monkeypatch.setattr(lesson_file, "_MOST_WORDS", 500)
    assert len(draft.text()) > 5_000
    assert len(draft.lesson().document.table) == 1000
    with pytest.raises(InputError, match=r"could not be saved.*1 MB"):
        draft.with_keys(0, text="x" * 500).save(tmp_path / "long")
    text = draft.text()
    monkeypatch.setattr(carried, "_MOST_UNPACKED", 1_000)
    with pytest.raises(InputError, match="tables inside it are damaged"):
        lesson_from_text(text)
    monkeypatch.setattr(lesson_file, "_MOST_BYTES", 5_000)
    with pytest.raises(InputError, match=r"could not be saved.*50 MB"):
        draft.save(tmp_path / "large")
    assert not (tmp_path / "long").exists()


def test_an_unfinished_draft_is_kept_but_not_given_to_pupils(tmp_path):
    ask = {"kind": "choice", "text": "Which?", "choices": ["Only one"], "answer": 1}
    draft, path = three_steps().with_keys(1, ask=ask).with_keys(2, text=""), tmp_path / "mine.toml"
    draft.save(path)
    assert [step.keys for step in Draft.load(path).steps] == [step.keys for step in draft.steps]
    assert draft.flaw == first_trouble(draft) == (1, "It takes 2 to 8 choices, all different.")
    with pytest.raises(InputError, match="step 2: It takes 2 to 8"):
        load_lesson(path)


def test_a_rehearsal_is_on_the_steps_own_tree():
    draft = three_steps()
    for place in (0, 2):
        draft = draft.with_keys(place, text="{leaves}", ask={"kind": "label", "node": 5})
    first = rehearse(draft.steps[0])
    assert (first.figures, first.exercise.answer) == ("{leaves} → 3", "churn")
    assert first_trouble(draft) == (2, "The tree has no node 5.")
    check_slots("".join(f"{{{slot}}}" for slot in FIGURES))


def test_a_goal_that_is_taken_from_the_window_is_met_by_that_window():
    start = open_sample("churn")
    window, table = Workspace(HandRunner(), start), start.table
    for name in ("row", "cell", "settings", "forest"):
        with pytest.raises(InputError, match="first"):
            form_values.new_goal(name, window, start)
    edited = set_cell(deeper(start, None), 2, table.target.id, "churn").document
    forest = replace(start.forest, max_depth=2, trees=7)
    window.apply(Edit("Do it", replace(edited, forest=forest)))
    window.select(1)
    window.select_rows(table.row_ids[2:3])
    names = ("selected", "row", "cell", "settings", "forest")
    goals = {name: form_values.new_goal(name, window, start) for name in names}
    assert [form_values.worded(GOALS[name], goals[name]) for name in names if name != "row"] == [
        "#2",
        "“label” of row “C” becomes “churn”",
        "Max depth: none",
        "Trees: 7 and Max depth: 2",
    ]
    [step] = Draft().with_new_step(0, start, text="Do it.", done_when=goals).lesson().steps
    assert step.done_when.are_met(window, start)
    assert not step.done_when.are_met(Workspace(HandRunner(), start), start)


def test_typing_undoes_as_one_and_a_copy_is_another_lesson(tmp_path):
    desk = Desk(three_steps())
    desk.turn_to(2)
    for text in ("N", "No"):
        desk.change(desk.draft.with_keys(2, text=text), run="text")
    desk.change(desk.draft.without(2))
    assert (desk.place, desk.is_unsaved) == (1, True)
    desk.undo()
    assert (desk.place, desk.step.keys["text"]) == (2, "No")
    first = desk.draft.id
    desk.mark_saved(desk.draft, tmp_path / "a", desk.id_for(tmp_path / "a"))
    assert (desk.draft.id, desk.id_for(tmp_path / "a"), desk.is_unsaved) == (first, first, False)
    desk.mark_saved(desk.draft, tmp_path / "b", second := desk.id_for(tmp_path / "b"))
    desk.undo()
    assert (desk.step.keys["text"], desk.can_undo, desk.is_unsaved) == ("C", False, True)
    assert desk.draft.id == second != first


def test_save_follows_a_pupil_from_one_carried_table_to_the_next(tmp_path):
    lesson, file = three_steps().lesson(), ProjectFile.as_it_is(tmp_path / "mine.leafwise")
    pupil = Pupil(lesson, "A").at(2)
    pupil.workspace.mark_saved(pupil.workspace.document, file)
    assert pupil.at(3).workspace.file is file


def in_the_clear(text):
    inside = base64.b64decode(text.split("'''")[1])
    return text + zlib.decompress(inside).decode()


def test_a_file_holds_no_name_or_address_even_of_a_row_that_a_step_names(tmp_path):
    keys = {
        "text": "It is {row.Pupil Cx.label}.",
        "select_row": "Pupil Cx",
        "ask": {"kind": "lands", "row": "Pupil Cx"},
        "done_when": {"row": "Pupil Cx", "cell": ["Pupil Bx", "hours", "9"]},
    }
    draft = Draft("Mine").with_new_step(0, survey(), **keys)
    assert not re.search("Pupil|@school", in_the_clear(draft.text()))
    step = draft.lesson().steps[0]
    assert (step.text, step.ask.row, step.done_when.cell[0]) == ("It is {row.3.label}.", "3", "2")
    assert "@school" in in_the_clear(draft.text(is_whole=True))

    replace(draft, extra_columns=("name",)).save(tmp_path / "mine")
    again = in_the_clear(Draft.load(tmp_path / "mine").text())
    assert "Pupil Dx" in again and "@school" not in again


def test_a_column_that_any_step_uses_is_in_every_step_and_a_formulas_source_is_not():
    table = add_computed(survey(), "double", "hours * 2").document
    late = set_role(table, table.table.named("hours").id, Role.IGNORED).document
    draft = Draft("Mine").with_new_step(0, late, text="A")
    given = draft.lesson().document.table
    assert given.named("hours") is None and given.named("double").text(0) == "10"
    assert draft.with_new_step(1, table, text="B").lesson().document.table.named("hours")


def test_a_column_that_is_left_out_leaves_no_class_names_behind():
    table = survey()
    email = table.table.named("email").id
    table = set_role(table, email, Role.TARGET).document
    table = replace(table, settings=table.settings.changed(positive=table.classes[0]))
    draft = Draft().with_new_step(0, set_role(table, email, Role.IGNORED).document, text="Look.")
    assert ("Survey", "email") in draft.left_out
    assert b"school.example" not in saved(draft.lesson().document)


@pytest.mark.parametrize(
    ("choices", "right"),
    [
        (["new", "a", "b", "c"], 3),
        (["b", "c"], 1),
        (["b", "a", "c"], 1),
        (["a", "b, reworded", "c"], 2),
        (["a", "c"], 0),
        (["b", "a", "b", "c"], 0),
    ],
)
def test_the_right_choice_stays_right_as_lines_come_and_go(choices, right):
    ask = {"kind": "choice", "text": "Which?", "choices": ["a", "b", "c"], "answer": 2}
    window = Workspace(HandRunner(), open_sample("churn"))
    edited = form_values.with_value(ask, "choices", choices, window)
    assert edited == ask | {"choices": choices, "answer": right}

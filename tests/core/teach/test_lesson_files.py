import re
import tomllib
from datetime import date
from typing import get_args

import msgspec
import pytest

from core.document import cell_edits, cost_edits, forest_edits, tree_edits
from core.errors import InputError
from core.evaluate.sampling import hold_out
from core.evaluate.scores import held_out_scores
from core.fit import fit
from core.forest.forest import grow_forest
from core.forest.poll import Poll
from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from core.formats.tables.writing import csv_bytes
from core.places import ROOT
from core.teach.activities import LessonActivity, PracticeActivity
from core.teach.asking import Ask
from core.teach.exercise import Reply
from core.teach.goals import Goals
from core.teach.lesson_file import LessonStep, built_in, load_lesson
from core.teach.live_text import UNKNOWN, filled_in
from core.teach.schema import checked
from core.tree.methods import Method
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner

OPENING = 'title = "Mine"\ntable = "sample:churn"\n[[step]]\ntext = "Look."\n'


@pytest.fixture
def lesson_with(tmp_path):
    def loaded(second_step):
        path = tmp_path / "mine.toml"
        path.write_text(f'{OPENING}[[step]]\ntext = "Then."\n{second_step}\n', "utf-8")
        return load_lesson(path, controls=["tree", "grid"])

    return loaded


def activity_for(lesson):
    workspace = Workspace(HandRunner(), lesson.document)
    activity = LessonActivity(workspace, lesson)
    workspace.subscribe(lambda _: activity.follow())
    return activity


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ('txet = "a"', "“txet” is not a key"),
        ("title = 3", "title must be text"),
        ('title = "open', "not valid TOML"),
        ('point_at = "moon"', "“moon”"),
        ('then = "{root.colour}"', "must end in"),
        ('then = "{branch.n}"', "must start with"),
        ('table = "missing.csv"', "does not exist"),
        ('features = ["age"]', "no feature “age”"),
        ("settings = { max_depth = -1 }", "0 or more"),
        ("settings = { depth = 1 }", "no setting “depth”"),
        ('done_when = { cell = ["F"] }', "a row, a column and a value"),
        ('done_when = { selected = "root" }', "selected takes"),
        ("done_when = { selected = [] }", "selected takes"),
        ('ask = { kind = "essay" }', "“essay”"),
        ('ask = { kind = "label", tie_rule = "coin" }', "“coin”"),
        ('ask = { kind = "pooled", nodes = [2] }', "two nodes"),
        ('ask = { kind = "pooled", nodes = [2, "3"] }', "two nodes"),
        ('ask = { kind = "impurity", nodes = [2, 3] }', "The keys are kind and node"),
        ('ask = { kind = "impurity", node = true }', "node must be a whole number"),
        ('ask = "Why?"', "ask must be a table"),
        ('done_when = { kind = "label" }', "“kind” is not a key"),
        ("done_when = { pinned = 1 }", "pinned must be true or false"),
        ('ask = { answer = "a" }', "no text"),
        ('ask = { text = "a", answer = [] }', "empty"),
        ('ask = { text = "a", answer = " " }', "empty"),
    ],
)
def test_a_mistake_names_its_step(lesson_with, mistake, cause):
    with pytest.raises(InputError, match=f"“mine.toml”.* step 2.*{cause}"):
        lesson_with(mistake)


@pytest.mark.parametrize("shape", [LessonStep, Goals, *get_args(Ask)])
def test_every_key_has_a_message_for_a_value_of_the_wrong_type(shape):
    for key in shape.__struct_encode_fields__:
        with pytest.raises(InputError, match=f"^{key} (must be|takes) "):
            checked({key: date.min}, shape)


def test_a_control_is_checked_only_against_those_that_are_given(tmp_path):
    (tmp_path / "mine.toml").write_text(f'{OPENING}point_at = "moon"', "utf-8")
    assert load_lesson(tmp_path / "mine.toml").steps[0].point_at == "moon"


@pytest.mark.parametrize(
    ("version", "cause"),
    [(3, "version 3 lesson"), (0, "version 0 lesson"), ('"2"', "whole number")],
)
def test_an_unknown_version_is_refused_before_its_keys_are_read(tmp_path, version, cause):
    newer = "" if isinstance(version, str) else "novelty = 1"
    (tmp_path / "mine.toml").write_text(f"version = {version}\n{newer}\n{OPENING}", "utf-8")
    with pytest.raises(InputError, match=f"“mine.toml”: .*{cause}"):
        load_lesson(tmp_path / "mine.toml")


def test_a_version_1_lesson_opens_whole():
    path = ROOT / "tests" / "cases" / "version-1.toml"
    lesson, plain = load_lesson(path), tomllib.loads(path.read_text("utf-8"))
    assert (lesson.title, lesson.document.settings.max_depth) == ("Every key", 2)
    kept = msgspec.json.decode(msgspec.json.encode(lesson.steps))
    for step, written in zip(kept, plain["step"], strict=True):
        for key, value in written.items():
            own = {name: step[key][name] for name in value} if type(value) is dict else step[key]
            assert own == value
    activity, answers = activity_for(lesson), []
    while not activity.is_last:
        activity.move(1)
        answers.append(activity.exercise and activity.exercise.answer)
    assert answers == [
        None, "", "2", "(0.3333, 0.6667)", "stay", "none, 0.6667", "1", "1/3 = 0.3333",
        "4/9 = 0.4444", "4/15 = 0.2667", "visits ≤ 3", "#4", "3/98 = 0.0306",
    ]  # fmt: skip


def test_an_activity_knows_how_far_it_has_come(lesson_with):
    lesson = activity_for(lesson_with('title = "Second"'))
    practice = PracticeActivity(Workspace(HandRunner(), open_sample("churn")), 1)
    assert (lesson.place, practice.place) == (0, 0)
    for activity in (lesson, practice):
        activity.move(1)
    assert [
        (one.lesson_title, one.place, one.length, one.heading) for one in (lesson, practice)
    ] == [
        ("Mine", 1, 2, "Step 2 of 2"),
        ("Practice", 1, None, "Question 2"),
    ]


@pytest.mark.parametrize("path", built_in().values(), ids=lambda path: path.stem)
def test_every_step_of_a_built_in_lesson_can_be_put(path):
    activity = activity_for(load_lesson(path))
    for step in activity.lesson.steps:
        assert not activity.trouble and UNKNOWN not in activity.text
        if step.ask:
            activity.answer(activity.exercise.answer or "In my own words.")
            assert activity.is_answered and activity.verdict.is_right is not False
        if not activity.is_last:
            activity.move(1)


def test_a_step_knows_when_it_is_done(lesson_with):
    step = 'done_when = { cell = ["F", "label", "churn"] }\nthen = "Now {root.question}."'
    activity = activity_for(lesson_with(step))
    activity.move(1)
    assert not activity.is_done
    activity.workspace.attempt(cell_edits.set_cell, 5, 3, "churn")
    activity.workspace.undo()
    assert (activity.is_done, activity.closing_words) == (True, "Now late_payment ≤ 0.5.")


def test_a_step_can_set_one_method_and_wait_for_another(lesson_with):
    step = 'settings = { like = "rpart", cp = 0.1 }\ndone_when = { settings = { like = "j48" } }'
    activity = activity_for(lesson_with(step))
    activity.move(1)
    settings = activity.workspace.document.settings
    assert (settings.min_samples_leaf, settings.departures, activity.is_done) == (7, ["cp"], False)
    activity.workspace.attempt(tree_edits.change_setting, "like", Method.J48)
    assert activity.is_done


def test_a_step_can_ask_for_few_enough_mistakes(lesson_with):
    activity = activity_for(lesson_with("done_when = { leaves_at_most = 2, mistakes_at_most = 1 }"))
    activity.move(1)
    for depth, is_done in ((0, False), (1, True)):
        activity.workspace.attempt(tree_edits.change_setting, "max_depth", depth)
        assert activity.is_done == is_done


def test_a_step_can_ask_for_recall_and_waits_for_the_drag_to_end(lesson_with):
    step = 'table = "sample:credit"\ndone_when = { recall_at_least = 0.8 }\n'
    figures = "{cost} {majority_cost} {baseline_cost} {precision} {recall}"
    activity = activity_for(lesson_with(f'{step}then = "{figures}"'))
    activity.move(1)
    edit = cost_edits.type_cutoff(activity.workspace.document, "1/6")
    activity.workspace.preview(edit)
    assert not activity.is_done
    activity.workspace.apply(edit)
    assert activity.closing_words == "563 835 700 44% 84%"
    assert filled_in(figures, fit(open_sample("auto_mpg")), 0) == "… … … … …"


def test_a_step_can_ask_for_test_rows(lesson_with):
    activity = activity_for(lesson_with("done_when = { has_test_rows = true }"))
    activity.move(1)
    assert not activity.is_done
    activity.workspace.attempt(hold_out, 0.5, 1)
    assert activity.is_done


def test_a_question_about_a_node_that_is_gone_says_so(lesson_with):
    activity = activity_for(lesson_with('ask = { kind = "vector", node = 9 }'))
    activity.move(1)
    assert activity.trouble == "Step 2 of 2 cannot ask its question. The tree has no node 9."


def test_figures_come_from_the_live_tree():
    text = "{root.impurity}; {row.G.label}; {selected.counts}; {column.visits.weighted}; {9.n}"
    assert filled_in(text, fit(open_sample("churn")), 2) == (
        "4/9 = 0.4444; churn; (0, 3); 2/9 = 0.2222; …"
    )


def test_practice_hides_the_answer_from_a_wrong_attempt():
    workspace = Workspace(HandRunner(), open_sample("churn"))
    activity = PracticeActivity(workspace, 1)
    activity.answer("pass")
    assert workspace.veil.locked and not workspace.document.notebook.answers
    activity.answer("0.3 0.7")
    (answer,) = workspace.document.notebook.answers
    assert (answer.attempts, answer.is_right) == (("0.3 0.7",), False)
    assert workspace.veil == activity.exercise.veil and not answer.working


@pytest.mark.parametrize(
    "hostile",
    [
        f"features = {'[' * 5000}{']' * 5000}",
        f"title.{'a.' * 3000}b = 1",
        f"settings.max_depth.{'a.' * 3000}b = 1",
        f"title = {'9' * 5000}",
        f'then = "{{{"9" * 5000}.n}}"',
        f"# {'x' * 1_000_000}",
    ],
    ids=["lists", "keys", "setting", "digits", "slot", "size"],
)
def test_a_monstrous_lesson_is_refused_by_name(lesson_with, hostile):
    with pytest.raises(InputError, match=r"mine\.toml"):
        lesson_with(hostile)


@pytest.mark.parametrize("ending", ["csv", "leafwise"])
def test_two_tables_with_one_title_are_two_tables(tmp_path, ending):
    first = open_sample("churn")
    second = cell_edits.set_cell(first, 0, 1, "71").document
    for folder, document in (("a", first), ("b", second)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "data.csv").write_bytes(csv_bytes(document.table))
        save_project(document, tmp_path / folder / "data.leafwise")
    (tmp_path / "two.toml").write_text(
        f'title = "Two"\ntable = "a/data.{ending}"\n[[step]]\ntext = "A."\n'
        f'[[step]]\ntext = "B."\ntable = "b/data.{ending}"\n',
        "utf-8",
    )
    activity, visits = activity_for(load_lesson(tmp_path / "two.toml")), []
    for by in (1, -1, 1):
        activity.move(by)
        visits.append(activity.workspace.document.table.named("visits").text(0))
        assert activity.workspace.last_edit is None
    assert visits == ["71", "1", "71"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("forest = { trees = 0 }", "A forest has 1 to 1,000 trees"),
        ('forest = { max_depth = "deep" }', "max_depth must be a whole number or"),
        ("done_when = { forest = { depth = 2 } }", "“depth” is not a key here"),
        ("test_share = 30", "test_share must be a number from 0 to below 1"),
        ('select_row = "Z"', "There is no row “Z”"),
        ('then = "{line.trees}"', "must end in test_score"),
    ],
)
def test_a_mistake_about_the_forest_is_named(lesson_with, step, cause):
    with pytest.raises(InputError, match=f"step 2.*{cause}"):
        lesson_with(step)


def test_the_forest_lesson_tells_the_truth():
    activity = activity_for(load_lesson(built_in()["From a tree to a forest"]))
    workspace = activity.workspace

    def figures():
        assert activity.is_done
        return [*map(float, re.findall(r"\d+(?:\.\d+)?", activity.closing_words))]

    before = workspace.fit
    workspace.attempt(cell_edits.set_cell, 307, workspace.document.table.target.id, "good")
    changed = (before.predictions != workspace.fit.predictions)[before.document.is_test].sum()
    assert figures() == [changed]
    workspace.attempt(forest_edits.set_trees, 1)  # which is no change of the table's
    activity.move(2)
    workspace.undo()
    edited = Poll.of_row(grow_forest(workspace.document), 307).by_average.label
    workspace.undo()
    assert Poll.of_row(grow_forest(workspace.document), 307).by_average.label != edited
    by_tree, by_forest = figures()
    assert by_tree == changed > 3 * by_forest
    activity.move(1)
    workspace.attempt(forest_edits.set_trees, 100)
    trees, forest, tree = figures()
    assert trees == 100 and forest > tree
    activity.move(2)
    activity.answer("C")
    line, forest, tree = figures()
    assert line < forest < tree
    activity.move(1)
    activity.answer("B")
    forest, line = figures()
    assert forest < line < held_out_scores(workspace.fit).score
    activity.move(-3)
    assert workspace.document.is_test.sum() == 300


@pytest.mark.parametrize("path", built_in().values(), ids=lambda path: path.stem)
def test_nothing_that_a_lesson_has_said_answers_a_later_sum(path):
    activity, said = activity_for(load_lesson(path)), ""
    for step in activity.lesson.steps:
        said += f" {activity.text}"
        if exercise := activity.exercise:
            is_sum = exercise.reply is Reply.TYPED
            for figure in re.findall(r"\d[\d./]*\d", exercise.answer) if is_sum else ():
                assert not re.search(rf"(?<![\d./]){re.escape(figure)}(?![\d/])", said), step.title
            activity.answer(exercise.answer or "In my own words.")
            said += f" {exercise.text} {exercise.worked_answer}"
        said += f" {filled_in(step.then, activity.workspace.fitter.shown, 0)}"
        activity.move(1)


def test_the_lessons_run_in_two_tracks_and_name_no_key_themselves():
    lessons = [*map(load_lesson, built_in().values())]
    assert [lesson.track for lesson in lessons] == ["school"] * 4 + ["university"] * 6
    for path in built_in().values():
        assert not re.search(r"\b(Ctrl|Cmd|Alt|Shift|Enter|Esc|F\d)\b", path.read_text("utf-8"))

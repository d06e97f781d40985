"""How long Cancel may take: each job's longest gap between checks of its `Progress`."""

import os
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from core.document import cell_edits, computed
from core.document.document import Document
from core.document.records import ForestSettings
from core.errors import InputError
from core.evaluate import best, curves, forests, importance
from core.evaluate.stability import stability
from core.explain import by_hand
from core.explain.changes import Difference
from core.explain.figure import FigureOptions
from core.explain.flips import flips
from core.explain.nearest_change import nearest_change
from core.explain.plot_choice import PlotChoice, PlotKind
from core.explain.trace import case_of, typed_values
from core.explain.why_different import why_different
from core.fit import fit
from core.forest import poll
from core.forest.forest import grow_forest
from core.forest.line import fit_line
from core.forest.recipe import Recipe
from core.formats.opening import open_named
from core.formats.project.writing import save_project
from core.formats.scripts.programs import PROGRAMS
from core.formats.tables.clipboard import copied_text
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import Source, preview
from core.formats.tables.writing import csv_bytes
from core.formats.tree_text import TEXT_FORMATS
from core.marks.gallery import galleries
from core.marks.marking import mark_folder
from core.progress import Cancelled, Progress
from core.table.columns import CategoryColumn, DateColumn, Role
from core.table.finding import rows_found
from core.table.table import Table
from core.teach import journal, practice
from core.teach.authoring.draft import Draft
from core.teach.authoring.rehearsal import first_trouble
from core.teach.hand_in import HandIn
from core.teach.lesson_file import load_lesson
from core.teach.worksheet import worksheet
from core.tree.candidates import Candidates
from core.tree.pins import Pin
from gui import app
from gui.export import papers
from gui.export.tree_picture import TreeSubject
from gui.journal.handing_in import save_hand_in
from gui.plot_figures.subjects import PlotOfKind
from tests.benchmarks.measuring import data, report
from tests.benchmarks.processes import FOLDER
from tests.pupils import saved
from tests.tables import document_of

PATIENCE = float(os.environ.get("PATIENCE", 3))  # seconds, after which a job is cancelled


class Watched(Progress):
    """In processor time, so that other programs do not count."""

    def __init__(self):
        super().__init__()
        self.longest, self.start = 0.0, time.process_time()
        self.last = self.start

    def check(self):
        now = time.process_time()
        self.longest, self.last = max(self.longest, now - self.last), now
        if now - self.start > PATIENCE:
            raise Cancelled


def longest_gap(work):
    watched = Watched()
    with suppress(Cancelled, InputError):
        watched.run(work)
    with suppress(Cancelled):
        watched.check()
    return watched.longest


def many_categories(**settings):
    draw = np.random.default_rng(0)
    columns = {name: [f"{name}{code}" for code in draw.permutation(6_000) % 2_000] for name in "ab"}
    return document_of(
        columns | {"y": [f"class {one}" for one in draw.integers(3, size=6_000)]}, **settings
    )


def dates_and_towns():
    draw, rows = np.random.default_rng(0), 100_000
    seconds = np.datetime64("2000-01-01") + draw.integers(10**9, size=rows).astype("m8[s]")
    columns = [
        DateColumn.of(0, "when", seconds.astype(str).tolist()),
        CategoryColumn.of(1, "town", [f"town {one}" for one in draw.integers(2_000, size=rows)]),
        CategoryColumn.of(2, "y", [f"class {one}" for one in draw.integers(50, size=rows)]),
    ]
    return Document("Towns", Table.of([*columns[:2], columns[2].headed(role=Role.TARGET)]))


def chain():
    columns = {"x": list(range(2_000)), "z": [0, 1, 2, 3, 4] * 400, "y": ["a", "b"] * 1_000}
    return document_of(columns, max_depth=None)


TABLES = {
    "100,000×20, no depth limit": lambda: data(100_000, 20).having(max_depth=None),
    "2,000 categories": many_categories,
    "50 classes, depth 8": lambda: data(10_000, 10, classes=50).having(max_depth=8),
    "a deep chain": chain,
    "100,000 dates, 2,000 towns": dates_and_towns,
    "2,000 branches": partial(many_categories, multiway=True),
}


def jobs(document):
    """By name, what gives the work of each job that the window can start."""
    document = replace(document, forest=ForestSettings(trees=10))
    grown = cache(partial(fit, document))
    forest = cache(partial(grow_forest, document))
    table, folder = document.table, Path(FOLDER, "class")
    rows = np.arange(len(table))

    def fresh():  # with none of the questions that an earlier job worded
        tree = replace(grown().tree, known_questions={})
        return replace(grown(), tree=tree, unpruned=tree)

    def on_fit(work):
        return lambda: partial(work, fresh())

    def on_forest(work):
        return lambda: partial(work, forest())

    @cache
    def other():
        return fit(cell_edits.delete_rows(document, rows[::3]).document)

    def opening(name, write):
        write(path := Path(FOLDER, name))
        return lambda progress: open_named(str(path), progress=progress)

    def pinned():
        pins = (Pin((), grown().tree.question(0)),)
        return replace(document, pins=pins, settings=replace(document.settings, by_hand=True))

    @cache
    def handed_in():
        for name in ("One", "Two"):
            notebook = replace(document.notebook, student=name, id=name)
            saved(replace(pinned(), notebook=notebook), folder / f"{name}.pdf")
        return folder

    def hand_in():
        entry = journal.attempt_for(fresh(), Progress(), with_test=True)
        own = replace(document, notebook=replace(document.notebook, entries=(entry,)))
        return partial(save_hand_in, HandIn(own, fresh()), Path(FOLDER, "work.pdf"), "a4")

    def sheet(own, progress):
        papers.save_worksheet(worksheet(own, 1, 1, progress), Path(FOLDER, "w.pdf"), "a4", progress)

    def nearest(own, _):
        nearest_change(own.tree, case_of(table, typed_values(table, len(table) // 2)))

    def draft():
        return Draft("Mine").with_new_step(0, document, text="It has {leaves} leaves.")

    def saved_draft():
        draft().save(path := Path(FOLDER, "mine.leafwise-lesson"))
        return path

    def first_rows():
        (path := Path(FOLDER, "t.csv")).write_bytes(csv_bytes(table))
        return partial(preview, Source.from_path(path), ImportOptions())

    def compare():
        entries = (journal.entry_for(own, Progress()) for own in (other(), fresh()))
        return partial(journal.compared, *entries)

    everything = [(column.texts, np.ones(len(rows), np.bool_)) for column in table.columns]
    found = {
        "first rows": first_rows,
        "copy": lambda: partial(copied_text, everything, rows),
        "open a forest's tree": lambda: partial(Recipe.of(document).opened, document, 0),
        "compare two entries": compare,
        "save a lesson": lambda: partial(draft().save, Path(FOLDER, "other.leafwise-lesson")),
        "open a lesson": lambda: partial(load_lesson, saved_draft()),
        "rehearse a lesson": lambda: partial(first_trouble, draft()),
        "open a CSV": lambda: opening("t.csv", lambda path: path.write_bytes(csv_bytes(table))),
        "open a project": lambda: opening("t.leafwise", partial(save_project, document)),
        "save a project": lambda: partial(save_project, document, Path(FOLDER, "u.leafwise")),
        "save a CSV": lambda: partial(csv_bytes, table, {}),
        "find": lambda: partial(rows_found, table, "17"),
        "add a formula": lambda: (
            lambda _: computed.add_computed(document, "new", f"isblank({table.features[0].name})")
        ),
        "fit, and what changed": lambda: partial(
            lambda was, own: Difference(was, fit(document, own)), other()
        ),
        "why different": lambda: partial(why_different, other(), fresh()),
        "candidates": on_fit(lambda own, progress: Candidates(own.tree, 0, progress)[0]),
        "which row": on_fit(lambda own, progress: flips(own, 0, progress)),
        "smallest change": on_fit(nearest),
        "hint": on_fit(lambda own, progress: by_hand.hint(own.tree, 0, progress)),
        "next split": lambda: partial(by_hand.next_split, fit(pinned())),
        "stability": on_fit(stability),
        "shuffling": on_fit(importance.shuffled_in_tree),
        "best possible tree": lambda: (
            lambda own: best.best_tree(best.greedy_tree(document, 4, own), progress=own)
        ),
        "forest": lambda: partial(grow_forest, document),
        "forest's curve": on_forest(forests.forest_curve),
        "forest's shuffling": on_forest(importance.shuffled_in_forest),
        "forest's disputes": on_forest(poll.most_disputed),
        "forest's disagreement": on_forest(
            lambda own, progress: poll.next_disagreement(own, None, progress)
        ),
        "straight line": lambda: partial(fit_line, document),
        "keep in the journal": on_fit(journal.entry_for),
        "hand in": hand_in,
        "mark": lambda: partial(mark_folder, handed_in()),
        "the class's trees": lambda: partial(galleries, mark_folder(handed_in(), Progress())),
        "worksheet": on_fit(sheet),
        "picture": on_fit(
            lambda own, progress: TreeSubject(own).picture(FigureOptions(), progress)
        ),
    }
    for name, curve in curves.CURVES.items():
        found[f"curve by {name}"] = on_fit(curve)
    for turn, name in enumerate(practice.KINDS):
        found[f"practice: {name}"] = on_fit(
            lambda own, _, turn=turn: practice.next_exercise(own, turn, 1)
        )
    for suffix, form in TEXT_FORMATS.items():
        found[f"export {suffix}"] = on_fit(lambda own, _, form=form: form.write(own))
    for name, program in PROGRAMS.items():
        found[f"script for {name}"] = on_fit(lambda own, _, one=program: one.script(own, "t.csv"))
    for kind in PlotKind:
        found[f"plot: {kind.value}"] = lambda kind=kind: (
            PlotOfKind(fresh(), PlotChoice(kind)).prepare
        )
    return found


def cancel():
    """The longest wait for Cancel, which should be under 300 ms, in the five worst jobs"""
    app.application()
    for name, document in TABLES.items():
        gaps = {job: longest_gap(make()) for job, make in jobs(document()).items()}
        for job in sorted(gaps, key=gaps.get, reverse=True)[:5]:
            report(f"{name}: {job}", gaps[job])

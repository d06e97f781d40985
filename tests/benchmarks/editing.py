"""From an edit that changes the first question, to the end of the repaint."""

import gc
import itertools
import statistics
import time

from PySide6.QtWidgets import QApplication

from core.document.cell_edits import set_cell
from core.fit import fit
from tests.benchmarks.measuring import data, peer_picture, peer_tree, report, seconds
from tests.benchmarks.window import Paints, at_the_window

PAUSE = 0.05  # after the window has come to rest, so that no edit rides on the one before


def root_column(its_fit):
    return its_fit.tree.question(0).column


def relabellings(document, how_many=3):
    """Pairs of a row and a label. Each changes the root's column, and the next changes it back."""
    target, first, found = document.table.target, root_column(fit(document)), []
    for row in range(document.table.row_ids.size):
        own = target.text(row)
        other = next(text for text in map(target.text, itertools.count(row)) if text != own)
        if root_column(fit(set_cell(document, row, target.id, other).document)) != first:
            found += [(row, other), (row, own)]
        if len(found) == 2 * how_many:
            break
    return found


def edit_times(user, turns):
    workspace, model = user.workspace, user.grid.model()
    views = (user.grid, user.canvas, user.find("probabilityChart"), user.find("candidateTable"))
    paints, times = [Paints(one) for one in views], []
    for row, label in itertools.islice(
        itertools.cycle(relabellings(workspace.document, turns // 2)), turns
    ):
        cell = model.index(row, user.place("y"))
        user.grid.scrollTo(cell)
        user.come_to_rest()
        time.sleep(PAUSE)
        counts, before = [one.count for one in paints], root_column(workspace.fit)
        start = time.perf_counter()
        model.setData(cell, label)
        while workspace.jobs.running:
            time.sleep(0.0002)
            QApplication.processEvents()
        for _ in range(5):  # a layout pass may come first
            QApplication.processEvents()
            if has_painted := all(one.count > n for one, n in zip(paints, counts, strict=True)):
                break
        times.append(time.perf_counter() - start)
        assert has_painted
        assert root_column(workspace.fit) != before
    return times


def report_edits(name, document, peer=None, turns=12):
    with at_the_window(document) as user:
        times = edit_times(user, turns)
    if peer:
        peer()  # its imports are not timed
    worst = statistics.quantiles(times, n=10, method="inclusive")[-1]
    report(
        f"{name} (worst tenth {worst * 1000:,.0f} ms)",
        statistics.median(times),
        peer and seconds(peer, budget=2),
    )
    gc.collect()  # the peer's litter, which would otherwise be swept up during our next turn


def edits():
    """A relabelling that changes the first question, with Splits open; beside fit and plot_tree"""
    for size in ((150, 4), (10_000, 10), (100_000, 20)):
        table = data(*size, tied=True)
        report_edits(
            "{:,}×{}".format(*size),
            table.document,
            lambda table=table: peer_picture(peer_tree(table, "gini", 3)),
            turns=40,
        )
    for name, document in (
        ("10,000×10, no depth limit", data(10_000, 10, tied=True).having(max_depth=None)),
        ("10,000×10, regression", data(10_000, 10, classes=0, tied=True).document),
        ("10,000×10, blanks", data(10_000, 10, blanks=0.1, tied=True).document),
        ("10,000×10, 20 classes", data(10_000, 10, classes=20, tied=True).document),
        ("10,000×10 of 40 categories", data(10_000, 10, categories=40, tied=True).document),
        ("1,000×500", data(1_000, 500, tied=True).document),
        ("1,000,000×10", data(1_000_000, 10, tied=True).document),
    ):
        report_edits(name, document)

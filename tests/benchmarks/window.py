"""The real window at 1366×768. Each time runs from the input to the end of the repaint."""

import itertools
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.document import cell_edits
from core.evaluate.sampling import hold_out
from core.explain.rows import Sort
from core.fit import fit
from core.formats.project.file import ProjectFile
from core.formats.samples import open_sample
from core.formats.tables.writing import csv_bytes
from core.teach.practice import KINDS
from gui import app
from gui.export import images
from gui.export.tree_picture import tree_picture
from tests.benchmarks.measuring import data, peer_picture, peer_tree, report, seconds
from tests.gui.user import LEFT, User
from tests.tables import document_of


@contextmanager
def at_the_window(document):
    app.application()
    app.prepare_for_speed()
    user = User(app.new_window(document))
    yield user
    user.workspace.mark_saved(user.workspace.document, ProjectFile(Path(), None))
    user.window.close()
    QApplication.processEvents()


def repainted(user, act, prepare=lambda: None):
    def rested():
        prepare()
        user.settle()
        user.canvas.glide.stop()
        user.settle()
        return ()

    def run():
        act()
        while user.workspace.jobs.running:
            QApplication.processEvents()
            time.sleep(0.0002)
        QApplication.processEvents()
        QApplication.processEvents()  # the layout pass posts the paint

    return seconds(run, rested)


def editing(user):
    """Alternately a number and a label, which is the mix that a class makes."""
    model, turns = user.grid.model(), itertools.count()
    target = user.workspace.document.table.target

    def edit():
        turn = next(turns)
        if turn % 2:
            model.setData(model.index(turn % 20, 0), f"0.{turn}")
        else:
            index = model.index(turn % 20, user.place("y"))
            model.setData(
                index,
                target.text(next(r for r in itertools.count() if target.text(r) != index.data())),
            )

    return edit


def drags():
    """One frame of a drag at 10,000×10 (30 frames a second is 33 ms)"""
    with at_the_window(data(10_000, 10).document) as user:
        for tab, name in (("Splits", "thresholdPlot"), ("Regions", "regionPlot")):
            user.tab(tab)
            plot = user.find(name)
            middle = plot.area.center().toPoint()
            stops = (middle + QPoint(5 + turn % 40, turn % 7) for turn in itertools.count())
            QTest.mousePress(plot.viewport(), LEFT, pos=middle)
            report(
                name,
                repainted(
                    user,
                    lambda plot=plot, stops=stops: QTest.mouseMove(plot.viewport(), next(stops)),
                ),
            )
            assert user.workspace.previewed
            QTest.mouseRelease(plot.viewport(), LEFT, pos=middle)


class Paints(QObject):
    """Counts the paint events of a widget, or of its viewport if it has one."""

    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        (widget.viewport() if hasattr(widget, "viewport") else widget).installEventFilter(self)

    def eventFilter(self, watched, event):  # noqa: N802
        self.count += event.type() == QEvent.Type.Paint
        return False


def cutoff():
    """One frame of a drag of the cut-off at 100,000×20, 30% held out (30 a second is 33 ms)"""
    for name, depth in (("Depth 3", 3), ("Depth 8", 8), ("No depth limit", None)):
        document = hold_out(data(100_000, 20).having(max_depth=depth), 0.3, 1).document
        with at_the_window(document) as user:
            user.tab("Test", "Costs")
            report(f"{name}, {len(user.workspace.fit.tree.leaves):,} leaves", cutoff_frame(user))


def cutoff_frame(user):
    """From side to side, so that most labels flip in every frame."""
    plot = user.find("cutoffPlot").viewport()
    stops = itertools.cycle([user.plot_point("cutoffPlot", at) for at in (0.12, 0.87)])
    paints = [Paints(user.find(name)) for name in ("cutoffPlot", "rocPlot", "confusionMatrix")]
    leaves = [node for node, own in user.canvas.drawing.placed.items() if own.content.is_leaf]
    if (user.workspace.fit.tree.decisions.shares[leaves] < 0.86).any():
        paints.append(Paints(user.canvas))  # of a folded tree, no leaf on show need flip

    def frame():
        before = [one.count for one in paints]
        QTest.mouseMove(plot, next(stops))
        QApplication.processEvents()
        assert all(one.count > count for one, count in zip(paints, before, strict=True))

    QTest.mousePress(plot, LEFT, pos=user.plot_point("cutoffPlot", 0.5))
    QTest.mouseMove(plot, next(stops))
    taken = repainted(user, frame)
    QTest.mouseRelease(plot, LEFT)
    return taken


def forest_tab():
    """The Forest tab, with 100 trees and 30% held out"""
    with at_the_window(hold_out(open_sample("penguins"), 0.3, 1).document) as user:
        user.tab("Forest")
        report("Penguins: an edit, to three plots and the gallery", forest_edit(user))
        report("Penguins: one frame of a drag of the slider", slider_frame(user))
    for size in ((10_000, 10), (100_000, 20)):
        with at_the_window(hold_out(data(*size).document, 0.3, 1).document) as user:
            name = "{:,}×{}".format(*size)
            for what, act in {
                "opening the tab": user.window.commands.runner("showForest"),
                "a row selected": partial(
                    user.workspace.select_rows, user.workspace.document.table.row_ids[:1]
                ),
                "an edit": editing(user),
            }.items():
                report(f"{name}: longest stall after {what}", longest_stall(user, act))
            report(f"{name}: one frame of a drag of the slider", slider_frame(user))


def forest_edit(user):
    workspace, turns = user.workspace, itertools.count()
    plots = [user.find(name) for name in ("oneTreePlot", "forestPlot", "linePlot")]
    paints = [Paints(one) for one in (*plots, user.find("galleryTrees"))]
    row, column = int(workspace.document.is_training.argmax()), plots[0].plane.x.id

    def edit():
        fields, before = [one.field for one in plots[1:]], [one.count for one in paints]
        workspace.attempt(cell_edits.move_point, row, {column: str(182 + next(turns) % 40)})
        while workspace.jobs.running:
            before[1] = before[1] if plots[1].field is not fields[0] else paints[1].count
            QApplication.processEvents()
            time.sleep(0.0002)
        QApplication.processEvents()
        assert all(one.field not in (None, *fields) for one in plots[1:])
        assert all(one.count > count for one, count in zip(paints, before, strict=True))

    return repainted(user, edit)


def slider_frame(user):
    """Until the window is free again. The plots follow as their work ends."""
    slider = user.find("forestTrees")
    stops = itertools.cycle([slider.value() - 2, slider.value() - 1, slider.value() - 3])

    def frame():
        slider.setSliderPosition(next(stops))
        QApplication.processEvents()

    slider.setSliderDown(True)
    taken = seconds(frame)
    slider.setSliderDown(False)
    user.settle()
    return taken


def touches():
    """Small actions at 100,000×20"""
    with at_the_window(data(100_000, 20).document) as user:
        canvas, grid, turns = user.canvas, user.grid, itertools.count()

        for name, act in {
            "Click a node": lambda: QTest.mouseClick(
                canvas.viewport(), LEFT, pos=user.node_point(next(turns) % 15 + 1)
            ),
            "Click a row": lambda: grid.setCurrentIndex(grid.model().index(next(turns) % 15, 0)),
            "Scroll the table": lambda: grid.verticalScrollBar().setValue(next(turns) * 97),
            "Sort the table": lambda: grid.sort_by(Sort(next(turns) % 20)),
            "Pan": lambda: canvas.pan_by(QPointF(next(turns) % 2 * 8 - 4, 0)),
            "Zoom": lambda: canvas.zoom_by((1.1, 1 / 1.1)[next(turns) % 2]),
        }.items():
            report(name, repainted(user, act))
        report("Undo", repainted(user, user.workspace.undo, editing(user)))
        user.workspace.select(0)
        user.click("allCandidates")
        bar = user.find("candidateTable").verticalScrollBar()
        report(
            f"Scroll {bar.maximum() // 1000:,} thousand candidates",
            repainted(user, lambda: bar.setValue(next(turns) * 3)),
        )


def longest_stall(user, act, at_least=0.4):
    ticks = [time.perf_counter()]
    timer = QTimer(interval=2, timeout=lambda: ticks.append(time.perf_counter()))
    timer.start()
    act()
    user.wait_until(
        lambda: not user.workspace.jobs.running and ticks[-1] - ticks[0] > at_least, 600
    )
    timer.stop()
    return max(after - before for before, after in itertools.pairwise(ticks))


def stalls():
    """The event loop's longest stall on a chain 2,000 deep, and then at 100,000×20"""
    chain_stalls()
    large_table_stalls()


def chain_stalls():
    columns = {"x": range(2001), "y": ["ab"[row % 2] for row in range(2001)]}
    with at_the_window(document_of(columns, max_depth=None)) as user:
        workspace, command = user.workspace, user.window.commands.runner
        user.come_to_rest()
        for node in (len(workspace.fit.tree) - 1, 2_000, 0):
            select = partial(workspace.select, node)
            report(f"Chain: selecting node {node + 1:,}", longest_stall(user, select))
        report("Chain: Export", longest_stall(user, command("export")))
        user.find("exportDialog").reject()
        report("Chain: starting to practise", longest_stall(user, command("practise")))
        questions = [longest_stall(user, command("nextStep"), 0.1) for _ in KINDS]
        report("Chain: the slowest kind of practice question", max(questions))


def large_table_stalls():
    table, folder = data(100_000, 20), Path(tempfile.mkdtemp())
    (folder / "big.csv").write_bytes(csv_bytes(table.document.table))
    with at_the_window(data(150, 4).document) as user:
        window, workspace = user.window, user.workspace

        def save():
            workspace.mark_saved(workspace.document, ProjectFile(folder / "big.leafwise", None))
            window.files.save()

        def copy_all():
            user.grid.selectAll()
            window.commands.runner("copy")()

        for name, act in {
            "Opening a CSV": partial(window.files.open, folder / "big.csv"),
            "Deleting a row": lambda: workspace.attempt(
                cell_edits.delete_rows, workspace.document.table.row_ids[:1]
            ),
            "Adding a row": window.commands.runner("addRow"),
            "Copying every cell": copy_all,
            "Pasting them back": window.commands.runner("paste"),
            "Undoing that": workspace.undo,
            "Saving the project": save,
            "Opening the project": partial(window.files.open, folder / "big.leafwise"),
            "Regions": window.commands.runner("show:regionsPanel"),
            "Scores": window.commands.runner("showTest"),
            "Holding out": lambda: user.find("holdOut").setCurrentIndex(2),
            "No depth limit": lambda: user.find("depthChoice").setCurrentText("No limit"),
            "Tree size": window.commands.runner("show:treeSizePage"),
            "Pruning alpha": lambda: user.find("curveSetting").setCurrentText("Pruning alpha"),
            "Stability": window.commands.runner("show:stabilityPage"),
            "The rules": window.commands.runner("show:rulesPage"),
        }.items():
            report(name, longest_stall(user, act))


def image():
    """A depth-3 tree as a PNG at 2×, beside plot_tree at 200 dpi"""
    app.application()
    table, path = data(10_000, 10), Path(tempfile.mkdtemp()) / "tree.png"
    ours, theirs = fit(table.document), peer_tree(table, "gini", 3)
    report(
        "10,000×10",
        seconds(lambda: images.save(tree_picture(ours), path)),
        seconds(lambda: peer_picture(theirs, path)),
    )

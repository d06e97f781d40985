"""Mixed actions in a seeded order. After each, the window must equal a fresh fit."""

import os
import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QSlider,
    QTableView,
    QToolButton,
    QWidget,
)

from core.document import tree_edits
from core.errors import InputError
from core.evaluate.forests import forest_curve, held_out_score
from core.evaluate.outcomes import LeafTally
from core.explain import node as about
from core.explain import plain, summary
from core.explain.cards import Part
from core.explain.forest_scores import forest_status
from core.explain.outcomes import compared
from core.explain.veil import Veil
from core.fit import fit
from core.forest.forest import grow_forest
from core.forest.recipe import Recipe
from core.formats.samples import open_sample, samples
from core.progress import Progress
from core.teach.lesson_file import built_in
from core.tree.candidates import Candidates
from gui.asking.card import AskCard
from gui.plot import Plot
from tests.gui.user import CTRL, LEFT, NONE, SHIFT, Key
from tests.tables import diary, document_from, random_method, smooth_data

STEPS, WALKS = (
    int(os.environ.get(f"LEAFWISE_{name}", usual))
    for name, usual in (("WALK_STEPS", 150), ("WALKS", 2))
)
ENTRIES = [
    "",
    "0",
    "1",
    "2.5",
    "-7",
    "1e300",
    "1,5",
    "?",
    "a",
    "b",
    "yes",
    "churn",
    "Often",
    "2024-02-28",
    "28.02.2024 12:30",
    "00:15",
    "<b>&",
    "é" * 90,
]
# These leave the window, or wait in a system dialog.
NOT_WALKED = {
    "close",
    "quit",
    "open",
    "openLesson",
    "tryLesson",
    "save",
    "saveAs",
    "saveCsv",
    "savePredictions",
    "handIn",
    "present",
}


class Walker:
    def __init__(self, user, seed):
        self.user = user
        self.window = user.window
        self.workspace = user.workspace
        self.draw = random.Random(seed)

    def visible(self, kind, within=None):
        return [
            one
            for one in (within or self.window).findChildren(kind)
            if one.isVisible() and one.isEnabled()
        ]

    def point_in(self, widget):
        return QPoint(
            self.draw.randrange(max(widget.width(), 1)),
            self.draw.randrange(max(widget.height(), 1)),
        )

    def click_a_cell(self, view=None):
        view = view or self.draw.choice(self.visible(QTableView) or [self.user.grid])
        view.setFocus()
        QTest.mouseClick(
            view.viewport(),
            LEFT,
            self.draw.choice([NONE, NONE, CTRL, SHIFT]),
            self.point_in(view.viewport()),
        )

    def type_in_the_grid(self):
        self.click_a_cell(self.user.grid)
        if self.user.grid.hasFocus():
            self.user.type(self.draw.choice(ENTRIES))
            QTest.keyClick(
                QApplication.focusWidget(), self.draw.choice([Key.Key_Return, Key.Key_Tab])
            )

    def paste(self):
        lines = (
            "\t".join(self.draw.choices(ENTRIES[:5], k=self.draw.randint(1, 3)))
            for _ in range(self.draw.randint(1, 4))
        )
        QApplication.clipboard().setText("\n".join(lines))
        self.click_a_cell(self.user.grid)
        self.window.commands["paste"].trigger()

    def run_a_command(self):
        names = [
            name
            for name in self.window.commands.commands
            if name not in NOT_WALKED
            and not name.startswith(
                ("sample:", "new", "toggle", "hide", "lesson:", "theme:", "text:")
            )
        ]
        self.window.commands[self.draw.choice(names)].trigger()

    def change_a_column(self):
        if self.user.headings():
            self.user.grid.column_header.open_menu(self.draw.randrange(len(self.user.headings())))
            self.draw.choice(
                [one for one in QApplication.activePopupWidget().actions() if one.text()]
            ).trigger()

    def press_a_button(self):
        buttons = [
            one
            for one in self.visible(QToolButton)
            if not one.objectName().endswith("Menu")
            and one.objectName() not in ("presentButton", "saveRules", "handInButton", "cancel")
        ]
        self.draw.choice(buttons).click()

    def make_a_choice(self):
        box = self.draw.choice([one for one in self.visible(QComboBox) if one.count()])
        box.setCurrentIndex(self.draw.randrange(box.count()))

    def change_the_method(self):
        """Or a limit, and then ask why the tree changed."""
        self.window.commands[self.draw.choice(["growLike", "growLike", "limits"])].trigger()
        if popup := QApplication.activePopupWidget():
            controls = popup.findChildren(QAbstractButton) + popup.findChildren(QComboBox)
            control = self.draw.choice([one for one in controls if one.isVisible()])
            if isinstance(control, QComboBox):
                control.setCurrentIndex(self.draw.randrange(control.count()))
            else:
                control.click()
            popup.close()
        self.user.wait_until(lambda: not self.workspace.is_stale)
        self.window.commands["whyDifferent"].trigger()
        self.user.settle()

    def click_a_node(self):
        # A canvas on another tab cannot be clicked, and has not caught up with the tree.
        if self.user.canvas.isVisible() and (drawing := self.user.canvas.drawing):
            number = self.draw.choice(list(drawing.placed)) + 1
            QTest.mouseClick(
                self.user.canvas.viewport(),
                LEFT,
                self.draw.choice([NONE, NONE, CTRL]),
                self.user.node_point(number),
            )

    def ask_a_question(self):
        """It may leave the card open, for the next action to land on."""
        self.click_a_node()
        self.window.commands["askQuestion"].trigger()
        cards = self.window.findChildren(AskCard)
        for _ in range(self.draw.randrange(5)):
            if not (controls := [one for card in cards for one in self.visible(QWidget, card)]):
                return
            control = self.draw.choice(controls)
            if isinstance(control, QComboBox):
                control.setCurrentIndex(self.draw.randrange(control.count()))
            elif isinstance(control, QLineEdit):
                control.setFocus()
                control.selectAll()
                self.user.type(self.draw.choice(ENTRIES))
            else:
                QTest.mouseClick(control, LEFT, pos=self.point_in(control))
            QApplication.processEvents()
        if cards and cards[0].isVisible() and self.draw.random() < 0.7:
            cards[0].grab()
            QTest.keyClick(cards[0], Key.Key_Return)

    def build_by_hand(self):
        """Turn to growing by hand, or press one of the buttons that it puts by the nodes."""
        canvas = self.user.canvas
        if not self.workspace.document.settings.by_hand:
            self.workspace.attempt(tree_edits.change_setting, "by_hand", True)
        elif canvas.isVisible() and (offers := [*canvas._offers.values()]):
            point = canvas.mapFromScene(self.draw.choice(offers).bounds().center())
            QTest.mouseClick(canvas.viewport(), LEFT, pos=point)

    def choose_a_label(self):
        self.click_a_node()
        self.user.canvas.labels_wanted.emit()
        menu = QApplication.activePopupWidget()
        if menu and (labels := [one for one in menu.actions() if one.text()]):
            self.draw.choice(labels).trigger()

    def turn_a_page(self):
        pages = [name for name in self.window.commands.commands if name.startswith("show")]
        self.window.commands[self.draw.choice([*pages, *["showTree"] * 8])].trigger()

    def drag_in_a_plot(self):
        if plots := self.visible(Plot):
            viewport = self.draw.choice(plots[:1] * 3 + plots).viewport()
            QTest.mousePress(viewport, LEFT, pos=self.point_in(viewport))
            for _ in range(2):
                QTest.mouseMove(viewport, self.point_in(viewport))
            QTest.mouseRelease(viewport, LEFT, pos=self.point_in(viewport))

    def change_a_cost(self):
        self.window.commands["show:costsPage"].trigger()
        QApplication.processEvents()
        names = ("falseNegativeCost", "falsePositiveCost", "costMatrix")
        if entries := [one for one in self.visible(QWidget) if one.objectName() in names]:
            entry = self.draw.choice(entries)
            entry.setFocus()
            if isinstance(entry, QTableView):
                self.click_a_cell(entry)
            if QApplication.focusWidget():
                self.user.type(self.draw.choice([*ENTRIES[:8], "1/3", "5"]))
                QTest.keyClick(QApplication.focusWidget(), Key.Key_Return)
            self.drag_in_a_plot()

    def compare_with_the_computer(self):
        self.workspace.attempt(tree_edits.change_setting, "by_hand", self.draw.random() < 0.7)
        self.user.wait_until(lambda: not self.workspace.is_stale)
        self.window.commands["compare"].trigger()
        for _ in range(2):
            QApplication.processEvents()
            for dialog in self.visible(QDialog):
                buttons = [one for one in dialog.findChildren(QToolButton) if one.isVisible()]
                self.draw.choice(buttons).click()

    def play_in_the_forest(self):
        self.window.commands["showForest"].trigger()
        QApplication.processEvents()
        for slider in self.visible(QSlider):
            slider.setSliderDown(self.draw.random() < 0.5)
            for _ in range(3):
                slider.setSliderPosition(self.draw.randrange(30))
            slider.setSliderDown(False)
            self.draw.choice([self.drag_in_a_plot, self.make_a_choice, self.undo_or_redo])()

    def open_a_tree(self):
        self.window.commands["showForest"].trigger()
        self.user.settle()
        self.window.commands[self.draw.choice(["findDisputed", "findDisagreement"])].trigger()
        if (trees := self.user.find("galleryTrees")).isVisible():
            QTest.mouseClick(trees.viewport(), LEFT, pos=self.point_in(trees.viewport()))

    def check_the_forest(self):
        self.user.settle()
        shown, forest = self.workspace.shown, self.workspace.forest
        if forest is not None and self.workspace.shows_test:
            one = fit(shown)
            fresh = forest_curve(grow_forest(shown), Progress())
            expected = forest_status(fresh, held_out_score(shown, one.data, one.predictions))
            assert self.window.status.line.whole == expected

    def undo_or_redo(self):
        self.window.commands[self.draw.choice(["undo", "undo", "redo"])].trigger()

    def sit_a_lesson(self):
        coach = self.user.find("coach")
        if coach.activity is None and not self.workspace.is_unsaved:
            self.window.classroom.open_lesson(self.draw.choice(list(built_in().values())), cells=0)
        elif coach.activity and coach.activity.exercise:
            coach.activity.answer(coach.activity.exercise.answer or "words")

    def open_another(self):
        self.undo_everything()
        seed = self.draw.randrange(10**6)
        slow = document_from(*smooth_data(seed, 3000), max_depth=None)
        self.workspace.open(
            self.draw.choice(
                [
                    open_sample(self.draw.choice(list(samples()))),
                    random_method(seed, is_pruned=True),
                    slow,
                    diary(seed),
                ]
            )
        )

    def undo_everything(self):
        while self.workspace.history.undo_name is not None:
            self.workspace.undo()
        assert self.workspace.document.differs_only_in_notebook(self.start)

    def step(self):
        weights = {
            self.type_in_the_grid: 5,
            self.click_a_cell: 4,
            self.paste: 1,
            self.run_a_command: 5,
            self.change_a_column: 1.5,
            self.press_a_button: 5,
            self.make_a_choice: 4,
            self.change_the_method: 2,
            self.click_a_node: 3,
            self.ask_a_question: 4,
            self.build_by_hand: 1.5,
            self.choose_a_label: 1.5,
            self.turn_a_page: 3,
            self.drag_in_a_plot: 3,
            self.change_a_cost: 1.5,
            self.play_in_the_forest: 2,
            self.open_a_tree: 2,
            self.undo_or_redo: 3,
            self.sit_a_lesson: 1.5,
            self.compare_with_the_computer: 1.5,
            self.open_another: 1,
        }
        (action,) = self.draw.choices(list(weights), list(weights.values()))
        action()
        QApplication.processEvents()
        for dialog in self.visible(QDialog):
            dialog.grab()
            dialog.reject()
        while popup := QApplication.activePopupWidget():
            popup.close()
        self.window.activateWindow()
        return action.__name__

    def note_the_start(self):
        if self.workspace.history.undo_name is None:
            self.start = self.workspace.document

    def check(self):
        user, workspace = self.user, self.workspace
        user.wait_until(lambda: not workspace.is_stale)
        assert user.find("openedTree").isVisible() == (workspace.opened_tree is not None)
        if workspace.veil.is_down:
            assert workspace.veil.locked and self.user.find("coach").activity
            return
        assert workspace.veil == Veil()
        if user.find("forestPanel").isVisible():
            self.check_the_forest()
        if any(one.objectName() == "costScores" for one in self.visible(QTableView)):
            lines = compared(LeafTally.of(fit(workspace.shown))).items()
            expected = [[name, *(one.text for one in figures)] for name, figures in lines]
            assert user.table("costScores") == expected
        if not (
            user.grid.isVisible() and user.canvas.isVisible() and user.find("inspector").isVisible()
        ):
            if self.draw.random() < 0.7:  # stay a while on the other tab
                return
            self.window.commands["showTree"].trigger()
        if workspace.is_simple:
            if self.draw.random() < 0.7:  # likewise
                return
            self.window.commands["level:full"].trigger()
        shown = workspace.shown
        try:
            anew = shown.with_table(shown.table.replacing(*map(replace, shown.table.columns)))
            number = workspace.opened_tree
            fresh = fit(anew) if number is None else Recipe.of(anew).opened(anew, number)
        except InputError as error:
            assert user.tree == str(error)
            return
        assert user.tree == summary.description(fresh.tree)
        status = plain.status if workspace.is_simple else summary.brief_status
        assert user.window.status.line.whole == status(fresh, with_test=workspace.shows_test)
        for node, own in user.canvas.drawing.placed.items():
            size = int(fresh.tree.sizes[node])
            written = plain.rows(size) if workspace.is_simple else f"n = {size:,}"
            assert own.content.card.size == (written if Part.N in user.canvas.parts else "")
        if len(workspace.nodes) == 1:
            assert user.report == about.report(fresh.tree, workspace.node, workspace.level)
        model = user.grid.model()
        for line in range(min(model.rowCount(), 5)):
            for place in range(model.columnCount()):
                column = model.own_column(place)
                is_told = workspace.shows_truth(shown, model.rows[line])
                if column is not None and (is_told or column is not shown.table.target):
                    assert model.index(line, place).data() == fresh.table.column(column.id).text(
                        model.rows[line]
                    )
            if not fresh.tree.is_regression:
                assert model.answer(line) == fresh.tree.classes[fresh.predictions[model.rows[line]]]
        table = user.find("candidateTable")
        if table.isVisible() and not workspace.previewed:
            user.settle()
            winner = Candidates(fresh.tree, workspace.node).winner
            assert table.model().index(0, 0).data() == (winner and winner.question.text)


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_random_walk(launch, seed):
    walker = Walker(launch(diary(seed)) if seed % 2 else launch(), seed)
    for step in range(STEPS):
        walker.note_the_start()
        print(step, walker.step())
        walker.note_the_start()
        if walker.draw.random() < 0.9:  # otherwise the next action lands on running work
            walker.check()
    walker.undo_everything()
    walker.workspace.open(document_from(*smooth_data(seed, 50_000), max_depth=None))
    assert walker.window.close()

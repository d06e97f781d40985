"""A user who does anything at all, in a seeded order."""

import random
from collections import Counter

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
    QTableView,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid

from core.document import tree_edits
from core.formats.samples import open_sample, samples
from core.language import language
from core.teach.lesson_file import built_in
from gui.asking.card import AskCard
from gui.grid.grid import DataGrid
from gui.journal.pane import JournalPane
from gui.plot import Plot
from gui.window import Window
from gui.writing.editor import LessonEditor
from tests.gui.user import CTRL, LEFT, NONE, SHIFT, Key, User
from tests.tables import diary, document_from, random_method, smooth_data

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
NOT_WALKED = {"close", "quit"}  # they would end the walk, which closes the window itself
_OPENING = {"open": "*.*", "openLesson": "*lesson", "editLesson": "*lesson"}
_Button = QMessageBox.StandardButton


class Walker:
    """Its files go in `folder`, from which it also opens them again."""

    def __init__(self, user, seed, replies, folder):
        self.draw, self.replies, self.folder = random.Random(seed), replies, folder
        self.runs = Counter()  # of each command, while it applied
        self.start = None  # a history, its first document, and the language of that
        self.move_to(user)
        folder.mkdir()

    def move_to(self, user):
        self.user, self.window, self.workspace = user, user.window, user.workspace

    def run(self, *names):
        """Each in turn, with a reply ready for any dialog of the system's."""
        for name in names:
            commands = self.window.commands
            self.runs[name] += commands.can(name)
            self.replies.file = self.folder / f"walk{self.runs.total()}"
            if name == "markHandIns":
                self.replies.file = self.folder
            elif name in _OPENING:
                self.replies.file = self.draw.choice(
                    sorted(self.folder.glob(_OPENING[name])) or [""]
                )
            print(" ", name)
            commands[name].trigger()
            QApplication.processEvents()
            if name.startswith("language:"):
                self.user.wait_until(lambda code=name[-2:]: language().code == code)
                history = self.workspace.history
                self.move_to(User(next(w for w in _windows() if w.workspace.history is history)))

    # Scenes, each of which makes some commands apply

    def scenes(self):
        return [getattr(self, name) for name in dir(self) if name.startswith("be_")]

    def start_on(self, sample, *names):
        self.replies.button = _Button.Discard
        self.user.settle()  # or a lesson that is still loading would take the sample's place
        self.run("closeLesson", *["present"] * self.window.presenter.is_presenting)
        self.workspace.open(open_sample(sample))
        self.user.settle()
        self.run_in_turn("level:full", "showTree", *names)

    def run_in_turn(self, *names):
        for name in names:
            self.run(name)
            self.user.settle()

    def be_in_the_table(self):
        self.start_on("churn", "addRow", "addRow", "undo", "find")
        self.type("1")
        self.user.click_cell(self.user.grid, 1, 1)
        self.user.click_cell(self.user.grid, 2, 1, SHIFT)
        self.run("copy")

    def be_in_a_file(self):
        path = self.folder / "table.csv"
        path.write_text("size,kind\n1,a\n2,b\n3,a\n", encoding="utf-8")
        self.start_on("churn")
        self.window.files.open(path)

    def be_at_counts(self):
        self.start_on("churn", "newCounts")

    def be_by_hand(self):
        self.start_on("animals")
        self.workspace.attempt(tree_edits.change_setting, "by_hand", True)
        self.run_in_turn("nextSplit")
        self.workspace.select(0)

    def be_at_a_leaf(self):
        self.start_on("simulated")
        self.workspace.attempt(tree_edits.change_setting, "max_depth", 1)
        self.user.settle()
        self.workspace.select(1)

    def be_pruning(self):
        self.start_on("iris", "show:treeSizePage")
        self.workspace.attempt(tree_edits.change_setting, "ccp_alpha", 0.02)

    def be_at_costs(self):
        self.start_on("churn", "show:costsPage", "balanceClasses")

    def be_in_a_forest(self):
        self.start_on("iris", "showForest")

    def be_in_a_shallow_forest(self):
        self.start_on("iris", "showForest", "shallowForest", "holdOutForForest")

    def be_without_the_forest(self):
        self.start_on("iris", "showForest")
        self.workspace.open(document_from(*smooth_data(1, 20_000)))
        self.user.wait_until(lambda: not self.workspace.is_stale)
        self.run("showForest")
        self.user.wait_until(lambda: self.workspace.forester.is_growing)
        self.user.find("cancel").click()

    def be_in_a_forests_tree(self):
        self.start_on("churn", "showForest", "openTree", "nextTree")

    def be_presenting(self):
        self.start_on("churn", "present", "hideLabels", "revealNext")

    def be_in_a_lesson(self):
        self.start_on("churn", f"lesson:{self.draw.randint(1, len(built_in()))}")

    def be_writing(self):
        self.start_on("churn", "writeLesson")
        for _ in range(4):
            self.run("addStep")
            self.type("A step")
        self.run_in_turn("stepEarlier", "stepEarlier", "undoLesson")
        self.workspace.attempt(tree_edits.change_setting, "max_depth", 1)

    def set_a_scene(self):
        self.draw.choice(self.scenes())()
        self.user.settle()
        self.run_a_command()

    def run_all_that_is_new(self, scene):
        """Each command that applies in the scene and has never run, setting it again if need be."""
        scene()
        self.user.settle()
        for name in sorted(self.applying() - (+self.runs).keys()):
            if not self.window.commands.can(name):
                scene()
                self.user.settle()
            self.run(name)
            self.tidy_up()
        for section in self.lists():
            if not self.runs[section.name]:
                self.pick_from_a_list(section)
                self.tidy_up()

    # Moves

    def visible(self, kind, within=None):
        return [
            one
            for one in (within or self.window).findChildren(kind)
            if one.isVisible() and one.isEnabled()
        ]

    def type(self, text, then=None):
        """Wherever the keyboard is, if anywhere."""
        if QApplication.focusWidget():
            self.user.type(text)
        if then and QApplication.focusWidget():
            QTest.keyClick(QApplication.focusWidget(), then)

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
            self.type(self.draw.choice(ENTRIES), self.draw.choice([Key.Key_Return, Key.Key_Tab]))

    def paste(self):
        lines = (
            "\t".join(self.draw.choices(ENTRIES[:5], k=self.draw.randint(1, 3)))
            for _ in range(self.draw.randint(1, 4))
        )
        QApplication.clipboard().setText("\n".join(lines))
        self.click_a_cell(self.user.grid)
        self.run("paste")

    def applying(self):
        commands = self.window.commands
        return {name for name in commands.commands if commands.can(name)} - NOT_WALKED

    def run_a_command(self):
        """Most often one of those that have run least, so that a long walk comes to them all."""
        names = sorted(self.applying())
        least = min(self.runs[name] for name in names)
        fresh = [name for name in names if self.runs[name] == least]
        self.run(self.draw.choice(fresh if self.draw.random() < 0.7 else names))

    def lists(self):
        """The parts of the menus whose entries come and go, such as recent files."""
        return self.window.commands._lists

    def pick_from_a_list(self, section=None):
        section, menu = section or self.draw.choice([*self.lists()]), QMenu(self.window)
        self.lists()[section](menu)
        entries = [
            entry
            for part in (menu, *menu.findChildren(QMenu))
            for entry in part.actions()
            if entry.text() and entry.isEnabled() and part.isEnabled() and not entry.menu()
        ]
        menu.deleteLater()
        if entries:
            self.runs[section.name] += 1
            self.draw.choice(entries).trigger()

    def open_a_menu(self):
        bar = self.window.menuBar()
        title = self.draw.choice(bar.actions())
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(title).center())

    def never_run(self):
        names = {*self.window.commands.commands, *(section.name for section in self.lists())}
        return names - (+self.runs).keys()

    def poke_at(self, part, times):
        """Use any of its controls, as each is meant to be used."""
        kinds = QAbstractButton | QComboBox | QLineEdit | QPlainTextEdit
        for _ in range(times):
            found = self.visible(QWidget, part) if isValid(part) else []
            if not (controls := [one for one in found if isinstance(one, kinds)]):
                return
            control = self.draw.choice(controls)
            print(" ", type(control).__name__, control.objectName())
            if isinstance(control, QComboBox):
                control.setCurrentIndex(self.draw.randrange(control.count() or 1))
            elif not isinstance(control, QAbstractButton):
                control.setFocus()
                QTest.keyClicks(control, self.draw.choice(ENTRIES[:-1]))
                QTest.keyClick(control, Key.Key_Return)
            else:
                control.click()
            QApplication.processEvents()
            while popup := QApplication.activePopupWidget():
                popup.close()

    def write_a_lesson(self):
        editor = self.window.stage.pane(LessonEditor)
        if not editor.isVisible():
            self.run("writeLesson", "addStep")
        self.poke_at(editor, times=4)

    def use_the_journal(self):
        self.run(self.draw.choice(["keepPlot", "keepTree"]), "showJournal")
        self.user.settle()
        self.poke_at(self.window.stage.pane(JournalPane), times=2)

    def change_the_level_or_language(self):
        names = [name for name in self.applying() if name.startswith(("level:", "language:"))]
        self.run(self.draw.choice(sorted(names)))

    def change_a_column(self):
        grids = self.visible(DataGrid)
        if count := grids and grids[0].model().columnCount():
            grids[0].column_header.open_menu(self.draw.randrange(count))
            self.draw.choice(
                [one for one in QApplication.activePopupWidget().actions() if one.text()]
            ).trigger()

    def press_a_button(self):
        buttons = [one for one in self.visible(QToolButton) if one.objectName() != "cancel"]
        if buttons:
            button = self.draw.choice(buttons)
            print(" ", button.objectName())
            button.click()

    def make_a_choice(self):
        if boxes := [one for one in self.visible(QComboBox) if one.count()]:
            box = self.draw.choice(boxes)
            box.setCurrentIndex(self.draw.randrange(box.count()))

    def change_the_method(self):
        """Or a limit, and then ask why the tree changed."""
        self.run(self.draw.choice(["growLike", "growLike", "limits"]))
        if popup := QApplication.activePopupWidget():
            controls = popup.findChildren(QAbstractButton) + popup.findChildren(QComboBox)
            control = self.draw.choice([one for one in controls if one.isVisible()])
            if isinstance(control, QComboBox):
                control.setCurrentIndex(self.draw.randrange(control.count()))
            else:
                control.click()
            popup.close()
        self.user.wait_until(lambda: not self.workspace.is_stale)
        self.run("whyDifferent")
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
        self.run("askQuestion")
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
                self.type(self.draw.choice(ENTRIES))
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
        self.run(self.draw.choice([*pages, *["showTree"] * 8]))

    def drag_in_a_plot(self):
        if plots := self.visible(Plot):
            viewport = self.draw.choice(plots[:1] * 3 + plots).viewport()
            QTest.mousePress(viewport, LEFT, pos=self.point_in(viewport))
            for _ in range(2):
                QTest.mouseMove(viewport, self.point_in(viewport))
            QTest.mouseRelease(viewport, LEFT, pos=self.point_in(viewport))

    def change_a_cost(self):
        self.run("show:costsPage")
        QApplication.processEvents()
        names = ("falseNegativeCost", "falsePositiveCost", "costMatrix")
        if entries := [one for one in self.visible(QWidget) if one.objectName() in names]:
            entry = self.draw.choice(entries)
            entry.setFocus()
            if isinstance(entry, QTableView):
                self.click_a_cell(entry)
            self.type(self.draw.choice([*ENTRIES[:8], "1/3", "5"]), Key.Key_Return)
            self.drag_in_a_plot()

    def compare_with_the_computer(self):
        self.workspace.attempt(tree_edits.change_setting, "by_hand", self.draw.random() < 0.7)
        self.user.wait_until(lambda: not self.workspace.is_stale)
        self.run("compare")
        for _ in range(2):
            QApplication.processEvents()
            for dialog in self.visible(QDialog):
                buttons = [one for one in dialog.findChildren(QToolButton) if one.isVisible()]
                self.draw.choice(buttons).click()

    def play_in_the_forest(self):
        self.run("showForest")
        QApplication.processEvents()
        for slider in self.visible(QSlider):
            slider.setSliderDown(self.draw.random() < 0.5)
            for _ in range(3):
                slider.setSliderPosition(self.draw.randrange(30))
            slider.setSliderDown(False)
            self.draw.choice([self.drag_in_a_plot, self.make_a_choice, self.undo_or_redo])()

    def open_a_tree(self):
        self.run("showForest")
        self.user.settle()
        self.run(self.draw.choice(["findDisputed", "findDisagreement"]))
        if (trees := self.user.find("galleryTrees")).isVisible():
            QTest.mouseClick(trees.viewport(), LEFT, pos=self.point_in(trees.viewport()))

    def undo_or_redo(self):
        self.run(self.draw.choice(["undo", "undo", "redo"]))

    def sit_a_lesson(self):
        coach = self.user.find("coach")
        if coach.activity is None:
            self.run(
                self.draw.choice(["lessons", "practise", f"lesson:{self.draw.randint(1, 10)}"])
            )
        elif coach.activity.exercise and self.draw.random() < 0.4:
            coach.activity.answer(coach.activity.exercise.answer or "words")
        else:
            self.poke_at(coach, times=1)
            self.run("nextStep")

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
        self.user.find("coach").leave()  # or undo would stop at its table
        while self.workspace.history.undo_name is not None:
            self.workspace.undo()
        history, document, spoken = self.start
        if history is self.workspace.history and spoken is language():
            assert self.workspace.document.differs_only_in_notebook(document)

    def step(self):
        weights = {
            self.type_in_the_grid: 5,
            self.click_a_cell: 4,
            self.paste: 1,
            self.run_a_command: 10,
            self.pick_from_a_list: 1,
            self.open_a_menu: 1,
            self.set_a_scene: 2,
            self.write_a_lesson: 1.5,
            self.use_the_journal: 1.5,
            self.change_the_level_or_language: 1,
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
            self.sit_a_lesson: 3,
            self.compare_with_the_computer: 1.5,
            self.open_another: 1,
        }
        (action,) = self.draw.choices(list(weights), list(weights.values()))
        self.replies.file, self.replies.text = "", self.draw.choice(ENTRIES)
        self.replies.button = self.draw.choice(
            [*[_Button.Discard] * 4, _Button.Save, _Button.Cancel]
        )
        print(action.__name__)
        action()
        self.tidy_up()

    def tidy_up(self):
        """Try whatever has opened, and close it."""
        QApplication.processEvents()
        for dialog in self.visible(QDialog):
            dialog.grab()
            self.poke_at(dialog, times=self.draw.randrange(3))
        self.replies.button = _Button.Discard
        for other in QApplication.topLevelWidgets():
            is_open = other is not self.window and isValid(other) and other.isVisible()
            if is_open and not isinstance(other, QDialog | QMenu):  # a trial, or a class's marks
                other.grab()
                self.poke_at(other, times=2)
                if isValid(other):  # "Back to writing" closes a trial
                    other.close()
        for dialog in self.visible(QDialog):
            dialog.reject()
        while popup := QApplication.activePopupWidget():
            popup.close()
        self.window.activateWindow()

    def note_the_start(self):
        if self.workspace.history.undo_name is None:
            self.start = self.workspace.history, self.workspace.document, language()


def _windows():
    widgets = QApplication.topLevelWidgets()
    return [one for one in widgets if isinstance(one, Window) and one.isVisible()]

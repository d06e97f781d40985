"""A user at the window: real mouse and key events, and only what can be seen."""

import time

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QMenu,
    QScrollArea,
    QTabBar,
    QWidget,
)

from core.formats.samples import samples
from core.teach.exercise import Reply
from gui.widgets.held_key import HeldKey

LEFT = Qt.MouseButton.LeftButton
NONE = Qt.KeyboardModifier.NoModifier
CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
Key = Qt.Key


class User:
    def __init__(self, window):
        self.window, self.workspace = window, window.workspace
        self.grid, self.canvas = self.find("dataGrid"), self.find("treeCanvas")
        self.activate()

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def settle(self):
        keys = self.window.findChildren(HeldKey)
        self.wait_until(lambda: not any(key.isActive() for key in keys))
        self.wait_until(lambda: not self.workspace.jobs.running)
        QApplication.processEvents()

    def come_to_rest(self):
        """`settle`, and skip the short pauses and glides that come before more work."""

        def is_at_rest():
            self.settle()
            timers, glides = map(self.window.findChildren, (QTimer, QVariantAnimation))
            pauses = [t for t in timers if t.isActive() and t.isSingleShot() and t.interval() < 400]
            running = [one for one in glides if one.state() is one.State.Running]
            for glide in running:
                glide.setCurrentTime(glide.totalDuration())
            if pauses and not self.workspace.jobs.running:
                first = min(pauses, key=QTimer.remainingTime)
                first.stop()
                first.timeout.emit()
            return not (pauses or running or self.workspace.jobs.running)

        self.wait_until(is_at_rest)
        self.settle()

    def wait_until(self, holds, seconds=60):
        deadline = time.monotonic() + seconds
        QApplication.processEvents()
        while not holds():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.002)
            QApplication.processEvents()

    def find(self, name):
        found = self.window.findChildren(QWidget, name)
        assert found, f"no {name}"
        return next((one for one in found if one.isVisible()), found[-1])

    def reach(self, name):
        widget = self.find(name) if isinstance(name, str) else name
        QApplication.processEvents()
        assert widget.isVisible(), f"{name} is not on show"
        for area in self.window.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        return widget

    # What is on show

    @property
    def tree(self):
        return self.canvas.accessibleDescription()

    @property
    def report(self):
        return self.find("inspector").accessibleDescription()

    def text(self, name):
        widget = self.find(name)
        labels = [widget] if isinstance(widget, QLabel) else widget.findChildren(QLabel)
        texts = (getattr(label, "whole", label.text()) for label in labels if label.isVisible())
        return "\n".join(texts).replace("\u200b", "")

    def table(self, name):
        model = self.reach(name).model()
        columns = range(model.columnCount())
        return [
            [model.index(row, place).data() for place in columns] for row in range(model.rowCount())
        ]

    def column(self, heading):
        """The column "predicted" is the tree's answers, which share the target's cells."""
        if heading == "predicted":
            return [self.grid.rows.answer(line) for line in range(self.grid.rows.count)]
        model, place = self.grid.model(), self.place(heading)
        return [model.index(row, place).data() for row in range(model.rowCount())]

    def headings(self):
        model = self.grid.model()
        return [
            model.headerData(place, Qt.Orientation.Horizontal)
            for place in range(model.columnCount())
        ]

    def place(self, heading):
        return [text.split("\n")[0] for text in self.headings()].index(heading)

    def card(self, number):
        return self.canvas.drawing.placed[number - 1].content.card

    # The mouse

    def click(self, name):
        widget = self.reach(name)
        assert widget.isEnabled(), f"{name} is greyed out"
        QTest.mouseClick(
            widget, LEFT, pos=QPoint(min(widget.width() // 2, 12), widget.height() // 2)
        )
        self.settle()

    def node_point(self, number):
        return self.canvas.mapFromScene(self.canvas.drawing.placed[number - 1].rect.center())

    def click_node(self, number, modifier=NONE):
        QTest.mouseClick(self.canvas.viewport(), LEFT, modifier, self.node_point(number))
        self.settle()

    def click_cell(self, view, row, place, modifier=NONE, twice=False):
        view = view if isinstance(view, QAbstractItemView) else self.reach(view)
        index = view.model().index(row, self.place(place) if isinstance(place, str) else place)
        view.scrollTo(index)
        view.setFocus()
        if view is self.grid and view.rows.is_frozen(index.column()):
            view = view.frozen
        point = view.visualRect(index).center()
        QTest.mouseClick(view.viewport(), LEFT, modifier, point)
        if twice:
            QTest.mouseDClick(view.viewport(), LEFT, modifier, point)
        self.settle()

    def header_point(self, heading):
        place = self.place(heading)
        header = (self.grid.frozen if self.grid.rows.is_frozen(place) else self.grid).column_header
        self.grid.scrollTo(self.grid.model().index(0, place))
        return header.viewport(), QPoint(header.sectionViewportPosition(place) + 12, 12)

    def column_menu(self, heading, *texts):
        viewport, point = self.header_point(heading)
        QTest.mouseClick(viewport, LEFT, pos=point)
        self.pick(*texts)

    def drag(self, widget, start, *stops, release=True):
        QTest.mousePress(widget, LEFT, pos=start)
        for stop in stops:
            QTest.mouseMove(widget, stop)
            self.settle()
        if release:
            QTest.mouseRelease(widget, LEFT, pos=stops[-1])
            self.settle()

    def plot_point(self, name, x, y=None):
        plot = self.reach(name)
        return QPointF(
            plot.x_pixel(x), plot.area.center().y() if y is None else plot.y_pixel(y)
        ).toPoint()

    def menu(self, title, *texts):
        """Of the menu bar."""
        bar = self.window.menuBar()
        (action,) = (one for one in bar.actions() if one.text().replace("&", "") == title)
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(action).center())
        self.pick(*texts)

    def pick(self, *texts):
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for text in texts:
            if not any(one.text().startswith(text) for one in menu.actions()):
                menu = self._look_in_submenus(menu, text)
            action = next(one for one in menu.actions() if one.text().startswith(text))
            assert action.isEnabled(), f"{text} is greyed out"
            menu.setActiveAction(action)
            QTest.keyClick(menu, Key.Key_Return)
            menu = QApplication.activePopupWidget()
        if QApplication.activeModalWidget() is None and menu is None:
            self.activate()
        self.settle()

    def _look_in_submenus(self, menu, text):
        for entry in filter(QAction.menu, menu.actions()):
            if not (entry.isVisible() and entry.isEnabled()):
                continue
            menu.setActiveAction(entry)
            QTest.keyClick(menu, Key.Key_Return)
            below = QApplication.activePopupWidget()
            if any(one.text().startswith(text) for one in below.actions()):
                return below
            below.hide()
        raise AssertionError(f"no {text} in the menu")

    def answer(self, text):
        """The lesson's question, in whichever way it takes an answer."""
        exercise = self.find("coach").activity.exercise
        if exercise.reply is Reply.LEAF:
            self.click_node(int(text.lstrip("#")))
        elif exercise.reply is Reply.CHOICE:
            keys = (
                one.key
                for one in exercise.choices
                if text.casefold() in map(str.casefold, (one.key, one.caption, one.text))
                or one.caption.startswith(f"{text}:")
            )
            self.click(f"choice:{next(keys)}")
        elif exercise.reply is Reply.ESSAY:
            self.fill("essay", text, enter=False)
            self.wait_until(self.find("stepNext").isVisible)
        else:
            self.fill("answer", text)

    def choose(self, name, text):
        box = self.reach(name)
        assert isinstance(box, QComboBox)
        assert box.findText(text) >= 0, f"{name} does not offer {text}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Key.Key_Return)
        box.window().activateWindow()
        self.settle()

    def open_sample(self, name):
        self.menu("File", "Samples", samples()[name].title)

    def tab(self, *titles):
        """Click these tabs in turn. For a page of the Tree tab, go there first."""
        for title in titles:
            if self.tab_point(title) is None:
                self.tab("Tree")
            bar, point = self.tab_point(title)
            QTest.mouseClick(bar, LEFT, pos=point)
            self.settle()

    def tab_point(self, title):
        for bar in self.window.findChildren(QTabBar):
            for place in range(bar.count() if bar.isVisible() else 0):
                if bar.tabText(place) == title and bar.isTabVisible(place):
                    return bar, bar.tabRect(place).center()
        return None

    # The keyboard

    def press(self, key, modifier=NONE, times=1):
        for _ in range(times):
            QTest.keyClick(QApplication.focusWidget() or self.window, key, modifier)
            self.settle()

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(QApplication.focusWidget(), letter)
            else:
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click, QApplication.focusWidget(), Key.Key_unknown, letter, NONE
                )

    def fill(self, name, text, enter=True):
        self.reach(name).setFocus()
        self.press(Key.Key_A, CTRL)
        self.press(Key.Key_Delete)
        self.type(text)
        if enter:
            self.press(Key.Key_Return)
        self.settle()

    def edit(self, row, heading, text, view=None):
        self.click_cell(view or self.grid, row, heading)
        self.type(text)
        self.press(Key.Key_Return)

    def undo(self):
        self.click("undoButton")

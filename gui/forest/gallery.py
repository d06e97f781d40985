"""Every tree of the forest, small. Only those in sight are laid out, asked or painted."""

from contextlib import suppress
from functools import lru_cache
from math import ceil
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.explain.poll import answer_of
from core.explain.sketch import Sketch
from core.forest.forest import Forest
from core.forest.poll import Poll
from core.language import tr
from core.table.entry import CellError
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.forest.stamp import Answer, draw_stamp
from gui.forest.subject import poll_of
from gui.frame.actions import Actions, Command
from gui.frame.sections import Section
from gui.frame.view import View
from gui.theme import px
from gui.widgets import paint
from gui.widgets.cell_model import DISPLAY, TOOLTIP, Index
from gui.widgets.controls import column, named
from gui.widgets.text import tip

_CARD = QSize(108, 92)  # with its gap, at normal text size; it is stretched to fill whole lines
_GAP = 2
_SKETCHES_KEPT = 300


class _Trees(QAbstractListModel):
    forest: Forest | None = None
    poll: Poll | None = None
    count = 0
    kept_stamps: dict[int, QPixmap] | None = None  # while a drag changes only the number of trees

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.sketch_of = lru_cache(_SKETCHES_KEPT)(Sketch.of)

    def show(self, forest: Forest, poll: Poll | None) -> None:
        """Trees come and go at the end, so that the list keeps its place."""
        count, root = len(forest.trees), QModelIndex()
        if self.forest is not None and self.forest.recipe is not forest.recipe:
            self.sketch_of.cache_clear()
        if count < self.count:
            self.beginRemoveRows(root, count, self.count - 1)
            self.count = count
            self.endRemoveRows()
        self.forest, self.poll = forest, poll
        if count > self.count:
            self.beginInsertRows(root, self.count, count - 1)
            self.count = count
            self.endInsertRows()

    def answer(self, number: int) -> Answer | None:
        if self.poll is None:
            return None
        leaf = self.poll.leaf_in(number)
        return Answer(leaf, answer_of(self.poll.forest, number, leaf))

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else self.count

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return None
        name = tr("Tree {number}", number=index.row() + 1)
        if answer := self.answer(index.row()):
            name = tr("Tree {number} says {answer}", number=index.row() + 1, answer=answer.text)
        return name if role == DISPLAY else tip("\n".join([name, tr("Click to open it.")]))


class _Stamps(QStyledItemDelegate):
    def __init__(self, trees: _Trees, view: QListView) -> None:
        super().__init__(view)
        self._trees, self._view = trees, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, states, kept = index.row(), QStyle.StateFlag, self._trees.kept_stamps
        is_marked = bool(option.state & (states.State_HasFocus | states.State_MouseOver))
        if kept is None or is_marked:
            self._draw(painter, QRectF(option.rect), number, is_marked=is_marked)
            return
        if number not in kept:
            ratio = self._view.devicePixelRatioF()
            stamp = kept[number] = QPixmap(option.rect.size() * ratio)
            stamp.setDevicePixelRatio(ratio)
            stamp.fill(Qt.GlobalColor.transparent)
            with QPainter(stamp) as own:
                self._draw(own, QRectF(QPointF(), option.rect.size()), number, is_marked=False)
        painter.drawPixmap(option.rect, kept[number])

    def _draw(self, painter: QPainter, room: QRectF, number: int, *, is_marked: bool) -> None:
        trees = self._trees
        if trees.forest is not None:
            painter.setRenderHint(paint.ANTIALIASING)
            draw_stamp(
                painter,
                room.adjusted(_GAP, _GAP, -_GAP, -_GAP),
                trees.forest,
                number,
                trees.sketch_of(trees.forest.trees[number]),
                trees.answer(number),
                is_marked=is_marked,
            )


class _Grid(QListView):
    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def fit_cards(self) -> None:
        """Qt keeps the scroll bar's room whether or not there is one."""
        width = max(self.width() - self.verticalScrollBar().sizeHint().width() - 1, 1)
        across = max(width // px(_CARD.width()), 1)
        down = max(round(self.height() / px(_CARD.height())), 1)
        # Rounded up, or a sliver of the next line would show.
        size = QSize(width // across, max(ceil(self.height() / down), px(_CARD.height()) * 2 // 3))
        if size != self.gridSize():
            self.setGridSize(size)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_cards()
        super().resizeEvent(event)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(max(self.gridSize().height() // 3, 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """It would ask every tree for its answer, and every name starts alike."""


class Gallery(View):
    """While `workspace.forest` is None the tab covers it, so it may keep what it last drew."""

    watches = Change.FOREST | Change.ROWS | Change.CASE

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "gallery")
        self._trees = _Trees(self)
        self.list = named(_Grid(), "galleryTrees", tr("The forest's trees"))
        self.list.setModel(self._trees)
        self.list.setItemDelegate(_Stamps(self._trees, self.list))
        self.list.clicked.connect(lambda index: workspace.open_tree(max(index.row(), 0)))
        self.setLayout(column(self.list))
        self.setFocusProxy(self.list)
        self._last_opened: int | None = None
        workspace.subscribe(self._note_the_opened_tree)
        actions.add(
            Command(
                "openTree",
                tr("Open a tree of the forest"),
                lambda: workspace.open_tree(max(self.list.currentIndex().row(), 0)),
                Section.FOREST_TREES,
                enabled=lambda: self.isVisible() and workspace.forest,
                full_only=True,
            )
        )

    def refresh(self, change: Change) -> None:
        if (forest := self.workspace.forest) is None:
            return
        poll = None
        with suppress(CellError):  # the row's panel says what is wrong with it
            poll = poll_of(self.workspace, forest)
        before = self._trees.forest
        is_slid = self.workspace.previewed and before and before.recipe is forest.recipe
        is_kept = is_slid and change == Change.FOREST
        self._trees.kept_stamps = (self._trees.kept_stamps or {}) if is_kept else None
        self._trees.show(forest, poll)
        self.list.fit_cards()
        self.list.viewport().update()
        if self._last_opened is not None:
            self.list.setCurrentIndex(self._trees.index(self._last_opened))
            self._last_opened = None

    def _note_the_opened_tree(self, change: Change) -> None:
        """So that the way back ends on the tree that was last seen."""
        if change & Change.WHOSE_TREE and self.workspace.opened_tree is not None:
            self._last_opened = self.workspace.opened_tree
            self.miss(Change.FOREST)

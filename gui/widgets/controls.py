"""Buttons, choices and layouts, made in a line each."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QMenu,
    QMessageBox,
    QScrollArea,
    QSpinBox,
    QStyleOptionComboBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from core.words import one_line
from gui.widgets.text import menu_text, tip

W = TypeVar("W", bound=QWidget)
STRETCH = None
_BESIDE_TEXT = 36  # pixels of a list's padding and arrow
Item = QWidget | QLayout | int | None  # a number is a gap
Margins = tuple[int, int, int, int]


def row(
    *items: Item, gap: int = 6, margins: Margins = (0, 0, 0, 0), grow: Item = None
) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margins, grow)


def column(
    *items: Item, gap: int = 6, margins: Margins = (0, 0, 0, 0), grow: Item = None
) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margins, grow)


def _filled(
    layout: QBoxLayout, items: Sequence[Item], gap: int, margins: Margins, grow: Item
) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, 1000 * (item is grow))
        else:
            layout.addWidget(item, 1000 * (item is grow))
    return layout


def named(widget: W, name: str, caption: str = "") -> W:
    """`caption` is what a screen reader calls it."""
    widget.setObjectName(name)
    widget.setAccessibleName(caption)
    return widget


def boxed(layout: QLayout | None = None, role: str = "") -> QWidget:
    widget = QWidget()
    if role:
        widget.setProperty("role", role)
        widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    if layout is not None:
        widget.setLayout(layout)
    return widget


def rule(upright: bool = False) -> QWidget:
    line = boxed(role="rule")
    (line.setFixedWidth if upright else line.setFixedHeight)(1)
    return line


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def scroll_to(widget: QWidget) -> None:
    """Bring it into view in whatever scrolls round it."""
    for area in widget.window().findChildren(QScrollArea):
        if area is not widget and area.isAncestorOf(widget):
            area.ensureWidgetVisible(widget)


def part_in_sight(widget: QWidget) -> QRect:
    """In its own coordinates. Qt's `visibleRegion` would leave out an opaque viewport."""
    seen, outer = widget.rect() if widget.isVisible() else QRect(), widget
    while not outer.isWindow() and (parent := outer.parentWidget()):
        outer = parent
        seen &= outer.rect().translated(widget.mapFrom(outer, QPoint()))
    return seen


class Button(QToolButton):
    """`role` is its look: "link", "quiet" for a pane's own tools, "" for an outline, "primary".

    "inline" is a link whose text lines up with the text around it.
    """

    def __init__(
        self,
        text: str,
        pressed: Callable[[], object],
        role: str = "link",
        name: str = "",
        hint: str = "",
    ) -> None:
        super().__init__()
        self.setText(text)
        self.setObjectName(name)
        self.setProperty("role", role or "outline")
        self.setToolTip(tip(hint))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if hint and len(text) < 2:
            self.setAccessibleName(hint)
        self.clicked.connect(lambda: pressed())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def menu_button(
    text: str, fill: Callable[[QMenu], None], role: str = "", name: str = ""
) -> QToolButton:
    """Its menu is made afresh each time, so it is never out of date."""

    def drop_down() -> None:
        pop_up(made, made.mapToGlobal(made.rect().bottomLeft()), fill)

    made = Button(text, drop_down, role, name)
    return made


def pop_up(parent: QWidget, at: QPoint, fill: Callable[[QMenu], None]) -> None:
    menu = QMenu(parent.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    # The menu takes the pointer without a leave event, so a button would stay lit.
    parent.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    parent.update()
    fill(menu)
    menu.popup(at)


def offer(
    menu: QMenu,
    text: str,
    chosen: Callable[[], object],
    checked: bool | None = None,
    enabled: bool = True,
) -> QAction:
    action = menu.addAction(menu_text(text))
    action.setEnabled(enabled)
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: chosen())
    return action


def ask(
    parent: QWidget,
    question: str,
    answers: QMessageBox.StandardButton,
    default: QMessageBox.StandardButton,
) -> QMessageBox.StandardButton:
    return QMessageBox.question(parent, "Leafwise", tip(question), answers, default)


def ask_to_save(
    parent: QWidget, question: str, save: Callable[[], object], discard: Callable[[], object]
) -> None:
    """Call one of the two, or neither if the user cancels."""
    answers = QMessageBox.StandardButton
    answer = ask(parent, question, answers.Save | answers.Discard | answers.Cancel, answers.Save)
    if answer == answers.Discard:
        discard()
    elif answer == answers.Save:
        save()


def open_choice(field: QLineEdit, offered: Sequence[str]) -> QComboBox:
    """Offers values, and accepts any other that is typed into `field`."""
    box = QComboBox(insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=6)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItems(offered)
    box.setLineEdit(field)
    box.setCompleter(None)  # type: ignore[arg-type]  # it would finish a new value as an old one
    box.setCurrentIndex(-1)
    return box


class Choice(QComboBox):
    """Calls back when the user chooses, never when it is merely brought up to date."""

    def __init__(
        self, name: str, caption: str, chosen: Callable[[Any], object], letters: int = 0
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(caption)
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if letters:
            self.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            self.setMinimumContentsLength(letters)
        else:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: Sequence[tuple[str, Any]] = []
        self.currentIndexChanged.connect(lambda _: chosen(self.value))

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1] if self.currentIndex() >= 0 else None

    def offer(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        with QSignalBlocker(self):
            if options != self._options:
                self._options = options
                self.clear()
                self.addItems([one_line(text) for text, _ in options])
            values = [value for _, value in options]
            self.setCurrentIndex(values.index(current) if current in values else -1)

    def keep_to_its_text(self, least: int) -> None:
        """No wider than the chosen entry needs, however long the others are."""
        needed = self.fontMetrics().horizontalAdvance(self.currentText()) + _BESIDE_TEXT + 4
        self.setMaximumWidth(max(least, needed))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        option.currentText = self.fontMetrics().elidedText(  # Qt would cut it off mid-letter
            option.currentText, Qt.TextElideMode.ElideRight, self.width() - _BESIDE_TEXT
        )

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a pane must not change the tree


class Whole(QSpinBox):
    """A whole number that calls back once it is typed in full."""

    def __init__(
        self, name: str, caption: str, least: int, most: int, chosen: Callable[[int], object]
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(caption)
        self.setRange(least, most)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(lambda value: chosen(value))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self.selectAll()  # or a 4 typed into a new dialog's 1 would make 41

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(min(value, self.maximum()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

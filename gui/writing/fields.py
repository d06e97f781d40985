"""A control for each sort of value that a question or a goal takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from core.document.document import Document
from core.language import Message, tr
from core.teach.authoring import form_values
from core.teach.kinds import Holds, Key
from core.words import localised, with_percent_sign
from gui.widgets.controls import STRETCH, Button, Choice, Whole, column, named, row
from gui.widgets.icons import IconButton
from gui.widgets.text import Paragraph

_MOST = 10**7
_TAKE = Message("Take it from the window")
_MOST_LETTERS = 500
TYPED = (Holds.TEXT, Holds.LINES, Holds.ANSWERS, Holds.CLASS_ORDER, Holds.ROW, Holds.CANDIDATE)
Changed = Callable[[Any], object]


class OneLine(QLineEdit):
    """Calls back at each letter."""

    def __init__(self, name: str, caption: str, changed: Changed) -> None:
        super().__init__(placeholderText=caption, maxLength=_MOST_LETTERS)
        named(self, name, caption)
        self.textEdited.connect(changed)

    def show_value(self, value: object) -> None:
        if (text := "" if value is None else str(value)) != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class Box(QPlainTextEdit):
    """A `OneLine` of several lines, which grows with its words."""

    def __init__(self, name: str, caption: str, changed: Changed, lines: int = 2) -> None:
        super().__init__(placeholderText=caption, tabChangesFocus=True, undoRedoEnabled=False)
        named(self, name, caption)
        self._least_lines = lines
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cursorPositionChanged.connect(lambda: QTimer.singleShot(0, self, self._follow_cursor))
        self.textChanged.connect(lambda: changed(self.toPlainText()))
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_value(self, value: str | None) -> None:
        if (value or "") != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(value or "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _follow_cursor(self) -> None:
        """It never scrolls itself, so whatever scrolls round it must."""
        for area in self.window().findChildren(QScrollArea) if self.hasFocus() else ():
            if (content := area.widget()) and content.isAncestorOf(self):
                at = self.viewport().mapTo(content, self.cursorRect().center())
                area.ensureVisible(0, at.y(), 0, self.fontMetrics().lineSpacing())

    def _fit(self) -> None:
        document, margins = self.document(), self.contentsMargins()
        lines = max(self._least_lines, round(document.size().height()))  # which counts in lines
        around = margins.top() + margins.bottom() + 2 * round(document.documentMargin())
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + around + 2)


@dataclass(frozen=True)
class Field:
    """What to lay out, and how to show it all the keys of its question or of the goals."""

    control: QWidget | QLayout
    show: Callable[[dict[str, Any]], object]


def field(
    name: str,
    key: Key,
    set_up: Document,
    changed: Changed,
    take: Callable[[], object],
    *,
    prefix: str,
    is_optional: bool,
) -> Field:
    """The control for one key. Its object name is the key's, after `prefix`."""
    own, caption, holds = f"{prefix}:{name}", key.caption(), key.holds

    def showing(control: QWidget | QLayout, show: Callable[[Any], object]) -> Field:
        return Field(control, lambda keys: show(keys.get(name)))

    def taker() -> Button:
        return IconButton("take", _TAKE(), take, f"{own}:take", "accent")

    if (options := form_values.options(key, set_up)) is not None:
        choice = Choice(own, caption, changed, letters=8)
        unset = [
            (tr("The tree's own labels") if name == "always" else tr("Automatic"), None)
        ] * is_optional
        return showing(choice, partial(choice.offer, [*unset, *options]))
    if holds is Holds.PLACE:
        choice = Choice(own, caption, changed, letters=8)
        return Field(choice, lambda keys: choice.offer(_numbered(keys), keys.get(name)))
    if holds is Holds.TEXT:
        box = Box(own, caption, changed)
        return showing(box, box.show_value)
    if holds in (Holds.LINES, Holds.ANSWERS, Holds.CLASS_ORDER):
        return showing(*_lines(own, name, key, changed))
    if holds is Holds.FLAG:
        tick = named(QCheckBox(), own, caption)
        tick.clicked.connect(lambda: changed(tick.isChecked()))
        words = Paragraph(caption)
        return showing(row(tick, words, grow=words), lambda value: tick.setChecked(bool(value)))
    if holds in (Holds.ROW, Holds.CANDIDATE):
        line = OneLine(own, caption, changed)
        return showing(row(line, taker(), gap=2, grow=line), line.show_value)
    if holds is Holds.SHARE:
        share = Whole(own, caption, 0, 100, lambda value: changed(value / 100))
        share.setSuffix(with_percent_sign(""))
        return showing(row(share, STRETCH), lambda value: share.show_value(round(value * 100)))
    if holds in (Holds.COUNT, Holds.NODE):
        is_node = holds is Holds.NODE
        count = Whole(own, caption, int(is_node), _MOST, changed)
        count.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        line_up = row(count, *([taker()] if is_node else []), gap=2, grow=count)
        return showing(line_up, lambda value: count.show_value(int(min(max(value, 0), _MOST))))
    said, links = named(Paragraph(), own), [Button(_TAKE(), take, "inline", f"{own}:take")]
    if holds is Holds.SELECTION:
        links.append(
            Button(tr("Any leaf"), partial(changed, form_values.ANY_LEAF), "inline", "anyLeaf")
        )
    if holds is Holds.COSTS:
        links.append(Button(tr("Clear"), partial(changed, None), "inline", "clearCosts"))
    under = side_by_side(*links) if links[1:] else row(*links, STRETCH)
    return showing(
        column(said, under, gap=0),
        lambda value: said.say(form_values.worded(key, value)),
    )


def _numbered(keys: dict[str, Any]) -> list[tuple[str, int]]:
    return [(text, number) for number, text in enumerate(keys.get("choices", []), 1)]


def _lines(own: str, name: str, key: Key, changed: Changed) -> tuple[Box, Callable[[Any], None]]:
    """One item a line. The box keeps the blank lines that are typed, though the list has none."""

    def items(text: str) -> list[str]:
        lines = [line.strip() for line in text.rstrip().splitlines()]
        return lines if name == "hints" else [*filter(None, lines)]  # a hint goes by its place

    def show(value: Any) -> None:
        values = [] if value is None else value if isinstance(value, list) else [value]
        texts = [localised(str(one)) if isinstance(one, float) else str(one) for one in values]
        if texts != items(box.toPlainText()):
            box.show_value("\n".join(texts))

    box = Box(own, key.caption(), lambda text: changed(items(text) or None))
    box.setPlaceholderText(
        tr("One a line. Leave it empty for an essay.")
        if key.holds is Holds.ANSWERS
        else tr("One a line.")
    )
    return box, show


def side_by_side(first: QWidget, second: QWidget) -> QLayout:
    """Or one under the other, in a language whose words leave no room."""
    both = QFormLayout(rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapLongRows)
    both.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
    both.setFormAlignment(Qt.AlignmentFlag.AlignLeft)
    both.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    both.setContentsMargins(0, 0, 0, 0)
    both.setHorizontalSpacing(14)
    both.setVerticalSpacing(0)
    both.addRow(first, second)
    return both

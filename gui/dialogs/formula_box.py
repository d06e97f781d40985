"""The box in which a formula is typed."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit

from core.language import tr
from core.table.columns import Column
from core.table.formulas.completion import Completion, completions
from core.table.formulas.syntax import Span
from core.words import one_line
from gui.style import dress
from gui.theme import colour, faded, px
from gui.widgets.controls import named

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FormulaBox(QPlainTextEdit):
    """It offers names as they are typed, which Tab or Enter takes, and can mark a fault's place."""

    entered = Signal()

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        named(self, "formulaBox", tr("Formula"))
        self.setTabChangesFocus(True)
        self.setFixedHeight(px(56))
        self._columns = columns
        self._offered: list[Completion] = []
        self._captions = QStringListModel(self)
        self._completer = QCompleter(self._captions, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated[QModelIndex].connect(self._take)  # type: ignore[index]
        popup = self._completer.popup()
        assert popup is not None
        self._popup = named(popup, "completions", tr("Suggestions"))
        dress(popup)

    @property
    def formula(self) -> str:
        """As typed. `toPlainText` would change the no-break spaces that a name may have."""
        return self.document().toRawText().replace("\N{PARAGRAPH SEPARATOR}", "\n")

    def start_from(self, formula: str) -> None:
        """Show this formula, with the cursor at its end."""
        self.setPlainText(formula)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def mark(self, span: Span | None) -> None:
        """Underline this stretch as wrong, or none."""
        marks = []
        if span is not None:
            look = QTextCharFormat()
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(colour("bad"))
            look.setBackground(faded("bad", 0.15))
            marks = [QTextEdit.ExtraSelection()]
            marks[0].cursor, marks[0].format = self._selecting(span), look
        self.setExtraSelections(marks)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_offering, formula = self._popup.isVisible(), self.formula
        if is_offering and event.key() in (*_ENTER, Qt.Key.Key_Tab):
            self._take(self._popup.currentIndex())
            if self.formula == formula and event.key() in _ENTER:
                self.entered.emit()
        elif event.key() in _ENTER:
            self.entered.emit()
        elif is_offering and event.key() == Qt.Key.Key_Escape:
            self._popup.hide()
        else:
            super().keyPressEvent(event)
            if is_offering or self.formula != formula:
                self._offer()

    def focusNextPrevChild(self, next: bool) -> bool:
        return not self._popup.isVisible() and super().focusNextPrevChild(next)

    def _offer(self) -> None:
        before = self.formula.encode("utf-16-le")[: 2 * self.textCursor().position()]
        self._offered = completions(self.formula, len(before.decode("utf-16-le")), self._columns)
        if not self._offered:
            self._popup.hide()
            return
        self._captions.setStringList([one_line(one.caption) for one in self._offered])
        corner = self.cursorRect(self._selecting(self._offered[0].span, whole=False))
        corner.setWidth(min(self._popup.sizeHintForColumn(0) + px(24), px(480)))
        self._completer.complete(corner.translated(0, px(8)))
        self._popup.setCurrentIndex(self._popup.model().index(0, 0))

    def _take(self, index: QModelIndex) -> None:
        self._popup.hide()
        chosen = self._offered[max(index.row(), 0)]
        cursor = self._selecting(chosen.span)
        cursor.insertText(chosen.written)
        self.setTextCursor(cursor)

    def _selecting(self, span: Span, *, whole: bool = True) -> QTextCursor:
        """A cursor over the span, or only at its start. Qt counts an emoji as two characters."""
        start, end = (len(self.formula[:place].encode("utf-16-le")) // 2 for place in span)
        cursor = self.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(end if whole else start, QTextCursor.MoveMode.KeepAnchor)
        return cursor

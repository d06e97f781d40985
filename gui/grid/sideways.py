"""A table that scrolls sideways by hiding columns, so that its last ones always stay in view."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QItemSelectionRange, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QScrollBar

from core.explain.rows import Derived
from core.table.columns import Role
from gui.grid.model import GridModel
from gui.theme import px
from gui.widgets.cell_model import Index
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import PAD, cell_width
from gui.widgets.text import width_of

_Move = QAbstractItemView.CursorAction
_Select = QItemSelectionModel.SelectionFlag
_Modifier = Qt.KeyboardModifier
_ARROWS = {
    Qt.Key.Key_Left: _Move.MoveLeft,
    Qt.Key.Key_Right: _Move.MoveRight,
    Qt.Key.Key_Up: _Move.MoveUp,
    Qt.Key.Key_Down: _Move.MoveDown,
}
_MEASURED_ROWS = 12


class SidewaysTable(CellTable):
    def __init__(self, name: str, caption: str, model: GridModel) -> None:
        self.rows = model
        self.sideways = QScrollBar(Qt.Orientation.Horizontal)
        self._widths: dict[tuple[object, ...], int] = {}
        self._shown: dict[int, int] = {}  # the width of each column that is not hidden
        super().__init__(name, caption, model)
        model.setParent(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sideways.valueChanged.connect(self.lay_out_columns)
        model.modelReset.connect(self._forget_what_is_hidden)

    def spans(self) -> list[QItemSelectionRange]:
        """The selected blocks."""
        selection = self.selectionModel().selection()
        return [QItemSelectionRange(selection.at(place)) for place in range(selection.size())]

    def start_afresh(self) -> None:
        self._widths = {}
        self.sideways.setValue(0)
        self.scrollToTop()

    def _forget_what_is_hidden(self) -> None:
        self._shown = dict.fromkeys(range(len(self.rows.columns)), -1)

    def lay_out_columns(self) -> None:
        model, scrolling = self.rows, self.rows.scrolling_count
        if not model.columns:
            self.sideways.hide()
            return
        fixed = {place: self._width(place) for place in range(scrolling, len(model.columns))}
        room = max(self.viewport().width() - sum(fixed.values()), px(40))
        self.sideways.setRange(0, self._first_that_shows(scrolling - 1, room))
        self.sideways.setVisible(self.sideways.maximum() > 0)
        shown: dict[int, int] = {}
        for place in range(self.sideways.value(), scrolling):
            if room < px(36):
                break
            shown[place] = min(self._width(place), room)
            room -= shown[place]
        self.sideways.setPageStep(max(len(shown) - 1, 1))
        share = {
            place: width + room // len(shown or fixed) for place, width in (shown or fixed).items()
        }
        shown = shown | fixed | share
        for place in self._shown.keys() - shown.keys():
            self.setColumnHidden(place, True)
        for place, width in shown.items():
            if self._shown.get(place) != width:
                self.setColumnHidden(place, False)
                self.setColumnWidth(place, width)
        self._shown = shown

    def _first_that_shows(self, place: int, room: int) -> int:
        """The leftmost scroll position at which this column is whole."""
        while place > 0 and (room := room - self._width(place)) >= self._width(place - 1):
            place -= 1
        return max(place, 0)

    def _width(self, place: int) -> int:
        model, heading = self.rows, self.rows.headings[place]
        column = model.own_column(place)
        has_classes = model.columns[place] is Derived.PREDICTED or (
            column is not None and column.role is Role.TARGET
        )
        classes = model.document.classes if has_classes else ()
        key = (model.key_of(place), heading, classes, px(100))
        if key not in self._widths:
            lines = range(0, model.count, model.count // _MEASURED_ROWS + 1)
            needs = [
                width_of(heading.text[:80], px(12), True) + PAD + 4,
                width_of(heading.below, px(11)) + 2 * PAD,
            ]
            needs += [
                width_of(name[:80], px(13)) + px(37 if column is None else 27) for name in classes
            ]
            needs += [cell_width(model.cell(line, place), px(13)) for line in lines if not classes]
            self._widths[key] = round(min(max(needs), px(108 if has_classes else 150)))
        return self._widths[key]

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        place, scrolling = index.column(), self.rows.scrolling_count
        if index.isValid() and place < scrolling and self._shown.get(place, 0) < self._width(place):
            room = sum(width for shown, width in self._shown.items() if shown < scrolling)
            self.sideways.setValue(
                min(place, max(self._first_that_shows(place, room), self.sideways.value()))
            )
        super().scrollTo(index, hint)

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Qt would step over the columns that are scrolled out of view."""
        current, last = self.currentIndex(), len(self.rows.columns) - 1
        steps = {
            _Move.MoveLeft: -1,
            _Move.MovePrevious: -1,
            _Move.MoveRight: 1,
            _Move.MoveNext: 1,
            _Move.MoveHome: -last,
        }
        if not current.isValid():
            return super().moveCursor(action, modifiers)
        self.scrollTo(current)
        if action not in steps or modifiers & _Modifier.ControlModifier:
            return super().moveCursor(action, modifiers)
        target = current.siblingAtColumn(min(max(current.column() + steps[action], 0), last))
        if action == _Move.MoveNext and self.rows.own_column(current.column() + 1) is None:
            target = self.rows.index(min(current.row() + 1, self.rows.count - 1), 0)
        self.scrollTo(target)
        return target

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before, spans = self.currentIndex(), self.spans()
        if (
            event.key() in _ARROWS
            and event.modifiers() & _Modifier.ShiftModifier
            and before.isValid()
            and spans
        ):
            # Qt finds the anchor of a Shift selection by its pixels, which a hidden column lacks.
            span = spans[-1]
            anchor = self.rows.index(
                span.top() + span.bottom() - before.row(),
                span.left() + span.right() - before.column(),
            )
            after = self.moveCursor(_ARROWS[Qt.Key(event.key())], _Modifier.NoModifier)
            self.selectionModel().setCurrentIndex(after, _Select.NoUpdate)
            self.selectionModel().select(QItemSelection(anchor, after), _Select.ClearAndSelect)
        elif (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and self.state() != self.State.EditingState
        ):
            self.step_down()
        else:
            super().keyPressEvent(event)

    def step_down(self) -> None:
        self.setCurrentIndex(self.moveCursor(_Move.MoveDown, _Modifier.NoModifier))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()) or event.modifiers() & _Modifier.ShiftModifier:
            self.sideways.setValue(self.sideways.value() - round((turn.x() or turn.y()) / 120))
        else:
            super().wheelEvent(event)

"""The Data tab's headers: selecting, ticking and renaming columns, by mouse or by keys."""

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QRegion
from PySide6.QtWidgets import QToolTip

from core.document import column_edits
from core.document.many_columns import set_use
from core.errors import InputError
from core.explain.distributions import bars_in_words
from core.explain.headers import aside_line
from core.language import tr
from core.table.columns import Role
from gui.data import header_marks as marks
from gui.data.model import SheetModel
from gui.data.name_field import NameField
from gui.grid.headers import ColumnHeader
from gui.grid.view import GridView
from gui.theme import colour, faded, px
from gui.widgets import paint
from gui.widgets.controls import named
from gui.widgets.text import tip

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_RENAMING_KEYS = (_Key.Key_F2, _Key.Key_Return, _Key.Key_Enter)
_DELETING_KEYS = (_Key.Key_Delete, _Key.Key_Backspace)
_TICK_SLACK = 5  # pixels round the box in which a click still ticks it


class TallHeader(ColumnHeader):
    """It takes the focus itself, and then has a current column apart from the cells' cursor."""

    reached = Signal(int)  # a place, which should come into view
    left_downwards = Signal()
    ran_out = Signal()  # of columns, to the right
    refused = Signal(QRect, str)

    def __init__(self, table: GridView, model: SheetModel) -> None:
        super().__init__(table, model)
        self._sheet, self._workspace = model, model.workspace
        self._view = table
        self.name_lines = 1
        self._current = self._anchor = 0  # places; a range of columns runs from the anchor
        self._kept: list[int] | None = None  # during a drag: the ids selected besides its range
        self._renamed_id: int | None = None
        named(self, "dataHeaders", tr("Column headers"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._field = NameField(self.viewport())
        self._field.entered.connect(self._enter_name)
        self._field.left.connect(self.keep_name)
        self._field.cancelled.connect(self.stop_renaming)
        table.horizontalScrollBar().valueChanged.connect(self.keep_name)

    @property
    def current(self) -> int:
        """The place that the keys act on; -1 in a table without columns."""
        return min(self._current, self.count() - 1)

    def sizeHint(self) -> QSize:
        return QSize(0, px(marks.HEIGHT + marks.NAME_LINE * (self.name_lines - 1)))

    def section_rect(self, place: int) -> QRect:
        """In the viewport's coordinates."""
        return QRect(self.sectionViewportPosition(place), 0, self.sectionSize(place), self.height())

    def follow(self) -> None:
        """Catch up with the table and the selected columns."""
        model, selected = self._sheet, self._workspace.columns
        was_selected, model.selected_ids = model.selected_ids, frozenset(c.id for c in selected)
        is_own = self.hasFocus() and self.current >= 0 and model.is_selected(self.current)
        if model.selected_ids - was_selected and not is_own:
            self._current = self._anchor = model.place_of(selected[-1].id) or 0
            self.reached.emit(self._current)
        if self._renamed_id is not None and model.place_of(self._renamed_id) != self._current:
            self.stop_renaming()
        if model.selected_ids != was_selected:
            self.table.viewport().update()
        self._describe()

    def _describe(self) -> None:
        if self.hasFocus() and self.current >= 0:
            self.setAccessibleDescription(self._sheet.spoken_header(self.current))
        self.viewport().update()

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        painter.fillRect(self.viewport().rect(), colour("wash"))
        painter.fillRect(0, self.height() - 1, self.width(), 1, colour("line"))
        for place, _, _ in self.table.visible_columns():
            section = self.section_rect(place)
            if self._sheet.is_selected(place):
                painter.fillRect(section, faded("accent", 0.13))
            marks.paint_header(painter, self._sheet, place, section, self.name_lines)
            if self.hasFocus() and place == self.current:
                painter.setPen(QPen(faded("accent", 0.6), 1))
                painter.setBrush(paint.NO_BRUSH)
                painter.drawRoundedRect(QRectF(section).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)

    # Selecting and ticking

    def select(self, *places: int) -> None:
        """Select these columns alone, and take the keys to the last."""
        self.setFocus()
        self._anchor, self._current = places[0], places[-1]
        self._workspace.select_columns(*(self._sheet.column_at(place).id for place in places))
        self._reach(places[-1])

    def _reach(self, place: int) -> None:
        self._current = place
        self.reached.emit(place)
        self._describe()

    def _extend_to(self, place: int, kept: list[int]) -> None:
        anchor = min(self._anchor, self.count() - 1)
        step = 1 if place >= anchor else -1
        ids = [self._sheet.column_at(one).id for one in range(anchor, place + step, step)]
        self._reach(place)
        self._workspace.select_columns(*dict.fromkeys([*kept, *ids]))

    def _toggle_selected(self, place: int) -> None:
        own, ids = self._sheet.column_at(place).id, self._selected_ids()
        self._anchor = self._current = place
        self._workspace.select_columns(
            *([i for i in ids if i != own] if own in ids else [*ids, own])
        )

    def _selected_ids(self) -> list[int]:
        return [column.id for column in self._workspace.columns]

    def _tick(self, place: int) -> None:
        """The rest of its group follows it, but for the target."""
        if not self._sheet.is_selected(place):
            self.select(place)
        role = Role.IGNORED if self._sheet.column_at(place).role is Role.FEATURE else Role.FEATURE
        ids = [column.id for column in self._workspace.columns if column.role is not Role.TARGET]
        self._workspace.attempt(set_use, ids, role)

    def _has_tick(self, place: int) -> bool:
        return self._sheet.column_at(place).role is not Role.TARGET

    def _is_on_tick(self, place: int, at: QPoint) -> bool:
        slack = px(_TICK_SLACK)
        box = marks.tick_rect(self.section_rect(place)).adjusted(-slack, -slack, slack, slack)
        return self._has_tick(place) and box.contains(at)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, held = event.position().toPoint(), event.modifiers()
        if (place := self.logicalIndexAt(at)) < 0:
            return
        adds = bool(held & _Modifier.ControlModifier)
        kept = self._selected_ids() if adds else []
        self.setFocus()
        if event.button() != Qt.MouseButton.LeftButton:
            if not self._sheet.is_selected(place):
                self.select(place)
        elif held & _Modifier.ShiftModifier and self._sheet.selected_ids:
            self._kept = kept
            self._extend_to(place, kept)
        elif adds:
            self._kept = kept
            self._toggle_selected(place)
        elif self._is_on_tick(place, at):
            self._tick(place)
        else:
            self._kept, self._anchor, self._current = [], place, place
            self._workspace.select_columns(self._sheet.column_at(place).id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._kept is not None and event.buttons():
            end = self.length() - self.offset() - 1
            place = self.logicalIndexAt(min(max(round(event.position().x()), -self.offset()), end))
            if place not in (-1, self._current):
                self._extend_to(place, self._kept)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._kept = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        place, is_plain = self.logicalIndexAt(at), not event.modifiers()
        if place < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        if is_plain and not self._is_on_tick(place, at):
            self.rename(place)
        else:
            self.mousePressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        is_tip = isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip
        if is_tip and isinstance(event, QHelpEvent) and (hint := self.hint_at(event.pos())):
            QToolTip.showText(event.globalPos(), tip(hint), self)
            return True
        return super().viewportEvent(event)

    def hint_at(self, at: QPoint) -> str:
        """For a tick or a bar. Elsewhere it is empty, and the model has the tooltip."""
        if (place := self.logicalIndexAt(at)) < 0:
            return ""
        if self._is_on_tick(place, at):
            return tr("Whether the tree may ask about this column (Space)")
        column = self._sheet.column_at(place)
        bars = [] if aside_line(column) else self._sheet.bars(column)
        rects = marks.bar_rects(self.section_rect(place), len(bars))
        return bars_in_words([b for b, rect in zip(bars, rects, strict=True) if rect.contains(at)])

    # The keys

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            own = (_Key.Key_Space, *_RENAMING_KEYS, *_DELETING_KEYS)
            if event.key() in own and not event.modifiers():
                event.accept()  # before the window's commands
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held, place, last = event.key(), event.modifiers(), self.current, self.count() - 1
        adds = bool(held & _Modifier.ControlModifier)
        moves: dict[int, int] = {
            _Key.Key_Left: max(place - 1, 0),
            _Key.Key_Right: min(place + 1, last),
            _Key.Key_Home: 0,
            _Key.Key_End: last,
        }
        if place < 0 or not self.hasFocus():
            pass
        elif key == _Key.Key_Right and place == last and not held & _Modifier.ShiftModifier:
            self.ran_out.emit()
        elif key in moves and held & _Modifier.ShiftModifier:
            self._extend_to(moves[key], [])
        elif key in moves:
            (self._reach if adds else self.select)(moves[key])
        elif key == _Key.Key_Down and held & _Modifier.AltModifier:
            self.open_menu(place)
        elif key == _Key.Key_Down:
            self.left_downwards.emit()
        elif key == _Key.Key_Space and adds:
            self._toggle_selected(place)
        elif key == _Key.Key_Space and self._has_tick(place):
            self._tick(place)
        elif key == _Key.Key_A and adds:
            self._workspace.select_columns(*(c.id for c in self._sheet.document.table.columns))
        elif key in _RENAMING_KEYS:
            self.rename(place)
        elif key in _DELETING_KEYS and self._sheet.selected_ids:
            self._workspace.attempt(column_edits.delete_columns, self._selected_ids())

    # Renaming

    def rename(self, place: int) -> None:
        """Open the column's name for typing."""
        self.select(place)
        column, section = self._sheet.column_at(place), self.section_rect(place)
        room = self._view.free_width()
        width = min(max(section.width(), px(200)), room)
        self._field.setGeometry(max(min(section.x(), room - width), 0), px(3), width, px(27))
        self._field.setText(column.name)
        self._field.selectAll()
        self._field.show()
        self._field.setFocus()
        self._renamed_id = column.id

    def keep_name(self) -> None:
        """End any renaming, with the name as typed if that will do."""
        if (column_id := self._renamed_id) is not None:
            self.stop_renaming()
            self._workspace.attempt(column_edits.rename_column, column_id, self._field.text())

    def stop_renaming(self) -> None:
        """Close the field, and change nothing."""
        self._renamed_id = None
        if self._field.hasFocus():
            self.setFocus()
        self._field.hide()

    def _enter_name(self, step: int) -> None:
        if (column_id := self._renamed_id) is None:
            return
        try:
            edit = column_edits.rename_column(
                self._workspace.document, column_id, self._field.text()
            )
        except InputError as error:
            self.refused.emit(self._field.geometry().translated(0, -self.height()), str(error))
            return
        self.stop_renaming()
        self._workspace.apply(edit)
        if step and 0 <= self.current + step < self.count():
            self.rename(self.current + step)

"""A node's rows as dots along one column, with a line to drag that pushes them apart."""

from collections.abc import Iterator
from math import ceil, isqrt
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.explain.piles import LinePiles, Pile
from core.language import tr, tr_n
from core.table.columns.base import yes_or_no
from core.table.columns.cuts import CutQuestion
from gui.canvas.painter import tint_colour
from gui.theme import colour, faded, look, px
from gui.widgets import paint
from gui.widgets.controls import named
from gui.widgets.text import elided, width_of

PITCHES = (17, 14, 11, 9, 7)  # from one dot to the next: the largest at which all rows fit
_HEAD, _FOOT = 20, 20  # for the handle, and for the labels
_CLEARANCE = 3  # between the line and the dots
_TEXT = 11
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}


class _Stacking(NamedTuple):
    """How the rows are drawn at one size of the widget."""

    piles: list[Pile]
    pitch: int
    levels: int  # the most dots on top of each other
    abreast: int  # the most side by side in one pile
    rows_per_dot: int


class DotLine(QWidget):
    """It only reports where the line is wanted; `show_question` moves it."""

    dragged = Signal(float)  # to this place along the column
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        named(self, "askDots", tr("The rows along this column. The arrow keys move the line."))
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._piles: LinePiles | None = None
        self._question: CutQuestion | None = None
        self._stacked_for: object = None

    def minimumSizeHint(self) -> QSize:
        return QSize(0, px(76))

    def show_question(self, piles: LinePiles, question: CutQuestion | None) -> None:
        """Without a question there is no line."""
        self._piles, self._question = piles, question
        self.update()

    def x_of(self, place: float) -> float:
        """Where a place along the column is drawn, or the edge that it lies beyond."""
        assert self._piles is not None
        return min(max(self._x(self._piles.share_of(place)), px(8)), self.width() - px(8))

    def stacking(self) -> _Stacking:
        """The largest dots of which there can be one a row; failing that, each stands for more."""
        assert self._piles is not None
        if self._stacked_for == (self._piles, self.size(), look.scale):
            return self._stacking
        self._stacked_for = self._piles, self.size(), look.scale
        gap = self._piles.least_gap * self._length
        for pitch in map(px, PITCHES):
            levels = max((self.height() - px(_HEAD + _FOOT)) // pitch, 1)
            if gap >= pitch:
                piles = self._piles.by_value()
                abreast = max(int(min(gap * 0.7, self._margin - px(_CLEARANCE)) // pitch), 1)
            else:
                piles, abreast = self._piles.binned(pitch / self._length), 1
            rows_per_dot = ceil(max((pile.size for pile in piles), default=1) / (levels * abreast))
            if rows_per_dot == 1:
                break
        self._stacking: _Stacking = _Stacking(piles, pitch, levels, abreast, rows_per_dot)
        return self._stacking

    @property
    def _margin(self) -> float:
        """At each end, where the outermost pile may be pushed."""
        assert self._piles is not None
        is_sparse = self._piles.least_gap > 0.03
        return max(self.width() / (self._piles.value_count + 2.5) * is_sparse, px(26))

    @property
    def _length(self) -> float:
        return max(self.width() - 2 * self._margin, 1)

    def _x(self, share: float) -> float:
        return self._margin + share * self._length

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        if self._piles is None:
            return
        stacking, ground = self.stacking(), self.height() - px(_FOOT)
        if self._question is None:
            placed = [(pile, self._x(pile.share)) for pile in stacking.piles]
        else:
            x = self.x_of(self._question.cut_at)
            self._draw_line(painter, x, ground, self._question.low_branch)
            low, high = self._piles.parted(stacking.piles, self._question.cut_at)
            placed = [*self._pushed(low[::-1], x, -1), *self._pushed(high, x, 1)]
        painter.setPen(colour("edge"))
        painter.drawLine(QLineF(0, ground + 0.5, self.width(), ground + 0.5))
        self._draw_labels(painter, ground)
        pitch = stacking.pitch
        for pile, middle in placed:
            across = self._across(pile)
            for place, tint in enumerate(self._piles.dots(pile, stacking.rows_per_dot)):
                level, along = divmod(place, across)
                x, y = middle + (along - (across - 1) / 2) * pitch, ground - (level + 0.5) * pitch
                paint.draw_dot(painter, x, y - 1, pitch * 0.44, tint_colour(tint, look.theme))

    def _across(self, pile: Pile) -> int:
        """How many dots wide it is: about square, where there is room."""
        stacking = self.stacking()
        dots = ceil(pile.size / stacking.rows_per_dot)
        return min(max(isqrt(dots - 1) + 1, ceil(dots / stacking.levels)), stacking.abreast)

    def _pushed(self, piles: list[Pile], line: float, way: int) -> Iterator[tuple[Pile, float]]:
        """These piles, outwards from the line, each moved just clear of it and of the last."""
        edge = way * line + px(_CLEARANCE)
        for pile in piles:
            half = self._across(pile) * self.stacking().pitch / 2
            middle = max(way * self._x(pile.share), edge + half)
            edge = middle + half
            yield pile, way * middle

    def _draw_line(self, painter: QPainter, x: float, ground: int, low_branch: int) -> None:
        """With a wash over its "yes" side, and the answer on each side of its handle."""
        yes = QRectF(x, 0, (self.width() if low_branch else 0) - x, ground).normalized()
        painter.fillRect(yes, faded("accent_wash", 0.6))
        middle, accent = px(_HEAD) / 2, colour("accent")
        painter.setPen(QPen(accent, 2))
        painter.drawLine(QLineF(x, middle, x, ground))
        if self.hasFocus():
            paint.draw_dot(painter, x, middle, px(10), faded("accent", 0.3))
        paint.draw_dot(painter, x, middle, px(7), accent)
        for way, branch in ((-1, low_branch), (1, 1 - low_branch)):
            text, start, size = yes_or_no(branch), x + way * px(13), px(_TEXT)
            if 0 < start + way * width_of(text, size, True) < self.width():
                ink = colour("muted") if branch else accent
                paint.draw_text(painter, start, middle, text, size, ink, True, (1 - way) / 2)

    def _draw_labels(self, painter: QPainter, ground: int) -> None:
        """As many as stand clear of each other."""
        assert self._piles is not None
        size, free_from = px(_TEXT), 0.0
        ticks = self._piles.ticks(max(int(self._length // px(44)), 2))
        room = max(self.width() / len(ticks) - px(6), px(40))
        for share, text in ticks.items():
            text = text if text[-1:].isdigit() else elided(text, size, False, room)
            width = width_of(text, size)
            left = min(max(self._x(share) - width / 2, 0), self.width() - width)
            if left >= free_from:
                paint.draw_text(painter, left, ground + px(11), text, size, colour("muted"))
                free_from = left + width + px(4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._piles is not None:
            share = (event.position().x() - self._margin) / self._length
            self.dragged.emit(self._piles.place_at(share))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            event.ignore()


def dot_key(rows_per_dot: int) -> str:
    """What a dot stands for, if that is more than one row."""
    if rows_per_dot == 1:
        return ""
    return tr_n("a dot is up to {count} row", "a dot is up to {count} rows", rows_per_dot)

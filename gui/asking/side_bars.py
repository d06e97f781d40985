"""The rows that would answer yes and those that would answer no, as two bars with counts."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.explain.asking import Side
from core.fit import Fit
from core.language import tr, tr_n
from core.words import in_a_row
from gui.canvas.mix_bar import mix_bar
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.cells import Cell, paint_cell
from gui.widgets.controls import named
from gui.widgets.text import elided, tip, width_of

_LINE, _TEXT, _GAP = 20, 12, 10
_LEAST_BAR, _MOST_BAR, _MOST_FOR_ANSWERS = 0.18, 0.27, 0.28  # of the width


class SideBars(QWidget):
    """Its accessible description and its tooltip have every count."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "askSides", tr("The rows on each side"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lines: list[tuple[Side, Cell]] = []
        self._all_counts = ""

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * px(_LINE))

    def show_sides(self, fit: Fit, sides: Sequence[Side], whole: Sequence[str]) -> None:
        """With none, it stays empty. The bars leave room for the counts of the `whole` node."""
        self._all_counts = in_a_row(whole)[:200]
        self._lines = [(side, _bar(fit, side)) for side in sides]
        lines = (
            tr("{name}: {value}", name=one.answer, value=in_a_row(one.counts)) for one in sides
        )
        self.setAccessibleDescription("\n".join(lines))
        self.setToolTip(tip(self.accessibleDescription()))
        self.update()

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        size, gap = px(_TEXT), px(_GAP)
        widest = max((width_of(side.answer, size, True) for side, _ in self._lines), default=0)
        answer_room = min(widest, self.width() * _MOST_FOR_ANSWERS)
        spare = self.width() - answer_room - 2 * gap - width_of(self._all_counts, size) - 1
        bar_room = min(max(spare, self.width() * _LEAST_BAR), self.width() * _MOST_BAR)
        counts_from = answer_room + bar_room + 2 * gap
        for place, (side, bar) in enumerate(self._lines):
            y = (place + 0.5) * px(_LINE)
            answer = elided(side.answer, size, True, answer_room)
            paint.draw_text(painter, 0, y, answer, size, colour("ink"), True)
            paint_cell(painter, bar, answer_room + gap, y, bar_room, px(14))
            counts = _as_many_as_fit(side, size, self.width() - counts_from)
            paint.draw_text(painter, counts_from, y, counts, size, colour("muted"))


def _bar(fit: Fit, side: Side) -> Cell:
    return Cell() if side.mix is None else mix_bar(fit, side.mix)._replace(bar=side.share)


def _as_many_as_fit(side: Side, size: int, room: float) -> str:
    """The commonest classes by name, and the rest as one count."""
    rows = sorted(side.mix.counts, reverse=True) if side.mix else []
    for shown in range(min(len(side.counts), 5), 0, -1):
        rest = sum(rows[shown:])
        others = [tr_n("{count} other", "{count} others", rest)] if rest else []
        if width_of(text := in_a_row([*side.counts[:shown], *others]), size) <= room:
            return text
    return tr_n("{count} row", "{count} rows", side.mix.size if side.mix else 0)

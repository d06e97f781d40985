"""What plots of scores share: a key above them, and a notice while they have no figures."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QResizeEvent

from core.tree.tasks import CLASSIFICATION, Task
from core.words import measure, with_percent_sign
from gui.plot import Plot, Ticks
from gui.plots.key import KEY_LINE, Key, Swatch
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.text import wrapped


class TilePlot(Plot):
    """It asks for little height and takes what it is given. Subclasses paint in `draw_figures`."""

    least_height = 190  # below its key, at normal text size
    above_axes = 8  # between its key and its axes

    def __init__(self, name: str, caption: str, *, is_ruled: bool = True) -> None:
        self.notice: str | None = None
        self._key: Mapping[str, Swatch] = {}
        super().__init__(name, caption, is_ruled=is_ruled, in_tile=True)

    def show_instead(self, notice: str) -> None:
        """Only these words, with no axes, until `show_axes`."""
        self.notice = notice
        self.setAccessibleDescription(notice)
        self.name_axes("", "")
        self.has_level_axis = False
        self.frame((0, 1), (0, 1), (), ())

    def show_axes(self, across: str, up: str, key: Mapping[str, Swatch]) -> None:
        """Get ready to draw figures, under these axis titles and this key."""
        has_new_key, self._key, self.notice = list(key) != list(self._key), key, None
        self.has_level_axis = True
        self.name_axes(across, up)
        if has_new_key:
            self.restyle()

    def percent_ticks(self, low: float, high: float, pixels: float = 150) -> Ticks:
        """Round shares between these, up to 100%."""
        return [
            (value, with_percent_sign(measure(value * 100, 2)))
            for value, _ in self.round_ticks(low, high, pixels)
            if -1e-9 <= value <= 1 + 1e-9
        ]

    def score_ticks(self, task: Task, low: float, high: float) -> Ticks:
        """Round scores between these."""
        ticks = self.percent_ticks if task is CLASSIFICATION else self.round_ticks
        return ticks(low, high, 220)

    def headroom(self) -> int:
        return Key(self._key, self.width()).lines * KEY_LINE + self.above_axes

    def restyle(self) -> None:
        super().restyle()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, px(self.least_height + self.headroom()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_made and event and event.size().width() != event.oldSize().width():
            self.restyle()  # what wraps may now take other room

    def draw_figures(self, painter: QPainter) -> None:
        """All but the key and the axes."""
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        size = px(12)
        if self.notice is not None:
            for line, text in enumerate(wrapped(self.notice, size, False, self.width())):
                x, y = self.width() / 2, self.height() / 2 + line * px(KEY_LINE)
                paint.draw_text(painter, x, y, text, size, colour("muted"), align=paint.CENTRE)
            return
        self.draw_figures(painter)
        Key(self._key, self.width()).draw(painter)

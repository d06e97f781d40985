"""Laying plots out for a figure's shape, with a key above them and a note below."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import shiboken6
from PySide6.QtCore import QBuffer, QPoint, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPicture, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from core.errors import InputError
from core.explain.cards import ColourKey
from core.explain.figure import FigureOptions
from core.explain.plot_choice import refuse_to_leak
from core.language import tr
from gui.canvas.legend import KeyLayout
from gui.export.images import Picture
from gui.export.subject import PIXELS_A_CM, framed, room, theme_of
from gui.plot import Plot
from gui.plots.key import KEY_LINE, Key, Swatch
from gui.theme import colour, look
from gui.widgets import paint
from gui.widgets.text import elided, width_of, wrapped

_MARGIN, _GAP, _LINE, _NOTE, _AXIS_TITLE = 4, 10, 17, 11, 21
_CLEAR = "*, QTableCornerButton::section { background: transparent; border: none }"  # not a message


class Panel(NamedTuple):
    """A plot or a table. A table has no axis titles of its own, so it may be given some."""

    widget: QAbstractScrollArea
    headings: tuple[str, ...] = ()  # lines above it, of which the first is strong
    beside: str = ""  # reads upwards
    least_height: int = 0  # if the figure's shape would give it less, the figure is taller


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A figure whose numbers are worked out. What it calls, it calls on the window's thread."""

    panels: Callable[[FigureOptions], Sequence[Panel]]
    key: Callable[[FigureOptions], Mapping[str, Swatch]] = lambda _: {}
    scale: ColourKey | None = None  # of values
    note: str = ""
    shape: tuple[int, int] = (600, 380)  # of all its panels, unless it is given a size
    least_width: int = 225  # of a panel
    widest: float = math.inf  # a panel's width, in heights
    shares_axis: bool = False  # whether its plots have the same upright one
    can_hide_leaves: bool = False

    def picture(self, name: str, options: FigureOptions) -> Picture:
        """Raises InputError if it cannot be drawn so."""
        refuse_to_leak(options, can_hide_leaves=self.can_hide_leaves)
        size = room(options, QSizeF(*self.shape))
        if size.width() < self.least_width and not options.is_slide:
            raise InputError(
                tr(
                    "This plot needs a width of {width} cm to keep its text at 8 points.",
                    width=math.ceil(self.least_width / PIXELS_A_CM),
                )
            )
        recording = QPicture()
        with look.for_export(theme_of(options)), QPainter(recording) as painter:
            painter.setRenderHint(paint.ANTIALIASING)
            panels = self.panels(options)
            with _backstage(panel.widget for panel in panels):
                size = self._draw(painter, panels, size, options)
        return framed(Picture(name, size.width(), size.height(), _player(recording)), options)

    def _draw(
        self, painter: QPainter, panels: Sequence[Panel], size: QSizeF, options: FigureOptions
    ) -> QSizeF:
        """Returns the size that it took. Only a slide's height has to hold the key and the note."""
        width = max(size.width(), self.least_width) - 2 * _MARGIN
        key = Key(self.key(options), width)
        scale = self.scale and KeyLayout(self.scale, 12, width, width)
        notes = wrapped(self.note, _NOTE, False, width) if self.note else []
        top = _MARGIN + (scale.height if scale else 0) + key.lines * KEY_LINE
        below = len(notes) * (_NOTE + 4) + _MARGIN * (1 + bool(notes))
        is_abreast = width + 2 * _MARGIN >= len(panels) * self.least_width * 0.75
        each = (width + _GAP) / len(panels) - _GAP if is_abreast else width
        height = size.height() - top - below if options.is_slide else size.height()
        height = height if is_abreast else width * 0.8
        height = max(height, *(one.least_height + _LINE * len(one.headings) for one in panels))
        height = min(height, each * 1.35) if self.shares_axis else height
        each = min(each, max(height * self.widest, self.least_width - 2 * _MARGIN))
        spare = width - ((each + _GAP) * len(panels) - _GAP if is_abreast else each)
        x, y = _MARGIN + spare / 2, top
        if scale:
            scale.draw(painter, _MARGIN, _MARGIN, look.theme)
        key.draw(painter, _MARGIN, top - key.lines * KEY_LINE)
        title = _AXIS_TITLE * (is_abreast and self.shares_axis)
        for place, panel in enumerate(panels):
            if title and place and isinstance(panel.widget, Plot):
                panel.widget.drop_upright_title()
            own = each - title / len(panels) + (0 if place else title)
            foot = y + _draw_panel(painter, panel, QRectF(x, y, own, height))
            x, y = (x + own + _GAP, y) if is_abreast else (x, foot + _GAP)
        is_short = len(notes) == 1 and spare > 1
        for line, text in enumerate(notes):
            x, align = (_MARGIN + width / 2, paint.CENTRE) if is_short else (_MARGIN, paint.LEFT)
            middle = foot + _MARGIN + (line + 0.5) * (_NOTE + 4)
            paint.draw_text(painter, x, middle, text, _NOTE, colour("muted"), align=align)
        return QSizeF(width + 2 * _MARGIN, foot + below)


def _draw_panel(painter: QPainter, panel: Panel, box: QRectF) -> float:
    """Returns the height that it took, which a table has its own say in."""
    widget, above, beside = (
        panel.widget,
        _LINE * len(panel.headings),
        (_LINE + 8) * bool(panel.beside),
    )
    _lay_out(widget, QSize(int(box.width() - beside), int(box.height() - above)))
    inner = _inner(widget).translated(box.left() + beside, box.top() + above)
    for line, heading in enumerate(panel.headings):
        text, y = elided(heading, 12, not line, box.width()), box.top() + (line + 0.5) * _LINE
        half = width_of(text, 12, not line) / 2
        x = min(max(inner.center().x(), box.left() + half), box.right() - half)
        paint.draw_text(painter, x, y, text, 12, colour("ink"), not line, paint.CENTRE)
    painter.setBrush(Qt.BrushStyle.NoBrush)  # or the key's last colour would fill the plot
    painter.save()
    if panel.beside:
        painter.rotate(-90)
        text, x = elided(panel.beside, 12, True, inner.height() + 40), box.left() + _LINE / 2
        paint.draw_text(
            painter, -inner.center().y(), x, text, 12, colour("ink"), True, paint.CENTRE
        )
        painter.rotate(90)
    painter.translate(box.left() + beside, box.top() + above)
    if isinstance(widget, Plot):
        painter.setClipRect(widget.rect(), Qt.ClipOperation.IntersectClip)
        widget.draw_whole(painter)
    else:
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
    painter.restore()
    return above + widget.height()


@contextmanager
def _backstage(widgets: Iterable[QWidget]) -> Iterator[None]:
    """Qt lays out only what is shown, so they are, but on no screen. Then they are deleted."""
    holder = QWidget()
    holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    holder.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    holder.show()
    for widget in widgets:
        widget.setParent(holder)
    try:
        yield
    finally:
        shiboken6.delete(holder)


def _lay_out(widget: QAbstractScrollArea, size: QSize) -> None:
    widget.setStyleSheet(_CLEAR)
    widget.setFrameShape(QFrame.Shape.NoFrame)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    widget.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    widget.resize(size)
    widget.show()
    if isinstance(widget, Plot):
        for _ in range(3):  # the room decides the ticks, and the ticks the room
            widget.restyle()


def _inner(widget: QAbstractScrollArea) -> QRectF:
    return widget.area if isinstance(widget, Plot) else QRectF(widget.viewport().geometry())


def _player(recording: QPicture) -> Callable[[QPainter], None]:
    """Any thread may call it, whatever the window's theme is by then."""
    kept, dots = QBuffer(), recording.logicalDpiX()
    kept.open(QBuffer.OpenModeFlag.WriteOnly)
    recording.save(kept)
    data = kept.data()

    def draw(painter: QPainter) -> None:
        own, source, device = QPicture(), QBuffer(), painter.device()
        source.setData(data)
        source.open(QBuffer.OpenModeFlag.ReadOnly)
        own.load(source)
        painter.save()
        # Qt would enlarge it by the device's resolution, and ours is measured in pixels.
        painter.scale(dots / device.logicalDpiX(), dots / device.logicalDpiY())
        own.play(painter)
        painter.restore()

    return draw

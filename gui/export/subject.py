"""What can be exported, and the frame that every figure gets: its title and its true size."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from core.explain.figure import LEAST_POINTS, FigureOptions, Style
from core.progress import Progress
from gui.export.images import DPI, Picture
from gui.theme import LIGHT, PRINT, Theme, colour
from gui.widgets import paint
from gui.widgets.text import wrapped

PIXELS_A_CM = DPI / 2.54
LEAST_TEXT = LEAST_POINTS * DPI / 72  # in pixels: text of 11 is large enough, unless it is shrunk
SLIDE = QSizeF(1280, 720)  # 13⅓ by 7½ inches
_SLIDE_MARGIN, _SLIDE_ZOOM = 32, 1.8
_TITLE_SIZE, _SLIDE_TITLE_SIZE, _TITLE_LINE = 15, 36, 1.35


class Subject(Protocol):
    """A thing that can be drawn under a figure's options: the tree, a plot, a table of scores."""

    @property
    def name(self) -> str:
        """In the Export window's list."""

    @property
    def cost(self) -> int:
        """Of `picture`, in cells searched. With 0 it stays on the window's thread."""

    def picture(self, options: FigureOptions, progress: Progress) -> Picture:
        """Laid out within `room(options)`, and then `framed`. It holds nothing that is hidden.

        Raises InputError, with what would do instead, if it cannot be drawn so.
        """


@runtime_checkable
class PlotSubject(Subject, Protocol):
    """A plot, whose numbers take a job to work out, though it is drawn on the window's thread."""

    has_decimals: bool  # whether that option does anything for it
    is_prepared: bool

    def prepare(self, progress: Progress) -> object:
        """On any thread, before `picture`. It raises as that does."""


def theme_of(options: FigureOptions) -> Theme:
    """Whatever the window's is."""
    return PRINT if options.style is Style.PRINT else LIGHT


def room(options: FigureOptions, usual: QSizeF = QSizeF(640, 420)) -> QSizeF:
    """The size to lay a plot out at, with text of 11 to 13 pixels. A slide then enlarges it."""
    if options.is_slide:
        return slide_room(options) / _SLIDE_ZOOM
    if options.width_cm is None:
        return usual
    width = options.width_cm * PIXELS_A_CM
    return QSizeF(width, width * usual.height() / usual.width())


def slide_room(options: FigureOptions) -> QSizeF:
    """What a slide's margins and title leave."""
    width = SLIDE.width() - 2 * _SLIDE_MARGIN
    return QSizeF(width, SLIDE.height() - 2 * _SLIDE_MARGIN - _heading(options, width)[2])


def framed(body: Picture, options: FigureOptions, largest: float = 3.0) -> Picture:
    """Under its title, and scaled to fill the slide or the width, by `largest` at most."""
    margin, scale, width = 0, 1.0, body.width
    if options.is_slide:
        within, margin, width = slide_room(options), _SLIDE_MARGIN, SLIDE.width()
        scale = min(within.width() / body.width, within.height() / body.height, largest)
    elif options.width_cm is not None:
        width = options.width_cm * PIXELS_A_CM
        scale = min(width / body.width, largest)
    lines, size, above = _heading(options, width - 2 * margin)
    height = SLIDE.height() if options.is_slide else above + body.height * scale
    ink = colour("ink", theme_of(options))

    def draw(painter: QPainter) -> None:
        for place, line in enumerate(lines):
            middle = margin + (place + 0.7) * size * _TITLE_LINE
            paint.draw_text(painter, width / 2, middle, line, size, ink, True, paint.CENTRE)
        painter.save()
        painter.translate(
            (width - body.width * scale) / 2, (above + height - body.height * scale) / 2
        )
        painter.scale(scale, scale)
        body.draw(painter)
        painter.restore()

    return Picture(options.title or body.title, width, height, draw, body.note)


def _heading(options: FigureOptions, width: float) -> tuple[list[str], int, float]:
    """The title's lines, their size, and the height that they take."""
    size = _SLIDE_TITLE_SIZE if options.is_slide else _TITLE_SIZE
    if not options.title.strip():
        return [], size, 0.0
    lines = wrapped(options.title, size, True, width - 8, 3 if options.is_slide else None)
    return lines, size, (len(lines) + 0.5) * size * _TITLE_LINE

"""Drawing a plot that is in the journal, for its card or for the hand-in."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QPainter

from core.document.document import JournalEntry
from core.errors import InputError
from core.explain.figure import FigureOptions, PlotKind
from core.fit import Fit, fit
from core.language import tr
from core.progress import Progress
from core.teach import journal
from gui.export import images
from gui.export.images import Picture
from gui.export.subject import Subject
from gui.plot_figures.subjects import PlotOfKind

_HALF_A_PAGE_CM, _PNG_SCALE = 8.6, 3
_WIDER_CM = (11.5, 14.0, 17.0)
_WIDE = {PlotKind.FOREST, PlotKind.PROBABILITIES, PlotKind.TRUTH}


def entry_for(current: Fit, subject: Subject) -> JournalEntry:
    """On the window's thread. Raises InputError if a small chart cannot be drawn."""
    if isinstance(subject, PlotOfKind):
        return journal.plot_entry(current, subject.name, subject.choice)
    picture, png = subject.picture(FigureOptions(width_cm=_HALF_A_PAGE_CM), Progress()), QBuffer()
    png.open(QBuffer.OpenModeFlag.WriteOnly)
    images.bitmap(picture, _PNG_SCALE).save(png, "PNG")  # type: ignore[call-overload]
    return journal.plot_entry(current, subject.name, bytes(png.data().data()))


def prepared(entry: JournalEntry, progress: Progress) -> Callable[[], Picture | str]:
    """Works out its numbers, on any thread. What it gives is for the window's thread to call.

    That gives the picture, or why there is none.
    """
    assert entry.plot is not None
    plot = entry.plot
    if plot.choice is None:
        return lambda: _from_png(plot.name, plot.png)
    try:
        grown = fit(entry.snapshot, progress.quiet_stage())
        subject = PlotOfKind(grown, journal.choice_of(plot, grown))
        subject.prepare(progress)
    except InputError as error:
        cause = str(error)
        return lambda: cause
    return lambda: _drawn(subject)


def _drawn(subject: PlotOfKind) -> Picture | str:
    """Half a page wide, unless it needs more."""
    cause = ""
    for width in _WIDER_CM[1:] if subject.choice.kind in _WIDE else (_HALF_A_PAGE_CM, *_WIDER_CM):
        try:
            return subject.picture(FigureOptions(width_cm=width), Progress())
        except InputError as error:
            cause = str(error)
    return cause


def _from_png(name: str, png: bytes) -> Picture | str:
    image = QImage.fromData(png, "PNG")  # type: ignore[arg-type]
    if image.isNull():
        return tr("This plot cannot be drawn: what was saved of it is damaged.")
    box = QRectF(0, 0, image.width() / _PNG_SCALE, image.height() / _PNG_SCALE)

    def draw(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, image)

    return Picture(name, box.width(), box.height(), draw)

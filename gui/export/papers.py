"""Setting a paper on the pages of a PDF.

The pages are broken here, since QTextDocument cannot keep a question's paragraphs together.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QLocale
from PySide6.QtGui import QPageSize, QPainter

from core.errors import InputError
from core.formats.disk import write_whole
from core.language import tr
from core.progress import Progress
from core.teach.paper import Grid, Paper, Part, Room, Text, TreeFigure
from core.teach.worksheet import Worksheet
from core.words import quoted
from gui.export.images import DPI, pdf_writer
from gui.export.tree_picture import Framing, tree_picture
from gui.theme import LIGHT, colour
from gui.widgets import paint
from gui.widgets.text import elided, width_of, wrapped

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MARGIN, _RULED_LINE, _TALLEST_FIGURE = 64, 26, 620


@dataclass(frozen=True, kw_only=True)
class _Style:
    size: int
    strong: bool = False
    tone: str = "ink"
    space_above: int = 3


_STYLES = {
    "title": _Style(size=22, strong=True, space_above=0),
    "heading": _Style(size=15, strong=True, space_above=14),
    "body": _Style(size=13),
    "strong": _Style(size=13, strong=True, space_above=4),
    "small": _Style(size=12, tone="muted"),
}


@dataclass(frozen=True)
class _Strip:
    """A piece that no page break may cut, drawn from its own top left corner."""

    height: float
    draw: Callable[[QPainter], None]


def local_paper() -> str:
    """The key in PAPERS of the size that this country uses."""
    return (
        "letter"
        if QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        else "a4"
    )


def key_path(path: Path) -> Path:
    """Where the key of the worksheet at this path is saved."""
    return path.with_stem(f"{path.stem}-key")


def save_worksheet(
    sheet: Worksheet, path: Path, size: str, progress: Progress | None = None
) -> None:
    """Write the questions to this path, and the key beside them."""
    if path.suffix.lower() != ".pdf":
        name = quoted(path.name, most=None)
        raise InputError(tr("A worksheet is a PDF, and {name} does not end in .pdf.", name=name))
    questions, key = (
        _pdf(paper, size, progress or Progress()) for paper in (sheet.questions, sheet.key)
    )
    write_whole(path, [questions])
    write_whole(key_path(path), [key])


def save_paper(paper: Paper, path: Path, size: str, progress: Progress) -> None:
    """Write it as a PDF. `size` is a key in PAPERS."""
    write_whole(path, [_pdf(paper, size, progress)])


def _pdf(paper: Paper, size: str, progress: Progress) -> bytes:
    buffer, page = QBuffer(), QPageSize(PAPERS[size])
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, whole = pdf_writer(buffer, paper.title, page), page.sizePixels(DPI)
    width, height = whole.width() - 2 * _MARGIN, whole.height() - 2 * _MARGIN
    title = elided(paper.title, 11, strong=False, width=width - 80)
    with QPainter(writer) as painter:
        for number, strips in enumerate(_pages(paper, width, height)):
            progress.check()
            if number:
                writer.newPage()
            y = float(_MARGIN)
            for strip in strips:
                painter.save()
                painter.translate(_MARGIN, y)
                strip.draw(painter)
                painter.restore()
                y += strip.height
            foot = tr("{title} · page {number}", title=title, number=number + 1)
            paint.draw_text(
                painter, _MARGIN, whole.height() - _MARGIN / 2, foot, 11, colour("muted", LIGHT)
            )
    return bytes(buffer.data().data())


def _pages(paper: Paper, width: float, height: float) -> Iterator[list[_Strip]]:
    """The strips on each page. A block that one page could hold is never broken."""
    for section in paper.sections:
        page: list[_Strip] = []
        room = height
        for block in section:
            strips = [strip for part in block for strip in _strips(part, width)]
            whole = sum(strip.height for strip in strips)
            for place, strip in enumerate(strips):
                if page and (strip.height > room or (place == 0 and room < whole <= height)):
                    yield page
                    page, room = [], height
                page.append(strip)
                room -= strip.height
        yield page


def _strips(part: Part, width: float) -> list[_Strip]:
    if isinstance(part, Text):
        style = _STYLES[part.style]
        indent = 5 * (len(part.text) - len(part.text.lstrip(" ")))
        lines = wrapped(part.text.strip(), style.size, style.strong, width - indent)
        return [
            _line(text, style, indent, above=0 if place else style.space_above)
            for place, text in enumerate(lines)
        ]
    if isinstance(part, Room):
        return [
            _Strip(_RULED_LINE, lambda painter: _rule(painter, _RULED_LINE - 1, width))
        ] * part.lines
    if isinstance(part, Grid):
        needs = [
            min(max(width_of(cell, 12, strong=True) for cell in cells) + 24, width / 2)
            for cells in zip(*part.rows, strict=True)
        ]
        widths = [own * min(width / sum(needs), 1.0) for own in needs]
        return [
            _Strip(8, lambda _: None),
            *(_grid_row(cells, widths, strong=place == 0) for place, cells in enumerate(part.rows)),
        ]
    return _figure(part, width)


def _line(text: str, style: _Style, indent: float, above: float) -> _Strip:
    middle, ink = above + style.size * 0.7, colour(style.tone, LIGHT)
    return _Strip(
        above + style.size * 1.4,
        lambda painter: paint.draw_text(
            painter, indent, middle, text, style.size, ink, style.strong
        ),
    )


def _rule(painter: QPainter, y: float, width: float) -> None:
    painter.setPen(colour("edge", LIGHT))
    painter.drawLine(QLineF(0, y, width, y))


def _grid_row(cells: list[str], widths: list[float], *, strong: bool) -> _Strip:
    lines = [
        wrapped(cell, 12, strong, width - 8) for cell, width in zip(cells, widths, strict=True)
    ]
    height = 15 * max(map(len, lines)) + 4

    def draw(painter: QPainter) -> None:
        ink = colour("ink", LIGHT)
        for place, own in enumerate(lines):
            for number, text in enumerate(own):
                paint.draw_text(
                    painter, sum(widths[:place]), 9 + 15 * number, text, 12, ink, strong
                )
        _rule(painter, height - 0.5, sum(widths))

    return _Strip(height, draw)


def _figure(part: TreeFigure, width: float) -> list[_Strip]:
    """The tree, upright or sideways: whichever can be drawn larger."""
    try:
        pictures = [
            tree_picture(part.fit, Framing(sideways=sideways)) for sideways in (False, True)
        ]
    except InputError as error:
        return _strips(Text(str(error), "small"), width)
    scales = [min(width / one.width, _TALLEST_FIGURE / one.height, 0.8) for one in pictures]
    scale = max(scales)
    picture = pictures[scales.index(scale)]

    def draw(painter: QPainter) -> None:
        painter.scale(scale, scale)
        picture.draw(painter)

    return [_Strip(picture.height * scale, draw)]

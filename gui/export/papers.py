"""Setting a paper on the pages of a PDF."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QLocale
from PySide6.QtGui import QPageSize, QPainter

from core.errors import InputError
from core.formats.disk import write_whole
from core.progress import Progress
from core.teach.paper import Grid, Paper, Part, Room, Text, TreeFigure
from core.teach.worksheet import Worksheet
from gui.export.images import DPI, pdf_writer
from gui.export.tree_picture import Framing, tree_picture
from gui.theme import LIGHT, colour
from gui.widgets import paint
from gui.widgets.text import elided, width_of, wrapped

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MARGIN, _RULED_LINE, _TALLEST_FIGURE = 64, 26, 620
# (size, strong, tone, space above)
_STYLES = {
    "title": (22, True, "ink", 0),
    "heading": (15, True, "ink", 14),
    "body": (13, False, "ink", 3),
    "strong": (13, True, "ink", 4),
    "small": (12, False, "muted", 3),
}


@dataclass(frozen=True)
class _Strip:
    """A piece that no page break may cut, drawn from its own top left corner."""

    height: float
    draw: Callable[[QPainter], None]


def local_paper() -> str:
    return (
        "letter"
        if QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        else "a4"
    )


def key_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-key")


def save_worksheet(
    sheet: Worksheet, path: Path, size: str, progress: Progress | None = None
) -> None:
    if path.suffix.lower() != ".pdf":
        raise InputError(f"A worksheet is a PDF, and “{path.name}” does not end in .pdf.")
    questions, key = (
        _pdf(paper, size, progress or Progress()) for paper in (sheet.questions, sheet.key)
    )
    write_whole(path, [questions])
    write_whole(key_path(path), [key])


def save_paper(paper: Paper, path: Path, size: str, progress: Progress) -> None:
    write_whole(path, [_pdf(paper, size, progress)])


def _pdf(paper: Paper, size: str, progress: Progress) -> bytes:
    buffer, page = QBuffer(), QPageSize(PAPERS[size])
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, whole = pdf_writer(buffer, paper.title, page), page.sizePixels(DPI)
    width, height = whole.width() - 2 * _MARGIN, whole.height() - 2 * _MARGIN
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
            foot = f"{elided(paper.title, 11, False, width - 80)} · page {number + 1}"
            paint.draw_text(
                painter, _MARGIN, whole.height() - _MARGIN / 2, foot, 11, colour("muted", LIGHT)
            )
    return bytes(buffer.data().data())


def _pages(paper: Paper, width: float, height: float) -> Iterator[list[_Strip]]:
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
        size, strong, _, above = _STYLES[part.style]
        indent = 5 * (len(part.text) - len(part.text.lstrip(" ")))
        lines = wrapped(part.text.strip(), size, strong, width - indent)
        return [
            _line(text, part.style, indent, above * (place == 0))
            for place, text in enumerate(lines)
        ]
    if isinstance(part, Room):
        return [
            _Strip(_RULED_LINE, lambda painter: _rule(painter, _RULED_LINE - 1, width))
        ] * part.lines
    if isinstance(part, Grid):
        needs = [
            min(max(width_of(cell, 12, True) for cell in cells) + 24, width / 2)
            for cells in zip(*part.rows, strict=True)
        ]
        widths = [own * min(width / sum(needs), 1.0) for own in needs]
        return [
            _Strip(8, lambda _: None),
            *(_grid_row(cells, widths, place == 0) for place, cells in enumerate(part.rows)),
        ]
    return _figure(part, width)


def _line(text: str, style: str, indent: float, above: float) -> _Strip:
    size, strong, tone, _ = _STYLES[style]
    middle = above + size * 0.7
    return _Strip(
        above + size * 1.4,
        lambda painter: paint.draw_text(
            painter, indent, middle, text, size, colour(tone, LIGHT), strong
        ),
    )


def _rule(painter: QPainter, y: float, width: float) -> None:
    painter.setPen(colour("edge", LIGHT))
    painter.drawLine(QLineF(0, y, width, y))


def _grid_row(cells: list[str], widths: list[float], strong: bool) -> _Strip:
    lines = [
        wrapped(cell, 12, strong, width - 8) for cell, width in zip(cells, widths, strict=True)
    ]
    height = 15 * max(map(len, lines)) + 4

    def draw(painter: QPainter) -> None:
        for place, own in enumerate(lines):
            for number, text in enumerate(own):
                paint.draw_text(
                    painter,
                    sum(widths[:place]),
                    9 + 15 * number,
                    text,
                    12,
                    colour("ink", LIGHT),
                    strong,
                )
        _rule(painter, height - 0.5, sum(widths))

    return _Strip(height, draw)


def _figure(part: TreeFigure, width: float) -> list[_Strip]:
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

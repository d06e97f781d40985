"""Setting a paper on pages, for a PDF or a preview.

The pages are broken here, since QTextDocument cannot keep a question's paragraphs together.
"""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale
from PySide6.QtGui import QPageSize, QPainter

from core.errors import InputError
from core.formats.disk import write_together
from core.language import tr
from core.progress import Progress
from core.teach.paper import Paper, Section
from core.teach.worksheet import Worksheet
from core.words import quoted
from gui.export.images import DPI, Picture, pdf_writer
from gui.export.paper_parts import strips_of
from gui.export.strips import Strip, draw_strips, height_of
from gui.theme import PRINT, colour
from gui.widgets import paint
from gui.widgets.text import elided

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MARGIN, _MOST_SPARE_LINES = 56, 4
_MOST_OVERFULL = 1.07


def local_paper() -> str:
    """The key in PAPERS of the size that this country uses."""
    return (
        "letter"
        if QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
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
        pdf_of(paper, size, progress or Progress()) for paper in (sheet.questions, sheet.key)
    )
    write_together({path: questions, key_path(path): key})


def pages(paper: Paper, size: str, progress: Progress) -> list[Picture]:
    """Each page as it is printed. `size` is a key in PAPERS."""
    whole = QPageSize(PAPERS[size]).sizePixels(DPI)
    width, height = whole.width() - 2 * _MARGIN, whole.height() - 2 * _MARGIN

    def page(strips: list[Strip], title: str, number: int) -> Picture:
        short = elided(title, 11, strong=False, width=width - 80)
        foot = tr("{title} · page {number}", title=short, number=number)

        def draw(painter: QPainter) -> None:
            scale = height / max(height_of(strips), height)
            painter.save()
            painter.translate(_MARGIN, _MARGIN)
            painter.scale(scale, scale)
            draw_strips(painter, strips, 0, 0)
            painter.restore()
            middle = whole.height() - _MARGIN * 0.7
            paint.draw_text(painter, _MARGIN, middle, foot, 11, colour("muted", PRINT))

        return Picture(paper.title, whole.width(), whole.height(), draw)

    return [
        page(strips, title, number)
        for section, title in zip(paper.sections, paper.footers, strict=True)
        for number, strips in enumerate(_broken(section, width, height, progress), 1)
    ]


def pdf_of(paper: Paper, size: str, progress: Progress) -> bytes:
    """The contents of its file."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = pdf_writer(buffer, paper.title, QPageSize(PAPERS[size]))
    with QPainter(writer) as painter:
        for number, page in enumerate(pages(paper, size, progress)):
            progress.check()
            if number:
                writer.newPage()
            page.draw(painter)
    return bytes(buffer.data().data())


def _broken(section: Section, width: float, height: float, progress: Progress) -> list[list[Strip]]:
    """The strips on each page. Pages are overfilled, to be shrunk, only if that saves one."""
    blocks = []
    for block in section:
        progress.check()
        blocks.append([strip for part in block for strip in strips_of(part, width)])
    ways = ([*_filled(blocks, height * fullness)] for fullness in (1, _MOST_OVERFULL))
    return [_with_spare_lines(page, height) for page in min(ways, key=len)]


def _filled(blocks: list[list[Strip]], height: float) -> Iterator[list[Strip]]:
    """A block that one page could hold is never broken."""
    page: list[Strip] = []
    for strips in blocks:
        for piece in [strips] if height_of(strips) <= height else [[strip] for strip in strips]:
            if page and height_of(page + piece) > height:
                yield page
                page = []
            page += piece
    yield page


def _with_spare_lines(page: list[Strip], height: float) -> list[Strip]:
    """What is left of the page goes to the questions on it that have lines to work on."""
    ends = [
        place
        for place, strip in enumerate(page)
        if strip.is_room and not any(after.is_room for after in page[place + 1 : place + 2])
    ]
    for place in reversed(ends):
        spare = (height - height_of(page)) // page[place].height // (ends.index(place) + 1)
        page[place:place] = [page[place]] * min(int(spare), _MOST_SPARE_LINES)
    return page

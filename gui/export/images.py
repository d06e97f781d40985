"""One way of painting, written out as PNG, SVG, PDF or TikZ."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QMimeData, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from core.errors import InputError
from core.formats.disk import write_whole
from core.language import tr
from core.words import localised, quoted
from gui.export.tikz import tikz
from gui.theme import FAMILY

DPI = 96
TIKZ = ".tex"
_LONGEST_BITMAP, _MOST_PIXELS = 30_000, 100_000_000
_LONGEST_PDF = 200 * DPI  # readers refuse pages of over 200 inches
_SVG_SIZE = re.compile(r'<svg width="[^"]*" height="[^"]*"')  # which Qt rounds to whole pixels
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Picture:
    """Something that can paint itself at this size, in pixels, on any device."""

    title: str
    width: float
    height: float
    draw: Callable[[QPainter], None]
    note: str = ""  # for whoever exports it, and no part of it


def formats() -> dict[str, str]:
    """Their names, by file ending."""
    return {".png": tr("PNG image"), ".svg": tr("SVG image"), ".pdf": "PDF"}


def bitmap(picture: Picture, scale: float = 2.0, transparent: bool = False) -> QImage:
    """Raises InputError if it would be too large to make."""
    if not 0.1 <= scale <= 16:
        raise InputError(
            tr("The scale must be from 0.1 to 16, not {scale}.", scale=localised(f"{scale:g}"))
        )
    width, height = _pixels(picture, scale)
    if max(width, height) > _LONGEST_BITMAP or width * height > _MOST_PIXELS:
        raise InputError(
            tr(
                "This picture would be {width} × {height} pixels, too big for a bitmap. "
                "Export it as SVG, or choose a smaller depth.",
                width=width,
                height=height,
            )
        )
    return thumbnail(picture, scale, transparent)


def thumbnail(picture: Picture, scale: float, transparent: bool = False) -> QImage:
    """`bitmap`, at a scale that is known to make it small enough."""
    width, height = _pixels(picture, scale)
    kind = QImage.Format.Format_ARGB32_Premultiplied if transparent else QImage.Format.Format_RGB32
    image = QImage(width, height, kind)
    image.fill(QColor("transparent" if transparent else "white"))
    _paint(picture, image, scale, with_paper=False)
    dots_a_metre = round(width / picture.width * DPI / 0.0254)  # so that it prints at its true size
    image.setDotsPerMeterX(dots_a_metre)
    image.setDotsPerMeterY(dots_a_metre)
    return image


def save(picture: Picture, path: Path, scale: float = 2.0, transparent: bool = False) -> None:
    """As PNG, SVG, PDF or TikZ, by the file's ending. Only a PNG has a scale."""
    write_whole(path, [encoded([picture], path, scale, transparent)])


def encoded(pages: Sequence[Picture], path: Path, scale: float, transparent: bool) -> bytes:
    """The contents of this file. Only a PDF takes more than one picture, all of one size."""
    picture, suffix = pages[0], path.suffix.lower()
    if suffix == ".png":
        return _png(bitmap(picture, scale, transparent))
    if suffix == ".svg":
        return _svg(picture, transparent)
    if suffix == ".pdf":
        return _pdf(pages, transparent)
    if suffix == TIKZ:
        return tikz(picture.width, picture.height, picture.draw).encode()
    raise InputError(
        tr("{file} does not end in .png, .svg, .pdf or .tex.", file=quoted(path.name, None))
    )


@dataclass(frozen=True)
class Clipping:
    """A picture in each form that a program may want to paste. It can be made on any thread."""

    image: QImage
    png: bytes
    svg: bytes

    @classmethod
    def of(cls, picture: Picture, scale: float = 2.0, transparent: bool = False) -> "Clipping":
        image = bitmap(picture, scale, transparent)
        return cls(image, _png(image), _svg(picture, transparent))

    def copy(self) -> None:
        """Put it on the clipboard."""
        data = QMimeData()
        data.setImageData(self.image)
        data.setData("image/png", self.png)
        data.setData("image/svg+xml", self.svg)
        QGuiApplication.clipboard().setMimeData(data)


def pdf_writer(buffer: QBuffer, title: str, page: QPageSize) -> QPdfWriter:
    """With no margins, and measured in the screen's pixels."""
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Leafwise")
    writer.setResolution(DPI)
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer


def _pixels(picture: Picture, scale: float) -> tuple[int, int]:
    return max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)


def _png(image: QImage) -> bytes:
    buffer = _open_buffer()
    # The light compression that quality 80 asks for is three times as quick.
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(picture: Picture, transparent: bool) -> bytes:
    buffer, generator = _open_buffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(DPI)
    generator.setSize(QSize(math.ceil(picture.width), math.ceil(picture.height)))
    generator.setViewBox(QRectF(0, 0, picture.width, picture.height))
    generator.setTitle(picture.title)
    generator.setDescription(tr("Made with Leafwise"))
    _paint(picture, generator, 1.0, not transparent)
    width, height = (side * 25.4 / DPI for side in (picture.width, picture.height))
    size = f'<svg width="{width:.2f}mm" height="{height:.2f}mm"'  # not a message
    text = _SVG_SIZE.sub(size, bytes(buffer.data().data()).decode(), count=1)
    # Other machines will not have our font, and would fall back to a serif.
    fonts = f'font-family="{FAMILY}, Arial, sans-serif"'  # not a message
    return _NOT_XML.sub("", text.replace(f'font-family="{FAMILY}"', fonts)).encode()


def _pdf(pages: Sequence[Picture], transparent: bool) -> bytes:
    buffer, first = _open_buffer(), pages[0]
    shrink = min(_LONGEST_PDF / max(first.width, first.height), 1.0)
    size = QSizeF(*(math.ceil(side * shrink * 72 / DPI) for side in (first.width, first.height)))
    page = QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    writer = pdf_writer(buffer, first.title, page)
    with QPainter(writer) as painter:
        for number, picture in enumerate(pages):
            if number:
                writer.newPage()
            _draw(picture, painter, shrink, not transparent)
    return bytes(buffer.data().data())


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _paint(picture: Picture, device: QPaintDevice, scale: float, with_paper: bool) -> None:
    with QPainter(device) as painter:
        _draw(picture, painter, scale, with_paper)


def _draw(picture: Picture, painter: QPainter, scale: float, with_paper: bool) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(scale, scale)
    if with_paper:
        painter.fillRect(QRectF(0, 0, picture.width, picture.height), QColor("white"))
    picture.draw(painter)
    painter.restore()

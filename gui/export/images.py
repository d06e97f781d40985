"""One way of painting, written out as PNG, SVG or PDF."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.errors import InputError
from core.formats.disk import write_whole
from core.language import tr
from core.words import localised, quoted
from gui.theme import FAMILY

DPI = 96
_LONGEST_BITMAP, _MOST_PIXELS = 30_000, 100_000_000
_LONGEST_PDF = 200 * DPI  # readers refuse pages of over 200 inches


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
    width, height = math.ceil(picture.width * scale), math.ceil(picture.height * scale)
    if max(width, height) > _LONGEST_BITMAP or width * height > _MOST_PIXELS:
        raise InputError(
            tr(
                "This picture would be {width} × {height} pixels, too big for a bitmap. "
                "Export it as SVG, or choose a smaller depth.",
                width=width,
                height=height,
            )
        )
    kind = QImage.Format.Format_ARGB32_Premultiplied if transparent else QImage.Format.Format_RGB32
    image = QImage(width, height, kind)
    image.fill(QColor("transparent" if transparent else "white"))
    _paint(picture, image, scale, with_paper=False)
    return image


def save(picture: Picture, path: Path, scale: float = 2.0, transparent: bool = False) -> None:
    """As PNG, SVG or PDF, by the file's ending. Only a PNG has a scale."""
    buffer, suffix = QBuffer(), path.suffix.lower()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        # The light compression that quality 80 asks for is three times as quick.
        bitmap(picture, scale, transparent).save(buffer, "PNG", 80)  # type: ignore[call-overload]
    elif suffix == ".svg":
        _paint(picture, _svg(picture, buffer), 1.0, not transparent)
    elif suffix == ".pdf":
        shrink = min(_LONGEST_PDF / max(picture.width, picture.height), 1.0)
        size = QSizeF(picture.width, picture.height) * (shrink * 72 / DPI) + QSizeF(1, 1)
        page = QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        _paint(picture, pdf_writer(buffer, picture.title, page), shrink, not transparent)
    else:
        raise InputError(
            tr("{file} does not end in .png, .svg or .pdf.", file=quoted(path.name, None))
        )
    data = bytes(buffer.data().data())
    if suffix == ".svg":  # other machines will not have our font, and would fall back to a serif
        data = data.replace(
            f'font-family="{FAMILY}"'.encode(),
            f'font-family="{FAMILY}, Arial, sans-serif"'.encode(),  # not a message
        )
    write_whole(path, [data])


def pdf_writer(buffer: QBuffer, title: str, page: QPageSize) -> QPdfWriter:
    """With no margins, and measured in the screen's pixels."""
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Leafwise")
    writer.setResolution(DPI)
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer


def _svg(picture: Picture, buffer: QBuffer) -> QSvgGenerator:
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(DPI)
    generator.setSize(QSize(math.ceil(picture.width), math.ceil(picture.height)))
    generator.setViewBox(QRectF(0, 0, picture.width, picture.height))
    generator.setTitle(picture.title)
    generator.setDescription(tr("Made with Leafwise"))
    return generator


def _paint(picture: Picture, device: QPaintDevice, scale: float, with_paper: bool) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        if with_paper:
            painter.fillRect(QRectF(0, 0, picture.width, picture.height), QColor("white"))
        picture.draw(painter)

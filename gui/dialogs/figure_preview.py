"""The Export window's preview of a figure."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from core.language import tr
from gui.export import images
from gui.theme import colour
from gui.widgets import paint
from gui.widgets.controls import named

_PREVIEWED = QSizeF(1600, 1200)  # pixels at most
_BORDER, _MOST_ZOOM = 14, 1.25


class Preview(QWidget):
    """A figure on a desk, at little more than its true size."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "exportPreview", tr("Preview"))
        self.picture: images.Picture | None = None
        self._image = QImage()

    @staticmethod
    def rendered(picture: images.Picture) -> QImage:
        """For `show_picture`. It can be made on any thread."""
        scale = min(_PREVIEWED.width() / picture.width, _PREVIEWED.height() / picture.height, 2)
        return images.thumbnail(picture, scale)

    def show_picture(self, picture: images.Picture | None, image: QImage | None = None) -> None:
        """With None, the desk is bare."""
        self.picture, self._image = picture, image or QImage()
        self.update()

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        painter.fillRect(self.rect(), colour("track"))
        if (picture := self.picture) is None:
            return
        size = QSizeF(picture.width, picture.height)
        room = QSizeF(self.size()) - QSizeF(2 * _BORDER, 2 * _BORDER)
        size = size.scaled(room.boundedTo(size * _MOST_ZOOM), Qt.AspectRatioMode.KeepAspectRatio)
        corner = (QSizeF(self.size()) - size) / 2
        sheet = QRectF(QPointF(corner.width(), corner.height()), size).toRect()
        scaled = self._image.scaled(
            sheet.size() * self.devicePixelRatioF(), mode=Qt.TransformationMode.SmoothTransformation
        )
        painter.fillRect(sheet.adjusted(-1, -1, 1, 1), colour("edge"))
        painter.drawImage(sheet, scaled)

"""Exporting the tree as a picture, with a preview from the very same painter."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import QApplication, QCheckBox, QFormLayout, QPushButton, QWidget

from core.fit import Fit
from core.language import tr
from core.progress import Progress
from core.tree.folding import count_below
from core.words import node_name
from core.workspace.workspace import Workspace
from gui.dialogs.dialog import Dialog
from gui.export import images, saving
from gui.export.tree_picture import Framing, tree_picture
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.controls import STRETCH, Choice, column, named, row
from gui.widgets.text import Paragraph

_MOST_PREVIEWED = 150
_CELLS_A_NODE = 1_000  # drawing a node takes as long as searching this many cells


class _Preview(QWidget):
    picture: images.Picture | None = None

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        painter.fillRect(self.rect(), colour("wash"))
        if (picture := self.picture) is not None:
            scale = min(
                (self.width() - 16) / picture.width, (self.height() - 16) / picture.height, 1.0
            )
            painter.translate(
                (self.width() - picture.width * scale) / 2,
                (self.height() - picture.height * scale) / 2,
            )
            painter.scale(scale, scale)
            painter.fillRect(QRectF(0, 0, picture.width, picture.height), QColor("white"))
            picture.draw(painter)


class ExportDialog(Dialog):
    """The choice of a format and its options, with a preview."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, fit: Fit, like_screen: Framing
    ) -> None:
        super().__init__(parent, tr("Export the tree"), "exportDialog")
        self._workspace, self._fit, self._like_screen = workspace, fit, like_screen
        self._preview, self._note = _Preview(), Paragraph(role="small")
        self._preview.setMinimumSize(px(560), px(380))
        form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignLeft)

        def choice(
            name: str, caption: str, options: list[tuple[str, object]], current: object
        ) -> Choice:
            made = Choice(name, caption, lambda _: self._update())
            made.offer(options, current)
            form.addRow(caption, made)
            return made

        node = workspace.node
        self._format = choice(
            "exportFormat",
            tr("Format"),
            [(name, suffix) for suffix, name in images.formats().items()],
            ".png",
        )
        self._scale = choice(
            "exportScale", tr("Scale"), [(f"{scale}×", scale) for scale in (1, 2, 3, 4)], 2
        )
        self._root = choice(
            "exportPart",
            tr("Show"),
            [
                (tr("The whole tree"), 0),
                *[(tr("From node {node} down", node=node_name(node)), node)] * (node > 0),
            ],
            0,
        )
        self._sideways = choice(
            "exportDirection",
            tr("Direction"),
            [(tr("Top down"), False), (tr("Left to right"), True)],
            like_screen.sideways,
        )
        self._transparent = choice(
            "exportBackground",
            tr("Background"),
            [(tr("White"), False), (tr("Transparent"), True)],
            False,
        )
        self._with_trace = named(QCheckBox(tr("Show the traced case's path")), "exportTrace")
        self._with_trace.setChecked(True)
        self._with_trace.toggled.connect(self._update)
        form.addRow(self._with_trace)
        form.setRowVisible(self._with_trace, like_screen.trace is not None)
        copy = named(QPushButton(tr("Copy"), autoDefault=False), "exportCopy")
        copy.clicked.connect(self._copy)
        side = column(form, self._note, STRETCH)
        self.setLayout(
            column(
                row(self._preview, side, gap=16, grow=self._preview),
                self.buttons(copy, accept=tr("Save…")),
                gap=12,
                margins=(14, 14, 14, 12),
            )
        )
        self._update()

    def accept(self) -> None:
        suffix, scale, transparent = self._format.value, self._scale.value, self._transparent.value
        fit, framing = self._fit, self._framing()
        if path := saving.ask_where(self, fit.document.title, {suffix: ""} | images.formats()):
            self._workspace.write(
                path,
                lambda progress: images.save(
                    tree_picture(fit, framing, progress), path, scale, transparent
                ),
                len(fit.tree) * _CELLS_A_NODE,
            )
            super().accept()

    def _framing(self) -> Framing:
        trace = self._like_screen.trace if self._with_trace.isChecked() else None
        return replace(
            self._like_screen, root=self._root.value, sideways=self._sideways.value, trace=trace
        )

    def _update(self) -> None:
        self._scale.setEnabled(self._format.value == ".png")
        nodes = count_below(self._fit.tree, self._root.value) + 1
        is_small = nodes <= _MOST_PREVIEWED
        self._preview.picture = tree_picture(self._fit, self._framing()) if is_small else None
        self._preview.update()
        self._note.say(
            "" if is_small else tr("With {count} nodes, it is too large to preview.", count=nodes)
        )

    def _copy(self) -> None:
        copy_tree(
            self._workspace, self._fit, self._framing(), self._scale.value, self._transparent.value
        )
        self.reject()


def copy_tree(
    workspace: Workspace, fit: Fit, framing: Framing, scale: float = 2.0, transparent: bool = False
) -> None:
    def copied(image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        workspace.announce(tr("The picture is on the clipboard."))

    workspace.jobs.start(
        Progress(tr("Drawing the tree")),
        lambda progress: images.bitmap(tree_picture(fit, framing, progress), scale, transparent),
        copied,
        len(fit.tree) * _CELLS_A_NODE,
    )

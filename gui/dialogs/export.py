"""Exporting the tree as a picture or a script, with a preview of the very same thing."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QFormLayout,
    QPlainTextEdit,
    QPushButton,
    QStackedWidget,
    QWidget,
)

from core.errors import InputError
from core.fit import Fit, cells_to_fit
from core.formats.scripts.programs import PROGRAMS, Program, Saved, save_script, training_path
from core.language import tr
from core.progress import Progress
from core.tree.folding import count_below
from core.words import node_name, sentences
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Latest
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
        self._script = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "exportScript", tr("The script")
        )
        self._script.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._previews = QStackedWidget()
        for preview in (self._preview, self._script):
            self._previews.addWidget(preview)
        self._previews.setMinimumSize(px(560), px(380))
        self._wording = Latest(workspace.jobs, tr("Writing the script"))
        self._form = form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignLeft)

        def choice(
            name: str, caption: str, options: list[tuple[str, object]], current: object
        ) -> Choice:
            made = Choice(name, caption, lambda _: self._update())
            made.offer(options, current)
            form.addRow(caption, made)
            return made

        node, programs = workspace.node, {} if workspace.is_simple or fit.member else PROGRAMS
        self._format = choice(
            "exportFormat",
            tr("Format"),
            [
                *((name, suffix) for suffix, name in images.formats().items()),
                *((program.caption(), name) for name, program in programs.items()),
            ],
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
        self._copy_button = copy = named(QPushButton(tr("Copy"), autoDefault=False), "exportCopy")
        copy.clicked.connect(self._copy)
        side = column(form, self._note, STRETCH)
        self.setLayout(
            column(
                row(self._previews, side, gap=16, grow=self._previews),
                self.buttons(copy, accept=tr("Save…")),
                gap=12,
                margins=(14, 14, 14, 12),
            )
        )
        self._update()

    def done(self, result: int) -> None:
        self._wording.drop()
        super().done(result)

    def accept(self) -> None:
        if program := PROGRAMS.get(self._format.value):
            self._save_script(program)
        else:
            self._save_picture()

    def _save_script(self, program: Program) -> None:
        workspace, fit, source = self._workspace, self._fit, self._workspace.source
        path = saving.ask_where(self, fit.document.title, {program.suffix: program.caption()})
        if path is None:
            return

        def saved(own: Saved) -> None:
            news = tr("Saved {file}, with {rows} beside it.", file=path, rows=own.rows.name)
            workspace.announce(sentences(news, *own.notes))

        workspace.jobs.start(
            Progress(tr("Saving {file}", file=path.name), writes_file=True),
            lambda progress: save_script(fit, program, path, source, progress),
            saved,
            len(fit.table) * len(fit.table.columns) * SEARCHED_FOR_ONE_READ,
        )
        super().accept()

    def _save_picture(self) -> None:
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
        program = PROGRAMS.get(self._format.value)
        is_picture = program is None
        for option in (self._scale, self._root, self._sideways, self._transparent):
            self._form.setRowVisible(option, is_picture)
        self._form.setRowVisible(self._with_trace, is_picture and bool(self._like_screen.trace))
        self._copy_button.setVisible(is_picture)
        self._previews.setCurrentWidget(self._preview if is_picture else self._script)
        self._wording.drop()
        self.go.setEnabled(True)
        if program is None:
            self._show_picture()
        else:
            self._show_script(program)

    def _show_script(self, program: Program) -> None:
        fit = self._fit
        rows = training_path(Path(saving.file_stem(fit.document.title) + program.suffix))
        self._script.clear()
        self._note.say(
            tr(
                "The script grows this tree in {program}. The training rows are saved beside it, "
                "as CSV.",
                program=program.name,
            )
        )
        self._wording.run(
            lambda _: program.script(fit, rows.name),
            self._script.setPlainText,
            cells_to_fit(fit.document) + len(fit.unpruned) * _CELLS_A_NODE,
            self._refuse_script,
        )

    def _refuse_script(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._note.say(str(error))
            self.go.setEnabled(False)
        else:
            self._workspace.jobs.report(error)

    def _show_picture(self) -> None:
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

"""The Export window: a figure or a script, with a preview of the very same thing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QStackedWidget, QWidget

from core.errors import InputError
from core.explain.figure import FigureOptions, Purpose
from core.fit import cells_to_fit
from core.formats.scripts.programs import PROGRAMS, Program, Saved, save_script, training_path
from core.language import tr, tr_n
from core.progress import Progress
from core.words import decimals, listed, sentences
from core.workspace.jobs import SEARCHED_FOR_ONE_READ, Latest
from core.workspace.workspace import Workspace
from gui.dialogs.dialog import Dialog
from gui.dialogs.figure_form import FigureForm, Form
from gui.dialogs.figure_preview import Preview
from gui.export import images, saving
from gui.export.figure_files import PRINT_SCALE, FigureFiles
from gui.export.subject import PIXELS_A_CM, PlotSubject, Subject
from gui.export.tree_picture import CELLS_A_NODE, TreeSubject
from gui.theme import px
from gui.widgets.controls import STRETCH, boxed, column, named, row, rule, scrolling
from gui.widgets.segments import Segments
from gui.widgets.text import Label, Paragraph

_SCALES = (1.0, 2.0, 3.0, PRINT_SCALE, 4.0, 2 * PRINT_SCALE)


@dataclass(frozen=True)
class Exported:
    """How a figure was saved or copied, so that the next can match it."""

    purpose: Purpose
    suffix: str
    options: FigureOptions


class ExportDialog(Dialog):
    """What to export, for what purpose, and in which format."""

    exported = Signal(Exported)

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        tree: TreeSubject,
        on_screen: FigureOptions,
        others: Sequence[Subject] = (),
        chosen: Subject | None = None,
        *,
        earlier: Exported | None = None,
    ) -> None:
        """`others` are offered beside the tree, and `chosen` is one of them to start with."""
        super().__init__(parent, tr("Export"), "exportDialog")
        self._workspace, self._tree, self._on_screen = workspace, tree, on_screen
        self._purpose, self._drawing = Purpose.SCREEN, Latest(workspace.jobs, tr("Drawing"))
        self._purposes = Segments(
            "exportPurpose", tr("Purpose"), {one: one.caption for one in Purpose}, self._aim_at
        )
        self._top, self._file = Form(self._update), Form(self._update)
        subjects = [(one.name, one) for one in (tree, *others)]
        self._subjects = self._top.choice("exportSubject", tr("Figure"), subjects, chosen or tree)
        self._top.setRowVisible(self._subjects, bool(others))
        self._figure = FigureForm(tree, on_screen, workspace.node, self._update)
        self._format = self._top.choice("exportFormat", tr("Format"), self._formats(), ".png")
        self._scales = [(tr("{dots} dpi", dots=round(one * images.DPI)), one) for one in _SCALES]
        self._scale = self._file.choice("exportScale", tr("Resolution"), self._scales, 2.0)
        backgrounds = [(tr("White"), False), (tr("Transparent"), True)]
        self._transparent = self._file.choice(
            "exportBackground", tr("Background"), backgrounds, False
        )
        self._in_steps = self._file.tick(
            "exportSteps", tr("Grow it, one split at a time"), is_ticked=False
        )
        self._lay_out()
        if earlier is not None:
            self._go_on_from(earlier)
        self._update()

    def _go_on_from(self, earlier: Exported) -> None:
        self._offer_formats(earlier.suffix)
        if earlier.purpose is not Purpose.SCREEN:
            self._start_from(earlier.purpose)
            self._figure.go_on_from(earlier.options)

    def _tell_how(self) -> None:
        self.exported.emit(Exported(self._purpose, self._format.value, self._figure.options))

    def _lay_out(self) -> None:
        self._preview, self._size = Preview(), named(Label(role="small"), "exportSize")
        self._note = named(Paragraph(), "exportNote")
        self._script = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "exportScript", tr("The script")
        )
        self._script.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._previews = QStackedWidget()
        for preview in (self._preview, self._script):
            self._previews.addWidget(preview)
        self._previews.setMinimumSize(420, 260)
        self._copy_button = copy = named(QPushButton(tr("Copy"), autoDefault=False), "exportCopy")
        copy.clicked.connect(self._copy)
        self._of_figures = boxed(column(rule(), self._figure, rule(), self._file, gap=10))
        choices = boxed(column(self._top, self._of_figures, STRETCH, gap=10, margins=(0, 0, 4, 0)))
        side = scrolling(choices)
        side.setFixedWidth(max(px(372), choices.minimumSizeHint().width() + px(14)))
        shown = column(
            row(self._purposes, STRETCH, self._size),
            self._previews,
            self._note,
            gap=8,
            grow=self._previews,
        )
        body = row(shown, side, gap=16, grow=shown)
        buttons = self.buttons(copy, accept=tr("Save…"))
        self.setLayout(column(body, buttons, gap=12, margins=(14, 14, 10, 12), grow=body))
        screen = self.screen().availableSize()
        self.resize(min(px(1120), screen.width() - 40), min(px(630), screen.height() - 70))

    def done(self, result: int) -> None:
        self._drawing.drop()
        super().done(result)

    def accept(self) -> None:
        if program := PROGRAMS.get(self._format.value):
            self._save_script(program)
        else:
            self._save_figure()

    @property
    def _is_of_tree(self) -> bool:
        return self._subjects.value is self._tree

    @property
    def _subject(self) -> Subject:
        if self._is_of_tree:
            return replace(self._tree, framing=self._figure.framing)
        subject: Subject = self._subjects.value
        return subject

    def _formats(self) -> list[tuple[str, str]]:
        formats = [(name, suffix) for suffix, name in images.formats().items()]
        if self._is_of_tree:
            formats.append((tr("TikZ, for LaTeX"), images.TIKZ))
            is_hidden = self._figure.options.hides  # and a script would tell of it
            if not (self._workspace.is_simple or self._tree.fit.member or is_hidden):
                formats += [(program.caption(), name) for name, program in PROGRAMS.items()]
        return formats

    def _offer_formats(self, wanted: str) -> None:
        formats = self._formats()
        self._format.offer(formats, wanted if wanted in dict(formats).values() else ".png")

    def _aim_at(self, purpose: Purpose) -> None:
        self._start_from(purpose)
        self._update()

    def _start_from(self, purpose: Purpose) -> None:
        self._purpose, is_regression = purpose, self._tree.fit.tree.is_regression
        options = purpose.options(self._on_screen, is_regression=is_regression)
        self._purposes.show_value(purpose)
        self._figure.start_from(options)
        self._scale.offer(self._scales, 2.0 if options.width_cm is None else PRINT_SCALE)

    def _update(self) -> None:
        is_of_tree = self._is_of_tree
        if self._purpose is Purpose.EXERCISE and not is_of_tree:
            self._aim_at(Purpose.PRINT)
            return
        self._offer_formats(self._format.value)
        suffix = self._format.value
        program = PROGRAMS.get(suffix)
        self._purposes.offer(Purpose.EXERCISE, is_of_tree)
        subject = self._subject
        has_decimals = not isinstance(subject, PlotSubject) or subject.has_decimals
        self._figure.show_rows(is_of_tree=is_of_tree, has_decimals=has_decimals)
        self._file.setRowVisible(self._scale, suffix == ".png")
        self._file.setRowVisible(self._transparent, suffix != images.TIKZ)
        self._file.setRowVisible(self._in_steps, is_of_tree and len(self._tree.fit.tree) > 1)
        for of_figures in (self._purposes, self._of_figures, self._size, self._copy_button):
            of_figures.setVisible(program is None)
        self._previews.setCurrentWidget(self._script if program else self._preview)
        self._allow(is_allowed=True)
        if program is None:
            self._show_figure()
        else:
            self._show_script(program)

    def _allow(self, *, is_allowed: bool) -> None:
        self.go.setEnabled(is_allowed)
        self._copy_button.setEnabled(is_allowed)

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self._workspace.jobs.report(error)
            return
        self._preview.show_picture(None)
        self._size.clear()
        self._note.say(str(error))
        self._allow(is_allowed=False)

    # Figures

    def _files(self, path: Path) -> FigureFiles:
        in_steps = self._is_of_tree and self._in_steps.isChecked()
        options, transparent = self._figure.options, self._transparent.value
        return FigureFiles(self._subject, options, path, self._scale.value, transparent, in_steps)

    def _show_figure(self) -> None:
        files = self._files(Path("figure").with_suffix(self._format.value))

        def draw(progress: Progress) -> tuple[images.Picture, QImage, str]:
            about_files = _about(files)
            picture = files.subject.picture(files.options, progress)
            return picture, Preview.rendered(picture), about_files

        def drawn(result: tuple[images.Picture, QImage, str]) -> None:
            picture, image, about_files = result
            self._preview.show_picture(picture, image)
            self._note.say(sentences(picture.note, about_files))
            width, height = (decimals(x / PIXELS_A_CM, 1) for x in (picture.width, picture.height))
            size = tr("{width} × {height} cm", width=width, height=height)
            self._size.setText("16:9" if files.options.is_slide else size)

        subject = files.subject
        if isinstance(subject, PlotSubject) and not subject.is_prepared:
            self._preview.show_picture(None)
            self._size.clear()
            self._note.say(tr("Working…"))
            self._allow(is_allowed=False)
            self._drawing.run(subject.prepare, lambda _: self._update(), failed=self._refuse)
        else:
            self._drawing.run(draw, drawn, subject.cost, self._refuse)

    def _save_figure(self) -> None:
        workspace, title = self._workspace, self._figure.options.title
        formats = {one: name for name, one in self._formats() if one not in PROGRAMS}
        if not title:
            title = self._tree.fit.document.title if self._is_of_tree else self._subject.name
        path = saving.ask_where(self, title, {self._format.value: ""} | formats)
        if path is None:
            return
        files = self._files(path)
        try:
            paths = files.paths
        except InputError as error:
            self._note.say(str(error))
            return
        if not saving.may_replace_all(self, [one for one in paths if one != path]):
            return

        def saved(note: str) -> None:
            news = tr("Saved {file}.", file=path)
            if paths != [path]:
                news = tr("Saved {files} in {folder}.", files=_names(paths), folder=path.parent)
            workspace.announce(sentences(news, note))

        workspace.jobs.start(
            Progress(tr("Saving {file}", file=path.name), writes_file=True),
            files.save,
            saved,
            math.inf if files.in_steps else files.subject.cost,
        )
        self._tell_how()
        super().accept()

    def _copy(self) -> None:
        options, scale = self._figure.options, self._scale.value
        copy_figure(self._workspace, self._subject, options, scale, self._transparent.value)
        self._tell_how()
        self.reject()

    # Scripts

    def _show_script(self, program: Program) -> None:
        fit = self._tree.fit
        rows = training_path(Path(saving.file_stem(fit.document.title) + program.suffix))
        self._script.clear()
        self._note.say(
            tr(
                "The script grows this tree in {program}. The training rows are saved beside it, "
                "as CSV.",
                program=program.name,
            )
        )
        self._drawing.run(
            lambda _: program.script(fit, rows.name),
            self._script.setPlainText,
            cells_to_fit(fit.document) + len(fit.unpruned) * CELLS_A_NODE,
            self._refuse,
        )

    def _save_script(self, program: Program) -> None:
        workspace, fit, source = self._workspace, self._tree.fit, self._workspace.source
        path = saving.ask_where(self, fit.document.title, {program.suffix: program.caption()})
        if path is None:
            return

        def saved(own: Saved) -> None:
            news = tr("Saved {file}, with {rows} beside it.", file=path, rows=own.rows.name)
            workspace.announce(sentences(news, *own.notes))

        workspace.jobs.start(
            Progress(tr("Saving {file}", file=path.name), writes_file=True),
            partial(save_script, fit, program, path, source),
            saved,
            len(fit.table) * len(fit.table.columns) * SEARCHED_FOR_ONE_READ,
        )
        super().accept()


def copy_figure(
    workspace: Workspace,
    subject: Subject,
    options: FigureOptions,
    scale: float = 2.0,
    transparent: bool = False,
) -> None:
    """Put it on the clipboard, as both PNG and SVG."""

    def copied(clipping: images.Clipping) -> None:
        clipping.copy()
        workspace.announce(tr("The picture is on the clipboard."))

    if isinstance(subject, PlotSubject) and not subject.is_prepared:
        again = partial(copy_figure, workspace, subject, options, scale, transparent)
        workspace.jobs.start(Progress(tr("Drawing")), subject.prepare, lambda _: again())
        return
    workspace.jobs.start(
        Progress(tr("Drawing")),
        lambda progress: images.Clipping.of(subject.picture(options, progress), scale, transparent),
        copied,
        subject.cost,
    )


def _about(files: FigureFiles) -> str:
    """What is saved besides the one picture of the preview."""
    said = []
    if files.in_steps and isinstance(files.subject, TreeSubject):
        count = files.subject.step_count(files.options)
        if files.path.suffix == ".pdf":
            said.append(
                tr_n(
                    "It is saved as {count} page, from the root alone to this.",
                    "It is saved as {count} pages, from the root alone to this.",
                    count,
                )
            )
        else:
            said.append(
                tr_n(
                    "It is saved as {count} numbered file, from the root alone to this.",
                    "It is saved as {count} numbered files, from the root alone to this.",
                    count,
                )
            )
    if files.options.blanks:
        said.append(tr("The key is saved beside it."))
    return sentences(*said)


def _names(paths: Sequence[Path]) -> str:
    return listed([one.name for one in paths], 2)

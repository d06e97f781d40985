"""The marking window: a folder's hand-ins, on pages for marks, slips, essays and trees."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QProgressBar, QStackedWidget, QWidget

from core.errors import InputError
from core.language import tr
from core.marks import saving, wording
from core.marks.gallery import Gallery, galleries, has_trees
from core.marks.given import read_mark
from core.marks.marking import mark_folder
from core.marks.sheet import MarkSheet, Pupil, Question
from core.progress import Cancelled, Progress
from core.words import quoted
from core.workspace.jobs import Jobs
from gui.dialogs.dialog import MARGINS, Dialog
from gui.dialogs.lesson_chooser import choose_lesson
from gui.export.saving import ask_where
from gui.marks.essays_page import EssaysPage
from gui.marks.lists import ChecksPage, SlipsPage
from gui.marks.parts import MarkingPage
from gui.marks.table_page import TablePage
from gui.marks.trees_page import TreesPage
from gui.widgets.controls import Button, Choice, ask, boxed, column, named, row
from gui.widgets.entering import enter_what_is_typed
from gui.widgets.segments import Segments
from gui.widgets.text import Line, Paragraph

T = TypeVar("T")
_TICK_MS = 100


class MarkingWindow(Dialog):
    """It starts to read the folder as it is made. It never changes a file that was handed in."""

    def __init__(self, parent: QWidget, jobs: Jobs, folder: Path) -> None:
        super().__init__(parent, tr("Marking {folder}", folder=quoted(folder.name, 80)), "marking")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._jobs, self._folder = jobs, folder
        self._lesson: Path | None = None
        self._whole: MarkSheet | None = None
        self._sheet: MarkSheet | None = None  # its part that is on show
        self._progress: Progress | None = None

        self._marks, self._essays = TablePage(self._give), EssaysPage(self._give)
        self._slips, self._checks = SlipsPage(), ChecksPage()
        self._trees = TreesPage(self._find_trees)
        titles = {
            self._marks: tr("Marks"),
            self._slips: tr("Slips"),
            self._essays: tr("Essays"),
            self._trees: tr("Trees"),
            self._checks: tr("To check"),
        }
        self._pages, self._blank = QStackedWidget(), QWidget()
        for page in (self._blank, *titles):
            self._pages.addWidget(page)
        self._tabs = Segments("markingPages", tr("Pages"), titles, self._open_page)
        self._parts = Choice("whichLesson", tr("Lesson"), self._show_part, letters=28)
        self._title = Line(role="title")
        head = row(self._tabs, 8, self._parts, self._title, grow=self._title)

        self._trust = Paragraph()
        self._warning = named(boxed(row(self._trust, margins=(10, 5, 10, 5)), "warning"), "onTrust")
        self._message = named(Paragraph(role="bad"), "markingMessage")
        self._summary = named(Paragraph(role="muted"), "markingSummary")
        self._summary.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._bar = named(QProgressBar(textVisible=False), "markingProgress", tr("Progress"))
        self._bar.setFixedWidth(160)
        self._busy = boxed(row(self._bar, Button(tr("Cancel"), self._cancel, name="cancelMarking")))
        self._save = Button(tr("Save as CSV…"), self._save_as_csv, "primary", "saveMarks")
        foot = row(
            self._summary,
            self._busy,
            Button(tr("Read the folder again"), self._read_again, "", "readAgain"),
            Button(tr("Give the lesson…"), self._choose_lesson, "", "giveLesson"),
            self._save,
            grow=self._summary,
        )
        parts = head, self._warning, self._pages, self._message, foot
        self.setLayout(column(*parts, gap=8, margins=MARGINS, grow=self._pages))
        self.resize(parent.window().size() * 0.97)
        self._ticking = QTimer(self, interval=_TICK_MS)
        self._ticking.timeout.connect(self._tick)
        self._show()
        self._read(None)

    def done(self, result: int) -> None:
        enter_what_is_typed(self)
        if self._whole and self._whole.given.is_unsaved and not self._may_lose_marks():
            return
        self._cancel()
        self._progress = None
        super().done(result)

    def _may_lose_marks(self) -> bool:
        answers = QMessageBox.StandardButton
        question = tr("Marks that you gave could not be kept in the folder. Close and lose them?")
        return (
            ask(self, question, answers.Discard | answers.Cancel, answers.Cancel) == answers.Discard
        )

    # Work on a thread

    def _start(self, title: str, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        def end(then: Callable[[], None]) -> None:
            if progress is self._progress:
                self._progress = None
                self._ticking.stop()
                then()
                self._show()

        self._cancel()
        progress = self._progress = Progress(title)
        self._bar.setValue(0)
        self._ticking.start()
        self._show_state()
        self._jobs.start(
            progress,
            work,
            lambda result: end(partial(done, result)),
            failed=lambda error: end(partial(self._fail, error)),
        )

    def _tick(self) -> None:
        if self._progress:
            self._bar.setValue(round(100 * self._progress.fraction))

    def _cancel(self) -> None:
        if self._progress:
            self._progress.cancel()
            self._trees.forget()

    def _fail(self, error: Exception) -> None:
        if self._pages.currentWidget() is self._trees:
            self._trees.forget()
            self._pages.setCurrentWidget(self._marks)
        if isinstance(error, InputError):
            self._message.say(str(error))
        elif not isinstance(error, Cancelled):
            raise error

    def _read(self, lesson: Path | None) -> None:
        def arrive(sheet: MarkSheet) -> None:
            if self._whole and self._whole.given.is_unsaved:
                sheet = replace(sheet, given=self._whole.given)
            self._lesson, self._whole = lesson, sheet
            views = [(one.title, sheet.of_part(one)) for one in sheet.parts]
            views += [(tr("All of them together"), sheet)] * (len(views) != 1)
            self._sheet = dict(views).get(self._parts.currentText(), views[0][1])
            self._parts.offer(views, self._sheet)
            self._message.say(sheet.given.trouble)

        enter_what_is_typed(self)
        self._message.say("")
        self._start(
            tr("Marking the hand-ins"), partial(mark_folder, self._folder, lesson=lesson), arrive
        )

    def _read_again(self) -> None:
        self._read(self._lesson)

    def _find_trees(self, sheet: MarkSheet, found: Callable[[list[Gallery]], None]) -> None:
        if self._progress is None:
            self._start(tr("Scoring the trees"), partial(galleries, self._whole or sheet), found)

    # What is on show

    def _show_part(self, sheet: MarkSheet) -> None:
        self._sheet = sheet
        self._show()

    def _open_page(self, page: MarkingPage) -> None:
        enter_what_is_typed(self)
        self._pages.setCurrentWidget(page)
        self._show()

    def _show(self) -> None:
        offered = self._offered_pages()
        page = self._pages.currentWidget()
        if page not in offered:
            page = next(iter(offered), self._blank)
            self._pages.setCurrentWidget(page)
        for one in (self._marks, self._slips, self._essays, self._trees, self._checks):
            self._tabs.offer(one, one in offered)
        self._tabs.setVisible(bool(offered))
        if self._sheet and isinstance(page, MarkingPage):
            self._tabs.show_value(page)
            count = len(self._sheet.doubted) + len(self._sheet.unmarked)
            self._tabs.setTabText(self._tabs.count() - 1, tr("To check ({count})", count=count))
            page.show_sheet(self._sheet)
        self._show_state()

    def _offered_pages(self) -> list[MarkingPage]:
        if (sheet := self._sheet) is None:
            return []
        wanted = {
            self._marks: sheet.pupils,
            self._slips: sheet.pupils and sheet.out_of,
            self._essays: sheet.pupils and sheet.essays,
            self._trees: has_trees(sheet),
            self._checks: sheet.doubted or sheet.unmarked,
        }
        return [page for page, is_wanted in wanted.items() if is_wanted]

    def _show_state(self) -> None:
        sheet, progress, page = self._sheet, self._progress, self._pages.currentWidget()
        has_choice = self._parts.count() > 1
        self._parts.setVisible(has_choice)
        self._title.say(sheet.parts[0].title if sheet and sheet.parts and not has_choice else "")
        self._trust.say(wording.on_trust(sheet) if sheet else "")
        self._warning.setVisible(bool(self._trust.text()) and page is self._marks)
        summary = wording.summary(sheet) if sheet else tr("Nothing is marked yet.")
        self._summary.say(progress.title if progress else summary)
        self._busy.setVisible(progress is not None)
        self._save.setEnabled(bool(sheet and (sheet.pupils or sheet.unmarked)))

    # What the teacher does

    def _give(self, pupil: Pupil, question: Question, typed: str) -> bool:
        assert self._sheet is not None
        refusal = ""
        try:
            self._sheet.give(pupil, question, read_mark(typed))
        except InputError as error:
            refusal = str(error)
        self._message.say(refusal)
        self._show()
        return not refusal

    def _choose_lesson(self) -> None:
        if path := choose_lesson(self):
            self._read(path)

    def _save_as_csv(self) -> None:
        enter_what_is_typed(self)
        assert self._sheet is not None
        parts = self._sheet.parts
        name = tr("{title} marks", title=parts[0].title if len(parts) == 1 else self._folder.name)
        if path := ask_where(self, name, {saving.SUFFIX: "CSV"}):
            try:
                saving.save_marks(self._sheet, path)
            except InputError as error:
                self._message.say(str(error))
            else:
                self._message.say("")
                self._summary.say(tr("Saved {file}.", file=quoted(path.name, 80)))
